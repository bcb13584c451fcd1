/* The data in the window and the choices for reading them, at one moment. Once shared they never change, so a
 * thread may run rules over them for as long as it holds a reference. */
#pragma once

#include "engine/run.h"
#include "workspace/table-data.h"

typedef struct {
    AssayDelivery *delivery;
    GStrv parameters; /* NAME=VALUE */
    GStrv date_spellings;
    char decimal_mark;
    AssayRecord sample;

    GHashTable *tables; /* from a table's id to the AssayTableData that are in the delivery */
    GPtrArray *notices; /* about files that went to no table */
    GError *error;      /* why some table's data cannot be checked */
    bool is_stale;      /* a file was read for other fields, and waits for assay_intake_refresh() */
} AssayLoadedData;

/* Takes over the delivery, and later frees whatever is put into the other members. */
AssayLoadedData *assay_loaded_data_new(AssayDelivery *delivery);
AssayLoadedData *assay_loaded_data_ref(AssayLoadedData *data);
void assay_loaded_data_unref(AssayLoadedData *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayLoadedData, assay_loaded_data_unref)

/* Options for assay_run() that borrow from the data. */
AssayRunOptions assay_loaded_data_options(const AssayLoadedData *data, AssayProgress *progress);

/* Runs all rules. Like a cancelled run, stale data give neither results nor an error. Blocks. */
AssayResults *assay_loaded_data_check(const AssayLoadedData *data, const AssayProject *project, AssayProgress *progress,
                                      GError **error);

/* Counts the records of the tables that no run has read to the end. Blocks. */
void assay_loaded_data_count(const AssayLoadedData *data, AssayProgress *progress);

/* Whether edits or paired columns make the data others than their files hold. */
bool assay_loaded_data_is_altered(const AssayLoadedData *data);

/* Drops a reference in a thread: the key indexes of a large run take a while to give back. */
void assay_results_release_soon(AssayResults *results);
