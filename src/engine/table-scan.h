/* Goes over a table's records, or its sample, with a frame for each worker. */
#pragma once

#include "engine/frame.h"

/* Called by several workers at once. Returning false ends the scan. */
typedef bool (*AssayFrameFunc)(AssayFrame *frame, void *data);

/* Being cancelled ends it too, and is no error. */
bool assay_visit_frames(const AssayTableRun *table, unsigned n_workers, AssayFrameFunc func, void *data,
                        AssayProgress *progress, GError **error);
