/* Finds the rows that have given values in some columns. Null equals null here. */
#pragma once

#include "base/workers.h"
#include "engine/sql/rows.h"

typedef struct AssayRowIndex AssayRowIndex;

/* With no columns, every row matches. Once cancelled, it gives an index that lacks rows. */
AssayRowIndex *assay_row_index_new(const AssayRows *rows, const size_t *columns, size_t n_columns,
                                   const AssayProgress *progress);
void assay_row_index_free(AssayRowIndex *index);

bool assay_row_index_is_on(const AssayRowIndex *index, const size_t *columns, size_t n_columns);

/* Rows count from 1 here, in order, and 0 is none. `parts` has a digest for each column. */
uint32_t assay_row_index_find(const AssayRowIndex *index, const AssayDigest *parts);

/* The same for some rows of a batch, with a vector for each column, none null there. */
void assay_row_index_find_all(const AssayRowIndex *index, AssayVector *const *keys, const AssayMask *rows,
                              uint32_t *found);
uint32_t assay_row_index_next(const AssayRowIndex *index, uint32_t row);

/* For each row, the first with the same key. */
uint32_t *assay_row_index_list_firsts(const AssayRowIndex *index);

/* Keys come in the order of their first rows. */
typedef struct {
    uint32_t *rows;   /* all of them, those of one key together, and then a 0 */
    uint32_t *starts; /* each group's place in that list, and then the number of rows */
    size_t n_groups;
} AssayGroups;

AssayGroups assay_row_index_group(const AssayRowIndex *index);
void assay_groups_clear(AssayGroups *groups);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayGroups, assay_groups_clear)
