#include "engine/step.h"

AssayStep *assay_step_new(const AssayStepClass *klass, size_t size, AssayTableRun *table, AssayRuleRun *rule) {
    AssayStep *step = g_malloc0(size);

    step->klass = klass;
    step->rule = rule;
    if (rule)
        rule->step = step;
    g_ptr_array_add(table->steps, step);
    return step;
}

void assay_step_free(AssayStep *step) {
    if (step->klass->clear)
        step->klass->clear(step);
    g_clear_pointer(&step->awaits, g_ptr_array_unref);
    g_free(step);
}

void assay_step_await(AssayStep *step, AssayTableRun *table) {
    if (!step->awaits)
        step->awaits = g_ptr_array_new();
    g_ptr_array_add(step->awaits, table);
}

void assay_step_follow(AssayStep *step, const AssayStep *earlier) {
    for (guint t = 0; earlier->awaits && t < earlier->awaits->len; t++)
        assay_step_await(step, earlier->awaits->pdata[t]);
}

void assay_steps_prepare(const GPtrArray *steps, const AssayProgress *progress) {
    for (guint s = 0; s < steps->len; s++) {
        AssayStep *step = steps->pdata[s];
        if (step->klass->prepare)
            step->klass->prepare(step, progress);
    }
}

void assay_steps_consume(const GPtrArray *steps, AssayFrame *frame) {
    for (guint s = 0; s < steps->len && !assay_progress_is_cancelled(frame->progress); s++) {
        AssayStep *step = steps->pdata[s];
        assay_arena_reset(&frame->scratch);
        if (step->klass->consume)
            step->klass->consume(step, frame);
    }
}

void assay_steps_finish(const GPtrArray *steps, const AssayProgress *progress) {
    for (guint s = 0; s < steps->len && !assay_progress_is_cancelled(progress); s++) {
        AssayStep *step = steps->pdata[s];
        if (step->klass->finish)
            step->klass->finish(step, progress);
        if (step->rule && !step->klass->conclude && !assay_progress_is_cancelled(progress))
            assay_rule_run_settle(step->rule);
    }
}

void assay_steps_release(const GPtrArray *steps) {
    for (guint s = 0; s < steps->len; s++) {
        AssayStep *step = steps->pdata[s];
        if (step->klass->release)
            step->klass->release(step);
    }
}
