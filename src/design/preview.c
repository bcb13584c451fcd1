#include "design/preview.h"

#include "base/error.h"
#include "design/trial.h"
#include "design/vocabulary.h"
#include "model/edit.h"
#include "report/wording.h"

enum { MOST_PREVIEWED = 6, LONGEST_DETAIL = 120 };

static void note_finding(const AssayFinding *finding, void *data) {
    AssayPreview *preview = data;

    preview->counts_records &= finding->record != 0;
    g_ptr_array_add(preview->titles, finding->row ? g_strdup_printf(_("Row %u"), finding->row) : g_strdup(""));
    if (finding->record == 0 && finding->value.length > 0 && finding->hint.length > 0) {
        g_autofree char *value = assay_text_excerpt(finding->value, LONGEST_DETAIL);
        g_autofree char *hint = assay_text_excerpt(finding->hint, LONGEST_DETAIL);
        g_ptr_array_add(preview->details, strstr(hint, value) || finding->outcome->rule->kind == ASSAY_RULE_SQL
                                              ? g_strdup(hint)
                                          : finding->outcome->rule->kind == ASSAY_RULE_EXPECT
                                              ? g_strdup_printf(_("%s Found: %s"), hint, value)
                                              : g_strdup_printf("%s: %s", value, hint));
    } else {
        const AssayText remark = finding->value.length > 0 ? finding->value : finding->hint;
        g_ptr_array_add(preview->details,
                        remark.length > 0 ? assay_text_excerpt(remark, LONGEST_DETAIL) : g_strdup(_("(empty)")));
    }
}

bool assay_table_has_data(const AssayTable *table, const AssayDelivery *delivery) {
    AssaySource *source = NULL;
    return table && (assay_table_is_prefilled(table) || (delivery && assay_delivery_lookup(delivery, table, &source)));
}

static void apply_settings(AssayProject *draft, const char *const *settings) {
    AssayPairs values = {0};

    for (; settings && *settings; settings++) {
        g_auto(GStrv) parts = g_strsplit(*settings, "=", 2);
        g_autofree char *key = assay_spell_placeholder(parts[0]);
        assay_pairs_set(&values, key, parts[1]);
    }
    assay_trial_set_parameters(draft, values);
    assay_take_pairs(&values, (AssayPairs){0});
}

/* Most rules read their own table alone, and need not wait for the others. */
static const AssayDelivery *narrow(const AssayDelivery *delivery, const AssayRule *rule, const AssayTable *table,
                                   AssayDelivery *own) {
    AssaySource *source = NULL;

    if (delivery && rule->kind != ASSAY_RULE_CHECK && rule->kind != ASSAY_RULE_EXPECT)
        return delivery;
    if (delivery && table && assay_delivery_lookup(delivery, table, &source))
        assay_delivery_add(own, table, source, NULL);
    return own;
}

bool assay_preview_rule(const AssayProject *project, const AssayRule *rule, const AssayDelivery *delivery,
                        const AssayRunOptions *options, AssayPreview *preview, GError **error) {
    g_autoptr(AssayProject) draft = assay_project_isolate(project, rule);
    g_autoptr(AssayDelivery) own = assay_delivery_new();
    const AssayTable *table = assay_rule_table(rule, draft);
    AssayRunOptions alone = *options;
    size_t place = 0;

    *preview = (AssayPreview){.is_about_parameters = !rule->table,
                              .counts_records = rule->kind != ASSAY_RULE_COMPARE,
                              .titles = g_ptr_array_new_with_free_func(g_free),
                              .details = g_ptr_array_new_with_free_func(g_free)};
    apply_settings(draft, g_steal_pointer(&alone.parameters));
    g_autoptr(AssayResults) results = assay_run(draft, narrow(delivery, rule, table, own), &alone, error);
    if (!results || !assay_trial_find_answer(results, rule, &place, error))
        return false;
    preview->failures = assay_results_outcome(results, place)->failures;
    for (guint t = 0; t < results->tables->len; t++) {
        if (g_array_index(results->tables, AssayTableSummary, t).table == table)
            preview->n_records = g_array_index(results->tables, AssayTableSummary, t).n_records;
    }
    return preview->failures == 0 ||
           assay_findings_list(results, place, 0, MOST_PREVIEWED, note_finding, preview, error);
}

char *assay_preview_describe(const AssayPreview *preview) {
    const bool counts_records = preview->counts_records;
    g_autofree char *records = assay_count_records(preview->n_records);
    g_autofree char *failures =
        counts_records ? assay_group_digits(preview->failures) : assay_count_findings(preview->failures);

    if (preview->is_about_parameters)
        return g_strdup(preview->failures ? _("Fails with the present parameters")
                                          : _("Passes with the present parameters"));
    if (preview->failures == 0)
        return g_strdup_printf(_("Passes on %s"), records);
    /* Translators: as in "Fails 12 of 48,000 records" and "Fails with 3 findings". */
    return counts_records ? g_strdup_printf(_("Fails %s of %s"), failures, records)
                          : g_strdup_printf(_("Fails with %s"), failures);
}

void assay_preview_clear(AssayPreview *preview) {
    g_clear_pointer(&preview->titles, g_ptr_array_unref);
    g_clear_pointer(&preview->details, g_ptr_array_unref);
}

AssayDistribution *assay_preview_distribution(const AssayProject *project, const AssayRule *rule,
                                              const AssayDelivery *delivery, const AssayRunOptions *options,
                                              GError **error) {
    g_autoptr(AssayProject) draft = assay_project_isolate(project, rule);
    g_autoptr(AssayDelivery) own = assay_delivery_new();
    const AssayTable *table = assay_rule_table(rule, draft);
    AssayRunOptions alone = *options;

    apply_settings(draft, g_steal_pointer(&alone.parameters));
    return assay_distribution_measure(draft, narrow(delivery, rule, table, own), table, rule->with, &alone, error);
}

char *assay_distribution_describe(const AssayDistribution *distribution, const json_t *with) {
    g_autofree char *count = assay_group_digits(distribution->n_values);
    g_autofree char *values = g_strdup_printf(
        ngettext("%s value of %s in the loaded data.", "%s values of %s in the loaded data.", distribution->n_values),
        count, json_string_value(json_object_get(with, "column")));

    if (!json_is_object(json_object_get(with, "partition_object")))
        return g_steal_pointer(&values);
    /* Translators: the first part is a sentence such as "48 values of depth in the loaded data." */
    return g_strdup_printf(_("%s The lines are the reference; the divergence from it is %.3f."), values,
                           distribution->divergence);
}

AssaySqlResult *assay_preview_query(const AssayProject *project, const AssayRule *rule, const AssayDelivery *delivery,
                                    const AssayRunOptions *options, size_t most_rows, GError **error) {
    g_autoptr(AssayProject) draft = assay_project_isolate(project, rule);
    AssayRunOptions alone = *options;

    apply_settings(draft, g_steal_pointer(&alone.parameters));
    return assay_sql_run(draft, rule, delivery, &alone, most_rows, error);
}
