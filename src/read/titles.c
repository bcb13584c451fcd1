#include "read/titles.h"

/* A way to fill a row is rare if fewer than one record in so many has it. */
enum { RARITY = 10 };

typedef struct {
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

/* Such as "# Exported in May" or "Year:", but not "#1042" or "#N/A". */
static bool starts_with_label(AssayHeaderRow row) {
    size_t column = 0;

    while (column < row.n_cells && cell_of(row, column).length == 0)
        column++;
    const AssayText first = cell_of(row, column);
    return first.length > 0 && (first.data[first.length - 1] == ':' ||
                                (first.data[0] == '#' && (first.length == 1 || strchr(" #", first.data[1]))));
}

static bool is_remark(const Sheet *sheet, AssayHeaderRow row) {
    size_t n_alike = 0;

    for (size_t r = 0; r < sheet->n_records; r++)
        n_alike += starts_with_label(sheet->records[r]);
    return starts_with_label(row) && n_alike * 2 <= sheet->n_records;
}

static AssayType type_of(const Sheet *sheet, size_t column) {
    return sheet->fields[column] ? assay_field_type_info(sheet->fields[column]->type)->value_type : ASSAY_TYPE_TEXT;
}

/* As DK017 is like SE204, and 01/02/2026 like 30/11/2025. */
static bool is_spelt_alike(AssayText a, AssayText b) {
    bool is_alike = a.length == b.length && has_digit(a);

    for (size_t i = 0; is_alike && i < a.length; i++)
        is_alike = a.data[i] == b.data[i] || (g_ascii_isdigit(a.data[i]) && g_ascii_isdigit(b.data[i])) ||
                   (g_ascii_isalpha(a.data[i]) && g_ascii_isalpha(b.data[i]));
    return is_alike;
}

static bool is_value(const Sheet *sheet, size_t column, AssayText cell) {
    const AssayType type = type_of(sheet, column);
    AssayValue value;

    if (type != ASSAY_TYPE_TEXT &&
        (assay_value_parse_literal(type, cell, &value) || assay_value_parse(type, cell, ',', &value)))
        return true;
    for (GStrv item = sheet->fields[column] ? sheet->fields[column]->items : NULL; item && *item; item++) {
        if (assay_text_equal(cell, assay_text(*item)))
            return true;
    }
    for (size_t r = 0; r < sheet->n_records; r++) {
        const AssayText other = cell_of(sheet->records[r], column);
        if (assay_text_equal(cell, other) || is_spelt_alike(cell, other))
            return true;
    }
    return false;
}

static bool has_value(const Sheet *sheet, AssayHeaderRow row) {
    for (size_t c = 0; c < sheet->names.n_cells; c++) {
        if (cell_of(row, c).length > 0 && is_value(sheet, c, cell_of(row, c)))
            return true;
    }
    return false;
}

/* Several words where numbers or dates belong. One, or "n/a" twice, may be a record's mistake. */
static bool has_captions(const Sheet *sheet, AssayHeaderRow row) {
    AssayText first = ASSAY_EMPTY_TEXT;
    bool has_second = false;

    for (size_t c = 0; c < sheet->names.n_cells; c++) {
        const AssayText cell = cell_of(row, c);
        if (cell.length == 0 || type_of(sheet, c) == ASSAY_TYPE_TEXT || type_of(sheet, c) == ASSAY_TYPE_BOOLEAN)
            continue;
        if (has_digit(cell))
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

    if (is_remark(sheet, row))
        return true;
    if (count_filled(sheet->names) == 1)
        return is_first && is_apart && is_lone && !has_value(sheet, row);
    if (is_apart && (is_lone || is_emptier_than_records(sheet, row)))
        return true;
    return (has_captions(sheet, row) ||
            (sheet->n_records > 0 ? is_emptier_than_records(sheet, row) : is_first && is_lone)) &&
           !has_value(sheet, row);
}

bool assay_rows_are_titles(const AssayHeaderRow *rows, size_t n_rows, size_t header, const AssayField *const *fields) {
    const Sheet sheet = {fields, rows[header], rows + header + 1, n_rows - header - 1};

    for (size_t r = 0; r < header; r++) {
        if (!is_title(&sheet, rows[r], r == 0, rows[header].number - rows[r].number > header - r))
            return false;
    }
    return true;
}
