/* Expectations about a statistic of a whole column or table. */
#include "base/json.h"
#include "engine/expect/range.h"
#include "engine/expect/summary.h"

static const struct {
    const char *subject;
    AssayNeeds needs;
    unsigned fewest_values;
    bool has_type_of_field;
} statistics[] = {
    [ASSAY_STATISTIC_RECORDS] = {N_("The number of records")},
    [ASSAY_STATISTIC_MIN] = {N_("The smallest value"), ASSAY_NEEDS_EXTREMES, 1, true},
    [ASSAY_STATISTIC_MAX] = {N_("The largest value"), ASSAY_NEEDS_EXTREMES, 1, true},
    [ASSAY_STATISTIC_MEAN] = {N_("The average"), ASSAY_NEEDS_MOMENTS, 1},
    [ASSAY_STATISTIC_MEDIAN] = {N_("The median"), ASSAY_NEEDS_SERIES, 1, true},
    [ASSAY_STATISTIC_SUM] = {N_("The sum"), ASSAY_NEEDS_MOMENTS},
    [ASSAY_STATISTIC_STDEV] = {N_("The standard deviation"), ASSAY_NEEDS_MOMENTS, 2},
    [ASSAY_STATISTIC_SHARE_FILLED] = {N_("The share that is filled in"), ASSAY_NEEDS_COUNTS},
    [ASSAY_STATISTIC_DISTINCT] = {N_("The number of different values"), ASSAY_NEEDS_TALLY},
    [ASSAY_STATISTIC_SHARE_DISTINCT] = {N_("The share of different values"), ASSAY_NEEDS_TALLY},
};

static void flag_too_few(AssayRuleRun *rule, unsigned fewest) {
    assay_rule_run_flag_whole(rule, NULL,
                              g_strdup(fewest > 1 ? _("A standard deviation needs at least two values.")
                                                  : _("The field has no values to compute this from.")));
}

static void observe_rank(const AssayColumnSummary *summary, uint64_t rank, AssayObserved *observed) {
    const AssayValue value = assay_series_value(summary->type, assay_series_select(summary->series, rank));
    assay_observed_set(observed, &value);
}

/* The methods are NumPy's. `nearest` takes the even rank of two that are as near. */
static void observe_quantile(const AssayColumnSummary *summary, AssayDecimal quantile, const char *method,
                             AssayObserved *observed) {
    g_auto(AssayObserved) higher;
    mpq_t part;
    mpz_t whole;

    assay_observed_init(&higher);
    mpq_init(part);
    mpz_init(whole);
    assay_rational_set_decimal(part, quantile);
    mpz_mul_ui(mpq_numref(part), mpq_numref(part), summary->n_values - 1);
    mpz_fdiv_qr(whole, mpq_numref(part), mpq_numref(part), mpq_denref(part));
    mpq_canonicalize(part);

    const uint64_t rank = mpz_get_ui(whole);
    const int side = mpq_cmp_ui(part, 1, 2);
    if (mpq_sgn(part) == 0 || strcmp(method, "lower") == 0) {
        observe_rank(summary, rank, observed);
    } else if (strcmp(method, "nearest") == 0) {
        observe_rank(summary, rank + (side > 0 || (side == 0 && rank % 2 == 1)), observed);
    } else if (strcmp(method, "higher") == 0) {
        observe_rank(summary, rank + 1, observed);
    } else {
        if (strcmp(method, "midpoint") == 0)
            mpq_set_ui(part, 1, 2);
        observe_rank(summary, rank, observed);
        observe_rank(summary, rank + 1, &higher);
        mpq_sub(higher.number, higher.number, observed->number);
        mpq_mul(higher.number, higher.number, part);
        mpq_add(observed->number, observed->number, higher.number);
    }
    mpz_clear(whole);
    mpq_clear(part);
}

static void observe_share(uint64_t part, uint64_t whole, AssayObserved *observed) {
    mpq_set_ui(observed->number, part, MAX(whole, 1));
    mpq_canonicalize(observed->number);
}

static void observe(const AssayExpectCall *call, const AssayColumnSummary *summary, AssayObserved *observed) {
    switch ((AssayStatistic)call->expectation->variant) {
    case ASSAY_STATISTIC_RECORDS:
        observe_share(call->table->n_records, 1, observed);
        break;
    case ASSAY_STATISTIC_MIN:
        assay_observed_set(observed, &summary->min);
        break;
    case ASSAY_STATISTIC_MAX:
        assay_observed_set(observed, &summary->max);
        break;
    case ASSAY_STATISTIC_MEAN:
        assay_moments_sum(summary->moments, observed->number);
        mpz_mul_ui(mpq_denref(observed->number), mpq_denref(observed->number), summary->n_values);
        mpq_canonicalize(observed->number);
        break;
    case ASSAY_STATISTIC_MEDIAN:
        observe_quantile(summary, assay_decimal_scaled(5, 1), "linear", observed);
        break;
    case ASSAY_STATISTIC_SUM:
        assay_moments_sum(summary->moments, observed->number);
        break;
    case ASSAY_STATISTIC_STDEV:
        observed->is_root = assay_moments_variance(summary->moments, observed->number);
        break;
    case ASSAY_STATISTIC_SHARE_FILLED:
        observe_share(summary->n_filled, call->table->n_records, observed);
        break;
    case ASSAY_STATISTIC_DISTINCT:
        observe_share(assay_tally_count_values(summary->tally), 1, observed);
        break;
    case ASSAY_STATISTIC_SHARE_DISTINCT:
        observe_share(assay_tally_count_values(summary->tally), summary->n_values, observed);
        break;
    }
}

typedef struct {
    AssayColumnStep column;
    AssayRange range;
} StatisticStep;

static void check_statistic(AssayColumnStep *step, const AssayColumnSummary *summary) {
    const AssayExpectCall *call = step->base.call;
    const AssayRange *range = &((const StatisticStep *)step)->range;
    const int variant = call->expectation->variant;
    g_auto(AssayObserved) observed;

    assay_observed_init(&observed);
    if (assay_range_is_open(range))
        return;
    if (summary->n_values < statistics[variant].fewest_values) {
        flag_too_few(call->rule, statistics[variant].fewest_values);
        return;
    }
    observe(call, summary, &observed);
    assay_range_check(range, _(statistics[variant].subject), &observed, call->rule);
}

static void check_record_count(AssayStep *step, G_GNUC_UNUSED const AssayProgress *progress) {
    check_statistic((AssayColumnStep *)step, &(AssayColumnSummary){0});
}

static bool add_statistic_steps(const AssayExpectCall *call, G_GNUC_UNUSED GError **error) {
    static const AssayColumnStepClass of_column = {{.finish = assay_column_step_finish}, check_statistic};
    static const AssayStepClass of_table = {.finish = check_record_count};
    const int variant = call->expectation->variant;
    StatisticStep *step = call->n_fields > 0 ? (StatisticStep *)assay_column_step_new(&of_column, sizeof *step, call,
                                                                                      statistics[variant].needs)
                                             : (StatisticStep *)assay_expect_step_new(&of_table, sizeof *step, call);

    step->range =
        assay_call_range(call, statistics[variant].has_type_of_field ? assay_call_type(call, 0) : ASSAY_TYPE_DECIMAL);
    return true;
}

const AssayExpectRunner assay_expect_statistic = {.add_steps = add_statistic_steps};

typedef struct {
    AssayDecimal quantile;
    AssayRange range;
} Quantile;

typedef struct {
    AssayColumnStep column;
    const Quantile *quantiles;
    size_t count;
} QuantileStep;

static const Quantile *read_quantiles(const AssayExpectCall *call, size_t *count, GError **error) {
    const json_t *places = json_object_get(assay_call_get(call, "quantile_ranges"), "quantiles");
    const json_t *ranges = json_object_get(assay_call_get(call, "quantile_ranges"), "value_ranges");
    bool is_sound =
        json_is_array(places) && json_is_array(ranges) && json_array_size(places) == json_array_size(ranges);
    Quantile *quantiles = ASSAY_ARENA_NEW0(&call->table->arena, Quantile, json_array_size(places) + 1);

    *count = json_array_size(places);
    for (size_t i = 0; is_sound && i < *count; i++) {
        const json_t *range = json_array_get(ranges, i);
        Quantile *entry = &quantiles[i];
        is_sound =
            assay_json_to_decimal(json_array_get(places, i), &entry->quantile) && entry->quantile.coefficient >= 0 &&
            assay_decimal_compare(entry->quantile, assay_decimal_scaled(1, 0)) <= 0 && json_array_size(range) == 2 &&
            assay_call_read_value(call, json_array_get(range, 0), assay_call_type(call, 0), &entry->range.min) &&
            assay_call_read_value(call, json_array_get(range, 1), assay_call_type(call, 0), &entry->range.max);
    }
    if (is_sound)
        return quantiles;
    assay_set_error(error, ASSAY_ERROR_RULE,
                    _("“quantile_ranges” must have “quantiles” from 0 to 1 and, for each, a minimum and a maximum in "
                      "“value_ranges”."));
    return NULL;
}

static bool check_quantile_ranges(const AssayExpectCall *call, GError **error) {
    size_t count = 0;
    return read_quantiles(call, &count, error) != NULL;
}

static void check_quantiles(AssayColumnStep *step, const AssayColumnSummary *summary) {
    const QuantileStep *own = (const QuantileStep *)step;
    const AssayExpectCall *call = step->base.call;
    g_autoptr(GString) values = g_string_new(NULL);
    g_autoptr(GString) hint = g_string_new(NULL);
    char buffer[ASSAY_DECIMAL_TEXT_SIZE];

    if (summary->n_values == 0) {
        flag_too_few(call->rule, 1);
        return;
    }
    for (const Quantile *entry = own->quantiles; entry < own->quantiles + own->count; entry++) {
        g_auto(AssayObserved) observed;
        assay_observed_init(&observed);
        observe_quantile(summary, entry->quantile, assay_call_choice(call, "allow_relative_error"), &observed);
        g_autofree char *value = assay_observed_format(&observed);
        g_string_append_printf(values, values->len > 0 ? ", %s" : "%s", value);
        if (assay_range_holds(&entry->range, &observed))
            continue;
        g_autofree char *subject =
            g_strdup_printf(_("The %s quantile"), assay_decimal_format(entry->quantile, buffer).data);
        g_autofree char *sentence = assay_range_explain(&entry->range, subject, &observed);
        g_string_append_printf(hint, hint->len > 0 ? " %s" : "%s", sentence);
    }
    if (hint->len > 0)
        assay_rule_run_flag_whole(call->rule, g_strdup(values->str), g_strdup(hint->str));
}

static bool add_quantile_steps(const AssayExpectCall *call, GError **error) {
    static const AssayColumnStepClass klass = {{.finish = assay_column_step_finish}, check_quantiles};
    size_t count = 0;
    const Quantile *quantiles = read_quantiles(call, &count, error);

    if (!quantiles)
        return false;
    QuantileStep *step = (QuantileStep *)assay_column_step_new(&klass, sizeof *step, call, ASSAY_NEEDS_SERIES);
    step->quantiles = quantiles;
    step->count = count;
    return true;
}

const AssayExpectRunner assay_expect_quantiles = {.check = check_quantile_ranges, .add_steps = add_quantile_steps};
