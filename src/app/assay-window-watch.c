/* Notices when another program writes the project's file. */
#include <glib/gstdio.h>

#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/assay-window-private.h"
#include "base/error.h"
#include "model/project-file.h"

enum { DISK_DELAY_MS = 400 };

char *assay_stamp_project_file(const char *path) {
    g_autofree char *bytes = NULL;
    GStatBuf status;
    size_t size = 0;

    if (!path || g_stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > ASSAY_MAX_PROJECT_SIZE ||
        !g_file_get_contents(path, &bytes, &size, NULL))
        return NULL;
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)bytes, size);
}

static const AssayProject *project_of(AssayWindow *self) {
    return assay_document_get_project(self->document);
}

static bool has_dialog(AssayWindow *self) {
    g_autoptr(GList) windows = gtk_window_list_toplevels();

    for (const GList *each = windows; each; each = each->next) {
        if (gtk_window_get_transient_for(each->data) == GTK_WINDOW(self) && gtk_widget_get_visible(each->data))
            return true;
    }
    return false;
}

static void on_reload_answered(void *window, G_GNUC_UNUSED unsigned answer, G_GNUC_UNUSED void *data) {
    AssayWindow *self = window;

    self->data_hooks->confirm_leave(assay_window_get_page(self, ASSAY_PAGE_DATA), assay_window_reload);
}

static void ask_about_change(AssayWindow *self, bool has_edits) {
    g_autofree char *name = g_filename_display_basename(project_of(self)->path);
    g_autofree char *body =
        g_strdup_printf(has_edits ? _("Another program changed “%s”. Reloading it discards your unsaved changes.")
                                  : _("Another program changed “%s”."),
                        name);

    assay_ask(
        self,
        &(AssayQuestion){_("The Project Changed on Disk"), body,
                         .answers = {{_("_Reload"), has_edits ? ADW_RESPONSE_DESTRUCTIVE : ADW_RESPONSE_SUGGESTED}},
                         .cancel_label = _("_Keep This Version")},
        on_reload_answered, NULL, NULL);
}

static void on_disk_event(AssayWindow *self);

static void *read_stamp(void *path, G_GNUC_UNUSED AssayProgress *progress, G_GNUC_UNUSED GError **error) {
    return assay_stamp_project_file(path);
}

static void on_stamp_read(void *window, G_GNUC_UNUSED void *path, void *result, G_GNUC_UNUSED const GError *error) {
    AssayWindow *self = window;
    const char *stamp = result;

    if (g_strcmp0(stamp, self->seen_stamp) == 0)
        return;
    if (self->saving || has_dialog(self)) {
        on_disk_event(self);
        return;
    }
    assay_set_string(&self->seen_stamp, stamp);
    assay_document_settle(self->document);
    if (stamp && g_strcmp0(stamp, self->stamp) != 0)
        ask_about_change(self, assay_document_is_modified(self->document));
    if (assay_document_is_editable(self->document))
        assay_document_mark_unsaved(self->document);
}

static gboolean check_disk(void *window) {
    static const AssayJobKind kind = {read_stamp, on_stamp_read, g_free, g_free};
    AssayWindow *self = window;

    if (self->disk_check || self->saving || has_dialog(self))
        return G_SOURCE_CONTINUE;
    self->disk_timer = 0;
    assay_job_start(&self->disk_check, self, &kind, g_strdup(project_of(self)->path));
    return G_SOURCE_REMOVE;
}

/* A file may be written in several steps, so wait until it is quiet. */
static void on_disk_event(AssayWindow *self) {
    g_clear_handle_id(&self->disk_timer, g_source_remove);
    self->disk_timer = g_timeout_add(DISK_DELAY_MS, check_disk, self);
}

static void stop_following(AssayWindow *self) {
    if (self->monitor)
        g_file_monitor_cancel(self->monitor);
    g_clear_object(&self->monitor);
    g_clear_handle_id(&self->disk_timer, g_source_remove);
    assay_job_abandon(&self->disk_check);
    g_clear_pointer(&self->stamp, g_free);
    g_clear_pointer(&self->seen_stamp, g_free);
}

void assay_window_follow_file(AssayWindow *self, const char *stamp) {
    stop_following(self);
    if (!project_of(self)->path)
        return;

    g_autoptr(GFile) file = g_file_new_for_path(project_of(self)->path);
    self->stamp = g_strdup(stamp);
    self->seen_stamp = g_strdup(stamp);
    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_object(self->monitor, "changed", G_CALLBACK(on_disk_event), self, G_CONNECT_SWAPPED);
    on_disk_event(self);
}

void assay_window_attach_watching(AssayWindow *self) {
    /* Monitors hear nothing of what other computers do to a shared folder. */
    g_signal_connect(self, "notify::is-active", G_CALLBACK(on_disk_event), NULL);
}

void assay_window_clear_watching(AssayWindow *self) {
    g_signal_handlers_disconnect_by_func(self, on_disk_event, NULL);
    stop_following(self);
}
