#pragma once

#include "engine/run.h"
#include "engine/step.h"
#include "model/catalog.h"

/* The results, and all that is needed to describe their findings. */
typedef struct {
    AssayResults results;
    unsigned n_workers;
    int64_t now;
    AssayArena arena;
    const AssayValue *parameters; /* NULL if they have no values, when only checking */
    GStrv date_spellings;
    GPtrArray *input_paths; /* of the delivery, whether they were read or not */
    AssayReferences *references;
    AssaySqlOptions sql;
    AssayCatalog *catalog;   /* made for the first SQL rule */
    AssayTableRun *no_table; /* for the rules about parameters */
    GPtrArray *tables;       /* the project's in order, then those of other projects */
    GHashTable *by_table;    /* the first of those for each AssayTable */
    guint n_form_outcomes;
    bool is_partial; /* enabled rules were left out, so it cannot be ready */
} AssayRun;

/* results.c */
AssayRun *assay_run_new(const AssayProject *project, unsigned n_workers);
void assay_run_conclude(AssayRun *run);

static inline AssayRuleRun *assay_run_rule(const AssayRun *run, size_t place) {
    return run->results.outcomes->pdata[place];
}

/* plan.c. Makes a table run for each table and a rule run for each rule. */
void assay_run_lay_out(AssayRun *run);

/* Gives the rule its step, or settles it as invalid or not run. False if reference data cannot be read. */
bool assay_run_plan_rule(AssayRun *run, AssayRuleRun *rule, GError **error);

/* Flags each record whose cells in these fields are those of none of its table's prefilled rows. */
bool assay_run_plan_fixed_cells(AssayRun *run, AssayRuleRun *rule, const GArray *places, GError **error);

/* Only finds out whether it is valid. */
void assay_run_check_rule(AssayRun *run, AssayRuleRun *rule);

/* form.c. Adds the findings about a table's columns, and the step for its rows. */
void assay_run_check_form(AssayRun *run, AssayTableRun *table);

/* For data that replace a table's fixed rows: its read-only fields must have stayed as they were. */
bool assay_run_check_fixed_cells(AssayRun *run, AssayTableRun *table, GError **error);

/* decimal-mark.c. In a file that may have decimal commas, the first unambiguous number decides. */
bool assay_run_settle_decimal_mark(AssayRun *run, AssayTableRun *table, const AssayProgress *progress, GError **error);

/* passes.c. Scans the tables, parents before children, and settles the rules that have steps. */
bool assay_run_passes(AssayRun *run, AssayProgress *progress, GError **error);
void assay_run_parameter_steps(AssayRun *run);
