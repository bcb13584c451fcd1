#include "design/trial.h"

#include "base/error.h"
#include "base/names.h"
#include "design/vocabulary.h"
#include "model/edit.h"
#include "model/references.h"

bool assay_trial_find_answer(const AssayResults *results, const AssayRule *rule, size_t *place, GError **error) {
    for (*place = 0; assay_results_outcome(results, *place)->rule->item.id != rule->item.id;)
        ++*place;

    const char *reason = assay_results_outcome(results, *place)->reason;
    return !reason || ASSAY_FAIL(error, ASSAY_ERROR_RULE, "%s", reason);
}

bool assay_check_rule(const AssayProject *project, const AssayRule *rule, GError **error) {
    g_autoptr(AssayProject) draft = assay_project_isolate(project, rule);
    g_autoptr(AssayResults) results = assay_check_rules(draft);
    size_t place = 0;

    return assay_trial_find_answer(results, rule, &place, error);
}

static const char *value_of(AssayPairs values, const char *name) {
    for (size_t i = 0; values.keys && values.keys[i]; i++) {
        if (assay_names_equal(values.keys[i], name))
            return values.values[i];
    }
    return NULL;
}

void assay_trial_set_parameters(AssayProject *draft, AssayPairs values) {
    for (guint p = draft->parameters->len; p-- > 0;) {
        AssayParameter *parameter = (AssayParameter *)assay_items_edit_at(draft->parameters, p);
        g_autofree char *key = assay_spell_placeholder(parameter->name);
        if (assay_text(value_of(values, key)).length > 0)
            assay_set_string(&parameter->default_value, value_of(values, key));
        if (!parameter->default_value)
            g_ptr_array_remove_index(draft->parameters, p);
    }
}

static void drop_prefilled_data(AssayProject *draft) {
    for (guint t = 0; t < draft->tables->len; t++) {
        if (!assay_table_is_prefilled(assay_project_table(draft, t)))
            continue;
        AssayTable *table = (AssayTable *)assay_items_edit_at(draft->tables, t);
        g_clear_pointer(&table->rows, json_decref);
        g_clear_pointer(&table->source, g_free);
    }
}

/* A condition passes what is not of its type, so type rules come along to say so. */
static void set_record(AssayProject *draft, const AssayRule *rule, AssayPairs values) {
    AssayTable *table = assay_draft_edit_table(draft, assay_rule_table(rule, draft)->item.id);
    json_t *row = json_array();

    for (guint f = 0; f < table->fields->len; f++) {
        const AssayField *field = assay_table_field(table, f);
        const char *value = value_of(values, field->name);
        json_array_append_new(row, json_string(value ? value : ""));
        if (value && assay_field_type_info(field->type)->message)
            g_ptr_array_add(draft->rules, assay_rule_new(ASSAY_RULE_TYPE, rule->table, field->name));
    }
    table->rows = json_pack("[o]", row);
}

bool assay_try_values(const AssayProject *project, const AssayRule *rule, AssayPairs values, bool *passes,
                      GError **error) {
    g_autoptr(AssayProject) draft = assay_project_isolate(project, rule);
    g_autoptr(AssayDelivery) nothing = assay_delivery_new();
    AssayRunOptions options = ASSAY_RUN_OPTIONS_INIT;
    size_t place = 0;

    options.n_workers = 1;
    assay_trial_set_parameters(draft, values);
    drop_prefilled_data(draft);
    if (assay_rule_table(rule, draft))
        set_record(draft, rule, values);
    g_autoptr(AssayResults) results = assay_run(draft, nothing, &options, error);
    if (!results || !assay_trial_find_answer(results, rule, &place, error))
        return false;
    for (size_t o = place + 1; o < results->outcomes->len; o++) {
        const AssayOutcome *type = assay_results_outcome(results, o);
        if (type->status == ASSAY_STATUS_FAILED)
            return ASSAY_FAIL(error, ASSAY_ERROR_RULE, "%s: %s.", type->field, type->message);
    }
    *passes = assay_results_outcome(results, place)->status == ASSAY_STATUS_PASSED;
    return true;
}

bool assay_try_example(const AssayProject *project, const AssayRule *rule, const AssayExample *example,
                       GError **error) {
    bool passes = false;

    return assay_try_values(project, rule, example->values, &passes, error) &&
           (passes == example->passes ||
            ASSAY_FAIL(error, ASSAY_ERROR_RULE, "%s",
                       passes ? _("It must fail, but passes.") : _("It must pass, but fails.")));
}

char *assay_example_describe(const AssayExample *example) {
    GString *text = g_string_new(NULL);

    for (size_t i = 0; i < assay_strv_length(example->values.keys); i++) {
        g_string_append(text, i > 0 ? ", " : "");
        if (*example->values.values[i])
            g_string_append_printf(text, "%s = %s", example->values.keys[i], example->values.values[i]);
        else
            g_string_append_printf(text, _("%s is empty"), example->values.keys[i]);
    }
    return g_string_free(text, FALSE);
}

typedef struct {
    const AssayScope *scope;
    AssayPairs names;
} Inputs;

static void note_field(const AssayExpr *expr, void *data) {
    Inputs *inputs = data;
    size_t place = 0;

    if (expr->kind == ASSAY_EXPR_FIELD && assay_scope_find_field(inputs->scope, expr->text, &place))
        assay_pairs_set(&inputs->names, inputs->scope->fields[place].name, "");
}

static void note_inputs(Inputs *inputs, const char *source) {
    g_autoptr(AssayExpr) expr = assay_expr_parse(source, NULL);

    if (expr)
        assay_expr_walk(expr, note_field, inputs);
    for (size_t start = 0, end = 0, place = 0; assay_find_placeholder(source, &start, &end); start = end) {
        g_autofree char *name = assay_placeholder_name(source, start, end);
        if (assay_scope_find_parameter(inputs->scope, name, &place)) {
            g_autofree char *key = assay_spell_placeholder(inputs->scope->parameters[place].name);
            assay_pairs_set(&inputs->names, key, "");
        }
    }
}

GStrv assay_rule_inputs(const AssayProject *project, const AssayRule *rule) {
    g_autoptr(AssayScope) scope = assay_scope_new(project, assay_rule_table(rule, project), NULL);
    Inputs inputs = {scope};

    if (rule->when)
        note_inputs(&inputs, rule->when);
    if (rule->check)
        note_inputs(&inputs, rule->check);
    g_strfreev(inputs.names.values);
    return inputs.names.keys ? inputs.names.keys : g_new0(char *, 1);
}

AssayResults *assay_check_project(const AssayProject *project) {
    AssayResults *results = assay_check_rules(project);
    g_autoptr(AssayProject) bare = assay_project_draft(project);

    g_ptr_array_set_size(bare->rules, 0); /* so that each example does not copy them all */
    for (guint o = 0; o < results->outcomes->len; o++) {
        AssayOutcome *outcome = results->outcomes->pdata[o];
        for (guint e = 0; outcome->status == ASSAY_STATUS_VALID && e < outcome->rule->examples->len; e++) {
            const AssayExample *example = outcome->rule->examples->pdata[e];
            g_autoptr(GError) error = NULL;
            if (assay_try_example(bare, outcome->rule, example, &error))
                continue;
            g_autofree char *values = assay_example_describe(example);
            outcome->status = ASSAY_STATUS_INVALID;
            outcome->reason = g_strdup_printf(_("Example %u (%s): %s"), e + 1, values, error->message);
            if (outcome->rule->enabled)
                results->verdict = ASSAY_VERDICT_INCOMPLETE;
        }
    }
    return results;
}
