/* The expressions that only SQL rules have: sub-selects, aggregates and windows. */
#include "base/error.h"
#include "lang/convert.h"

/* PostgreSQL's frame options, which its library does not export. */
enum {
    FRAME_ROWS = 0x4,
    FRAME_GROUPS = 0x8,
    FRAME_START_UNBOUNDED = 0x20,
    FRAME_END_UNBOUNDED = 0x100,
    FRAME_START_PRECEDING = 0x800,
    FRAME_END_PRECEDING = 0x1000,
    FRAME_EXCLUSIONS = 0x38000,
    LONGEST_WINDOW_CHAIN = 16,
};

static AssayExpr *call_of(AssayConverter *converter, AssayOp op, AssayExpr *first, const char *number) {
    AssayExpr *call = assay_convert_join(assay_convert_call(converter, op, false, -1), first);
    return number ? assay_convert_join(call, assay_convert_leaf(converter, ASSAY_EXPR_NUMBER, number, -1)) : call;
}

/* Ranks the test of each row as 2 for true, 1 for unknown and 0 for false, and takes the highest. */
static AssayExpr *true_for_any(AssayConverter *converter, AssayExpr *test, AssayFrom *rows) {
    AssayStatement *statement = converter->statement;
    AssayExpr *as_number = call_of(converter, ASSAY_OP_CAST, test, NULL);

    if (!as_number)
        return NULL;
    as_number->cast_to = ASSAY_TYPE_INTEGER;
    AssayExpr *highest = call_of(
        converter, ASSAY_OP_MAX,
        call_of(converter, ASSAY_OP_COALESCE, call_of(converter, ASSAY_OP_MULTIPLY, as_number, "2"), "1"), NULL);
    highest->aggregation = assay_statement_aggregation(statement);

    AssayExpr *select = assay_convert_call(converter, ASSAY_OP_SUBQUERY, false, -1);
    select->query = assay_statement_query(statement, ASSAY_QUERY_SELECT, rows->span);
    select->query->from = rows;
    assay_statement_select(statement, select->query, "", assay_statement_keep(statement, highest));

    AssayExpr *answer =
        call_of(converter, ASSAY_OP_CAST,
                call_of(converter, ASSAY_OP_NULLIF, call_of(converter, ASSAY_OP_COALESCE, select, "0"), "1"), NULL);
    answer->cast_to = ASSAY_TYPE_BOOLEAN;
    return answer;
}

static AssayExpr *convert_quantified(AssayConverter *converter, const PgQuery__SubLink *link, AssayQuery *query) {
    const char *name = link->n_oper_name > 0 ? assay_last_name(link->oper_name, link->n_oper_name) : "=";
    const bool is_all = link->sub_link_type == PG_QUERY__SUB_LINK_TYPE__ALL_SUBLINK;
    const PgQuery__Node *left = link->testexpr;
    AssayExpr *expr = NULL;

    if (strcmp(name, is_all ? "<>" : "=") == 0) {
        expr = assay_convert_call(converter, ASSAY_OP_IN_QUERY, false, link->location);
        expr->query = query;
        expr = left->node_case == PG_QUERY__NODE__NODE_ROW_EXPR
                   ? assay_convert_with_all(converter, expr, left->row_expr->args, left->row_expr->n_args)
                   : assay_convert_with(converter, expr, left);
    } else {
        AssayFrom *rows = assay_statement_from(converter->statement, ASSAY_FROM_QUERY, query->span);
        rows->query = query;
        rows->is_hidden = true;
        expr = assay_convert_join(
            assay_convert_with(converter, assay_convert_infix(converter, name, link->location), left),
            assay_from_field(rows, 0, query->span));
        expr = true_for_any(converter, is_all ? call_of(converter, ASSAY_OP_NOT, expr, NULL) : expr, rows);
    }
    return is_all ? call_of(converter, ASSAY_OP_NOT, expr, NULL) : expr;
}

AssayExpr *assay_convert_sub_link(AssayConverter *converter, const PgQuery__SubLink *link) {
    if (!converter->statement)
        return assay_convert_refuse(converter, link->location, _("SELECT, since they look at one record"));
    if (link->sub_link_type == PG_QUERY__SUB_LINK_TYPE__ARRAY_SUBLINK)
        return assay_convert_refuse(converter, link->location, _("arrays as values"));

    assay_convert_span(converter, link->location);
    AssayQuery *query = assay_convert_query(converter, link->subselect);
    if (!query || link->testexpr)
        return query ? convert_quantified(converter, link, query) : NULL;

    AssayExpr *expr = assay_convert_call(
        converter, link->sub_link_type == PG_QUERY__SUB_LINK_TYPE__EXISTS_SUBLINK ? ASSAY_OP_EXISTS : ASSAY_OP_SUBQUERY,
        false, link->location);
    expr->query = query;
    return expr;
}

static bool convert_bound(AssayConverter *converter, const PgQuery__Node *offset, bool precedes, int *bound) {
    if (offset && (!assay_as_integer(offset, bound) || *bound < 0))
        return assay_convert_refuse(converter, -1, _("a frame whose ends are not whole numbers"));
    *bound = precedes ? -*bound : *bound;
    return true;
}

static bool convert_frame(AssayConverter *converter, const PgQuery__WindowDef *window, AssayAggregation *aggregation) {
    const int options = window->frame_options;

    aggregation->unit = options & FRAME_ROWS     ? ASSAY_FRAME_ROWS
                        : options & FRAME_GROUPS ? ASSAY_FRAME_GROUPS
                                                 : ASSAY_FRAME_RANGE;
    aggregation->start = options & FRAME_START_UNBOUNDED ? -ASSAY_FRAME_UNBOUNDED : 0;
    aggregation->end = options & FRAME_END_UNBOUNDED ? ASSAY_FRAME_UNBOUNDED : 0;
    if (options & FRAME_EXCLUSIONS)
        return assay_convert_refuse(converter, window->location, "EXCLUDE");
    if (aggregation->unit == ASSAY_FRAME_RANGE && (window->start_offset || window->end_offset))
        return assay_convert_refuse(converter, window->location, _("RANGE with an offset"));
    if (!convert_bound(converter, window->start_offset, options & FRAME_START_PRECEDING, &aggregation->start) ||
        !convert_bound(converter, window->end_offset, options & FRAME_END_PRECEDING, &aggregation->end))
        return false;
    if (aggregation->start > aggregation->end) { /* it is empty, and this way to say so is valid everywhere */
        aggregation->start = 2;
        aggregation->end = 1;
    }
    return true;
}

static const PgQuery__WindowDef *find_window(AssayConverter *converter, const char *name, unsigned depth) {
    const PgQuery__SelectStmt *select = converter->select.raw;

    for (size_t w = 0; w < select->n_window_clause && depth < LONGEST_WINDOW_CHAIN; w++) {
        if (strcmp(select->window_clause[w]->window_def->name, name) == 0)
            return select->window_clause[w]->window_def;
    }
    g_autofree char *shown = g_utf8_make_valid(name, -1);
    assay_problem_set(converter->problem, converter->last_seen, _("There is no window “%s”."), shown);
    return NULL;
}

static bool convert_window(AssayConverter *converter, const PgQuery__WindowDef *window, unsigned depth,
                           AssayAggregation *aggregation) {
    return window &&
           (!*window->refname ||
            convert_window(converter, find_window(converter, window->refname, depth), depth + 1, aggregation)) &&
           assay_convert_list(converter, window->partition_clause, window->n_partition_clause,
                              aggregation->partition) &&
           assay_convert_order(converter, window->order_clause, window->n_order_clause, aggregation->window_order) &&
           convert_frame(converter, window, aggregation);
}

static bool convert_aggregation(AssayConverter *converter, const PgQuery__FuncCall *function,
                                AssayAggregation *aggregation) {
    const PgQuery__WindowDef *over = function->over;

    aggregation->is_distinct = function->agg_distinct;
    aggregation->is_window = over != NULL;
    if (over && aggregation->is_distinct)
        return assay_convert_refuse(converter, function->location, _("DISTINCT in a window function"));
    if (function->agg_filter && !(aggregation->filter = assay_statement_keep(
                                      converter->statement, assay_convert(converter, function->agg_filter))))
        return false;
    return assay_convert_order(converter, function->agg_order, function->n_agg_order, aggregation->order) &&
           (!over ||
            convert_window(converter, *over->name ? find_window(converter, over->name, 0) : over, 0, aggregation));
}

AssayExpr *assay_convert_aggregate(AssayConverter *converter, AssayOp op, const PgQuery__FuncCall *function) {
    const bool is_percentile = op == ASSAY_OP_PERCENTILE_CONT || op == ASSAY_OP_PERCENTILE_DISC;
    g_autoptr(AssayExpr) call = assay_convert_call(converter, op, false, function->location);
    const AssaySpan span = call->span;

    if (assay_function(op)->syntax == ASSAY_SYNTAX_WINDOW && (!function->over || function->agg_filter)) {
        assay_problem_set(converter->problem, span, _("%s needs OVER, and takes no FILTER."), assay_function(op)->name);
        return NULL;
    }
    if (is_percentile && (!function->agg_within_group || function->n_agg_order != 1)) {
        assay_problem_set(converter->problem, span, _("%s needs WITHIN GROUP (ORDER BY …) with one value."),
                          assay_function(op)->name);
        return NULL;
    }
    call->aggregation = assay_statement_aggregation(converter->statement);
    if (!convert_aggregation(converter, function, call->aggregation))
        return NULL;
    if (op == ASSAY_OP_NTILE) { /* so it sees all rows at first, and each leaves once it has its tile */
        call->aggregation->unit = ASSAY_FRAME_ROWS;
        call->aggregation->start = 0;
        call->aggregation->end = ASSAY_FRAME_UNBOUNDED;
    }
    if (is_percentile)
        assay_expr_add(call, assay_expr_copy(((const AssaySortKey *)call->aggregation->order->pdata[0])->expr));
    return assay_convert_with_all(converter, g_steal_pointer(&call), function->args, function->n_args);
}
