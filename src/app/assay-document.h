/* The project that a window shows. A window keeps one document for life, so pages connect to it once.
 *
 * Signals, none with arguments but the last two:
 *   opened          another project took the place of the old one, and ids mean nothing any more; "changed" follows
 *   changed         there is a new current version: an edit, undo, redo, opening, or saving under another name
 *   table-selected  the sidebar's table is another one
 *   settle          a command is about to run or the window to close: commit what is half typed
 *   typed           what is half typed has changed
 *   sketch          a document that nobody sees: commit to that what is half typed, and leave the controls alone
 *   toast           an AdwToast for the window to show
 * Properties, to bind to: "modified", and "editable", which is false for a project for reporters. */
#pragma once

#include <adwaita.h>

#include "model/edit.h"
#include "workspace/loaded-data.h"

#define ASSAY_TYPE_DOCUMENT (assay_document_get_type())
G_DECLARE_FINAL_TYPE(AssayDocument, assay_document, ASSAY, DOCUMENT, GObject)

/* It starts with an empty project. */
AssayDocument *assay_document_new(void);

/* Starts afresh with this project, as saved or as work that is not yet in any file. */
void assay_document_open(AssayDocument *self, const AssayProject *project, bool is_saved);

/* Never NULL. It lasts until the next change; take a reference to keep it or to give it to a thread. */
const AssayProject *assay_document_get_project(AssayDocument *self);

/* A draft of the current version, for the caller to release. */
AssayProject *assay_document_draft(AssayDocument *self);

/* Makes the draft current, as one undo step with a title such as "Rename Field". The caller still
 * releases it, and must not change it again. On failure nothing changes. */
bool assay_document_commit(AssayDocument *self, AssayProject *draft, const char *title, GError **error);

/* The same, but a failure is shown in a toast. */
bool assay_document_apply(AssayDocument *self, AssayProject *draft, const char *title);

void assay_document_settle(AssayDocument *self);
void assay_document_note_typing(AssayDocument *self);

/* A new document that is as this one would be with all that is half typed, as far as that is valid. */
AssayDocument *assay_document_sketch(AssayDocument *self);

/* Has a dialog hear of "sketch", as the first argument, for as long as it is open. */
void assay_document_sketch_from(AssayDocument *self, void *dialog, GCallback add_to_sketch);

/* NULL if there is no such step. */
const char *assay_document_get_undo_title(AssayDocument *self);
const char *assay_document_get_redo_title(AssayDocument *self);
void assay_document_undo(AssayDocument *self);
void assay_document_redo(AssayDocument *self);

/* This version, which edits may have followed since, is now in that file. The file is the project's from then on. */
void assay_document_mark_saved(AssayDocument *self, const AssayProject *version, const char *path);

/* For when the file no longer holds the version that was saved. */
void assay_document_mark_unsaved(AssayDocument *self);

bool assay_document_is_modified(AssayDocument *self);
bool assay_document_is_editable(AssayDocument *self);

/* The project's name, or else its file's. */
char *assay_project_dup_title(const AssayProject *project);
char *assay_document_dup_title(AssayDocument *self);

/* The table that is selected in the sidebar; NULL only if the project has none. */
const AssayTable *assay_document_get_table(AssayDocument *self);
void assay_document_select_table(AssayDocument *self, AssayId table);

/* NULL while nothing is loaded. The Data page sets it; the document takes its own reference. */
AssayLoadedData *assay_document_get_data(AssayDocument *self);
void assay_document_set_data(AssayDocument *self, AssayLoadedData *data);

/* Toasts. The text is plain, not markup. An error is red; the Undo button goes with the next change. */
void assay_document_toast(AssayDocument *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
void assay_document_toast_error(AssayDocument *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
void assay_document_toast_undo(AssayDocument *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* For a dialog with toasts of its own. */
AdwToast *assay_error_toast_new(const char *text);

/* Takes over a toast of the caller's own making, such as one with a button. */
void assay_document_add_toast(AssayDocument *self, AdwToast *toast);
