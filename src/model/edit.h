/* Changes to a project. They are made on a draft, which shares with the original all that it
 * leaves alone. Take a draft from a history (history.h) to make the change undoable. */
#pragma once

#include "model/project.h"

AssayProject *assay_project_draft(const AssayProject *project);

/* A draft with this rule alone, enabled. The rule need not be in the project. */
AssayProject *assay_project_isolate(const AssayProject *project, const AssayRule *rule);

/* Each gives the draft's own copy of an item, to change in place; NULL for an unknown id.
 * Change names with the functions below, which keep the rest in step. */
AssayTable *assay_draft_edit_table(AssayProject *draft, AssayId table);
AssayField *assay_draft_edit_field(AssayProject *draft, AssayId table, AssayId field);
AssayRule *assay_draft_edit_rule(AssayProject *draft, AssayId rule);

/* edit-rename.c. Links, rules, conditions and messages follow the new name. */
void assay_draft_rename_table(AssayProject *draft, AssayId table, const char *dataset, const char *name);
void assay_draft_rename_field(AssayProject *draft, AssayId table, AssayId field, const char *name);
void assay_draft_rename_fields(AssayProject *draft, AssayId table, const char *const *names); /* one for each */
void assay_draft_rename_parameter(AssayProject *draft, AssayId parameter, const char *name);

/* edit-schema.c. Prefilled rows stay in step with their fields. A name that is taken gets a number. */
AssayId assay_draft_add_table(AssayProject *draft, const char *name);

/* The copy follows the original, and has copies of its rules. */
AssayId assay_draft_duplicate_table(AssayProject *draft, AssayId table);

/* Its own rules go with it. Other rules and links that need it stay, and are invalid until mended. */
void assay_draft_delete_table(AssayProject *draft, AssayId table);
void assay_draft_move_table(AssayProject *draft, AssayId table, guint place);

/* Takes over the field. */
AssayId assay_draft_insert_field(AssayProject *draft, AssayId table, AssayField *field, guint place);

/* A copy is no part of the key. */
AssayId assay_draft_copy_field(AssayProject *draft, AssayId table, const AssayField *original, guint place);
AssayId assay_draft_duplicate_field(AssayProject *draft, AssayId table, AssayId field);
void assay_draft_delete_field(AssayProject *draft, AssayId table, AssayId field);
void assay_draft_move_field(AssayProject *draft, AssayId table, AssayId field, guint place);

AssayId assay_draft_add_parameter(AssayProject *draft);

/* A code for a manual rule that no rule has yet. */
char *assay_project_propose_code(const AssayProject *project);

/* A unique constraint other than `rule` on the same fields of the same table, or NULL. */
const AssayRule *assay_project_find_same_unique(const AssayProject *project, const AssayRule *rule);

/* edit-paths.c. Gives the project another file; the paths in it go on leading where they did. */
void assay_draft_relocate(AssayProject *draft, const char *path);

/* An absolute path as the project would hold it: relative to its file, if it has one. */
char *assay_project_shorten_path(const AssayProject *project, const char *path);

/* edit.c. Checks the draft and brings its automatic rules in line with its schema. Every code is saved
 * from then on, so that later changes to the schema do not renumber rules. */
bool assay_draft_finish(AssayProject *draft, GError **error);
