/* An entry has a record's number in its upper half, and something about that record in the lower. */
#pragma once

#include "read/source.h"

/* Those of one record keep their order. */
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

/* For sorting structs that start with an AssayRecord. */
int assay_compare_by_record(const void *a, const void *b);
