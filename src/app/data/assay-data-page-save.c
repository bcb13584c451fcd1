/* Edits go to a copy, and are never dropped without a question. */
#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/data/assay-data-page-private.h"
#include "base/error.h"
#include "workspace/copy.h"

typedef struct {
    AssayProceedFunc proceed; /* may be NULL */
    void *data;
    GDestroyNotify free_data;
    AssayCopy *copy;
    char *path;
} Saving;

static void clear_saving(void *box) {
    Saving *saving = box;

    if (saving->free_data)
        saving->free_data(saving->data);
    g_clear_pointer(&saving->copy, assay_copy_free);
    g_free(saving->path);
}

static void release_saving(void *saving) {
    g_rc_box_release_full(saving, clear_saving);
}

static AssayId find_lone_table(const GPtrArray *tables) {
    return tables->len == 1 ? ((const AssayTableData *)tables->pdata[0])->table->item.id : 0;
}

static void *write_copy(void *input, AssayProgress *progress, GError **error) {
    const Saving *saving = input;

    assay_copy_save(saving->copy, saving->path, progress, error);
    return NULL;
}

static void on_written(void *page, void *input, G_GNUC_UNUSED void *result, const GError *error) {
    AssayDataPage *self = page;
    const Saving *saving = input;
    g_autofree char *name = g_filename_display_basename(saving->path);

    if (error) {
        assay_tell(self, _("Could Not Save the Edits"), error->message);
        return;
    }
    assay_workspace_note_copy(assay_data_page_workspace(self), saving->copy, saving->path);
    assay_session_keep_edits(self->session, NULL);
    assay_set_string(&self->copy_path, saving->path);
    g_free(self->copy_stamp);
    self->copy_stamp = assay_stamp_file(saving->path);
    self->copy_table = assay_copy_path_takes_several(saving->path) ? 0 : find_lone_table(saving->copy->tables);
    assay_data_page_update(self);
    assay_document_toast(self->document, _("Saved a copy with the edits as “%s”"), name);
    if (saving->proceed)
        saving->proceed(self, saving->data);
}

static void save_to(void *page, const char *const *paths, void *data) {
    static const AssayJobKind kind = {write_copy, on_written, release_saving};
    Saving *saving = data;
    g_autoptr(GError) error = NULL;

    if (!assay_workspace_check_output_path(assay_data_page_workspace(page), *paths, &error)) {
        assay_tell(page, _("Could Not Save the Edits"), error->message);
        return;
    }
    saving->path = g_strdup(*paths);
    assay_job_start_modal(page, _("Saving the Edits"), &kind, g_rc_box_acquire(saving));
}

/* The user may have gone on with the last copy in a spreadsheet. */
static bool may_replace_copy(const AssayDataPage *self, const AssayCopy *copy) {
    return self->copy_path && assay_stamp_holds(self->copy_stamp, self->copy_path) &&
           (!self->copy_table || self->copy_table == find_lone_table(copy->tables));
}

static void ask_where(void *page, G_GNUC_UNUSED unsigned answer, void *data) {
    Saving *saving = data;
    const AssayPart *part = ((const AssayTableData *)saving->copy->tables->pdata[0])->feed->part;
    g_autofree char *folder =
        part && !g_str_has_prefix(part->path, g_get_user_cache_dir()) ? g_path_get_dirname(part->path) : NULL;
    g_autofree char *name = assay_copy_propose_name(saving->copy, folder);

    assay_choose_files(
        page,
        &(AssayFileRequest){GTK_FILE_CHOOSER_ACTION_SAVE, _("Save Edits to a Copy"), .name = name, .folder = folder},
        save_to, g_rc_box_acquire(saving), release_saving);
}

static void save(AssayDataPage *self, Saving *saving, bool asks_where) {
    saving->copy = assay_copy_new(assay_data_page_workspace(self));
    if (!saving->copy)
        return;
    if (!asks_where && may_replace_copy(self, saving->copy)) {
        save_to(self, (const char *[]){self->copy_path}, saving);
        return;
    }

    g_autoptr(GPtrArray) omissions = assay_copy_list_omissions(saving->copy, assay_data_page_workspace(self));
    if (omissions->len == 0) {
        ask_where(self, 0, saving);
        return;
    }
    assay_ask(self,
              &(AssayQuestion){
                  _("Save Only the Tables?"), _("The original files stay as they are. The copy leaves out:"),
                  (const char *const *)omissions->pdata, .answers = {{_("_Save a Copy…"), ADW_RESPONSE_SUGGESTED}}},
              ask_where, g_rc_box_acquire(saving), release_saving);
}

void assay_data_page_save_edits(AssayDataPage *self, bool asks_where) {
    Saving *saving = g_rc_box_new0(Saving);

    save(self, saving, asks_where);
    release_saving(saving);
}

static void on_answered(void *self, unsigned answer, void *data) {
    Saving *saving = data;

    if (answer == 0)
        saving->proceed(self, saving->data);
    else
        save(self, saving, false);
}

void assay_data_page_confirm_loss(AssayDataPage *self, AssayProceedFunc proceed, void *data, GDestroyNotify free_data) {
    Saving *saving = g_rc_box_new(Saving);

    *saving = (Saving){proceed, data, free_data};
    assay_ask(self,
              &(AssayQuestion){
                  _("Save Your Edits?"),
                  _("Your edits to the data are in no file yet. They can be saved to a copy; the "
                    "original files are never changed."),
                  .answers = {{_("_Discard"), ADW_RESPONSE_DESTRUCTIVE}, {_("_Save a Copy…"), ADW_RESPONSE_SUGGESTED}}},
              on_answered, saving, release_saving);
}
