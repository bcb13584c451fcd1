/* What is known of a whole column after its pass. The rules about one column share it. Ill-typed cells count as
 * filled in, but have no value. */
#pragma once

#include "engine/expect/expectations.h"
#include "engine/expect/moments.h"
#include "engine/expect/series.h"
#include "engine/expect/tally.h"

typedef enum {
    ASSAY_NEEDS_COUNTS = 0,
    ASSAY_NEEDS_EXTREMES = 1 << 0,
    ASSAY_NEEDS_MOMENTS = 1 << 1,
    ASSAY_NEEDS_TALLY = 1 << 2,
    ASSAY_NEEDS_SERIES = 1 << 3,
    ASSAY_NEEDS_RECORDS = 1 << 4, /* in the series */
} AssayNeeds;

typedef struct {
    AssayType type;
    uint64_t n_filled;
    uint64_t n_values;
    AssayValue min; /* null if there are no values */
    AssayValue max;
    AssayMoments *moments;
    AssayTally *tally;
    AssaySeries *series;
} AssayColumnSummary;

typedef struct AssaySummaryStep AssaySummaryStep;

/* The step of a rule about the call's first field. */
typedef struct {
    AssayExpectStep base;
    AssaySummaryStep *source;
    AssayNeeds needs;
} AssayColumnStep;

typedef struct {
    AssayStepClass base; /* its `finish` is assay_column_step_finish() */

    /* The summary is gone after the last rule has had it. */
    void (*conclude)(AssayColumnStep *step, const AssayColumnSummary *summary);
} AssayColumnStepClass;

AssayColumnStep *assay_column_step_new(const AssayColumnStepClass *klass, size_t size, const AssayExpectCall *call,
                                       AssayNeeds needs);
void assay_column_step_finish(AssayStep *step, const AssayProgress *progress);

/* Goes back to the data for the plain spellings of values, by their first records. NULL, with the rule settled
 * as not run, if they cannot be read. */
GPtrArray *assay_column_step_spell(const AssayColumnStep *step, const AssayCount *values, size_t count);

/* A number of a series as a value of the column's type. */
AssayValue assay_series_value(AssayType type, AssayDecimal number);
