/* Builds up the project. An item that only the draft has keeps its address, so importers may hold on to it. */
#include "base/names.h"
#include "exchange/import/importer.h"

static bool leads_to(const AssayProject *project, const char *name, const AssayTable *near, const AssayTable *table) {
    const AssayTable *found =
        assay_names_equal(name, table->name) ? assay_project_find_table(project, name, near, NULL) : NULL;

    return found && found->item.id == table->item.id;
}

/* The table's bare name is about to mean two. */
static void qualify_mentions(AssayProject *draft, const AssayTable *table) {
    g_autofree char *qualified = g_strconcat(table->dataset, ".", table->name, NULL);

    for (guint r = 0; r < draft->rules->len; r++) {
        const AssayRule *rule = assay_project_rule(draft, r);
        if (rule->compare && leads_to(draft, rule->compare->table, assay_rule_table(rule, draft), table))
            assay_set_string(&((AssayRule *)assay_items_edit_at(draft->rules, r))->compare->table, qualified);
        if (leads_to(draft, assay_project_rule(draft, r)->table, NULL, table))
            assay_set_string(&((AssayRule *)assay_items_edit_at(draft->rules, r))->table, qualified);
    }
    for (guint t = 0; t < draft->tables->len; t++) {
        for (guint f = 0; f < assay_project_table(draft, t)->fields->len; f++) {
            const AssayLink *link = assay_table_field(assay_project_table(draft, t), f)->link;
            if (!link || link->project || !leads_to(draft, link->table, assay_project_table(draft, t), table))
                continue;
            const AssayTable *child = (AssayTable *)assay_items_edit_at(draft->tables, t);
            assay_set_string(&((AssayField *)assay_items_edit_at(child->fields, f))->link->table, qualified);
        }
    }
}

AssayTable *assay_import_add_table(AssayImport *import, const char *dataset, const char *name) {
    const AssayTable *namesake = assay_project_find_table(import->project, name, NULL, NULL);
    AssayTable *table = (AssayTable *)assay_item_new(&assay_table_shape);

    if (namesake && namesake->dataset)
        qualify_mentions(import->project, namesake);
    table->name = g_strdup(name);
    table->dataset = g_strdup(dataset);
    g_ptr_array_add(import->project->tables, table);
    return table;
}

AssayField *assay_import_add_field(AssayTable *table, const char *name) {
    AssayField *field = assay_field_new(name);

    g_ptr_array_add(table->fields, field);
    return field;
}

AssayField *assay_import_edit_field(AssayTable *table, const char *name) {
    size_t place = 0;

    return name && assay_table_find_field(table, name, &place, NULL)
               ? (AssayField *)assay_items_edit_at(table->fields, place)
               : NULL;
}

AssayRule *assay_import_add_rule(AssayImport *import, AssayRuleKind kind, const AssayTable *table,
                                 const AssayField *field) {
    g_autofree char *label = table ? assay_project_table_label(import->project, table) : NULL;
    AssayRule *rule = assay_rule_new(kind, label, field ? field->name : NULL);

    g_ptr_array_add(import->project->rules, rule);
    return rule;
}

AssayRule *assay_import_add_blocker(AssayImport *import, AssayRuleKind kind, const AssayTable *table,
                                    const AssayField *field) {
    AssayRule *rule = assay_import_add_rule(import, kind, table, field);

    rule->level = ASSAY_LEVEL_BLOCKER;
    return rule;
}

AssayLink *assay_import_add_link(AssayImport *import, AssayField *field, const AssayTable *parent, const char *key) {
    assay_field_set_type(field, ASSAY_FIELD_LINK);
    if (field->link)
        assay_item_unref(&field->link->item);
    field->link = (AssayLink *)assay_item_new(&assay_link_shape);
    field->link->table = assay_project_table_label(import->project, parent);
    field->link->field = g_strdup(key);
    return field->link;
}

AssayParameter *assay_import_add_parameter(AssayImport *import, const char *name) {
    GPtrArray *parameters = import->project->parameters;
    size_t place = 0;

    if (assay_project_find_parameter(import->project, name, &place))
        return (AssayParameter *)assay_items_edit_at(parameters, place);

    AssayParameter *added = (AssayParameter *)assay_item_new(&assay_parameter_shape);
    added->name = g_strdup(name);
    g_ptr_array_add(parameters, added);
    return added;
}

void assay_import_give_up(AssayRule *rule, const char *source, const char *reason) {
    g_autofree char *line = g_strdelimit(g_strdup(reason), "\n", ' ');
    char *check = g_strconcat(ASSAY_UNTRANSLATED, line, "\n", source, NULL);

    rule->kind = ASSAY_RULE_CHECK;
    assay_rule_drop_foreign_keys(rule);
    g_clear_pointer(&rule->when, g_free);
    g_free(rule->check);
    rule->check = check;
}
