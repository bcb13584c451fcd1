#include "cli/data-options.h"
#include "model/project-file.h"
#include "read/format.h"
#include "report/run-history.h"
#include "report/save.h"

typedef struct {
    char *format;
    char *findings;
    GStrv reports;
    char *rejects;
    char *output;
    char *history;
    AssayDataOptions data;
} Options;

static void clear_options(Options *options) {
    g_free(options->format);
    g_free(options->findings);
    g_strfreev(options->reports);
    g_free(options->rejects);
    g_free(options->output);
    g_free(options->history);
    assay_data_options_clear(&options->data);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static bool parse_options(GStrv *arguments, Options *options, GError **error) {
    static const AssayUsage usage = {
        N_("PROJECT DATA…"),
        N_("Checks data files against a project’s rules.\n\nA file goes to the table of the same name; TABLE=FILE says "
           "so outright."),
        N_("Exit status:\n"
           "  0  ready: nothing blocks the submission\n"
           "  1  blocked: a BLOCKER rule failed\n"
           "  2  the check could not start, or a file could not be read\n"
           "  3  incomplete: a rule was invalid or not run, or only a sample was read\n\n"
           "Example:\n"
           "  assay-cli validate rivers.assay sites.csv samples=lab-2026.csv --findings findings.csv\n"),
        1,
        G_MAXUINT,
    };
    const GOptionEntry entries[] = {
        assay_cli_format_option(&options->format),
        {"findings", 0, 0, G_OPTION_ARG_FILENAME, &options->findings,
         N_("Write every finding to this CSV file, or as JSON to a .json file"), N_("FILE")},
        {"report", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->reports,
         N_("Write a report: .html, .xlsx (the data, marked), .xml (JUnit), .csv or .json (a summary); may be "
            "repeated"),
         N_("FILE")},
        {"rejects", 0, 0, G_OPTION_ARG_FILENAME, &options->rejects,
         N_("Write the records with an ERROR or BLOCKER, and those that link to them, into this folder"), N_("DIR")},
        {"output", 0, 0, G_OPTION_ARG_FILENAME, &options->output,
         N_("If the data are ready, write them in clean form, less any rejects, to a folder, a .zip or a .sqlite"),
         N_("PATH")},
        {"history", 0, 0, G_OPTION_ARG_FILENAME, &options->history,
         N_("Keep the counts in this SQLite file, and say what has changed since the last run"), N_("FILE")},
        {0},
    };
    return assay_cli_parse_with_data(arguments, &usage, entries, &options->data, error);
}

/* Refuses a name whose extension promises a format other than those that the option writes. */
static bool check_extension(const char *option, const char *path, AssayFormat one, AssayFormat other,
                            const char *wanted, GError **error) {
    if (!path || g_file_test(path, G_FILE_TEST_IS_DIR))
        return true;

    const AssayFormat promised = assay_format_of_name(path);
    g_autofree char *name = g_filename_display_name(path);
    return promised == ASSAY_FORMAT_UNKNOWN || promised == one || promised == other ||
           assay_cli_refuse_value(option, name, wanted, error);
}

/* Before the run, which may be long. */
static bool check_names(const Options *options, GError **error) {
    AssayReportKind kind = ASSAY_REPORT_HTML;

    for (GStrv path = options->reports; path && *path; path++) {
        g_autofree char *name = g_filename_display_name(*path);
        if (!assay_report_kind_of_path(*path, &kind))
            return assay_cli_refuse_value("--report", name, _("a file that ends in .html, .xlsx, .xml, .csv or .json"),
                                          error);
    }
    if (!check_extension("--findings", options->findings, ASSAY_FORMAT_CSV, ASSAY_FORMAT_JSON,
                         _("a file that ends in .csv or .json"), error) ||
        !check_extension("--output", options->output, ASSAY_FORMAT_ZIP, ASSAY_FORMAT_SQLITE,
                         _("a folder, or a file that ends in .zip or .sqlite"), error))
        return false;
    if (options->output && !*options->output)
        return assay_cli_refuse_value("--output", "", _("a path"), error);
    return !options->rejects || *options->rejects || assay_cli_refuse_value("--rejects", "", _("a path"), error);
}

/* All at once, so that a refusal comes before anything is written. */
static bool check_paths(const AssayResults *results, const Options *options, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

    assay_handover_list_files(results, &(AssayHandoverPaths){options->output, options->rejects}, paths);
    for (GStrv path = options->reports; path && *path; path++)
        g_ptr_array_add(paths, g_strdup(*path));
    if (options->findings)
        g_ptr_array_add(paths, g_strdup(options->findings));
    if (options->history)
        g_ptr_array_add(paths, g_strdup(options->history));
    return assay_check_output_paths(results, paths, error);
}

static AssayHandover *hand_over(const AssayResults *results, const Options *options, GError **error) {
    g_autoptr(AssayProgressBar) bar = assay_progress_bar_start(_("Writing records"));

    return assay_hand_over(results, &(AssayHandoverPaths){options->output, options->rejects},
                           assay_progress_bar_progress(bar), error);
}

static bool save(AssayReport report, AssayReportKind kind, const char *path, GError **error) {
    g_autoptr(AssayProgressBar) bar = assay_progress_bar_start(assay_report_kind_title(kind));

    report.progress = assay_progress_bar_progress(bar);
    return assay_report_save(&report, kind, path, error);
}

static bool add_to_history(const AssayReport *report, const char *path, GError **error) {
    g_autoptr(AssayRunHistory) history = assay_run_history_open(path, error);
    g_autoptr(GArray) changes = history && assay_run_history_add(history, report->results, error)
                                    ? assay_run_history_changes(history, report->results->project, error)
                                    : NULL;
    if (changes)
        g_ptr_array_add(report->notices, assay_changes_describe(changes));
    return changes != NULL;
}

/* The data go first, since the reports say what became of them. */
static bool write_files(AssayReport *report, const Options *options, AssayHandover **handover, GError **error) {
    AssayReportKind kind = ASSAY_REPORT_HTML;

    if (!check_paths(report->results, options, error))
        return false;
    if (options->output || options->rejects) {
        if (!(report->handover = *handover = hand_over(report->results, options, error)))
            return false;
        assay_cli_remark_all(report->handover->notices);
    }
    if (options->findings && !save(*report, assay_findings_kind_of_path(options->findings), options->findings, error))
        return false;
    for (GStrv path = options->reports; path && *path && assay_report_kind_of_path(*path, &kind); path++) {
        if (!save(*report, kind, *path, error))
            return false;
    }
    return !options->history || add_to_history(report, options->history, error);
}

AssayExit assay_cli_validate(GStrv *arguments, GError **error) {
    g_auto(Options) options = {0};
    bool wants_json = false;

    if (!parse_options(arguments, &options, error) || !assay_cli_wants_json(options.format, &wants_json, error) ||
        !check_names(&options, error))
        return ASSAY_EXIT_ERROR;

    g_autoptr(AssayProject) project = assay_project_load((*arguments)[1], error);
    g_autoptr(AssayResults) results =
        project ? assay_cli_check_data(project, *arguments + 2, &options.data, error) : NULL;
    g_autoptr(AssayHandover) handover = NULL;
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    AssayReport report = {.results = results, .notices = notices};
    if (!results || (!results->is_cancelled && !write_files(&report, &options, &handover, error)))
        return ASSAY_EXIT_ERROR;

    const AssayExit status = assay_cli_print_report(&report, wants_json, error);
    if (status != ASSAY_EXIT_ERROR)
        assay_cli_remark_all(notices);
    return status;
}
