/* Rows that were entered twice: every cell is the same, in the columns that feed no field too. */
#pragma once

#include "workspace/table-data.h"

/* Whether another of the records, which ascend, is the same as this one. Blocks. */
bool assay_has_twin(const AssayTableData *data, AssayRecord record, const AssayRecord *records, size_t count,
                    AssayProgress *progress);

/* Adds the deletion of each of the records that is the same as an earlier one of them. Blocks. */
bool assay_delete_twins(const AssayTableData *data, const AssayRecord *records, size_t count, AssayLayer *layer,
                        AssayProgress *progress, GError **error);
