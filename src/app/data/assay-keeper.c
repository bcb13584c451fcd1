#include "app/data/assay-keeper.h"

#include "app/assay-job.h"
#include "base/error.h"
#include "workspace/journal.h"

struct AssayKeeper {
    AssayDocument *document;
    AssayJournal *journal;
    AssayJob *writing;
    bool has_warned;
};

AssayKeeper *assay_keeper_new(AssayDocument *document) {
    return g_memdup2(&(AssayKeeper){document, assay_journal_new()}, sizeof(AssayKeeper));
}

/* Not in a thread, since the program may be about to end. */
void assay_keeper_set_aside(AssayKeeper *keeper) {
    assay_job_abandon(&keeper->writing);
    assay_journal_write(keeper->journal, NULL);
    assay_journal_unref(keeper->journal);
    keeper->journal = assay_journal_new();
}

void assay_keeper_give_up(AssayKeeper *keeper) {
    assay_journal_set(keeper->journal, g_ptr_array_new());
    assay_keeper_set_aside(keeper);
}

void assay_keeper_free(AssayKeeper *keeper) {
    assay_keeper_give_up(keeper);
    assay_journal_unref(keeper->journal);
    g_free(keeper);
}

static void *detach(void *feed, AssayProgress *progress, GError **error) {
    assay_feed_detach(feed, progress, error);
    return NULL;
}

static void on_detached(void *document, G_GNUC_UNUSED void *feed, G_GNUC_UNUSED void *result, const GError *error) {
    if (error)
        assay_document_toast_error(document, _("Save your edits before any program changes the file. %s"),
                                   error->message);
}

typedef struct {
    AssayKeeper *keeper;
    AssayJournal *journal;
} Writing;

static void free_writing(void *writing) {
    assay_journal_unref(((Writing *)writing)->journal);
    g_free(writing);
}

static void *write_journal(void *writing, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    assay_journal_write(((Writing *)writing)->journal, error);
    return NULL;
}

static void on_written(void *document, void *writing, G_GNUC_UNUSED void *result, const GError *error) {
    AssayKeeper *keeper = ((Writing *)writing)->keeper;

    if (error && !keeper->has_warned)
        assay_document_toast_error(document, _("Unsaved edits would not outlast a crash. %s"), error->message);
    keeper->has_warned = error != NULL;
}

static GPtrArray *list_tables(AssayWorkspace *workspace, const AssayTableData *half_typed) {
    GPtrArray *tables = assay_workspace_list_unsaved(workspace);

    if (half_typed) {
        g_ptr_array_remove(tables, (AssayTableData *)assay_workspace_get_table(workspace, half_typed->table->item.id));
        g_ptr_array_add(tables, assay_table_data_ref(half_typed));
    }
    return tables;
}

void assay_keeper_follow(AssayKeeper *keeper, AssayWorkspace *workspace, const AssayTableData *half_typed) {
    static const AssayJobKind detaching = {detach, on_detached, (GDestroyNotify)assay_feed_unref};
    static const AssayJobKind writing = {write_journal, on_written, free_writing};
    GPtrArray *tables = list_tables(workspace, half_typed);

    for (guint t = 0; t < tables->len; t++) {
        AssayFeed *feed = ((const AssayTableData *)tables->pdata[t])->feed;
        if (feed->base->file && !feed->is_detached)
            assay_job_start(NULL, keeper->document, &detaching, assay_feed_ref(feed));
    }
    if (assay_journal_set(keeper->journal, tables))
        assay_job_start(&keeper->writing, keeper->document, &writing,
                        g_memdup2(&(Writing){keeper, assay_journal_ref(keeper->journal)}, sizeof(Writing)));
}

void assay_keeper_announce_recovery(AssayDocument *document) {
    assay_document_toast(document, _("Your unsaved edits from last time are back"));
}
