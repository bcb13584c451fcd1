#include "model/paste.h"

#include "base/error.h"
#include "base/names.h"
#include "lang/syntax.h"

#define CELL_ENDS "\t\r\n"

/* Moves to the cell's end. Quotes count only if they enclose all of it. */
static json_t *take_cell(const char **at) {
    g_autoptr(GString) unquoted = g_string_new(NULL);

    for (const char *c = *at + 1; **at == '"' && *c; c++) {
        if (*c == '"' && c[1] != '"') {
            if (!strchr(CELL_ENDS, c[1]))
                break;
            *at = c + 1;
            return json_string(unquoted->str);
        }
        g_string_append_c(unquoted, *c);
        c += *c == '"';
    }
    const size_t length = strcspn(*at, CELL_ENDS);
    *at += length;
    return json_stringn(*at - length, length);
}

static char *cell_of(const json_t *row, size_t column) {
    return assay_text_dup(assay_text_trim(assay_text(json_string_value(json_array_get(row, column)))));
}

json_t *assay_paste_rows(const char *text) {
    json_t *rows = json_array();

    while (*text) {
        const char *start = text;
        json_auto_t *row = json_array();
        json_array_append_new(row, take_cell(&text));
        while (*text == '\t') {
            text++;
            json_array_append_new(row, take_cell(&text));
        }
        if (assay_text_trim((AssayText){start, (size_t)(text - start)}).length > 0)
            json_array_append(rows, row);
        text += *text != '\0';
    }
    return rows;
}

static void append_cell(GString *out, const char *cell, char end) {
    if (cell && (*cell == '"' || strpbrk(cell, CELL_ENDS)))
        assay_append_quoted(out, cell, '"');
    else if (cell)
        g_string_append(out, cell);
    g_string_append_c(out, end);
}

static char *without_last_break(GString *out) {
    return g_string_free(g_string_truncate(out, out->len - (out->len > 0)), FALSE);
}

char *assay_copy_rows(const json_t *rows) {
    GString *out = g_string_new(NULL);

    for (size_t r = 0; r < json_array_size(rows); r++) {
        const json_t *row = json_array_get(rows, r);
        for (size_t c = 0; c < json_array_size(row); c++)
            append_cell(out, json_string_value(json_array_get(row, c)), c + 1 < json_array_size(row) ? '\t' : '\n');
    }
    return without_last_break(out);
}

GStrv assay_paste_list(const char *text) {
    json_auto_t *rows = assay_paste_rows(text);
    const json_t *only_row = json_array_size(rows) == 1 ? json_array_get(rows, 0) : NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStrvBuilder) list = g_strv_builder_new();

    for (size_t i = 0; i < json_array_size(only_row ? only_row : rows); i++) {
        char *item = only_row ? cell_of(only_row, i) : cell_of(json_array_get(rows, i), 0);
        if (g_hash_table_add(seen, item) && *item)
            g_strv_builder_add(list, item);
    }
    return g_strv_builder_end(list);
}

char *assay_copy_list(GStrv list) {
    GString *out = g_string_new(NULL);

    for (; list && *list; list++)
        append_cell(out, *list, '\n');
    return without_last_break(out);
}

AssayPairs assay_paste_pairs(const char *text) {
    json_auto_t *rows = assay_paste_rows(text);
    AssayPairs pairs = {0};

    for (size_t r = 0; r < json_array_size(rows); r++) {
        const json_t *row = json_array_get(rows, r);
        g_autofree char *key = cell_of(row, 0);
        g_autofree char *value = cell_of(row, 1);
        char *equals = json_array_size(row) == 1 ? strchr(key, '=') : NULL;
        if (equals)
            *equals = '\0';
        assay_pairs_set(&pairs, g_strchomp(key), equals ? g_strchug(equals + 1) : value);
    }
    return pairs;
}

char *assay_copy_pairs(AssayPairs pairs) {
    GString *out = g_string_new(NULL);

    for (size_t i = 0; pairs.keys && pairs.keys[i]; i++) {
        if (strpbrk(pairs.keys[i], "=\"" CELL_ENDS) || strpbrk(pairs.values[i], CELL_ENDS)) {
            append_cell(out, pairs.keys[i], '\t');
            append_cell(out, pairs.values[i], '\n');
        } else {
            g_string_append_printf(out, "%s = %s\n", pairs.keys[i], pairs.values[i]);
        }
    }
    return without_last_break(out);
}

enum { NAME, TYPE, DESCRIPTION, PK, REQUIRED, CODES, LENGTH, N_COLUMNS };

/* The words stand between bars, and a word's spaces, hyphens and underscores do not count. */
static bool is_among(const char *word, const char *words) {
    g_autoptr(GString) needle = g_string_new("|");

    for (; *word; word++) {
        if (!strchr(" -_", *word))
            g_string_append_c(needle, g_ascii_tolower(*word));
    }
    return words && strstr(words, g_string_append_c(needle, '|')->str);
}

/* False if the row is no heading. */
static bool read_heading(const json_t *row, size_t columns[N_COLUMNS]) {
    static const char *const headings[N_COLUMNS] = {"|name|field|fieldname|column|columnname|",
                                                    "|type|fieldtype|datatype|",
                                                    "|description|definition|comment|",
                                                    "|pk|key|primarykey|",
                                                    "|required|mandatory|",
                                                    "|codes|codelist|items|",
                                                    "|length|maxlength|"};
    unsigned found = 0;

    for (size_t h = 0; h < N_COLUMNS; h++) {
        columns[h] = SIZE_MAX;
        for (size_t c = json_array_size(row); c-- > 0;) {
            g_autofree char *cell = cell_of(row, c);
            columns[h] = is_among(cell, headings[h]) ? c : columns[h];
        }
        found += columns[h] != SIZE_MAX;
    }
    return columns[NAME] != SIZE_MAX && found > 1;
}

static bool read_type(const char *word, AssayFieldType *type) {
    static const char *const aliases[ASSAY_N_FIELD_TYPES] = {
        [ASSAY_FIELD_TEXT] = "||string|varchar|char|textarea|longtext|",
        [ASSAY_FIELD_INTEGER] = "|int|bigint|smallint|numberinteger|",
        [ASSAY_FIELD_DECIMAL] = "|number|numeric|float|double|real|numberdecimal|",
        [ASSAY_FIELD_BOOLEAN] = "|bool|yes/no|",
        [ASSAY_FIELD_DATETIME] = "|timestamp|",
        [ASSAY_FIELD_CODELIST] = "|enum|singleselect|",
        [ASSAY_FIELD_MULTI_CODELIST] = "|multiselect|multiselectcodelist|",
    };

    for (*type = 0; *type < ASSAY_N_FIELD_TYPES; ++*type) {
        const AssayFieldTypeInfo *info = assay_field_type_info(*type);
        if (assay_names_equal(word, info->name) || assay_names_equal(word, _(info->title)) ||
            is_among(word, aliases[*type]))
            return true;
    }
    return false;
}

static bool read_flag(const char *word, bool *flag, GError **error) {
    *flag = is_among(word, "|yes|y|x|true|1|pk|required|mandatory|✓|");
    return *flag || is_among(word, "||no|n|false|0|optional|") ||
           ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("“%s” is neither yes nor no."), word);
}

static bool read_field(AssayField *field, GStrv cells, GError **error) {
    guint64 length = 0;

    if (!*cells[NAME])
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("The name is empty."));
    if (!read_type(cells[TYPE], &field->type))
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("“%s” is not a type, such as text, integer, decimal or date."),
                          cells[TYPE]);
    if (*cells[LENGTH] && !g_ascii_string_to_unsigned(cells[LENGTH], 10, 0, G_MAXINT, &length, error))
        return false;
    field->max_length = *cells[LENGTH] ? (int)length : ASSAY_NO_LIMIT;
    field->description = *cells[DESCRIPTION] ? g_strdup(cells[DESCRIPTION]) : NULL;
    assay_take_strings(&field->items, assay_text_split_items(assay_text(cells[CODES])));
    if (field->items && field->type == ASSAY_FIELD_TEXT)
        field->type = ASSAY_FIELD_CODELIST;
    return read_flag(cells[PK], &field->pk, error) && read_flag(cells[REQUIRED], &field->required, error);
}

static bool add_fields(GPtrArray *fields, const json_t *rows, GError **error) {
    size_t columns[N_COLUMNS];
    const bool has_heading = read_heading(json_array_get(rows, 0), columns);

    for (size_t h = 0; !has_heading && h < N_COLUMNS; h++)
        columns[h] = h <= DESCRIPTION ? h : SIZE_MAX;
    for (size_t r = has_heading; r < json_array_size(rows); r++) {
        g_auto(GStrv) cells = g_new0(char *, N_COLUMNS + 1);
        for (size_t h = 0; h < N_COLUMNS; h++)
            cells[h] = cell_of(json_array_get(rows, r), columns[h]);
        AssayField *field = assay_field_new(cells[NAME]);
        g_ptr_array_add(fields, field);
        if (!read_field(field, cells, error)) {
            g_prefix_error(error, _("Row %zu: "), r + 1);
            return false;
        }
    }
    return true;
}

GPtrArray *assay_paste_fields(const char *text, GError **error) {
    json_auto_t *rows = assay_paste_rows(text);
    g_autoptr(GPtrArray) fields = assay_items_new();

    if (json_array_size(rows) == 1) {
        g_auto(GStrv) names = assay_paste_list(text);
        for (GStrv name = names; *name; name++)
            g_ptr_array_add(fields, assay_field_new(*name));
    } else if (!add_fields(fields, rows, error)) {
        return NULL;
    }
    if (fields->len == 0)
        assay_set_error(error, ASSAY_ERROR_PROJECT, _("Copy field names from a spreadsheet first."));
    else if (fields->len > ASSAY_MAX_PASTED_FIELDS)
        assay_set_error(error, ASSAY_ERROR_LIMIT, _("At most %d fields can be pasted at once."),
                        ASSAY_MAX_PASTED_FIELDS);
    else
        return g_steal_pointer(&fields);
    return NULL;
}
