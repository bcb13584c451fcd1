#include "app/results/assay-overview.h"

#include "base/error.h"
#include "report/facts.h"
#include "report/wording.h"
#include "workspace/loaded-data.h"

enum { MOST_EXAMPLES = 500, MOST_RUNS = 24, LONGEST_VALUE = 60, LONGEST_REMARK = 300 };

char *assay_finding_describe(const AssayFinding *finding) {
    g_autofree char *value = assay_text_excerpt(finding->value, LONGEST_VALUE);
    g_autofree char *remark = assay_text_excerpt(assay_finding_remark(finding), LONGEST_REMARK);
    GString *text = g_string_new(NULL);

    if (finding->row)
        g_string_append_printf(text, _("Row %u"), finding->row);
    if (*value)
        g_string_append_printf(text, "%s“%s”", text->len > 0 ? ": " : "", value);
    if (*remark)
        g_string_append_printf(text, "%s%s", text->len > 0 ? " · " : "", remark);
    return g_string_free(text, FALSE);
}

static void keep_example(const AssayFinding *finding, void *examples) {
    ((GPtrArray *)examples)->pdata[finding->outcome_place] = assay_finding_describe(finding);
}

static void use_history(AssayOverview *overview, AssayHistoryUse use) {
    const AssayProject *project = overview->results->project;
    GError **error = &overview->history_error;
    g_autoptr(AssayRunHistory) history = assay_run_history_open(NULL, error);

    if (!history || (use == ASSAY_HISTORY_CLEAR && !assay_run_history_clear(history, project, error)) ||
        (use == ASSAY_HISTORY_ADD && !assay_run_history_add(history, overview->results, error)) ||
        !(overview->trend = assay_run_history_trend(history, project, MOST_RUNS, error)))
        return;
    if (!(overview->changes = assay_run_history_changes(history, project, error)))
        g_clear_pointer(&overview->trend, g_array_unref);
}

AssayOverview *assay_overview_new(AssayResults *results, AssayHistoryUse use, const AssayProgress *progress) {
    AssayOverview *overview = g_atomic_rc_box_new0(AssayOverview);
    g_autoptr(GArray) places = assay_results_by_gravity(results);

    overview->results = assay_results_ref(results);
    overview->levels = g_new(AssayLevelCounts, results->tables->len);
    overview->examples = g_ptr_array_new_with_free_func(g_free);
    overview->facts = assay_report_facts(&(AssayReport){results});
    use_history(overview, use);
    for (guint t = 0; t < results->tables->len; t++)
        overview->levels[t] = assay_results_count_levels(results, t);
    g_ptr_array_set_size(overview->examples, (int)results->outcomes->len);
    for (guint p = 0; p < MIN(places->len, MOST_EXAMPLES) && !assay_progress_is_cancelled(progress); p++) {
        const guint place = g_array_index(places, guint, p);
        if (assay_results_outcome(results, place)->failures > 0)
            assay_findings_list(results, place, 0, 1, keep_example, overview->examples, NULL);
    }
    return overview;
}

AssayOverview *assay_overview_ref(const AssayOverview *overview) {
    return g_atomic_rc_box_acquire((AssayOverview *)overview);
}

static void clear(void *box) {
    AssayOverview *overview = box;

    g_clear_error(&overview->history_error);
    g_clear_pointer(&overview->changes, g_array_unref);
    g_clear_pointer(&overview->trend, g_array_unref);
    g_array_unref(overview->facts);
    g_ptr_array_unref(overview->examples);
    g_free(overview->levels);
    assay_results_release_soon(overview->results);
}

void assay_overview_unref(AssayOverview *overview) {
    g_atomic_rc_box_release_full(overview, clear);
}

const AssayRuleChange *assay_overview_find_change(const AssayOverview *overview, size_t outcome_place) {
    for (guint c = 0; overview->changes && overview->trend->len > 1 && c < overview->changes->len; c++) {
        if (g_array_index(overview->changes, AssayRuleChange, c).outcome_place == outcome_place)
            return &g_array_index(overview->changes, AssayRuleChange, c);
    }
    return NULL;
}
