/* Most cells are clean as they stand, so a quick look picks the few that are worth converting. */
#include "engine/clean/clean-cells.h"

#include "base/calendar.h"
#include "geometry/geometry.h"

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

enum { DATE_LENGTH = sizeof "YYYY-MM-DD" - 1 };

/* Up to eight of a padded text's first bytes, with `filler` after them. */
static uint64_t first_bytes(AssayText text, uint64_t filler) {
    const uint64_t own = assay_low_bits(text.length * 8);
    uint64_t word;

    memcpy(&word, text.data, sizeof word);
    return (word & own) | (filler & ~own);
}

static bool is_short_plain_integer(AssayText text) {
    const uint64_t digits = first_bytes(text, EACH_BYTE('0')) ^ EACH_BYTE('0');
    return (((digits + EACH_BYTE(6)) | digits) & EACH_BYTE(0xF0)) == 0 &&
           (text.length <= 8) & ((text.data[0] != '0') | (text.length == 1));
}

static bool is_plain_integer(AssayText text) {
    if (is_short_plain_integer(text))
        return true;

    size_t i = text.data[0] == '-';
    if (text.data[i] == '0')
        return false;
    while (i < text.length && g_ascii_isdigit(text.data[i]))
        i++;
    return i == text.length;
}

static bool is_plain_boolean(AssayText text) {
    static const char plain[2][8] = {"true", "false"};
    return first_bytes(text, 0) == first_bytes((AssayText){plain[text.length == 5], 8}, 0);
}

static bool has_no_space_before_time(AssayText text) {
    return text.length <= DATE_LENGTH || text.data[DATE_LENGTH] == 'T';
}

static bool is_geometry_as_text(AssayText text) {
    return !assay_geometry_is_binary(text);
}

static bool has_geometries(const AssayReading *reading) {
    return assay_field_type_info(reading->type_giver->type)->is_geometry;
}

__attribute__((always_inline)) static inline AssayMask rows_unless(bool (*is_plain)(AssayText), const AssayCells *cells,
                                                                   size_t n_rows) {
    AssayMask rows = {0};

    for (size_t row = 0; row < n_rows; row++) {
        if (G_UNLIKELY(!is_plain(cells->texts[row]) && cells->texts[row].length > 0))
            assay_mask_add(&rows, row);
    }
    return rows;
}

static bool needs_option(const AssayReading *reading) {
    const AssayType type = assay_reading_type(reading);
    return (assay_type_is_time(type) && reading->spellings->len > 0) ||
           (assay_type_is_number(type) && reading->conventions->decimal_mark == ',');
}

static AssayMask find_doubtful(const AssayReading *reading, const AssayCells *cells, size_t n_rows) {
    const AssayType type = assay_reading_type(reading);

    if (needs_option(reading) ||
        (reading->type_giver->type == ASSAY_FIELD_CODELIST && reading->type_giver->ignore_case))
        return cells->present;
    if (type == ASSAY_TYPE_DATETIME)
        return rows_unless(has_no_space_before_time, cells, n_rows);
    if (type == ASSAY_TYPE_INTEGER)
        return rows_unless(is_plain_integer, cells, n_rows);
    if (type == ASSAY_TYPE_BOOLEAN)
        return rows_unless(is_plain_boolean, cells, n_rows);
    return has_geometries(reading) ? rows_unless(is_geometry_as_text, cells, n_rows) : (AssayMask){0};
}

static AssayText with_byte(AssayText text, size_t place, char byte, AssayArena *arena) {
    const AssayText copy = assay_text_copy(text, arena);

    ((char *)copy.data)[place] = byte;
    return copy;
}

/* An offset from UTC says something about the measurement, so it stays if the spelling was ISO already. */
static AssayText respell_datetime(AssayText text, const AssayValue *value, AssayArena *arena) {
    int64_t moment = 0;

    if (!assay_datetime_parse(text, &moment))
        text = assay_value_format(value, arena);
    return has_no_space_before_time(text) ? text : with_byte(text, DATE_LENGTH, 'T', arena);
}

static AssayText respell_geometry(AssayText binary, AssayArena *arena) {
    g_autoptr(GString) wkt = g_string_new(NULL);

    assay_geometry_spell_binary(binary, wkt, NULL);
    return assay_text_copy(assay_text_of_buffer(wkt), arena);
}

/* A decimal keeps its digits, since zeros at the end tell its precision. */
static AssayText respell(const AssayVector *vector, size_t row, AssayArena *arena) {
    const AssayText text = vector->texts[row];
    AssayValue value;

    if (vector->type == ASSAY_TYPE_TEXT)
        return text;
    if (vector->type == ASSAY_TYPE_DECIMAL) {
        const char *comma = memchr(text.data, ',', text.length);
        return comma ? with_byte(text, (size_t)(comma - text.data), '.', arena) : text;
    }
    if (vector->type == ASSAY_TYPE_INTEGER && is_plain_integer(text))
        return text;
    assay_vector_get(vector, row, &value);
    return vector->type == ASSAY_TYPE_DATETIME ? respell_datetime(text, &value, arena)
                                               : assay_value_format(&value, arena);
}

AssayCells assay_frame_clean_cells(AssayFrame *frame, const AssayReading *reading) {
    AssayCells cells = *assay_frame_cells(frame, reading);

    if (frame->table->project->profile != ASSAY_PROFILE_STANDARD && !needs_option(reading))
        return cells; /* Reportnet compares keys as text, so to turn 01 into 1 could make a duplicate */

    AssayMask rows = find_doubtful(reading, &cells, frame->n_rows);
    if (!assay_mask_any(&rows))
        return cells;

    const AssayVector *vector = assay_frame_vector(frame, reading);
    rows = assay_mask_and(&rows, &vector->valid);
    cells.texts =
        memcpy(ASSAY_ARENA_NEW(&frame->kept, AssayText, frame->n_rows), cells.texts, frame->n_rows * sizeof(AssayText));
    ASSAY_FOR_EACH_ROW (row, &rows)
        cells.texts[row] = has_geometries(reading) ? respell_geometry(cells.texts[row], &frame->kept)
                                                   : respell(vector, row, &frame->kept);
    return cells;
}
