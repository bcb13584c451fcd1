#include "app/assay-job.h"

#include "app/assay-dialogs.h"
#include "base/error.h"

enum { TICK_MS = 80, TICKS_BEFORE_DIALOG = 4 };

struct AssayJob {
    const AssayJobKind *kind;
    GObject *owner; /* weak; NULL once abandoned */
    AssayJob **slot;
    void *input;
    void *result;
    GError *error;
    AssayProgress progress;

    char *heading;
    guint timer;
    unsigned n_ticks;
    GtkWindow *dialog; /* weak */
    GtkProgressBar *bar;
};

static void run_in_thread(GTask *task, G_GNUC_UNUSED void *source, void *task_data,
                          G_GNUC_UNUSED GCancellable *cancellable) {
    AssayJob *job = task_data;

    job->result = job->kind->run(job->input, &job->progress, &job->error);
    g_task_return_boolean(task, TRUE);
}

static void on_finished(G_GNUC_UNUSED GObject *source, G_GNUC_UNUSED GAsyncResult *result, void *user_data) {
    AssayJob *job = user_data;
    GtkWindow *dialog = job->dialog;

    g_clear_handle_id(&job->timer, g_source_remove);
    g_clear_weak_pointer(&job->dialog);
    if (dialog) {
        g_signal_handlers_disconnect_by_data(dialog, job);
        gtk_window_destroy(dialog);
    }
    if (job->owner && job->slot)
        *job->slot = NULL;
    if (job->owner)
        job->kind->done(job->owner, job->input, job->result, job->error);
    g_clear_weak_pointer(&job->owner);
    if (job->result && job->kind->free_result)
        job->kind->free_result(job->result);
    if (job->input && job->kind->free_input)
        job->kind->free_input(job->input);
    g_clear_error(&job->error);
    g_free(job->heading);
    g_free(job);
    g_application_release(g_application_get_default());
}

static AssayJob *start(void *owner, const AssayJobKind *kind, void *input) {
    AssayJob *job = g_new(AssayJob, 1);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_finished, job);

    *job = (AssayJob){.kind = kind, .input = input};
    g_set_weak_pointer(&job->owner, owner);
    /* A job may be writing a file, so the program outlives it. */
    g_application_hold(g_application_get_default());
    g_task_set_task_data(task, job, NULL);
    g_task_run_in_thread(task, run_in_thread);
    return job;
}

static void abandon(AssayJob *job) {
    assay_progress_cancel(&job->progress);
    g_clear_weak_pointer(&job->owner);
}

void assay_job_abandon(AssayJob **slot) {
    g_clear_pointer(slot, abandon);
}

void assay_job_start(AssayJob **slot, void *owner, const AssayJobKind *kind, void *input) {
    AssayJob *job = start(owner, kind, input);

    job->slot = slot;
    if (slot) {
        assay_job_abandon(slot);
        *slot = job;
    }
}

AssayProgress *assay_job_get_progress(AssayJob *job) {
    return &job->progress;
}

static void show_progress(const AssayJob *job) {
    const double fraction = assay_progress_fraction(&job->progress);

    if (fraction > 0)
        gtk_progress_bar_set_fraction(job->bar, fraction);
    else
        gtk_progress_bar_pulse(job->bar);
}

static void show_dialog(AssayJob *job) {
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(NULL, job->heading, NULL));

    job->bar = GTK_PROGRESS_BAR(gtk_progress_bar_new());
    gtk_accessible_update_property(GTK_ACCESSIBLE(job->bar), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Progress"), -1);
    adw_message_dialog_set_extra_child(dialog, GTK_WIDGET(job->bar));
    adw_message_dialog_add_response(dialog, "close", _("_Cancel"));
    g_signal_connect_swapped(dialog, "response", G_CALLBACK(abandon), job);
    g_set_weak_pointer(&job->dialog, GTK_WINDOW(dialog));
    assay_present_dialog(dialog, job->owner);
}

/* A window that is just coming up has no size for a dialog to fit, and one that is gone takes none. */
static bool can_take_dialog(GtkWidget *owner) {
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(owner));
    return window && gtk_widget_get_mapped(window) && gtk_widget_get_height(window) > 0;
}

/* Ticks are counted, not time, so that a stalled main loop brings no dialog for a job that has ended meanwhile. */
static gboolean tick(void *data) {
    AssayJob *job = data;

    if (job->owner && job->dialog)
        show_progress(job);
    else if (job->owner && ++job->n_ticks >= TICKS_BEFORE_DIALOG && can_take_dialog(GTK_WIDGET(job->owner)))
        show_dialog(job);
    return G_SOURCE_CONTINUE;
}

void assay_job_start_modal(void *owner, const char *heading, const AssayJobKind *kind, void *input) {
    AssayJob *job = start(owner, kind, input);

    job->heading = g_strdup(heading);
    job->timer = g_timeout_add(TICK_MS, tick, job);
}
