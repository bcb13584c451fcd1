#include "engine/table-scan.h"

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

bool assay_visit_frames(const AssayTableRun *table, unsigned n_workers, AssayFrameFunc func, void *data,
                        AssayProgress *progress, GError **error) {
    if (!table->source)
        return true;

    g_autofree AssayFrame **frames = g_new0(AssayFrame *, n_workers);
    Visit visit = {table, func, data, progress, frames};
    const bool is_read =
        assay_source_scan(table->source, &(AssayScan){visit_batch, &visit, n_workers, table->last, progress}, error);
    for (unsigned w = 0; w < n_workers; w++)
        g_clear_pointer(&frames[w], assay_frame_free);
    return is_read;
}
