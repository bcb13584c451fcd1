/* One worker's view of the batch in hand. Each column is cut and converted at most once. */
#pragma once

#include "engine/table-run.h"

typedef struct {
    AssayCells cells; /* clean */
    AssayVector *vector;
} AssayColumn;

typedef struct {
    const AssayTableRun *table;
    unsigned worker;
    const AssayProgress *progress;

    const AssayBatch *batch;
    size_t n_rows;
    AssayMask all;

    AssayArena kept;    /* until the next batch */
    AssayArena scratch; /* until the next step */
    AssayMatcher *matcher;

    AssayColumn **columns;  /* by reading */
    AssayText **raw_cells;  /* by field */
    AssayVector **computed; /* by node, for those that several places use, and for slots that are known at once */
    bool *is_unshareable;   /* by node: computing it for all rows has faulted */
} AssayFrame;

/* The table's readings and program must be complete. */
AssayFrame *assay_frame_new(const AssayTableRun *table, unsigned worker, const AssayProgress *progress);
void assay_frame_free(AssayFrame *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayFrame, assay_frame_free)

void assay_frame_begin(AssayFrame *frame, const AssayBatch *batch);

const AssayCells *assay_frame_cells(AssayFrame *frame, const AssayReading *reading);
AssayVector *assay_frame_vector(AssayFrame *frame, const AssayReading *reading);

/* A field's cell as it stands, to show in a finding. */
AssayText assay_frame_raw_cell(AssayFrame *frame, size_t place, size_t row);
