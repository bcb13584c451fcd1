#include "engine/record-entries.h"

#include "base/pages.h"

enum { RADIX_BITS = 11, RADIX = 1 << RADIX_BITS };

void assay_sort_by_record(uint64_t *entries, size_t count) {
    AssayRecord lowest = UINT32_MAX;
    AssayRecord highest = 0;
    bool is_sorted = true;

    for (size_t i = 0; i < count; i++) {
        is_sorted &= assay_entry_record(entries[i]) >= highest;
        lowest = MIN(lowest, assay_entry_record(entries[i]));
        highest = MAX(highest, assay_entry_record(entries[i]));
    }
    if (is_sorted)
        return;

    g_autofree uint64_t *spare = g_new(uint64_t, count);
    uint64_t *from = entries;
    uint64_t *to = spare;
    for (unsigned shift = 0; shift < 32 && (highest - lowest) >> shift != 0; shift += RADIX_BITS) {
        size_t starts[RADIX + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[((assay_entry_record(from[i]) - lowest) >> shift) % RADIX + 1]++;
        for (size_t digit = 1; digit < RADIX; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[((assay_entry_record(from[i]) - lowest) >> shift) % RADIX]++] = from[i];
        to = from;
        from = from == entries ? spare : entries;
    }
    if (from != entries)
        memcpy(entries, from, count * sizeof(uint64_t));
}

/* An entry's place is the number of records before its own, which a bit for each record tells without sorting. */
typedef struct {
    const GArray *const *lists;
    struct {
        uint32_t bits;
        uint32_t n_before;
    } * words;
    uint64_t *merged;
} Merge;

static bool put_in_places(size_t list, G_GNUC_UNUSED unsigned worker, void *data) {
    const Merge *merge = data;

    for (guint i = 0; i < merge->lists[list]->len; i++) {
        const uint64_t entry = g_array_index(merge->lists[list], uint64_t, i);
        const AssayRecord record = assay_entry_record(entry);
        const uint32_t earlier = merge->words[record / 32].bits & ((UINT32_C(1) << record % 32) - 1);
        merge->merged[merge->words[record / 32].n_before + (size_t)__builtin_popcount(earlier)] = entry;
    }
    return true;
}

uint64_t *assay_merge_by_record(const GArray *const *lists, unsigned n_lists, size_t *count) {
    Merge merge = {lists};
    uint64_t highest = 0;

    *count = 0;
    if (n_lists == 0)
        return NULL;
    for (unsigned l = 0; l < n_lists; l++) {
        for (guint i = 0; i < lists[l]->len; i++)
            highest = MAX(highest, g_array_index(lists[l], uint64_t, i));
    }

    const size_t n_words = assay_entry_record(highest) / 32 + 1;
    merge.words = g_malloc0_n(n_words, sizeof *merge.words);
    for (unsigned l = 0; l < n_lists; l++) {
        for (guint i = 0; i < lists[l]->len; i++) {
            const AssayRecord record = assay_entry_record(g_array_index(lists[l], uint64_t, i));
            merge.words[record / 32].bits |= UINT32_C(1) << record % 32;
        }
    }
    for (size_t w = 0; w < n_words; w++) {
        merge.words[w].n_before = (uint32_t)*count;
        *count += (size_t)__builtin_popcount(merge.words[w].bits);
    }
    merge.merged = assay_pages_new(*count * sizeof(uint64_t));
    assay_run_tasks(n_lists, n_lists, put_in_places, &merge);
    g_free(merge.words);
    return merge.merged;
}

size_t assay_search_by_record(const uint64_t *entries, size_t count, AssayRecord record) {
    size_t low = 0;

    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (assay_entry_record(entries[middle]) < record)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int assay_compare_by_record(const void *a, const void *b) {
    const AssayRecord left = *(const AssayRecord *)a;
    const AssayRecord right = *(const AssayRecord *)b;

    return (left > right) - (left < right);
}
