#include "engine/sql/aggregate.h"

#include "engine/rational.h"
#include "engine/sql/percentile.h"
#include "engine/sql/row-index.h"
#include "lang/scalars.h"

enum { INEXACT_DIGITS = 19, BYTES_AROUND_VALUE = 48 };

/* As in PostgreSQL, the first count that is not null holds, and the first tile starts at its row. */
typedef struct {
    int64_t n_tiles; /* 0 until then */
    int64_t n_rows;
    int64_t place; /* of the row in hand, from that one */
} Tiling;

struct AssayAggregate {
    const AssayExpr *call;
    const AssayProgress *progress;
    int64_t count;
    AssayDecimal sum;
    AssayDecimal squares; /* their sum */
    mpq_t moments[2];     /* what those two had no room for */
    AssayValue extreme;
    Tiling tiling;

    GPtrArray *rows; /* of AssayDatum; the last `count` are in the window */
    GHashTable *seen;
    AssayArena arena;
    size_t size;

    bool has_result;
    AssayValue result;
    GString *text;
};

bool assay_aggregate_computes(AssayOp op) {
    return assay_function(op)->syntax == ASSAY_SYNTAX_AGGREGATE || op == ASSAY_OP_NTILE;
}

/* A percentile's key is its first argument. */
size_t assay_aggregate_count_keys(const AssayExpr *call) {
    return call->op == ASSAY_OP_STRING_AGG ? call->aggregation->order->len : 0;
}

static bool spreads(AssayOp op) {
    return op >= ASSAY_OP_STDDEV_SAMP && op <= ASSAY_OP_VAR_POP;
}

static const AssaySortKey *sort_key(const AssayExpr *call, size_t place) {
    return call->aggregation->order->pdata[place];
}

AssayType assay_aggregate_input_type(const AssayExpr *call, size_t place) {
    return (place < call->n_args ? call->args[place] : sort_key(call, place - call->n_args)->expr)->wanted;
}

AssayAggregate *assay_aggregate_new(const AssayExpr *call, const AssayProgress *progress) {
    AssayAggregate *aggregate = g_new0(AssayAggregate, 1);

    aggregate->call = call;
    aggregate->progress = progress;
    if (spreads(call->op))
        mpq_inits(aggregate->moments[0], aggregate->moments[1], NULL);
    if (assay_op_collects(call->op))
        aggregate->rows = g_ptr_array_new();
    if (aggregate->rows && call->aggregation->is_distinct)
        aggregate->seen = g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    return aggregate;
}

void assay_aggregate_free(AssayAggregate *aggregate) {
    if (spreads(aggregate->call->op))
        mpq_clears(aggregate->moments[0], aggregate->moments[1], NULL);
    if (aggregate->text)
        g_string_free(aggregate->text, TRUE);
    g_clear_pointer(&aggregate->rows, g_ptr_array_unref);
    g_clear_pointer(&aggregate->seen, g_hash_table_unref);
    assay_arena_clear(&aggregate->arena);
    g_free(aggregate);
}

void assay_aggregate_reset(AssayAggregate *aggregate) {
    aggregate->count = 0;
    aggregate->tiling = (Tiling){0};
    aggregate->sum = aggregate->squares = (AssayDecimal){0};
    aggregate->has_result = false;
    for (size_t m = 0; spreads(aggregate->call->op) && m < G_N_ELEMENTS(aggregate->moments); m++)
        mpq_set_ui(aggregate->moments[m], 0, 1);
    if (aggregate->rows)
        g_ptr_array_set_size(aggregate->rows, 0);
    if (aggregate->seen)
        g_hash_table_remove_all(aggregate->seen);
    assay_arena_reset(&aggregate->arena);
}

size_t assay_aggregate_size(const AssayAggregate *aggregate) {
    return aggregate->size;
}

static void collect(AssayAggregate *aggregate, const AssayValue *values) {
    const size_t count = aggregate->call->n_args + assay_aggregate_count_keys(aggregate->call);
    AssayDatum *row = ASSAY_ARENA_NEW(&aggregate->arena, AssayDatum, count);

    for (size_t i = 0; i < count; i++) {
        row[i] = assay_datum_of(&values[i], &aggregate->arena);
        aggregate->size += BYTES_AROUND_VALUE + 3 * (size_t)row[i].length; /* the result and its copy have it again */
    }
    g_ptr_array_add(aggregate->rows, row);
}

static void add_product(mpq_t total, AssayDecimal a, AssayDecimal b) {
    mpq_t factors[2];

    mpq_inits(factors[0], factors[1], NULL);
    assay_rational_set_decimal(factors[0], a);
    assay_rational_set_decimal(factors[1], b);
    mpq_mul(factors[0], factors[0], factors[1]);
    mpq_add(total, total, factors[0]);
    mpq_clears(factors[0], factors[1], NULL);
}

/* `term` is the number, negated if it is taken out. */
static void add_to_moments(AssayAggregate *aggregate, AssayDecimal number, AssayDecimal term) {
    AssayDecimal sum;
    AssayDecimal squares;

    if (assay_decimal_add(aggregate->sum, term, &sum) && assay_decimal_multiply(number, term, &squares) &&
        assay_decimal_add(aggregate->squares, squares, &squares)) {
        aggregate->sum = sum;
        aggregate->squares = squares;
    } else {
        add_product(aggregate->moments[0], term, assay_decimal_scaled(1, 0));
        add_product(aggregate->moments[1], term, number);
    }
}

static AssayDecimal negated(AssayDecimal number) {
    return (AssayDecimal){-number.coefficient, number.exponent};
}

static AssayFault change(AssayAggregate *aggregate, const AssayValue *values, int sign) {
    const AssayOp op = aggregate->call->op;

    aggregate->count += sign;
    aggregate->has_result = false;
    if (aggregate->rows) {
        if (sign > 0)
            collect(aggregate, values);
    } else if (assay_op_seeks_extreme(op)) {
        const int direction = op == ASSAY_OP_MIN || op == ASSAY_OP_BOOL_AND ? -1 : 1;
        if (aggregate->count == 1 || assay_value_compare(values, &aggregate->extreme) * direction > 0)
            aggregate->extreme = *values;
    } else if (op != ASSAY_OP_COUNT) {
        const AssayDecimal term = sign > 0 ? values->number : negated(values->number);
        if (spreads(op))
            add_to_moments(aggregate, values->number, term);
        else if (!assay_decimal_add(aggregate->sum, term, &aggregate->sum))
            return ASSAY_FAULT_DIGITS;
    }
    return ASSAY_FAULT_NONE;
}

static bool is_new(const AssayAggregate *aggregate, const AssayValue *value) {
    const AssayDigest digest = assay_digest_of_value(value);
    return g_hash_table_add(aggregate->seen, g_bytes_new(&digest, sizeof digest));
}

static AssayFault add_to_tiling(Tiling *tiling, const AssayValue *count) {
    tiling->n_rows++;
    if (tiling->n_tiles > 0)
        return ASSAY_FAULT_NONE;
    if (count->is_null) {
        tiling->place--;
        return ASSAY_FAULT_NONE;
    }
    tiling->n_tiles = assay_scalar_count_of(count);
    return tiling->n_tiles > 0 ? ASSAY_FAULT_NONE : ASSAY_FAULT_BAD_OPTION;
}

/* The first tiles have one row more than the rest. */
static AssayValue find_tile(const Tiling *tiling) {
    if (tiling->place < 0 || tiling->n_tiles <= 0)
        return (AssayValue){ASSAY_TYPE_INTEGER, .is_null = true};

    const int64_t size = tiling->n_rows / tiling->n_tiles;
    const int64_t n_larger = tiling->n_rows % tiling->n_tiles;
    const int64_t tile =
        tiling->place < n_larger * (size + 1) ? tiling->place / (size + 1) : (tiling->place - n_larger) / MAX(size, 1);
    return (AssayValue){ASSAY_TYPE_INTEGER, .number = assay_decimal_scaled(tile + 1, 0)};
}

AssayFault assay_aggregate_add(AssayAggregate *aggregate, const AssayValue *values) {
    if (aggregate->call->op == ASSAY_OP_NTILE)
        return add_to_tiling(&aggregate->tiling, values);
    return values->is_null || (aggregate->seen && !is_new(aggregate, values)) ? ASSAY_FAULT_NONE
                                                                              : change(aggregate, values, 1);
}

AssayFault assay_aggregate_remove(AssayAggregate *aggregate, const AssayValue *values) {
    if (aggregate->call->op == ASSAY_OP_NTILE) {
        aggregate->tiling.place++;
        return ASSAY_FAULT_NONE;
    }
    return values->is_null ? ASSAY_FAULT_NONE : change(aggregate, values, -1);
}

/* As in PostgreSQL, DISTINCT sorts as well. */
static int compare_rows(const void *left, const void *right, void *data) {
    const AssayAggregate *aggregate = data;
    const AssayExpr *call = aggregate->call;
    const AssayDatum *a = *(const AssayDatum *const *)left;
    const AssayDatum *b = *(const AssayDatum *const *)right;
    int order = 0;

    if (assay_progress_is_cancelled(aggregate->progress))
        return 0;
    for (size_t place = call->n_args; order == 0 && place < call->n_args + call->aggregation->order->len; place++)
        order = assay_datum_compare(&a[place], &b[place], assay_aggregate_input_type(call, place),
                                    sort_key(call, place - call->n_args));
    return order != 0 || !call->aggregation->is_distinct
               ? order
               : assay_datum_compare(a, b, ASSAY_TYPE_TEXT, &(AssaySortKey){0});
}

static void join_texts(AssayAggregate *aggregate, const AssayDatum *const *held) {
    const AssayAggregation *aggregation = aggregate->call->aggregation;
    g_autofree const AssayDatum **rows = g_memdup2(held, (size_t)aggregate->count * sizeof(const AssayDatum *));
    GString *text = aggregate->text = aggregate->text ? g_string_truncate(aggregate->text, 0) : g_string_new(NULL);

    if (aggregation->order->len > 0 || aggregation->is_distinct)
        g_qsort_with_data(rows, (int)aggregate->count, sizeof(const AssayDatum *), compare_rows, aggregate);
    for (int64_t r = 0; r < aggregate->count && !assay_progress_is_cancelled(aggregate->progress); r++) {
        if (r > 0 && aggregate->call->n_args > 1 && rows[r][1].form == ASSAY_DATUM_TEXT)
            g_string_append_len(text, rows[r][1].text, rows[r][1].length);
        g_string_append_len(text, rows[r]->text, rows[r]->length);
    }
    aggregate->result.text = assay_text_of_buffer(text);
}

static AssayFault conclude_rows(AssayAggregate *aggregate) {
    const AssayDatum *const *rows =
        (const AssayDatum *const *)aggregate->rows->pdata + aggregate->rows->len - aggregate->count;

    if (aggregate->call->op != ASSAY_OP_STRING_AGG)
        return assay_find_percentile(aggregate->call, rows, (size_t)aggregate->count, aggregate->progress,
                                     &aggregate->result);
    join_texts(aggregate, rows);
    return ASSAY_FAULT_NONE;
}

static void conclude_spread(AssayAggregate *aggregate) {
    const AssayOp op = aggregate->call->op;
    const int64_t degrees = aggregate->count - (op == ASSAY_OP_STDDEV_SAMP || op == ASSAY_OP_VAR_SAMP);
    mpq_t variance;

    aggregate->result.is_null = degrees == 0;
    if (degrees == 0)
        return;
    add_product(aggregate->moments[0], aggregate->sum, assay_decimal_scaled(1, 0));
    add_product(aggregate->moments[1], aggregate->squares, assay_decimal_scaled(1, 0));
    aggregate->sum = aggregate->squares = (AssayDecimal){0};
    mpq_init(variance);
    assay_rational_variance(aggregate->moments[0], aggregate->moments[1], (uint64_t)aggregate->count, (uint64_t)degrees,
                            variance);
    aggregate->result.number =
        (op <= ASSAY_OP_STDDEV_POP ? assay_rational_root : assay_rational_to_decimal)(variance, INEXACT_DIGITS);
    mpq_clear(variance);
}

static AssayFault conclude(AssayAggregate *aggregate) {
    const AssayOp op = aggregate->call->op;
    const AssayDecimal count = assay_decimal_scaled(aggregate->count, 0);
    AssayValue *result = &aggregate->result;

    *result = (AssayValue){aggregate->call->type, aggregate->count == 0, .number = aggregate->sum};
    if (op == ASSAY_OP_COUNT)
        *result = (AssayValue){ASSAY_TYPE_INTEGER, .number = count};
    else if (op == ASSAY_OP_NTILE)
        *result = find_tile(&aggregate->tiling);
    else if (aggregate->count == 0)
        return ASSAY_FAULT_NONE;
    else if (assay_op_seeks_extreme(op))
        *result = aggregate->extreme;
    else if (op == ASSAY_OP_AVG)
        return assay_decimal_divide(aggregate->sum, count, &result->number) ? ASSAY_FAULT_NONE : ASSAY_FAULT_DIGITS;
    else if (aggregate->rows)
        return conclude_rows(aggregate);
    else if (spreads(op))
        conclude_spread(aggregate);
    return ASSAY_FAULT_NONE;
}

AssayFault assay_aggregate_result(AssayAggregate *aggregate, AssayValue *result) {
    const AssayFault fault = aggregate->has_result ? ASSAY_FAULT_NONE : conclude(aggregate);

    aggregate->has_result = fault == ASSAY_FAULT_NONE && aggregate->call->op != ASSAY_OP_NTILE;
    *result = aggregate->result;
    return fault;
}
