/* Finds a SQL rule valid and runnable, and chooses between the vector engine and SQLite. */
#include "base/error.h"
#include "engine/binding.h"
#include "engine/sql/general.h"
#include "engine/sql/lookups.h"

/* The columns of a reference table are guessed from the rules, so one that its file lacks is not just empty. */
static char *why_no_column(const AssayTableRun *table, size_t place) {
    char *reason = assay_table_run_why_not_run(table, place);

    if (!reason && place != SIZE_MAX && table->source && table->map.columns[place] < 0 && table->table->read_only &&
        table->conventions.profile->awaits_reference_data)
        return g_strdup_printf(_("%s has no column “%s”."), table->source->name,
                               assay_table_field(table->table, place)->name);
    return reason;
}

/* A WITH that is named twice reads its table twice, though that is among the used tables once. */
static bool names_view_twice(const AssayRun *run, const AssayStatement *statement, const AssayTableRun *table) {
    for (guint f = 0; f < statement->froms->len; f++) {
        const AssayFrom *from = statement->froms->pdata[f];
        if (!from->cte || from->cte->n_references < 2 || !from->owner->is_used)
            continue;
        if (run->tables->pdata[assay_view_first_table(from)->table] == table)
            return true;
    }
    return false;
}

/* NULL if nothing stands in its way. Only a rule of the usual shape makes sense on a sample of its own table. */
static char *why_not_run(const AssayRun *run, const AssayRuleRun *rule, const AssayStatement *statement,
                         bool has_shape) {
    unsigned n_sampled = 0;
    char *reason = assay_table_run_why_not_run(rule->table, rule->place);

    for (guint t = 0; !reason && t < statement->used_tables->len; t++) {
        const AssayFrom *from = statement->used_tables->pdata[t];
        const AssayTableRun *table = run->tables->pdata[from->table];
        ASSAY_FOR_EACH_COLUMN (column, from) {
            if (!reason)
                reason = why_no_column(table, column->place > 0 && column->is_used ? column->place - 1 : SIZE_MAX);
        }
        if (!reason && table->last &&
            (!has_shape || table != rule->table || ++n_sampled > 1 || names_view_twice(run, statement, table)))
            reason = assay_table_run_explain_sample(table);
    }
    return reason;
}

static void note_tables(AssayQueryRun *query) {
    const GPtrArray *sources = query->binding.statement->used_tables;

    for (guint t = 0; t < sources->len; t++) {
        const AssayFrom *from = sources->pdata[t];
        AssayTableRun *table = query->run->tables->pdata[from->table];
        if (!g_ptr_array_find(query->tables, table, NULL))
            g_ptr_array_add(query->tables, table);
        ASSAY_FOR_EACH_COLUMN (column, from) {
            if (table == query->step.rule->table && column->place > 0 && column->is_used)
                assay_shown_fields_add(&query->shown, query->step.rule, column->place - 1);
        }
    }
}

static void name_columns(const AssayQueryRun *query) {
    AssayRuleRun *rule = query->step.rule;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    for (guint k = 0; k < query->binding.kept->len; k++)
        g_ptr_array_add(names, (char *)assay_query_kept(&query->binding, k)->name);
    assay_rule_run_set_message(rule, assay_rule_message(rule->outcome.rule, NULL), query->run->parameters,
                               (const char *const *)names->pdata);
}

static void refuse(AssayRuleRun *rule, const AssayProblem *problem) {
    g_autoptr(GError) error = NULL;

    assay_set_condition_error(&error, "sql", rule->outcome.rule->sql, problem);
    assay_rule_run_stop(rule, ASSAY_STATUS_INVALID, g_strdup(error->message));
}

static void add_steps(AssayQueryRun *query, const GArray *shape) {
    name_columns(query);
    if (shape)
        query->lookups = assay_lookups_plan_rule(query, shape);
    else
        query->general = assay_general_query_plan(query);
    if (query->problem.message)
        refuse(query->step.rule, &query->problem);
}

static bool bind_rule(const AssayRun *run, const AssayRuleRun *rule, AssayQueryBinding *binding,
                      AssayProblem *problem) {
    return assay_query_bind(rule->outcome.rule, run->results.project, run->catalog, run->sql.n_rows > 0, binding,
                            problem);
}

void assay_plan_query(AssayRun *run, AssayRuleRun *rule) {
    g_auto(AssayQueryBinding) binding = {0};
    g_auto(AssayProblem) problem = {0};

    if (!run->catalog)
        run->catalog = assay_catalog_new(run->results.project, run->references);
    if (!bind_rule(run, rule, &binding, &problem)) {
        refuse(rule, &problem);
        return;
    }
    rule->outcome.cost = assay_query_cost(&binding);
    if (!run->parameters)
        return;

    g_autoptr(GArray) shape = run->sql.is_general ? NULL : assay_query_shape(&binding);
    char *reason = why_not_run(run, rule, binding.statement, shape != NULL);
    if (reason) {
        assay_rule_run_stop(rule, ASSAY_STATUS_NOT_RUN, reason);
        return;
    }

    AssayQueryRun *query = assay_query_run_new(run, rule, &binding);
    note_tables(query);
    if (!shape && !run->sql.is_general)
        assay_statement_find_views(query->binding.statement);
    add_steps(query, shape);
}

/* Finding the views has rewritten the statement, so it is bound anew. */
static void leave_to_sqlite(AssayQueryRun *query) {
    g_clear_pointer(&query->general, assay_general_query_free);
    assay_query_binding_clear(&query->binding);
    g_array_set_size(query->inputs, 0);
    atomic_store(&query->view_fault, ASSAY_NO_FAULT);
    assay_budget_give_back_all(&query->budget);

    const bool is_bound = bind_rule(query->run, query->step.rule, &query->binding, &query->problem);
    g_assert(is_bound);
    add_steps(query, NULL);
}

bool assay_replan_queries(AssayRun *run) {
    bool has_new_steps = false;

    for (guint r = 0; r < run->results.outcomes->len; r++) {
        const AssayRuleRun *rule = assay_run_rule(run, r);
        AssayQueryRun *query = rule->outcome.rule->kind == ASSAY_RULE_SQL ? (AssayQueryRun *)rule->step : NULL;
        if (query && atomic_exchange(&query->has_given_up_join, false)) {
            leave_to_sqlite(query);
            has_new_steps = true;
        }
    }
    return has_new_steps;
}
