/* Feeds an extract with every row that some joins and lookups give. Only the data show whether that pays. Where the
 * joins multiply rows, or a few records have nearly all the matches, it is given up for SQLite, which keeps no pairs
 * and picks the order of the joins by the sizes of the tables. */
#include "engine/sql/lookups.h"

/* See AssayLookups. Each join adds one more for each row, since it hands on that many without multiplying any. */
enum { FIRST_EFFORT = 1000 * 1000, EFFORT_PER_ROW = 3 };

typedef struct {
    AssayStep step;
    AssayLookups *lookups;
    atomic_int_least64_t effort_left;
} JoinStep;

static void prepare(AssayStep *step, const AssayProgress *progress) {
    JoinStep *join = (JoinStep *)step;
    AssayLookups *lookups = join->lookups;
    const int64_t n_rows = (int64_t)assay_query_run_count_rows(lookups->query);

    atomic_init(&join->effort_left, FIRST_EFFORT + (EFFORT_PER_ROW + lookups->joins->len) * n_rows);
    lookups->effort_left = &join->effort_left;
    assay_query_run_set_budget(lookups->query);
    assay_lookups_prepare(lookups, progress);
}

static bool is_given_up(const JoinStep *join) {
    const AssayQueryRun *query = join->lookups->query;
    return atomic_load(&join->effort_left) < 0 || atomic_load(&query->budget.is_short_of_memory) ||
           atomic_load(&query->has_given_up_join);
}

static void consume(AssayStep *step, AssayFrame *frame) {
    const JoinStep *join = (const JoinStep *)step;
    AssayQueryRun *query = join->lookups->query;
    size_t row = 0;

    if (query->problem.message || is_given_up(join))
        return;

    const AssayFault fault = assay_lookups_run(join->lookups, frame, &(AssayMask){0}, &row);
    if (fault != ASSAY_FAULT_NONE)
        assay_note_fault(&query->view_fault, frame->batch->records[row], fault);
}

static void finish(AssayStep *step, G_GNUC_UNUSED const AssayProgress *progress) {
    const JoinStep *join = (const JoinStep *)step;

    if (is_given_up(join)) {
        atomic_store(&join->lookups->query->has_given_up_join, true);
        assay_extract_drop_rows(join->lookups->joined);
    }
}

static void clear(AssayStep *step) {
    assay_lookups_free(((JoinStep *)step)->lookups);
}

AssayExtract *assay_lowering_join(AssayLowering *lowering, GPtrArray *filters) {
    static const AssayStepClass klass = {.prepare = prepare, .consume = consume, .finish = finish, .clear = clear};
    g_autoptr(GArray) parts = assay_view_lookup_shape(lowering->base, filters);
    JoinStep *join = (JoinStep *)assay_step_new(&klass, sizeof(JoinStep), lowering->table, NULL);

    join->lookups = assay_lookups_plan(lowering, parts, ASSAY_ROWS_COUNTED, &join->step);

    AssayExtract *extract = assay_extract_fed_by(lowering->table, &join->step, lowering->query->run->n_workers);
    join->lookups->joined = extract;
    return extract;
}
