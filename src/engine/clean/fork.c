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

bool assay_table_run_scan(const AssayTableRun *table, unsigned n_workers, AssayFrameFunc func, void *data,
                          AssayProgress *progress, GError **error) {
    return assay_visit_frames(table, n_workers, func, data, progress, error) && assay_may_go_on(progress, error);
}
