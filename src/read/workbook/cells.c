#include "read/workbook/cells.h"

#include <math.h>

#include "base/calendar.h"
#include "base/decimal.h"
#include "base/error.h"
#include "base/format.h"

#define MILLISECONDS_PER_DAY INT64_C(86400000)
#define MOST_STRING_BYTES (UINT64_C(2) << 30)

enum {
    KEPT_DIGITS = 15,
    SERIAL_OF_1970_FROM_1904 = 24107,
    SERIAL_OF_FALSE_LEAP_DAY = 60, /* spreadsheets count a 29 February 1900 */
    MOST_STYLES = 1 << 20,
};

void assay_number_styles_init(AssayNumberStyles *styles) {
    *styles = (AssayNumberStyles){false, g_hash_table_new(NULL, NULL), g_byte_array_new()};
}

void assay_number_styles_clear(AssayNumberStyles *styles) {
    g_hash_table_unref(styles->formats);
    g_byte_array_unref(styles->styles);
}

static AssayShows read_format(const char *code) {
    bool has_day = false;
    bool has_clock = false;
    bool has_m = false; /* months, or minutes beside hours or seconds */

    if (g_str_equal(code, "\"TRUE\";\"TRUE\";\"FALSE\"")) /* as LibreOffice saves a boolean */
        return ASSAY_SHOWS_TRUTH;
    if (g_ascii_strcasecmp(code, "Standard") == 0) /* General, as older German and French programs save it */
        return ASSAY_SHOWS_NUMBER;
    for (const char *at = code; *at && *at != ';'; at += *at != '\0') {
        const char letter = g_ascii_tolower(*at);
        if (letter == '[' && strspn(at + 1, "hHmMsS") > 0 && at[1 + strspn(at + 1, "hHmMsS")] == ']')
            return ASSAY_SHOWS_DURATION;
        if (letter == '"' || letter == '[')
            at = strchrnul(at + 1, letter == '"' ? '"' : ']');
        else if (letter == '\\' || letter == '_' || letter == '*')
            at++;
        else if (letter == '#' || letter == '?' || (letter == '0' && !has_clock && !has_day))
            return ASSAY_SHOWS_NUMBER; /* the letters around it are a unit */
        has_day |= letter == 'd' || letter == 'y';
        has_clock |= letter == 'h' || letter == 's';
        has_m |= letter == 'm';
    }
    if (has_clock)
        return has_day ? ASSAY_SHOWS_MOMENT : ASSAY_SHOWS_CLOCK;
    return has_day || has_m ? ASSAY_SHOWS_DAY : ASSAY_SHOWS_NUMBER;
}

/* Those from 27 on, but for 45 to 47, are East Asian and Thai. */
static AssayShows find_built_in(uint32_t id) {
    static const struct {
        uint32_t first, last;
        AssayShows shows;
    } ranges[] = {
        {14, 17, ASSAY_SHOWS_DAY},      {18, 21, ASSAY_SHOWS_CLOCK}, {22, 22, ASSAY_SHOWS_MOMENT},
        {32, 33, ASSAY_SHOWS_CLOCK},    {27, 36, ASSAY_SHOWS_DAY},   {46, 46, ASSAY_SHOWS_DURATION},
        {45, 47, ASSAY_SHOWS_CLOCK},    {50, 58, ASSAY_SHOWS_DAY},   {77, 77, ASSAY_SHOWS_MOMENT},
        {79, 79, ASSAY_SHOWS_DURATION}, {75, 80, ASSAY_SHOWS_CLOCK}, {71, 81, ASSAY_SHOWS_DAY},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++) {
        if (id >= ranges[i].first && id <= ranges[i].last)
            return ranges[i].shows;
    }
    return ASSAY_SHOWS_NUMBER;
}

void assay_number_styles_add_format(AssayNumberStyles *styles, uint32_t id, const char *code) {
    if (g_hash_table_size(styles->formats) < MOST_STYLES)
        g_hash_table_insert(styles->formats, GUINT_TO_POINTER(id), GUINT_TO_POINTER(read_format(code)));
}

void assay_number_styles_add(AssayNumberStyles *styles, uint32_t format_id) {
    void *defined = NULL;
    const guint8 shows =
        (guint8)(g_hash_table_lookup_extended(styles->formats, GUINT_TO_POINTER(format_id), NULL, &defined)
                     ? GPOINTER_TO_UINT(defined)
                     : find_built_in(format_id));

    if (styles->styles->len < MOST_STYLES)
        g_byte_array_append(styles->styles, &shows, 1);
}

static AssayCell make_cell(AssayCellKind kind, const char *start, const char *end) {
    return (AssayCell){kind, {start, (size_t)(end - start)}};
}

AssayCell assay_cell_of_serial(double value, AssayShows shows, bool counts_from_1904,
                               char buffer[ASSAY_TYPED_TEXT_SIZE]) {
    const int64_t epoch = counts_from_1904 ? SERIAL_OF_1970_FROM_1904 : ASSAY_SERIAL_OF_1970;
    /* LibreOffice counts back from 0 for the days before 1900. */
    const int64_t first = shows == ASSAY_SHOWS_DAY || shows == ASSAY_SHOWS_MOMENT ? ASSAY_FIRST_DAY + epoch : 0;

    if (shows == ASSAY_SHOWS_TRUTH && (value == 0 || value == 1))
        return (AssayCell){ASSAY_CELL_TEXT, assay_text_of_boolean(value == 1)};
    if (shows == ASSAY_SHOWS_NUMBER || shows == ASSAY_SHOWS_TRUTH ||
        !(value >= (double)first && value < (double)(ASSAY_LAST_DAY + epoch + 1)))
        return make_cell(ASSAY_CELL_NUMBER, buffer, assay_write_real(buffer, value, ASSAY_REAL_SPREADSHEET));

    /* A serial number is not precise to less than a millisecond. */
    const int64_t total = llround(value * (double)MILLISECONDS_PER_DAY);
    const int64_t serial = assay_datetime_to_days(total * 1000);
    const uint64_t in_day = (uint64_t)(total - serial * MILLISECONDS_PER_DAY);
    if (shows == ASSAY_SHOWS_DURATION || (serial == 0 && (shows == ASSAY_SHOWS_CLOCK || !counts_from_1904)))
        return make_cell(ASSAY_CELL_TEXT, buffer,
                         assay_write_clock(buffer, (uint64_t)total / 1000, (uint32_t)(total % 1000 * 1000000)));

    const bool is_early = !counts_from_1904 && serial > 0 && serial < SERIAL_OF_FALSE_LEAP_DAY;
    const bool is_day = shows == ASSAY_SHOWS_DAY && in_day == 0;
    const char *end = is_day ? assay_write_day(buffer, serial - epoch + is_early)
                             : assay_write_moment(buffer, serial - epoch + is_early, in_day * 1000000);
    if (!counts_from_1904 && serial == SERIAL_OF_FALSE_LEAP_DAY)
        buffer[strlen("1900-02-2")] = '9';
    return make_cell(is_day ? ASSAY_CELL_DAY : ASSAY_CELL_MOMENT, buffer, end);
}

/* Digits with at most one point, few enough to keep, and no zero that could go. */
static bool is_in_final_form(AssayText text) {
    const size_t start = text.length > 0 && text.data[0] == '-';
    size_t n_points = 0;

    if (text.length == start || text.length > start + KEPT_DIGITS)
        return false;
    for (size_t i = start; i < text.length; i++) {
        n_points += text.data[i] == '.';
        if (text.data[i] != '.' && (unsigned)(text.data[i] - '0') > 9)
            return false;
    }
    const char last = text.data[text.length - 1];
    if (text.data[start] == '.' || (text.data[start] == '0' && text.length > 1 && n_points == 0))
        return false;
    return n_points == 0 ||
           (n_points == 1 && last != '0' && last != '.' && (text.data[start] != '0' || text.data[start + 1] == '.'));
}

AssayCell assay_cell_of_number(AssayText text, AssayShows shows, bool counts_from_1904,
                               char buffer[ASSAY_TYPED_TEXT_SIZE]) {
    AssayDecimal number;

    if (shows == ASSAY_SHOWS_NUMBER && is_in_final_form(text))
        return (AssayCell){ASSAY_CELL_NUMBER, text};
    if (!assay_decimal_parse(assay_text_trim(text), '.', &number))
        return (AssayCell){ASSAY_CELL_TEXT, text};

    /* Near enough for a time, and quicker for the 17 digits that those mostly have. */
    const bool is_time = shows != ASSAY_SHOWS_NUMBER && number.exponent <= 0 && number.exponent >= -ASSAY_INT64_DIGITS;
    return assay_cell_of_serial(is_time ? (double)number.coefficient / (double)assay_powers_of_ten[-number.exponent]
                                        : assay_decimal_to_double(number),
                                shows, counts_from_1904, buffer);
}

AssayCell assay_cell_of_iso_time(AssayText text, char buffer[ASSAY_TYPED_TEXT_SIZE]) {
    int64_t time = 0;

    if (assay_date_parse(text, &time))
        return (AssayCell){ASSAY_CELL_DAY, text};
    if (assay_datetime_parse(text, &time))
        return (AssayCell){ASSAY_CELL_MOMENT, assay_datetime_format(time, buffer)};
    return (AssayCell){ASSAY_CELL_TEXT, text};
}

AssayStrings *assay_strings_new(void) {
    AssayStrings *strings = g_new(AssayStrings, 1);

    *strings = (AssayStrings){g_string_new(NULL), g_array_new(FALSE, TRUE, sizeof(uint32_t))};
    g_array_set_size(strings->ends, 1);
    return strings;
}

void assay_strings_free(AssayStrings *strings) {
    g_string_free(strings->text, TRUE);
    g_array_unref(strings->ends);
    g_free(strings);
}

bool assay_strings_add(AssayStrings *strings, AssayText text, GError **error) {
    if (strings->text->len + text.length + (uint64_t)strings->ends->len * sizeof(uint32_t) > MOST_STRING_BYTES)
        return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("The workbook has more than the limit of 2 GiB of text."));
    assay_buffer_append(strings->text, text);
    g_array_append_vals(strings->ends, &(uint32_t){(uint32_t)strings->text->len}, 1);
    return true;
}

void assay_append_utf16(GString *text, gunichar unit, gunichar *high) {
    const bool is_high = unit >> 10 == 0xD800 >> 10;
    const bool is_low = unit >> 10 == 0xDC00 >> 10;

    /* A first half stands as U+FFFD until its second comes. */
    if (is_low && *high) {
        g_string_truncate(text, text->len - strlen("\uFFFD"));
        g_string_append_unichar(text, 0x10000 + ((*high & 0x3FF) << 10 | (unit & 0x3FF)));
    } else if (unit > 0 && unit < 0x80) {
        g_string_append_c(text, (char)unit);
    } else {
        g_string_append_unichar(text, is_high || is_low ? 0xFFFD : unit == 0 ? 0x2400 : unit);
    }
    *high = is_high ? unit : 0;
}
