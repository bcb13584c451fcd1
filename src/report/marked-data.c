/* A table's cells as they stand, coloured and annotated where they have findings. */
#include "engine/clean/annotator.h"
#include "engine/clean/cancel.h"
#include "engine/clean/levels.h"
#include "engine/record-set.h"
#include "report/marked-workbook.h"
#include "report/notes.h"
#include "report/wording.h"

enum { COLUMN_ROW, COLUMN_LEVEL, FIRST_DATA_COLUMN };
enum { N_NOTE_COLUMNS = 4, NARROWEST = 8, WIDEST = 48, FILTER_BUTTON = 4, LONGEST_COMMENT = 1000, COMMENT_WIDTH = 45 };

/* Spreadsheets get very slow with more. */
enum { MOST_COMMENTS = 10000 };

typedef struct {
    AssayMarkedWorkbook *marked;
    AssayMarkedTable *table;
    AssayAnnotator *annotator;
    const GArray *columns;
    guint *places; /* by the source's column: its own in the sheet, or 0 */
    double *widths;
    bool only_flagged;
    AssayArena arena;
    GString *note;
    AssaySheetRows *rows;

    uint32_t last_row;
    uint64_t n_comments; /* wanted */
    uint64_t n_cut;
    bool is_full;
} Sheet;

static void write_text(Sheet *sheet, size_t column, AssayText text, lxw_format *format) {
    sheet->n_cut += !assay_sheet_rows_add_text(sheet->rows, column, text, format);
}

static size_t column_of(const Sheet *sheet, const AssayFinding *finding) {
    const int column = assay_annotator_column_of(sheet->annotator, finding);
    return column >= 0 && sheet->places[column] > 0 ? sheet->places[column] : COLUMN_LEVEL;
}

/* Gives the gravest level among the findings of a cell, if it has any. */
static bool annotate(Sheet *sheet, size_t column, const AssayFinding *findings, size_t count, AssayLevel *level) {
    GString *comment = g_string_truncate(sheet->note, 0);
    size_t n_lines = 0;

    *level = ASSAY_LEVEL_INFO;
    for (const AssayFinding *finding = findings; finding < findings + count; finding++) {
        if (column_of(sheet, finding) != column)
            continue;
        const AssayRule *rule = finding->outcome->rule;
        *level = MAX(*level, rule->level);
        g_array_index(sheet->table->columns, guint, finding->outcome_place) = (guint)column;
        n_lines++;
        if (sheet->n_comments >= MOST_COMMENTS || comment->len > (size_t)4 * LONGEST_COMMENT)
            continue;

        const size_t before = comment->len;
        const AssayText lines[] = {assay_text(rule->code), finding->message, finding->hint};
        g_string_append_printf(comment, before > 0 ? "\n\n%s · " : "%s · ", assay_level_title(rule->level));
        for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
            g_autofree char *line = assay_text_excerpt(lines[l], LONGEST_COMMENT);
            g_string_append_printf(comment, l > 0 && *line ? "\n%s" : "%s", line);
        }
        n_lines += 3 + (comment->len - before) / COMMENT_WIDTH;
    }
    if (n_lines > 0 && sheet->n_comments++ < MOST_COMMENTS)
        assay_workbook_write_comment(sheet->table->sheet, sheet->last_row, column, comment, n_lines);
    return n_lines > 0;
}

static void write_level(Sheet *sheet, const AssayFinding *findings, size_t count) {
    AssayLevel level = ASSAY_LEVEL_INFO;
    const uint64_t entry = assay_record_entry(findings->record, sheet->last_row);

    g_array_append_val(sheet->table->rows, entry);
    annotate(sheet, COLUMN_LEVEL, findings, count, &level);
    level = assay_notes_level(findings, count);
    write_text(sheet, COLUMN_LEVEL, assay_text(assay_level_title(level)), sheet->marked->levels[level]);
}

static void write_notes(Sheet *sheet, const AssayFinding *findings, size_t count) {
    assay_notes_append_codes(g_string_truncate(sheet->note, 0), findings, count);
    write_text(sheet, FIRST_DATA_COLUMN + sheet->columns->len, assay_text_of_buffer(sheet->note), sheet->marked->faint);
    assay_notes_append_messages(g_string_truncate(sheet->note, 0), findings, count);
    write_text(sheet, FIRST_DATA_COLUMN + sheet->columns->len + 1, assay_text_of_buffer(sheet->note),
               sheet->marked->faint);
}

static void write_record(Sheet *sheet, const AssayCells *cells, size_t row, const AssayFinding *findings,
                         size_t count) {
    if (count > 0)
        write_level(sheet, findings, count);
    for (guint c = 0; c < sheet->columns->len; c++) {
        const AssayText text = cells[c].texts[row];
        AssayLevel level = ASSAY_LEVEL_INFO;
        const bool is_flagged = count > 0 && annotate(sheet, FIRST_DATA_COLUMN + c, findings, count, &level);
        if (is_flagged || text.length > 0)
            write_text(sheet, FIRST_DATA_COLUMN + c, text,
                       is_flagged ? sheet->marked->cells[level] : sheet->marked->text);
        if (sheet->last_row <= ASSAY_BATCH_ROWS) {
            const double width = 1.1 * (double)assay_text_count_characters(text) + 2;
            sheet->widths[c] = MAX(sheet->widths[c], width);
        }
    }
    if (count > 0)
        write_notes(sheet, findings, count);
}

static bool write_batch(const AssayBatch *batch, G_GNUC_UNUSED unsigned worker, void *data) {
    Sheet *sheet = data;
    size_t n_findings = 0;
    const AssayFinding *findings = assay_annotator_describe(sheet->annotator, batch, &n_findings);

    assay_arena_reset(&sheet->arena);
    AssayCells *cells = ASSAY_ARENA_NEW(&sheet->arena, AssayCells, sheet->columns->len);
    for (guint c = 0; c < sheet->columns->len; c++) {
        cells[c].texts = ASSAY_ARENA_NEW(&sheet->arena, AssayText, batch->n_rows);
        batch->read_column(batch, g_array_index(sheet->columns, guint, c), &cells[c]);
    }
    for (size_t row = 0, first = 0; row < batch->n_rows && !sheet->is_full; row++) {
        const AssayFinding *own = first < n_findings ? findings + first : NULL;
        const size_t count = own ? assay_notes_count(own, n_findings - first, batch->records[row]) : 0;
        first += count;
        if (count == 0 && sheet->only_flagged)
            continue;
        assay_sheet_rows_begin(sheet->rows, ++sheet->last_row);
        assay_sheet_rows_add_number(sheet->rows, COLUMN_ROW, batch->rows[row], sheet->marked->count);
        write_record(sheet, cells, row, own, count);
        assay_sheet_rows_end(sheet->rows);
        sheet->is_full = sheet->last_row == ASSAY_SHEET_ROWS - 1;
    }
    return !sheet->is_full && !assay_progress_is_cancelled(sheet->marked->report->progress);
}

static void write_header(Sheet *sheet, const AssaySource *source) {
    lxw_worksheet *page = sheet->table->sheet;
    const size_t past_data = FIRST_DATA_COLUMN + sheet->columns->len;

    assay_marked_write_heading(sheet->marked, page, 0, COLUMN_ROW, ASSAY_NOTE_ROW, 13);
    assay_marked_write_heading(sheet->marked, page, 0, COLUMN_LEVEL, ASSAY_NOTE_LEVEL, 14);
    for (guint c = 0; c < sheet->columns->len; c++) {
        const AssayText name = assay_text(source->columns->pdata[g_array_index(sheet->columns, guint, c)]);
        sheet->places[g_array_index(sheet->columns, guint, c)] = FIRST_DATA_COLUMN + c;
        sheet->widths[c] = (double)assay_text_count_characters(name) + FILTER_BUTTON;
        assay_workbook_write_text(page, 0, FIRST_DATA_COLUMN + c, name, sheet->marked->heading);
    }
    assay_marked_write_heading(sheet->marked, page, 0, past_data, ASSAY_NOTE_CODES, 16);
    assay_marked_write_heading(sheet->marked, page, 0, past_data + 1, ASSAY_NOTE_MESSAGES, 70);
}

static void lay_out(const Sheet *sheet, AssayLevelCounts counts) {
    for (guint c = 0; c < sheet->columns->len; c++)
        worksheet_set_column(sheet->table->sheet, (lxw_col_t)(FIRST_DATA_COLUMN + c),
                             (lxw_col_t)(FIRST_DATA_COLUMN + c), CLAMP(sheet->widths[c], NARROWEST, WIDEST),
                             sheet->marked->text);
    for (AssayLevel level = 0; level < ASSAY_N_LEVELS; level++) {
        if (counts.at_level[level] > 0)
            worksheet_set_tab_color(sheet->table->sheet, assay_marked_colour(level));
    }
    assay_marked_lay_out_list(sheet->table->sheet, sheet->last_row, sheet->columns->len + N_NOTE_COLUMNS - 1,
                              FIRST_DATA_COLUMN);
}

static void remark_on_limits(const Sheet *sheet, const AssayTableSummary *table, uint64_t n_flagged) {
    GPtrArray *remarks = sheet->marked->remarks;
    g_autofree char *all = assay_count_records(table->n_records);
    g_autofree char *shown = assay_group_digits(sheet->last_row);
    g_autofree char *flagged = assay_group_digits(n_flagged);
    g_autofree char *comments = assay_group_digits(MOST_COMMENTS);
    g_autofree char *cut = assay_group_digits(sheet->n_cut);

    if (sheet->only_flagged && sheet->last_row == n_flagged)
        g_ptr_array_add(
            remarks,
            g_strdup_printf(
                _("Table “%s” has %s, more than Excel’s row limit. The workbook holds only the %s with findings."),
                table->label, all, flagged));
    else if (sheet->only_flagged)
        g_ptr_array_add(remarks, g_strdup_printf(_("Table “%s” has %s, more than Excel’s row limit. The workbook holds "
                                                   "only the first %s of the %s with findings."),
                                                 table->label, all, shown, flagged));
    if (sheet->n_comments > MOST_COMMENTS)
        g_ptr_array_add(remarks, g_strdup_printf(_("In the workbook, only the first %s marked cells of “%s” have a "
                                                   "note. The last column has all messages."),
                                                 comments, table->label));
    if (sheet->n_cut > 0)
        g_ptr_array_add(
            remarks,
            g_strdup_printf(
                _("Cells of “%s” that are too long for Excel are cut short in the workbook, and end in “…”: %s."),
                table->label, cut));
}

bool assay_marked_add_table(AssayMarkedWorkbook *marked, size_t t, GError **error) {
    const AssayResults *results = marked->report->results;
    const AssayTableSummary *summary = assay_results_table(results, t);
    const AssayLevelCounts counts = assay_results_count_levels(results, t);
    const uint64_t n_flagged = summary->n_records - counts.without_findings;
    AssaySource *source = assay_results_source(results, t);

    if (!source || (!assay_table_takes_data(summary->table) && n_flagged == 0))
        return true;

    g_autoptr(GArray) columns = assay_notes_list_data_columns(source);
    if (columns->len + N_NOTE_COLUMNS > ASSAY_SHEET_COLUMNS)
        return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("%s has more columns than a workbook can hold."), source->name);

    /* A part goes by another name, so that nobody checks or submits it for the whole. */
    const bool only_flagged = summary->n_records >= ASSAY_SHEET_ROWS;
    g_autofree char *name = only_flagged || results->is_sampled
                                ? g_strdup_printf(_("Part of %s"), summary->label)
                                : g_strdup(g_hash_table_lookup(marked->sheet_names, summary->table));
    AssayMarkedTable *table = &marked->tables[t];
    *table = (AssayMarkedTable){assay_workbook_add_sheet(marked->workbook, name),
                                g_array_new(FALSE, FALSE, sizeof(uint64_t)),
                                g_array_set_size(g_array_new(FALSE, TRUE, sizeof(guint)), results->outcomes->len)};
    if (!table->sheet)
        return true; /* finishing says why */

    g_autoptr(AssayAnnotator) annotator = assay_annotator_new(results, t, ASSAY_LEVEL_INFO);
    g_autofree guint *places = g_new0(guint, source->columns->len + 1);
    g_autofree double *widths = g_new0(double, columns->len + 1);
    g_autoptr(GString) note = g_string_new(NULL);
    Sheet sheet = {marked,       table,        annotator,
                   columns,      places,       widths,
                   only_flagged, .note = note, .rows = assay_workbook_append_rows(marked->workbook, table->sheet)};
    const AssayScan scan = {write_batch, &sheet, 1, results->is_sampled ? (AssayRecord)summary->n_records : 0,
                            marked->report->progress};
    write_header(&sheet, source);
    const bool is_read = summary->n_records == 0 || assay_source_scan(source, &scan, error);
    assay_arena_clear(&sheet.arena);
    lay_out(&sheet, counts);
    remark_on_limits(&sheet, summary, n_flagged);
    return is_read && assay_may_go_on(marked->report->progress, error);
}
