/* The records that a rule flagged: 8 bytes for a lone one, a quarter of a byte each if they are dense. */
#pragma once

#include "read/source.h"

/* Each run has its first record in the upper half, and a bit for that and each of the next 31 in the
 * lower half. Runs may overlap, but the records of one all come before those of the next.
 * A zeroed set is empty. */
typedef struct {
    uint64_t *runs;
    size_t n_runs;
    size_t capacity;
    uint64_t count;
} AssayRecordSet;

void assay_record_set_clear(AssayRecordSet *set);

/* Records are added in ascending order. */
void assay_record_set_add(AssayRecordSet *set, AssayRecord record);
void assay_record_set_add_rows(AssayRecordSet *set, const AssayBatch *batch, const AssayMask *rows);

/* Unites sets that were made from different batches, and clears them. */
AssayRecordSet assay_record_set_merge(AssayRecordSet *parts, size_t n_parts);

/* Copies out records from `first` up to `last`, at most `most`, after passing over `skip` of them. */
size_t assay_record_set_list(const AssayRecordSet *set, AssayRecord first, AssayRecord last, uint64_t skip, size_t most,
                             AssayRecord *records);

/* Sorts entries by the record in their upper half. */
void assay_sort_by_record(uint64_t *entries, size_t count);

/* The same for several lists of entries in which no record occurs twice, with a worker for each list. The result is
 * NULL without lists, and is freed with g_aligned_free(). */
uint64_t *assay_merge_by_record(const GArray *const *lists, unsigned n_lists, size_t *count);

/* The first of such sorted entries whose record is not below this one. */
size_t assay_search_by_record(const uint64_t *entries, size_t count, AssayRecord record);

static inline uint64_t assay_record_entry(AssayRecord record, uint32_t payload) {
    return (uint64_t)record << 32 | payload;
}

static inline AssayRecord assay_entry_record(uint64_t entry) {
    return (AssayRecord)(entry >> 32);
}
