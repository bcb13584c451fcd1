/* Names of tables, fields and parameters: how they match, and what a misspelt one may have meant. */
#pragma once

#include "base/text.h"

/* The same for names that differ only in case, surrounding spaces or Unicode composition. */
char *assay_name_key(AssayText name);

/* NULL equals only NULL. */
bool assay_names_equal(const char *a, const char *b);

/* What people write where they have no value, such as a dash or "n/a". */
bool assay_text_means_nothing(AssayText text);

/* The first few of the texts, for a message: “a”, “b”, … */
char *assay_quote_some(const GPtrArray *texts);

#define ASSAY_NEAREST_MAX_CHARACTERS 64

/* Finds the candidate that is closest to a text, if any is close enough to be meant. */
typedef struct {
    const char *best;
    size_t distance;
    size_t length;
    uint64_t alphabet; /* a bit for each character, which several may share */
    gunichar wanted[ASSAY_NEAREST_MAX_CHARACTERS];
} AssayNearest;

void assay_nearest_init(AssayNearest *nearest, AssayText wanted);

/* The first of equally close candidates stays. The candidate is not copied. */
void assay_nearest_offer(AssayNearest *nearest, const char *candidate);

/* The sentence, followed by "Did you mean …?" if there is a candidate. */
char *assay_nearest_explain(const AssayNearest *nearest, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Finds the next {%NAME%} at or after `*start`, and sets the span of the whole placeholder. */
bool assay_find_placeholder(const char *text, size_t *start, size_t *end);

/* The name inside a span that assay_find_placeholder() gave. */
char *assay_placeholder_name(const char *text, size_t start, size_t end);

static inline bool assay_has_placeholder(const char *text) {
    return assay_find_placeholder(text, &(size_t){0}, &(size_t){0});
}
