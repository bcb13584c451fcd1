#include "engine/binding.h"

#include "base/error.h"
#include "model/automatic.h"

void assay_binding_clear(AssayBinding *binding) {
    g_clear_pointer(&binding->fields, g_array_unref);
    g_clear_pointer(&binding->other_fields, g_array_unref);
    g_clear_pointer(&binding->when, assay_expr_free);
    g_clear_pointer(&binding->check, assay_expr_free);
}

void assay_set_condition_error(GError **error, const char *key, const char *source, const AssayProblem *problem) {
    assay_set_error(error, ASSAY_ERROR_RULE, _("In “%s”, at position %zu: %s"), key,
                    assay_problem_position(problem, source), problem->message);
}

static bool add_fields(const AssayTable *table, GStrv names, GArray *places, GError **error) {
    for (size_t place = 0; names && *names; names++) {
        if (!assay_table_find_field(table, *names, &place, error))
            return false;
        g_array_append_val(places, place);
    }
    return true;
}

static void note_field(const AssayExpr *expr, void *places) {
    if (expr->kind == ASSAY_EXPR_FIELD)
        g_array_append_val(places, expr->symbol);
}

static bool bind_condition(const char *key, const char *source, const AssayScope *scope, AssayExpr **expr,
                           GArray *places, GError **error) {
    g_auto(AssayProblem) problem = {0};

    *expr = assay_expr_parse(source, &problem);
    if (!*expr || !assay_expr_check(*expr, scope, &problem)) {
        assay_set_condition_error(error, key, source, &problem);
        return false;
    }
    assay_expr_walk(*expr, note_field, places);
    return true;
}

static bool bind_check(const AssayRule *rule, const AssayScope *scope, AssayBinding *binding, GError **error) {
    const bool has_when = assay_text_trim(assay_text(rule->when)).length > 0;

    if (rule->check && g_str_has_prefix(rule->check, ASSAY_UNTRANSLATED)) {
        const char *reason = rule->check + strlen(ASSAY_UNTRANSLATED);
        return ASSAY_FAIL(error, ASSAY_ERROR_RULE, _("It could not be translated. %.*s"), (int)strcspn(reason, "\n"),
                          reason);
    }
    return (!has_when || bind_condition("when", rule->when, scope, &binding->when, binding->fields, error)) &&
           bind_condition("check", rule->check, scope, &binding->check, binding->fields, error);
}

static bool bind_link(const AssayRuleRun *rule, AssayBinding *binding, GError **error) {
    const AssayTableRun *own = rule->table;
    const AssayFieldRef field = {own->project, own->table, rule->place};
    const AssayLink *link = assay_field_ref_get(field)->link;
    AssayFieldRef parent;
    size_t label = 0;

    if (!assay_references_follow(own->references, field, &parent, error))
        return false;
    binding->other_project = parent.project;
    binding->other_table = parent.table;
    g_array_append_val(binding->fields, rule->place);
    g_array_append_val(binding->other_fields, parent.place);
    return add_fields(own->table, link->conditions.keys, binding->fields, error) &&
           add_fields(parent.table, link->conditions.values, binding->other_fields, error) &&
           (!link->label || assay_table_find_field(parent.table, link->label, &label, error));
}

static bool check_comparable(const AssayTableRun *own, const AssayBinding *binding, GError **error) {
    for (guint p = 0; p < binding->fields->len; p++) {
        const AssaySymbol ours = own->scope->fields[g_array_index(binding->fields, size_t, p)];
        const AssayFieldRef field = {own->project, binding->other_table,
                                     g_array_index(binding->other_fields, size_t, p)};
        const AssayType theirs =
            assay_field_type_info(assay_references_cell_type_giver(own->references, field)->type)->value_type;
        if (ours.type != theirs && ours.type != ASSAY_TYPE_TEXT && theirs != ASSAY_TYPE_TEXT &&
            !(assay_type_is_number(ours.type) && assay_type_is_number(theirs)))
            return ASSAY_FAIL(error, ASSAY_ERROR_RULE, _("“%s” is %s, but %s is needed here."), ours.name,
                              assay_type_describe(ours.type), assay_type_describe(theirs));
    }
    return true;
}

static bool bind_comparison(const AssayComparison *comparison, const AssayTableRun *own, AssayBinding *binding,
                            GError **error) {
    binding->other_project = own->project;
    binding->other_table = assay_project_find_table(own->project, comparison->table, own->table, error);
    return binding->other_table && add_fields(own->table, comparison->fields.keys, binding->fields, error) &&
           add_fields(binding->other_table, comparison->fields.values, binding->other_fields, error) &&
           check_comparable(own, binding, error);
}

static bool bind_key(const AssayRuleRun *rule, AssayBinding *binding, GError **error) {
    const AssayRule *declared = rule->outcome.rule;
    const AssayTable *table = rule->table->table;
    bool is_bound = true;

    if (declared->kind == ASSAY_RULE_KEY) {
        for (size_t place = 0; place < table->fields->len; place++) {
            if (assay_table_field(table, place)->pk)
                g_array_append_val(binding->fields, place);
        }
    } else if (declared->kind == ASSAY_RULE_UNIQUE) {
        is_bound = add_fields(table, declared->unique, binding->fields, error);
    } else if (declared->kind == ASSAY_RULE_COMPARE) {
        is_bound = bind_comparison(declared->compare, rule->table, binding, error);
    } else {
        is_bound = bind_link(rule, binding, error);
    }
    binding->n_key_parts = binding->fields->len;
    return is_bound &&
           (binding->n_key_parts > 0 || ASSAY_FAIL(error, ASSAY_ERROR_RULE, _("The rule names no fields.")));
}

static bool check_subject(const AssayRuleRun *rule, const AssayProject *project, GError **error) {
    const AssayRule *declared = rule->outcome.rule;
    size_t place = 0;

    if (!declared->table)
        return (declared->kind == ASSAY_RULE_CHECK && !declared->field) ||
               ASSAY_FAIL(error, ASSAY_ERROR_RULE, _("The rule names no table."));

    const AssayTable *table =
        rule->table ? rule->table->table : assay_project_find_table(project, declared->table, NULL, error);
    if (!table || (declared->field && !assay_table_find_field(table, declared->field, &place, error)))
        return false;
    if (assay_rule_is_automatic(declared) &&
        !assay_schema_makes_rule(table, rule->place == SIZE_MAX ? NULL : assay_table_field(table, place),
                                 declared->kind))
        return ASSAY_FAIL(error, ASSAY_ERROR_RULE, _("The schema makes no “%s” rule here."),
                          assay_rule_kind_name(declared->kind));
    return true;
}

static bool bind_body(const AssayRuleRun *rule, AssayBinding *binding, GError **error) {
    const AssayRule *declared = rule->outcome.rule;

    switch (declared->kind) {
    case ASSAY_RULE_KEY:
    case ASSAY_RULE_LINK:
    case ASSAY_RULE_COMPLETENESS:
    case ASSAY_RULE_UNIQUE:
    case ASSAY_RULE_COMPARE:
        return bind_key(rule, binding, error);
    case ASSAY_RULE_CHECK:
        return bind_check(declared, rule->table->scope, binding, error);
    case ASSAY_RULE_EXPECT:
        return (binding->expectation = assay_expectation_bind(declared, rule->table, binding->fields, error)) != NULL;
    default:
        return true;
    }
}

bool assay_bind(const AssayRuleRun *rule, const AssayProject *project, AssayBinding *binding, GError **error) {
    *binding = (AssayBinding){.fields = g_array_new(FALSE, FALSE, sizeof(size_t)),
                              .other_fields = g_array_new(FALSE, FALSE, sizeof(size_t))};
    if (!check_subject(rule, project, error) || !bind_body(rule, binding, error))
        return false;
    if (rule->place != SIZE_MAX)
        g_array_append_val(binding->fields, rule->place);
    return true;
}
