/* Reads the statements that define tables, and passes over all others. */
#include "base/names.h"
#include "exchange/ddl/ddl.h"
#include "exchange/import/importer.h"
#include "model/edit.h"

static void clear_constraint(void *data) {
    AssayConstraint *constraint = data;

    g_free(constraint->name);
    g_strfreev(constraint->columns);
    g_free(constraint->parent_schema);
    g_free(constraint->parent);
    g_strfreev(constraint->parent_columns);
    g_free(constraint->condition);
}

AssaySchema assay_schema_new(AssayImport *import) {
    const AssaySchema schema = {import,
                                false,
                                g_array_new(FALSE, FALSE, sizeof(AssayConstraint)),
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev),
                                .references = assay_references_new()};

    g_array_set_clear_func(schema.constraints, clear_constraint);
    return schema;
}

void assay_schema_clear(AssaySchema *schema) {
    g_array_unref(schema->constraints);
    g_hash_table_unref(schema->enums);
    g_hash_table_unref(schema->domains);
    assay_arena_clear(&schema->arena);
    assay_references_free(schema->references);
    g_clear_pointer(&schema->scope, assay_scope_free);
}

/* A database's default schema is no dataset. */
static const char *dataset_of(const char *qualifier) {
    return assay_names_equal(qualifier, "public") || assay_names_equal(qualifier, "dbo") ||
                   assay_names_equal(qualifier, "main")
               ? NULL
               : qualifier;
}

const AssayTable *assay_schema_find_table(const AssaySchema *schema, const char *qualifier, const char *name) {
    const GPtrArray *tables = schema->import->project->tables;
    const AssayTable *found = NULL;

    for (guint t = 0; t < tables->len; t++) {
        const AssayTable *table = tables->pdata[t];
        if (!assay_names_equal(table->name, name))
            continue;
        if (assay_names_equal(table->dataset, dataset_of(qualifier)))
            return table;
        found = qualifier ? found : table;
    }
    return found;
}

/* The table may be one that the draft still shares with its base. */
static AssayTable *edit_table(const AssaySchema *schema, const char *qualifier, const char *name) {
    const AssayTable *table = assay_schema_find_table(schema, qualifier, name);
    return table ? assay_draft_edit_table(schema->import->project, table->item.id) : NULL;
}

static AssayTable *take_table(const AssaySchema *schema, AssayDdl *ddl) {
    const char *qualifier = NULL;

    assay_ddl_take(ddl, "IF EXISTS");
    assay_ddl_take(ddl, "ONLY");
    const char *name = assay_ddl_take_name(ddl, &qualifier);
    return edit_table(schema, qualifier, name);
}

/* NULL if there is no list, or it has more than names and their order. */
static GStrv take_columns(AssayDdl *ddl) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    AssayDdl list;
    AssayDdl item;

    if (!assay_ddl_take_group(ddl, &list))
        return NULL;
    while (assay_ddl_take_item(&list, &item)) {
        const char *name = assay_ddl_take_name(&item, NULL);
        while (assay_ddl_take_any(&item, "ASC DESC NULLS FIRST LAST AUTOINCREMENT") ||
               assay_ddl_take(&item, "COLLATE BINARY"))
            ;
        if (!name || item.next < item.end)
            return NULL;
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

/* The columns of a key that stands by itself come after words such as CLUSTERED, and perhaps a name. */
static GStrv take_key_columns(AssayDdl *ddl, const AssayField *field) {
    if (field)
        return g_strdupv((char *[]){field->name, NULL});
    while (assay_ddl_take_name(ddl, NULL))
        ;
    return take_columns(ddl);
}

/* Reads one, if it comes next. `field` is the column that it is written with, or NULL. */
static bool take_constraint(AssaySchema *schema, AssayTable *table, const AssayField *field, AssayDdl *ddl) {
    AssayConstraint constraint = {.table = table};
    AssayDdl rest = *ddl;
    AssayDdl inside;
    const char *name = assay_ddl_take(&rest, "CONSTRAINT") ? assay_ddl_take_name(&rest, NULL) : NULL;

    if (assay_ddl_take(&rest, "PRIMARY KEY")) {
        constraint.columns = take_key_columns(&rest, field);
    } else if (assay_ddl_take(&rest, "UNIQUE")) {
        constraint.kind = ASSAY_CONSTRAINT_UNIQUE;
        if (assay_ddl_take(&rest, "NULLS NOT DISTINCT"))
            assay_import_lose(schema->import, table->name, _("NULLS NOT DISTINCT: missing values may repeat."));
        constraint.columns = take_key_columns(&rest, field);
    } else if (field ? assay_ddl_take(&rest, "REFERENCES") : assay_ddl_take(&rest, "FOREIGN KEY")) {
        const char *qualifier = NULL;
        constraint.kind = ASSAY_CONSTRAINT_FOREIGN;
        constraint.columns = take_key_columns(&rest, field);
        assay_ddl_take(&rest, "REFERENCES");
        constraint.parent = g_strdup(assay_ddl_take_name(&rest, &qualifier));
        constraint.parent_schema = g_strdup(qualifier);
        constraint.parent_columns = take_columns(&rest);
    } else if ((assay_ddl_take(&rest, "CHECK NOT FOR REPLICATION") || assay_ddl_take(&rest, "CHECK")) &&
               assay_ddl_take_group(&rest, &inside)) {
        constraint.kind = ASSAY_CONSTRAINT_CHECK;
        constraint.condition = assay_schema_spell_condition(schema, inside);
    } else {
        return false;
    }
    constraint.name = g_strdup(name);
    g_array_append_val(schema->constraints, constraint);
    *ddl = rest;
    return true;
}

/* A definition that starts with a domain, with the domain's own type and constraints in its place. With `column`, VALUE
 * becomes that. */
static GArray *spell_out_domain(AssaySchema *schema, AssayDdl ddl, const char *column) {
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(AssayDdlToken));
    const char *qualifier = NULL;
    AssayDdl rest = ddl;
    g_autofree char *key = assay_name_key(assay_text(assay_ddl_take_name(&rest, &qualifier)));
    const GArray *domain = g_hash_table_lookup(schema->domains, key);

    if (domain && !assay_ddl_take(&(AssayDdl){rest.next, rest.end}, "[")) {
        ddl = rest;
        for (guint t = 0; t < domain->len; t++) {
            const AssayDdlToken *token = &g_array_index(domain, AssayDdlToken, t);
            const bool is_value = column && assay_ddl_take(&(AssayDdl){token, token + 1}, "VALUE");
            g_array_append_vals(tokens, is_value ? &(AssayDdlToken){ASSAY_DDL_NAME, column} : token, 1);
        }
    }
    for (; ddl.next < ddl.end; ddl.next++)
        g_array_append_val(tokens, ((AssayDdlToken){ddl.next->kind,
                                                    assay_text_copy(assay_text(ddl.next->text), &schema->arena).data}));
    return tokens;
}

static void read_column(AssaySchema *schema, AssayTable *table, AssayDdl ddl) {
    const char *name = assay_ddl_take_name(&ddl, NULL);

    if (assay_is_blank(name) || assay_import_edit_field(table, name)) {
        assay_import_lose(schema->import, table->name, _("A column has no name, or that of another: “%s”."),
                          assay_text(name).data);
        return;
    }
    AssayField *field = assay_import_add_field(table, name);
    g_autoptr(GArray) definition = spell_out_domain(schema, ddl, name);
    if (definition->len > 0)
        ddl = (AssayDdl){&g_array_index(definition, AssayDdlToken, 0),
                         &g_array_index(definition, AssayDdlToken, definition->len)};
    assay_schema_read_type(schema, table, field, &ddl);

    g_autofree char *subject = g_strjoin(".", table->name, name, NULL);
    while (ddl.next < ddl.end) {
        AssayDdl formula;
        if (assay_ddl_take(&ddl, "NOT NULL"))
            field->required = true;
        else if (assay_ddl_take(&ddl, "COMMENT"))
            assay_set_string(&field->description, assay_ddl_take_name(&ddl, NULL));
        else if (assay_ddl_take(&ddl, "COLLATE NOCASE"))
            assay_import_lose(schema->import, subject,
                              _("COLLATE NOCASE: values are compared with their letter case."));
        else if (assay_ddl_take(&ddl, "AS") && assay_ddl_take_group(&ddl, &formula))
            assay_import_lose(schema->import, subject, _("The formula that computes it."));
        else if (!take_constraint(schema, table, field, &ddl))
            assay_ddl_skip(&ddl);
    }
}

/* As in MySQL's KEY name (columns). A column may be called key too, but its brackets hold a size. */
static bool is_index(AssayDdl ddl) {
    AssayDdl list;

    assay_ddl_take_any(&ddl, "FULLTEXT SPATIAL");
    if (!assay_ddl_take_any(&ddl, "KEY INDEX"))
        return false;
    assay_ddl_take_name(&ddl, NULL);
    return assay_ddl_take_group(&ddl, &list) && assay_ddl_peek(&list).kind != ASSAY_DDL_NUMBER &&
           assay_ddl_peek(&list).kind != ASSAY_DDL_STRING && !assay_ddl_take(&list, "max");
}

static void read_element(AssaySchema *schema, AssayTable *table, AssayDdl ddl) {
    AssayDdl ahead = ddl;

    if (take_constraint(schema, table, NULL, &ddl)) {
        while (ddl.next < ddl.end) { /* SQLite needs no commas between them */
            if (!take_constraint(schema, table, NULL, &ddl))
                assay_ddl_skip(&ddl);
        }
    } else if (assay_ddl_take(&ahead, "DEFAULT") ||
               (assay_ddl_take(&ahead, "CONSTRAINT") && assay_ddl_take_name(&ahead, NULL) &&
                assay_ddl_take(&ahead, "DEFAULT"))) {
        return;
    } else if (ahead.next > ddl.next || assay_ddl_take(&ahead, "LIKE") || assay_ddl_take(&ahead, "EXCLUDE USING")) {
        assay_import_lose(schema->import, table->name,
                          _("An exclusion constraint, or columns taken from another table."));
    } else if (!is_index(ddl)) {
        read_column(schema, table, ddl);
    }
}

static void read_table(AssaySchema *schema, AssayDdl ddl) {
    const char *qualifier = NULL;
    AssayDdl list;
    AssayDdl item;

    assay_ddl_take(&ddl, "IF NOT EXISTS");
    const char *name = assay_ddl_take_name(&ddl, &qualifier);
    if (!name || g_str_has_prefix(name, "sqlite_"))
        return;
    if (assay_schema_find_table(schema, qualifier ? qualifier : "main", name)) {
        assay_import_lose(schema->import, name, _("A second table of this name."));
        return;
    }
    if (!assay_ddl_take_group(&ddl, &list)) {
        assay_import_lose(schema->import, name, _("The table, which lists no columns of its own."));
        return;
    }

    AssayTable *table = assay_import_add_table(schema->import, dataset_of(qualifier), name);
    while (assay_ddl_take_item(&list, &item))
        read_element(schema, table, item);
    for (; ddl.next < ddl.end; assay_ddl_skip(&ddl)) {
        if (assay_ddl_take(&ddl, "INHERITS"))
            assay_import_lose(schema->import, name, _("The columns that it inherits."));
        else if (assay_ddl_take(&ddl, "COMMENT ="))
            assay_set_string(&table->description, assay_ddl_peek(&ddl).text);
    }
}

static void read_alteration(AssaySchema *schema, AssayTable *table, AssayDdl ddl, bool *is_adding) {
    AssayField *field = NULL;

    if (!assay_ddl_take(&ddl, "WITH CHECK"))
        assay_ddl_take(&ddl, "WITH NOCHECK");
    if (assay_ddl_take(&ddl, "ADD")) {
        assay_ddl_take(&ddl, "COLUMN");
        assay_ddl_take(&ddl, "IF NOT EXISTS");
        read_element(schema, table, ddl);
        *is_adding = true;
    } else if (assay_ddl_take(&ddl, "ALTER")) {
        assay_ddl_take(&ddl, "COLUMN");
        field = assay_import_edit_field(table, assay_ddl_take_name(&ddl, NULL));
        if (field && assay_ddl_take(&ddl, "SET NOT NULL"))
            field->required = true;
        else if (field && assay_ddl_take(&ddl, "DROP NOT NULL"))
            field->required = false;
        else if (!assay_ddl_take_any(&ddl, "SET ADD DROP") || assay_ddl_take(&ddl, "DATA"))
            assay_import_lose(schema->import, table->name, _("A later change to a column’s type."));
    } else if (assay_ddl_take_any(&ddl, "DROP RENAME MODIFY CHANGE")) {
        assay_import_lose(schema->import, table->name, _("A later change with %s."), ddl.next[-1].text);
    } else if (*is_adding) { /* SQL Server says ADD once */
        read_element(schema, table, ddl);
    }
}

static void read_unique_index(AssaySchema *schema, AssayDdl ddl) {
    AssayConstraint constraint = {.kind = ASSAY_CONSTRAINT_UNIQUE};
    const char *name = NULL;

    for (; ddl.next < ddl.end && !assay_ddl_take(&ddl, "ON"); ddl.next++)
        name = ddl.next->text;
    if (!(constraint.table = take_table(schema, &ddl)))
        return;
    constraint.name = g_ascii_strcasecmp(assay_text(name).data, "INDEX") != 0 ? g_strdup(name) : NULL;
    constraint.columns = take_key_columns(&ddl, NULL);
    for (; ddl.next < ddl.end; assay_ddl_skip(&ddl)) {
        if (assay_ddl_take(&ddl, "WHERE"))
            g_clear_pointer(&constraint.columns, g_strfreev);
    }
    g_array_append_val(schema->constraints, constraint);
}

static void read_comment(const AssaySchema *schema, AssayDdl ddl) {
    const char *owner = NULL;
    char **description = NULL;

    if (assay_ddl_take(&ddl, "TABLE")) {
        AssayTable *table = take_table(schema, &ddl);
        description = table ? &table->description : NULL;
    } else if (assay_ddl_take(&ddl, "COLUMN")) {
        const AssayDdlToken *start = ddl.next;
        const char *name = assay_ddl_take_name(&ddl, &owner);
        AssayTable *table = edit_table(schema, ddl.next - start > 3 ? start->text : NULL, owner);
        AssayField *field = table ? assay_import_edit_field(table, name) : NULL;
        description = field ? &field->description : NULL;
    }
    if (description && assay_ddl_take(&ddl, "IS") && assay_ddl_peek(&ddl).kind == ASSAY_DDL_STRING)
        assay_set_string(description, ddl.next->text);
}

static void read_creation(AssaySchema *schema, AssayDdl ddl) {
    const char *qualifier = NULL;
    const char *name = NULL;
    AssayDdl list;

    while (assay_ddl_take_any(&ddl, "OR REPLACE GLOBAL LOCAL TEMP TEMPORARY UNLOGGED MATERIALIZED CONSTRAINT"))
        ;
    if (assay_ddl_take(&ddl, "TABLE")) {
        read_table(schema, ddl);
    } else if (assay_ddl_take(&ddl, "UNIQUE")) {
        read_unique_index(schema, ddl);
    } else if (assay_ddl_take(&ddl, "TYPE")) {
        name = assay_ddl_take_name(&ddl, &qualifier);
        if (assay_ddl_take(&ddl, "AS ENUM") && assay_ddl_take_group(&ddl, &list))
            g_hash_table_insert(schema->enums, assay_name_key(assay_text(name)), assay_ddl_list_strings(list));
    } else if (assay_ddl_take(&ddl, "DOMAIN")) {
        name = assay_ddl_take_name(&ddl, &qualifier);
        assay_ddl_take(&ddl, "AS");
        g_hash_table_insert(schema->domains, assay_name_key(assay_text(name)), spell_out_domain(schema, ddl, NULL));
    } else if (assay_ddl_take_any(&ddl, "VIEW TRIGGER") || assay_ddl_take(&ddl, "VIRTUAL TABLE")) {
        assay_ddl_take(&ddl, "IF NOT EXISTS");
        assay_import_lose(schema->import, assay_text(assay_ddl_take_name(&ddl, &qualifier)).data,
                          _("Views, triggers and virtual tables are not imported."));
    }
}

bool assay_schema_read(AssaySchema *schema, const char *script) {
    AssayDdlScript reader = {script, .has_backslash_escapes = strstr(script, "ENGINE=") != NULL};
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(AssayDdlToken));
    AssayDdl ddl;
    AssayDdl item;

    while (assay_ddl_next_statement(&reader, tokens, &ddl)) {
        if (assay_ddl_take(&ddl, "CREATE")) {
            read_creation(schema, ddl);
        } else if (assay_ddl_take(&ddl, "COMMENT ON")) {
            read_comment(schema, ddl);
        } else if (assay_ddl_take(&ddl, "ALTER TABLE")) {
            AssayTable *table = take_table(schema, &ddl);
            for (bool is_adding = false; table && assay_ddl_take_item(&ddl, &item);)
                read_alteration(schema, table, item, &is_adding);
        }
    }
    assay_arena_clear(&reader.arena);
    return !reader.is_cut_short;
}
