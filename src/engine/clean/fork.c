#include "engine/clean/fork.h"

#include "engine/clean/cancel.h"

static void read_like(AssayTableRun *table, const AssayTableRun *model) {
    if (model->source)
        assay_table_run_set_source(table, model->source);
    table->conventions = model->conventions;
    table->is_supplied = model->is_supplied;
    table->last = model->last;
    table->has_fixed_count = model->has_fixed_count;
    table->fixed_count = model->fixed_count;
}

AssayRun *assay_run_fork(const AssayRun *earlier) {
    AssayRun *run = assay_run_new(earlier->results.project, earlier->n_workers);

    run->results.fail_on = earlier->results.fail_on;
    run->now = earlier->now;
    run->sql = earlier->sql;
    run->parameters = earlier->parameters;
    assay_run_lay_out(run);
    for (guint t = 0; t < run->tables->len; t++)
        read_like(run->tables->pdata[t], earlier->tables->pdata[t]);
    return run;
}

AssayTableRun *assay_table_run_fork(const AssayRun *earlier, size_t place, AssayReferences *references) {
    const AssayTableRun *model = earlier->tables->pdata[place];
    AssayTableRun *table =
        assay_table_run_new(model->project, model->table, references, earlier->parameters, earlier->now);

    read_like(table, model);
    return table;
}

typedef struct {
    const AssayTableRun *table;
    AssayFrameFunc func;
    void *data;
    const AssayProgress *progress;
    AssayFrame **frames; /* by worker */
} Visit;

static bool visit_batch(const AssayBatch *batch, unsigned worker, void *data) {
    const Visit *visit = data;

    if (!visit->frames[worker])
        visit->frames[worker] = assay_frame_new(visit->table, worker, visit->progress);
    assay_frame_begin(visit->frames[worker], batch);
    return visit->func(visit->frames[worker], visit->data) && !assay_progress_is_cancelled(visit->progress);
}

bool assay_table_run_scan(const AssayTableRun *table, unsigned n_workers, AssayFrameFunc func, void *data,
                          AssayProgress *progress, GError **error) {
    if (!table->source)
        return true;

    g_autofree AssayFrame **frames = g_new0(AssayFrame *, n_workers);
    g_autofree bool *columns = g_new0(bool, table->source->columns->len + 1);
    Visit visit = {table, func, data, progress, frames};
    for (guint r = 0; r < table->readings->len; r++) {
        const AssayReading *reading = table->readings->pdata[r];
        if (reading->column >= 0)
            columns[reading->column] = true;
    }
    const bool is_read = assay_source_scan(
        table->source, &(AssayScan){visit_batch, &visit, n_workers, table->last, columns, progress}, error);
    for (unsigned w = 0; w < n_workers; w++)
        g_clear_pointer(&frames[w], assay_frame_free);
    return is_read && assay_may_go_on(progress, error);
}
