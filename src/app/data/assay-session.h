/* A window's data and their latest check, which the Data and Results pages share. Data are checked again by
 * themselves whenever they change.
 *
 * Signals:
 *   changed        some table's data are others
 *   state-changed  a check has begun or ended, or the results no longer hold */
#pragma once

#include "app/assay-document.h"
#include "workspace/marks.h"
#include "workspace/workspace.h"

#define ASSAY_TYPE_SESSION (assay_session_get_type())
G_DECLARE_FINAL_TYPE(AssaySession, assay_session, ASSAY, SESSION, GObject)

typedef enum {
    ASSAY_CHECK_NOT_STARTED,
    ASSAY_CHECK_RUNNING,
    ASSAY_CHECK_DONE,
    ASSAY_CHECK_FAILED,
    ASSAY_CHECK_CANCELLED,
    ASSAY_CHECK_OUTDATED, /* a file has changed on disk */
    ASSAY_CHECK_STALE,    /* a file has yet to be read for the fields as they are */
} AssayCheckState;

AssaySession *assay_session_new(AssayDocument *document);
AssayDocument *assay_session_get_document(AssaySession *self);

/* Whoever changes it calls the second. */
AssayWorkspace *assay_session_get_workspace(AssaySession *self);
void assay_session_touch(AssaySession *self);

/* The same, after a change to the preferences. */
void assay_session_apply_preferences(AssaySession *self);

/* Unsaved edits are kept for after a crash, until they are saved or the window is left. Call the first when they were
 * saved. `half_typed`, which may be NULL, is kept in place of its table's data until the next call or change. */
void assay_session_keep_edits(AssaySession *self, const AssayTableData *half_typed);
void assay_session_give_up_edits(AssaySession *self);

/* Leaves what is kept as a crash would, so that it comes back with the same files. */
void assay_session_set_edits_aside(AssaySession *self);

/* The table's data. If that is NULL, they are being read, and "changed" follows. */
const AssayTableData *assay_session_get_table(AssaySession *self, AssayId table);
AssayLinks *assay_session_get_links(AssaySession *self);

/* While a page that shows findings is in view, a change to the project starts a check too. */
void assay_session_watch(AssaySession *self, GtkWidget *page);

/* A check that the user has asked for, by Validate or by opening files. */
void assay_session_check(AssaySession *self);
void assay_session_cancel(AssaySession *self);

/* Looks whether files have changed on disk, which is also noticed by itself. */
void assay_session_look_at_files(AssaySession *self);

AssayCheckState assay_session_get_state(AssaySession *self);
bool assay_session_was_asked(AssaySession *self);
double assay_session_get_fraction(AssaySession *self);
const GError *assay_session_get_error(AssaySession *self);

/* NULL unless they hold for the data and the rules as they are. */
AssayResults *assay_session_get_results(AssaySession *self);

/* From the latest results, which may be from before the last edits; or NULL. */
AssayMarks *assay_session_dup_marks(AssaySession *self, const AssayTableData *data);

/* assay-session-edit.c */

/* Applies a layer that was made for these data, or shows why there is none. */
bool assay_session_edit(AssaySession *self, const AssayTableData *data, const AssayLayer *layer, const GError *error);

/* Keeps a layer that is not applied yet for after a crash: in the sketch, if it would change the project. NULL
 * withdraws the last. */
void assay_session_sketch_edit(AssaySession *self, AssayDocument *sketch, const AssayTableData *data,
                               const AssayLayer *layer);

typedef struct {
    AssayLayer *(*make)(void *input, AssayProgress *progress, GError **error);
    GDestroyNotify free_input;
} AssaySlowEdit;

/* The same for a layer that is made in a thread. `widget` is any in the window. */
void assay_session_edit_slowly(AssaySession *self, void *widget, const AssayTableData *data, const AssaySlowEdit *kind,
                               void *input);
