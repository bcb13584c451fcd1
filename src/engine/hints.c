#include "engine/hints.h"

#include "base/calendar.h"
#include "base/error.h"
#include "base/format.h"
#include "base/names.h"

enum { MOST_LISTED_ITEMS = 8, FIRST_LIKELY_SERIAL = 10000, LAST_LIKELY_SERIAL = 80000 };

bool assay_number_is_ambiguous(AssayText text) {
    if (text.length > 0 && (text.data[0] == '-' || text.data[0] == '+'))
        text = assay_text_slice(text, 1, text.length);
    if (text.length < strlen("1.000") || text.length > strlen("100.000") || text.data[0] == '0')
        return false;
    for (size_t i = 0; i < text.length; i++) {
        const bool fits =
            i == text.length - 4 ? text.data[i] == '.' || text.data[i] == ',' : g_ascii_isdigit(text.data[i]);
        if (!fits)
            return false;
    }
    return true;
}

/* Digits with separators between them, such as 1 234,5 or 1,234.5. */
static bool has_grouped_digits(AssayText text) {
    size_t digits_in_group = 0;
    bool is_grouped = false;

    for (const char *at = text.data + (text.data[0] == '-'); at < text.data + text.length; at = g_utf8_next_char(at)) {
        if (g_ascii_isdigit(*at)) {
            digits_in_group++;
            is_grouped |= digits_in_group == 3 && at - text.data >= 4 && !g_ascii_isdigit(at[-3]) &&
                          (at + 1 == text.data + text.length || !g_ascii_isdigit(at[1]));
        } else if (digits_in_group > 0 &&
                   (strchr(".,'", *at) || g_unichar_isspace(g_utf8_get_char(at)) || g_utf8_get_char(at) == 0x2019)) {
            digits_in_group = 0;
        } else {
            return false;
        }
    }
    return is_grouped;
}

static const char *hint_for_number(const AssayReading *reading, AssayText text) {
    const char mark = reading->conventions->decimal_mark;
    AssayDecimal number;

    if (assay_decimal_parse(text, mark, &number))
        return assay_decimal_count_places(number) > 0 ? _("Round it to a whole number.")
                                                      : _("The number is too large: a whole number must fit 64 bits.");
    if (assay_number_is_ambiguous(text))
        return ASSAY_ADVICE(
            _("This could be thousands or a fraction. Drop a thousands separator, or name the decimal mark with "
              "--decimal."),
            _("This could be thousands or a fraction. Drop a thousands separator, or choose the decimal mark in "
              "“Reading Options”."));
    if (assay_decimal_parse(text, ',', &number))
        return ASSAY_ADVICE(
            _("This has a decimal comma where a point is expected. Write a point, or allow commas with --decimal ,"),
            _("This has a decimal comma. Write a point, or allow commas in “Reading Options”."));
    if (assay_decimal_parse(text, '.', &number))
        return ASSAY_ADVICE(
            _("This has a decimal point, but the file uses commas. Write a comma, or allow points with --decimal ."),
            _("This has a decimal point, but the file uses commas. Write a comma, or allow points in “Reading "
              "Options”."));
    if (has_grouped_digits(text))
        return _("Write the number without thousands separators.");
    if (g_utf8_get_char(text.data) == 0x2212)
        return _("Write the minus sign as a plain hyphen.");
    if (text.data[0] == '<' || text.data[0] == '>')
        return _("This is a bound, not a number. Do not just drop its sign: ask how such values are to be reported.");
    return assay_field_is_required(reading->field)
               ? _("Write just the number, without units or words.")
               : _("Write just the number, without units or words, or leave the cell empty.");
}

/* Whether it starts as YYYY-MM-DD, be the day real or not. */
static bool starts_like_iso(AssayText text) {
    const char *const shape = "0000-00-00";

    for (size_t i = 0; shape[i]; i++) {
        if (i == text.length || (shape[i] == '-' ? text.data[i] != '-' : !g_ascii_isdigit(text.data[i])))
            return false;
    }
    return true;
}

/* Each with the spelling that it could be mistaken for. */
static const char *const spellings[][2] = {
    {"DD/MM/YYYY", "MM/DD/YYYY"},
    {"DD.MM.YYYY"},
    {"DD-MM-YYYY", "MM-DD-YYYY"},
    {"YYYY/MM/DD"},
    {"YYYY.MM.DD"},
    {"YYYY-M-D"},
    {"YYYYMMDD"},
    {"DD/MM/YY", "MM/DD/YY"},
    {"DD.MM.YY"},
    {"D MMM YYYY"},
    {"D-MMM-YYYY"},
    {"D-MMM-YY"},
    {"MMM D, YYYY"},
};

const char *assay_common_spelling(size_t place) {
    for (size_t i = 0; i < G_N_ELEMENTS(spellings) * 2; i++) {
        if (spellings[i / 2][i % 2] && place-- == 0)
            return spellings[i / 2][i % 2];
    }
    return NULL;
}

static bool hint_for_spelling(AssayText text, bool has_time, GString *hint) {
    const char *iso = has_time ? "YYYY-MM-DD HH:MM:SS" : "YYYY-MM-DD";
    int64_t moment = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        const bool first = assay_spelling_parse(spellings[i][0], text, true, &moment);
        const bool second = spellings[i][1] && assay_spelling_parse(spellings[i][1], text, true, &moment);
        if ((first || second) && !has_time && !assay_spelling_parse(spellings[i][second], text, false, &moment))
            g_string_append(hint, _("Write the date alone as YYYY-MM-DD, without a time."));
        else if (first && second)
            assay_append_format(hint,
                                ASSAY_ADVICE(_("This is spelt %s or %s. Write %s, or say which with --date-format."),
                                             _("This is spelt %s or %s. Write %s, or say which in “Reading Options”.")),
                                spellings[i][0], spellings[i][1], iso);
        else if (first || second)
            assay_append_format(hint,
                                ASSAY_ADVICE(_("This is spelt %s. Write %s, or allow it with --date-format '%s'."),
                                             _("This is spelt %s. Write %s, or allow it in “Reading Options”.")),
                                spellings[i][second], iso, spellings[i][second]);
        if (first || second)
            return true;
    }
    return false;
}

bool assay_parse_serial_day(AssayText text, int64_t *days) {
    AssayDecimal number;
    int64_t serial = 0;

    if (!assay_decimal_parse(text, '.', &number) ||
        !assay_decimal_to_int64(assay_decimal_round(number, 0, ASSAY_ROUND_FLOOR), 0, &serial) ||
        serial < FIRST_LIKELY_SERIAL || serial > LAST_LIKELY_SERIAL)
        return false;
    *days = serial - ASSAY_SERIAL_OF_1970;
    return true;
}

static bool hint_for_serial(AssayText text, GString *hint) {
    char date[ASSAY_TIME_TEXT_SIZE];
    int64_t days = 0;

    if (!assay_parse_serial_day(text, &days))
        return false;
    assay_append_format(hint,
                        _("This may be a spreadsheet’s number for %s. Format the column as YYYY-MM-DD and save again."),
                        assay_date_format(days, date).data);
    return true;
}

static void hint_for_time(const AssayReading *reading, AssayText text, GString *hint) {
    const bool has_time = assay_reading_type(reading) == ASSAY_TYPE_DATETIME;
    const size_t date_length = strlen("YYYY-MM-DD");
    int64_t moment = 0;

    if (assay_reading_try_spellings(reading, text, &moment) > 1)
        g_string_append(hint, _("The allowed spellings read this as different days. Write YYYY-MM-DD."));
    else if (starts_like_iso(text) && !assay_date_parse(assay_text_slice(text, 0, date_length), &moment))
        g_string_append(hint, _("The calendar has no such day."));
    else if (starts_like_iso(text) && !has_time)
        g_string_append(hint, _("Write the date alone, without a time."));
    else if (starts_like_iso(text))
        g_string_append(hint,
                        text.length == date_length
                            ? _("Add the time, as in YYYY-MM-DD HH:MM:SS.")
                            : _("Write the time as HH:MM:SS, from 00:00:00 to 23:59:59, with Z or +HH:MM for a zone."));
    else if (!hint_for_spelling(text, has_time, hint) && !hint_for_serial(text, hint))
        assay_append_format(hint, _("Write a real date as %s."), has_time ? "YYYY-MM-DD HH:MM:SS" : "YYYY-MM-DD");
}

static void hint_for_code(const AssayReading *reading, AssayText code, bool may_search, GString *hint) {
    const AssayTextList *items = &reading->items;
    AssayNearest nearest = {0};

    if (may_search)
        assay_nearest_init(&nearest, code);
    for (size_t i = 0; may_search && i < items->count; i++)
        assay_nearest_offer(&nearest, items->texts[i].data);

    if (nearest.best) {
        assay_append_format(hint, _("Did you mean “%s”?"), nearest.best);
    } else if (items->count == 0) {
        g_string_append(hint, _("The code list is empty."));
    } else {
        g_string_append(hint, _("Use one of:"));
        for (size_t i = 0; i < MIN(items->count, MOST_LISTED_ITEMS); i++)
            assay_append_format(hint, i > 0 ? ", %s" : " %s", items->texts[i].data);
        g_string_append(hint, items->count > MOST_LISTED_ITEMS ? ", …" : ".");
    }
}

static void hint_for_codes(const AssayReading *reading, AssayText list, bool may_search, AssayArena *arena,
                           GString *hint) {
    g_auto(AssayArena) scratch = {0};

    for (AssayText item; assay_text_next_item(&list, &item); assay_arena_reset(&scratch)) {
        if (assay_reading_has_item(reading, item, &scratch))
            continue;
        if (memchr(item.data, ',', item.length))
            break;
        assay_append_format(hint, _("“%s” is not in the list."), assay_text_copy(item, arena).data);
        hint_for_code(reading, item, may_search, g_string_append_c(hint, ' '));
        return;
    }
    g_string_append(hint, _("Write codes with semicolons between them."));
}

static const char *hint_for_form(AssayFieldType type) {
    switch (type) {
    case ASSAY_FIELD_BOOLEAN:
        return _("Write true or false.");
    case ASSAY_FIELD_EMAIL:
        return _("Write one address, such as name@example.org.");
    case ASSAY_FIELD_URL:
        return _("Write one address without spaces, such as https://example.org/page.");
    case ASSAY_FIELD_PHONE:
        return _("Write one number, such as +45 12 34 56 78.");
    default:
        return _("Write one file name.");
    }
}

static void hint_for_extension(const AssayField *field, GString *hint) {
    g_autofree char *extensions = g_strjoinv(", ", field->extensions);
    assay_append_format(hint, _("Attach a file with one of these extensions: %s."), extensions);
}

void assay_hint_for_type(const AssayReading *reading, AssayText text, bool may_search, AssayArena *arena,
                         GString *hint) {
    const AssayType type = assay_reading_type(reading);
    const AssayFieldTypeInfo *info = assay_field_type_info(reading->type_giver->type);
    const char *own_hint = reading->conventions->profile->hints[reading->type_giver->type];
    AssayValue value;

    if (text.length == 0 || (!info->is_geometry && assay_text_trim(text).length < text.length))
        g_string_append(hint, _("Remove the spaces: this field keeps them."));
    else if (own_hint && assay_value_parse(type, text, reading->conventions->decimal_mark, &value))
        g_string_append(hint, _(own_hint));
    else if (assay_type_is_number(type))
        g_string_append(hint, hint_for_number(reading, text));
    else if (assay_type_is_time(type))
        hint_for_time(reading, text, hint);
    else if (reading->type_giver->type == ASSAY_FIELD_CODELIST)
        hint_for_code(reading, text, may_search, hint);
    else if (reading->type_giver->type == ASSAY_FIELD_MULTI_CODELIST)
        hint_for_codes(reading, text, may_search, arena, hint);
    else if (info->is_geometry)
        assay_reading_check_geometry(reading, text, hint);
    else if (reading->type_giver->type == ASSAY_FIELD_ATTACHMENT && !assay_reading_allows_file_name(reading, text))
        hint_for_extension(reading->type_giver, hint);
    else
        g_string_append(hint, hint_for_form(reading->type_giver->type));
}
