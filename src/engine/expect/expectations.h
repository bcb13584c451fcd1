/* How the entries of the catalogue are bound and run. */
#pragma once

#include "base/error.h"
#include "engine/expect/catalogue.h"
#include "engine/step.h"

/* An expectation with a rule's arguments. */
struct AssayExpectCall {
    const AssayExpectation *expectation;
    const json_t *with;
    AssayTableRun *table;
    AssayRuleRun *rule; /* NULL while it is only being checked; parameters then have no values */
    size_t *fields;     /* the places of those that its arguments name, in their order */
    size_t n_fields;
};

struct AssayExpectRunner {
    /* Optional: finds what is wrong beyond the kinds of the arguments. */
    bool (*check)(const AssayExpectCall *call, GError **error);

    /* The call lives as long as the table. It fails if a parameter's value spoils an argument. */
    bool (*add_steps)(const AssayExpectCall *call, GError **error);
    bool runs_on_a_sample;
};

typedef enum {
    ASSAY_CONDITION_BETWEEN,
    ASSAY_CONDITION_IN_SET,
    ASSAY_CONDITION_NOT_IN_SET,
    ASSAY_CONDITION_NULL,
    ASSAY_CONDITION_NOT_NULL,
    ASSAY_CONDITION_LENGTH,
    ASSAY_CONDITION_MATCH,
    ASSAY_CONDITION_NO_MATCH,
    ASSAY_CONDITION_GREATER,
    ASSAY_CONDITION_EQUAL,
    ASSAY_CONDITION_PAIR_IN_SET,
    ASSAY_CONDITION_SUM,
    ASSAY_CONDITION_ALL_DIFFERENT,
} AssayConditionVariant;

typedef enum { ASSAY_HEADER_HAS, ASSAY_HEADER_COUNT, ASSAY_HEADER_LIST, ASSAY_HEADER_SET } AssayHeaderVariant;

typedef enum {
    ASSAY_STATISTIC_RECORDS,
    ASSAY_STATISTIC_MIN,
    ASSAY_STATISTIC_MAX,
    ASSAY_STATISTIC_MEAN,
    ASSAY_STATISTIC_MEDIAN,
    ASSAY_STATISTIC_SUM,
    ASSAY_STATISTIC_STDEV,
    ASSAY_STATISTIC_SHARE_FILLED,
    ASSAY_STATISTIC_DISTINCT,
    ASSAY_STATISTIC_SHARE_DISTINCT,
} AssayStatistic;

typedef enum { ASSAY_SET_WITHIN, ASSAY_SET_CONTAINS, ASSAY_SET_EQUALS, ASSAY_SET_HAS_MODE } AssaySetVariant;

extern const AssayExpectRunner assay_expect_condition, assay_expect_unique, assay_expect_type, assay_expect_header,
    assay_expect_statistic, assay_expect_quantiles, assay_expect_set, assay_expect_divergence, assay_expect_z_scores,
    assay_expect_no_gaps;

/* Finds a rule's expectation and checks its arguments. Appends the fields they name to `fields`. */
const AssayExpectation *assay_expectation_bind(const AssayRule *rule, AssayTableRun *table, GArray *fields,
                                               GError **error);

/* For a rule that is bound. It may still turn out invalid. */
const AssayExpectCall *assay_expectation_call_of(AssayRuleRun *rule, GError **error);
void assay_add_expectation_steps(AssayRuleRun *rule);
bool assay_expectation_needs_whole_table(const AssayRule *rule);

/* Unchecked conditions that fail the same records. Nothing is set if there are none, as with `mostly`. */
void assay_expectation_as_conditions(const AssayRule *rule, AssayTableRun *table, AssayExpr **when, AssayExpr **check);

/* expect-conditions.c */
void assay_call_build_conditions(const AssayExpectCall *call, AssayExpr **when, AssayExpr **condition);

/* A step that does its work when the pass is over. */
typedef struct {
    AssayStep step;
    const AssayExpectCall *call;
} AssayExpectStep;

AssayExpectStep *assay_expect_step_new(const AssayStepClass *klass, size_t size, const AssayExpectCall *call);

/* arguments.c */
bool assay_call_check_arguments(AssayExpectCall *call, GArray *fields, GError **error);

/* NULL if it is absent or null. */
const json_t *assay_call_get(const AssayExpectCall *call, const char *name);
bool assay_call_flag(const AssayExpectCall *call, const char *name);

/* The default if it is absent; NULL if the expectation has no such argument. */
const char *assay_call_choice(const AssayExpectCall *call, const char *name);

/* For an argument that takes no parameters; 0 if it is absent. */
AssayDecimal assay_call_number(const AssayExpectCall *call, const char *name);

static inline AssayType assay_call_type(const AssayExpectCall *call, size_t position) {
    return call->table->scope->fields[call->fields[position]].type;
}

static inline const AssayReading *assay_call_reading(const AssayExpectCall *call, size_t position) {
    return assay_table_run_reading(call->table, call->fields[position]);
}

/* Reads JSON as a value that compares with the type's: any number for a number, a datetime for a date if it has
 * a time of day. False if it is no such thing. Null, and a parameter while checking, give a null value. */
bool assay_call_read_value(const AssayExpectCall *call, const json_t *json, AssayType type, AssayValue *value);

/* A text, number or flag as it is written. */
char *assay_argument_spell(const json_t *json);

/* A lone value counts as a list of one. */
static inline size_t assay_list_length(const json_t *list) {
    return json_is_array(list) ? json_array_size(list) : list != NULL;
}

static inline const json_t *assay_list_get(const json_t *list, size_t place) {
    return json_is_array(list) ? json_array_get(list, place) : list;
}

/* expect-records.c. The call's fields as a key, which passes over the records that `ignore_row_if` names. */
AssayKey assay_call_key(const AssayExpectCall *call);

/* The field, read as the type that `type_` names. */
const AssayReading *assay_call_reading_as_asked(const AssayExpectCall *call);

/* For an expectation that is a condition. These look at every record, and take ill-typed cells as filled in. */
static inline bool assay_call_is_about_nulls(const AssayExpectCall *call) {
    return call->expectation->variant == ASSAY_CONDITION_NULL || call->expectation->variant == ASSAY_CONDITION_NOT_NULL;
}

/* Lets the rule pass if `mostly` of so many records do. */
void assay_call_tolerate(const AssayExpectCall *call, uint64_t n_records);

/* The same for the records that have the key; with `needs_values`, not those with an ill-typed cell.
 * To be added before the rule's own step. */
void assay_add_tolerance_step(const AssayExpectCall *call, AssayKey key, bool needs_values);

/* sentence.c. Such as "between 1 and 5" or "above 0". Either bound may be NULL. */
char *assay_describe_range(const char *min, bool strict_min, const char *max, bool strict_max);

/* Such as “a”, “b” and 7 more. The names are the first of `total`. */
#define ASSAY_MOST_LISTED 8
char *assay_describe_list(const GPtrArray *names, uint64_t total, bool in_quotes);
