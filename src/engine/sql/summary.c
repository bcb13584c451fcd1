#include "engine/sql/summary.h"

/* A task takes the groups that start among so many rows. These then stay in the cache. */
enum { ROWS_PER_TASK = 4 * ASSAY_BATCH_ROWS };

/* What a slot node of the summary's table stands for. */
typedef struct {
    const AssayNode *node;
    size_t column;       /* of the extract, */
    AssayGroupCall call; /* unless there is a call */
    uint32_t *firsts;    /* for DISTINCT: by row, the first of its group with the same value */
} Slot;

struct AssaySummary {
    AssayStep step;
    AssaySummaryPlan plan;
    GArray *slots;
};

typedef struct {
    AssayFrame *frame;
    AssayAggregate **aggregates; /* by slot */
    AssayArena arena;            /* for one task */
} Worker;

typedef struct {
    const AssaySummary *summary;
    const AssayRows *rows;
    AssayGroups groups;
    GArray *first_groups; /* of each task, and then the number of groups */
    Worker *workers;
    const AssayProgress *progress;
} Job;

/* Some groups in a row. */
typedef struct {
    const Job *job;
    Worker *worker;
    const uint32_t *starts;
    size_t n_groups;
    const AssayDatum **rows; /* of all those groups */
    AssayDatum **results;    /* by slot, and by group or row */
} Task;

static Slot *slot_at(const AssaySummary *summary, size_t place) {
    return &g_array_index(summary->slots, Slot, place);
}

static const bool *mark_repeats(const Task *task, const Slot *slot, size_t n_rows) {
    const uint32_t *numbers = task->job->groups.rows + task->starts[0];
    bool *is_repeat = ASSAY_ARENA_NEW(&task->worker->arena, bool, n_rows);

    for (size_t r = 0; r < n_rows; r++)
        is_repeat[r] = slot->firsts[numbers[r] - 1] != numbers[r];
    return is_repeat;
}

static void compute_call(const Task *task, size_t place) {
    const AssaySummary *summary = task->job->summary;
    const Slot *slot = slot_at(summary, place);
    const size_t n_rows = task->starts[task->n_groups] - task->starts[0];
    const bool *is_repeat = slot->firsts ? mark_repeats(task, slot, n_rows) : NULL;
    AssayAggregate **aggregate = &task->worker->aggregates[place];
    AssayDatum *results = task->results[place] =
        ASSAY_ARENA_NEW0(&task->worker->arena, AssayDatum, summary->plan.keeps_rows ? n_rows : task->n_groups);

    if (!*aggregate)
        *aggregate = assay_aggregate_new(slot->call.expr, task->job->progress);
    for (size_t g = 0; g < task->n_groups; g++) {
        const size_t start = task->starts[g] - task->starts[0];
        const AssayGroup group = {task->job->rows, task->rows + start, task->starts[g + 1] - task->starts[g],
                                  &task->worker->arena, task->job->progress};
        const AssayFault fault = summary->plan.keeps_rows
                                     ? assay_group_window(&group, &slot->call, *aggregate, results + start)
                                     : assay_group_aggregate(&group, &slot->call, *aggregate,
                                                             is_repeat ? is_repeat + start : NULL, results + g);
        if (fault != ASSAY_FAULT_NONE)
            assay_note_fault(summary->plan.fault, group.n_rows > 0 ? (AssayRecord)group.rows[0]->units : 0, fault);
    }
}

/* A join gives a record several rows, which may go to different workers. So a result is numbered by its row of the
 * extract, which keeps the results in one order. */
static AssayRecord number_result(const Task *task, size_t result) {
    return task->job->groups
        .rows[task->job->summary->plan.keeps_rows ? task->starts[0] + result : task->starts[result]];
}

/* `rows` has one for each result. */
static void hand_on(const Task *task, const AssayDatum *const *rows, size_t first, size_t count) {
    const AssaySummary *summary = task->job->summary;
    const GPtrArray *steps = summary->plan.table->steps;
    AssayFrame *frame = task->worker->frame;
    AssayRecord records[ASSAY_BATCH_ROWS];
    AssayDatum values[ASSAY_BATCH_ROWS];
    const AssayBatch batch = {count, records};

    for (size_t r = 0; r < count; r++)
        records[r] = number_result(task, first + r);
    assay_frame_begin(frame, &batch);
    for (guint s = 0; s < summary->slots->len; s++) {
        const Slot *slot = slot_at(summary, s);
        for (size_t r = 0; !slot->call.expr && r < count; r++)
            values[r] = rows[first + r][slot->column];
        frame->computed[slot->node->id] = assay_datums_to_vector(slot->call.expr ? task->results[s] + first : values,
                                                                 &frame->all, slot->node->type, count, &frame->kept);
    }
    assay_steps_consume(steps, frame);
}

static bool run_task(size_t number, unsigned worker, void *data) {
    static const AssayDatum no_record = {0};
    const Job *job = data;
    const AssaySummary *summary = job->summary;
    const size_t *bounds = &g_array_index(job->first_groups, size_t, number);
    Task task = {job, &job->workers[worker], job->groups.starts + bounds[0], bounds[1] - bounds[0]};
    const size_t n_rows = task.starts[task.n_groups] - task.starts[0];

    assay_arena_reset(&task.worker->arena);
    task.results = ASSAY_ARENA_NEW(&task.worker->arena, AssayDatum *, summary->slots->len);
    task.rows = ASSAY_ARENA_NEW(&task.worker->arena, const AssayDatum *, n_rows + 1);
    task.rows[0] = &no_record;
    for (size_t r = 0; r < n_rows; r++) {
        task.rows[r] = job->rows->rows[job->groups.rows[task.starts[0] + r] - 1];
        __builtin_prefetch(task.rows[r]);
        __builtin_prefetch(task.rows[r] + job->rows->types->len - 1);
    }
    for (guint s = 0; s < summary->slots->len; s++) {
        if (slot_at(summary, s)->call.expr)
            compute_call(&task, s);
    }

    const size_t n_results = summary->plan.keeps_rows ? n_rows : task.n_groups;
    for (size_t g = 0; !summary->plan.keeps_rows && g < task.n_groups; g++)
        task.rows[g] = task.rows[task.starts[g] - task.starts[0]];
    for (size_t first = 0; first < n_results && !assay_progress_is_cancelled(job->progress); first += ASSAY_BATCH_ROWS)
        hand_on(&task, task.rows, first, MIN(n_results - first, ASSAY_BATCH_ROWS));
    return !assay_progress_is_cancelled(job->progress);
}

static GArray *deal_out(const AssayGroups *groups) {
    GArray *first_groups = g_array_new(FALSE, FALSE, sizeof(size_t));

    for (size_t g = 0, next_row = 0; g <= groups->n_groups; g++) {
        if (groups->starts[g] >= next_row || g == groups->n_groups) {
            g_array_append_val(first_groups, g);
            next_row = groups->starts[g] + (size_t)ROWS_PER_TASK;
        }
    }
    return first_groups;
}

static const AssayRowIndex *index_on(const AssaySummary *summary, const GArray *columns,
                                     const AssayProgress *progress) {
    return assay_extract_index(summary->plan.extract, (const size_t *)(void *)columns->data, columns->len, progress);
}

static void find_repeats(const AssaySummary *summary, Slot *slot, const AssayProgress *progress) {
    const AssayExpr *call = slot->call.expr;

    if (call && call->aggregation->is_distinct && !assay_op_collects(call->op)) {
        g_autoptr(GArray) columns = g_array_copy(summary->plan.key);
        slot->firsts = assay_row_index_list_firsts(
            index_on(summary, g_array_append_vals(columns, slot->call.inputs, 1), progress));
    }
}

static void clear_worker(Worker *worker, size_t n_slots) {
    for (size_t s = 0; s < n_slots; s++)
        g_clear_pointer(&worker->aggregates[s], assay_aggregate_free);
    g_free(worker->aggregates);
    assay_frame_free(worker->frame);
    assay_arena_clear(&worker->arena);
}

static void summarise(AssayStep *step, const AssayProgress *progress) {
    const AssaySummary *summary = (const AssaySummary *)step;
    const AssaySummaryPlan *plan = &summary->plan;
    const AssayRowIndex *index = index_on(summary, plan->key, progress);

    if (assay_progress_is_cancelled(progress))
        return;

    g_auto(AssayGroups) groups = assay_row_index_group(index);
    g_autofree Worker *workers = g_new(Worker, plan->n_workers);

    if (plan->key->len == 0 && !plan->keeps_rows)
        groups.n_groups = 1;
    for (guint s = 0; s < summary->slots->len; s++)
        find_repeats(summary, slot_at(summary, s), progress);
    for (unsigned w = 0; w < plan->n_workers; w++)
        workers[w] = (Worker){assay_frame_new(plan->table, w, progress), g_new0(AssayAggregate *, summary->slots->len)};

    g_autoptr(GArray) first_groups = deal_out(&groups);
    plan->table->n_records = assay_extract_rows(plan->extract)->n_rows;
    assay_steps_prepare(plan->table->steps, progress);
    assay_run_tasks(first_groups->len - 1, plan->n_workers, run_task,
                    &(Job){summary, assay_extract_rows(plan->extract), groups, first_groups, workers, progress});
    for (unsigned w = 0; w < plan->n_workers; w++)
        clear_worker(&workers[w], summary->slots->len);
    for (guint s = 0; s < summary->slots->len; s++)
        g_clear_pointer(&slot_at(summary, s)->firsts, g_free);
    assay_steps_finish(plan->table->steps, progress);
}

static void release(AssayStep *step) {
    assay_steps_release(((const AssaySummary *)step)->plan.table->steps);
}

static void clear(AssayStep *step) {
    const AssaySummary *summary = (const AssaySummary *)step;

    g_array_unref(summary->slots);
    g_array_unref(summary->plan.key);
    assay_table_run_free(summary->plan.table);
}

AssaySummary *assay_summary_new(AssayTableRun *base, AssaySummaryPlan plan) {
    static const AssayStepClass klass = {.finish = summarise, .release = release, .clear = clear};
    AssaySummary *summary = (AssaySummary *)assay_step_new(&klass, sizeof(AssaySummary), base, NULL);

    summary->plan = plan;
    summary->slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    assay_step_follow(&summary->step, assay_extract_step(plan.extract));
    return summary;
}

static const AssayNode *add_slot(AssaySummary *summary, Slot slot, AssayType type) {
    for (guint s = 0; s < summary->slots->len; s++) {
        if (slot_at(summary, s)->call.expr == slot.call.expr && slot_at(summary, s)->column == slot.column)
            return slot_at(summary, s)->node;
    }
    slot.node = assay_program_leaf(summary->plan.table->program, ASSAY_NODE_SLOT, type, summary->slots->len);
    assay_table_run_use(summary->plan.table, slot.node);
    g_array_append_val(summary->slots, slot);
    return slot.node;
}

const AssayNode *assay_summary_column(AssaySummary *summary, size_t column, AssayType type) {
    return add_slot(summary, (Slot){.column = column}, type);
}

const AssayNode *assay_summary_call(AssaySummary *summary, AssayGroupCall call) {
    return add_slot(summary, (Slot){.call = call}, call.expr->type);
}
