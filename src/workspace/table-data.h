/* A table's data at one moment: a feed, with its columns paired with the fields and the edits over it. It never
 * changes, so any thread may use it. */
#pragma once

#include "read/layer.h"
#include "workspace/feed.h"

/* The fields come first, in their order, and then the file's columns that feed none. */
typedef struct {
    const char *name;
    const AssayField *field; /* or NULL */
    int column;              /* in the source; negative as in AssayColumnMap */
} AssayDataColumn;

typedef struct {
    AssayProject *project;
    const AssayTable *table;
    AssayFeed *feed;
    GPtrArray *layers; /* their keys are the ids of fields */
    AssaySource *source;
    GArray *columns;
    GPtrArray *labels;

    bool is_counted;  /* if not, only the first records are at hand */
    AssayRecord last; /* deleted or not */
    AssayRecord n_deleted;
} AssayTableData;

/* `layers` may be NULL. `choices` say which column feeds which field. */
AssayTableData *assay_table_data_new(const AssayProject *project, const AssayTable *table, AssayFeed *feed,
                                     const GPtrArray *layers, AssayPairs choices);
AssayTableData *assay_table_data_ref(const AssayTableData *data);
void assay_table_data_unref(AssayTableData *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayTableData, assay_table_data_unref)

static inline const AssayDataColumn *assay_table_data_column(const AssayTableData *data, size_t place) {
    return &g_array_index(data->columns, AssayDataColumn, place);
}

static inline AssayRecord assay_table_data_count(const AssayTableData *data) {
    return data->last - data->n_deleted;
}

/* A steward's edits of the rows that the project holds change the project. */
bool assay_table_data_is_in_project(const AssayTableData *data);

/* Why the user may not do so, as a sentence; NULL if they may. */
const char *assay_table_data_forbids_cell(const AssayTableData *data, AssayRecord record, size_t column);
const char *assay_table_data_forbids_rows(const AssayTableData *data);

/* For data that are in the project: its `rows` after one more layer. */
json_t *assay_table_data_edit_rows(const AssayTableData *data, const AssayLayer *layer);

/* Fills the cells of one of the data's columns, from a batch of its source. */
void assay_table_data_read(const AssayTableData *data, const AssayBatch *batch, size_t column, AssayCells *cells);

/* Scans the records that are at hand. Blocks. */
bool assay_table_data_scan(const AssayTableData *data, const AssayScan *scan, GError **error);

/* Returning false ends the fetch. */
typedef bool (*AssayCellFunc)(AssayRecord record, AssayText text, void *data);

/* One column's cells of these records, which ascend. Deleted ones are passed over. Blocks. */
bool assay_table_data_fetch_cells(const AssayTableData *data, const AssayRecord *records, size_t count, size_t column,
                                  AssayCellFunc func, void *user_data, GError **error);

/* Leaves `cell` as it is if the record is deleted. */
bool assay_table_data_dup_cell(const AssayTableData *data, AssayRecord record, size_t column, char **cell,
                               GError **error);

/* The first record that stands in a spreadsheet's row or below it, or else the last. */
AssayRecord assay_table_data_find_row(const AssayTableData *data, uint32_t row);

/* Whether any layer sets the cell. */
bool assay_table_data_is_edited(const AssayTableData *data, AssayRecord record, size_t column);

/* Whether both have the same cells for the same fields, though one may know more of its records. */
bool assay_table_data_equal(const AssayTableData *a, const AssayTableData *b);

/* Whether a field has no column while the file has one to spare. */
bool assay_table_data_lacks_columns(const AssayTableData *data);
