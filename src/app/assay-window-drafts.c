/* Keeps unsaved work in a draft, and offers the drafts that a crash has left. */
#include "app/assay-dialogs.h"
#include "app/assay-window-private.h"
#include "base/error.h"

enum { DRAFT_DELAY_MS = 400 };

static gboolean update_draft(void *window) {
    AssayWindow *self = window;
    g_autoptr(AssayDocument) sketch = assay_document_sketch(self->document);

    self->draft_timer = 0;
    if (assay_document_is_modified(sketch))
        assay_draft_file_write(self->draft, assay_document_get_project(sketch), self->stamp);
    else
        assay_draft_file_remove(self->draft);
    return G_SOURCE_REMOVE;
}

static void update_draft_soon(AssayWindow *self) {
    if (!self->draft_timer)
        self->draft_timer = g_timeout_add(DRAFT_DELAY_MS, update_draft, self);
}

static void on_modified(AssayWindow *self) {
    if (!assay_document_is_modified(self->document))
        assay_draft_file_remove(self->draft);
    update_draft_soon(self);
}

static void recover(AssayWindow *self, AssayLeftover *leftover) {
    const char *path = assay_document_get_project(self->document)->path;
    const bool shows_the_original =
        path && leftover->project->path == path && !assay_document_is_modified(self->document);
    AssayWindow *window = shows_the_original ? self : assay_window_find_free(self);
    g_auto(GStrv) data = window->data_hooks->set_aside(assay_window_get_page(window, ASSAY_PAGE_DATA));

    assay_draft_file_remove(window->draft);
    assay_draft_file_free(window->draft);
    window->draft = g_steal_pointer(&leftover->draft);
    assay_window_show_project(window, leftover->project, false);
    assay_window_follow_file(window, leftover->stamp);
    assay_window_take_data(window, data);
}

static void on_drafts_answered(void *window, unsigned answer, void *data) {
    const GPtrArray *leftovers = data;

    for (guint i = 0; i < leftovers->len; i++) {
        AssayLeftover *leftover = leftovers->pdata[i];
        if (answer == 0)
            assay_draft_file_remove(leftover->draft);
        else
            recover(window, leftover);
    }
}

static void *find_leftovers(G_GNUC_UNUSED void *input, G_GNUC_UNUSED AssayProgress *progress,
                            G_GNUC_UNUSED GError **error) {
    return assay_drafts_find_leftovers();
}

static void on_leftovers_found(void *window, G_GNUC_UNUSED void *input, void *result,
                               G_GNUC_UNUSED const GError *error) {
    GPtrArray *leftovers = result;
    g_auto(GStrv) names = g_new0(char *, leftovers->len + 1);

    for (guint i = 0; i < leftovers->len; i++)
        names[i] = assay_project_dup_title(((const AssayLeftover *)leftovers->pdata[i])->project);
    if (leftovers->len > 0)
        assay_ask(window,
                  &(AssayQuestion){
                      _("Recover Unsaved Changes?"),
                      ngettext("Assay ended before the changes to this project were saved.",
                               "Assay ended before the changes to these projects were saved.", leftovers->len),
                      (const char *const *)names,
                      .answers = {{_("_Discard"), ADW_RESPONSE_DESTRUCTIVE}, {_("_Recover"), ADW_RESPONSE_SUGGESTED}},
                      .cancel_label = _("_Later")},
                  on_drafts_answered, g_ptr_array_ref(leftovers), (GDestroyNotify)g_ptr_array_unref);
}

void assay_window_offer_drafts(AssayWindow *self) {
    static const AssayJobKind kind = {find_leftovers, on_leftovers_found, NULL, (GDestroyNotify)g_ptr_array_unref};
    assay_job_start(NULL, self, &kind, NULL);
}

void assay_window_attach_drafts(AssayWindow *self) {
    self->draft = assay_draft_file_new();
    g_signal_connect_swapped(self->document, "notify::modified", G_CALLBACK(on_modified), self);
    g_signal_connect_swapped(self->document, "typed", G_CALLBACK(update_draft_soon), self);
}

void assay_window_clear_drafts(AssayWindow *self) {
    g_clear_handle_id(&self->draft_timer, g_source_remove);
    if (self->draft && self->may_close)
        assay_draft_file_remove(self->draft);
    g_clear_pointer(&self->draft, assay_draft_file_free);
}
