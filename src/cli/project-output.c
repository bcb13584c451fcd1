#include "cli/project-output.h"

#include <sys/stat.h>

#include "base/error.h"
#include "base/output.h"
#include "cli/cli.h"
#include "exchange/losses.h"
#include "model/edit.h"
#include "model/project-file.h"

bool assay_cli_check_project_output(const char *path, const char *const *inputs, GError **error) {
    g_autofree char *shown = g_filename_display_name(path);
    struct stat status;

    for (; *inputs; inputs++) {
        const char *equals = strchr(*inputs, '=');
        if (assay_same_file(path, *inputs) || (equals && assay_same_file(path, equals + 1)))
            return ASSAY_FAIL(error, ASSAY_ERROR_WRITE, _("%s is an input, and would be overwritten."), shown);
    }
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0 || g_str_has_suffix(path, ".assay"))
        return true;

    /* As after -o *.csv, where the project's name was forgotten. */
    g_autoptr(AssayProject) earlier = assay_project_load(path, NULL);
    return earlier || ASSAY_FAIL(error, ASSAY_ERROR_WRITE, _("%s is no project, and would be overwritten."), shown);
}

bool assay_cli_save_project(AssayProject *draft, const char *path, GError **error) {
    if (!draft->name) {
        draft->name = g_filename_display_basename(path);
        if (g_str_has_suffix(draft->name, ".assay"))
            *strrchr(draft->name, '.') = '\0';
    }
    assay_draft_relocate(draft, path);
    return assay_draft_finish(draft, error) && assay_project_save(draft, path, error);
}

void assay_cli_add_losses(GString *report, const GArray *losses) {
    if (losses->len > 0)
        assay_cli_add_line(report, 0, _("Not carried over:"));
    for (guint l = 0; l < losses->len; l++) {
        const AssayLoss *loss = &g_array_index(losses, AssayLoss, l);
        assay_cli_add_line(report, 2, _("%s: %s"), loss->subject, loss->reason);
    }
}

void assay_cli_add_saved_line(GString *report, const AssayProject *project, const char *path) {
    const guint n_tables = project->tables->len;
    const guint n_rules = project->rules->len;
    g_autofree char *tables =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u table", "%u tables", n_tables), n_tables);
    g_autofree char *rules = g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u rule", "%u rules", n_rules), n_rules);

    assay_cli_add_line(report, 0, _("Wrote %s, with %s and %s."), path, tables, rules);
}
