/* The workbook's list of findings, gravest first, each with a link to its cell. */
#include "engine/clean/cancel.h"
#include "engine/record-set.h"
#include "report/marked-workbook.h"
#include "report/wording.h"

enum { LEVEL, CODE, SUBJECT, ROW, VALUE, MESSAGE, HINT };
enum { MESSAGE_WIDTH = 50, HINT_WIDTH = 60 };

enum { MOST_OF_A_RULE = 1000, MOST_LINKS = 65530 /* Excel's limit */ };

typedef struct {
    const AssayMarkedWorkbook *marked;
    lxw_worksheet *sheet;
    uint32_t last_row;
    unsigned n_links;

    /* Of the rule in hand. */
    const AssayMarkedTable *table;
    const char *subject;
} List;

static const AssayMarkedTable *table_of(const AssayMarkedWorkbook *marked, const AssayOutcome *outcome) {
    for (guint t = 0; t < marked->report->results->tables->len; t++) {
        if (g_strcmp0(assay_results_table(marked->report->results, t)->label, outcome->table) == 0)
            return marked->tables[t].sheet ? &marked->tables[t] : NULL;
    }
    return NULL;
}

static char *address_of(const AssayMarkedTable *table, const AssayFinding *finding) {
    const uint64_t *rows = (const uint64_t *)(void *)table->rows->data;
    const size_t place = assay_search_by_record(rows, table->rows->len, finding->record);
    char cell[LXW_MAX_CELL_NAME_LENGTH];

    if (place == table->rows->len || assay_entry_record(rows[place]) != finding->record)
        return NULL;
    g_autoptr(GString) name = g_string_new(table->sheet->name);
    g_string_replace(name, "'", "''", 0);
    lxw_rowcol_to_cell(cell, (uint32_t)rows[place],
                       (lxw_col_t)g_array_index(table->columns, guint, finding->outcome_place));
    return g_strdup_printf("internal:'%s'!%s", name->str, cell);
}

static void begin_row(List *list, const AssayOutcome *outcome) {
    const AssayLevel level = outcome->rule->level;

    list->last_row++;
    assay_workbook_write_text(list->sheet, list->last_row, LEVEL, assay_text(assay_level_title(level)),
                              list->marked->levels[level]);
    assay_workbook_write_text(list->sheet, list->last_row, CODE, assay_text(outcome->rule->code), list->marked->text);
    assay_workbook_write_text(list->sheet, list->last_row, SUBJECT, assay_text(list->subject), list->marked->text);
}

static void write_finding(const AssayFinding *finding, void *data) {
    List *list = data;
    g_autofree char *address = list->table && list->n_links < MOST_LINKS ? address_of(list->table, finding) : NULL;

    const size_t n_message_lines = assay_workbook_count_lines(finding->message, MESSAGE_WIDTH);
    const size_t n_hint_lines = assay_workbook_count_lines(finding->hint, HINT_WIDTH);
    begin_row(list, finding->outcome);
    assay_workbook_fit_row(list->sheet, list->last_row, MAX(n_message_lines, n_hint_lines));
    if (address) {
        worksheet_write_url(list->sheet, list->last_row, ROW, address, NULL);
        list->n_links++;
    }
    if (finding->row > 0)
        worksheet_write_number(list->sheet, list->last_row, ROW, finding->row,
                               address ? list->marked->link : list->marked->count);
    assay_workbook_write_text(list->sheet, list->last_row, VALUE, finding->value, list->marked->text);
    assay_workbook_write_text(list->sheet, list->last_row, MESSAGE, finding->message, list->marked->wrapped);
    assay_workbook_write_text(list->sheet, list->last_row, HINT, finding->hint, list->marked->wrapped);
}

bool assay_marked_list_findings(AssayMarkedWorkbook *marked, lxw_worksheet *sheet, GError **error) {
    const AssayResults *results = marked->report->results;
    const unsigned n_failed = assay_results_tally(results).rules[ASSAY_STATUS_FAILED];
    const size_t most = CLAMP((ASSAY_SHEET_ROWS - 1) / MAX(n_failed, 1), 1, MOST_OF_A_RULE + 1) - 1;
    g_autoptr(GArray) places = assay_results_by_gravity(results);
    List list = {marked, sheet};

    assay_marked_write_heading(marked, sheet, 0, LEVEL, _("Level"), 10);
    assay_marked_write_heading(marked, sheet, 0, CODE, _("Code"), 12);
    assay_marked_write_heading(marked, sheet, 0, SUBJECT, _("About"), 28);
    assay_marked_write_heading(marked, sheet, 0, ROW, _("Row"), 11);
    assay_marked_write_heading(marked, sheet, 0, VALUE, _("Value"), 24);
    assay_marked_write_heading(marked, sheet, 0, MESSAGE, _("Message"), MESSAGE_WIDTH);
    assay_marked_write_heading(marked, sheet, 0, HINT, _("Hint"), HINT_WIDTH);
    for (guint p = 0; p < n_failed; p++) {
        const guint place = g_array_index(places, guint, p);
        const AssayOutcome *outcome = assay_results_outcome(results, place);
        g_autofree char *subject = assay_outcome_subject(outcome);
        list.table = table_of(marked, outcome);
        list.subject = subject;
        if (!assay_may_go_on(marked->report->progress, error) ||
            !assay_findings_list(results, place, 0, most, write_finding, &list, error))
            return false;
        if (outcome->failures > most) {
            g_autofree char *more = assay_count_more(outcome->failures - most);
            begin_row(&list, outcome);
            assay_workbook_write_text(sheet, list.last_row, MESSAGE, assay_text(more), marked->faint);
        }
    }
    assay_marked_lay_out_list(sheet, list.last_row, HINT, 0);
    return true;
}
