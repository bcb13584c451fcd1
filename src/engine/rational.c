#include "engine/rational.h"

#include <stdlib.h>

enum { REAL_BITS = 512 };

void assay_bignum_set_wide(mpz_t integer, uint64_t carries, AssayUInt128 magnitude) {
    const uint64_t words[] = {(uint64_t)magnitude, (uint64_t)(magnitude >> 64), carries};
    mpz_import(integer, G_N_ELEMENTS(words), -1, sizeof(uint64_t), 0, 0, words);
}

void assay_bignum_set_signed(mpz_t integer, AssayInt128 value) {
    assay_bignum_set_wide(integer, 0, value < 0 ? -(AssayUInt128)value : (AssayUInt128)value);
    if (value < 0)
        mpz_neg(integer, integer);
}

void assay_rational_set_scaled(mpq_t rational, const mpz_t units, int exponent) {
    mpq_set_z(rational, units);
    mpz_ui_pow_ui(mpq_denref(rational), 10, (unsigned long)abs(exponent));
    if (exponent > 0) {
        mpz_mul(mpq_numref(rational), units, mpq_denref(rational));
        mpz_set_ui(mpq_denref(rational), 1);
    }
    mpq_canonicalize(rational);
}

void assay_rational_set_decimal(mpq_t rational, AssayDecimal number) {
    mpz_t units;

    mpz_init(units);
    assay_bignum_set_signed(units, number.coefficient);
    assay_rational_set_scaled(rational, units, number.exponent);
    mpz_clear(units);
}

static AssayDecimal round_real(const mpf_t real, size_t n_digits) {
    char digits[ASSAY_DECIMAL_DIGITS + 2];
    mp_exp_t before_point = 0;
    AssayDecimal number = {0};

    mpf_get_str(digits, &before_point, 10, n_digits, real);
    for (const char *digit = digits + (mpf_sgn(real) < 0); *digit; digit++, before_point--)
        number.coefficient = number.coefficient * 10 + (*digit - '0');
    number.coefficient *= mpf_sgn(real);
    number.exponent = (int32_t)before_point;
    return number;
}

static AssayDecimal round_rational(const mpq_t rational, bool takes_root, size_t digits) {
    mpf_t real;

    mpf_init2(real, REAL_BITS);
    mpf_set_q(real, rational);
    if (takes_root)
        mpf_sqrt(real, real);
    const AssayDecimal number = round_real(real, digits);
    mpf_clear(real);
    return number;
}

AssayDecimal assay_rational_to_decimal(const mpq_t rational, size_t digits) {
    return round_rational(rational, false, digits);
}

AssayDecimal assay_rational_root(const mpq_t rational, size_t digits) {
    return round_rational(rational, true, digits);
}

void assay_rational_take_root(mpq_t square) {
    mpz_mul(mpq_numref(square), mpq_numref(square), mpq_denref(square));
    mpz_mul_2exp(mpq_numref(square), mpq_numref(square), 2UL * REAL_BITS);
    mpz_sqrt(mpq_numref(square), mpq_numref(square));
    mpz_mul_2exp(mpq_denref(square), mpq_denref(square), REAL_BITS);
    mpq_canonicalize(square);
}

void assay_rational_variance(const mpq_t sum, const mpq_t squares, uint64_t count, uint64_t degrees, mpq_t variance) {
    mpq_t divisor;

    /* (Σx² − (Σx)² / n) / degrees */
    mpq_init(divisor);
    mpq_mul(variance, sum, sum);
    mpq_set_ui(divisor, count, 1);
    mpq_div(variance, variance, divisor);
    mpq_sub(variance, squares, variance);
    mpq_set_ui(divisor, degrees, 1);
    mpq_div(variance, variance, divisor);
    mpq_clear(divisor);
}
