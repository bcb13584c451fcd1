#include "report/handover.h"

#include "engine/clean/cancel.h"
#include "report/data-writers.h"
#include "report/folder.h"
#include "report/save.h"
#include "report/wording.h"

#define CLEAN_SUFFIX ".csv"
#define REJECTS_SUFFIX ".rejects.csv"

typedef enum { FORM_FOLDER, FORM_ZIP, FORM_SQLITE } Form;

static Form form_of(const char *path) {
    if (assay_path_ends_in(path, ".sqlite") || assay_path_ends_in(path, ".sqlite3") || assay_path_ends_in(path, ".db"))
        return FORM_SQLITE;
    return assay_path_ends_in(path, ".zip") ? FORM_ZIP : FORM_FOLDER;
}

static char *file_name(const AssayResults *results, size_t table, const char *suffix) {
    return assay_file_name_of(assay_results_table(results, table)->label, suffix);
}

static bool takes_data(const AssayResults *results, size_t table) {
    return assay_table_takes_data(assay_results_table(results, table)->table);
}

static void add_file(GPtrArray *files, const char *folder, const AssayResults *results, size_t table,
                     const char *suffix) {
    g_autofree char *name = file_name(results, table, suffix);
    g_ptr_array_add(files, g_build_filename(folder, name, NULL));
}

void assay_handover_list_files(const AssayResults *results, const AssayHandoverPaths *paths, GPtrArray *files) {
    const bool is_folder = paths->output && form_of(paths->output) == FORM_FOLDER;

    if (paths->output && !is_folder)
        g_ptr_array_add(files, g_strdup(paths->output));
    for (guint t = 0; t < results->tables->len; t++) {
        if (is_folder && takes_data(results, t))
            add_file(files, paths->output, results, t, CLEAN_SUFFIX);
        if (paths->rejects)
            add_file(files, paths->rejects, results, t, REJECTS_SUFFIX);
    }
}

/* Every table gets a file, so that none from an earlier run stays behind. */
static bool write_rejects(const AssayDataJob *job, const char *path, AssayHandover *handover, GError **error) {
    g_autoptr(AssayFolder) folder = assay_folder_open(path, error);

    for (guint t = 0; folder && t < job->results->tables->len; t++) {
        g_autofree char *name = file_name(job->results, t, REJECTS_SUFFIX);
        AssayOutput *output = assay_folder_add(folder, name, error);
        if (!output || !assay_write_rejects_csv(job, t, output, error))
            return false;
        assay_notice_excel_limit(handover->notices, name, assay_rejects_count(job->rejects, t));
    }
    return folder && assay_folder_commit(folder, error);
}

static uint64_t count_kept(const AssayDataJob *job, size_t table) {
    return assay_results_table(job->results, table)->n_records -
           (job->rejects ? assay_rejects_count(job->rejects, table) : 0);
}

static bool write_folder(const AssayDataJob *job, const char *path, GError **error) {
    g_autoptr(AssayFolder) folder = assay_folder_open(path, error);

    for (guint t = 0; folder && t < job->results->tables->len; t++) {
        if (!takes_data(job->results, t))
            continue;
        g_autofree char *name = file_name(job->results, t, CLEAN_SUFFIX);
        AssayOutput *output = assay_folder_add(folder, name, error);
        if (!output || !assay_write_clean_csv(job, t, output, error))
            return false;
    }
    return folder && assay_folder_commit(folder, error);
}

static bool write_zip(const AssayDataJob *job, AssayOutput *output, GError **error) {
    g_autoptr(AssayZipWriter) zip = assay_zip_writer_new(output);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint t = 0; t < job->results->tables->len; t++) {
        if (!takes_data(job->results, t))
            continue;
        char *name = file_name(job->results, t, CLEAN_SUFFIX);
        if (!g_hash_table_add(names, name))
            return ASSAY_FAIL(error, ASSAY_ERROR_WRITE, _("Two outputs would both be written to %s."), name);
        if (!assay_zip_writer_begin_member(zip, name, error) || !assay_write_clean_member(job, t, zip, error) ||
            !assay_zip_writer_end_member(zip, error))
            return false;
    }
    return assay_zip_writer_finish(zip, error);
}

static bool write_output(const AssayDataJob *job, const char *path, AssayHandover *handover, GError **error) {
    const Form form = form_of(path);

    for (guint t = 0; t < job->results->tables->len; t++) {
        g_autofree char *name = file_name(job->results, t, CLEAN_SUFFIX);
        const uint64_t n_kept = takes_data(job->results, t) ? count_kept(job, t) : 0;
        handover->n_written += n_kept;
        handover->n_left_out +=
            takes_data(job->results, t) ? assay_results_table(job->results, t)->n_records - n_kept : 0;
        if (form != FORM_SQLITE)
            assay_notice_excel_limit(handover->notices, name, n_kept);
    }
    if (form == FORM_FOLDER)
        return write_folder(job, path, error);

    g_autoptr(AssayOutput) output = assay_output_open(path, error);
    return output &&
           (form == FORM_ZIP ? write_zip(job, output, error) : assay_write_clean_sqlite(job, output, path, error)) &&
           assay_output_commit(output, false, error);
}

static char *explain_remainder(const AssayResults *remainder) {
    g_autoptr(GArray) places = assay_results_by_gravity(remainder);
    const AssayOutcome *gravest = assay_results_outcome(remainder, g_array_index(places, guint, 0));
    g_autofree char *subject = assay_outcome_subject(gravest);

    return g_strdup_printf(gravest->reason ? _("Without the rejected records, rule %s (%s) cannot be run: %s")
                                           : _("Without the rejected records, rule %s (%s) fails: “%s”."),
                           gravest->rule->code, subject, gravest->reason ? gravest->reason : gravest->message);
}

static bool decide_halt(const AssayDataJob *job, AssayHandover *handover, GError **error) {
    if (handover->verdict != ASSAY_VERDICT_READY) {
        handover->halt = g_strdup(handover->verdict == ASSAY_VERDICT_BLOCKED ? _("The data are blocked.")
                                                                             : _("Not everything was checked."));
        return true;
    }
    if (handover->n_rejected == 0)
        return true;

    g_autoptr(AssayResults) remainder = assay_rejects_check_remainder(job->rejects, job->progress, error);
    if (remainder && remainder->verdict != ASSAY_VERDICT_READY) {
        handover->verdict = remainder->verdict;
        handover->halt = explain_remainder(remainder);
    }
    return remainder != NULL;
}

static void expect_work(const AssayDataJob *job, bool with_output) {
    for (guint t = 0; t < job->results->tables->len; t++) {
        const AssaySource *source = assay_results_source(job->results, t);
        if (with_output && source && takes_data(job->results, t))
            assay_progress_expect(job->progress, source->work);
        if (job->rejects)
            assay_progress_expect(job->progress, assay_rejects_work(job, t));
    }
}

static bool check_request(const AssayResults *results, const AssayHandoverPaths *paths, GError **error) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);

    assay_handover_list_files(results, paths, files);
    if (results->is_cancelled)
        return ASSAY_FAIL(error, ASSAY_ERROR_WRITE, _("The run was cancelled, so no records are written."));
    return assay_check_output_paths(results, files, error);
}

AssayHandover *assay_hand_over(const AssayResults *results, const AssayHandoverPaths *paths, AssayProgress *progress,
                               GError **error) {
    g_autoptr(AssayRejects) rejects = NULL;

    if (!check_request(results, paths, error) ||
        (paths->rejects && !(rejects = assay_rejects_find(results, progress, error))))
        return NULL;

    const AssayDataJob job = {results, rejects, progress};
    g_autoptr(AssayHandover) handover = g_new0(AssayHandover, 1);
    handover->output = paths->output ? g_filename_display_name(paths->output) : NULL;
    handover->rejects = paths->rejects ? g_filename_display_name(paths->rejects) : NULL;
    handover->verdict = results->verdict;
    handover->notices = g_ptr_array_new_with_free_func(g_free);
    for (guint t = 0; rejects && t < results->tables->len; t++) {
        handover->n_rejected += assay_rejects_count(rejects, t);
        handover->n_linked += assay_rejects_count_linked(rejects, t);
    }
    if (paths->output && !decide_halt(&job, handover, error))
        return NULL;

    /* The rejects go first: an output never stands without the records that it lacks. */
    const bool has_output = paths->output && !handover->halt;
    expect_work(&job, has_output);
    if ((rejects && !write_rejects(&job, paths->rejects, handover, error)) ||
        (has_output && !write_output(&job, paths->output, handover, error)))
        return NULL;
    if (handover->halt && g_file_test(paths->output, G_FILE_TEST_EXISTS))
        g_ptr_array_add(handover->notices,
                        g_strdup_printf(_("“%s” was left as it was: it is not from this run."), handover->output));
    return g_steal_pointer(&handover);
}

void assay_handover_free(AssayHandover *handover) {
    g_free(handover->output);
    g_free(handover->rejects);
    g_free(handover->halt);
    g_ptr_array_unref(handover->notices);
    g_free(handover);
}

char *assay_handover_describe_output(const AssayHandover *handover) {
    if (!handover->output)
        return NULL;
    if (handover->halt)
        return g_strdup_printf(_("Nothing was written to %s. %s"), handover->output, handover->halt);

    g_autofree char *written = assay_count_records(handover->n_written);
    g_autofree char *rejected = assay_count_records(handover->n_left_out);
    return handover->n_left_out == 0
               ? g_strdup_printf(_("Wrote %s to %s."), written, handover->output)
               : g_strdup_printf(_("Wrote %s to %s, and left out %s."), written, handover->output, rejected);
}

char *assay_handover_describe_rejects(const AssayHandover *handover) {
    if (!handover->rejects)
        return NULL;

    g_autofree char *rejected = assay_count_records(handover->n_rejected);
    g_autofree char *linked = assay_group_digits(handover->n_linked);
    return handover->n_linked == 0
               ? g_strdup_printf(_("Rejected %s into %s."), rejected, handover->rejects)
               : g_strdup_printf(_("Rejected %s into %s, %s of them for linking to another that is rejected."),
                                 rejected, handover->rejects, linked);
}
