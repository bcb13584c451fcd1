/* Guesses which columns are fields under other names, for the user to confirm. */
#pragma once

#include "workspace/table-data.h"

/* From field to column, for those that are each other's nearest, such as “site_id” and “Site ID”, or “depth” and
 * “Depht (m)”. Among very many names it finds none. The caller frees them. */
AssayPairs assay_pair_names(const GPtrArray *fields, const GPtrArray *columns);

/* The same for the fields that have neither a column nor a choice, and the columns that feed no field. */
AssayPairs assay_propose_pairs(const AssayTableData *data);
