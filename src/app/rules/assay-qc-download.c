#include "app/rules/assay-qc-download.h"

#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/assay-window.h"
#include "base/error.h"
#include "design/rule-csv.h"

typedef struct {
    AssayProject *project;
    char *path;
} Download;

static void free_download(void *data) {
    Download *download = data;

    assay_project_unref(download->project);
    g_free(download->path);
    g_free(download);
}

static void *write_csv(void *input, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    const Download *download = input;

    assay_qc_csv_save(download->project, download->path, error);
    return NULL;
}

static void on_written(void *page, void *input, G_GNUC_UNUSED void *result, const GError *error) {
    g_autofree char *name = g_filename_display_basename(((const Download *)input)->path);

    if (error)
        assay_tell(page, _("The List Was Not Saved"), error->message);
    else
        assay_document_toast(assay_document_of(page), _("Saved the list of rules as %s"), name);
}

static void on_path_chosen(void *page, const char *const *paths, G_GNUC_UNUSED void *data) {
    static const AssayJobKind kind = {write_csv, on_written, free_download};
    Download *download = g_new(Download, 1);

    *download = (Download){assay_project_ref(assay_document_get_project(assay_document_of(page))), g_strdup(paths[0])};
    assay_job_start(NULL, page, &kind, download);
}

void assay_qc_download(void *page) {
    g_autofree char *title = assay_document_dup_title(assay_document_of(page));
    g_autofree char *name = g_strdup_printf(_("%s QCs.csv"), title);

    assay_choose_files(
        page, &(AssayFileRequest){GTK_FILE_CHOOSER_ACTION_SAVE, _("Download QCs"), _("CSV Files"), "csv", name},
        on_path_chosen, NULL, NULL);
}
