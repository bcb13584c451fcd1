/* Goes over each table once with all of its steps. Only a table that looks into itself, or is in a
 * circle of such, gets a second pass. So do the tables of a SQL rule that has to be planned anew. */
#include "base/error.h"
#include "engine/run-private.h"
#include "engine/sql/query-run.h"
#include "engine/table-scan.h"

/* Each may take a gibibyte. */
enum { MOST_CONCLUDED_AT_ONCE = 4 };

typedef struct {
    AssayTableRun *table;
    GPtrArray *steps;
    bool is_first;
} Pass;

typedef struct {
    GArray *first_passes;
    GArray *second_passes;
    GHashTable *visited;
    GHashTable *scheduled;
    GHashTable *placed; /* the steps that have a pass */
    bool is_repeat;     /* every table has had its first pass */
} Schedule;

static void add_pass(GArray *passes, Pass pass) {
    if (pass.is_first || pass.steps->len > 0)
        g_array_append_val(passes, pass);
    else
        g_ptr_array_unref(pass.steps);
}

static void schedule_table(Schedule *schedule, AssayTableRun *table) {
    if (!g_hash_table_add(schedule->visited, table))
        return;

    const Pass first = {table, g_ptr_array_new(), !schedule->is_repeat};
    const Pass second = {table, g_ptr_array_new(), false};
    for (guint s = 0; s < table->steps->len; s++) {
        AssayStep *step = table->steps->pdata[s];
        bool is_ready = true;
        if (!g_hash_table_add(schedule->placed, step))
            continue;
        for (guint t = 0; step->awaits && t < step->awaits->len; t++) {
            schedule_table(schedule, step->awaits->pdata[t]);
            is_ready &= g_hash_table_contains(schedule->scheduled, step->awaits->pdata[t]);
        }
        g_ptr_array_add(is_ready ? first.steps : second.steps, step);
    }
    g_hash_table_add(schedule->scheduled, table);
    add_pass(schedule->first_passes, first);
    add_pass(schedule->second_passes, second);
}

static void clear_pass(void *pass) {
    g_ptr_array_unref(((Pass *)pass)->steps);
}

/* Appends passes for the steps that have none yet. */
static void schedule_passes(const AssayRun *run, GArray *passes, GHashTable *placed) {
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) scheduled = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) second_passes = g_array_new(FALSE, FALSE, sizeof(Pass));
    Schedule schedule = {passes, second_passes, visited, scheduled, placed, passes->len > 0};

    for (guint t = 0; t < run->tables->len; t++)
        schedule_table(&schedule, run->tables->pdata[t]);
    g_array_append_vals(passes, second_passes->data, second_passes->len);
}

typedef struct {
    const Pass *pass;
    atomic_uint_least64_t n_records;
} Visit;

static bool consume_frame(AssayFrame *frame, void *data) {
    Visit *visit = data;

    assay_steps_consume(visit->pass->steps, frame);
    atomic_fetch_add(&visit->n_records, frame->n_rows);
    if (frame->batch->n_flaws > 0)
        atomic_store(&visit->pass->table->has_flaws, true);
    return true;
}

static bool scan_table(const AssayRun *run, const Pass *pass, AssayProgress *progress, GError **error) {
    Visit visit = {pass, 0};
    const bool is_read = assay_visit_frames(pass->table, run->n_workers, consume_frame, &visit, progress, error);

    if (pass->is_first)
        pass->table->n_records = atomic_load(&visit.n_records);
    return is_read;
}

static bool run_pass(AssayRun *run, const Pass *pass, AssayProgress *progress, GError **error) {
    AssayTableRun *table = pass->table;

    assay_steps_prepare(pass->steps, progress);
    if (pass->is_first && table->conventions.decimal_mark == 0 &&
        !assay_run_settle_decimal_mark(run, table, progress, error))
        return false;
    if (table->source && !scan_table(run, pass, progress, error))
        return false;
    assay_steps_finish(pass->steps, progress);
    return true;
}

typedef struct {
    GPtrArray *steps;
    const AssayProgress *progress;
} Conclusion;

static bool conclude_step(size_t task, G_GNUC_UNUSED unsigned worker, void *data) {
    const Conclusion *conclusion = data;
    AssayStep *step = conclusion->steps->pdata[task];

    if (!assay_progress_is_cancelled(conclusion->progress))
        step->klass->conclude(step, conclusion->progress);
    if (!assay_progress_is_cancelled(conclusion->progress))
        assay_rule_run_settle(step->rule);
    return true;
}

static void conclude_steps(const AssayRun *run, const GArray *passes, const AssayProgress *progress) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autoptr(GPtrArray) open = g_ptr_array_new();

    for (guint p = 0; p < passes->len; p++)
        g_ptr_array_extend(all, g_array_index(passes, Pass, p).steps, NULL, NULL);
    for (guint s = 0; s < all->len; s++) {
        if (((const AssayStep *)all->pdata[s])->klass->conclude)
            g_ptr_array_add(open, all->pdata[s]);
    }
    assay_run_tasks(open->len, MIN(run->n_workers, MOST_CONCLUDED_AT_ONCE), conclude_step,
                    &(Conclusion){open, progress});
    assay_steps_release(all);
}

static bool run_new_steps(AssayRun *run, GArray *passes, GHashTable *placed, AssayProgress *progress, GError **error) {
    const guint n_done = passes->len;

    schedule_passes(run, passes, placed);
    for (guint p = n_done; p < passes->len; p++) {
        const AssaySource *source = g_array_index(passes, Pass, p).table->source;
        assay_progress_expect(progress, source ? source->work : 0);
    }
    for (guint p = n_done; p < passes->len && !assay_progress_is_cancelled(progress); p++) {
        if (!run_pass(run, &g_array_index(passes, Pass, p), progress, error))
            return false;
    }
    return true;
}

bool assay_run_passes(AssayRun *run, AssayProgress *progress, GError **error) {
    g_autoptr(GArray) passes = g_array_new(FALSE, FALSE, sizeof(Pass));
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);

    g_array_set_clear_func(passes, clear_pass);
    do {
        if (!run_new_steps(run, passes, placed, progress, error))
            return false;
    } while (!assay_progress_is_cancelled(progress) && assay_replan_queries(run));
    conclude_steps(run, passes, progress);
    run->results.is_cancelled = assay_progress_is_cancelled(progress);
    return true;
}

/* These rules read no field, so one record without cells tries them. */
void assay_run_parameter_steps(AssayRun *run) {
    const AssayRecord only = 1;
    const AssayBatch batch = {.n_rows = 1, .records = &only, .rows = &only};
    const GPtrArray *steps = run->no_table->steps;

    if (steps->len == 0)
        return;

    g_autoptr(AssayFrame) frame = assay_frame_new(run->no_table, 0, NULL);
    assay_frame_begin(frame, &batch);
    assay_steps_consume(steps, frame);
    for (guint s = 0; s < steps->len; s++) {
        AssayRuleRun *rule = ((AssayStep *)steps->pdata[s])->rule;
        if (rule->found[0].count > 0)
            assay_rule_run_flag_whole(
                rule, NULL,
                g_strdup(ASSAY_ADVICE(_("Change the parameters with --set."),
                                      _("Change the values under “Parameters” on the Data page."))));
        assay_record_set_clear(&rule->found[0]);
        assay_rule_run_settle(rule);
    }
}
