#include "base/text.h"

const char assay_padded_nothing[ASSAY_PADDING] = {0};

int assay_text_compare(AssayText a, AssayText b) {
    const int order = memcmp(a.data, b.data, MIN(a.length, b.length));
    return order != 0 ? order : (a.length > b.length) - (a.length < b.length);
}

AssayText assay_text_copy(AssayText text, AssayArena *arena) {
    char *copy = ASSAY_ARENA_NEW(arena, char, text.length + 1);
    memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    return (AssayText){copy, text.length};
}

static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static bool is_space_at(const char *at) {
    const unsigned char lead = (unsigned char)*at;
    if (lead < 0x80)
        return lead == ' ' || (lead >= '\t' && lead <= '\r');
    if (lead != 0xC2 && lead < 0xE1)
        return false;
    const gunichar character = g_utf8_get_char(at);
    return g_unichar_isspace(character) || character == 0x200B || character == 0xFEFF;
}

AssayText assay_text_trim_start(AssayText text) {
    while (text.length > 0 && is_space_at(text.data))
        text = assay_text_slice(text, (size_t)(g_utf8_next_char(text.data) - text.data), text.length);
    return text;
}

AssayText assay_text_trim_end(AssayText text) {
    while (text.length > 0) {
        size_t last = text.length - 1;
        while (last > 0 && is_continuation(text.data[last]))
            last--;
        if (!is_space_at(text.data + last))
            break;
        text.length = last;
    }
    return text;
}

AssayText assay_text_trim(AssayText text) {
    return assay_text_trim_end(assay_text_trim_start(text));
}

AssayText assay_text_trim_ascii(AssayText text) {
    while (text.length > 0 && (unsigned char)text.data[0] <= ' ')
        text = assay_text_slice(text, 1, text.length);
    while (text.length > 0 && (unsigned char)text.data[text.length - 1] <= ' ')
        text.length--;
    return text;
}

size_t assay_text_count_characters(AssayText text) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += !is_continuation(text.data[i]);
    return count;
}

size_t assay_text_offset_of(AssayText text, size_t characters) {
    size_t offset = 0;
    for (; offset < text.length; offset++) {
        if (!is_continuation(text.data[offset]) && characters-- == 0)
            break;
    }
    return offset;
}

static gunichar change_case(gunichar character, AssayCase wanted) {
    if (wanted != ASSAY_CASE_LOWER)
        character = g_unichar_toupper(character);
    return wanted == ASSAY_CASE_UPPER ? character : g_unichar_tolower(character);
}

AssayText assay_text_change_case(AssayText text, AssayCase wanted, AssayArena *arena) {
    /* A letter of two bytes may have a partner of three. */
    char *changed = ASSAY_ARENA_NEW(arena, char, text.length + text.length / 2);
    const unsigned first_to_flip = wanted == ASSAY_CASE_UPPER ? 'a' : 'A';
    size_t length = 0;

    for (const char *at = text.data; at < text.data + text.length;) {
        const unsigned byte = (unsigned char)*at;
        if (byte < 0x80) {
            changed[length++] = (char)(byte ^ (byte - first_to_flip < 26 ? 0x20U : 0));
            at++;
        } else {
            length += (size_t)g_unichar_to_utf8(change_case(g_utf8_get_char(at), wanted), changed + length);
            at = g_utf8_next_char(at);
        }
    }
    return (AssayText){changed, length};
}

bool assay_text_next_item(AssayText *list, AssayText *item) {
    while (list->length > 0) {
        const char *separator = memchr(list->data, ';', list->length);
        const size_t end = separator ? (size_t)(separator - list->data) : list->length;
        *item = assay_text_trim(assay_text_slice(*list, 0, end));
        *list = assay_text_slice(*list, MIN(end + 1, list->length), list->length);
        if (item->length > 0)
            return true;
    }
    return false;
}

GStrv assay_text_split_items(AssayText list) {
    GPtrArray *items = g_ptr_array_new();

    for (AssayText item; assay_text_next_item(&list, &item);)
        g_ptr_array_add(items, assay_text_dup(item));
    g_ptr_array_add(items, NULL);
    return (GStrv)g_ptr_array_free(items, FALSE);
}

char *assay_text_excerpt(AssayText text, size_t max_characters) {
    const size_t end = assay_text_offset_of(text, max_characters);
    g_autofree char *valid = g_utf8_make_valid(text.data, (gssize)end);
    GString *excerpt = g_string_sized_new(end);

    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (character == '\n')
            g_string_append(excerpt, "↵");
        else if (character < ' ')
            g_string_append_unichar(excerpt, 0x2400 + character); /* Unicode's picture of it */
        else
            g_string_append_unichar(excerpt, g_unichar_iscntrl(character) ? 0xFFFD : character);
    }
    if (end < text.length)
        g_string_append(excerpt, "…");
    return g_string_free(excerpt, FALSE);
}

/* Eight digits with zeros before them, the first in the lowest byte. Each step halves all the parts at once. */
static uint64_t spread_digits(uint64_t number) {
    const uint64_t fours = number / 10000 | number % 10000 << 32;
    const uint64_t hundreds = (fours * 10486 >> 20) & UINT64_C(0x0000007F0000007F);
    const uint64_t pairs = hundreds | (fours - hundreds * 100) << 16;
    const uint64_t tens = (pairs * 103 >> 10) & UINT64_C(0x000F000F000F000F);

    return tens | (pairs - tens * 10) << 8;
}

char *assay_write_uint(char *out, uint64_t number) {
    enum { EIGHT_DIGITS = 100 * 1000 * 1000 };
    const uint64_t digits = spread_digits(number % EIGHT_DIGITS);
    const size_t n_zeros = number >= EIGHT_DIGITS ? 0 : (size_t)__builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
    const uint64_t text = GUINT64_TO_LE((digits | UINT64_C(0x3030303030303030)) >> n_zeros * 8);
    const size_t length = 8 - n_zeros;

    if (number >= EIGHT_DIGITS)
        out = assay_write_uint(out, number / EIGHT_DIGITS);
    if (length >= 4) { /* two stores that may overlap are faster than a copy of any length */
        memcpy(out, &text, 4);
        memcpy(out + length - 4, (const char *)&text + length - 4, 4);
    } else {
        for (size_t i = 0; i < length; i++)
            out[i] = ((const char *)&text)[i];
    }
    return out + length;
}
