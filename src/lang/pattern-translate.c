/* LIKE, SIMILAR TO and PostgreSQL's regular expressions, in PCRE2's syntax. */
#include "base/error.h"
#include "lang/pattern.h"

static bool needs_escape(char byte) {
    return (unsigned char)byte < 0x80 && !g_ascii_isalnum(byte);
}

/* Each stretch between two % takes its first fit and keeps it, so no LIKE pattern can run away. */
static GString *translate_like(AssayText like, char escape, GError **error) {
    g_autoptr(GString) regex = g_string_new("(?:");
    size_t last_stretch = 0;

    for (size_t i = 0; i < like.length; i++) {
        const bool escaped = like.data[i] == escape;
        if (escaped && ++i == like.length) {
            assay_set_error(error, ASSAY_ERROR_RULE, _("The pattern ends with its escape character."));
            return NULL;
        }
        const char byte = like.data[i];
        if (byte == '%' && !escaped) {
            last_stretch = regex->len + 1;
            g_string_append(regex, ")(?>.*?");
        } else if (byte == '_' && !escaped) {
            g_string_append_c(regex, '.');
        } else {
            if (needs_escape(byte))
                g_string_append_c(regex, '\\');
            g_string_append_c(regex, byte);
        }
    }
    if (last_stretch > 0) /* the last stretch must reach the end, so it is tried from there */
        g_string_insert(g_string_erase(regex, (gssize)last_stretch, strlen("(?>.*?")), (gssize)last_stretch, "(?:.*");
    g_string_append_c(regex, ')');
    return g_steal_pointer(&regex);
}

/* SIMILAR TO is a regular expression with LIKE's wildcards, in which . ^ and $ are plain. */
static GString *translate_similar(AssayText similar, char escape) {
    GString *regex = g_string_new("(?:");
    bool in_brackets = false;

    for (size_t i = 0; i < similar.length; i++) {
        const char byte = similar.data[i];
        if (byte == escape && i + 1 < similar.length) {
            g_string_append_c(g_string_append_c(regex, '\\'), similar.data[++i]);
        } else if (!in_brackets && (byte == '%' || byte == '_')) {
            g_string_append(regex, byte == '%' ? ".*" : ".");
        } else {
            if (byte == '\\' || (!in_brackets && strchr(".^$", byte)))
                g_string_append_c(regex, '\\');
            g_string_append_c(regex, byte);
            in_brackets = byte == '[' || (in_brackets && (byte != ']' || similar.data[i - 1] == ':'));
        }
    }
    return g_string_append_c(regex, ')');
}

#define WORD "[\\p{L}\\p{N}_]"
#define WORD_START "(?<!" WORD ")(?=" WORD ")"
#define WORD_END "(?<=" WORD ")(?!" WORD ")"

/* PostgreSQL's escapes for the edges of words, which PCRE2 lacks. NULL for any other letter. */
static const char *word_edge(char letter) {
    return letter == 'm'   ? WORD_START
           : letter == 'M' ? WORD_END
           : letter == 'y' ? "(?:" WORD_START "|" WORD_END ")"
           : letter == 'Y' ? "(?!" WORD_START "|" WORD_END ")"
                           : NULL;
}

/* In PostgreSQL these classes hold the letters of every alphabet. */
static const char *other_letters(AssayText class_name) {
    static const char *const classes[][2] = {
        {"[:alpha:]", "\\p{L}"}, {"[:alnum:]", "\\p{L}"}, {"[:upper:]", "\\p{Lu}"}, {"[:lower:]", "\\p{Ll}"}};

    for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
        if (assay_text_equal(class_name, assay_text(classes[i][0])))
            return classes[i][1];
    }
    return "";
}

static GString *translate_regex(AssayText source) {
    GString *regex = g_string_new(NULL);
    bool in_brackets = false;
    bool is_quoted = false;
    size_t class_start = 0; /* of a [:name:] that is open */

    for (size_t i = 0; i < source.length; i++) {
        const char byte = source.data[i];
        if (byte == '\\' && i + 1 < source.length && (!is_quoted || source.data[i + 1] == 'E')) {
            const char letter = source.data[++i];
            const char *edge = in_brackets ? NULL : word_edge(letter);
            g_string_append_len(regex, edge ? edge : source.data + i - 1, edge ? -1 : 2);
            is_quoted = letter == 'Q';
        } else {
            g_string_append_c(regex, byte);
            if (byte == '[' && in_brackets && i + 1 < source.length && source.data[i + 1] == ':') {
                class_start = i;
            } else if (byte == ']' && class_start > 0) {
                g_string_append(regex, other_letters(assay_text_slice(source, class_start, i + 1)));
                class_start = 0;
            } else if (!is_quoted && (byte == '[' || byte == ']')) {
                in_brackets = byte == '[';
            }
        }
    }
    return regex;
}

bool assay_pattern_needs_postgresql(const char *regex) {
    g_autoptr(GString) translated = translate_regex(assay_text(regex));
    return translated->len != strlen(regex) || strstr(regex, "[:");
}

GString *assay_pattern_translate(AssayPatternKind kind, AssayText source, char escape, GError **error) {
    if (kind == ASSAY_PATTERN_LIKE || kind == ASSAY_PATTERN_LIKE_ANY_CASE)
        return translate_like(source, escape, error);
    g_autoptr(GString) similar = kind == ASSAY_PATTERN_SIMILAR ? translate_similar(source, escape) : NULL;
    return translate_regex(similar ? assay_text_of_buffer(similar) : source);
}

AssayText assay_pattern_quote(AssayText text, char escape, AssayArena *arena) {
    char *quoted = ASSAY_ARENA_NEW(arena, char, text.length * 2);
    size_t length = 0;

    for (size_t i = 0; i < text.length; i++) {
        if (needs_escape(text.data[i]) || text.data[i] == escape)
            quoted[length++] = escape;
        quoted[length++] = text.data[i];
    }
    return (AssayText){quoted, length};
}
