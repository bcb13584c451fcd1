/* Leads a SELECT's fields, aggregates and windows to a summary of its rows. */
#include "engine/sql/lowering.h"

struct AssaySummarised {
    const AssayFrom *view;
    AssayLowering lowering;     /* for the rows of that, or for an earlier summary of them */
    const GPtrArray *partition; /* NULL for groups */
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
    const size_t n_inputs = n_args + assay_aggregate_count_keys(call);
    size_t *inputs = ASSAY_ARENA_NEW(arena, size_t, n_inputs + aggregation->window_order->len);

    for (size_t i = 0; i < n_args; i++)
        inputs[i] =
            i == 0 && aggregation->filter ? read_filtered(summarised, call) : read_expr(summarised, call->args[i]);
    if (n_inputs > n_args)
        read_sort_keys(summarised, aggregation->order, inputs + n_args);
    read_sort_keys(summarised, aggregation->window_order, inputs + n_inputs);
    return assay_summary_call(summarised->summary, (AssayGroupCall){call, inputs, n_inputs, inputs + n_inputs});
}

static bool computes(const AssaySummarised *summarised, const AssayExpr *call) {
    return !summarised->partition ||
           (call->aggregation->is_window && assay_window_has_partition(call, summarised->partition));
}

/* Outside an aggregate, a field is part of a key, so any row of the group will do. */
static const AssayNode *look_up(AssayLowering *lowering, const AssayExpr *expr) {
    AssaySummarised *summarised = lowering->summarised;
    AssayLowering *below = &summarised->lowering;

    if (expr->aggregation && computes(summarised, expr))
        return add_call(summarised, &lowering->table->arena, expr);
    if (!expr->aggregation && !assay_from_holds(summarised->view, expr->from))
        return NULL;

    const AssayNode *value = assay_lowering_resolve(below, expr);
    return assay_summary_column(summarised->summary, read_node(summarised, value), value->type);
}

/* Rows on their way into a summary, and the conditions that they have yet to meet. */
typedef struct {
    AssayLowering lowering;
    const AssayFrom *view;
    GPtrArray *filters;
} Input;

static Input open_input(AssayQueryRun *query, const AssayFrom *view, AssayRowUse use) {
    GPtrArray *filters = g_ptr_array_new();

    return (Input){assay_lowering_for(query, view, MAX(use, ASSAY_ROWS_COUNTED), filters), view, filters};
}

static AssayLowering close_input(Input *input) {
    g_ptr_array_unref(input->filters);
    return input->lowering;
}

/* The summary takes the place of the rows, and uses up their conditions. */
static void summarise(Input *input, const GPtrArray *key, bool keeps_rows) {
    const AssayLowering rows = input->lowering;
    AssayQueryRun *query = rows.query;
    const AssayRun *run = query->run;
    AssaySummarised *summarised = g_new(AssaySummarised, 1);
    AssayTableRun *table = assay_table_run_new(run->results.project, NULL, run->references, run->parameters, run->now);
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GPtrArray) filters = input->filters;

    *summarised = (AssaySummarised){input->view, rows, keeps_rows ? key : NULL};
    summarised->extract = assay_lowering_extract(&summarised->lowering, filters, input->view->twin_key);
    for (guint k = 0; k < key->len; k++) {
        const size_t column = read_expr(summarised, key->pdata[k]);
        g_array_append_val(columns, column);
    }
    summarised->summary = assay_summary_new(rows.table, (AssaySummaryPlan){summarised->extract, columns, keeps_rows,
                                                                           table, run->n_workers, &query->view_fault});
    input->lowering =
        (AssayLowering){query, table, g_hash_table_new(NULL, NULL), look_up, rows.origin, .summarised = summarised};
    input->filters = g_ptr_array_new();
}

AssayLowering assay_lowering_for_groups(AssayQueryRun *query, const AssayFrom *view, const GPtrArray *conditions,
                                        const GPtrArray *key) {
    Input input = open_input(query, view, ASSAY_ROWS_COUNTED);

    g_ptr_array_extend(input.filters, (GPtrArray *)conditions, NULL, NULL);
    summarise(&input, key, false);
    return close_input(&input);
}

/* The groups come first, and then a summary for each partition, of the one before. Without windows, HAVING is among
 * the view's own conditions (assay_view_base()). */
AssayLowering assay_lowering_for_summary(AssayQueryRun *query, const AssayQuery *summary, AssayRowUse use) {
    g_autoptr(GPtrArray) partitions = assay_query_list_partitions(summary);
    Input input = open_input(query, summary->from, use);

    assay_expr_split_and(summary->where, input.filters);
    if (summary->is_grouped) {
        summarise(&input, summary->group, false);
        assay_expr_split_and(summary->having, input.filters);
    } else if (partitions->len == 0) { /* DISTINCT */
        g_autoptr(GPtrArray) outputs = g_ptr_array_new();
        for (size_t c = 0; c < summary->outputs->len; c++)
            assay_query_collect(summary, c, outputs);
        summarise(&input, outputs, false);
    }
    for (guint p = 0; p < partitions->len; p++)
        summarise(&input, partitions->pdata[p], true);
    return close_input(&input);
}
