/* The entries of the catalogue that are conditions, keys, types, sets or plain statistics. */
#include "engine/expect/range.h"
#include "exchange/script/script-private.h"

static const char *value_of_field(AssayScript *script, const AssayExpectCall *call) {
    return assay_script_value_of(script, call->table, assay_call_reading(call, 0));
}

static const char *unless_mostly_passed(AssayScript *script, const AssayExpectCall *call, const char *fails,
                                        const AssayKey *key, bool needs_values) {
    const char *findings = assay_script_records_where(script, call->rule, fails);

    if (!assay_call_get(call, "mostly"))
        return findings;

    const char *counts = assay_script_has_key(script, key);
    const char *share =
        assay_script_value(script, &(AssayValue){ASSAY_TYPE_DECIMAL, .number = assay_call_number(call, "mostly")});
    for (size_t p = 0; needs_values && p < key->n_parts; p++)
        counts = assay_script_format(script, "%s AND NOT %s", counts,
                                     assay_script_is_ill_typed(script, call->table, key->parts[p]));
    return assay_script_format(script,
                               "WITH failing AS (%s)\n  SELECT * FROM failing WHERE (SELECT count(*) FROM failing) > "
                               "(SELECT count(*) - ceil(%s * count(*)) FROM %s WHERE %s)",
                               findings, share, assay_script_copy_name(script, call->table), counts);
}

static const char *about_records(AssayScript *script, const AssayExpectCall *call) {
    const AssayExpectRunner *runner = call->expectation->runner;
    const bool is_about_nulls = runner == &assay_expect_condition && assay_call_is_about_nulls(call);
    AssayKey key = assay_call_key(call);
    const char *fails = runner == &assay_expect_condition ? assay_script_condition(script, call->rule)
                        : runner == &assay_expect_unique
                            ? assay_script_is_duplicate(script, &key)
                            : assay_script_is_ill_typed(script, call->table, assay_call_reading_as_asked(call));

    if (is_about_nulls)
        key.skip = ASSAY_SKIP_NONE;
    return unless_mostly_passed(script, call, fails, &key, runner == &assay_expect_condition && !is_about_nulls);
}

static const char *aggregate(AssayScript *script, const AssayExpectCall *call, AssayOp op) {
    const char *args[] = {value_of_field(script, call), NULL, [7] = ""};
    return assay_script_fill(script, assay_script_template(script, op, 1, assay_call_type(call, 0), ASSAY_TYPE_UNKNOWN),
                             args);
}

static const char *share_of(AssayScript *script, const char *part, const char *whole) {
    return assay_script_format(script, "coalesce(%s, 0)",
                               assay_script_call(script, ASSAY_OP_DIVIDE, ASSAY_ARGS(part, whole)));
}

static const char *observe(AssayScript *script, const AssayExpectCall *call) {
    switch ((AssayStatistic)call->expectation->variant) {
    case ASSAY_STATISTIC_RECORDS:
        return "count(*)";
    case ASSAY_STATISTIC_MIN:
        return aggregate(script, call, ASSAY_OP_MIN);
    case ASSAY_STATISTIC_MAX:
        return aggregate(script, call, ASSAY_OP_MAX);
    case ASSAY_STATISTIC_MEAN:
        return aggregate(script, call, ASSAY_OP_AVG);
    case ASSAY_STATISTIC_MEDIAN:
        return assay_type_is_number(assay_call_type(call, 0)) ? aggregate(script, call, ASSAY_OP_MEDIAN)
                                                              : assay_script_refuse(script, _("the median of dates"));
    case ASSAY_STATISTIC_SUM:
        return assay_script_format(script, "coalesce(%s, 0)", aggregate(script, call, ASSAY_OP_SUM));
    case ASSAY_STATISTIC_STDEV:
        return aggregate(script, call, ASSAY_OP_STDDEV_SAMP);
    case ASSAY_STATISTIC_SHARE_FILLED:
        return share_of(
            script, assay_script_format(script, "count(%s)", assay_script_text_of(script, assay_call_reading(call, 0))),
            "count(*)");
    case ASSAY_STATISTIC_DISTINCT:
        return assay_script_format(script, "count(DISTINCT %s)", value_of_field(script, call));
    default:
        return share_of(script, assay_script_format(script, "count(DISTINCT %s)", value_of_field(script, call)),
                        aggregate(script, call, ASSAY_OP_COUNT));
    }
}

static const char *holds_bound(AssayScript *script, const char *comparison, const AssayValue *bound) {
    return bound->is_null
               ? "true"
               : assay_script_format(script, "observed %s %s", comparison, assay_script_value(script, bound));
}

static const char *about_statistic(AssayScript *script, const AssayExpectCall *call) {
    const int variant = call->expectation->variant;
    const AssayType type = variant == ASSAY_STATISTIC_MIN || variant == ASSAY_STATISTIC_MAX ? assay_call_type(call, 0)
                                                                                            : ASSAY_TYPE_DECIMAL;
    const char *observed = observe(script, call);

    if (script->printer.problem.message)
        return "";

    const AssayRange range = assay_call_range(call, type);
    return assay_script_without_record(
        script, call->rule, assay_script_as_text(script, "observed", type),
        assay_script_format(script, "(SELECT %s AS observed FROM %s) AS u WHERE (%s AND %s) IS NOT TRUE", observed,
                            assay_script_copy_name(script, call->table),
                            holds_bound(script, range.strict_min ? ">" : ">=", &range.min),
                            holds_bound(script, range.strict_max ? "<" : "<=", &range.max)));
}

static const char *about_set(AssayScript *script, const AssayExpectCall *call) {
    const json_t *set = assay_call_get(call, "value_set");
    const int variant = call->expectation->variant;
    const char *value = value_of_field(script, call);
    GString *members =
        g_string_new(assay_script_value(script, &(AssayValue){assay_call_type(call, 0), .is_null = true}));
    GString *all_occur = g_string_new("true");

    for (size_t i = 0; i < json_array_size(set); i++) {
        AssayValue member;
        if (!assay_call_read_value(call, json_array_get(set, i), assay_call_type(call, 0), &member)) {
            g_string_append(all_occur, " AND false");
        } else if (!member.is_null) {
            g_string_append_printf(members, ", %s", assay_script_value(script, &member));
            g_string_append_printf(all_occur, " AND bool_or(%s = %s)", value, assay_script_value(script, &member));
        }
    }

    const char *no_others = assay_script_fill(script, "count($1) = count(CASE WHEN $1 IN ($2) THEN 1 END)",
                                              ASSAY_ARGS(value, assay_script_keep(script, members)));
    const char *contains = assay_script_keep(script, all_occur);
    return assay_script_without_record(
        script, call->rule, NULL,
        assay_script_format(script, "(SELECT count(*) AS n, %s AND %s AS holds FROM %s) AS u WHERE holds IS NOT TRUE",
                            !set || variant == ASSAY_SET_CONTAINS ? "true" : no_others,
                            variant == ASSAY_SET_WITHIN ? "true" : contains,
                            assay_script_copy_name(script, call->table)));
}

const char *assay_script_expectation(AssayScript *script, AssayRuleRun *rule) {
    const AssayExpectCall *call = assay_expectation_call_of(rule, NULL);
    const AssayExpectRunner *runner = call->expectation->runner;

    if (runner == &assay_expect_condition || runner == &assay_expect_unique || runner == &assay_expect_type)
        return about_records(script, call);
    if (runner == &assay_expect_statistic)
        return about_statistic(script, call);
    if (runner == &assay_expect_set && call->expectation->variant != ASSAY_SET_HAS_MODE)
        return about_set(script, call);
    return assay_script_refuse(script, call->expectation->name);
}
