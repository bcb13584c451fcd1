/* Rules of the usual shape (query-shape.h), on the vector engine. What they look up is extracted beforehand. */
#pragma once

#include "engine/sql/lowering.h"

typedef enum {
    ASSAY_PROBE_JOIN,
    ASSAY_PROBE_LEFT_JOIN,
    ASSAY_PROBE_EXISTS,
    ASSAY_PROBE_IN,
    ASSAY_PROBE_VALUE,     /* of the only match */
    ASSAY_PROBE_AGGREGATE, /* the same, but it has a value without a match too */
} AssayProbeKind;

/* Finds rows of an extract for each record. Nodes are in the program of the rule's table. */
typedef struct {
    AssayProbeKind kind;
    size_t id;
    AssayExtract *extract;
    GArray *columns;       /* of the extract, which must equal */
    GPtrArray *keys;       /* these nodes */
    GPtrArray *conditions; /* that a match must meet as well */
    GPtrArray *filters;    /* that follow a join */
    const AssayNode *value;
    const AssayRowIndex *index;
} AssayProbe;

/* What a slot node stands for: a column of a probe's match, or the answer of a sub-select. */
typedef struct {
    const AssayProbe *probe;
    size_t column; /* SIZE_MAX for the answer */
} AssaySlot;

struct AssayLookups {
    AssayQueryRun *query;
    GPtrArray *filters; /* before any join */
    GPtrArray *joins;
    GPtrArray *probes; /* the joins and the others, by id */
    GArray *slots;
    GPtrArray *kept;                   /* the nodes of the answer's columns */
    const AssayExtract *joined;        /* gets every match, in the place of the answer; may be NULL */
    atomic_int_least64_t *effort_left; /* in rows that joins hand on; NULL for no limit */
};

/* lookups-plan.c. `parts` are those of the shape, and `step` gets to wait for the views. From then on, the lowering
 * gives slots for what is looked up, and has a planner for that. */
AssayLookups *assay_lookups_plan(AssayLowering *lowering, const GArray *parts, AssayRowUse use, AssayStep *step);
void assay_lookups_free(AssayLookups *lookups);
void assay_planner_free(AssayPlanner *planner);

/* For a rule that has the shape as a whole. */
AssayLookups *assay_lookups_plan_rule(AssayQueryRun *query, const GArray *parts);

/* lookups-run.c. The rows that are flagged mean nothing after a fault, or once budget or effort has run out. */
void assay_lookups_prepare(const AssayLookups *lookups, const AssayProgress *progress);
AssayFault assay_lookups_run(const AssayLookups *lookups, AssayFrame *frame, AssayMask *flagged, size_t *fault_row);

/* join-step.c. Keeps the rows that the lowering's base has after its joins and these filters. */
AssayExtract *assay_lowering_join(AssayLowering *lowering, GPtrArray *filters);
