/* Saving, and closing without losing anything. */
#include "app/assay-dialogs.h"
#include "app/assay-settings.h"
#include "app/assay-window-private.h"
#include "base/error.h"
#include "model/project-file.h"

enum { SIGN_DELAY_MS = 300 };

typedef enum { THEN_STAY, THEN_CLOSE } Then;

typedef struct {
    char *path;      /* NULL for the project's own, until it is this one's turn */
    bool overwrites; /* even what another program wrote */
    Then then;
    AssayProject *version;
    char *stamp; /* of the file as the window knows it, and afterwards as it is */
    bool met_other_changes;
} Saving;

static void choose_file(AssayWindow *self, Then then);
static void confirm_project(AssayWindow *self);
static void start_next_save(AssayWindow *self);

static const char *path_of(AssayWindow *self) {
    return assay_document_get_project(self->document)->path;
}

/* Whatever still refers to the window, its draft, jobs and timers must end now. */
static gboolean destroy(void *window) {
    gtk_window_destroy(window);
    g_object_run_dispose(window);
    return G_SOURCE_REMOVE;
}

/* Not at once, since the command or the page that led here still uses the window. */
static void close_now(AssayWindow *self) {
    self->may_close = true;
    g_idle_add_full(G_PRIORITY_DEFAULT, destroy, g_object_ref(self), g_object_unref);
}

static void free_saving(void *data) {
    Saving *saving = data;

    g_free(saving->path);
    g_clear_pointer(&saving->version, assay_project_unref);
    g_free(saving->stamp);
    g_free(saving);
}

static void request_save(AssayWindow *self, Saving wanted) {
    g_queue_push_tail(&self->waiting_saves, g_memdup2(&wanted, sizeof wanted));
    if (!self->saving)
        start_next_save(self);
}

static gboolean show_sign(void *window) {
    AssayWindow *self = window;

    self->saving_timer = 0;
    gtk_widget_show(self->saving_sign);
    return G_SOURCE_REMOVE;
}

static void hide_sign(AssayWindow *self) {
    g_clear_handle_id(&self->saving_timer, g_source_remove);
    gtk_widget_hide(self->saving_sign);
}

void assay_window_abandon_saving(AssayWindow *self) {
    if (self->saving)
        hide_sign(self);
    assay_job_abandon(&self->saving);
    g_queue_clear_full(&self->waiting_saves, free_saving);
    self->closes_after_saving = false;
    gtk_widget_set_sensitive(GTK_WIDGET(self), TRUE);
}

static void write_file(AssayWindow *self, const char *path, Then then) {
    request_save(self, (Saving){g_strdup(path), .overwrites = true, .then = then});
}

static void on_failure_answered(void *self, G_GNUC_UNUSED unsigned answer, void *then) {
    choose_file(self, GPOINTER_TO_UINT(then));
}

static void tell_failure(AssayWindow *self, const char *reason, Then then) {
    assay_ask(self,
              &(AssayQuestion){_("Could Not Save the Project"), reason,
                               .answers = {{_("Save _As…"), ADW_RESPONSE_SUGGESTED}}},
              on_failure_answered, GUINT_TO_POINTER(then), NULL);
}

static void on_file_chosen(void *self, const char *const *paths, void *then) {
    g_autofree char *completed = g_strconcat(*paths, ".assay", NULL);

    if (g_str_has_suffix(*paths, ".assay")) {
        write_file(self, *paths, GPOINTER_TO_UINT(then));
    } else if (!g_file_test(completed, G_FILE_TEST_EXISTS)) {
        write_file(self, completed, GPOINTER_TO_UINT(then));
    } else { /* the chooser did not ask about replacing this one */
        g_autofree char *name = g_filename_display_basename(completed);
        g_autofree char *body =
            g_strdup_printf(_("“%s” already exists. To replace it, choose it by its full name."), name);
        tell_failure(self, body, GPOINTER_TO_UINT(then));
    }
}

static void choose_file(AssayWindow *self, Then then) {
    g_autofree char *title = assay_document_dup_title(self->document);
    g_autofree char *name =
        path_of(self) ? g_filename_display_basename(path_of(self)) : g_strconcat(title, ".assay", NULL);

    assay_choose_files(
        self, &(AssayFileRequest){GTK_FILE_CHOOSER_ACTION_SAVE, _("Save Project"), _("Projects"), "assay", name},
        on_file_chosen, GUINT_TO_POINTER(then), NULL);
}

static void on_overwrite_answered(void *self, unsigned answer, void *then) {
    if (answer == 0)
        write_file(self, path_of(self), GPOINTER_TO_UINT(then));
    else
        choose_file(self, GPOINTER_TO_UINT(then));
}

static void ask_about_overwriting(AssayWindow *self, const Saving *saving) {
    assay_set_string(&self->seen_stamp, saving->stamp);
    assay_ask(self,
              &(AssayQuestion){
                  _("Overwrite the Other Changes?"),
                  _("Another program changed the file after you opened it. Saving here discards "
                    "those changes."),
                  .answers = {{_("_Overwrite"), ADW_RESPONSE_DESTRUCTIVE}, {_("Save _As…"), ADW_RESPONSE_SUGGESTED}}},
              on_overwrite_answered, GUINT_TO_POINTER(saving->then), NULL);
}

static void *write_version(void *input, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    Saving *saving = input;
    g_autofree char *known = g_steal_pointer(&saving->stamp);
    g_autoptr(AssayProject) moved = assay_project_draft(saving->version);

    saving->stamp = saving->overwrites ? NULL : assay_stamp_project_file(saving->path);
    saving->met_other_changes = saving->stamp && g_strcmp0(saving->stamp, known) != 0;
    if (g_strcmp0(saving->path, moved->path) != 0)
        assay_draft_relocate(moved, saving->path);
    if (!saving->met_other_changes && assay_project_save(moved, saving->path, error)) {
        g_free(saving->stamp);
        saving->stamp = assay_stamp_project_file(saving->path);
    }
    return NULL;
}

static void on_written(void *window, void *input, G_GNUC_UNUSED void *result, const GError *error) {
    AssayWindow *self = window;
    const Saving *saving = input;

    hide_sign(self);
    if (error || saving->met_other_changes) {
        assay_window_abandon_saving(self);
        if (error)
            tell_failure(self, error->message, saving->then);
        else
            ask_about_overwriting(self, saving);
        return;
    }
    gtk_widget_set_sensitive(GTK_WIDGET(self), TRUE);
    assay_document_mark_saved(self->document, saving->version, saving->path);
    assay_window_follow_file(self, saving->stamp);
    assay_recent_add(saving->path);
    if (!g_queue_is_empty(&self->waiting_saves)) {
        start_next_save(self);
    } else if (saving->then == THEN_CLOSE) {
        self->closes_after_saving = false;
        confirm_project(self);
    } else if (self->closes_after_saving) {
        self->closes_after_saving = false;
        gtk_window_close(GTK_WINDOW(self));
    }
}

static void start_next_save(AssayWindow *self) {
    static const AssayJobKind kind = {write_version, on_written, free_saving};
    Saving *saving = g_queue_pop_head(&self->waiting_saves);

    if (!saving->path)
        saving->path = g_strdup(path_of(self));
    saving->version = assay_project_ref(assay_document_get_project(self->document));
    saving->stamp = g_strdup(self->stamp);
    assay_job_start(&self->saving, self, &kind, saving);
    self->saving_timer = g_timeout_add(SIGN_DELAY_MS, show_sign, self);
    /* The data's edits were asked about already, so no more may be made. */
    if (saving->then == THEN_CLOSE)
        gtk_widget_set_sensitive(GTK_WIDGET(self), FALSE);
}

static void save_project(AssayWindow *self, Then then) {
    /* A first save that is still under way gives the project its path. */
    if (path_of(self) || self->saving)
        request_save(self, (Saving){.then = then});
    else
        choose_file(self, then);
}

static void save(void *window) {
    AssayWindow *self = window;

    if (self->data_hooks->save(assay_window_get_page(self, ASSAY_PAGE_DATA)))
        return;
    if (assay_document_is_editable(self->document))
        save_project(self, THEN_STAY);
}

static void save_as(void *self) {
    choose_file(self, THEN_STAY);
}

static void on_close_answered(void *self, unsigned answer, G_GNUC_UNUSED void *data) {
    if (answer == 0)
        close_now(self);
    else
        save_project(self, THEN_CLOSE);
}

static void confirm_project(AssayWindow *self) {
    if (!assay_document_is_modified(self->document)) {
        close_now(self);
        return;
    }

    g_autofree char *title = assay_document_dup_title(self->document);
    g_autofree char *body = g_strdup_printf(_("“%s” has changes that are lost unless you save them."), title);
    assay_ask(self,
              &(AssayQuestion){_("Save Changes?"), body,
                               .answers = {{_("_Discard"), ADW_RESPONSE_DESTRUCTIVE},
                                           {path_of(self) ? _("_Save") : _("_Save…"), ADW_RESPONSE_SUGGESTED}}},
              on_close_answered, NULL, NULL);
}

static gboolean on_close_request(AssayWindow *self) {
    assay_document_settle(self->document);
    if (self->saving)
        self->closes_after_saving = true;
    else
        self->data_hooks->confirm_leave(assay_window_get_page(self, ASSAY_PAGE_DATA), confirm_project);
    return GDK_EVENT_STOP;
}

static void close_window(void *self) {
    gtk_window_close(self);
}

static void quit(void *self) {
    g_autolist(GtkWindow) windows = g_list_copy_deep(gtk_application_get_windows(gtk_window_get_application(self)),
                                                     (GCopyFunc)(void (*)(void))g_object_ref, NULL);

    for (const GList *each = windows; each; each = each->next)
        gtk_window_close(each->data);
}

void assay_window_attach_saving(AssayWindow *self) {
    static const AssayCommand commands[] = {
        {"save", save, N_("_Save"), ASSAY_MENU_SAVE, "<Control>s"},
        {"save-as", save_as, N_("Save _As…"), ASSAY_MENU_SAVE, "<Control><Shift>s", ASSAY_NEEDS_EDITABLE},
        {"close", close_window, N_("Close Window"), ASSAY_MENU_NONE, "<Control>w", ASSAY_NEEDS_NOTHING},
        {"quit", quit, N_("Quit"), ASSAY_MENU_NONE, "<Control>q", ASSAY_NEEDS_NOTHING},
    };

    assay_window_add_commands(self, _("General"), commands, G_N_ELEMENTS(commands), self);
    g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
    g_signal_connect_swapped(self->document, "opened", G_CALLBACK(assay_window_abandon_saving), self);
}
