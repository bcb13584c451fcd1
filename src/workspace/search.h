/* Find and replace. */
#pragma once

#include "workspace/row-order.h"

#define ASSAY_ALL_COLUMNS SIZE_MAX

typedef struct {
    char *text; /* empty finds empty cells, if whole cells are wanted */
    bool matches_case;
    bool whole_cells;
    size_t column;
} AssaySought;

/* They never change, and any thread may use them. */
typedef struct {
    AssaySought query;
    AssayTableData *data;
    AssayRowOrder *order;
    GArray *cells; /* entries (record-set.h) with the column, in order */
    AssayRecordMap records;
} AssayMatches;

/* Searches the rows that the order shows. Blocks. */
AssayMatches *assay_search(const AssayTableData *data, const AssayRowOrder *order, const AssaySought *query,
                           AssayProgress *progress, GError **error);
AssayMatches *assay_matches_ref(const AssayMatches *matches);
void assay_matches_unref(AssayMatches *matches);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayMatches, assay_matches_unref)

bool assay_matches_has(const AssayMatches *matches, AssayRecord record, size_t column);

/* Moves to the next match, going round at the end. False if there is none. */
bool assay_matches_step(const AssayMatches *matches, bool backwards, uint32_t *position, size_t *column);

/* In one cell or, if the record is 0, in all that may be edited. Blocks. */
AssayLayer *assay_matches_replace(const AssayMatches *matches, AssayRecord record, size_t column,
                                  const char *replacement, AssayProgress *progress, GError **error);
