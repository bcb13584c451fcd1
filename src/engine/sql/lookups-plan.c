/* Sorts each condition into one of three: it filters the extract, it is a key, or it is tried on every match. */
#include "engine/sql/lookups.h"

/* A view that is looked into. */
typedef struct {
    AssayLowering lowering;
    AssayProbe *probe;
} View;

struct AssayPlanner {
    AssayLowering *lowering;
    AssayStep *step;
    AssayLookups *lookups;
    GPtrArray *views;
    GHashTable *by_source;
    GHashTable *to_come; /* the sources that are joined later */
    GHashTable *answers; /* the node of each sub-select */
    View *aggregated;    /* whose aggregates are in hand */
};

static void free_probe(AssayProbe *probe) {
    g_array_unref(probe->columns);
    g_ptr_array_unref(probe->keys);
    g_ptr_array_unref(probe->conditions);
    g_ptr_array_unref(probe->filters);
    g_free(probe);
}

void assay_lookups_free(AssayLookups *lookups) {
    g_ptr_array_unref(lookups->filters);
    g_ptr_array_unref(lookups->joins);
    g_ptr_array_unref(lookups->probes);
    g_array_unref(lookups->slots);
    g_ptr_array_unref(lookups->kept);
    g_free(lookups);
}

static void free_view(View *view) {
    assay_lowering_clear(&view->lowering);
    g_free(view);
}

static const AssayNode *add_node(AssayPlanner *planner, GPtrArray *nodes, const AssayExpr *expr) {
    const AssayNode *node = assay_lowering_add(planner->lowering, expr);

    assay_table_run_use(planner->lowering->table, node);
    if (nodes)
        g_ptr_array_add(nodes, (AssayNode *)node);
    return node;
}

static bool is_joined_later(const AssayExpr *expr, const void *planner) {
    return g_hash_table_contains(((const AssayPlanner *)planner)->to_come, expr->from);
}

/* Which side of an equality is the view's, if the other can be computed before the view is looked into. */
static bool find_key_side(const AssayPlanner *planner, const AssayFrom *joined, const AssayExpr *condition,
                          size_t *side) {
    return !assay_expr_any(condition, is_joined_later, planner) && assay_expr_find_key_side(condition, joined, side);
}

static void add_key(AssayPlanner *planner, View *view, const AssayExpr *theirs, const AssayExpr *ours) {
    const size_t column = assay_query_run_read(planner->lowering->query, view->probe->extract,
                                               assay_lowering_add(&view->lowering, theirs));

    g_array_append_val(view->probe->columns, column);
    add_node(planner, view->probe->keys, ours);
}

/* It takes over the lowering. */
static View *add_view(AssayPlanner *planner, AssayProbeKind kind, AssayLowering lowering, GPtrArray *filters) {
    View *view = g_new(View, 1);

    *view = (View){lowering, g_new(AssayProbe, 1)};
    *view->probe = (AssayProbe){kind,
                                planner->lookups->probes->len,
                                assay_lowering_extract(&view->lowering, filters, NULL),
                                g_array_new(FALSE, FALSE, sizeof(size_t)),
                                g_ptr_array_new(),
                                g_ptr_array_new(),
                                g_ptr_array_new()};
    g_ptr_array_add(planner->lookups->probes, view->probe);
    g_ptr_array_add(planner->views, view);
    assay_step_await(planner->step, lowering.origin);
    return view;
}

/* For a sub-select that is a view as a whole. */
static View *add_query(AssayPlanner *planner, AssayProbeKind kind, AssayRowUse use, AssayQuery *query) {
    g_autoptr(GPtrArray) filters = g_ptr_array_new();
    const AssayLowering lowering =
        assay_lowering_for(planner->lowering->query, &(AssayFrom){.query = query}, use, filters);

    return add_view(planner, kind, lowering, filters);
}

/* The part's filters hold for every row in the end, and are tried again there. */
static AssayProbe *add_probe(AssayPlanner *planner, AssayProbeKind kind, AssayRowUse use, const AssayShapePart *join) {
    const AssayFrom *joined = join->joined;
    g_autoptr(GPtrArray) filters = g_ptr_array_new();
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    const AssayLowering lowering = assay_lowering_for(planner->lowering->query, joined, use, filters);

    assay_expr_split_and(join->condition, parts);
    const guint n_conditions = parts->len;
    if (join->filters)
        g_ptr_array_extend(parts, join->filters, NULL, NULL);
    for (guint p = 0; p < parts->len; p++) {
        if (assay_expr_only_source(parts->pdata[p]) == joined)
            g_ptr_array_add(filters, parts->pdata[p]);
    }

    View *view = add_view(planner, kind, lowering, filters);
    g_hash_table_remove(planner->to_come, joined);
    g_hash_table_insert(planner->by_source, (AssayFrom *)joined, view);
    for (guint p = 0; p < parts->len; p++) {
        const AssayExpr *part = parts->pdata[p];
        size_t side = 0;
        if (g_ptr_array_find(filters, part, NULL))
            continue;
        if (find_key_side(planner, joined, part, &side))
            add_key(planner, view, part->args[side], part->args[1 - side]);
        else if (p < n_conditions)
            add_node(planner, view->probe->conditions, part);
    }
    return view->probe;
}

static const AssayNode *add_slot(const AssayPlanner *planner, AssayType type, AssaySlot slot) {
    GArray *slots = g_array_append_val(planner->lookups->slots, slot);
    return assay_program_leaf(planner->lowering->table->program, ASSAY_NODE_SLOT, type, slots->len - 1);
}

/* A value of the view's match in hand. */
static const AssayNode *read_match(const AssayPlanner *planner, const View *view, const AssayNode *value) {
    const size_t column = assay_query_run_read(planner->lowering->query, view->probe->extract, value);
    return add_slot(planner, value->type, (AssaySlot){view->probe, column});
}

static const AssayProbe *add_membership(AssayPlanner *planner, const AssayExpr *test) {
    View *view = add_query(planner, ASSAY_PROBE_IN, ASSAY_ROWS_SOUGHT, test->query);

    for (size_t i = 0; i < test->n_args; i++)
        add_key(planner, view, assay_query_output(test->query, i)->expr, test->args[i]);
    return view->probe;
}

static View *add_aggregates(AssayPlanner *planner, const AssayQuery *query) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();
    g_autoptr(GPtrArray) filters = g_ptr_array_new();
    g_autoptr(GPtrArray) theirs = g_ptr_array_new();
    g_autoptr(GPtrArray) ours = g_ptr_array_new();
    g_autoptr(GPtrArray) none = g_ptr_array_new();

    assay_expr_split_and(query->where, parts);
    for (guint p = 0; p < parts->len; p++) {
        AssayExpr *part = parts->pdata[p];
        size_t side = 0;
        if (assay_expr_only_source(part) != query->from && assay_expr_find_key_side(part, query->from, &side)) {
            g_ptr_array_add(theirs, part->args[side]);
            g_ptr_array_add(ours, part->args[1 - side]);
        } else {
            g_ptr_array_add(filters, part);
        }
    }

    View *view = add_view(planner, ASSAY_PROBE_AGGREGATE,
                          assay_lowering_for_groups(planner->lowering->query, query->from, filters, theirs), none);
    for (guint k = 0; k < theirs->len; k++)
        add_key(planner, view, theirs->pdata[k], ours->pdata[k]);
    return view;
}

/* Without a match there is no group, and so nothing to count. */
static const AssayNode *read_aggregate(const AssayPlanner *planner, const AssayExpr *call) {
    AssayProgram *program = planner->lowering->table->program;
    AssayLowering *groups = &planner->aggregated->lowering;
    const AssayNode *args[] = {read_match(planner, planner->aggregated, groups->look_up(groups, call)),
                               assay_program_constant(program, (AssayValue){ASSAY_TYPE_INTEGER})};

    return call->op == ASSAY_OP_COUNT ? assay_program_call(program, ASSAY_OP_COALESCE, call->type, args, 2, NULL)
                                      : args[0];
}

static const AssayProbe *add_value(AssayPlanner *planner, AssayQuery *query) {
    const AssayExpr *output = assay_query_output(query, 0)->expr;

    if (assay_query_is_view(query, ASSAY_ROWS_COUNTED)) {
        View *view = add_query(planner, ASSAY_PROBE_VALUE, ASSAY_ROWS_COUNTED, query);
        view->probe->value = read_match(planner, view, assay_lowering_add(&view->lowering, output));
        assay_table_run_use(planner->lowering->table, view->probe->value);
        return view->probe;
    }

    View *const outer = planner->aggregated;
    planner->aggregated = query->is_grouped ? add_aggregates(planner, query) : NULL;
    AssayProbe *probe = planner->aggregated ? planner->aggregated->probe
                                            : add_probe(planner, ASSAY_PROBE_VALUE, ASSAY_ROWS_COUNTED,
                                                        &(AssayShapePart){query->from, query->where});
    probe->value = add_node(planner, NULL, output);
    planner->aggregated = outer;
    return probe;
}

/* Once for each, since the nodes of its conditions are tied to its probe. */
static const AssayNode *add_sub_select(AssayPlanner *planner, const AssayExpr *expr) {
    const AssayNode *answer = g_hash_table_lookup(planner->answers, expr);
    const AssayProbe *probe = NULL;

    if (answer)
        return answer;
    if (expr->op == ASSAY_OP_EXISTS)
        probe = add_probe(planner, ASSAY_PROBE_EXISTS, ASSAY_ROWS_SOUGHT,
                          &(AssayShapePart){expr->query->from, expr->query->where});
    else
        probe = expr->op == ASSAY_OP_SUBQUERY ? add_value(planner, expr->query) : add_membership(planner, expr);
    answer = add_slot(planner, expr->type, (AssaySlot){probe, SIZE_MAX});
    g_hash_table_insert(planner->answers, (AssayExpr *)expr, (AssayNode *)answer);
    return answer;
}

static const AssayNode *look_up(AssayLowering *lowering, const AssayExpr *expr) {
    AssayPlanner *planner = lowering->planner;
    View *view = g_hash_table_lookup(planner->by_source, expr->from);

    if (view)
        return read_match(planner, view, assay_lowering_add_column(&view->lowering, expr->from, expr->symbol));
    if (expr->aggregation)
        return read_aggregate(planner, expr);
    return expr->query ? add_sub_select(planner, expr) : NULL;
}

/* What looks at the record alone goes first, so that few records are left to look up. */
static void add_filters(AssayPlanner *planner, const GPtrArray *parts) {
    const AssayLookups *lookups = planner->lookups;
    const GPtrArray *joins = lookups->joins;

    for (guint p = 0; p < parts->len; p++) {
        const AssayNode *node = add_node(planner, NULL, parts->pdata[p]);
        g_ptr_array_add(node->has_slots && joins->len > 0 ? ((AssayProbe *)joins->pdata[joins->len - 1])->filters
                                                          : lookups->filters,
                        (AssayNode *)node);
    }
}

void assay_planner_free(AssayPlanner *planner) {
    g_ptr_array_unref(planner->views);
    g_hash_table_unref(planner->by_source);
    g_hash_table_unref(planner->to_come);
    g_hash_table_unref(planner->answers);
    g_free(planner);
}

AssayLookups *assay_lookups_plan(AssayLowering *lowering, const GArray *parts, AssayRowUse use, AssayStep *step) {
    AssayLookups *lookups = g_new(AssayLookups, 1);
    AssayPlanner *planner = lowering->planner = g_new(AssayPlanner, 1);

    *lookups = (AssayLookups){lowering->query,
                              g_ptr_array_new(),
                              g_ptr_array_new(),
                              g_ptr_array_new_with_free_func((GDestroyNotify)free_probe),
                              g_array_new(FALSE, FALSE, sizeof(AssaySlot)),
                              g_ptr_array_new()};
    *planner = (AssayPlanner){lowering,
                              step,
                              lookups,
                              g_ptr_array_new_with_free_func((GDestroyNotify)free_view),
                              g_hash_table_new(NULL, NULL),
                              g_hash_table_new(NULL, NULL),
                              g_hash_table_new(NULL, NULL)};
    lowering->look_up = look_up;
    for (guint p = 0; p < parts->len; p++) {
        if (g_array_index(parts, AssayShapePart, p).joined)
            g_hash_table_add(planner->to_come, g_array_index(parts, AssayShapePart, p).joined);
    }
    for (guint p = 0; p < parts->len; p++) {
        const AssayShapePart *part = &g_array_index(parts, AssayShapePart, p);
        if (part->joined)
            g_ptr_array_add(
                lookups->joins,
                add_probe(planner, part->keeps_unmatched ? ASSAY_PROBE_LEFT_JOIN : ASSAY_PROBE_JOIN, use, part));
        else
            add_filters(planner, part->filters);
    }
    return lookups;
}

AssayLookups *assay_lookups_plan_rule(AssayQueryRun *query, const GArray *parts) {
    g_auto(AssayLowering) lowering = {query, query->step.rule->table, g_hash_table_new(NULL, NULL)};
    AssayLookups *lookups = assay_lookups_plan(&lowering, parts, ASSAY_ROWS_SOUGHT, &query->step);

    for (guint k = 0; k < query->binding.kept->len; k++)
        add_node(
            lowering.planner, lookups->kept,
            assay_query_output(query->binding.statement->root, g_array_index(query->binding.kept, size_t, k))->expr);
    return lookups;
}
