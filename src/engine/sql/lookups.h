/* Rules of the usual shape (query-shape.h), on the vector engine. What they look up is extracted beforehand. */
#pragma once

#include "engine/sql/query-run.h"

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
    GPtrArray *filters; /* before any join */
    GPtrArray *joins;
    GPtrArray *probes; /* the joins and the others, by id */
    GArray *slots;
    GPtrArray *kept; /* the nodes of the answer's columns */
};

/* lookups-plan.c. `parts` are those of the shape. */
AssayLookups *assay_lookups_plan(AssayQueryRun *query, const GArray *parts);
void assay_lookups_free(AssayLookups *lookups);

/* lookups-run.c */
void assay_lookups_prepare(const AssayLookups *lookups);
void assay_lookups_consume(AssayQueryRun *query, AssayFrame *frame);
