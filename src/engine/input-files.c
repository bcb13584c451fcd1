/* Keeps an output from taking the place of a file that went into the results. */
#include <sys/stat.h>

#include "base/error.h"
#include "engine/run-private.h"

/* The same under each of a file's names; NULL if there is no such file. */
static GBytes *identify(const char *path) {
    struct stat status;

    return path && stat(path, &status) == 0
               ? g_bytes_new((uint64_t[]){status.st_dev, status.st_ino}, 2 * sizeof(uint64_t))
               : NULL;
}

static void add_file(GHashTable *files, const char *path) {
    GBytes *identity = identify(path);

    if (identity)
        g_hash_table_add(files, identity);
}

static GHashTable *identify_inputs(const AssayRun *run) {
    GHashTable *files = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);

    add_file(files, run->results.project->path);
    for (guint i = 0; i < run->input_paths->len; i++)
        add_file(files, run->input_paths->pdata[i]);
    for (guint t = 0; t < run->tables->len; t++) {
        const AssayTableRun *table = run->tables->pdata[t];
        g_autofree char *source =
            table->table->source ? assay_project_resolve_path(table->project, table->table->source) : NULL;
        add_file(files, table->project->path);
        add_file(files, source);
    }
    return files;
}

bool assay_results_check_not_inputs(const AssayResults *results, const char *const *paths, size_t count,
                                    GError **error) {
    g_autoptr(GHashTable) inputs = identify_inputs((const AssayRun *)results);

    for (size_t p = 0; p < count; p++) {
        g_autoptr(GBytes) identity = identify(paths[p]);
        g_autofree char *name = g_filename_display_name(paths[p]);
        if (identity && g_hash_table_contains(inputs, identity))
            return ASSAY_FAIL(error, ASSAY_ERROR_WRITE,
                              _("%s is one of the files being checked, so it is not overwritten."), name);
    }
    return true;
}
