#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "model/dependents.h"
#include "model/history.h"
#include "support.h"

static const char every_key[] =
    "{\n"
    "  `assay`: 1,\n"
    "  `name`: `Größe`,\n"
    "  `description`: `Two\\nlines`,\n"
    "  `profile`: `reportnet-classic`,\n"
    "  `parameters`: {\n"
    "    `YEAR`: {`type`: `integer`, `default`: `2026`, `description`: `d`},\n"
    "    `WHO`: {}\n"
    "  },\n"
    "  `tables`: [\n"
    "    {\n"
    "      `name`: `units`,\n"
    "      `dataset`: `reference`,\n"
    "      `description`: `d`,\n"
    "      `mandatory`: true,\n"
    "      `read_only`: true,\n"
    "      `fixed_rows`: true,\n"
    "      `null_texts`: [`NA`],\n"
    "      `fields`: [\n"
    "        {`name`: `code`, `pk`: true, `max_length`: 0, `trim`: false, `replace`: {`b`: `a`}, `empty_as_null`: "
    "false},\n"
    "        {`name`: `kind`, `type`: `codelist`, `required`: true, `read_only`: true, `items`: [`x`], `ignore_case`: "
    "true}\n"
    "      ],\n"
    "      `rows`: [\n"
    "        [`m`, `x`],\n"
    "        [`kg`]\n"
    "      ]\n"
    "    },\n"
    "    {\n"
    "      `name`: `t`,\n"
    "      `fields`: [\n"
    "        {`name`: `x`, `type`: `decimal`, `description`: `d`, `decimals`: 2},\n"
    "        {`name`: `on`, `type`: `date`, `formats`: [`DD/MM/YYYY`]},\n"
    "        {`name`: `u`, `type`: `link`, `link`: {`project`: `o.assay`, `table`: `units`, `field`: `code`, `label`: "
    "`kind`, "
    "`conditions`: {`x`: `kind`}, `all_used`: true, `multiple`: true, `ignore_case`: true}}\n"
    "      ],\n"
    "      `source`: `t.csv`\n"
    "    }\n"
    "  ],\n"
    "  `rules`: [\n"
    "    {`automatic`: `required`, `table`: `units`, `field`: `kind`, `level`: `ERROR`},\n"
    "    {`automatic`: `type`, `code`: `X`, `table`: `t`, `field`: `x`, `enabled`: false, `message`: `m`},\n"
    "    {`code`: `A`, `table`: `t`, `level`: `BLOCKER`, `name`: `n`, `description`: `d`, `when`: `x>1`, `check`: `no "
    "such (`},\n"
    "    {`table`: `t`, `unique`: []},\n"
    "    {`code`: `A`, `table`: `gone`, `compare`: {`table`: `units`, `fields`: {`u`: `code`}, `both_ways`: true}},\n"
    "    {`code`: `S`, `table`: `t`, `sql`: `SELECT 1`},\n"
    "    {`code`: `E`, `table`: `t`, `expect`: `e`, `with`: {`min_value`: 0.1, `max_value`: 0.30000000000000004}},\n"
    "    {`automatic`: `size`, `table`: `t`, `field`: `gone`}\n"
    "  ],\n"
    "  `integrations`: [\n"
    "    {`name`: `i`, `tool`: `command`, `extensions`: [`gpkg`], `command`: [`c`, `{input}`], `timeout`: 5},\n"
    "    {`name`: `f`, `tool`: `fme`, `operation`: `export`, `api`: `v4`, `parameters`: {`k`: `v`}}\n"
    "  ]\n"
    "}\n";

static char *contents_of(const char *path) {
    char *contents = NULL;
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    return contents;
}

static void test_load_then_save(void) {
    g_autofree char *every = g_strdelimit(g_strdup(every_key), "`", '"');
    g_autofree char *example =
        contents_of(g_test_get_filename(G_TEST_DIST, "../data/example/bathing-water.assay", NULL));
    const char *const texts[] = {every, example};

    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        test_write("p.assay", texts[i]);
        g_autoptr(AssayProject) project = assay_project_load("p.assay", NULL);
        g_assert_true(assay_project_save(project, "p.assay", NULL));
        assert_owned_string(contents_of("p.assay"), texts[i]);
    }
}

static void test_refusals(void) {
    const char *const cases[][2] = {
        {"`tabels`: []", "“tabels” is not known. Did you mean “tables”?"},
        {"`tables`: [{`name`: `t`, `fields`: [{`name`: `a`, `type`: `int`}]}]",
         "table “t”: field “a”: “type” cannot be “int”"},
        {"`tables`: [{`name`: `t`, `fields`: [{`name`: `a`, `pk`: `yes`}]}]", "“pk” must be true or false"},
        {"`tables`: [{`name`: `t`, `fields`: [{`name`: `a`}, {`name`: `A `}]}]", "used twice"},
        {"`tables`: [{`name`: `t`, `fields`: [{`name`: `a`, `type`: `point`, `pk`: true}]}]", "cannot have “pk”"},
        {"`tables`: [{`name`: `t`, `fields`: [{`name`: `a`, `items`: [`x`]}]}]", "cannot have “items”"},
        {"`tables`: [{`name`: `t`, `fields`: [{`name`: `a`, `type`: `date`, `formats`: [`YYYY`]}]}]",
         "not a date spelling"},
        {"`tables`: [{`name`: `t`, `fields`: [{`name`: `a`}], `rows`: [[`1`, `2`]]}]", "Row 1"},
        {"`tables`: [{`fields`: []}]", "table 1: “name” is missing"},
        {"`rules`: [{`code`: `R`, `check`: `true`, `unique`: [`a`]}]", "rule “R”: A rule has exactly one of"},
        {"`rules`: [{`when`: `true`, `unique`: [`a`]}]", "“when” goes with “check”"},
        {"`name`: `a`,\n`name`: `b`", "line 2"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(test_try_project(cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
    }
    g_autoptr(GError) error = NULL;
    g_assert_null(assay_project_parse(assay_text("\xEF\xBB\xBF{\"assay\": 2, \"new\": 1}"), &error));
    assert_contains(error->message, "format 2");
}

static void test_an_unfinished_rule_is_saved(void) {
    const AssayRuleKind kinds[] = {ASSAY_RULE_CHECK, ASSAY_RULE_UNIQUE, ASSAY_RULE_SQL, ASSAY_RULE_EXPECT};

    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
        g_autoptr(AssayProject) project = assay_project_new();
        g_ptr_array_add(project->rules, assay_rule_new(kinds[k], "t", NULL));
        g_autofree char *json = assay_project_to_json(project);
        g_autoptr(AssayProject) loaded = assay_project_parse(assay_text(json), NULL);
        g_assert_nonnull(loaded);
        g_assert_cmpint(assay_project_rule(loaded, 0)->kind, ==, kinds[k]);
    }
}

static void test_saving_is_safe(void) {
    g_autoptr(AssayProject) project = test_table("{`name`: `a`}", "");
    g_autoptr(GError) error = NULL;
    struct rlimit usual;
    GStatBuf status;

    test_write("real.assay", "before");
    g_chmod("real.assay", 0600);
    g_assert_cmpint(symlink("real.assay", "link.assay"), ==, 0);

    /* A size limit fails a write just as a full disk does. */
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, usual.rlim_max});
    const bool saved = assay_project_save(project, "link.assay", &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    g_assert_false(saved);
    assert_contains(error->message, "link.assay cannot be written");
    assert_owned_string(contents_of("real.assay"), "before");

    g_assert_true(assay_project_save(project, "link.assay", NULL));
    g_assert_true(g_file_test("link.assay", G_FILE_TEST_IS_SYMLINK));
    g_stat("real.assay", &status);
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);
    g_assert_cmpint(status.st_size, >, 20);
    g_autoptr(GDir) dir = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(dir));)
        g_assert_false(g_str_has_prefix(name, "."));
}

static const char linked[] =
    "`tables`: [{`name`: `sites`, `fields`: [{`name`: `id`, `pk`: true}, {`name`: `n`, `type`: `integer`}]},"
    " {`name`: `t`, `fields`: [{`name`: `n`}, {`name`: `s`, `type`: `link`, `link`: {`table`: `sites`, `field`: `id`, "
    "`label`: `n`, `conditions`: {`n`: `n`}}}]}],"
    "`rules`: [{`code`: `C`, `table`: `sites`, `field`: `N`, `message`: `{%n%} of {%id%}`, `when`: `\\`n\\`IS NOT "
    "NULL`, `check`: `sites.n  >  length('n') /* n */`},"
    " {`code`: `U`, `table`: `sites`, `unique`: [`id`, `n`]}, {`code`: `OTHER`, `table`: `t`, `check`: `n = ''`},"
    " {`code`: `M`, `table`: `t`, `compare`: {`table`: `sites`, `fields`: {`n`: `n`}}},"
    " {`code`: `E`, `table`: `sites`, `expect`: `expect_column_stdev_to_be_between`, `with`: {`column`: `n`}}]";

static void test_renaming(void) {
    g_autoptr(AssayProject) project = test_project(linked);
    g_autofree char *original = assay_project_to_json(project);
    g_autoptr(AssayProject) draft = assay_project_draft(project);
    const AssayTable *sites = assay_project_table(project, 0);

    assay_draft_rename_field(draft, sites->item.id, assay_table_field(sites, 1)->item.id, "count");
    assay_draft_rename_table(draft, sites->item.id, NULL, "All sites");
    g_assert_true(assay_draft_finish(draft, NULL));
    g_autofree char *json = g_strdelimit(assay_project_to_json(draft), "\"", '`');
    assert_contains(json, "{`table`: `All sites`, `field`: `id`, `label`: `count`, `conditions`: {`n`: `count`}}");
    assert_contains(json, "`field`: `count`, `message`: `{%count%} of {%id%}`, `when`: `count IS NOT NULL`, `check`: "
                          "`\\`All sites\\`.count  >  length('n') /* n */`");
    assert_contains(json, "`unique`: [`id`, `count`]");
    assert_contains(json, "`check`: `n = ''`");
    assert_contains(json, "{`table`: `All sites`, `fields`: {`n`: `count`}}");
    assert_contains(json, "{`column`: `count`}");
    assert_contains(json, "{`automatic`: `type`, `code`: `FT1`, `table`: `All sites`, `field`: `count`}");

    g_autoptr(AssayResults) validity = assay_check_rules(draft);
    g_assert_cmpint(validity->verdict, ==, ASSAY_VERDICT_READY);
    assert_owned_string(assay_project_to_json(project), original);
}

static void test_names_that_become_ambiguous(void) {
    g_autoptr(AssayProject) project = test_project(
        "`tables`: [{`name`: `a`, `dataset`: `x`, `fields`: [{`name`: `f`, `required`: true}]}, {`name`: `b`}]");
    g_autoptr(AssayProject) draft = assay_project_draft(project);

    assay_draft_rename_table(draft, assay_project_table(project, 1)->item.id, "y", "a");
    g_assert_true(assay_draft_finish(draft, NULL));
    g_assert_cmpstr(assay_project_rule(draft, 0)->table, ==, "x.a");
    g_assert_cmpuint(assay_project_rule(draft, 0)->item.id, ==, assay_project_rule(project, 0)->item.id);
    g_assert_null(assay_project_find_table(draft, "a", NULL, NULL));
}

static char *list_codes(const AssayProject *project) {
    GString *codes = g_string_new(NULL);

    for (guint r = 0; r < project->rules->len; r++)
        g_string_append_printf(codes, "%s=%s ", assay_project_rule(project, r)->field,
                               assay_project_rule(project, r)->code);
    return g_string_free(codes, FALSE);
}

static bool set_required(AssayHistory *history, size_t place, bool required) {
    g_autoptr(AssayProject) draft = assay_project_draft(assay_history_current(history));
    const AssayTable *table = assay_project_table(draft, 0);

    assay_draft_edit_field(draft, table->item.id, assay_table_field(table, place)->item.id)->required = required;
    return assay_history_commit(history, draft, required ? "Require" : "Release", NULL);
}

static void test_history_and_stable_codes(void) {
    g_autoptr(AssayProject) project =
        test_table("{`name`: `a`}, {`name`: `b`, `required`: true}, {`name`: `c`, `required`: true}", "");
    g_autoptr(AssayHistory) history = assay_history_new(project);

    g_assert_true(set_required(history, 0, true) && set_required(history, 1, false));
    g_autofree char *json = assay_project_to_json(assay_history_current(history));
    g_autoptr(AssayProject) reloaded = assay_project_parse(assay_text(json), NULL);
    assert_owned_string(list_codes(reloaded), "a=FC3 c=FC2 ");

    g_assert_cmpstr(assay_history_undo_title(history), ==, "Release");
    assay_history_undo(history);
    assert_owned_string(list_codes(assay_history_current(history)), "a=FC3 b=FC1 c=FC2 ");
    assay_history_undo(history);
    g_assert_true(assay_history_current(history) == project);
    g_assert_null(assay_history_undo_title(history));
    assay_history_redo(history);
    g_assert_true(set_required(history, 2, false));
    g_assert_null(assay_history_redo_title(history));

    g_autoptr(AssayProject) clash = assay_project_draft(assay_history_current(history));
    assay_draft_rename_field(clash, assay_project_table(clash, 0)->item.id,
                             assay_table_field(assay_project_table(clash, 0), 0)->item.id, "B");
    g_assert_false(assay_history_commit(history, clash, "Rename", NULL));
    assert_owned_string(list_codes(assay_history_current(history)), "a=FC3 b=FC1 ");
}

static const char *dataset_of(const AssayProject *project, const char *name) {
    const AssayTable *table = assay_project_find_table(project, name, NULL, NULL);
    return table ? table->dataset : NULL;
}

/* So many that they are indexed. */
static void test_many_names(void) {
    g_autoptr(GString) json = g_string_new("`tables`: [{`name`: `Größe`, `dataset`: `a`, `fields`: [{`name`: `f`}");
    size_t place = 0;

    for (int n = 1; n < 50; n++)
        g_string_append_printf(json, ", {`name`: `f%d`}", n);
    g_string_append(json, "]}");
    for (int n = 1; n < 50; n++)
        g_string_append_printf(json, ", {`name`: `t%d`, `dataset`: `d%d`}", n, n);
    g_autoptr(AssayProject) project = test_project(g_string_append_c(json, ']')->str);
    g_assert_cmpstr(dataset_of(project, " GRÖSSE"), ==, "a");
    g_assert_cmpstr(dataset_of(project, "D7.T7"), ==, "d7");
    g_assert_null(dataset_of(project, "t"));

    g_autoptr(AssayProject) draft = assay_project_draft(project);
    const AssayId wide = assay_project_table(draft, 0)->item.id;
    assay_draft_move_table(draft, assay_project_table(draft, 1)->item.id, 9);
    g_assert_cmpstr(dataset_of(draft, "t1"), ==, "d1");
    assay_draft_rename_table(draft, assay_project_table(draft, 1)->item.id, "d2", "t3");
    g_assert_null(dataset_of(draft, "t3"));
    g_assert_cmpstr(dataset_of(project, "t3"), ==, "d3");

    const AssayId first = assay_table_field(assay_project_table(draft, 0), 0)->item.id;
    assay_draft_move_field(draft, wide, first, 40);
    assay_draft_rename_field(draft, wide, first, "g");
    g_assert_false(assay_table_find_field(assay_project_table(draft, 0), "f", &place, NULL));
    g_assert_true(assay_table_find_field(assay_project_table(draft, 0), "G", &place, NULL) && place == 40);
    g_assert_true(assay_table_find_field(assay_project_table(draft, 0), "f9", &place, NULL) && place == 8);
}

static void test_a_renamed_parameter_in_arguments(void) {
    g_autoptr(AssayProject) project = test_project(
        "`parameters`: {`P`: {}}, `tables`: [{`name`: `t`, `fields`: [{`name`: `a`}]}], `rules`: [{`table`: "
        "`t`, `expect`: `expect_column_values_to_be_in_set`, `with`: {`column`: `a`, `value_set`: [1, `{%p%}`]}}]");
    const AssayId parameter = assay_project_parameter(project, 0)->item.id;
    g_auto(AssayDependents) dependents = assay_find_parameter_dependents(project, parameter);
    g_autoptr(AssayProject) draft = assay_project_draft(project);

    g_assert_cmpuint(dependents.other_rules->len, ==, 1);
    assay_draft_rename_parameter(draft, parameter, "Q");
    assert_owned_string(json_dumps(json_object_get(assay_project_rule(draft, 0)->with, "value_set"), 0),
                        "[1, \"{%Q%}\"]");
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/project/load-then-save", test_load_then_save);
    g_test_add_func("/project/refusals", test_refusals);
    g_test_add_func("/project/unfinished-rule", test_an_unfinished_rule_is_saved);
    g_test_add_func("/project/saving-is-safe", test_saving_is_safe);
    g_test_add_func("/project/renaming", test_renaming);
    g_test_add_func("/project/names-that-become-ambiguous", test_names_that_become_ambiguous);
    g_test_add_func("/project/history-and-stable-codes", test_history_and_stable_codes);
    g_test_add_func("/project/many-names", test_many_names);
    g_test_add_func("/project/renamed-parameter-in-arguments", test_a_renamed_parameter_in_arguments);
    return test_run();
}
