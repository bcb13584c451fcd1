#include "engine/sql/percentile.h"

typedef struct {
    AssayDatum *values;
    size_t count;
    AssayType type;
    const AssaySortKey *order;
    const AssayProgress *progress;
} Sample;

static int compare(const Sample *sample, const AssayDatum *a, const AssayDatum *b) {
    return assay_datum_compare(a, b, sample->type, sample->order);
}

static void swap(AssayDatum *a, AssayDatum *b) {
    const AssayDatum first = *a;

    *a = *b;
    *b = first;
}

/* Quickselect among the values from `low` on. None before the rank is then greater, and none after it less. The pivots
 * are scattered, so that no order of real data makes it slow. */
static AssayValue select_rank(const Sample *sample, size_t low, size_t rank) {
    AssayDatum *values = sample->values;
    uint64_t scatter = 0;

    for (size_t high = sample->count; high - low > 1;) {
        scatter += UINT64_C(0x9E3779B97F4A7C15);
        const AssayDatum pivot = values[low + (size_t)((AssayUInt128)scatter * (high - low) >> 64)];
        size_t less = low;
        size_t greater = high;
        for (size_t next = low; next < greater && !assay_progress_is_cancelled(sample->progress);) {
            const int order = compare(sample, &values[next], &pivot);
            if (order < 0)
                swap(&values[less++], &values[next++]);
            else if (order > 0)
                swap(&values[--greater], &values[next]);
            else
                next++;
        }
        if (rank < less)
            high = less;
        else if (rank >= greater)
            low = greater;
        else
            break;
    }
    return assay_datum_value(&values[rank], sample->type);
}

/* `position` lies between this rank and the next. */
static bool interpolate(const Sample *sample, size_t rank, AssayDecimal position, AssayDecimal *number) {
    const AssayDecimal below = select_rank(sample, 0, rank).number;
    AssayDecimal step = rank + 1 < sample->count ? select_rank(sample, rank + 1, rank + 1).number : below;

    return assay_decimal_add(step, (AssayDecimal){-below.coefficient, below.exponent}, &step) &&
           assay_decimal_add(position, assay_decimal_scaled(-(int64_t)rank, 0), &position) &&
           assay_decimal_multiply(step, position, &step) && assay_decimal_add(below, step, number);
}

AssayFault assay_find_percentile(const AssayExpr *call, const AssayDatum *const *rows, size_t count,
                                 const AssayProgress *progress, AssayValue *result) {
    static const AssaySortKey ascending = {0};
    const bool is_median = call->op == ASSAY_OP_MEDIAN;
    const bool picks = call->op == ASSAY_OP_PERCENTILE_DISC;
    const AssayValue share = is_median ? (AssayValue){ASSAY_TYPE_DECIMAL, .number = assay_decimal_scaled(5, 1)}
                                       : assay_datum_value(&rows[0][1], call->args[1]->wanted);
    AssayDecimal position;
    int64_t rank = 0;

    result->is_null = share.is_null;
    if (share.is_null)
        return ASSAY_FAULT_NONE;
    if (share.number.coefficient < 0 || assay_decimal_compare(share.number, assay_decimal_scaled(1, 0)) > 0)
        return ASSAY_FAULT_BAD_OPTION;
    if (!assay_decimal_multiply(share.number, assay_decimal_scaled((int64_t)count - !picks, 0), &position))
        return ASSAY_FAULT_DIGITS;
    assay_decimal_to_int64(assay_decimal_round(position, 0, picks ? ASSAY_ROUND_CEILING : ASSAY_ROUND_FLOOR), 0, &rank);

    g_autofree AssayDatum *values = g_new(AssayDatum, count);
    const Sample sample = {values, count, call->args[0]->wanted,
                           is_median ? &ascending : call->aggregation->order->pdata[0], progress};
    for (size_t r = 0; r < count; r++)
        values[r] = rows[r][0];
    if (!picks)
        return interpolate(&sample, (size_t)rank, position, &result->number) ? ASSAY_FAULT_NONE : ASSAY_FAULT_DIGITS;
    *result = select_rank(&sample, 0, (size_t)MAX(rank - 1, 0));
    return ASSAY_FAULT_NONE;
}
