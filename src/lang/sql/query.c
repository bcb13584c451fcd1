#include "lang/sql/query.h"
#include "base/names.h"

AssayStatement *assay_statement_new(void) {
    AssayStatement *statement = g_new0(AssayStatement, 1);

    statement->exprs = g_ptr_array_new_with_free_func((GDestroyNotify)assay_expr_free);
    statement->lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    statement->fields = assay_statement_list(statement);
    statement->froms = assay_statement_list(statement);
    statement->used_queries = assay_statement_list(statement);
    statement->used_tables = assay_statement_list(statement);
    return statement;
}

void assay_statement_free(AssayStatement *statement) {
    for (guint f = 0; f < statement->froms->len; f++)
        g_tree_unref(((AssayFrom *)statement->froms->pdata[f])->columns);
    g_ptr_array_unref(statement->exprs);
    g_ptr_array_unref(statement->lists);
    assay_arena_clear(&statement->arena);
    g_free(statement);
}

GPtrArray *assay_statement_list(AssayStatement *statement) {
    GPtrArray *list = g_ptr_array_new();
    g_ptr_array_add(statement->lists, list);
    return list;
}

AssayExpr *assay_statement_keep(AssayStatement *statement, AssayExpr *expr) {
    if (expr)
        g_ptr_array_add(statement->exprs, expr);
    return expr;
}

const char *assay_statement_string(AssayStatement *statement, const char *string) {
    return string ? assay_text_copy(assay_text(string), &statement->arena).data : NULL;
}

AssayQuery *assay_statement_query(AssayStatement *statement, AssayQueryKind kind, AssaySpan span) {
    AssayQuery *query = ASSAY_ARENA_NEW(&statement->arena, AssayQuery, 1);

    *query = (AssayQuery){.kind = kind, .span = span, .limit = -1};
    GPtrArray **const lists[] = {&query->ctes, &query->distinct_on, &query->outputs, &query->group,
                                 &query->rows, &query->order,       &query->windows, &query->correlations};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        *lists[i] = assay_statement_list(statement);
    return query;
}

static int by_place(const void *a, const void *b, G_GNUC_UNUSED void *data) {
    return (GPOINTER_TO_SIZE(a) > GPOINTER_TO_SIZE(b)) - (GPOINTER_TO_SIZE(a) < GPOINTER_TO_SIZE(b));
}

AssayFrom *assay_statement_from(AssayStatement *statement, AssayFromKind kind, AssaySpan span) {
    AssayFrom *from = ASSAY_ARENA_NEW(&statement->arena, AssayFrom, 1);

    *from = (AssayFrom){.kind = kind, .id = statement->froms->len, .span = span};
    from->column_names = assay_statement_list(statement);
    from->columns = g_tree_new_full(by_place, NULL, NULL, g_free);
    from->merged = assay_statement_list(statement);
    from->filters = assay_statement_list(statement);
    g_ptr_array_add(statement->froms, from);
    return from;
}

AssayAggregation *assay_statement_aggregation(AssayStatement *statement) {
    AssayAggregation *aggregation = ASSAY_ARENA_NEW(&statement->arena, AssayAggregation, 1);

    *aggregation = (AssayAggregation){.order = assay_statement_list(statement),
                                      .partition = assay_statement_list(statement),
                                      .window_order = assay_statement_list(statement)};
    return aggregation;
}

AssaySelected *assay_statement_select(AssayStatement *statement, AssayQuery *query, const char *name, AssayExpr *expr) {
    AssaySelected *selected = ASSAY_ARENA_NEW(&statement->arena, AssaySelected, 1);

    *selected = (AssaySelected){name, expr};
    g_ptr_array_add(query->outputs, selected);
    return selected;
}

static AssayFromColumn *put_column(const AssayFrom *from, size_t place, AssayFromColumn column) {
    AssayFromColumn *kept = g_memdup2(&column, sizeof column);

    kept->place = place;
    g_tree_insert(from->columns, GSIZE_TO_POINTER(place), kept);
    return kept;
}

size_t assay_from_add_column(AssayFrom *from, AssayFromColumn column) {
    return put_column(from, from->n_columns++, column)->place;
}

AssayFromColumn *assay_from_column(const AssayFrom *from, size_t column) {
    AssayFromColumn *known = g_tree_lookup(from->columns, GSIZE_TO_POINTER(column));

    if (known)
        return known;

    const AssaySymbol *field = &from->listed->fields[column - 1];
    return put_column(from, column,
                      (AssayFromColumn){field->name, field->type, ASSAY_INTEGER_NUMERIC, .named_after = field});
}

const AssayFromColumn *assay_from_next_column(const AssayFrom *from, const AssayFromColumn *column) {
    GTreeNode *next = g_tree_lower_bound(from->columns, GSIZE_TO_POINTER(column ? column->place + 1 : 0));

    return next ? g_tree_node_value(next) : NULL;
}

unsigned assay_from_find_column(const AssayFrom *from, const char *name, size_t *place) {
    const AssaySqlTable *table = from->listed;
    size_t field = 0;
    unsigned count = 0;

    if (table && assay_symbols_find(table->fields, table->n_fields, table->index, name, &field) &&
        assay_names_equal(assay_from_column(from, field + 1)->name, name)) { /* unless it has an alias */
        *place = field + 1;
        return 1;
    }
    ASSAY_FOR_EACH_COLUMN (column, from) {
        if (assay_names_equal(column->name, name)) {
            *place = column->place;
            count++;
        }
    }
    return table ? count > 0 : count;
}

AssayExpr *assay_from_field(AssayFrom *from, size_t column, AssaySpan span) {
    AssayExpr *field =
        assay_expr_new_leaf(ASSAY_EXPR_FIELD, column < from->n_columns ? assay_from_column(from, column)->name : "");

    field->from = from;
    field->symbol = column;
    field->span = span;
    return field;
}

void assay_query_collect(const AssayQuery *query, size_t output, GPtrArray *exprs) {
    if (query->left) {
        assay_query_collect(query->left, output, exprs);
        assay_query_collect(query->right, output, exprs);
    } else if (query->kind == ASSAY_QUERY_SELECT) {
        g_ptr_array_add(exprs, assay_query_output(query, output)->expr);
    }
    for (guint r = 0; r < query->rows->len; r++)
        g_ptr_array_add(exprs, ((const GPtrArray *)query->rows->pdata[r])->pdata[output]);
}

static bool are_equal(const GPtrArray *a, const GPtrArray *b) {
    for (guint i = 0; a->len == b->len && i < a->len; i++) {
        if (!assay_expr_equal(a->pdata[i], b->pdata[i]))
            return false;
    }
    return a->len == b->len;
}

bool assay_window_has_partition(const AssayExpr *window, const GPtrArray *partition) {
    return are_equal(window->aggregation->partition, partition);
}

GPtrArray *assay_query_list_partitions(const AssayQuery *query) {
    GPtrArray *partitions = g_ptr_array_new();

    for (guint w = 0; w < query->windows->len; w++) {
        const AssayExpr *window = query->windows->pdata[w];
        guint p = 0;
        while (p < partitions->len && !assay_window_has_partition(window, partitions->pdata[p]))
            p++;
        if (p == partitions->len)
            g_ptr_array_add(partitions, window->aggregation->partition);
    }
    return partitions;
}

AssayIntegerKind assay_query_integer_kind(const AssayQuery *query, size_t output) {
    g_autoptr(GPtrArray) exprs = g_ptr_array_new();
    AssayIntegerKind widest = ASSAY_INTEGER_INT;

    assay_query_collect(query, output, exprs);
    for (guint i = 0; i < exprs->len; i++) {
        const AssayExpr *expr = exprs->pdata[i];
        if (expr->type == ASSAY_TYPE_INTEGER)
            widest = MAX(widest, expr->integer_kind);
    }
    return widest;
}

GPtrArray *assay_aggregation_parts(const AssayAggregation *aggregation) {
    GPtrArray *parts = g_ptr_array_copy(aggregation->partition, NULL, NULL);

    if (aggregation->filter)
        g_ptr_array_add(parts, aggregation->filter);
    for (guint k = 0; k < aggregation->order->len; k++)
        g_ptr_array_add(parts, ((const AssaySortKey *)aggregation->order->pdata[k])->expr);
    for (guint k = 0; k < aggregation->window_order->len; k++)
        g_ptr_array_add(parts, ((const AssaySortKey *)aggregation->window_order->pdata[k])->expr);
    return parts;
}

void assay_expr_split_and(AssayExpr *expr, GPtrArray *parts) {
    if (expr && expr->kind == ASSAY_EXPR_CALL && expr->op == ASSAY_OP_AND) {
        for (size_t i = 0; i < expr->n_args; i++)
            assay_expr_split_and(expr->args[i], parts);
    } else if (expr) {
        g_ptr_array_add(parts, expr);
    }
}

typedef struct {
    AssayFrom *from;
    bool has_others;
} Sources;

static void note_source(const AssayExpr *expr, void *data) {
    Sources *sources = data;

    sources->has_others |=
        expr->query || expr->aggregation || (expr->from && sources->from && expr->from != sources->from);
    sources->from = expr->from ? expr->from : sources->from;
}

AssayFrom *assay_expr_only_source(const AssayExpr *expr) {
    Sources sources = {0};

    assay_expr_walk(expr, note_source, &sources);
    return sources.has_others ? NULL : sources.from;
}
