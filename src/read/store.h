/* Where the formats that can only be read from start to end put their cells. They go to a temporary
 * file in blocks of columns, from which any number of scans and fetches are cheap. */
#pragma once

#include "read/typed.h"

/* One thread fills it. Once it is finished, any number may read it. */
typedef struct AssayStore AssayStore;

/* Several stores may share a spool. */
AssayStore *assay_store_new(AssayInput *spool, const AssayReadOptions *options);
AssayStore *assay_store_ref(AssayStore *store);
void assay_store_unref(AssayStore *store);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayStore, assay_store_unref)

/* Sets a cell of the row in hand, whose text is sound (typed.h). It may replace one. */
void assay_store_put(AssayStore *store, size_t column, AssayCellKind kind, AssayText text);

bool assay_store_end_record(AssayStore *store, GError **error);

/* For a sheet: a blank row is left out. Rows count from 1, and ascend. */
bool assay_store_end_row(AssayStore *store, uint32_t row, GError **error);

/* Whether it has all that the options' sample needs. */
bool assay_store_has_enough(const AssayStore *store);

bool assay_store_is_empty(const AssayStore *store);
bool assay_store_finish(AssayStore *store, GError **error);

/* Adds the records of another store on the same spool; both are finished. Takes over `columns`,
 * which says where each of the other's columns goes, or is negative to leave it out. */
bool assay_store_join(AssayStore *store, const AssayStore *other, int *columns, GError **error);

/* store-source.c. A source whose header is found among the rows. */
AssaySource *assay_store_open_sheet(AssayStore *store, const AssayOpening *opening, GError **error);

/* A source whose every row is a record. `names` may be NULL. */
AssaySource *assay_store_open_records(AssayStore *store, const GPtrArray *names, const AssayOpening *opening);
