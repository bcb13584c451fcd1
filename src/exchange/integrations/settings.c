/* What an integration's settings say and lack, before anything is run. */
#include "base/error.h"
#include "base/names.h"
#include "exchange/integrations/launch.h"
#include "exchange/integrations/template.h"
#include "exchange/net/net.h"

#define LACKS(message) ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, "%s", message)

static bool check_command(const AssayIntegration *integration, GError **error) {
    if (assay_strv_length(integration->command) == 0 || assay_is_blank(integration->command[0]))
        return LACKS(_("It needs a command."));
    if (integration->operation == ASSAY_OPERATION_IMPORT_FROM_OTHER_SYSTEM &&
        assay_templates_have(integration->command, ASSAY_INPUT_MARK))
        return LACKS(_("An import from another system has no file for {input}."));
    return assay_integration_imports(integration) || assay_integration_has_file(integration) ||
           !assay_templates_have(integration->command, ASSAY_OUTPUT_MARK) ||
           LACKS(_("It needs a file extension for {output}."));
}

static bool check_fme(const AssayIntegration *integration, GError **error) {
    if (assay_is_blank(integration->server))
        return LACKS(_("It needs the address of a server."));

    g_autofree char *origin = assay_url_origin(integration->server, error);
    if (!origin)
        return false;
    if (strpbrk(integration->server, "?#"))
        return LACKS(_("The server’s address must end before any “?” or “#”."));
    return !(assay_is_blank(integration->repository) || assay_is_blank(integration->workspace)) ||
           LACKS(_("It needs a repository and a workspace."));
}

bool assay_integration_check(const AssayIntegration *integration, GError **error) {
    if (assay_is_blank(integration->name))
        return LACKS(_("It needs a name."));
    if (integration->tool == ASSAY_TOOL_BUILT_IN)
        return !assay_integration_imports(integration) || LACKS(_("An import needs a command or FME Flow."));
    if (assay_integration_has_file(integration) && assay_strv_length(integration->extensions) == 0)
        return LACKS(_("It needs a file extension."));
    if (assay_templates_have(integration->extensions, G_DIR_SEPARATOR_S))
        return LACKS(_("A file extension cannot hold “/”."));
    for (GStrv key = integration->parameters.keys; key && *key; key++) {
        if (assay_is_blank(*key))
            return LACKS(_("A parameter has no name."));
        for (GStrv other = integration->parameters.keys; other < key; other++) {
            if (assay_names_equal(*other, *key))
                return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("Two parameters are named “%s”."), *key);
        }
        if (integration->tool == ASSAY_TOOL_COMMAND &&
            (assay_names_equal(*key, "input") || assay_names_equal(*key, "output")))
            return LACKS(_("A parameter cannot be named “input” or “output”."));
    }
    return integration->tool == ASSAY_TOOL_COMMAND ? check_command(integration, error) : check_fme(integration, error);
}

const AssayIntegration *assay_project_find_integration(const AssayProject *project, const char *name, GError **error) {
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    AssayNearest nearest;

    assay_nearest_init(&nearest, assay_text(valid));
    for (guint i = 0; i < project->integrations->len; i++) {
        if (assay_names_equal(assay_project_integration(project, i)->name, valid))
            return assay_project_integration(project, i);
        assay_nearest_offer(&nearest, assay_project_integration(project, i)->name);
    }
    g_autofree char *message = assay_nearest_explain(&nearest, _("There is no integration “%s”."), valid);
    assay_set_error(error, ASSAY_ERROR_PROJECT, "%s", message);
    return NULL;
}

GPtrArray *assay_project_find_imports(const AssayProject *project, const char *path) {
    GPtrArray *imports = assay_items_new();

    for (guint i = 0; i < project->integrations->len; i++) {
        const AssayIntegration *integration = assay_project_integration(project, i);
        if (integration->operation == ASSAY_OPERATION_IMPORT && assay_integration_takes(integration, path))
            g_ptr_array_add(imports, assay_item_ref(&integration->item));
    }
    return imports;
}

char *assay_integration_list_extensions(const AssayIntegration *integration) {
    if (!assay_integration_has_file(integration))
        return NULL;
    if (integration->tool == ASSAY_TOOL_BUILT_IN)
        return g_strdup("zip");
    return assay_strv_length(integration->extensions) > 0 ? g_strjoinv(", ", integration->extensions) : NULL;
}

char *assay_integration_describe(const AssayIntegration *integration) {
    g_autofree char *extensions =
        integration->tool == ASSAY_TOOL_BUILT_IN ? NULL : assay_integration_list_extensions(integration);

    return g_strjoin(" · ", assay_operation_title(integration->operation), assay_tool_title(integration->tool),
                     extensions, NULL);
}

unsigned assay_integration_timeout(const AssayIntegration *integration) {
    return integration->timeout > 0 ? (unsigned)integration->timeout : ASSAY_DEFAULT_INTEGRATION_TIMEOUT;
}
