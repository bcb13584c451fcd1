#include "model/parameters.h"

#include "base/error.h"
#include "base/names.h"
#include "model/edit.h"

static AssayType type_of(const AssayParameter *parameter) {
    return assay_field_type_info(parameter->type)->value_type;
}

static bool apply_setting(const AssayProject *project, const char *setting, const char **texts, GError **error) {
    const char *equals = strchr(setting, '=');
    if (!equals || !g_utf8_validate(setting, -1, NULL))
        return ASSAY_FAIL(error, ASSAY_ERROR_PARAMETER, _("Set a parameter as NAME=VALUE, in UTF-8."));

    g_autofree char *name = g_strndup(setting, (size_t)(equals - setting));
    AssayNearest nearest;
    assay_nearest_init(&nearest, assay_text(name));
    for (guint p = 0; p < project->parameters->len; p++) {
        if (assay_names_equal(assay_project_parameter(project, p)->name, name)) {
            texts[p] = equals + 1;
            return true;
        }
        assay_nearest_offer(&nearest, assay_project_parameter(project, p)->name);
    }
    g_autofree char *message = assay_nearest_explain(&nearest, _("There is no parameter “%s”."), name);
    return ASSAY_FAIL(error, ASSAY_ERROR_PARAMETER, "%s", message);
}

static bool read_value(const AssayParameter *parameter, const char *text, AssayArena *arena, AssayValue *value,
                       GError **error) {
    if (!text)
        return ASSAY_FAIL(
            error, ASSAY_ERROR_PARAMETER,
            ASSAY_ADVICE(_("The parameter %s has no value. Give it one with --set %s=…"),
                         _("The parameter %s has no value. Give it one under “Parameters” on the Data page.")),
            parameter->name, parameter->name);
    return assay_value_parse_literal(type_of(parameter), assay_text_copy(assay_text(text), arena), value) ||
           ASSAY_FAIL(error, ASSAY_ERROR_PARAMETER, _("The parameter %s must be %s, and “%s” is not."), parameter->name,
                      assay_type_describe(type_of(parameter)), text);
}

const AssayValue *assay_parameters_resolve(const AssayProject *project, const char *const *settings, AssayArena *arena,
                                           GError **error) {
    const char **texts = ASSAY_ARENA_NEW0(arena, const char *, project->parameters->len);
    AssayValue *values = ASSAY_ARENA_NEW(arena, AssayValue, project->parameters->len);

    for (; settings && *settings; settings++) {
        if (!apply_setting(project, *settings, texts, error))
            return NULL;
    }
    for (guint p = 0; p < project->parameters->len; p++) {
        const AssayParameter *parameter = assay_project_parameter(project, p);
        if (!read_value(parameter, texts[p] ? texts[p] : parameter->default_value, arena, &values[p], error))
            return NULL;
    }
    return values;
}

bool assay_parameter_check(const AssayParameter *parameter, GError **error) {
    g_auto(AssayArena) arena = {0};
    AssayValue value;

    return !parameter->default_value || read_value(parameter, parameter->default_value, &arena, &value, error);
}

AssayProject *assay_project_with_settings(const AssayProject *project, const char *const *settings, GError **error) {
    g_autoptr(AssayProject) draft = assay_project_draft(project);
    g_auto(AssayArena) arena = {0};
    const char **texts = ASSAY_ARENA_NEW0(&arena, const char *, project->parameters->len);

    for (; settings && *settings; settings++) {
        if (!apply_setting(project, *settings, texts, error))
            return NULL;
    }
    for (guint p = 0; p < project->parameters->len; p++) {
        if (!texts[p])
            continue;
        if (!read_value(assay_project_parameter(project, p), texts[p], &arena, &(AssayValue){0}, error))
            return NULL;
        assay_set_string(&((AssayParameter *)assay_items_edit_at(draft->parameters, p))->default_value, texts[p]);
    }
    return g_steal_pointer(&draft);
}
