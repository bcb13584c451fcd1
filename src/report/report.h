/* Results and data, written for people and for programs. To save a report to a file, see save.h. */
#pragma once

#include "engine/findings.h"
#include "report/handover.h"

/* What a report is about. */
typedef struct {
    const AssayResults *results;
    const AssayHandover *handover; /* NULL if no data were handed on */
    AssayProgress *progress;       /* may be NULL */
    GPtrArray *notices;            /* gets a sentence for each limit that a report runs into; may be NULL */
} AssayReport;

/* The run's, unless the handover has found what remains without the rejects to be at fault. */
static inline AssayVerdict assay_report_verdict(const AssayReport *report) {
    return report->handover ? report->handover->verdict : report->results->verdict;
}

/* summary-json.c */
char *assay_report_json(const AssayReport *report);

/* The outcome of assay_check_rules(). */
char *assay_validity_json(const AssayResults *results);

/* summary-text.c. It shows examples, so it reads the data again. */
char *assay_report_text(const AssayReport *report, bool in_colour, GError **error);
char *assay_validity_text(const AssayResults *results, bool in_colour);

/* The caller commits the output. */
typedef bool AssayReportWriter(const AssayReport *report, AssayOutput *output, GError **error);

AssayReportWriter assay_write_summary_csv, assay_write_summary_json, assay_write_html, assay_write_junit,
    assay_write_marked_workbook;

/* findings-csv.c and findings-json.c. The caller commits the output. */
bool assay_write_findings_csv(const AssayResults *results, AssayOutput *output, AssayProgress *progress,
                              GError **error);
bool assay_write_findings_json(const AssayResults *results, AssayOutput *output, AssayProgress *progress,
                               GError **error);

/* cells-csv.c. A source's header and records, as they were read. Counts the records that are not well formed. */
bool assay_write_cells_csv(AssaySource *source, AssayOutput *output, uint64_t *n_flawed, GError **error);
