/* Leads a statement's names to the cells of the run's tables. */
#include "base/error.h"
#include "engine/sql/lookups.h"

AssayLowering assay_lowering_for(AssayQueryRun *query, const AssayFrom *view, AssayRowUse use, GPtrArray *filters) {
    const AssayFrom *base = assay_view_base(view, use, filters);

    if (base->query)
        return assay_lowering_for_summary(query, base->query, use);

    AssayTableRun *table = query->run->tables->pdata[assay_view_first_table(base)->table];
    return (AssayLowering){query, table, g_hash_table_new(NULL, NULL), .origin = table,
                           .base = use == ASSAY_ROWS_KEPT ? base : NULL};
}

void assay_lowering_clear(AssayLowering *lowering) {
    g_hash_table_unref(lowering->nodes);
    g_clear_pointer(&lowering->summarised, assay_summarised_free);
    g_clear_pointer(&lowering->planner, assay_planner_free);
}

const AssayNode *assay_sql_cell(const AssayTableRun *table, size_t place, AssayType type) {
    const AssaySqlView view = table->conventions.profile->sql_view;
    const bool is_text = view != ASSAY_SQL_SEES_TYPES && type == ASSAY_TYPE_TEXT;
    const bool is_plain = assay_table_field(table->table, place)->type == ASSAY_FIELD_TEXT &&
                          !assay_table_field(table->table, place)->link;
    const AssayNode *cell = assay_program_leaf(
        table->program, is_text && !is_plain ? ASSAY_NODE_FIELD_TEXT : ASSAY_NODE_FIELD, type, place);

    if (view != ASSAY_SQL_SEES_TEXT && (is_text || is_plain))
        return cell;
    return assay_program_call(table->program, is_text ? ASSAY_OP_OR_EMPTY : ASSAY_OP_OR_NULL, type, &cell, 1, NULL);
}

const AssayNode *assay_lowering_add_column(AssayLowering *lowering, const AssayFrom *from, size_t column) {
    const AssayFromColumn *named = assay_from_column(from, column);

    if (named->computed || from->query)
        return assay_lowering_add(lowering,
                                  named->computed ? named->computed : assay_query_output(from->query, column)->expr);
    return column == 0 ? assay_program_leaf(lowering->table->program, ASSAY_NODE_RECORD, ASSAY_TYPE_INTEGER, 0)
                       : assay_sql_cell(lowering->table, column - 1, named->type);
}

const AssayNode *assay_lowering_resolve(AssayLowering *lowering, const AssayExpr *leaf) {
    const AssayNode *found = lowering->look_up ? lowering->look_up(lowering, leaf) : NULL;
    return found ? found : assay_lowering_add_column(lowering, leaf->from, leaf->symbol);
}

static const AssayNode *resolve(const AssayExpr *expr, void *lowering) {
    return assay_lowering_resolve(lowering, expr);
}

const AssayNode *assay_lowering_add(AssayLowering *lowering, const AssayExpr *expr) {
    AssayProgram *program = lowering->table->program;
    AssayProblem *problem = &lowering->query->problem;
    const AssayNode *node = g_hash_table_lookup(lowering->nodes, expr);

    if (!node && (node = assay_program_add_sql(program, expr, resolve, lowering, problem)) &&
        node->size > ASSAY_LARGEST_NODE)
        assay_problem_set(problem, expr->span, _("This is too intricate."));
    if (!node || problem->message)
        node = assay_program_constant(program,
                                      (AssayValue){expr->wanted ? expr->wanted : ASSAY_TYPE_TEXT, .is_null = true});
    g_hash_table_insert(lowering->nodes, (AssayExpr *)expr, (AssayNode *)node);
    return node;
}

static GPtrArray *add_all(AssayLowering *lowering, const GPtrArray *exprs) {
    GPtrArray *nodes = g_ptr_array_new();

    for (guint i = 0; i < exprs->len; i++)
        g_ptr_array_add(nodes, (AssayNode *)assay_lowering_add(lowering, exprs->pdata[i]));
    return nodes;
}

/* Twins take a second pass, so they are only for rows that are kept. */
static AssayExtract *extract_rows(AssayLowering *lowering, GPtrArray *filters, const GPtrArray *twin_key) {
    bool looks_up = lowering->base && lowering->base->left;

    for (guint f = 0; f < filters->len; f++)
        looks_up |= assay_expr_has_sub_select(filters->pdata[f]);
    if (looks_up)
        return assay_lowering_join(lowering, filters);

    g_autoptr(GPtrArray) tests = add_all(lowering, filters);
    g_autoptr(GPtrArray) key = twin_key && lowering->base ? add_all(lowering, twin_key) : NULL;
    return assay_extract_of(lowering->table, tests, key, lowering->query->run->n_workers);
}

AssayExtract *assay_lowering_extract(AssayLowering *lowering, GPtrArray *filters, const GPtrArray *twin_key) {
    const AssayExtractColumn records = {extract_rows(lowering, filters, twin_key), 0};

    g_array_append_val(lowering->query->inputs, records);
    return records.extract;
}

size_t assay_query_run_read(AssayQueryRun *query, AssayExtract *extract, const AssayNode *node) {
    const AssayExtractColumn input = {extract, assay_extract_column(extract, node)};

    g_array_append_val(query->inputs, input);
    return input.column;
}
