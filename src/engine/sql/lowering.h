/* Computes expressions of a statement for the records of one of its tables, or for the rows of a summary. */
#pragma once

#include "engine/sql/query-run.h"
#include "engine/sql/summary.h"

/* A field as SQL sees it in the table's profile. */
const AssayNode *assay_sql_cell(const AssayTableRun *table, size_t place, AssayType type);

typedef struct AssayLowering AssayLowering;
typedef struct AssaySummarised AssaySummarised;
typedef struct AssayPlanner AssayPlanner;

struct AssayLowering {
    AssayQueryRun *query;
    AssayTableRun *table;
    GHashTable *nodes; /* by expression */

    /* For what is not the table's own; it gives NULL for the rest. May be NULL. */
    const AssayNode *(*look_up)(AssayLowering *lowering, const AssayExpr *expr);

    AssayTableRun *origin; /* the project's table that the rows come from */
    const AssayFrom *base; /* if its rows are kept and it is no summary */
    AssaySummarised *summarised;
    AssayPlanner *planner;
};

/* For the base of a view (query-shape.h). `filters` gets the view's conditions. */
AssayLowering assay_lowering_for(AssayQueryRun *query, const AssayFrom *view, AssayRowUse use, GPtrArray *filters);
void assay_lowering_clear(AssayLowering *lowering);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayLowering, assay_lowering_clear)

/* After a problem, these give a null. */
const AssayNode *assay_lowering_add(AssayLowering *lowering, const AssayExpr *expr);
const AssayNode *assay_lowering_resolve(AssayLowering *lowering, const AssayExpr *leaf); /* before any cast */
const AssayNode *assay_lowering_add_column(AssayLowering *lowering, const AssayFrom *from, size_t column);

/* These note what the rule depends on. The lists hold expressions; `twin_key` may be NULL. */
AssayExtract *assay_lowering_extract(AssayLowering *lowering, GPtrArray *filters, const GPtrArray *twin_key);
size_t assay_query_run_read(AssayQueryRun *query, AssayExtract *extract, const AssayNode *node);

/* summary-plan.c. For the groups of a view by some expressions, after some conditions. */
AssayLowering assay_lowering_for_groups(AssayQueryRun *query, const AssayFrom *view, const GPtrArray *conditions,
                                        const GPtrArray *key);
AssayLowering assay_lowering_for_summary(AssayQueryRun *query, const AssayQuery *summary, AssayRowUse use);
void assay_summarised_free(AssaySummarised *summarised);
