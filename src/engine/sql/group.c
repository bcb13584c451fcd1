#include "engine/sql/group.h"

#include "lang/scalars.h"

typedef AssayFault (*Change)(AssayAggregate *aggregate, const AssayValue *values);

/* `values` has room for the inputs. */
static AssayFault feed(const AssayGroup *group, const AssayGroupCall *call, const AssayDatum *row, AssayValue *values,
                       AssayAggregate *aggregate, Change change) {
    values->is_null = false; /* count(*) has no input */
    for (size_t i = 0; i < call->n_inputs; i++)
        assay_datum_get(&row[call->inputs[i]], assay_rows_type(group->table, call->inputs[i]), &values[i]);
    return change(aggregate, values);
}

/* One group may be all of a table. */
static bool may_go_on(const AssayGroup *group, AssayFault fault) {
    return fault == ASSAY_FAULT_NONE && !assay_progress_is_cancelled(group->progress);
}

static AssayFault keep_result(const AssayGroup *group, AssayAggregate *aggregate, AssayDatum *result) {
    AssayValue value;
    const AssayFault fault = assay_aggregate_result(aggregate, &value);

    if (fault == ASSAY_FAULT_NONE)
        *result = assay_datum_of(&value, group->arena);
    return fault;
}

AssayFault assay_group_aggregate(const AssayGroup *group, const AssayGroupCall *call, AssayAggregate *aggregate,
                                 const bool *is_repeat, AssayDatum *result) {
    AssayValue *values = ASSAY_ARENA_NEW(group->arena, AssayValue, call->n_inputs + 1);
    AssayFault fault = ASSAY_FAULT_NONE;

    assay_aggregate_reset(aggregate);
    for (size_t r = 0; r < group->n_rows && may_go_on(group, fault); r++) {
        if (!is_repeat || !is_repeat[r])
            fault = feed(group, call, group->rows[r], values, aggregate, assay_aggregate_add);
    }
    return may_go_on(group, fault) ? keep_result(group, aggregate, result) : fault;
}

/* A row in the window's order. Its first sort key is at hand, since rows lie far apart. */
typedef struct {
    AssayDatum key;
    uint32_t row;
    uint32_t peers; /* which of the runs of tied rows it is in */
} Entry;

typedef struct {
    const AssayGroup *group;
    const AssayGroupCall *call;
    const GPtrArray *keys;
    Entry *entries;
    uint32_t *peer_starts; /* and then the number of rows */
    size_t n_peers;
} Window;

static int compare_entries(const void *left, const void *right, void *data) {
    const Window *window = data;
    const Entry *a = left;
    const Entry *b = right;
    const AssayGroup *group = window->group;
    int order = 0;

    for (guint k = 0; order == 0 && k < window->keys->len && !assay_progress_is_cancelled(group->progress); k++) {
        const size_t column = window->call->order[k];
        order = assay_datum_compare(k == 0 ? &a->key : &group->rows[a->row][column],
                                    k == 0 ? &b->key : &group->rows[b->row][column],
                                    assay_rows_type(group->table, column), window->keys->pdata[k]);
    }
    return order;
}

static Window put_in_order(const AssayGroup *group, const AssayGroupCall *call) {
    Window window = {group, call, call->expr->aggregation->window_order,
                     ASSAY_ARENA_NEW(group->arena, Entry, group->n_rows),
                     ASSAY_ARENA_NEW(group->arena, uint32_t, group->n_rows + 1)};

    for (uint32_t r = 0; r < group->n_rows; r++)
        window.entries[r] = (Entry){group->rows[r][window.keys->len > 0 ? call->order[0] : 0], r};
    if (window.keys->len > 0)
        g_qsort_with_data(window.entries, (int)group->n_rows, sizeof(Entry), compare_entries, &window);
    for (uint32_t r = 0; r < group->n_rows; r++) {
        if (r == 0 || compare_entries(&window.entries[r - 1], &window.entries[r], &window) != 0)
            window.peer_starts[window.n_peers++] = r;
        window.entries[r].peers = (uint32_t)window.n_peers - 1;
    }
    window.peer_starts[window.n_peers] = (uint32_t)group->n_rows;
    return window;
}

static const AssayDatum *row_at(const Window *window, size_t place) {
    return window->group->rows[window->entries[place].row];
}

/* The place where a frame starts, at so many rows or runs of peers from this row. */
static size_t find_bound(const Window *window, size_t place, int64_t distance) {
    if (window->call->expr->aggregation->unit == ASSAY_FRAME_ROWS)
        return (size_t)CLAMP((int64_t)place + distance, 0, (int64_t)window->group->n_rows);
    return window->peer_starts[CLAMP(window->entries[place].peers + distance, 0, (int64_t)window->n_peers)];
}

typedef struct {
    size_t start;
    size_t end;
} Frame;

static Frame frame_of(const Window *window, size_t place) {
    const AssayAggregation *bounds = window->call->expr->aggregation;
    const size_t end = find_bound(window, place, (int64_t)bounds->end + 1);

    return (Frame){MIN(find_bound(window, place, bounds->start), end), end};
}

/* Frames only move on, so each row is added once and taken out at most once. */
static AssayFault slide(const Window *window, AssayAggregate *aggregate, AssayDatum *results) {
    const AssayGroup *group = window->group;
    AssayValue *values = ASSAY_ARENA_NEW(group->arena, AssayValue, window->call->n_inputs + 1);
    AssayFault fault = ASSAY_FAULT_NONE;
    AssayDatum result = {0};
    Frame held = {0};

    assay_aggregate_reset(aggregate);
    for (size_t place = 0; place < group->n_rows && may_go_on(group, fault); place++) {
        const Frame frame = frame_of(window, place);
        const bool has_moved = place == 0 || frame.start != held.start || frame.end != held.end;
        while (may_go_on(group, fault) && held.end < frame.end)
            fault = feed(group, window->call, row_at(window, held.end++), values, aggregate, assay_aggregate_add);
        while (may_go_on(group, fault) && held.start < frame.start)
            fault = feed(group, window->call, row_at(window, held.start++), values, aggregate, assay_aggregate_remove);
        if (may_go_on(group, fault) && has_moved)
            fault = keep_result(group, aggregate, &result);
        results[window->entries[place].row] = result;
    }
    return fault;
}

static AssayDatum whole(size_t number) {
    return (AssayDatum){.units = (int64_t)number, .form = ASSAY_DATUM_UNITS};
}

static AssayDatum look_around(const Window *window, size_t place) {
    const AssayGroupCall *call = window->call;
    int64_t distance = 1;

    if (call->n_inputs > 1) {
        const AssayValue offset = assay_datum_value(&row_at(window, place)[call->inputs[1]], ASSAY_TYPE_INTEGER);
        if (offset.is_null)
            return (AssayDatum){0};
        distance = assay_scalar_count_of(&offset);
    }

    const int64_t other = (int64_t)place + (call->expr->op == ASSAY_OP_LAG ? -distance : distance);
    if (other >= 0 && other < (int64_t)window->group->n_rows)
        return row_at(window, (size_t)other)[call->inputs[0]];
    return call->n_inputs > 2 ? row_at(window, place)[call->inputs[2]] : (AssayDatum){0};
}

static AssayDatum compute_at(const Window *window, size_t place) {
    const AssayOp op = window->call->expr->op;

    if (op == ASSAY_OP_ROW_NUMBER)
        return whole(place + 1);
    if (op == ASSAY_OP_RANK)
        return whole(window->peer_starts[window->entries[place].peers] + 1);
    if (op == ASSAY_OP_DENSE_RANK)
        return whole(window->entries[place].peers + 1);
    if (op == ASSAY_OP_LAG || op == ASSAY_OP_LEAD)
        return look_around(window, place);

    const Frame frame = frame_of(window, place);
    if (frame.start == frame.end)
        return (AssayDatum){0};
    return row_at(window, op == ASSAY_OP_FIRST_VALUE ? frame.start : frame.end - 1)[window->call->inputs[0]];
}

AssayFault assay_group_window(const AssayGroup *group, const AssayGroupCall *call, AssayAggregate *aggregate,
                              AssayDatum *results) {
    const Window window = put_in_order(group, call);

    if (assay_aggregate_computes(call->expr->op))
        return slide(&window, aggregate, results);
    for (size_t place = 0; place < group->n_rows; place++)
        results[window.entries[place].row] = compute_at(&window, place);
    return ASSAY_FAULT_NONE;
}
