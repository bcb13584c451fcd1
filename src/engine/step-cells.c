/* The rules about single cells: required, type and size. */
#include "base/error.h"
#include "base/format.h"
#include "engine/cell-kernels.h"
#include "engine/hints.h"
#include "engine/step.h"
#include "engine/vector-kernels.h"

typedef struct {
    AssayStep step;
    const AssayReading *reading;
} CellStep;

static const AssayReading *reading_of(const AssayStep *step) {
    return ((const CellStep *)step)->reading;
}

static void find_nulls(AssayStep *step, AssayFrame *frame) {
    const AssayMask nulls =
        assay_reading_find_missing(reading_of(step), assay_frame_cells(frame, reading_of(step)), frame->n_rows);
    assay_rule_run_flag(step->rule, frame, &nulls);
}

static void explain_null(G_GNUC_UNUSED const AssayStep *step, AssayExplanation *explanation) {
    if (explanation->value.length == 0)
        g_string_append(explanation->hint, _("Fill in a value."));
    else if (assay_text_trim(explanation->value).length == 0)
        g_string_append(explanation->hint, _("The cell holds only spaces. Fill in a value."));
    else
        g_string_append(explanation->hint, _("Here this text stands for no value. Fill in a real one."));
}

static void find_ill_typed(AssayStep *step, AssayFrame *frame) {
    assay_rule_run_flag(step->rule, frame, &assay_frame_vector(frame, reading_of(step))->bad);
}

static void explain_type(const AssayStep *step, AssayExplanation *explanation) {
    const AssayReading *reading = reading_of(step);
    AssayFrame *frame = explanation->frame;

    assay_hint_for_type(reading, assay_frame_cells(frame, reading)->texts[explanation->row], explanation->may_search,
                        &frame->scratch, explanation->hint);
}

static bool exceeds(int64_t count, int limit) {
    return limit != ASSAY_NO_LIMIT && count > limit;
}

/* At the vector's scale no number has fewer digits than it really has, so most need no closer look. */
static AssayMask find_numbers_to_measure(const AssayVector *vector, const AssayField *field) {
    if (vector->wide || exceeds(MAX(vector->scale, 1), field->max_length))
        return vector->valid;

    const bool has_bound = field->max_length != ASSAY_NO_LIMIT && field->max_length <= ASSAY_INT64_DIGITS;
    const int64_t bound = has_bound ? assay_powers_of_ten[field->max_length] : INT64_MAX;
    const int64_t unit =
        exceeds(vector->scale, field->decimals) ? assay_powers_of_ten[vector->scale - field->decimals] : 1;
    AssayMask doubtful = {0};
    ASSAY_FOR_EACH_ROW (row, &vector->valid) {
        const int64_t units = vector->units[row];
        if (units >= bound || units <= -bound || (unit > 1 && units % unit != 0))
            assay_mask_add(&doubtful, row);
    }
    return doubtful;
}

static void find_too_long(AssayStep *step, AssayFrame *frame) {
    const AssayReading *reading = reading_of(step);
    const AssayField *field = reading->field;
    const AssayCells *cells = assay_frame_cells(frame, reading);
    const AssayVector *vector = assay_frame_vector(frame, reading);
    AssayMask too_long = {0};

    if (assay_type_is_number(vector->type)) {
        const AssayMask doubtful = find_numbers_to_measure(vector, field);
        ASSAY_FOR_EACH_ROW (row, &doubtful) {
            AssayValue value = {0};
            assay_vector_get(vector, row, &value);
            if (exceeds(assay_decimal_count_digits(value.number), field->max_length) ||
                exceeds(assay_decimal_count_places(value.number), field->decimals))
                assay_mask_add(&too_long, row);
        }
    } else if (field->max_length != ASSAY_NO_LIMIT) {
        AssayMask doubtful =
            ASSAY_KERNELS(assay_cell_kernels)->find_longer(cells->texts, frame->n_rows, (size_t)field->max_length);
        doubtful = assay_mask_and(&doubtful, &vector->valid);
        ASSAY_FOR_EACH_ROW (row, &doubtful) {
            int64_t count = 0;
            ASSAY_KERNELS(assay_vector_kernels)->count_characters(&cells->texts[row], 1, &count);
            if (count > field->max_length)
                assay_mask_add(&too_long, row);
        }
    }
    assay_rule_run_flag(step->rule, frame, &too_long);
}

static void explain_size(const AssayStep *step, AssayExplanation *explanation) {
    const AssayReading *reading = reading_of(step);
    const AssayField *field = reading->field;
    const AssayText text = assay_frame_cells(explanation->frame, reading)->texts[explanation->row];
    AssayDecimal number;

    if (!assay_type_is_number(assay_reading_type(reading)) ||
        !assay_decimal_parse(text, reading->conventions->decimal_mark, &number))
        assay_append_format(explanation->hint, _("Shorten it from %u characters to %u."),
                            (unsigned)assay_text_count_characters(text), (unsigned)field->max_length);
    else if (exceeds(assay_decimal_count_places(number), field->decimals))
        assay_append_format(explanation->hint, _("Round it: the limit for decimal places is %u."),
                            (unsigned)field->decimals);
    else
        assay_append_format(explanation->hint, _("It has %u digits; the limit is %u."),
                            (unsigned)assay_decimal_count_digits(number), (unsigned)field->max_length);
}

void assay_add_cell_step(AssayRuleRun *rule) {
    static const AssayStepClass classes[] = {
        [ASSAY_RULE_REQUIRED] = {.consume = find_nulls, .explain = explain_null, .hint_follows_from_value = true},
        [ASSAY_RULE_TYPE] = {.consume = find_ill_typed, .explain = explain_type, .hint_follows_from_value = true},
        [ASSAY_RULE_SIZE] = {.consume = find_too_long, .explain = explain_size},
    };
    CellStep *step =
        (CellStep *)assay_step_new(&classes[rule->outcome.rule->kind], sizeof(CellStep), rule->table, rule);

    step->reading = assay_table_run_reading(rule->table, rule->place);
}

void assay_add_type_step(AssayRuleRun *rule, const AssayReading *reading) {
    static const AssayStepClass klass = {.consume = find_ill_typed, .explain = explain_type};

    ((CellStep *)assay_step_new(&klass, sizeof(CellStep), rule->table, rule))->reading = reading;
}
