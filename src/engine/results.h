/* What a run found. Results never change, and any thread may read them. */
#pragma once

#include "model/project.h"

typedef enum { ASSAY_VERDICT_READY, ASSAY_VERDICT_BLOCKED, ASSAY_VERDICT_INCOMPLETE } AssayVerdict;

typedef enum { ASSAY_QUALITY_SUCCESS, ASSAY_QUALITY_FAILED, ASSAY_QUALITY_SKIPPED } AssayQuality;

typedef enum {
    ASSAY_STATUS_PASSED,
    ASSAY_STATUS_FAILED,
    ASSAY_STATUS_DISABLED,
    ASSAY_STATUS_INVALID,
    ASSAY_STATUS_NOT_RUN,
    ASSAY_STATUS_VALID, /* only from assay_check_rules() */
} AssayStatus;

typedef enum {
    ASSAY_SQL_COST_NONE,   /* it is no valid SQL rule */
    ASSAY_SQL_COST_LOW,    /* it shares the one pass over the data */
    ASSAY_SQL_COST_MEDIUM, /* it keeps columns in memory, and runs after the pass */
    ASSAY_SQL_COST_HIGH,   /* it recurses, or tries every pair of rows somewhere */
} AssaySqlCost;

typedef struct {
    const AssayRule *rule;
    const char *table; /* NULL for a rule about parameters */
    const char *field; /* or NULL */
    char *message;     /* with parameters filled in, and fields as <name> */
    bool message_has_fields;
    AssayStatus status;
    char *reason; /* why it is invalid or was not run */
    uint64_t failures;
    AssaySqlCost cost;
} AssayOutcome;

typedef struct {
    const AssayTable *table;
    const char *label;
    const char *source; /* the name of its data; NULL if it has none */
    uint64_t n_records;
} AssayTableSummary;

typedef struct {
    AssayProject *project;
    AssayVerdict verdict;
    AssayQuality quality;
    AssayLevel fail_on;
    bool is_sampled;
    bool is_cancelled;
    unsigned n_unsupplied;   /* tables that take data, got none, and were not declared empty */
    bool lacks_all_data;     /* there are such tables, and none that got any */
    bool needs_clean_export; /* Reportnet would not read one of the files as it is */
    GPtrArray *outcomes;     /* faults in the files' form first, then the project's rules in order */
    GArray *tables;          /* AssayTableSummary, in the project's order */
    GPtrArray *notices;
} AssayResults;

AssayResults *assay_results_ref(AssayResults *results);
void assay_results_unref(AssayResults *results);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayResults, assay_results_unref)

static inline const AssayOutcome *assay_results_outcome(const AssayResults *results, size_t place) {
    return results->outcomes->pdata[place];
}

/* input-files.c. Refuses the path of any project or data file that went into the results. */
bool assay_results_check_not_inputs(const AssayResults *results, const char *const *paths, size_t count,
                                    GError **error);

static inline bool assay_results_check_output_path(const AssayResults *results, const char *path, GError **error) {
    return assay_results_check_not_inputs(results, &path, 1, error);
}

/* The names that the JSON summary uses. */
const char *assay_verdict_name(AssayVerdict verdict);
const char *assay_quality_name(AssayQuality quality);
const char *assay_status_name(AssayStatus status);
