/* Reportnet's datasets as tables, fields, links and integrations. */
#include "base/names.h"
#include "exchange/reportnet/reading.h"

/* An export and the API have different keys. */
static const char *either(const json_t *object, const char *in_export, const char *in_api) {
    return assay_json_text(object, in_export) ? assay_json_text(object, in_export) : assay_json_text(object, in_api);
}

static const json_t *fields_of(const json_t *table) {
    return json_object_get(json_object_get(table, "recordSchema"), "fieldSchema");
}

static void note_id(GHashTable *items, const char *id, AssayItem *item) {
    if (id)
        g_hash_table_insert(items, (char *)id, item);
}

static const char *name_dataset(const AssayBundle *bundle, const char *id) {
    for (size_t s = 0; id && s < json_array_size(bundle->schemas); s++) {
        const json_t *schema = json_array_get(bundle->schemas, s);
        if (g_strcmp0(assay_json_text(schema, "idDataSetSchema"), id) == 0 &&
            assay_json_text(schema, "nameDatasetSchema"))
            return assay_json_text(schema, "nameDatasetSchema");
    }
    return id ? assay_json_text(bundle->names, id) : NULL;
}

static void read_field(const AssayBundleReader *reader, AssayTable *table, const json_t *json) {
    const char *type_name = either(json, "typeData", "type");
    const char *name = either(json, "headerName", "name");
    AssayField *field = assay_import_add_field(table, name ? name : "");
    AssayFieldType type = ASSAY_FIELD_TEXT;

    if (!assay_reportnet_find_type(type_name, &type))
        assay_import_lose(reader->import, table->name, _("“%s” has the type %s, and is taken for text."), field->name,
                          assay_text(type_name).data);
    field->description = g_strdup(assay_json_text(json, "description"));
    field->pk = assay_json_flag(json, "pk");
    field->required = assay_json_flag(json, "required") && !field->pk;
    field->read_only = assay_json_flag(json, "readOnly");
    field->extensions = assay_json_texts(json_object_get(json, "validExtensions"));
    assay_field_set_type(field, type);

    g_auto(GStrv) items = assay_json_texts(json_object_get(json, "codelistItems"));
    g_autofree char *list = items ? g_strjoinv(";", items) : NULL;
    assay_reportnet_set_items(field, list);
    if (type == ASSAY_FIELD_ATTACHMENT && json_number_value(json_object_get(json, "maxSize")) > 0)
        assay_import_lose(reader->import, table->name, _("The size of the attachments in “%s” is not checked."),
                          field->name);
    note_id(reader->fields, either(json, "_id", "id"), &field->item);
    note_id(reader->tables, either(json, "_id", "id"), &table->item);
}

static void read_table(const AssayBundleReader *reader, const char *schema_id, const json_t *json) {
    AssayTable *table = assay_import_add_table(reader->import, name_dataset(reader->bundle, schema_id),
                                               assay_text(assay_json_text(json, "nameTableSchema")).data);
    const json_int_t number = schema_id ? json_integer_value(json_object_get(reader->bundle->numbers, schema_id)) : 0;

    table->dataset_id = number > 0 && number <= G_MAXINT ? (int)number : ASSAY_NO_LIMIT;
    table->description = g_strdup(assay_json_text(json, "description"));
    table->mandatory = assay_json_flag(json, "notEmpty");
    table->read_only = assay_json_flag(json, "readOnly");
    table->fixed_rows = assay_json_flag(json, "fixedNumber");
    note_id(reader->tables, assay_json_text(json, "idTableSchema"), &table->item);
    note_id(reader->tables, assay_json_text(json_object_get(json, "recordSchema"), "idRecordSchema"), &table->item);
    for (size_t f = 0; f < json_array_size(fields_of(json)); f++)
        read_field(reader, table, json_array_get(fields_of(json), f));
    if (table->read_only)
        assay_import_lose(
            reader->import, table->name,
            _("Its rows are not in the export. Until it is given a file, the rules that need them are not run."));
    else if (assay_json_flag(json, "toPrefill"))
        assay_import_lose(reader->import, table->name, _("Its prefilled rows are not in the export."));
}

/* The export says nothing of a key in another dataflow but its id, so its table is named after the link. */
static void add_missing_parent(const AssayBundleReader *reader, const AssayField *field, const json_t *target) {
    const char *table_name = assay_json_text(target, "tableSchemaName");
    const char *key = assay_json_text(target, "fieldSchemaName");
    AssayTable *parent = assay_reportnet_add_reference(reader->import, NULL, table_name ? table_name : field->name,
                                                       key ? key : field->name);

    note_id(reader->tables, assay_json_text(target, "idPk"), &parent->item);
    note_id(reader->fields, assay_json_text(target, "idPk"), parent->fields->pdata[0]);
}

static void read_link(const AssayBundleReader *reader, const json_t *json) {
    const json_t *target = json_object_get(json, "referencedField");
    const char *key_id = assay_json_text(target, "idPk");
    const char *linked_id = assay_json_text(target, "linkedConditionalFieldId");
    AssayField *field = assay_bundle_field(reader, either(json, "_id", "id"));

    if (!field || field->type != ASSAY_FIELD_LINK || !key_id)
        return;
    if (!assay_bundle_field(reader, key_id))
        add_missing_parent(reader, field, target);

    AssayTable *parent = assay_bundle_table(reader, key_id);
    AssayLink *link = assay_import_add_link(reader->import, field, parent, assay_bundle_field(reader, key_id)->name);
    const AssayField *label = assay_bundle_field(reader, assay_json_text(target, "labelId"));
    const AssayField *master = assay_bundle_field(reader, assay_json_text(target, "masterConditionalFieldId"));

    link->label = label ? g_strdup(label->name) : NULL;
    link->all_used = assay_json_flag(json, "pkMustBeUsed");
    link->multiple = assay_json_flag(json, "pkHasMultipleValues");
    link->ignore_case = assay_json_flag(json, "ignoreCaseInLinks");
    if (master && linked_id) {
        if (!assay_bundle_field(reader, linked_id)) {
            AssayField *namesake = assay_import_edit_field(parent, master->name);
            note_id(reader->fields, linked_id,
                    &(namesake ? namesake : assay_import_add_field(parent, master->name))->item);
            assay_import_lose(reader->import, parent->name,
                              _("It also needs a column “%s”, for the condition of the link “%s”."), master->name,
                              field->name);
        }
        assay_pairs_set(&link->conditions, master->name, assay_bundle_field(reader, linked_id)->name);
    }
    if (link->ignore_case && link->multiple && reader->import->project->profile == ASSAY_PROFILE_REPORTNET_CLASSIC)
        assay_import_lose(reader->import, field->name,
                          _("Assay ignores case in this link’s lists. Reportnet fails a list with capitals."));
}

static void read_dataset(const AssayBundleReader *reader, const json_t *schema, bool is_alone) {
    const char *id = assay_json_text(schema, "idDataSetSchema");
    const char *name = name_dataset(reader->bundle, id);
    const json_t *tables = json_object_get(schema, "tableSchemas");
    AssayProject *project = reader->import->project;

    if (is_alone) {
        assay_set_string(&project->name, name);
        assay_set_string(&project->description, assay_json_text(schema, "description"));
    } else if (assay_json_text(schema, "description")) {
        assay_import_lose(reader->import, name ? name : _("Dataset"), _("A dataset has no description in Assay."));
    }
    if (assay_json_text(json_object_get(schema, "webform"), "name"))
        assay_import_lose(reader->import, name ? name : _("Dataset"), _("Assay has no web forms."));
    for (size_t t = 0; t < json_array_size(tables); t++)
        read_table(reader, id, json_array_get(tables, t));
}

static void read_links(const AssayBundleReader *reader, const json_t *tables) {
    for (size_t t = 0; t < json_array_size(tables); t++) {
        const json_t *fields = fields_of(json_array_get(tables, t));
        for (size_t f = 0; f < json_array_size(fields); f++)
            read_link(reader, json_array_get(fields, f));
    }
}

static void read_integration(AssayImport *import, const json_t *json) {
    const json_t *own = json_object_get(json, "internalParameters");
    const char *name = assay_json_text(json, "name") ? assay_json_text(json, "name") : _("Integration");
    AssayOperation operation = 0;
    const char *key = NULL;
    json_t *value = NULL;

    while (operation < ASSAY_N_OPERATIONS &&
           g_strcmp0(assay_json_text(json, "operation"), assay_reportnet_operation(operation)) != 0)
        operation++;
    /* Every dataset has this one, as every project does. */
    if (operation == ASSAY_OPERATION_EXPORT_EU_DATASET &&
        g_strcmp0(assay_json_text(own, "processName"), ASSAY_EU_DATASET_PROCESS) == 0)
        return;
    if (operation == ASSAY_N_OPERATIONS || g_strcmp0(assay_json_text(json, "tool"), "FME") != 0) {
        assay_import_lose(import, name, _("Assay does not know this integration’s tool or operation."));
        return;
    }

    AssayIntegration *integration = assay_integration_new();
    integration->name = assay_items_free_name(import->project->integrations, name);
    integration->description = g_strdup(assay_json_text(json, "description"));
    integration->tool = ASSAY_TOOL_FME;
    integration->operation = operation;
    integration->repository = g_strdup(assay_json_text(own, "repository"));
    integration->workspace = g_strdup(assay_json_text(own, "processName"));
    assay_integration_set_extensions(integration, assay_text(assay_json_text(own, "fileExtension")).data);
    json_object_foreach (json_object_get(json, "externalParameters"), key, value)
        assay_pairs_set(&integration->parameters, key, assay_text(json_string_value(value)).data);
    g_ptr_array_add(import->project->integrations, integration);
    assay_import_lose(import, integration->name, _("The export does not name this integration’s FME server."));
}

static bool import_bundle(AssayImport *import, const AssayImportFile *files, size_t n_files,
                          const AssayImportOptions *options, GError **error) {
    g_auto(AssayBundle) bundle = {0};
    g_autoptr(GHashTable) tables = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) fields = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) automatic = assay_reportnet_index_automatic(import->project);
    const AssayBundleReader reader = {import, &bundle, tables, fields, automatic};

    if (!assay_bundle_read(&bundle, files, n_files, error))
        return false;
    for (size_t s = 0; s < json_array_size(bundle.schemas); s++)
        read_dataset(&reader, json_array_get(bundle.schemas, s),
                     json_array_size(bundle.schemas) == 1 && !options->base);
    if (!assay_project_check(import->project, error))
        return false;
    assay_draft_index_names(import->project);
    for (size_t s = 0; s < json_array_size(bundle.schemas); s++)
        read_links(&reader, json_object_get(json_array_get(bundle.schemas, s), "tableSchemas"));
    assay_bundle_read_rules(&reader);
    assay_reportnet_complete(import, options->base);
    for (size_t i = 0; i < json_array_size(bundle.integrations); i++)
        read_integration(import, json_array_get(bundle.integrations, i));
    return true;
}

const AssayImporter assay_reportnet_importer = {N_("a schema from Reportnet"), assay_is_bundle, import_bundle,
                                                ASSAY_IMPORT_REPORTNET};
