/* Results never change, but reading a field in a new way changes a table run. So whatever goes over
 * the data after a run does it in a run of its own. */
#pragma once

#include "engine/run-private.h"
#include "engine/table-scan.h"

/* The same project, parameters and data, read in the same way, with no rule planned yet. Its outcomes
 * are the project's rules in order. It must be released before `earlier`. */
AssayRun *assay_run_fork(const AssayRun *earlier);

/* The same for one of its tables alone. */
AssayTableRun *assay_table_run_fork(const AssayRun *earlier, size_t place, AssayReferences *references);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayTableRun, assay_table_run_free)

static inline void assay_run_unref(AssayRun *run) {
    assay_results_unref(&run->results);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayRun, assay_run_unref)

/* Goes over as much of a table as the run did. Being cancelled is an error. */
bool assay_table_run_scan(const AssayTableRun *table, unsigned n_workers, AssayFrameFunc func, void *data,
                          AssayProgress *progress, GError **error);
