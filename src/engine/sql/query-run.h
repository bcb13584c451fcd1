/* One SQL rule's part in a run, whichever way it is computed. */
#pragma once

#include "engine/run-private.h"
#include "engine/shown-fields.h"
#include "engine/sql/budget.h"
#include "engine/sql/query-binding.h"
#include "engine/sql/summary.h"
#include "lang/sql/query-shape.h"

typedef struct AssayLookups AssayLookups;
typedef struct AssayGeneralQuery AssayGeneralQuery;

typedef struct {
    AssayExtract *extract;
    size_t column;
} AssayExtractColumn;

typedef struct {
    AssayStep step;
    AssayRun *run;
    AssayQueryBinding binding;
    AssayProblem problem; /* while it is planned */

    AssayRows *answer; /* rows without a record, then those of records if any output is kept */
    AssayShownFields shown;

    GPtrArray *tables;             /* that it reads */
    GArray *inputs;                /* AssayExtractColumn */
    AssayFirstFault view_fault;    /* in a summary or a join */
    atomic_bool has_given_up_join; /* see join-step.c */
    AssayBudget budget;
    AssayLookups *lookups; /* one of these two */
    AssayGeneralQuery *general;
} AssayQueryRun;

/* query-plan.c. Gives the rule its steps, or settles it as invalid or not run. */
void assay_plan_query(AssayRun *run, AssayRuleRun *rule);

/* After the passes, leaves all of a rule to SQLite if one of its joins was given up. True if that makes new steps. */
bool assay_replan_queries(AssayRun *run);

/* query-step.c. Takes over the binding. */
AssayQueryRun *assay_query_run_new(AssayRun *run, AssayRuleRun *rule, AssayQueryBinding *binding);

/* In all its tables; estimated for those that are not read yet. */
uint64_t assay_query_run_count_rows(const AssayQueryRun *query);
void assay_query_run_set_budget(AssayQueryRun *query);

/* Keeps a row of the result, with a value for each kept output. False if memory is short. */
bool assay_query_run_keep(AssayQueryRun *query, AssayRecord record, const AssayValue *values);

/* query-tables.c. A field as SQL sees it in the table's profile. */
const AssayNode *assay_sql_cell(const AssayTableRun *table, size_t place, AssayType type);

/* Computes expressions of a statement for the records of one of its tables, or for the rows of a summary. */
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
