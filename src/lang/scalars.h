/* The computations behind the table of functions. Those that serve several look at the call's op. */
#pragma once

#include "lang/functions.h"

typedef AssayFault AssayScalar(const AssayCall *call, AssayValue *result);

/* scalars-format.c */
AssayScalar assay_scalar_read_time, assay_scalar_write_time, assay_scalar_read_number;

/* scalars-general.c */
AssayScalar assay_scalar_compare, assay_scalar_is_distinct, assay_scalar_nullif, assay_scalar_extreme,
    assay_scalar_cast, assay_scalar_is_json;

/* scalars-geometry.c */
AssayScalar assay_scalar_geometry_test, assay_scalar_geometry_measure, assay_scalar_geometry_pair,
    assay_scalar_geometry_derive, assay_scalar_geometry_make;

/* scalars-number.c */
AssayScalar assay_scalar_add, assay_scalar_multiply, assay_scalar_divide, assay_scalar_sign, assay_scalar_round,
    assay_scalar_inexact;

/* scalars-pattern.c */
AssayScalar assay_scalar_match, assay_scalar_quote_pattern, assay_scalar_regexp_part, assay_scalar_regexp_count,
    assay_scalar_regexp_replace;

/* scalars-text.c */
AssayScalar assay_scalar_length, assay_scalar_change_case, assay_scalar_trim, assay_scalar_left_right,
    assay_scalar_substring, assay_scalar_strpos, assay_scalar_replace, assay_scalar_split_part, assay_scalar_list,
    assay_scalar_concat, assay_scalar_affix, assay_scalar_chr, assay_scalar_pad, assay_scalar_repeat,
    assay_scalar_reverse, assay_scalar_initcap, assay_scalar_translate;

/* scalars-time.c */
AssayScalar assay_scalar_time_part, assay_scalar_date_trunc, assay_scalar_days, assay_scalar_add_units,
    assay_scalar_count_units, assay_scalar_age_rest, assay_scalar_make_date;

/* Nested replacements could otherwise make gigabytes out of one short cell. */
#define ASSAY_MOST_TEXT_GROWTH (64 * 1024)

/* Cuts the text at the first separator, and leaves what follows it. False if there is none. */
bool assay_take_until(AssayText *text, AssayText separator, AssayText *before);

/* Sets a date, datetime or interval, if it is within the type's range. */
AssayFault assay_scalar_time(AssayValue *result, int64_t time);

/* For what cannot be exact, with 15 significant digits. Null if the number is not finite. */
AssayFault assay_scalar_real(AssayValue *result, double real);

/* A count or position; anything past every text's length is as good as the bound. */
int64_t assay_scalar_count_of(const AssayValue *value);

static inline AssayFault assay_scalar_null(AssayValue *result) {
    result->is_null = true;
    return ASSAY_FAULT_NONE;
}

static inline AssayFault assay_scalar_boolean(AssayValue *result, bool boolean) {
    result->boolean = boolean;
    return ASSAY_FAULT_NONE;
}

static inline AssayFault assay_scalar_integer(AssayValue *result, int64_t integer) {
    result->number = assay_decimal_scaled(integer, 0);
    return ASSAY_FAULT_NONE;
}

static inline AssayFault assay_scalar_text(AssayValue *result, AssayText text) {
    result->text = text;
    return ASSAY_FAULT_NONE;
}
