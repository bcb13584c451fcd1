/* A setting that would silently do nothing is refused here too: the steward meant something by it. */
#include "base/calendar.h"
#include "base/error.h"
#include "base/names.h"
#include "model/project.h"

static GHashTable *new_name_set(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static bool claim_name(GHashTable *taken, const char *prefix, const char *name, GError **error) {
    if (assay_is_blank(name))
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("The name is empty."));

    g_autofree char *full = prefix ? g_strconcat(prefix, ".", name, NULL) : g_strdup(name);
    return g_hash_table_add(taken, assay_name_key(assay_text(full))) ||
           ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("The name is used twice; letter case does not tell names apart."));
}

static bool check_field(const AssayField *field, GError **error) {
    const AssayFieldTypeInfo *type = assay_field_type_info(field->type);
    const struct {
        const char *key;
        bool is_set;
    } keys[] = {
        {"pk", field->pk},
        {"link", field->link != NULL},
        {"items", assay_strv_length(field->items) > 0},
        {"ignore_case", field->ignore_case},
        {"decimals", field->decimals != ASSAY_NO_LIMIT},
        {"formats", assay_strv_length(field->formats) > 0},
        {"extensions", assay_strv_length(field->extensions) > 0},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (keys[i].is_set && !assay_field_type_has_key(field->type, keys[i].key))
            return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("A field of type %s cannot have “%s”."), type->name,
                              keys[i].key);
    }
    for (size_t i = 0; i < assay_strv_length(field->formats); i++) {
        if (!assay_spelling_check(field->formats[i], error))
            return false;
    }
    return true;
}

static bool check_rows(const AssayTable *table, GError **error) {
    if (table->rows && table->source)
        return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("A table has “rows” or “source”, not both."));
    for (size_t r = 0; r < json_array_size(table->rows); r++) {
        const json_t *row = json_array_get(table->rows, r);
        bool fits = json_is_array(row) && json_array_size(row) <= table->fields->len;
        for (size_t c = 0; fits && c < json_array_size(row); c++)
            fits = json_is_string(json_array_get(row, c)) || json_is_null(json_array_get(row, c));
        if (!fits)
            return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT,
                              _("Row %zu must be a list of texts in quotes, at most one for each field."), r + 1);
    }
    return true;
}

static bool check_table(const AssayTable *table, GError **error) {
    g_autoptr(GHashTable) names = new_name_set();

    for (guint f = 0; f < table->fields->len; f++) {
        const AssayField *field = assay_table_field(table, f);
        if (!claim_name(names, NULL, field->name, error) || !check_field(field, error)) {
            g_prefix_error(error, _("field “%s”: "), field->name);
            return false;
        }
    }
    return check_rows(table, error);
}

static bool check_integrations(const AssayProject *project, GError **error) {
    g_autoptr(GHashTable) names = new_name_set();

    for (guint i = 0; i < project->integrations->len; i++) {
        const char *name = assay_project_integration(project, i)->name;
        if (!claim_name(names, NULL, name, error)) {
            g_prefix_error(error, _("integration “%s”: "), name);
            return false;
        }
    }
    return true;
}

bool assay_project_check(const AssayProject *project, GError **error) {
    g_autoptr(GHashTable) tables = new_name_set();
    g_autoptr(GHashTable) parameters = new_name_set();

    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        if (!claim_name(tables, table->dataset, table->name, error) || !check_table(table, error)) {
            g_prefix_error(error, _("table “%s”: "), table->name);
            return false;
        }
    }
    for (guint p = 0; p < project->parameters->len; p++) {
        const char *name = assay_project_parameter(project, p)->name;
        if (!claim_name(parameters, NULL, name, error)) {
            g_prefix_error(error, _("parameter “%s”: "), name);
            return false;
        }
    }
    return check_integrations(project, error);
}
