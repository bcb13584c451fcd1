/* A schema export, as Reportnet's import takes it. */
#include "base/json.h"
#include "base/output.h"
#include "exchange/reportnet/export.h"
#include "exchange/reportnet/writing.h"

enum { ATTACHMENT_MEGABYTES = 20 };

static json_t *id_of_name(const AssayLayout *layout, const AssayTable *table, const char *name) {
    size_t place = 0;

    return assay_layout_id_object(
        layout, name && assay_table_find_field(table, name, &place, NULL) ? assay_table_field(table, place) : NULL);
}

static json_t *write_target(const AssayLayout *layout, const AssayTable *table, const AssayField *field) {
    const AssayLink *link = field->link;
    AssayFieldRef parent;

    if (!assay_layout_follow(layout, table, field, &parent))
        return json_null();
    if (assay_strv_length(link->conditions.keys) > 1)
        assay_losses_add(layout->losses, table->name, _("The link “%s” keeps only its first condition."), field->name);
    return json_pack("{so so so so so}", "idDatasetSchema",
                     assay_layout_id_object(layout, g_hash_table_lookup(layout->dataset_of, parent.table)), "idPk",
                     assay_layout_id_object(layout, assay_field_ref_get(parent)), "labelId",
                     id_of_name(layout, parent.table, link->label), "linkedConditionalFieldId",
                     id_of_name(layout, parent.table, link->conditions.values ? link->conditions.values[0] : NULL),
                     "masterConditionalFieldId",
                     id_of_name(layout, table, link->conditions.keys ? link->conditions.keys[0] : NULL));
}

static json_t *write_field(const AssayLayout *layout, const AssayTable *table, const AssayField *field) {
    json_t *target = write_target(layout, table, field);
    const AssayLink *link = json_is_null(target) ? &(const AssayLink){0} : field->link;
    const bool is_lost = field->type == ASSAY_FIELD_LINK && json_is_null(target);
    const bool is_key = g_hash_table_lookup(layout->keys, table) == field;

    if (is_lost)
        assay_losses_add(layout->losses, table->name,
                         _("“%s” becomes text: a link there must lead to the primary key of a table in the export."),
                         field->name);
    if (is_key != field->pk)
        assay_losses_add(
            layout->losses, table->name,
            is_key ? _("“%s” is marked as the primary key, since a link leads to it.")
                   : _("“%s” is no primary key there, since a table has only one. A unique constraint checks the key."),
            field->name);
    return json_pack(
        "{so so ss ss? ss so sb sb sb sb so sb sb sb so sf}", "_id", assay_layout_id_object(layout, field), "idRecord",
        assay_layout_id_object(layout, table->fields), "headerName", field->name, "description", field->description,
        "typeData", assay_reportnet_type(is_lost ? ASSAY_FIELD_TEXT : field->type)->name, "codelistItems",
        assay_json_of_texts(field->items), "required", assay_field_is_required(field), "readOnly", field->read_only,
        "pk", is_key, "pkReferenced", is_key && g_hash_table_contains(layout->link_keys, field), "referencedField",
        target, "pkMustBeUsed", link->all_used, "pkHasMultipleValues", link->multiple, "ignoreCaseInLinks",
        link->ignore_case, "validExtensions", assay_json_of_texts(field->extensions), "maxSize",
        (double)ATTACHMENT_MEGABYTES);
}

static json_t *write_table(const AssayLayout *layout, const AssayTable *table) {
    json_t *fields = json_array();

    assay_layout_list_losses(layout, table);
    for (guint f = 0; f < table->fields->len; f++)
        json_array_append_new(fields, write_field(layout, table, assay_table_field(table, f)));
    return json_pack("{so ss ss? sn sb sb sb sb s{so sn so so}}", "idTableSchema",
                     assay_layout_id_object(layout, table), "nameTableSchema", table->name, "description",
                     table->description, "idDataSet", "readOnly", table->read_only, "toPrefill",
                     table->read_only || table->fixed_rows || assay_table_is_prefilled(table), "notEmpty",
                     table->mandatory, "fixedNumber", table->fixed_rows, "recordSchema", "idRecordSchema",
                     assay_layout_id_object(layout, table->fields), "nameSchema", "idTableSchema",
                     assay_layout_id_object(layout, table), "fieldSchema", fields);
}

static json_t *write_schema(const AssayLayout *layout, const AssayDataset *dataset) {
    const AssayProject *project = layout->project;
    json_t *tables = json_array();

    for (guint t = 0; t < project->tables->len; t++) {
        if (g_hash_table_lookup(layout->dataset_of, assay_project_table(project, t)) == dataset)
            json_array_append_new(tables, write_table(layout, assay_project_table(project, t)));
    }
    return json_pack("{so si ss? so sb sb sn}", "idDataSetSchema", assay_layout_id_object(layout, dataset),
                     "idDataFlow", 1, "description",
                     dataset == layout->datasets->pdata[0] ? project->description : NULL, "tableSchemas", tables,
                     "availableInPublic", false, "referenceDataset", false, "webform");
}

static void add_integration(json_t *list, const AssayIntegration *integration, const char *schema_id) {
    g_autofree char *extensions = integration->extensions ? g_strjoinv(",", integration->extensions) : NULL;
    json_t *parameters = json_object();

    for (size_t p = 0; p < assay_strv_length(integration->parameters.keys); p++)
        json_object_set_new(parameters, integration->parameters.keys[p],
                            json_string(integration->parameters.values[p]));
    json_array_append_new(
        list, json_pack("{si ss ss? ss ss s{ss ss ss* ss* ss*} so}", "id", (int)json_array_size(list) + 1, "name",
                        integration->name, "description", integration->description, "tool", "FME", "operation",
                        assay_reportnet_operation(integration->operation), "internalParameters", "dataflowId", "1",
                        "datasetSchemaId", schema_id, "repository", integration->repository, "processName",
                        integration->workspace, "fileExtension", extensions, "externalParameters", parameters));
}

/* The project's own go to its first dataset. */
static json_t *write_integrations(const AssayLayout *layout, const AssayDataset *dataset) {
    const AssayIntegration standard = {.name = (char *)"Export EU Dataset",
                                       .operation = ASSAY_OPERATION_EXPORT_EU_DATASET,
                                       .workspace = (char *)ASSAY_EU_DATASET_PROCESS};
    json_t *list = json_array();
    bool has_standard = false;

    for (guint i = 0; dataset == layout->datasets->pdata[0] && i < layout->project->integrations->len; i++) {
        const AssayIntegration *integration = assay_project_integration(layout->project, i);
        if (integration->tool == ASSAY_TOOL_FME)
            add_integration(list, integration, assay_layout_id(layout, dataset));
        else if (integration->tool != ASSAY_TOOL_BUILT_IN || integration->operation != standard.operation)
            assay_losses_add(layout->losses, integration->name, _("Reportnet runs only FME integrations."));
        if (integration->tool == ASSAY_TOOL_FME && integration->server)
            assay_losses_add(layout->losses, integration->name, _("Reportnet runs it on its own FME server."));
        has_standard |= integration->tool == ASSAY_TOOL_FME && integration->operation == standard.operation;
    }
    if (!has_standard)
        add_integration(list, &standard, assay_layout_id(layout, dataset));
    return list;
}

/* Takes over the JSON. */
static void add_entry(json_t *members, const char *name, const char *extension, json_t *json) {
    g_autofree char *file = assay_file_name_of(name, extension);
    g_autofree char *text = json_dumps(json, JSON_COMPACT);

    json_object_set_new(members, file, json_string(text));
    json_decref(json);
}

bool assay_export_reportnet(const AssayExport *export, GError **error) {
    g_auto(AssayLayout) layout = assay_layout_new(export);
    json_auto_t *members = json_object();
    json_auto_t *names = json_object();
    json_auto_t *numbers = json_object();

    if (layout.datasets->len == 0)
        return ASSAY_FAIL(error, ASSAY_ERROR_WRITE, _("The project has no tables."));
    if (export->project->profile == ASSAY_PROFILE_STANDARD)
        assay_losses_add(export->losses, _("Project"),
                         _("Reportnet reads cells and compares keys in its own way, and SQL is written for its classic "
                           "engine. Give the project a Reportnet profile to see its verdicts."));
    assay_layout_write_rules(&layout);
    for (guint d = 0; d < layout.datasets->len; d++) {
        const AssayDataset *dataset = layout.datasets->pdata[d];
        add_entry(members, dataset->name, ".schema", write_schema(&layout, dataset));
        add_entry(members, dataset->name, ".qcrules",
                  json_pack("{so so sO}", "rulesSchemaId", assay_layout_id_object(&layout, dataset->rules),
                            "idDatasetSchema", assay_layout_id_object(&layout, dataset), "rules", dataset->rules));
        add_entry(members, dataset->name, ".unique", json_incref(dataset->uniques));
        add_entry(members, dataset->name, ".integrity", json_incref(dataset->comparisons));
        add_entry(members, dataset->name, ".extintegrations", write_integrations(&layout, dataset));
        json_object_set_new(names, assay_layout_id(&layout, dataset), json_string(dataset->name));
        json_object_set_new(numbers, assay_layout_id(&layout, dataset), json_integer(dataset->number));
    }
    add_entry(members, "datasetSchemaNames", ".names", json_incref(names));
    add_entry(members, "datasetSchemaIds", ".ids", json_incref(numbers));
    return assay_export_save_zip(export, members, error);
}
