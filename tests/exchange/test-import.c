#include "exchange/import/import.h"
#include "support.h"

/* The base is the version that undo goes back to, and a run may be reading it. */
static void test_the_base_stays_as_it_is(void) {
    g_autoptr(AssayProject) base =
        test_project("`tables`: [{`name`: `sites`, `dataset`: `old`, `fields`: [{`name`: `id`, `pk`: true}]}, "
                     "{`name`: `t`, `fields`: [{`name`: `a`}, {`name`: `b`}, {`name`: `c`}]}], "
                     "`rules`: [{`table`: `sites`, `check`: `id <> 'x'`}]");
    g_autofree char *before = assay_project_to_json(base);

    test_write("more.sql",
               "ALTER TABLE t ADD PRIMARY KEY (a), ADD CHECK (b IN ('x', 'y')), ADD d int, ALTER b SET NOT NULL,"
               "  ADD FOREIGN KEY (c) REFERENCES old.sites;"
               "COMMENT ON COLUMN t.a IS 'A'; CREATE TABLE new.sites (name text);");
    g_autoptr(AssayImport) import = assay_import_files(FILES("more.sql"), &(AssayImportOptions){.base = base}, NULL);
    g_autofree char *after = assay_project_to_json(import->project);
    assert_owned_string(assay_project_to_json(base), before);
    g_assert_cmpuint(import->losses->len, ==, 0);
    assert_contains(after, "{\"name\": \"a\", \"pk\": true, \"description\": \"A\"}");
    assert_contains(after, "\"link\": {\"table\": \"old.sites\", \"field\": \"id\"}");
    assert_contains(after, "\"table\": \"old.sites\", \"check\"");
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/import/the-base-stays-as-it-is", test_the_base_stays_as_it_is);
    return test_run();
}
