/* The exact count, sum and sum of squares of numbers. Being exact, they come out the same however
 * the rows were split among batches and workers. */
#pragma once

#include "engine/rational.h"
#include "engine/vector.h"

typedef struct AssayMoments AssayMoments;

AssayMoments *assay_moments_new(void);
void assay_moments_free(AssayMoments *moments);

/* Adds the valid rows, of which none may have lost digits. */
void assay_moments_add(AssayMoments *moments, const AssayVector *numbers);
void assay_moments_merge(AssayMoments *moments, const AssayMoments *more);

void assay_moments_sum(const AssayMoments *moments, mpq_t sum);

/* The sample variance; false if there are fewer than two numbers. */
bool assay_moments_variance(const AssayMoments *moments, mpq_t variance);

/* The mean plus so many standard deviations, to 38 digits; false if the numbers do not deviate. */
bool assay_moments_deviate(const AssayMoments *moments, AssayDecimal deviations, AssayDecimal *number);

/* To show. There must be two numbers. */
void assay_moments_estimate(const AssayMoments *moments, double *mean, double *deviation);
