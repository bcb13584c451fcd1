/* Primary, alternate and foreign keys. */
#include "base/json.h"
#include "exchange/ddl/ddl.h"

AssayRule *assay_schema_add_rule(AssaySchema *schema, const AssayConstraint *constraint, AssayRuleKind kind) {
    AssayRule *rule = assay_import_add_blocker(schema->import, kind, constraint->table, NULL);

    rule->name = g_strdup(constraint->name);
    return rule;
}

static guint count_optional(const GPtrArray *fields) {
    guint count = 0;

    for (guint f = 0; f < fields->len; f++)
        count += !assay_field_is_required(fields->pdata[f]);
    return count;
}

static void add_unique(AssaySchema *schema, const AssayConstraint *constraint, const GPtrArray *fields) {
    const bool is_plain = fields->len == 1 || count_optional(fields) == 0;
    AssayRule *rule = assay_schema_add_rule(schema, constraint, is_plain ? ASSAY_RULE_UNIQUE : ASSAY_RULE_EXPECT);
    g_autofree char *list = g_strjoinv(", ", constraint->columns);

    rule->message = g_strdup_printf(_("Another record has the same %s"), list);
    if (is_plain) {
        rule->unique = g_strdupv(constraint->columns);
        return;
    }

    /* In SQL, a combination with a null equals no other. */
    rule->expect = g_strdup("expect_compound_columns_to_be_unique");
    rule->with = json_pack("{s:o, s:s}", "column_list", assay_json_of_texts(constraint->columns), "ignore_row_if",
                           "any_value_is_missing");
}

/* In the order in which they were declared, unless the table is one of the base's. */
static GStrv find_primary_key(const AssaySchema *schema, const AssayTable *table) {
    for (guint c = 0; c < schema->constraints->len; c++) {
        const AssayConstraint *constraint = &g_array_index(schema->constraints, AssayConstraint, c);
        if (constraint->kind == ASSAY_CONSTRAINT_PRIMARY && constraint->table == table)
            return g_strdupv(constraint->columns);
    }
    return table ? assay_table_key_names(table) : NULL;
}

/* A link is passed over only if its own field is null, so an optional one is best. `fields->len` if all are taken. */
static guint choose_linking_field(const GPtrArray *fields) {
    guint chosen = fields->len;

    for (guint f = 0; f < fields->len; f++) {
        const AssayField *field = fields->pdata[f];
        if (!field->link && (chosen == fields->len || assay_field_is_required(fields->pdata[chosen])))
            chosen = f;
    }
    return chosen;
}

static void add_link(AssaySchema *schema, const AssayConstraint *constraint, const GPtrArray *fields) {
    const AssayTable *parent = assay_schema_find_table(schema, constraint->parent_schema, constraint->parent);
    g_auto(GStrv) key = constraint->parent_columns ? NULL : find_primary_key(schema, parent);
    g_autoptr(GPtrArray) others = assay_table_find_fields(parent, key ? key : constraint->parent_columns);
    g_autofree char *list = g_strjoinv(", ", constraint->columns);
    const guint chosen = choose_linking_field(fields);

    if (!others || others->len != fields->len || chosen == fields->len) {
        assay_import_lose(schema->import, constraint->table->name,
                          chosen == fields->len ? _("The foreign key from %s to “%s”: a field can have one link only.")
                                                : _("The foreign key from %s to “%s”: that table or key is not there."),
                          list, assay_text(constraint->parent).data);
        return;
    }

    AssayField *field = fields->pdata[chosen];
    AssayLink *link =
        assay_import_add_link(schema->import, field, parent, ((const AssayField *)others->pdata[chosen])->name);
    for (guint f = 0; f < fields->len; f++) {
        if (f != chosen)
            assay_pairs_set(&link->conditions, ((const AssayField *)fields->pdata[f])->name,
                            ((const AssayField *)others->pdata[f])->name);
    }
    if (count_optional(fields) > !assay_field_is_required(field))
        assay_import_lose(schema->import, constraint->table->name,
                          _("The foreign key from %s is stricter here: with “%s” filled in, so must the rest be."),
                          list, field->name);
}

static void apply_key(AssaySchema *schema, const AssayConstraint *constraint) {
    for (GStrv name = constraint->columns; name && *name; name++)
        assay_import_edit_field(constraint->table, *name); /* so that the base does not share it */

    g_autoptr(GPtrArray) fields = assay_table_find_fields(constraint->table, constraint->columns);

    if (!fields) {
        assay_import_lose(schema->import, constraint->table->name,
                          _("The key “%s”: it has a condition, an expression or an unknown column."),
                          constraint->name ? constraint->name : _("without a name"));
    } else if (constraint->kind == ASSAY_CONSTRAINT_UNIQUE) {
        add_unique(schema, constraint, fields);
    } else if (constraint->kind == ASSAY_CONSTRAINT_FOREIGN) {
        add_link(schema, constraint, fields);
    } else {
        for (guint f = 0; f < fields->len; f++) {
            AssayField *field = fields->pdata[f];
            field->pk = true;
            field->required = false;
            if (assay_field_type_info(field->type)->is_geometry)
                field->type = ASSAY_FIELD_TEXT;
        }
    }
}

void assay_schema_apply_constraints(AssaySchema *schema) {
    assay_draft_index_names(schema->import->project);
    /* Keys of one column go first, as they have no choice of field. */
    for (unsigned turn = 0; turn < 2 * ASSAY_N_CONSTRAINT_KINDS; turn++) {
        for (guint c = 0; c < schema->constraints->len; c++) {
            const AssayConstraint *constraint = &g_array_index(schema->constraints, AssayConstraint, c);
            if (turn == 2 * constraint->kind + (assay_strv_length(constraint->columns) > 1))
                (constraint->kind == ASSAY_CONSTRAINT_CHECK ? assay_schema_add_check : apply_key)(schema, constraint);
        }
    }
}
