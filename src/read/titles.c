#include "read/titles.h"

#include "base/names.h"

/* A way to fill a row is rare if fewer than one record in so many has it. */
enum { RARITY = 10 };

typedef struct {
    const AssayTable *table;
    const AssayField *const *fields;
    AssayHeaderRow names;
    const AssayHeaderRow *records;
    size_t n_records;
} Sheet;

static AssayText cell_of(AssayHeaderRow row, size_t column) {
    return column < row.n_cells ? assay_text_trim(row.cells[column]) : ASSAY_EMPTY_TEXT;
}

static size_t count_filled(AssayHeaderRow row) {
    size_t count = 0;

    for (size_t c = 0; c < row.n_cells; c++)
        count += cell_of(row, c).length > 0;
    return count;
}

static bool has_digit(AssayText text) {
    for (size_t i = 0; i < text.length; i++) {
        if (g_ascii_isdigit(text.data[i]))
            return true;
    }
    return false;
}

static AssayText first_cell_of(AssayHeaderRow row) {
    size_t column = 0;

    while (column < row.n_cells && cell_of(row, column).length == 0)
        column++;
    return cell_of(row, column);
}

/* "# Exported in May", but not "#1042", "#N/A", or the "#####" of a number that was too wide for its column. */
static bool is_comment(AssayText cell) {
    size_t n_marks = 0;

    while (n_marks < cell.length && cell.data[n_marks] == '#')
        n_marks++;
    return n_marks < cell.length ? n_marks > 0 && cell.data[n_marks] == ' ' : n_marks == 1;
}

/* Such as "Year:". */
static bool is_label(AssayText cell) {
    return cell.length > 0 && cell.data[cell.length - 1] == ':';
}

/* A typed sentence that the commas in it have cut into cells, such as "Bathing water, Denmark". */
static bool is_sentence(AssayHeaderRow row) {
    const size_t extent = assay_header_row_extent(row);

    for (size_t c = 1; c < extent; c++) {
        if (row.cells[c].length == 0 || row.cells[c].data[0] != ' ')
            return false;
    }
    return extent > 1;
}

static bool starts_with_comment(AssayHeaderRow row) {
    return is_comment(first_cell_of(row));
}

static bool starts_with_label(AssayHeaderRow row) {
    return is_label(first_cell_of(row));
}

/* The row is such, and most records are not. */
static bool stands_out(const Sheet *sheet, AssayHeaderRow row, bool (*is_such)(AssayHeaderRow row)) {
    size_t n_alike = 0;

    if (!is_such(row))
        return false;
    for (size_t r = 0; r < sheet->n_records; r++)
        n_alike += is_such(sheet->records[r]);
    return n_alike * 2 <= sheet->n_records;
}

static AssayType type_of(const Sheet *sheet, size_t column) {
    return sheet->fields[column] ? assay_field_type_info(sheet->fields[column]->type)->value_type : ASSAY_TYPE_TEXT;
}

static size_t skip_digits(AssayText text, size_t offset) {
    while (offset < text.length && g_ascii_isdigit(text.data[offset]))
        offset++;
    return offset;
}

/* As DK7 is like SE204, and 1/2/2026 like 30/11/2025, but "Table 1" is unlike "Point 2". */
static bool is_spelt_alike(AssayText a, AssayText b) {
    const bool is_one_word = !memchr(a.data, ' ', a.length);
    size_t i = 0;
    size_t j = 0;

    while (i < a.length && j < b.length) {
        if (g_ascii_isdigit(a.data[i]) && g_ascii_isdigit(b.data[j])) {
            i = skip_digits(a, i);
            j = skip_digits(b, j);
        } else if (a.data[i] == b.data[j] ||
                   (is_one_word && g_ascii_isalpha(a.data[i]) && g_ascii_isalpha(b.data[j]))) {
            i++;
            j++;
        } else {
            return false;
        }
    }
    return i == a.length && j == b.length && has_digit(a);
}

static bool is_among(GStrv texts, AssayText cell) {
    while (texts && *texts && !assay_text_equal(cell, assay_text(*texts)))
        texts++;
    return texts && *texts;
}

static bool is_value(const Sheet *sheet, size_t column, AssayText cell) {
    const AssayField *field = sheet->fields[column];
    const AssayType type = type_of(sheet, column);
    AssayValue value;

    if (type != ASSAY_TYPE_TEXT &&
        (assay_value_parse_literal(type, cell, &value) || assay_value_parse(type, cell, ',', &value)))
        return true;
    if (field && (is_among(field->items, cell) || is_among(field->replace.keys, cell) ||
                  is_among(sheet->table->null_texts, cell)))
        return true;
    for (size_t r = 0; r < sheet->n_records; r++) {
        const AssayText other = cell_of(sheet->records[r], column);
        if (assay_text_equal(cell, other) || is_spelt_alike(cell, other))
            return true;
    }
    return false;
}

/* What follows a label belongs to that, and not to its column. */
static bool has_value(const Sheet *sheet, AssayHeaderRow row) {
    for (size_t c = 0; c < sheet->names.n_cells; c++) {
        if (cell_of(row, c).length > 0 && !(c > 0 && is_label(cell_of(row, c - 1))) &&
            is_value(sheet, c, cell_of(row, c)))
            return true;
    }
    return false;
}

/* Several words where numbers or dates belong. One, the same twice, or a stand-in such as "n/a" may be a record's. */
static bool has_captions(const Sheet *sheet, AssayHeaderRow row) {
    AssayText first = ASSAY_EMPTY_TEXT;
    bool has_second = false;

    for (size_t c = 0; c < sheet->names.n_cells; c++) {
        const AssayText cell = cell_of(row, c);
        if (cell.length == 0 || type_of(sheet, c) == ASSAY_TYPE_TEXT || type_of(sheet, c) == ASSAY_TYPE_BOOLEAN)
            continue;
        if (has_digit(cell) || assay_text_means_nothing(cell))
            return false;
        first = first.length > 0 ? first : cell;
        has_second |= !assay_text_equal(cell, first);
    }
    return has_second;
}

static bool fills_same_columns(AssayHeaderRow a, AssayHeaderRow b) {
    for (size_t c = 0; c < MAX(a.n_cells, b.n_cells); c++) {
        if ((cell_of(a, c).length > 0) != (cell_of(b, c).length > 0))
            return false;
    }
    return true;
}

/* Most records fill twice as many cells, and hardly any fills just these. */
static bool is_emptier_than_records(const Sheet *sheet, AssayHeaderRow row) {
    const size_t n_filled = count_filled(row);
    size_t n_fuller = 0;
    size_t n_alike = 0;

    for (size_t r = 0; r < sheet->n_records; r++) {
        n_fuller += count_filled(sheet->records[r]) >= 2 * n_filled;
        n_alike += fills_same_columns(sheet->records[r], row);
    }
    return n_fuller * 2 > sheet->n_records && n_alike * RARITY < sheet->n_records;
}

/* `is_apart` says that a blank row lies between it and the header, which sorting never leaves. */
static bool is_title(const Sheet *sheet, AssayHeaderRow row, bool is_first, bool is_apart) {
    const bool is_lone = count_filled(row) == 1;

    if (stands_out(sheet, row, starts_with_comment))
        return true;
    if (stands_out(sheet, row, starts_with_label) ||
        (stands_out(sheet, row, is_sentence) && !is_sentence(sheet->names)))
        return is_apart || !has_value(sheet, row);
    if (count_filled(sheet->names) == 1)
        return is_first && is_apart && is_lone && !has_value(sheet, row);
    if (is_apart && (is_lone || is_emptier_than_records(sheet, row)))
        return true;
    return (has_captions(sheet, row) ||
            (sheet->n_records > 0 ? is_emptier_than_records(sheet, row) : is_first && is_lone)) &&
           !has_value(sheet, row);
}

/* Line ends that were converted twice put a blank row after every row, where it sets nothing apart. */
static bool is_double_spaced(const Sheet *sheet) {
    size_t n_gaps = 0;

    for (size_t r = 0; r < sheet->n_records; r++)
        n_gaps += sheet->records[r].number > (r > 0 ? sheet->records[r - 1] : sheet->names).number + 1;
    return n_gaps > 0 && n_gaps == sheet->n_records;
}

bool assay_rows_are_titles(const AssayHeaderRow *rows, size_t n_rows, size_t header, const AssayTable *table,
                           const AssayField *const *fields) {
    const Sheet sheet = {table, fields, rows[header], rows + header + 1, n_rows - header - 1};
    const size_t spacing = is_double_spaced(&sheet) ? 2 : 1;

    for (size_t r = 0; r < header; r++) {
        if (!is_title(&sheet, rows[r], r == 0, rows[header].number - rows[r].number > spacing * (header - r)))
            return false;
    }
    return true;
}
