/* Exact decimal numbers of up to 38 significant digits. */
#pragma once

#include "base/text.h"

__extension__ typedef __int128 AssayInt128;
__extension__ typedef unsigned __int128 AssayUInt128;

#define ASSAY_DECIMAL_DIGITS 38
#define ASSAY_DECIMAL_MAX_EXPONENT 9999
#define ASSAY_DECIMAL_TEXT_SIZE 128

/* The most digits that always fit an int64_t. */
#define ASSAY_INT64_DIGITS 18

/* coefficient × 10^exponent */
typedef struct {
    AssayInt128 coefficient;
    int32_t exponent;
    uint32_t lost_digits; /* significant digits past the 38th; such a number is not fit to compute with */
} AssayDecimal;

typedef enum {
    ASSAY_ROUND_HALF_AWAY,
    ASSAY_ROUND_TOWARD_ZERO,
    ASSAY_ROUND_FLOOR,
    ASSAY_ROUND_CEILING,
} AssayRounding;

extern const int64_t assay_powers_of_ten[ASSAY_INT64_DIGITS + 1];

static inline AssayDecimal assay_decimal_scaled(int64_t units, int scale) {
    return (AssayDecimal){.coefficient = units, .exponent = -scale};
}

/* Takes a sign, digits with at most one `mark`, and an exponent. A mark of 0 allows none. */
bool assay_decimal_parse(AssayText text, char mark, AssayDecimal *number);

/* The plain spelling without trailing zeros; very large and small numbers get an exponent. */
AssayText assay_decimal_format(AssayDecimal number, char buffer[ASSAY_DECIMAL_TEXT_SIZE]);

/* The one form of a number in which the coefficient has no trailing zero. */
AssayDecimal assay_decimal_normalize(AssayDecimal number);

/* number × 10^scale, if that is whole and fits. */
bool assay_decimal_to_int128(AssayDecimal number, int scale, AssayInt128 *units);
bool assay_decimal_to_int64(AssayDecimal number, int scale, int64_t *units);

/* The nearest one, which is infinite for a number that is too large. */
double assay_decimal_to_double(AssayDecimal number);

/* Digits after the point, and in all, as SQL's NUMERIC counts them: 100 has 3, 0.05 has 2 and 0 has 1. */
int64_t assay_decimal_count_places(AssayDecimal number);
int64_t assay_decimal_count_digits(AssayDecimal number);

int assay_decimal_compare(AssayDecimal a, AssayDecimal b);

/* These return false if the exact result has too many digits. */
bool assay_decimal_add(AssayDecimal a, AssayDecimal b, AssayDecimal *sum);
bool assay_decimal_multiply(AssayDecimal a, AssayDecimal b, AssayDecimal *product);
bool assay_decimal_remainder(AssayDecimal a, AssayDecimal b, AssayDecimal *remainder);

/* A quotient that does not end is rounded to 19 digits, so that two of them can be multiplied. */
bool assay_decimal_divide(AssayDecimal a, AssayDecimal b, AssayDecimal *quotient);

AssayDecimal assay_decimal_round(AssayDecimal number, int places, AssayRounding rounding);
