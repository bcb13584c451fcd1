/* Sharing, and the nodes that decide which of their arguments to compute. */
#include "engine/eval.h"

static AssayVector *evaluate(AssayEval *eval, const AssayNode *node, const AssayMask *needed);

static AssayVector *new_boolean(const AssayEval *eval) {
    return assay_vector_new(eval->arena, ASSAY_TYPE_BOOLEAN, eval->frame->n_rows);
}

static AssayVector *eval_and_or(AssayEval *eval, const AssayNode *node, const AssayMask *needed) {
    const uint64_t deciding = node->op == ASSAY_OP_OR ? UINT64_MAX : 0; /* the value that settles it */
    AssayMask open = *needed;
    AssayMask unknown = {0};
    AssayMask bad = {0};

    for (size_t i = 0; i < node->n_args && assay_mask_any(&open); i++) {
        const AssayVector *arg = evaluate(eval, node->args[i], &open);
        if (!arg)
            return NULL;
        for (size_t w = 0; w < ASSAY_MASK_WORDS; w++) {
            open.words[w] &= ~arg->valid.words[w] | (arg->truth.words[w] ^ deciding);
            unknown.words[w] |= ~arg->valid.words[w];
            bad.words[w] |= arg->bad.words[w];
        }
    }

    AssayVector *result = new_boolean(eval);
    for (size_t w = 0; w < ASSAY_MASK_WORDS; w++) {
        result->valid.words[w] = ~(open.words[w] & unknown.words[w]);
        result->truth.words[w] = open.words[w] ^ deciding;
        result->bad.words[w] = open.words[w] & bad.words[w];
    }
    return result;
}

/* Takes these rows of the result from an argument. */
static const AssayVector *take_rows(AssayEval *eval, const AssayNode *node, const AssayMask *rows,
                                    AssayVectorBuilder *builder) {
    const AssayVector *from = evaluate(eval, node, rows);
    if (!from)
        return NULL;

    AssayVector *result = builder->vector;
    const AssayMask valid = assay_mask_and(rows, &from->valid);
    for (size_t w = 0; w < ASSAY_MASK_WORDS; w++) {
        result->valid.words[w] |= valid.words[w];
        result->truth.words[w] |= valid.words[w] & from->truth.words[w];
        result->bad.words[w] |= rows->words[w] & from->bad.words[w];
    }
    if (result->type != ASSAY_TYPE_BOOLEAN) {
        ASSAY_FOR_EACH_ROW (row, &valid) {
            AssayValue value;
            assay_vector_get(from, row, &value);
            assay_vector_builder_set(builder, row, &value);
        }
    }
    return from;
}

static AssayVector *eval_case(AssayEval *eval, const AssayNode *node, const AssayMask *needed) {
    AssayVectorBuilder builder;
    AssayMask open = *needed;

    assay_vector_builder_init(&builder, eval->arena, node->type, eval->frame->n_rows);
    for (size_t i = 0; i + 1 < node->n_args; i += 2) {
        const AssayVector *condition = evaluate(eval, node->args[i], &open);
        AssayMask chosen;
        if (!condition)
            return NULL;
        for (size_t w = 0; w < ASSAY_MASK_WORDS; w++) {
            chosen.words[w] = open.words[w] & condition->valid.words[w] & condition->truth.words[w];
            builder.vector->bad.words[w] |= open.words[w] & condition->bad.words[w];
            open.words[w] &= ~(chosen.words[w] | condition->bad.words[w]);
        }
        if (!take_rows(eval, node->args[i + 1], &chosen, &builder))
            return NULL;
    }
    if (node->n_args % 2 == 1 && !take_rows(eval, node->args[node->n_args - 1], &open, &builder))
        return NULL;
    return assay_vector_builder_finish(&builder);
}

static AssayVector *eval_coalesce(AssayEval *eval, const AssayNode *node, const AssayMask *needed) {
    AssayVectorBuilder builder;
    AssayMask open = *needed;

    assay_vector_builder_init(&builder, eval->arena, node->type, eval->frame->n_rows);
    for (size_t i = 0; i < node->n_args && assay_mask_any(&open); i++) {
        const AssayVector *arg = take_rows(eval, node->args[i], &open, &builder);
        if (!arg)
            return NULL;
        for (size_t w = 0; w < ASSAY_MASK_WORDS; w++)
            open.words[w] &= ~(arg->valid.words[w] | arg->bad.words[w]);
    }
    return assay_vector_builder_finish(&builder);
}

static AssayVector *read_as_text(const AssayEval *eval, const AssayReading *reading) {
    const AssayCells *cells = assay_frame_cells(eval->frame, reading);
    AssayVector *vector = assay_vector_new(eval->arena, ASSAY_TYPE_TEXT, eval->frame->n_rows);

    vector->texts = cells->texts;
    vector->valid = cells->present;
    return vector;
}

static AssayVector *number_records(const AssayEval *eval) {
    const AssayFrame *frame = eval->frame;
    AssayVector *vector = assay_vector_new(eval->arena, ASSAY_TYPE_INTEGER, frame->n_rows);
    int64_t *units = ASSAY_ARENA_NEW0(eval->arena, int64_t, assay_lanes(frame->n_rows));

    for (size_t row = 0; row < frame->n_rows; row++)
        units[row] = frame->batch->records[row];
    vector->units = units;
    vector->valid = frame->all;
    return vector;
}

static const AssayPreparedNode *prepared_of(const AssayEval *eval, const AssayNode *node) {
    return &g_array_index(eval->frame->table->nodes, AssayPreparedNode, node->id);
}

static AssayVector *compute(AssayEval *eval, const AssayNode *node, const AssayMask *needed) {
    if (node->kind == ASSAY_NODE_FIELD_TEXT)
        return read_as_text(eval, prepared_of(eval, node)->reading);
    if (node->kind == ASSAY_NODE_RECORD)
        return number_records(eval);
    if (node->kind == ASSAY_NODE_SLOT) {
        g_assert(eval->fill_slot);
        return eval->fill_slot(eval, node, needed);
    }
    if (node->op == ASSAY_OP_AND || node->op == ASSAY_OP_OR)
        return eval_and_or(eval, node, needed);
    if (node->op == ASSAY_OP_CASE)
        return eval_case(eval, node, needed);
    if (node->op == ASSAY_OP_COALESCE)
        return eval_coalesce(eval, node, needed);

    const size_t n_args = node->op == ASSAY_OP_IN ? 1 : node->n_args; /* its list is prepared */
    AssayVector **args = ASSAY_ARENA_NEW(eval->arena, AssayVector *, n_args);
    for (size_t i = 0; i < n_args; i++) {
        if (!(args[i] = evaluate(eval, node->args[i], needed)))
            return NULL;
    }
    return assay_eval_call(eval, node, args, needed);
}

static AssayVector *evaluate(AssayEval *eval, const AssayNode *node, const AssayMask *needed) {
    AssayFrame *frame = eval->frame;
    const AssayPreparedNode *prepared = prepared_of(eval, node);

    if (node->kind == ASSAY_NODE_CONSTANT)
        return prepared->constant;
    if (node->kind == ASSAY_NODE_FIELD || node->kind == ASSAY_NODE_OPERAND)
        return assay_frame_vector(frame, prepared->reading);

    if (node->uses > 1 && !node->has_slots && !frame->computed[node->id] && !frame->is_unshareable[node->id]) {
        AssayEval for_all = {.frame = frame, .arena = &frame->kept};
        frame->computed[node->id] = compute(&for_all, node, &frame->all);
        frame->is_unshareable[node->id] = !frame->computed[node->id];
    }
    return frame->computed[node->id] ? frame->computed[node->id] : compute(eval, node, needed);
}

AssayVector *assay_eval_exactly(AssayEval *eval, const AssayNode *node, const AssayMask *needed) {
    AssayVector *vector = evaluate(eval, node, needed);
    if (!vector)
        return NULL;

    const AssayMask rows = assay_mask_and(needed, &vector->valid);
    const size_t row = assay_vector_find_long_number(vector, &rows);
    if (row == ASSAY_BATCH_ROWS)
        return vector;
    eval->fault = ASSAY_FAULT_DIGITS;
    eval->fault_row = row;
    return NULL;
}

bool assay_eval_all(AssayEval *eval, const GPtrArray *nodes, const AssayMask *needed, AssayVector **results) {
    for (guint i = 0; i < nodes->len; i++) {
        if (!(results[i] = assay_eval_exactly(eval, nodes->pdata[i], needed)))
            return false;
    }
    return true;
}

bool assay_eval_keep(AssayEval *eval, const AssayNode *node, bool wanted, AssayMask *rows) {
    if (!assay_mask_any(rows))
        return true;

    const AssayVector *result = evaluate(eval, node, rows);
    for (size_t w = 0; result && w < ASSAY_MASK_WORDS; w++)
        rows->words[w] &= result->valid.words[w] & (wanted ? result->truth.words[w] : ~result->truth.words[w]);
    return result != NULL;
}

bool assay_eval_filters(AssayEval *eval, const GPtrArray *nodes, AssayMask *rows) {
    for (guint i = 0; i < nodes->len; i++) {
        if (!assay_eval_keep(eval, nodes->pdata[i], true, rows))
            return false;
    }
    return true;
}
