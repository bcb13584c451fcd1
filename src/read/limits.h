/* The limits that hold for every format. The checks set an error that names the limit. */
#pragma once

#include "base/text.h"

#define ASSAY_MAX_ROWS UINT32_C(4000000000)
#define ASSAY_MAX_ROW_SIZE (128 << 20)
#define ASSAY_MAX_COLUMNS 50000
#define ASSAY_MAX_NESTING 100
#define ASSAY_MAX_NAME_SIZE 4096 /* of a column, with the names of the objects around it */

bool assay_check_row_count(uint32_t n_earlier, uint64_t n_more, GError **error);
bool assay_check_row_size(uint64_t size, GError **error);
bool assay_check_width(uint64_t n_columns, GError **error);
bool assay_check_nesting(unsigned depth, GError **error);
