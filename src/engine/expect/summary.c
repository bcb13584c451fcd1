#include "engine/expect/summary.h"

/* One worker's share. */
typedef struct {
    uint64_t n_filled;
    uint64_t n_values;
    AssayValue extremes[2];
    char *texts[2]; /* of the extremes */
    AssayMoments *moments;
    AssayRecord first_long_number;
} Part;

struct AssaySummaryStep {
    AssayStep step;
    const AssayReading *reading;
    AssayNeeds needs;
    unsigned n_users;
    AssayColumnSummary summary;
    unsigned n_workers;
    Part parts[];
};

static void prepare(AssayStep *step, G_GNUC_UNUSED const AssayProgress *progress) {
    AssaySummaryStep *summing = (AssaySummaryStep *)step;

    for (unsigned w = 0; w < summing->n_workers; w++) {
        summing->parts[w].extremes[0].is_null = summing->parts[w].extremes[1].is_null = true;
        summing->parts[w].first_long_number = UINT32_MAX;
        summing->parts[w].moments = summing->needs & ASSAY_NEEDS_MOMENTS ? assay_moments_new() : NULL;
    }
    if (summing->needs & ASSAY_NEEDS_TALLY)
        summing->summary.tally = assay_tally_new(summing->n_workers);
    if (summing->needs & ASSAY_NEEDS_SERIES)
        summing->summary.series = assay_series_new(summing->n_workers);
}

static void offer_extreme(Part *part, const AssayValue *value) {
    for (int end = 0; end < 2 && !value->is_null; end++) {
        if (!part->extremes[end].is_null && assay_value_compare(value, &part->extremes[end]) * (end ? 1 : -1) <= 0)
            continue;
        part->extremes[end] = *value;
        if (value->type == ASSAY_TYPE_TEXT) {
            g_free(part->texts[end]);
            part->extremes[end].text.data = part->texts[end] = assay_text_dup(value->text);
        }
    }
}

static void offer_units(Part *part, const AssayVector *values) {
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;

    ASSAY_FOR_EACH_ROW (row, &values->valid) {
        low = MIN(low, values->units[row]);
        high = MAX(high, values->units[row]);
    }
    for (int end = 0; end < 2 && low <= high; end++) {
        const AssayValue value =
            assay_series_value(values->type, assay_decimal_scaled(end ? high : low, values->scale));
        offer_extreme(part, &value);
    }
}

static void find_extremes(Part *part, const AssayVector *values) {
    if (values->units && !values->wide) {
        offer_units(part, values);
        return;
    }
    ASSAY_FOR_EACH_ROW (row, &values->valid) {
        AssayValue value;
        assay_vector_get(values, row, &value);
        offer_extreme(part, &value);
    }
}

static void add_values(AssayStep *step, AssayFrame *frame) {
    AssaySummaryStep *summing = (AssaySummaryStep *)step;
    Part *part = &summing->parts[frame->worker];

    part->n_filled += assay_mask_count(&assay_frame_cells(frame, summing->reading)->present);
    if (summing->needs == ASSAY_NEEDS_COUNTS)
        return;

    AssayVector *values = assay_frame_vector(frame, summing->reading);
    part->n_values += assay_mask_count(&values->valid);
    if (summing->summary.tally)
        assay_tally_add(summing->summary.tally, frame->worker, assay_vector_digests(values), frame->batch->records,
                        &values->valid);

    const size_t long_number = assay_vector_find_long_number(values, &values->valid);
    if (long_number < ASSAY_BATCH_ROWS) {
        part->first_long_number = MIN(part->first_long_number, frame->batch->records[long_number]);
        return;
    }
    if (summing->needs & ASSAY_NEEDS_EXTREMES)
        find_extremes(part, values);
    if (part->moments)
        assay_moments_add(part->moments, values);
    if (summing->summary.series)
        assay_series_add(summing->summary.series, frame, values, summing->needs & ASSAY_NEEDS_RECORDS, NULL);
}

static void merge(AssayStep *step, const AssayProgress *progress) {
    AssaySummaryStep *summing = (AssaySummaryStep *)step;
    AssayColumnSummary *summary = &summing->summary;
    Part *all = &summing->parts[0];

    for (const Part *part = all + 1; part < all + summing->n_workers; part++) {
        all->n_filled += part->n_filled;
        all->n_values += part->n_values;
        all->first_long_number = MIN(all->first_long_number, part->first_long_number);
        offer_extreme(all, &part->extremes[0]);
        offer_extreme(all, &part->extremes[1]);
        if (part->moments)
            assay_moments_merge(all->moments, part->moments);
    }
    *summary = (AssayColumnSummary){assay_reading_type(summing->reading),
                                    all->n_filled,
                                    all->n_values,
                                    all->extremes[0],
                                    all->extremes[1],
                                    all->moments,
                                    summary->tally,
                                    summary->series};
    if (summary->tally)
        assay_tally_build(summary->tally, progress);
    if (summary->series)
        assay_series_build(summary->series);
}

static void clear(AssayStep *step) {
    AssaySummaryStep *summing = (AssaySummaryStep *)step;

    for (Part *part = summing->parts; part < summing->parts + summing->n_workers; part++) {
        g_clear_pointer(&part->moments, assay_moments_free);
        g_clear_pointer(&part->texts[0], g_free);
        g_clear_pointer(&part->texts[1], g_free);
    }
    g_clear_pointer(&summing->summary.tally, assay_tally_free);
    g_clear_pointer(&summing->summary.series, assay_series_free);
}

static AssaySummaryStep *summary_step_of(AssayTableRun *table, const AssayReading *reading, unsigned n_workers) {
    static const AssayStepClass klass = {.prepare = prepare, .consume = add_values, .finish = merge, .clear = clear};

    for (guint s = 0; s < table->steps->len; s++) {
        AssayStep *step = table->steps->pdata[s];
        if (step->klass == &klass && ((AssaySummaryStep *)step)->reading == reading)
            return (AssaySummaryStep *)step;
    }
    AssaySummaryStep *summing =
        (AssaySummaryStep *)assay_step_new(&klass, sizeof(AssaySummaryStep) + n_workers * sizeof(Part), table, NULL);
    summing->reading = reading;
    summing->n_workers = n_workers;
    return summing;
}

AssayColumnStep *assay_column_step_new(const AssayColumnStepClass *klass, size_t size, const AssayExpectCall *call,
                                       AssayNeeds needs) {
    AssaySummaryStep *source = summary_step_of(call->table, assay_call_reading(call, 0), call->rule->n_workers);
    AssayColumnStep *step = (AssayColumnStep *)assay_expect_step_new(&klass->base, size, call);

    source->needs |= needs;
    source->n_users++;
    step->source = source;
    step->needs = needs;
    return step;
}

void assay_column_step_finish(AssayStep *step, G_GNUC_UNUSED const AssayProgress *progress) {
    AssayColumnStep *own = (AssayColumnStep *)step;
    const AssayRecord long_number = own->source->parts[0].first_long_number;

    if (long_number != UINT32_MAX && own->needs != ASSAY_NEEDS_COUNTS && own->needs != ASSAY_NEEDS_TALLY)
        assay_rule_run_fault(step->rule, long_number, ASSAY_FAULT_DIGITS);
    else
        ((const AssayColumnStepClass *)step->klass)->conclude(own, &own->source->summary);
    if (--own->source->n_users == 0)
        clear(&own->source->step);
}

typedef struct {
    AssayFrame *frame;
    const AssayReading *reading;
    GPtrArray *spellings;
} Spelling;

static bool spell_cell(const AssayBatch *batch, G_GNUC_UNUSED unsigned worker, void *data) {
    const Spelling *spelling = data;
    AssayValue value;

    assay_frame_begin(spelling->frame, batch);
    assay_vector_get(assay_frame_vector(spelling->frame, spelling->reading), 0, &value);
    g_ptr_array_add(spelling->spellings, assay_text_dup(assay_value_format(&value, &spelling->frame->scratch)));
    return true;
}

GPtrArray *assay_column_step_spell(const AssayColumnStep *step, const AssayCount *values, size_t count) {
    const AssayTableRun *table = step->base.call->table;
    g_autoptr(AssayFrame) frame = assay_frame_new(table, 0, NULL);
    g_autoptr(GPtrArray) spellings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    Spelling spelling = {frame, step->source->reading, spellings};

    for (size_t i = 0; i < count; i++) {
        if (!assay_source_fetch(table->source, &values[i].first, 1, spell_cell, &spelling, &error)) {
            assay_rule_run_stop(step->base.step.rule, ASSAY_STATUS_NOT_RUN, g_strdup(error->message));
            return NULL;
        }
    }
    return g_steal_pointer(&spellings);
}

AssayValue assay_series_value(AssayType type, AssayDecimal number) {
    return assay_type_is_time(type) ? (AssayValue){.type = type, .time = (int64_t)number.coefficient}
                                    : (AssayValue){.type = type, .number = number};
}
