/* The QC list: a line for each rule, to filter and sort. */
#pragma once

#include "engine/results.h"

typedef enum {
    ASSAY_QC_TABLE,
    ASSAY_QC_FIELD,
    ASSAY_QC_CODE,
    ASSAY_QC_NAME,
    ASSAY_QC_DESCRIPTION,
    ASSAY_QC_MESSAGE,
    ASSAY_QC_EXPRESSION,
    ASSAY_QC_TYPE,
    ASSAY_QC_LEVEL,
    ASSAY_QC_MODE,
    ASSAY_QC_STATUS,
    ASSAY_QC_VALID,
    ASSAY_N_QC_COLUMNS,
} AssayQcColumn;

typedef enum { ASSAY_VALIDITY_INVALID, ASSAY_VALIDITY_VALID, ASSAY_VALIDITY_PENDING } AssayValidity;

typedef struct {
    const AssayRule *rule;
    const char *texts[ASSAY_N_QC_COLUMNS]; /* translated, never NULL */
    AssayValidity validity;
    const char *reason; /* why it is invalid */
    AssaySqlCost cost;
} AssayQcLine;

/* A line's Expression: an expectation in plain words, any other rule as assay_rule_expression() has it. */
char *assay_rule_describe(const AssayRule *rule, const AssayTable *table);

typedef struct AssayQcList AssayQcList;

/* `checked` comes from assay_check_project(). If it is NULL or of another version, rules that it cannot vouch for are
 * pending. */
AssayQcList *assay_qc_list_new(const AssayProject *project, AssayResults *checked);
void assay_qc_list_free(AssayQcList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayQcList, assay_qc_list_free)

/* NULL if the project has no such rule. */
const AssayQcLine *assay_qc_list_find(const AssayQcList *list, AssayId rule);

/* A zeroed query gives all lines in the project's order. */
typedef struct {
    const char *search;                     /* each word must occur in some text, in any case */
    const char *wanted[ASSAY_N_QC_COLUMNS]; /* the text that a column must have, or NULL */
    bool is_sorted;
    AssayQcColumn sort_by;
    bool descends;
} AssayQcQuery;

/* The lines, which belong to the list. Codes sort as people count: QC2 before QC10. */
GPtrArray *assay_qc_list_query(AssayQcList *list, const AssayQcQuery *query);

/* The texts that a column can be filtered by, among the lines of a table or, for NULL, of all. */
GStrv assay_qc_list_choices(AssayQcList *list, AssayQcColumn column, const char *table);

/* For each field of the table, the number of rules that the QC list files under it, as unsigned. */
GArray *assay_count_field_rules(const AssayProject *project, const AssayTable *table);
