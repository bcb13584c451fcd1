#include "base/names.h"

#include "base/error.h"

static bool is_ascii(AssayText text) {
    unsigned char seen = 0;
    for (size_t i = 0; i < text.length; i++)
        seen |= (unsigned char)text.data[i];
    return seen < 0x80;
}

char *assay_name_key(AssayText name) {
    if (is_ascii(name)) {
        name = assay_text_trim(name);
        return g_ascii_strdown(name.data, (gssize)name.length);
    }
    g_autofree char *valid = g_utf8_make_valid(name.data, (gssize)name.length);
    name = assay_text_trim(assay_text(valid));
    g_autofree char *folded = g_utf8_casefold(name.data, (gssize)name.length);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_NFC);
}

/* GLib's is a call into another library, and a table may have thousands of names. */
static unsigned char lower(char byte) {
    return (unsigned char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

bool assay_names_equal(const char *a, const char *b) {
    if (!a || !b)
        return a == b;

    /* Most pairs differ at an ASCII letter or digit, or one ends there, which settles it without building keys. */
    size_t i = 0;
    while (a[i] && (a[i] == b[i] || lower(a[i]) == lower(b[i])))
        i++;
    if (a[i] == b[i])
        return true;
    if ((!a[i] || !assay_byte_may_be_space(a[i])) && (!b[i] || !assay_byte_may_be_space(b[i])))
        return false;

    g_autofree char *key_a = assay_name_key(assay_text(a));
    g_autofree char *key_b = assay_name_key(assay_text(b));
    return strcmp(key_a, key_b) == 0;
}

bool assay_text_means_nothing(AssayText text) {
    static const char *const words[] = {"-", "--", "–", "—", ".", "?", "n/a", "na", "n.a.", "#n/a", "nan", "null"};
    g_autofree char *word = assay_text_dup(text);

    for (size_t w = 0; w < G_N_ELEMENTS(words); w++) {
        if (assay_names_equal(word, words[w]))
            return true;
    }
    return false;
}

char *assay_quote_some(const GPtrArray *texts) {
    enum { MOST_SHOWN = 8, LONGEST_SHOWN = 60 };
    GString *list = g_string_new(NULL);

    for (guint i = 0; i < MIN(texts->len, MOST_SHOWN); i++) {
        g_autofree char *text = assay_text_excerpt(assay_text(texts->pdata[i]), LONGEST_SHOWN);
        g_string_append_printf(list, i > 0 ? ", “%s”" : "“%s”", text);
    }
    return g_string_free(g_string_append(list, texts->len > MOST_SHOWN ? ", …" : ""), FALSE);
}

/* Keeps what tells words apart: "Site ID" and "site_id" come out alike. Too long a text gives nothing. */
static size_t outline(AssayText text, gunichar *characters, uint64_t *alphabet) {
    size_t length = 0;

    *alphabet = 0;
    for (const char *at = text.data; at < text.data + text.length; at++) {
        const unsigned char byte = lower(*at);
        if (byte == ' ' || byte == '_' || byte == '-' || (byte & 0xC0) == 0x80)
            continue;
        if (length == ASSAY_NEAREST_MAX_CHARACTERS)
            return 0;
        const gunichar character = byte < 0x80 ? byte : g_unichar_tolower(g_utf8_get_char(at));
        characters[length++] = character;
        *alphabet |= UINT64_C(1) << character % 64;
    }
    return length;
}

/* A character that only one of two texts has takes an edit of its own. */
static size_t fewest_edits(uint64_t a, uint64_t b) {
    return (size_t)MAX(__builtin_popcountll(a & ~b), __builtin_popcountll(b & ~a));
}

/* Insertions, deletions, substitutions and swaps of neighbours; `limit` stands for any more. */
static size_t edit_distance(const gunichar *a, size_t a_length, const gunichar *b, size_t b_length, size_t limit) {
    size_t rows[3][ASSAY_NEAREST_MAX_CHARACTERS + 1];

    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        size_t lowest = row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            size_t cost = MIN(above[j], row[j - 1]) + 1;
            cost = MIN(cost, above[j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost = MIN(cost, two_above[j - 2] + 1);
            row[j] = cost;
            lowest = MIN(lowest, cost);
        }
        if (lowest >= limit)
            return limit;
    }
    return rows[a_length % 3][b_length];
}

void assay_nearest_init(AssayNearest *nearest, AssayText wanted) {
    nearest->best = NULL;
    nearest->length = outline(wanted, nearest->wanted, &nearest->alphabet);
    nearest->distance = nearest->length == 0 ? 0 : MIN((nearest->length + 1) / 3, 3) + 1;
}

void assay_nearest_offer(AssayNearest *nearest, const char *candidate) {
    if (nearest->distance == 0)
        return;

    gunichar characters[ASSAY_NEAREST_MAX_CHARACTERS];
    uint64_t alphabet = 0;
    const size_t length = outline(assay_text(candidate), characters, &alphabet);
    if (length == 0 || MAX(length, nearest->length) - MIN(length, nearest->length) >= nearest->distance ||
        fewest_edits(alphabet, nearest->alphabet) >= nearest->distance)
        return;
    const size_t distance = edit_distance(nearest->wanted, nearest->length, characters, length, nearest->distance);
    if (distance < nearest->distance) {
        nearest->distance = distance;
        nearest->best = candidate;
    }
}

char *assay_nearest_explain(const AssayNearest *nearest, const char *format, ...) {
    GString *text = g_string_new(NULL);
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    if (nearest->best) {
        g_string_append_c(text, ' ');
        g_string_append_printf(text, _("Did you mean “%s”?"), nearest->best);
    }
    return g_string_free(text, FALSE);
}

bool assay_find_placeholder(const char *text, size_t *start, size_t *end) {
    for (const char *open = strstr(text + *start, "{%"); open; open = strstr(open + 1, "{%")) {
        const char *close = open + 2 + strcspn(open + 2, "{}\n");
        if (*close == '}' && close > open + 3 && close[-1] == '%') {
            *start = (size_t)(open - text);
            *end = (size_t)(close + 1 - text);
            return true;
        }
    }
    return false;
}

char *assay_placeholder_name(const char *text, size_t start, size_t end) {
    return assay_text_dup(assay_text_trim((AssayText){text + start + 2, end - start - 4}));
}
