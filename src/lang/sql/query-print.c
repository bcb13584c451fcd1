/* The clauses of SQL for a database. */
#include "lang/sql/query-print.h"

static void print_whole(AssayPrinter *printer, const AssayQuery *query, bool is_fenced);

/* A bare number would be taken for the place of an output. */
static void print_key(AssayPrinter *printer, const AssayExpr *expr) {
    const AssayNode *node = assay_printer_lower(printer, expr);

    assay_print(printer, "%s", node->kind == ASSAY_NODE_CONSTANT ? "coalesce(NULL, " : "");
    assay_print_node(printer, node);
    assay_print(printer, "%s", node->kind == ASSAY_NODE_CONSTANT ? ")" : "");
}

void assay_print_keys(AssayPrinter *printer, const char *before, const GPtrArray *exprs) {
    for (guint k = 0; k < exprs->len; k++) {
        assay_print(printer, "%s", k > 0 ? ", " : before);
        print_key(printer, exprs->pdata[k]);
    }
}

static void print_direction(AssayPrinter *printer, const AssaySortKey *key) {
    assay_print(printer, "%s NULLS %s", key->descends ? " DESC" : "", key->nulls_first ? "FIRST" : "LAST");
}

void assay_print_order(AssayPrinter *printer, const char *before, const GPtrArray *keys) {
    for (guint k = 0; k < keys->len; k++) {
        const AssaySortKey *key = keys->pdata[k];
        assay_print(printer, "%s", k > 0 ? ", " : before);
        if (key->expr)
            print_key(printer, key->expr);
        else
            assay_print(printer, "c%zu", key->column);
        print_direction(printer, key);
    }
}

/* The outputs that `user` needs. Without `exprs`, they are taken from a sub-select. */
static void print_outputs(AssayPrinter *printer, const AssayQuery *user, const AssayQuery *exprs, const char *source) {
    const char *before = "";

    for (size_t c = 0; c < user->outputs->len; c++) {
        if (!assay_query_output(user, c)->is_used)
            continue;
        assay_print(printer, "%s", before);
        if (exprs)
            assay_print_expr(printer, assay_query_output(exprs, c)->expr);
        else if (source)
            assay_print(printer, "%s%zu", source, c + 1);
        assay_print(printer, exprs || source ? " AS c%zu" : "c%zu", c);
        before = ", ";
    }
    if (!*before)
        assay_print(printer, "1 AS c");
}

static bool may_be_key(const AssayExpr *condition, const AssayFrom *join) {
    return (assay_expr_is_call(condition, ASSAY_OP_EQUAL) || assay_expr_is_call(condition, ASSAY_OP_IS_DISTINCT)) &&
           (assay_from_holds(join, condition->args[0]->from) || assay_from_holds(join, condition->args[1]->from));
}

/* With a join in `pinned_to`, what is no key of it is made to look as if it changed from row to row. */
static void print_conditions(AssayPrinter *printer, const char *before, AssayExpr *conditions, const char *otherwise,
                             const AssayFrom *pinned_to) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();

    assay_expr_split_and(conditions, parts);
    for (guint p = 0; p < parts->len; p++) {
        const AssayFrom *source = assay_expr_only_source(parts->pdata[p]);
        if (source && g_ptr_array_find(source->filters, parts->pdata[p], NULL))
            continue;
        const bool is_pinned = pinned_to && !may_be_key(parts->pdata[p], pinned_to);
        assay_print(printer, "%s%s", before, is_pinned ? "coalesce(" : "");
        assay_print_expr(printer, parts->pdata[p]);
        assay_print(printer, "%s", is_pinned ? ", random() IS NULL)" : "");
        before = " AND ";
        otherwise = "";
    }
    assay_print(printer, "%s", otherwise);
}

static void print_fence(AssayPrinter *printer) {
    if (printer->dialect->fences_sub_selects)
        assay_print(printer, " LIMIT %s OFFSET 0", printer->dialect->no_limit);
}

static void print_rows_of_query(AssayPrinter *printer, const AssayFrom *from) {
    const size_t n_outputs = from->query->outputs->len;

    if (from->n_columns > n_outputs) {
        assay_print(printer, "(SELECT *");
        for (size_t c = n_outputs; c < from->n_columns; c++) {
            assay_print(printer, ", ");
            assay_print_expr(printer, assay_from_column(from, c)->computed);
            assay_print(printer, " AS c%zu", c);
        }
        assay_print(printer, " FROM ");
    }
    if (from->cte) {
        assay_print(printer, "w%zu AS s%zu", from->cte->id, from->id);
    } else {
        assay_print(printer, "(");
        print_whole(printer, from->query, true);
        assay_print(printer, ") AS s%zu", from->id);
    }
    if (from->n_columns > n_outputs) {
        print_fence(printer);
        assay_print(printer, ") AS s%zu", from->id);
    }
}

static void print_from(AssayPrinter *printer, const AssayFrom *from, bool precedes_right_join) {
    static const char *const joins[] = {"", " LEFT", " RIGHT", " FULL"};

    if (!from->left) {
        (from->query && !from->query->is_extracted ? print_rows_of_query : printer->dialect->source)(printer, from);
        return;
    }
    print_from(printer, from->left, precedes_right_join || from->join >= ASSAY_JOIN_RIGHT);
    assay_print(printer, "%s JOIN %s", joins[from->join], from->right->left ? "(" : "");
    print_from(printer, from->right, false);
    assay_print(printer, "%s", from->right->left ? ")" : "");
    print_conditions(printer, " ON ", from->on, " ON TRUE",
                     precedes_right_join && printer->dialect->hoists_constant_joins ? from : NULL);
}

static void print_groups(AssayPrinter *printer, const AssayQuery *query) {
    assay_print_keys(printer, " GROUP BY ", query->group);
    for (guint g = 0; g < query->group->len && !printer->dialect->groups_by_record_alone; g++) {
        const AssayExpr *key = query->group->pdata[g];
        if (!key->from || key->from->kind != ASSAY_FROM_TABLE || key->symbol != 0)
            continue;
        ASSAY_FOR_EACH_COLUMN (column, key->from) {
            if (column->place > 0 && column->is_used)
                assay_print(printer, ", s%zu.c%zu", key->from->id, column->place);
        }
    }
}

static void print_body(AssayPrinter *printer, const AssayQuery *query) {
    if (query->from) {
        assay_print(printer, " FROM ");
        print_from(printer, query->from, false);
    }
    print_conditions(printer, " WHERE ", query->where, "", NULL);
    print_groups(printer, query);
    if (query->having) {
        assay_print(printer, " HAVING ");
        assay_print_expr(printer, query->having);
    }
}

/* It gives one row even if none of its aggregates is used, so it gets one to spare. */
static bool is_one_group(const AssayQuery *query) {
    return query->is_grouped && query->group->len == 0;
}

static void print_select(AssayPrinter *printer, const AssayQuery *query) {
    assay_print(printer, query->is_distinct ? "SELECT DISTINCT " : "SELECT ");
    print_outputs(printer, query, query, NULL);
    assay_print(printer, "%s", is_one_group(query) ? ", count(*) AS n" : "");
    print_body(printer, query);
    assay_print_order(printer, " ORDER BY ", query->order);
}

static void print_order_by_name(AssayPrinter *printer, const AssayQuery *query) {
    for (guint k = 0; k < query->order->len; k++) {
        assay_print(printer, "%sk%u", k > 0 ? ", " : " ORDER BY ", k);
        print_direction(printer, query->order->pdata[k]);
    }
}

/* DISTINCT ON is PostgreSQL's alone. */
static void print_first_of_each(AssayPrinter *printer, const AssayQuery *query) {
    assay_print(printer, "SELECT ");
    print_outputs(printer, query, NULL, NULL);
    assay_print(printer, " FROM (SELECT *, row_number() OVER (PARTITION BY d0");
    for (guint d = 1; d < query->distinct_on->len; d++)
        assay_print(printer, ", d%u", d);
    print_order_by_name(printer, query);
    assay_print(printer, "%s) AS n FROM (SELECT ", query->order->len > 0 ? "" : " ORDER BY d0");
    print_outputs(printer, query, query, NULL);
    for (guint d = 0; d < query->distinct_on->len; d++) {
        assay_print(printer, ", ");
        assay_print_expr(printer, query->distinct_on->pdata[d]);
        assay_print(printer, " AS d%u", d);
    }
    for (guint k = 0; k < query->order->len; k++) {
        assay_print(printer, ", ");
        assay_print_expr(printer, ((const AssaySortKey *)query->order->pdata[k])->expr);
        assay_print(printer, " AS k%u", k);
    }
    print_body(printer, query);
    assay_print(printer, ") AS u) AS u WHERE n = 1");
    print_order_by_name(printer, query);
}

static void print_values(AssayPrinter *printer, const AssayQuery *query) {
    assay_print(printer, "SELECT ");
    print_outputs(printer, query, NULL, printer->dialect->values_column);
    for (guint r = 0; r < query->rows->len; r++) {
        const GPtrArray *row = query->rows->pdata[r];
        assay_print(printer, r > 0 ? ", " : " FROM (VALUES ");
        for (guint c = 0; c < row->len; c++) {
            assay_print(printer, c > 0 ? ", " : "(");
            if (assay_query_output(query, c)->is_used)
                assay_print_expr(printer, row->pdata[c]);
            else
                assay_print(printer, "0");
        }
        assay_print(printer, ")");
    }
    assay_print(printer, ") AS u");
}

static bool is_bare(const AssayQuery *query) {
    return query->ctes->len == 0 && query->order->len == 0 && !assay_query_is_cut(query);
}

static bool uses_the_same(const AssayQuery *a, const AssayQuery *b) {
    for (size_t c = 0; c < a->outputs->len; c++) {
        if (assay_query_output(a, c)->is_used != assay_query_output(b, c)->is_used)
            return false;
    }
    return true;
}

/* Brackets only where they must be, since SQLite's parser takes few levels. */
static void print_for(AssayPrinter *printer, const AssayQuery *user, const AssayQuery *query, bool stands_alone) {
    const bool can_chain = !query->left || (user->left == query && user->kind == query->kind);

    if (!is_one_group(query) && uses_the_same(user, query) && (stands_alone || (is_bare(query) && can_chain))) {
        print_whole(printer, query, false);
        return;
    }
    assay_print(printer, "SELECT ");
    print_outputs(printer, user, NULL, NULL);
    assay_print(printer, " FROM (");
    print_whole(printer, query, false);
    assay_print(printer, ") AS u");
}

static void print_set_operation(AssayPrinter *printer, const AssayQuery *query) {
    print_for(printer, query, query->left, false);
    assay_print(printer, query->kind == ASSAY_QUERY_EXCEPT      ? " EXCEPT "
                         : query->kind == ASSAY_QUERY_INTERSECT ? " INTERSECT "
                         : query->is_distinct                   ? " UNION "
                                                                : " UNION ALL ");
    print_for(printer, query, query->right, false);
}

static void print_ctes(AssayPrinter *printer, const AssayQuery *query) {
    const char *before = query->may_recurse ? "WITH RECURSIVE " : "WITH ";

    for (guint c = 0; c < query->ctes->len; c++) {
        const AssayCte *cte = query->ctes->pdata[c];
        if (!cte->query->is_used || cte->query->is_extracted)
            continue;
        assay_print(printer, "%sw%zu AS (", before, cte->id);
        print_whole(printer, cte->query, !cte->is_recursive);
        assay_print(printer, ") ");
        before = ", ";
    }
}

static void print_whole(AssayPrinter *printer, const AssayQuery *query, bool is_fenced) {
    print_ctes(printer, query);
    if (query->kind == ASSAY_QUERY_SELECT) {
        (query->distinct_on->len > 0 ? print_first_of_each : print_select)(printer, query);
    } else {
        (query->left ? print_set_operation : print_values)(printer, query);
        assay_print_order(printer, " ORDER BY ", query->order);
    }
    if (query->limit >= 0)
        assay_print(printer, " LIMIT %" G_GINT64_FORMAT " OFFSET %" G_GINT64_FORMAT, query->limit, query->offset);
    else if (query->offset > 0)
        assay_print(printer, " LIMIT %s OFFSET %" G_GINT64_FORMAT, printer->dialect->no_limit, query->offset);
    else if (is_fenced)
        print_fence(printer);
}

void assay_print_query(AssayPrinter *printer, const AssayQuery *query) {
    print_for(printer, query, query, true);
}

void assay_print_sub_select(AssayPrinter *printer, const AssayExpr *expr) {
    const bool is_guarded = expr->op == ASSAY_OP_SUBQUERY && !assay_query_gives_one_row(expr->query);
    /* Right inside EXISTS, SQLite would count the rows to skip without DISTINCT. */
    const bool is_wrapped = is_guarded || (expr->op == ASSAY_OP_EXISTS && expr->query->offset > 0);

    if (expr->op == ASSAY_OP_IN_QUERY) {
        assay_print(printer, "((");
        assay_print_arguments(printer, expr);
        assay_print(printer, ") IN (");
    } else if (is_guarded) {
        assay_print(printer, "(SELECT %s FROM (", printer->dialect->only_value);
    } else if (is_wrapped) {
        assay_print(printer, "EXISTS (SELECT 1 FROM (");
    } else {
        assay_print(printer, expr->op == ASSAY_OP_EXISTS ? "EXISTS (" : "(");
    }
    assay_print_query(printer, expr->query);
    assay_print(printer, is_wrapped ? ") AS u)" : expr->op == ASSAY_OP_IN_QUERY ? "))" : ")");
}
