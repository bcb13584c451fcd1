/* A quick test for UTF-8, by the method of Keiser and Lemire. Only *-kernels.c files include this. */
#pragma once

#include "base/simd-words.h"

#if defined(ASSAY_USE_AVX512) || defined(ASSAY_USE_AVX2)

typedef uint8_t AssayByteLanes __attribute__((vector_size(sizeof(AssayWords))));

static inline AssayByteLanes assay_bytes_at(const char *bytes) {
    AssayByteLanes loaded;
    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}

static inline AssayByteLanes assay_bytes_least(AssayByteLanes a, AssayByteLanes b) {
#if defined(ASSAY_USE_AVX512)
    return (AssayByteLanes)_mm512_min_epu8((__m512i)a, (__m512i)b);
#else
    return (AssayByteLanes)_mm256_min_epu8((__m256i)a, (__m256i)b);
#endif
}

/* What is left of `a` above `b`. */
static inline AssayByteLanes assay_bytes_excess(AssayByteLanes a, uint8_t b) {
#if defined(ASSAY_USE_AVX512)
    return (AssayByteLanes)_mm512_subs_epu8((__m512i)a, _mm512_set1_epi8((char)b));
#else
    return (AssayByteLanes)_mm256_subs_epu8((__m256i)a, _mm256_set1_epi8((char)b));
#endif
}

static inline AssayByteLanes assay_look_up_nibbles(const uint8_t table[16], AssayByteLanes nibbles) {
    const __m128i entries = _mm_loadu_si128((const void *)table);
#if defined(ASSAY_USE_AVX512)
    return (AssayByteLanes)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(entries), (__m512i)nibbles);
#else
    return (AssayByteLanes)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), (__m256i)nibbles);
#endif
}

/* A pair of bytes has a fault if both halves of the first, and the upper half of the second, all allow for it. */
static inline AssayByteLanes assay_find_utf8_faults(const char *bytes) {
    enum {
        CUT = 1,          /* a leading byte, and then no continuation */
        STRAY = 2,        /* ASCII, and then a continuation */
        LONG_2 = 4,       /* C0 or C1 */
        LONG_3 = 8,       /* E0 below A0 */
        SURROGATE = 16,   /* ED from A0 */
        F_LOW = 32,       /* F0, or from F5, below 90 */
        F_HIGH = 64,      /* from F4, from 90 */
        CONTINUED = 0x80, /* two continuations; a fault unless a longer character needs just that */
        ANY = CUT | STRAY | CONTINUED,
        PAST = ANY | F_LOW | F_HIGH,
        TAIL = STRAY | CONTINUED | LONG_2,
    };
    static const uint8_t first_upper[] = {STRAY,
                                          STRAY,
                                          STRAY,
                                          STRAY,
                                          STRAY,
                                          STRAY,
                                          STRAY,
                                          STRAY,
                                          CONTINUED,
                                          CONTINUED,
                                          CONTINUED,
                                          CONTINUED,
                                          CUT | LONG_2,
                                          CUT,
                                          CUT | LONG_3 | SURROGATE,
                                          CUT | F_LOW | F_HIGH};
    static const uint8_t first_lower[] = {ANY | LONG_2 | LONG_3 | F_LOW,
                                          ANY | LONG_2,
                                          ANY,
                                          ANY,
                                          ANY | F_HIGH,
                                          PAST,
                                          PAST,
                                          PAST,
                                          PAST,
                                          PAST,
                                          PAST,
                                          PAST,
                                          PAST,
                                          PAST | SURROGATE,
                                          PAST,
                                          PAST};
    static const uint8_t second_upper[] = {CUT,
                                           CUT,
                                           CUT,
                                           CUT,
                                           CUT,
                                           CUT,
                                           CUT,
                                           CUT,
                                           TAIL | LONG_3 | F_LOW,
                                           TAIL | LONG_3 | F_HIGH,
                                           TAIL | SURROGATE | F_HIGH,
                                           TAIL | SURROGATE | F_HIGH,
                                           CUT,
                                           CUT,
                                           CUT,
                                           CUT};
    const AssayByteLanes first = assay_bytes_at(bytes - 1);
    const AssayByteLanes second = assay_bytes_at(bytes);
    const AssayByteLanes is_needed = assay_bytes_excess(assay_bytes_at(bytes - 2), 0xE0 - CONTINUED) |
                                     assay_bytes_excess(assay_bytes_at(bytes - 3), 0xF0 - CONTINUED);

    return (assay_look_up_nibbles(first_upper, first >> 4) & assay_look_up_nibbles(first_lower, first & 15) &
            assay_look_up_nibbles(second_upper, second >> 4)) ^
           (is_needed & (uint8_t)CONTINUED);
}

#endif

/* True only if so many bytes, a multiple of 64, go on as UTF-8 from the three before them, and none is 0. */
static inline bool assay_bytes_are_surely_text(const char *bytes, size_t count) {
#if defined(ASSAY_USE_AVX512) || defined(ASSAY_USE_AVX2)
    AssayByteLanes faults = {0};
    AssayByteLanes least = ~faults;

    for (size_t done = 0; done < count; done += sizeof faults) {
        faults |= assay_find_utf8_faults(bytes + done);
        least = assay_bytes_least(least, assay_bytes_at(bytes + done));
    }
    return assay_words_bits(~assay_words_equal((AssayWords)(faults | (AssayByteLanes)(least == 0)), 0)) == 0;
#else
    uint64_t unusual = 0;

    for (size_t done = 0; done < count; done += 64)
        unusual |= assay_bytes_below(bytes + done, 1);
    return unusual == 0;
#endif
}
