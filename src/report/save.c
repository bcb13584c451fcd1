#include "report/save.h"

#include "engine/clean/cancel.h"
#include "report/wording.h"
#include "report/workbook.h"

static bool write_findings_csv(const AssayReport *report, AssayOutput *output, GError **error) {
    return assay_write_findings_csv(report->results, output, report->progress, error);
}

static bool write_findings_json(const AssayReport *report, AssayOutput *output, GError **error) {
    return assay_write_findings_json(report->results, output, report->progress, error);
}

static const struct {
    const char *title;
    const char *extension;
    AssayReportWriter *write;
} kinds[ASSAY_N_REPORT_KINDS] = {
    [ASSAY_REPORT_HTML] = {N_("Report"), ".html", assay_write_html},
    [ASSAY_REPORT_WORKBOOK] = {N_("Marked Workbook"), ".xlsx", assay_write_marked_workbook},
    [ASSAY_REPORT_JUNIT] = {N_("JUnit XML"), ".xml", assay_write_junit},
    [ASSAY_REPORT_SUMMARY_CSV] = {N_("Summary in Reportnet’s Columns"), ".csv", assay_write_summary_csv},
    [ASSAY_REPORT_SUMMARY_JSON] = {N_("Summary as JSON"), ".json", assay_write_summary_json},
    [ASSAY_REPORT_FINDINGS_CSV] = {N_("Findings as CSV"), ".csv", write_findings_csv},
    [ASSAY_REPORT_FINDINGS_JSON] = {N_("Findings as JSON"), ".json", write_findings_json},
};

const char *assay_report_kind_title(AssayReportKind kind) {
    return _(kinds[kind].title);
}

const char *assay_report_kind_extension(AssayReportKind kind) {
    return kinds[kind].extension;
}

bool assay_path_ends_in(const char *path, const char *extension) {
    return strlen(path) >= strlen(extension) &&
           g_ascii_strcasecmp(path + strlen(path) - strlen(extension), extension) == 0;
}

bool assay_report_kind_of_path(const char *path, AssayReportKind *kind) {
    for (*kind = 0; *kind < ASSAY_N_REPORT_KINDS; (*kind)++) {
        if (assay_path_ends_in(path, kinds[*kind].extension))
            return true;
    }
    *kind = ASSAY_REPORT_HTML;
    return assay_path_ends_in(path, ".htm");
}

AssayReportKind assay_findings_kind_of_path(const char *path) {
    return assay_path_ends_in(path, ".json") ? ASSAY_REPORT_FINDINGS_JSON : ASSAY_REPORT_FINDINGS_CSV;
}

void assay_notice_excel_limit(GPtrArray *notices, const char *name, uint64_t n_rows) {
    if (!notices || n_rows < ASSAY_SHEET_ROWS)
        return;

    g_autofree char *all = assay_group_digits(n_rows);
    g_autofree char *shown = assay_group_digits(ASSAY_SHEET_ROWS - 1);
    g_ptr_array_add(
        notices, g_strdup_printf(_("%s holds all %s rows, but Excel will show only the first %s."), name, all, shown));
}

bool assay_check_output_paths(const AssayResults *results, const GPtrArray *paths, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    if (!assay_results_check_not_inputs(results, (const char *const *)paths->pdata, paths->len, error))
        return false;
    for (guint p = 0; p < paths->len; p++) {
        const char *path = paths->pdata[p];
        const bool is_stream = g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
        g_autofree char *name = g_filename_display_name(path);
        if (!is_stream && !g_hash_table_add(seen, assay_path_identify(path)))
            return ASSAY_FAIL(error, ASSAY_ERROR_WRITE, _("Two outputs would both be written to %s."), name);
    }
    return true;
}

bool assay_report_save(const AssayReport *report, AssayReportKind kind, const char *path, GError **error) {
    if (!assay_results_check_output_path(report->results, path, error))
        return false;

    g_autoptr(AssayOutput) output = assay_output_open(path, error);
    if (!output || !kinds[kind].write(report, output, error) || !assay_may_go_on(report->progress, error) ||
        !assay_output_commit(output, false, error))
        return false;

    const AssayTally tally = assay_results_tally(report->results);
    g_autofree char *name = g_filename_display_name(path);
    if (kind == ASSAY_REPORT_FINDINGS_CSV)
        assay_notice_excel_limit(report->notices, name, assay_tally_count_findings(&tally));
    return true;
}
