#include "engine/run.h"
#include "exchange/import/importer.h"
#include "model/edit.h"

void assay_import_free(AssayImport *import) {
    assay_project_unref(import->project);
    g_array_unref(import->losses);
    g_free(import);
}

static const AssayImporter *find_importer(const AssayImportFile *file, GError **error) {
    g_autoptr(GString) titles = g_string_new(NULL);

    for (size_t i = 0; assay_importers[i]; i++) {
        if (assay_importers[i]->recognises(file))
            return assay_importers[i];
        g_string_append_printf(titles, i > 0 ? "; %s" : "%s", _(assay_importers[i]->title));
    }
    if (file->fault)
        g_propagate_error(error, g_error_copy(file->fault));
    else
        assay_set_error(error, ASSAY_ERROR_READ, _("%s is none of what Assay imports: %s."), file->name, titles->str);
    return NULL;
}

AssayImportKind assay_import_kind(const char *path) {
    g_auto(AssayImportFile) file = {0};
    const AssayImporter *importer = assay_import_file_open(&file, path, NULL) ? find_importer(&file, NULL) : NULL;

    return importer ? importer->kind : ASSAY_IMPORT_NONE;
}

static bool run_importers(AssayImport *import, const char *const *paths, const AssayImportOptions *options,
                          GError **error) {
    const guint n_files = (guint)assay_strv_length((GStrv)paths);
    g_autoptr(GArray) opened = g_array_new(FALSE, TRUE, sizeof(AssayImportFile));
    AssayImportFile *files = (AssayImportFile *)(void *)g_array_set_size(opened, n_files)->data;
    g_autofree AssayImportFile *group = g_new(AssayImportFile, n_files);
    g_autofree const AssayImporter **owners = g_new(const AssayImporter *, n_files);

    g_array_set_clear_func(opened, (GDestroyNotify)assay_import_file_clear);
    for (size_t f = 0; f < n_files; f++) {
        if (!assay_import_file_open(&files[f], paths[f], error) || !(owners[f] = find_importer(&files[f], error)))
            return false;
        if (owners[f]->kind == ASSAY_IMPORT_REPORTNET && !options->base)
            import->project->profile = ASSAY_PROFILE_REPORTNET_CLASSIC;
    }
    if (options->profile)
        import->project->profile = *options->profile;
    for (size_t i = 0; assay_importers[i]; i++) {
        size_t count = 0;
        for (size_t f = 0; f < n_files; f++) {
            if (owners[f] == assay_importers[i])
                group[count++] = files[f];
        }
        if (count > 0 && !assay_importers[i]->import(import, group, count, options, error))
            return false;
        assay_draft_index_names(import->project);
    }
    return true;
}

/* They stay enabled, so that no verdict is "ready" before someone has mended or disabled them. */
static void list_invalid_rules(AssayImport *import, const AssayProject *base) {
    g_autoptr(AssayResults) results = assay_check_rules(import->project);

    for (guint r = 0; r < results->outcomes->len; r++) {
        const AssayOutcome *outcome = assay_results_outcome(results, r);
        if (outcome->status == ASSAY_STATUS_INVALID && !(base && g_ptr_array_find(base->rules, outcome->rule, NULL)))
            assay_import_lose(import, outcome->table ? outcome->table : outcome->rule->code,
                              _("Rule %s is kept, but is invalid. %s"), outcome->rule->code, outcome->reason);
    }
}

AssayImport *assay_import_files(const char *const *paths, const AssayImportOptions *options, GError **error) {
    g_autoptr(AssayImport) import = g_new(AssayImport, 1);

    *import =
        (AssayImport){options->base ? assay_project_draft(options->base) : assay_project_new(), assay_losses_new()};
    if (!run_importers(import, paths, options, error) || !assay_draft_finish(import->project, error))
        return NULL;
    list_invalid_rules(import, options->base);
    return g_steal_pointer(&import);
}
