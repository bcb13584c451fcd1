/* Expectations about which values occur in a column. */
#include "engine/expect/value-list.h"

#define RANKING_INIT \
    { .values = (AssayCount[ASSAY_MOST_LISTED]){{{0}}}, .capacity = ASSAY_MOST_LISTED }

typedef struct {
    AssayColumnStep column;
    AssayDigestMap members;
} SetStep;

/* Takes over the hint. */
static void flag(const AssayColumnStep *step, const AssayRanking *observed, char *hint) {
    char *value = assay_ranking_describe(observed, step, false);

    if (value)
        assay_rule_run_flag_whole(step->base.step.rule, value, hint);
    else
        g_free(hint);
}

static void check_mode(AssayColumnStep *step, const AssayColumnSummary *summary) {
    const AssayDigestMap *members = &((const SetStep *)step)->members;
    AssayRanking modes = RANKING_INIT;
    AssayTallyWalk walk = {0};
    bool has_member = false;

    for (const AssayCount *value; (value = assay_tally_next(summary->tally, &walk));) {
        if (modes.n_kept > 0 && value->count < modes.values[0].count)
            continue;
        if (modes.n_kept > 0 && value->count > modes.values[0].count) {
            modes.n_kept = modes.n_offered = 0;
            has_member = false;
        }
        assay_ranking_offer(&modes, value);
        has_member |= assay_digest_map_find(members, value->value) != NULL;
    }
    if (!assay_call_get(step->base.call, "value_set") ||
        (has_member && (modes.n_offered == 1 || assay_call_flag(step->base.call, "ties_okay"))))
        return;
    flag(step, &modes,
         g_strdup(modes.n_offered == 0 ? _("The field has no values.")
                  : has_member         ? _("Several values are equally common.")
                                       : _("The most common value is not one of those expected.")));
}

static void note_absent(const SetStep *set, const bool *is_seen, GString *hint) {
    const json_t *list = assay_call_get(set->column.base.call, "value_set");
    g_autofree bool *is_absent = g_new0(bool, json_array_size(list) + 1);
    g_autoptr(GPtrArray) absent = g_ptr_array_new_with_free_func(g_free);

    ASSAY_FOR_EACH_COUNT(member, &set->members) {
        is_absent[member->first] = !is_seen[member->first];
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (is_absent[i])
            g_ptr_array_add(absent, assay_argument_spell(json_array_get(list, i)));
    }
    g_autofree char *names = assay_describe_list(absent, absent->len, true);
    if (absent->len > 0)
        g_string_append_printf(g_string_append(hint, hint->len > 0 ? " " : ""), _("Missing: %s."), names);
}

static void compare_sets(AssayColumnStep *step, const AssayColumnSummary *summary) {
    const SetStep *set = (const SetStep *)step;
    const json_t *list = assay_call_get(step->base.call, "value_set");
    const int variant = step->base.call->expectation->variant;
    g_autofree bool *is_seen = g_new0(bool, json_array_size(list) + 1);
    g_autoptr(GString) hint = g_string_new(NULL);
    AssayRanking all = RANKING_INIT;
    AssayRanking others = RANKING_INIT;
    AssayTallyWalk walk = {0};

    for (const AssayCount *value; list && (value = assay_tally_next(summary->tally, &walk));) {
        const AssayCount *member = assay_digest_map_find(&set->members, value->value);
        assay_ranking_offer(&all, value);
        if (member)
            is_seen[member->first] = true;
        else if (variant != ASSAY_SET_CONTAINS)
            assay_ranking_offer(&others, value);
    }
    g_autofree char *names = others.n_offered > 0 ? assay_ranking_describe(&others, step, true) : NULL;
    if (names)
        g_string_printf(hint, _("Not expected: %s."), names);
    if (variant != ASSAY_SET_WITHIN)
        note_absent(set, is_seen, hint);
    if (hint->len > 0)
        flag(step, &all, g_strdup(hint->str));
}

static void clear(AssayStep *step) {
    assay_digest_map_clear(&((SetStep *)step)->members);
}

static bool add_steps(const AssayExpectCall *call, G_GNUC_UNUSED GError **error) {
    static const AssayColumnStepClass of_sets = {{.finish = assay_column_step_finish, .clear = clear}, compare_sets};
    static const AssayColumnStepClass of_mode = {{.finish = assay_column_step_finish, .clear = clear}, check_mode};
    SetStep *step = (SetStep *)assay_column_step_new(
        call->expectation->variant == ASSAY_SET_HAS_MODE ? &of_mode : &of_sets, sizeof *step, call, ASSAY_NEEDS_TALLY);

    step->members = assay_call_index_values(call, assay_call_get(call, "value_set"));
    return true;
}

const AssayExpectRunner assay_expect_set = {.add_steps = add_steps};
