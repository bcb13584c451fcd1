/* Tells the titles above a header from records. Sorting a sheet with its header puts that among the
 * records, and skipping those above it would leave them unchecked. So a row counts as a record unless
 * something shows that it is none. */
#pragma once

#include "read/header.h"

/* Judges the rows before rows[header] by those after it. `fields` has the field, or NULL, for each of the
 * header's cells. */
bool assay_rows_are_titles(const AssayHeaderRow *rows, size_t n_rows, size_t header, const AssayTable *table,
                           const AssayField *const *fields);
