#include "base/output.h"
#include "model/project-file.h"
#include "model/references.h"

typedef struct {
    const char *home; /* ends in a slash; NULL if the project has no folder */
    GHashTable *seen;
    GPtrArray *outside;
} Search;

static void search_project(const Search *search, const AssayProject *project);

static void note_file(const Search *search, const AssayProject *from, const char *name, bool is_project) {
    g_autofree char *path = assay_project_resolve_path(from, name);
    g_autofree char *file = assay_path_identify(path);
    const bool is_inside = search->home && g_str_has_prefix(file, search->home);

    /* A project's own paths count from the name by which it was opened. */
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *base = is_project ? assay_path_identify(folder) : NULL;
    if (!g_hash_table_add(search->seen, g_strjoin("\n", file, base, NULL)))
        return;
    if (!is_inside && !g_ptr_array_find_with_equal_func(search->outside, file, g_str_equal, NULL))
        g_ptr_array_add(search->outside, g_strdup(file));

    g_autoptr(AssayProject) other = is_inside && is_project ? assay_project_load(path, NULL) : NULL;
    if (other)
        search_project(search, other);
}

/* Somebody may have written paths into an embedded project by hand. */
static void search_embedded(const Search *search, const AssayProject *host) {
    for (void *at = json_object_iter(host->embedded); at; at = json_object_iter_next(host->embedded, at)) {
        g_autoptr(AssayProject) project = assay_project_open_embedded(host, json_object_iter_key(at), NULL);
        if (project)
            search_project(search, project);
    }
}

static void search_project(const Search *search, const AssayProject *project) {
    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        if (table->source)
            note_file(search, project, table->source, false);
        for (guint f = 0; f < table->fields->len; f++) {
            const AssayLink *link = assay_table_field(table, f)->link;
            if (link && link->project && !json_object_get(project->embedded, link->project))
                note_file(search, project, link->project, true);
        }
    }
    search_embedded(search, project);
}

GPtrArray *assay_project_list_outside_files(const AssayProject *project) {
    g_autofree char *folder = project->path ? g_path_get_dirname(project->path) : NULL;
    g_autofree char *resolved = folder ? assay_path_identify(folder) : NULL;
    g_autofree char *home = folder ? g_build_filename(resolved, G_DIR_SEPARATOR_S, NULL) : NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Search search = {home, seen, g_ptr_array_new_with_free_func(g_free)};

    search_project(&search, project);
    return search.outside;
}
