#include "engine/record-set.h"

#include "base/pages.h"

enum { RADIX_BITS = 11, RADIX = 1 << RADIX_BITS };

void assay_record_set_clear(AssayRecordSet *set) {
    g_free(set->runs);
    *set = (AssayRecordSet){0};
}

static void add_run(AssayRecordSet *set, AssayRecord first, uint32_t bits) {
    if (set->n_runs == set->capacity) {
        set->capacity = MAX(set->capacity * 2, 16);
        set->runs = g_renew(uint64_t, set->runs, set->capacity);
    }
    set->runs[set->n_runs++] = assay_record_entry(first, bits);
    set->count += (uint64_t)__builtin_popcount(bits);
}

static void add_to_runs_from(AssayRecordSet *set, size_t first_run, AssayRecord record) {
    const AssayRecord offset = set->n_runs > first_run ? record - assay_entry_record(set->runs[set->n_runs - 1]) : 32;

    if (offset >= 32) {
        add_run(set, record, 1);
        return;
    }
    set->runs[set->n_runs - 1] |= UINT64_C(1) << offset;
    set->count++;
}

void assay_record_set_add(AssayRecordSet *set, AssayRecord record) {
    add_to_runs_from(set, 0, record);
}

/* No run reaches into another batch, since one between them may be another worker's. */
void assay_record_set_add_rows(AssayRecordSet *set, const AssayBatch *batch, const AssayMask *rows) {
    const size_t first_run = set->n_runs;

    if (batch->records[batch->n_rows - 1] - batch->records[0] >= batch->n_rows) {
        ASSAY_FOR_EACH_ROW (row, rows)
            add_to_runs_from(set, first_run, batch->records[row]);
        return;
    }
    for (size_t w = 0; w < ASSAY_MASK_WORDS; w++) {
        for (uint64_t bits = rows->words[w]; bits != 0;) {
            const unsigned first = (unsigned)__builtin_ctzll(bits);
            add_run(set, batch->records[w * 64 + first], (uint32_t)(bits >> first));
            bits &= ~assay_low_bits(first + 32);
        }
    }
}

AssayRecordSet assay_record_set_merge(AssayRecordSet *parts, size_t n_parts) {
    AssayRecordSet all = {0};

    for (size_t p = 0; p < n_parts; p++)
        all.capacity += parts[p].n_runs;
    all.runs = g_new(uint64_t, all.capacity);
    for (size_t p = 0; p < n_parts; p++) {
        if (parts[p].n_runs > 0)
            memcpy(all.runs + all.n_runs, parts[p].runs, parts[p].n_runs * sizeof(uint64_t));
        all.n_runs += parts[p].n_runs;
        all.count += parts[p].count;
        assay_record_set_clear(&parts[p]);
    }
    assay_sort_by_record(all.runs, all.n_runs);
    return all;
}

size_t assay_record_set_list(const AssayRecordSet *set, AssayRecord first, AssayRecord last, uint64_t skip, size_t most,
                             AssayRecord *records) {
    size_t count = 0;

    for (size_t r = assay_search_by_record(set->runs, set->n_runs, first - MIN(first, 31)); r < set->n_runs; r++) {
        for (uint32_t bits = (uint32_t)set->runs[r]; bits != 0; bits &= bits - 1) {
            const AssayRecord record = assay_entry_record(set->runs[r]) + (AssayRecord)__builtin_ctz(bits);
            if (record > last || count == most)
                return count;
            if (record < first)
                continue;
            if (skip > 0)
                skip--;
            else
                records[count++] = record;
        }
    }
    return count;
}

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
