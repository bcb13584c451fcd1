/* Regular expressions and LIKE patterns, on PCRE2. */
#pragma once

#include "base/text.h"

typedef enum {
    ASSAY_PATTERN_NONE,
    ASSAY_PATTERN_WHOLE, /* must match all of the text */
    ASSAY_PATTERN_SEARCH,
    ASSAY_PATTERN_SEARCH_ANY_CASE,
    ASSAY_PATTERN_LIKE,
    ASSAY_PATTERN_LIKE_ANY_CASE,
    ASSAY_PATTERN_SIMILAR,
} AssayPatternKind;

typedef enum { ASSAY_MATCH_NO, ASSAY_MATCH_YES, ASSAY_MATCH_GAVE_UP } AssayMatch;

/* Any number of threads may use a pattern, each with its own matcher. */
typedef struct AssayPattern AssayPattern;
typedef struct AssayMatcher AssayMatcher;

/* `escape` is LIKE's escape character. */
AssayPattern *assay_pattern_new(AssayPatternKind kind, AssayText source, char escape, GError **error);
void assay_pattern_free(AssayPattern *pattern);

/* Whether assay_pattern_new() would succeed, at a fraction of its cost. */
bool assay_pattern_check(AssayPatternKind kind, AssayText source, char escape, GError **error);

/* pattern-translate.c. In PCRE2's syntax; NULL if a LIKE pattern is not valid. */
GString *assay_pattern_translate(AssayPatternKind kind, AssayText source, char escape, GError **error);

/* A valid pattern as a regular expression to search with, under no options but those that it states. */
char *assay_pattern_as_search(AssayPatternKind kind, AssayText source, char escape);

/* A pattern that matches just this text. Regular expressions escape with a backslash. */
AssayText assay_pattern_quote(AssayText text, char escape, AssayArena *arena);

AssayMatcher *assay_matcher_new(void);
void assay_matcher_free(AssayMatcher *matcher);

/* The text must be valid UTF-8. */
AssayMatch assay_matcher_match(AssayMatcher *matcher, const AssayPattern *pattern, AssayText text);

/* Looks for the next match from a byte on. */
AssayMatch assay_matcher_find(AssayMatcher *matcher, const AssayPattern *pattern, AssayText text, size_t from);

/* What a bracket of the last match holds; 0 is the whole match. False if it took no part. */
bool assay_matcher_group(const AssayMatcher *matcher, const AssayPattern *pattern, AssayText text, size_t group,
                         AssayText *found);

size_t assay_pattern_count_groups(const AssayPattern *pattern);

/* For patterns that come from cells: compiled once and owned by the matcher. NULL if invalid. */
const AssayPattern *assay_matcher_compile(AssayMatcher *matcher, AssayPatternKind kind, AssayText source, char escape);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayPattern, assay_pattern_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayMatcher, assay_matcher_free)

/* Whether a regular expression has word edges or named classes, which Java's lack. */
bool assay_pattern_needs_postgresql(const char *regex);
