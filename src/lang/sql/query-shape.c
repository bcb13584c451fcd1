#include "lang/sql/query-shape.h"

/* Each SELECT is computed inside the one around it, on the stack. */
enum { DEEPEST_NESTING = 8, MOST_PARTS = 64 };

const AssayFrom *assay_view_base(const AssayFrom *view, AssayRowUse use, GPtrArray *filters) {
    if (!view->query)
        return view;

    const bool is_base = assay_query_is_summary(view->query, use);
    const AssayFrom *base = is_base ? view : assay_view_base(view->query->from, use, filters);
    assay_expr_split_and(is_base ? view->query->having : view->query->where, filters);
    return base;
}

typedef struct {
    const AssayFrom *source;
    bool is_found;
} Mention;

static void note_mention(const AssayExpr *expr, void *data) {
    Mention *mention = data;
    mention->is_found |= expr->query || expr->from == mention->source;
}

bool assay_expr_find_key_side(const AssayExpr *condition, const AssayFrom *source, size_t *side) {
    for (*side = 0; condition->kind == ASSAY_EXPR_CALL && condition->op == ASSAY_OP_EQUAL && *side < 2; ++*side) {
        Mention mention = {source, false};
        assay_expr_walk(condition->args[1 - *side], note_mention, &mention);
        if (!mention.is_found && assay_expr_only_source(condition->args[*side]) == source)
            return true;
    }
    return false;
}

typedef struct {
    unsigned depth;
    bool may_look_up;
    bool fits;
} Test;

static bool is_view(const AssayFrom *from, AssayRowUse use, unsigned depth);
static bool expr_fits(const AssayExpr *expr, unsigned depth, bool may_look_up);

static bool parts_fit(const AssayQuery *query, unsigned depth, bool may_look_up) {
    if (depth > DEEPEST_NESTING || query->kind != ASSAY_QUERY_SELECT || !query->from || assay_query_is_cut(query) ||
        !expr_fits(query->where, depth, may_look_up))
        return false;
    for (size_t c = 0; c < query->outputs->len; c++) {
        if (assay_query_output(query, c)->is_used && !expr_fits(assay_query_output(query, c)->expr, depth, may_look_up))
            return false;
    }
    return true;
}

static bool select_fits(const AssayQuery *query, unsigned depth) {
    return assay_query_is_plain(query) && parts_fit(query, depth, true);
}

/* The others take a time that may grow with the square of the rows, so they need SQLite's budget. */
static bool window_fits(const AssayExpr *call) {
    const AssayAggregation *window = call->aggregation;
    const bool has_first_row = window->start == -ASSAY_FRAME_UNBOUNDED;
    const bool has_last_row = window->end == ASSAY_FRAME_UNBOUNDED ||
                              (window->end == 0 && window->unit != ASSAY_FRAME_ROWS && window->window_order->len == 0);

    if (call->op >= ASSAY_OP_MIN && call->op <= ASSAY_OP_BOOL_OR)
        return has_first_row;
    if (call->op >= ASSAY_OP_STRING_AGG && call->op <= ASSAY_OP_PERCENTILE_DISC)
        return has_first_row && has_last_row && call->op != ASSAY_OP_STRING_AGG;
    return true;
}

static bool summary_fits(const AssayQuery *query, AssayRowUse use, unsigned depth) {
    bool fits =
        query->is_grouped + (query->windows->len > 0) + (query->is_distinct && use == ASSAY_ROWS_COUNTED) == 1 &&
        expr_fits(query->having, depth, false) && (query->windows->len == 0 || assay_query_partition(query));

    for (guint g = 0; fits && g < query->group->len; g++)
        fits = expr_fits(query->group->pdata[g], depth, false);
    for (guint w = 0; fits && w < query->windows->len; w++)
        fits = window_fits(query->windows->pdata[w]) && expr_fits(query->windows->pdata[w], depth, false);
    return fits && is_view(query->from, ASSAY_ROWS_COUNTED, depth);
}

static bool selects_from_view(const AssayQuery *query, AssayRowUse use, unsigned depth) {
    return query->correlations->len == 0 && (use == ASSAY_ROWS_SOUGHT || query->order->len == 0) &&
           parts_fit(query, depth, false) &&
           (assay_query_is_summary(query, use) ? summary_fits(query, use, depth) : is_view(query->from, use, depth));
}

static bool is_view(const AssayFrom *from, AssayRowUse use, unsigned depth) {
    return from->kind == ASSAY_FROM_TABLE || (from->query && selects_from_view(from->query, use, depth + 1));
}

bool assay_query_is_view(const AssayQuery *query, AssayRowUse use) {
    return selects_from_view(query, use, 0);
}

static void note_outer_field(const AssayExpr *expr, void *data) {
    Mention *outer = data;
    outer->is_found |= expr->from && expr->from != outer->source;
}

static void note_outer_aggregate(const AssayExpr *expr, void *outer) {
    if (expr->aggregation)
        assay_expr_walk(expr, note_outer_field, outer);
}

/* Such a SELECT can be computed for all records at once, as groups by its keys. */
static bool aggregates_by_keys(const AssayQuery *query, unsigned depth) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    Mention outer = {query->from, false};
    size_t side = 0;

    if (!query->is_grouped || query->group->len > 0 || query->having || query->windows->len > 0 ||
        !parts_fit(query, depth, false))
        return false;
    assay_expr_walk(assay_query_output(query, 0)->expr, note_outer_aggregate, &outer);
    assay_expr_split_and(query->where, parts);
    for (guint p = 0; p < parts->len; p++) {
        if (!assay_expr_find_key_side(parts->pdata[p], query->from, &side))
            assay_expr_walk(parts->pdata[p], note_outer_field, &outer);
    }
    return !outer.is_found && is_view(query->from, ASSAY_ROWS_COUNTED, depth);
}

static bool sub_select_fits(const AssayExpr *expr, unsigned depth) {
    const AssayQuery *query = expr->query;

    if (expr->op == ASSAY_OP_EXISTS)
        return select_fits(query, depth) && is_view(query->from, ASSAY_ROWS_SOUGHT, depth);
    if (expr->op == ASSAY_OP_IN_QUERY)
        return expr->n_args == 1 && selects_from_view(query, ASSAY_ROWS_SOUGHT, depth);
    return selects_from_view(query, ASSAY_ROWS_COUNTED, depth) || aggregates_by_keys(query, depth) ||
           (!query->is_distinct && select_fits(query, depth) && is_view(query->from, ASSAY_ROWS_COUNTED, depth));
}

static void test_node(const AssayExpr *expr, void *data) {
    Test *test = data;

    if (expr->query && test->fits)
        test->fits = test->may_look_up && sub_select_fits(expr, test->depth + 1);
}

static bool expr_fits(const AssayExpr *expr, unsigned depth, bool may_look_up) {
    Test test = {depth, may_look_up, true};

    if (expr)
        assay_expr_walk(expr, test_node, &test);
    return test.fits;
}

static bool holds(const AssayFrom *tree, const AssayFrom *source) {
    return tree->left ? holds(tree->left, source) || holds(tree->right, source) : tree == source;
}

typedef struct {
    GArray *parts;
    unsigned depth;
} Walk;

static bool add_select(Walk walk, const AssayQuery *query, size_t record);

static bool add_source(Walk walk, const AssayFrom *from, const AssayExpr *record, AssayExpr *where) {
    if (!from->left)
        return from->query ? add_select((Walk){walk.parts, walk.depth + 1}, from->query, record->symbol)
                           : from->kind == ASSAY_FROM_TABLE;

    const bool is_on_left = holds(from->left, record->from);
    const bool is_inner = from->join == ASSAY_JOIN_INNER;
    const AssayShapePart part = {is_on_left ? from->right : from->left, from->on, is_inner ? where : NULL, !is_inner};
    if ((!is_inner && from->join != (is_on_left ? ASSAY_JOIN_LEFT : ASSAY_JOIN_RIGHT)) ||
        !is_view(part.joined, ASSAY_ROWS_SOUGHT, walk.depth) || !expr_fits(from->on, walk.depth, true) ||
        !add_source(walk, is_on_left ? from->left : from->right, record, where))
        return false;
    return g_array_append_val(walk.parts, part)->len <= MOST_PARTS;
}

static bool add_select(Walk walk, const AssayQuery *query, size_t record) {
    const AssayExpr *output = assay_query_output(query, record)->expr;
    const AssayShapePart filter = {.condition = query->where};

    if (!output->from || !select_fits(query, walk.depth) || !add_source(walk, query->from, output, query->where))
        return false;
    g_array_append_val(walk.parts, filter);
    return true;
}

GArray *assay_statement_lookup_shape(const AssayStatement *statement, size_t record) {
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(AssayShapePart));
    return add_select((Walk){parts, 0}, statement->root, record) ? g_steal_pointer(&parts) : NULL;
}
