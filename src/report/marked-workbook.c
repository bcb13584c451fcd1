#include "report/marked-workbook.h"

#include "engine/clean/cancel.h"
#include "read/workbook/sheet-name.h"
#include "report/facts.h"
#include "report/wording.h"

enum { INK = 0x1D2125, FAINT = 0x59626B, HEADING = 0x3D4852, LINK = 0x1A5FB4, GREEN = 0x17693F, AMBER = 0x735600 };

/* The same as in the HTML report. */
static const struct {
    lxw_color_t mark;
    lxw_color_t on_mark;
    lxw_color_t tint;
} colours[ASSAY_N_LEVELS] = {
    [ASSAY_LEVEL_INFO] = {0x4A90E2, LXW_COLOR_WHITE, 0xCFE3FA},
    [ASSAY_LEVEL_WARNING] = {0xF2C230, INK, 0xFFF0B3},
    [ASSAY_LEVEL_ERROR] = {0xE8590C, LXW_COLOR_WHITE, 0xFFD3B0},
    [ASSAY_LEVEL_BLOCKER] = {0x8C1220, LXW_COLOR_WHITE, 0xF5B0B7},
};

enum { CODE, SUBJECT, LEVEL, STATUS, COUNT, MESSAGE };
enum { MESSAGE_WIDTH = 76 };

lxw_color_t assay_marked_colour(AssayLevel level) {
    return colours[level].mark;
}

/* What is typed into such a cell stays as it is typed. */
static lxw_format *new_text_format(const AssayMarkedWorkbook *marked, lxw_color_t colour, lxw_color_t background) {
    lxw_format *format = workbook_add_format(assay_workbook_book(marked->workbook));

    format_set_num_format(format, "@");
    format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    format_set_font_color(format, colour);
    if (background)
        format_set_bg_color(format, background);
    return format;
}

static void make_formats(AssayMarkedWorkbook *marked) {
    marked->heading = new_text_format(marked, LXW_COLOR_WHITE, HEADING);
    format_set_bold(marked->heading);
    marked->text = new_text_format(marked, INK, 0);
    marked->faint = new_text_format(marked, FAINT, 0);
    marked->wrapped = new_text_format(marked, INK, 0);
    format_set_text_wrap(marked->wrapped);
    marked->link = new_text_format(marked, LINK, 0);
    format_set_underline(marked->link, LXW_UNDERLINE_SINGLE);
    format_set_num_format(marked->link, "#,##0");
    format_set_align(marked->link, LXW_ALIGN_CENTER);
    marked->count = new_text_format(marked, INK, 0);
    format_set_num_format(marked->count, "#,##0");
    format_set_align(marked->count, LXW_ALIGN_CENTER);
    for (AssayLevel level = 0; level < ASSAY_N_LEVELS; level++) {
        marked->cells[level] = new_text_format(marked, INK, colours[level].tint);
        marked->levels[level] = new_text_format(marked, colours[level].on_mark, colours[level].mark);
        format_set_bold(marked->levels[level]);
    }
}

void assay_marked_write_heading(const AssayMarkedWorkbook *marked, lxw_worksheet *sheet, uint32_t row, size_t column,
                                const char *title, double width) {
    assay_workbook_write_text(sheet, row, column, assay_text(title), marked->heading);
    worksheet_set_column(sheet, (lxw_col_t)column, (lxw_col_t)column, width, NULL);
}

static void fit_to_page(lxw_worksheet *sheet) {
    worksheet_set_landscape(sheet);
    worksheet_fit_to_pages(sheet, 1, 0);
    worksheet_ignore_errors(sheet, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576");
}

void assay_marked_lay_out_list(lxw_worksheet *sheet, uint32_t last_row, size_t last_column, size_t n_fixed_columns) {
    worksheet_autofilter(sheet, 0, 0, last_row, (lxw_col_t)last_column);
    worksheet_freeze_panes(sheet, 1, (lxw_col_t)n_fixed_columns);
    worksheet_repeat_rows(sheet, 0, 0);
    fit_to_page(sheet);
}

static void write_string(lxw_worksheet *sheet, uint32_t row, size_t column, const char *text, lxw_format *format) {
    assay_workbook_write_text(sheet, row, column, assay_text(text), format);
}

/* Returns the next free row, as do the two below. */
static uint32_t write_verdict(const AssayMarkedWorkbook *marked, lxw_worksheet *sheet) {
    const AssayVerdict verdict = assay_report_verdict(marked->report);
    const AssayTally tally = assay_results_tally(marked->report->results);
    const lxw_color_t colour = verdict == ASSAY_VERDICT_READY     ? GREEN
                               : verdict == ASSAY_VERDICT_BLOCKED ? colours[ASSAY_LEVEL_BLOCKER].mark
                                                                  : AMBER;
    lxw_format *large = new_text_format(marked, colour, 0);
    g_autofree char *explanation = assay_report_explain(marked->report);
    g_autofree char *rules = assay_tally_describe_rules(&tally);

    format_set_bold(large);
    format_set_font_size(large, 24);
    worksheet_set_tab_color(sheet, colour);
    worksheet_set_row(sheet, 0, 34, NULL);
    write_string(sheet, 0, 0, assay_verdict_title(verdict), large);
    write_string(sheet, 1, 0, explanation, marked->text);
    write_string(sheet, 2, 0, rules, marked->faint);
    for (guint r = 0; r < marked->remarks->len; r++)
        write_string(sheet, 3 + r, 0, marked->remarks->pdata[r], new_text_format(marked, AMBER, 0));
    return 4 + marked->remarks->len;
}

static uint32_t write_facts(const AssayMarkedWorkbook *marked, lxw_worksheet *sheet, uint32_t row) {
    g_autoptr(GArray) facts = assay_report_facts(marked->report);
    const GPtrArray *notices = marked->report->results->notices;

    for (guint f = 0; f < facts->len; f++, row++) {
        write_string(sheet, row, 0, g_array_index(facts, AssayFact, f).label, marked->faint);
        write_string(sheet, row, 1, g_array_index(facts, AssayFact, f).value, marked->text);
    }
    for (guint n = 0; n < notices->len; n++, row++) {
        write_string(sheet, row, 0, _("Notice"), marked->faint);
        write_string(sheet, row, 1, notices->pdata[n], marked->text);
    }
    return row + 1;
}

static void write_rules(const AssayMarkedWorkbook *marked, lxw_worksheet *sheet, uint32_t row) {
    const AssayResults *results = marked->report->results;
    g_autoptr(GArray) places = assay_results_by_gravity(results);

    assay_marked_write_heading(marked, sheet, row, CODE, _("Code"), 24);
    assay_marked_write_heading(marked, sheet, row, SUBJECT, _("About"), 32);
    assay_marked_write_heading(marked, sheet, row, LEVEL, _("Level"), 10);
    assay_marked_write_heading(marked, sheet, row, STATUS, _("Status"), 10);
    assay_marked_write_heading(marked, sheet, row, COUNT, _("Findings"), 11);
    assay_marked_write_heading(marked, sheet, row, MESSAGE, _("Message"), MESSAGE_WIDTH);
    for (guint p = 0; p < places->len; p++) {
        const AssayOutcome *outcome = assay_results_outcome(results, g_array_index(places, guint, p));
        const bool has_failed = outcome->status == ASSAY_STATUS_FAILED;
        lxw_format *format = has_failed || outcome->reason ? marked->wrapped : marked->faint;
        g_autofree char *subject = assay_outcome_subject(outcome);
        write_string(sheet, ++row, CODE, outcome->rule->code, format);
        write_string(sheet, row, SUBJECT, subject, format);
        write_string(sheet, row, LEVEL, assay_level_title(outcome->rule->level),
                     has_failed ? marked->levels[outcome->rule->level] : format);
        write_string(sheet, row, STATUS, assay_status_title(outcome->status),
                     outcome->reason ? marked->cells[ASSAY_LEVEL_WARNING] : format);
        if (has_failed)
            worksheet_write_number(sheet, row, COUNT, (double)outcome->failures, marked->count);
        const char *message = outcome->reason ? outcome->reason : assay_outcome_title(outcome);
        write_string(sheet, row, MESSAGE, message, format);
        assay_workbook_fit_row(sheet, row, assay_workbook_count_lines(assay_text(message), MESSAGE_WIDTH));
    }
}

/* A table has the first claim to its name, so that the workbook can be corrected and checked again. */
static lxw_worksheet *add_own_sheet(const AssayMarkedWorkbook *marked, const char *name) {
    g_autofree char *free_name = assay_sheet_name_take(marked->taken_names, name);

    return assay_workbook_add_sheet(marked->workbook, free_name);
}

static bool fill(AssayMarkedWorkbook *marked, GError **error) {
    const AssayResults *results = marked->report->results;
    lxw_worksheet *summary = add_own_sheet(marked, _("Summary"));
    lxw_worksheet *findings = add_own_sheet(marked, _("Findings"));

    if (!summary || !findings)
        return true; /* finishing says why */
    make_formats(marked);
    for (guint t = 0; t < results->tables->len; t++) {
        const AssaySource *source = assay_results_source(results, t);
        assay_progress_expect(marked->report->progress, source ? source->work : 0);
    }
    for (guint t = 0; t < results->tables->len; t++) {
        if (!assay_marked_add_table(marked, t, error))
            return false;
    }
    if (!assay_marked_list_findings(marked, findings, error))
        return false;
    write_rules(marked, summary, write_facts(marked, summary, write_verdict(marked, summary)));
    worksheet_gridlines(summary, LXW_HIDE_ALL_GRIDLINES);
    fit_to_page(summary);
    return assay_may_go_on(marked->report->progress, error);
}

bool assay_write_marked_workbook(const AssayReport *report, AssayOutput *output, GError **error) {
    g_autoptr(AssayWorkbook) workbook = assay_workbook_new(true, error);
    g_autofree AssayMarkedTable *tables = g_new0(AssayMarkedTable, report->results->tables->len);
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) taken_names = assay_sheet_names_new();
    g_autoptr(GHashTable) sheet_names = assay_sheet_names_take_for_tables(taken_names, report->results->project);
    AssayMarkedWorkbook marked = {report, workbook, tables, remarks, taken_names, sheet_names};
    const bool is_written = workbook && fill(&marked, error) && assay_workbook_finish(workbook, output, error);

    for (guint t = 0; t < report->results->tables->len; t++) {
        g_clear_pointer(&tables[t].rows, g_array_unref);
        g_clear_pointer(&tables[t].columns, g_array_unref);
    }
    for (guint r = 0; is_written && report->notices && r < remarks->len; r++)
        g_ptr_array_add(report->notices, g_strdup(remarks->pdata[r]));
    return is_written;
}
