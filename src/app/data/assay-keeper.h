/* Keeps a session's unsaved edits safe from a crash, and from programs that rewrite their files. */
#pragma once

#include "app/assay-document.h"
#include "workspace/workspace.h"

typedef struct AssayKeeper AssayKeeper;

/* Failures show as the document's toasts. */
AssayKeeper *assay_keeper_new(AssayDocument *document);

/* The edits are given up. */
void assay_keeper_free(AssayKeeper *keeper);

/* Both start afresh. The first removes what was kept, and the second leaves it to be recovered. They block. */
void assay_keeper_give_up(AssayKeeper *keeper);
void assay_keeper_set_aside(AssayKeeper *keeper);

/* After edits were made, undone, saved or dropped. `half_typed`, or NULL, stands in for its table's data. */
void assay_keeper_follow(AssayKeeper *keeper, AssayWorkspace *workspace, const AssayTableData *half_typed);

void assay_keeper_announce_recovery(AssayDocument *document);
