/* Works out a CSV file's separator and header from its first rows. */
#pragma once

#include "read/open.h"

typedef struct {
    char separator;
    bool has_separator_line;
    uint32_t header_row; /* 0 in a file without rows */
    uint32_t misplaced_header_row;
    size_t n_title_rows;
    uint64_t data_offset;
    size_t usual_row_size;
} AssayCsvLayout;

/* Appends the header's names to `columns`. */
bool assay_csv_find_layout(const AssayInput *input, const AssayOpening *opening, AssayCsvLayout *layout,
                           GPtrArray *columns, GError **error);

/* Refuses a row, or the start of one, that is past the limits. */
bool assay_csv_check_row(size_t size, size_t n_cells, GError **error);
