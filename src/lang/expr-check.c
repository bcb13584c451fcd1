/* Resolves the names in a tree and gives every node its type. */
#include "base/error.h"
#include "base/interval.h"
#include "base/names.h"
#include "lang/check.h"

static char *quote(const AssayExpr *expr) {
    g_autofree char *text = expr->kind == ASSAY_EXPR_FIELD ? g_strdup(expr->text) : assay_expr_print(expr);
    return assay_text_excerpt(assay_text(text), 60);
}

static bool report_missing(const AssayChecker *checker, AssaySpan span, const char *name, bool is_field) {
    const AssayScope *scope = checker->scope;
    const AssaySymbol *symbols = is_field ? scope->fields : scope->parameters;
    AssayNearest nearest;

    assay_nearest_init(&nearest, assay_text(name));
    for (size_t i = 0; i < (is_field ? scope->n_fields : scope->n_parameters); i++)
        assay_nearest_offer(&nearest, symbols[i].name);

    g_autofree char *message =
        !is_field      ? assay_nearest_explain(&nearest, _("There is no parameter “%s”."), name)
        : scope->table ? assay_nearest_explain(&nearest, _("Table “%s” has no field “%s”."), scope->table, name)
                       : g_strdup_printf(_("The rule has no table, so it cannot read a field “%s”."), name);
    return ASSAY_PROBLEM(checker->problem, span, "%s", message);
}

static bool check_placeholders(const AssayChecker *checker, const AssayExpr *string) {
    for (size_t start = 0, end = 0, place = 0; assay_find_placeholder(string->text, &start, &end); start = end) {
        g_autofree char *name = assay_placeholder_name(string->text, start, end);
        if (!assay_scope_find_parameter(checker->scope, name, &place))
            return report_missing(checker, string->span, name, false);
    }
    return true;
}

static bool check_number(const AssayChecker *checker, AssayExpr *expr) {
    AssayDecimal number;

    if (!assay_decimal_parse(assay_text(expr->text), '.', &number) || number.lost_digits > 0)
        return ASSAY_PROBLEM(checker->problem, expr->span, _("This number is too large, or has more than 38 digits."));
    expr->type = strpbrk(expr->text, ".eE") || !assay_decimal_to_int64(number, 0, &(int64_t){0}) ? ASSAY_TYPE_DECIMAL
                                                                                                 : ASSAY_TYPE_INTEGER;
    return true;
}

static bool report_mismatch(const AssayChecker *checker, const AssayExpr *expr, AssayType wanted) {
    g_autofree char *shown = quote(expr);

    if (expr->kind != ASSAY_EXPR_STRING)
        /* Translators: as in “name” is text, but a number is needed here. */
        return ASSAY_PROBLEM(checker->problem, expr->span, _("“%s” is %s, but %s is needed here."), shown,
                             assay_type_describe(expr->type), assay_type_describe(wanted));
    if (wanted == ASSAY_TYPE_INTERVAL && assay_interval_parse(assay_text(expr->text), &(int64_t){0}, &(int64_t){0}))
        return ASSAY_PROBLEM(checker->problem, expr->span,
                             _("Months and years differ in length, so INTERVAL %s can only be added to a date, taken "
                               "from one, or compared with age()."),
                             shown);
    if (assay_type_is_time(wanted))
        return ASSAY_PROBLEM(checker->problem, expr->span, _("%s is not %s. Write dates as 'YYYY-MM-DD'."), shown,
                             assay_type_describe(wanted));
    return ASSAY_PROBLEM(checker->problem, expr->span, _("%s is not %s."), shown, assay_type_describe(wanted));
}

bool assay_check_want(const AssayChecker *checker, AssayExpr *expr, AssayType wanted) {
    AssayValue value;

    expr->wanted = wanted;
    if (expr->kind == ASSAY_EXPR_STRING)
        return assay_has_placeholder(expr->text) || assay_value_parse_literal(wanted, assay_text(expr->text), &value) ||
               report_mismatch(checker, expr, wanted);
    return expr->type == wanted || expr->type == ASSAY_TYPE_UNKNOWN ||
           (expr->type == ASSAY_TYPE_TEXT && assay_checks_sql(checker)) ||
           (expr->type == ASSAY_TYPE_INTEGER && wanted == ASSAY_TYPE_DECIMAL) ||
           (expr->type == ASSAY_TYPE_DATE && wanted == ASSAY_TYPE_DATETIME) || report_mismatch(checker, expr, wanted);
}

/* Widens `common` to hold the expression too. A clash is left for assay_check_want() to report. */
static AssayType widen(const AssayChecker *checker, AssayType common, const AssayExpr *expr) {
    AssayValue value;

    if (assay_expr_is_pliable(expr)) {
        const AssayType wider = common == ASSAY_TYPE_INTEGER ? ASSAY_TYPE_DECIMAL
                                : common == ASSAY_TYPE_DATE  ? ASSAY_TYPE_DATETIME
                                                             : common;
        const bool needs_wider = expr->kind == ASSAY_EXPR_STRING &&
                                 !assay_value_parse_literal(common, assay_text(expr->text), &value) &&
                                 assay_value_parse_literal(wider, assay_text(expr->text), &value);
        return needs_wider ? wider : common;
    }
    if (expr->type == ASSAY_TYPE_TEXT && assay_checks_sql(checker)) /* it is cast to what it meets */
        return common == ASSAY_TYPE_INTEGER ? ASSAY_TYPE_DECIMAL : common;
    if (common == ASSAY_TYPE_UNKNOWN || (common == ASSAY_TYPE_INTEGER && expr->type == ASSAY_TYPE_DECIMAL) ||
        (common == ASSAY_TYPE_DATE && expr->type == ASSAY_TYPE_DATETIME))
        return expr->type;
    return common;
}

/* Brings the expressions to one type. */
bool assay_check_unify(const AssayChecker *checker, const GPtrArray *members, AssayType *common) {
    *common = ASSAY_TYPE_UNKNOWN;
    for (unsigned round = 0; round < 2; round++) { /* strings before the first typed member count too */
        for (guint i = 0; i < members->len; i++)
            *common = widen(checker, *common, members->pdata[i]);
    }
    if (*common == ASSAY_TYPE_UNKNOWN)
        *common = ASSAY_TYPE_TEXT;
    for (guint i = 0; i < members->len; i++) {
        if (!assay_check_want(checker, members->pdata[i], *common))
            return false;
    }
    return true;
}

static bool find_type(AssayChecker *checker, AssayExpr *expr) {
    const AssayScope *scope = checker->scope;

    if (assay_checks_sql(checker) && (expr->kind == ASSAY_EXPR_FIELD || expr->kind == ASSAY_EXPR_CALL))
        return checker->check_in_query(checker, expr);

    switch (expr->kind) {
    case ASSAY_EXPR_NULL:
        expr->type = ASSAY_TYPE_UNKNOWN;
        return true;
    case ASSAY_EXPR_BOOLEAN:
        expr->type = ASSAY_TYPE_BOOLEAN;
        return true;
    case ASSAY_EXPR_NUMBER:
        return check_number(checker, expr);
    case ASSAY_EXPR_STRING:
        expr->type = ASSAY_TYPE_TEXT;
        return check_placeholders(checker, expr);
    case ASSAY_EXPR_FIELD:
        if (!assay_scope_find_field(scope, expr->text, &expr->symbol))
            return report_missing(checker, expr->span, expr->text, true);
        expr->type = scope->fields[expr->symbol].type;
        return true;
    case ASSAY_EXPR_PARAMETER:
        if (!assay_scope_find_parameter(scope, expr->text, &expr->symbol))
            return report_missing(checker, expr->span, expr->text, false);
        expr->type = scope->parameters[expr->symbol].type;
        return true;
    case ASSAY_EXPR_CALL:
        break;
    }
    return assay_check_call(checker, expr);
}

bool assay_check(AssayChecker *checker, AssayExpr *expr) {
    const bool is_valid = find_type(checker, expr);
    expr->wanted = expr->type;
    return is_valid;
}

bool assay_expr_check(AssayExpr *expr, const AssayScope *scope, AssayProblem *problem) {
    AssayChecker checker = {scope, problem, NULL};
    return assay_check(&checker, expr) && assay_check_want(&checker, expr, ASSAY_TYPE_BOOLEAN);
}
