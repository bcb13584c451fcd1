/* What a user has loaded for a project, and has edited. It belongs to one thread and never blocks; what takes
 * time works on the parts of it that never change, and hands its outcome back. */
#pragma once

#include "workspace/loaded-data.h"
#include "workspace/stamps.h"

typedef struct AssayWorkspace AssayWorkspace;

AssayWorkspace *assay_workspace_new(const AssayProject *project);
void assay_workspace_free(AssayWorkspace *workspace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayWorkspace, assay_workspace_free)

/* Another version of the same project. */
void assay_workspace_set_project(AssayWorkspace *workspace, const AssayProject *project);
const AssayProject *assay_workspace_get_project(const AssayWorkspace *workspace);

/* To read and to change. After a change, call the second; it also saves them. */
AssayPreferences *assay_workspace_get_preferences(const AssayWorkspace *workspace);
bool assay_workspace_apply_preferences(AssayWorkspace *workspace, GError **error);

/* Lasts until the next change. NULL while a large prefilled table waits for assay_workspace_offer_prefilled(). */
const AssayTableData *assay_workspace_get_table(AssayWorkspace *workspace, AssayId id);

/* Takes what assay_feed_open_prefilled() gave, unless the table has changed meanwhile. */
void assay_workspace_offer_prefilled(AssayWorkspace *workspace, const AssayTable *table, AssayFeed *feed);

/* Whether the table has a file, edits, or was cleared: data of the user's own. */
bool assay_workspace_is_supplied(const AssayWorkspace *workspace, AssayId table);
bool assay_workspace_is_empty_on_purpose(const AssayWorkspace *workspace, const AssayTable *table);

/* Every AssayPart that was opened, and the table that one feeds, or NULL. */
const GPtrArray *assay_workspace_get_parts(const AssayWorkspace *workspace);
const AssayTable *assay_workspace_table_of(const AssayWorkspace *workspace, const AssayPart *part);

/* The feed of a table that has a file, or NULL. */
AssayFeed *assay_workspace_get_file(const AssayWorkspace *workspace, AssayId table);

/* Of any kind; NULL if none is open. */
AssayFeed *assay_workspace_peek_feed(const AssayWorkspace *workspace, AssayId table);

/* The parts take the place of all from the same files. Tables keep their feeds. `stamps` gives each
 * file's assay_stamp_file() from before it was read. */
void assay_workspace_add_parts(AssayWorkspace *workspace, const GPtrArray *parts, GHashTable *stamps);

/* What assay_stamp_references() gave before the latest check; NULL while one is under way. */
void assay_workspace_set_references(AssayWorkspace *workspace, GHashTable *stamps);

/* Whether the file that the table shows has changed on disk. */
bool assay_workspace_is_outdated(const AssayWorkspace *workspace, AssayId table);

/* The paths of the files that a verdict rests on: all, or those that have changed on disk. They are borrowed. */
GPtrArray *assay_workspace_list_files(const AssayWorkspace *workspace, bool if_changed);

/* Gives the table a file or, with NULL, takes it away. Edits stay only if the new feed has the same records. */
void assay_workspace_set_file(AssayWorkspace *workspace, AssayId table, AssayFeed *feed, bool has_same_records);

/* Drops the table's file and edits. A prefilled table gets its own rows back, unless they go too. */
void assay_workspace_delete(AssayWorkspace *workspace, AssayId id, bool with_prefilled);

/* Forgets the files of which no part feeds a table. */
void assay_workspace_forget_unused(AssayWorkspace *workspace);

/* Each table has its own steps. The layer is sealed and has a title. */
void assay_workspace_edit(AssayWorkspace *workspace, AssayId table, const AssayLayer *layer);

/* The step that would be taken; NULL if there is none. */
const AssayLayer *assay_workspace_peek_undo(const AssayWorkspace *workspace, AssayId table);
const AssayLayer *assay_workspace_peek_redo(const AssayWorkspace *workspace, AssayId table);
void assay_workspace_undo(AssayWorkspace *workspace, AssayId table);
void assay_workspace_redo(AssayWorkspace *workspace, AssayId table);

/* Of one table, or with 0 of any. */
bool assay_workspace_has_unsaved_edits(const AssayWorkspace *workspace, AssayId table);
GPtrArray *assay_workspace_list_unsaved(AssayWorkspace *workspace); /* AssayTableData */
void assay_workspace_mark_saved(AssayWorkspace *workspace, const AssayTableData *data);

/* Gives the tables that need no file the edits that a crash has left for them. False if there are none. */
bool assay_workspace_recover(AssayWorkspace *workspace);

/* Refuses the project's file, those that it refers to, and any that was opened. */
bool assay_workspace_check_output_path(const AssayWorkspace *workspace, const char *path, GError **error);

AssayLoadedData *assay_workspace_take_snapshot(AssayWorkspace *workspace);
