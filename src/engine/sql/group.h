/* Computes an aggregate or window function over the rows of one group. */
#pragma once

#include "base/workers.h"
#include "engine/sql/aggregate.h"
#include "engine/sql/rows.h"

/* A call, and the columns that hold what it takes from each row. */
typedef struct {
    const AssayExpr *expr;
    const size_t *inputs; /* its arguments, null where FILTER rules a row out, and then its sort keys */
    size_t n_inputs;
    const size_t *order; /* for each sort key of its window */
} AssayGroupCall;

typedef struct {
    const AssayRows *table;
    const AssayDatum *const *rows;
    size_t n_rows;
    AssayArena *arena; /* for results */
    const AssayProgress *progress;
} AssayGroup;

/* The aggregate is the call's, and may hold anything. Unless it is NULL, `is_repeat` tells which rows to pass over. */
AssayFault assay_group_aggregate(const AssayGroup *group, const AssayGroupCall *call, AssayAggregate *aggregate,
                                 const bool *is_repeat, AssayDatum *result);

/* Gives a result for each row. Rows that the window's order leaves tied stay as they are. */
AssayFault assay_group_window(const AssayGroup *group, const AssayGroupCall *call, AssayAggregate *aggregate,
                              AssayDatum *results);
