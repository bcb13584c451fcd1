/* Rules about keys: duplicates within a table, and lookups in another. */
#include "base/error.h"
#include "base/format.h"
#include "engine/look-alikes.h"
#include "engine/step.h"

/* Indexes one key of a table, for all the rules that need it. */
typedef struct {
    AssayStep step;
    AssayKey key;
    AssayKeyIndex *index;
    bool for_lookups;
} IndexStep;

static void add_keys(AssayStep *step, AssayFrame *frame) {
    const IndexStep *indexing = (const IndexStep *)step;
    AssayKeyHash hashes[ASSAY_BATCH_ROWS];
    const AssayMask rows = assay_key_hash(&indexing->key, frame, hashes);

    assay_key_index_add(indexing->index, frame->worker, hashes, frame->batch->records, &rows);
}

static void build_index(AssayStep *step, const AssayProgress *progress) {
    const IndexStep *indexing = (const IndexStep *)step;
    assay_key_index_build(indexing->index, indexing->for_lookups, progress);
}

static void clear_index(AssayStep *step) {
    assay_key_index_free(((IndexStep *)step)->index);
}

static IndexStep *index_of(AssayTableRun *table, AssayKey key, unsigned n_workers) {
    static const AssayStepClass klass = {.consume = add_keys, .finish = build_index, .clear = clear_index};

    for (guint s = 0; s < table->steps->len; s++) {
        AssayStep *step = table->steps->pdata[s];
        if (step->klass == &klass && assay_key_equal(&((IndexStep *)step)->key, &key))
            return (IndexStep *)step;
    }
    IndexStep *indexing = (IndexStep *)assay_step_new(&klass, sizeof(IndexStep), table, NULL);
    indexing->key = key;
    indexing->index = assay_key_index_new(table->source ? table->source->estimated_records : 0, n_workers);
    return indexing;
}

/* A rule without a field of its own shows its whole key. */
static void show_key(const AssayStep *step, const AssayKey *key, AssayExplanation *explanation) {
    if (step->rule->place != SIZE_MAX)
        return;
    assay_key_append_cells(key, explanation->frame, explanation->row, explanation->spare);
    explanation->value = assay_text_of_buffer(explanation->spare);
}

typedef struct {
    AssayStep step;
    const IndexStep *indexing;
} UniqueStep;

static void flag_duplicates(AssayStep *step, G_GNUC_UNUSED const AssayProgress *progress) {
    size_t count = 0;
    const uint64_t *duplicates = assay_key_index_duplicates(((const UniqueStep *)step)->indexing->index, &count);

    for (size_t i = 0; i < count; i++)
        assay_record_set_add(&step->rule->found[0], assay_entry_record(duplicates[i]));
}

static void explain_duplicate(const AssayStep *step, AssayExplanation *explanation) {
    const IndexStep *indexing = ((const UniqueStep *)step)->indexing;
    size_t count = 0;
    const uint64_t *duplicates = assay_key_index_duplicates(indexing->index, &count);
    const AssayRecord record = explanation->frame->batch->records[explanation->row];
    static _Thread_local size_t next; /* only a guess: findings mostly come in order */

    if (next >= count || assay_entry_record(duplicates[next]) != record)
        next = assay_search_by_record(duplicates, count, record);

    const AssayRecord twin = (AssayRecord)duplicates[next++];
    show_key(step, &indexing->key, explanation);
    assay_append_format(explanation->hint, _("Row %u has the same. Change or remove one."),
                        assay_source_row_of(step->rule->table->source, twin));
}

void assay_add_unique_step(AssayRuleRun *rule, AssayKey key) {
    static const AssayStepClass klass = {.finish = flag_duplicates, .explain = explain_duplicate};
    const IndexStep *indexing = index_of(rule->table, key, rule->n_workers);

    ((UniqueStep *)assay_step_new(&klass, sizeof(UniqueStep), rule->table, rule))->indexing = indexing;
}

const AssayKey *assay_unique_key_of(const AssayRuleRun *rule) {
    return &((const UniqueStep *)rule->step)->indexing->key;
}

typedef struct {
    AssayStep step;
    AssayLookup lookup;
    const AssayKeyIndex *index;
    atomic_bool *is_used; /* by slot */
    char *hint;
    AssayLookAlikes *look_alikes; /* NULL unless the key is one text */
} LookupStep;

static void prepare_lookup(AssayStep *step, G_GNUC_UNUSED const AssayProgress *progress) {
    LookupStep *looking = (LookupStep *)step;

    if (looking->lookup.flags_unused)
        looking->is_used = g_new0(atomic_bool, assay_key_index_count_slots(looking->index));
}

/* Returns the rows that were not found. */
static AssayMask look_up(const LookupStep *looking, const AssayKeyHash *hashes, size_t n_rows, const AssayMask *rows) {
    size_t slots[ASSAY_BATCH_ROWS];
    AssayMask found = assay_key_index_find(looking->index, hashes, n_rows, slots);

    found = assay_mask_and(&found, rows);

    if (looking->is_used) {
        ASSAY_FOR_EACH_ROW (row, &found) {
            /* Looking first keeps the workers from fighting over the cache line. */
            if (!atomic_load_explicit(&looking->is_used[slots[row]], memory_order_relaxed))
                atomic_store_explicit(&looking->is_used[slots[row]], true, memory_order_relaxed);
        }
    }
    return assay_mask_without(rows, &found);
}

static AssayMask look_up_items(const LookupStep *looking, AssayFrame *frame, const AssayItemWalk *walk) {
    AssayKeyHash hashes[ASSAY_BATCH_ROWS];

    assay_arena_reset(&frame->scratch);
    assay_key_hash_items(&looking->lookup.own, frame, walk, hashes);
    return look_up(looking, hashes, walk->n_items, &walk->items.present);
}

static AssayMask look_up_lists(const LookupStep *looking, AssayFrame *frame) {
    AssayMask unknown = {0};
    AssayItemWalk walk;

    for (assay_item_walk_init(&walk, assay_frame_cells(frame, looking->lookup.own.parts[0]), looking->lookup.own.split);
         assay_item_walk_next(&walk);) {
        const AssayMask unknown_items = look_up_items(looking, frame, &walk);
        ASSAY_FOR_EACH_ROW (item, &unknown_items)
            assay_mask_add(&unknown, walk.owners[item]);
    }
    return assay_mask_or(&unknown, &walk.without_items);
}

static void find_unknown(AssayStep *step, AssayFrame *frame) {
    const LookupStep *looking = (const LookupStep *)step;
    AssayMask unknown;

    if (looking->lookup.own.split != ASSAY_SPLIT_NEVER) {
        unknown = look_up_lists(looking, frame);
    } else {
        AssayKeyHash hashes[ASSAY_BATCH_ROWS];
        const AssayMask rows = assay_key_hash(&looking->lookup.own, frame, hashes);
        unknown = look_up(looking, hashes, frame->n_rows, &rows);
    }
    if (looking->lookup.flags_unknown)
        assay_rule_run_flag(step->rule, frame, &unknown);
}

static void flag_unused(const LookupStep *looking) {
    g_autoptr(GArray) unused = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    AssayRuleRun *rule = looking->step.rule;

    for (size_t slot = 0; slot < assay_key_index_count_slots(looking->index); slot++) {
        const uint64_t entry = assay_record_entry(assay_key_index_record(looking->index, slot), 0);
        if (entry != 0 && !atomic_load_explicit(&looking->is_used[slot], memory_order_relaxed))
            g_array_append_val(unused, entry);
    }
    assay_sort_by_record((uint64_t *)(void *)unused->data, unused->len);
    for (guint i = 0; i < unused->len; i++)
        assay_record_set_add(&rule->missing, assay_entry_record(g_array_index(unused, uint64_t, i)));
    rule->other = looking->lookup.other;
    rule->other_key = &looking->lookup.others;
}

static void finish_lookup(AssayStep *step, G_GNUC_UNUSED const AssayProgress *progress) {
    const LookupStep *looking = (const LookupStep *)step;
    const AssayTableRun *other = looking->lookup.other;

    if (!other->is_supplied && (step->rule->table->n_records > 0 || looking->lookup.flags_unused))
        assay_rule_run_stop(step->rule, ASSAY_STATUS_NOT_RUN, assay_table_run_explain_absence(other));
    else if (looking->lookup.needs_others && other->n_records == 0 && step->rule->table->n_records > 0)
        assay_rule_run_stop(
            step->rule, ASSAY_STATUS_NOT_RUN,
            g_strdup_printf(_("Table “%s” has no records, so Reportnet would not check the link."), other->label));
    else if (other->is_external && atomic_load(&other->has_flaws)) /* no finding of this run would say so */
        assay_rule_run_stop(step->rule, ASSAY_STATUS_NOT_RUN,
                            g_strdup_printf(_("%s has rows that are not well formed."), other->source->name));
    else if (looking->lookup.flags_unused)
        flag_unused(looking);
}

static void name_look_alike(const LookupStep *looking, AssayText text, GString *hint) {
    const char *meant = looking->look_alikes ? assay_look_alikes_find(looking->look_alikes, text) : NULL;

    if (meant) {
        assay_append_format(hint, _("Did you mean “%s”?"), meant);
        g_string_append_c(hint, ' ');
    }
}

static void name_unknown_item(const LookupStep *looking, AssayExplanation *explanation) {
    AssayCells cell = *assay_frame_cells(explanation->frame, looking->lookup.own.parts[0]);
    AssayItemWalk walk;

    cell.present = (AssayMask){0};
    assay_mask_add(&cell.present, explanation->row);
    for (assay_item_walk_init(&walk, &cell, looking->lookup.own.split); assay_item_walk_next(&walk);) {
        const AssayMask unknown = look_up_items(looking, explanation->frame, &walk);
        ASSAY_FOR_EACH_ROW (item, &unknown) {
            assay_append_format(explanation->hint, _("“%s” is not there."),
                                assay_text_copy(walk.texts[item], &explanation->frame->scratch).data);
            name_look_alike(looking, walk.texts[item], g_string_append_c(explanation->hint, ' '));
            return;
        }
    }
}

static void explain_unknown(const AssayStep *step, AssayExplanation *explanation) {
    const LookupStep *looking = (const LookupStep *)step;
    const AssayKey *own = &looking->lookup.own;

    show_key(step, own, explanation);
    if (looking->lookup.own.split != ASSAY_SPLIT_NEVER && explanation->may_search)
        name_unknown_item(looking, explanation);
    else if (explanation->may_search)
        name_look_alike(looking, assay_frame_cells(explanation->frame, own->parts[0])->texts[explanation->row],
                        explanation->hint);
    assay_buffer_append(explanation->hint, assay_text(looking->hint));
    for (size_t p = 1; p < own->n_parts && step->rule->place != SIZE_MAX; p++) {
        assay_append_format(explanation->hint, p > 1 ? ", %s = “" : " (%s = “",
                            looking->lookup.others.parts[p]->field->name);
        assay_buffer_append(explanation->hint,
                            assay_frame_raw_cell(explanation->frame, own->parts[p]->place, explanation->row));
        assay_buffer_append(explanation->hint, assay_text(p + 1 < own->n_parts ? "”" : "”)"));
    }
    g_string_append_c(explanation->hint, '.');
}

static void clear_lookup(AssayStep *step) {
    g_free(((LookupStep *)step)->is_used);
    g_free(((LookupStep *)step)->hint);
    g_clear_pointer(&((LookupStep *)step)->look_alikes, assay_look_alikes_free);
}

void assay_add_lookup_step(AssayRuleRun *rule, AssayLookup lookup) {
    static const AssayStepClass klass = {.prepare = prepare_lookup,
                                         .consume = find_unknown,
                                         .finish = finish_lookup,
                                         .explain = explain_unknown,
                                         .clear = clear_lookup};
    IndexStep *indexing = index_of(lookup.other, lookup.others, rule->n_workers);
    LookupStep *looking = (LookupStep *)assay_step_new(&klass, sizeof(LookupStep), rule->table, rule);
    const bool can_grow =
        !lookup.other->is_external && assay_table_takes_data(lookup.other->table) && !lookup.other->table->fixed_rows;

    indexing->for_lookups = true;
    assay_step_await(&looking->step, lookup.other);
    looking->lookup = lookup;
    if (lookup.others.n_parts == 1 && assay_reading_type(lookup.others.parts[0]) == ASSAY_TYPE_TEXT)
        looking->look_alikes = assay_look_alikes_new(lookup.other, lookup.others.parts[0]);
    looking->index = indexing->index;
    looking->hint = lookup.other->table == rule->table->table && lookup.other != rule->table
                        ? g_strdup(_("Put back what the project has in this row"))
                        : g_strdup_printf(can_grow ? _("Correct it, or add it to “%s”") : _("Use a value from “%s”"),
                                          lookup.other->label);
}

const AssayLookup *assay_lookup_of(const AssayRuleRun *rule) {
    return &((const LookupStep *)rule->step)->lookup;
}
