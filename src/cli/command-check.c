#include "cli/cli.h"
#include "design/trial.h"
#include "model/project-file.h"
#include "report/report.h"

AssayExit assay_cli_check(GStrv *arguments, GError **error) {
    static const AssayUsage usage = {
        N_("PROJECT"),
        N_("Finds each rule of a project valid or invalid, without any data, and runs its examples."),
        N_("Exit status:\n  0  every enabled rule is valid\n  2  the project cannot be read\n  3  an enabled rule is "
           "invalid\n"),
        1,
        1,
    };
    g_autofree char *format = NULL;
    const GOptionEntry options[] = {
        assay_cli_format_option(&format),
        {0},
    };
    bool wants_json = false;

    if (!assay_cli_parse(arguments, &usage, options, error) || !assay_cli_wants_json(format, &wants_json, error))
        return ASSAY_EXIT_ERROR;
    g_autoptr(AssayProject) project = assay_project_load((*arguments)[1], error);
    if (!project)
        return ASSAY_EXIT_ERROR;

    g_autoptr(AssayResults) results = assay_check_project(project);
    g_autofree char *report =
        wants_json ? assay_validity_json(results) : assay_validity_text(results, assay_cli_has_colour());
    return assay_cli_print(report, error) ? assay_cli_exit_for(results->verdict) : ASSAY_EXIT_ERROR;
}
