/* Computes a program's nodes over a batch. */
#pragma once

#include "engine/frame.h"

typedef struct AssayEval AssayEval;

struct AssayEval {
    AssayFrame *frame;
    AssayArena *arena; /* for results */
    AssayVector *(*fill_slot)(AssayEval *eval, const AssayNode *node, const AssayMask *needed);
    AssayFault fault;
    size_t fault_row;
};

/* A result holds for the `needed` rows, and says nothing of the others. AND, OR, CASE and COALESCE
 * go from left to right and need an argument only where it matters, so a fault counts only there.
 * NULL or false on a fault. */

/* For a value that is kept or serves as a key, where a number with too many digits is a fault as well. */
AssayVector *assay_eval_exactly(AssayEval *eval, const AssayNode *node, const AssayMask *needed);
bool assay_eval_all(AssayEval *eval, const GPtrArray *nodes, const AssayMask *needed, AssayVector **results);

/* These narrow the rows to those where the node is known and has this value, or where all the nodes are true. */
bool assay_eval_keep(AssayEval *eval, const AssayNode *node, bool wanted, AssayMask *rows);
bool assay_eval_filters(AssayEval *eval, const GPtrArray *nodes, AssayMask *rows);

/* eval-call.c. A call whose arguments are all computed. */
AssayVector *assay_eval_call(AssayEval *eval, const AssayNode *node, AssayVector *const *args, const AssayMask *needed);
