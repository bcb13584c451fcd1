/* Resolves the names in a statement and gives every part its type. */
#include "lang/sql/query-check.h"

#include "base/error.h"
#include "base/names.h"

static bool check_expr(AssayQueryChecker *checker, AssayExpr *expr) {
    return assay_check(&checker->checker, expr);
}

bool assay_check_condition(AssayQueryChecker *checker, AssayExpr *expr) {
    return !expr || (check_expr(checker, expr) && assay_check_want(&checker->checker, expr, ASSAY_TYPE_BOOLEAN));
}

static bool check_field(AssayQueryChecker *checker, AssayExpr *field) {
    if (!field->from && !assay_resolve_field(checker, field))
        return false;
    if (field->kind != ASSAY_EXPR_FIELD)
        return check_expr(checker, field);

    field->type = assay_from_column(field->from, field->symbol)->type;
    field->integer_kind = assay_from_column(field->from, field->symbol)->integer_kind;
    for (AssayLevelOfQuery *level = checker->level; level && level->query != field->from->owner; level = level->outer)
        g_ptr_array_add(level->query->correlations, field);
    return true;
}

/* Brings an output to one type in all the places it comes from, and with `other` if that is not NULL. */
static bool unify_output(const AssayQueryChecker *checker, const AssayQuery *query, size_t output, AssayExpr *other) {
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    AssayType common;

    if (other)
        g_ptr_array_add(members, other);
    assay_query_collect(query, output, members);
    return assay_check_unify(&checker->checker, members, &common);
}

static bool check_sub_select(AssayQueryChecker *checker, AssayExpr *expr) {
    const size_t n_columns = MAX(expr->n_args, 1);

    for (size_t i = 0; i < expr->n_args; i++) {
        if (!check_expr(checker, expr->args[i]))
            return false;
    }
    if (!assay_check_query(checker, expr->query, NULL))
        return false;
    expr->type = ASSAY_TYPE_BOOLEAN;
    if (expr->op == ASSAY_OP_EXISTS)
        return true;
    if (expr->query->outputs->len != n_columns)
        return ASSAY_PROBLEM(checker->checker.problem, expr->query->span,
                             n_columns == 1 ? _("This SELECT must have one column.")
                                            : _("This SELECT must have a column for each value before IN."));
    for (size_t i = 0; i < expr->n_args; i++) {
        if (!unify_output(checker, expr->query, i, expr->args[i]))
            return false;
    }
    if (expr->op == ASSAY_OP_SUBQUERY) {
        expr->type = assay_query_type(expr->query, 0);
        expr->integer_kind = assay_query_integer_kind(expr->query, 0);
    }
    return true;
}

static bool is_own_field(const AssayExpr *expr, const void *query) {
    return expr->from && expr->from->owner == query;
}

static bool is_outer_field(const AssayExpr *expr, const void *query) {
    return expr->from && expr->from->owner != query;
}

static bool check_aggregate_parts(AssayQueryChecker *checker, AssayExpr *call) {
    g_autoptr(GPtrArray) parts = assay_aggregation_parts(call->aggregation);

    for (guint i = 0; i < parts->len; i++) {
        if (!(parts->pdata[i] == call->aggregation->filter ? assay_check_condition : check_expr)(checker,
                                                                                                 parts->pdata[i]))
            return false;
    }
    return assay_check_call(&checker->checker, call);
}

static bool check_aggregate(AssayQueryChecker *checker, AssayExpr *call) {
    AssayLevelOfQuery *level = checker->level;
    const AssayLevelOfQuery before = *level;
    const bool is_window = call->aggregation->is_window;

    if (!(is_window ? level->takes_windows : level->takes_aggregates) || level->query->multiplies_rows)
        return ASSAY_PROBLEM(checker->checker.problem, call->span,
                             _("%s cannot stand here. Put it in a SELECT of its own."), assay_function(call->op)->name);
    level->takes_aggregates &= is_window;
    level->takes_windows = false;
    const bool is_valid = check_aggregate_parts(checker, call);
    *level = before;

    if (is_window)
        g_ptr_array_add(level->query->windows, call);
    level->query->is_grouped |= !is_window;
    return is_valid && (is_window || assay_expr_any(call, is_own_field, level->query) ||
                        !assay_expr_any(call, is_outer_field, level->query) ||
                        ASSAY_PROBLEM(checker->checker.problem, call->span, _("SQL rules do not support %s."),
                                      _("an aggregate of nothing but an outer query’s fields")));
}

static bool check_in_query(AssayChecker *base, AssayExpr *expr) {
    AssayQueryChecker *checker = (AssayQueryChecker *)base;

    if (expr->kind == ASSAY_EXPR_FIELD)
        return check_field(checker, expr);
    if (expr->query)
        return check_sub_select(checker, expr);
    if (expr->aggregation)
        return check_aggregate(checker, expr);
    if (checker->catalog->is_dremio && expr->op == ASSAY_OP_REGEXP_REPLACE && expr->n_args == 3)
        assay_expr_add(expr, assay_expr_new_leaf(ASSAY_EXPR_STRING, "g$"));
    if (!assay_check_call(base, expr))
        return false;
    if (!checker->catalog->is_dremio && expr->op == ASSAY_OP_SUBSTRING && expr->n_args == 2 &&
        expr->args[1]->type == ASSAY_TYPE_TEXT) {
        expr->op = ASSAY_OP_REGEXP_EXTRACT; /* a text there is a pattern, not a position to be cast */
        expr->args[1]->wanted = ASSAY_TYPE_TEXT;
    }
    return true;
}

static AssayExpr *without_casts(AssayExpr *expr) {
    return expr->kind == ASSAY_EXPR_CALL && expr->op == ASSAY_OP_CAST ? without_casts(expr->args[0]) : expr;
}

static bool check_output(AssayQueryChecker *checker, AssaySelected *output) {
    const AssayExpr *core = without_casts(output->expr);

    if (!output->name)
        output->name = assay_statement_string(checker->statement, core->text ? core->text : "");
    if (!check_expr(checker, output->expr))
        return false;
    if (core->from && !output->has_alias &&
        assay_names_equal(assay_from_column(core->from, core->symbol)->name, output->name))
        output->named_after = assay_from_column(core->from, core->symbol)->named_after;
    return true;
}

static bool check_outputs(AssayQueryChecker *checker, AssayQuery *query) {
    const GPtrArray *written = query->outputs;

    query->outputs = assay_statement_list(checker->statement);
    for (guint c = 0; c < written->len; c++) {
        AssaySelected *output = written->pdata[c];
        if (output->is_starred && output->expr->qualifier)
            g_ptr_array_add(checker->statement->fields, output->expr);
        if (!output->is_starred)
            g_ptr_array_add(query->outputs, output);
        else if (!assay_expand_star(checker, output->expr, query))
            return false;
    }
    for (size_t c = 0; c < query->outputs->len; c++) {
        if (!check_output(checker, assay_query_output(query, c)))
            return false;
    }
    return query->outputs->len > 0 ||
           ASSAY_PROBLEM(checker->checker.problem, query->span, _("A SELECT needs a column."));
}

/* The output that a number or a bare name stands for. */
static bool find_output(AssayQueryChecker *checker, const AssayQuery *query, AssayExpr *key, size_t *output) {
    guint64 position = 0;

    if (key->kind == ASSAY_EXPR_NUMBER &&
        g_ascii_string_to_unsigned(key->text, 10, 1, query->outputs->len, &position, NULL)) {
        *output = position - 1;
        return true;
    }
    for (*output = 0; key->kind == ASSAY_EXPR_FIELD && !key->qualifier && *output < query->outputs->len; ++*output) {
        if (assay_names_equal(assay_query_output(query, *output)->name, key->text)) {
            key->named_after = assay_query_output(query, *output)->named_after;
            g_ptr_array_add(checker->statement->fields, key);
            return true;
        }
    }
    return false;
}

/* ORDER BY looks among the outputs first, and GROUP BY among the sources. */
static bool check_key(AssayQueryChecker *checker, const AssayQuery *query, AssayExpr **key, bool prefers_outputs) {
    const bool may_be_output =
        prefers_outputs || (*key)->kind != ASSAY_EXPR_FIELD || !assay_names_own_column(checker, (*key)->text);
    size_t output = 0;

    if (may_be_output && find_output(checker, query, *key, &output)) {
        *key = assay_query_output(query, output)->expr;
        return true;
    }
    if ((*key)->kind == ASSAY_EXPR_NUMBER)
        return ASSAY_PROBLEM(checker->checker.problem, (*key)->span, _("The SELECT has no column %s."), (*key)->text);
    return check_expr(checker, *key);
}

static bool is_aggregate(const AssayExpr *expr, G_GNUC_UNUSED const void *data) {
    return expr->aggregation != NULL;
}

static bool check_keys(AssayQueryChecker *checker, const AssayQuery *query, GPtrArray *keys) {
    for (guint k = 0; k < keys->len; k++) {
        AssayExpr *key = keys->pdata[k];
        if (!check_key(checker, query, &key, keys != query->group))
            return false;
        keys->pdata[k] = key;
        if (keys == query->group && assay_expr_any(key, is_aggregate, NULL))
            return ASSAY_PROBLEM(checker->checker.problem, key->span, _("GROUP BY cannot hold an aggregate."));
    }
    return true;
}

static bool check_order(AssayQueryChecker *checker, const AssayQuery *query) {
    for (guint k = 0; k < query->order->len; k++) {
        AssaySortKey *key = query->order->pdata[k];
        if (query->kind == ASSAY_QUERY_SELECT) {
            if (!check_key(checker, query, &key->expr, true))
                return false;
        } else if (find_output(checker, query, key->expr, &key->column)) {
            key->expr = NULL;
        } else {
            return ASSAY_PROBLEM(checker->checker.problem, key->expr->span,
                                 _("Here ORDER BY takes only a column’s name or number."));
        }
    }
    return true;
}

static bool check_select(AssayQueryChecker *checker, AssayQuery *query) {
    AssayLevelOfQuery *level = checker->level;

    if (query->from) {
        if (!assay_check_from(checker, query->from))
            return false;
        g_ptr_array_add(level->visible, query->from);
    }
    if (!assay_check_condition(checker, query->where))
        return false;
    query->is_grouped = query->group->len > 0 || query->having;
    level->takes_aggregates = true;
    if (!assay_check_condition(checker, query->having))
        return false;
    level->takes_windows = true;
    return check_outputs(checker, query) && check_keys(checker, query, query->group) &&
           check_keys(checker, query, query->distinct_on) && check_order(checker, query) &&
           (!query->is_grouped || assay_check_grouping(query, checker->checker.problem));
}

static bool unify_outputs(AssayQueryChecker *checker, const AssayQuery *query, const AssayCte *cte) {
    for (size_t c = 0; c < query->outputs->len; c++) {
        const AssayType before = assay_query_type(query, c);
        if (!unify_output(checker, query, c, NULL))
            return false;
        if (cte && cte->is_recursive && assay_query_type(query, c) != before)
            return ASSAY_PROBLEM(checker->checker.problem, query->span,
                                 _("In a recursion, column %zu must keep its type. Cast it before UNION."), c + 1);
    }
    return check_order(checker, query);
}

static bool check_values(AssayQueryChecker *checker, const AssayQuery *query) {
    for (guint r = 0; r < query->rows->len; r++) {
        const GPtrArray *row = query->rows->pdata[r];
        for (guint c = 0; c < row->len; c++) {
            if (!check_expr(checker, row->pdata[c]))
                return false;
        }
    }
    return unify_outputs(checker, query, NULL);
}

static bool check_set_operation(AssayQueryChecker *checker, AssayQuery *query, const AssayCte *cte) {
    if (!assay_check_query(checker, query->left, NULL))
        return false;
    for (size_t c = 0; c < query->left->outputs->len; c++)
        *assay_statement_select(checker->statement, query, NULL, NULL) = *assay_query_output(query->left, c);
    if (!assay_check_query(checker, query->right, NULL))
        return false;
    if (query->right->outputs->len != query->outputs->len)
        return ASSAY_PROBLEM(checker->checker.problem, query->right->span,
                             _("Both SELECTs must have the same number of columns."));
    return unify_outputs(checker, query, cte);
}

static bool check_ctes(AssayQueryChecker *checker, const AssayQuery *query) {
    for (guint c = 0; c < query->ctes->len; c++) {
        AssayCte *cte = query->ctes->pdata[c];
        checker->level->n_ctes = c + query->may_recurse;
        cte->is_open = true;
        if (!assay_check_query(checker, cte->query, cte))
            return false;
        cte->is_open = false;
    }
    checker->level->n_ctes = query->ctes->len;
    return true;
}

bool assay_check_query(AssayQueryChecker *checker, AssayQuery *query, AssayCte *cte) {
    AssayLevelOfQuery level = {checker->level, query, 0, assay_statement_list(checker->statement),
                               assay_statement_list(checker->statement)};

    checker->level = &level;
    const bool is_valid =
        check_ctes(checker, query) && (query->left                         ? check_set_operation(checker, query, cte)
                                       : query->kind == ASSAY_QUERY_VALUES ? check_values(checker, query)
                                                                           : check_select(checker, query));
    checker->level = level.outer;
    return is_valid;
}

bool assay_statement_check(AssayStatement *statement, const AssayCatalog *catalog, const char *dataset,
                           AssayProblem *problem) {
    AssayQueryChecker checker = {{&catalog->parameters, problem, check_in_query}, statement, catalog, dataset};
    return assay_check_query(&checker, statement->root, NULL);
}
