/* Works out a CSV file's separator and header from its first rows. */
#pragma once

#include "read/open.h"

typedef struct {
    char separator;
    bool has_separator_line;
    uint64_t data_offset;
    size_t usual_row_size;
} AssayCsvLayout;

/* Gives the source its header, if the file has any row. */
bool assay_csv_find_layout(const AssayInput *input, const AssayOpening *opening, AssayCsvLayout *layout,
                           AssaySource *source, GError **error);

/* Refuses a row, or the start of one, that is past the limits. */
bool assay_csv_check_row(size_t size, size_t n_cells, GError **error);
