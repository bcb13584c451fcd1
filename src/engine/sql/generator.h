/* The functions that give rows: the parts of a text, and evenly spaced numbers or times. */
#pragma once

#include "lang/functions.h"

typedef struct {
    AssayCall call; /* its arguments must outlive the generator */
    AssayValue value;
    int64_t count; /* of the values so far */
    bool is_over;
    size_t start; /* of the next part */
} AssayGenerator;

/* Each moves to a value, or ends the generator. */
AssayFault assay_generator_start(AssayGenerator *generator, AssayCall call, AssayType type);
AssayFault assay_generator_next(AssayGenerator *generator);
