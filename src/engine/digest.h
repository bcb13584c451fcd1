/* 128 bits that stand for a value, so that values of any type compare and hash alike.
 *
 * A text of up to 16 bytes is its own digest, padded with zeros, and so are numbers, dates and
 * booleans of everyday size. Longer values are hashed to 120 bits. The last byte tells these
 * apart, by codes that UTF-8 never uses. */
#pragma once

#include "base/mask.h"
#include "lang/value.h"

typedef struct {
    uint64_t low;
    uint64_t high;
} AssayDigest;

/* A column of digests. */
typedef struct {
    uint64_t *low;
    uint64_t *high;
} AssayDigests;

#define ASSAY_DIGEST_TEXT_BYTES 16

/* Numbers are brought to this many decimal places, so that 1.5 and 1.50 come out alike. */
#define ASSAY_MAX_SCALE 16

typedef enum {
    ASSAY_DIGEST_NUMBER = 0xF8,
    ASSAY_DIGEST_LONG_NUMBER,
    ASSAY_DIGEST_LONG_TEXT,
    ASSAY_DIGEST_NULL
} AssayDigestTag;

static inline AssayDigest assay_digest_tagged(AssayDigestTag tag, uint64_t low, uint64_t high) {
    return (AssayDigest){low, (high & UINT64_MAX >> 8) | (uint64_t)tag << 56};
}

/* The digest of units × 10^-scale. */
static inline AssayDigest assay_digest_of_units(int64_t units, int scale) {
    const AssayUInt128 fixed = (AssayUInt128)((AssayInt128)units * assay_powers_of_ten[ASSAY_MAX_SCALE - scale]);
    return assay_digest_tagged(ASSAY_DIGEST_NUMBER, (uint64_t)fixed, (uint64_t)(fixed >> 64));
}

/* For a place in a small table; digests themselves are far from random. */
static inline uint32_t assay_digest_mix(AssayDigest digest) {
    const AssayUInt128 product =
        (AssayUInt128)(digest.low ^ UINT64_C(0x9E3779B97F4A7C15)) * (digest.high ^ UINT64_C(0xFFB2AE3D27D4EB4F));
    return (uint32_t)(((uint64_t)product ^ (uint64_t)(product >> 64)) * UINT64_C(0xD6E8FEB86659FD93) >> 32);
}

AssayDigest assay_digest_of_text(AssayText text);

/* `written` supplies the digits that a very long number has lost. */
AssayDigest assay_digest_of_decimal(AssayDecimal number, AssayText written);

static inline AssayDigest assay_digests_get(AssayDigests digests, size_t row) {
    return (AssayDigest){digests.low[row], digests.high[row]};
}

static inline void assay_digests_set(AssayDigests digests, size_t row, AssayDigest digest) {
    digests.low[row] = digest.low;
    digests.high[row] = digest.high;
}

AssayDigests assay_digests_new(AssayArena *arena, size_t n_rows);

/* A step of 0 repeats the first digest. */
AssayMask assay_digests_equal(AssayDigests a, size_t a_step, AssayDigests b, size_t b_step, size_t n_rows);

/* As a vector of the value has it. */
AssayDigest assay_digest_of_value(const AssayValue *value);
