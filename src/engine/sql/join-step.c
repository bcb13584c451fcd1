/* Feeds an extract with every row that some joins and lookups give. */
#include "engine/sql/lookups.h"

typedef struct {
    AssayStep step;
    AssayLookups *lookups;
} JoinStep;

static void prepare(AssayStep *step) {
    const AssayLookups *lookups = ((const JoinStep *)step)->lookups;

    assay_query_run_set_budget(lookups->query);
    assay_lookups_prepare(lookups);
}

static void consume(AssayStep *step, AssayFrame *frame) {
    const AssayLookups *lookups = ((const JoinStep *)step)->lookups;
    size_t row = 0;
    const AssayFault fault =
        lookups->query->problem.message ? ASSAY_FAULT_NONE : assay_lookups_run(lookups, frame, &(AssayMask){0}, &row);

    if (fault != ASSAY_FAULT_NONE)
        assay_note_fault(&lookups->query->view_fault, frame->batch->records[row], fault);
}

static void clear(AssayStep *step) {
    assay_lookups_free(((JoinStep *)step)->lookups);
}

AssayExtract *assay_lowering_join(AssayLowering *lowering, GPtrArray *filters) {
    static const AssayStepClass klass = {.prepare = prepare, .consume = consume, .clear = clear};
    g_autoptr(GArray) parts = assay_view_lookup_shape(lowering->base, filters);
    JoinStep *join = (JoinStep *)assay_step_new(&klass, sizeof(JoinStep), lowering->table, NULL);

    join->lookups = assay_lookups_plan(lowering, parts, ASSAY_ROWS_COUNTED, &join->step);

    AssayExtract *extract = assay_extract_fed_by(lowering->table, &join->step, lowering->query->run->n_workers);
    join->lookups->joined = extract;
    return extract;
}
