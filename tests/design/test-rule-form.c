#include "design/advice.h"
#include "design/argument-text.h"
#include "design/query-help.h"
#include "design/quick-edit.h"
#include "design/rule-form.h"
#include "design/rule-words.h"
#include "design/trial.h"
#include "design/vocabulary.h"
#include "model/edit.h"
#include "model/project-file.h"
#include "support.h"

#define TABLES \
    "`tables`: [{`name`: `t`, `fields`: [{`name`: `depth`, `type`: `decimal`}, {`name`: `day`, `type`: `date`}," \
    "{`name`: `site`, `type`: `link`, `link`: {`table`: `all sites`, `field`: `site`}}, {`name`: `order`}]}," \
    "{`name`: `all sites`, `fields`: [{`name`: `site`, `pk`: true}]}]"

static AssayRuleForm *new_form(AssayReach reach) {
    g_autoptr(AssayProject) project = test_project(TABLES);
    return assay_rule_form_new(project, reach, assay_project_table(project, 0), NULL);
}

static char *words_of(const AssayRuleForm *form) {
    g_autoptr(AssayRule) rule = assay_rule_form_result(form);
    return g_strjoin("|", assay_rule_name(rule), assay_rule_message(rule, NULL), NULL);
}

static void test_proposed_words(void) {
    g_autoptr(AssayRuleForm) form = new_form(ASSAY_REACH_ROW);

    form->rule->check = g_strdup("depth BETWEEN 0 AND 9 OR (year(day) = 2026 AND site IS NULL)");
    assert_owned_string(words_of(form),
                        "depth is between 0 and 9 or (the year of day is 2026 and site is empty)|"
                        "Expected: depth is between 0 and 9 or (the year of day is 2026 and site is empty)");

    /* They follow the rule when it is edited again, unless they were changed. */
    g_autoptr(AssayRule) saved = assay_rule_form_result(form);
    assay_set_string(&saved->message, " Too deep ");
    g_autoptr(AssayRuleForm) again = assay_rule_form_edit(form->project, saved);
    again->way = ASSAY_WAY_IF_THEN;
    again->rule->when = g_strdup("day > '2026-01-01'");
    assay_set_string(&again->rule->check, "depth > 1");
    assert_owned_string(words_of(again), "If day is after 2026-01-01, then depth is more than 1|Too deep");
}

static void test_gaps_and_fields(void) {
    g_autoptr(AssayRuleForm) form = new_form(ASSAY_REACH_FIELD);

    assert_owned_string(assay_rule_form_find_gap(form),
                        "Say what must be true of a good record, in the rows or as text.");
    form->rule->check = g_strdup("DEPTH > 0");
    assay_rule_form_follow(form);
    g_assert_cmpstr(form->rule->field, ==, "depth");
    assert_owned_string(assay_rule_form_find_gap(form), NULL);
    assay_rule_form_set_field(form, "order");
    g_assert_cmpstr(form->rule->check, ==, "\"order\" > 0");

    form->way = ASSAY_WAY_SQL;
    assay_rule_form_begin_query(form);
    assert_owned_string(assay_rule_form_find_gap(form), "Write a query that returns the faulty records.");
    assay_rule_form_set_table(form, "all sites");
    assay_rule_form_begin_query(form);
    g_assert_cmpstr(form->rule->sql, ==, "SELECT record_id\nFROM \"all sites\"\nWHERE ");

    assay_rule_form_set_reach(form, ASSAY_REACH_TABLE);
    g_autoptr(AssayRule) query = assay_rule_form_result(form);
    g_assert_cmpint(assay_rule_reach(query), ==, ASSAY_REACH_TABLE);

    form->way = ASSAY_WAY_COMPARISON;
    g_autoptr(AssayRule) rule = assay_rule_form_result(form);
    g_assert_null(rule->sql);
}

static void assert_sketch_reads_back(const AssayRuleForm *form) {
    g_autoptr(AssayProject) draft = assay_project_draft(form->project);
    g_autoptr(GError) error = NULL;

    assay_items_put(draft->rules, &assay_rule_form_sketch(form)->item);
    g_assert_true(assay_draft_finish(draft, NULL));

    g_autofree char *json = assay_project_to_json(draft);
    g_autoptr(AssayProject) read = assay_project_parse(assay_text(json), &error);
    g_assert_no_error(error);

    g_autoptr(AssayResults) checked = assay_check_project(read);
    g_assert_cmpstr(test_outcome(checked, form->rule->code)->rule->name, ==, "Begun");
    g_assert_cmpint(test_outcome(checked, form->rule->code)->status, ==, ASSAY_STATUS_INVALID);
}

static void test_unfinished_rules_read_back(void) {
    for (AssayWay way = 0; way < ASSAY_WAY_FIXED; way++) {
        g_autoptr(AssayRuleForm) form =
            new_form(way == ASSAY_WAY_TABLES || way == ASSAY_WAY_UNIQUE ? ASSAY_REACH_TABLE : ASSAY_REACH_FIELD);

        form->way = way;
        form->rule->name = g_strdup("Begun");
        assert_sketch_reads_back(form);

        form->rule->when = g_strdup("depth >");
        assay_rule_form_compare_with(form, "t");
        assay_rule_form_set_expectation(form, assay_expectation_find("expect_column_values_to_be_between", NULL));
        assay_rule_form_begin_query(form);
        assert_sketch_reads_back(form);
    }
}

static const char *typed_for(const AssayArgument *argument) {
    switch (argument->kind) {
    case ASSAY_ARGUMENT_PAIRS:
        return "1; 2\n3; 4";
    case ASSAY_ARGUMENT_QUANTILES:
        return "0.5; 1; 2";
    default:
        return assay_argument_has_lines(argument) ? "1\n2" : "1";
    }
}

static json_t *value_for(const AssayArgument *argument) {
    if (argument->kind == ASSAY_ARGUMENT_FIELD)
        return json_string("depth");
    if (argument->kind == ASSAY_ARGUMENT_FIELDS)
        return json_pack("[ss]", "depth", "width");
    if (argument->kind == ASSAY_ARGUMENT_DISTRIBUTION)
        return json_pack("{s:[i], s:[i]}", "values", 1, "weights", 1);
    if (argument->choices)
        return json_string(argument->choices->name);

    json_t *value = assay_argument_from_text(argument, typed_for(argument), ASSAY_TYPE_DECIMAL);
    assert_owned_string(assay_argument_to_text(argument, value), typed_for(argument));
    return value;
}

static void test_every_entry_can_be_filled_in(void) {
    g_autoptr(AssayProject) project =
        test_table("{`name`: `depth`, `type`: `decimal`}, {`name`: `width`, `type`: `decimal`}", "");
    size_t count = 0;
    const AssayExpectation *catalogue = assay_catalogue(&count);

    for (const AssayExpectation *entry = catalogue; entry < catalogue + count; entry++) {
        g_autoptr(AssayRuleForm) form =
            assay_rule_form_new(project, ASSAY_REACH_FIELD, assay_project_table(project, 0), NULL);
        g_autoptr(GError) error = NULL;
        form->way = ASSAY_WAY_CATALOGUE;
        assay_rule_form_set_expectation(form, entry);
        g_autofree char *gap = assay_rule_form_find_gap(form);
        g_assert_nonnull(gap);
        for (const AssayArgument *argument = entry->arguments; argument->name; argument++) {
            if (argument->is_required || strcmp(argument->name, "min_value") == 0)
                assay_rule_form_set_argument(form, argument, value_for(argument));
        }
        assert_owned_string(assay_rule_form_find_gap(form), NULL);
        g_autoptr(AssayRule) rule = assay_rule_form_result(form);
        assay_check_rule(project, rule, &error);
        g_assert_no_error(error);
        g_assert_nonnull(rule->name);
        g_assert_cmpint(assay_rule_reach(rule), ==, form->reach);
    }
}

static void test_entries_are_listed_by_what_they_mark(void) {
    static const struct {
        const char *name;
        AssayReach reach;
    } entries[] = {{"expect_column_values_to_be_between", ASSAY_REACH_FIELD},
                   {"expect_column_pair_values_to_be_equal", ASSAY_REACH_ROW},
                   {"expect_column_mean_to_be_between", ASSAY_REACH_TABLE}};

    for (size_t e = 0; e < G_N_ELEMENTS(entries); e++) {
        g_autoptr(AssayRuleForm) form = new_form(ASSAY_REACH_ROW);
        form->way = ASSAY_WAY_CATALOGUE;
        assay_rule_form_set_expectation(form, assay_expectation_find(entries[e].name, NULL));
        g_autoptr(AssayRule) rule = assay_rule_form_result(form);
        g_assert_cmpint(form->reach, ==, entries[e].reach);
        g_assert_cmpint(assay_rule_reach(rule), ==, entries[e].reach);
    }
}

static char *read_back(AssayArgumentKind kind, const char *typed, AssayType type) {
    const AssayArgument argument = {.kind = kind};
    json_t *value = assay_argument_from_text(&argument, typed, type);
    g_autofree char *shown = assay_argument_to_text(&argument, value);
    json_t *again = assay_argument_from_text(&argument, shown, type);
    char *json = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));

    g_assert_true(json_equal(value, again));
    json_decref(value);
    json_decref(again);
    return json;
}

static void test_values_as_people_type_them(void) {
    assert_owned_string(assay_tidy_typed_value(" 25,5 ", true), "25.5");
    assert_owned_string(assay_tidy_typed_value("0,125", true), "0.125");
    assert_owned_string(assay_tidy_typed_value("1,000", true), "1,000");
    assert_owned_string(assay_tidy_typed_value("25,5", false), "25,5");
    assert_owned_string(assay_tidy_typed_value("'lake'", false), "lake");
    assert_owned_string(assay_tidy_typed_value("'a' or 'b'", false), "'a' or 'b'");
    assert_owned_string(read_back(ASSAY_ARGUMENT_SHARE, "99,5 %", ASSAY_TYPE_TEXT), "0.995");
    assert_owned_string(read_back(ASSAY_ARGUMENT_VALUES, "a, b; 007", ASSAY_TYPE_TEXT), "[\"a\", \"b\", \"007\"]");
    assert_owned_string(read_back(ASSAY_ARGUMENT_VALUES, "Korea, South\n", ASSAY_TYPE_TEXT), "[\"Korea, South\"]");
    assert_owned_string(read_back(ASSAY_ARGUMENT_PATTERNS, "a{1,2}", ASSAY_TYPE_TEXT), "[\"a{1,2}\"]");
}

static char *advice_on(const char *source) {
    g_autoptr(AssayProject) project = test_table("{`name`: `water`, `type`: `codelist`, `items`: [`lake`, `sea`]}", "");
    g_autoptr(AssayRuleForm) form =
        assay_rule_form_new(project, ASSAY_REACH_ROW, assay_project_table(project, 0), NULL);
    g_autoptr(AssayExpr) condition = assay_expr_parse(source, NULL);

    return assay_advise_on_condition(form, condition);
}

static void test_advice(void) {
    assert_owned_string(advice_on("water IN ('lake', '') OR water <> 'sea'"), NULL);
    assert_owned_string(advice_on("NOT water IN ('sea', 'Lake')"),
                        "“Lake” is not in the code list of water. Did you mean “lake”?");
    assert_owned_string(advice_on("water = \"sea\""), "A text goes in straight single quotes, as in 'lake'.");
}

static void test_advice_on_messages(void) {
    g_autoptr(AssayRuleForm) form = new_form(ASSAY_REACH_ROW);

    form->rule->message = g_strdup("{%DAY%}: {%deptth%} of {%total%}");
    assert_owned_string(assay_advise_on_message(form), "There is no “deptth” to fill in. Did you mean “depth”?");
    assay_set_string(&form->rule->message, "{%depth%} of {%total%}");
    form->rule->sql = g_strdup("SELECT sum(depth) AS Total FROM t");
    assert_owned_string(assay_advise_on_message(form), "There is no “total” to fill in.");
    form->way = ASSAY_WAY_SQL;
    assert_owned_string(assay_advise_on_message(form), NULL);
}

static void test_advice_on_code_lists(void) {
    g_autoptr(AssayProject) project = test_table("{`name`: `a`, `type`: `codelist`},"
                                                 "{`name`: `b`, `type`: `multi_codelist`, `items`: [`x, y`]},"
                                                 "{`name`: `c`, `type`: `codelist`, `items`: [`x, y`, `z`]}",
                                                 "");
    const AssayTable *table = assay_project_table(project, 0);

    assert_contains(assay_advise_on_field(assay_table_field(table, 0)), "No value is allowed");
    assert_contains(assay_advise_on_field(assay_table_field(table, 1)), "single code");
    g_assert_null(assay_advise_on_field(assay_table_field(table, 2)));
}

static void test_query_examples_are_valid(void) {
    g_autoptr(AssayRuleForm) form = new_form(ASSAY_REACH_ROW);

    form->way = ASSAY_WAY_SQL;
    for (AssayQueryExample example = 0; example < ASSAY_N_QUERY_EXAMPLES; example++) {
        g_autoptr(GError) error = NULL;
        g_free(form->rule->sql);
        form->rule->sql = assay_query_example(form->project, form->table, example);
        g_autoptr(AssayRule) rule = assay_rule_form_result(form);
        assay_check_rule(form->project, rule, &error);
        g_assert_no_error(error);
    }
}

static void test_completion(void) {
    g_autoptr(AssayRuleForm) form = new_form(ASSAY_REACH_ROW);
    g_autoptr(GPtrArray) words = assay_condition_words(form->scope);
    g_autoptr(GPtrArray) matches = assay_words_match(words, "OR");

    g_assert_cmpstr(((const AssayWord *)matches->pdata[0])->spelling, ==, "\"order\"");
    g_assert_cmpstr(((const AssayWord *)matches->pdata[1])->spelling, ==, "OR ");
}

static void test_quick_edits(void) {
    g_autoptr(AssayProject) project =
        test_table("{`name`: `a`}", "{`code`: `R`, `table`: `t`, `name`: `N`, `check`: `b`}");
    g_autoptr(AssayProject) draft = assay_project_draft(project);
    const AssayId id = assay_project_rule(project, 0)->item.id;
    char same[] = " N ";
    char blank[] = " ";

    g_assert_false(assay_qc_edit_apply(&(AssayQcEdit){.texts[ASSAY_QC_NAME] = same}, draft, id));
    g_assert_true(assay_qc_edit_apply(&(AssayQcEdit){.texts[ASSAY_QC_NAME] = blank}, draft, id));
    g_assert_null(assay_project_rule(draft, 0)->name);
    g_assert_true(assay_project_rule(draft, 0)->enabled);
    g_assert_cmpstr(assay_project_rule(project, 0)->name, ==, "N");

    g_assert_true(assay_qc_edit_apply(&(AssayQcEdit){.texts[ASSAY_QC_CODE] = blank}, draft, id));
    g_assert_true(assay_draft_finish(draft, NULL));
    g_assert_cmpstr(assay_project_rule(draft, 0)->code, ==, "QC1");

    g_autoptr(AssayResults) checked = assay_check_project(project);
    g_assert_true(
        g_str_has_prefix(assay_reason_gist(test_outcome(checked, "R")->reason), "Table “t” has no field “b”"));
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/rule-form/proposed-words", test_proposed_words);
    g_test_add_func("/rule-form/gaps-and-fields", test_gaps_and_fields);
    g_test_add_func("/rule-form/unfinished", test_unfinished_rules_read_back);
    g_test_add_func("/rule-form/catalogue", test_every_entry_can_be_filled_in);
    g_test_add_func("/rule-form/catalogue-reach", test_entries_are_listed_by_what_they_mark);
    g_test_add_func("/rule-form/typed-values", test_values_as_people_type_them);
    g_test_add_func("/rule-form/advice", test_advice);
    g_test_add_func("/rule-form/advice-on-messages", test_advice_on_messages);
    g_test_add_func("/rule-form/advice-on-code-lists", test_advice_on_code_lists);
    g_test_add_func("/rule-form/query-examples", test_query_examples_are_valid);
    g_test_add_func("/rule-form/completion", test_completion);
    g_test_add_func("/rule-form/quick-edits", test_quick_edits);
    return test_run();
}
