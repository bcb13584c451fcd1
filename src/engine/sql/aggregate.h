/* SQL's aggregates. They are exact wherever they can be. */
#pragma once

#include "base/workers.h"
#include "lang/sql/query.h"

typedef struct AssayAggregate AssayAggregate;

/* The other window functions look at single rows. */
bool assay_aggregate_computes(AssayOp op);

/* How many of its sort keys it takes after its arguments. One that collects also sees to DISTINCT itself. */
size_t assay_aggregate_count_keys(const AssayExpr *call);

/* The type of each value that it takes from a row. */
AssayType assay_aggregate_input_type(const AssayExpr *call, size_t place);

/* Once cancelled, its results mean nothing. */
AssayAggregate *assay_aggregate_new(const AssayExpr *call, const AssayProgress *progress);
void assay_aggregate_free(AssayAggregate *aggregate);

/* Forgets all rows. */
void assay_aggregate_reset(AssayAggregate *aggregate);

/* The least or greatest value is not copied, and cannot be taken out again. Otherwise, a window takes its oldest row
 * out again as it moves on. Rows whose first value is null do not count. */
AssayFault assay_aggregate_add(AssayAggregate *aggregate, const AssayValue *values);
AssayFault assay_aggregate_remove(AssayAggregate *aggregate, const AssayValue *values);

/* A text lasts until the next change. */
AssayFault assay_aggregate_result(AssayAggregate *aggregate, AssayValue *result);

/* About how much memory it holds. */
size_t assay_aggregate_size(const AssayAggregate *aggregate);
