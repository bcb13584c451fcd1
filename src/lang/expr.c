#include "lang/expr.h"

#include "base/names.h"
#include "lang/sql/query.h"

AssayExpr *assay_expr_new_leaf(AssayExprKind kind, const char *text) {
    AssayExpr *expr = g_new0(AssayExpr, 1);
    expr->kind = kind;
    expr->text = g_strdup(text);
    return expr;
}

AssayExpr *assay_expr_new_call(AssayOp op) {
    AssayExpr *expr = assay_expr_new_leaf(ASSAY_EXPR_CALL, NULL);
    expr->op = op;
    return expr;
}

void assay_expr_add(AssayExpr *call, AssayExpr *arg) {
    const bool is_full = (call->n_args & (call->n_args - 1)) == 0;
    if (is_full)
        call->args = g_renew(AssayExpr *, call->args, MAX(call->n_args * 2, 1));
    call->args[call->n_args++] = arg;

    if (call->span.end == 0)
        call->span = arg->span;
    else if (arg->span.end > 0)
        call->span = (AssaySpan){MIN(call->span.start, arg->span.start), MAX(call->span.end, arg->span.end)};
}

AssayExpr *assay_expr_new_call_on(AssayOp op, AssayExpr *first, AssayExpr *second) {
    AssayExpr *call = assay_expr_new_call(op);

    assay_expr_add(call, first);
    if (second)
        assay_expr_add(call, second);
    return call;
}

AssayExpr *assay_expr_close_group(AssayExpr *group) {
    if (!group || group->n_args > 1)
        return group;

    AssayExpr *only = group->n_args == 1
                          ? group->args[0]
                          : assay_expr_new_leaf(ASSAY_EXPR_BOOLEAN, group->op == ASSAY_OP_AND ? "true" : "false");
    group->n_args = 0;
    assay_expr_free(group);
    return only;
}

AssayExpr *assay_expr_copy(const AssayExpr *expr) {
    AssayExpr *copy = g_memdup2(expr, sizeof *expr);

    copy->text = g_strdup(expr->text);
    copy->qualifier = g_strdup(expr->qualifier);
    copy->args = NULL;
    copy->n_args = 0;
    for (size_t i = 0; i < expr->n_args; i++)
        assay_expr_add(copy, assay_expr_copy(expr->args[i]));
    return copy;
}

void assay_expr_free(AssayExpr *expr) {
    for (size_t i = 0; i < expr->n_args; i++)
        assay_expr_free(expr->args[i]);
    g_free(expr->args);
    g_free(expr->text);
    g_free(expr->qualifier);
    g_free(expr);
}

bool assay_expr_equal(const AssayExpr *a, const AssayExpr *b) {
    if (a->kind != b->kind || a->op != b->op || a->negated != b->negated || a->cast_to != b->cast_to ||
        a->n_args != b->n_args || a->from != b->from || a->query != b->query || a->aggregation != b->aggregation ||
        (a->from ? a->symbol != b->symbol : g_strcmp0(a->text, b->text) != 0))
        return false;
    for (size_t i = 0; i < a->n_args; i++) {
        if (!assay_expr_equal(a->args[i], b->args[i]))
            return false;
    }
    return true;
}

void assay_expr_walk(const AssayExpr *expr, AssayExprVisitor visit, void *data) {
    visit(expr, data);
    for (size_t i = 0; i < expr->n_args; i++)
        assay_expr_walk(expr->args[i], visit, data);
    if (!expr->aggregation)
        return;

    g_autoptr(GPtrArray) parts = assay_aggregation_parts(expr->aggregation);
    for (guint i = 0; i < parts->len; i++)
        assay_expr_walk(parts->pdata[i], visit, data);
}

typedef struct {
    AssayExprTest test;
    const void *data;
    bool is_found;
} Search;

static void try_node(const AssayExpr *expr, void *data) {
    Search *search = data;

    search->is_found = search->is_found || search->test(expr, search->data);
}

bool assay_expr_any(const AssayExpr *expr, AssayExprTest test, const void *data) {
    Search search = {test, data, false};

    assay_expr_walk(expr, try_node, &search);
    return search.is_found;
}

static bool is_sub_select(const AssayExpr *expr, G_GNUC_UNUSED const void *data) {
    return expr->query != NULL;
}

bool assay_expr_has_sub_select(const AssayExpr *expr) {
    return assay_expr_any(expr, is_sub_select, NULL);
}

AssayCaseRole assay_expr_case_role(const AssayExpr *expr, size_t position) {
    const size_t first_when = expr->op == ASSAY_OP_CASE_OF;

    if (position < first_when)
        return ASSAY_CASE_SUBJECT;
    if ((position - first_when) % 2 == 1)
        return ASSAY_CASE_THEN;
    return position + 1 == expr->n_args ? ASSAY_CASE_ELSE : ASSAY_CASE_WHEN;
}

bool assay_symbols_find(const AssaySymbol *symbols, size_t count, const AssayNameIndex *index, const char *name,
                        size_t *place) {
    if (assay_name_index_find(index, count, name, place) && assay_names_equal(symbols[*place].name, name))
        return true;
    for (*place = 0; *place < count; ++*place) {
        if (assay_names_equal(symbols[*place].name, name))
            return true;
    }
    return false;
}

bool assay_scope_find_field(const AssayScope *scope, const char *name, size_t *field) {
    if (assay_symbols_find(scope->fields, scope->n_fields, scope->index, name, field))
        return true;
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        g_autofree char *qualifier = g_strndup(name, (size_t)(dot - name));
        if (assay_names_equal(qualifier, scope->table))
            return assay_symbols_find(scope->fields, scope->n_fields, scope->index, dot + 1, field);
    }
    return false;
}

bool assay_scope_find_parameter(const AssayScope *scope, const char *name, size_t *parameter) {
    return assay_symbols_find(scope->parameters, scope->n_parameters, NULL, name, parameter);
}
