/* The words that complete what is being typed into a condition or a query. */
#pragma once

#include "model/references.h"

typedef struct {
    char *title;
    char *detail;   /* a field's type, or what else it is */
    char *spelling; /* to insert: a name in quotes if it needs them, a function with its bracket */
} AssayWord;

/* Both give AssayWord, the most likely first. `table` is the rule's, or NULL. */
GPtrArray *assay_condition_words(const AssayScope *scope);
GPtrArray *assay_query_words(const AssayProject *project, const AssayTable *table);

/* The words that start as typed, then those that have it further in. They stay the list's. */
GPtrArray *assay_words_match(const GPtrArray *words, const char *typed);

/* As a query names them. */
char *assay_spell_name(const char *name);
char *assay_spell_table(const AssayProject *project, const AssayTable *table);

/* {%NAME%}, for a parameter or, in a message, a field. */
char *assay_spell_placeholder(const char *name);

typedef struct {
    const char *title; /* to be translated */
    const char *pattern;
} AssayCommonPattern;

/* For those who have never written one. Ended by one without a title. */
extern const AssayCommonPattern assay_common_patterns[];
