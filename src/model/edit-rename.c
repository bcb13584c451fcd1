/* After a rename, each name in the project is looked up as things were, and spelt as they are now.
 * Both versions have their tables and fields in the same places. */
#include "base/names.h"
#include "model/catalog.h"
#include "model/edit.h"

typedef struct {
    const AssayProject *before;
    AssayProject *draft;
    bool changed;
    AssayCatalog *catalogs[2]; /* of both, once a rule needs them */
    const AssayTable *scoped;  /* the table whose conditions were followed last, as it was */
    AssayScope *scopes[2];
} Renaming;

/* One table in both versions; `before` is NULL if the name led nowhere. */
typedef struct {
    const AssayTable *before;
    const AssayTable *after;
} Versions;

static void rewrite(Renaming *renaming, char **text, const char *spelling) {
    if (strcmp(*text, spelling) == 0)
        return;
    assay_set_string(text, spelling);
    renaming->changed = true;
}

static Versions follow_table(Renaming *renaming, char **name, Versions near) {
    Versions table = {*name ? assay_project_find_table(renaming->before, *name, near.before, NULL) : NULL, NULL};
    if (!table.before)
        return table;

    guint place = 0;
    g_ptr_array_find(renaming->before->tables, table.before, &place);
    table.after = assay_project_table(renaming->draft, place);
    if (strcmp(table.before->name, table.after->name) != 0 ||
        assay_project_find_table(renaming->draft, *name, near.after, NULL) != table.after) {
        g_autofree char *label = assay_project_table_label(renaming->draft, table.after);
        rewrite(renaming, name, label);
    }
    return table;
}

/* NULL if the name stays. */
static const char *new_field_name(Versions table, const char *name) {
    size_t place = 0;
    if (!table.before || !name || !assay_table_find_field(table.before, name, &place, NULL))
        return NULL;

    const char *now = assay_table_field(table.after, place)->name;
    return strcmp(assay_table_field(table.before, place)->name, now) != 0 ? now : NULL;
}

static void follow_field(Renaming *renaming, Versions table, char **name) {
    const char *now = new_field_name(table, *name);
    if (now)
        rewrite(renaming, name, now);
}

static void follow_fields(Renaming *renaming, Versions table, GStrv names) {
    for (; names && *names; names++)
        follow_field(renaming, table, names);
}

static void follow_condition(Renaming *renaming, Versions table, char **condition) {
    if (!*condition)
        return;

    if (renaming->scoped != table.before) {
        renaming->scoped = table.before;
        g_clear_pointer(&renaming->scopes[0], assay_scope_free);
        g_clear_pointer(&renaming->scopes[1], assay_scope_free);
        renaming->scopes[0] = assay_scope_new(renaming->before, table.before, NULL);
        renaming->scopes[1] = assay_scope_new(renaming->draft, table.after, NULL);
    }
    g_autofree char *renamed = assay_condition_rename(*condition, renaming->scopes[0], renaming->scopes[1]);
    rewrite(renaming, condition, renamed);
}

/* `columns` pairs the names in the result of SQL, as they were and as they are. They hide fields. */
static const char *new_placeholder(Versions table, AssayPairs columns, const char *name) {
    for (size_t c = 0; columns.keys && columns.keys[c]; c++) {
        if (assay_names_equal(columns.keys[c], name))
            return strcmp(columns.keys[c], columns.values[c]) != 0 ? columns.values[c] : NULL;
    }
    return new_field_name(table, name);
}

static void follow_message(Renaming *renaming, Versions table, AssayPairs columns, char **message) {
    if (!*message)
        return;

    g_autoptr(GString) renamed = g_string_new(NULL);
    size_t copied = 0;
    for (size_t start = 0, end = 0; assay_find_placeholder(*message, &start, &end); start = end) {
        g_autofree char *name = assay_placeholder_name(*message, start, end);
        const char *now = new_placeholder(table, columns, name);
        if (now) {
            assay_text_append(renamed, (AssayText){*message + copied, start - copied});
            g_string_append_printf(renamed, "{%%%s%%}", now);
            copied = end;
        }
    }
    rewrite(renaming, message, g_string_append(renamed, *message + copied)->str);
}

static void follow_sql(Renaming *renaming, Versions table, AssayRule *rule) {
    if (!renaming->catalogs[0]) {
        renaming->catalogs[0] = assay_catalog_new(renaming->before, NULL);
        renaming->catalogs[1] = assay_catalog_new(renaming->draft, NULL);
    }

    const char *dataset = table.before ? table.before->dataset : NULL;
    g_autofree char *renamed = assay_sql_rename(rule->sql, renaming->catalogs[0], renaming->catalogs[1], dataset);

    if (rule->message && assay_has_placeholder(rule->message)) {
        g_auto(GStrv) before = assay_sql_output_names(rule->sql, renaming->catalogs[0], dataset);
        g_auto(GStrv) after =
            assay_sql_output_names(renamed, renaming->catalogs[1], table.after ? table.after->dataset : NULL);
        follow_message(renaming, table,
                       (AssayPairs){g_strv_length(before) == g_strv_length(after) ? before : NULL, after},
                       &rule->message);
    }
    rewrite(renaming, &rule->sql, renamed);
}

static void follow_arguments(Renaming *renaming, Versions table, json_t **arguments) {
    json_auto_t *renamed = json_deep_copy(*arguments);
    const char *key = NULL;
    json_t *value = NULL;

    json_object_foreach (renamed, key, value) {
        for (size_t i = 0; assay_argument_names_fields(key) && i < MAX(json_array_size(value), 1); i++) {
            json_t *name = json_is_array(value) ? json_array_get(value, i) : value;
            const char *now = new_field_name(table, json_string_value(name));
            if (now)
                json_string_set(name, now);
        }
    }
    if (renamed && !json_equal(renamed, *arguments)) {
        json_decref(*arguments);
        *arguments = json_incref(renamed);
        renaming->changed = true;
    }
}

static void follow_rule(Renaming *renaming, AssayRule *rule) {
    const Versions table = follow_table(renaming, &rule->table, (Versions){0});

    if (rule->compare)
        follow_fields(renaming, follow_table(renaming, &rule->compare->table, table), rule->compare->fields.values);
    if (rule->sql)
        follow_sql(renaming, table, rule);
    if (!table.before || table.before == table.after)
        return;
    follow_field(renaming, table, &rule->field);
    follow_fields(renaming, table, rule->unique);
    follow_fields(renaming, table, rule->compare ? rule->compare->fields.keys : NULL);
    follow_condition(renaming, table, &rule->when);
    follow_condition(renaming, table, &rule->check);
    if (!rule->sql)
        follow_message(renaming, table, (AssayPairs){0}, &rule->message);
    follow_arguments(renaming, table, &rule->with);
    for (guint e = 0; e < rule->examples->len; e++)
        follow_fields(renaming, table, ((AssayExample *)assay_items_edit_at(rule->examples, e))->values.keys);
}

static void follow_link(Renaming *renaming, Versions own, AssayLink *link) {
    follow_fields(renaming, own, link->conditions.keys);
    if (link->project)
        return;

    const Versions parent = follow_table(renaming, &link->table, own);
    follow_field(renaming, parent, &link->field);
    follow_field(renaming, parent, &link->label);
    follow_fields(renaming, parent, link->conditions.values);
}

/* Items are changed on a copy that is kept only if it differs, so the others stay shared. */
static void keep_if_changed(Renaming *renaming, AssayItem *copy, GPtrArray *items, size_t place) {
    if (renaming->changed) {
        AssayItem *replaced = items->pdata[place];
        items->pdata[place] = copy;
        copy = replaced;
    }
    assay_item_unref(copy);
    renaming->changed = false;
}

static void follow_all(const AssayProject *before, AssayProject *draft) {
    Renaming renaming = {before, draft};

    for (guint r = 0; r < draft->rules->len; r++) {
        AssayItem *rule = assay_item_copy(draft->rules->pdata[r]);
        follow_rule(&renaming, (AssayRule *)rule);
        keep_if_changed(&renaming, rule, draft->rules, r);
    }
    for (size_t version = 0; version < G_N_ELEMENTS(renaming.scopes); version++) {
        g_clear_pointer(&renaming.scopes[version], assay_scope_free);
        g_clear_pointer(&renaming.catalogs[version], assay_catalog_free);
    }
    for (guint t = 0; t < before->tables->len; t++) {
        for (guint f = 0; f < assay_project_table(before, t)->fields->len; f++) {
            const Versions own = {assay_project_table(before, t), assay_project_table(draft, t)};
            if (!assay_table_field(own.after, f)->link)
                continue;
            AssayItem *field = assay_item_copy(own.after->fields->pdata[f]);
            follow_link(&renaming, own, ((AssayField *)field)->link);
            const AssayTable *owner =
                renaming.changed ? (AssayTable *)assay_items_edit_at(draft->tables, t) : own.after;
            keep_if_changed(&renaming, field, owner->fields, f);
        }
    }
}

void assay_draft_rename_table(AssayProject *draft, AssayId table, const char *dataset, const char *name) {
    g_autoptr(AssayProject) before = assay_project_draft(draft);
    AssayTable *renamed = assay_draft_edit_table(draft, table);

    g_return_if_fail(renamed != NULL && name != NULL);
    assay_set_string(&renamed->dataset, dataset);
    assay_set_string(&renamed->name, name);
    assay_draft_index_names(draft);
    follow_all(before, draft);
}

static void follow_placeholders(char **text, const char *from, const char *to) {
    g_autoptr(GString) renamed = g_string_new(NULL);
    size_t copied = 0;

    for (size_t start = 0, end = 0; *text && assay_find_placeholder(*text, &start, &end); start = end) {
        g_autofree char *name = assay_placeholder_name(*text, start, end);
        if (assay_names_equal(name, from)) {
            assay_text_append(renamed, (AssayText){*text + copied, start - copied});
            g_string_append_printf(renamed, "{%%%s%%}", to);
            copied = end;
        }
    }
    if (copied > 0)
        assay_set_string(text, g_string_append(renamed, *text + copied)->str);
}

/* Gives a copy. */
static json_t *follow_placeholders_within(json_t *value, const char *from, const char *to) {
    if (json_is_string(value)) {
        g_autofree char *text = g_strdup(json_string_value(value));
        follow_placeholders(&text, from, to);
        return json_string(text);
    }

    json_t *copy = json_copy(value);
    for (void *at = json_object_iter(copy); at; at = json_object_iter_next(copy, at))
        json_object_iter_set_new(copy, at, follow_placeholders_within(json_object_iter_value(at), from, to));
    for (size_t i = 0; i < json_array_size(copy); i++)
        json_array_set_new(copy, i, follow_placeholders_within(json_array_get(copy, i), from, to));
    return copy;
}

void assay_draft_rename_parameter(AssayProject *draft, AssayId parameter, const char *name) {
    AssayParameter *renamed = (AssayParameter *)assay_items_edit(draft->parameters, parameter);

    g_return_if_fail(renamed != NULL && name != NULL);
    for (guint r = 0; r < draft->rules->len; r++) {
        AssayRule *rule = (AssayRule *)assay_items_edit_at(draft->rules, r);
        char **texts[] = {&rule->when, &rule->check, &rule->sql, &rule->message};
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
            follow_placeholders(texts[i], renamed->name, name);
        json_auto_t *arguments = rule->with;
        rule->with = follow_placeholders_within(arguments, renamed->name, name);
        for (guint e = 0; e < rule->examples->len; e++) {
            for (GStrv key = ((AssayExample *)assay_items_edit_at(rule->examples, e))->values.keys; key && *key; key++)
                follow_placeholders(key, renamed->name, name);
        }
    }
    assay_set_string(&renamed->name, name);
}

void assay_draft_rename_field(AssayProject *draft, AssayId table, AssayId field, const char *name) {
    g_autoptr(AssayProject) before = assay_project_draft(draft);
    AssayField *renamed = assay_draft_edit_field(draft, table, field);

    g_return_if_fail(renamed != NULL && name != NULL);
    assay_set_string(&renamed->name, name);
    follow_all(before, draft);
}

void assay_draft_rename_fields(AssayProject *draft, AssayId table, const char *const *names) {
    g_autoptr(AssayProject) before = assay_project_draft(draft);
    const AssayTable *renamed = assay_draft_edit_table(draft, table);

    g_return_if_fail(renamed != NULL);
    for (guint f = 0; f < renamed->fields->len; f++)
        assay_set_string(&((AssayField *)assay_items_edit_at(renamed->fields, f))->name, names[f]);
    follow_all(before, draft);
}
