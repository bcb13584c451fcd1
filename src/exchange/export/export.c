#include "exchange/export/export.h"

#include "base/output.h"
#include "engine/clean/cancel.h"
#include "engine/clean/prefilled-rows.h"
#include "model/references.h"
#include "report/zip-writer.h"

const AssayExportFormat *assay_export_format_find(const char *name, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);

    for (const AssayExportFormat *format = assay_export_formats; format->name; format++) {
        if (strcmp(format->name, name) == 0)
            return format;
        g_string_append_printf(names, names->len > 0 ? ", %s" : "%s", format->name);
    }
    assay_set_error(error, ASSAY_ERROR_WRITE, _("There is no export “%s”. Choose from %s."), name, names->str);
    return NULL;
}

static bool is_input(const char *path, const AssayProject *project) {
    g_autoptr(AssayReferences) references = assay_references_new();

    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        if (assay_project_reads_file(project, table, path))
            return true;
        for (size_t f = 0; f < table->fields->len; f++) {
            AssayFieldRef parent;
            if (assay_references_follow(references, (AssayFieldRef){project, table, f}, &parent, NULL) &&
                assay_project_reads_file(parent.project, parent.table, path))
                return true;
        }
    }
    return assay_same_file(project->path, path);
}

GArray *assay_export(const AssayProject *project, const AssayExportFormat *format, const char *path,
                     AssayProgress *progress, GError **error) {
    g_autoptr(GArray) losses = assay_losses_new();

    if (is_input(path, project)) {
        g_autofree char *name = g_filename_display_name(path);
        assay_set_error(error, ASSAY_ERROR_WRITE, _("%s is one of the project’s own files, so it is not overwritten."),
                        name);
        return NULL;
    }
    return format->write(&(AssayExport){project, path, progress, losses}, error) ? g_steal_pointer(&losses) : NULL;
}

bool assay_export_save(const AssayExport *export, AssayText bytes, GError **error) {
    g_autoptr(AssayOutput) output = assay_output_open(export->path, error);

    return output && assay_output_write(output, bytes, error) && assay_may_go_on(export->progress, error) &&
           assay_output_commit(output, true, error);
}

static bool add_member(AssayZipWriter *zip, AssayPacker *packer, const char *name, const json_t *text, GError **error) {
    return assay_zip_writer_begin_member(zip, name, error) &&
           assay_zip_writer_add_text(zip, packer, assay_text(json_string_value(text)), error) &&
           assay_zip_writer_end_member(zip, error);
}

bool assay_export_save_zip(const AssayExport *export, json_t *members, GError **error) {
    g_autoptr(AssayOutput) output = assay_output_open(export->path, error);
    g_autoptr(AssayZipWriter) zip = output ? assay_zip_writer_new(output) : NULL;
    g_autoptr(AssayPacker) packer = assay_packer_new();
    const char *name = NULL;
    json_t *text = NULL;

    json_object_foreach (members, name, text) {
        if (!zip || !add_member(zip, packer, name, text, error))
            return false;
    }
    return zip && assay_zip_writer_finish(zip, error) && assay_may_go_on(export->progress, error) &&
           assay_output_commit(output, false, error);
}

json_t *assay_export_rows(const AssayExport *export, const AssayTable *table, GError **error) {
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(size_t));

    for (size_t place = 0; place < table->fields->len; place++)
        g_array_append_val(places, place);
    return assay_prefilled_to_rows(export->project, table, places, export->progress, error);
}
