/* The typed values of one column or expression, for the rows of a batch. */
#pragma once

#include "base/mask.h"
#include "engine/digest.h"

/* A row is valid, bad or else null. Bad means that a cell failed its type, or that the value came
 * from such a cell: it is unknown to everything, yet not null. */
typedef struct {
    AssayType type;
    size_t n_rows;
    size_t step; /* 1, or 0 for a constant, whose arrays have one entry */
    AssayMask valid;
    AssayMask bad;

    AssayMask truth;
    const AssayText *texts; /* padded; empty for null. A column of any type has them */

    /* Numbers, dates and datetimes are units × 10^-scale, unless one did not fit. Then all are wide. */
    const int64_t *units;
    int scale;
    const AssayDecimal *wide;

    AssayDigests digests; /* made on demand, in the arena */
    AssayArena *arena;
} AssayVector;

/* All rows are null, and there are no arrays yet. */
AssayVector *assay_vector_new(AssayArena *arena, AssayType type, size_t n_rows);

/* Threads may share it. A text must be padded and outlive it. */
AssayVector *assay_vector_new_constant(AssayArena *arena, const AssayValue *value);

/* A bad row reads as null. */
static inline void assay_vector_get(const AssayVector *vector, size_t row, AssayValue *value) {
    const size_t place = row * vector->step;

    value->type = vector->type;
    value->is_null = !assay_mask_has(&vector->valid, row);
    if (value->is_null)
        return;
    if (vector->type == ASSAY_TYPE_TEXT)
        value->text = vector->texts[place];
    else if (assay_type_is_number(vector->type))
        value->number = vector->wide ? vector->wide[place] : assay_decimal_scaled(vector->units[place], vector->scale);
    else if (vector->type == ASSAY_TYPE_BOOLEAN)
        value->boolean = assay_mask_has(&vector->truth, row);
    else
        value->time = vector->units[place];
}

/* Meaningful for valid rows, and for all rows of a text. */
AssayDigests assay_vector_digests(AssayVector *vector);

/* A text vector in which letter case makes no difference. */
AssayVector *assay_vector_fold_case(const AssayVector *vector, AssayArena *arena);

/* The first of the rows whose number has more than 38 digits; ASSAY_BATCH_ROWS if none has. */
size_t assay_vector_find_long_number(const AssayVector *vector, const AssayMask *rows);

/* Fills a vector row by row. */
typedef struct {
    AssayVector *vector;
    AssayText *texts;
    int64_t *units;
    uint8_t *scales; /* of each row, until they are brought to one */
    AssayDecimal *wide;
    AssayMask wide_rows;
} AssayVectorBuilder;

void assay_vector_builder_init(AssayVectorBuilder *builder, AssayArena *arena, AssayType type, size_t n_rows);
void assay_vector_builder_set(AssayVectorBuilder *builder, size_t row, const AssayValue *value);
AssayVector *assay_vector_builder_finish(AssayVectorBuilder *builder);

/* For a number, or with a scale of 0 a time. */
static inline void assay_vector_builder_set_units(AssayVectorBuilder *builder, size_t row, int64_t units,
                                                  uint8_t scale) {
    assay_mask_add(&builder->vector->valid, row);
    builder->units[row] = units;
    builder->scales[row] = scale;
}
