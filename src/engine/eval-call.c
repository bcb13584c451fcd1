/* Calls. The common ones have a way to do a whole vector at once. If there is none, or the values
 * do not fit it, the function's scalar runs row by row and gives the same answer. */
#include "base/calendar.h"
#include "engine/cell-kernels.h"
#include "engine/eval.h"
#include "engine/vector-kernels.h"

typedef struct {
    AssayEval *eval;
    const AssayNode *node;
    AssayVector *const *args;
    size_t n_rows;
    AssayMask valid; /* where all the arguments are */
    AssayMask bad;   /* where any is */
    AssayMask rows;  /* needed and valid */
} Call;

static AssayVector *fail(const Call *call, AssayFault fault, size_t row) {
    call->eval->fault = fault;
    call->eval->fault_row = row;
    return NULL;
}

static AssayVector *new_result(const Call *call) {
    AssayVector *result = assay_vector_new(call->eval->arena, call->node->type, call->n_rows);
    result->valid = call->valid;
    result->bad = call->bad;
    return result;
}

static int64_t *new_units(const Call *call) {
    return ASSAY_ARENA_NEW(call->eval->arena, int64_t, assay_lanes(call->n_rows));
}

/* Computes the call's rows into a vector that may have others already. */
static AssayVector *fill_rows(const Call *call, AssayVectorBuilder *builder) {
    const AssayNode *node = call->node;
    AssayEval *eval = call->eval;
    AssayValue *values = ASSAY_ARENA_NEW(eval->arena, AssayValue, node->n_args);
    const AssayCall scalar = {node->op, values, node->n_args, eval->arena, eval->frame->matcher, node->pattern};

    builder->vector->bad = call->bad;
    ASSAY_FOR_EACH_ROW (row, &call->rows) {
        AssayValue result;
        for (size_t i = 0; i < node->n_args; i++)
            assay_vector_get(call->args[i], row, &values[i]);
        const AssayFault fault = assay_function_call(&scalar, node->type, &result);
        if (fault != ASSAY_FAULT_NONE)
            return fail(call, fault, row);
        assay_vector_builder_set(builder, row, &result);
        if (assay_progress_is_cancelled(eval->frame->progress))
            break;
    }
    return assay_vector_builder_finish(builder);
}

static AssayVector *row_by_row(const Call *call) {
    AssayVectorBuilder builder;

    assay_vector_builder_init(&builder, call->eval->arena, call->node->type, call->n_rows);
    return fill_rows(call, &builder);
}

static AssayVector *test(const Call *call) {
    const AssayVector *arg = call->args[0];
    const AssayOp op = call->node->op;
    AssayVector *result = new_result(call);

    for (size_t w = 0; w < ASSAY_MASK_WORDS; w++) {
        if (op == ASSAY_OP_IS_NULL) {
            result->truth.words[w] = ~(arg->valid.words[w] | arg->bad.words[w]);
            result->bad.words[w] = 0;
        } else {
            result->truth.words[w] =
                arg->valid.words[w] & (op == ASSAY_OP_IS_TRUE ? arg->truth.words[w] : ~arg->truth.words[w]);
            if (op != ASSAY_OP_NOT && call->eval->frame->table->scope->sees_ill_typed)
                result->bad.words[w] = 0;
        }
        if (op != ASSAY_OP_NOT)
            result->valid.words[w] = ~result->bad.words[w];
    }
    return result;
}

/* Null texts are empty already. */
static AssayVector *or_empty(const Call *call) {
    AssayVector *result = new_result(call);

    result->valid = assay_mask_without(&call->eval->frame->all, &call->bad);
    result->texts = call->args[0]->texts;
    result->digests = call->args[0]->digests;
    return result;
}

/* The first argument's values, as the call's type. */
static AssayVector *relabel(const Call *call) {
    AssayVector *result = ASSAY_ARENA_NEW(call->eval->arena, AssayVector, 1);

    *result = *call->args[0];
    result->type = call->node->type;
    result->arena = call->eval->arena;
    return result;
}

static AssayVector *or_null(const Call *call) {
    if (!assay_mask_any(&call->bad))
        return call->args[0];

    AssayVector *result = relabel(call);
    result->bad = (AssayMask){0};
    return result;
}

static AssayVector *read_texts(Call call) {
    const AssayCellKernels *kernels = ASSAY_KERNELS(assay_cell_kernels);
    const AssayType type = call.node->type;
    const AssayText *texts = call.args[0]->texts;
    AssayVectorBuilder builder;

    assay_vector_builder_init(&builder, call.eval->arena, type, call.n_rows);
    const AssayMask read = type == ASSAY_TYPE_DATE
                               ? kernels->read_dates(texts, call.n_rows, builder.units)
                               : kernels->read_numbers(texts, call.n_rows, type == ASSAY_TYPE_DECIMAL ? '.' : 0,
                                                       builder.units, builder.scales);
    builder.vector->valid = assay_mask_and(&read, &call.valid);
    call.rows = assay_mask_without(&call.rows, &read);
    ASSAY_FOR_EACH_ROW (row, &call.rows) {
        if (texts[row].length == 0)
            assay_mask_remove(&call.rows, row);
    }
    return fill_rows(&call, &builder);
}

/* Whether a cast to a precision and scale leaves every number as it is. */
static bool has_room(const Call *call) {
    const AssayVector *numbers = call->args[0];
    const int64_t scale = call->node->n_args > 2 ? call->args[2]->units[0] : 0;
    const int64_t n_digits = call->args[1]->units[0] - scale + numbers->scale;

    if (!numbers->units || numbers->scale > scale || n_digits < 0)
        return false;
    if (n_digits > ASSAY_INT64_DIGITS)
        return true;

    const int64_t limit = assay_powers_of_ten[n_digits];
    bool fits = true;
    for (size_t row = 0; row < call->n_rows; row++)
        fits &= numbers->units[row] < limit && numbers->units[row] > -limit;
    return fits;
}

static AssayVector *cast(const Call *call) {
    const AssayType from = call->args[0]->type;
    const AssayType to = call->node->type;

    if (call->args[0]->step == 0)
        return row_by_row(call);
    if (from == ASSAY_TYPE_TEXT && call->node->n_args == 1 && (assay_type_is_number(to) || to == ASSAY_TYPE_DATE))
        return read_texts(*call);
    if (assay_type_is_number(from) && to == ASSAY_TYPE_DECIMAL && (call->node->n_args == 1 || has_room(call)))
        return relabel(call);
    return row_by_row(call);
}

static bool at_scale(const Call *call, const AssayVector *vector, int scale, AssayOperand *operand) {
    *operand = (AssayOperand){vector->units, vector->step};
    if (vector->scale == scale)
        return true;

    int64_t *units = ASSAY_ARENA_NEW(call->eval->arena, int64_t, vector->step ? assay_lanes(call->n_rows) : 1);
    const AssayOperand factor = {&assay_powers_of_ten[scale - vector->scale], 0};
    const bool fits = ASSAY_KERNELS(assay_vector_kernels)
                          ->compute(ASSAY_OP_MULTIPLY, *operand, factor, vector->step ? call->n_rows : 1, units);
    operand->units = units;
    return fits;
}

static AssayDecimal number_at(const AssayVector *vector, size_t row) {
    const size_t place = row * vector->step;
    return vector->wide ? vector->wide[place] : assay_decimal_scaled(vector->units[place], vector->scale);
}

/* Most numbers of a wide vector fit 64 bits, each at an exponent of its own. */
typedef struct {
    int64_t units;
    int exponent;
    bool fits;
} Short;

static inline Short short_at(const AssayVector *vector, size_t row) {
    const size_t place = row * vector->step;

    if (!vector->wide)
        return (Short){vector->units[place], -vector->scale, true};

    const AssayInt128 coefficient = vector->wide[place].coefficient;
    return (Short){(int64_t)coefficient, vector->wide[place].exponent, coefficient == (int64_t)coefficient};
}

static AssayVector *compare_wide(const Call *call) {
    const AssayVector *a = call->args[0];
    const AssayVector *b = call->args[1];
    int64_t *orders = ASSAY_ARENA_NEW0(call->eval->arena, int64_t, assay_lanes(call->n_rows));
    AssayVector *result = new_result(call);

    if (MIN(assay_vector_find_long_number(a, &call->rows), assay_vector_find_long_number(b, &call->rows)) <
        ASSAY_BATCH_ROWS)
        return row_by_row(call);
    ASSAY_FOR_EACH_ROW (row, &call->rows) {
        const Short left = short_at(a, row);
        const Short right = short_at(b, row);
        const int shift = left.exponent - right.exponent;
        if (left.fits && right.fits && ABS(shift) <= ASSAY_INT64_DIGITS) {
            const AssayInt128 difference = (AssayInt128)left.units * assay_powers_of_ten[MAX(shift, 0)] -
                                           (AssayInt128)right.units * assay_powers_of_ten[MAX(-shift, 0)];
            orders[row] = (int64_t)(difference >> 64) | ((uint64_t)difference != 0);
        } else {
            orders[row] = assay_decimal_compare(number_at(a, row), number_at(b, row));
        }
    }
    ASSAY_KERNELS(assay_vector_kernels)
        ->compare(call->node->op, (AssayOperand){orders, 1}, (AssayOperand){&(int64_t){0}, 0}, call->n_rows,
                  &result->truth);
    return result;
}

static AssayVector *compare(const Call *call) {
    AssayVector *a = call->args[0];
    AssayVector *b = call->args[1];
    const AssayOp op = call->node->op;
    const int scale = MAX(a->scale, b->scale);
    AssayOperand left;
    AssayOperand right;

    if (a->units && b->units && at_scale(call, a, scale, &left) && at_scale(call, b, scale, &right)) {
        AssayVector *result = new_result(call);
        ASSAY_KERNELS(assay_vector_kernels)->compare(op, left, right, call->n_rows, &result->truth);
        return result;
    }
    if (assay_type_is_number(a->type))
        return assay_type_is_number(b->type) ? compare_wide(call) : row_by_row(call);
    if (op != ASSAY_OP_EQUAL && op != ASSAY_OP_NOT_EQUAL)
        return row_by_row(call);

    AssayVector *result = new_result(call);
    const AssayMask equal =
        assay_digests_equal(assay_vector_digests(a), a->step, assay_vector_digests(b), b->step, call->n_rows);
    result->truth = op == ASSAY_OP_EQUAL ? equal : assay_mask_without(&call->valid, &equal);
    return result;
}

static AssayVector *compute(const Call *call) {
    const AssayVector *a = call->args[0];
    const AssayVector *b = call->args[1];
    const bool multiplies = call->node->op == ASSAY_OP_MULTIPLY;
    const int scale = multiplies ? a->scale + b->scale : MAX(a->scale, b->scale);
    int64_t *units = new_units(call);
    AssayOperand left;
    AssayOperand right;

    if (!a->units || !b->units || !assay_type_is_number(call->node->type) || scale > ASSAY_MAX_SCALE ||
        !at_scale(call, a, multiplies ? a->scale : scale, &left) ||
        !at_scale(call, b, multiplies ? b->scale : scale, &right) ||
        !ASSAY_KERNELS(assay_vector_kernels)->compute(call->node->op, left, right, call->n_rows, units))
        return row_by_row(call);

    AssayVector *result = new_result(call);
    result->units = units;
    result->scale = scale;
    return result;
}

static AssayVector *look_up(const Call *call) {
    const AssayValueSet *list = g_array_index(call->eval->frame->table->nodes, AssayPreparedNode, call->node->id).list;
    AssayVector *arg = call->args[0];
    const size_t long_number = assay_vector_find_long_number(arg, &call->rows);

    if (long_number < ASSAY_BATCH_ROWS)
        return fail(call, ASSAY_FAULT_DIGITS, long_number);

    AssayVector *result = new_result(call);
    result->truth = assay_value_set_find(list, assay_vector_digests(arg), arg->n_rows, NULL);
    if (arg->step == 0 && assay_mask_has(&result->truth, 0))
        result->truth = call->valid;
    return result;
}

static AssayVector *match(const Call *call) {
    const AssayVector *arg = call->args[0];
    const AssayFrame *frame = call->eval->frame;
    AssayVector *result = new_result(call);

    ASSAY_FOR_EACH_ROW (row, &call->rows) {
        const AssayMatch found = assay_matcher_match(frame->matcher, call->node->pattern, arg->texts[row * arg->step]);
        if (found == ASSAY_MATCH_GAVE_UP)
            return fail(call, ASSAY_FAULT_MATCH_LIMIT, row);
        result->truth.words[row / 64] |= (uint64_t)(found == ASSAY_MATCH_YES) << (row % 64);
        if (assay_progress_is_cancelled(frame->progress))
            break;
    }
    return result;
}

static const int64_t *days_of(const Call *call, const AssayVector *times) {
    if (times->type == ASSAY_TYPE_DATE)
        return times->units;

    int64_t *days = new_units(call);
    for (size_t row = 0; row < call->n_rows; row++)
        days[row] = assay_datetime_to_days(times->units[row]);
    return days;
}

static AssayVector *measure(const Call *call) {
    const AssayVectorKernels *kernels = ASSAY_KERNELS(assay_vector_kernels);
    const AssayVector *arg = call->args[0];

    if (arg->step == 0 || arg->type == ASSAY_TYPE_INTERVAL)
        return row_by_row(call);

    AssayVector *result = new_result(call);
    int64_t *units = new_units(call);
    if (call->node->op == ASSAY_OP_LENGTH)
        kernels->count_characters(arg->texts, call->n_rows, units);
    else
        kernels->take_date_part(call->node->op, days_of(call, arg), call->n_rows, units);
    result->units = units;
    return result;
}

AssayVector *assay_eval_call(AssayEval *eval, const AssayNode *node, AssayVector *const *args,
                             const AssayMask *needed) {
    Call call = {eval, node, args, eval->frame->n_rows, args[0]->valid, args[0]->bad, {{0}}};

    for (size_t i = 1; i < node->n_args && node->op != ASSAY_OP_IN; i++) {
        call.valid = assay_mask_and(&call.valid, &args[i]->valid);
        call.bad = assay_mask_or(&call.bad, &args[i]->bad);
    }
    call.rows = assay_function(node->op)->sees_nulls ? assay_mask_without(needed, &call.bad)
                                                     : assay_mask_and(needed, &call.valid);

    switch (node->op) {
    case ASSAY_OP_NOT:
    case ASSAY_OP_IS_NULL:
    case ASSAY_OP_IS_TRUE:
    case ASSAY_OP_IS_FALSE:
        return test(&call);
    case ASSAY_OP_OR_EMPTY:
        return or_empty(&call);
    case ASSAY_OP_OR_NULL:
        return or_null(&call);
    case ASSAY_OP_CAST:
        return cast(&call);
    case ASSAY_OP_EQUAL:
    case ASSAY_OP_NOT_EQUAL:
    case ASSAY_OP_LESS:
    case ASSAY_OP_LESS_EQUAL:
    case ASSAY_OP_GREATER:
    case ASSAY_OP_GREATER_EQUAL:
        return compare(&call);
    case ASSAY_OP_ADD:
    case ASSAY_OP_SUBTRACT:
    case ASSAY_OP_MULTIPLY:
        return compute(&call);
    case ASSAY_OP_IN:
        return look_up(&call);
    case ASSAY_OP_LENGTH:
    case ASSAY_OP_YEAR:
    case ASSAY_OP_MONTH:
    case ASSAY_OP_DAY:
        return measure(&call);
    case ASSAY_OP_REGEXP_LIKE:
        return node->pattern && node->n_args == 2 ? match(&call) : row_by_row(&call);
    default:
        return node->pattern && node->type == ASSAY_TYPE_BOOLEAN ? match(&call) : row_by_row(&call);
    }
}
