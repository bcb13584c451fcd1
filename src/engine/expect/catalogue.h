/* The catalogue of expectations, under Great Expectations' names and arguments. It says all that a
 * gallery or a form needs to know. Titles, labels and sentences are to be translated. */
#pragma once

#include "model/rule.h"

typedef enum {
    ASSAY_CATEGORY_VALUES,
    ASSAY_CATEGORY_TEXT,
    ASSAY_CATEGORY_SETS,
    ASSAY_CATEGORY_SEVERAL_FIELDS,
    ASSAY_CATEGORY_TABLE,
    ASSAY_CATEGORY_STATISTICS,
    ASSAY_CATEGORY_DISTRIBUTION,
    ASSAY_CATEGORY_OUTLIERS,
    ASSAY_N_CATEGORIES,
} AssayCategory;

/* A value, number or pattern in quotes may hold {%PARAMETER%}. */
typedef enum {
    ASSAY_ARGUMENT_FIELD,
    ASSAY_ARGUMENT_FIELDS,
    ASSAY_ARGUMENT_NAME, /* of a column in the file, which need not be a field */
    ASSAY_ARGUMENT_NAMES,
    ASSAY_ARGUMENT_VALUE, /* of the first field's type */
    ASSAY_ARGUMENT_VALUES,
    ASSAY_ARGUMENT_PAIRS, /* [[a, b], …] */
    ASSAY_ARGUMENT_NUMBER,
    ASSAY_ARGUMENT_STEP,  /* a number above 0 */
    ASSAY_ARGUMENT_COUNT, /* a whole number from 0 */
    ASSAY_ARGUMENT_SHARE, /* a number from 0 to 1 */
    ASSAY_ARGUMENT_FLAG,
    ASSAY_ARGUMENT_CHOICE,
    ASSAY_ARGUMENT_PATTERN,
    ASSAY_ARGUMENT_PATTERNS,
    ASSAY_ARGUMENT_QUANTILES,    /* {"quantiles": [0.5, …], "value_ranges": [[min, max], …]} */
    ASSAY_ARGUMENT_DISTRIBUTION, /* see distribution.h */
} AssayArgumentKind;

/* The fields that an argument may name. */
typedef enum { ASSAY_FIELDS_ANY, ASSAY_FIELDS_NUMBERS, ASSAY_FIELDS_NUMBERS_OR_DATES } AssayFieldFilter;

typedef struct {
    const char *name;
    const char *label;
} AssayChoice;

typedef struct {
    const char *name;
    const char *label;
    AssayArgumentKind kind;
    bool is_required;
    bool may_be_null; /* though required; it then asks for nothing */
    bool on_by_default;
    bool is_advanced; /* a form may fold it away */
    AssayFieldFilter fields;
    const AssayChoice *choices; /* ended by one without a name; the first is the default */
} AssayArgument;

typedef struct AssayExpectCall AssayExpectCall;
typedef struct AssayExpectRunner AssayExpectRunner;

typedef struct {
    const char *name;
    const char *title;
    const char *sentence;           /* with {argument}, and {range} for the four about bounds */
    const AssayArgument *arguments; /* ended by one without a name */
    const AssayExpectRunner *runner;
    int variant; /* tells the entries of one runner apart */
    AssayCategory category;
} AssayExpectation;

/* All entries, grouped by category. */
const AssayExpectation *assay_catalogue(size_t *count);

/* Translated. */
const char *assay_category_title(AssayCategory category);

/* The error suggests the nearest name. */
const AssayExpectation *assay_expectation_find(const char *name, GError **error);

/* NULL if it has none of that name. */
const AssayArgument *assay_expectation_argument(const AssayExpectation *expectation, const char *name);

/* Whether each word of the search starts a word of its title, category or name. */
bool assay_expectation_matches(const AssayExpectation *expectation, const char *search);

/* Whether its form should show the field's distribution (distribution.h). */
bool assay_expectation_shows_distribution(const AssayExpectation *expectation);

/* Whether its findings are records, rather than one about the whole. */
static inline bool assay_expectation_is_about_records(const AssayExpectation *expectation) {
    return assay_expectation_argument(expectation, "mostly") != NULL;
}

/* Whether it takes one field, as its argument `column`. */
bool assay_expectation_is_about_a_field(const AssayExpectation *expectation);

/* By what its findings mark: a cell, a record or nothing. */
AssayReach assay_expectation_reach(const AssayExpectation *expectation);

bool assay_argument_takes_type(const AssayArgument *argument, AssayType type);

/* sentence.c. An `expect` rule in plain words, such as “depth is between 0 and 200”. It may be invalid. */
char *assay_expectation_sentence(const AssayRule *rule);

/* The field that a rule's findings are about: its own, or else an expectation's only one. May be NULL. */
const char *assay_rule_subject(const AssayRule *rule);

AssayReach assay_rule_reach(const AssayRule *rule);
