/* What each kind of fix makes of a cell's text. */
#include "base/calendar.h"
#include "base/error.h"
#include "base/names.h"
#include "engine/hints.h"
#include "workspace/fixes.h"

enum { DATE_LENGTH = 10, GROUP_SIZE = 3, LONGEST_UNIT = 10 };

static char mark_of(const AssayReading *reading) {
    return (char)(reading->conventions->decimal_mark ? reading->conventions->decimal_mark : '.');
}

static char *swap_mark(const AssayReading *reading, AssayText text, bool if_ambiguous) {
    const char mark = reading->conventions->decimal_mark;
    const char other[] = {mark == ',' ? '.' : ',', '\0'};
    AssayDecimal number;

    if (!mark || assay_number_is_ambiguous(text) != if_ambiguous || !assay_decimal_parse(text, *other, &number))
        return NULL;
    return g_strdelimit(assay_text_dup(text), other, mark);
}

static size_t take_digits(const char **at, GString *out) {
    const size_t count = strspn(*at, "0123456789");

    g_string_append_len(out, *at, (gssize)count);
    *at += count;
    return count;
}

/* 1 234,5 or 1,234.5: whole groups of three, and perhaps a fraction after another mark. */
static char *ungroup(const AssayReading *reading, AssayText text) {
    g_autofree char *copy = assay_text_dup(text);
    g_autoptr(GString) plain = g_string_new(*copy == '-' ? "-" : "");
    const char *at = copy + plain->len;
    const size_t n_leading = *at == '0' ? 0 : take_digits(&at, plain);
    const gunichar separator = g_utf8_get_char(at);

    if (n_leading == 0 || n_leading > GROUP_SIZE || !separator ||
        !(g_unichar_isspace(separator) || g_utf8_strchr(".,'’", -1, separator)))
        return NULL;
    while (g_utf8_get_char(at) == separator) {
        at = g_utf8_next_char(at);
        if (take_digits(&at, plain) != GROUP_SIZE)
            return NULL;
    }
    if (*at == '.' || *at == ',') {
        at++;
        if (take_digits(&at, g_string_append_c(plain, mark_of(reading))) == 0)
            return NULL;
    }
    return *at ? NULL : g_strdup(plain->str);
}

static char *round_number(const AssayReading *reading, AssayText text) {
    const int places = assay_reading_type(reading) == ASSAY_TYPE_INTEGER ? 0 : reading->field->decimals;
    char digits[ASSAY_DECIMAL_TEXT_SIZE];
    AssayDecimal number;

    if (places < 0 || !assay_decimal_parse(text, reading->conventions->decimal_mark, &number) ||
        assay_decimal_count_places(number) <= places || (places == 0 && assay_number_is_ambiguous(text)))
        return NULL;
    number = assay_decimal_round(number, places, ASSAY_ROUND_HALF_AWAY);
    return g_strdelimit(assay_text_dup(assay_decimal_format(number, digits)), ".", mark_of(reading));
}

static AssayText find_unit(AssayText text) {
    size_t end = 0;

    while (end < text.length && strchr("+-.,0123456789", text.data[end]))
        end++;
    return assay_text_slice(text, end, text.length);
}

/* "16 °C" or "5%", but not "5 to 7". */
static char *drop_unit(const AssayReading *reading, const char *example, AssayText text) {
    const AssayText unit = assay_text_trim(find_unit(text));
    const AssayText number = assay_text_slice(text, 0, text.length - find_unit(text).length);
    g_autofree char *words = assay_text_dup(unit);

    if (unit.length == 0 || unit.length > LONGEST_UNIT || strpbrk(words, " 0123456789") ||
        !assay_decimal_parse(number, reading->conventions->decimal_mark, &(AssayDecimal){0}) ||
        (example && !assay_text_equal(unit, assay_text_trim(find_unit(assay_text_trim(assay_text(example)))))))
        return NULL;
    return assay_text_dup(number);
}

static char *mend_number(const AssayReading *reading, const AssayFix *fix, AssayText text) {
    const AssayText minus = assay_text("−");
    const AssayFixKind kind = fix->kind;

    switch (kind) {
    case ASSAY_FIX_UNIT:
        return drop_unit(reading, fix->from, text);
    case ASSAY_FIX_MINUS:
        return text.length > minus.length && memcmp(text.data, minus.data, minus.length) == 0
                   ? g_strdup_printf("-%.*s", (int)(text.length - minus.length), text.data + minus.length)
                   : NULL;
    case ASSAY_FIX_DECIMAL_MARK:
    case ASSAY_FIX_AMBIGUOUS_MARK:
        return swap_mark(reading, text, kind == ASSAY_FIX_AMBIGUOUS_MARK);
    case ASSAY_FIX_GROUPING:
        /* In a decimal field, 1.234 is a number already. */
        return assay_reading_type(reading) != ASSAY_TYPE_INTEGER &&
                       assay_decimal_parse(text, reading->conventions->decimal_mark, &(AssayDecimal){0})
                   ? NULL
                   : ungroup(reading, text);
    case ASSAY_FIX_ROUNDING:
        return round_number(reading, text);
    default:
        return NULL;
    }
}

static char *mend_time(const AssayReading *reading, const AssayFix *fix, AssayText text) {
    const bool has_time = assay_reading_type(reading) == ASSAY_TYPE_DATETIME;
    char iso[ASSAY_TIME_TEXT_SIZE];
    int64_t moment = 0;

    if (fix->kind == ASSAY_FIX_SERIAL && !has_time && assay_parse_serial_day(text, &moment))
        return assay_text_dup(assay_date_format(moment, iso));
    if (fix->kind == ASSAY_FIX_TIME_OF_DAY && !has_time && assay_datetime_parse(text, &moment))
        return g_strndup(text.data, DATE_LENGTH);
    if (fix->kind == ASSAY_FIX_TIME_OF_DAY && has_time && assay_date_parse(text, &moment))
        return g_strdup_printf("%.*s 00:00:00", (int)text.length, text.data);
    if (fix->kind != ASSAY_FIX_SPELLING || !assay_spelling_parse(fix->spelling, text, has_time, &moment))
        return NULL;
    return assay_text_dup(has_time ? assay_datetime_format(moment, iso)
                                   : assay_date_format(assay_datetime_to_days(moment), iso));
}

static char *mend_boolean(AssayText text) {
    const char *const words[] = {"yes", "no", "y", "n", "t", "f", C_("boolean", "yes"), C_("boolean", "no"), "x"};
    g_autofree char *word = assay_text_dup(text);

    for (size_t w = 0; w < G_N_ELEMENTS(words); w++) {
        if (assay_names_equal(word, words[w]))
            return g_strdup(w % 2 == 0 ? "true" : "false");
    }
    return NULL;
}

static const char *find_item(const AssayReading *reading, AssayText code, bool may_differ) {
    g_autofree char *wanted = assay_text_dup(code);
    AssayNearest nearest;

    assay_nearest_init(&nearest, code);
    for (size_t i = 0; i < reading->items.count; i++) {
        if (assay_text_equal(reading->items.texts[i], code))
            return reading->items.texts[i].data;
        assay_nearest_offer(&nearest, reading->items.texts[i].data);
    }
    return may_differ || assay_names_equal(nearest.best, wanted) ? nearest.best : NULL;
}

static char *mend_codes(const AssayReading *reading, AssayFixKind kind, AssayText text) {
    g_autofree char *copy = g_strdelimit(assay_text_dup(text), kind == ASSAY_FIX_LIST_COMMAS ? "," : "", ';');
    g_autoptr(GString) mended = g_string_new(NULL);
    AssayText rest = assay_text(copy);

    if (kind != ASSAY_FIX_VALUE && kind != ASSAY_FIX_LETTER_CASE && kind != ASSAY_FIX_LIST_COMMAS)
        return NULL;
    if (reading->type_giver->type == ASSAY_FIELD_CODELIST)
        return g_strdup(find_item(reading, text, kind == ASSAY_FIX_VALUE));
    for (AssayText code; assay_text_next_item(&rest, &code);) {
        const char *item = find_item(reading, code, kind == ASSAY_FIX_VALUE);
        if (!item)
            return NULL;
        g_string_append(g_string_append(mended, mended->len > 0 ? "; " : ""), item);
    }
    return mended->len > 0 ? g_strdup(mended->str) : NULL;
}

static char *drop_mailto(AssayText text) {
    const size_t length = strlen("mailto:");

    return text.length > length && g_ascii_strncasecmp(text.data, "mailto:", length) == 0
               ? assay_text_dup(assay_text_slice(text, length, text.length))
               : NULL;
}

char *assay_fix_mend(const AssayReading *reading, const AssayFix *fix, AssayText cell) {
    const AssayText text = assay_text_trim(cell);
    const AssayType type = assay_reading_type(reading);
    g_autofree char *mended = NULL;

    if (fix->kind == ASSAY_FIX_VALUE && fix->from)
        mended = assay_text_equal(text, assay_text_trim(assay_text(fix->from))) ? g_strdup(fix->to) : NULL;
    else if (fix->kind == ASSAY_FIX_SPACES)
        return text.length < cell.length && !reading->field->trim ? assay_text_dup(text) : NULL;
    else if (fix->kind == ASSAY_FIX_PLACEHOLDER)
        return !assay_field_is_required(reading->field) && assay_text_means_nothing(text) ? g_strdup("") : NULL;
    else if (fix->kind == ASSAY_FIX_MAILTO)
        return reading->type_giver->type == ASSAY_FIELD_EMAIL ? drop_mailto(text) : NULL;
    else if (assay_type_is_number(type))
        mended = mend_number(reading, fix, text);
    else if (assay_type_is_time(type))
        mended = mend_time(reading, fix, text);
    else if (type == ASSAY_TYPE_BOOLEAN && fix->kind == ASSAY_FIX_BOOLEAN)
        mended = mend_boolean(text);
    else if (reading->items.count > 0)
        mended = mend_codes(reading, fix->kind, text);
    return mended && !assay_text_equal(assay_text(mended), text) ? g_steal_pointer(&mended) : NULL;
}
