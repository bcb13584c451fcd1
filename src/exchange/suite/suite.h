/* What the importer of Great Expectations' suites is made of. */
#pragma once

#include "exchange/import/importer.h"

static inline const char *assay_suite_type_of(const json_t *expectation) {
    return assay_json_text(expectation, json_object_get(expectation, "expectation_type") ? "expectation_type" : "type");
}

/* columns.c. The type that `type_` or `type_list` names. */
bool assay_suite_read_type(const json_t *arguments, AssayFieldType *type);

/* The columns that the expectations name, each with the AssayFieldType that it seems to have. */
json_t *assay_suite_guess_columns(const json_t *expectations);

/* row-condition.c. A `row_condition` as a `when`; NULL if Assay cannot read it. Unless `compared` is NULL, each column
 * that it names is set there to a value that it is compared with, or to null. */
char *assay_suite_translate_condition(const json_t *condition, json_t *compared);

/* query.c. NULL if it is none that Assay reads. */
json_t *assay_suite_parse_query(const char *text);
