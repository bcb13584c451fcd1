/* Leads a SELECT's fields, aggregates and windows to a summary of its rows. */
#include "engine/sql/query-run.h"

struct AssaySummarised {
    const AssayFrom *view;
    AssayLowering lowering; /* for the rows of that */
    AssayExtract *extract;
    AssaySummary *summary;
};

void assay_summarised_free(AssaySummarised *summarised) {
    assay_lowering_clear(&summarised->lowering);
    g_free(summarised);
}

static size_t read_node(const AssaySummarised *summarised, const AssayNode *node) {
    return assay_query_run_read(summarised->lowering.query, summarised->extract, node);
}

static size_t read_expr(AssaySummarised *summarised, const AssayExpr *expr) {
    return read_node(summarised, assay_lowering_add(&summarised->lowering, expr));
}

static void read_sort_keys(AssaySummarised *summarised, const GPtrArray *keys, size_t *columns) {
    for (guint k = 0; k < keys->len; k++)
        columns[k] = read_expr(summarised, ((const AssaySortKey *)keys->pdata[k])->expr);
}

/* Aggregates pass over nulls, so FILTER need only make the first argument null. count(*) gets the filter for one. */
static size_t read_filtered(AssaySummarised *summarised, const AssayExpr *call) {
    AssayLowering *lowering = &summarised->lowering;
    const AssayNode *filter = assay_lowering_add(lowering, call->aggregation->filter);
    const AssayNode *value = call->n_args > 0 ? assay_lowering_add(lowering, call->args[0]) : filter;

    return read_node(summarised, assay_program_call(lowering->table->program, ASSAY_OP_CASE, value->type,
                                                    (const AssayNode *[]){filter, value}, 2, NULL));
}

static const AssayNode *add_call(AssaySummarised *summarised, AssayArena *arena, const AssayExpr *call) {
    const AssayAggregation *aggregation = call->aggregation;
    const size_t n_args = MAX(call->n_args, (size_t)(aggregation->filter != NULL));
    const size_t n_inputs = n_args + (assay_aggregate_collects(call->op) ? aggregation->order->len : 0);
    size_t *inputs = ASSAY_ARENA_NEW(arena, size_t, n_inputs + aggregation->window_order->len);

    for (size_t i = 0; i < n_args; i++)
        inputs[i] =
            i == 0 && aggregation->filter ? read_filtered(summarised, call) : read_expr(summarised, call->args[i]);
    if (n_inputs > n_args)
        read_sort_keys(summarised, aggregation->order, inputs + n_args);
    read_sort_keys(summarised, aggregation->window_order, inputs + n_inputs);
    return assay_summary_call(summarised->summary, (AssayGroupCall){call, inputs, n_inputs, inputs + n_inputs});
}

/* Outside an aggregate, a field is part of a key, so any row of the group will do. */
static const AssayNode *look_up(AssayLowering *lowering, const AssayExpr *expr) {
    AssaySummarised *summarised = lowering->summarised;

    if (expr->aggregation)
        return add_call(summarised, &lowering->table->arena, expr);
    if (!assay_from_holds(summarised->view, expr->from))
        return NULL;

    const AssayNode *field = assay_lowering_add_column(&summarised->lowering, expr->from, expr->symbol);
    return assay_summary_column(summarised->summary, read_node(summarised, field), field->type);
}

AssayLowering assay_lowering_for_groups(AssayQueryRun *query, const AssayFrom *view, AssayRowUse use,
                                        const GPtrArray *conditions, const GPtrArray *key, bool keeps_rows) {
    const AssayRun *run = query->run;
    g_autoptr(GPtrArray) filters = g_ptr_array_new();
    AssaySummarised *summarised = g_new(AssaySummarised, 1);
    AssayTableRun *table = assay_table_run_new(run->results.project, NULL, run->references, run->parameters, run->now);
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(size_t));

    *summarised = (AssaySummarised){view, assay_lowering_for(query, view, MAX(use, ASSAY_ROWS_COUNTED), filters)};
    g_ptr_array_extend(filters, (GPtrArray *)conditions, NULL, NULL);
    summarised->extract = assay_lowering_extract(&summarised->lowering, filters, view->twin_key);
    for (guint k = 0; k < key->len; k++) {
        const size_t column = read_expr(summarised, key->pdata[k]);
        g_array_append_val(columns, column);
    }
    summarised->summary =
        assay_summary_new(summarised->lowering.table, (AssaySummaryPlan){summarised->extract, columns, keeps_rows,
                                                                         table, run->n_workers, &query->view_fault});
    return (AssayLowering){
        query, table, g_hash_table_new(NULL, NULL), look_up, summarised->lowering.origin, .summarised = summarised};
}

AssayLowering assay_lowering_for_summary(AssayQueryRun *query, const AssayQuery *summary, AssayRowUse use) {
    const GPtrArray *partition = assay_query_partition(summary);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new();
    g_autoptr(GPtrArray) outputs = g_ptr_array_new();

    assay_expr_split_and(summary->where, conditions);
    for (size_t c = 0; c < summary->outputs->len; c++)
        assay_query_collect(summary, c, outputs);
    return assay_lowering_for_groups(query, summary->from, use, conditions,
                                     summary->is_grouped ? summary->group
                                     : partition         ? partition
                                                         : outputs,
                                     partition != NULL);
}
