#include "base/error.h"
#include "base/names.h"
#include "model/edit.h"

#define NO_PLACE G_MAXUINT

static void move(GPtrArray *items, guint from, guint to) {
    g_ptr_array_insert(items, (int)to, g_ptr_array_steal_index(items, from));
}

AssayId assay_draft_add_table(AssayProject *draft, const char *name) {
    AssayTable *table = (AssayTable *)assay_item_new(&assay_table_shape);

    table->name = assay_items_free_name(draft->tables, name);
    g_ptr_array_add(draft->tables, table);
    return table->item.id;
}

AssayId assay_draft_duplicate_table(AssayProject *draft, AssayId table) {
    guint place = 0;
    const AssayTable *original = (const AssayTable *)assay_items_find(draft->tables, table, &place);
    g_return_val_if_fail(original != NULL, 0);

    /* A rename on the side gives the table and its rules as the copy needs them. */
    g_autofree char *name = assay_items_free_name(draft->tables, original->name);
    g_autoptr(AssayProject) renamed = assay_project_draft(draft);
    assay_draft_rename_table(renamed, table, original->dataset, name);
    const AssayTable *model = assay_project_table(renamed, place);

    for (guint r = 0; r < renamed->rules->len; r++) {
        if (assay_rule_table(assay_project_rule(renamed, r), renamed) != model)
            continue;
        AssayRule *rule = (AssayRule *)assay_item_duplicate(renamed->rules->pdata[r]);
        g_clear_pointer(&rule->code, g_free);
        g_ptr_array_add(draft->rules, rule);
    }
    AssayItem *copy = assay_item_duplicate(&model->item);
    g_ptr_array_insert(draft->tables, (int)place + 1, copy);
    return copy->id;
}

static void delete_rules_of(AssayProject *draft, const AssayTable *table, const AssayField *field) {
    for (guint r = draft->rules->len; r-- > 0;) {
        const AssayRule *rule = assay_project_rule(draft, r);
        if (assay_rule_table(rule, draft) == table && (!field || assay_rule_field(rule, table) == field))
            g_ptr_array_remove_index(draft->rules, r);
    }
}

void assay_draft_delete_table(AssayProject *draft, AssayId table) {
    const AssayTable *gone = assay_project_get_table(draft, table);
    g_return_if_fail(gone != NULL);

    /* Names that lead here must not fall to a table of the same name in another dataset. */
    g_autofree char *name = NULL;
    for (guint t = 0; !name && t < draft->tables->len; t++) {
        if (assay_project_table(draft, t) != gone && assay_names_equal(assay_project_table(draft, t)->name, gone->name))
            name = g_strdup_printf(_("%s (deleted)"), gone->name);
    }
    delete_rules_of(draft, gone, NULL);
    if (name)
        assay_draft_rename_table(draft, table, gone->dataset, name);
    assay_items_remove(draft->tables, table);
    assay_draft_index_names(draft);
}

void assay_draft_move_table(AssayProject *draft, AssayId table, guint place) {
    guint from = 0;

    if (assay_items_find(draft->tables, table, &from) && place < draft->tables->len)
        move(draft->tables, from, place);
}

/* Call it before the fields change. With no `from` the cells are new; with no `to` they go. */
static void move_cells(AssayTable *table, guint from, guint to) {
    if (!table->rows)
        return;

    json_auto_t *shared = table->rows;
    table->rows = json_deep_copy(shared);
    for (size_t r = 0; r < json_array_size(table->rows); r++) {
        json_t *row = json_array_get(table->rows, r);
        while (json_array_size(row) < table->fields->len)
            json_array_append_new(row, json_string(""));
        json_auto_t *cell = from == NO_PLACE ? json_string("") : json_incref(json_array_get(row, from));
        if (from != NO_PLACE)
            json_array_remove(row, from);
        if (to != NO_PLACE)
            json_array_insert(row, to, cell);
    }
}

AssayId assay_draft_insert_field(AssayProject *draft, AssayId table, AssayField *field, guint place) {
    AssayTable *owner = assay_draft_edit_table(draft, table);
    g_return_val_if_fail(owner != NULL, 0);

    g_autofree char *wanted = field->name;
    field->name = assay_items_free_name(owner->fields, wanted);
    place = MIN(place, owner->fields->len);
    move_cells(owner, NO_PLACE, place);
    g_ptr_array_insert(owner->fields, (int)place, field);
    return field->item.id;
}

AssayId assay_draft_copy_field(AssayProject *draft, AssayId table, const AssayField *original, guint place) {
    AssayField *copy = (AssayField *)assay_item_duplicate(&original->item);

    /* A second key field would weaken the key. */
    copy->required = assay_field_is_required(copy);
    copy->pk = false;
    return assay_draft_insert_field(draft, table, copy, place);
}

AssayId assay_draft_duplicate_field(AssayProject *draft, AssayId table, AssayId field) {
    guint place = 0;
    const AssayItem *original = assay_items_find(assay_project_get_table(draft, table)->fields, field, &place);

    g_return_val_if_fail(original != NULL, 0);
    return assay_draft_copy_field(draft, table, (const AssayField *)original, place + 1);
}

void assay_draft_delete_field(AssayProject *draft, AssayId table, AssayId field) {
    AssayTable *owner = assay_draft_edit_table(draft, table);
    guint place = 0;

    if (!owner || !assay_items_find(owner->fields, field, &place))
        return;
    delete_rules_of(draft, owner, assay_table_field(owner, place));
    move_cells(owner, place, NO_PLACE);
    g_ptr_array_remove_index(owner->fields, place);
}

void assay_draft_move_field(AssayProject *draft, AssayId table, AssayId field, guint place) {
    AssayTable *owner = assay_draft_edit_table(draft, table);
    guint from = 0;

    if (!owner || !assay_items_find(owner->fields, field, &from) || place >= owner->fields->len)
        return;
    move_cells(owner, from, place);
    move(owner->fields, from, place);
}

AssayId assay_draft_add_parameter(AssayProject *draft) {
    AssayParameter *parameter = (AssayParameter *)assay_item_new(&assay_parameter_shape);

    parameter->name = assay_items_free_name(draft->parameters, _("PARAMETER"));
    g_ptr_array_add(draft->parameters, parameter);
    return parameter->item.id;
}

char *assay_project_propose_code(const AssayProject *project) {
    const char *prefix = assay_rule_kind_code_prefix(ASSAY_RULE_CHECK);
    guint64 highest = 0;

    for (guint r = 0; r < project->rules->len; r++) {
        const char *code = assay_project_rule(project, r)->code;
        guint64 number = 0;
        if (code && g_str_has_prefix(code, prefix) &&
            g_ascii_string_to_unsigned(code + strlen(prefix), 10, 0, G_MAXINT64, &number, NULL))
            highest = MAX(highest, number);
    }
    return g_strdup_printf("%s%" G_GUINT64_FORMAT, prefix, highest + 1);
}

static bool has_all(GStrv names, GStrv wanted) {
    for (; wanted && *wanted; wanted++) {
        GStrv name = names;
        while (name && *name && !assay_names_equal(*name, *wanted))
            name++;
        if (!name || !*name)
            return false;
    }
    return true;
}

const AssayRule *assay_project_find_same_unique(const AssayProject *project, const AssayRule *rule) {
    for (guint r = 0; r < project->rules->len; r++) {
        const AssayRule *other = assay_project_rule(project, r);
        if (other->kind == ASSAY_RULE_UNIQUE && other->item.id != rule->item.id &&
            has_all(other->unique, rule->unique) && has_all(rule->unique, other->unique) &&
            assay_rule_table(other, project) == assay_rule_table(rule, project))
            return other;
    }
    return NULL;
}
