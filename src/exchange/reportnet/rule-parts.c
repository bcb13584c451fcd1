/* What is the same whether a rule comes from a schema export or from the QC list. */
#include "exchange/reportnet/reading.h"
#include "model/automatic.h"

/* Reportnet runs the rules that it lists, whatever the fields' flags say. */
bool assay_reportnet_call_for(AssayRuleKind kind, AssayTable *table, AssayField *field) {
    if (kind == ASSAY_RULE_MANDATORY)
        table->mandatory = true;
    else if (kind == ASSAY_RULE_REQUIRED && field)
        field->required |= !field->pk;
    else if (kind == ASSAY_RULE_COMPLETENESS && field && field->link)
        field->link->all_used = true;
    return assay_schema_makes_rule(table, field, kind);
}

GHashTable *assay_reportnet_index_automatic(const AssayProject *draft) {
    GHashTable *automatic = g_hash_table_new(NULL, NULL);

    for (guint r = 0; r < draft->rules->len; r++) {
        const AssayRule *rule = assay_project_rule(draft, r);
        const AssayTable *table = assay_rule_is_automatic(rule) ? assay_rule_table(rule, draft) : NULL;
        if (table)
            g_hash_table_insert(
                automatic,
                assay_automatic_key(rule->kind, table,
                                    rule->kind == ASSAY_RULE_KEY ? NULL : assay_rule_field(rule, table)),
                GUINT_TO_POINTER(rule->item.id));
    }
    return automatic;
}

void assay_reportnet_fold(AssayImport *import, AssayRule *rule, const AssayRule *other) {
    if (other->enabled)
        rule->level = rule->enabled ? MAX(rule->level, other->level) : other->level;
    rule->enabled |= other->enabled;
    assay_import_lose(import, rule->table, _("Rule %s is checked as part of rule %s."), assay_text(other->code).data,
                      assay_text(rule->code).data);
}

GStrv assay_reportnet_unique_fields(const AssayTable *table, const char *sentence) {
    g_auto(GStrv) parts = g_regex_split_simple("(?:Checks if|The fields?) (.+) (?:is unique|are uniques) within",
                                               assay_text(sentence).data, 0, 0);
    g_auto(GStrv) names = g_strv_length(parts) > 1 ? g_regex_split_simple(", | and ", parts[1], 0, 0) : NULL;
    size_t place = 0;

    for (GStrv name = names; name && *name; name++) {
        if (!assay_table_find_field(table, *name, &place, NULL))
            return NULL;
        assay_set_string(name, assay_table_field(table, place)->name);
    }
    return g_steal_pointer(&names);
}

bool assay_reportnet_is_key(const AssayTable *table, GStrv fields) {
    for (guint f = 0; f < table->fields->len; f++) {
        if (assay_table_field(table, f)->pk !=
            (bool)g_strv_contains((const char *const *)fields, assay_table_field(table, f)->name))
            return false;
    }
    return true;
}

static bool has_check(const AssayProject *project, const AssayRule *wanted) {
    for (guint r = 0; r < project->rules->len; r++) {
        const AssayRule *rule = assay_project_rule(project, r);
        if (g_strcmp0(rule->code, wanted->code) == 0 && g_strcmp0(rule->table, wanted->table) == 0 &&
            g_strcmp0(rule->check, wanted->check) == 0)
            return true;
    }
    return false;
}

void assay_reportnet_apply_term(AssayImport *import, AssayRule *rule, const AssayTerm *term, const char *source,
                                const GError *error) {
    g_autoptr(GString) warnings = g_string_new(NULL);
    g_autoptr(GError) cause = NULL;

    if (!term || !assay_term_to_rule(term, rule, warnings, &cause)) {
        assay_import_give_up(rule, source, (cause ? cause : error)->message);
        return;
    }
    rule->kind = ASSAY_RULE_CHECK;
    assay_rule_drop_foreign_keys(rule);

    g_autoptr(AssayRule) guard = assay_term_make_guard(term, rule);
    if (guard && !has_check(import->project, guard)) {
        g_string_append_printf(warnings,
                               _("Reportnet raises a blocker where one of its dates is empty, and so does rule %s."),
                               guard->code);
        g_ptr_array_add(import->project->rules, g_steal_pointer(&guard));
    }
    if (warnings->len > 0)
        assay_import_lose(import, rule->table, _("Rule %s: %s"), assay_text(rule->code).data,
                          g_strchomp(warnings->str));
}

void assay_reportnet_set_items(AssayField *field, const char *list) {
    if (assay_field_type_has_key(field->type, "items"))
        assay_take_strings(&field->items, assay_text_split_items(assay_text(list)));
}

void assay_reportnet_disable_unlisted(AssayImport *import, const AssayTable *table, GHashTable *automatic) {
    g_autoptr(GString) names = g_string_new(NULL);

    for (guint f = 0; f <= table->fields->len; f++) {
        const AssayField *field = f > 0 ? assay_table_field(table, f - 1) : NULL;
        for (AssayRuleKind kind = 0; kind < ASSAY_RULE_CHECK; kind++) {
            if (!assay_schema_makes_rule(table, field, kind) ||
                g_hash_table_contains(automatic, assay_automatic_key(kind, table, field)))
                continue;
            assay_import_add_rule(import, kind, table, field)->enabled = false;
            g_string_append_printf(names, "%s%s%s%s", names->len > 0 ? ", " : "", field ? field->name : "",
                                   field ? " " : "", assay_rule_kind_name(kind));
        }
    }
    if (names->len > 0)
        assay_import_lose(import, table->name,
                          _("Reportnet does not list these automatic rules, so they are disabled: %s."), names->str);
}
