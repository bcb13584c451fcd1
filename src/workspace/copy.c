#include "workspace/copy.h"

#include "base/error.h"
#include "read/input.h"
#include "report/cells-csv.h"
#include "report/csv-writer.h"
#include "report/save.h"
#include "report/zip-writer.h"

static GPtrArray *list_tables(AssayWorkspace *workspace) {
    const AssayProject *project = assay_workspace_get_project(workspace);
    GPtrArray *tables = g_ptr_array_new_with_free_func((GDestroyNotify)assay_table_data_unref);
    g_autoptr(GHashTable) edited_paths = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint t = 0; t < project->tables->len; t++) {
        const AssayId id = assay_project_table(project, t)->item.id;
        const AssayFeed *file = assay_workspace_get_file(workspace, id);
        if (file && assay_workspace_peek_undo(workspace, id))
            g_hash_table_add(edited_paths, file->part->path);
    }
    for (guint t = 0; t < project->tables->len; t++) {
        const AssayId id = assay_project_table(project, t)->item.id;
        const AssayFeed *file = assay_workspace_get_file(workspace, id);
        if (assay_workspace_peek_undo(workspace, id) ||
            (file && !file->error && g_hash_table_contains(edited_paths, file->part->path)))
            g_ptr_array_add(tables, assay_table_data_ref(assay_workspace_get_table(workspace, id)));
    }
    return tables;
}

AssayCopy *assay_copy_new(AssayWorkspace *workspace) {
    g_autoptr(AssayCopy) copy = g_new(AssayCopy, 1);

    *copy = (AssayCopy){list_tables(workspace),
                        assay_preferences_get_run(assay_workspace_get_preferences(workspace)).decimal_mark};
    return copy->tables->len > 0 ? g_steal_pointer(&copy) : NULL;
}

void assay_copy_free(AssayCopy *copy) {
    g_ptr_array_unref(copy->tables);
    g_free(copy);
}

static char *title_of(const AssayTableData *data) {
    return g_strdelimit(assay_project_table_label(data->project, data->table), "/\\", '-');
}

static bool is_from_workbook(const AssayTableData *data) {
    const AssayFormat format = data->source->format;
    return format == ASSAY_FORMAT_XLSX || format == ASSAY_FORMAT_XLS || format == ASSAY_FORMAT_ODS;
}

GPtrArray *assay_copy_list_omissions(const AssayCopy *copy, const AssayWorkspace *workspace) {
    const GPtrArray *parts = assay_workspace_get_parts(workspace);
    GPtrArray *lines = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);
    bool has_workbook = false;

    for (guint t = 0; t < copy->tables->len; t++) {
        const AssayTableData *data = copy->tables->pdata[t];
        if (!data->feed->part)
            continue;
        g_hash_table_add(paths, data->feed->part->path);
        has_workbook |= is_from_workbook(data);
        if (data->source->header_row > 1)
            g_ptr_array_add(lines, g_strdup_printf(_("The rows above the header of %s"), data->source->name));
    }
    for (guint p = 0; p < parts->len; p++) {
        const AssayPart *part = parts->pdata[p];
        if (g_hash_table_contains(paths, part->path) && !assay_workspace_table_of(workspace, part))
            g_ptr_array_add(lines, g_strdup(part->name));
    }
    if (has_workbook)
        g_ptr_array_insert(lines, 0, g_strdup(_("Formatting, and formulas; their results are kept")));
    return lines;
}

static const char *propose_extension(const AssayCopy *copy) {
    for (guint t = 0; t < copy->tables->len; t++) {
        if (is_from_workbook(copy->tables->pdata[t]) && assay_copy_fits_workbook(copy, NULL))
            return ".xlsx";
    }
    return copy->tables->len == 1 ? ".csv" : ".zip";
}

static char *propose_title(const AssayCopy *copy, const char *extension) {
    const AssayTableData *first = copy->tables->pdata[0];
    const AssayPart *part = first->feed->part;

    if (g_str_equal(extension, ".csv"))
        return title_of(first);
    for (guint t = 0; t < copy->tables->len; t++) {
        const AssayPart *other = ((const AssayTableData *)copy->tables->pdata[t])->feed->part;
        if (!other || !g_str_equal(other->path, part->path))
            return g_strdup(first->project->name ? first->project->name : _("Data"));
    }

    g_autofree char *file = g_filename_display_basename(part->path);
    return assay_file_title(file);
}

char *assay_copy_propose_name(const AssayCopy *copy, const char *folder) {
    const char *extension = propose_extension(copy);
    g_autofree char *title = g_strdelimit(propose_title(copy, extension), "/", '-');
    /* Translators: part of a file's name, as in "samples (edited).csv". */
    g_autofree char *suffix = g_strconcat(" (", _("edited"), NULL);
    const char *earlier = g_strrstr(title, suffix);
    const int length = (int)(earlier ? (size_t)(earlier - title) : strlen(title));

    for (unsigned number = 1;; number++) {
        g_autofree char *name = number == 1 ? g_strdup_printf("%.*s%s)%s", length, title, suffix, extension)
                                            : g_strdup_printf("%.*s%s %u)%s", length, title, suffix, number, extension);
        g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;
        if (!path || !g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&name);
    }
}

bool assay_copy_path_takes_several(const char *path) {
    return assay_path_ends_in(path, ".zip") || assay_path_ends_in(path, ".xlsx");
}

typedef struct {
    AssayOutput *output;
    AssayZipWriter *zip; /* or NULL */
    AssayPacker *packer;
} Target;

static bool put(AssayText text, void *data, GError **error) {
    const Target *target = data;

    if (!target->zip)
        return assay_output_write(target->output, text, error);

    AssayPiece piece = {.bytes = g_string_new_len(text.data, (gssize)text.length)};
    assay_packer_pack(target->packer, &piece);
    const bool is_added = assay_zip_writer_add(target->zip, &piece, error);
    g_string_free(piece.bytes, TRUE);
    return is_added;
}

/* Semicolons stay, since they are what allows decimal commas. */
static bool write_table(Target *target, const AssayTableData *data, AssayProgress *progress, GError **error) {
    const AssayCellsCopy copy = {data->source->may_have_decimal_commas ? ';' : ',', true, put, target, progress};
    g_autofree char *title = title_of(data);
    g_autofree char *member = g_strconcat(title, ".csv", NULL);

    return (!target->zip || assay_zip_writer_begin_member(target->zip, member, error)) &&
           put(assay_text(ASSAY_BYTE_ORDER_MARK), target, error) &&
           assay_copy_cells(data->source, &copy, &(uint64_t){0}, error) && assay_keep_reading(progress, error) &&
           (!target->zip || assay_zip_writer_end_member(target->zip, error));
}

static bool write_csv(const GPtrArray *tables, AssayOutput *output, bool is_zip, AssayProgress *progress,
                      GError **error) {
    g_autoptr(AssayZipWriter) zip = is_zip ? assay_zip_writer_new(output) : NULL;
    g_autoptr(AssayPacker) packer = assay_packer_new();

    for (guint t = 0; t < tables->len; t++) {
        if (!write_table(&(Target){output, zip, packer}, tables->pdata[t], progress, error))
            return false;
    }
    return !zip || assay_zip_writer_finish(zip, error);
}

bool assay_copy_save(const AssayCopy *copy, const char *path, AssayProgress *progress, GError **error) {
    if (!assay_copy_path_takes_several(path) && copy->tables->len > 1)
        return ASSAY_FAIL(error, ASSAY_ERROR_WRITE,
                          _("The copy holds several tables, so its name must end in .xlsx or .zip."));
    if (!assay_copy_path_takes_several(path) && !assay_path_ends_in(path, ".csv"))
        return ASSAY_FAIL(error, ASSAY_ERROR_WRITE, _("The copy’s name must end in .xlsx, .csv or .zip."));

    g_autoptr(AssayOutput) output = assay_output_open(path, error);
    for (guint t = 0; t < copy->tables->len; t++)
        assay_progress_expect(progress, ((const AssayTableData *)copy->tables->pdata[t])->source->work);
    return output &&
           (assay_path_ends_in(path, ".xlsx")
                ? assay_copy_write_workbook(copy, output, progress, error)
                : write_csv(copy->tables, output, assay_path_ends_in(path, ".zip"), progress, error)) &&
           assay_output_commit(output, true, error);
}

void assay_workspace_note_copy(AssayWorkspace *workspace, const AssayCopy *copy, const char *path) {
    AssayPreferences *preferences = assay_workspace_get_preferences(workspace);
    g_autofree char *file = g_filename_display_basename(path);

    for (guint t = 0; t < copy->tables->len; t++) {
        const AssayTableData *data = copy->tables->pdata[t];
        g_autofree char *label = assay_project_table_label(data->project, data->table);
        g_autofree char *title = assay_copy_path_takes_several(path) ? title_of(data) : assay_file_title(file);
        assay_workspace_mark_saved(workspace, data);
        assay_preferences_set_route(preferences, &(AssayPart){.title = title}, label);
    }
    assay_preferences_note_copy(preferences, path);
    /* Without the routes, the copy is still known by its header. */
    assay_preferences_save(preferences, assay_workspace_get_project(workspace), NULL);
}
