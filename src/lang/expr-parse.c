/* PostgreSQL's raw tree -> AssayExpr. Whatever has no counterpart is refused by name. */
#include "base/error.h"
#include "base/names.h"
#include "lang/convert.h"

AssaySpan assay_convert_span(AssayConverter *converter, int32_t location) {
    if (location >= 0)
        converter->last_seen = assay_syntax_locate(converter->syntax, location)->span;
    return converter->last_seen;
}

AssayExpr *assay_convert_refuse(AssayConverter *converter, int32_t location, const char *what) {
    assay_problem_set(converter->problem, assay_convert_span(converter, location),
                      converter->statement ? _("SQL rules do not support %s.") : _("Conditions do not support %s."),
                      what);
    return NULL;
}

AssayExpr *assay_convert_leaf(AssayConverter *converter, AssayExprKind kind, const char *text, int32_t location) {
    AssayExpr *expr = assay_expr_new_leaf(kind, text);
    expr->span = assay_convert_span(converter, location);
    return expr;
}

AssayExpr *assay_convert_call(AssayConverter *converter, AssayOp op, bool negated, int32_t location) {
    AssayExpr *expr = assay_expr_new_call(op);
    expr->negated = negated;
    expr->span = assay_convert_span(converter, location);
    return expr;
}

AssayExpr *assay_convert_join(AssayExpr *call, AssayExpr *arg) {
    if (call && arg) {
        assay_expr_add(call, arg);
        return call;
    }
    g_clear_pointer(&call, assay_expr_free);
    g_clear_pointer(&arg, assay_expr_free);
    return NULL;
}

AssayExpr *assay_convert_with(AssayConverter *converter, AssayExpr *call, const PgQuery__Node *node_or_list) {
    if (!call || !node_or_list)
        return call;
    if (node_or_list->node_case == PG_QUERY__NODE__NODE_LIST)
        return assay_convert_with_all(converter, call, node_or_list->list->items, node_or_list->list->n_items);
    return assay_convert_join(call, assay_convert(converter, node_or_list));
}

AssayExpr *assay_convert_with_all(AssayConverter *converter, AssayExpr *call, PgQuery__Node *const *nodes,
                                  size_t count) {
    for (size_t i = 0; i < count; i++)
        call = assay_convert_with(converter, call, nodes[i]);
    return call;
}

static AssayExpr *convert_constant(AssayConverter *converter, const PgQuery__AConst *constant) {
    char digits[16];

    switch (constant->isnull ? PG_QUERY__A__CONST__VAL__NOT_SET : constant->val_case) {
    case PG_QUERY__A__CONST__VAL__NOT_SET:
        return assay_convert_leaf(converter, ASSAY_EXPR_NULL, NULL, constant->location);
    case PG_QUERY__A__CONST__VAL_IVAL:
        g_snprintf(digits, sizeof digits, "%d", constant->ival->ival);
        return assay_convert_leaf(converter, ASSAY_EXPR_NUMBER, digits, constant->location);
    case PG_QUERY__A__CONST__VAL_FVAL:
        return assay_convert_leaf(converter, ASSAY_EXPR_NUMBER, constant->fval->fval, constant->location);
    case PG_QUERY__A__CONST__VAL_BOOLVAL:
        return assay_convert_leaf(converter, ASSAY_EXPR_BOOLEAN, constant->boolval->boolval ? "true" : "false",
                                  constant->location);
    case PG_QUERY__A__CONST__VAL_SVAL:
        if (assay_syntax_locate(converter->syntax, constant->location)->kind == PG_QUERY__TOKEN__USCONST)
            return assay_convert_refuse(converter, constant->location, "U&'…'");
        return assay_convert_leaf(converter, ASSAY_EXPR_STRING, constant->sval->sval, constant->location);
    default:
        return assay_convert_refuse(converter, constant->location, _("bit strings"));
    }
}

/* The tree has names in lower case and cut short, so they are read from the source. */
static AssayExpr *convert_name(AssayConverter *converter, size_t n_parts, int32_t location) {
    const AssaySyntax *syntax = converter->syntax;
    const AssayToken *first = assay_syntax_locate(syntax, location);
    size_t start = first->span.start;
    size_t end = 0;

    if (first->is_parameter && n_parts == 1 && assay_find_placeholder(syntax->source, &start, &end) &&
        end == first->span.end) {
        g_autofree char *name = assay_placeholder_name(syntax->source, start, end);
        return assay_convert_leaf(converter, ASSAY_EXPR_PARAMETER, name, location);
    }

    g_autoptr(GString) name = g_string_new(NULL);
    const AssayToken *last = MIN(first + 2 * (n_parts - 1), syntax->tokens + syntax->n_tokens - 1);
    for (const AssayToken *token = converter->statement ? last : first; token <= last; token++) {
        g_autofree char *part = assay_syntax_name(syntax, token);
        g_string_append(name, part);
    }
    AssayExpr *field = assay_convert_leaf(converter, ASSAY_EXPR_FIELD, name->str, location);
    field->span.end = last->span.end;
    if (converter->statement && n_parts > 1)
        field->qualifier = assay_syntax_name(syntax, last - 2);
    return field;
}

static AssayExpr *convert_value_function(AssayConverter *converter, const PgQuery__SQLValueFunction *function) {
    if (function->op == PG_QUERY__SQLVALUE_FUNCTION_OP__SVFOP_CURRENT_DATE)
        return assay_convert_call(converter, ASSAY_OP_CURRENT_DATE, false, function->location);
    if (function->op == PG_QUERY__SQLVALUE_FUNCTION_OP__SVFOP_CURRENT_TIMESTAMP ||
        function->op == PG_QUERY__SQLVALUE_FUNCTION_OP__SVFOP_LOCALTIMESTAMP)
        return assay_convert_call(converter, ASSAY_OP_NOW, false, function->location);
    return convert_name(converter, 1, function->location); /* a field called user, for one */
}

AssayExpr *assay_convert_infix(AssayConverter *converter, const char *name, int32_t location) {
    const bool negated = g_str_has_prefix(name, "!~");
    const char *plain = name + negated;
    AssayOp op = strcmp(plain, "~~") == 0 ? ASSAY_OP_LIKE : ASSAY_OP_ILIKE;

    if (strcmp(plain, "~~") == 0 || strcmp(plain, "~~*") == 0 || assay_function_find(plain, ASSAY_SYNTAX_INFIX, &op))
        return assay_convert_call(converter, op, negated, location);
    if (strcmp(name, "^") == 0)
        return assay_convert_call(converter, ASSAY_OP_POWER, false, location);
    if (strcmp(name, "==") == 0)
        assay_problem_set(converter->problem, assay_convert_span(converter, location),
                          _("Write = to compare, not ==."));
    else if (strcmp(name, "&&") == 0)
        assay_problem_set(converter->problem, assay_convert_span(converter, location),
                          _("Write AND to join conditions, not &&."));
    else
        assay_problem_set(converter->problem, assay_convert_span(converter, location), _("There is no operator %s."),
                          name);
    return NULL;
}

static AssayExpr *convert_operator(AssayConverter *converter, const PgQuery__AExpr *operation) {
    const char *name = assay_last_name(operation->name, operation->n_name);

    if (!operation->lexpr && strcmp(name, "+") == 0)
        return assay_convert(converter, operation->rexpr);

    AssayExpr *expr = !operation->lexpr && strcmp(name, "-") == 0
                          ? assay_convert_call(converter, ASSAY_OP_NEGATE, false, operation->location)
                          : assay_convert_infix(converter, name, operation->location);
    expr = assay_convert_with(converter, assay_convert_with(converter, expr, operation->lexpr), operation->rexpr);
    return expr && (expr->op == ASSAY_OP_ADD || expr->op == ASSAY_OP_SUBTRACT) ? assay_convert_months(converter, expr)
                                                                               : expr;
}

static AssayExpr *convert_operation(AssayConverter *converter, const PgQuery__AExpr *operation) {
    const char *name = assay_last_name(operation->name, operation->n_name);
    const PgQuery__Node *right = operation->rexpr;
    bool negated = false;
    AssayOp op;

    if (operation->lexpr && operation->lexpr->node_case == PG_QUERY__NODE__NODE_ROW_EXPR)
        return assay_convert_row_comparison(converter, operation);
    if (assay_compares_age(operation))
        return assay_convert_age_comparison(converter, operation);
    switch (operation->kind) {
    case PG_QUERY__A__EXPR__KIND__AEXPR_OP:
        return convert_operator(converter, operation);
    case PG_QUERY__A__EXPR__KIND__AEXPR_DISTINCT:
    case PG_QUERY__A__EXPR__KIND__AEXPR_NOT_DISTINCT:
        op = ASSAY_OP_IS_DISTINCT;
        negated = operation->kind == PG_QUERY__A__EXPR__KIND__AEXPR_NOT_DISTINCT;
        break;
    case PG_QUERY__A__EXPR__KIND__AEXPR_NULLIF:
        op = ASSAY_OP_NULLIF;
        break;
    case PG_QUERY__A__EXPR__KIND__AEXPR_IN:
        op = ASSAY_OP_IN;
        negated = strcmp(name, "<>") == 0;
        break;
    case PG_QUERY__A__EXPR__KIND__AEXPR_LIKE:
    case PG_QUERY__A__EXPR__KIND__AEXPR_ILIKE:
        op = operation->kind == PG_QUERY__A__EXPR__KIND__AEXPR_LIKE ? ASSAY_OP_LIKE : ASSAY_OP_ILIKE;
        negated = name[0] == '!';
        break;
    case PG_QUERY__A__EXPR__KIND__AEXPR_BETWEEN:
    case PG_QUERY__A__EXPR__KIND__AEXPR_NOT_BETWEEN:
        op = ASSAY_OP_BETWEEN;
        negated = operation->kind == PG_QUERY__A__EXPR__KIND__AEXPR_NOT_BETWEEN;
        break;
    case PG_QUERY__A__EXPR__KIND__AEXPR_SIMILAR:
        op = ASSAY_OP_SIMILAR;
        negated = name[0] == '!';
        break;
    case PG_QUERY__A__EXPR__KIND__AEXPR_OP_ANY:
    case PG_QUERY__A__EXPR__KIND__AEXPR_OP_ALL:
        return assay_convert_quantified(converter, operation);
    default:
        return assay_convert_refuse(converter, operation->location, "BETWEEN SYMMETRIC");
    }

    AssayExpr *expr = assay_convert_with(converter, assay_convert_call(converter, op, negated, operation->location),
                                         operation->lexpr);
    const PgQuery__FuncCall *escape =
        assay_function(op)->pattern
            ? assay_as_call_of(right, op == ASSAY_OP_SIMILAR ? "similar_to_escape" : "like_escape")
            : NULL;
    return escape ? assay_convert_with_all(converter, expr, escape->args, escape->n_args)
                  : assay_convert_with(converter, expr, right);
}

/* How many brackets stand open at the AND or OR before an operand. */
static unsigned depth_of_joint(const AssayConverter *converter, const AssayExpr *operand) {
    const AssayToken *token = assay_syntax_token_at(converter->syntax, operand->span.start);
    while (token > converter->syntax->tokens && token->kind != PG_QUERY__TOKEN__AND &&
           token->kind != PG_QUERY__TOKEN__OR)
        token--;
    return token->depth;
}

static AssayExpr *convert_logic(AssayConverter *converter, const PgQuery__BoolExpr *logic) {
    if (logic->boolop == PG_QUERY__BOOL_EXPR_TYPE__NOT_EXPR)
        return assay_convert_with(converter, assay_convert_call(converter, ASSAY_OP_NOT, false, logic->location),
                                  logic->args[0]);

    const AssayOp op = logic->boolop == PG_QUERY__BOOL_EXPR_TYPE__AND_EXPR ? ASSAY_OP_AND : ASSAY_OP_OR;
    g_autoptr(AssayExpr) group = assay_expr_new_call(op);
    unsigned group_depth = 0;

    for (size_t i = 0; i < logic->n_args; i++) {
        AssayExpr *operand = assay_convert(converter, logic->args[i]);
        if (!operand)
            return NULL;

        /* The parser flattens (a AND b) AND c. A joint outside the last one's brackets ends a group. */
        const unsigned depth = i > 0 ? depth_of_joint(converter, operand) : 0;
        if (i > 1 && depth < group_depth) {
            AssayExpr *outer = assay_expr_new_call(op);
            assay_expr_add(outer, group);
            group = outer;
        }
        group_depth = depth;
        assay_expr_add(group, operand);
    }
    return g_steal_pointer(&group);
}

static AssayExpr *convert_boolean_test(AssayConverter *converter, const PgQuery__BooleanTest *test) {
    static const struct {
        AssayOp op;
        bool negated;
    } tests[] = {
        [PG_QUERY__BOOL_TEST_TYPE__IS_TRUE] = {ASSAY_OP_IS_TRUE, false},
        [PG_QUERY__BOOL_TEST_TYPE__IS_NOT_TRUE] = {ASSAY_OP_IS_TRUE, true},
        [PG_QUERY__BOOL_TEST_TYPE__IS_FALSE] = {ASSAY_OP_IS_FALSE, false},
        [PG_QUERY__BOOL_TEST_TYPE__IS_NOT_FALSE] = {ASSAY_OP_IS_FALSE, true},
        [PG_QUERY__BOOL_TEST_TYPE__IS_UNKNOWN] = {ASSAY_OP_IS_NULL, false},
        [PG_QUERY__BOOL_TEST_TYPE__IS_NOT_UNKNOWN] = {ASSAY_OP_IS_NULL, true},
    };
    return assay_convert_with(
        converter,
        assay_convert_call(converter, tests[test->booltesttype].op, tests[test->booltesttype].negated, test->location),
        test->arg);
}

static AssayExpr *convert_case(AssayConverter *converter, const PgQuery__CaseExpr *choice) {
    AssayExpr *expr = assay_convert_with(
        converter,
        assay_convert_call(converter, choice->arg ? ASSAY_OP_CASE_OF : ASSAY_OP_CASE, false, choice->location),
        choice->arg);
    for (size_t i = 0; i < choice->n_args; i++)
        expr = assay_convert_with(converter, assay_convert_with(converter, expr, choice->args[i]->case_when->expr),
                                  choice->args[i]->case_when->result);
    return assay_convert_with(converter, expr, choice->defresult);
}

static AssayExpr *convert_node(AssayConverter *converter, const PgQuery__Node *node) {
    switch (node->node_case) {
    case PG_QUERY__NODE__NODE_A_CONST:
        return convert_constant(converter, node->a_const);
    case PG_QUERY__NODE__NODE_COLUMN_REF:
        return convert_name(converter, node->column_ref->n_fields, node->column_ref->location);
    case PG_QUERY__NODE__NODE_SQLVALUE_FUNCTION:
        return convert_value_function(converter, node->sqlvalue_function);
    case PG_QUERY__NODE__NODE_A_EXPR:
        return convert_operation(converter, node->a_expr);
    case PG_QUERY__NODE__NODE_BOOL_EXPR:
        return convert_logic(converter, node->bool_expr);
    case PG_QUERY__NODE__NODE_NULL_TEST: {
        const bool negated = node->null_test->nulltesttype == PG_QUERY__NULL_TEST_TYPE__IS_NOT_NULL;
        return assay_convert_with(converter,
                                  assay_convert_call(converter, ASSAY_OP_IS_NULL, negated, node->null_test->location),
                                  node->null_test->arg);
    }
    case PG_QUERY__NODE__NODE_BOOLEAN_TEST:
        return convert_boolean_test(converter, node->boolean_test);
    case PG_QUERY__NODE__NODE_CASE_EXPR:
        return convert_case(converter, node->case_expr);
    case PG_QUERY__NODE__NODE_TYPE_CAST:
        return assay_convert_cast(converter, node->type_cast);
    case PG_QUERY__NODE__NODE_FUNC_CALL:
        return assay_convert_function(converter, node->func_call);
    case PG_QUERY__NODE__NODE_COALESCE_EXPR:
        return assay_convert_with_all(
            converter, assay_convert_call(converter, ASSAY_OP_COALESCE, false, node->coalesce_expr->location),
            node->coalesce_expr->args, node->coalesce_expr->n_args);
    case PG_QUERY__NODE__NODE_MIN_MAX_EXPR: {
        const PgQuery__MinMaxExpr *extreme = node->min_max_expr;
        const AssayOp op = extreme->op == PG_QUERY__MIN_MAX_OP__IS_GREATEST ? ASSAY_OP_GREATEST : ASSAY_OP_LEAST;
        return assay_convert_with_all(converter, assay_convert_call(converter, op, false, extreme->location),
                                      extreme->args, extreme->n_args);
    }
    case PG_QUERY__NODE__NODE_SUB_LINK:
        return assay_convert_sub_link(converter, node->sub_link);
    case PG_QUERY__NODE__NODE_GROUPING_SET:
        return assay_convert_refuse(converter, node->grouping_set->location, "ROLLUP, CUBE, GROUPING SETS");
    case PG_QUERY__NODE__NODE_ROW_EXPR:
        return assay_convert_refuse(converter, node->row_expr->location,
                                    _("a list of values here; decimals take a point"));
    case PG_QUERY__NODE__NODE_A_ARRAY_EXPR:
        return assay_convert_refuse(converter, node->a_array_expr->location, _("arrays as values"));
    case PG_QUERY__NODE__NODE_A_INDIRECTION:
        return assay_convert_subscript(converter, node->a_indirection);
    case PG_QUERY__NODE__NODE_COLLATE_CLAUSE:
        return assay_convert_refuse(converter, node->collate_clause->location, "COLLATE");
    default:
        return assay_convert_refuse(converter, -1, _("this kind of expression"));
    }
}

bool assay_convert_descend(AssayConverter *converter) {
    if (++converter->depth > ASSAY_MAX_EXPR_DEPTH)
        return ASSAY_PROBLEM(converter->problem, converter->last_seen, _("This nests deeper than %d levels."),
                             ASSAY_MAX_EXPR_DEPTH);
    /* Some forms repeat an operand, so a short text could make a huge tree. */
    return ++converter->n_nodes <= 4 * ASSAY_MAX_TOKENS ||
           ASSAY_PROBLEM(converter->problem, converter->last_seen, _("This is too intricate."));
}

AssayExpr *assay_convert(AssayConverter *converter, const PgQuery__Node *node) {
    AssayExpr *expr = assay_convert_descend(converter) ? convert_node(converter, node) : NULL;

    converter->depth--;
    return expr;
}

AssayExpr *assay_expr_parse(const char *source, AssayProblem *problem) {
    g_auto(AssaySyntax) syntax = {0};
    if (!assay_syntax_parse_expression(&syntax, source, problem))
        return NULL;

    AssayConverter converter = {&syntax, problem, syntax.tokens[0].span};
    return assay_convert(&converter, syntax.root);
}
