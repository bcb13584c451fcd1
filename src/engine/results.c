#include "base/error.h"
#include "engine/run-private.h"

const char *assay_verdict_name(AssayVerdict verdict) {
    static const char *const names[] = {"ready", "blocked", "incomplete"};
    return names[verdict];
}

const char *assay_quality_name(AssayQuality quality) {
    static const char *const names[] = {"success", "failed", "skipped"};
    return names[quality];
}

const char *assay_status_name(AssayStatus status) {
    static const char *const names[] = {"passed", "failed", "disabled", "invalid", "not_run", "valid"};
    return names[status];
}

AssayRun *assay_run_new(const AssayProject *project, unsigned n_workers) {
    AssayRun *run = g_atomic_rc_box_new0(AssayRun);

    run->results.project = assay_project_ref(project);
    run->results.fail_on = ASSAY_LEVEL_BLOCKER;
    run->results.outcomes = g_ptr_array_new_with_free_func((GDestroyNotify)assay_rule_run_free);
    run->results.tables = g_array_new(FALSE, FALSE, sizeof(AssayTableSummary));
    run->results.notices = g_ptr_array_new_with_free_func(g_free);
    run->n_workers = n_workers;
    run->now = g_get_real_time();
    run->input_paths = g_ptr_array_new_with_free_func(g_free);
    run->references = assay_references_new();
    run->tables = g_ptr_array_new_with_free_func((GDestroyNotify)assay_table_run_free);
    run->by_table = g_hash_table_new(NULL, NULL);
    return run;
}

static void clear_run(void *data) {
    AssayRun *run = data;

    g_hash_table_unref(run->by_table);
    g_ptr_array_unref(run->tables);
    g_clear_pointer(&run->no_table, assay_table_run_free);
    g_ptr_array_unref(run->results.outcomes);
    g_array_unref(run->results.tables);
    g_ptr_array_unref(run->results.notices);
    g_clear_pointer(&run->catalog, assay_catalog_free);
    assay_references_free(run->references);
    assay_project_unref(run->results.project);
    g_ptr_array_unref(run->input_paths);
    g_strfreev(run->date_spellings);
    assay_arena_clear(&run->arena);
}

AssayResults *assay_results_ref(AssayResults *results) {
    return g_atomic_rc_box_acquire(results);
}

void assay_results_unref(AssayResults *results) {
    g_atomic_rc_box_release_full(results, clear_run);
}

static void summarize_tables(AssayRun *run) {
    for (guint t = 0; t < run->results.project->tables->len; t++) {
        const AssayTableRun *table = run->tables->pdata[t];
        const AssayTableSummary summary = {table->table, table->label, table->source ? table->source->name : NULL,
                                           table->n_records};
        g_array_append_val(run->results.tables, summary);
        if (table->source)
            assay_source_add_notices(table->source, run->results.notices);
    }
}

void assay_run_conclude(AssayRun *run) {
    AssayResults *results = &run->results;
    bool has[ASSAY_STATUS_VALID + 1] = {false};
    bool is_blocked = false;

    summarize_tables(run);
    for (guint r = run->n_form_outcomes; r-- > 0;) { /* the form of a file is only reported if it is at fault */
        if (assay_results_outcome(results, r)->status != ASSAY_STATUS_FAILED)
            g_ptr_array_remove_index(results->outcomes, r);
    }
    for (guint r = 0; r < results->outcomes->len; r++) {
        AssayRuleRun *rule = assay_run_rule(run, r);
        if (rule->outcome.status == ASSAY_STATUS_NOT_RUN && !rule->outcome.reason)
            assay_rule_run_stop(rule, ASSAY_STATUS_NOT_RUN, g_strdup(_("The run was cancelled.")));
        has[rule->outcome.status] |= rule->outcome.rule->enabled;
        is_blocked |= rule->outcome.status == ASSAY_STATUS_FAILED && rule->outcome.rule->level >= results->fail_on;
    }

    const bool is_incomplete = has[ASSAY_STATUS_INVALID] || has[ASSAY_STATUS_NOT_RUN] || results->is_sampled ||
                               results->is_cancelled || results->lacks_all_data || run->is_partial;
    results->verdict = is_blocked      ? ASSAY_VERDICT_BLOCKED
                       : is_incomplete ? ASSAY_VERDICT_INCOMPLETE
                                       : ASSAY_VERDICT_READY;
    results->quality = has[ASSAY_STATUS_FAILED]   ? ASSAY_QUALITY_FAILED
                       : has[ASSAY_STATUS_PASSED] ? ASSAY_QUALITY_SUCCESS
                                                  : ASSAY_QUALITY_SKIPPED;
}
