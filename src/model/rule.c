#include "model/rule.h"

#include "base/error.h"

static const char *const level_names[ASSAY_N_LEVELS] = {"INFO", "WARNING", "ERROR", "BLOCKER"};

/* The prefixes are Reportnet's, where it has the kind. */
static const struct {
    const char *name;
    const char *code_prefix;
    const char *title;
    const char *message;
} kinds[ASSAY_N_RULE_KINDS] = {
    [ASSAY_RULE_REQUIRED] = {"required", "FC", N_("Value is filled in"), N_("The value is missing")},
    [ASSAY_RULE_TYPE] = {"type", "FT", N_("Value is of the field’s type"), N_("The value is not of the field’s type")},
    [ASSAY_RULE_SIZE] = {"size", "FS", N_("Value is short enough"), N_("The value is too long")},
    [ASSAY_RULE_KEY] = {"key", "TU", N_("Key is unique"), N_("The key occurs more than once")},
    [ASSAY_RULE_LINK] = {"link", "TC", N_("Value is in the linked table"), N_("The value is not in the linked table")},
    [ASSAY_RULE_COMPLETENESS] = {"completeness", "TO", N_("Every linked key is used"),
                                 N_("A key of the linked table is never used")},
    [ASSAY_RULE_MANDATORY] = {"mandatory", "TB", N_("Table has records"), N_("The table has no records")},
    [ASSAY_RULE_CHECK] = {"check", "QC", N_("Condition"), N_("The condition is not met")},
    [ASSAY_RULE_UNIQUE] = {"unique", "QC", N_("Values are unique"), N_("The values occur more than once")},
    [ASSAY_RULE_COMPARE] = {"compare", "QC", N_("Tables match"), N_("The tables do not match")},
    [ASSAY_RULE_SQL] = {"sql", "QC", N_("SQL query"), N_("The query found a fault")},
    [ASSAY_RULE_EXPECT] = {"expect", "QC", N_("Expectation"), N_("The expectation is not met")},
    [ASSAY_RULE_COLUMN] = {"column", "COLUMN", N_("File has its columns"), N_("The file has no column for this field")},
    [ASSAY_RULE_STRUCTURE] = {"structure", "STRUCTURE", N_("Rows are well formed"), N_("The row is not well formed")},
};

const char *assay_level_name(AssayLevel level) {
    return level_names[level];
}

bool assay_level_parse(const char *name, AssayLevel *level) {
    for (*level = 0; *level < ASSAY_N_LEVELS; ++*level) {
        if (g_ascii_strcasecmp(name, level_names[*level]) == 0)
            return true;
    }
    return false;
}

const char *assay_rule_kind_name(AssayRuleKind kind) {
    return kinds[kind].name;
}

const char *assay_rule_kind_code_prefix(AssayRuleKind kind) {
    return kinds[kind].code_prefix;
}

AssayRule *assay_rule_new(AssayRuleKind kind, const char *table, const char *field) {
    AssayRule *rule = (AssayRule *)assay_item_new(&assay_rule_shape);

    rule->kind = kind;
    rule->level = assay_rule_default_level(rule);
    rule->table = g_strdup(table);
    rule->field = g_strdup(field);
    return rule;
}

const char *assay_rule_name(const AssayRule *rule) {
    return rule->name && *rule->name ? rule->name : _(kinds[rule->kind].title);
}

const char *assay_rule_message(const AssayRule *rule, const AssayField *field) {
    if (rule->message && *rule->message)
        return rule->message;
    if (!assay_rule_is_automatic(rule) && rule->name && *rule->name)
        return rule->name;
    if (rule->kind == ASSAY_RULE_TYPE && field && assay_field_type_info(field->type)->message)
        return _(assay_field_type_info(field->type)->message);
    return _(kinds[rule->kind].message);
}

void assay_rule_drop_foreign_keys(AssayRule *rule) {
    if (rule->kind != ASSAY_RULE_CHECK) {
        g_clear_pointer(&rule->when, g_free);
        g_clear_pointer(&rule->check, g_free);
        g_ptr_array_set_size(rule->examples, 0);
    }
    if (rule->kind != ASSAY_RULE_UNIQUE)
        g_clear_pointer(&rule->unique, g_strfreev);
    if (rule->kind != ASSAY_RULE_COMPARE && rule->compare)
        assay_item_unref(&g_steal_pointer(&rule->compare)->item);
    if (rule->kind != ASSAY_RULE_SQL) {
        g_clear_pointer(&rule->sql, g_free);
        rule->table_constraint = false;
    }
    if (rule->kind != ASSAY_RULE_EXPECT) {
        g_clear_pointer(&rule->expect, g_free);
        g_clear_pointer(&rule->with, json_decref);
    }
}
