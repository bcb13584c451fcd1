/* A record may have several matches. They are tried in rounds, each with the next match of every record that is
 * still open, so the rows of a batch stay in their places. */
#include "engine/eval.h"
#include "engine/sql/lookups.h"

enum { ROUNDS_BETWEEN_LOOKS = 16 };

/* A round takes about as long as handing on ten rows, however few of the batch's records are still open. */
enum { MOST_ROWS_IN_THIN_ROUND = 3, EFFORT_OF_THIN_ROUND = 10 };

typedef struct {
    AssayEval eval;
    const AssayLookups *lookups;
    uint32_t (*matches)[ASSAY_BATCH_ROWS]; /* by probe and row: the match in hand (row-index.h) */
    uint32_t *only;                        /* by row: the match that a value is to come from */
    AssayMask flagged;
    unsigned n_rounds;
    int64_t clock;
    int64_t effort; /* since the last look */
} Search;

/* Gets the rows whose match in hand meets the conditions, and leaves those that need no further match. */
typedef bool (*MatchFunc)(Search *search, const AssayProbe *probe, AssayMask *rows);

void assay_lookups_prepare(const AssayLookups *lookups, const AssayProgress *progress) {
    for (guint p = 0; p < lookups->probes->len; p++) {
        AssayProbe *probe = lookups->probes->pdata[p];
        probe->index = assay_extract_index(probe->extract, (const size_t *)(void *)probe->columns->data,
                                           probe->columns->len, progress);
    }
}

/* NULL on a fault. */
static AssayVector **compute_keys(Search *search, const AssayProbe *probe, const AssayMask *rows) {
    AssayVector **keys = ASSAY_ARENA_NEW(search->eval.arena, AssayVector *, probe->keys->len);
    return assay_eval_all(&search->eval, probe->keys, rows, keys) ? keys : NULL;
}

/* Narrows the rows to those with a match. */
static void find_first(Search *search, const AssayProbe *probe, AssayVector *const *keys, AssayMask *rows) {
    for (guint p = 0; p < probe->keys->len; p++) {
        *rows = assay_mask_and(rows, &keys[p]->valid);
        assay_vector_digests(keys[p]);
    }

    const AssayMask has_key = *rows;
    assay_row_index_find_all(probe->index, keys, &has_key, search->matches[probe->id]);
    ASSAY_FOR_EACH_ROW (row, &has_key) {
        if (!search->matches[probe->id][row])
            assay_mask_remove(rows, row);
    }
}

/* False once there is none left. */
static bool charge_effort(Search *search) {
    atomic_int_least64_t *left = search->lookups->effort_left;
    const int64_t effort = search->effort;

    search->effort = 0;
    return !left || atomic_fetch_sub(left, effort) >= effort;
}

static bool may_go_on(Search *search, const AssayMask *open) {
    if (assay_mask_count(open) <= MOST_ROWS_IN_THIN_ROUND)
        search->effort += EFFORT_OF_THIN_ROUND;
    return ++search->n_rounds % ROUNDS_BETWEEN_LOOKS != 0 ||
           (charge_effort(search) && assay_budget_take_time(&search->lookups->query->budget, &search->clock) &&
            !assay_progress_is_cancelled(search->eval.frame->progress));
}

/* `matched` gets the rows that had a match at all. */
static bool try_matches(Search *search, const AssayProbe *probe, AssayMask open, MatchFunc func, AssayMask *matched) {
    uint32_t *matches = search->matches[probe->id];
    AssayArena *outer = search->eval.arena;
    g_auto(AssayArena) arena = {0};
    AssayVector *const *keys = compute_keys(search, probe, &open);
    bool goes_on = keys != NULL;

    if (keys)
        find_first(search, probe, keys, &open);
    *matched = (AssayMask){0};
    search->eval.arena = &arena;
    while (goes_on && assay_mask_any(&open)) {
        AssayMask rows = open;
        assay_arena_reset(&arena);
        goes_on = may_go_on(search, &open) && assay_eval_filters(&search->eval, probe->conditions, &rows);
        *matched = assay_mask_or(matched, &rows);
        goes_on = goes_on && (!func || func(search, probe, &rows));
        rows = assay_mask_without(&open, &rows);
        open = rows;
        ASSAY_FOR_EACH_ROW (row, &rows) {
            if (!(matches[row] = assay_row_index_next(probe->index, matches[row])))
                assay_mask_remove(&open, row);
        }
    }
    search->eval.arena = outer;
    return goes_on;
}

static AssayVector *test_existence(Search *search, const AssayProbe *probe, const AssayMask *needed) {
    AssayVector *answer = assay_vector_new(search->eval.arena, ASSAY_TYPE_BOOLEAN, search->eval.frame->n_rows);

    answer->valid = *needed;
    return try_matches(search, probe, *needed, NULL, &answer->truth) ? answer : NULL;
}

/* Whether the list has a row that differs from this one only where either has a null. `indexes` is by choice of parts.
 */
static bool may_be_member(const Search *search, const AssayProbe *probe, AssayVector *const *keys, size_t row,
                          const AssayRowIndex **indexes) {
    const AssayDigest null = assay_digest_of_value(&(AssayValue){.is_null = true});
    AssayDigest known[ASSAY_MOST_PARTS_BEFORE_IN];
    AssayDigest parts[ASSAY_MOST_PARTS_BEFORE_IN];
    size_t columns[ASSAY_MOST_PARTS_BEFORE_IN];
    unsigned n_known = 0;
    unsigned choice = 0;

    for (guint p = 0; p < probe->keys->len; p++) {
        if (assay_mask_has(&keys[p]->valid, row)) {
            choice |= 1U << p;
            columns[n_known] = g_array_index(probe->columns, size_t, p);
            known[n_known++] = assay_digests_get(keys[p]->digests, row * keys[p]->step);
        }
    }
    if (!indexes[choice])
        indexes[choice] = assay_extract_index(probe->extract, columns, n_known, search->eval.frame->progress);
    for (unsigned nulls = n_known == probe->keys->len; nulls < 1U << n_known; nulls++) {
        for (unsigned p = 0; p < n_known; p++)
            parts[p] = nulls >> p & 1 ? null : known[p];
        if (assay_row_index_find(indexes[choice], parts))
            return true;
    }
    return false;
}

static AssayVector *test_membership(Search *search, const AssayProbe *probe, const AssayMask *needed) {
    const AssayRowIndex *indexes[1 << ASSAY_MOST_PARTS_BEFORE_IN] = {0};
    AssayVector *answer = assay_vector_new(search->eval.arena, ASSAY_TYPE_BOOLEAN, search->eval.frame->n_rows);
    AssayVector *const *keys = compute_keys(search, probe, needed);

    if (!keys)
        return NULL;
    answer->valid = answer->truth = *needed;
    find_first(search, probe, keys, &answer->truth);

    const AssayMask unmatched = assay_mask_without(needed, &answer->truth);
    ASSAY_FOR_EACH_ROW (row, &unmatched) {
        if (may_be_member(search, probe, keys, row, indexes))
            assay_mask_remove(&answer->valid, row);
    }
    return answer;
}

/* Every row goes on, to be sure that it has no second match. */
static bool take_only_match(Search *search, const AssayProbe *probe, AssayMask *rows) {
    ASSAY_FOR_EACH_ROW (row, rows) {
        if (search->only[row]) {
            search->eval.fault = ASSAY_FAULT_MANY_ROWS;
            search->eval.fault_row = row;
            return false;
        }
        search->only[row] = search->matches[probe->id][row];
    }
    *rows = (AssayMask){0};
    return true;
}

static AssayVector *find_value(Search *search, const AssayProbe *probe, AssayType type, const AssayMask *needed) {
    uint32_t *const outer = search->only;
    uint32_t only[ASSAY_BATCH_ROWS] = {0};
    AssayMask matched;

    search->only = only;
    const bool is_found = try_matches(search, probe, *needed, take_only_match, &matched);
    search->only = outer;
    memcpy(search->matches[probe->id], only, sizeof only);

    const AssayMask *rows = probe->kind == ASSAY_PROBE_AGGREGATE ? needed : &matched;
    const AssayVector *values = is_found ? assay_eval_exactly(&search->eval, probe->value, rows) : NULL;
    AssayVectorBuilder builder;
    if (!values)
        return NULL;
    assay_vector_builder_init(&builder, search->eval.arena, type, search->eval.frame->n_rows);
    ASSAY_FOR_EACH_ROW (row, rows) {
        AssayValue value;
        assay_vector_get(values, row, &value);
        assay_vector_builder_set(&builder, row, &value);
    }
    return assay_vector_builder_finish(&builder);
}

static AssayVector *fill_slot(AssayEval *eval, const AssayNode *node, const AssayMask *needed) {
    Search *search = (Search *)eval;
    const AssaySlot slot = g_array_index(search->lookups->slots, AssaySlot, node->field);
    const AssayDatum *const *rows = assay_extract_rows(slot.probe->extract)->rows;
    const uint32_t *matches = search->matches[slot.probe->id];
    AssayDatum values[ASSAY_BATCH_ROWS];

    if (slot.column == SIZE_MAX && slot.probe->value)
        return find_value(search, slot.probe, node->type, needed);
    if (slot.column == SIZE_MAX)
        return (slot.probe->kind == ASSAY_PROBE_IN ? test_membership : test_existence)(search, slot.probe, needed);
    ASSAY_FOR_EACH_ROW (row, needed)
        values[row] = matches[row] ? rows[matches[row] - 1][slot.column] : (AssayDatum){0};
    return assay_datums_to_vector(values, needed, node->type, eval->frame->n_rows, eval->arena);
}

static bool flag(Search *search, const AssayMask *rows) {
    const GPtrArray *kept = search->lookups->kept;
    const AssayFrame *frame = search->eval.frame;
    AssayVector **values = ASSAY_ARENA_NEW(search->eval.arena, AssayVector *, kept->len);

    if (search->lookups->joined)
        return assay_budget_take_bytes(&search->lookups->query->budget,
                                       (int64_t)assay_extract_keep(search->lookups->joined, &search->eval, rows));
    search->flagged = assay_mask_or(&search->flagged, rows);
    if (!assay_eval_all(&search->eval, kept, rows, values))
        return false;
    if (kept->len > 0)
        assay_rows_add_batch(search->lookups->query->answer, frame->worker, frame->batch->records, values, rows);
    return true;
}

static bool go_on_after(Search *search, const AssayProbe *probe, AssayMask *rows);

static bool join(Search *search, const AssayProbe *probe, const AssayMask *rows) {
    AssayMask matched;

    if (!try_matches(search, probe, *rows, go_on_after, &matched))
        return false;
    if (probe->kind == ASSAY_PROBE_JOIN)
        return true;

    AssayMask unmatched = assay_mask_without(rows, &matched);
    ASSAY_FOR_EACH_ROW (row, &unmatched)
        search->matches[probe->id][row] = 0;
    return go_on_after(search, probe, &unmatched);
}

/* A NULL probe starts. */
static bool go_on_after(Search *search, const AssayProbe *probe, AssayMask *rows) {
    const AssayLookups *lookups = search->lookups;
    guint next = 0;

    if (probe && g_ptr_array_find(lookups->joins, probe, &next))
        next++;
    if (!assay_eval_filters(&search->eval, probe ? probe->filters : lookups->filters, rows))
        return false;
    if (probe)
        search->effort += (int64_t)assay_mask_count(rows);

    const bool goes_on =
        !assay_mask_any(rows) ||
        (next < lookups->joins->len ? join(search, lookups->joins->pdata[next], rows) : flag(search, rows));
    *rows = assay_mask_and(rows, &search->flagged);
    return goes_on;
}

AssayFault assay_lookups_run(const AssayLookups *lookups, AssayFrame *frame, AssayMask *flagged, size_t *fault_row) {
    Search search = {{.frame = frame, .arena = &frame->scratch, .fill_slot = fill_slot},
                     lookups,
                     assay_arena_alloc(&frame->scratch, lookups->probes->len * sizeof *search.matches)};
    AssayMask rows = frame->all;
    const bool is_done = assay_budget_has_run_out(&lookups->query->budget) || go_on_after(&search, NULL, &rows);

    charge_effort(&search);
    *flagged = search.flagged;
    *fault_row = search.eval.fault_row;
    return is_done ? ASSAY_FAULT_NONE : search.eval.fault;
}
