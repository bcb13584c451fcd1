#include "read/titles.h"

enum { MOST_FULL_TITLE_ROWS = 4, FEWEST_CELLS_OF_A_FULL_ROW = 3, FEWEST_TELLING_VALUES = 2 };

static size_t count_filled(AssayHeaderRow row) {
    size_t count = 0;
    for (size_t c = 0; c < row.n_cells; c++)
        count += row.cells[c].length > 0;
    return count;
}

/* Such as "# Exported in May" or "Year:". */
static bool starts_with_label(AssayHeaderRow row) {
    const AssayText first = assay_text_trim(row.cells[0]);
    return first.length > 0 && (first.data[0] == '#' || first.data[first.length - 1] == ':');
}

/* Numbers, dates and booleans that stand in a column of their type, less other texts in such columns. */
static int weigh_values(AssayHeaderRow row, const AssayField *const *fields, size_t n_columns) {
    int weight = 0;

    for (size_t c = 0; c < MIN(row.n_cells, n_columns); c++) {
        const AssayType type = fields[c] ? assay_field_type_info(fields[c]->type)->value_type : ASSAY_TYPE_TEXT;
        const AssayText cell = assay_text_trim(row.cells[c]);
        AssayValue value;
        if (type != ASSAY_TYPE_TEXT && cell.length > 0)
            weight +=
                assay_value_parse_literal(type, cell, &value) || assay_value_parse(type, cell, ',', &value) ? 1 : -1;
    }
    return weight;
}

/* Rows that touch the header need less to pass for records: sorting leaves no gap. */
static bool has_records_on_top(const AssayHeaderRow *rows, size_t header, const AssayField *const *fields) {
    const size_t n_names = count_filled(rows[header]);
    size_t n_touching = 0;
    size_t n_full = 0;
    size_t n_typed = 0;
    int weight = 0;

    for (size_t r = header; r-- > 0 && rows[r].number + 1 == rows[r + 1].number; n_touching++) {
        if (starts_with_label(rows[r]))
            continue;
        const int own = weigh_values(rows[r], fields, rows[header].n_cells);
        n_full += count_filled(rows[r]) >= n_names;
        n_typed += own > 0;
        weight += MAX(own, 0);
    }
    return n_full > MOST_FULL_TITLE_ROWS || (weight >= FEWEST_TELLING_VALUES && n_typed * 2 > n_touching);
}

bool assay_rows_are_titles(const AssayHeaderRow *rows, size_t header, const AssayField *const *fields) {
    const size_t full = MAX(count_filled(rows[header]) * 3 / 4, FEWEST_CELLS_OF_A_FULL_ROW);
    size_t n_full = 0;

    for (size_t r = 0; r < header; r++)
        n_full += count_filled(rows[r]) >= full && !starts_with_label(rows[r]);
    return n_full <= MOST_FULL_TITLE_ROWS && !has_records_on_top(rows, header, fields);
}
