/* Trying a rule on the loaded data while it is being written. */
#pragma once

#include "engine/expect/distribution.h"
#include "engine/sql/query.h"

typedef struct {
    uint64_t failures;
    uint64_t n_records;
    bool is_about_parameters;
    bool counts_records; /* each failure is a record of its own */
    GPtrArray *titles;   /* of the first findings, such as "Row 7" */
    GPtrArray *details;  /* their values */
} AssayPreview;

/* Whether there are records to try a table's rules on. The table and the delivery may be NULL. */
bool assay_table_has_data(const AssayTable *table, const AssayDelivery *delivery);

/* Runs one rule, enabled or not, that need not be in the project. False if it cannot run. */
bool assay_preview_rule(const AssayProject *project, const AssayRule *rule, const AssayDelivery *delivery,
                        const AssayRunOptions *options, AssayPreview *preview, GError **error);

/* Such as "Fails 12 of 48,000 records". */
char *assay_preview_describe(const AssayPreview *preview);

void assay_preview_clear(AssayPreview *preview);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayPreview, assay_preview_clear)

/* How the values of an expectation's field are spread. `rule->with` is as assay_distribution_measure() takes it. */
AssayDistribution *assay_preview_distribution(const AssayProject *project, const AssayRule *rule,
                                              const AssayDelivery *delivery, const AssayRunOptions *options,
                                              GError **error);

/* A histogram's caption. */
char *assay_distribution_describe(const AssayDistribution *distribution, const json_t *with);

/* Like assay_sql_run(), and a parameter that has no value matters only if the query reads it. */
AssaySqlResult *assay_preview_query(const AssayProject *project, const AssayRule *rule, const AssayDelivery *delivery,
                                    const AssayRunOptions *options, size_t most_rows, GError **error);
