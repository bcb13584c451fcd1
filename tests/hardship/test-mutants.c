/* Damaged projects, rules and imports are refused with a reason, or else work. ASSAY_TEST_ROUNDS multiplies
 * their number, and the one that fails stays in the test's folder as "mutant". */
#include <jansson.h>
#include <zip.h>

#include "exchange/export/export.h"
#include "exchange/import/import.h"
#include "mutate.h"
#include "report/save.h"
#include "support.h"

static unsigned count_rounds(unsigned usual) {
    const char *factor = g_getenv("ASSAY_TEST_ROUNDS");
    return factor ? usual * (unsigned)g_ascii_strtoull(factor, NULL, 10) : usual;
}

static char *read_seed(const char *name) {
    char *text = NULL;

    g_assert_true(
        g_file_get_contents(g_test_get_filename(G_TEST_DIST, "hardship", "seeds", name, NULL), &text, NULL, NULL));
    return text;
}

static bool done_or_explained(bool is_done, GError **error) {
    g_assert_true(is_done == (*error == NULL));
    g_assert_true(is_done || (*(*error)->message && g_utf8_validate((*error)->message, -1, NULL)));
    g_clear_error(error);
    return is_done;
}

static void save_and_load(const AssayProject *project) {
    g_autoptr(GError) error = NULL;
    g_autofree char *saved = assay_project_to_json(project);
    g_autoptr(AssayProject) loaded = assay_project_parse(assay_text(saved), &error);

    g_assert_no_error(error);
    assert_owned_string(assay_project_to_json(loaded), saved);
}

/* Gives how many rules ran. */
static unsigned run_and_report(const AssayProject *project, GRand *random) {
    g_autofree char *data = read_seed("t.csv");
    GError *error = NULL;
    unsigned n_run = 0;
    g_autoptr(AssayResults) results = test_try_validate(project, FILES("t.csv", data), NULL, &error);
    if (!done_or_explained(results != NULL, &error))
        return 0;

    for (guint r = 0; r < results->outcomes->len; r++) {
        const AssayOutcome *outcome = assay_results_outcome(results, r);
        n_run += outcome->status == ASSAY_STATUS_PASSED || outcome->status == ASSAY_STATUS_FAILED;
        if (outcome->status == ASSAY_STATUS_INVALID || outcome->status == ASSAY_STATUS_NOT_RUN)
            g_assert_true(outcome->reason && (!outcome->rule->enabled || results->verdict != ASSAY_VERDICT_READY));
    }
    const AssayReportKind kind = (AssayReportKind)g_rand_int_range(random, 0, ASSAY_N_REPORT_KINDS);
    assay_report_save(&(AssayReport){results}, kind, "report", &error);
    g_assert_no_error(error);
    return n_run;
}

static bool try_export(const AssayProject *project, const AssayExportFormat *format, const char *path) {
    GError *error = NULL;
    g_autoptr(GArray) losses = assay_export(project, format, path, NULL, &error);

    return done_or_explained(losses != NULL, &error);
}

static void use(const AssayProject *project, GRand *random) {
    gint32 n_formats = 0;

    while (assay_export_formats[n_formats].name)
        n_formats++;
    save_and_load(project);
    run_and_report(project, random);
    try_export(project, &assay_export_formats[g_rand_int_range(random, 0, n_formats)], "export");
}

static void test_projects(void) {
    g_autoptr(GRand) random = test_random();
    g_autofree char *seed = read_seed("all.assay");
    const unsigned n_rounds = count_rounds(400);
    unsigned n_accepted = 0;

    for (unsigned round = 0; round < n_rounds; round++) {
        GError *error = NULL;
        g_autofree char *mutant = mutate(seed, random);
        test_write("mutant", mutant);
        g_autoptr(AssayProject) project = assay_project_load("mutant", &error);
        if (done_or_explained(project != NULL, &error)) {
            use(project, random);
            n_accepted++;
        }
    }
    g_assert_cmpuint(n_accepted, >, n_rounds / 5);
}

static json_t *invent_rule(GRand *random) {
    g_autofree char *expression = invent_expression(random);
    const bool is_sql = g_rand_boolean(random);
    g_autofree char *text = g_strdup_printf(is_sql ? "SELECT %s AS v FROM t" : "length((%s)::text) > 1", expression);
    g_autofree char *damaged = g_rand_int_range(random, 0, 8) == 0 ? mutate(text, random) : NULL;

    return json_pack("{ss ss ss}", "table", "t", "message", is_sql ? "{%v%}" : "{%s%}", is_sql ? "sql" : "check",
                     damaged ? damaged : text);
}

static void test_expressions(void) {
    enum { RULES = 50 };
    g_autoptr(GRand) random = test_random();
    g_autofree char *seed = read_seed("all.assay");
    json_auto_t *tree = json_loads(seed, 0, NULL);
    json_t *rules = json_object_get(tree, "rules");
    const unsigned n_rounds = count_rounds(40);
    unsigned n_run = 0;

    for (unsigned round = 0; round < n_rounds; round++) {
        GError *error = NULL;
        json_array_clear(rules);
        for (int r = 0; r < RULES; r++)
            json_array_append_new(rules, invent_rule(random));
        json_dump_file(tree, "mutant", JSON_INDENT(1));
        g_autoptr(AssayProject) project = assay_project_load("mutant", &error);
        if (done_or_explained(project != NULL, &error))
            n_run += run_and_report(project, random);
    }
    g_assert_cmpuint(n_run, >, n_rounds * RULES * 2 / 3);
}

/* Of an archive, one member changes. */
static void write_mutant_of(const char *path, GRand *random) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    if (!g_str_has_prefix(bytes, "PK")) {
        g_autofree char *mutant = mutate(bytes, random);
        test_write("mutant", mutant);
        return;
    }

    test_write_bytes("mutant", (AssayText){bytes, size});
    zip_t *archive = zip_open("mutant", 0, NULL);
    const zip_uint64_t member = (zip_uint64_t)g_rand_int_range(random, 0, (gint32)zip_get_num_entries(archive, 0));
    zip_stat_t status;
    zip_stat_index(archive, member, 0, &status);
    g_autofree char *text = g_malloc0(status.size + 1);
    zip_file_t *file = zip_fopen_index(archive, member, 0);
    zip_fread(file, text, status.size);
    zip_fclose(file);
    g_autofree char *mutant = mutate(text, random);
    zip_file_replace(archive, member, zip_source_buffer(archive, mutant, strlen(mutant), 0), 0);
    g_assert_cmpint(zip_close(archive), ==, 0);
}

static AssayImport *try_import(const char *path) {
    GError *error = NULL;
    AssayImport *import = assay_import_files(FILES(path), &(AssayImportOptions){0}, &error);

    done_or_explained(import != NULL, &error);
    return import;
}

/* False if the file itself cannot be imported. */
static bool import_mutants_of(const char *path, GRand *random) {
    g_autoptr(AssayImport) original = try_import(path);

    for (unsigned round = 0; original && round < count_rounds(100); round++) {
        write_mutant_of(path, random);
        g_autoptr(AssayImport) import = try_import("mutant");
        if (import)
            use(import->project, random);
    }
    return original != NULL;
}

static void test_imports(void) {
    g_autoptr(GRand) random = test_random();
    g_autoptr(AssayProject) project =
        assay_project_load(g_test_get_filename(G_TEST_DIST, "hardship", "seeds", "all.assay", NULL), NULL);

    g_assert_true(import_mutants_of(g_test_get_filename(G_TEST_DIST, "hardship", "seeds", "schema.sql", NULL), random));
    g_assert_true(import_mutants_of(g_test_get_filename(G_TEST_DIST, "hardship", "seeds", "suite.json", NULL), random));
    for (const AssayExportFormat *format = assay_export_formats; format->name; format++) {
        if (try_export(project, format, format->suffix + 1) && import_mutants_of(format->suffix + 1, random))
            g_test_message("Imported mutants of %s", format->name);
    }
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/mutants/projects", test_projects);
    g_test_add_func("/mutants/expressions", test_expressions);
    g_test_add_func("/mutants/imports", test_imports);
    return test_run();
}
