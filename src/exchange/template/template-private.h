#pragma once

#include "exchange/template/template.h"
#include "model/references.h"
#include "report/workbook.h"

typedef enum {
    ASSAY_STYLE_TEXT, /* what is typed stays as it is, with its leading zeros */
    ASSAY_STYLE_NUMBER,
    ASSAY_STYLE_DAY,
    ASSAY_STYLE_MOMENT,
    ASSAY_STYLE_REQUIRED, /* these three are for headers */
    ASSAY_STYLE_OPTIONAL,
    ASSAY_STYLE_READ_ONLY,
    ASSAY_STYLE_TITLE,
    ASSAY_STYLE_WRAPPED,
    ASSAY_N_STYLES,
} AssayTemplateStyle;

typedef struct {
    const AssayExport *export;
    AssayWorkbook *workbook;
    AssayReferences *references;
    lxw_format *formats[ASSAY_N_STYLES];
    GHashTable *taken_names;
    GHashTable *sheet_names; /* by table */

    lxw_worksheet *lists; /* NULL until a drop-down needs it */
    size_t n_list_columns;
    GHashTable *list_ranges; /* by the field whose values they hold */
} AssayTemplate;

/* cells.c */
void assay_template_make_formats(AssayTemplate *template);
AssayTemplateStyle assay_template_style_of(const AssayField *type_giver);

/* Stores a number or a day as such if the style is its own and it reads back the same. False if it was cut. */
bool assay_template_write(const AssayTemplate *template, lxw_worksheet *sheet, uint32_t row, size_t column,
                          const char *text, AssayTemplateStyle style);

/* A sheet that is no table's. */
lxw_worksheet *assay_template_add_own_sheet(const AssayTemplate *template, const char *name);

/* "table.field", for a loss. */
char *assay_template_subject(AssayFieldRef field);

/* lists.c. Gives the field's column a drop-down, if its values come from a list. */
bool assay_template_add_drop_down(AssayTemplate *template, lxw_worksheet *sheet, AssayFieldRef field, GError **error);

/* rules.c */
void assay_template_list_rules(const AssayTemplate *template, lxw_worksheet *sheet);
