#include "design/rule-form.h"

#include "base/error.h"
#include "base/names.h"
#include "design/rule-words.h"
#include "design/trial.h"
#include "design/vocabulary.h"
#include "model/edit.h"

static void find_table(AssayRuleForm *form) {
    g_clear_pointer(&form->scope, assay_scope_free);
    form->table = assay_rule_table(form->rule, form->project);
    form->scope = assay_scope_new(form->project, form->table, form->references);
}

static AssayWay way_of(const AssayRule *rule) {
    switch (rule->kind) {
    case ASSAY_RULE_CHECK:
        return assay_is_blank(rule->when) ? ASSAY_WAY_COMPARISON : ASSAY_WAY_IF_THEN;
    case ASSAY_RULE_COMPARE:
        return ASSAY_WAY_TABLES;
    case ASSAY_RULE_UNIQUE:
        return ASSAY_WAY_UNIQUE;
    case ASSAY_RULE_EXPECT:
        return ASSAY_WAY_CATALOGUE;
    case ASSAY_RULE_SQL:
        return ASSAY_WAY_SQL;
    default:
        return ASSAY_WAY_FIXED;
    }
}

/* A name may start with a capital unless it starts with a field's, whose case is its own. */
static char *name_from(const char *words, const AssayRuleForm *form) {
    g_autofree char *first_word = g_strndup(words, strcspn(words, " (,"));
    size_t place = 0;

    if (form->way == ASSAY_WAY_TABLES || assay_scope_find_field(form->scope, first_word, &place) ||
        words[strlen(first_word)] != ' ')
        return g_strdup(words);
    g_autofree char *capital = g_utf8_strup(words, g_utf8_next_char(words) - words);
    return g_strconcat(capital, g_utf8_next_char(words), NULL);
}

static void fill_in_words(const AssayRuleForm *form, AssayRule *rule) {
    g_autofree char *words = form->proposes_words ? assay_rule_in_words(rule, form->scope) : NULL;

    if (words && !rule->name)
        rule->name = name_from(words, form);
    if (words && !rule->message)
        rule->message = g_strdup_printf(_("Expected: %s"), words);
}

/* Words that were proposed go on following the rule. */
static void drop_proposed_words(AssayRuleForm *form) {
    g_autofree char *name = NULL;
    g_autofree char *message = NULL;

    assay_rule_form_propose(form, &name, &message);
    if (g_strcmp0(form->rule->name, name) == 0)
        g_clear_pointer(&form->rule->name, g_free);
    if (g_strcmp0(form->rule->message, message) == 0)
        g_clear_pointer(&form->rule->message, g_free);
}

static AssayRuleForm *take_rule(const AssayProject *project, AssayRule *rule) {
    AssayRuleForm *form = g_new(AssayRuleForm, 1);

    *form = (AssayRuleForm){assay_project_ref(project), rule, assay_rule_reach(rule), way_of(rule),
                            .references = assay_references_new()};
    if (!rule->code)
        rule->code = assay_project_propose_code(project);
    find_table(form);
    form->follows_condition = !rule->field;
    form->proposes_words = form->way != ASSAY_WAY_FIXED && (!rule->name || rule->message);
    if (form->proposes_words)
        drop_proposed_words(form);
    return form;
}

AssayRuleForm *assay_rule_form_new(const AssayProject *project, AssayReach reach, const AssayTable *table,
                                   const AssayField *field) {
    g_autofree char *label = table ? assay_project_table_label(project, table) : NULL;
    AssayRuleForm *form = take_rule(project, assay_rule_new(ASSAY_RULE_CHECK, label, field ? field->name : NULL));

    assay_rule_form_set_reach(form, reach);
    return form;
}

AssayRuleForm *assay_rule_form_edit(const AssayProject *project, const AssayRule *rule) {
    return take_rule(project, assay_rule_copy(rule));
}

AssayRuleForm *assay_rule_form_duplicate(const AssayProject *project, const AssayRule *rule) {
    AssayRule *copy = (AssayRule *)assay_item_duplicate(&rule->item);

    g_clear_pointer(&copy->code, g_free);
    return take_rule(project, copy);
}

void assay_rule_form_free(AssayRuleForm *form) {
    assay_scope_free(form->scope);
    assay_references_free(form->references);
    assay_rule_unref(form->rule);
    assay_project_unref(form->project);
    g_free(form);
}

bool assay_rule_form_offers(const AssayRuleForm *form, AssayWay way) {
    if (form->way == ASSAY_WAY_FIXED || way == ASSAY_WAY_FIXED)
        return way == form->way;
    if (way <= ASSAY_WAY_IF_THEN)
        return form->reach != ASSAY_REACH_TABLE;
    return way <= ASSAY_WAY_UNIQUE ? form->reach == ASSAY_REACH_TABLE
                                   : form->rule->table || form->reach != ASSAY_REACH_ROW;
}

static void settle_way(AssayRuleForm *form) {
    if (!assay_rule_form_offers(form, form->way))
        form->way = form->reach == ASSAY_REACH_TABLE ? ASSAY_WAY_TABLES : ASSAY_WAY_COMPARISON;
}

void assay_rule_form_set_reach(AssayRuleForm *form, AssayReach reach) {
    form->reach = reach;
    settle_way(form);
}

void assay_rule_form_set_table(AssayRuleForm *form, const char *label) {
    assay_set_string(&form->rule->table, label);
    find_table(form);
    if (!assay_rule_field(form->rule, form->table))
        g_clear_pointer(&form->rule->field, g_free);
    form->follows_condition |= !form->rule->field;
    settle_way(form);
}

static bool reads_one_field(const AssayRuleForm *form) {
    g_auto(GStrv) inputs = assay_rule_inputs(form->project, form->rule);
    size_t n_fields = 0;

    for (size_t i = 0, place = 0; inputs[i]; i++)
        n_fields += assay_scope_find_field(form->scope, inputs[i], &place);
    return n_fields == 1;
}

static void move_conditions(AssayRuleForm *form, size_t from, const char *name) {
    g_autofree AssaySymbol *fields = g_memdup2(form->scope->fields, form->scope->n_fields * sizeof(AssaySymbol));
    AssayScope moved = *form->scope;

    fields[from].name = name;
    moved.fields = fields;
    for (AssayConditionPart part = 0; part < ASSAY_N_PARTS; part++) {
        char **condition = assay_rule_form_condition(form, part);
        g_autofree char *old = *condition;
        *condition = old ? assay_condition_rename(old, form->scope, &moved) : NULL;
    }
    g_ptr_array_set_size(form->rule->examples, 0);
}

/* The argument that names the one field which an expectation is about, or NULL. */
static const AssayArgument *subject_of(const AssayRule *rule) {
    const AssayExpectation *expectation = assay_expectation_find(rule->expect, NULL);

    return expectation && assay_expectation_is_about_a_field(expectation)
               ? assay_expectation_argument(expectation, "column")
               : NULL;
}

const char *assay_rule_form_get_field(const AssayRuleForm *form) {
    const AssayRule *rule = form->rule;

    return !rule->field && form->way == ASSAY_WAY_CATALOGUE && subject_of(rule)
               ? json_string_value(json_object_get(rule->with, "column"))
               : rule->field;
}

void assay_rule_form_set_field(AssayRuleForm *form, const char *name) {
    AssayRule *rule = form->rule;
    size_t old = 0;

    if (rule->field && assay_scope_find_field(form->scope, rule->field, &old) && reads_one_field(form))
        move_conditions(form, old, name);
    assay_set_string(&rule->field, name);
    form->follows_condition = false;
    if (subject_of(rule))
        assay_rule_form_set_argument(form, subject_of(rule), json_string(name));
}

static AssayType type_of(const AssayRuleForm *form, const char *field) {
    size_t place = 0;
    return field && assay_scope_find_field(form->scope, field, &place) ? form->scope->fields[place].type
                                                                       : ASSAY_TYPE_UNKNOWN;
}

bool assay_rule_form_fits(const AssayRuleForm *form, const AssayExpectation *expectation) {
    const AssayType type = type_of(form, form->rule->field);
    return form->reach != ASSAY_REACH_FIELD || type == ASSAY_TYPE_UNKNOWN ||
           assay_argument_takes_type(expectation->arguments, type);
}

AssayType assay_rule_form_subject_type(const AssayRuleForm *form) {
    return type_of(form, json_string_value(json_object_get(form->rule->with, "column")));
}

void assay_rule_form_set_expectation(AssayRuleForm *form, const AssayExpectation *expectation) {
    AssayRule *rule = form->rule;
    const AssayExpectation *old = assay_expectation_find(rule->expect, NULL);
    json_t *with = json_object();

    for (const AssayArgument *argument = expectation->arguments; argument->name; argument++) {
        const AssayArgument *shared = old ? assay_expectation_argument(old, argument->name) : NULL;
        json_t *value = json_object_get(rule->with, argument->name);
        if (value && (!old || (shared && shared->kind == argument->kind && shared->choices == argument->choices)))
            json_object_set(with, argument->name, value);
        else if (argument == expectation->arguments && argument->kind == ASSAY_ARGUMENT_FIELD && rule->field)
            json_object_set_new(with, argument->name, json_string(rule->field));
    }
    json_decref(rule->with);
    rule->with = with;
    assay_set_string(&rule->expect, expectation->name);
    if (form->reach != ASSAY_REACH_FIELD || expectation->category == ASSAY_CATEGORY_TABLE ||
        (!rule->field && !subject_of(rule)))
        form->reach = assay_expectation_reach(expectation);
}

void assay_rule_form_set_argument(AssayRuleForm *form, const AssayArgument *argument, json_t *value) {
    AssayRule *rule = form->rule;
    json_t *with = rule->with ? json_copy(rule->with) : json_object();

    if (value && argument == subject_of(rule) && (rule->field || form->reach == ASSAY_REACH_FIELD))
        assay_set_string(&rule->field, json_string_value(value));
    if (value)
        json_object_set_new(with, argument->name, value);
    else
        json_object_del(with, argument->name);
    json_decref(rule->with);
    rule->with = with;
}

void assay_rule_form_compare_with(AssayRuleForm *form, const char *label) {
    const AssayTable *other = assay_project_find_table(form->project, label, form->table, NULL);
    AssayPairs pairs = {0};
    size_t place = 0;

    if (!form->rule->compare)
        form->rule->compare = (AssayComparison *)assay_item_new(&assay_comparison_shape);
    for (guint f = 0; other && f < other->fields->len; f++) {
        const AssayField *field = assay_table_field(other, f);
        if (field->pk && assay_scope_find_field(form->scope, field->name, &place))
            assay_pairs_set(&pairs, form->scope->fields[place].name, field->name);
    }
    assay_set_string(&form->rule->compare->table, label);
    assay_take_pairs(&form->rule->compare->fields, pairs);
}

char **assay_rule_form_condition(AssayRuleForm *form, AssayConditionPart part) {
    return part == ASSAY_PART_WHEN ? &form->rule->when : &form->rule->check;
}

GStrv assay_rule_form_known_values(const AssayRuleForm *form, const char *field, AssayType type) {
    g_autoptr(GStrvBuilder) values = g_strv_builder_new();
    size_t place = 0;

    if (type == ASSAY_TYPE_BOOLEAN)
        g_strv_builder_add_many(values, "true", "false", NULL);
    if (type == ASSAY_TYPE_TEXT && field && assay_scope_find_field(form->scope, field, &place)) {
        const AssayFieldRef own = {form->project, form->table, place};
        for (GStrv item = assay_references_type_giver(form->references, own)->items; item && *item; item++)
            g_strv_builder_add(values, *item);
    }
    for (size_t p = 0; p < form->scope->n_parameters; p++) {
        const AssaySymbol parameter = form->scope->parameters[p];
        g_autofree char *placeholder = assay_spell_placeholder(parameter.name);
        if (parameter.type == type || (assay_type_is_number(parameter.type) && assay_type_is_number(type)))
            g_strv_builder_add(values, placeholder);
    }
    return g_strv_builder_end(values);
}

bool assay_clause_can_compare(const AssayClause *clause, const AssayScope *scope, const AssaySymbol *other) {
    const AssayType tested = assay_clause_tested_type(clause, scope);

    if (!clause->field || assay_test_takes_list(clause->test) || assay_names_equal(clause->field, other->name))
        return false;
    return other->type == tested || (assay_type_is_number(tested) && assay_type_is_number(other->type)) ||
           (assay_type_is_time(tested) && assay_type_is_time(other->type)) ||
           (clause->aspect != ASSAY_ASPECT_VALUE && assay_aspect_fits(clause->aspect, other->type));
}

static char *find_missing_argument(const AssayRule *rule) {
    const AssayExpectation *expectation = assay_expectation_find(rule->expect, NULL);

    if (!expectation)
        return rule->expect ? NULL : g_strdup(_("Choose a rule from the catalogue."));
    for (const AssayArgument *argument = expectation->arguments; argument->name; argument++) {
        if (argument->kind == ASSAY_ARGUMENT_DISTRIBUTION && !json_object_get(rule->with, argument->name))
            return g_strdup(_("Take a reference from the data."));
        if (argument->is_required && !json_object_get(rule->with, argument->name))
            return g_strdup_printf(_("Fill in “%s”."), _(argument->label));
    }
    if (assay_expectation_argument(expectation, "min_value") && !json_object_get(rule->with, "min_value") &&
        !json_object_get(rule->with, "max_value"))
        return g_strdup(_("Fill in a minimum, a maximum or both."));
    return NULL;
}

static const char *find_gap_in_condition(const AssayRuleForm *form, AssayConditionPart part, const char *text) {
    if (form->has_open_row[part])
        return _("Fill in the value of each row, or remove the row.");
    if (!assay_is_blank(text))
        return NULL;
    return part == ASSAY_PART_WHEN ? _("Say when the rule applies.")
                                   : _("Say what must be true of a good record, in the rows or as text.");
}

static char *find_gap_in_unique(const AssayRuleForm *form) {
    if (!form->rule->unique)
        return g_strdup(_("Choose the fields."));

    g_autoptr(AssayRule) rule = assay_rule_form_result(form);
    const AssayRule *same = assay_project_find_same_unique(form->project, rule);
    return same ? g_strdup_printf(_("%s already keeps these fields unique."), same->code) : NULL;
}

bool assay_rule_form_has_query(const AssayRuleForm *form) {
    return !assay_is_blank(form->rule->sql) &&
           !g_regex_match_simple("^SELECT record_id\\nFROM .*\\nWHERE \\z", form->rule->sql, 0, 0);
}

void assay_rule_form_begin_query(AssayRuleForm *form) {
    if (assay_rule_form_has_query(form) || !form->table)
        return;

    g_autofree char *table = assay_spell_table(form->project, form->table);
    g_free(form->rule->sql);
    form->rule->sql = g_strdup_printf("SELECT record_id\nFROM %s\nWHERE ", table);
}

char *assay_rule_form_find_gap(const AssayRuleForm *form) {
    const AssayRule *rule = form->rule;
    const char *gap = NULL;

    if (form->way == ASSAY_WAY_FIXED)
        return NULL;
    if (!rule->table && form->reach != ASSAY_REACH_ROW)
        return g_strdup(_("Choose a table."));
    if (!rule->field && form->reach == ASSAY_REACH_FIELD && form->way != ASSAY_WAY_CATALOGUE &&
        (form->way == ASSAY_WAY_SQL || !assay_is_blank(rule->check)))
        return g_strdup(_("Choose a field."));
    switch (form->way) {
    case ASSAY_WAY_TABLES:
        return g_strdup(!rule->compare                ? _("Choose the table to compare with.")
                        : !rule->compare->fields.keys ? _("Pair a field of each table.")
                        : form->has_open_row[ASSAY_PART_CHECK]
                            ? _("Choose both fields of each pair, or remove the pair.")
                            : NULL);
    case ASSAY_WAY_UNIQUE:
        return find_gap_in_unique(form);
    case ASSAY_WAY_CATALOGUE:
        return find_missing_argument(rule);
    case ASSAY_WAY_SQL:
        return !assay_rule_form_has_query(form) ? g_strdup(_("Write a query that returns the faulty records.")) : NULL;
    default:
        gap = form->way == ASSAY_WAY_IF_THEN ? find_gap_in_condition(form, ASSAY_PART_WHEN, rule->when) : NULL;
        return g_strdup(gap ? gap : find_gap_in_condition(form, ASSAY_PART_CHECK, rule->check));
    }
}

void assay_rule_form_follow(AssayRuleForm *form) {
    if (!form->follows_condition || form->reach != ASSAY_REACH_FIELD || form->way > ASSAY_WAY_IF_THEN)
        return;

    g_autoptr(AssayRule) check = assay_rule_new(ASSAY_RULE_CHECK, form->rule->table, NULL);
    check->check = g_strdup(form->rule->check);
    g_auto(GStrv) inputs = assay_rule_inputs(form->project, check);
    size_t place = 0;
    if (*inputs && assay_scope_find_field(form->scope, *inputs, &place))
        assay_set_string(&form->rule->field, *inputs);
}

void assay_set_typed_text(char **property, const char *typed) {
    G_GNUC_UNUSED g_autofree char *old = *property;

    *property = assay_is_blank(typed) ? NULL : assay_text_dup(assay_text_trim(assay_text(typed)));
}

static bool is_about_a_field(const AssayRuleForm *form) {
    const AssayExpectation *expectation = assay_expectation_find(form->rule->expect, NULL);

    return form->reach == ASSAY_REACH_FIELD &&
           (form->way != ASSAY_WAY_CATALOGUE || !expectation || expectation->category != ASSAY_CATEGORY_TABLE);
}

static AssayRule *copy_as_written(const AssayRuleForm *form) {
    static const AssayRuleKind kinds[] = {ASSAY_RULE_CHECK,  ASSAY_RULE_CHECK,  ASSAY_RULE_COMPARE,
                                          ASSAY_RULE_UNIQUE, ASSAY_RULE_EXPECT, ASSAY_RULE_SQL};
    AssayRule *rule = assay_rule_copy(form->rule);

    if (form->way == ASSAY_WAY_FIXED)
        return rule;
    rule->kind = kinds[form->way];
    rule->table_constraint = form->reach == ASSAY_REACH_TABLE;
    if (form->way != ASSAY_WAY_IF_THEN)
        g_clear_pointer(&rule->when, g_free);
    if (!is_about_a_field(form))
        g_clear_pointer(&rule->field, g_free);
    assay_rule_drop_foreign_keys(rule);
    return rule;
}

AssayRule *assay_rule_form_result(const AssayRuleForm *form) {
    AssayRule *rule = copy_as_written(form);

    assay_set_typed_text(&rule->code, rule->code);
    assay_set_typed_text(&rule->name, rule->name);
    assay_set_typed_text(&rule->description, rule->description);
    assay_set_typed_text(&rule->message, rule->message);
    fill_in_words(form, rule);
    return rule;
}

AssayRule *assay_rule_form_sketch(const AssayRuleForm *form) {
    AssayRule *rule = assay_rule_form_result(form);

    if (form->way != ASSAY_WAY_FIXED && !rule->check && !rule->unique && !rule->compare && !rule->sql &&
        !rule->expect) {
        rule->kind = ASSAY_RULE_CHECK;
        rule->check = g_strdup("");
        assay_rule_drop_foreign_keys(rule);
    }
    return rule;
}

void assay_rule_form_propose(const AssayRuleForm *form, char **name, char **message) {
    g_autoptr(AssayRule) rule = copy_as_written(form);

    g_clear_pointer(&rule->name, g_free);
    g_clear_pointer(&rule->message, g_free);
    fill_in_words(form, rule);
    *name = g_strdup(assay_rule_name(rule));
    assay_set_typed_text(&rule->name, form->rule->name);
    *message = g_strdup(assay_rule_message(rule, assay_rule_field(rule, form->table)));
}
