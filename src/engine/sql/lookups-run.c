/* A record may have several matches. They are tried in rounds, each with the next match of every record that is
 * still open, so the rows of a batch stay in their places. */
#include "engine/eval.h"
#include "engine/sql/lookups.h"

enum { ROUNDS_BETWEEN_LOOKS = 16 };

typedef struct {
    AssayEval eval;
    AssayQueryRun *query;
    uint32_t (*matches)[ASSAY_BATCH_ROWS]; /* by probe and row: the match in hand (row-index.h) */
    uint32_t *only;                        /* by row: the match that a value is to come from */
    AssayMask flagged;
    unsigned n_rounds;
    int64_t clock;
} Search;

/* Gets the rows whose match in hand meets the conditions, and leaves those that need no further match. */
typedef bool (*MatchFunc)(Search *search, const AssayProbe *probe, AssayMask *rows);

void assay_lookups_prepare(const AssayLookups *lookups) {
    for (guint p = 0; p < lookups->probes->len; p++) {
        AssayProbe *probe = lookups->probes->pdata[p];
        probe->index =
            assay_extract_index(probe->extract, (const size_t *)(void *)probe->columns->data, probe->columns->len);
    }
}

/* Narrows the rows to those with a match. `has_key` gets those where no part is null. */
static bool find_first(Search *search, const AssayProbe *probe, AssayMask *rows, AssayMask *has_key) {
    const guint n_parts = probe->keys->len;
    AssayVector **keys = ASSAY_ARENA_NEW(search->eval.arena, AssayVector *, n_parts);
    AssayDigest *parts = ASSAY_ARENA_NEW(search->eval.arena, AssayDigest, n_parts);

    if (!assay_eval_all(&search->eval, probe->keys, rows, keys))
        return false;
    *has_key = *rows;
    for (guint p = 0; p < n_parts; p++) {
        *has_key = assay_mask_and(has_key, &keys[p]->valid);
        assay_vector_digests(keys[p]);
    }
    *rows = *has_key;
    ASSAY_FOR_EACH_ROW (row, has_key) {
        for (guint p = 0; p < n_parts; p++)
            parts[p] = assay_digests_get(keys[p]->digests, row * keys[p]->step);
        if (!(search->matches[probe->id][row] = assay_row_index_find(probe->index, parts)))
            assay_mask_remove(rows, row);
    }
    return true;
}

static bool may_go_on(Search *search) {
    return ++search->n_rounds % ROUNDS_BETWEEN_LOOKS != 0 ||
           (assay_budget_take_time(&search->query->budget, &search->clock) &&
            !assay_progress_is_cancelled(search->eval.frame->progress));
}

/* `matched` gets the rows that had a match at all. */
static bool try_matches(Search *search, const AssayProbe *probe, AssayMask open, MatchFunc func, AssayMask *matched) {
    uint32_t *matches = search->matches[probe->id];
    AssayArena *outer = search->eval.arena;
    g_auto(AssayArena) arena = {0};
    bool goes_on = find_first(search, probe, &open, &(AssayMask){0});

    *matched = (AssayMask){0};
    search->eval.arena = &arena;
    while (goes_on && assay_mask_any(&open)) {
        AssayMask rows = open;
        assay_arena_reset(&arena);
        goes_on = may_go_on(search) && assay_eval_filters(&search->eval, probe->conditions, &rows);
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

/* Without a match, a null on either side makes it unknown; but nothing is in an empty list. */
static AssayVector *test_membership(Search *search, const AssayProbe *probe, const AssayMask *needed) {
    const AssayDigest null = assay_digest_of_value(&(AssayValue){.is_null = true});
    AssayVector *answer = assay_vector_new(search->eval.arena, ASSAY_TYPE_BOOLEAN, search->eval.frame->n_rows);

    answer->truth = *needed;
    if (!find_first(search, probe, &answer->truth, &answer->valid))
        return NULL;
    if (assay_extract_rows(probe->extract)->n_rows == 0)
        answer->valid = *needed;
    else if (assay_row_index_find(probe->index, &null))
        answer->valid = answer->truth;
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
    const AssaySlot slot = g_array_index(search->query->lookups->slots, AssaySlot, node->field);
    const AssayDatum *const *rows = assay_extract_rows(slot.probe->extract)->rows;
    const uint32_t *matches = search->matches[slot.probe->id];
    AssayVectorBuilder builder;

    if (slot.column == SIZE_MAX && slot.probe->value)
        return find_value(search, slot.probe, node->type, needed);
    if (slot.column == SIZE_MAX)
        return (slot.probe->kind == ASSAY_PROBE_IN ? test_membership : test_existence)(search, slot.probe, needed);
    assay_vector_builder_init(&builder, eval->arena, node->type, eval->frame->n_rows);
    ASSAY_FOR_EACH_ROW (row, needed) {
        AssayValue value;
        assay_datum_get(matches[row] ? &rows[matches[row] - 1][slot.column] : &(AssayDatum){0}, node->type, &value);
        assay_vector_builder_set(&builder, row, &value);
    }
    return assay_vector_builder_finish(&builder);
}

static bool flag(Search *search, const AssayMask *rows) {
    const GPtrArray *kept = search->query->lookups->kept;
    const AssayFrame *frame = search->eval.frame;
    AssayVector **values = ASSAY_ARENA_NEW(search->eval.arena, AssayVector *, kept->len);

    search->flagged = assay_mask_or(&search->flagged, rows);
    if (!assay_eval_all(&search->eval, kept, rows, values))
        return false;
    if (kept->len > 0)
        assay_rows_add_batch(search->query->answer, frame->worker, frame->batch->records, values, rows);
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
    const AssayLookups *lookups = search->query->lookups;
    guint next = 0;

    if (probe && g_ptr_array_find(lookups->joins, probe, &next))
        next++;
    if (!assay_eval_filters(&search->eval, probe ? probe->filters : lookups->filters, rows))
        return false;

    const bool goes_on =
        !assay_mask_any(rows) ||
        (next < lookups->joins->len ? join(search, lookups->joins->pdata[next], rows) : flag(search, rows));
    *rows = assay_mask_and(rows, &search->flagged);
    return goes_on;
}

void assay_lookups_consume(AssayQueryRun *query, AssayFrame *frame) {
    AssayRuleRun *rule = query->step.rule;
    Search search = {{.frame = frame, .arena = &frame->scratch, .fill_slot = fill_slot},
                     query,
                     assay_arena_alloc(&frame->scratch, query->lookups->probes->len * sizeof *search.matches)};
    AssayMask rows = frame->all;

    if (assay_rule_run_has_faulted_before(rule, frame->batch->records[0]) ||
        assay_budget_is_out_of_time(&query->budget))
        return;
    if (go_on_after(&search, NULL, &rows))
        assay_rule_run_flag(rule, frame, &search.flagged);
    else if (search.eval.fault != ASSAY_FAULT_NONE)
        assay_rule_run_fault(rule, frame->batch->records[search.eval.fault_row], search.eval.fault);
}
