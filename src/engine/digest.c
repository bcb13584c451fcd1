#include "engine/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/vector-kernels.h"

static AssayDigest hash(AssayDigestTag tag, const void *bytes, size_t size) {
    const XXH128_hash_t hashed = XXH3_128bits(bytes, size);
    return assay_digest_tagged(tag, hashed.low64, hashed.high64);
}

AssayDigest assay_digest_of_text(AssayText text) {
    if (text.length > ASSAY_DIGEST_TEXT_BYTES)
        return hash(ASSAY_DIGEST_LONG_TEXT, text.data, text.length);

    uint64_t words[2] = {0};
    memcpy(words, text.data, text.length);
    return (AssayDigest){words[0], words[1]};
}

static AssayDigest digest_of_long_number(AssayDecimal number, AssayText written) {
    g_autoptr(GString) digits = g_string_new(NULL);

    for (size_t i = 0; i < written.length && digits->len < ASSAY_DECIMAL_DIGITS + number.lost_digits; i++) {
        if (g_ascii_isdigit(written.data[i]) && (digits->len > 0 || written.data[i] != '0'))
            g_string_append_c(digits, written.data[i]);
    }
    g_string_append_printf(digits, "%c%d", number.coefficient < 0 ? '-' : '+', number.exponent);
    return hash(ASSAY_DIGEST_LONG_NUMBER, digits->str, digits->len);
}

AssayDigest assay_digest_of_decimal(AssayDecimal number, AssayText written) {
    const AssayInt128 bound = (AssayInt128)1 << 119;
    AssayInt128 fixed = 0;

    if (number.lost_digits > 0)
        return digest_of_long_number(number, written);
    if (assay_decimal_to_int128(number, ASSAY_MAX_SCALE, &fixed) && fixed > -bound && fixed < bound)
        return assay_digest_tagged(ASSAY_DIGEST_NUMBER, (uint64_t)fixed, (uint64_t)((AssayUInt128)fixed >> 64));

    number = assay_decimal_normalize(number);
    const AssayInt128 parts[] = {number.coefficient, number.exponent};
    return hash(ASSAY_DIGEST_LONG_NUMBER, parts, sizeof parts);
}

AssayDigests assay_digests_new(AssayArena *arena, size_t n_rows) {
    return (AssayDigests){ASSAY_ARENA_NEW(arena, uint64_t, assay_lanes(n_rows)),
                          ASSAY_ARENA_NEW(arena, uint64_t, assay_lanes(n_rows))};
}

AssayMask assay_digests_equal(AssayDigests a, size_t a_step, AssayDigests b, size_t b_step, size_t n_rows) {
    const AssayVectorKernels *kernels = ASSAY_KERNELS(assay_vector_kernels);
    const AssayMask rows = assay_mask_first(n_rows);
    AssayMask low;
    AssayMask high;

    kernels->compare(ASSAY_OP_EQUAL, (AssayOperand){(const int64_t *)a.low, a_step},
                     (AssayOperand){(const int64_t *)b.low, b_step}, n_rows, &low);
    low = assay_mask_and(&low, &rows);
    if (!assay_mask_any(&low))
        return low;
    kernels->compare(ASSAY_OP_EQUAL, (AssayOperand){(const int64_t *)a.high, a_step},
                     (AssayOperand){(const int64_t *)b.high, b_step}, n_rows, &high);
    return assay_mask_and(&low, &high);
}

AssayDigest assay_digest_of_value(const AssayValue *value) {
    if (value->is_null)
        return assay_digest_tagged(ASSAY_DIGEST_NULL, 0, 0);
    if (value->type == ASSAY_TYPE_TEXT)
        return assay_digest_of_text(value->text);
    if (assay_type_is_number(value->type))
        return assay_digest_of_decimal(value->number, ASSAY_EMPTY_TEXT);
    return assay_digest_of_units(value->type == ASSAY_TYPE_BOOLEAN ? value->boolean : value->time, 0);
}
