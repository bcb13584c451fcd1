/* The shapes of SELECT that the vector engine computes itself.
 *
 * A view is some of the rows of one table and values made from each, or the same of a summary. A summary is the
 * groups of a view, or those or its rows with their windows. Where rows are counted, DISTINCT makes a summary too;
 * elsewhere it does not matter.
 *
 * Most rules are the records of one table that are left after filters and lookups in views. Such a rule can be
 * answered batch by batch, while that table is read. */
#pragma once

#include "lang/sql/query.h"

typedef enum {
    ASSAY_ROWS_SOUGHT,
    ASSAY_ROWS_COUNTED,
    ASSAY_ROWS_KEPT, /* counted, and not needed before all tables are read; so the table may have joins and lookups */
} AssayRowUse;

/* A list before IN takes an index for each choice of its parts. */
#define ASSAY_MOST_PARTS_BEFORE_IN 4

bool assay_query_is_view(const AssayQuery *query, AssayRowUse use);

static inline bool assay_query_is_summary(const AssayQuery *view, AssayRowUse use) {
    return view->is_grouped || view->windows->len > 0 || (view->is_distinct && use != ASSAY_ROWS_SOUGHT);
}

/* The table, join or summary under a view. `filters` gets the conditions on the way there, innermost first. */
const AssayFrom *assay_view_base(const AssayFrom *view, AssayRowUse use, GPtrArray *filters);

/* The table whose records the rows of a view come from. */
const AssayFrom *assay_view_first_table(const AssayFrom *view);

/* A filter, or a join with a view. */
typedef struct {
    AssayFrom *joined;    /* NULL for a filter */
    AssayExpr *condition; /* of a join; may be NULL */
    GPtrArray *filters;   /* those that follow an inner join may hold its keys; NULL for an outer one */
    bool keeps_unmatched;
} AssayShapePart;

/* Lists the parts, in order, of a statement whose used parts are marked and whose output `record` gives records
 * of a table. NULL if it has another shape. Each of its sub-selects is a view, or filters one by the record in hand;
 * one that gives a value may also aggregate the rows of a view that equal the record in some way. */
GArray *assay_statement_lookup_shape(const AssayStatement *statement, size_t record);

/* The same for the base of a view whose rows are kept, and its filters. The records are those of its first table. */
GArray *assay_view_lookup_shape(const AssayFrom *base, GPtrArray *filters);

/* Which side of an equality is made from this source alone, while the other has nothing of it and no SELECT. */
bool assay_expr_find_key_side(const AssayExpr *condition, const AssayFrom *source, size_t *side);
