/* The Kullback–Leibler divergence of a column from a reference distribution. */
#include <math.h>

#include "base/calendar.h"
#include "engine/expect/distribution.h"
#include "engine/expect/value-list.h"
#include "engine/run-private.h"

enum { USUAL_BINS = 20, MOST_VALUES = 200 };

#define WEIGHT_TOLERANCE 1e-5
#define ROUNDING_NOISE 1e-13

typedef struct {
    AssayColumnStep column;
    const json_t *reference; /* or NULL */
    GArray *edges;           /* AssayDecimal, as in a series; NULL if it has values instead of bins */
    AssayDigestMap values;
    double tail_holdout;
    double internal_holdout;
    AssayValue threshold;
    AssayDistribution *distribution;
} DivergenceStep;

static bool add_up(const json_t *weights, double *total) {
    for (size_t i = 0; i < json_array_size(weights); i++) {
        if (!json_is_number(json_array_get(weights, i)) || json_number_value(json_array_get(weights, i)) < 0)
            return false;
        *total += json_number_value(json_array_get(weights, i));
    }
    return true;
}

static GArray *read_edges(const AssayExpectCall *call, const json_t *bins, GError **error) {
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(AssayDecimal));
    const AssayType type = assay_call_type(call, 0);

    for (guint i = 0; i < json_array_size(bins); i++) {
        AssayValue edge;
        const bool is_read = assay_call_read_value(call, json_array_get(bins, i), type, &edge) && !edge.is_null &&
                             (assay_type_is_number(type) || (assay_type_is_time(type) && edge.type == type));
        const AssayDecimal number = assay_type_is_time(type) ? assay_decimal_scaled(edge.time, 0) : edge.number;
        if (!is_read || (i > 0 && assay_decimal_compare(g_array_index(edges, AssayDecimal, i - 1), number) >= 0)) {
            assay_set_error(error, ASSAY_ERROR_RULE, _("“bins” must be rising numbers or dates, as the field has."));
            return NULL;
        }
        g_array_append_val(edges, number);
    }
    return g_steal_pointer(&edges);
}

static bool check(const AssayExpectCall *call, GError **error) {
    const json_t *reference = assay_call_get(call, "partition_object");
    const json_t *bins = json_object_get(reference, "bins");
    const json_t *tails = json_object_get(reference, "tail_weights");
    const size_t n_weights = json_array_size(json_object_get(reference, "weights"));
    const double tail_holdout = assay_decimal_to_double(assay_call_number(call, "tail_weight_holdout"));
    const double internal_holdout = assay_decimal_to_double(assay_call_number(call, "internal_weight_holdout"));
    double total = 0;

    if (assay_call_number(call, "threshold").coefficient < 0 || tail_holdout + internal_holdout > 1)
        return ASSAY_FAIL(error, ASSAY_ERROR_RULE,
                          _("“threshold” cannot be below 0, nor the holdouts together above 1."));
    if (!reference)
        return true;
    if (n_weights == 0 || (bins ? json_array_size(bins) != n_weights + 1 || (tails && json_array_size(tails) != 2)
                                : json_array_size(json_object_get(reference, "values")) != n_weights || tails))
        return ASSAY_FAIL(error, ASSAY_ERROR_RULE,
                          _("“partition_object” must have “weights”, and as many “values” or one more of “bins”."));
    if (!add_up(json_object_get(reference, "weights"), &total) || !add_up(tails, &total) ||
        fabs(total - 1) > WEIGHT_TOLERANCE)
        return ASSAY_FAIL(error, ASSAY_ERROR_RULE, _("The weights must be numbers from 0 that add up to 1."));
    if ((tails && tail_holdout > 0) || (!bins && internal_holdout > 0))
        return ASSAY_FAIL(error, ASSAY_ERROR_RULE, _("“%s” does not go with “%s”."),
                          bins ? "tail_weight_holdout" : "internal_weight_holdout", bins ? "tail_weights" : "values");
    g_autoptr(GArray) edges = read_edges(call, bins, error);
    return edges != NULL;
}

static AssayBar *bar_at(const DivergenceStep *own, size_t place) {
    return &g_array_index(own->distribution->bars, AssayBar, place);
}

/* Of 1, 2 or 5 times a power of ten, or of whole days or seconds, from at or below the smallest value. */
static void choose_edges(const AssayColumnSummary *summary, GArray *edges) {
    const AssayDecimal min = assay_series_select(summary->series, 0);
    const AssayDecimal max = assay_series_select(summary->series, summary->n_values - 1);
    const double unit = summary->type == ASSAY_TYPE_DATETIME ? G_USEC_PER_SEC : summary->type != ASSAY_TYPE_DECIMAL;
    const double spread = (assay_decimal_to_double(max) - assay_decimal_to_double(min)) / USUAL_BINS;
    const double least = fmax(fmax(spread > 0 ? spread : 1, unit), fabs(assay_decimal_to_double(min)) * 1e-12);

    if (!isnormal(least)) {
        g_array_append_val(edges, min);
        g_array_append_val(edges, max);
        return;
    }
    const int exponent = (int)floor(log10(least));
    const double digit = least / pow(10, exponent);
    const int width = digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10;
    AssayDecimal edge = {(AssayInt128)floor(assay_decimal_to_double(min) / (width * pow(10, exponent))) * width,
                         exponent, 0};
    if (assay_decimal_compare(edge, min) > 0)
        edge.coefficient -= width;
    do {
        g_array_append_val(edges, edge);
        edge.coefficient += width;
    } while (edges->len < 2 || assay_decimal_compare(g_array_index(edges, AssayDecimal, edges->len - 1), max) < 0);
}

static char *label_edge(AssayType type, AssayDecimal edge) {
    const int64_t day = type == ASSAY_TYPE_DATE ? 1 : ASSAY_MICROSECONDS_PER_DAY;
    g_auto(AssayArena) arena = {0};
    AssayValue value = {.type = assay_type_is_time(type) ? type : ASSAY_TYPE_DECIMAL, .number = edge};

    if (assay_type_is_time(type) && assay_decimal_to_int64(edge, 0, &value.time))
        value.time = CLAMP(value.time, ASSAY_FIRST_DAY * day, (ASSAY_LAST_DAY + 1) * day - 1);
    return assay_text_dup(assay_value_format(&value, &arena));
}

/* A bin has its lower edge, and the last one its upper edge too. */
static void count_bins(DivergenceStep *own, const AssayColumnSummary *summary) {
    if (!own->reference && summary->n_values > 0)
        choose_edges(summary, own->edges);

    const size_t n_edges = own->edges->len;
    g_autofree AssayCut *cuts = g_new(AssayCut, n_edges);
    g_array_set_size(own->distribution->bars, (guint)n_edges + 1);
    for (size_t e = 0; e < n_edges; e++) {
        cuts[e] = assay_series_cut(summary->series, g_array_index(own->edges, AssayDecimal, e));
        bar_at(own, e + 1)->label = label_edge(summary->type, cuts[e].number);
    }

    size_t n_stretches = 0;
    const AssayStretch *stretches = assay_series_stretches(summary->series, &n_stretches);
    for (const AssayStretch *stretch = stretches; stretch < stretches + n_stretches; stretch++) {
        for (size_t i = 0; i < stretch->count; i++) {
            size_t bar = 0;
            for (size_t left = n_edges; left > 1; left -= left / 2) /* without branches, which would be guesses */
                bar += cuts[bar + left / 2].key < stretch->keys[i] ? left / 2 : 0;
            while (bar < n_edges && assay_stretch_compare(stretch, i, &cuts[bar]) >= (bar + 1 == n_edges))
                bar++;
            bar_at(own, bar)->count++;
        }
    }
}

static void weigh_bins(const DivergenceStep *own) {
    const json_t *weights = json_object_get(own->reference, "weights");
    const json_t *tails = json_object_get(own->reference, "tail_weights");
    const size_t n_bins = json_array_size(weights);
    double n_empty = 0;

    for (size_t b = 0; b < n_bins; b++)
        n_empty += json_number_value(json_array_get(weights, b)) == 0;
    for (size_t b = 0; b < n_bins; b++) {
        const double weight = json_number_value(json_array_get(weights, b));
        bar_at(own, b + 1)->expected =
            weight > 0 ? weight * (1 - own->tail_holdout - own->internal_holdout) : own->internal_holdout / n_empty;
    }
    for (size_t end = 0; end < 2; end++)
        bar_at(own, end * (n_bins + 1))->expected =
            tails ? json_number_value(json_array_get(tails, end)) : own->tail_holdout / 2;
}

static bool list_common_values(DivergenceStep *own, const AssayColumnSummary *summary) {
    AssayCount values[MOST_VALUES];
    AssayRanking ranking = {.values = values, .capacity = MOST_VALUES};
    AssayTallyWalk walk = {0};
    uint64_t n_others = summary->n_values;

    for (const AssayCount *value; (value = assay_tally_next(summary->tally, &walk));)
        assay_ranking_offer(&ranking, value);
    g_autoptr(GPtrArray) labels = assay_column_step_spell(&own->column, values, ranking.n_kept);
    for (size_t v = 0; labels && v < ranking.n_kept; v++) {
        g_array_append_val(own->distribution->bars, ((AssayBar){g_strdup(labels->pdata[v]), values[v].count, 0}));
        n_others -= values[v].count;
    }
    g_array_append_val(own->distribution->bars, ((AssayBar){NULL, n_others, 0}));
    return labels != NULL;
}

static int by_count(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* The values that the reference lacks share one bar and, evenly, its weight. Returns what they add to the
 * divergence by being uneven. They are added up in sorted order, so that the sum is always the same. */
static double count_values(const DivergenceStep *own, const AssayColumnSummary *summary) {
    const json_t *values = json_object_get(own->reference, "values");
    const size_t n_listed = json_array_size(values);
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    AssayTallyWalk walk = {0};
    double unevenness = 0;

    g_array_set_size(own->distribution->bars, (guint)n_listed + 1);
    for (const AssayCount *value; (value = assay_tally_next(summary->tally, &walk));) {
        const AssayCount *listed = assay_digest_map_find(&own->values, value->value);
        bar_at(own, listed ? listed->first : n_listed)->count += value->count;
        if (!listed)
            g_array_append_val(others, value->count);
    }
    bar_at(own, n_listed)->expected = others->len > 0 ? own->tail_holdout : 0;
    for (size_t v = 0; v < n_listed; v++) {
        bar_at(own, v)->label = assay_argument_spell(json_array_get(values, v));
        bar_at(own, v)->expected = json_number_value(json_array_get(json_object_get(own->reference, "weights"), v)) *
                                   (1 - bar_at(own, n_listed)->expected);
    }
    g_array_sort(others, by_count);
    for (guint i = 0; i < others->len; i++) {
        const double count = g_array_index(others, uint32_t, i);
        unevenness += count * log(count * others->len / (double)bar_at(own, n_listed)->count);
    }
    return unevenness / (double)MAX(summary->n_values, 1);
}

static double diverge(const DivergenceStep *own, double divergence) {
    const guint n_bars = own->distribution->bars->len;
    double total = 0;

    for (guint b = 0; b < n_bars; b++)
        total += bar_at(own, b)->expected;
    for (guint b = 0; b < n_bars; b++) {
        const double share = (double)bar_at(own, b)->count / (double)own->distribution->n_values;
        bar_at(own, b)->expected /= total > 0 ? total : 1;
        if (bar_at(own, b)->count > 0)
            divergence += bar_at(own, b)->expected > 0 ? share * log(share / bar_at(own, b)->expected) : HUGE_VAL;
    }
    return divergence < ROUNDING_NOISE ? 0 : divergence;
}

static void judge(const DivergenceStep *own, AssayRuleRun *rule) {
    const double divergence = own->distribution->divergence;
    char value[G_ASCII_DTOSTR_BUF_SIZE];
    char limit[ASSAY_DECIMAL_TEXT_SIZE];

    g_ascii_formatd(value, sizeof value, "%.6g", divergence);
    if (own->distribution->n_values == 0)
        assay_rule_run_flag_whole(rule, NULL, g_strdup(_("The field has no values.")));
    else if (isinf(divergence))
        assay_rule_run_flag_whole(rule, g_strdup("∞"), g_strdup(_("Some values have no weight in the reference.")));
    else if (divergence > assay_decimal_to_double(own->threshold.number))
        assay_rule_run_flag_whole(rule, g_strdup(value),
                                  g_strdup_printf(_("The divergence is %s; it should be at most %s."), value,
                                                  assay_decimal_format(own->threshold.number, limit).data));
}

static void measure(AssayColumnStep *step, const AssayColumnSummary *summary) {
    DivergenceStep *own = (DivergenceStep *)step;
    double unevenness = 0;

    own->distribution = g_new(AssayDistribution, 1);
    *own->distribution =
        (AssayDistribution){own->edges != NULL, g_array_new(FALSE, TRUE, sizeof(AssayBar)), summary->n_values, 0};
    if (own->edges)
        count_bins(own, summary);
    else if (own->reference)
        unevenness = count_values(own, summary);
    else if (!list_common_values(own, summary))
        g_clear_pointer(&own->distribution, assay_distribution_free);
    if (!own->reference)
        return;
    if (own->edges)
        weigh_bins(own);
    own->distribution->divergence = diverge(own, unevenness);
    if (!own->threshold.is_null)
        judge(own, step->base.step.rule);
}

static void clear(AssayStep *step) {
    DivergenceStep *own = (DivergenceStep *)step;

    g_clear_pointer(&own->edges, g_array_unref);
    g_clear_pointer(&own->distribution, assay_distribution_free);
    assay_digest_map_clear(&own->values);
}

static const AssayColumnStepClass klass = {{.finish = assay_column_step_finish, .clear = clear}, measure};

static bool add_steps(const AssayExpectCall *call, GError **error) {
    const json_t *reference = assay_call_get(call, "partition_object");
    const AssayType type = assay_call_type(call, 0);
    const bool has_bins =
        reference ? json_object_get(reference, "bins") != NULL
                  : assay_call_flag(call, "bucketize_data") && (assay_type_is_number(type) || assay_type_is_time(type));

    if (!check(call, error))
        return false;
    DivergenceStep *own = (DivergenceStep *)assay_column_step_new(&klass, sizeof *own, call,
                                                                  has_bins ? ASSAY_NEEDS_SERIES : ASSAY_NEEDS_TALLY);
    own->reference = reference;
    own->edges = has_bins ? read_edges(call, json_object_get(reference, "bins"), NULL) : NULL;
    own->values = assay_call_index_values(call, json_object_get(reference, "values"));
    own->tail_holdout = assay_decimal_to_double(assay_call_number(call, "tail_weight_holdout"));
    own->internal_holdout = assay_decimal_to_double(assay_call_number(call, "internal_weight_holdout"));
    assay_call_read_value(call, assay_call_get(call, "threshold"), ASSAY_TYPE_DECIMAL, &own->threshold);
    return true;
}

const AssayExpectRunner assay_expect_divergence = {.check = check, .add_steps = add_steps};

AssayDistribution *assay_results_take_distribution(AssayResults *results, size_t outcome_place) {
    const AssayStep *step = assay_run_rule((AssayRun *)results, outcome_place)->step;
    return step && step->klass == &klass.base ? g_steal_pointer(&((DivergenceStep *)step)->distribution) : NULL;
}
