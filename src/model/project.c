#include "model/project.h"

#include "base/error.h"
#include "base/names.h"
#include "base/output.h"

/* Among fewer, comparing each name is as quick. */
enum { FEWEST_INDEXED = 24 };

AssayProject *assay_project_new(void) {
    AssayProject *project = (AssayProject *)assay_item_new(&assay_project_shape);

    g_ptr_array_add(project->integrations, assay_integration_new_eu_dataset());
    return project;
}

static AssayNameIndex *renew_index(AssayItem *owner, const GPtrArray *list) {
    assay_name_index_unref(owner->index);
    return owner->index = list->len >= FEWEST_INDEXED ? assay_name_index_new(list->len) : NULL;
}

static void index_fields(AssayTable *table) {
    AssayNameIndex *index = renew_index(&table->item, table->fields);

    for (guint f = 0; index && f < table->fields->len; f++)
        assay_name_index_add(index, assay_table_field(table, f)->name, f);
}

void assay_draft_index_names(AssayProject *draft) {
    AssayNameIndex *index = renew_index(&draft->item, draft->tables);

    for (guint t = 0; t < draft->tables->len; t++) {
        AssayTable *table = draft->tables->pdata[t];
        g_autofree char *qualified = table->dataset ? g_strconcat(table->dataset, ".", table->name, NULL) : NULL;
        if (index)
            assay_name_index_add(index, table->name, t);
        if (index && qualified)
            assay_name_index_add(index, qualified, t);
        if (atomic_load(&table->item.references) == 1) /* another version has indexed one that it shares */
            index_fields(table);
    }
}

static bool has_qualified_name(const AssayTable *table, const char *name) {
    if (!table->dataset || !strchr(name, '.'))
        return false;
    g_autofree char *qualified = g_strconcat(table->dataset, ".", table->name, NULL);
    return assay_names_equal(qualified, name);
}

static void explain_missing_table(const AssayProject *project, const char *name, GError **error) {
    AssayNearest nearest;

    assay_nearest_init(&nearest, assay_text(name));
    for (guint t = 0; t < project->tables->len; t++)
        assay_nearest_offer(&nearest, assay_project_table(project, t)->name);
    g_autofree char *message = assay_nearest_explain(&nearest, _("There is no table “%s”."), name);
    assay_set_error(error, ASSAY_ERROR_RULE, "%s", message);
}

const AssayTable *assay_project_find_table(const AssayProject *project, const char *name, const AssayTable *near,
                                           GError **error) {
    const AssayTable *found = NULL;
    const AssayTable *without_dataset = NULL;
    unsigned count = 0;
    size_t place = 0;

    if (assay_name_index_find(project->item.index, project->tables->len, name, &place) &&
        (assay_names_equal(assay_project_table(project, place)->name, name) ||
         has_qualified_name(assay_project_table(project, place), name)))
        return assay_project_table(project, place);
    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        if (has_qualified_name(table, name))
            return table;
        if (!assay_names_equal(table->name, name))
            continue;
        if (near && assay_names_equal(table->dataset, near->dataset))
            return table;
        without_dataset = table->dataset ? without_dataset : table;
        found = table;
        count++;
    }
    if (count == 1 || without_dataset)
        return without_dataset ? without_dataset : found;
    if (found)
        assay_set_error(error, ASSAY_ERROR_RULE, _("Several datasets have a table “%s”. Say which, as in “%s.%s”."),
                        name, found->dataset, found->name);
    else if (error)
        explain_missing_table(project, name, error);
    return NULL;
}

bool assay_table_find_field(const AssayTable *table, const char *name, size_t *place, GError **error) {
    if (assay_name_index_find(table->item.index, table->fields->len, name, place) &&
        assay_names_equal(assay_table_field(table, *place)->name, name))
        return true;
    for (*place = 0; *place < table->fields->len; ++*place) {
        if (assay_names_equal(assay_table_field(table, *place)->name, name))
            return true;
    }
    if (!error)
        return false;

    AssayNearest nearest;
    assay_nearest_init(&nearest, assay_text(name));
    for (guint f = 0; f < table->fields->len; f++)
        assay_nearest_offer(&nearest, assay_table_field(table, f)->name);
    g_autofree char *message = assay_nearest_explain(&nearest, _("Table “%s” has no field “%s”."), table->name, name);
    return ASSAY_FAIL(error, ASSAY_ERROR_RULE, "%s", message);
}

GPtrArray *assay_table_find_fields(const AssayTable *table, GStrv names) {
    g_autoptr(GPtrArray) fields = g_ptr_array_new();

    for (size_t place = 0; table && names && *names; names++) {
        if (!assay_table_find_field(table, *names, &place, NULL))
            return NULL;
        g_ptr_array_add(fields, table->fields->pdata[place]);
    }
    return fields->len > 0 ? g_steal_pointer(&fields) : NULL;
}

GStrv assay_table_key_names(const AssayTable *table) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    GStrv names = NULL;

    for (guint f = 0; f < table->fields->len; f++) {
        if (assay_table_field(table, f)->pk)
            g_strv_builder_add(builder, assay_table_field(table, f)->name);
    }
    assay_take_strings(&names, g_strv_builder_end(builder));
    return names;
}

bool assay_project_find_parameter(const AssayProject *project, const char *name, size_t *place) {
    for (*place = 0; *place < project->parameters->len; ++*place) {
        if (assay_names_equal(assay_project_parameter(project, *place)->name, name))
            return true;
    }
    return false;
}

char *assay_project_table_label(const AssayProject *project, const AssayTable *table) {
    if (!table->dataset || assay_project_find_table(project, table->name, NULL, NULL) == table)
        return g_strdup(table->name);
    return g_strconcat(table->dataset, ".", table->name, NULL);
}

char *assay_project_resolve_path(const AssayProject *project, const char *path) {
    if (g_path_is_absolute(path) || !project->path)
        return g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(project->path);
    return strcmp(folder, ".") == 0 ? g_strdup(path) : g_build_filename(folder, path, NULL);
}

bool assay_project_reads_file(const AssayProject *project, const AssayTable *table, const char *path) {
    g_autofree char *source = table && table->source ? assay_project_resolve_path(project, table->source) : NULL;
    return assay_same_file(project->path, path) || assay_same_file(source, path);
}

const AssayTable *assay_rule_table(const AssayRule *rule, const AssayProject *project) {
    return rule->table ? assay_project_find_table(project, rule->table, NULL, NULL) : NULL;
}

const AssayField *assay_rule_field(const AssayRule *rule, const AssayTable *table) {
    size_t place = 0;
    return table && rule->field && assay_table_find_field(table, rule->field, &place, NULL)
               ? assay_table_field(table, place)
               : NULL;
}

static bool same_items(const GPtrArray *a, const GPtrArray *b) {
    return a->len == b->len && (a->len == 0 || memcmp(a->pdata, b->pdata, a->len * sizeof *a->pdata) == 0);
}

bool assay_project_same_schema(const AssayProject *a, const AssayProject *b) {
    return same_items(a->tables, b->tables) && same_items(a->parameters, b->parameters);
}
