/* The types of calls: their arguments, their options and their results. */
#include "base/error.h"
#include "base/names.h"
#include "lang/check.h"

enum { MOST_CAST_SIZE = 1000 * 1000 };

static bool check_case(const AssayChecker *checker, AssayExpr *expr) {
    g_autoptr(GPtrArray) compared = g_ptr_array_new();
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    AssayType subject_type;

    for (size_t i = 0; i < expr->n_args; i++) {
        const AssayCaseRole role = assay_expr_case_role(expr, i);
        if (role == ASSAY_CASE_THEN || role == ASSAY_CASE_ELSE)
            g_ptr_array_add(results, expr->args[i]);
        else if (expr->op == ASSAY_OP_CASE_OF)
            g_ptr_array_add(compared, expr->args[i]);
        else if (!assay_check_want(checker, expr->args[i], ASSAY_TYPE_BOOLEAN))
            return false;
    }
    return assay_check_unify(checker, compared, &subject_type) && assay_check_unify(checker, results, &expr->type);
}

static bool can_cast(AssayType from, AssayType to) {
    if (from == ASSAY_TYPE_UNKNOWN || from == ASSAY_TYPE_TEXT || to == ASSAY_TYPE_TEXT)
        return true;
    return assay_type_is_time(from) == assay_type_is_time(to) &&
           (from == ASSAY_TYPE_INTERVAL) == (to == ASSAY_TYPE_INTERVAL);
}

static bool check_cast(const AssayChecker *checker, AssayExpr *expr) {
    AssayExpr *value = expr->args[0];
    const size_t most_args = expr->cast_to == ASSAY_TYPE_DECIMAL ? 3 : expr->cast_to == ASSAY_TYPE_TEXT ? 2 : 1;

    expr->type = expr->cast_to;
    for (size_t i = 1; i < expr->n_args; i++) {
        const AssayExpr *size = expr->args[i];
        if (i >= most_args || size->kind != ASSAY_EXPR_NUMBER ||
            !g_ascii_string_to_unsigned(size->text, 10, 0, MOST_CAST_SIZE, NULL, NULL))
            return ASSAY_PROBLEM(checker->problem, size->span, _("The type does not take this size."));
    }
    if (!can_cast(value->type, expr->type))
        return ASSAY_PROBLEM(checker->problem, expr->span, _("There is no cast from %s to %s."),
                             assay_type_sql_name(value->type), assay_type_sql_name(expr->type));
    return !assay_expr_is_pliable(value) || assay_check_want(checker, value, expr->type);
}

static bool takes_interval(AssayOp op) {
    return op == ASSAY_OP_DAY || op == ASSAY_OP_HOUR || op == ASSAY_OP_MINUTE || op == ASSAY_OP_SECOND ||
           op == ASSAY_OP_EPOCH;
}

static bool check_argument(const AssayChecker *checker, AssayOp op, AssayExpr *arg, AssayArgKind kind) {
    switch (kind == ASSAY_ARG_TEXT && assay_checks_sql(checker) ? ASSAY_ARG_AS_TEXT : kind) {
    case ASSAY_ARG_BOOLEAN:
        return assay_check_want(checker, arg, ASSAY_TYPE_BOOLEAN);
    case ASSAY_ARG_INTEGER:
        return assay_check_want(checker, arg, ASSAY_TYPE_INTEGER);
    case ASSAY_ARG_NUMBER:
        return assay_check_want(checker, arg,
                                arg->type == ASSAY_TYPE_INTEGER ? ASSAY_TYPE_INTEGER : ASSAY_TYPE_DECIMAL);
    case ASSAY_ARG_TIME:
        return (arg->type == ASSAY_TYPE_INTERVAL && takes_interval(op)) ||
               assay_check_want(checker, arg,
                                arg->type == ASSAY_TYPE_DATETIME || assay_expr_is_pliable(arg) ||
                                        (arg->type == ASSAY_TYPE_TEXT && assay_checks_sql(checker))
                                    ? ASSAY_TYPE_DATETIME
                                    : ASSAY_TYPE_DATE);
    case ASSAY_ARG_TEXT:
        return assay_check_want(checker, arg, ASSAY_TYPE_TEXT);
    case ASSAY_ARG_AS_TEXT:
        arg->wanted = ASSAY_TYPE_TEXT;
        return true;
    default:
        return true;
    }
}

static bool check_arity(const AssayChecker *checker, const AssayExpr *expr) {
    const AssayFunction *function = assay_function(expr->op);

    if (expr->n_args < function->min_args)
        return ASSAY_PROBLEM(
            checker->problem, expr->span,
            g_dngettext(GETTEXT_PACKAGE, "%s needs %u argument.", "%s needs %u arguments.", function->min_args),
            function->name, function->min_args);
    if (expr->n_args > function->max_args)
        return ASSAY_PROBLEM(checker->problem, expr->args[function->max_args]->span, _("%s has too many arguments."),
                             function->name);
    return true;
}

/* Such a comparison is never false, so the rule would pass whatever the data say. */
static bool check_no_null_operand(const AssayChecker *checker, const AssayExpr *expr) {
    const AssayPrecedence precedence = assay_function(expr->op)->precedence;

    for (size_t i = 0; i < expr->n_args; i++) {
        if (expr->args[i]->kind == ASSAY_EXPR_NULL &&
            (precedence == ASSAY_PRECEDENCE_COMPARISON || precedence == ASSAY_PRECEDENCE_MEMBERSHIP))
            return ASSAY_PROBLEM(checker->problem, expr->args[i]->span,
                                 _("Nothing compares with NULL. Write IS NULL or IS NOT NULL."));
    }
    return true;
}

static bool check_pattern(const AssayChecker *checker, const AssayExpr *expr) {
    const AssayExpr *source = expr->args[1];
    const AssayExpr *escape =
        expr->n_args > 2 && assay_function_takes_escape(assay_function(expr->op)) ? expr->args[2] : NULL;
    g_autoptr(GError) error = NULL;

    if (escape && (escape->kind != ASSAY_EXPR_STRING || strlen(escape->text) != 1))
        return ASSAY_PROBLEM(checker->problem, escape->span, _("ESCAPE takes one ASCII character in quotes."));
    if (source->kind != ASSAY_EXPR_STRING || assay_has_placeholder(source->text))
        return true;
    return assay_pattern_check(assay_function(expr->op)->pattern, assay_text(source->text),
                               *(escape ? escape->text : "\\"), &error) ||
           ASSAY_PROBLEM(checker->problem, source->span, "%s", error->message);
}

/* Which argument is a unit, a format or flags; SIZE_MAX if none is. */
static size_t position_of_option(AssayOp op) {
    switch (op) {
    case ASSAY_OP_DATE_TRUNC:
    case ASSAY_OP_TIMESTAMPADD:
    case ASSAY_OP_TIMESTAMPDIFF:
        return 0;
    case ASSAY_OP_TO_DATE:
    case ASSAY_OP_TO_TIMESTAMP:
    case ASSAY_OP_TO_CHAR:
    case ASSAY_OP_TO_NUMBER:
        return 1;
    case ASSAY_OP_REGEXP_LIKE:
        return 2;
    case ASSAY_OP_REGEXP_REPLACE:
        return 3;
    default:
        return SIZE_MAX;
    }
}

/* An option that is written out can be tried at once, on any values. */
static bool check_options(const AssayChecker *checker, const AssayExpr *expr) {
    const size_t position = position_of_option(expr->op);

    if (position >= expr->n_args || expr->args[position]->kind != ASSAY_EXPR_STRING ||
        assay_has_placeholder(expr->args[position]->text))
        return true;

    const AssayExpr *option = expr->args[position];
    g_autoptr(AssayMatcher) matcher = assay_matcher_new();
    g_auto(AssayArena) arena = {0};
    AssayValue args[4] = {0};
    for (size_t i = 0; i < expr->n_args; i++) {
        args[i].type = expr->args[i]->wanted;
        if (args[i].type == ASSAY_TYPE_TEXT)
            args[i].text = assay_text(i == position ? option->text : "");
    }
    return assay_function_call(&(AssayCall){expr->op, args, expr->n_args, &arena, matcher}, expr->type,
                               &(AssayValue){0}) != ASSAY_FAULT_BAD_OPTION ||
           ASSAY_PROBLEM(checker->problem, option->span, _("%s does not support '%s'."), assay_function(expr->op)->name,
                         option->text);
}

static bool check_signature(const AssayChecker *checker, AssayExpr *expr) {
    const AssayFunction *function = assay_function(expr->op);
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    AssayType common = ASSAY_TYPE_INTEGER;

    for (size_t i = 0; i < expr->n_args; i++) {
        const AssayArgKind kind = assay_function_arg(function, i);
        if (!check_argument(checker, expr->op, expr->args[i], kind))
            return false;
        if (kind == ASSAY_ARG_ALIKE)
            g_ptr_array_add(alike, expr->args[i]);
        if (kind == ASSAY_ARG_NUMBER && expr->args[i]->wanted == ASSAY_TYPE_DECIMAL)
            common = ASSAY_TYPE_DECIMAL;
    }
    if (alike->len > 0 && !assay_check_unify(checker, alike, &common))
        return false;
    if ((expr->op == ASSAY_OP_ROUND || expr->op == ASSAY_OP_TRUNC) && expr->n_args == 1)
        common = ASSAY_TYPE_INTEGER;
    expr->type = function->result != ASSAY_TYPE_UNKNOWN ? function->result : common;
    return (function->pattern == ASSAY_PATTERN_NONE || check_pattern(checker, expr)) && check_options(checker, expr);
}

static AssayIntegerKind integer_kind_of(const AssayExpr *call) {
    AssayIntegerKind widest = ASSAY_INTEGER_INT;

    if (call->op == ASSAY_OP_SIGN || (call->op >= ASSAY_OP_ROUND && call->op <= ASSAY_OP_CEIL) ||
        (call->op >= ASSAY_OP_YEAR && call->op <= ASSAY_OP_EPOCH))
        return ASSAY_INTEGER_NUMERIC;
    if (call->op == ASSAY_OP_CAST || assay_function(call->op)->result == ASSAY_TYPE_INTEGER)
        return call->aggregation ? ASSAY_INTEGER_BIGINT : ASSAY_INTEGER_INT;
    for (size_t i = 0; i < call->n_args; i++) {
        if (call->args[i]->type == ASSAY_TYPE_INTEGER &&
            (call->op != ASSAY_OP_CASE_OF || assay_expr_case_role(call, i) >= ASSAY_CASE_THEN))
            widest = MAX(widest, call->args[i]->integer_kind);
    }
    return call->op == ASSAY_OP_SUM && widest < ASSAY_INTEGER_NUMERIC ? widest + 1 : widest;
}

bool assay_check_call(AssayChecker *checker, AssayExpr *expr) {
    if (!check_arity(checker, expr) || (!assay_checks_sql(checker) && !check_no_null_operand(checker, expr)))
        return false;
    for (size_t i = 0; i < expr->n_args; i++) {
        if (!assay_check(checker, expr->args[i]))
            return false;
    }

    const bool is_valid = (expr->op == ASSAY_OP_CASE || expr->op == ASSAY_OP_CASE_OF ? check_case
                           : expr->op == ASSAY_OP_CAST                               ? check_cast
                           : assay_is_time_arithmetic(expr)                          ? assay_check_time_arithmetic
                                                                                     : check_signature)(checker, expr);
    expr->integer_kind = integer_kind_of(expr);
    if (assay_checks_sql(checker) && expr->op == ASSAY_OP_DIVIDE && expr->integer_kind != ASSAY_INTEGER_NUMERIC &&
        expr->args[0]->wanted == ASSAY_TYPE_INTEGER && expr->args[1]->wanted == ASSAY_TYPE_INTEGER)
        expr->type = ASSAY_TYPE_INTEGER;
    return is_valid;
}
