/* Rules of any shape. SQLite joins, groups and sorts; the values, and all that computes with them, are the engine's. */
#pragma once

#include "engine/sql/query-run.h"

/* general-plan.c. SQLite gets the views that are marked in the statement as tables. Sets the query's problem if it
 * cannot run the rest. */
AssayGeneralQuery *assay_general_query_plan(AssayQueryRun *query);
void assay_general_query_free(AssayGeneralQuery *general);

/* general-run.c. Flags records and fills the answer. It gives a reason if it could not, unless the budget has one. */
char *assay_general_query_run(AssayQueryRun *query, const AssayProgress *progress);
