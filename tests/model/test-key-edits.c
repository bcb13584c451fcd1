#include "model/edit-keys.h"
#include "model/edit-link.h"
#include "support.h"

static AssayId first_field(const AssayProject *project) {
    return assay_table_field(assay_project_table(project, 0), 0)->item.id;
}

/* The key as it reads afterwards. */
static char *set(AssayProject *draft, AssayId id, const char *key, const char *text) {
    g_autoptr(GError) error = NULL;

    if (!assay_draft_set_key(draft, id, key, text, &error) || !assay_draft_finish(draft, &error))
        return g_strdup(error->message);
    return assay_item_get_key(assay_project_find_item(draft, id), key);
}

static void test_each_kind(void) {
    g_autoptr(AssayProject) project = test_table("{`name`: `a`}", "");
    g_autoptr(AssayProject) draft = assay_project_draft(project);
    const AssayId field = first_field(draft);

    assert_owned_string(set(draft, draft->item.id, "name", " Water "), "Water");
    assert_owned_string(set(draft, draft->item.id, "profile", "reportnet-big-data"), "reportnet-big-data");
    assert_owned_string(set(draft, field, "type", "codelist"), "codelist");
    assert_owned_string(set(draft, field, "items", "x\tfirst\r\n y \n\nx\n"), "x\ny");
    assert_owned_string(set(draft, field, "replace", "NY=New York"), "NY = New York");
    assert_owned_string(set(draft, field, "trim", "false"), "false");
    assert_owned_string(set(draft, field, "max_length", " 12"), "12");
    assert_owned_string(set(draft, field, "max_length", "-1"), "“-1” is not a whole number from 0 to 2147483647.");
    assert_owned_string(set(draft, field, "max_length", ""), "");
    assert_owned_string(set(draft, field, "type", "integer"), "integer");
    assert_owned_string(assay_item_get_key(assay_project_find_item(draft, field), "items"), "");
    assert_owned_string(assay_item_get_key(assay_project_find_item(project, field), "type"), "text");
}

static void test_leaving_the_key(void) {
    g_autoptr(AssayProject) draft = test_table("{`name`: `a`, `pk`: true}", "");

    assert_owned_string(set(draft, first_field(draft), "pk", "false"), "false");
    g_assert_true(assay_table_field(assay_project_table(draft, 0), 0)->required);
}

static void test_rules_follow_names(void) {
    g_autoptr(AssayProject) draft = test_project("`parameters`: {`P`: {}}, `tables`: [{`name`: `t`, `fields`: "
                                                 "[{`name`: `a`}]}], `rules`: [{`table`: `t`, `check`: `a = {%P%}`}]");

    assert_owned_string(set(draft, first_field(draft), "name", "b"), "b");
    assert_owned_string(set(draft, assay_project_parameter(draft, 0)->item.id, "name", "Q"), "Q");
    assert_owned_string(set(draft, assay_project_table(draft, 0)->item.id, "dataset", "d"), "d");
    assert_owned_string(set(draft, assay_project_table(draft, 0)->item.id, "name", "u"), "u");
    g_assert_cmpstr(assay_project_rule(draft, 0)->check, ==, "b = {%Q%}");
    g_assert_true(assay_rule_table(assay_project_rule(draft, 0), draft) == assay_project_table(draft, 0));
    g_assert_cmpstr(assay_project_table(draft, 0)->dataset, ==, "d");
}

static void test_prefilled_rows(void) {
    g_autoptr(AssayProject) draft = test_table("{`name`: `a`}, {`name`: `b`}", "");
    const AssayId table = assay_project_table(draft, 0)->item.id;

    assert_owned_string(set(draft, table, "source", "t.csv"), "t.csv");
    assert_owned_string(set(draft, table, "rows", "A\tb\r\n1\t\"x\ny\"\r\n2\r\n"), "1\t\"x\ny\"\n2");
    g_assert_null(assay_project_table(draft, 0)->source);
    assert_owned_string(set(draft, table, "rows", "1\n1\t2\t3"), "Row 2 has more cells than the table has fields.");
    assert_owned_string(set(draft, table, "source", "t.csv"), "t.csv");
    g_assert_null(assay_project_table(draft, 0)->rows);
}

static void test_link_targets(void) {
    g_autoptr(AssayProject) draft =
        test_project("`tables`: [{`name`: `visits`, `dataset`: `d`, `fields`: [{`name`: `site`}, {`name`: `land`}]},"
                     "{`name`: `notes`, `fields`: [{`name`: `site`}]},"
                     "{`name`: `sites`, `fields`: [{`name`: `land`, `pk`: true}, {`name`: `site`, `pk`: true}]}]");
    const AssayFieldRef field = assay_project_locate_field(draft, first_field(draft));
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(AssayFieldRef));
    guint best = 0;

    g_assert_true(assay_link_list_targets(field, draft, targets, &best));
    g_assert_cmpuint(targets->len, ==, 3);
    g_assert_true(g_array_index(targets, AssayFieldRef, 0).place == ASSAY_NO_KEY);
    g_assert_cmpuint(best, ==, 2);

    AssayLink *link = assay_link_propose(field, g_array_index(targets, AssayFieldRef, best));
    g_assert_cmpstr(link->table, ==, "sites");
    g_assert_cmpstr(link->field, ==, "site");
    g_assert_cmpstr(assay_pairs_get(link->conditions, "land"), ==, "land");
    assay_draft_set_link(draft, field.table->item.id, first_field(draft), link);
    assert_owned_string(set(draft, first_field(draft), "type", "link"), "link");
    g_assert_cmpint(assay_project_rule(draft, 0)->kind, ==, ASSAY_RULE_LINK);
}

static void test_links_named_after_tables(void) {
    static const char *const names[][2] = {
        {"country", "countries"}, {"Site_ID", "sites"}, {"siteCode", "sites"}, {"count", NULL}};

    for (size_t n = 0; n < G_N_ELEMENTS(names); n++) {
        g_autofree char *members = g_strdup_printf("`tables`: [{`name`: `visits`, `fields`: [{`name`: `%s`}]},"
                                                   "{`name`: `countries`, `fields`: [{`name`: `code`, `pk`: true}]},"
                                                   "{`name`: `sites`, `fields`: [{`name`: `id`, `pk`: true}]}]",
                                                   names[n][0]);
        g_autoptr(AssayProject) project = test_project(members);
        g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(AssayFieldRef));
        guint best = 0;
        const bool has_best =
            assay_link_list_targets(assay_project_locate_field(project, first_field(project)), project, targets, &best);
        g_assert_cmpstr(has_best ? g_array_index(targets, AssayFieldRef, best).table->name : NULL, ==, names[n][1]);
    }
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/key-edits/each-kind", test_each_kind);
    g_test_add_func("/key-edits/leaving-the-key", test_leaving_the_key);
    g_test_add_func("/key-edits/rules-follow-names", test_rules_follow_names);
    g_test_add_func("/key-edits/prefilled-rows", test_prefilled_rows);
    g_test_add_func("/key-edits/link-targets", test_link_targets);
    g_test_add_func("/key-edits/links-named-after-tables", test_links_named_after_tables);
    return test_run();
}
