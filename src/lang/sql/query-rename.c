/* Rewrites the names in a statement's text. */
#include "base/names.h"
#include "lang/respell.h"
#include "lang/sql/query.h"
#include "lang/syntax.h"

typedef struct {
    const AssayCatalog *before;
    const AssayCatalog *after;
    GHashTable *new_names; /* by the field as it was */
    bool qualifies_all;    /* because a bare name would not lead to the same column any more */
    GArray *changes;
} Renaming;

static const char *label_of(const Renaming *renaming, const AssayFrom *from) {
    return from->kind == ASSAY_FROM_TABLE && !from->alias &&
                   strcmp(renaming->before->tables[from->table].name, renaming->after->tables[from->table].name) != 0
               ? renaming->after->tables[from->table].name
               : assay_from_label(from);
}

static const char *new_name_of(const Renaming *renaming, const AssayExpr *field) {
    return g_hash_table_lookup(renaming->new_names, field->from
                                                        ? assay_from_column(field->from, field->symbol)->named_after
                                                        : field->named_after);
}

static void append_qualified(GString *out, const char *qualifier, const char *name) {
    if (qualifier) {
        assay_append_name(out, qualifier);
        g_string_append_c(out, '.');
    }
    if (strcmp(name, "*") == 0)
        g_string_append_c(out, '*');
    else
        assay_append_name(out, name);
}

static const AssayFrom *source_of_star(const AssayStatement *statement, const AssayExpr *star) {
    for (guint f = 0; strcmp(star->text, "*") == 0 && f < statement->froms->len; f++) {
        const AssayFrom *from = statement->froms->pdata[f];
        if (from->kind == ASSAY_FROM_TABLE && assay_names_equal(assay_from_label(from), star->qualifier))
            return from;
    }
    return NULL;
}

static void rename_field(const Renaming *renaming, const AssayStatement *statement, const AssayExpr *field) {
    const AssayFrom *from = field->from ? field->from : source_of_star(statement, field);
    const char *name = new_name_of(renaming, field);
    const char *label = from && (field->qualifier || renaming->qualifies_all) ? label_of(renaming, from) : NULL;

    if (name || (label && (!field->qualifier || label != assay_from_label(from))))
        append_qualified(assay_respell_source(renaming->changes, field->span), label, name ? name : field->text);
}

static void append_column(const Renaming *renaming, GString *out, const AssayExpr *expr) {
    if (expr->from) {
        const char *name = new_name_of(renaming, expr);
        append_qualified(out, label_of(renaming, expr->from), name ? name : expr->text);
        return;
    }
    append_column(renaming, g_string_append(out, "coalesce("), expr->args[0]);
    append_column(renaming, g_string_append(out, ", "), expr->args[1]);
    g_string_append_c(out, ')');
}

/* USING needs one name on both sides, so it becomes ON. */
static void rename_join(const Renaming *renaming, const AssayFrom *join) {
    g_autoptr(GPtrArray) pairs = g_ptr_array_new();
    GString *out = assay_respell_source(renaming->changes, join->span);

    assay_expr_split_and(join->on, pairs);
    for (guint p = 0; p < pairs->len; p++) {
        const AssayExpr *pair = pairs->pdata[p];
        append_column(renaming, g_string_append(out, p > 0 ? " AND " : "ON "), pair->args[0]);
        append_column(renaming, g_string_append(out, " = "), pair->args[1]);
    }
}

static void rename_table(const Renaming *renaming, const AssayFrom *from) {
    const AssaySqlTable *before = &renaming->before->tables[from->table];
    const AssaySqlTable *after = &renaming->after->tables[from->table];
    const bool names_dataset = from->schema && assay_names_equal(from->schema, before->dataset);

    if (strcmp(before->name, after->name) != 0 || (names_dataset && g_strcmp0(before->dataset, after->dataset) != 0))
        append_qualified(assay_respell_source(renaming->changes, from->span),
                         names_dataset ? after->dataset : from->schema, after->name);
}

static bool is_renamed(const AssayExpr *expr, const void *renaming) {
    return expr->from && new_name_of(renaming, expr);
}

static bool loses_using(const Renaming *renaming, const AssayFrom *from) {
    return from->merged->len > 0 && !from->is_natural && assay_expr_any(from->on, is_renamed, renaming);
}

static bool has_clash(const Renaming *renaming, const AssayFrom *from) {
    g_autoptr(GList) names = g_hash_table_get_values(renaming->new_names);

    for (const GList *name = names; name; name = name->next) {
        assay_from_find_column(from, name->data, &(size_t){0}); /* so that a field of that name is among them */
        ASSAY_FOR_EACH_COLUMN (column, from) {
            if (!g_hash_table_contains(renaming->new_names, column->named_after) &&
                assay_names_equal(column->name, name->data))
                return true;
        }
    }
    return false;
}

static void find_new_names(const Renaming *renaming, size_t table) {
    const AssaySqlTable *before = &renaming->before->tables[table];

    for (size_t f = 0; f < before->n_fields; f++) {
        const char *name = renaming->after->tables[table].fields[f].name;
        if (strcmp(before->fields[f].name, name) != 0)
            g_hash_table_insert(renaming->new_names, (AssaySymbol *)&before->fields[f], (char *)name);
    }
}

char *assay_sql_rename(const char *source, const AssayCatalog *from, const AssayCatalog *to, const char *dataset) {
    g_autoptr(AssayStatement) statement = assay_statement_parse(source, NULL);
    if (!statement || !assay_statement_check(statement, from, dataset, NULL))
        return g_strdup(source);

    g_autoptr(GHashTable) new_names = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) changes = assay_respellings_new();
    Renaming renaming = {from, to, new_names, false, changes};
    const GPtrArray *sources = statement->froms;
    for (guint f = 0; f < sources->len; f++) {
        const AssayFrom *table = sources->pdata[f];
        if (table->kind == ASSAY_FROM_TABLE) {
            find_new_names(&renaming, table->table);
            rename_table(&renaming, table);
        }
    }
    for (guint f = 0; f < sources->len; f++) {
        if (loses_using(&renaming, sources->pdata[f]))
            rename_join(&renaming, sources->pdata[f]);
        renaming.qualifies_all |= loses_using(&renaming, sources->pdata[f]) || has_clash(&renaming, sources->pdata[f]);
    }
    for (guint f = 0; f < statement->fields->len; f++)
        rename_field(&renaming, statement, statement->fields->pdata[f]);
    return assay_respellings_apply(changes, source);
}

GStrv assay_sql_output_names(const char *source, const AssayCatalog *catalog, const char *dataset) {
    g_autoptr(AssayStatement) statement = assay_statement_parse(source, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    if (statement && assay_statement_check(statement, catalog, dataset, NULL)) {
        for (size_t c = 0; c < statement->root->outputs->len; c++)
            g_strv_builder_add(names, assay_query_output(statement->root, c)->name);
    }
    return g_strv_builder_end(names);
}
