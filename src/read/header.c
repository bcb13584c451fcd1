#include "read/header.h"

#include "base/error.h"
#include "base/names.h"
#include "read/titles.h"

/* From a name's key to the field's place plus one. */
static GHashTable *index_fields(const AssayTable *table) {
    GHashTable *places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint f = 0; table && f < table->fields->len; f++)
        g_hash_table_insert(places, assay_name_key(assay_text(assay_table_field(table, f)->name)),
                            GUINT_TO_POINTER(f + 1));
    return places;
}

/* Turns each run of white space into one space: people wrap long names in a cell. */
static char *unwrap(char *name) {
    char *out = name;

    for (const char *at = name; *at;) {
        const char *next = g_utf8_next_char(at);
        if (!g_unichar_isspace(g_utf8_get_char(at)))
            out = (char *)memmove(out, at, (size_t)(next - at)) + (next - at);
        else if (out > name && out[-1] != ' ')
            *out++ = ' ';
        at = next;
    }
    *out = '\0';
    return name;
}

static guint look_up(GHashTable *places, AssayText name) {
    if (name.length > ASSAY_MAX_NAME_SIZE)
        return 0;
    g_autofree char *key = assay_name_key(name);
    const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, key));
    return place > 0 ? place : GPOINTER_TO_UINT(g_hash_table_lookup(places, unwrap(key)));
}

static size_t count_named_fields(GHashTable *places, AssayHeaderRow row) {
    g_autofree bool *seen = g_new0(bool, g_hash_table_size(places) + 1);
    size_t count = 0;

    seen[0] = true;
    for (size_t c = 0; c < row.n_cells; c++) {
        const guint place = look_up(places, row.cells[c]);
        count += !seen[place];
        seen[place] = true;
    }
    return count;
}

size_t assay_header_row_extent(AssayHeaderRow row) {
    while (row.n_cells > 0 && assay_text_trim(row.cells[row.n_cells - 1]).length == 0)
        row.n_cells--;
    return row.n_cells;
}

static bool has_only_titles_above(const AssayHeaderRow *rows, size_t n_rows, size_t header, const AssayTable *table,
                                  GHashTable *places) {
    const AssayHeaderRow names = rows[header];
    g_autofree const AssayField **fields = g_new(const AssayField *, names.n_cells);

    for (size_t c = 0; c < names.n_cells; c++) {
        const guint place = look_up(places, names.cells[c]);
        fields[c] = place > 0 ? assay_table_field(table, place - 1) : NULL;
    }
    return assay_rows_are_titles(rows, n_rows, header, table, fields);
}

/* The extent that half of the rows reach. */
static size_t find_usual_extent(const AssayHeaderRow *rows, size_t n_rows) {
    size_t usual = 0;

    for (size_t r = 0; r < n_rows; r++) {
        const size_t extent = assay_header_row_extent(rows[r]);
        size_t n_reaching = 0;
        for (size_t other = 0; other < n_rows && extent > usual; other++)
            n_reaching += assay_header_row_extent(rows[other]) >= extent;
        usual = n_reaching * 2 >= n_rows ? extent : usual;
    }
    return usual;
}

/* The first row that is about as wide as the table, unless it starts like a record. */
static size_t find_by_shape(const AssayHeaderRow *rows, size_t n_rows) {
    const size_t usual = find_usual_extent(rows, n_rows);
    size_t row = 0;

    while (assay_header_row_extent(rows[row]) * 2 <= usual && row + 1 < n_rows)
        row++;
    return rows[row].cells[0].length > 0 && g_ascii_isdigit(rows[row].cells[0].data[0]) ? 0 : row;
}

AssayHeaderGuess assay_header_find(const AssayHeaderRow *rows, size_t n_rows, const AssayOpening *opening) {
    g_autoptr(GHashTable) places = index_fields(opening->table);
    const size_t n_fields = g_hash_table_size(places);
    AssayHeaderGuess best = {0};

    if (opening->options->header_row > 0) {
        while (best.row + 1 < n_rows && rows[best.row].number < opening->options->header_row)
            best.row++;
        return (AssayHeaderGuess){best.row, count_named_fields(places, rows[best.row])};
    }

    /* A title may name a field or two, so a later row wins if it names at least twice as many. */
    for (size_t r = 0; r < n_rows && best.n_fields * 2 <= n_fields && n_fields > 0; r++) {
        const size_t count = count_named_fields(places, rows[r]);
        if (count > 0 && count >= best.n_fields * 2)
            best = (AssayHeaderGuess){r, count};
    }
    if (best.n_fields == 0)
        return (AssayHeaderGuess){find_by_shape(rows, n_rows), 0};
    if (best.row == 0)
        return best;
    /* In a file without a header, a value may happen to be a field's name. */
    if (best.n_fields * 2 < n_fields && best.n_fields * 2 < assay_header_row_extent(rows[best.row]) &&
        assay_header_row_extent(rows[0]) >= assay_header_row_extent(rows[best.row]))
        return (AssayHeaderGuess){0};
    return has_only_titles_above(rows, n_rows, best.row, opening->table, places)
               ? best
               : (AssayHeaderGuess){.misplaced_row = rows[best.row].number};
}

bool assay_header_check_row(uint32_t found, const AssayOpening *opening, GError **error) {
    return found >= opening->options->header_row ||
           ASSAY_FAIL(error, ASSAY_ERROR_READ, _("Row %u cannot be the header: the last row that could be is %u."),
                      opening->options->header_row, found);
}

static char *join_cells(AssayHeaderRow row) {
    GString *line = g_string_new(NULL);

    for (size_t c = 0; c < row.n_cells; c++) {
        const AssayText cell = assay_text_trim(row.cells[c]);
        if (cell.length > 0)
            assay_text_append(g_string_append(line, line->len > 0 ? " · " : ""), cell);
    }
    return g_string_free(line, FALSE);
}

void assay_header_apply(const AssayHeaderRow *rows, AssayHeaderGuess guess, AssaySource *source) {
    const AssayHeaderRow header = rows[guess.row];
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);

    for (size_t c = 0, width = assay_header_row_extent(header); c < width; c++)
        g_ptr_array_add(source->columns, assay_text_dup(header.cells[c]));
    source->header_row = header.number;
    source->misplaced_header_row = guess.misplaced_row;
    for (size_t r = 0; r < guess.row; r++)
        g_ptr_array_add(titles, join_cells(rows[r]));

    g_autofree char *quoted = assay_quote_some(titles);
    if (titles->len > 0)
        g_ptr_array_add(source->remarks,
                        g_strdup_printf(_("%s: the header is in row %u; what stands above it was skipped: %s."),
                                        source->name, header.number, quoted));
}

AssayColumnMap assay_header_map(const GPtrArray *header, const AssayTable *table) {
    g_autoptr(GHashTable) places = index_fields(table);
    AssayColumnMap map = {g_new(int, table->fields->len + 1), g_ptr_array_new(), 0};

    for (guint f = 0; f < table->fields->len; f++)
        map.columns[f] = ASSAY_COLUMN_MISSING;
    for (guint c = 0; c < header->len; c++) {
        const AssayText name = assay_text(header->pdata[c]);
        const guint place = look_up(places, name);
        if (place > 0) {
            map.n_matched++;
            map.columns[place - 1] = map.columns[place - 1] == ASSAY_COLUMN_MISSING ? (int)c : ASSAY_COLUMN_DOUBLED;
        } else if (assay_text_trim(name).length > 0) {
            g_ptr_array_add(map.unmatched, header->pdata[c]);
        }
    }
    return map;
}

AssayColumnMap assay_header_map_source(const AssaySource *source, const AssayTable *table) {
    g_autoptr(GHashTable) places = index_fields(table);
    AssayColumnMap map = assay_header_map(source->columns, table);
    GHashTableIter names;
    void *name = NULL;

    for (g_hash_table_iter_init(&names, source->nested); g_hash_table_iter_next(&names, &name, NULL);) {
        const guint place = look_up(places, assay_text(name));
        if (place > 0) {
            map.n_matched++;
            map.columns[place - 1] = ASSAY_COLUMN_NESTED;
        }
    }
    return map;
}

static gboolean is_named(void *name, G_GNUC_UNUSED void *hint, void *wanted) {
    return assay_names_equal(name, wanted);
}

const char *assay_header_explain_nested(const AssaySource *source, const AssayField *field) {
    return g_hash_table_find(source->nested, is_named, field->name);
}

void assay_column_map_clear(AssayColumnMap *map) {
    g_clear_pointer(&map->columns, g_free);
    g_clear_pointer(&map->unmatched, g_ptr_array_unref);
}
