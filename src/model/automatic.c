#include "model/automatic.h"

#include "base/names.h"

bool assay_schema_makes_rule(const AssayTable *table, const AssayField *field, AssayRuleKind kind) {
    if (!field) {
        g_auto(GStrv) key = kind == ASSAY_RULE_KEY ? assay_table_key_names(table) : NULL;
        return key || (kind == ASSAY_RULE_MANDATORY && table->mandatory);
    }

    switch (kind) {
    case ASSAY_RULE_REQUIRED:
        return assay_field_is_required(field);
    case ASSAY_RULE_TYPE:
        return assay_field_type_info(field->type)->message != NULL;
    case ASSAY_RULE_SIZE:
        return field->max_length != ASSAY_NO_LIMIT || field->decimals != ASSAY_NO_LIMIT;
    case ASSAY_RULE_LINK:
        return field->type == ASSAY_FIELD_LINK;
    case ASSAY_RULE_COMPLETENESS:
        return field->link && field->link->all_used;
    default:
        return false;
    }
}

/* Tells one automatic rule from all others. */
static char *identity_of(const AssayTable *table, const char *field, AssayRuleKind kind) {
    g_autofree char *field_key = assay_name_key(assay_text(field));
    return g_strdup_printf("%u %u %s", table->item.id, kind, field_key);
}

static GHashTable *index_entries(const AssayProject *project) {
    GHashTable *entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    /* Backwards, so that the first of two entries for one rule counts. */
    for (guint r = project->rules->len; r-- > 0;) {
        AssayRule *rule = project->rules->pdata[r];
        const AssayTable *table = assay_rule_is_automatic(rule) && rule->table
                                      ? assay_project_find_table(project, rule->table, NULL, NULL)
                                      : NULL;
        if (table)
            g_hash_table_insert(
                entries, identity_of(table, rule->kind == ASSAY_RULE_KEY ? NULL : rule->field, rule->kind), rule);
    }
    return entries;
}

static void add_rules_of(const AssayTable *table, const char *label, const AssayField *field, GHashTable *entries,
                         GPtrArray *rules) {
    for (AssayRuleKind kind = 0; kind < ASSAY_RULE_CHECK; kind++) {
        if (!assay_schema_makes_rule(table, field, kind))
            continue;
        const char *field_name = field ? field->name : NULL;
        g_autofree char *identity = identity_of(table, field_name, kind);
        const AssayRule *entry = g_hash_table_lookup(entries, identity);
        if (entry) {
            g_ptr_array_add(rules, assay_item_ref(&entry->item));
        } else {
            AssayRule *rule = assay_rule_new(kind, label, field_name);
            rule->is_implied = true;
            g_ptr_array_add(rules, rule);
        }
    }
}

static void derive_codes(AssayProject *draft) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    unsigned last_numbers[ASSAY_RULE_CHECK + 1] = {0};

    for (guint r = 0; r < draft->rules->len; r++) {
        if (assay_project_rule(draft, r)->code)
            g_hash_table_add(taken, assay_project_rule(draft, r)->code);
    }
    for (guint r = 0; r < draft->rules->len; r++) {
        if (assay_project_rule(draft, r)->code)
            continue;
        AssayRule *rule = (AssayRule *)assay_items_edit_at(draft->rules, r);
        do {
            g_free(rule->code);
            rule->code = g_strdup_printf("%s%u", assay_rule_kind_code_prefix(rule->kind),
                                         ++last_numbers[MIN(rule->kind, ASSAY_RULE_CHECK)]);
        } while (g_hash_table_contains(taken, rule->code));
        rule->code_is_derived = true;
    }
}

void assay_project_sync_rules(AssayProject *draft, AssayStaleRules stale) {
    assay_draft_index_names(draft);

    g_autoptr(GHashTable) entries = index_entries(draft);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    GPtrArray *rules = assay_items_new();

    for (guint t = 0; t < draft->tables->len; t++) {
        const AssayTable *table = assay_project_table(draft, t);
        g_autofree char *label = assay_project_table_label(draft, table);
        add_rules_of(table, label, NULL, entries, rules);
        for (guint f = 0; f < table->fields->len; f++)
            add_rules_of(table, label, assay_table_field(table, f), entries, rules);
    }
    for (guint r = 0; r < rules->len; r++)
        g_hash_table_add(placed, rules->pdata[r]);
    for (guint r = 0; r < draft->rules->len; r++) {
        const AssayRule *rule = assay_project_rule(draft, r);
        if (!assay_rule_is_automatic(rule) || (stale == ASSAY_STALE_RULES_KEEP && !g_hash_table_contains(placed, rule)))
            g_ptr_array_add(rules, assay_item_ref(&rule->item));
    }
    g_ptr_array_unref(draft->rules);
    draft->rules = rules;
    derive_codes(draft);
}
