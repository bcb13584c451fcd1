/* Arithmetic. A date, datetime or interval takes part as its days or microseconds. */
#include <math.h>

#include "lang/scalars.h"

enum { MOST_EXACT_POWER = 128 };

static AssayDecimal number_of(const AssayValue *value) {
    return assay_type_is_number(value->type) ? value->number : assay_decimal_scaled(value->time, 0);
}

static AssayFault set_number(AssayValue *result, AssayDecimal number) {
    int64_t time = 0;

    if (assay_type_is_number(result->type)) {
        result->number = number;
        return ASSAY_FAULT_NONE;
    }
    return assay_decimal_to_int64(assay_decimal_round(number, 0, ASSAY_ROUND_HALF_AWAY), 0, &time)
               ? assay_scalar_time(result, time)
               : ASSAY_FAULT_DATE_RANGE;
}

AssayFault assay_scalar_add(const AssayCall *call, AssayValue *result) {
    AssayDecimal right = number_of(&call->args[1]);
    AssayDecimal sum;

    if (call->op == ASSAY_OP_SUBTRACT)
        right.coefficient = -right.coefficient;
    return assay_decimal_add(number_of(&call->args[0]), right, &sum) ? set_number(result, sum) : ASSAY_FAULT_DIGITS;
}

AssayFault assay_scalar_multiply(const AssayCall *call, AssayValue *result) {
    AssayDecimal product;
    return assay_decimal_multiply(number_of(&call->args[0]), number_of(&call->args[1]), &product)
               ? set_number(result, product)
               : ASSAY_FAULT_DIGITS;
}

static bool divide_whole(AssayDecimal a, AssayDecimal b, AssayDecimal *quotient) {
    AssayInt128 dividend = 0;
    AssayInt128 divisor = 0;

    if (!assay_decimal_to_int128(a, 0, &dividend) || !assay_decimal_to_int128(b, 0, &divisor) || divisor == 0)
        return false;
    *quotient = (AssayDecimal){.coefficient = dividend / divisor};
    return true;
}

AssayFault assay_scalar_divide(const AssayCall *call, AssayValue *result) {
    bool (*const compute)(AssayDecimal, AssayDecimal, AssayDecimal *) =
        call->op != ASSAY_OP_DIVIDE          ? assay_decimal_remainder
        : result->type == ASSAY_TYPE_INTEGER ? divide_whole
                                             : assay_decimal_divide;
    AssayDecimal number;

    if (call->args[1].number.coefficient == 0)
        return assay_scalar_null(result);
    return compute(number_of(&call->args[0]), call->args[1].number, &number) ? set_number(result, number)
                                                                             : ASSAY_FAULT_DIGITS;
}

AssayFault assay_scalar_sign(const AssayCall *call, AssayValue *result) {
    const AssayDecimal number = call->args[0].number;

    if (call->op == ASSAY_OP_SIGN)
        return assay_scalar_integer(result, (number.coefficient > 0) - (number.coefficient < 0));
    result->number = number;
    if (call->op == ASSAY_OP_NEGATE || number.coefficient < 0)
        result->number.coefficient = -number.coefficient;
    return ASSAY_FAULT_NONE;
}

AssayFault assay_scalar_round(const AssayCall *call, AssayValue *result) {
    const int64_t places = call->n_args > 1 ? assay_scalar_count_of(&call->args[1]) : 0;
    const AssayRounding rounding = call->op == ASSAY_OP_ROUND   ? ASSAY_ROUND_HALF_AWAY
                                   : call->op == ASSAY_OP_TRUNC ? ASSAY_ROUND_TOWARD_ZERO
                                   : call->op == ASSAY_OP_FLOOR ? ASSAY_ROUND_FLOOR
                                                                : ASSAY_ROUND_CEILING;
    result->number = assay_decimal_round(
        call->args[0].number, (int)CLAMP(places, -ASSAY_DECIMAL_MAX_EXPONENT, ASSAY_DECIMAL_MAX_EXPONENT), rounding);
    return ASSAY_FAULT_NONE;
}

AssayFault assay_scalar_real(AssayValue *result, double real) {
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];

    result->is_null =
        !assay_decimal_parse(assay_text(g_ascii_formatd(buffer, sizeof buffer, "%.15g", real)), '.', &result->number);
    return ASSAY_FAULT_NONE;
}

static bool raise_exactly(AssayDecimal base, AssayDecimal exponent, AssayDecimal *power) {
    int64_t times = 0;

    *power = assay_decimal_scaled(1, 0);
    if (!assay_decimal_to_int64(exponent, 0, &times) || times < 0 || times > MOST_EXACT_POWER)
        return false;
    while (times > 0 && assay_decimal_multiply(*power, base, power))
        times--;
    return times == 0;
}

AssayFault assay_scalar_inexact(const AssayCall *call, AssayValue *result) {
    if (call->op == ASSAY_OP_POWER && raise_exactly(call->args[0].number, call->args[1].number, &result->number))
        return ASSAY_FAULT_NONE;

    const double first = assay_decimal_to_double(call->args[0].number);
    const double second = call->n_args > 1 ? assay_decimal_to_double(call->args[1].number) : 0;
    switch (call->op) {
    case ASSAY_OP_POWER:
        return isinf(pow(first, second)) && first != 0 ? ASSAY_FAULT_DIGITS
                                                       : assay_scalar_real(result, pow(first, second));
    case ASSAY_OP_EXP:
        return isinf(exp(first)) ? ASSAY_FAULT_DIGITS : assay_scalar_real(result, exp(first));
    case ASSAY_OP_SQRT:
        return assay_scalar_real(result, sqrt(first));
    case ASSAY_OP_LN:
        return assay_scalar_real(result, log(first));
    default:
        return assay_scalar_real(result, call->n_args > 1 ? log(second) / log(first) : log10(first));
    }
}
