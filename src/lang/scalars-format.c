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
