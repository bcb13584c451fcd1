#include <sys/stat.h>

#include "base/error.h"
#include "base/names.h"
#include "exchange/integrations/fme.h"
#include "exchange/integrations/tool.h"
#include "model/parameters.h"

enum { LONGEST_SCRIPT = 4 << 20, FINGERPRINT_DIGITS = 32 };

bool assay_tool_may_go_on(const AssayToolJob *job, GError **error) {
    if (assay_progress_is_cancelled(job->progress))
        g_set_error(error, ASSAY_NET_ERROR, ASSAY_NET_ERROR_CANCELLED, _("It was cancelled."));
    else if (g_get_monotonic_time() > job->deadline)
        g_set_error(error, ASSAY_NET_ERROR, ASSAY_NET_ERROR_TIMEOUT, _("It did not end within %u s, and was stopped."),
                    assay_integration_timeout(job->launch->integration));
    else
        return true;
    return false;
}

GStrv assay_launch_fill(const AssayLaunch *launch, GStrv texts, const char *input, const char *output) {
    AssayPairs values = {g_strdupv(launch->values.keys), g_strdupv(launch->values.values)};
    GStrv filled = g_new0(char *, assay_strv_length(texts) + 1);

    assay_pairs_set(&values, ASSAY_INPUT_MARK, input ? input : ASSAY_INPUT_MARK);
    assay_pairs_set(&values, ASSAY_OUTPUT_MARK, output ? output : ASSAY_OUTPUT_MARK);
    for (size_t t = 0; texts && texts[t]; t++)
        filled[t] = assay_template_fill(texts[t], values);
    assay_take_pairs(&values, (AssayPairs){0});
    return filled;
}

/* An import needs the project's parameters only if it names one. */
static bool add_project_values(AssayLaunch *launch, const AssayProject *project, const char *const *settings,
                               GError **error) {
    if (!assay_templates_have(launch->integration->command, "{%") &&
        !assay_templates_have(launch->integration->parameters.values, "{%"))
        return true;

    g_auto(AssayArena) arena = {0};
    const AssayValue *values = assay_parameters_resolve(project, settings, &arena, error);
    for (guint p = 0; values && p < project->parameters->len; p++) {
        g_autofree char *mark = g_strconcat("{%", assay_project_parameter(project, p)->name, "%}", NULL);
        g_autofree char *value = assay_text_dup(assay_value_format(&values[p], &arena));
        assay_pairs_set(&launch->values, mark, value);
    }
    return values != NULL;
}

static void add_own_values(AssayLaunch *launch) {
    const AssayPairs parameters = launch->integration->parameters;
    g_auto(GStrv) values = assay_launch_fill(launch, parameters.values, NULL, NULL);

    for (size_t p = 0; values[p]; p++) {
        g_autofree char *mark = g_strconcat("{", parameters.keys[p], "}", NULL);
        assay_pairs_set(&launch->values, mark, values[p]);
    }
}

static void add_detail(GString *details, const char *label, const char *word) {
    g_autofree char *shown = assay_command_to_line((char *[]){(char *)word, NULL});
    g_string_append_printf(details, "%s%s: %s", details->len > 0 ? "\n" : "", label, shown);
}

/* `python3 convert.py` is another command once convert.py has changed. */
static void add_scripts(GChecksum *checksum, const char *folder, GStrv command) {
    for (GStrv word = command; *word; word++) {
        g_autofree char *path = g_canonicalize_filename(*word, folder);
        g_autofree char *contents = NULL;
        size_t length = 0;
        struct stat status;

        if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
            continue;
        if (status.st_size <= LONGEST_SCRIPT && g_file_get_contents(path, &contents, &length, NULL))
            g_checksum_update(checksum, (const guchar *)contents, (gssize)length);
        if (word > command)
            break;
    }
}

static void describe_command(AssayLaunch *launch, GString *details, GChecksum *checksum) {
    g_auto(GStrv) command = assay_launch_fill(launch, launch->integration->command, NULL, NULL);
    g_autofree char *line = assay_command_to_line(command);

    launch->question = g_strdup(_("This runs a program on your computer, which can do all that you can."));
    g_string_append(details, line);
    if (launch->folder)
        add_detail(details, _("In the folder"), launch->folder);
    add_scripts(checksum, launch->folder ? launch->folder : "/", command);
}

static void describe_fme(AssayLaunch *launch, GString *details) {
    const AssayIntegration *integration = launch->integration;
    g_auto(GStrv) values = assay_launch_fill(launch, integration->parameters.values, NULL, NULL);

    launch->question = g_strdup(!assay_integration_imports(integration)   ? _("This sends all your tables to a server.")
                                : assay_integration_has_file(integration) ? _("This sends your file to a server.")
                                                                          : _("This runs a job on a server."));
    add_detail(details, _("Server"), integration->server);
    add_detail(details, _("Repository"), integration->repository);
    add_detail(details, _("Workspace"), integration->workspace);
    add_detail(details, _("Resource"), assay_fme_connection(integration));
    for (size_t p = 0; values[p]; p++) {
        g_autofree char *setting = g_strjoin("=", integration->parameters.keys[p], values[p], NULL);
        add_detail(details, _("Parameter"), setting);
    }
}

static void describe(AssayLaunch *launch) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    GString *details = g_string_new(NULL);

    if (launch->integration->tool == ASSAY_TOOL_COMMAND)
        describe_command(launch, details, checksum);
    else
        describe_fme(launch, details);
    g_checksum_update(checksum, (const guchar *)details->str, (gssize)details->len + 1);
    g_checksum_update(checksum, (const guchar *)assay_operation_name((int)launch->integration->operation), -1);
    launch->details = g_string_free(details, FALSE);
    launch->fingerprint = g_strndup(g_checksum_get_string(checksum), FINGERPRINT_DIGITS);
}

AssayLaunch *assay_launch_new(const AssayProject *project, const AssayIntegration *integration,
                              const char *const *settings, GError **error) {
    g_autoptr(AssayLaunch) launch = g_new0(AssayLaunch, 1);
    g_autofree char *file = project->path ? g_canonicalize_filename(project->path, NULL) : NULL;

    launch->integration = (AssayIntegration *)assay_item_ref(&integration->item);
    launch->folder = file ? g_path_get_dirname(file) : NULL;
    if (!assay_integration_check(integration, error)) {
        g_prefix_error(error, _("“%s” is not set up. "), integration->name);
        return NULL;
    }
    if (!add_project_values(launch, project, settings, error))
        return NULL;
    if (integration->tool == ASSAY_TOOL_COMMAND)
        add_own_values(launch);
    launch->is_allowed = integration->tool == ASSAY_TOOL_BUILT_IN;
    if (!launch->is_allowed)
        describe(launch);
    return g_steal_pointer(&launch);
}

void assay_launch_free(AssayLaunch *launch) {
    assay_integration_unref(launch->integration);
    assay_take_pairs(&launch->values, (AssayPairs){0});
    g_free(launch->folder);
    g_free(launch->question);
    g_free(launch->details);
    g_free(launch->fingerprint);
    g_free(launch);
}
