/* Functions that read or write a value by a format. */
#include "base/calendar.h"
#include "lang/scalars.h"

/* The words of a format, and what they are in a date spelling and in an ISO datetime. */
static const struct {
    const char *word;
    const char *spelling;
    size_t offset;
    size_t width; /* 0 if it cannot be written */
} format_words[] = {
    {"YYYY", "YYYY", 0, 4}, {"YY", "YY", 2, 2},    {"MONTH", "MMMM", 0, 0}, {"MON", "MMM", 0, 0}, {"MM", "MM", 5, 2},
    {"DD", "DD", 8, 2},     {"HH24", "HH", 11, 2}, {"MI", "MI", 14, 2},     {"SS", "SS", 17, 2},
};

/* Rewrites a format as a date spelling or, given an ISO datetime, as that moment. */
static bool apply_format(AssayText format, const char *datetime, GString *out) {
    bool is_quoted = false;

    for (size_t i = 0, w = 0; i < format.length; i++) {
        const char byte = format.data[i];
        is_quoted ^= byte == '"';
        if (is_quoted || !g_ascii_isalpha(byte) || byte == 'T') {
            g_string_append_len(out, &byte, byte != '"');
            continue;
        }
        for (w = 0; w < G_N_ELEMENTS(format_words); w++) {
            const size_t length = strlen(format_words[w].word);
            if (length <= format.length - i && g_ascii_strncasecmp(format.data + i, format_words[w].word, length) == 0)
                break;
        }
        if (w == G_N_ELEMENTS(format_words) || (datetime && format_words[w].width == 0))
            return false;
        assay_text_append(out, datetime ? (AssayText){datetime + format_words[w].offset, format_words[w].width}
                                        : assay_text(format_words[w].spelling));
        i += strlen(format_words[w].word) - 1;
    }
    return true;
}

AssayFault assay_scalar_read_time(const AssayCall *call, AssayValue *result) {
    g_autoptr(GString) spelling = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    int64_t microseconds = 0;

    if (!apply_format(call->n_args > 1 ? call->args[1].text : assay_text("YYYY-MM-DD"), NULL, spelling))
        return ASSAY_FAULT_BAD_OPTION;
    assay_text_append(text, assay_text_trim(call->args[0].text));
    for (const char *const *part = (const char *const[]){"DD", "MM", NULL}; *part; part++) {
        if (!strstr(spelling->str, *part)) { /* what the format leaves out is the first */
            g_string_prepend(g_string_prepend_c(spelling, '|'), *part);
            g_string_prepend(text, "1|");
        }
    }
    if (!assay_spelling_check(spelling->str, NULL))
        return ASSAY_FAULT_BAD_OPTION;
    if (!assay_spelling_parse(spelling->str, assay_text_of_buffer(text), true, &microseconds))
        return assay_scalar_null(result);
    return assay_scalar_time(result,
                             result->type == ASSAY_TYPE_DATE ? assay_datetime_to_days(microseconds) : microseconds);
}

AssayFault assay_scalar_write_time(const AssayCall *call, AssayValue *result) {
    g_autoptr(GString) text = g_string_new(NULL);
    const int64_t microseconds =
        call->args[0].time * (call->args[0].type == ASSAY_TYPE_DATE ? ASSAY_MICROSECONDS_PER_DAY : 1);
    char buffer[ASSAY_TIME_TEXT_SIZE];

    if (!apply_format(call->args[1].text, assay_datetime_format(microseconds, buffer).data, text))
        return ASSAY_FAULT_BAD_OPTION;
    return assay_scalar_text(result, assay_text_copy(assay_text_of_buffer(text), call->arena));
}

typedef struct {
    AssayText places; /* each is a digit, the point or a comma */
    int64_t n_whole;
    int64_t n_decimals;
    bool has_point;
    bool sign_may_follow;
    bool ignores_commas; /* its own, as PostgreSQL does after FM: one in the text then uses up a place */
} NumberFormat;

static bool is_one_of(char byte, const char *bytes) {
    return byte && strchr(bytes, g_ascii_toupper(byte));
}

static bool skip_word(AssayText *text, const char *word) {
    const bool is_there = text->length >= strlen(word) && g_ascii_strncasecmp(text->data, word, strlen(word)) == 0;

    *text = assay_text_slice(*text, is_there ? strlen(word) : 0, text->length);
    return is_there;
}

static bool parse_number_format(AssayText text, NumberFormat *format) {
    const bool is_filled = skip_word(&text, "FM");

    if (skip_word(&text, "SG"))
        return false;

    const bool starts_with_sign = skip_word(&text, "S");
    const bool ends_with_sign = !starts_with_sign && text.length > 0 && is_one_of(text.data[text.length - 1], "S");
    text.length -= ends_with_sign;
    *format = (NumberFormat){text, .sign_may_follow = starts_with_sign || ends_with_sign, .ignores_commas = is_filled};
    for (size_t i = 0; i < text.length; i++) {
        if (is_one_of(text.data[i], "90"))
            ++*(format->has_point ? &format->n_decimals : &format->n_whole);
        else if (is_one_of(text.data[i], ".D") && !format->has_point)
            format->has_point = true;
        else if (!is_one_of(text.data[i], ",G"))
            return false;
    }
    return format->n_whole + format->n_decimals > 0;
}

typedef struct {
    AssayText rest;
    GString *digits; /* and the point */
    char sign;
    bool has_point;
    int64_t n_decimals;
} NumberReader;

/* The next byte if it is one of these, and then it is taken; else 0. */
static char take(NumberReader *reader, const char *bytes) {
    if (reader->rest.length == 0 || !is_one_of(reader->rest.data[0], bytes))
        return 0;
    reader->rest.length--;
    return *reader->rest.data++;
}

/* A place takes one byte, after a space and the sign, and passes over it unless it belongs to a number. */
static void read_place(NumberReader *reader, const NumberFormat *format, bool is_for_digit) {
    take(reader, " ");
    if (!reader->sign && is_for_digit && reader->digits->len == reader->has_point)
        reader->sign = take(reader, "+-");

    const char byte = take(reader, format->has_point && !reader->has_point ? "0123456789." : "0123456789");
    if (!byte) {
        reader->rest = assay_text_slice(reader->rest, MIN(reader->rest.length, 1), reader->rest.length);
    } else if (!reader->has_point || reader->n_decimals++ < format->n_decimals) {
        g_string_append_c(reader->digits, byte);
        reader->has_point |= byte == '.';
        if (!reader->sign && format->sign_may_follow && reader->digits->len > reader->has_point)
            reader->sign = take(reader, "+-");
    }
}

/* Null where PostgreSQL fails: without any digit, or with too many before the point. */
AssayFault assay_scalar_read_number(const AssayCall *call, AssayValue *result) {
    g_autoptr(GString) digits = g_string_new(NULL);
    NumberReader reader = {call->args[0].text, digits};
    NumberFormat format;

    if (!parse_number_format(call->args[1].text, &format))
        return ASSAY_FAULT_BAD_OPTION;
    for (size_t i = 0; i < format.places.length; i++) {
        if (!is_one_of(format.places.data[i], ",G"))
            read_place(&reader, &format, g_ascii_isdigit(format.places.data[i]));
        else if (!format.ignores_commas)
            take(&reader, ",");
    }
    if (!assay_decimal_parse(assay_text_of_buffer(digits), '.', &result->number))
        return assay_scalar_null(result);
    if (reader.sign == '-')
        result->number.coefficient = -result->number.coefficient;
    result->is_null =
        result->number.coefficient != 0 &&
        assay_decimal_count_digits(result->number) - assay_decimal_count_places(result->number) > format.n_whole;
    return ASSAY_FAULT_NONE;
}
