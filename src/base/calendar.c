#include "base/calendar.h"

#include "base/error.h"

typedef enum { PART_YEAR, PART_MONTH, PART_DAY, PART_HOUR, PART_MINUTE, PART_SECOND, PART_NONE } Part;

static bool take(AssayText *text, char wanted) {
    if (text->length == 0 || text->data[0] != wanted)
        return false;
    *text = assay_text_slice(*text, 1, text->length);
    return true;
}

static bool take_number(AssayText *text, size_t fewest, size_t most, uint32_t *number) {
    size_t count = 0;
    uint32_t value = 0;
    for (; count < most && count < text->length && (unsigned)(text->data[count] - '0') <= 9; count++)
        value = value * 10 + (uint32_t)(text->data[count] - '0');
    *text = assay_text_slice(*text, count, text->length);
    *number = value;
    return count >= fewest;
}

static bool take_date(AssayText *text, int64_t *days) {
    AssayDate date;
    if (!take_number(text, 4, 4, &date.year) || !take(text, '-') || !take_number(text, 2, 2, &date.month) ||
        !take(text, '-') || !take_number(text, 2, 2, &date.day) || !assay_date_is_real(date))
        return false;
    *days = assay_date_to_days(date);
    return true;
}

static bool add_clock(uint32_t hour, uint32_t minute, uint32_t second, int64_t *microseconds) {
    *microseconds += ((int64_t)hour * 3600 + (int64_t)minute * 60 + second) * G_USEC_PER_SEC;
    return hour < 24 && minute < 60 && second < 60;
}

static bool take_fraction(AssayText *text, int64_t *microseconds) {
    const size_t before = text->length;
    int64_t unit = G_USEC_PER_SEC / 10;
    for (uint32_t digit = 0; take_number(text, 1, 1, &digit); unit /= 10)
        *microseconds += digit * unit;
    return text->length < before;
}

static bool parse_offset(AssayText text, int64_t *microseconds) {
    if (text.length == 0 || take(&text, 'Z') || take(&text, 'z'))
        return text.length == 0;

    const bool behind = take(&text, '-');
    uint32_t hour = 0;
    uint32_t minute = 0;
    int64_t offset = 0;
    if ((!behind && !take(&text, '+')) || !take_number(&text, 2, 2, &hour))
        return false;
    if ((take(&text, ':') || text.length > 0) && !take_number(&text, 2, 2, &minute))
        return false;
    if (text.length > 0 || !add_clock(hour, minute, 0, &offset))
        return false;
    *microseconds += behind ? offset : -offset;
    return true;
}

/* Takes AM or PM, if it is there. */
static bool take_half_of_day(AssayText *text, uint32_t *hour) {
    AssayText rest = *text;

    take(&rest, ' ');
    const bool is_late = take(&rest, 'P') || take(&rest, 'p');
    if (!(is_late || take(&rest, 'A') || take(&rest, 'a')) || !(take(&rest, 'M') || take(&rest, 'm')))
        return true;
    if (*hour < 1 || *hour > 12)
        return false;
    *hour = *hour % 12 + (is_late ? 12 : 0);
    *text = rest;
    return true;
}

/* Adds all that follows a date, such as "T10:30:00+01:00". */
static bool parse_time(AssayText text, bool is_iso, int64_t *microseconds) {
    uint32_t hour = 0;
    uint32_t minute = 0;
    uint32_t second = 0;

    if (!(take(&text, 'T') || take(&text, ' ') || take(&text, 't')) || !take_number(&text, is_iso ? 2 : 1, 2, &hour) ||
        !take(&text, ':') || !take_number(&text, 2, 2, &minute))
        return false;
    if (take(&text, ':')) {
        if (!take_number(&text, 2, 2, &second))
            return false;
        if ((take(&text, '.') || take(&text, ',')) && !take_fraction(&text, microseconds))
            return false;
    }
    return (is_iso || take_half_of_day(&text, &hour)) && add_clock(hour, minute, second, microseconds) &&
           parse_offset(text, microseconds) && *microseconds >= ASSAY_FIRST_DAY * ASSAY_MICROSECONDS_PER_DAY &&
           *microseconds < (ASSAY_LAST_DAY + 1) * ASSAY_MICROSECONDS_PER_DAY;
}

bool assay_date_parse(AssayText text, int64_t *days) {
    return take_date(&text, days) && text.length == 0;
}

bool assay_datetime_parse(AssayText text, int64_t *microseconds) {
    if (!take_date(&text, microseconds))
        return false;
    *microseconds *= ASSAY_MICROSECONDS_PER_DAY;
    return parse_time(text, true, microseconds);
}

static char *write_digits(char *out, uint64_t number, size_t count, char after) {
    for (size_t i = count; i-- > 0; number /= 10)
        out[i] = (char)('0' + number % 10);
    out[count] = after;
    return out + count + 1;
}

AssayText assay_date_format(int64_t days, char buffer[ASSAY_TIME_TEXT_SIZE]) {
    const AssayDate date = assay_date_from_days((int32_t)days);
    write_digits(write_digits(write_digits(buffer, date.year, 4, '-'), date.month, 2, '-'), date.day, 2, '\0');
    return assay_text(buffer);
}

AssayText assay_datetime_format(int64_t microseconds, char buffer[ASSAY_TIME_TEXT_SIZE]) {
    const int64_t days = assay_datetime_to_days(microseconds);
    const uint64_t in_day = (uint64_t)(microseconds - days * ASSAY_MICROSECONDS_PER_DAY);
    const uint64_t seconds = in_day / G_USEC_PER_SEC;
    char *out = buffer + assay_date_format(days, buffer).length;

    *out++ = ' ';
    out = write_digits(write_digits(write_digits(out, seconds / 3600, 2, ':'), seconds / 60 % 60, 2, ':'), seconds % 60,
                       2, '.');
    out = write_digits(out, in_day % G_USEC_PER_SEC, 6, '\0') - 1;
    while (out[-1] == '0')
        out--;
    out[out[-1] == '.' ? -1 : 0] = '\0';
    return assay_text(buffer);
}

/* What the run of letters at the start of a spelling stands for, and how long it is. */
static Part part_at(const char *spelling, Part previous, size_t *width) {
    const char letter = g_ascii_toupper(spelling[0]);
    const char *const letters = "YMDH?S";
    const char *found = g_ascii_isalpha(letter) ? strchr(letters, letter) : NULL;

    *width = 1;
    if (!found)
        return PART_NONE;
    if (g_ascii_strncasecmp(spelling, "MI", 2) == 0) {
        *width = 2;
        return PART_MINUTE;
    }
    while (g_ascii_toupper(spelling[*width]) == letter)
        ++*width;
    return letter == 'M' && previous == PART_HOUR ? PART_MINUTE : (Part)(found - letters);
}

bool assay_spelling_check(const char *spelling, GError **error) {
    unsigned counts[PART_NONE + 1] = {0};
    Part previous = PART_NONE;
    bool widths_fit = true;
    size_t width = 0;

    for (const char *at = spelling; *at; at += width) {
        const Part part = part_at(at, previous, &width);
        counts[part]++;
        widths_fit &= part == PART_YEAR ? width == 2 || width == 4 : width <= (part == PART_MONTH ? 4U : 2U);
        previous = part == PART_NONE ? previous : part;
    }
    if (!widths_fit || counts[PART_YEAR] != 1 || counts[PART_MONTH] != 1 || counts[PART_DAY] != 1)
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT,
                          _("“%s” is not a date spelling. Write one such as DD/MM/YYYY or D MMM YYYY HH:mm:ss."),
                          spelling);
    return true;
}

static bool take_month_name(AssayText *text, uint32_t *month) {
    static const char *const names[] = {"January", "February", "March",     "April",   "May",      "June",
                                        "July",    "August",   "September", "October", "November", "December"};
    size_t length = 0;

    while (length < text->length && g_ascii_isalpha(text->data[length]))
        length++;
    for (*month = 1; length >= 3 && *month <= G_N_ELEMENTS(names); ++*month) {
        if (g_ascii_strncasecmp(text->data, names[*month - 1], length) == 0) {
            *text = assay_text_slice(*text, length, text->length);
            return true;
        }
    }
    return false;
}

/* Spreadsheets drop leading zeros. That does no harm unless parts touch, as in DDMMYYYY. */
static bool take_part(AssayText *text, Part part, size_t width, bool set_apart, uint32_t *number) {
    if (part == PART_MONTH && width > 2)
        return take_month_name(text, number);
    if (part != PART_YEAR)
        return take_number(text, set_apart ? 1 : 2, 2, number);
    if (!take_number(text, width, width, number))
        return false;
    if (width == 2)
        *number += *number < 69 ? 2000 : 1900;
    return true;
}

bool assay_spelling_parse(const char *spelling, AssayText text, bool any_time, int64_t *microseconds) {
    uint32_t parts[PART_NONE] = {0};
    Part previous = PART_NONE;
    bool after_part = false;
    size_t width = 0;

    for (const char *at = spelling; *at; at += width) {
        const Part part = part_at(at, previous, &width);
        size_t next_width = 0;
        if (part == PART_NONE) {
            if (!take(&text, *at))
                return false;
        } else {
            const bool set_apart = !after_part && part_at(at + width, part, &next_width) == PART_NONE;
            if (!take_part(&text, part, width, set_apart, &parts[part]))
                return false;
            previous = part;
            any_time &= part != PART_HOUR;
        }
        after_part = part != PART_NONE;
    }

    const AssayDate date = {parts[PART_YEAR], parts[PART_MONTH], parts[PART_DAY]};
    if (!assay_date_is_real(date))
        return false;
    *microseconds = assay_date_to_days(date) * ASSAY_MICROSECONDS_PER_DAY;
    return add_clock(parts[PART_HOUR], parts[PART_MINUTE], parts[PART_SECOND], microseconds) &&
           (text.length == 0 || (any_time && parse_time(text, false, microseconds)));
}
