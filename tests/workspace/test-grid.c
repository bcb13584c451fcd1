/* What the grid does: order, marks, fixes, choices, pasting and searching. */
#include "workspace/edits.h"
#include "workspace/loading.h"
#include "workspace/marks.h"
#include "workspace/search.h"

static AssayWorkspace *open_table(const char *fields, const char *rules, const char *text) {
    g_autoptr(AssayProject) project = test_table(fields, rules);
    AssayWorkspace *workspace = assay_workspace_new(project);

    load(workspace, FILES("t.csv", text));
    return workspace;
}

static AssayMarks *mark(AssayWorkspace *workspace, size_t table) {
    g_autoptr(AssayLoadedData) loaded = assay_workspace_take_snapshot(workspace);
    g_autoptr(AssayResults) results = check(workspace, NULL);

    return assay_marks_new(results, loaded, data_at(workspace, table));
}

static AssayLinks *links_of(AssayWorkspace *workspace) {
    g_autoptr(AssayLoadedData) loaded = assay_workspace_take_snapshot(workspace);
    return assay_links_new(loaded);
}

static char *show_sorted(AssayWorkspace *workspace, size_t column, bool is_descending) {
    g_autoptr(AssayRowOrder) order =
        assay_row_order_new_sorted(data_at(workspace, 0), NULL, &(AssaySorting){column, is_descending}, NULL, NULL);
    return show(data_at(workspace, 0), order);
}

static void test_sorting(void) {
    g_autoptr(AssayWorkspace) workspace =
        open_table("{`name`: `n`, `type`: `decimal`}, {`name`: `d`, `type`: `date`, `formats`: [`DD/MM/YYYY`]}", "",
                   "n,d\n10,02/01/2026\n,2026-01-03\nx,01/02/2025\n-2.5,\n9,1960-01-01\n");

    assert_owned_string(show_sorted(workspace, 0, false), "-2.5|$9|1960-01-01$10|02/01/2026$x|01/02/2025$|2026-01-03$");
    assert_owned_string(show_sorted(workspace, 1, true), "|2026-01-03$10|02/01/2026$x|01/02/2025$9|1960-01-01$-2.5|$");
}

static void test_sorting_long_texts(void) {
    static const char *const parts[] = {"a", "B", "station-", "é", "zz"};
    g_autoptr(GRand) random = test_random();
    g_autoptr(GString) file = g_string_new("a\n");

    for (int row = 0; row < 30000; row++) {
        for (int n = g_rand_int_range(random, 1, 7); n > 0; n--)
            g_string_append(file, TEST_PICK(random, parts));
        g_string_append_c(file, '\n');
    }
    g_autoptr(AssayWorkspace) workspace = open_table("{`name`: `a`}", "", file->str);
    g_assert_false(data_at(workspace, 0)->is_counted);
    assert_owned_string(list_findings(workspace), "");
    g_assert_cmpuint(data_at(workspace, 0)->last, ==, 30000);
    for (int sign = -1; sign <= 1; sign += 2) {
        g_autoptr(AssayRowOrder) order =
            assay_row_order_new_sorted(data_at(workspace, 0), NULL, &(AssaySorting){0, sign < 0}, NULL, NULL);
        g_autoptr(AssayBlock) block = assay_block_fetch(data_at(workspace, 0), order, 0, 30000, NULL, NULL);
        for (size_t row = 1; row < block->n_rows; row++) {
            const int difference = sign * g_ascii_strcasecmp(block->cells[row - 1], block->cells[row]);
            g_assert_true(difference < 0 || (difference == 0 && block->records[row - 1] < block->records[row]));
        }
    }
}

static void test_marks(void) {
    g_autoptr(AssayWorkspace) workspace = open_table(
        "{`name`: `a`, `type`: `integer`}, {`name`: `b`, `type`: `integer`}, {`name`: `c`, `required`: true}",
        "{`table`: `t`, `level`: `WARNING`, `check`: `b > a`}", "a,b,c\n1,2,x\n2,1,\n1,2,x\nz,2,x\n");
    g_autoptr(AssayMarks) marks = mark(workspace, 0);
    g_autoptr(AssayRowOrder) all = assay_row_order_new(data_at(workspace, 0), NULL);
    g_autoptr(GString) stops = g_string_new(NULL);
    uint32_t position = ASSAY_NO_POSITION;
    size_t column = 0;
    int8_t levels[3];

    g_assert_cmpint(assay_marks_weigh(marks, 2, levels, 3), ==, ASSAY_LEVEL_BLOCKER);
    g_assert_cmpmem(levels, 3, ((int8_t[]){ASSAY_LEVEL_WARNING, ASSAY_LEVEL_WARNING, ASSAY_LEVEL_BLOCKER}), 3);
    for (int step = 0; step < 6; step++) {
        g_assert_true(assay_marks_step(marks, (AssayFilter){0}, all, step >= 4, &position, &column));
        g_string_append_printf(stops, "%u:%zu ", position, column);
    }
    g_assert_cmpstr(stops->str, ==, "1:1 1:2 3:0 1:1 3:0 1:2 ");

    /* A filtered order keeps a row that was fixed, and gains one that is added. */
    g_auto(AssayRecordMap) warned = assay_marks_map(marks, (AssayFilter){ASSAY_SHOW_LEVEL, ASSAY_LEVEL_WARNING});
    g_autoptr(AssayRowOrder) filtered = assay_row_order_new(data_at(workspace, 0), &warned);
    edit(workspace, 0, assay_edit_paste(&(AssaySelection){data_at(workspace, 0), filtered}, "0\n7\t8\n", NULL));
    g_autoptr(AssayRowOrder) followed = assay_row_order_follow(filtered, data_at(workspace, 0));
    assert_owned_string(show(data_at(workspace, 0), followed), "0|1|$7|8|$");
}

static char *list_fixes(const char *field, const char *cell) {
    g_autofree char *fields = g_strdup_printf("{`name`: `a`, %s}", field);
    g_autofree char *file = g_strdup_printf("a\n\"%s\"\n", cell);
    g_autoptr(AssayWorkspace) workspace = open_table(fields, "", file);
    g_autoptr(AssayMarks) marks = mark(workspace, 0);
    g_autoptr(GArray) notes = assay_marks_describe(marks, data_at(workspace, 0), 1, NULL, NULL, NULL);
    const GArray *fixes = g_array_index(notes, AssayNote, 0).fixes;
    GString *list = g_string_new(NULL);

    for (guint f = 0; f < fixes->len; f++)
        g_string_append_printf(list, f > 0 ? "|%s" : "%s", g_array_index(fixes, AssayFix, f).to);
    return g_string_free(list, FALSE);
}

static void test_fixes(void) {
    static const char *const cases[][3] = {
        {"`type`: `decimal`", "1,5", "1.5"},
        {"`type`: `decimal`", "1,000", "1.000|1000"},
        {"`type`: `decimal`", "1 234,5", "1234.5"},
        {"`type`: `decimal`", "−3", "-3"},
        {"`type`: `decimal`", "<0.5", ""},
        {"`type`: `decimal`, `decimals`: 1", "1.25", "1.3"},
        {"`type`: `integer`", "1.200", "1200"},
        {"`type`: `date`", "26/05/2026", "2026-05-26"},
        {"`type`: `date`", "01/02/2026", "2026-02-01|2026-01-02"},
        {"`type`: `date`", "46168", "2026-05-26"},
        {"`type`: `date`", "2026-05-26 23:00:00", "2026-05-26"},
        {"`type`: `date`", "2026-02-30", ""},
        {"`type`: `decimal`", "16.5 °C", "16.5"},
        {"`type`: `decimal`", "5 to 7", ""},
        {"`type`: `email`", "mailto:a@example.org", "a@example.org"},
        {"`type`: `boolean`", "No", "false"},
        {"`type`: `codelist`, `items`: [`lake`, `river`]", "rivre", "river"},
        {"`type`: `multi_codelist`, `items`: [`lake`, `river`]", "Lake, river", "lake; river"},
    };

    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++)
        assert_owned_string(list_fixes(cases[c][0], cases[c][1]), cases[c][2]);
}

static void fix_all_like(AssayWorkspace *workspace, AssayRecord record) {
    g_autoptr(AssayMarks) marks = mark(workspace, 0);
    g_autoptr(AssayLinks) links = links_of(workspace);
    g_autoptr(GArray) notes = assay_marks_describe(marks, data_at(workspace, 0), record, links, NULL, NULL);
    const AssayNote *note = &g_array_index(notes, AssayNote, 0);
    const AssayFixSite site = {marks->results, note->marker->place, data_at(workspace, 0), record, links};

    edit(workspace, 0, assay_fix_all(&site, &g_array_index(note->fixes, AssayFix, 0), NULL, NULL));
}

static void test_fixing_all_alike(void) {
    g_autoptr(AssayWorkspace) workspace = open_table("{`name`: `a`, `type`: `decimal`}, {`name`: `b`}", "",
                                                     "a\tb\n1,5\t\n1,000\t\nx\t\n22,25\t\n1\t2\t3\n1\t\"open\n2\t\n");

    fix_all_like(workspace, 1);
    fix_all_like(workspace, 5);
    assert_owned_string(list_findings(workspace), "structure@6 type:a@2 type:a@3");
}

static void test_fixing_units_and_placeholders(void) {
    g_autoptr(AssayWorkspace) workspace =
        open_table("{`name`: `a`, `type`: `decimal`}", "", "a\n5 kg\n7kg\n9 g\n-\nN/A\n<1\n");

    fix_all_like(workspace, 1);
    fix_all_like(workspace, 4);
    assert_rows(workspace, 0, "5$7$9 g$$$<1$");
}

static void test_fixing_all_links(void) {
    g_autoptr(AssayProject) project = test_project(
        "`tables`: [{`name`: `t`, `fields`: [{`name`: `a`, `type`: `link`, `link`: {`table`: `p`, `field`: `id`}}]},"
        "{`name`: `p`, `fields`: [{`name`: `id`}], `rows`: [[`K1`], [`Ø2`], [`K12`], [`AB`], [`Ab`]]}]");
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);

    load(workspace, FILES("t.csv", "a\nk1\nø 2\nK1.2\nab\nK9\n"));
    fix_all_like(workspace, 1);
    assert_rows(workspace, 0, "K1$Ø2$K1.2$ab$K9$");
}

static char *list_choices(AssayWorkspace *workspace, AssayRecord record, const char *text) {
    g_autoptr(AssayLinks) links = links_of(workspace);
    g_autoptr(GArray) choices = assay_list_choices(links, data_at(workspace, 1), record, 1, text, 2, NULL, NULL);
    GString *list = g_string_new(NULL);

    for (guint c = 0; c < choices->len; c++)
        g_string_append_printf(list, "%s=%s ", g_array_index(choices, AssayChoice, c).value,
                               g_array_index(choices, AssayChoice, c).label);
    return g_string_free(list, FALSE);
}

static void test_link_choices(void) {
    g_autoptr(AssayProject) project = test_project(
        "`tables`: [{`name`: `towns`, `fields`: [{`name`: `id`}, {`name`: `land`}, {`name`: `name`}], `rows`: "
        "[[`k11`, `DK`, `Køge`], [`k12`, `DK`, `Ribe`], [`k1`, `DK`, `Århus`], [`m`, `SE`, `Malmö`]]},"
        "{`name`: `t`, `fields`: [{`name`: `land`}, {`name`: `town`, `type`: `link`, `link`: "
        "{`table`: `towns`, `field`: `id`, `label`: `name`, `conditions`: {`land`: `land`}}}]}]");
    g_autoptr(AssayWorkspace) workspace = assay_workspace_new(project);

    load(workspace, FILES("t.csv", "land,town\nDK,ribe\nSE,\n"));
    assert_owned_string(list_choices(workspace, 2, ""), "m=Malmö ");
    assert_owned_string(list_choices(workspace, 1, "år"), "k1=Århus ");
    assert_owned_string(list_choices(workspace, 1, "K1"), "k1=Århus k11=Køge ");

    g_autoptr(AssayLinks) links = links_of(workspace);
    assert_owned_string(assay_links_find_meant(links, data_at(workspace, 1), 1, 1, "ribe", NULL), "k12");
    assert_owned_string(assay_links_find_meant(links, data_at(workspace, 1), 1, 1, "k13", NULL), NULL);
    assert_owned_string(assay_list_toggle_item("a;b", "a"), "b");
    assert_owned_string(assay_list_toggle_item("a;b", "c"), "a; b; c");
}

static void test_copy_and_paste(void) {
    g_autoptr(AssayWorkspace) workspace =
        open_table("{`name`: `a`}, {`name`: `b`}", "", "a,b\n\"x\ny\",\"\"\"q\"\"\"\n5\",\n");
    g_autoptr(AssayRowOrder) order = assay_row_order_new(data_at(workspace, 0), NULL);
    g_autofree char *copied = assay_selection_copy(&(AssaySelection){data_at(workspace, 0), order, {0, 1, 0, 1}}, NULL);

    g_assert_null(assay_edit_paste(&(AssaySelection){data_at(workspace, 0), order, {0, 0, 1, 1}}, copied, NULL));
    edit(workspace, 0, assay_edit_paste(&(AssaySelection){data_at(workspace, 0), order, {1, 1}}, copied, NULL));
    assert_rows(workspace, 0, "x\ny|\"q\"$x\ny|\"q\"$5\"|$");
    edit(workspace, 0, assay_edit_paste(&(AssaySelection){data_at(workspace, 0), order, {0, 1}}, "\"a\" b\r\n", NULL));
    edit(workspace, 0, assay_edit_delete_rows(&(AssaySelection){data_at(workspace, 0), order}, NULL));
    assert_rows(workspace, 0, "\"a\" b|\"q\"$5\"|$");
}

static void replace_all(AssayWorkspace *workspace, AssaySought query, const char *replacement, guint n_matches) {
    g_autoptr(AssayRowOrder) order = assay_row_order_new(data_at(workspace, 0), NULL);
    g_autoptr(AssayMatches) matches = assay_search(data_at(workspace, 0), order, &query, NULL, NULL);

    g_assert_cmpuint(matches->cells->len, ==, n_matches);
    edit(workspace, 0, assay_matches_replace(matches, 0, 0, replacement, NULL, NULL));
}

static void test_replacing(void) {
    g_autoptr(AssayWorkspace) workspace =
        open_table("{`name`: `a`}, {`name`: `b`}, {`name`: `c`, `read_only`: true}", "", "a,b,c\nØl øl,øl,øl\n,x,\n");

    replace_all(workspace, (AssaySought){(char *)"ØL", .column = ASSAY_ALL_COLUMNS}, "beer", 3);
    replace_all(workspace, (AssaySought){(char *)"beer", true, true, ASSAY_ALL_COLUMNS}, "ale", 1);
    replace_all(workspace, (AssaySought){(char *)"", false, true, 0}, "none", 1);
    assert_rows(workspace, 0, "beer beer|ale|øl$none|x|$");
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/sorting", test_sorting);
    g_test_add_func("/sorting-long-texts", test_sorting_long_texts);
    g_test_add_func("/marks", test_marks);
    g_test_add_func("/fixes", test_fixes);
    g_test_add_func("/fixing-all-alike", test_fixing_all_alike);
    g_test_add_func("/fixing-all-links", test_fixing_all_links);
    g_test_add_func("/link-choices", test_link_choices);
    g_test_add_func("/copy-and-paste", test_copy_and_paste);
    g_test_add_func("/replacing", test_replacing);
    g_test_add_func("/fixing-units-and-placeholders", test_fixing_units_and_placeholders);
    return test_run();
}
