/* Keeps a session's unsaved edits safe from a crash, and from programs that rewrite their files. */
#pragma once

#include "app/assay-document.h"
#include "workspace/workspace.h"

typedef struct AssayKeeper AssayKeeper;

/* Failures show as the document's toasts. */
AssayKeeper *assay_keeper_new(AssayDocument *document);

/* The edits are given up. */
void assay_keeper_free(AssayKeeper *keeper);

/* After edits were made, undone, saved or dropped. */
void assay_keeper_follow(AssayKeeper *keeper, AssayWorkspace *workspace);

void assay_keeper_announce_recovery(AssayDocument *document);
