/* Finds the features of a GeoJSON FeatureCollection, which are then read as an array of records. */
#pragma once

#include "read/input.h"

typedef struct {
    uint64_t start;
    uint64_t end;
} AssayJsonSpan;

/* Narrows the span of a JSON text to its array of features; false if it is no collection. If the text is
 * flawed, so is the span, and whoever reads it meets a flaw. */
bool assay_json_find_features(const AssayInput *input, AssayJsonSpan *span, const AssayProgress *progress);
