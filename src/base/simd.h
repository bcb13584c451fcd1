/* The few operations that differ between instruction sets; only *-kernels.c files include this.
 * Each takes 64 bytes or 64 numbers and answers with one bit for each. */
#pragma once

#include <string.h>

#include "base/isa.h"
#include "base/mask.h"

static inline uint64_t assay_load_word(const void *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

#if defined(ASSAY_USE_AVX512) || defined(ASSAY_USE_AVX2)
#include <immintrin.h>

/* Each bit becomes the parity of itself and all below it. */
static inline uint64_t assay_prefix_xor(uint64_t bits) {
    return (uint64_t)_mm_cvtsi128_si64(_mm_clmulepi64_si128(_mm_cvtsi64_si128((long long)bits), _mm_set1_epi8(-1), 0));
}
#else
static inline uint64_t assay_prefix_xor(uint64_t bits) {
    for (unsigned shift = 1; shift < 64; shift *= 2)
        bits ^= bits << shift;
    return bits;
}
#endif

#if defined(ASSAY_USE_AVX512)

static inline uint64_t assay_bytes_equal(const char *bytes, int wanted) {
    return _mm512_cmpeq_epi8_mask(_mm512_loadu_si512(bytes), _mm512_set1_epi8((char)wanted));
}

/* Bytes compare as signed, so 0x80 to 0xFF come before ASCII. */
static inline uint64_t assay_bytes_below(const char *bytes, int bound) {
    return _mm512_cmplt_epi8_mask(_mm512_loadu_si512(bytes), _mm512_set1_epi8((char)bound));
}

/* A step of 0 repeats one number, a step of 1 walks through 64. */
static inline __m512i assay_load_numbers(const int64_t *numbers, size_t step, size_t i) {
    return step ? _mm512_loadu_si512(numbers + i) : _mm512_set1_epi64(*numbers);
}

static inline uint64_t assay_numbers_compare(const int64_t *a, size_t a_step, bool greater, const int64_t *b,
                                             size_t b_step) {
    uint64_t bits = 0;
    for (size_t i = 0; i < 64; i += 8) {
        const __m512i left = assay_load_numbers(a, a_step, i);
        const __m512i right = assay_load_numbers(b, b_step, i);
        bits |= (uint64_t)(greater ? _mm512_cmpgt_epi64_mask(left, right) : _mm512_cmpeq_epi64_mask(left, right)) << i;
    }
    return bits;
}

/* Writes base + position for each set bit, and may write up to 64 entries in all. */
static inline void assay_write_positions(uint32_t *out, uint64_t bits, uint32_t base) {
    const __m512i indexes =
        _mm512_set_epi64(0x3F3E3D3C3B3A3938, 0x3736353433323130, 0x2F2E2D2C2B2A2928, 0x2726252423222120,
                         0x1F1E1D1C1B1A1918, 0x1716151413121110, 0x0F0E0D0C0B0A0908, 0x0706050403020100);
    __m512i packed = _mm512_maskz_compress_epi8(bits, indexes);
    int left = __builtin_popcountll(bits);
    do {
        const __m512i positions = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(packed));
        _mm512_storeu_si512(out, _mm512_add_epi32(positions, _mm512_set1_epi32((int)base)));
        packed = _mm512_alignr_epi32(packed, packed, 4);
        out += 16;
        left -= 16;
    } while (left > 0);
}

#else

static inline void assay_write_positions(uint32_t *out, uint64_t bits, uint32_t base) {
    /* Writing in groups, past the last bit, costs less than a mispredicted end of the loop. */
    size_t group = 12;
    do {
        for (size_t i = 0; i < group; i++) {
            out[i] = base + (uint32_t)__builtin_ctzll(bits | UINT64_C(1) << 63);
            bits &= bits - 1;
        }
        out += group;
        group = 4;
    } while (bits != 0);
}

#endif

#if defined(ASSAY_USE_AVX2)

static inline __m256i assay_load_half(const void *bytes) {
    return _mm256_loadu_si256(bytes);
}

static inline uint64_t assay_join_halves(__m256i low, __m256i high) {
    return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)(uint32_t)_mm256_movemask_epi8(high) << 32;
}

static inline uint64_t assay_bytes_equal(const char *bytes, int wanted) {
    const __m256i all = _mm256_set1_epi8((char)wanted);
    return assay_join_halves(_mm256_cmpeq_epi8(assay_load_half(bytes), all),
                             _mm256_cmpeq_epi8(assay_load_half(bytes + 32), all));
}

static inline uint64_t assay_bytes_below(const char *bytes, int bound) {
    const __m256i all = _mm256_set1_epi8((char)bound);
    return assay_join_halves(_mm256_cmpgt_epi8(all, assay_load_half(bytes)),
                             _mm256_cmpgt_epi8(all, assay_load_half(bytes + 32)));
}

static inline uint64_t assay_numbers_compare(const int64_t *a, size_t a_step, bool greater, const int64_t *b,
                                             size_t b_step) {
    uint64_t bits = 0;
    for (size_t i = 0; i < 64; i += 4) {
        const __m256i left = a_step ? assay_load_half(a + i) : _mm256_set1_epi64x(*a);
        const __m256i right = b_step ? assay_load_half(b + i) : _mm256_set1_epi64x(*b);
        const __m256i holds = greater ? _mm256_cmpgt_epi64(left, right) : _mm256_cmpeq_epi64(left, right);
        bits |= (uint64_t)_mm256_movemask_pd(_mm256_castsi256_pd(holds)) << i;
    }
    return bits;
}

#endif

/* Packs 64 flags, each 0 or 1. */
static inline uint64_t assay_pack_flags(const uint8_t *flags) {
#if defined(ASSAY_USE_AVX512) || defined(ASSAY_USE_AVX2)
    return assay_bytes_equal((const char *)flags, 1);
#else
    uint64_t bits = 0;
    for (size_t i = 0; i < 64; i += 8)
        bits |= (assay_load_word(flags + i) * UINT64_C(0x0102040810204080) >> 56) << i;
    return bits;
#endif
}

#if !defined(ASSAY_USE_AVX512) && !defined(ASSAY_USE_AVX2)

static inline uint64_t assay_bytes_equal(const char *bytes, int wanted) {
    uint8_t flags[64];
    for (size_t i = 0; i < 64; i++)
        flags[i] = bytes[i] == (char)wanted;
    return assay_pack_flags(flags);
}

static inline uint64_t assay_bytes_below(const char *bytes, int bound) {
    uint8_t flags[64];
    for (size_t i = 0; i < 64; i++)
        flags[i] = (signed char)bytes[i] < (signed char)bound;
    return assay_pack_flags(flags);
}

static inline uint64_t assay_numbers_compare(const int64_t *a, size_t a_step, bool greater, const int64_t *b,
                                             size_t b_step) {
    uint8_t flags[64];
    for (size_t i = 0; i < 64; i++)
        flags[i] = greater ? a[i * a_step] > b[i * b_step] : a[i * a_step] == b[i * b_step];
    return assay_pack_flags(flags);
}

#endif

/* Whether any of 64 bytes is one of four. */
static inline bool assay_bytes_have_any(const char *bytes, const char wanted[4]) {
#if defined(ASSAY_USE_AVX2)
    __m256i found = _mm256_setzero_si256(); /* to gather its bits takes longer than to compare */

    for (size_t i = 0; i < 4; i++) {
        const __m256i all = _mm256_set1_epi8(wanted[i]);
        found |= _mm256_cmpeq_epi8(assay_load_half(bytes), all) | _mm256_cmpeq_epi8(assay_load_half(bytes + 32), all);
    }
    return _mm256_movemask_epi8(found) != 0;
#else
    return (assay_bytes_equal(bytes, wanted[0]) | assay_bytes_equal(bytes, wanted[1]) |
            assay_bytes_equal(bytes, wanted[2]) | assay_bytes_equal(bytes, wanted[3])) != 0;
#endif
}

/* The first `rows` flags as a mask. The array must have room for whole words of rows. */
static inline AssayMask assay_mask_of_flags(uint8_t *flags, size_t rows) {
    AssayMask mask = {0};
    memset(flags + rows, 0, assay_lanes(rows) - rows);
    for (size_t w = 0; w * 64 < rows; w++)
        mask.words[w] = assay_pack_flags(flags + w * 64);
    return mask;
}
