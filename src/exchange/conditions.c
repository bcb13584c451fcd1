#include "exchange/conditions.h"

#include "base/names.h"
#include "engine/expect/expectations.h"
#include "lang/syntax.h"

struct AssayConditionMaker {
    const AssayProject *project;
    AssayReferences *references;
    GHashTable *runs; /* by table */
};

AssayConditionMaker *assay_condition_maker_new(const AssayProject *project) {
    AssayConditionMaker *maker = g_new(AssayConditionMaker, 1);

    *maker = (AssayConditionMaker){project, assay_references_new(),
                                   g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)assay_table_run_free)};
    return maker;
}

void assay_condition_maker_free(AssayConditionMaker *maker) {
    g_hash_table_unref(maker->runs);
    assay_references_free(maker->references);
    g_free(maker);
}

static AssayTableRun *run_of(AssayConditionMaker *maker, const AssayTable *table) {
    if (!g_hash_table_contains(maker->runs, table))
        g_hash_table_insert(maker->runs, (AssayTable *)table,
                            assay_table_run_new(maker->project, table, maker->references, NULL, 0));
    return g_hash_table_lookup(maker->runs, table);
}

void assay_conditions_clear(AssayConditions *conditions) {
    g_clear_pointer(&conditions->when, assay_expr_free);
    g_clear_pointer(&conditions->check, assay_expr_free);
}

/* Empty if it limits the digits of a number, which no condition counts. */
static void append_size(GString *out, const AssayField *field) {
    const AssayType type = assay_field_type_info(field->type)->value_type;
    g_autoptr(GString) name = g_string_new(NULL);

    assay_append_name(name, field->name);
    if (field->max_length == ASSAY_NO_LIMIT)
        g_string_printf(out, "%s = round(%s, %d)", name->str, name->str, field->decimals);
    else if (type == ASSAY_TYPE_TEXT)
        g_string_printf(out, "length(%s) <= %d", name->str, field->max_length);
    else if (type == ASSAY_TYPE_INTEGER && field->max_length > 0 && field->max_length < 38)
        g_string_printf(out, "%s > -1%0*d AND %s < 1%0*d", name->str, field->max_length, 0, name->str,
                        field->max_length, 0);
}

/* The members of a set are read as values, and a parameter has none before a run. */
static bool has_parameter_in_set(const AssayRule *rule) {
    const json_t *set = json_object_get(rule->with, "value_set");
    g_autofree char *text = json_dumps(set ? set : json_object_get(rule->with, "value_pairs_set"), JSON_ENCODE_ANY);

    return text && assay_has_placeholder(text);
}

bool assay_conditions_of_rule(AssayConditionMaker *maker, const AssayRule *rule, AssayConditions *conditions) {
    const AssayTable *table = assay_rule_table(rule, maker->project);
    const AssayField *field = assay_rule_field(rule, table);
    g_autoptr(GString) size = g_string_new(NULL);
    const bool has_when = !assay_is_blank(rule->when);
    g_auto(AssayProblem) problem = {0};

    *conditions = (AssayConditions){0};
    if (!table || has_parameter_in_set(rule))
        return false;
    if (rule->kind == ASSAY_RULE_SIZE && field)
        append_size(size, field);

    AssayTableRun *run = run_of(maker, table);
    if (rule->kind == ASSAY_RULE_EXPECT)
        assay_expectation_as_conditions(rule, run, &conditions->when, &conditions->check);
    else if (rule->kind == ASSAY_RULE_CHECK || size->len > 0)
        *conditions = (AssayConditions){has_when ? assay_expr_parse(rule->when, &problem) : NULL,
                                        assay_expr_parse(rule->check ? rule->check : size->str, &problem)};

    return conditions->check && !problem.message && assay_expr_check(conditions->check, run->scope, &problem) &&
           (!conditions->when || assay_expr_check(conditions->when, run->scope, &problem));
}
