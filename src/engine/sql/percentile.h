/* Medians and percentiles of SQL, found without sorting. */
#pragma once

#include "base/workers.h"
#include "engine/sql/rows.h"

/* Each row has the call's arguments, of which the first is not null, and there is at least one. The result arrives with
 * its type set, and means nothing once cancelled. */
AssayFault assay_find_percentile(const AssayExpr *call, const AssayDatum *const *rows, size_t count,
                                 const AssayProgress *progress, AssayValue *result);
