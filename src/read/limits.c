#include "read/limits.h"

#include "base/error.h"

bool assay_check_row_count(uint32_t n_earlier, uint64_t n_more, GError **error) {
    return n_more <= ASSAY_MAX_ROWS - n_earlier ||
           ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("The file has more than the limit of 4 billion rows."));
}

bool assay_check_width(uint64_t n_columns, GError **error) {
    return n_columns <= ASSAY_MAX_COLUMNS ||
           ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("There are more than the limit of %d columns."), ASSAY_MAX_COLUMNS);
}

bool assay_check_row_size(uint64_t size, GError **error) {
    return size <= ASSAY_MAX_ROW_SIZE ||
           ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("A row is longer than the limit of %d MiB."),
                      ASSAY_MAX_ROW_SIZE >> 20);
}

bool assay_check_nesting(unsigned depth, GError **error) {
    return depth <= ASSAY_MAX_NESTING ||
           ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("The data is nested deeper than the limit of %d levels."),
                      ASSAY_MAX_NESTING);
}
