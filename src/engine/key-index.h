/* The keys of a whole table, to find duplicates in and to look other keys up in.
 *
 * Workers append to their own lists, partitioned by hash so that each partition can later be worked
 * on in cache. Two keys count as equal if 96 bits of their hashes and their partitions agree. */
#pragma once

#include "engine/key.h"

typedef struct AssayKeyIndex AssayKeyIndex;

AssayKeyIndex *assay_key_index_new(uint64_t estimated_records, unsigned n_workers);
void assay_key_index_free(AssayKeyIndex *index);

void assay_key_index_add(AssayKeyIndex *index, unsigned worker, const AssayKeyHash *hashes, const AssayRecord *records,
                         const AssayMask *rows);

/* Ends the adding. Without `for_lookups`, only the duplicates are kept. */
void assay_key_index_build(AssayKeyIndex *index, bool for_lookups, const AssayProgress *progress);

/* An entry (record-entries.h) for each record whose key occurs again, in order, with the first other record that has
 * it. */
const uint64_t *assay_key_index_duplicates(const AssayKeyIndex *index, size_t *count);

/* Each distinct key has a slot; most slots are empty. */
size_t assay_key_index_count_slots(const AssayKeyIndex *index);

/* The first record with the slot's key; 0 for an empty slot. */
AssayRecord assay_key_index_record(const AssayKeyIndex *index, size_t slot);

/* Returns the rows whose key is there, and sets their slots. */
AssayMask assay_key_index_find(const AssayKeyIndex *index, const AssayKeyHash *hashes, size_t n_rows,
                               size_t *restrict slots);
