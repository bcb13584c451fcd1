/* The bulk of a worksheet, written as XML and packed as it comes. libxlsxwriter takes twenty times as long
 * for it, and cannot be cancelled while it packs. */
#pragma once

#include <xlsxwriter.h>

#include "report/zip-writer.h"

typedef struct AssaySheetRows AssaySheetRows;

AssaySheetRows *assay_sheet_rows_new(void);
void assay_sheet_rows_free(AssaySheetRows *rows);

/* Rows go from the top down, and a row's cells from left to right. Both count from 0. */
void assay_sheet_rows_begin(AssaySheetRows *rows, uint32_t row);
void assay_sheet_rows_add_number(AssaySheetRows *rows, size_t column, uint64_t number, lxw_format *format);
void assay_sheet_rows_add_decimal(AssaySheetRows *rows, size_t column, const char *digits, lxw_format *format);

/* False if the text had to be cut. */
bool assay_sheet_rows_add_text(AssaySheetRows *rows, size_t column, AssayText text, lxw_format *format);
void assay_sheet_rows_end(AssaySheetRows *rows);

/* All rows so far, packed. */
const AssayPiece *assay_sheet_rows_finish(AssaySheetRows *rows);
