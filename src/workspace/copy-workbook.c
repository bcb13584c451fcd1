/* A sheet for each table. A cell is stored as a number or a date only if it is read back as the same text. */
#include "base/calendar.h"
#include "base/error.h"
#include "read/typed.h"
#include "read/workbook/sheet-name.h"
#include "report/workbook.h"
#include "workspace/copy.h"

/* Spreadsheets differ about the days before March 1900. */
enum { FIRST_SURE_DAY = 61, LONGEST_NUMBER = 20, NARROWEST = 10, WIDEST = 48 };

typedef struct {
    char decimal_mark;
    lxw_format *heading;
    lxw_format *plain;
    lxw_format *date;
    AssayProgress *progress;
} Book;

typedef struct {
    const Book *book;
    size_t width;
    AssayType *types; /* by the source's column */
    double *widths;
    AssaySheetRows *rows;
    uint32_t last_row;
    AssayArena arena;
    bool has_cut_text;
} Sheet;

static bool write_number(Sheet *sheet, size_t column, AssayText text) {
    const bool has_commas = sheet->book->decimal_mark == ',';
    char number[LONGEST_NUMBER + 1] = {0};
    char read_back[ASSAY_TYPED_TEXT_SIZE];

    if (text.length > LONGEST_NUMBER || (has_commas && memchr(text.data, '.', text.length)))
        return false;
    g_strdelimit(memcpy(number, text.data, text.length), has_commas ? "," : "", '.');
    if (strspn(number, "-.0123456789") < text.length)
        return false;
    *assay_write_real(read_back, g_ascii_strtod(number, NULL), ASSAY_REAL_SPREADSHEET) = '\0';
    if (!g_str_equal(number, read_back))
        return false;
    assay_sheet_rows_add_decimal(sheet->rows, column, number, sheet->book->plain);
    return true;
}

static bool write_date(Sheet *sheet, size_t column, AssayText text) {
    int64_t days = 0;

    if (text.length != strlen("YYYY-MM-DD") || !assay_date_parse(text, &days) ||
        days + ASSAY_SERIAL_OF_1970 < FIRST_SURE_DAY)
        return false;
    assay_sheet_rows_add_number(sheet->rows, column, (uint64_t)(days + ASSAY_SERIAL_OF_1970), sheet->book->date);
    return true;
}

static void write_cell(Sheet *sheet, size_t column, AssayText text) {
    const AssayType type = column < sheet->width ? sheet->types[column] : ASSAY_TYPE_TEXT;

    if (column < sheet->width && sheet->last_row <= ASSAY_BATCH_ROWS)
        sheet->widths[column] = MAX(sheet->widths[column], (double)assay_text_count_characters(text));
    if (text.length == 0 || (assay_type_is_number(type) && write_number(sheet, column, text)) ||
        (type == ASSAY_TYPE_DATE && write_date(sheet, column, text)))
        return;
    sheet->has_cut_text |= !assay_sheet_rows_add_text(sheet->rows, column, text, sheet->book->plain);
}

/* A row that was not well formed keeps or gets a cell past the header's end, so that it stays blocked. */
static bool write_batch(const AssayBatch *batch, G_GNUC_UNUSED unsigned worker, void *data) {
    Sheet *sheet = data;
    size_t widest = sheet->width;

    for (size_t f = 0; f < batch->n_flaws; f++)
        widest = MAX(widest, MIN(batch->flaws[f].n_cells, ASSAY_SHEET_COLUMNS - 1));
    assay_arena_reset(&sheet->arena);
    AssayCells *columns = ASSAY_ARENA_NEW(&sheet->arena, AssayCells, widest);
    for (size_t c = 0; c < widest; c++) {
        columns[c].texts = ASSAY_ARENA_NEW(&sheet->arena, AssayText, batch->n_rows);
        batch->read_column(batch, c, &columns[c]);
    }
    for (size_t row = 0, f = 0; row < batch->n_rows; row++) {
        const AssayFlaw *flaw = f < batch->n_flaws && batch->flaws[f].place == row ? &batch->flaws[f++] : NULL;
        const size_t width = flaw ? CLAMP(flaw->n_cells, sheet->width, widest) : sheet->width;
        assay_sheet_rows_begin(sheet->rows, ++sheet->last_row);
        for (size_t c = 0; c < width; c++)
            write_cell(sheet, c, columns[c].texts[row]);
        if (flaw && flaw->kind != ASSAY_FLAW_EXTRA_CELLS)
            write_cell(sheet, width, assay_text(_("This row was not well formed")));
        assay_sheet_rows_end(sheet->rows);
    }
    return !sheet->has_cut_text && sheet->last_row < ASSAY_SHEET_ROWS;
}

static bool fail_too_large(const AssayTableData *data, GError **error) {
    return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT,
                      _("Table “%s” has more rows, more columns or longer cells than a workbook can hold. Choose a "
                        "name that ends in .zip."),
                      data->table->name);
}

static bool write_sheet(const Book *book, lxw_worksheet *page, AssaySheetRows *rows, const AssayTableData *data,
                        GError **error) {
    const GPtrArray *names = data->source->columns;
    g_autofree AssayType *types = g_new(AssayType, names->len + 1);
    g_autofree double *widths = g_new(double, names->len + 1);
    Sheet sheet = {book, names->len, types, widths, rows};

    for (guint c = 0; c < names->len; c++) {
        types[c] = ASSAY_TYPE_TEXT;
        widths[c] = (double)assay_text_count_characters(assay_text(names->pdata[c]));
        assay_workbook_write_text(page, 0, c, assay_text(names->pdata[c]), book->heading);
    }
    for (guint f = 0; f < data->table->fields->len; f++) {
        const AssayDataColumn *column = assay_table_data_column(data, f);
        if (column->column >= 0)
            types[column->column] = assay_field_type_info(column->field->type)->value_type;
    }

    const bool is_read =
        assay_source_scan(data->source, &(AssayScan){write_batch, &sheet, 1, .progress = book->progress}, error);
    assay_arena_clear(&sheet.arena);
    for (guint c = 0; c < names->len; c++)
        worksheet_set_column(page, (lxw_col_t)c, (lxw_col_t)c, CLAMP(1.1 * widths[c] + 2, NARROWEST, WIDEST), NULL);
    worksheet_freeze_panes(page, 1, 0);
    return is_read && assay_keep_reading(book->progress, error) &&
           ((!sheet.has_cut_text && sheet.last_row < ASSAY_SHEET_ROWS) || fail_too_large(data, error));
}

bool assay_copy_fits_workbook(const AssayCopy *copy, GError **error) {
    for (guint t = 0; t < copy->tables->len; t++) {
        const AssayTableData *data = copy->tables->pdata[t];
        if (assay_table_data_count(data) >= ASSAY_SHEET_ROWS || data->source->columns->len >= ASSAY_SHEET_COLUMNS)
            return fail_too_large(data, error);
        if (data->source->may_have_decimal_commas && !copy->decimal_mark)
            return ASSAY_FAIL(error, ASSAY_ERROR_WRITE,
                              _("Table “%s” may have decimal commas, which would be no numbers in a workbook. Choose "
                                "the decimal mark in “Reading Options”, or a name that ends in .zip."),
                              data->table->name);
    }
    return true;
}

bool assay_copy_write_workbook(const AssayCopy *copy, AssayOutput *output, AssayProgress *progress, GError **error) {
    g_autoptr(AssayWorkbook) workbook = assay_copy_fits_workbook(copy, error) ? assay_workbook_new(true, error) : NULL;

    if (!workbook)
        return false;

    lxw_workbook *formats = assay_workbook_book(workbook);
    const Book book = {copy->decimal_mark, workbook_add_format(formats), workbook_add_format(formats),
                       workbook_add_format(formats), progress};
    g_autoptr(GHashTable) taken = assay_sheet_names_new();
    g_autoptr(GHashTable) names =
        assay_sheet_names_take_for_tables(taken, ((const AssayTableData *)copy->tables->pdata[0])->project);
    format_set_bold(book.heading);
    format_set_num_format(book.date, "yyyy-mm-dd");
    for (guint t = 0; t < copy->tables->len; t++) {
        const AssayTableData *data = copy->tables->pdata[t];
        lxw_worksheet *page = assay_workbook_add_sheet(workbook, g_hash_table_lookup(names, data->table));
        if (page && data->source->columns->len > 0 &&
            !write_sheet(&book, page, assay_workbook_append_rows(workbook, page), data, error))
            return false;
    }
    return assay_workbook_finish(workbook, output, error);
}
