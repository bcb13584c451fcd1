/* What expectations about single records share, and those that are keys or types. */
#include "engine/expect/expectations.h"
#include "engine/rational.h"

AssayKey assay_call_key(const AssayExpectCall *call) {
    const char *ignored = assay_text(assay_call_choice(call, "ignore_row_if")).data;
    AssayKey key = {.parts = ASSAY_ARENA_NEW(&call->table->arena, const AssayReading *, call->n_fields),
                    .n_parts = call->n_fields};

    for (size_t f = 0; f < call->n_fields; f++)
        key.parts[f] = assay_call_reading(call, f);
    if (strcmp(ignored, "either_value_is_missing") == 0 || strcmp(ignored, "any_value_is_missing") == 0)
        key.skip = ASSAY_SKIP_ANY_NULL;
    else if (strcmp(ignored, "neither") == 0 || strcmp(ignored, "never") == 0)
        key.skip = ASSAY_SKIP_NONE;
    return key;
}

void assay_call_tolerate(const AssayExpectCall *call, uint64_t n_records) {
    mpq_t needed;

    if (!assay_call_get(call, "mostly"))
        return;
    mpq_init(needed);
    assay_rational_set_decimal(needed, assay_call_number(call, "mostly"));
    mpz_mul_ui(mpq_numref(needed), mpq_numref(needed), n_records);
    mpz_cdiv_q(mpq_numref(needed), mpq_numref(needed), mpq_denref(needed));
    call->rule->n_tolerated = n_records - mpz_get_ui(mpq_numref(needed));
    mpq_clear(needed);
}

typedef struct {
    AssayStep step;
    const AssayExpectCall *call;
    AssayKey key;
    bool needs_values;
    atomic_uint_least64_t n_records;
} ToleranceStep;

static void count_records(AssayStep *step, AssayFrame *frame) {
    ToleranceStep *tolerance = (ToleranceStep *)step;
    AssayMask rows = assay_key_rows(&tolerance->key, frame);

    for (size_t p = 0; tolerance->needs_values && p < tolerance->key.n_parts; p++)
        rows = assay_mask_without(&rows, &assay_frame_vector(frame, tolerance->key.parts[p])->bad);
    atomic_fetch_add(&tolerance->n_records, assay_mask_count(&rows));
}

static void set_tolerance(AssayStep *step, G_GNUC_UNUSED const AssayProgress *progress) {
    const ToleranceStep *tolerance = (const ToleranceStep *)step;
    assay_call_tolerate(tolerance->call, atomic_load(&tolerance->n_records));
}

void assay_add_tolerance_step(const AssayExpectCall *call, AssayKey key, bool needs_values) {
    static const AssayStepClass klass = {.consume = count_records, .finish = set_tolerance};

    if (!assay_call_get(call, "mostly"))
        return;
    ToleranceStep *tolerance = (ToleranceStep *)assay_step_new(&klass, sizeof(ToleranceStep), call->table, NULL);
    tolerance->call = call;
    tolerance->key = key;
    tolerance->needs_values = needs_values;
}

static bool add_unique_steps(const AssayExpectCall *call, G_GNUC_UNUSED GError **error) {
    const AssayKey key = assay_call_key(call);

    assay_add_tolerance_step(call, key, false);
    assay_add_unique_step(call->rule, key);
    return true;
}

const AssayExpectRunner assay_expect_unique = {.add_steps = add_unique_steps};

const AssayReading *assay_call_reading_as_asked(const AssayExpectCall *call) {
    AssayField *type_giver = ASSAY_ARENA_NEW0(&call->table->arena, AssayField, 1);

    while (strcmp(assay_field_type_info(type_giver->type)->name, assay_call_choice(call, "type_")) != 0)
        type_giver->type++;
    return assay_table_run_reading_as(call->table, call->fields[0], type_giver);
}

static bool add_type_steps(const AssayExpectCall *call, G_GNUC_UNUSED GError **error) {
    assay_add_tolerance_step(call, assay_call_key(call), false);
    assay_add_type_step(call->rule, assay_call_reading_as_asked(call));
    return true;
}

const AssayExpectRunner assay_expect_type = {.add_steps = add_type_steps, .runs_on_a_sample = true};
