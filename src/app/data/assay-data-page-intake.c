/* Reading files in a thread, and taking them into the workspace. */
#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/data/assay-data-page-private.h"
#include "app/data/assay-keeper.h"
#include "base/error.h"

/* The table to look at: one that could not be read, or else one that has got data. */
static AssayId pick_table(const AssayIntake *intake, AssayId selected) {
    AssayId picked = 0;

    for (guint a = 0; a < intake->arrivals->len; a++) {
        const AssayArrival *arrival = &g_array_index(intake->arrivals, AssayArrival, a);
        if (arrival->feed && arrival->feed->error)
            return arrival->table;
        if (arrival->feed && (!picked || arrival->table == selected))
            picked = arrival->table;
    }
    return picked;
}

typedef struct {
    AssayIntake *intake;
    AssayWindowFunc proceed; /* NULL if the user wants to see the data, and not just to use them */
    void *data;
    GDestroyNotify free_data;
} Taking;

static void clear_taking(void *box) {
    const Taking *taking = box;

    assay_intake_free(taking->intake);
    if (taking->data && taking->free_data)
        taking->free_data(taking->data);
}

static void release_taking(void *taking) {
    g_rc_box_release_full(taking, clear_taking);
}

static void apply(AssayDataPage *self, void *data) {
    Taking *taking = data;
    const AssayIntake *intake = taking->intake;
    const AssayTable *selected = assay_document_get_table(self->document);
    g_autoptr(GError) error = NULL;

    if (intake->complaints->len > 0)
        assay_ask(self,
                  &(AssayQuestion){_("Could Not Read the Data"), .cancel_label = _("_Close"),
                                   .lines = (const char *const *)intake->complaints->pdata},
                  NULL, NULL, NULL);
    if (intake->paths->len > 0 && intake->parts->len + intake->arrivals->len == 0)
        return;
    if (intake->arrivals->len > 0)
        g_clear_pointer(&self->copy_path, g_free);
    if (!assay_intake_apply(intake, assay_data_page_workspace(self), &error))
        assay_document_toast_error(self->document, _("The choices will not be remembered. %s"), error->message);
    assay_session_touch(self->session);
    if (taking->proceed) {
        taking->proceed(self->window, g_steal_pointer(&taking->data));
        return;
    }
    assay_session_check(self->session);
    assay_document_select_table(self->document, pick_table(intake, selected ? selected->item.id : 0));
    if (assay_intake_recovers_edits(intake))
        assay_keeper_announce_recovery(self->document);
    if (intake->needs_routing)
        assay_present_files_dialog(self);
}

static void *run_intake(void *taking, AssayProgress *progress, G_GNUC_UNUSED GError **error) {
    assay_intake_run(((Taking *)taking)->intake, progress);
    return NULL;
}

static void on_intake_run(void *page, void *taking, G_GNUC_UNUSED void *result, G_GNUC_UNUSED const GError *error) {
    AssayDataPage *self = page;
    const AssayIntake *intake = ((Taking *)taking)->intake;

    /* A recovered or reloaded project knows none of the tables that the files were read for. */
    if (intake->project->item.id != assay_document_get_project(self->document)->item.id) {
        g_auto(GStrv) paths = g_new0(char *, intake->paths->len + 1);
        for (guint p = 0; p < intake->paths->len; p++)
            paths[p] = g_strdup(intake->paths->pdata[p]);
        if (*paths)
            assay_data_receive(self->window, (const char *const *)paths, 0);
        return;
    }
    assay_table_view_settle(self->view);
    if (assay_intake_drops_edits(intake, assay_data_page_workspace(self)))
        assay_data_page_confirm_loss(self, apply, g_rc_box_acquire(taking), release_taking);
    else
        apply(self, taking);
}

static void start_taking(AssayDataPage *self, Taking taking) {
    static const AssayJobKind kind = {run_intake, on_intake_run, release_taking};

    assay_job_start_modal(self, _("Reading the Data"), &kind, g_rc_box_dup(sizeof taking, &taking));
}

void assay_data_page_take_in(AssayDataPage *self, AssayIntake *intake) {
    start_taking(self, (Taking){intake});
}

void assay_data_page_freshen(void *page, AssayWindowFunc proceed, void *data, GDestroyNotify free_data) {
    g_autoptr(AssayIntake) intake = assay_intake_new(assay_data_page_workspace(page));

    if (assay_intake_refresh(intake))
        start_taking(page, (Taking){g_steal_pointer(&intake), proceed, data, free_data});
    else
        proceed(ASSAY_DATA_PAGE(page)->window, data);
}

void assay_data_receive(AssayWindow *window, const char *const *paths, AssayId table) {
    AssayDataPage *self = ASSAY_DATA_PAGE(assay_window_get_page(window, ASSAY_PAGE_DATA));
    AssayIntake *intake = assay_intake_new(assay_data_page_workspace(self));

    intake->table = table;
    for (; *paths; paths++)
        assay_intake_add_path(intake, *paths);
    if (!gtk_widget_get_mapped(assay_window_get_page(window, ASSAY_PAGE_RESULTS)))
        assay_window_show_page(window, ASSAY_PAGE_DATA);
    assay_data_page_take_in(self, intake);
}

bool assay_data_reload(AssayWindow *window) {
    AssayDataPage *self = ASSAY_DATA_PAGE(assay_window_get_page(window, ASSAY_PAGE_DATA));
    AssayWorkspace *workspace = assay_data_page_workspace(self);
    g_autoptr(GPtrArray) paths = assay_workspace_list_files(workspace, true);

    if (paths->len == 0)
        return false;

    AssayIntake *intake = assay_intake_new(workspace);
    assay_intake_reload(intake, workspace);
    assay_data_page_take_in(self, intake);
    return true;
}
