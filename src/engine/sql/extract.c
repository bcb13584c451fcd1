#include "engine/sql/extract.h"

#include "engine/sql/budget.h"
#include "engine/sql/twins.h"

struct AssayExtract {
    AssayStep step;
    AssayTableRun *table;
    GPtrArray *filters;
    const AssayTwins *twins;
    GPtrArray *columns; /* their nodes */
    AssayFirstFault *faults;
    AssayBudget *made_texts; /* NULL if a feeder sees to the memory */
    AssayRows *rows;
    GPtrArray *indexes;
    pthread_mutex_t lock;
};

static void prepare(AssayStep *step, G_GNUC_UNUSED const AssayProgress *progress) {
    AssayExtract *extract = (AssayExtract *)step;

    extract->faults = g_new(AssayFirstFault, extract->columns->len);
    for (guint c = 0; c < extract->columns->len; c++)
        atomic_init(&extract->faults[c], ASSAY_NO_FAULT);
    if (extract->made_texts)
        assay_budget_allow(extract->made_texts, 0, assay_table_run_expect_records(extract->table));
}

/* Cells take no more memory than they do in their file, but what is made from them may. */
static bool makes_text(const AssayExtract *extract, size_t column) {
    const AssayNode *node = extract->columns->pdata[column];

    if (!extract->made_texts || !node || node->type != ASSAY_TYPE_TEXT)
        return false;
    if (node->kind == ASSAY_NODE_CALL && (node->op == ASSAY_OP_OR_EMPTY || node->op == ASSAY_OP_OR_NULL))
        node = node->args[0];
    return !assay_node_reads_field(node);
}

static bool has_room_for(const AssayExtract *extract, const AssayVector *texts, const AssayMask *rows) {
    const AssayMask filled = assay_mask_and(rows, &texts->valid);
    size_t size = 0;

    ASSAY_FOR_EACH_ROW (row, &filled)
        size += texts->texts[row * texts->step].length;
    return assay_budget_take_bytes(extract->made_texts, (int64_t)size);
}

/* A fault spoils only the rules that use this column, so the others go on. */
static AssayVector *compute_column(const AssayExtract *extract, AssayEval *eval, size_t column, const AssayMask *rows) {
    const bool is_charged = makes_text(extract, column);

    if (!is_charged || !assay_budget_has_run_out(extract->made_texts)) {
        AssayVector *vector = assay_eval_exactly(eval, extract->columns->pdata[column], rows);
        if (vector && (!is_charged || has_room_for(extract, vector, rows)))
            return vector;
        if (!vector)
            assay_note_fault(&extract->faults[column], eval->frame->batch->records[eval->fault_row], eval->fault);
        eval->fault = ASSAY_FAULT_NONE;
    }
    return assay_vector_new(eval->arena, assay_rows_type(extract->rows, column), eval->frame->n_rows);
}

size_t assay_extract_keep(const AssayExtract *extract, AssayEval *eval, const AssayMask *rows) {
    AssayVector **vectors = ASSAY_ARENA_NEW(eval->arena, AssayVector *, extract->columns->len);

    for (guint c = 1; c < extract->columns->len; c++)
        vectors[c - 1] = compute_column(extract, eval, c, rows);
    return assay_rows_add_batch(extract->rows, eval->frame->worker, eval->frame->batch->records, vectors, rows);
}

static void keep_records(AssayStep *step, AssayFrame *frame) {
    const AssayExtract *extract = (const AssayExtract *)step;
    AssayEval eval = {.frame = frame, .arena = &frame->scratch};
    AssayMask rows = extract->twins ? assay_twins_in(extract->twins, frame->batch) : frame->all;

    if (!extract->twins && !assay_eval_filters(&eval, extract->filters, &rows))
        assay_note_fault(extract->faults, frame->batch->records[eval.fault_row], eval.fault);
    else if (assay_mask_any(&rows))
        assay_extract_keep(extract, &eval, &rows);
}

static void gather(AssayStep *step, G_GNUC_UNUSED const AssayProgress *progress) {
    const AssayExtract *extract = (const AssayExtract *)step;

    if (extract->twins)
        atomic_store(extract->faults, assay_twins_fault(extract->twins));
    assay_rows_gather(extract->rows);
}

static void release(AssayStep *step) {
    g_clear_pointer(&((AssayExtract *)step)->indexes, g_ptr_array_unref);
    g_clear_pointer(&((AssayExtract *)step)->rows, assay_rows_free);
}

static void clear(AssayStep *step) {
    AssayExtract *extract = (AssayExtract *)step;

    release(step);
    g_clear_pointer(&extract->filters, g_ptr_array_unref);
    g_ptr_array_unref(extract->columns);
    g_free(extract->faults);
    g_free(extract->made_texts);
    pthread_mutex_destroy(&extract->lock);
}

static bool are_the_same(const GPtrArray *a, const GPtrArray *b) {
    return a->len == b->len && (a->len == 0 || memcmp(a->pdata, b->pdata, a->len * sizeof *a->pdata) == 0);
}

static bool has_begun(const AssayExtract *extract) {
    return extract->faults != NULL;
}

static AssayExtract *add_extract(const AssayStepClass *klass, AssayTableRun *table, unsigned n_workers) {
    AssayExtract *extract = (AssayExtract *)assay_step_new(klass, sizeof(AssayExtract), table, NULL);

    extract->table = table;
    extract->columns = g_ptr_array_new();
    extract->rows = assay_rows_new(n_workers);
    extract->indexes = g_ptr_array_new_with_free_func((GDestroyNotify)assay_row_index_free);
    pthread_mutex_init(&extract->lock, NULL);
    g_ptr_array_add(extract->columns, NULL);
    return extract;
}

AssayExtract *assay_extract_of(AssayTableRun *table, GPtrArray *filters, GPtrArray *twin_key, unsigned n_workers) {
    static const AssayStepClass klass = {
        .prepare = prepare, .consume = keep_records, .finish = gather, .release = release, .clear = clear};

    for (guint s = 0; !twin_key && s < table->steps->len; s++) {
        AssayExtract *known = table->steps->pdata[s];
        if (known->step.klass == &klass && !known->twins && !has_begun(known) && are_the_same(known->filters, filters))
            return known;
    }

    AssayExtract *extract = add_extract(&klass, table, n_workers);
    extract->filters = g_ptr_array_ref(filters);
    extract->made_texts = g_new0(AssayBudget, 1);
    assay_table_run_use_all(table, filters);
    if (twin_key) {
        extract->twins = assay_twins_new(table, filters, twin_key, n_workers);
        assay_step_await(&extract->step, table);
    }
    return extract;
}

AssayExtract *assay_extract_fed_by(AssayTableRun *table, const AssayStep *feeder, unsigned n_workers) {
    static const AssayStepClass klass = {.prepare = prepare, .finish = gather, .release = release, .clear = clear};
    AssayExtract *extract = add_extract(&klass, table, n_workers);

    assay_step_follow(&extract->step, feeder);
    return extract;
}

void assay_extract_drop_rows(const AssayExtract *extract) {
    assay_rows_drop_all(extract->rows);
}

const AssayStep *assay_extract_step(const AssayExtract *extract) {
    return &extract->step;
}

size_t assay_extract_column(AssayExtract *extract, const AssayNode *node) {
    guint column = 0;

    if (node->kind == ASSAY_NODE_RECORD || g_ptr_array_find(extract->columns, node, &column))
        return column;
    assay_table_run_use(extract->table, node);
    g_ptr_array_add(extract->columns, (AssayNode *)node);
    return assay_rows_add_column(extract->rows, node->type);
}

const AssayRows *assay_extract_rows(const AssayExtract *extract) {
    return extract->rows;
}

const AssayRowIndex *assay_extract_index(AssayExtract *extract, const size_t *columns, size_t n_columns,
                                         const AssayProgress *progress) {
    AssayRowIndex *index = NULL;

    pthread_mutex_lock(&extract->lock);
    for (guint i = 0; !index && i < extract->indexes->len; i++)
        index =
            assay_row_index_is_on(extract->indexes->pdata[i], columns, n_columns) ? extract->indexes->pdata[i] : NULL;
    if (!index)
        g_ptr_array_add(extract->indexes, index = assay_row_index_new(extract->rows, columns, n_columns, progress));
    pthread_mutex_unlock(&extract->lock);
    return index;
}

char *assay_extract_explain_fault(const AssayExtract *extract, size_t column) {
    if (makes_text(extract, column) && assay_budget_has_run_out(extract->made_texts))
        return assay_budget_explain(extract->made_texts);
    return assay_table_run_explain_fault(extract->table, atomic_load(&extract->faults[column]));
}
