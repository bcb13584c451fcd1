/* The records that a rule flagged: 8 bytes for a lone one, a quarter of a byte each if they are dense. */
#pragma once

#include "engine/record-entries.h"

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
