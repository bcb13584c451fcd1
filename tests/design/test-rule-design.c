#include "design/preview.h"
#include "design/quick-edit.h"
#include "design/rule-csv.h"
#include "design/trial.h"
#include "model/edit.h"
#include "support.h"

#define FIELDS "{`name`: `a`, `type`: `integer`, `pk`: true}, {`name`: `b`}"

static const AssayRule *last_rule(const AssayProject *project) {
    return assay_project_rule(project, project->rules->len - 1);
}

static char *verdict_on(const char *examples) {
    g_autofree char *members = g_strdup_printf(
        "`parameters`: {`N`: {`type`: `integer`, `default`: `5`}, `UNSET`: {}}, `tables`: [{`name`: `t`, `null_texts`: "
        "[`NA`], `fields`: [" FIELDS "]}],"
        "`rules`: [{`code`: `R`, `table`: `t`, `when`: `a > {%%N%%}`, `check`: `b IS NOT NULL`, `examples`: [%s]}]",
        examples);
    g_autoptr(AssayProject) project = test_project(members);
    g_autoptr(AssayResults) results = assay_check_project(project);
    g_auto(GStrv) inputs = assay_rule_inputs(project, last_rule(project));
    const char *reason = test_outcome(results, "R")->reason;

    assert_owned_string(g_strjoinv(" ", inputs), "a {%N%} b");
    g_assert_cmpint(results->verdict, ==, reason ? ASSAY_VERDICT_INCOMPLETE : ASSAY_VERDICT_READY);
    return g_strdup(reason);
}

static void test_examples(void) {
    assert_owned_string(
        verdict_on("{`values`: {`a`: `6`, `b`: `x`}}, {`values`: {`A`: `6`, `b`: `NA`}, `passes`: false},"
                   "{`values`: {`a`: `6`, `{%N%}`: `7`}}, {}"),
        NULL);
    assert_owned_string(verdict_on("{}, {`values`: {`a`: `6`, `b`: ``}}"),
                        "Example 2 (a = 6, b is empty): It must pass, but fails.");
    assert_owned_string(verdict_on("{`values`: {`a`: `1`}, `passes`: false}"),
                        "Example 1 (a = 1): It must fail, but passes.");
    assert_owned_string(verdict_on("{`values`: {`a`: `six`}}"),
                        "Example 1 (a = six): a: The value is not a whole number.");
}

static void test_preview(void) {
    g_autoptr(AssayProject) project = test_table(FIELDS, "");
    g_autoptr(AssayDelivery) delivery = assay_delivery_new();
    g_autoptr(AssayRule) rule = assay_rule_new(ASSAY_RULE_CHECK, "t", "a");
    g_auto(AssayPreview) preview = {0};
    g_autoptr(GError) error = NULL;

    test_write("t.csv", "a\n1\n7\n9\n");
    g_assert_true(assay_delivery_add_files(delivery, project, FILES("t.csv"), &(AssayReadOptions){0}, NULL));
    rule->check = g_strdup("a < 5");
    rule->enabled = false;
    g_assert_true(assay_preview_rule(project, rule, delivery, &(AssayRunOptions){0}, &preview, NULL));
    assert_owned_string(assay_preview_describe(&preview), "Fails 2 of 3 records");
    g_assert_cmpstr(preview.titles->pdata[0], ==, "Row 3");
    g_assert_cmpstr(preview.details->pdata[1], ==, "9");

    assay_set_string(&rule->check, "c < 5");
    g_assert_false(assay_check_rule(project, rule, &error));
    assert_contains(error->message, "“c”");
}

static AssayProject *listed_project(void) {
    return test_table(
        FIELDS,
        "{`code`: `QC10`, `table`: `t`, `name`: `=cmd`, `level`: `INFO`, `when`: `a > 1`, `check`: `b = 'Æ, ø'`},"
        "{`code`: `QC2`, `table`: `t`, `field`: `b`, `enabled`: false, `check`: `nope`},"
        "{`code`: `U`, `table`: `t`, `level`: `WARNING`, `unique`: [`a`, `b`]},"
        "{`code`: `C`, `table`: `t`, `compare`: {`table`: `t`, `fields`: {`a`: `a`}}}");
}

static void test_csv(void) {
    g_autoptr(AssayProject) project = listed_project();

    assert_owned_string(
        assay_qc_csv(project),
        "\uFEFFTable,Field,Code,QC Name,QC Description,Message,Expression,Type of QC,Level Error,Creation "
        "Mode,Status,Valid\n"
        "t,,TU1,Key is unique,,The key occurs more than once,UNIQUE (a),TABLE,BLOCKER,true,true,true\n"
        "t,a,FC1,Value is filled in,,The value is missing,a is not empty,FIELD,BLOCKER,true,true,true\n"
        "t,a,FT1,Value is of the field’s type,,The value is not a whole number,a is of type Whole "
        "Number,FIELD,BLOCKER,true,true,true\n"
        "t,,QC10,'=cmd,,'=cmd,\"IF a > 1 THEN b = 'Æ, ø'\",RECORD,INFO,false,true,true\n"
        "t,b,QC2,Condition,,The condition is not met,nope,FIELD,ERROR,false,false,false\n"
        "t,,U,Values are unique,,The values occur more than once,\"UNIQUE (a, b)\",TABLE,WARNING,false,true,true\n"
        "t,,C,Tables match,,The tables do not match,(a) holds every (a) of t,TABLE,ERROR,false,true,true\n");
}

static char *codes(AssayQcList *list, AssayQcQuery query) {
    g_autoptr(GPtrArray) lines = assay_qc_list_query(list, &query);
    GString *out = g_string_new(NULL);

    for (guint i = 0; i < lines->len; i++)
        g_string_append_printf(out, "%s ", ((const AssayQcLine *)lines->pdata[i])->rule->code);
    return g_string_free(out, FALSE);
}

static void test_queries(void) {
    g_autoptr(AssayProject) project = listed_project();
    g_autoptr(AssayResults) checked = assay_check_project(project);
    g_autoptr(AssayQcList) list = assay_qc_list_new(project, checked);

    assert_owned_string(codes(list, (AssayQcQuery){.is_sorted = true, .sort_by = ASSAY_QC_CODE}),
                        "C FC1 FT1 QC2 QC10 TU1 U ");
    assert_owned_string(codes(list, (AssayQcQuery){.wanted[ASSAY_QC_MODE] = "Manual",
                                                   .is_sorted = true,
                                                   .sort_by = ASSAY_QC_LEVEL,
                                                   .descends = true}),
                        "QC10 U QC2 C ");
    assert_owned_string(codes(list, (AssayQcQuery){.search = " CMD  æ"}), "QC10 ");
    assert_owned_string(codes(list, (AssayQcQuery){.wanted[ASSAY_QC_VALID] = "Invalid"}), "QC2 ");

    g_autoptr(AssayProject) draft = assay_project_draft(project);
    assay_draft_edit_rule(draft, last_rule(draft)->item.id)->enabled = false;
    g_autoptr(AssayQcList) edited = assay_qc_list_new(draft, checked);
    assert_owned_string(codes(edited, (AssayQcQuery){.wanted[ASSAY_QC_VALID] = ""}), "C ");
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/rule-design/examples", test_examples);
    g_test_add_func("/rule-design/preview", test_preview);
    g_test_add_func("/rule-design/csv", test_csv);
    g_test_add_func("/rule-design/queries", test_queries);
    return test_run();
}
