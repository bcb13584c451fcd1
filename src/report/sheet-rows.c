#include "report/sheet-rows.h"

#include "base/format.h"
#include "report/sheet-text.h"

enum { PIECE_SIZE = 256 << 10, LONGEST_TAGS = 128 };

struct AssaySheetRows {
    AssayPacker *packer;
    AssayPiece pending;
    AssayPiece packed;
    GString *cell;
    char row_name[ASSAY_UINT_DIGITS];
    size_t row_name_length;
};

AssaySheetRows *assay_sheet_rows_new(void) {
    AssaySheetRows *rows = g_new(AssaySheetRows, 1);

    *rows = (AssaySheetRows){assay_packer_new(), {g_string_new(NULL)}, {g_string_new(NULL)}, g_string_new(NULL)};
    return rows;
}

void assay_sheet_rows_free(AssaySheetRows *rows) {
    assay_packer_free(rows->packer);
    g_string_free(rows->pending.bytes, TRUE);
    g_string_free(rows->packed.bytes, TRUE);
    g_string_free(rows->cell, TRUE);
    g_free(rows);
}

static char *put(char *at, const char *markup) {
    return mempcpy(at, markup, strlen(markup));
}

static char *put_column_name(char *at, size_t column) {
    if (column >= 26)
        at = put_column_name(at, column / 26 - 1);
    *at = (char)('A' + column % 26);
    return at + 1;
}

void assay_sheet_rows_begin(AssaySheetRows *rows, uint32_t row) {
    char *at = put(assay_buffer_reserve(rows->pending.bytes, LONGEST_TAGS), "<row r=\"");

    rows->row_name_length = (size_t)(assay_write_uint(rows->row_name, row + 1) - rows->row_name);
    assay_buffer_end_at(rows->pending.bytes, put(mempcpy(at, rows->row_name, rows->row_name_length), "\">"));
}

/* Leaves the last attribute open, and room for the value and the closing tags. */
static char *open_cell(AssaySheetRows *rows, size_t column, lxw_format *format, size_t value_size) {
    char *at = put(assay_buffer_reserve(rows->pending.bytes, LONGEST_TAGS + value_size), "<c r=\"");

    at = put(mempcpy(put_column_name(at, column), rows->row_name, rows->row_name_length), "\" s=\"");
    return assay_write_uint(at, (uint64_t)lxw_format_get_xf_index(format));
}

void assay_sheet_rows_add_decimal(AssaySheetRows *rows, size_t column, const char *digits, lxw_format *format) {
    char *at = put(open_cell(rows, column, format, strlen(digits)), "\"><v>");

    assay_buffer_end_at(rows->pending.bytes, put(put(at, digits), "</v></c>"));
}

void assay_sheet_rows_add_number(AssaySheetRows *rows, size_t column, uint64_t number, lxw_format *format) {
    char digits[ASSAY_UINT_DIGITS + 1];

    *assay_write_uint(digits, number) = '\0';
    assay_sheet_rows_add_decimal(rows, column, digits, format);
}

static bool may_need_escapes(AssayText text) {
    uint8_t found = 0;

    for (size_t i = 0; i < text.length; i++) {
        const uint8_t byte = (uint8_t)text.data[i];
        found |=
            (uint8_t)((byte < ' ') | (byte == '&') | (byte == '<') | (byte == '>') | (byte == '_') | (byte == 0xEF));
    }
    return found;
}

static bool looks_like_escape(const char *text) {
    return text[0] == '_' && text[1] == 'x' && strspn(text + 2, "0123456789ABCDEFabcdef") == 4 && text[6] == '_';
}

/* A workbook spells what XML cannot hold as _xHHHH_. */
static char *put_escaped(char *at, const char *text) {
    for (; *text; text++) {
        const uint8_t byte = (uint8_t)*text;
        if (byte == '&' || byte == '<' || byte == '>')
            at = put(at, byte == '&' ? "&amp;" : byte == '<' ? "&lt;" : "&gt;");
        else if ((byte < ' ' && byte != '\t' && byte != '\n') || looks_like_escape(text))
            at += g_snprintf(at, sizeof "_xHHHH_", "_x%04X_", byte);
        else
            *at++ = *text;
    }
    return at;
}

bool assay_sheet_rows_add_text(AssaySheetRows *rows, size_t column, AssayText text, lxw_format *format) {
    const bool is_plain = text.length <= ASSAY_SHEET_CELL_UNITS && !may_need_escapes(text);
    const bool fits = is_plain || assay_sheet_text_fit(text, rows->cell);
    char *at = open_cell(rows, column, format, is_plain ? text.length : rows->cell->len * strlen("_xHHHH_"));

    if (text.length == 0) {
        at = put(at, "\"/>");
    } else {
        at = put(at, "\" t=\"inlineStr\"><is><t");
        if (!is_plain || text.data[0] == ' ' || text.data[text.length - 1] == ' ')
            at = put(at, " xml:space=\"preserve\"");
        at = put(at, ">");
        at = put(is_plain ? mempcpy(at, text.data, text.length) : put_escaped(at, rows->cell->str), "</t></is></c>");
    }
    assay_buffer_end_at(rows->pending.bytes, at);
    return fits;
}

const AssayPiece *assay_sheet_rows_finish(AssaySheetRows *rows) {
    assay_packer_pack(rows->packer, &rows->pending);
    assay_packed_append(&rows->packed, &rows->pending);
    g_string_truncate(rows->pending.bytes, 0);
    return &rows->packed;
}

void assay_sheet_rows_end(AssaySheetRows *rows) {
    assay_buffer_append(rows->pending.bytes, assay_text("</row>"));
    if (rows->pending.bytes->len >= PIECE_SIZE)
        assay_sheet_rows_finish(rows);
}
