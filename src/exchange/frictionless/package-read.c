/* Packages, resources and schemas as tables with their keys. */
#include "base/names.h"
#include "engine/expect/expectations.h"
#include "exchange/frictionless/frictionless.h"

typedef struct {
    AssayTable *table;
    const char *name; /* by which foreign keys know it */
    json_t *schema;
} Resource;

static void clear_resource(Resource *resource) {
    json_decref(resource->schema);
}

static bool is_schema(const json_t *json) {
    return assay_json_text(json_array_get(json_object_get(json, "fields"), 0), "name") != NULL;
}

static bool is_resource(const json_t *json) {
    return (json_object_get(json, "path") || json_object_get(json, "data")) &&
           (is_schema(json_object_get(json, "schema")) || assay_json_text(json, "schema"));
}

static bool is_descriptor(const AssayImportFile *file) {
    const json_t *first = json_array_get(json_object_get(file->json, "resources"), 0);

    return is_schema(file->json) || is_resource(file->json) || json_object_get(first, "path") ||
           json_object_get(first, "data") || json_object_get(first, "schema");
}

/* A name, or a list of them. */
static GStrv read_names(const json_t *names) {
    return json_is_string(names) ? g_strdupv((char *[]){(char *)json_string_value(names), NULL})
                                 : assay_json_texts(names);
}

static char *describe(const json_t *json) {
    return g_strdup(assay_json_text(json, assay_json_text(json, "description") ? "description" : "title"));
}

static void give_up(AssayImport *import, const AssayTable *table, const json_t *source, const char *reason) {
    g_autofree char *text = json_dumps(source, JSON_ENCODE_ANY);

    assay_import_give_up(assay_import_add_blocker(import, ASSAY_RULE_CHECK, table, NULL), text, reason);
}

static void read_missing_values(AssayImport *import, AssayTable *table, const json_t *values) {
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    bool has_empty = values == NULL;

    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *value = json_array_get(values, i);
        const char *text = json_string_value(json_is_object(value) ? json_object_get(value, "value") : value);
        if (text && *text)
            g_strv_builder_add(texts, text);
        has_empty |= text && !*text;
    }
    assay_take_strings(&table->null_texts, g_strv_builder_end(texts));
    if (!has_empty)
        assay_import_lose(import, table->name,
                          _("An empty cell is no value, though the schema does not list it as missing."));
}

/* Frictionless goes by the order of the columns, unless the schema says otherwise. */
static void expect_columns(AssayImport *import, const AssayTable *table, const char *match) {
    const bool is_exact = !match || strcmp(match, "exact") == 0;

    if (!is_exact && strcmp(match, "equal") != 0 && strcmp(match, "subset") != 0) {
        if (strcmp(match, "superset") == 0)
            assay_import_lose(import, table->name, _("Columns that are no fields are skipped, not refused."));
        return;
    }

    AssayRule *rule = assay_import_add_blocker(import, ASSAY_RULE_EXPECT, table, NULL);
    json_t *names = json_array();
    for (guint f = 0; f < table->fields->len; f++)
        json_array_append_new(names, json_string(assay_table_field(table, f)->name));
    rule->expect =
        g_strdup(is_exact ? "expect_table_columns_to_match_ordered_list" : "expect_table_columns_to_match_set");
    rule->with = is_exact ? json_pack("{so}", "column_list", names)
                          : json_pack("{so sb}", "column_set", names, "exact_match", strcmp(match, "equal") == 0);
}

static void read_schema(AssayImport *import, AssayTable *table, const json_t *schema) {
    const json_t *fields = json_object_get(schema, "fields");
    const json_t *uniques = json_object_get(schema, "uniqueKeys");
    g_auto(GStrv) key = read_names(json_object_get(schema, "primaryKey"));

    for (size_t f = 0; f < json_array_size(fields); f++) {
        const json_t *json = json_array_get(fields, f);
        const AssayFieldReading reading = {
            import, table, assay_import_add_field(table, assay_text(assay_json_text(json, "name")).data), json};
        reading.field->description = describe(json);
        assay_frictionless_read_type(&reading);
    }
    for (GStrv name = key; name && *name; name++) {
        AssayField *field = assay_import_edit_field(table, *name);
        if (field)
            field->pk = true;
        else
            give_up(import, table, json_object_get(schema, "primaryKey"),
                    _("It names a field that its table does not have."));
    }
    for (size_t u = 0; u < json_array_size(uniques); u++)
        assay_import_add_blocker(import, ASSAY_RULE_UNIQUE, table, NULL)->unique =
            read_names(json_array_get(uniques, u));
    read_missing_values(import, table, json_object_get(schema, "missingValues"));
    expect_columns(import, table, assay_json_text(schema, "fieldsMatch"));
}

/* Objects, or lists of which the first is the header. */
static json_t *read_rows(const AssayTable *table, const json_t *data) {
    json_t *rows = json_array();

    for (size_t r = json_is_array(json_array_get(data, 0)); r < json_array_size(data); r++) {
        const json_t *record = json_array_get(data, r);
        json_t *row = json_array();
        for (guint f = 0; f < table->fields->len; f++) {
            const json_t *cell = json_is_array(record) ? json_array_get(record, f)
                                                       : json_object_get(record, assay_table_field(table, f)->name);
            g_autofree char *text = !cell || json_is_null(cell)                   ? NULL
                                    : json_is_array(cell) || json_is_object(cell) ? json_dumps(cell, 0)
                                                                                  : assay_argument_spell(cell);
            json_array_append_new(row, json_string(text ? text : ""));
        }
        json_array_append_new(rows, row);
    }
    return rows;
}

/* As the standard has it, a path stays inside the package. Nothing is fetched. */
static json_t *load_schema(AssayImport *import, const AssayImportFile *file, const char *name, const json_t *schema) {
    const char *relative = json_string_value(schema);
    g_autoptr(GError) error = NULL;

    if (!relative)
        return json_incref((json_t *)schema);
    if (g_regex_match_simple("^/|:|(^|/)\\.\\.(/|$)", relative, 0, 0)) {
        assay_import_lose(import, name, _("Its schema %s is outside the package, and was not read."), relative);
        return NULL;
    }

    g_autofree char *folder = g_path_get_dirname(file->path);
    g_autofree char *path = g_build_filename(folder, relative, NULL);
    json_t *loaded = assay_import_read_json(NULL, path, &error);
    if (!loaded)
        assay_import_lose(import, name, "%s", error->message);
    return loaded;
}

static void read_resource(AssayImport *import, const AssayImportFile *file, const json_t *json, GArray *resources) {
    const char *path = assay_json_text(json, "path");
    g_autofree char *title = assay_file_title(path ? path : file->name);
    const char *given = assay_json_text(json, "name");
    const char *name = !given || (path && assay_names_equal(given, title)) ? title : given;
    json_auto_t *schema =
        load_schema(import, file, name, json == file->json && is_schema(json) ? json : json_object_get(json, "schema"));

    if (!is_schema(schema)) {
        assay_import_lose(import, name, _("It has no schema with fields, so it is no table."));
        return;
    }

    const Resource resource = {assay_import_add_table(import, NULL, name), given, json_incref(schema)};
    g_array_append_val(resources, resource);
    resource.table->description = describe(json);
    read_schema(import, resource.table, schema);
    if (json_is_array(json_object_get(json, "data")))
        resource.table->rows = read_rows(resource.table, json_object_get(json, "data"));
    if (path && name != title)
        assay_import_lose(import, name, _("Its file has another name. Give it as %s=%s."), name, path);
    if (json_object_get(json, "dialect") ||
        g_ascii_strcasecmp(assay_json_text(json, "encoding") ? assay_json_text(json, "encoding") : "utf-8", "utf-8") !=
            0)
        assay_import_lose(
            import, name,
            _("A project has no dialect or encoding. Assay finds the separator by itself, and takes --encoding."));
}

static const AssayTable *find_parent(const GArray *resources, const Resource *child, const char *name) {
    for (guint r = 0; name && r < resources->len; r++) {
        if (g_strcmp0(g_array_index(resources, Resource, r).name, name) == 0 ||
            strcmp(g_array_index(resources, Resource, r).table->name, name) == 0)
            return g_array_index(resources, Resource, r).table;
    }
    return name && strcmp(name, "self") != 0 ? NULL : child->table;
}

/* One field of the key becomes the link, and the others its conditions. */
static void read_foreign_key(AssayImport *import, const GArray *resources, const Resource *child, const json_t *key) {
    const json_t *reference = json_object_get(key, "reference");
    const AssayTable *parent = json_object_get(reference, "package")
                                   ? NULL
                                   : find_parent(resources, child, assay_json_text(reference, "resource"));
    g_auto(GStrv) own = read_names(json_object_get(key, "fields"));
    g_auto(GStrv) theirs = read_names(json_object_get(reference, "fields"));
    const size_t count = assay_strv_length(own);

    for (size_t i = count; parent && count == assay_strv_length(theirs) && i-- > 0;) {
        AssayField *field = assay_import_edit_field(child->table, own[i]);
        if (!field || field->link)
            continue;
        AssayLink *link = assay_import_add_link(import, field, parent, theirs[i]);
        for (size_t other = 0; other < count; other++) {
            if (other != i)
                assay_pairs_set(&link->conditions, own[other], theirs[other]);
        }
        return;
    }
    give_up(import, child->table, key,
            parent ? _("Its fields do not pair up, or are links already.")
                   : _("The table that it leads to is not in the files."));
}

static void read_descriptor(AssayImport *import, const AssayImportFile *file, GArray *resources, bool is_alone) {
    const json_t *list = json_object_get(file->json, "resources");

    if (!list)
        read_resource(import, file, file->json, resources);
    for (size_t r = 0; r < json_array_size(list); r++)
        read_resource(import, file, json_array_get(list, r), resources);
    if (list && is_alone) {
        assay_set_string(&import->project->name,
                         assay_json_text(file->json, assay_json_text(file->json, "title") ? "title" : "name"));
        assay_set_string(&import->project->description, assay_json_text(file->json, "description"));
    }
    if (json_object_get(file->json, "licenses") || json_object_get(file->json, "sources") ||
        json_object_get(file->json, "contributors"))
        assay_import_lose(import, file->name, _("A project has no licences, sources or contributors."));
}

static bool import_descriptors(AssayImport *import, const AssayImportFile *files, size_t n_files,
                               const AssayImportOptions *options, GError **error) {
    g_autoptr(GArray) resources = g_array_new(FALSE, FALSE, sizeof(Resource));

    g_array_set_clear_func(resources, (GDestroyNotify)clear_resource);
    for (size_t f = 0; f < n_files; f++)
        read_descriptor(import, &files[f], resources, n_files == 1 && !options->base);
    assay_draft_index_names(import->project);
    for (guint r = 0; r < resources->len; r++) {
        const Resource *resource = &g_array_index(resources, Resource, r);
        const json_t *keys = json_object_get(resource->schema, "foreignKeys");
        const json_t *fields = json_object_get(resource->schema, "fields");
        for (size_t k = 0; k < json_array_size(keys); k++)
            read_foreign_key(import, resources, resource, json_array_get(keys, k));
        for (size_t f = 0; f < json_array_size(fields); f++)
            assay_frictionless_read_constraints(&(AssayFieldReading){
                import, resource->table, resource->table->fields->pdata[f], json_array_get(fields, f)});
    }
    return resources->len > 0 ||
           ASSAY_FAIL(error, ASSAY_ERROR_READ, _("%s has no table with a schema that can be read."), files->name);
}

const AssayImporter assay_frictionless_importer = {N_("a Data Package or Table Schema"), is_descriptor,
                                                   import_descriptors, ASSAY_IMPORT_SCHEMA};
