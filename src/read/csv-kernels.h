/* Finds the cells and lines of CSV text, and checks that it is UTF-8, 64 bytes at a time. */
#pragma once

#include "base/isa.h"
#include "read/source.h"

/* A block of 64 bytes that needs a closer look. A bit lies inside the row that it is about, or on its end. */
typedef struct {
    size_t offset;
    uint64_t rough;   /* a cell is in quotes, or may have white space at an end */
    uint64_t escaped; /* it takes more than dropping the outer quotes to read a cell */
} AssayCsvNote;

typedef struct {
    /* The text starts where a row does. ASCII letters follow it, up to a whole block. */
    const char *bytes;
    size_t length;
    char separator;

    /* These need room for an entry for each separator, CR and LF, and 65 more. */
    uint32_t *ends;  /* offsets of the separators, CRs and LFs outside quotes; the first entry is -1 */
    uint32_t *lines; /* the entries of `ends` that are CRs or LFs */

    AssayCsvNote *notes; /* needs room for one for each block */

    size_t n_ends;
    size_t n_lines;
    size_t n_notes;
    size_t first_bad_byte; /* a NUL or invalid UTF-8; SIZE_MAX if there is none */
    bool has_text_after_quote;
    bool ends_in_quotes;
} AssayCsvSplit;

/* One column of some rows. */
typedef struct {
    const char *bytes;
    const uint32_t *ends;
    const uint32_t *firsts; /* for each row, the entry of `ends` before its cell */
    const AssayMask *rough;
    size_t n_rows;
} AssayCsvCut;

typedef struct {
    void (*split)(AssayCsvSplit *split);

    /* Cuts each row's cell, without its outer quotes. It leaves the last few rows, and returns how many it cut. */
    size_t (*cut)(const AssayCsvCut *job, AssayCells *cells);
} AssayCsvKernels;

ASSAY_DECLARE_KERNELS(AssayCsvKernels, assay_csv_kernels);
