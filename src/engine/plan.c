/* Turns rules into steps, or finds why they cannot run. */
#include "base/error.h"
#include "engine/binding.h"
#include "engine/sql/query-run.h"

static AssayTableRun *find_table_run(const AssayRun *run, const AssayTable *table) {
    return g_hash_table_lookup(run->by_table, table);
}

static AssayTableRun *add_table_run(AssayRun *run, const AssayProject *project, const AssayTable *table) {
    AssayTableRun *added = assay_table_run_new(project, table, run->references, run->parameters, run->now);
    g_ptr_array_add(run->tables, added);
    if (!find_table_run(run, table))
        g_hash_table_insert(run->by_table, (AssayTable *)table, added);
    return added;
}

/* With no words of the steward's, the condition says more than "not met" would. */
static char *message_of(const AssayRuleRun *rule) {
    const AssayRule *declared = rule->outcome.rule;

    if ((declared->kind != ASSAY_RULE_CHECK && declared->kind != ASSAY_RULE_EXPECT) ||
        assay_text(declared->message).length + assay_text(declared->name).length > 0)
        return g_strdup(assay_rule_message(
            declared, rule->place == SIZE_MAX ? NULL : assay_table_field(rule->table->table, rule->place)));
    g_autofree char *check = declared->kind == ASSAY_RULE_EXPECT ? assay_expectation_sentence(declared)
                                                                 : assay_text_excerpt(assay_text(declared->check), 120);
    return g_strdup_printf(_("Expected: %s"), check);
}

void assay_run_lay_out(AssayRun *run) {
    const AssayProject *project = run->results.project;

    run->no_table = assay_table_run_new(project, NULL, run->references, run->parameters, run->now);
    for (guint t = 0; t < project->tables->len; t++)
        add_table_run(run, project, assay_project_table(project, t));
    for (guint r = 0; r < project->rules->len; r++) {
        const AssayRule *declared = assay_project_rule(project, r);
        AssayTableRun *table = declared->table
                                   ? find_table_run(run, assay_project_find_table(project, declared->table, NULL, NULL))
                                   : run->no_table;
        AssayRuleRun *rule = assay_rule_run_new(declared, table, run->n_workers);
        g_autofree char *message = message_of(rule);
        assay_rule_run_set_message(rule, message, run->parameters, NULL);
        g_ptr_array_add(run->results.outcomes, rule);
    }
}

/* A table whose only data are those that its project has for it. */
static AssayTableRun *open_reference(AssayRun *run, const AssayProject *project, const AssayTable *table,
                                     GError **error) {
    AssayTableRun *other = add_table_run(run, project, table);

    other->is_external = true;
    other->is_supplied = assay_table_is_prefilled(table);
    if (!other->is_supplied)
        return other;

    g_autoptr(AssaySource) source = assay_prefilled_open(project, table, error);
    if (!source)
        return NULL;
    assay_table_run_set_source(other, source);
    return other;
}

static AssayTableRun *open_other_table(AssayRun *run, const AssayBinding *binding, GError **error) {
    AssayTableRun *other = find_table_run(run, binding->other_table);
    return other ? other : open_reference(run, binding->other_project, binding->other_table, error);
}

static char *why_unreadable(const AssayTableRun *table, const GArray *places) {
    char *reason = assay_table_run_why_not_run(table, SIZE_MAX);

    for (guint i = 0; !reason && i < places->len; i++)
        reason = assay_table_run_why_not_run(table, g_array_index(places, size_t, i));
    return reason;
}

static bool needs_whole_table(const AssayRule *rule) {
    return rule->kind == ASSAY_RULE_KEY || rule->kind == ASSAY_RULE_UNIQUE || rule->kind == ASSAY_RULE_COMPLETENESS ||
           rule->kind == ASSAY_RULE_COMPARE ||
           (rule->kind == ASSAY_RULE_EXPECT && assay_expectation_needs_whole_table(rule));
}

/* NULL if nothing stands in its way. */
static char *why_not_run(const AssayRuleRun *rule, const AssayBinding *binding, const AssayTableRun *other) {
    const AssayTableRun *own = rule->table;
    const AssayTableRun *sampled = own->last && needs_whole_table(rule->outcome.rule) ? own
                                   : other && other->last                             ? other
                                                                                      : NULL;
    char *reason = NULL;

    if ((reason = why_unreadable(own, binding->fields)) ||
        (other && (reason = why_unreadable(other, binding->other_fields))))
        return reason;
    return sampled ? assay_table_run_explain_sample(sampled) : NULL;
}

static AssayKey new_key(AssayTableRun *table, const GArray *places, size_t n_parts) {
    const bool is_text = table->conventions.profile->keys_are_text;
    const AssayKey key = {.parts = ASSAY_ARENA_NEW(&table->arena, const AssayReading *, n_parts),
                          .n_parts = n_parts,
                          .skip = is_text ? ASSAY_SKIP_NONE : ASSAY_SKIP_ALL_NULL};

    for (size_t p = 0; p < n_parts; p++)
        key.parts[p] =
            (is_text ? assay_table_run_text_reading : assay_table_run_reading)(table, g_array_index(places, size_t, p));
    return key;
}

static void plan_link(AssayRuleRun *rule, AssayLookup lookup) {
    const AssayLink *link = assay_table_field(rule->table->table, rule->place)->link;
    const AssayProfile *profile = rule->table->conventions.profile;
    const bool is_completeness = rule->outcome.rule->kind == ASSAY_RULE_COMPLETENESS;
    const AssayLinkMatching matching = is_completeness          ? profile->completeness
                                       : lookup.own.n_parts > 1 ? profile->conditional_links
                                                                : profile->links;

    for (size_t p = 0; p < lookup.own.n_parts; p++)
        lookup.own.parts[p] =
            assay_table_run_reading_as(rule->table, lookup.own.parts[p]->place, lookup.others.parts[p]->type_giver);
    lookup.own.ignores_case = lookup.others.ignores_case = link->ignore_case && matching.may_ignore_case;
    lookup.own.skip = lookup.others.skip = ASSAY_SKIP_FIRST_NULL;
    lookup.own.split = link->multiple ? matching.multiple : matching.single;
    lookup.flags_unknown = !is_completeness;
    lookup.flags_unused = is_completeness;
    lookup.needs_others = profile->skips_links_to_empty_tables && !is_completeness && lookup.own.n_parts == 1;
    assay_add_lookup_step(rule, lookup);
}

/* Where plain text meets a type or a code list, the text is read as that. */
static bool yields_to(const AssayReading *a, const AssayReading *b) {
    return assay_reading_type(a) == ASSAY_TYPE_TEXT &&
           (assay_reading_type(b) != ASSAY_TYPE_TEXT || b->type_giver->ignore_case);
}

static void plan_comparison(AssayRuleRun *rule, AssayLookup lookup) {
    for (size_t p = 0; p < lookup.own.n_parts; p++) {
        const AssayReading *ours = lookup.own.parts[p];
        const AssayReading *theirs = lookup.others.parts[p];
        if (yields_to(ours, theirs))
            lookup.own.parts[p] = assay_table_run_reading_as(rule->table, ours->place, theirs->type_giver);
        else if (yields_to(theirs, ours))
            lookup.others.parts[p] = assay_table_run_reading_as(lookup.other, theirs->place, ours->type_giver);
    }
    lookup.flags_unknown = rule->outcome.rule->compare->both_ways;
    lookup.flags_unused = true;
    assay_add_lookup_step(rule, lookup);
}

bool assay_run_plan_fixed_cells(AssayRun *run, AssayRuleRun *rule, const GArray *places, GError **error) {
    AssayTableRun *own = rule->table;
    AssayTableRun *given = open_reference(run, own->project, own->table, error);
    if (!given)
        return false;

    AssayLookup lookup = {new_key(own, places, places->len), given, new_key(given, places, places->len),
                          .flags_unknown = true};
    lookup.own.skip = lookup.others.skip = ASSAY_SKIP_NONE;
    assay_add_lookup_step(rule, lookup);
    return true;
}

typedef struct {
    AssayBinding binding;
    const AssayNode *when;
    const AssayNode *check;
} Plan;

static bool lower_condition(AssayTableRun *table, const char *key, const char *source, const AssayExpr *expr,
                            const AssayNode **node, GError **error) {
    g_auto(AssayProblem) problem = {0};

    if (!expr || (*node = assay_table_run_add_condition(table, expr, &problem)))
        return true;
    assay_set_condition_error(error, key, source, &problem);
    return false;
}

/* False, with the rule settled, if it is invalid. */
static bool prepare(const AssayRun *run, AssayRuleRun *rule, Plan *plan) {
    const AssayRule *declared = rule->outcome.rule;
    g_autoptr(GError) error = NULL;

    if (assay_bind(rule, run->results.project, &plan->binding, &error) &&
        (!run->parameters ||
         (lower_condition(rule->table, "when", declared->when, plan->binding.when, &plan->when, &error) &&
          lower_condition(rule->table, "check", declared->check, plan->binding.check, &plan->check, &error))))
        return true;
    assay_rule_run_stop(rule, ASSAY_STATUS_INVALID, g_strdup(error->message));
    return false;
}

static void add_step(AssayRuleRun *rule, const Plan *plan, AssayTableRun *other) {
    const AssayBinding *binding = &plan->binding;
    const AssayKey key = new_key(rule->table, binding->fields, binding->n_key_parts);
    const AssayRuleKind kind = rule->outcome.rule->kind;

    if (other) {
        const AssayLookup lookup = {
            .own = key, .other = other, .others = new_key(other, binding->other_fields, key.n_parts)};
        (kind == ASSAY_RULE_COMPARE ? plan_comparison : plan_link)(rule, lookup);
    } else if (key.n_parts > 0) {
        assay_add_unique_step(rule, key);
    } else if (plan->check) {
        assay_add_check_step(rule, plan->when, plan->check);
    } else if (binding->expectation) {
        assay_add_expectation_steps(rule);
    } else if (kind == ASSAY_RULE_MANDATORY) {
        assay_add_mandatory_step(rule);
    } else {
        assay_add_cell_step(rule);
    }
}

static bool place(AssayRun *run, AssayRuleRun *rule, const Plan *plan, GError **error) {
    AssayTableRun *other = NULL;
    if (plan->binding.other_table && !(other = open_other_table(run, &plan->binding, error)))
        return false;

    char *reason = why_not_run(rule, &plan->binding, other);
    if (reason)
        assay_rule_run_stop(rule, ASSAY_STATUS_NOT_RUN, reason);
    else
        add_step(rule, plan, other);
    return true;
}

bool assay_run_plan_rule(AssayRun *run, AssayRuleRun *rule, GError **error) {
    Plan plan = {0};
    bool can_go_on = true;

    if (prepare(run, rule, &plan)) {
        if (rule->outcome.rule->kind == ASSAY_RULE_SQL)
            assay_plan_query(run, rule);
        else
            can_go_on = place(run, rule, &plan, error);
    }
    assay_binding_clear(&plan.binding);
    return can_go_on;
}

void assay_run_check_rule(AssayRun *run, AssayRuleRun *rule) {
    Plan plan = {0};

    if (prepare(run, rule, &plan)) {
        rule->outcome.status = ASSAY_STATUS_VALID;
        if (rule->outcome.rule->kind == ASSAY_RULE_SQL)
            assay_plan_query(run, rule);
    }
    assay_binding_clear(&plan.binding);
}
