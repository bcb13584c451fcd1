#include "app/data/assay-session.h"

#include "app/assay-job.h"
#include "app/data/assay-keeper.h"
#include "base/error.h"
#include "engine/clean/inputs.h"

struct _AssaySession {
    GObject parent_instance;
    AssayDocument *document;
    AssayWorkspace *workspace;
    AssayKeeper *keeper;
    AssayLoadedData *loaded;
    AssayLinks *links;
    GHashTable *monitors; /* by path */

    AssayCheckState state;
    bool has_begun; /* data were loaded or checked, so they are kept checked */
    bool is_due;
    bool was_asked;
    int n_watchers;
    AssayResults *results;
    AssayLoadedData *checked;
    GError *error;

    AssayJob *checking;
    AssayJob *counting;
    AssayJob *opening;
    const AssayTable *being_opened;
};

G_DEFINE_FINAL_TYPE(AssaySession, assay_session, G_TYPE_OBJECT)

enum { CHANGED, STATE_CHANGED, N_SIGNALS };

static guint signals[N_SIGNALS];

typedef struct {
    AssayProject *project;
    AssayLoadedData *loaded;
    const AssayTable *table;
    GHashTable *references; /* stamped by a check */
} Task;

static Task *new_task(AssaySession *self, const AssayTable *table) {
    const Task task = {assay_project_ref(assay_workspace_get_project(self->workspace)),
                       assay_loaded_data_ref(self->loaded), table};
    return g_memdup2(&task, sizeof task);
}

static void free_task(void *data) {
    Task *task = data;

    assay_project_unref(task->project);
    assay_loaded_data_unref(task->loaded);
    g_clear_pointer(&task->references, g_hash_table_unref);
    g_free(task);
}

static void set_state(AssaySession *self, AssayCheckState state) {
    self->state = state;
    g_signal_emit(self, signals[STATE_CHANGED], 0);
}

static void *count(void *input, AssayProgress *progress, G_GNUC_UNUSED GError **error) {
    assay_loaded_data_count(((const Task *)input)->loaded, progress);
    return NULL;
}

static void on_counted(void *self, G_GNUC_UNUSED void *input, G_GNUC_UNUSED void *result,
                       G_GNUC_UNUSED const GError *error) {
    g_signal_emit(self, signals[CHANGED], 0);
}

static void end_check(AssaySession *self, AssayCheckState state) {
    static const AssayJobKind kind = {count, on_counted, free_task};

    assay_job_abandon(&self->checking);
    assay_job_start(&self->counting, self, &kind, new_task(self, NULL));
    set_state(self, state);
}

static void *check(void *input, AssayProgress *progress, GError **error) {
    Task *task = input;

    task->references = assay_stamp_references(task->project);
    return assay_loaded_data_check(task->loaded, task->project, progress, error);
}

static void forget_results(AssaySession *self) {
    g_clear_pointer(&self->results, assay_results_release_soon);
    g_clear_pointer(&self->checked, assay_loaded_data_unref);
    g_clear_error(&self->error);
}

static bool has_changed_files(AssaySession *self) {
    g_autoptr(GPtrArray) paths = assay_workspace_list_files(self->workspace, true);
    return paths->len > 0;
}

static void monitor_files(AssaySession *self) {
    g_autoptr(GPtrArray) paths = assay_workspace_list_files(self->workspace, false);

    for (guint p = 0; p < paths->len; p++) {
        if (g_hash_table_contains(self->monitors, paths->pdata[p]))
            continue;
        g_autoptr(GFile) file = g_file_new_for_path(paths->pdata[p]);
        GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
        if (!monitor)
            continue;
        g_signal_connect_object(monitor, "changed", G_CALLBACK(assay_session_look_at_files), self, G_CONNECT_SWAPPED);
        g_hash_table_insert(self->monitors, g_strdup(paths->pdata[p]), monitor);
    }
}

/* With no data yet there is nothing to show, unless a table is mandatory. */
static bool is_vacuous(const AssayResults *results) {
    return results->lacks_all_data && results->verdict != ASSAY_VERDICT_BLOCKED;
}

static void on_checked(void *session, void *input, void *results, const GError *error) {
    AssaySession *self = session;
    AssayResults *former = g_steal_pointer(&self->results);

    forget_results(self);
    self->results = results ? assay_results_ref(results) : NULL;
    self->checked = assay_loaded_data_ref(((const Task *)input)->loaded);
    self->error = error ? g_error_copy(error) : NULL;
    assay_workspace_set_references(self->workspace, ((const Task *)input)->references);
    monitor_files(self);
    end_check(self, has_changed_files(self)           ? ASSAY_CHECK_OUTDATED
                    : self->checked->is_stale         ? ASSAY_CHECK_STALE
                    : error                           ? ASSAY_CHECK_FAILED
                    : !results || is_vacuous(results) ? ASSAY_CHECK_NOT_STARTED
                                                      : ASSAY_CHECK_DONE);
    g_clear_pointer(&former, assay_results_release_soon);
}

static void start_check(AssaySession *self, bool was_asked) {
    static const AssayJobKind kind = {check, on_checked, free_task, (GDestroyNotify)assay_results_release_soon};

    self->has_begun = true;
    self->is_due = false;
    self->was_asked = was_asked;
    assay_workspace_set_references(self->workspace, NULL);
    assay_job_abandon(&self->counting);
    assay_job_start(&self->checking, self, &kind, new_task(self, NULL));
    set_state(self, ASSAY_CHECK_RUNNING);
}

void assay_session_check(AssaySession *self) {
    if (self->checking)
        self->was_asked = true;
    else
        start_check(self, true);
}

void assay_session_cancel(AssaySession *self) {
    if (self->checking)
        end_check(self, ASSAY_CHECK_CANCELLED);
}

void assay_session_look_at_files(AssaySession *self) {
    if (self->state != ASSAY_CHECK_OUTDATED && has_changed_files(self))
        end_check(self, ASSAY_CHECK_OUTDATED);
}

static void take_snapshot(AssaySession *self) {
    g_clear_pointer(&self->links, assay_links_unref);
    g_clear_pointer(&self->loaded, assay_loaded_data_unref);
    self->loaded = assay_workspace_take_snapshot(self->workspace);
    self->links = assay_links_new(self->loaded);
}

static void renew(AssaySession *self, bool checks_now) {
    take_snapshot(self);
    monitor_files(self);
    assay_session_keep_edits(self, NULL);
    assay_job_abandon(&self->checking);
    self->is_due = self->has_begun;
    self->state = ASSAY_CHECK_NOT_STARTED;
    g_signal_emit(self, signals[CHANGED], 0);
    if (checks_now)
        start_check(self, false);
    else
        set_state(self, ASSAY_CHECK_NOT_STARTED);
    assay_document_set_data(self->document, g_hash_table_size(self->loaded->tables) > 0 ? self->loaded : NULL);
}

void assay_session_touch(AssaySession *self) {
    renew(self, true);
}

void assay_session_apply_preferences(AssaySession *self) {
    g_autoptr(GError) error = NULL;

    if (!assay_workspace_apply_preferences(self->workspace, &error))
        assay_document_toast_error(self->document, _("The choices will not be remembered. %s"), error->message);
    assay_session_touch(self);
}

static void on_project_changed(AssaySession *self) {
    assay_workspace_set_project(self->workspace, assay_document_get_project(self->document));
    renew(self, self->has_begun && self->n_watchers > 0);
}

static void stop_jobs(AssaySession *self) {
    assay_job_abandon(&self->checking);
    assay_job_abandon(&self->counting);
    assay_job_abandon(&self->opening);
}

void assay_session_give_up_edits(AssaySession *self) {
    assay_keeper_give_up(self->keeper);
}

void assay_session_set_edits_aside(AssaySession *self) {
    assay_keeper_set_aside(self->keeper);
}

void assay_session_keep_edits(AssaySession *self, const AssayTableData *half_typed) {
    assay_keeper_follow(self->keeper, self->workspace, half_typed);
}

static void on_project_opened(AssaySession *self) {
    stop_jobs(self);
    forget_results(self);
    g_hash_table_remove_all(self->monitors);
    g_clear_pointer(&self->workspace, assay_workspace_free);
    self->workspace = assay_workspace_new(assay_document_get_project(self->document));
    assay_session_give_up_edits(self);
    self->has_begun = self->is_due = assay_workspace_recover(self->workspace);
    if (self->has_begun)
        assay_keeper_announce_recovery(self->document);
    self->state = ASSAY_CHECK_NOT_STARTED;
    take_snapshot(self);
}

static void on_mapped(AssaySession *self) {
    self->n_watchers++;
    if (self->is_due)
        start_check(self, false);
}

static void on_unmapped(AssaySession *self) {
    self->n_watchers--;
}

void assay_session_watch(AssaySession *self, GtkWidget *page) {
    g_signal_connect_object(page, "map", G_CALLBACK(on_mapped), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(page, "unmap", G_CALLBACK(on_unmapped), self, G_CONNECT_SWAPPED);
}

static void *open_prefilled(void *input, AssayProgress *progress, G_GNUC_UNUSED GError **error) {
    const Task *task = input;
    AssayFeed *feed = assay_feed_open_prefilled(task->project, task->table);

    assay_feed_count(feed, progress, NULL);
    return feed;
}

static void on_prefilled_opened(void *self, void *input, void *feed, G_GNUC_UNUSED const GError *error) {
    assay_workspace_offer_prefilled(ASSAY_SESSION(self)->workspace, ((const Task *)input)->table, feed);
    g_signal_emit(self, signals[CHANGED], 0);
}

const AssayTableData *assay_session_get_table(AssaySession *self, AssayId table) {
    static const AssayJobKind kind = {open_prefilled, on_prefilled_opened, free_task, (GDestroyNotify)assay_feed_unref};
    const AssayTableData *data = assay_workspace_get_table(self->workspace, table);
    const AssayTable *wanted = assay_project_get_table(assay_workspace_get_project(self->workspace), table);

    if (!data && wanted && !(self->opening && self->being_opened == wanted)) {
        self->being_opened = wanted;
        assay_job_start(&self->opening, self, &kind, new_task(self, wanted));
    }
    return data;
}

AssayDocument *assay_session_get_document(AssaySession *self) {
    return self->document;
}

AssayWorkspace *assay_session_get_workspace(AssaySession *self) {
    return self->workspace;
}

AssayLinks *assay_session_get_links(AssaySession *self) {
    return self->links;
}

AssayCheckState assay_session_get_state(AssaySession *self) {
    return self->state;
}

bool assay_session_was_asked(AssaySession *self) {
    return self->was_asked;
}

double assay_session_get_fraction(AssaySession *self) {
    return self->checking ? assay_progress_fraction(assay_job_get_progress(self->checking)) : 0;
}

const GError *assay_session_get_error(AssaySession *self) {
    return self->state == ASSAY_CHECK_FAILED ? self->error : NULL;
}

AssayResults *assay_session_get_results(AssaySession *self) {
    return self->state == ASSAY_CHECK_DONE ? self->results : NULL;
}

AssayMarks *assay_session_dup_marks(AssaySession *self, const AssayTableData *data) {
    return self->results ? assay_marks_new(self->results, self->checked, data) : NULL;
}

static void finalize(GObject *object) {
    AssaySession *self = ASSAY_SESSION(object);

    stop_jobs(self);
    forget_results(self);
    g_hash_table_unref(self->monitors);
    assay_keeper_free(self->keeper);
    assay_links_unref(self->links);
    assay_loaded_data_unref(self->loaded);
    assay_workspace_free(self->workspace);
    g_object_unref(self->document);
    G_OBJECT_CLASS(assay_session_parent_class)->finalize(object);
}

static void assay_session_class_init(AssaySessionClass *klass) {
    static const char *const names[] = {"changed", "state-changed"};

    G_OBJECT_CLASS(klass)->finalize = finalize;
    for (int s = 0; s < N_SIGNALS; s++)
        signals[s] = g_signal_new(names[s], ASSAY_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void assay_session_init(AssaySession *self) {
    self->monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

AssaySession *assay_session_new(AssayDocument *document) {
    AssaySession *self = g_object_new(ASSAY_TYPE_SESSION, NULL);

    self->document = g_object_ref(document);
    self->keeper = assay_keeper_new(document);
    on_project_opened(self);
    g_signal_connect_object(document, "opened", G_CALLBACK(on_project_opened), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_project_changed), self, G_CONNECT_SWAPPED);
    return self;
}
