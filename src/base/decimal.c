#include "base/decimal.h"

#include <stdlib.h>

enum { QUOTIENT_DIGITS = 19, MOST_PLAIN_ZEROS = 40 };

const int64_t assay_powers_of_ten[ASSAY_INT64_DIGITS + 1] = {
    1,
    10,
    100,
    1000,
    10000,
    100000,
    1000000,
    10000000,
    100000000,
    1000000000,
    10000000000,
    100000000000,
    1000000000000,
    10000000000000,
    100000000000000,
    1000000000000000,
    10000000000000000,
    100000000000000000,
    1000000000000000000,
};

static AssayUInt128 power_of_ten(int exponent) {
    const int low = MIN(exponent, ASSAY_INT64_DIGITS);
    const int middle = MIN(exponent - low, ASSAY_INT64_DIGITS);
    const uint64_t rest = (uint64_t)assay_powers_of_ten[exponent - low - middle];
    return (AssayUInt128)(uint64_t)assay_powers_of_ten[low] * (uint64_t)assay_powers_of_ten[middle] * rest;
}

static AssayUInt128 magnitude_of(AssayInt128 coefficient) {
    return coefficient < 0 ? -(AssayUInt128)coefficient : (AssayUInt128)coefficient;
}

static int sign_of(AssayDecimal number) {
    return (number.coefficient > 0) - (number.coefficient < 0);
}

static int count_digits(AssayUInt128 magnitude) {
    const uint64_t high = (uint64_t)(magnitude >> 64);
    const int bits = high ? 128 - __builtin_clzll(high) : 64 - __builtin_clzll((uint64_t)magnitude | 1);
    const int at_least = bits * 1233 >> 12; /* bits × log10(2) */
    return at_least + ((magnitude | 1) >= power_of_ten(at_least));
}

static AssayDecimal with_sign(AssayUInt128 magnitude, bool negative, int exponent) {
    return (AssayDecimal){.coefficient = negative ? -(AssayInt128)magnitude : (AssayInt128)magnitude,
                          .exponent = exponent};
}

static bool parse_exponent(AssayText text, int64_t *exponent) {
    const bool negative = text.length > 0 && text.data[0] == '-';
    size_t i = negative || (text.length > 0 && text.data[0] == '+');
    int64_t value = 0;

    if (i == text.length)
        return false;
    for (; i < text.length; i++) {
        if (!g_ascii_isdigit(text.data[i]) || value > G_MAXINT32)
            return false;
        value = value * 10 + (text.data[i] - '0');
    }
    *exponent += negative ? -value : value;
    return true;
}

bool assay_decimal_parse(AssayText text, char mark, AssayDecimal *number) {
    const bool negative = text.length > 0 && text.data[0] == '-';
    size_t i = negative || (text.length > 0 && text.data[0] == '+');
    AssayUInt128 magnitude = 0;
    int64_t exponent = 0;
    int kept = 0;
    uint32_t dropped = 0;
    uint32_t lost = 0;
    bool any_digit = false;
    bool in_fraction = false;

    for (; i < text.length; i++) {
        const unsigned digit = (unsigned)(text.data[i] - '0');
        if (digit > 9) {
            if (text.data[i] != mark || in_fraction)
                break;
            in_fraction = true;
            continue;
        }
        any_digit = true;
        exponent -= in_fraction;
        if (kept < ASSAY_DECIMAL_DIGITS) {
            magnitude = magnitude * 10 + digit;
            kept += magnitude != 0;
        } else {
            dropped++;
            lost = digit != 0 ? dropped : lost;
        }
    }
    if (!any_digit)
        return false;
    if (i < text.length && (g_ascii_tolower(text.data[i]) != 'e' ||
                            !parse_exponent(assay_text_slice(text, i + 1, text.length), &exponent)))
        return false;
    exponent = magnitude == 0 ? 0 : exponent + dropped;
    if (llabs(exponent) > ASSAY_DECIMAL_MAX_EXPONENT)
        return false;
    *number = with_sign(magnitude, negative, (int)exponent);
    number->lost_digits = lost;
    *number = assay_decimal_normalize(*number);
    return true;
}

AssayDecimal assay_decimal_normalize(AssayDecimal number) {
    if (number.coefficient == 0)
        return (AssayDecimal){0};
    if (number.lost_digits > 0)
        return number;
    while (number.coefficient != (int64_t)number.coefficient) {
        if ((number.coefficient & 1) != 0 || number.coefficient % 10 != 0)
            return number;
        number.coefficient /= 10;
        number.exponent++;
    }
    int64_t small = (int64_t)number.coefficient;
    for (; small % 10 == 0; small /= 10)
        number.exponent++;
    number.coefficient = small;
    return number;
}

static char *repeat_zero(char *out, int count) {
    memset(out, '0', (size_t)count);
    return out + count;
}

AssayText assay_decimal_format(AssayDecimal number, char buffer[ASSAY_DECIMAL_TEXT_SIZE]) {
    number = assay_decimal_normalize(number);
    AssayUInt128 magnitude = magnitude_of(number.coefficient);
    const int count = count_digits(magnitude);
    const int before_point = count + number.exponent;
    char digits[ASSAY_DECIMAL_DIGITS + 1];
    char *out = buffer;
    int unwritten = count;

    for (; magnitude > UINT64_MAX; magnitude /= 10)
        digits[--unwritten] = (char)('0' + (int)(magnitude % 10));
    assay_write_uint(digits, (uint64_t)magnitude);

    if (number.coefficient < 0)
        *out++ = '-';
    if (number.exponent > MOST_PLAIN_ZEROS || before_point < -MOST_PLAIN_ZEROS) {
        out += g_snprintf(out, ASSAY_DECIMAL_TEXT_SIZE - 1, "%.*se%d", count, digits, number.exponent);
    } else if (number.exponent >= 0) {
        out = repeat_zero(mempcpy(out, digits, (size_t)count), number.exponent);
    } else if (before_point > 0) {
        out = mempcpy(out, digits, (size_t)before_point);
        *out++ = '.';
        out = mempcpy(out, digits + before_point, (size_t)-number.exponent);
    } else {
        out = mempcpy(repeat_zero(stpcpy(out, "0."), -before_point), digits, (size_t)count);
    }
    *out = '\0';
    return (AssayText){buffer, (size_t)(out - buffer)};
}

bool assay_decimal_to_int128(AssayDecimal number, int scale, AssayInt128 *units) {
    if (number.exponent + scale < 0 || number.coefficient == 0)
        number = assay_decimal_normalize(number);
    const int shift = number.coefficient == 0 ? 0 : number.exponent + scale;
    if (shift < 0 || number.lost_digits > 0 ||
        count_digits(magnitude_of(number.coefficient)) + shift > ASSAY_DECIMAL_DIGITS)
        return false;
    *units = number.coefficient * (AssayInt128)power_of_ten(shift);
    return true;
}

bool assay_decimal_to_int64(AssayDecimal number, int scale, int64_t *units) {
    AssayInt128 wide = number.coefficient;
    if ((number.exponent + scale != 0 && !assay_decimal_to_int128(number, scale, &wide)) || wide != (int64_t)wide)
        return false;
    *units = (int64_t)wide;
    return true;
}

int64_t assay_decimal_count_places(AssayDecimal number) {
    number = assay_decimal_normalize(number);
    return MAX((int64_t)number.lost_digits - number.exponent, 0);
}

int64_t assay_decimal_count_digits(AssayDecimal number) {
    number = assay_decimal_normalize(number);
    const int before_point = count_digits(magnitude_of(number.coefficient)) + number.exponent;
    return MAX(before_point, 0) + assay_decimal_count_places(number);
}

/* Both in units of the finer number's last digit, if that takes one multiplication each and leaves room
 * to add them. It holds for doubles as programs print them. */
static inline bool align_short(AssayDecimal *a, AssayDecimal *b) {
    const int exponent = MIN(a->exponent, b->exponent);

    if (a->coefficient != (int64_t)a->coefficient || b->coefficient != (int64_t)b->coefficient ||
        MAX(a->exponent, b->exponent) - exponent > ASSAY_INT64_DIGITS || abs(exponent) > ASSAY_DECIMAL_DIGITS)
        return false;
    *a = (AssayDecimal){(AssayInt128)(int64_t)a->coefficient * assay_powers_of_ten[a->exponent - exponent], exponent};
    *b = (AssayDecimal){(AssayInt128)(int64_t)b->coefficient * assay_powers_of_ten[b->exponent - exponent], exponent};
    return true;
}

int assay_decimal_compare(AssayDecimal a, AssayDecimal b) {
    if (align_short(&a, &b))
        return (a.coefficient > b.coefficient) - (a.coefficient < b.coefficient);

    const int sign = sign_of(a);
    if (sign != sign_of(b) || sign == 0)
        return sign - sign_of(b);

    AssayUInt128 left = magnitude_of(a.coefficient);
    AssayUInt128 right = magnitude_of(b.coefficient);
    const int order = count_digits(left) + a.exponent - count_digits(right) - b.exponent;
    if (order != 0)
        return order > 0 ? sign : -sign;
    if (a.exponent > b.exponent)
        left *= power_of_ten(a.exponent - b.exponent);
    else
        right *= power_of_ten(b.exponent - a.exponent);
    return sign * ((left > right) - (left < right));
}

static bool finish(AssayUInt128 magnitude, bool negative, int exponent, AssayDecimal *result) {
    for (; magnitude >= power_of_ten(ASSAY_DECIMAL_DIGITS); magnitude /= 10, exponent++) {
        if (magnitude % 10 != 0)
            return false;
    }
    *result = with_sign(magnitude, negative, magnitude == 0 ? 0 : exponent);
    return abs(result->exponent) <= ASSAY_DECIMAL_MAX_EXPONENT;
}

/* Both magnitudes in units of the finer number's last digit. */
static bool align(AssayDecimal a, AssayDecimal b, AssayUInt128 *left, AssayUInt128 *right, int *exponent) {
    a = assay_decimal_normalize(a);
    b = assay_decimal_normalize(b);
    if (a.coefficient == 0)
        a.exponent = b.exponent;
    if (b.coefficient == 0)
        b.exponent = a.exponent;
    *exponent = MIN(a.exponent, b.exponent);
    return abs(a.exponent - b.exponent) <= ASSAY_DECIMAL_DIGITS &&
           !__builtin_mul_overflow(magnitude_of(a.coefficient), power_of_ten(a.exponent - *exponent), left) &&
           !__builtin_mul_overflow(magnitude_of(b.coefficient), power_of_ten(b.exponent - *exponent), right);
}

bool assay_decimal_add(AssayDecimal a, AssayDecimal b, AssayDecimal *sum) {
    AssayUInt128 left = 0;
    AssayUInt128 right = 0;
    int exponent = 0;

    if (align_short(&a, &b)) {
        *sum = (AssayDecimal){a.coefficient + b.coefficient, a.coefficient == -b.coefficient ? 0 : a.exponent};
        return true;
    }
    if (!align(a, b, &left, &right, &exponent))
        return false;
    if ((a.coefficient < 0) == (b.coefficient < 0))
        return !__builtin_add_overflow(left, right, &left) && finish(left, a.coefficient < 0, exponent, sum);
    return left >= right ? finish(left - right, a.coefficient < 0, exponent, sum)
                         : finish(right - left, b.coefficient < 0, exponent, sum);
}

/* Moves the tens that the twos of one factor and the fives of the other make into the exponent. */
static void take_out_tens(AssayUInt128 *twos, AssayUInt128 *fives, int *exponent) {
    for (; *twos % 2 == 0 && *fives % 5 == 0; ++*exponent) {
        *twos /= 2;
        *fives /= 5;
    }
}

bool assay_decimal_multiply(AssayDecimal a, AssayDecimal b, AssayDecimal *product) {
    a = assay_decimal_normalize(a);
    b = assay_decimal_normalize(b);
    AssayUInt128 left = magnitude_of(a.coefficient);
    AssayUInt128 right = magnitude_of(b.coefficient);
    AssayUInt128 magnitude = 0;
    int exponent = a.exponent + b.exponent;

    if (__builtin_mul_overflow(left, right, &magnitude)) {
        take_out_tens(&left, &right, &exponent);
        take_out_tens(&right, &left, &exponent);
        if (__builtin_mul_overflow(left, right, &magnitude))
            return false;
    }
    return finish(magnitude, (a.coefficient < 0) != (b.coefficient < 0), exponent, product);
}

bool assay_decimal_remainder(AssayDecimal a, AssayDecimal b, AssayDecimal *remainder) {
    AssayUInt128 left = 0;
    AssayUInt128 right = 0;
    int exponent = 0;

    return align(a, b, &left, &right, &exponent) && right != 0 &&
           finish(left % right, a.coefficient < 0, exponent, remainder);
}

/* One step of long division. Ten times the remainder may not fit, so it is added ten times. */
static unsigned next_quotient_digit(AssayUInt128 *remainder, AssayUInt128 divisor) {
    AssayUInt128 rest = 0;
    unsigned digit = 0;
    for (int i = 0; i < 10; i++) {
        rest += *remainder;
        if (rest >= divisor) {
            rest -= divisor;
            digit++;
        }
    }
    *remainder = rest;
    return digit;
}

bool assay_decimal_divide(AssayDecimal a, AssayDecimal b, AssayDecimal *quotient) {
    b = assay_decimal_normalize(b);
    const AssayUInt128 divisor = magnitude_of(b.coefficient);
    if (divisor == 0)
        return false;

    const int shift = ASSAY_DECIMAL_DIGITS - count_digits(magnitude_of(a.coefficient));
    const AssayUInt128 dividend = magnitude_of(a.coefficient) * power_of_ten(shift);
    AssayUInt128 magnitude = dividend / divisor;
    AssayUInt128 remainder = dividend - magnitude * divisor;
    int exponent = a.exponent - shift - b.exponent;

    for (; remainder != 0 && magnitude < power_of_ten(QUOTIENT_DIGITS); exponent--)
        magnitude = magnitude * 10 + next_quotient_digit(&remainder, divisor);

    AssayDecimal result = with_sign(magnitude, (a.coefficient < 0) != (b.coefficient < 0), exponent);
    if (remainder != 0)
        result =
            assay_decimal_round(result, QUOTIENT_DIGITS - count_digits(magnitude) - exponent, ASSAY_ROUND_HALF_AWAY);
    *quotient = assay_decimal_normalize(result);
    return abs(quotient->exponent) <= ASSAY_DECIMAL_MAX_EXPONENT;
}

AssayDecimal assay_decimal_round(AssayDecimal number, int places, AssayRounding rounding) {
    const int cut = -places - number.exponent;
    if (cut <= 0)
        return number;

    const bool negative = number.coefficient < 0;
    const AssayUInt128 magnitude = magnitude_of(number.coefficient);
    const AssayUInt128 unit = cut > ASSAY_DECIMAL_DIGITS ? ~(AssayUInt128)0 : power_of_ten(cut);
    const AssayUInt128 kept = magnitude / unit;
    const AssayUInt128 rest = magnitude - kept * unit;
    const bool away = rounding == ASSAY_ROUND_HALF_AWAY
                          ? rest >= unit / 2
                          : rest != 0 && rounding == (negative ? ASSAY_ROUND_FLOOR : ASSAY_ROUND_CEILING);
    return with_sign(kept + away, negative, -places);
}

double assay_decimal_to_double(AssayDecimal number) {
    const int64_t bound = INT64_C(1) << DBL_MANT_DIG;
    char text[ASSAY_DECIMAL_TEXT_SIZE];

    if (number.coefficient > bound || number.coefficient < -bound || ABS(number.exponent) > ASSAY_INT64_DIGITS)
        return g_ascii_strtod(assay_decimal_format(number, text).data, NULL);

    /* Both are exact, so the result is rounded only once. */
    const double coefficient = (double)(int64_t)number.coefficient;
    const double power = (double)assay_powers_of_ten[ABS(number.exponent)];
    return number.exponent < 0 ? coefficient / power : coefficient * power;
}
