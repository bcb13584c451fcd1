/* The order of a run: parameters and their rules, the data's form, the plan, the passes. */
#include "base/calendar.h"
#include "base/error.h"
#include "engine/run-private.h"
#include "model/parameters.h"

static bool count_batch(const AssayBatch *batch, G_GNUC_UNUSED unsigned worker, void *count) {
    *(uint64_t *)count += batch->n_rows;
    return true;
}

static bool count_fixed_rows(AssayTableRun *table, GError **error) {
    g_autoptr(AssaySource) rows = assay_prefilled_open(table->project, table->table, error);

    table->has_fixed_count = true;
    return rows && assay_source_scan(
                       rows, &(AssayScan){.func = count_batch, .data = &table->fixed_count, .n_workers = 1}, error);
}

/* The options are about the reporter's files. What the project brings along is read whole, as it is. */
static bool attach_data(AssayRun *run, AssayTableRun *table, const AssayDelivery *delivery,
                        const AssayRunOptions *options, GError **error) {
    const bool is_prefilled = assay_table_is_prefilled(table->table);
    AssaySource *source = NULL;

    if (!assay_delivery_lookup(delivery, table->table, &source)) {
        g_autoptr(AssaySource) own = is_prefilled ? assay_prefilled_open(table->project, table->table, error) : NULL;
        table->is_supplied = is_prefilled;
        run->results.n_unsupplied += !is_prefilled && assay_table_takes_data(table->table);
        if (own)
            assay_table_run_set_source(table, own);
        else if (!is_prefilled)
            g_ptr_array_add(run->results.notices, g_strdup_printf(_("Table “%s” was given no data."), table->label));
        return own || !is_prefilled;
    }

    table->is_supplied = true;
    if (source) {
        assay_table_run_set_source(table, source);
        table->last = options->sample;
        table->conventions.date_spellings = (const char *const *)run->date_spellings;
        if (options->decimal_mark)
            table->conventions.decimal_mark = options->decimal_mark;
    }
    return !is_prefilled || !table->table->fixed_rows || table->last || count_fixed_rows(table, error);
}

static void disable_unwanted(AssayRun *run, const AssayId *wanted) {
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);

    for (const AssayId *id = wanted; id && *id; id++)
        g_hash_table_add(ids, GUINT_TO_POINTER(*id));
    for (guint r = 0; r < run->results.outcomes->len; r++) {
        AssayOutcome *outcome = &assay_run_rule(run, r)->outcome;
        if (outcome->rule->enabled && (!wanted || g_hash_table_contains(ids, GUINT_TO_POINTER(outcome->rule->item.id))))
            continue;
        outcome->status = ASSAY_STATUS_DISABLED;
        run->is_partial |= outcome->rule->enabled;
    }
}

static bool is_pending(const AssayRuleRun *rule) {
    return rule->outcome.status == ASSAY_STATUS_NOT_RUN && !rule->outcome.reason && !rule->step;
}

/* False if a blocker failed, which settles all other rules as not run. */
static bool check_parameters(AssayRun *run) {
    const AssayRule *blocker = NULL;

    for (guint r = 0; r < run->results.outcomes->len; r++) {
        if (assay_run_rule(run, r)->table == run->no_table && is_pending(assay_run_rule(run, r)))
            assay_run_plan_rule(run, assay_run_rule(run, r), NULL);
    }
    assay_run_parameter_steps(run);
    for (guint r = 0; !blocker && r < run->results.outcomes->len; r++) {
        const AssayOutcome *outcome = &assay_run_rule(run, r)->outcome;
        if (outcome->status == ASSAY_STATUS_FAILED && outcome->rule->level == ASSAY_LEVEL_BLOCKER)
            blocker = outcome->rule;
    }
    for (guint r = 0; blocker && r < run->results.outcomes->len; r++) {
        if (is_pending(assay_run_rule(run, r)))
            assay_rule_run_stop(assay_run_rule(run, r), ASSAY_STATUS_NOT_RUN,
                                g_strdup_printf(_("The parameters failed rule %s."), blocker->code));
    }
    return !blocker;
}

static bool check_data(AssayRun *run, const AssayDelivery *delivery, const AssayRunOptions *options, GError **error) {
    bool has_data = false;

    for (guint t = 0; t < run->results.project->tables->len; t++) {
        AssayTableRun *table = run->tables->pdata[t];
        has_data |= assay_delivery_lookup(delivery, table->table, &(AssaySource *){NULL});
        if (!attach_data(run, table, delivery, options, error))
            return false;
        if (table->source || table->has_fixed_count)
            assay_run_check_form(run, table);
        if (table->has_fixed_count && !assay_run_check_fixed_cells(run, table, error))
            return false;
    }
    run->results.lacks_all_data = !has_data && run->results.n_unsupplied > 0;
    for (guint r = 0; r < run->results.outcomes->len && !assay_progress_is_cancelled(options->progress); r++) {
        if (is_pending(assay_run_rule(run, r)) && !assay_run_plan_rule(run, assay_run_rule(run, r), error))
            return false;
    }
    return assay_run_passes(run, options->progress, error);
}

AssayResults *assay_run(const AssayProject *project, const AssayDelivery *delivery, const AssayRunOptions *options,
                        GError **error) {
    AssayRun *run = assay_run_new(project, options->n_workers ? MIN(options->n_workers, ASSAY_MAX_WORKERS)
                                                              : assay_default_workers());
    g_autoptr(AssayResults) results = &run->results;

    run->sql = options->sql;
    results->fail_on = options->fail_on;
    results->is_sampled = options->sample > 0;
    run->date_spellings = g_strdupv((GStrv)options->date_spellings);
    for (size_t i = 0; i < assay_strv_length(run->date_spellings); i++) {
        if (!assay_spelling_check(run->date_spellings[i], error))
            return NULL;
    }
    run->parameters = assay_parameters_resolve(project, options->parameters, &run->arena, error);
    if (!run->parameters)
        return NULL;

    for (guint t = 0; t < project->tables->len; t++) {
        AssaySource *source = NULL;
        if (assay_delivery_lookup(delivery, assay_project_table(project, t), &source) && source)
            g_ptr_array_add(run->input_paths, g_strdup(source->path));
    }
    assay_run_lay_out(run);
    disable_unwanted(run, options->rules);
    if (check_parameters(run) && !check_data(run, delivery, options, error))
        return NULL;
    assay_run_conclude(run);
    return g_steal_pointer(&results);
}

AssayResults *assay_check_rules(const AssayProject *project) {
    AssayRun *run = assay_run_new(project, 1);

    run->parameters = assay_parameters_resolve(project, NULL, &run->arena, NULL);
    assay_run_lay_out(run);
    for (guint r = 0; r < run->results.outcomes->len; r++)
        assay_run_check_rule(run, assay_run_rule(run, r));
    assay_run_conclude(run);
    return &run->results;
}
