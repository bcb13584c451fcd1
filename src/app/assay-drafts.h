/* Copies of unsaved projects in the user's state folder, which outlive a crash. A draft is locked for as long as
 * some window has it. Writing and removing happen in a thread, in the order in which they were asked for. */
#pragma once

#include "model/project.h"

typedef struct AssayDraftFile AssayDraftFile;

/* It has no file until it is written. */
AssayDraftFile *assay_draft_file_new(void);

/* `stamp` is that of the project's own file, and may be NULL. */
void assay_draft_file_write(AssayDraftFile *draft, const AssayProject *project, const char *stamp);
void assay_draft_file_remove(AssayDraftFile *draft);

/* Lets go of the draft, whose file stays. */
void assay_draft_file_free(AssayDraftFile *draft);

/* Waits for all that was asked for. */
void assay_drafts_flush(void);

typedef struct {
    AssayDraftFile *draft; /* may be stolen */
    AssayProject *project;
    char *stamp;
} AssayLeftover;

/* The drafts that no window has, as a list of AssayLeftover that holds their locks. Blocks, on any thread. */
GPtrArray *assay_drafts_find_leftovers(void);
