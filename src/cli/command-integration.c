#include <errno.h>

#include "cli/data-options.h"
#include "exchange/integrations/fme.h"
#include "exchange/integrations/launch.h"
#include "model/project-file.h"
#include "report/report.h"

typedef struct {
    char *output;
    char *format;
    gboolean allows;
    char *allowed_fingerprint;
    gboolean stores_key;
    gboolean forgets_key;
    AssayDataOptions data;
    bool wants_json;
} Options;

static void clear_options(Options *options) {
    g_free(options->output);
    g_free(options->format);
    g_free(options->allowed_fingerprint);
    assay_data_options_clear(&options->data);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static bool parse_options(GStrv *arguments, Options *options, GError **error) {
    static const AssayUsage usage = {
        N_("PROJECT [NAME [DATA…]]"),
        N_("Runs one of a project’s external integrations, or without a name lists them.\n\n"
           "An import converts the first file, or fetches data, and checks the result with any further files.\n"
           "An export checks the files, and runs only if they are ready."),
        N_("Without --allow, it shows the command or the server and runs nothing. The exit status is that of "
           "validate.\n\n"
           "Examples:\n"
           "  assay-cli integration rivers.assay GeoPackage survey.gpkg --allow\n"
           "  assay-cli integration rivers.assay \"Export EU Dataset\" *.csv -o rivers.zip\n"),
        1,
        G_MAXUINT,
    };
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         N_("The file that an export makes, or a new folder for what an import makes"), N_("PATH")},
        {"allow", 0, 0, G_OPTION_ARG_NONE, &options->allows, N_("Run the project’s command, or contact its server")},
        {"allow-only", 0, 0, G_OPTION_ARG_STRING, &options->allowed_fingerprint,
         N_("The same, as long as it is the one with this fingerprint"), N_("FINGERPRINT")},
        {"store-key", 0, 0, G_OPTION_ARG_NONE, &options->stores_key,
         N_("Put the server’s token, from standard input, in the keyring")},
        {"forget-key", 0, 0, G_OPTION_ARG_NONE, &options->forgets_key,
         N_("Take the server’s token out of the keyring")},
        assay_cli_format_option(&options->format),
        {0},
    };

    return assay_cli_parse_with_data(arguments, &usage, entries, &options->data, error) &&
           assay_cli_wants_json(options->format, &options->wants_json, error);
}

static AssayExit list(const AssayProject *project, GError **error) {
    g_autoptr(GString) report =
        g_string_new(project->integrations->len ? NULL : _("The project has no integrations.\n"));

    for (guint i = 0; i < project->integrations->len; i++) {
        const AssayIntegration *integration = assay_project_integration(project, i);
        g_autofree char *summary = assay_integration_describe(integration);
        g_autoptr(GError) lack = NULL;
        assay_cli_add_line(report, 0, "%s", integration->name);
        assay_cli_add_line(report, 2, "%s", summary);
        if (integration->description)
            assay_cli_add_line(report, 2, "%s", integration->description);
        if (!assay_integration_check(integration, &lack))
            assay_cli_add_line(report, 2, _("Not set up. %s"), lack->message);
    }
    return assay_cli_print(report->str, error) ? ASSAY_EXIT_READY : ASSAY_EXIT_ERROR;
}

static bool allow(AssayLaunch *launch, const Options *options, GError **error) {
    launch->is_allowed |= options->allowed_fingerprint
                              ? g_strcmp0(options->allowed_fingerprint, launch->fingerprint) == 0
                              : options->allows;
    if (launch->is_allowed)
        return true;

    g_printerr("%s\n\n%s\n\n", launch->question, launch->details);
    if (options->allowed_fingerprint)
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT,
                          _("Nothing was run: this has changed, and its fingerprint is %s."), launch->fingerprint);
    return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT,
                      _("Nothing was run. If you trust this, add --allow, or --allow-only %s."), launch->fingerprint);
}

static AssayExit print_report(const AssayResults *results, const Options *options, GError **error) {
    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);

    return assay_cli_print_report(&(AssayReport){.results = results, .notices = notices}, options->wants_json, error);
}

static char *convert(const AssayLaunch *launch, const char *file, const AssayScratch *scratch, GError **error) {
    g_autoptr(AssayProgressBar) bar = assay_progress_bar_start(_("Importing"));
    return assay_launch_import(launch, file, scratch, assay_progress_bar_progress(bar), error);
}

/* The data are checked where they were made, and kept only if they could be read. */
static AssayExit import(const AssayProject *project, const AssayLaunch *launch, GStrv files, const Options *options,
                        GError **error) {
    const char *file = assay_integration_has_file(launch->integration) && *files ? *files++ : NULL;
    g_autofree char *kept = options->output ? g_canonicalize_filename(options->output, NULL) : NULL;
    g_autofree char *parent = kept ? g_path_get_dirname(kept) : NULL;

    if (kept && g_file_test(kept, G_FILE_TEST_EXISTS))
        return assay_output_fail(options->output, EEXIST, error), ASSAY_EXIT_ERROR;

    g_autoptr(AssayScratch) scratch = assay_scratch_new(parent, error);
    g_autofree char *made = scratch ? convert(launch, file, scratch, error) : NULL;
    if (!made)
        return ASSAY_EXIT_ERROR;

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, made);
    g_strv_builder_addv(builder, (const char **)files);
    g_auto(GStrv) all = g_strv_builder_end(builder);
    g_autoptr(AssayResults) results = assay_cli_check_data(project, all, &options->data, error);
    const AssayExit status = results ? print_report(results, options, error) : ASSAY_EXIT_ERROR;
    if (kept && status != ASSAY_EXIT_ERROR)
        assay_import_keep(made, kept, error);
    return status;
}

static AssayExit export(const AssayProject *project, const AssayLaunch *launch, GStrv files, const Options *options,
                        GError **error) {
    if (assay_integration_has_file(launch->integration) && !options->output)
        return assay_set_error(error, ASSAY_ERROR_WRITE, _("Name the file to make with -o.")), ASSAY_EXIT_ERROR;

    g_autoptr(AssayResults) results = assay_cli_check_data(project, files, &options->data, error);
    const AssayExit status = results ? print_report(results, options, error) : ASSAY_EXIT_ERROR;
    if (status != ASSAY_EXIT_READY) {
        if (results)
            assay_cli_remark(_("Nothing was exported, since the data are not ready."));
        return status;
    }

    g_autoptr(AssayProgressBar) bar = assay_progress_bar_start(_("Exporting"));
    const bool is_done = assay_launch_export(launch, results, options->output, assay_progress_bar_progress(bar), error);
    g_clear_pointer(&bar, assay_progress_bar_stop);
    if (is_done)
        assay_cli_remark(_("The data were exported."));
    return status;
}

static AssayExit keep_key(const AssayIntegration *integration, const Options *options, GError **error) {
    g_autofree char *origin =
        integration->tool == ASSAY_TOOL_FME && integration->server ? assay_url_origin(integration->server, NULL) : NULL;
    if (!origin)
        return assay_set_error(error, ASSAY_ERROR_PROJECT, _("“%s” has no server."), integration->name),
               ASSAY_EXIT_ERROR;

    g_autofree char *notice = g_strdup_printf(_("The token is for %s."), origin);
    assay_cli_remark(notice);
    return assay_cli_keep_key(origin, ASSAY_FME_SCHEME, options->stores_key, error);
}

AssayExit assay_cli_integration(GStrv *arguments, GError **error) {
    g_auto(Options) options = {0};
    g_autoptr(AssayProject) project =
        parse_options(arguments, &options, error) ? assay_project_load((*arguments)[1], error) : NULL;

    if (!project)
        return ASSAY_EXIT_ERROR;
    if (!(*arguments)[2])
        return list(project, error);

    const AssayIntegration *integration = assay_project_find_integration(project, (*arguments)[2], error);
    if (integration && (options.stores_key || options.forgets_key))
        return keep_key(integration, &options, error);

    g_autoptr(AssayLaunch) launch =
        integration ? assay_launch_new(project, integration, options.data.run.parameters, error) : NULL;
    if (!launch || !allow(launch, &options, error))
        return ASSAY_EXIT_ERROR;

    const AssayExit status =
        (assay_integration_imports(integration) ? import : export)(project, launch, *arguments + 3, &options, error);
    if (g_error_matches(*error, ASSAY_NET_ERROR, ASSAY_NET_ERROR_DENIED))
        assay_cli_remark(
            _("Give the token with --store-key, or in ASSAY_FME_TOKEN with its server in ASSAY_FME_SERVER."));
    return status;
}
