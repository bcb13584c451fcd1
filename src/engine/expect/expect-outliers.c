/* Values that lie too many standard deviations from the mean. */
#include "engine/expect/summary.h"

typedef struct {
    AssayColumnStep column;
    AssayDecimal threshold;
    double mean;
    double deviation;
} OutlierStep;

static void flag_outliers(AssayColumnStep *step, const AssayColumnSummary *summary) {
    OutlierStep *own = (OutlierStep *)step;
    const AssayExpectCall *call = step->base.call;
    const bool is_double_sided = assay_call_flag(call, "double_sided");
    const AssayDecimal downward = {-own->threshold.coefficient, own->threshold.exponent, 0};
    AssayDecimal low;
    AssayDecimal high;

    /* Without any spread there are no outliers. */
    if (!assay_moments_deviate(summary->moments, own->threshold, &high) ||
        !assay_moments_deviate(summary->moments, downward, &low))
        return;

    const AssayCut below = assay_series_cut(summary->series, low);
    const AssayCut above = assay_series_cut(summary->series, high);
    size_t n_stretches = 0;
    const AssayStretch *stretches = assay_series_stretches(summary->series, &n_stretches);
    for (const AssayStretch *stretch = stretches; stretch < stretches + n_stretches; stretch++) {
        for (size_t i = 0; i < stretch->count; i++) {
            if (assay_stretch_compare(stretch, i, &above) >= 0 ||
                (is_double_sided && assay_stretch_compare(stretch, i, &below) <= 0))
                assay_record_set_add(&call->rule->found[0], stretch->records[i]);
        }
    }
    assay_call_tolerate(call, summary->n_values);
    assay_moments_estimate(summary->moments, &own->mean, &own->deviation);
}

static void explain(const AssayStep *step, AssayExplanation *explanation) {
    const OutlierStep *own = (const OutlierStep *)step;
    AssayValue value = {0};

    assay_vector_get(assay_frame_vector(explanation->frame, assay_call_reading(own->column.base.call, 0)),
                     explanation->row, &value);
    const double number = assay_decimal_to_double(value.number);
    g_string_printf(explanation->hint, _("Its z-score is %.2f: the mean is %.6g and the standard deviation %.6g."),
                    (number - own->mean) / own->deviation, own->mean, own->deviation);
}

static bool add_steps(const AssayExpectCall *call, G_GNUC_UNUSED GError **error) {
    static const AssayColumnStepClass klass = {{.finish = assay_column_step_finish, .explain = explain}, flag_outliers};
    OutlierStep *step = (OutlierStep *)assay_column_step_new(
        &klass, sizeof *step, call, ASSAY_NEEDS_MOMENTS | ASSAY_NEEDS_SERIES | ASSAY_NEEDS_RECORDS);

    step->threshold = assay_call_number(call, "threshold");
    return true;
}

const AssayExpectRunner assay_expect_z_scores = {.add_steps = add_steps};
