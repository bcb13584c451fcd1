/* Reads whole columns of cells that are spelt in the commonest way. Each function returns the rows
 * that it read; the others, which it leaves at 0, are for the general readers to judge.
 * Arrays of results have room for whole words of rows (assay_lanes()). */
#pragma once

#include "base/isa.h"
#include "base/mask.h"
#include "base/text.h"

typedef struct {
    /* An optional minus, then digits with at most one `mark`, which may be 0 for none. */
    AssayMask (*read_numbers)(const AssayText *texts, size_t n_rows, char mark, int64_t *units, uint8_t *scales);

    AssayMask (*read_dates)(const AssayText *texts, size_t n_rows, int64_t *days);

    /* With whole seconds, and in UTC. */
    AssayMask (*read_datetimes)(const AssayText *texts, size_t n_rows, int64_t *microseconds);

    AssayMask (*read_booleans)(const AssayText *texts, size_t n_rows, AssayMask *truth);

    /* Addresses of ASCII letters, digits, dots, hyphens and underscores. */
    AssayMask (*find_plain_emails)(const AssayText *texts, size_t n_rows);

    AssayMask (*find_longer)(const AssayText *texts, size_t n_rows, size_t bytes);
} AssayCellKernels;

ASSAY_DECLARE_KERNELS(AssayCellKernels, assay_cell_kernels);
