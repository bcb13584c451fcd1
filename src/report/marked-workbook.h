/* The parts of the marked workbook: a summary, a sheet for each table, and a list of findings. */
#pragma once

#include "engine/clean/inputs.h"
#include "report/report.h"
#include "report/workbook.h"

/* Where a table's records with findings have gone. */
typedef struct {
    lxw_worksheet *sheet; /* NULL if the table has no data */
    GArray *rows;         /* entries (record-set.h): a record with its row in the sheet, from 0 */
    GArray *columns;      /* by outcome: the sheet's column of its field, or 0 */
} AssayMarkedTable;

typedef struct {
    const AssayReport *report;
    AssayWorkbook *workbook;
    AssayMarkedTable *tables;
    GPtrArray *remarks;      /* on what was left out or cut */
    GHashTable *taken_names; /* of sheets */
    GHashTable *sheet_names; /* by table */

    lxw_format *heading;
    lxw_format *text;
    lxw_format *faint;
    lxw_format *wrapped;
    lxw_format *count;
    lxw_format *link;
    lxw_format *cells[ASSAY_N_LEVELS];
    lxw_format *levels[ASSAY_N_LEVELS];
} AssayMarkedWorkbook;

/* marked-workbook.c. Widths count characters. */
void assay_marked_write_heading(const AssayMarkedWorkbook *marked, lxw_worksheet *sheet, uint32_t row, size_t column,
                                const char *title, double width);
void assay_marked_lay_out_list(lxw_worksheet *sheet, uint32_t last_row, size_t last_column, size_t n_fixed_columns);
lxw_color_t assay_marked_colour(AssayLevel level);

/* marked-data.c */
bool assay_marked_add_table(AssayMarkedWorkbook *marked, size_t table, GError **error);

/* marked-findings.c. After the tables, to which it links. */
bool assay_marked_list_findings(AssayMarkedWorkbook *marked, lxw_worksheet *sheet, GError **error);
