#include "engine/record-set.h"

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
