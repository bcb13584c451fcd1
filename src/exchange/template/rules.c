/* The sheet that says what the tables are for, and what their data must meet. */
#include "base/error.h"
#include "design/rule-list.h"
#include "exchange/template/template-private.h"

static const struct {
    AssayQcColumn column;
    const char *title;
    size_t width;
} columns[] = {
    {ASSAY_QC_TABLE, N_("Table"), 20},
    {ASSAY_QC_FIELD, N_("Field"), 20},
    {ASSAY_QC_CODE, N_("Code"), 12},
    {ASSAY_QC_LEVEL, N_("Level"), 10},
    {ASSAY_QC_NAME, N_("Name"), 36},
    {ASSAY_QC_MESSAGE, N_("Message"), 48},
    {ASSAY_QC_EXPRESSION, N_("Expression"), 56},
    {ASSAY_QC_DESCRIPTION, N_("Description"), 48},
};

/* Returns the next free row. */
static uint32_t write_introduction(const AssayTemplate *template, lxw_worksheet *sheet) {
    const AssayProject *project = template->export->project;
    uint32_t row = 0;

    worksheet_set_row(sheet, row, 26, NULL);
    assay_template_write(template, sheet, row++, 0, project->name ? project->name : _("Rules"), ASSAY_STYLE_TITLE);
    if (project->description)
        assay_template_write(template, sheet, row++, 0, project->description, ASSAY_STYLE_TEXT);
    assay_template_write(template, sheet, row++, 0,
                         _("Fill in each table’s sheet, and keep its name and its first row. Dark headers mark the "
                           "required fields. Point at a header to read its note."),
                         ASSAY_STYLE_TEXT);
    row++;
    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        if (!assay_table_takes_data(table))
            continue;
        assay_template_write(template, sheet, row, 0, g_hash_table_lookup(template->sheet_names, table),
                             ASSAY_STYLE_OPTIONAL);
        assay_template_write(template, sheet, row++, 1, table->description, ASSAY_STYLE_TEXT);
    }
    return row + 1;
}

static void write_rule(const AssayTemplate *template, lxw_worksheet *sheet, uint32_t row, const AssayQcLine *line) {
    size_t n_lines = 1;

    for (size_t c = 0; c < G_N_ELEMENTS(columns); c++) {
        const char *text = line->texts[columns[c].column];
        assay_template_write(template, sheet, row, c, text, ASSAY_STYLE_WRAPPED);
        n_lines = MAX(n_lines, assay_workbook_count_lines(assay_text(text), columns[c].width));
    }
    assay_workbook_fit_row(sheet, row, n_lines);
}

void assay_template_list_rules(const AssayTemplate *template, lxw_worksheet *sheet) {
    const AssayProject *project = template->export->project;
    g_autoptr(AssayQcList) list = assay_qc_list_new(project, NULL);
    g_autoptr(GPtrArray) lines =
        assay_qc_list_query(list, &(AssayQcQuery){.is_sorted = true, .sort_by = ASSAY_QC_TABLE});
    const uint32_t header = write_introduction(template, sheet);
    uint32_t row = header;

    for (size_t c = 0; c < G_N_ELEMENTS(columns); c++) {
        worksheet_set_column(sheet, (lxw_col_t)c, (lxw_col_t)c, (double)columns[c].width, NULL);
        assay_template_write(template, sheet, header, c, _(columns[c].title), ASSAY_STYLE_REQUIRED);
    }
    for (guint i = 0; i < lines->len; i++) {
        const AssayQcLine *line = lines->pdata[i];
        if (line->rule->enabled)
            write_rule(template, sheet, ++row, line);
    }
    worksheet_autofilter(sheet, header, 0, row, G_N_ELEMENTS(columns) - 1);
    worksheet_set_landscape(sheet);
    worksheet_fit_to_pages(sheet, 1, 0);
}
