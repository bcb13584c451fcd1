#include "base/names.h"
#include "engine/expect/expectations.h"

/* clang-format off */
#define KIND(kind) ASSAY_ARGUMENT_##kind
#define ARGUMENTS(...) (const AssayArgument[]){__VA_ARGS__, {0}}
#define CHOICES(...) .choices = (const AssayChoice[]){__VA_ARGS__, {0}}
#define IN(group) .category = ASSAY_CATEGORY_##group

#define FIELD(filter) {"column", N_("Field"), KIND(FIELD), true, .fields = ASSAY_FIELDS_##filter}
#define FIELDS(filter) {"column_list", N_("Fields"), KIND(FIELDS), true, .fields = ASSAY_FIELDS_##filter}
#define TWO_FIELDS {"column_A", N_("First field"), KIND(FIELD), true}, {"column_B", N_("Second field"), KIND(FIELD), true}
#define RANGE(kind) {"min_value", N_("Minimum"), KIND(kind)}, {"max_value", N_("Maximum"), KIND(kind)}, \
    {"strict_min", N_("Leave out the minimum itself"), KIND(FLAG), .is_advanced = true}, \
    {"strict_max", N_("Leave out the maximum itself"), KIND(FLAG), .is_advanced = true}
#define SET {"value_set", N_("Values"), KIND(VALUES), true, .may_be_null = true}
#define PATTERN {"regex", N_("Pattern"), KIND(PATTERN), true}
#define PATTERNS {"regex_list", N_("Patterns"), KIND(PATTERNS), true}
#define MOSTLY {"mostly", N_("Share of records that must pass"), KIND(SHARE), .is_advanced = true}
#define IGNORE(...) {"ignore_row_if", N_("Pass over a record"), KIND(CHOICE), .is_advanced = true, CHOICES(__VA_ARGS__)}
#define IGNORE_PAIRS IGNORE({"both_values_are_missing", N_("If both values are missing")}, \
    {"either_value_is_missing", N_("If either value is missing")}, {"neither", N_("Never")})
#define IGNORE_LISTS IGNORE({"all_values_are_missing", N_("If all values are missing")}, \
    {"any_value_is_missing", N_("If any value is missing")}, {"never", N_("Never")})

#define CONDITION(variant) &assay_expect_condition, ASSAY_CONDITION_##variant
#define HEADER(variant) &assay_expect_header, ASSAY_HEADER_##variant
#define STATISTIC(variant) &assay_expect_statistic, ASSAY_STATISTIC_##variant
#define DISTINCT(variant) &assay_expect_set, ASSAY_SET_##variant

static const AssayExpectation catalogue[] = {
    {"expect_column_values_to_be_between", N_("Values lie between …"),
     N_("{column} is {range}"), ARGUMENTS(FIELD(ANY), RANGE(VALUE), MOSTLY), CONDITION(BETWEEN), IN(VALUES)},
    {"expect_column_values_to_be_in_set", N_("Values are among …"),
     N_("{column} is one of {value_set}"), ARGUMENTS(FIELD(ANY), SET, MOSTLY), CONDITION(IN_SET), IN(VALUES)},
    {"expect_column_values_to_not_be_in_set", N_("Values are not among …"),
     N_("{column} is none of {value_set}"), ARGUMENTS(FIELD(ANY), SET, MOSTLY), CONDITION(NOT_IN_SET), IN(VALUES)},
    {"expect_column_values_to_not_be_null", N_("Values are filled in"),
     N_("{column} is filled in"), ARGUMENTS(FIELD(ANY), MOSTLY), CONDITION(NOT_NULL), IN(VALUES)},
    {"expect_column_values_to_be_null", N_("Values are left empty"),
     N_("{column} is empty"), ARGUMENTS(FIELD(ANY), MOSTLY), CONDITION(NULL), IN(VALUES)},
    {"expect_column_values_to_be_of_type", N_("Values are of the type …"),
     N_("{column} is {type_}"),
     ARGUMENTS(FIELD(ANY),
               {"type_", N_("Type"), KIND(CHOICE), true,
                CHOICES({"text", N_("text")}, {"integer", N_("a whole number")}, {"decimal", N_("a number")},
                        {"boolean", N_("true or false")}, {"date", N_("a date")}, {"datetime", N_("a date and time")},
                        {"email", N_("an email address")}, {"url", N_("a web address")}, {"phone", N_("a phone number")},
                        {"point", N_("a point")}, {"linestring", N_("a line")}, {"polygon", N_("a polygon")},
                        {"multipoint", N_("a set of points")}, {"multilinestring", N_("a set of lines")},
                        {"multipolygon", N_("a set of polygons")})},
               MOSTLY),
     &assay_expect_type, IN(VALUES)},
    {"expect_column_values_to_be_unique", N_("Values do not repeat"),
     N_("{column} is unique"), ARGUMENTS(FIELD(ANY), MOSTLY), &assay_expect_unique, IN(VALUES)},
    {"expect_column_values_to_have_no_gaps", N_("Numbers or dates have no gaps"),
     N_("{column} has no gap larger than {step}"),
     ARGUMENTS(FIELD(NUMBERS_OR_DATES), {"step", N_("Largest step"), KIND(STEP), true},
               {"unit", N_("Unit for dates"), KIND(CHOICE),
                CHOICES({"day", N_("Days")}, {"month", N_("Months")}, {"year", N_("Years")}, {"hour", N_("Hours")},
                        {"minute", N_("Minutes")}, {"second", N_("Seconds")})},
               {"by", N_("For each"), KIND(FIELDS)}, MOSTLY),
     &assay_expect_no_gaps, IN(VALUES)},

    {"expect_column_value_lengths_to_be_between", N_("Lengths lie between …"),
     N_("The length of {column} is {range}"), ARGUMENTS(FIELD(ANY), RANGE(COUNT), MOSTLY), CONDITION(LENGTH), IN(TEXT)},
    {"expect_column_value_lengths_to_equal", N_("Lengths are exactly …"),
     N_("The length of {column} is {value}"),
     ARGUMENTS(FIELD(ANY), {"value", N_("Length"), KIND(COUNT), true}, MOSTLY), CONDITION(LENGTH), IN(TEXT)},
    {"expect_column_values_to_match_regex", N_("Values contain a pattern"),
     N_("{column} contains the pattern {regex}"), ARGUMENTS(FIELD(ANY), PATTERN, MOSTLY), CONDITION(MATCH), IN(TEXT)},
    {"expect_column_values_to_match_regex_list", N_("Values contain some of several patterns"),
     N_("{column} contains {match_on} of the patterns {regex_list}"),
     ARGUMENTS(FIELD(ANY), PATTERNS,
               {"match_on", N_("How many must match"), KIND(CHOICE), CHOICES({"any", N_("one")}, {"all", N_("all")})},
               MOSTLY),
     CONDITION(MATCH), IN(TEXT)},
    {"expect_column_values_to_not_match_regex", N_("Values do not contain a pattern"),
     N_("{column} does not contain the pattern {regex}"), ARGUMENTS(FIELD(ANY), PATTERN, MOSTLY), CONDITION(NO_MATCH), IN(TEXT)},
    {"expect_column_values_to_not_match_regex_list", N_("Values contain none of several patterns"),
     N_("{column} contains none of the patterns {regex_list}"), ARGUMENTS(FIELD(ANY), PATTERNS, MOSTLY),
     CONDITION(NO_MATCH), IN(TEXT)},

    {"expect_column_distinct_values_to_be_in_set", N_("Only these values occur"),
     N_("No values but {value_set} occur in {column}"), ARGUMENTS(FIELD(ANY), SET), DISTINCT(WITHIN), IN(SETS)},
    {"expect_column_distinct_values_to_contain_set", N_("All of these values occur"),
     N_("Each of {value_set} occurs in {column}"), ARGUMENTS(FIELD(ANY), SET), DISTINCT(CONTAINS), IN(SETS)},
    {"expect_column_distinct_values_to_equal_set", N_("Exactly these values occur"),
     N_("The values of {column} are exactly {value_set}"), ARGUMENTS(FIELD(ANY), SET), DISTINCT(EQUALS), IN(SETS)},

    {"expect_column_pair_values_a_to_be_greater_than_b", N_("One field is greater than another"),
     N_("{column_A} is greater than {column_B}"),
     ARGUMENTS(TWO_FIELDS, {"or_equal", N_("They may be equal"), KIND(FLAG)}, IGNORE_PAIRS, MOSTLY), CONDITION(GREATER), IN(SEVERAL_FIELDS)},
    {"expect_column_pair_values_to_be_equal", N_("Two fields are equal"),
     N_("{column_A} equals {column_B}"), ARGUMENTS(TWO_FIELDS, IGNORE_PAIRS, MOSTLY), CONDITION(EQUAL), IN(SEVERAL_FIELDS)},
    {"expect_column_pair_values_to_be_in_set", N_("Pairs of values are among …"),
     N_("{column_A} with {column_B} is one of {value_pairs_set}"),
     ARGUMENTS(TWO_FIELDS, {"value_pairs_set", N_("Pairs"), KIND(PAIRS), true, .may_be_null = true}, IGNORE_PAIRS, MOSTLY),
     CONDITION(PAIR_IN_SET), IN(SEVERAL_FIELDS)},
    {"expect_compound_columns_to_be_unique", N_("Combinations do not repeat"),
     N_("The combination of {column_list} is unique"), ARGUMENTS(FIELDS(ANY), IGNORE_LISTS, MOSTLY), &assay_expect_unique, IN(SEVERAL_FIELDS)},
    {"expect_multicolumn_sum_to_equal", N_("Fields add up to …"),
     N_("{column_list} add up to {sum_total}"),
     ARGUMENTS(FIELDS(NUMBERS), {"sum_total", N_("Total"), KIND(NUMBER), true}, IGNORE_LISTS, MOSTLY), CONDITION(SUM), IN(SEVERAL_FIELDS)},
    {"expect_select_column_values_to_be_unique_within_record", N_("Fields differ from each other"),
     N_("{column_list} all differ within a record"), ARGUMENTS(FIELDS(ANY), IGNORE_LISTS, MOSTLY),
     CONDITION(ALL_DIFFERENT), IN(SEVERAL_FIELDS)},

    {"expect_table_row_count_to_be_between", N_("The number of records lies between …"),
     N_("The number of records is {range}"), ARGUMENTS(RANGE(COUNT)), STATISTIC(RECORDS), IN(TABLE)},
    {"expect_table_row_count_to_equal", N_("The number of records is exactly …"),
     N_("The number of records is {value}"), ARGUMENTS({"value", N_("Records"), KIND(COUNT), true}), STATISTIC(RECORDS), IN(TABLE)},
    {"expect_column_to_exist", N_("The file has a column"),
     N_("The file has a column {column}"),
     ARGUMENTS({"column", N_("Column"), KIND(NAME), true}, {"column_index", N_("Place, counted from 0"), KIND(COUNT)}),
     HEADER(HAS), IN(TABLE)},
    {"expect_table_column_count_to_be_between", N_("The number of columns lies between …"),
     N_("The number of columns is {range}"), ARGUMENTS(RANGE(COUNT)), HEADER(COUNT), IN(TABLE)},
    {"expect_table_column_count_to_equal", N_("The number of columns is exactly …"),
     N_("The number of columns is {value}"), ARGUMENTS({"value", N_("Columns"), KIND(COUNT), true}), HEADER(COUNT), IN(TABLE)},
    {"expect_table_columns_to_match_ordered_list", N_("The file has these columns, in order"),
     N_("The columns are {column_list}, in this order"),
     ARGUMENTS({"column_list", N_("Columns"), KIND(NAMES), true, .may_be_null = true}), HEADER(LIST), IN(TABLE)},
    {"expect_table_columns_to_match_set", N_("The file has these columns, in any order"),
     N_("The file has the columns {column_set}"),
     ARGUMENTS({"column_set", N_("Columns"), KIND(NAMES), true, .may_be_null = true},
               {"exact_match", N_("No other columns"), KIND(FLAG), .on_by_default = true}),
     HEADER(SET), IN(TABLE)},

    {"expect_column_min_to_be_between", N_("The smallest value lies between …"),
     N_("The smallest {column} is {range}"), ARGUMENTS(FIELD(ANY), RANGE(VALUE)), STATISTIC(MIN), IN(STATISTICS)},
    {"expect_column_max_to_be_between", N_("The largest value lies between …"),
     N_("The largest {column} is {range}"), ARGUMENTS(FIELD(ANY), RANGE(VALUE)), STATISTIC(MAX), IN(STATISTICS)},
    {"expect_column_mean_to_be_between", N_("The average lies between …"),
     N_("The average of {column} is {range}"), ARGUMENTS(FIELD(NUMBERS), RANGE(NUMBER)), STATISTIC(MEAN), IN(STATISTICS)},
    {"expect_column_median_to_be_between", N_("The median lies between …"),
     N_("The median of {column} is {range}"), ARGUMENTS(FIELD(NUMBERS_OR_DATES), RANGE(VALUE)), STATISTIC(MEDIAN), IN(STATISTICS)},
    {"expect_column_sum_to_be_between", N_("The sum lies between …"),
     N_("The sum of {column} is {range}"), ARGUMENTS(FIELD(NUMBERS), RANGE(NUMBER)), STATISTIC(SUM), IN(STATISTICS)},
    {"expect_column_stdev_to_be_between", N_("The standard deviation lies between …"),
     N_("The standard deviation of {column} is {range}"), ARGUMENTS(FIELD(NUMBERS), RANGE(NUMBER)), STATISTIC(STDEV), IN(STATISTICS)},
    {"expect_column_kl_divergence_to_be_less_than", N_("The distribution stays close to a reference"),
     N_("The distribution of {column} diverges from its reference by at most {threshold}"),
     ARGUMENTS(FIELD(ANY), {"partition_object", N_("Reference"), KIND(DISTRIBUTION), true, .may_be_null = true},
               {"threshold", N_("Largest divergence"), KIND(NUMBER), true, .may_be_null = true},
               {"tail_weight_holdout", N_("Share kept for values outside the reference"), KIND(SHARE), .is_advanced = true},
               {"internal_weight_holdout", N_("Share kept for empty bins"), KIND(SHARE), .is_advanced = true},
               {"bucketize_data", N_("Group numbers into bins"), KIND(FLAG), .on_by_default = true, .is_advanced = true}),
     &assay_expect_divergence, IN(STATISTICS)},

    {"expect_column_quantile_values_to_be_between", N_("Quantiles lie between …"),
     N_("For {column}, {quantile_ranges}"),
     ARGUMENTS(FIELD(NUMBERS_OR_DATES), {"quantile_ranges", N_("Quantiles"), KIND(QUANTILES), true},
               {"allow_relative_error", N_("Between two values, take"), KIND(CHOICE), .is_advanced = true,
                CHOICES({"nearest", N_("The nearest")}, {"lower", N_("The lower")}, {"higher", N_("The higher")},
                        {"midpoint", N_("The middle")}, {"linear", N_("The point in proportion")})}),
     &assay_expect_quantiles, IN(DISTRIBUTION)},
    {"expect_column_most_common_value_to_be_in_set", N_("The most common value is among …"),
     N_("The most common {column} is one of {value_set}"),
     ARGUMENTS(FIELD(ANY), SET, {"ties_okay", N_("Another value may be as common"), KIND(FLAG)}), DISTINCT(HAS_MODE), IN(DISTRIBUTION)},
    {"expect_column_proportion_of_non_null_values_to_be_between", N_("The share that is filled in lies between …"),
     N_("The share of records with {column} filled in is {range}"), ARGUMENTS(FIELD(ANY), RANGE(SHARE)),
     STATISTIC(SHARE_FILLED), IN(DISTRIBUTION)},
    {"expect_column_proportion_of_unique_values_to_be_between", N_("The share of different values lies between …"),
     N_("The share of different values in {column} is {range}"), ARGUMENTS(FIELD(ANY), RANGE(NUMBER)),
     STATISTIC(SHARE_DISTINCT), IN(DISTRIBUTION)},
    {"expect_column_unique_value_count_to_be_between", N_("The number of different values lies between …"),
     N_("The number of different values in {column} is {range}"), ARGUMENTS(FIELD(ANY), RANGE(COUNT)),
     STATISTIC(DISTINCT), IN(DISTRIBUTION)},

    {"expect_column_value_z_scores_to_be_less_than", N_("Values are no outliers"),
     N_("The z-score of {column} is below {threshold}"),
     ARGUMENTS(FIELD(NUMBERS), {"threshold", N_("Standard deviations from the mean"), KIND(NUMBER), true},
               {"double_sided", N_("Below the mean too"), KIND(FLAG), .on_by_default = true}, MOSTLY),
     &assay_expect_z_scores, IN(OUTLIERS)},
};
/* clang-format on */

const AssayExpectation *assay_catalogue(size_t *count) {
    *count = G_N_ELEMENTS(catalogue);
    return catalogue;
}

const char *assay_category_title(AssayCategory category) {
    static const char *const titles[ASSAY_N_CATEGORIES] = {
        N_("Values"),      N_("Text"),       N_("Sets of Values"), N_("Several Fields"),
        N_("Whole Table"), N_("Statistics"), N_("Distribution"),   N_("Outliers"),
    };
    return _(titles[category]);
}

const AssayExpectation *assay_expectation_find(const char *name, GError **error) {
    AssayNearest nearest;

    for (size_t i = 0; i < G_N_ELEMENTS(catalogue); i++) {
        if (g_strcmp0(catalogue[i].name, name) == 0)
            return &catalogue[i];
    }
    assay_nearest_init(&nearest, assay_text(name));
    for (size_t i = 0; error && i < G_N_ELEMENTS(catalogue); i++)
        assay_nearest_offer(&nearest, catalogue[i].name);
    g_autofree char *message =
        assay_nearest_explain(&nearest, _("Assay has no expectation “%s”."), assay_text(name).data);
    assay_set_error(error, ASSAY_ERROR_RULE, "%s", message);
    return NULL;
}

const AssayArgument *assay_expectation_argument(const AssayExpectation *expectation, const char *name) {
    for (const AssayArgument *argument = expectation->arguments; argument->name; argument++) {
        if (strcmp(argument->name, name) == 0)
            return argument;
    }
    return NULL;
}

bool assay_expectation_matches(const AssayExpectation *expectation, const char *search) {
    g_autofree char *words =
        g_strjoin(" ", _(expectation->title), assay_category_title(expectation->category), expectation->name, NULL);
    return g_str_match_string(search, words, TRUE);
}

bool assay_expectation_shows_distribution(const AssayExpectation *expectation) {
    return expectation->category >= ASSAY_CATEGORY_STATISTICS;
}

bool assay_argument_takes_type(const AssayArgument *argument, AssayType type) {
    return argument->fields == ASSAY_FIELDS_ANY || assay_type_is_number(type) ||
           (argument->fields == ASSAY_FIELDS_NUMBERS_OR_DATES && assay_type_is_time(type));
}

bool assay_expectation_is_about_a_field(const AssayExpectation *expectation) {
    const AssayArgument *column = assay_expectation_argument(expectation, "column");
    return column && column->kind == ASSAY_ARGUMENT_FIELD;
}

AssayReach assay_expectation_reach(const AssayExpectation *expectation) {
    if (!assay_expectation_is_about_records(expectation))
        return ASSAY_REACH_TABLE;
    return assay_expectation_is_about_a_field(expectation) ? ASSAY_REACH_FIELD : ASSAY_REACH_ROW;
}

AssayReach assay_rule_reach(const AssayRule *rule) {
    const AssayExpectation *expectation = NULL;

    switch (rule->kind) {
    case ASSAY_RULE_REQUIRED:
    case ASSAY_RULE_TYPE:
    case ASSAY_RULE_SIZE:
        return ASSAY_REACH_FIELD;
    case ASSAY_RULE_CHECK:
        return rule->field ? ASSAY_REACH_FIELD : ASSAY_REACH_ROW;
    case ASSAY_RULE_SQL:
        return rule->field ? ASSAY_REACH_FIELD : rule->table_constraint ? ASSAY_REACH_TABLE : ASSAY_REACH_ROW;
    case ASSAY_RULE_EXPECT:
        expectation = assay_expectation_find(rule->expect, NULL);
        return rule->field ? ASSAY_REACH_FIELD : expectation ? assay_expectation_reach(expectation) : ASSAY_REACH_TABLE;
    default:
        return ASSAY_REACH_TABLE;
    }
}

const char *assay_rule_subject(const AssayRule *rule) {
    if (rule->field || rule->kind != ASSAY_RULE_EXPECT)
        return rule->field;

    const AssayExpectation *expectation = assay_expectation_find(rule->expect, NULL);
    return expectation && assay_expectation_is_about_a_field(expectation)
               ? json_string_value(json_object_get(rule->with, "column"))
               : NULL;
}
