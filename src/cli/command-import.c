#include "cli/cli.h"
#include "cli/project-output.h"
#include "exchange/import/import.h"
#include "model/project-file.h"

static bool parse_profile(const char *name, AssayProfileId *profile, GError **error) {
    g_autoptr(GString) names = g_string_new(NULL);

    for (*profile = 0; *profile < ASSAY_N_PROFILES; ++*profile) {
        if (strcmp(assay_profile(*profile)->name, name) == 0)
            return true;
        g_string_append_printf(names, names->len > 0 ? ", %s" : "%s", assay_profile(*profile)->name);
    }
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _("--profile is one of %s, not “%s”."), names->str,
                name);
    return false;
}

AssayExit assay_cli_import(GStrv *arguments, GError **error) {
    static const AssayUsage usage = {
        N_("FILE… -o PROJECT"),
        N_("Makes a project from other tools’ schemas and rules."),
        N_("Files:\n"
           "  Reportnet: a schema export, the API’s JSON, table definitions and the QC list\n"
           "  Frictionless: a Data Package or a Table Schema\n"
           "  Great Expectations: a suite\n"
           "  SQL with CREATE TABLE, or a SQLite database\n"
           "\n"
           "What could not be carried over is listed.\n"),
        1,
        G_MAXUINT,
    };
    g_autofree char *output = NULL;
    g_autofree char *into = NULL;
    g_autofree char *profile_name = NULL;
    g_autofree char *encoding = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_("Write the project to this file"), N_("PROJECT")},
        {"into", 0, 0, G_OPTION_ARG_FILENAME, &into, N_("Add to this project, and without -o write it back"),
         N_("PROJECT")},
        {"profile", 0, 0, G_OPTION_ARG_STRING, &profile_name,
         N_("Give the project this profile; Reportnet’s files get reportnet-classic"), N_("NAME")},
        assay_cli_encoding_option(&encoding),
        {0},
    };
    AssayProfileId profile = ASSAY_PROFILE_STANDARD;

    if (!assay_cli_parse(arguments, &usage, entries, error) ||
        (profile_name && !parse_profile(profile_name, &profile, error)))
        return ASSAY_EXIT_ERROR;
    if (!output && !(output = g_strdup(into))) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _("Name the project to write with -o PROJECT."));
        return ASSAY_EXIT_ERROR;
    }

    const char *const *files = (const char *const *)*arguments + 1;
    g_autoptr(AssayProject) base = into ? assay_project_load(into, error) : NULL;
    g_autoptr(AssayImport) import =
        (base || !into) && assay_cli_check_project_output(output, files, error)
            ? assay_import_files(files, &(AssayImportOptions){profile_name ? &profile : NULL, encoding, base}, error)
            : NULL;
    if (!import || !assay_cli_save_project(import->project, output, error))
        return ASSAY_EXIT_ERROR;

    g_autoptr(GString) report = g_string_new(NULL);
    assay_cli_add_losses(report, import->losses);
    assay_cli_add_saved_line(report, import->project, output);
    return assay_cli_print(report->str, error) ? ASSAY_EXIT_READY : ASSAY_EXIT_ERROR;
}
