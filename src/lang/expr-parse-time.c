/* Months and years have no fixed length, so intervals hold none. What SQL does with them is put in other terms. */
#include "base/error.h"
#include "base/interval.h"
#include "lang/convert.h"

/* As PostgreSQL counts it when it compares intervals. */
#define USUAL_MONTH (30 * ASSAY_MICROSECONDS_PER_DAY)

AssayExpr *assay_convert_call_with_unit(AssayConverter *converter, AssayOp op, const char *unit, int32_t location) {
    return assay_convert_join(assay_convert_call(converter, op, false, location),
                              assay_convert_leaf(converter, ASSAY_EXPR_STRING, unit, location));
}

static void set_interval(AssayExpr *literal, int64_t microseconds) {
    g_auto(AssayArena) arena = {0};

    g_free(literal->text);
    literal->text = assay_text_dup(assay_interval_format(microseconds, &arena));
}

static bool has_months(const AssayExpr *expr, int64_t *months, int64_t *microseconds) {
    return expr->cast_to == ASSAY_TYPE_INTERVAL && expr->args[0]->kind == ASSAY_EXPR_STRING &&
           assay_interval_parse(assay_text(expr->args[0]->text), months, microseconds) && *months != 0;
}

AssayExpr *assay_convert_months(AssayConverter *converter, AssayExpr *sum) {
    int64_t months = 0;
    int64_t rest = 0;
    const size_t interval = sum->op == ASSAY_OP_ADD && has_months(sum->args[0], &months, &rest) ? 0 : 1;

    if (!has_months(sum->args[interval], &months, &rest))
        return sum;

    g_autofree char *count = g_strdup_printf("%" G_GINT64_FORMAT, sum->op == ASSAY_OP_ADD ? months : -months);
    AssayExpr *shift = assay_convert_call_with_unit(converter, ASSAY_OP_TIMESTAMPADD, "month", -1);
    assay_expr_add(shift, assay_convert_leaf(converter, ASSAY_EXPR_NUMBER, count, -1));
    assay_expr_add(shift, sum->args[1 - interval]);
    sum->args[1 - interval] = shift;
    if (rest == 0) {
        sum->args[0] = sum->args[interval];
        sum->n_args = 1;
        assay_expr_free(sum);
        return shift;
    }
    set_interval(sum->args[interval]->args[0], rest);
    return sum;
}

/* NULL unless the node is age(later, earlier) or age(earlier). */
static const PgQuery__FuncCall *as_age(const PgQuery__Node *node) {
    const PgQuery__FuncCall *age = node ? assay_as_call_of(node, "age") : NULL;

    return age && age->n_args >= 1 && age->n_args <= 2 && !age->over ? age : NULL;
}

static AssayExpr *with_later_end(AssayConverter *converter, AssayExpr *call, const PgQuery__FuncCall *age) {
    return age->n_args == 2 ? assay_convert_with(converter, call, age->args[0])
                            : assay_convert_join(call, assay_convert_call(converter, ASSAY_OP_CURRENT_DATE, false, -1));
}

static AssayExpr *count_whole(AssayConverter *converter, const char *unit, const PgQuery__FuncCall *age) {
    AssayExpr *count = assay_convert_call_with_unit(converter, ASSAY_OP_TIMESTAMPDIFF, unit, age->location);

    return with_later_end(converter, assay_convert_with(converter, count, age->args[age->n_args - 1]), age);
}

static AssayExpr *rest_of(AssayConverter *converter, const PgQuery__FuncCall *age) {
    AssayExpr *rest = assay_convert_call(converter, ASSAY_OP_AGE_REST, false, age->location);

    return assay_convert_with(converter, with_later_end(converter, rest, age), age->args[age->n_args - 1]);
}

static AssayExpr *call_on(AssayConverter *converter, AssayOp op, AssayExpr *first) {
    return assay_convert_join(assay_convert_call(converter, op, false, -1), first);
}

/* Adds a length for each whole unit of the age. */
static AssayExpr *add_for_each(AssayConverter *converter, AssayExpr *sum, const char *length, const char *unit,
                               const PgQuery__FuncCall *age) {
    AssayExpr *each = call_on(converter, ASSAY_OP_CAST, assay_convert_leaf(converter, ASSAY_EXPR_STRING, length, -1));

    each->cast_to = ASSAY_TYPE_INTERVAL;
    return assay_convert_join(
        call_on(converter, ASSAY_OP_ADD, sum),
        assay_convert_join(call_on(converter, ASSAY_OP_MULTIPLY, each), count_whole(converter, unit, age)));
}

static AssayExpr *length_of(AssayConverter *converter, const PgQuery__FuncCall *age) {
    return add_for_each(converter, rest_of(converter, age), "30 days", "month", age);
}

static AssayExpr *convert_as_length(AssayConverter *converter, const PgQuery__Node *node) {
    AssayExpr *expr = as_age(node) ? length_of(converter, as_age(node)) : assay_convert(converter, node);
    AssayExpr *literal = expr && expr->cast_to == ASSAY_TYPE_INTERVAL ? expr->args[0] : expr;
    int64_t months = 0;
    int64_t rest = 0;

    if (literal && literal->kind == ASSAY_EXPR_STRING &&
        assay_interval_parse(assay_text(literal->text), &months, &rest) && months != 0 &&
        ABS(months) <= ASSAY_LONGEST_INTERVAL / USUAL_MONTH)
        set_interval(literal, months * USUAL_MONTH + rest);
    return expr;
}

static bool find_comparison(const PgQuery__AExpr *operation, AssayOp *op) {
    *op = ASSAY_OP_BETWEEN;
    if (operation->kind != PG_QUERY__A__EXPR__KIND__AEXPR_OP)
        return operation->kind == PG_QUERY__A__EXPR__KIND__AEXPR_BETWEEN ||
               operation->kind == PG_QUERY__A__EXPR__KIND__AEXPR_NOT_BETWEEN;
    return operation->lexpr &&
           assay_function_find(assay_last_name(operation->name, operation->n_name), ASSAY_SYNTAX_INFIX, op) &&
           assay_function(*op)->precedence == ASSAY_PRECEDENCE_COMPARISON;
}

bool assay_compares_age(const PgQuery__AExpr *operation) {
    return (as_age(operation->lexpr) || as_age(operation->rexpr)) && find_comparison(operation, &(AssayOp){0});
}

AssayExpr *assay_convert_age_comparison(AssayConverter *converter, const PgQuery__AExpr *operation) {
    AssayOp op;

    find_comparison(operation, &op);

    AssayExpr *test = assay_convert_call(converter, op, operation->kind == PG_QUERY__A__EXPR__KIND__AEXPR_NOT_BETWEEN,
                                         operation->location);
    test = assay_convert_join(test, convert_as_length(converter, operation->lexpr));
    for (size_t i = 0; test && i < (op == ASSAY_OP_BETWEEN ? 2 : 1); i++)
        test = assay_convert_join(
            test,
            convert_as_length(converter, op == ASSAY_OP_BETWEEN ? operation->rexpr->list->items[i] : operation->rexpr));
    return test;
}

/* In SQL, trunc() makes a count numeric, as EXTRACT's results are, so that dividing it keeps the fraction. */
static AssayExpr *extract_from_age(AssayConverter *converter, AssayOp part, const PgQuery__FuncCall *age) {
    if (part == ASSAY_OP_EPOCH) /* its years have 365.25 days */
        return call_on(converter, part,
                       add_for_each(converter, length_of(converter, age), "5 days 6 hours", "year", age));
    if (part != ASSAY_OP_YEAR && part != ASSAY_OP_MONTH)
        return call_on(converter, part, rest_of(converter, age));

    AssayExpr *count = count_whole(converter, assay_function(part)->name, age);
    if (part == ASSAY_OP_MONTH)
        count = assay_convert_join(call_on(converter, ASSAY_OP_MOD, count),
                                   assay_convert_leaf(converter, ASSAY_EXPR_NUMBER, "12", -1));
    return converter->statement ? call_on(converter, ASSAY_OP_TRUNC, count) : count;
}

AssayExpr *assay_convert_extract(AssayConverter *converter, const char *part, const PgQuery__FuncCall *function) {
    const PgQuery__FuncCall *age = as_age(function->args[1]);
    AssayOp op;

    if (!assay_function_find(part, ASSAY_SYNTAX_CALL, &op) || op < ASSAY_OP_YEAR || op > ASSAY_OP_EPOCH ||
        (age && op > ASSAY_OP_SECOND && op != ASSAY_OP_EPOCH)) {
        g_autofree char *shown = assay_text_excerpt(assay_text(part), 40);
        g_autofree char *what =
            g_strdup_printf(age ? _("“%s” as a part of age()") : _("“%s” as a part of a date"), shown);
        return assay_convert_refuse(converter, function->location, what);
    }
    if (age)
        return extract_from_age(converter, op, age);
    return assay_convert_with(converter, assay_convert_call(converter, op, false, function->location),
                              function->args[1]);
}
