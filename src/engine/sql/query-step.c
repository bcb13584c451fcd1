/* The step of a SQL rule, and its findings. */
#include "base/error.h"
#include "base/format.h"
#include "engine/sql/general.h"
#include "engine/sql/lookups.h"

uint64_t assay_query_run_count_rows(const AssayQueryRun *query) {
    uint64_t n_rows = 0;

    for (guint t = 0; t < query->tables->len; t++)
        n_rows += assay_table_run_expect_records(query->tables->pdata[t]);
    return n_rows;
}

void assay_query_run_set_budget(AssayQueryRun *query) {
    assay_budget_allow(&query->budget, query->run->sql.seconds ? query->run->sql.seconds : ASSAY_SQL_SECONDS,
                       assay_query_run_count_rows(query));
}

static bool looks_up(const AssayQueryRun *query) {
    return query->lookups && !query->problem.message;
}

static void prepare(AssayStep *step, const AssayProgress *progress) {
    AssayQueryRun *query = (AssayQueryRun *)step;

    if (looks_up(query)) {
        assay_query_run_set_budget(query);
        assay_lookups_prepare(query->lookups, progress);
    }
}

static void consume(AssayStep *step, AssayFrame *frame) {
    const AssayQueryRun *query = (const AssayQueryRun *)step;
    AssayMask flagged;
    size_t row = 0;

    if (!looks_up(query) || assay_rule_run_has_faulted_before(step->rule, frame->batch->records[0]))
        return;

    const AssayFault fault = assay_lookups_run(query->lookups, frame, &flagged, &row);
    if (fault == ASSAY_FAULT_NONE)
        assay_rule_run_flag(step->rule, frame, &flagged);
    else
        assay_rule_run_fault(step->rule, frame->batch->records[row], fault);
}

bool assay_query_run_keep(AssayQueryRun *query, AssayRecord record, const AssayValue *values) {
    size_t size = ASSAY_BYTES_AROUND_ROW + query->answer->types->len * sizeof(AssayDatum);

    for (guint k = 0; k < query->binding.kept->len; k++)
        size += values[k].type == ASSAY_TYPE_TEXT && !values[k].is_null ? values[k].text.length : 0;
    if (!assay_budget_take_bytes(&query->budget, (int64_t)size))
        return false;
    assay_rows_add(query->answer, record, values);
    return true;
}

static char *why_no_answer(const AssayQueryRun *query) {
    const AssayTableRun *own = query->step.rule->table;
    char *reason = NULL;

    for (guint t = 0; !reason && t < query->tables->len; t++) {
        const AssayTableRun *table = query->tables->pdata[t];
        if (table != own && !table->is_supplied && (own->n_records > 0 || !query->binding.needs_records))
            reason = assay_table_run_explain_absence(table);
    }
    for (guint i = 0; !reason && i < query->inputs->len; i++)
        reason = assay_extract_explain_fault(g_array_index(query->inputs, AssayExtractColumn, i).extract,
                                             g_array_index(query->inputs, AssayExtractColumn, i).column);
    return reason ? reason : assay_table_run_explain_fault(query->run->no_table, atomic_load(&query->view_fault));
}

static void conclude(AssayStep *step, const AssayProgress *progress) {
    AssayQueryRun *query = (AssayQueryRun *)step;
    char *reason = query->problem.message ? NULL : why_no_answer(query);

    if (!reason && !query->problem.message && query->general && !assay_budget_has_run_out(&query->budget)) {
        assay_query_run_set_budget(query);
        reason = assay_general_query_run(query, progress);
    }
    if (reason || (reason = assay_budget_explain(&query->budget))) {
        assay_rule_run_stop(step->rule, ASSAY_STATUS_NOT_RUN, reason);
        return;
    }
    assay_rows_gather(query->answer);
    step->rule->n_loose = assay_rows_search(query->answer, 1);
}

static AssayText show_column(const AssayStep *step, const AssayExplanation *explanation, size_t column) {
    const AssayRows *answer = ((const AssayQueryRun *)step)->answer;
    const size_t row = explanation->frame
                           ? assay_rows_search(answer, explanation->frame->batch->records[explanation->row])
                           : explanation->row;

    return assay_rows_text(answer, row, column + 1, explanation->arena);
}

static void explain(const AssayStep *step, AssayExplanation *explanation) {
    const AssayQueryRun *query = (const AssayQueryRun *)step;

    if (explanation->frame) {
        assay_shown_fields_explain(&query->shown, explanation);
        return;
    }
    for (guint k = 0; k < MIN(query->binding.kept->len, ASSAY_MOST_SHOWN_FIELDS); k++) {
        const AssayText value = show_column(step, explanation, k);
        assay_buffer_append(explanation->spare, assay_text(k > 0 ? ", " : ""));
        assay_buffer_append(explanation->spare, value);
        if (*assay_query_kept(&query->binding, k)->name)
            assay_hint_add_value(explanation->hint, assay_query_kept(&query->binding, k)->name, value);
    }
    explanation->value = assay_text_of_buffer(explanation->spare);
    if (explanation->hint->len == 0 && query->binding.flags_records)
        g_string_append(explanation->hint, _("The query returned a row whose record_id is null."));
}

static void clear(AssayStep *step) {
    AssayQueryRun *query = (AssayQueryRun *)step;

    g_clear_pointer(&query->lookups, assay_lookups_free);
    g_clear_pointer(&query->general, assay_general_query_free);
    assay_query_binding_clear(&query->binding);
    assay_problem_clear(&query->problem);
    assay_rows_free(query->answer);
    g_ptr_array_unref(query->tables);
    g_array_unref(query->inputs);
}

AssayQueryRun *assay_query_run_new(AssayRun *run, AssayRuleRun *rule, AssayQueryBinding *binding) {
    static const AssayStepClass klass = {.prepare = prepare,
                                         .consume = consume,
                                         .conclude = conclude,
                                         .explain = explain,
                                         .show_column = show_column,
                                         .clear = clear};
    AssayQueryRun *query = (AssayQueryRun *)assay_step_new(&klass, sizeof(AssayQueryRun), rule->table, rule);

    query->run = run;
    atomic_init(&query->view_fault, ASSAY_NO_FAULT);
    query->binding = *binding;
    *binding = (AssayQueryBinding){0};
    query->answer = assay_rows_new(run->n_workers);
    query->tables = g_ptr_array_new();
    query->inputs = g_array_new(FALSE, FALSE, sizeof(AssayExtractColumn));
    for (guint k = 0; k < query->binding.kept->len; k++)
        assay_rows_add_column(query->answer, assay_query_type(query->binding.statement->root,
                                                              g_array_index(query->binding.kept, size_t, k)));
    return query;
}
