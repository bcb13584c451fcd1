#include "cli/cli.h"
#include "design/rule-csv.h"
#include "model/project-file.h"

AssayExit assay_cli_rules(GStrv *arguments, GError **error) {
    static const AssayUsage usage = {
        N_("PROJECT"),
        N_("Prints a project’s QC rules as CSV, in the columns of Reportnet’s “Download QCs”."),
        N_("Creation Mode, Status and Valid are true for a rule that is automatic, enabled and valid.\n"),
        1,
        1,
    };

    if (!assay_cli_parse(arguments, &usage, (const GOptionEntry[]){{0}}, error))
        return ASSAY_EXIT_ERROR;
    g_autoptr(AssayProject) project = assay_project_load((*arguments)[1], error);
    g_autofree char *csv = project ? assay_qc_csv(project) : NULL;
    return csv && assay_cli_print(csv, error) ? ASSAY_EXIT_READY : ASSAY_EXIT_ERROR;
}
