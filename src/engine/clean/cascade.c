/* Rejection spreads from parents to children. Each link is read once, into pairs of a parent record and
 * a child record, so a long chain within one table costs no more than a short one. Parents come first,
 * and then only their rejected records need pairs; in a circle of links, all do. */
#include <stdlib.h>

#include "engine/clean/cancel.h"
#include "engine/clean/fork.h"
#include "engine/clean/rejects-private.h"

typedef struct {
    guint rule;
    guint child;
    guint parent;
    const AssayLookup *lookup;
    AssayKeyIndex *index; /* of the parent's keys */
    GArray *pairs;        /* entries (record-entries.h): a key's first parent record, with a child; NULL until read */
} Link;

typedef enum { TABLE_UNSEEN, TABLE_OPEN, TABLE_SETTLED } TableState;

typedef struct {
    AssayRecord record;
    guint table;
} Reject;

typedef struct {
    AssayRejects *rejects;
    AssayRun *run;
    AssayProgress *progress;
    GArray *links;
    TableState *states;
    GArray *pending; /* Reject: those whose children are still to be rejected */
} Cascade;

typedef struct {
    const Link *link;
    const AssayRecordMap *wanted; /* among the parent's records; NULL for all */
    GArray **pairs;               /* by worker */
} Pairing;

static bool index_parents(AssayFrame *frame, void *data) {
    const Pairing *pairing = data;
    const AssayMask wanted = pairing->wanted ? assay_record_map_rows(pairing->wanted, frame->batch) : frame->all;
    AssayKeyHash hashes[ASSAY_BATCH_ROWS];

    if (assay_mask_any(&wanted)) {
        const AssayMask keyed = assay_key_hash(&pairing->link->lookup->others, frame, hashes);
        const AssayMask rows = assay_mask_and(&keyed, &wanted);
        assay_key_index_add(pairing->link->index, frame->worker, hashes, frame->batch->records, &rows);
    }
    return true;
}

/* `owners` gives each key's row, if the keys are the items of lists. */
static void pair_keys(const Pairing *pairing, const AssayFrame *frame, const AssayKeyHash *hashes, size_t n_keys,
                      const AssayMask *keys, const uint16_t *owners) {
    size_t slots[ASSAY_BATCH_ROWS];
    uint64_t pairs[ASSAY_BATCH_ROWS];
    guint n_pairs = 0;
    AssayMask found = assay_key_index_find(pairing->link->index, hashes, n_keys, slots);

    found = assay_mask_and(&found, keys);
    ASSAY_FOR_EACH_ROW (key, &found)
        pairs[n_pairs++] = assay_record_entry(assay_key_index_record(pairing->link->index, slots[key]),
                                              frame->batch->records[owners ? owners[key] : key]);
    g_array_append_vals(pairing->pairs[frame->worker], pairs, n_pairs);
}

static bool pair_children(AssayFrame *frame, void *data) {
    const Pairing *pairing = data;
    const AssayKey *key = &pairing->link->lookup->own;
    AssayKeyHash hashes[ASSAY_BATCH_ROWS];
    AssayItemWalk walk;

    if (key->split == ASSAY_SPLIT_NEVER) {
        const AssayMask rows = assay_key_hash(key, frame, hashes);
        pair_keys(pairing, frame, hashes, frame->n_rows, &rows, NULL);
        return true;
    }
    for (assay_item_walk_init(&walk, assay_frame_cells(frame, key->parts[0]), key->split);
         assay_item_walk_next(&walk);) {
        assay_arena_reset(&frame->scratch);
        assay_key_hash_items(key, frame, &walk, hashes);
        pair_keys(pairing, frame, hashes, walk.n_items, &walk.items.present, walk.owners);
    }
    return true;
}

static bool read_link(const Cascade *cascade, Link *link, const AssayRecordMap *wanted, GError **error) {
    const AssayTableRun *parent = cascade->run->tables->pdata[link->parent];
    const AssayTableRun *child = cascade->run->tables->pdata[link->child];
    const unsigned n_workers = cascade->run->n_workers;
    g_autofree GArray **pairs = g_new(GArray *, n_workers);
    Pairing pairing = {link, wanted, pairs};

    assay_progress_expect(cascade->progress, parent->source->work + child->source->work);
    link->index = assay_key_index_new(wanted ? wanted->count : parent->source->estimated_records, n_workers);
    if (!assay_table_run_scan(parent, n_workers, index_parents, &pairing, cascade->progress, error))
        return false;
    assay_key_index_build(link->index, true, cascade->progress);
    if (!assay_may_go_on(cascade->progress, error))
        return false;

    for (unsigned w = 0; w < n_workers; w++)
        pairs[w] = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    const bool is_read = assay_table_run_scan(child, n_workers, pair_children, &pairing, cascade->progress, error);
    link->pairs = pairs[0];
    for (unsigned w = 1; w < n_workers; w++) {
        g_array_append_vals(link->pairs, pairs[w]->data, pairs[w]->len);
        g_array_unref(pairs[w]);
    }
    assay_sort_by_record((uint64_t *)(void *)link->pairs->data, link->pairs->len);
    return is_read;
}

static AssayRecord first_with_key_of(const Link *link, AssayRecord parent) {
    size_t count = 0;
    const uint64_t *duplicates = assay_key_index_duplicates(link->index, &count);
    const size_t place = assay_search_by_record(duplicates, count, parent);

    if (place == count || assay_entry_record(duplicates[place]) != parent)
        return parent;
    return MIN(parent, (AssayRecord)duplicates[place]);
}

/* A pair that has been followed loses its child, so a key that many parents share is followed once. */
static void reject_children(const Cascade *cascade, const Link *link, AssayRecord parent) {
    AssayTableRejects *children = &cascade->rejects->tables[link->child];
    uint64_t *pairs = (uint64_t *)(void *)link->pairs->data;
    const AssayRecord first = first_with_key_of(link, parent);
    const guint known = cascade->pending->len;

    for (size_t p = assay_search_by_record(pairs, link->pairs->len, first);
         p < link->pairs->len && assay_entry_record(pairs[p]) == first && (AssayRecord)pairs[p] != 0; p++) {
        const AssayLinkedReject linked = {(AssayRecord)pairs[p], parent, link->parent, link->rule};
        pairs[p] = assay_record_entry(first, 0);
        if (!assay_record_map_add(&children->records, linked.record))
            continue;
        g_array_append_val(children->linked, linked);
        g_array_append_vals(cascade->pending, &(Reject){linked.record, link->child}, 1);
    }
    /* Pairs come in the workers' order, and which parent gets the blame must not depend on that. */
    if (cascade->pending->len > known + 1)
        qsort(&g_array_index(cascade->pending, Reject, known), cascade->pending->len - known, sizeof(Reject),
              assay_compare_by_record);
}

static void spread(const Cascade *cascade, const Link *link) {
    const AssayRecordMap *rejected = &cascade->rejects->tables[link->parent].records;
    const uint64_t n_parents = rejected->count;
    g_autofree AssayRecord *parents = assay_record_map_list(rejected);

    for (size_t p = 0; p < n_parents && !assay_progress_is_cancelled(cascade->progress); p++)
        reject_children(cascade, link, parents[p]);
    for (guint r = 0; r < cascade->pending->len && !assay_progress_is_cancelled(cascade->progress); r++) {
        const Reject reject = g_array_index(cascade->pending, Reject, r);
        for (guint l = 0; l < cascade->links->len; l++) {
            const Link *onward = &g_array_index(cascade->links, Link, l);
            if (onward->parent == reject.table && onward->pairs)
                reject_children(cascade, onward, reject.record);
        }
    }
    g_array_set_size(cascade->pending, 0);
}

/* A table stays open if it is in a circle, or depends on one: it may yet get more rejects. */
static bool follow_links_of(const Cascade *cascade, guint table, GError **error) {
    bool is_settled = true;

    if (cascade->states[table] != TABLE_UNSEEN)
        return true;
    cascade->states[table] = TABLE_OPEN;
    for (guint l = 0; l < cascade->links->len; l++) {
        Link *link = &g_array_index(cascade->links, Link, l);
        if (link->child != table)
            continue;
        if (!follow_links_of(cascade, link->parent, error))
            return false;

        const bool is_parent_settled = cascade->states[link->parent] == TABLE_SETTLED;
        const AssayRecordMap *rejected = &cascade->rejects->tables[link->parent].records;
        is_settled &= is_parent_settled;
        if (is_parent_settled && rejected->count == 0)
            continue;
        if (!read_link(cascade, link, is_parent_settled ? rejected : NULL, error))
            return false;
        spread(cascade, link);
    }
    cascade->states[table] = is_settled ? TABLE_SETTLED : TABLE_OPEN;
    return assay_may_go_on(cascade->progress, error);
}

/* A link counts whatever its rule's level, and also if the rule is disabled. */
static bool plan_links(const Cascade *cascade, GError **error) {
    AssayRun *run = cascade->run;

    for (guint r = 0; r < run->results.outcomes->len; r++) {
        AssayRuleRun *rule = assay_run_rule(run, r);
        if (rule->outcome.rule->kind != ASSAY_RULE_LINK || rule->place == SIZE_MAX || !rule->table->source)
            continue;
        const AssayLink *target = assay_table_field(rule->table->table, rule->place)->link;
        if (!target || target->project)
            continue;
        if (!assay_run_plan_rule(run, rule, error))
            return false;

        Link link = {.rule = r, .lookup = rule->step ? assay_lookup_of(rule) : NULL};
        if (link.lookup && link.lookup->other->source && g_ptr_array_find(run->tables, rule->table, &link.child) &&
            g_ptr_array_find(run->tables, link.lookup->other, &link.parent))
            g_array_append_val(cascade->links, link);
    }
    return true;
}

static void clear_link(void *data) {
    Link *link = data;

    g_clear_pointer(&link->index, assay_key_index_free);
    g_clear_pointer(&link->pairs, g_array_unref);
}

bool assay_rejects_cascade(AssayRejects *rejects, AssayProgress *progress, GError **error) {
    const guint n_tables = rejects->run->results.tables->len;
    uint64_t n_rejected = 0;

    for (guint t = 0; t < n_tables; t++)
        n_rejected += rejects->tables[t].records.count;
    if (n_rejected == 0)
        return true;

    g_autoptr(AssayRun) run = assay_run_fork(rejects->run);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Reject));
    g_autofree TableState *states = g_new0(TableState, n_tables);
    const Cascade cascade = {rejects, run, progress, links, states, pending};
    g_array_set_clear_func(links, clear_link);
    bool goes_on = plan_links(&cascade, error);
    for (guint t = 0; goes_on && t < n_tables; t++)
        goes_on = follow_links_of(&cascade, t, error);
    return goes_on;
}
