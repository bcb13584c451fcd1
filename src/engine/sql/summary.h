/* The groups of an extract, or its rows with their windows, as a table of their own. When the extract is whole, all
 * workers compute them, and run that table's steps over them batch by batch. */
#pragma once

#include "engine/sql/extract.h"
#include "engine/sql/group.h"

typedef struct AssaySummary AssaySummary;

typedef struct {
    AssayExtract *extract;
    GArray *key;     /* the columns that make a group; with none, there is one even without rows */
    bool keeps_rows; /* for windows */
    AssayTableRun *table;
    unsigned n_workers;
    AssayFirstFault *fault;
} AssaySummaryPlan;

/* It takes over the key and the table, which has no fields. `base` is the extract's table, and owns the summary. */
AssaySummary *assay_summary_new(AssayTableRun *base, AssaySummaryPlan plan);

/* These give nodes of the summary's table. A group has the values of its first row. */
const AssayNode *assay_summary_column(AssaySummary *summary, size_t column, AssayType type);
const AssayNode *assay_summary_call(AssaySummary *summary, AssayGroupCall call);
