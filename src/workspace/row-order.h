/* The records of a table that a grid shows, in the order in which it does. An order never changes. */
#pragma once

#include "engine/record-map.h"
#include "workspace/table-data.h"

#define ASSAY_NO_POSITION UINT32_MAX

typedef struct {
    uint32_t count;
    AssayRecord *records; /* NULL if they are those from 1 to `count` */

    /* Of the data that it was made for. */
    AssayRecord last;
    AssayRecord n_deleted;
} AssayRowOrder;

typedef struct {
    size_t column;
    bool is_descending;
    const char *date_spelling; /* may be NULL */
} AssaySorting;

/* The records that `wanted` has, or with NULL all, in the file's order. */
AssayRowOrder *assay_row_order_new(const AssayTableData *data, const AssayRecordMap *wanted);

/* sort.c. Numbers and dates go by their value and before any text; empty cells come last either way. Blocks. */
AssayRowOrder *assay_row_order_new_sorted(const AssayTableData *data, const AssayRecordMap *wanted,
                                          const AssaySorting *sorting, AssayProgress *progress, GError **error);

/* After edits: rows stay where they are, deleted ones go, and added ones come last. */
AssayRowOrder *assay_row_order_follow(const AssayRowOrder *order, const AssayTableData *data);

AssayRowOrder *assay_row_order_ref(const AssayRowOrder *order);
void assay_row_order_unref(AssayRowOrder *order);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayRowOrder, assay_row_order_unref)

static inline AssayRecord assay_row_order_at(const AssayRowOrder *order, uint32_t position) {
    return order->records ? order->records[position] : position + 1;
}

uint32_t assay_row_order_find(const AssayRowOrder *order, AssayRecord record);

/* The next position after `from` whose record is in the map, going round at the end and so back to `from`. */
uint32_t assay_row_order_seek(const AssayRowOrder *order, uint32_t from, bool backwards, const AssayRecordMap *map);
