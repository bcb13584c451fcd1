/* Between decimals and GMP's numbers, for statistics that outgrow 38 digits on the way. */
#pragma once

#include <gmp.h>

#include "base/decimal.h"

/* `carries` counts in units of 2^128. */
void assay_bignum_set_wide(mpz_t integer, uint64_t carries, AssayUInt128 magnitude);
void assay_bignum_set_signed(mpz_t integer, AssayInt128 value);

/* units × 10^exponent */
void assay_rational_set_scaled(mpq_t rational, const mpz_t units, int exponent);
void assay_rational_set_decimal(mpq_t rational, AssayDecimal number);

/* The number and its square root, rounded to at most 38 significant digits. */
AssayDecimal assay_rational_to_decimal(const mpq_t rational, size_t digits);
AssayDecimal assay_rational_root(const mpq_t rational, size_t digits);

/* Exact if the root is rational. Otherwise no value can be on it, and it is far more precise than any. */
void assay_rational_take_root(mpq_t square);

/* Of `count` numbers with this sum and sum of squares. `variance` is neither of those. */
void assay_rational_variance(const mpq_t sum, const mpq_t squares, uint64_t count, uint64_t degrees, mpq_t variance);
