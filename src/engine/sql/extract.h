/* What SQL needs of a table, kept in memory while the table is read: some records, and some values made from each.
 * Rules that need the same records share one extract. */
#pragma once

#include "engine/eval.h"
#include "engine/sql/row-index.h"
#include "engine/step.h"

typedef struct AssayExtract AssayExtract;

/* The records for which all the nodes of `filters` are true. With nodes in `twin_key`, just those of them that have the
 * same values there as another; these take a second pass. The table owns the extract. */
AssayExtract *assay_extract_of(AssayTableRun *table, GPtrArray *filters, GPtrArray *twin_key, unsigned n_workers);

/* One that takes no records itself, but is given them by another step of the table, each as often as that likes. */
AssayExtract *assay_extract_fed_by(AssayTableRun *table, const AssayStep *feeder, unsigned n_workers);

/* Gives about how much memory the rows take. */
size_t assay_extract_keep(const AssayExtract *extract, AssayEval *eval, const AssayMask *rows);

/* For the feeder, when it finishes. */
void assay_extract_drop_rows(const AssayExtract *extract);

const AssayStep *assay_extract_step(const AssayExtract *extract);

/* The column that holds a node's values. */
size_t assay_extract_column(AssayExtract *extract, const AssayNode *node);

/* These are for after its pass, on any thread. */
const AssayRows *assay_extract_rows(const AssayExtract *extract);
const AssayRowIndex *assay_extract_index(AssayExtract *extract, const size_t *columns, size_t n_columns,
                                         const AssayProgress *progress);

/* Why a column has not all its values, as a sentence; NULL if it has. Column 0 stands for the choice of records. */
char *assay_extract_explain_fault(const AssayExtract *extract, size_t column);
