/* Every expectation, passing and failing, on one small table. */
#include "engine/expect/catalogue.h"
#include "support.h"

#define FIELDS \
    "{`name`: `n`, `type`: `integer`}, {`name`: `x`, `type`: `decimal`}, {`name`: `s`}, {`name`: `day`, `type`: " \
    "`date`}"

static const char data[] = "n,x,s,day,extra\n"
                           "1,1.50,ab,2024-01-01,\n"
                           "2,2,ab,2024-01-02,\n"
                           "2,0.5,Łódź,2024-01-05,\n"
                           "7,,12,2024-03-01,\n"
                           ",,,,e\n"
                           "bad,-4,cd,2024-01-02,\n";

typedef struct {
    const char *expect;
    const char *with;
    const char *wanted; /* the records that are flagged, "-" for the whole, or "!" and part of why it is invalid */
    const char *details;
} Case;

/* clang-format off */
static const Case cases[] = {
    {"column_values_to_be_between", "`column`: `n`, `min_value`: 1, `max_value`: 2", "4", "5|7|"},
    {"column_values_to_be_between", "`column`: `n`, `min_value`: 1, `strict_min`: true, `max_value`: 6.5", "1 4"},
    {"column_values_to_be_between", "`column`: `n`, `max_value`: 2, `mostly`: 0.75", ""},
    {"column_values_to_be_between", "`column`: `n`, `max_value`: 2, `mostly`: 0.76", "4"},
    {"column_values_to_be_between", "`column`: `n`, `max_value`: `{%TOP%}`", "4"},
    {"column_values_to_be_between", "`column`: `day`, `max_value`: `2024-01-04T12:00:00`", "3 4"},
    {"column_values_to_be_between", "`column`: `s`, `max_value`: 5", "!the field is text"},
    {"column_values_to_be_between", "`column`: `n`, `max_valu`: 5", "!Did you mean “max_value”"},
    {"column_values_to_be_between", "`column`: `n`, `mostly`: 95", "!from 0 to 1"},
    {"column_values_to_be_in_set", "`column`: `x`, `value_set`: [1.5, `2.0`, `none`, null]", "3 6"},
    {"column_values_to_be_in_set", "`column`: `s`, `value_set`: [`ab`, 12]", "3 6"},
    {"column_values_to_be_in_set", "`column`: `n`, `value_set`: [`{%NOPE%}`]", "!parameter"},
    {"column_values_to_be_in_set", "`column`: `n`", "!“value_set” is missing"},
    {"column_values_to_not_be_in_set", "`column`: `day`, `value_set`: [`2024-01-02`]", "2 6"},
    {"column_values_to_not_be_null", "`column`: `n`", "5"},
    {"column_values_to_be_null", "`column`: `x`, `mostly`: 0.5", "1 2 3 6"},
    {"column_values_to_be_of_type", "`column`: `s`, `type_`: `integer`", "1 2 3 6"},
    {"column_values_to_be_of_type", "`column`: `s`, `type_`: `int64`", "!one of text, integer"},
    {"column_values_to_be_unique", "`column`: `n`", "2 3"},
    {"column_values_to_be_unique", "`column`: `n`, `mostly`: 0.6", ""},
    {"column_values_to_have_no_gaps", "`column`: `n`, `step`: 1", "4", "5|7|The value before it is 2."},
    {"column_values_to_have_no_gaps", "`column`: `x`, `step`: 1", "3"},
    {"column_values_to_have_no_gaps", "`column`: `day`, `step`: 1", "3 4"},
    {"column_values_to_have_no_gaps", "`column`: `day`, `step`: 1, `unit`: `month`", "4"},
    {"column_values_to_have_no_gaps", "`column`: `day`, `step`: 1, `by`: `n`", "3", "For “2”, the value before it is 2024-01-02."},
    {"column_values_to_have_no_gaps", "`column`: `n`, `step`: 0", "!above 0"},
    {"column_value_lengths_to_be_between", "`column`: `s`, `min_value`: 3, `max_value`: 4", "1 2 4 6"},
    {"column_value_lengths_to_equal", "`column`: `s`, `value`: 2", "3"},
    {"column_values_to_match_regex", "`column`: `s`, `regex`: `[bd]`", "4"},
    {"column_values_to_match_regex", "`column`: `n`, `regex`: `^2$`", "1 4"},
    {"column_values_to_match_regex", "`column`: `s`, `regex`: `(`", "!"},
    {"column_values_to_match_regex_list", "`column`: `s`, `regex_list`: [`a`, `d`]", "4"},
    {"column_values_to_match_regex_list", "`column`: `s`, `regex_list`: [`c`, `d`], `match_on`: `all`", "1 2 3 4"},
    {"column_values_to_not_match_regex", "`column`: `s`, `regex`: `b`", "1 2"},
    {"column_values_to_not_match_regex_list", "`column`: `s`, `regex_list`: [`ó`, `1`]", "3 4"},
    {"column_distinct_values_to_be_in_set", "`column`: `n`, `value_set`: [1, 2, 7, 8]", ""},
    {"column_distinct_values_to_be_in_set", "`column`: `s`, `value_set`: [`ab`, `cd`]", "-", "0|ab, Łódź, 12, cd|Not expected: “Łódź”, “12”."},
    {"column_distinct_values_to_contain_set", "`column`: `x`, `value_set`: [1.5, -4]", ""},
    {"column_distinct_values_to_contain_set", "`column`: `x`, `value_set`: [1.5, `many`]", "-", "Missing: “many”."},
    {"column_distinct_values_to_equal_set", "`column`: `n`, `value_set`: [7, 2, 1, 2]", ""},
    {"column_distinct_values_to_equal_set", "`column`: `n`, `value_set`: [1, 2, 3]", "-", "Not expected: “7”. Missing: “3”."},
    {"column_pair_values_a_to_be_greater_than_b", "`column_A`: `n`, `column_B`: `x`", "1 2 4"},
    {"column_pair_values_a_to_be_greater_than_b", "`column_A`: `n`, `column_B`: `x`, `or_equal`: true, `ignore_row_if`: `either_value_is_missing`", "1"},
    {"column_pair_values_a_to_be_greater_than_b", "`column_A`: `n`, `column_B`: `x`, `ignore_row_if`: `neither`", "1 2 4 5"},
    {"column_pair_values_a_to_be_greater_than_b", "`column_A`: `n`, `column_B`: `day`", "!is needed here"},
    {"column_pair_values_to_be_equal", "`column_A`: `n`, `column_B`: `x`", "1 3 4"},
    {"column_pair_values_to_be_in_set", "`column_A`: `n`, `column_B`: `x`, `value_pairs_set`: [[1, 1.5], [7, null], [20, 0.5]]", "2 3"},
    {"compound_columns_to_be_unique", "`column_list`: [`n`, `s`]", ""},
    {"compound_columns_to_be_unique", "`column_list`: [`x`, `x`], `ignore_row_if`: `never`", "4 5"},
    {"multicolumn_sum_to_equal", "`column_list`: [`n`, `x`], `sum_total`: 2.5", "2 4"},
    {"multicolumn_sum_to_equal", "`column_list`: [`n`, `x`], `sum_total`: 7", "1 2 3"},
    {"select_column_values_to_be_unique_within_record", "`column_list`: [`n`, `x`, `s`]", "2"},
    {"table_row_count_to_be_between", "`min_value`: 7", "-", "0|6|The number of records should be at least 7."},
    {"table_row_count_to_equal", "`value`: 6", ""},
    {"column_to_exist", "`column`: `EXTRA`, `column_index`: 4", ""},
    {"column_to_exist", "`column`: `x`, `column_index`: 0", "-", "Make “x” column 1"},
    {"table_column_count_to_be_between", "`max_value`: 4", "-"},
    {"table_column_count_to_equal", "`value`: 5", ""},
    {"table_columns_to_match_ordered_list", "`column_list`: [`n`, `s`, `x`, `day`, `extra`]", "-", "Make “s” column 2"},
    {"table_columns_to_match_set", "`column_set`: [`x`, `n`], `exact_match`: false", ""},
    {"table_columns_to_match_set", "`column_set`: [`x`, `n`, `day`, `y`]", "-", "Add: “y”. Remove: “s”, “extra”."},
    {"column_min_to_be_between", "`column`: `x`, `min_value`: -4, `strict_min`: true", "-", "0|-4|"},
    {"column_min_to_be_between", "`column`: `s`, `max_value`: `12`", ""},
    {"column_max_to_be_between", "`column`: `day`, `max_value`: `2024-02-29`", "-", "0|2024-03-01|"},
    {"column_max_to_be_between", "`column`: `n`, `max_value`: `{%TOP%}`", "-", "at most 5"},
    {"column_median_to_be_between", "`column`: `x`, `min_value`: 1, `max_value`: 1", ""},
    {"column_median_to_be_between", "`column`: `day`, `min_value`: `2024-01-03`", "-", "0|2024-01-02|"},
    {"column_sum_to_be_between", "`column`: `x`, `min_value`: 0, `max_value`: 0", ""},
    {"column_sum_to_be_between", "`column`: `s`", "!a number is needed"},
    {"column_mean_to_be_between", "`column`: `n`, `min_value`: 3, `max_value`: 3", ""},
    {"column_mean_to_be_between", "`column`: `n`, `max_value`: 3, `strict_max`: true", "-", "0|3|"},
    {"column_stdev_to_be_between", "`column`: `n`, `max_value`: 2.7", "-", "0|2.70801280154532|"},
    {"column_kl_divergence_to_be_less_than", "`column`: `n`, `partition_object`: {`values`: [1, 2, 7], `weights`: [0.25, 0.5, 0.25]}, `threshold`: 0", ""},
    {"column_kl_divergence_to_be_less_than", "`column`: `n`, `partition_object`: {`bins`: [0, 2, 7], `weights`: [0.5, 0.5]}, `threshold`: 0.1", "-", "0|0.130812|"},
    {"column_kl_divergence_to_be_less_than", "`column`: `n`, `partition_object`: {`bins`: [0, 5], `weights`: [1]}, `threshold`: 9", "-", "0|∞|"},
    {"column_kl_divergence_to_be_less_than", "`column`: `n`, `partition_object`: {`values`: [1], `weights`: [1]}, `threshold`: 0, `tail_weight_holdout`: 0.5", "-", "0|0.173287|"},
    {"column_kl_divergence_to_be_less_than", "`column`: `n`, `partition_object`: {`values`: [1], `weights`: [0.9]}, `threshold`: 1", "!add up to 1"},
    {"column_quantile_values_to_be_between", "`column`: `x`, `quantile_ranges`: {`quantiles`: [0, 0.5, 1], `value_ranges`: [[null, -4], [0, 1], [2, null]]}", "-", "0|-4, 1.5, 2|The 0.5 quantile should be at most 1."},
    {"column_quantile_values_to_be_between", "`column`: `x`, `quantile_ranges`: {`quantiles`: [0.25], `value_ranges`: [[-0.625, -0.625]]}, `allow_relative_error`: `linear`", ""},
    {"column_quantile_values_to_be_between", "`column`: `x`, `quantile_ranges`: {`quantiles`: [50], `value_ranges`: [[0, 1]]}", "!from 0 to 1"},
    {"column_most_common_value_to_be_in_set", "`column`: `s`, `value_set`: [`cd`]", "-", "0|ab|"},
    {"column_most_common_value_to_be_in_set", "`column`: `x`, `value_set`: [2], `ties_okay`: true", ""},
    {"column_proportion_of_non_null_values_to_be_between", "`column`: `n`, `min_value`: 0.9", "-", "0|0.833333333333333|"},
    {"column_proportion_of_unique_values_to_be_between", "`column`: `s`, `min_value`: 0.8, `max_value`: 0.8", ""},
    {"column_unique_value_count_to_be_between", "`column`: `day`, `max_value`: 3", "-", "0|4|"},
    {"column_value_z_scores_to_be_less_than", "`column`: `x`, `threshold`: 1", "6", "Its z-score is -1.46"},
    {"column_value_z_scores_to_be_less_than", "`column`: `x`, `threshold`: 1, `double_sided`: false", ""},
};
/* clang-format on */

static AssayProject *project_with(const char *expect, const char *with) {
    g_autofree char *members = g_strdup_printf(
        "`parameters`: {`TOP`: {`type`: `integer`, `default`: `5`}}, `tables`: [{`name`: `t`, `fields`: [" FIELDS "]}],"
        "`rules`: [{`code`: `R`, `table`: `t`, `expect`: `expect_%s`, `with`: {%s}}]",
        expect, with);
    return test_project(members);
}

static void run_case(const Case *test) {
    g_autoptr(AssayProject) project = project_with(test->expect, test->with);
    g_autoptr(AssayResults) results = test_validate(project, FILES("t.csv", data), NULL);
    g_autoptr(AssayResults) checked = assay_check_rules(project);
    g_autofree char *sentence = assay_expectation_sentence(test_outcome(results, "R")->rule);

    g_test_message("%s: %s", test->expect, sentence);
    g_assert_cmpint(test_outcome(checked, "R")->status, ==,
                    *test->wanted == '!' ? ASSAY_STATUS_INVALID : ASSAY_STATUS_VALID);
    if (*test->wanted == '!') {
        assert_contains(test_outcome(results, "R")->reason, test->wanted + 1);
        return;
    }
    g_autofree char *all = test_findings(results);
    g_autoptr(GString) found = g_string_new(all);
    g_string_replace(found, "type:n@6", "", 0);
    g_string_replace(found, "R@", "", 0);
    g_assert_null(test_outcome(results, "R")->reason);
    g_assert_cmpstr(g_strstrip(found->str), ==, test->wanted);
    g_autofree char *details = test_details(results, "R");
    assert_contains(details, test->details ? test->details : "");
}

static void test_each_entry(void) {
    g_autoptr(GHashTable) tried = g_hash_table_new(g_str_hash, g_str_equal);
    size_t count = 0;

    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        run_case(&cases[c]);
        g_hash_table_add(tried, (char *)cases[c].expect);
    }
    assay_catalogue(&count);
    g_assert_cmpuint(g_hash_table_size(tried), ==, count);
}

/* Whatever an argument holds, the rule is invalid or runs; and it has a sentence. */
static void test_odd_arguments(void) {
    static const char *const oddities[] = {"null",  "true", "-1",   "1e300",  "0.5", "\"\"",
                                           "\"x\"", "[]",   "[[]]", "[null]", "{}"};

    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_autoptr(AssayProject) project = project_with(cases[c].expect, cases[c].with);
        AssayRule *rule = project->rules->pdata[project->rules->len - 1];
        json_auto_t *sound = json_incref(rule->with);
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach (sound, name, value) {
            for (size_t o = 0; o < G_N_ELEMENTS(oddities); o++) {
                json_decref(rule->with);
                rule->with = json_copy(sound);
                json_object_set_new(rule->with, name, json_loads(oddities[o], JSON_DECODE_ANY, NULL));
                g_autoptr(AssayResults) results =
                    test_validate(project, FILES("t.csv", o % 2 ? data : "n,x,s,day\n"), NULL);
                g_autofree char *findings = test_details(results, "R");
                g_autofree char *sentence = assay_expectation_sentence(rule);
                g_assert_cmpint(*findings != 0, ==, test_outcome(results, "R")->status == ASSAY_STATUS_FAILED);
                g_assert_cmpstr(sentence, !=, "");
            }
        }
    }
}

static void test_sentences(void) {
    static const Case sentences[] = {
        {"column_values_to_be_between", "`column`: `x`, `min_value`: 0, `max_value`: 2.5, `mostly`: 0.995",
         "x is between 0 and 2.5 (in at least 99.5% of records)"},
        {"column_max_to_be_between", "`column`: `x`, `max_value`: 9, `strict_max`: true", "The largest x is below 9"},
        {"column_values_to_be_in_set", "`column`: `s`, `value_set`: [`a`, 1]", "s is one of “a”, 1"},
        {"column_pair_values_a_to_be_greater_than_b", "`column_A`: `n`, `or_equal`: true",
         "n is greater than … (they may be equal)"},
        {"nothing", "", "expect_nothing"},
    };

    for (size_t s = 0; s < G_N_ELEMENTS(sentences); s++) {
        g_autoptr(AssayProject) project = project_with(sentences[s].expect, sentences[s].with);
        assert_owned_string(assay_expectation_sentence(assay_project_rule(project, project->rules->len - 1)),
                            sentences[s].wanted);
    }
    const AssayExpectation *median = assay_expectation_find("expect_column_median_to_be_between", NULL);
    g_assert_true(assay_expectation_matches(median, "statist Media"));
    g_assert_false(assay_expectation_matches(median, "pattern"));
}

static void test_samples(void) {
    const AssayRunOptions options = {.fail_on = ASSAY_LEVEL_BLOCKER, .sample = 2};
    static const Case rules[] = {
        {"column_values_to_be_between", "`column`: `n`, `max_value`: 1", "failed"},
        {"column_to_exist", "`column`: `n`", "passed"},
        {"column_values_to_be_between", "`column`: `n`, `max_value`: 1, `mostly`: 0.5", "not_run"},
        {"column_max_to_be_between", "`column`: `n`, `max_value`: 2", "not_run"},
    };

    for (size_t r = 0; r < G_N_ELEMENTS(rules); r++) {
        g_autoptr(AssayProject) project = project_with(rules[r].expect, rules[r].with);
        g_autoptr(AssayResults) results = test_validate(project, FILES("t.csv", data), &options);
        g_assert_cmpstr(assay_status_name(test_outcome(results, "R")->status), ==, rules[r].wanted);
    }
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/catalogue/each-entry", test_each_entry);
    g_test_add_func("/catalogue/odd-arguments", test_odd_arguments);
    g_test_add_func("/catalogue/sentences", test_sentences);
    g_test_add_func("/catalogue/samples", test_samples);
    return test_run();
}
