#include "lang/sql/query-shape.h"

/* Each SELECT is computed inside the one around it, on the stack. */
enum { DEEPEST_NESTING = 8, MOST_PARTS = 64 };

const AssayFrom *assay_view_base(const AssayFrom *view, AssayRowUse use, GPtrArray *filters) {
    if (!view->query)
        return view;

    const bool is_base = assay_query_is_summary(view->query, use);
    const AssayFrom *base = is_base ? view : assay_view_base(view->query->from, use, filters);
    if (view->query->windows->len == 0) /* or else they come before the windows */
        assay_expr_split_and(is_base ? view->query->having : view->query->where, filters);
    return base;
}

const AssayFrom *assay_view_first_table(const AssayFrom *view) {
    while (view->left || view->query)
        view = view->left ? view->left : view->query->from;
    return view;
}

static bool may_depend_on(const AssayExpr *expr, const void *source) {
    return expr->query || expr->from == source;
}

bool assay_expr_find_key_side(const AssayExpr *condition, const AssayFrom *source, size_t *side) {
    for (*side = 0; assay_expr_is_call(condition, ASSAY_OP_EQUAL) && *side < 2; ++*side) {
        if (!assay_expr_any(condition->args[1 - *side], may_depend_on, source) &&
            assay_expr_only_source(condition->args[*side]) == source)
            return true;
    }
    return false;
}

static bool is_view(const AssayFrom *from, AssayRowUse use, unsigned depth);
static bool expr_fits(const AssayExpr *expr, unsigned depth, bool may_look_up);

static bool outputs_fit(const AssayQuery *query, unsigned depth, bool may_look_up) {
    if (depth > DEEPEST_NESTING || query->kind != ASSAY_QUERY_SELECT || !query->from || assay_query_is_cut(query))
        return false;
    for (size_t c = 0; c < query->outputs->len; c++) {
        if (assay_query_output(query, c)->is_used && !expr_fits(assay_query_output(query, c)->expr, depth, may_look_up))
            return false;
    }
    return true;
}

static bool select_fits(const AssayQuery *query, unsigned depth) {
    return assay_query_is_plain(query) && outputs_fit(query, depth, true) && expr_fits(query->where, depth, true);
}

/* The others take a time that may grow with the square of the rows, so they need SQLite's budget. */
static bool window_fits(const AssayExpr *call) {
    const AssayAggregation *window = call->aggregation;
    const bool has_first_row = window->start == -ASSAY_FRAME_UNBOUNDED;
    const bool has_last_row = window->end == ASSAY_FRAME_UNBOUNDED ||
                              (window->end == 0 && window->unit != ASSAY_FRAME_ROWS && window->window_order->len == 0);

    if (assay_op_seeks_extreme(call->op))
        return has_first_row;
    if (assay_op_collects(call->op))
        return has_first_row && has_last_row && call->op != ASSAY_OP_STRING_AGG;
    return true;
}

static bool summary_fits(const AssayQuery *query, AssayRowUse use, unsigned depth) {
    g_autoptr(GPtrArray) partitions = assay_query_list_partitions(query);
    bool fits =
        (use == ASSAY_ROWS_SOUGHT || !query->is_distinct || !assay_query_is_summary(query, ASSAY_ROWS_SOUGHT)) &&
        partitions->len <= DEEPEST_NESTING && expr_fits(query->having, depth, false);

    for (guint g = 0; fits && g < query->group->len; g++)
        fits = expr_fits(query->group->pdata[g], depth, false);
    for (guint w = 0; fits && w < query->windows->len; w++)
        fits = window_fits(query->windows->pdata[w]) && expr_fits(query->windows->pdata[w], depth, false);
    return fits;
}

static bool stands_alone(const AssayQuery *query, AssayRowUse use) {
    return query->correlations->len == 0 && (use == ASSAY_ROWS_SOUGHT || query->order->len == 0);
}

static bool looks_up(const AssayQuery *query, unsigned depth);

static bool selects_from_view(const AssayQuery *query, AssayRowUse use, unsigned depth) {
    const bool is_summary = assay_query_is_summary(query, use);

    if (!stands_alone(query, use) || !outputs_fit(query, depth, false) ||
        (is_summary && !summary_fits(query, use, depth)))
        return false;
    return (expr_fits(query->where, depth, false) &&
            is_view(query->from, is_summary ? MAX(use, ASSAY_ROWS_COUNTED) : use, depth)) ||
           (use == ASSAY_ROWS_KEPT && looks_up(query, depth));
}

static bool is_view(const AssayFrom *from, AssayRowUse use, unsigned depth) {
    return from->kind == ASSAY_FROM_TABLE || (from->query && selects_from_view(from->query, use, depth + 1));
}

bool assay_query_is_view(const AssayQuery *query, AssayRowUse use) {
    return selects_from_view(query, use, 0);
}

static bool is_field_outside(const AssayExpr *expr, const void *tree) {
    return expr->from && !assay_from_holds(tree, expr->from);
}

static bool aggregates_fields_outside(const AssayExpr *expr, const void *tree) {
    return expr->aggregation && assay_expr_any(expr, is_field_outside, tree);
}

/* Such a SELECT can be computed for all records at once, as groups by its keys. */
static bool aggregates_by_keys(const AssayQuery *query, unsigned depth) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    size_t side = 0;

    if (!query->is_grouped || query->group->len > 0 || query->having || query->windows->len > 0 ||
        !outputs_fit(query, depth, false) || !expr_fits(query->where, depth, false) ||
        assay_expr_any(assay_query_output(query, 0)->expr, aggregates_fields_outside, query->from))
        return false;
    assay_expr_split_and(query->where, parts);
    for (guint p = 0; p < parts->len; p++) {
        if (!assay_expr_find_key_side(parts->pdata[p], query->from, &side) &&
            assay_expr_any(parts->pdata[p], is_field_outside, query->from))
            return false;
    }
    return is_view(query->from, ASSAY_ROWS_COUNTED, depth);
}

static bool sub_select_fits(const AssayExpr *expr, unsigned depth) {
    const AssayQuery *query = expr->query;

    if (expr->op == ASSAY_OP_EXISTS)
        return select_fits(query, depth) && is_view(query->from, ASSAY_ROWS_SOUGHT, depth);
    if (expr->op == ASSAY_OP_IN_QUERY)
        return expr->n_args <= ASSAY_MOST_PARTS_BEFORE_IN && selects_from_view(query, ASSAY_ROWS_SOUGHT, depth);
    return selects_from_view(query, ASSAY_ROWS_COUNTED, depth) || aggregates_by_keys(query, depth) ||
           (!query->is_distinct && select_fits(query, depth) && is_view(query->from, ASSAY_ROWS_COUNTED, depth));
}

static bool is_unfit_sub_select(const AssayExpr *expr, const void *depth) {
    return expr->query && !sub_select_fits(expr, *(const unsigned *)depth + 1);
}

static bool expr_fits(const AssayExpr *expr, unsigned depth, bool may_look_up) {
    return !expr ||
           !(may_look_up ? assay_expr_any(expr, is_unfit_sub_select, &depth) : assay_expr_has_sub_select(expr));
}

typedef struct {
    GArray *parts;
    AssayRowUse use;
    unsigned depth;
} Walk;

static void clear_part(void *part) {
    g_clear_pointer(&((AssayShapePart *)part)->filters, g_ptr_array_unref);
}

static GArray *new_parts(void) {
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(AssayShapePart));

    g_array_set_clear_func(parts, clear_part);
    return parts;
}

/* Whether a condition gives the source a key. With a tree, the key must come from there. */
static bool has_key(const GPtrArray *conditions, const AssayFrom *source, const AssayFrom *tree) {
    size_t side = 0;

    for (guint c = 0; c < conditions->len; c++) {
        const AssayExpr *condition = conditions->pdata[c];
        if (assay_expr_find_key_side(condition, source, &side) && !assay_expr_only_source(condition) &&
            !(tree && assay_expr_any(condition->args[1 - side], is_field_outside, tree)))
            return true;
    }
    return false;
}

/* SQLite does better where another order of the joins gives a key, and does not keep every pair where none does. */
static bool is_in_good_order(Walk walk, const AssayShapePart *part, const AssayFrom *before) {
    g_autoptr(GPtrArray) conditions = part->filters ? g_ptr_array_copy(part->filters, NULL, NULL) : g_ptr_array_new();

    assay_expr_split_and(part->condition, conditions);
    return has_key(conditions, part->joined, before) ||
           (part->joined->query && assay_query_gives_one_row(part->joined->query)) ||
           (walk.use == ASSAY_ROWS_SOUGHT && !has_key(conditions, part->joined, NULL));
}

static bool add_select(Walk walk, const AssayQuery *query, size_t record);

/* Without a `record`, the first table leads. */
static bool add_source(Walk walk, const AssayFrom *from, const AssayExpr *record, GPtrArray *hints) {
    if (!from->left)
        return from->query ? add_select((Walk){walk.parts, walk.use, walk.depth + 1}, from->query,
                                        record ? record->symbol : SIZE_MAX)
                           : from->kind == ASSAY_FROM_TABLE;

    const bool is_on_left = !record || assay_from_holds(from->left, record->from);
    const bool is_inner = from->join == ASSAY_JOIN_INNER;
    const AssayFrom *before = is_on_left ? from->left : from->right;
    AssayShapePart part = {is_on_left ? from->right : from->left, from->on, is_inner ? hints : NULL, !is_inner};
    if ((!is_inner && from->join != (is_on_left ? ASSAY_JOIN_LEFT : ASSAY_JOIN_RIGHT)) ||
        !is_view(part.joined, walk.use, walk.depth) || !expr_fits(from->on, walk.depth, true) ||
        !is_in_good_order(walk, &part, before) || !add_source(walk, before, record, hints))
        return false;
    if (part.filters)
        g_ptr_array_ref(part.filters);
    return g_array_append_val(walk.parts, part)->len <= MOST_PARTS;
}

static bool add_filtered(Walk walk, const AssayFrom *from, const AssayExpr *record, GPtrArray *filters) {
    if (!add_source(walk, from, record, filters))
        return false;
    g_array_set_size(walk.parts, walk.parts->len + 1);
    g_array_index(walk.parts, AssayShapePart, walk.parts->len - 1) =
        (AssayShapePart){.filters = g_ptr_array_ref(filters)};
    return true;
}

static bool add_rows(Walk walk, const AssayQuery *query, const AssayExpr *record) {
    g_autoptr(GPtrArray) filters = g_ptr_array_new();

    assay_expr_split_and(query->where, filters);
    return expr_fits(query->where, walk.depth, true) && add_filtered(walk, query->from, record, filters);
}

static bool add_select(Walk walk, const AssayQuery *query, size_t record) {
    const AssayExpr *output = record == SIZE_MAX ? NULL : assay_query_output(query, record)->expr;

    return (!output || output->from) && stands_alone(query, walk.use) && !assay_query_is_summary(query, walk.use) &&
           outputs_fit(query, walk.depth, output != NULL) && add_rows(walk, query, output);
}

static bool looks_up(const AssayQuery *query, unsigned depth) {
    g_autoptr(GArray) parts = new_parts();
    return add_rows((Walk){parts, ASSAY_ROWS_COUNTED, depth}, query, NULL);
}

GArray *assay_statement_lookup_shape(const AssayStatement *statement, size_t record) {
    g_autoptr(GArray) parts = new_parts();
    return add_select((Walk){parts, ASSAY_ROWS_SOUGHT}, statement->root, record) ? g_steal_pointer(&parts) : NULL;
}

GArray *assay_view_lookup_shape(const AssayFrom *base, GPtrArray *filters) {
    GArray *parts = new_parts();
    const bool fits = add_filtered((Walk){parts, ASSAY_ROWS_COUNTED}, base, NULL, filters);

    g_assert(fits);
    return parts;
}
