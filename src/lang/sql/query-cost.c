/* Spots the queries whose time may grow with the square of the rows. */
#include "lang/sql/query.h"

static guint count_keys(AssayExpr *conditions) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    guint count = 0;

    assay_expr_split_and(conditions, parts);
    for (guint p = 0; p < parts->len; p++) {
        const AssayExpr *condition = parts->pdata[p];
        count += (assay_expr_is_call(condition, ASSAY_OP_EQUAL) ||
                  (assay_expr_is_call(condition, ASSAY_OP_IS_DISTINCT) && condition->negated)) &&
                 !assay_expr_only_source(condition);
    }
    return count;
}

static bool is_one_row(const AssayFrom *from) {
    return from->query && assay_query_gives_one_row(from->query);
}

static guint count_joins_without_key(const AssayFrom *from) {
    if (!from || from->kind != ASSAY_FROM_JOIN)
        return 0;
    return count_joins_without_key(from->left) + count_joins_without_key(from->right) +
           (count_keys(from->on) == 0 && !from->right->call && !is_one_row(from->left) && !is_one_row(from->right));
}

bool assay_statement_may_be_slow(const AssayStatement *statement) {
    for (guint f = 0; f < statement->froms->len; f++) {
        const AssayFrom *from = statement->froms->pdata[f];
        if (from->cte && from->cte->is_recursive && from->owner->is_used)
            return true;
    }
    for (guint q = 0; q < statement->used_queries->len; q++) {
        const AssayQuery *query = statement->used_queries->pdata[q];
        const bool runs_for_each_row = query->correlations->len > 0 && query->from &&
                                       query->from->kind != ASSAY_FROM_FUNCTION && !query->from->is_hidden;
        if (count_joins_without_key(query->from) + runs_for_each_row > count_keys(query->where))
            return true;
    }
    return false;
}
