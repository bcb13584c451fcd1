/* What SQL does with arrays and rows, put in terms of single values. */
#include "base/error.h"
#include "lang/convert.h"

static AssayExpr *refuse_array(AssayConverter *converter, int32_t location) {
    return assay_convert_refuse(converter, location, _("this use of an array"));
}

/* A call on the text and separator of string_to_array(). */
static AssayExpr *call_on_list(AssayConverter *converter, AssayOp op, const PgQuery__Node *array, int32_t location) {
    const PgQuery__FuncCall *split = assay_as_call_of(array, "string_to_array");

    if (!split || split->n_args != 2)
        return refuse_array(converter, location);
    return assay_convert_with_all(converter, assay_convert_call(converter, op, false, location), split->args, 2);
}

static AssayExpr *negate(AssayConverter *converter, AssayExpr *expr) {
    return assay_convert_join(assay_convert_call(converter, ASSAY_OP_NOT, false, -1), expr);
}

static AssayExpr *compare(AssayConverter *converter, const char *name, const PgQuery__Node *a, const PgQuery__Node *b,
                          int32_t location) {
    return assay_convert_with(converter,
                              assay_convert_with(converter, assay_convert_infix(converter, name, location), a), b);
}

AssayExpr *assay_convert_quantified(AssayConverter *converter, const PgQuery__AExpr *operation) {
    const char *name = assay_last_name(operation->name, operation->n_name);
    const bool is_all = operation->kind == PG_QUERY__A__EXPR__KIND__AEXPR_OP_ALL;
    const bool is_membership = strcmp(name, is_all ? "<>" : "=") == 0;
    const PgQuery__AArrayExpr *array =
        operation->rexpr->node_case == PG_QUERY__NODE__NODE_A_ARRAY_EXPR ? operation->rexpr->a_array_expr : NULL;

    if (!array && is_membership) {
        AssayExpr *has = assay_convert_with(
            converter, call_on_list(converter, ASSAY_OP_LIST_HAS, operation->rexpr, operation->location),
            operation->lexpr);
        return is_all ? negate(converter, has) : has;
    }
    if (!array || array->n_elements == 0)
        return refuse_array(converter, operation->location);
    if (is_membership)
        return assay_convert_with_all(
            converter,
            assay_convert_with(converter, assay_convert_call(converter, ASSAY_OP_IN, is_all, operation->location),
                               operation->lexpr),
            array->elements, array->n_elements);

    AssayExpr *logic = assay_convert_call(converter, is_all ? ASSAY_OP_AND : ASSAY_OP_OR, false, operation->location);
    for (size_t i = 0; logic && i < array->n_elements; i++)
        logic = assay_convert_join(logic,
                                   compare(converter, name, operation->lexpr, array->elements[i], operation->location));
    return assay_expr_close_group(logic);
}

static AssayExpr *rows_equal(AssayConverter *converter, const PgQuery__RowExpr *left, const PgQuery__Node *right) {
    if (right->node_case != PG_QUERY__NODE__NODE_ROW_EXPR || right->row_expr->n_args != left->n_args ||
        left->n_args == 0) {
        assay_problem_set(converter->problem, assay_convert_span(converter, left->location),
                          _("Both sides must list the same number of values. Decimals take a point."));
        return NULL;
    }

    AssayExpr *all = assay_convert_call(converter, ASSAY_OP_AND, false, left->location);
    for (size_t i = 0; all && i < left->n_args; i++)
        all = assay_convert_join(all, compare(converter, "=", left->args[i], right->row_expr->args[i], left->location));
    return assay_expr_close_group(all);
}

AssayExpr *assay_convert_row_comparison(AssayConverter *converter, const PgQuery__AExpr *operation) {
    const char *name = assay_last_name(operation->name, operation->n_name);
    const bool is_list = operation->kind == PG_QUERY__A__EXPR__KIND__AEXPR_IN;

    if ((!is_list && operation->kind != PG_QUERY__A__EXPR__KIND__AEXPR_OP) ||
        (strcmp(name, "=") != 0 && strcmp(name, "<>") != 0))
        return assay_convert_refuse(converter, operation->location, _("this comparison of lists of values"));

    AssayExpr *any = assay_convert_call(converter, ASSAY_OP_OR, false, operation->location);
    for (size_t i = 0; any && i < (is_list ? operation->rexpr->list->n_items : 1); i++)
        any = assay_convert_join(any, rows_equal(converter, operation->lexpr->row_expr,
                                                 is_list ? operation->rexpr->list->items[i] : operation->rexpr));
    any = assay_expr_close_group(any);
    return name[0] == '=' ? any : negate(converter, any);
}

AssayExpr *assay_convert_subscript(AssayConverter *converter, const PgQuery__AIndirection *subscript) {
    const PgQuery__Node *index = subscript->indirection[0];
    const PgQuery__FuncCall *match = assay_as_call_of(subscript->arg, "regexp_match");
    int group = 0;

    if (subscript->n_indirection != 1 || index->node_case != PG_QUERY__NODE__NODE_A_INDICES ||
        index->a_indices->is_slice)
        return refuse_array(converter, -1);
    if (!match || match->n_args != 2 || !assay_as_integer(index->a_indices->uidx, &group) || group < 1)
        return assay_convert_with(converter, call_on_list(converter, ASSAY_OP_LIST_ITEM, subscript->arg, -1),
                                  index->a_indices->uidx);

    AssayExpr *part = assay_convert_with_all(
        converter, assay_convert_call(converter, ASSAY_OP_REGEXP_EXTRACT, false, match->location), match->args, 2);
    return group == 1 ? part : assay_convert_with(converter, part, index->a_indices->uidx);
}

/* array_length() is null where cardinality() is 0. */
AssayExpr *assay_convert_array_length(AssayConverter *converter, const PgQuery__FuncCall *function) {
    int dimension = 0;

    if (function->n_args != 1 &&
        !(function->n_args == 2 && assay_as_integer(function->args[1], &dimension) && dimension == 1))
        return refuse_array(converter, function->location);

    AssayExpr *length = call_on_list(converter, ASSAY_OP_LIST_LENGTH, function->args[0], function->location);
    if (function->n_args == 1)
        return length;
    return assay_convert_join(assay_convert_join(assay_convert_call(converter, ASSAY_OP_NULLIF, false, -1), length),
                              assay_convert_leaf(converter, ASSAY_EXPR_NUMBER, "0", -1));
}

/* Unlike string_agg(), it gives an empty text for rows that are all null, and DISTINCT sorts by the values' own type.
 */
static AssayExpr *join_aggregated(AssayConverter *converter, const PgQuery__FuncCall *gather,
                                  PgQuery__Node *separator) {
    PgQuery__FuncCall join = *gather;
    PgQuery__FuncCall count = *gather;
    PgQuery__SortBy by_value = PG_QUERY__SORT_BY__INIT;
    PgQuery__Node *order = &(PgQuery__Node){.node_case = PG_QUERY__NODE__NODE_SORT_BY, .sort_by = &by_value};

    by_value.node = gather->args[0];
    join.args = (PgQuery__Node *[]){gather->args[0], separator};
    join.n_args = 2;
    if (join.agg_distinct && join.n_agg_order == 0) {
        join.agg_order = &order;
        join.n_agg_order = 1;
    }
    count.n_args = count.n_agg_order = 0;
    count.agg_distinct = false;

    AssayExpr *joined = assay_convert_aggregate(converter, ASSAY_OP_STRING_AGG, &join);
    AssayExpr *n_rows = joined ? assay_convert_aggregate(converter, ASSAY_OP_COUNT, &count) : NULL;
    if (!n_rows)
        return assay_convert_join(joined, NULL);
    return assay_expr_new_call_on(
        ASSAY_OP_CASE, assay_expr_new_call_on(ASSAY_OP_GREATER, n_rows, assay_expr_new_leaf(ASSAY_EXPR_NUMBER, "0")),
        assay_expr_new_call_on(ASSAY_OP_COALESCE, joined, assay_expr_new_leaf(ASSAY_EXPR_STRING, "")));
}

AssayExpr *assay_convert_array_to_string(AssayConverter *converter, const PgQuery__FuncCall *function) {
    if (function->n_args != 2 || !assay_as_string(function->args[1]))
        return refuse_array(converter, function->location);

    const PgQuery__Node *array = function->args[0];
    const PgQuery__FuncCall *gather = assay_as_call_of(array, "array_agg");
    if (gather && gather->n_args == 1 && converter->statement)
        return join_aggregated(converter, gather, function->args[1]);
    if (array->node_case != PG_QUERY__NODE__NODE_A_ARRAY_EXPR)
        return refuse_array(converter, function->location);
    return assay_convert_with_all(
        converter,
        assay_convert_with(converter, assay_convert_call(converter, ASSAY_OP_CONCAT_WS, false, function->location),
                           function->args[1]),
        array->a_array_expr->elements, array->a_array_expr->n_elements);
}

bool assay_is_table_function(const PgQuery__FuncCall *function) {
    const char *name = assay_last_name(function->funcname, function->n_funcname);
    return strcmp(name, "unnest") == 0 || assay_function_find(name, ASSAY_SYNTAX_TABLE, &(AssayOp){0});
}

AssayExpr *assay_convert_table_function(AssayConverter *converter, const PgQuery__FuncCall *function) {
    const PgQuery__FuncCall *split = function;
    AssayOp op;

    if (!assay_function_find(assay_last_name(function->funcname, function->n_funcname), ASSAY_SYNTAX_TABLE, &op)) {
        if (function->n_args != 1)
            return refuse_array(converter, function->location);
        if (!(split = assay_as_call_of(function->args[0], "regexp_split_to_array")))
            return call_on_list(converter, ASSAY_OP_STRING_TO_TABLE, function->args[0], function->location);
        op = ASSAY_OP_REGEXP_SPLIT_TO_TABLE;
    }
    return assay_convert_with_all(converter, assay_convert_call(converter, op, false, function->location), split->args,
                                  split->n_args);
}
