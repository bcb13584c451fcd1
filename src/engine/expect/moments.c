#include "engine/expect/moments.h"

/* Of the numbers that have one exponent, in its units. */
typedef struct {
    int exponent;
    mpz_t sum;
    mpz_t squares;
} Sums;

struct AssayMoments {
    uint64_t count;
    GHashTable *sums; /* by exponent */
    mpz_t term;
};

static void free_sums(void *data) {
    Sums *sums = data;
    mpz_clears(sums->sum, sums->squares, NULL);
    g_free(sums);
}

AssayMoments *assay_moments_new(void) {
    AssayMoments *moments = g_new0(AssayMoments, 1);
    moments->sums = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, free_sums);
    mpz_init(moments->term);
    return moments;
}

void assay_moments_free(AssayMoments *moments) {
    g_hash_table_unref(moments->sums);
    mpz_clear(moments->term);
    g_free(moments);
}

static Sums *sums_at(AssayMoments *moments, int exponent) {
    Sums *sums = g_hash_table_lookup(moments->sums, &exponent);

    if (!sums) {
        sums = g_new(Sums, 1);
        sums->exponent = exponent;
        mpz_inits(sums->sum, sums->squares, NULL);
        g_hash_table_insert(moments->sums, &sums->exponent, sums);
    }
    return sums;
}

/* Enough for a batch of 64-bit numbers. */
typedef struct {
    AssayInt128 sum;
    AssayUInt128 squares;
    uint64_t carries;
} BatchSums;

static inline void add_units(BatchSums *batch, int64_t units) {
    batch->sum += units;
    batch->carries +=
        __builtin_add_overflow(batch->squares, (AssayUInt128)((AssayInt128)units * units), &batch->squares);
}

static void add_batch(AssayMoments *moments, int scale, const BatchSums *batch) {
    if (batch->squares == 0 && batch->carries == 0)
        return;

    Sums *sums = sums_at(moments, -scale);
    assay_bignum_set_signed(moments->term, batch->sum);
    mpz_add(sums->sum, sums->sum, moments->term);
    assay_bignum_set_wide(moments->term, batch->carries, batch->squares);
    mpz_add(sums->squares, sums->squares, moments->term);
}

static void add_wide(AssayMoments *moments, const AssayVector *numbers) {
    BatchSums by_scale[ASSAY_DECIMAL_DIGITS] = {{0}};

    ASSAY_FOR_EACH_ROW (row, &numbers->valid) {
        const AssayDecimal number = numbers->wide[row];
        if (number.coefficient == (int64_t)number.coefficient && number.exponent <= 0 &&
            number.exponent > -ASSAY_DECIMAL_DIGITS) {
            add_units(&by_scale[-number.exponent], (int64_t)number.coefficient);
            continue;
        }
        Sums *sums = sums_at(moments, number.exponent);
        assay_bignum_set_signed(moments->term, number.coefficient);
        mpz_add(sums->sum, sums->sum, moments->term);
        mpz_addmul(sums->squares, moments->term, moments->term);
    }
    for (int scale = 0; scale < ASSAY_DECIMAL_DIGITS; scale++)
        add_batch(moments, scale, &by_scale[scale]);
}

void assay_moments_add(AssayMoments *moments, const AssayVector *numbers) {
    BatchSums batch = {0};

    moments->count += assay_mask_count(&numbers->valid);
    if (numbers->wide) {
        add_wide(moments, numbers);
        return;
    }
    ASSAY_FOR_EACH_ROW (row, &numbers->valid)
        add_units(&batch, numbers->units[row]);
    add_batch(moments, numbers->scale, &batch);
}

void assay_moments_merge(AssayMoments *moments, const AssayMoments *more) {
    g_autoptr(GList) all = g_hash_table_get_values(more->sums);

    moments->count += more->count;
    for (const GList *link = all; link; link = link->next) {
        const Sums *from = link->data;
        Sums *to = sums_at(moments, from->exponent);
        mpz_add(to->sum, to->sum, from->sum);
        mpz_add(to->squares, to->squares, from->squares);
    }
}

static void add_up(const AssayMoments *moments, bool squares, mpq_t total) {
    g_autoptr(GList) all = g_hash_table_get_values(moments->sums);
    mpq_t term;

    mpq_init(term);
    mpq_set_ui(total, 0, 1);
    for (const GList *link = all; link; link = link->next) {
        const Sums *sums = link->data;
        assay_rational_set_scaled(term, squares ? sums->squares : sums->sum,
                                  squares ? 2 * sums->exponent : sums->exponent);
        mpq_add(total, total, term);
    }
    mpq_clear(term);
}

void assay_moments_sum(const AssayMoments *moments, mpq_t sum) {
    add_up(moments, false, sum);
}

bool assay_moments_variance(const AssayMoments *moments, mpq_t variance) {
    if (moments->count < 2)
        return false;

    mpq_t sum;
    mpq_t squares;
    mpq_inits(sum, squares, NULL);
    add_up(moments, false, sum);
    add_up(moments, true, squares);
    assay_rational_variance(sum, squares, moments->count, moments->count - 1, variance);
    mpq_clears(sum, squares, NULL);
    return true;
}

static bool find_mean_and_deviation(const AssayMoments *moments, mpq_t mean, mpq_t deviation) {
    if (!assay_moments_variance(moments, deviation))
        return false;
    assay_rational_take_root(deviation);
    assay_moments_sum(moments, mean);
    mpz_mul_ui(mpq_denref(mean), mpq_denref(mean), moments->count);
    mpq_canonicalize(mean);
    return mpq_sgn(deviation) > 0;
}

bool assay_moments_deviate(const AssayMoments *moments, AssayDecimal deviations, AssayDecimal *number) {
    mpq_t mean;
    mpq_t deviation;
    mpq_t factor;

    mpq_inits(mean, deviation, factor, NULL);
    const bool deviates = find_mean_and_deviation(moments, mean, deviation);
    assay_rational_set_decimal(factor, deviations);
    mpq_mul(deviation, deviation, factor);
    mpq_add(mean, mean, deviation);
    *number = assay_rational_to_decimal(mean, ASSAY_DECIMAL_DIGITS);
    mpq_clears(mean, deviation, factor, NULL);
    return deviates;
}

void assay_moments_estimate(const AssayMoments *moments, double *mean, double *deviation) {
    mpq_t exact_mean;
    mpq_t exact_deviation;

    mpq_inits(exact_mean, exact_deviation, NULL);
    find_mean_and_deviation(moments, exact_mean, exact_deviation);
    *mean = mpq_get_d(exact_mean);
    *deviation = mpq_get_d(exact_deviation);
    mpq_clears(exact_mean, exact_deviation, NULL);
}
