/* Rules are adapted by renaming the source's table and fields in a draft, which knows where names stand. */
#include "exchange/copy/copy-rules.h"

#include "base/error.h"
#include "base/names.h"
#include "engine/run.h"
#include "model/edit.h"
#include "model/references.h"

#define MISMATCH_MARK "assay_mismatch_"

static AssayCopiedRule *rule_at(const AssayRuleCopy *copy, size_t place) {
    return &g_array_index(copy->rules, AssayCopiedRule, place);
}

static void clear_rule(void *data) {
    AssayCopiedRule *rule = data;

    g_clear_pointer(&rule->copy, assay_rule_unref);
    g_clear_pointer(&rule->reason, g_free);
}

/* Takes over the reason. The first stays. */
static void leave_behind(AssayCopiedRule *rule, char *reason) {
    if (rule->reason) {
        g_free(reason);
        return;
    }
    clear_rule(rule);
    rule->reason = reason;
}

static bool have_same_settings(const AssayRule *a, const AssayRule *b) {
    return a->level == b->level && a->enabled == b->enabled && g_strcmp0(a->name, b->name) == 0 &&
           g_strcmp0(a->description, b->description) == 0 && g_strcmp0(a->message, b->message) == 0;
}

static bool is_unedited(const AssayRule *rule) {
    return assay_rule_is_automatic(rule) &&
           have_same_settings(rule, &(AssayRule){.level = assay_rule_default_level(rule), .enabled = true});
}

/* A mismatched field gets a name by which the rules that use it show. */
static void adapt_names(const AssayRuleCopy *copy, AssayProject *draft) {
    g_auto(GStrv) names = g_new0(char *, copy->from->fields->len + 1);
    bool has_new_name = false;

    for (guint f = 0; f < copy->from->fields->len; f++) {
        names[f] = copy->matches[f] ? g_strdup(copy->matches[f]->name) : g_strdup_printf(MISMATCH_MARK "%u", f);
        has_new_name |= strcmp(names[f], assay_table_field(copy->from, f)->name) != 0;
    }
    if (has_new_name)
        assay_draft_rename_fields(draft, copy->from->item.id, (const char *const *)names);
    if (strcmp(copy->from->name, copy->to->name) != 0 || g_strcmp0(copy->from->dataset, copy->to->dataset) != 0)
        assay_draft_rename_table(draft, copy->from->item.id, copy->to->dataset, copy->to->name);
}

static const char *find_mark(const char *const *texts, size_t count) {
    const char *mark = NULL;

    for (size_t t = 0; !mark && t < count; t++)
        mark = texts[t] ? strstr(texts[t], MISMATCH_MARK) : NULL;
    return mark;
}

/* One that an adapted rule uses, or NULL. */
static const AssayField *find_mismatch(const AssayRuleCopy *copy, const AssayRule *rule) {
    g_autofree char *arguments = rule->with ? json_dumps(rule->with, 0) : NULL;
    const char *const texts[] = {rule->field, rule->when, rule->check, rule->sql, arguments, rule->message};
    const AssayPairs compared = rule->compare ? rule->compare->fields : (AssayPairs){0};
    const GStrv lists[] = {rule->unique, compared.keys, compared.values};
    const char *mark = find_mark(texts, G_N_ELEMENTS(texts));

    for (size_t l = 0; !mark && l < G_N_ELEMENTS(lists); l++)
        mark = find_mark((const char *const *)lists[l], assay_strv_length(lists[l]));
    const guint64 place = mark ? g_ascii_strtoull(mark + strlen(MISMATCH_MARK), NULL, 10) : G_MAXUINT64;
    return place < copy->from->fields->len ? assay_table_field(copy->from, place) : NULL;
}

static bool mentions(const char *text, const char *parameter) {
    for (size_t start = 0, end = 0; text && assay_find_placeholder(text, &start, &end); start = end) {
        g_autofree char *name = assay_placeholder_name(text, start, end);
        if (assay_names_equal(name, parameter))
            return true;
    }
    return false;
}

static void add_parameters(const AssayProject *source, const AssayRule *rule, AssayProject *draft) {
    g_autofree char *arguments = rule->with ? json_dumps(rule->with, 0) : NULL;

    for (guint p = 0; p < source->parameters->len; p++) {
        const AssayParameter *parameter = assay_project_parameter(source, p);
        const char *name = parameter->name;
        const bool is_needed = mentions(rule->when, name) || mentions(rule->check, name) || mentions(rule->sql, name) ||
                               mentions(rule->message, name) || mentions(arguments, name);
        if (is_needed && !assay_project_find_parameter(draft, name, &(size_t){0}))
            g_ptr_array_add(draft->parameters, assay_item_ref(&parameter->item));
    }
}

/* Puts the rules that the target lacks into a draft of it. */
static void add_new_rules(const AssayRuleCopy *copy, AssayProject *draft, GPtrArray *checked) {
    for (guint r = 0; r < copy->rules->len; r++) {
        AssayCopiedRule *rule = rule_at(copy, r);
        const AssayRule *same = rule->copy ? assay_project_find_same_rule(copy->target, rule->copy) : NULL;
        if (same && (!assay_rule_is_automatic(same) || have_same_settings(same, rule->copy)))
            leave_behind(rule, g_strdup_printf(_("The table has it already, as %s."), same->code));
        if (!rule->copy)
            continue;
        add_parameters(copy->source, rule->copy, draft);
        g_ptr_array_add(draft->rules, assay_item_ref(&rule->copy->item));
        g_ptr_array_add(checked, rule);
    }
}

/* All at once, since each check looks at every table. They have one target. */
static void check_in_target(AssayRuleCopy *const *copies, size_t n_copies) {
    g_autoptr(AssayProject) draft = assay_project_draft(copies[0]->target);
    g_autoptr(GPtrArray) checked = g_ptr_array_new();

    g_ptr_array_set_size(draft->rules, 0);
    for (size_t c = 0; c < n_copies; c++)
        add_new_rules(copies[c], draft, checked);

    g_autoptr(AssayResults) results = checked->len > 0 ? assay_check_rules(draft) : NULL;
    for (guint r = 0; r < checked->len; r++) {
        const AssayOutcome *outcome = assay_results_outcome(results, r);
        if (outcome->status == ASSAY_STATUS_INVALID)
            leave_behind(checked->pdata[r], g_strdup(outcome->reason));
    }
}

/* An example may fill in a field that the rule does not read, and that the target lacks. */
static void trim_examples(AssayRule *rule, const AssayTable *table) {
    for (guint e = 0; e < rule->examples->len; e++) {
        AssayExample *example = (AssayExample *)assay_items_edit_at(rule->examples, e);
        AssayPairs kept = {0};
        for (size_t v = 0, place = 0; v < assay_strv_length(example->values.keys); v++) {
            const char *key = example->values.keys[v];
            if (g_str_has_prefix(key, "{%") || assay_table_find_field(table, key, &place, NULL))
                assay_pairs_set(&kept, key, example->values.values[v]);
        }
        assay_take_pairs(&example->values, kept);
    }
}

static void adapt_rules(const AssayRuleCopy *copy) {
    g_autoptr(AssayProject) draft = assay_project_draft(copy->source);
    g_autofree char *label = assay_project_table_label(copy->target, copy->to);

    g_ptr_array_set_size(draft->rules, 0);
    for (guint r = 0; r < copy->rules->len; r++) {
        clear_rule(rule_at(copy, r));
        g_ptr_array_add(draft->rules, assay_item_ref(&rule_at(copy, r)->original->item));
    }
    adapt_names(copy, draft);
    for (guint r = 0; r < copy->rules->len; r++) {
        const AssayField *mismatch = find_mismatch(copy, assay_project_rule(draft, r));
        if (mismatch) {
            leave_behind(rule_at(copy, r), g_strdup_printf(_("It uses “%s”, which matches no field."), mismatch->name));
            continue;
        }
        AssayRule *twin = rule_at(copy, r)->copy = (AssayRule *)assay_item_duplicate(draft->rules->pdata[r]);
        assay_set_string(&twin->table, label);
        trim_examples(twin, copy->to);
    }
}

static void match_by_name(AssayRuleCopy *copy) {
    g_autoptr(AssayReferences) references = assay_references_new();
    g_autoptr(AssayScope) ours = assay_scope_new(copy->source, copy->from, references);
    g_autoptr(AssayScope) theirs = assay_scope_new(copy->target, copy->to, references);

    for (size_t f = 0, place = 0; f < ours->n_fields; f++) {
        const AssayType type = ours->fields[f].type;
        if (!assay_table_find_field(copy->to, ours->fields[f].name, &place, NULL))
            continue;
        const AssayType other = theirs->fields[place].type;
        if (type == other || (assay_type_is_number(type) && assay_type_is_number(other)) ||
            (assay_type_is_time(type) && assay_type_is_time(other)))
            copy->matches[f] = assay_table_field(copy->to, place);
    }
}

static AssayRuleCopy *new_unchecked(const AssayProject *source, const AssayTable *from, const AssayProject *target,
                                    const AssayTable *to) {
    AssayRuleCopy *copy = g_new(AssayRuleCopy, 1);

    *copy = (AssayRuleCopy){assay_project_ref(source),
                            from,
                            assay_project_ref(target),
                            to,
                            g_new0(const AssayField *, from->fields->len + 1),
                            g_new0(bool, from->fields->len + 1),
                            g_array_new(FALSE, FALSE, sizeof(AssayCopiedRule))};
    g_array_set_clear_func(copy->rules, clear_rule);
    for (guint r = 0; r < source->rules->len; r++) {
        const AssayCopiedRule rule = {.original = assay_project_rule(source, r)};
        if (!is_unedited(rule.original) && assay_rule_table(rule.original, source) == from)
            g_array_append_val(copy->rules, rule);
    }
    match_by_name(copy);
    adapt_rules(copy);
    return copy;
}

AssayRuleCopy *assay_rule_copy_new(const AssayProject *source, const AssayTable *from, const AssayProject *target,
                                   const AssayTable *to) {
    AssayRuleCopy *copy = new_unchecked(source, from, target, to);

    check_in_target(&copy, 1);
    return copy;
}

void assay_rule_copy_pair_all(const AssayProject *source, const AssayProject *target, GPtrArray *copies) {
    for (guint t = 0; t < source->tables->len; t++) {
        const AssayTable *from = assay_project_table(source, t);
        const AssayTable *to = assay_rule_copy_find_target(source, from, target);
        if (to && to != from)
            g_ptr_array_add(copies, new_unchecked(source, from, target, to));
    }
    if (copies->len > 0)
        check_in_target((AssayRuleCopy *const *)copies->pdata, copies->len);
}

void assay_rule_copy_free(AssayRuleCopy *copy) {
    g_array_unref(copy->rules);
    assay_project_unref(copy->source);
    assay_project_unref(copy->target);
    g_free(copy->matches);
    g_free(copy->is_mapped);
    g_free(copy);
}

const AssayTable *assay_rule_copy_find_target(const AssayProject *source, const AssayTable *from,
                                              const AssayProject *target) {
    g_autofree char *label = assay_project_table_label(source, from);
    const AssayTable *named = assay_project_find_table(target, label, NULL, NULL);

    return named || source->tables->len > 1 || target->tables->len != 1 ? named : assay_project_table(target, 0);
}

void assay_rule_copy_map(AssayRuleCopy *copy, size_t from_place, const AssayField *field) {
    for (guint f = 0; f < copy->from->fields->len; f++) {
        if (copy->matches[f] == field)
            copy->matches[f] = NULL;
    }
    copy->matches[from_place] = field;
    copy->is_mapped[from_place] = true;
    adapt_rules(copy);
    check_in_target(&copy, 1);
}

bool assay_rule_copy_is_matched(const AssayRuleCopy *copy, const AssayField *field) {
    for (guint f = 0; f < copy->from->fields->len; f++) {
        if (copy->matches[f] == field)
            return true;
    }
    return false;
}

AssayColumnsMatch assay_rule_copy_match(const AssayRuleCopy *copy) {
    guint n_matched = 0;

    for (guint f = 0; f < copy->from->fields->len; f++)
        n_matched += copy->matches[f] != NULL;
    if (n_matched == copy->from->fields->len && n_matched == copy->to->fields->len)
        return ASSAY_COLUMNS_EXACT;
    return n_matched > 0 ? ASSAY_COLUMNS_PARTIAL : ASSAY_COLUMNS_NONE;
}

char *assay_rule_copy_list_columns(const AssayRuleCopy *copy, AssayColumnsList list) {
    const AssayTable *table = list == ASSAY_COLUMNS_ONLY_IN_TARGET ? copy->to : copy->from;
    GString *names = g_string_new(NULL);

    for (guint f = 0; f < table->fields->len; f++) {
        const AssayField *field = assay_table_field(table, f);
        const bool is_matched =
            list == ASSAY_COLUMNS_ONLY_IN_TARGET ? assay_rule_copy_is_matched(copy, field) : copy->matches[f] != NULL;
        if (is_matched != (list == ASSAY_COLUMNS_MATCHED))
            continue;
        g_string_append_printf(names, names->len > 0 ? ", %s" : "%s", field->name);
        if (is_matched && !assay_names_equal(field->name, copy->matches[f]->name))
            g_string_append_printf(names, " → %s", copy->matches[f]->name);
    }
    return g_string_free(names, names->len == 0);
}

const char *assay_columns_match_title(AssayColumnsMatch match) {
    return (const char *[]){_("exact match"), _("partial match"), _("no match")}[match];
}

const char *assay_columns_list_title(AssayColumnsList list) {
    return (const char *[]){_("Matched"), _("Mismatched in the source"), _("Mismatched in the target")}[list];
}

static bool has_code(const AssayProject *project, const char *code) {
    for (guint r = 0; r < project->rules->len; r++) {
        if (g_strcmp0(assay_project_rule(project, r)->code, code) == 0)
            return true;
    }
    return false;
}

void assay_rule_copy_apply(const AssayRuleCopy *copy, const AssayCopiedRule *rule, AssayProject *draft) {
    g_return_if_fail(rule->copy != NULL);

    const AssayRule *same = assay_project_find_same_rule(draft, rule->copy);
    AssayRule *added = assay_rule_copy(rule->copy);

    add_parameters(copy->source, added, draft);
    added->code_is_derived = added->is_implied = false;
    if (same && assay_rule_is_automatic(same)) { /* it takes on the settings, and stays itself */
        assay_set_string(&added->code, same->code);
        added->item.id = same->item.id;

    } else if (has_code(draft, added->code)) {
        g_clear_pointer(&added->code, g_free);
    }
    assay_items_put(draft->rules, &added->item);
}
