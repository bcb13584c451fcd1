/* Hands the engine all of a statement that it can compute while a table is read. */
#include "lang/sql/query-shape.h"

/* Makes an expression an output of the source's query, and gives the field that stands for it. */
static AssayExpr *move_down(AssayStatement *statement, AssayFrom *from, AssayExpr *expr) {
    assay_statement_select(statement, from->query, "", expr)->is_used = true;

    const AssayType type = assay_query_type(from->query, from->n_columns);
    const size_t column = assay_from_add_column(from, (AssayFromColumn){"", type, .is_used = true});
    AssayExpr *field = assay_from_field(from, column, expr->span);
    field->type = field->wanted = type;
    return field;
}

/* The query up to where its outputs are computed. */
static AssayQuery *copy_body(AssayStatement *statement, const AssayQuery *query) {
    AssayQuery *body = assay_statement_query(statement, query->kind, query->span);

    body->from = query->from;
    body->where = query->where;
    body->having = query->having;
    body->is_grouped = query->is_grouped;
    body->is_distinct = query->is_distinct && !assay_query_is_summary(query, ASSAY_ROWS_SOUGHT);
    body->is_used = true;
    g_ptr_array_extend(body->group, query->group, NULL, NULL);
    g_ptr_array_extend(body->windows, query->windows, NULL, NULL);
    g_ptr_array_extend(body->correlations, query->correlations, NULL, NULL);
    return body;
}

/* DISTINCT ON keeps the rows that a window over its keys puts first. This gives the condition for those. */
static AssayExpr *keep_firsts(AssayStatement *statement, const AssayQuery *query, AssayFrom *from) {
    AssayExpr *place = assay_statement_keep(statement, assay_expr_new_call(ASSAY_OP_ROW_NUMBER));
    AssayExpr *one = assay_expr_new_leaf(ASSAY_EXPR_NUMBER, "1");
    AssayExpr *is_first = assay_statement_keep(statement, assay_expr_new_call(ASSAY_OP_EQUAL));
    AssayAggregation *window = place->aggregation = assay_statement_aggregation(statement);

    window->is_window = true;
    g_ptr_array_extend(window->partition, query->distinct_on, NULL, NULL);
    for (guint k = 0; k < query->order->len; k++) {
        AssaySortKey *key = ASSAY_ARENA_NEW(&statement->arena, AssaySortKey, 1);
        *key = *(const AssaySortKey *)query->order->pdata[k];
        g_ptr_array_add(window->window_order, key);
    }
    g_ptr_array_add(from->query->windows, place);
    place->type = place->wanted = one->type = one->wanted = ASSAY_TYPE_INTEGER;
    is_first->type = is_first->wanted = ASSAY_TYPE_BOOLEAN;
    assay_expr_add(is_first, move_down(statement, from, place));
    assay_expr_add(is_first, one);
    return is_first;
}

/* Leaves the query only its ORDER BY, LIMIT and such, if the rest is a view. */
static void split_off_view(AssayStatement *statement, AssayQuery *query) {
    g_autoptr(GPtrArray) places = g_ptr_array_new();
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    AssayFrom *from = assay_statement_from(statement, ASSAY_FROM_QUERY, query->span);

    for (size_t c = 0; c < query->outputs->len; c++) {
        if (assay_query_output(query, c)->is_used)
            g_ptr_array_add(places, &assay_query_output(query, c)->expr);
    }
    for (guint k = 0; k < query->order->len; k++)
        g_ptr_array_add(places, &((AssaySortKey *)query->order->pdata[k])->expr);

    from->owner = query;
    from->query = copy_body(statement, query);
    for (guint p = 0; p < places->len; p++)
        g_ptr_array_add(fields,
                        assay_statement_keep(statement, move_down(statement, from, *(AssayExpr **)places->pdata[p])));
    AssayExpr *is_first = query->distinct_on->len > 0 ? keep_firsts(statement, query, from) : NULL;
    if (!assay_query_is_view(from->query, ASSAY_ROWS_KEPT))
        return;

    for (guint p = 0; p < places->len; p++)
        *(AssayExpr **)places->pdata[p] = fields->pdata[p];
    g_ptr_array_add(statement->used_queries, from->query);
    query->from = from;
    query->where = is_first;
    query->having = NULL;
    query->is_grouped = false;
    query->is_distinct &= !from->query->is_distinct || query->order->len > 0;
    g_ptr_array_set_size(query->distinct_on, 0);
    g_ptr_array_set_size(query->group, 0);
    g_ptr_array_set_size(query->windows, 0);
}

/* The window that stands for DISTINCT ON could not hold another. */
static bool may_sort_by_window(const AssayQuery *query) {
    return query->distinct_on->len > 0 && query->windows->len > 0;
}

/* A set operation would weed out the same rows, far more slowly. */
static void drop_repeats(AssayQuery *side) {
    side->is_distinct |= assay_query_is_plain(side) && assay_query_is_view(side, ASSAY_ROWS_KEPT);
}

void assay_statement_find_views(AssayStatement *statement) {
    const GPtrArray *queries = statement->used_queries;
    g_autoptr(GHashTable) sources = g_hash_table_new(NULL, NULL);

    for (guint f = 0; f < statement->froms->len; f++)
        g_hash_table_add(sources, ((const AssayFrom *)statement->froms->pdata[f])->query);
    for (guint q = 0, n_written = queries->len; q < n_written; q++) {
        AssayQuery *query = queries->pdata[q];
        if (query->left && query->is_distinct) {
            drop_repeats(query->left);
            drop_repeats(query->right);
        } else if (query->kind == ASSAY_QUERY_SELECT && !may_sort_by_window(query) &&
                   !(g_hash_table_contains(sources, query) && assay_query_is_view(query, ASSAY_ROWS_KEPT))) {
            split_off_view(statement, query);
        }
    }
    for (guint q = 0; q < queries->len; q++)
        ((AssayQuery *)queries->pdata[q])->is_extracted = assay_query_is_view(queries->pdata[q], ASSAY_ROWS_KEPT);
}
