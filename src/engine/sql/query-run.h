/* One SQL rule's part in a run, whichever way it is computed. */
#pragma once

#include "engine/run-private.h"
#include "engine/shown-fields.h"
#include "engine/sql/budget.h"
#include "engine/sql/extract.h"
#include "engine/sql/query-binding.h"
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
