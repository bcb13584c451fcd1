#include <glib/gstdio.h>
#include <unistd.h>

#include "exchange/export/export.h"
#include "model/references.h"
#include "report/facts.h"
#include "support.h"

static void write_project(const char *path, const char *tables) {
    g_autofree char *json = g_strdelimit(g_strdup_printf("{`assay`: 1, `tables`: [%s]}", tables), "`", '"');
    test_write(path, json);
}

static bool hand_out(const AssayProject *project, const char *path, GError **error) {
    g_autoptr(GArray) losses = assay_export(project, assay_export_format_find("reporters", NULL), path, NULL, error);
    return losses != NULL;
}

static AssayProject *set_up(void) {
    g_mkdir("own", 0777);
    test_write("own/limits.csv", "most;id\n1,50;a\n2;b\n");
    test_write("sites.csv", "secret,code,name\nhidden,1,One\nhidden,2,Two\nhidden,oops,Three\n");
    write_project("shared.assay",
                  "{`name`: `codes`, `fields`: [{`name`: `code`, `type`: `integer`}]},"
                  "{`name`: `sites`, `source`: `sites.csv`, `fields`: [{`name`: `secret`}, {`name`: `name`},"
                  " {`name`: `code`, `type`: `link`, `link`: {`table`: `codes`, `field`: `code`}}]}");
    write_project(
        "own/p.assay",
        "{`name`: `limits`, `read_only`: true, `source`: `limits.csv`,"
        " `fields`: [{`name`: `id`}, {`name`: `most`, `type`: `decimal`}]},"
        "{`name`: `t`, `fields`: [{`name`: `most`, `type`: `link`, `link`: {`table`: `limits`, `field`: `most`}},"
        " {`name`: `site`, `type`: `link`,"
        " `link`: {`project`: `../shared.assay`, `table`: `sites`, `field`: `code`, `label`: `name`}}]}");
    return assay_project_load("own/p.assay", NULL);
}

static void test_one_file_gives_the_same_findings(void) {
    g_autoptr(AssayProject) project = set_up();
    const char *const *data = FILES("t.csv", "most,site\n1.5,01\n3,2\n2,3\n");
    g_autoptr(AssayResults) before = test_validate(project, data, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = NULL;

    hand_out(project, "handout.assay", &error);
    g_assert_no_error(error);
    g_assert_true(g_remove("own/limits.csv") == 0 && g_remove("sites.csv") == 0 && g_remove("shared.assay") == 0);

    g_autoptr(AssayProject) handout = assay_project_load("handout.assay", NULL);
    g_autoptr(AssayResults) after = test_validate(handout, data, NULL);
    g_autoptr(GPtrArray) outside = assay_project_list_outside_files(handout);
    assert_findings(before, "link:most@2 link:site@3");
    assert_findings(after, "link:most@2 link:site@3");
    g_assert_true(handout->for_reporters);
    g_assert_cmpuint(outside->len, ==, 0);

    g_assert_true(g_file_get_contents("handout.assay", &text, NULL, NULL));
    assert_contains(text, "Three");
    g_assert_null(strstr(text, "hidden"));
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    assert_owned_string(assay_project_hash(handout), hash);
}

static void assert_refused(const AssayProject *project, const char *path, const char *cause) {
    g_autoptr(GError) error = NULL;

    g_assert_false(hand_out(project, path, &error));
    assert_contains(error->message, cause);
}

static void test_refusals(void) {
    g_autoptr(AssayProject) project = set_up();

    for (const char *const *path = FILES("own/p.assay", "own/limits.csv", "shared.assay", "sites.csv"); *path; path++)
        assert_refused(project, *path, "not overwritten");
    test_write("own/limits.csv", "most;id\n1.000;a\n");
    assert_refused(project, "none.assay", "decimal mark");
    test_write("own/limits.csv", "most,id\n1,a,more\n");
    assert_refused(project, "none.assay", "not well formed");
    g_assert_false(g_file_test("none.assay", G_FILE_TEST_EXISTS));
}

static void test_outside_files(void) {
    g_autoptr(AssayProject) project = set_up();

    g_assert_true(g_remove("own/limits.csv") == 0 && symlink("../sites.csv", "own/limits.csv") == 0);
    g_autoptr(GPtrArray) outside = assay_project_list_outside_files(project);
    g_assert_cmpuint(outside->len, ==, 2);
    g_assert_true(g_remove("own/limits.csv") == 0 && g_remove("own/p.assay") == 0);
    g_assert_true(assay_same_file(outside->pdata[0], "sites.csv") &&
                  assay_same_file(outside->pdata[1], "shared.assay"));
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/handout/one-file-gives-the-same-findings", test_one_file_gives_the_same_findings);
    g_test_add_func("/handout/refusals", test_refusals);
    g_test_add_func("/handout/outside-files", test_outside_files);
    return test_run();
}
