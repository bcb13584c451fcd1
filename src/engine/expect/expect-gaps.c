/* Gaps in a column of numbers or times, whatever the order of the records. */
#include "base/calendar.h"
#include "base/format.h"
#include "engine/expect/summary.h"

typedef struct {
    AssayRecord record;
    AssayDecimal before; /* the value before the gap */
} Gap;

typedef struct {
    AssayExpectStep base;
    const AssayReading *reading;
    AssayKey groups;
    AssayDecimal step;
    int64_t months; /* in the unit, if it follows the calendar */
    AssaySeries *series;
    GArray *gaps;
} GapStep;

static void add_values(AssayStep *step, AssayFrame *frame) {
    const GapStep *own = (const GapStep *)step;
    const AssayVector *values = assay_frame_vector(frame, own->reading);
    const size_t long_number = assay_vector_find_long_number(values, &values->valid);
    AssayKeyHash groups[ASSAY_BATCH_ROWS];

    if (own->groups.n_parts > 0)
        assay_key_hash(&own->groups, frame, groups);
    if (long_number < ASSAY_BATCH_ROWS)
        assay_rule_run_fault(step->rule, frame->batch->records[long_number], ASSAY_FAULT_DIGITS);
    else
        assay_series_add(own->series, frame, values, true, own->groups.n_parts > 0 ? groups : NULL);
}

/* Where a value lies, in what the step is measured in: months, microseconds or itself. */
static AssayDecimal position_of(const GapStep *own, AssayDecimal value) {
    const AssayType type = assay_reading_type(own->reading);
    if (!assay_type_is_time(type))
        return value;

    const int64_t time = (int64_t)value.coefficient * (type == ASSAY_TYPE_DATE ? ASSAY_MICROSECONDS_PER_DAY : 1);
    if (own->months == 0)
        return assay_decimal_scaled(time, 0);
    const AssayDate date = assay_date_from_days(assay_datetime_to_days(time));
    return assay_decimal_scaled((date.year * 12 + date.month - 1) / own->months, 0);
}

/* False if that cannot be computed exactly. */
static bool look_for_gap(GapStep *own, AssayDecimal before, AssayDecimal value, AssayRecord record) {
    AssayDecimal reach;

    if (!assay_decimal_add(position_of(own, before), own->step, &reach))
        return false;
    if (assay_decimal_compare(position_of(own, value), reach) > 0)
        g_array_append_val(own->gaps, ((Gap){record, before}));
    return true;
}

static void find_gaps(AssayStep *step, const AssayProgress *progress) {
    GapStep *own = (GapStep *)step;
    g_auto(AssayDigestMap) latest = {0}; /* by group: the place of its last value so far */
    size_t n_stretches = 0;

    assay_series_build(own->series);
    const AssayStretch *stretches = assay_series_stretches(own->series, &n_stretches);
    g_autofree AssaySeriesEntry *sorted = assay_series_sort(own->series);
    for (uint32_t i = 0; i < assay_series_count(own->series) && !assay_progress_is_cancelled(progress); i++) {
        const AssayStretch *stretch = &stretches[sorted[i].stretch];
        const AssayKeyHash hash = stretch->groups ? stretch->groups[sorted[i].place] : (AssayKeyHash){0};
        AssayCount *group = assay_digest_map_add(&latest, (AssayCount){{hash.low, hash.high}, 1, i});
        const AssaySeriesEntry *before = &sorted[group->first];
        group->first = i;
        if ((before->key != sorted[i].key || stretch->wide) &&
            !look_for_gap(own, assay_stretch_get(&stretches[before->stretch], before->place),
                          assay_stretch_get(stretch, sorted[i].place), stretch->records[sorted[i].place]))
            assay_rule_run_fault(step->rule, stretch->records[sorted[i].place], ASSAY_FAULT_DIGITS);
    }
    g_array_sort(own->gaps, assay_compare_by_record);
    for (guint g = 0; g < own->gaps->len; g++)
        assay_record_set_add(&step->rule->found[0], g_array_index(own->gaps, Gap, g).record);
    assay_call_tolerate(own->base.call, assay_series_count(own->series));
    g_clear_pointer(&own->series, assay_series_free);
}

static void explain(const AssayStep *step, AssayExplanation *explanation) {
    const GapStep *own = (const GapStep *)step;
    AssayArena *arena = &explanation->frame->scratch;
    guint place = 0;

    g_array_binary_search(own->gaps, &(Gap){.record = explanation->frame->batch->records[explanation->row]},
                          assay_compare_by_record, &place);
    const AssayValue before =
        assay_series_value(assay_reading_type(own->reading), g_array_index(own->gaps, Gap, place).before);
    const char *spelling = assay_text_copy(assay_value_format(&before, arena), arena).data;
    if (own->groups.n_parts == 0) {
        assay_append_format(explanation->hint, _("The value before it is %s. Add the records in between."), spelling);
        return;
    }
    assay_key_append_cells(&own->groups, explanation->frame, explanation->row, explanation->spare);
    assay_append_format(explanation->hint, _("For “%s”, the value before it is %s. Add the records in between."),
                        explanation->spare->str, spelling);
}

static void clear(AssayStep *step) {
    GapStep *own = (GapStep *)step;

    g_clear_pointer(&own->series, assay_series_free);
    g_array_unref(own->gaps);
}

static bool check(const AssayExpectCall *call, GError **error) {
    return assay_type_is_time(assay_call_type(call, 0)) || !assay_call_get(call, "unit") ||
           ASSAY_FAIL(error, ASSAY_ERROR_RULE, _("“unit” is for dates alone."));
}

static bool add_steps(const AssayExpectCall *call, GError **error) {
    static const AssayStepClass klass = {
        .consume = add_values, .finish = find_gaps, .explain = explain, .clear = clear};
    static const struct {
        const char *name;
        int64_t months;
        int64_t seconds;
    } units[] = {{"day", 0, 86400}, {"hour", 0, 3600}, {"minute", 0, 60}, {"second", 0, 1}, {"month", 1}, {"year", 12}};
    AssayDecimal step = assay_call_number(call, "step");
    size_t unit = 0;

    while (strcmp(units[unit].name, assay_call_choice(call, "unit")) != 0)
        unit++;
    if (assay_type_is_time(assay_call_type(call, 0)) && units[unit].seconds > 0 &&
        !assay_decimal_multiply(step, assay_decimal_scaled(units[unit].seconds * G_USEC_PER_SEC, 0), &step))
        return ASSAY_FAIL(error, ASSAY_ERROR_RULE, _("“step” has too many digits."));

    GapStep *own = (GapStep *)assay_expect_step_new(&klass, sizeof *own, call);
    own->groups = assay_call_key(call);
    own->reading = *own->groups.parts++;
    own->groups.n_parts--;
    own->step = step;
    own->months = units[unit].months;
    own->series = assay_series_new(call->rule->n_workers);
    own->gaps = g_array_new(FALSE, FALSE, sizeof(Gap));
    return true;
}

const AssayExpectRunner assay_expect_no_gaps = {.check = check, .add_steps = add_steps};
