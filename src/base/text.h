/* UTF-8 text that is not terminated: a cell inside a file's bytes, for one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/arena.h"

typedef struct {
    const char *data;
    size_t length;
} AssayText;

typedef enum {
    ASSAY_CASE_LOWER,
    ASSAY_CASE_UPPER,
    ASSAY_CASE_FOLDED, /* the same for texts that differ in case alone */
} AssayCase;

extern const char assay_padded_nothing[ASSAY_PADDING];

#define ASSAY_EMPTY_TEXT ((AssayText){assay_padded_nothing, 0})

/* NULL gives the empty text. */
static inline AssayText assay_text(const char *string) {
    return string ? (AssayText){string, strlen(string)} : ASSAY_EMPTY_TEXT;
}

static inline AssayText assay_text_of_buffer(const GString *buffer) {
    return (AssayText){buffer->str, buffer->len};
}

static inline AssayText assay_text_slice(AssayText text, size_t start, size_t end) {
    return (AssayText){text.data + start, end - start};
}

static inline bool assay_text_equal(AssayText a, AssayText b) {
    return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

static inline char *assay_text_dup(AssayText text) {
    return g_strndup(text.data, text.length);
}

static inline void assay_text_append(GString *out, AssayText text) {
    g_string_append_len(out, text.data, (gssize)text.length);
}

/* Whether a byte at the edge of a text could belong to white space. */
static inline bool assay_byte_may_be_space(char byte) {
    return (signed char)byte <= ' ';
}

/* Orders by code point. */
int assay_text_compare(AssayText a, AssayText b);

/* The copy is padded and terminated. */
AssayText assay_text_copy(AssayText text, AssayArena *arena);

/* Removes white space of any script, no-break and zero-width spaces too. */
AssayText assay_text_trim_start(AssayText text);
AssayText assay_text_trim_end(AssayText text);
AssayText assay_text_trim(AssayText text);

/* NULL is blank too. */
static inline bool assay_is_blank(const char *string) {
    return assay_text_trim_start(assay_text(string)).length == 0;
}

/* Removes only ASCII spaces and control characters, as Java does. */
AssayText assay_text_trim_ascii(AssayText text);

size_t assay_text_count_characters(AssayText text);

/* The bytes that the first `characters` take; all of them if there are fewer. */
size_t assay_text_offset_of(AssayText text, size_t characters);

AssayText assay_text_change_case(AssayText text, AssayCase wanted, AssayArena *arena);

/* Takes the next item off a list such as "a; b", trimmed. Empty items are passed over. */
bool assay_text_next_item(AssayText *list, AssayText *item);
GStrv assay_text_split_items(AssayText list);

/* The text on one line, cut to a length and free of control characters, to quote in a message. */
char *assay_text_excerpt(AssayText text, size_t max_characters);

#define ASSAY_UINT_DIGITS 20

/* Writes the digits, unterminated, and returns their end. */
char *assay_write_uint(char *out, uint64_t number);

static inline AssayText assay_text_without_bom(AssayText text) {
    return text.length >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? assay_text_slice(text, 3, text.length)
                                                                         : text;
}
