#include "design/trial.h"

#include "base/error.h"
#include "base/names.h"
#include "model/edit.h"
#include "model/references.h"
#include "report/wording.h"

enum { MOST_PREVIEWED = 6, LONGEST_DETAIL = 120 };

/* The place of the rule's outcome, which follows those about the files' form. */
static bool find_answer(const AssayResults *results, const AssayRule *rule, size_t *place, GError **error) {
    for (*place = 0; assay_results_outcome(results, *place)->rule->item.id != rule->item.id;)
        ++*place;

    const char *reason = assay_results_outcome(results, *place)->reason;
    return !reason || ASSAY_FAIL(error, ASSAY_ERROR_RULE, "%s", reason);
}

bool assay_check_rule(const AssayProject *project, const AssayRule *rule, GError **error) {
    g_autoptr(AssayProject) draft = assay_project_isolate(project, rule);
    g_autoptr(AssayResults) results = assay_check_rules(draft);
    size_t place = 0;

    return find_answer(results, rule, &place, error);
}

static const char *value_of(AssayPairs values, const char *name) {
    for (size_t i = 0; values.keys && values.keys[i]; i++) {
        if (assay_names_equal(values.keys[i], name))
            return values.values[i];
    }
    return NULL;
}

/* A parameter without a value would stop the run, even one that the rule does not read. */
static void set_parameters(AssayProject *draft, AssayPairs values) {
    for (guint p = draft->parameters->len; p-- > 0;) {
        AssayParameter *parameter = (AssayParameter *)assay_items_edit_at(draft->parameters, p);
        g_autofree char *key = g_strdup_printf("{%%%s%%}", parameter->name);
        if (assay_text(value_of(values, key)).length > 0)
            assay_set_string(&parameter->default_value, value_of(values, key));
        if (!parameter->default_value)
            g_ptr_array_remove_index(draft->parameters, p);
    }
}

static void drop_prefilled_data(AssayProject *draft) {
    for (guint t = 0; t < draft->tables->len; t++) {
        if (!assay_table_is_prefilled(assay_project_table(draft, t)))
            continue;
        AssayTable *table = (AssayTable *)assay_items_edit_at(draft->tables, t);
        g_clear_pointer(&table->rows, json_decref);
        g_clear_pointer(&table->source, g_free);
    }
}

/* A condition passes what is not of its type, so type rules come along to say so. */
static void set_record(AssayProject *draft, const AssayRule *rule, AssayPairs values) {
    AssayTable *table = assay_draft_edit_table(draft, assay_rule_table(rule, draft)->item.id);
    json_t *row = json_array();

    for (guint f = 0; f < table->fields->len; f++) {
        const AssayField *field = assay_table_field(table, f);
        const char *value = value_of(values, field->name);
        json_array_append_new(row, json_string(value ? value : ""));
        if (value && assay_field_type_info(field->type)->message)
            g_ptr_array_add(draft->rules, assay_rule_new(ASSAY_RULE_TYPE, rule->table, field->name));
    }
    table->rows = json_pack("[o]", row);
}

bool assay_try_values(const AssayProject *project, const AssayRule *rule, AssayPairs values, bool *passes,
                      GError **error) {
    g_autoptr(AssayProject) draft = assay_project_isolate(project, rule);
    g_autoptr(AssayDelivery) nothing = assay_delivery_new();
    AssayRunOptions options = ASSAY_RUN_OPTIONS_INIT;
    size_t place = 0;

    options.n_workers = 1;
    set_parameters(draft, values);
    drop_prefilled_data(draft);
    if (assay_rule_table(rule, draft))
        set_record(draft, rule, values);
    g_autoptr(AssayResults) results = assay_run(draft, nothing, &options, error);
    if (!results || !find_answer(results, rule, &place, error))
        return false;
    for (size_t o = place + 1; o < results->outcomes->len; o++) {
        const AssayOutcome *type = assay_results_outcome(results, o);
        if (type->status == ASSAY_STATUS_FAILED)
            return ASSAY_FAIL(error, ASSAY_ERROR_RULE, "%s: %s.", type->field, type->message);
    }
    *passes = assay_results_outcome(results, place)->status == ASSAY_STATUS_PASSED;
    return true;
}

bool assay_try_example(const AssayProject *project, const AssayRule *rule, const AssayExample *example,
                       GError **error) {
    bool passes = false;

    return assay_try_values(project, rule, example->values, &passes, error) &&
           (passes == example->passes ||
            ASSAY_FAIL(error, ASSAY_ERROR_RULE, "%s",
                       passes ? _("It must fail, but passes.") : _("It must pass, but fails.")));
}

char *assay_example_describe(const AssayExample *example) {
    GString *text = g_string_new(NULL);

    for (size_t i = 0; i < assay_strv_length(example->values.keys); i++) {
        g_string_append(text, i > 0 ? ", " : "");
        if (*example->values.values[i])
            g_string_append_printf(text, "%s = %s", example->values.keys[i], example->values.values[i]);
        else
            g_string_append_printf(text, _("%s is empty"), example->values.keys[i]);
    }
    return g_string_free(text, FALSE);
}

typedef struct {
    const AssayScope *scope;
    AssayPairs names;
} Inputs;

static void note_field(const AssayExpr *expr, void *data) {
    Inputs *inputs = data;
    size_t place = 0;

    if (expr->kind == ASSAY_EXPR_FIELD && assay_scope_find_field(inputs->scope, expr->text, &place))
        assay_pairs_set(&inputs->names, inputs->scope->fields[place].name, "");
}

static void note_inputs(Inputs *inputs, const char *source) {
    g_autoptr(AssayExpr) expr = assay_expr_parse(source, NULL);

    if (expr)
        assay_expr_walk(expr, note_field, inputs);
    for (size_t start = 0, end = 0, place = 0; assay_find_placeholder(source, &start, &end); start = end) {
        g_autofree char *name = assay_placeholder_name(source, start, end);
        if (assay_scope_find_parameter(inputs->scope, name, &place)) {
            g_autofree char *key = g_strdup_printf("{%%%s%%}", inputs->scope->parameters[place].name);
            assay_pairs_set(&inputs->names, key, "");
        }
    }
}

GStrv assay_rule_inputs(const AssayProject *project, const AssayRule *rule) {
    g_autoptr(AssayScope) scope = assay_scope_new(project, assay_rule_table(rule, project), NULL);
    Inputs inputs = {scope};

    if (rule->when)
        note_inputs(&inputs, rule->when);
    if (rule->check)
        note_inputs(&inputs, rule->check);
    g_strfreev(inputs.names.values);
    return inputs.names.keys ? inputs.names.keys : g_new0(char *, 1);
}

AssayResults *assay_check_project(const AssayProject *project) {
    AssayResults *results = assay_check_rules(project);
    g_autoptr(AssayProject) bare = assay_project_draft(project);

    g_ptr_array_set_size(bare->rules, 0); /* so that each example does not copy them all */
    for (guint o = 0; o < results->outcomes->len; o++) {
        AssayOutcome *outcome = results->outcomes->pdata[o];
        for (guint e = 0; outcome->status == ASSAY_STATUS_VALID && e < outcome->rule->examples->len; e++) {
            const AssayExample *example = outcome->rule->examples->pdata[e];
            g_autoptr(GError) error = NULL;
            if (assay_try_example(bare, outcome->rule, example, &error))
                continue;
            g_autofree char *values = assay_example_describe(example);
            outcome->status = ASSAY_STATUS_INVALID;
            outcome->reason = g_strdup_printf(_("Example %u (%s): %s"), e + 1, values, error->message);
            if (outcome->rule->enabled)
                results->verdict = ASSAY_VERDICT_INCOMPLETE;
        }
    }
    return results;
}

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
        g_autofree char *key = g_strdup_printf("{%%%s%%}", parts[0]);
        assay_pairs_set(&values, key, parts[1]);
    }
    set_parameters(draft, values);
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
    if (!results || !find_answer(results, rule, &place, error))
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
