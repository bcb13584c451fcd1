#include "model/dependents.h"
#include "model/history.h"
#include "model/paste.h"
#include "support.h"

static AssayProject *linked_project(void) {
    return test_project(
        "`parameters`: {`Y`: {`type`: `integer`, `default`: `1`}}, `tables`: ["
        "{`name`: `sites`, `fields`: [{`name`: `id`, `pk`: true}, {`name`: `depth`, `type`: `integer`}], `rows`: "
        "[[`a`, `1`], [`b`]]},"
        "{`name`: `visits`, `fields`: [{`name`: `site`, `type`: `link`, `link`: {`table`: `sites`, `field`: `id`}}]}],"
        "`rules`: [{`code`: `OWN`, `table`: `sites`, `field`: `id`, `check`: `length(id) = 1`},"
        "{`code`: `ROW`, `table`: `sites`, `check`: `id <> 'x' OR depth > {%Y%}`, `examples`: [{`values`: {`id`: `x`, "
        "`{%Y%}`: `2`}}]},"
        "{`code`: `QC7`, `table`: `visits`, `compare`: {`table`: `sites`, `fields`: {`site`: `id`}}}]");
}

static AssayId table_id(const AssayProject *project, size_t table) {
    return assay_project_table(project, table)->item.id;
}

static AssayId field_id(const AssayProject *project, size_t table, size_t field) {
    return assay_table_field(assay_project_table(project, table), field)->item.id;
}

static char *joined(const GPtrArray *texts) {
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < texts->len; i++)
        g_string_append_printf(all, "%s;", (const char *)texts->pdata[i]);
    return g_string_free(all, FALSE);
}

static void test_deleting(void) {
    g_autoptr(AssayProject) project = linked_project();
    g_auto(AssayDependents) field =
        assay_find_dependents(project, table_id(project, 0), (AssayId[]){field_id(project, 0, 0)}, 1);
    g_auto(AssayDependents) table = assay_find_dependents(project, table_id(project, 0), NULL, 0);
    g_auto(AssayDependents) parameter =
        assay_find_parameter_dependents(project, assay_project_parameter(project, 0)->item.id);

    assert_owned_string(joined(field.own_rules), "OWN: Condition;");
    assert_owned_string(joined(field.other_rules), "ROW: Condition;QC7: Tables match;");
    assert_owned_string(joined(field.links), "visits › site;");
    assert_owned_string(joined(table.own_rules), "OWN: Condition;ROW: Condition;");
    assert_owned_string(joined(table.links), "visits › site;");
    assert_owned_string(joined(parameter.other_rules), "ROW: Condition;");

    g_autoptr(AssayProject) draft = assay_project_draft(project);
    assay_draft_delete_field(draft, table_id(draft, 0), field_id(draft, 0, 0));
    g_assert_true(assay_draft_finish(draft, NULL));
    g_autoptr(AssayResults) checked = assay_check_rules(draft);
    g_autofree char *json = assay_project_to_json(draft);
    g_assert_null(strstr(json, "OWN"));
    g_assert_cmpint(test_outcome(checked, "ROW")->status, ==, ASSAY_STATUS_INVALID);
    assert_owned_string(json_dumps(assay_project_table(draft, 0)->rows, JSON_COMPACT), "[[\"1\"],[\"\"]]");
}

static void test_deleting_a_namesake(void) {
    g_autoptr(AssayProject) draft = test_project("`tables`: [{`name`: `t`, `dataset`: `old`, `fields`: [{`name`: "
                                                 "`id`}]}, {`name`: `t`, `dataset`: `new`, `fields`: [{`name`: `id`}]},"
                                                 "{`name`: `u`, `dataset`: `new`, `fields`: [{`name`: `a`, `type`: "
                                                 "`link`, `link`: {`table`: `t`, `field`: `id`}}]}]");

    assay_draft_delete_table(draft, table_id(draft, 1));
    g_assert_true(assay_draft_finish(draft, NULL));
    g_autoptr(AssayResults) checked = assay_check_rules(draft);
    g_assert_cmpint(test_outcome(checked, "link:a")->status, ==, ASSAY_STATUS_INVALID);
}

static void test_rows_follow_fields(void) {
    g_autoptr(AssayProject) project = linked_project();
    g_autoptr(AssayProject) draft = assay_project_draft(project);

    assay_draft_move_field(draft, table_id(draft, 0), field_id(draft, 0, 0), 1);
    assay_draft_insert_field(draft, table_id(draft, 0), assay_field_new("ID"), 0);
    g_assert_true(assay_draft_finish(draft, NULL));
    g_assert_cmpstr(assay_table_field(assay_project_table(draft, 0), 0)->name, ==, "ID_2");
    assert_owned_string(assay_copy_rows(assay_project_table(draft, 0)->rows), "\t1\ta\n\t\tb");
    assert_owned_string(assay_copy_rows(assay_project_table(project, 0)->rows), "a\t1\nb");
}

static void test_duplicating(void) {
    g_autoptr(AssayProject) project = linked_project();
    g_autoptr(AssayProject) draft = assay_project_draft(project);

    g_assert_cmpuint(assay_draft_duplicate_table(draft, table_id(draft, 0)), ==, table_id(draft, 1));
    g_assert_true(assay_draft_finish(draft, NULL));
    g_assert_cmpuint(field_id(draft, 0, 0), !=, field_id(draft, 1, 0));
    g_assert_cmpuint(draft->rules->len, ==, project->rules->len + 5);
    g_assert_cmpstr(assay_project_rule(draft, draft->rules->len - 1)->table, ==, "sites_2");
    g_assert_cmpstr(assay_table_field(assay_project_table(draft, 2), 0)->link->table, ==, "sites");
    assert_owned_string(assay_project_propose_code(draft), "QC8");
}

static void test_renaming_reaches_examples(void) {
    g_autoptr(AssayProject) project = linked_project();
    g_autoptr(AssayProject) draft = assay_project_draft(project);

    assay_draft_rename_field(draft, table_id(draft, 0), field_id(draft, 0, 0), "code");
    assay_draft_rename_parameter(draft, assay_project_parameter(draft, 0)->item.id, "YEAR");
    g_autofree char *after = assay_project_to_json(draft);
    g_autofree char *before = assay_project_to_json(project);
    assert_contains(after, "depth > {%YEAR%}\", \"examples\": [{\"values\": {\"code\": \"x\", \"{%YEAR%}\": \"2\"}}]");
    assert_contains(before, "{\"id\": \"x\", \"{%Y%}\": \"2\"}");
}

static void test_changing_type(void) {
    g_autoptr(AssayProject) draft =
        test_table("{`name`: `a`, `type`: `codelist`, `items`: [`x`], `ignore_case`: true, `pk`: true}", "");
    AssayField *field = assay_draft_edit_field(draft, table_id(draft, 0), field_id(draft, 0, 0));

    assay_field_set_type(field, ASSAY_FIELD_MULTI_CODELIST);
    g_assert_nonnull(field->items);
    assay_field_set_type(field, ASSAY_FIELD_POINT);
    g_assert_true(!field->pk && field->required && assay_draft_finish(draft, NULL));
}

static void test_saving_elsewhere(void) {
    g_autoptr(AssayProject) project = test_project("`tables`: [{`name`: `t`, `source`: `/data/work/ref/t.csv`}]");
    g_autoptr(AssayHistory) history = assay_history_new(project);

    assay_history_relocate(history, "/data/work/p.assay");
    g_assert_cmpstr(assay_project_table(assay_history_current(history), 0)->source, ==, "ref/t.csv");
    assay_history_relocate(history, "/data/workshop/p.assay");
    g_assert_cmpstr(assay_project_table(assay_history_current(history), 0)->source, ==, "../work/ref/t.csv");
}

static char *pasted(const char *text) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) fields = assay_paste_fields(text, &error);
    GString *out = g_string_new(error ? error->message : NULL);

    for (guint f = 0; fields && f < fields->len; f++) {
        const AssayField *field = fields->pdata[f];
        g_string_append_printf(out, "%s:%s%s%s%s;", field->name, assay_field_type_info(field->type)->name,
                               field->pk ? "!" : "", field->required ? "*" : "",
                               field->description ? field->description : "");
    }
    return g_string_free(out, FALSE);
}

static void test_pasting(void) {
    assert_owned_string(pasted("name\ttype\t depth \r\n"), "name:text;type:text;depth:text;");
    assert_owned_string(pasted("name\n\nage\n"), "name:text;age:text;");
    assert_owned_string(pasted("a\tWhole Number\t\"two\nlines \"\"here\"\"\"\r\nb\tfloat\t\"5\" nail\r\n"),
                        "a:integertwo\nlines \"here\";b:decimal\"5\" nail;");
    assert_owned_string(pasted("PK\tField name\tRequired\tCodes\nx\tid\n\tkind\tyes\ta; b\n"),
                        "id:text!;kind:codelist*;");
    assert_owned_string(pasted("a\ttext\nb\tintger"),
                        "Row 2: “intger” is not a type, such as text, integer, decimal or date.");
    assert_owned_string(pasted(" \n"), "Copy field names from a spreadsheet first.");

    g_auto(GStrv) codes = assay_paste_list("DK\tDenmark\n SE \tSweden\nDK\n\"a\tb\"");
    assert_owned_string(assay_copy_list(codes), "DK\nSE\n\"a\tb\"");
    AssayPairs pairs = assay_paste_pairs("NY=New York\n<=5\tlow\nn/a =");
    assert_owned_string(assay_copy_pairs(pairs), "NY = New York\n<=5\tlow\nn/a = ");
    assay_take_pairs(&pairs, (AssayPairs){0});
}

static void test_embedded_project(void) {
    g_autoptr(AssayProject) project = test_project("`tables`: [{`name`: `t`, `fields`: [{`name`: `a`, `type`: `link`, "
                                                   "`link`: {`project`: `r.assay`, `table`: `r`, `field`: `id`}}]}],"
                                                   "`embedded`: {`r.assay`: {`assay`: 1, `tables`: [{`name`: `r`, "
                                                   "`fields`: [{`name`: `id`}], `rows`: [[`x`]]}]}}");
    g_autoptr(AssayResults) results = test_validate(project, FILES("t.csv", "a\nx\ny\n"), NULL);

    assert_findings(results, "link:a@2");
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/schema-edits/deleting", test_deleting);
    g_test_add_func("/schema-edits/deleting-a-namesake", test_deleting_a_namesake);
    g_test_add_func("/schema-edits/rows-follow-fields", test_rows_follow_fields);
    g_test_add_func("/schema-edits/duplicating", test_duplicating);
    g_test_add_func("/schema-edits/renaming-reaches-examples", test_renaming_reaches_examples);
    g_test_add_func("/schema-edits/changing-type", test_changing_type);
    g_test_add_func("/schema-edits/saving-elsewhere", test_saving_elsewhere);
    g_test_add_func("/schema-edits/pasting", test_pasting);
    g_test_add_func("/schema-edits/embedded-project", test_embedded_project);
    return test_run();
}
