/* An Excel workbook that reaches its output whole, or gives an error. */
#pragma once

#include <xlsxwriter.h>

#include "report/sheet-rows.h"

/* Excel's limits. */
#define ASSAY_SHEET_ROWS 1048576
#define ASSAY_SHEET_COLUMNS 16384

typedef struct AssayWorkbook AssayWorkbook;

/* With `in_row_order`, each sheet must be filled from the top down, and its cells take no memory. */
AssayWorkbook *assay_workbook_new(bool in_row_order, GError **error);
void assay_workbook_free(AssayWorkbook *workbook);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayWorkbook, assay_workbook_free)

/* For formats and names. Do not close it. */
lxw_workbook *assay_workbook_book(const AssayWorkbook *workbook);

/* The name is cut and changed as far as Excel demands, and numbered if it is taken. NULL if no
 * temporary file can be made, which assay_workbook_finish() reports. */
lxw_worksheet *assay_workbook_add_sheet(AssayWorkbook *workbook, const char *name);

/* Always as text, never as a formula. What is too long for a cell ends in "…", and false is returned. */
bool assay_workbook_write_text(lxw_worksheet *sheet, uint32_t row, size_t column, AssayText text, lxw_format *format);

/* For rows in bulk, below those that the sheet has, which must be one at least. The workbook owns them. */
AssaySheetRows *assay_workbook_append_rows(AssayWorkbook *workbook, const lxw_worksheet *sheet);

/* Makes a row as tall as so many lines. A width counts characters. */
void assay_workbook_fit_row(lxw_worksheet *sheet, uint32_t row, size_t n_lines);

static inline size_t assay_workbook_count_lines(AssayText text, size_t width) {
    return 1 + assay_text_count_characters(text) / width;
}

/* A note that shows when the pointer rests on the cell, with room for so many lines. The text may be changed. */
void assay_workbook_write_comment(lxw_worksheet *sheet, uint32_t row, size_t column, GString *text, size_t n_lines);

/* The caller commits the output. */
bool assay_workbook_finish(AssayWorkbook *workbook, AssayOutput *output, GError **error);
