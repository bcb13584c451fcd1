#include "cli/cli.h"
#include "cli/project-output.h"
#include "exchange/export/export.h"
#include "model/parameters.h"
#include "model/project-file.h"

static char *describe_formats(void) {
    GString *text = g_string_new(_("Forms:\n"));

    for (const AssayExportFormat *format = assay_export_formats; format->name; format++)
        g_string_append_printf(text, "  %-24s %s (%s)\n", format->name, _(format->title), strrchr(format->suffix, '.'));
    g_string_append(text, _("\nWhat could not be carried over is listed.\n"));
    return g_string_free(text, FALSE);
}

static GArray *run(const AssayProject *project, const AssayExportFormat *format, const char *path, GError **error) {
    g_autoptr(AssayProgressBar) bar = assay_progress_bar_start(_("Writing"));

    return assay_export(project, format, path, assay_progress_bar_progress(bar), error);
}

AssayExit assay_cli_export(GStrv *arguments, GError **error) {
    g_autofree char *details = describe_formats();
    const AssayUsage usage = {N_("PROJECT --to FORM -o FILE"), N_("Writes a project in another form."), details, 1, 1};
    g_autofree char *output = NULL;
    g_autofree char *name = NULL;
    g_auto(GStrv) settings = NULL;
    const GOptionEntry entries[] = {
        {"to", 0, 0, G_OPTION_ARG_STRING, &name, N_("Write this form"), N_("FORM")},
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("Write to this file"), N_("FILE")},
        assay_cli_set_option(&settings),
        {0},
    };

    if (!assay_cli_parse(arguments, &usage, entries, error))
        return ASSAY_EXIT_ERROR;
    if (!name || !output) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                    _("Name the form with --to FORM and the file with -o FILE. See assay-cli export --help."));
        return ASSAY_EXIT_ERROR;
    }

    const AssayExportFormat *format = assay_export_format_find(name, error);
    g_autoptr(AssayProject) saved = format ? assay_project_load((*arguments)[1], error) : NULL;
    g_autoptr(AssayProject) project =
        saved ? assay_project_with_settings(saved, (const char *const *)settings, error) : NULL;
    g_autoptr(GArray) losses = project ? run(project, format, output, error) : NULL;
    if (!losses)
        return ASSAY_EXIT_ERROR;

    g_autoptr(GString) report = g_string_new(NULL);
    assay_cli_add_losses(report, losses);
    assay_cli_add_line(report, 0, _("Wrote %s."), output);

    /* The file itself may have gone down the pipe. */
    if (!g_file_test(output, G_FILE_TEST_IS_REGULAR)) {
        g_printerr("%s", report->str);
        return ASSAY_EXIT_READY;
    }
    return assay_cli_print(report->str, error) ? ASSAY_EXIT_READY : ASSAY_EXIT_ERROR;
}
