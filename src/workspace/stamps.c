#include "workspace/stamps.h"

#include <sys/stat.h>

#include "model/references.h"

static void add_facts(GString *stamp, const struct stat *file) {
    g_string_append_printf(stamp, "%ju %jd %jd.%ld;", (uintmax_t)file->st_ino, (intmax_t)file->st_size,
                           (intmax_t)file->st_mtim.tv_sec, file->st_mtim.tv_nsec);
}

char *assay_stamp_file(const char *path) {
    g_autofree char *log = g_strconcat(path, "-wal", NULL);
    GString *stamp = g_string_new(NULL);
    struct stat file;

    if (stat(path, &file) == 0 && S_ISREG(file.st_mode))
        add_facts(stamp, &file);
    /* While a program such as QGIS has a database open, its changes are only in the log. */
    if (stamp->len > 0 && stat(log, &file) == 0 && file.st_size > 0)
        add_facts(stamp, &file);
    return g_string_free(stamp, FALSE);
}

bool assay_stamp_holds(const char *stamp, const char *path) {
    g_autofree char *now = assay_stamp_file(path);
    return g_strcmp0(stamp, now) == 0;
}

GHashTable *assay_stamps_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* Takes over the path. The first stamp stays, since the file may have been read since. */
static void add_file(GHashTable *stamps, char *path) {
    if (g_hash_table_contains(stamps, path))
        g_free(path);
    else
        g_hash_table_insert(stamps, path, assay_stamp_file(path));
}

/* A source may also be a folder, or FILE#SHEET. */
static void add_source(GHashTable *stamps, const AssayProject *project, const AssayTable *table) {
    if (!table->source)
        return;

    g_autofree char *path = assay_project_resolve_path(project, table->source);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *entry; folder && (entry = g_dir_read_name(folder));)
        add_file(stamps, g_build_filename(path, entry, NULL));
    for (const char *mark = path; (mark = strchr(mark, '#')); mark++)
        add_file(stamps, g_strndup(path, (size_t)(mark - path)));
    add_file(stamps, g_steal_pointer(&path));
}

GHashTable *assay_stamp_references(const AssayProject *project) {
    g_autoptr(AssayReferences) references = assay_references_new();
    GHashTable *stamps = assay_stamps_new();

    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        add_source(stamps, project, table);
        for (guint f = 0; f < table->fields->len; f++) {
            const AssayLink *link = assay_table_field(table, f)->link;
            AssayFieldRef parent;
            if (!link || !link->project || json_object_get(project->embedded, link->project))
                continue;
            add_file(stamps, assay_project_resolve_path(project, link->project));
            if (assay_references_follow(references, (AssayFieldRef){project, table, f}, &parent, NULL))
                add_source(stamps, parent.project, parent.table);
        }
    }
    return stamps;
}
