/* Finds the work that can be done on each table alone, while it is read: dropping rows that cannot
 * matter, and computing what joins compare, so that those can use an index. */
#include "lang/sql/query.h"

/* Whether a source lies in a tree, and no outer join there can fill it with nulls. */
static bool is_kept_in(const AssayFrom *tree, const AssayFrom *source) {
    if (tree->kind != ASSAY_FROM_JOIN)
        return tree == source;
    return ((tree->join == ASSAY_JOIN_INNER || tree->join == ASSAY_JOIN_LEFT) && is_kept_in(tree->left, source)) ||
           ((tree->join == ASSAY_JOIN_INNER || tree->join == ASSAY_JOIN_RIGHT) && is_kept_in(tree->right, source));
}

/* Whether a comparison of a count or rank with a number fails for a group of one row. */
static bool fails_alone(const AssayExpr *comparison, size_t side, const AssayExpr *count) {
    const bool is_one = assay_expr_is_call(count, ASSAY_OP_ROW_NUMBER) || assay_expr_is_call(count, ASSAY_OP_RANK) ||
                        assay_expr_is_call(count, ASSAY_OP_DENSE_RANK) ||
                        (assay_expr_is_call(count, ASSAY_OP_COUNT) && count->n_args == 0 &&
                         !count->aggregation->filter && count->aggregation->unit == ASSAY_FRAME_RANGE);
    const AssayExpr *number = comparison->args[1 - side];
    AssayValue args[2];

    if ((!is_one && !assay_expr_is_call(count, ASSAY_OP_COUNT)) || number->kind != ASSAY_EXPR_NUMBER ||
        !assay_value_parse_literal(ASSAY_TYPE_DECIMAL, assay_text(number->text), &args[1 - side]))
        return false;
    for (int possible = is_one; possible <= 1; possible++) {
        AssayValue holds;
        args[side] = (AssayValue){ASSAY_TYPE_INTEGER, .number = assay_decimal_scaled(possible, 0)};
        assay_function_call(&(AssayCall){comparison->op, args, 2}, ASSAY_TYPE_BOOLEAN, &holds);
        if (holds.boolean)
            return false;
    }
    return true;
}

/* Whether a condition on a query's groups, or on the outputs of its windows, rules out rows that are alone. */
static bool needs_twins(const AssayExpr *condition, const AssayFrom *of_windows) {
    if (condition->kind != ASSAY_EXPR_CALL || condition->op < ASSAY_OP_EQUAL || condition->op > ASSAY_OP_GREATER_EQUAL)
        return false;
    for (size_t side = 0; side < 2; side++) {
        const AssayExpr *count = condition->args[side];
        if (of_windows && count->from == of_windows)
            count = assay_query_output(of_windows->query, count->symbol)->expr;
        if (count->aggregation && fails_alone(condition, side, count))
            return true;
    }
    return false;
}

static void keep_only_twins(const AssayQuery *query, GPtrArray *key) {
    AssayFrom *table = query->from;

    for (guint k = 0; k < key->len; k++) {
        if (assay_expr_only_source(key->pdata[k]) != table)
            return;
    }
    if (key->len > 0 && table->kind == ASSAY_FROM_TABLE)
        table->twin_key = key;
}

static void filter_windows(const AssayFrom *source, const AssayExpr *condition) {
    const AssayQuery *query = source->query;
    g_autoptr(GPtrArray) partitions = assay_query_list_partitions(query);

    if (partitions->len == 1 && !query->is_grouped && !assay_query_is_cut(query) &&
        !(source->cte && source->cte->n_references > 1) && needs_twins(condition, source))
        keep_only_twins(query, partitions->pdata[0]);
}

static void compute_on_reading(AssayStatement *statement, AssayFrom *table, AssayExpr **operand) {
    const AssayFromColumn column = {"", (*operand)->wanted, .is_used = true,
                                    .computed = assay_statement_keep(statement, *operand)};

    *operand = assay_from_field(table, assay_from_add_column(table, column), column.computed->span);
    (*operand)->type = (*operand)->wanted = column.type;
}

/* The condition sees the rows of both trees, and drops those of the ones that are `filtered`. */
typedef struct {
    const AssayFrom *trees[2];
    bool filtered[2];
} Place;

static bool lies_in(const Place *place, const AssayFrom *source, bool only_filtered) {
    for (size_t t = 0; source && t < 2; t++) {
        if (place->trees[t] && (place->filtered[t] || !only_filtered) && is_kept_in(place->trees[t], source))
            return true;
    }
    return false;
}

static void push(AssayStatement *statement, AssayExpr *conditions, Place place) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();

    assay_expr_split_and(conditions, parts);
    for (guint p = 0; p < parts->len; p++) {
        AssayExpr *condition = parts->pdata[p];
        AssayFrom *source = assay_expr_only_source(condition);
        if (lies_in(&place, source, true) && source->query)
            filter_windows(source, condition);
        if (lies_in(&place, source, true) && assay_from_is_extracted(source))
            g_ptr_array_add(source->filters, condition);

        for (size_t i = 0;
             !source &&
             (assay_expr_is_call(condition, ASSAY_OP_EQUAL) || assay_expr_is_call(condition, ASSAY_OP_IS_DISTINCT)) &&
             i < 2;
             i++) {
            const AssayExpr *operand = condition->args[i];
            AssayFrom *table = assay_expr_only_source(operand);
            if (lies_in(&place, table, false) && !table->call && !(table->cte && table->cte->is_recursive) &&
                (operand->kind != ASSAY_EXPR_FIELD || operand->wanted != operand->type))
                compute_on_reading(statement, table, &condition->args[i]);
        }
    }
}

static void push_joins(AssayStatement *statement, const AssayFrom *from) {
    if (from->kind != ASSAY_FROM_JOIN)
        return;
    push(statement, from->on,
         (Place){{from->left, from->right},
                 {from->join == ASSAY_JOIN_INNER || from->join == ASSAY_JOIN_RIGHT,
                  from->join == ASSAY_JOIN_INNER || from->join == ASSAY_JOIN_LEFT}});
    push_joins(statement, from->left);
    push_joins(statement, from->right);
}

void assay_statement_push_down(AssayStatement *statement) {
    for (guint q = 0; q < statement->used_queries->len; q++) {
        const AssayQuery *query = statement->used_queries->pdata[q];
        g_autoptr(GPtrArray) having = g_ptr_array_new();
        if (!query->from)
            continue;
        push(statement, query->where, (Place){{query->from}, {true}});
        push_joins(statement, query->from);
        assay_expr_split_and(query->having, having);
        for (guint h = 0; h < having->len; h++) {
            if (needs_twins(having->pdata[h], NULL))
                keep_only_twins(query, query->group);
        }
    }
}
