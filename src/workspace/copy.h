/* Saves edits to a copy that reads as the edited data do: a workbook, a CSV file, or a ZIP of CSV files. */
#pragma once

#include "base/output.h"
#include "workspace/workspace.h"

typedef struct {
    GPtrArray *tables; /* AssayTableData: edited ones, and those from the same files, which the copy then replaces */
    char decimal_mark; /* as in the run */
} AssayCopy;

/* NULL if nothing is edited. */
AssayCopy *assay_copy_new(AssayWorkspace *workspace);
void assay_copy_free(AssayCopy *copy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayCopy, assay_copy_free)

/* Such as "samples (edited).csv", of the originals' kind. The folder, which may be NULL, has no file of that name. */
char *assay_copy_propose_name(const AssayCopy *copy, const char *folder);

/* What the originals hold that the copy will not, a line for each. The array ends in NULL. */
GPtrArray *assay_copy_list_omissions(const AssayCopy *copy, const AssayWorkspace *workspace);

/* Whether a copy of this name can hold more than one table. */
bool assay_copy_path_takes_several(const char *path);

/* Blocks; whole or not at all. The path's extension says what is written. */
bool assay_copy_save(const AssayCopy *copy, const char *path, AssayProgress *progress, GError **error);

/* Notes that the edits are saved, and how the copy is read when it is opened. */
void assay_workspace_note_copy(AssayWorkspace *workspace, const AssayCopy *copy, const char *path);

/* copy-workbook.c. The caller commits the output. */
bool assay_copy_fits_workbook(const AssayCopy *copy, GError **error);
bool assay_copy_write_workbook(const AssayCopy *copy, AssayOutput *output, AssayProgress *progress, GError **error);
