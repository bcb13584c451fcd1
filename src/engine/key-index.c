#include "engine/key-index.h"

#include <stdlib.h>

#include "base/pages.h"
#include "engine/record-set.h"

enum {
    KEYS_PER_PARTITION = 40000,
    MOST_PARTITION_BITS = 10,
    BLOCK_ENTRIES = 255,
    FIRST_SLAB_BLOCKS = 4,
    FILTER_BITS_PER_KEY = 16,
    CHEAP_SLOTS = 8192,
    LOOK_AHEAD = 24,
};

typedef struct {
    uint64_t low;
    uint32_t middle;
    AssayRecord record;
} Entry;

typedef struct Block {
    struct Block *older;
    size_t count; /* of all but the newest, which the list counts */
    Entry entries[BLOCK_ENTRIES];
} Block;

typedef struct {
    Block *newest;
    size_t room;
} List;

typedef struct {
    List *lists; /* by partition */
    GPtrArray *slabs;
    Block *spare_blocks;
    size_t n_spare_blocks;
    size_t slab_blocks;

    AssayArena scratch;
    GArray *duplicates;
    char against_false_sharing[64];
} Worker;

typedef struct {
    size_t first_slot;
    size_t n_slots;
} Partition;

struct AssayKeyIndex {
    size_t n_partitions;
    Worker *workers;
    unsigned n_workers;
    const AssayProgress *progress;

    Partition *partitions;
    Entry *slots; /* NULL unless for lookups */
    size_t n_slots;
    uint64_t *duplicates;
    size_t n_duplicates;
};

AssayKeyIndex *assay_key_index_new(uint64_t estimated_records, unsigned n_workers) {
    AssayKeyIndex *index = g_new0(AssayKeyIndex, 1);
    const uint64_t wanted = estimated_records / KEYS_PER_PARTITION;

    index->n_partitions = wanted == 0 ? 1 : (size_t)1 << MIN(g_bit_storage(wanted), MOST_PARTITION_BITS);
    index->n_workers = n_workers;
    index->workers = g_new0(Worker, n_workers);
    return index;
}

static void free_workers(AssayKeyIndex *index) {
    for (unsigned w = 0; index->workers && w < index->n_workers; w++) {
        Worker *worker = &index->workers[w];
        g_free(worker->lists);
        g_clear_pointer(&worker->slabs, g_ptr_array_unref);
        g_clear_pointer(&worker->duplicates, g_array_unref);
        assay_arena_clear(&worker->scratch);
    }
    g_clear_pointer(&index->workers, g_free);
}

void assay_key_index_free(AssayKeyIndex *index) {
    free_workers(index);
    g_free(index->partitions);
    g_aligned_free(index->slots);
    g_aligned_free(index->duplicates);
    g_free(index);
}

static inline size_t partition_of(const AssayKeyIndex *index, AssayKeyHash hash) {
    return (hash.high >> 32) & (index->n_partitions - 1);
}

static inline Entry entry_of(AssayKeyHash hash, AssayRecord record) {
    return (Entry){hash.low, (uint32_t)hash.high, record};
}

static void add_block(Worker *worker, List *list) {
    if (worker->n_spare_blocks == 0) {
        worker->slab_blocks =
            CLAMP(worker->slab_blocks * 4, FIRST_SLAB_BLOCKS, 2 * ASSAY_HUGE_PAGE_SIZE / sizeof(Block));
        worker->n_spare_blocks = worker->slab_blocks;
        worker->spare_blocks = assay_pages_new(worker->slab_blocks * sizeof(Block));
        g_ptr_array_add(worker->slabs, worker->spare_blocks);
    }
    Block *block = worker->spare_blocks++;
    worker->n_spare_blocks--;
    block->older = list->newest;
    *list = (List){block, BLOCK_ENTRIES};
}

void assay_key_index_add(AssayKeyIndex *index, unsigned worker_index, const AssayKeyHash *hashes,
                         const AssayRecord *records, const AssayMask *rows) {
    Worker *worker = &index->workers[worker_index];

    if (!worker->lists) {
        worker->lists = g_new0(List, index->n_partitions);
        worker->slabs = g_ptr_array_new_with_free_func(g_aligned_free);
    }
    ASSAY_FOR_EACH_ROW (row, rows) {
        List *list = &worker->lists[partition_of(index, hashes[row])];
        if (G_UNLIKELY(list->room == 0))
            add_block(worker, list);
        Entry *entry = &list->newest->entries[BLOCK_ENTRIES - list->room--];
        *entry = entry_of(hashes[row], records[row]);
        __builtin_prefetch(entry + MIN(list->room, 4), 1);
    }
}

/* The blocks of a partition, from all workers. */
typedef struct {
    GPtrArray *blocks;
    size_t n_entries;
} Contents;

static Contents gather(const AssayKeyIndex *index, size_t partition) {
    Contents contents = {g_ptr_array_new(), 0};

    for (unsigned w = 0; w < index->n_workers; w++) {
        const List *list = index->workers[w].lists ? &index->workers[w].lists[partition] : NULL;
        for (Block *block = list ? list->newest : NULL; block; block = block->older) {
            block->count = BLOCK_ENTRIES - (block == list->newest ? list->room : 0);
            contents.n_entries += block->count;
            g_ptr_array_add(contents.blocks, block);
        }
    }
    return contents;
}

static inline size_t scale_to(uint64_t hash, size_t count) {
    return (size_t)((AssayUInt128)hash * count >> 64);
}

/* The key's slot, or the empty one where it belongs. */
static inline size_t probe(const Entry *slots, size_t n_slots, size_t slot, Entry key) {
    while (((slots[slot].low ^ key.low) | (slots[slot].middle ^ key.middle)) != 0 && slots[slot].record != 0)
        slot = slot + 1 == n_slots ? 0 : slot + 1;
    return slot;
}

/* Drops the keys that surely occur once, which is nearly all, without a branch for each. */
static void keep_suspects(Contents *contents, AssayArena *scratch) {
    const size_t n_words = contents->n_entries * FILTER_BITS_PER_KEY / 64 + 1;
    struct {
        uint64_t once, twice;
    } *seen = memset(assay_arena_alloc(scratch, n_words * sizeof *seen), 0, n_words * sizeof *seen);

    for (guint b = 0; b < contents->blocks->len; b++) {
        const Block *block = contents->blocks->pdata[b];
        const Block *next = contents->blocks->pdata[MIN(b + 1, contents->blocks->len - 1)];
        for (size_t e = 0, count = block->count; e < count; e++) {
            const size_t word = scale_to(block->entries[e].low, n_words);
            const uint64_t bit = UINT64_C(1) << (block->entries[e].low % 64);
            __builtin_prefetch(&next->entries[e]);
            seen[word].twice |= seen[word].once & bit;
            seen[word].once |= bit;
        }
    }
    contents->n_entries = 0;
    for (guint b = 0; b < contents->blocks->len; b++) {
        Block *block = contents->blocks->pdata[b];
        size_t kept = 0;
        for (size_t e = 0, count = block->count; e < count; e++) {
            const Entry entry = block->entries[e];
            block->entries[kept] = entry;
            kept += seen[scale_to(entry.low, n_words)].twice >> (entry.low % 64) & 1;
        }
        block->count = kept;
        contents->n_entries += kept;
    }
}

/* Each slot ends up with its key's first record. Each later record is noted with its slot; gives their number. */
static size_t fill_slots(const Contents *contents, Entry *slots, size_t n_slots, uint64_t *later) {
    size_t n_later = 0;

    memset(slots, 0, n_slots * sizeof(Entry));
    for (guint b = 0; b < contents->blocks->len; b++) {
        const Block *block = contents->blocks->pdata[b];
        for (size_t e = 0; e < block->count; e++) {
            const Entry entry = block->entries[e];
            __builtin_prefetch(&slots[scale_to(block->entries[MIN(e + LOOK_AHEAD, block->count - 1)].low, n_slots)]);
            const size_t slot = probe(slots, n_slots, scale_to(entry.low, n_slots), entry);
            if (slots[slot].record == 0) {
                slots[slot] = entry;
                continue;
            }
            later[n_later++] = assay_record_entry(MAX(entry.record, slots[slot].record), (uint32_t)slot);
            slots[slot].record = MIN(entry.record, slots[slot].record);
        }
    }
    return n_later;
}

/* Turns the noted slots into first records, and adds those, each with its second. Gives the new count. */
static size_t pair_up(uint64_t *noted, size_t n_later, const Entry *slots, size_t n_slots, AssayArena *scratch) {
    AssayRecord *seconds = ASSAY_ARENA_NEW0(scratch, AssayRecord, n_slots);
    size_t count = n_later;

    for (size_t i = 0; i < n_later; i++) {
        AssayRecord *second = &seconds[(uint32_t)noted[i]];
        *second = *second ? MIN(*second, assay_entry_record(noted[i])) : assay_entry_record(noted[i]);
    }
    for (size_t i = 0; i < n_later; i++) {
        const AssayRecord record = assay_entry_record(noted[i]);
        const uint32_t slot = (uint32_t)noted[i];
        if (seconds[slot] == record)
            noted[count++] = assay_record_entry(slots[slot].record, record);
        noted[i] = assay_record_entry(record, slots[slot].record);
    }
    return count;
}

/* While a table fits the cache anyway, room to spare saves collisions. */
static size_t slots_for(size_t n_keys) {
    return MIN(MAX(n_keys * 2, MIN(n_keys * 8, CHEAP_SLOTS)) + 1, UINT32_MAX);
}

static bool build_partition(size_t partition, unsigned worker_index, void *data) {
    AssayKeyIndex *index = data;
    Worker *worker = &index->workers[worker_index];
    Contents contents = gather(index, partition);

    assay_arena_reset(&worker->scratch);
    if (!worker->duplicates)
        worker->duplicates = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    if (!index->slots)
        keep_suspects(&contents, &worker->scratch);

    const size_t n_slots = slots_for(contents.n_entries);
    Entry *slots = index->slots ? index->slots + index->partitions[partition].first_slot
                                : ASSAY_ARENA_NEW(&worker->scratch, Entry, n_slots);
    uint64_t *noted = ASSAY_ARENA_NEW(&worker->scratch, uint64_t, contents.n_entries);
    const size_t n_later = fill_slots(&contents, slots, n_slots, noted);
    if (n_later > 0)
        g_array_append_vals(worker->duplicates, noted,
                            (guint)pair_up(noted, n_later, slots, n_slots, &worker->scratch));
    g_ptr_array_unref(contents.blocks);
    return !assay_progress_is_cancelled(index->progress);
}

static void make_room_for_lookups(AssayKeyIndex *index) {
    index->partitions = g_new(Partition, index->n_partitions);
    for (size_t p = 0; p < index->n_partitions; p++) {
        const Contents contents = gather(index, p);
        index->partitions[p] = (Partition){index->n_slots, slots_for(contents.n_entries)};
        index->n_slots += index->partitions[p].n_slots;
        g_ptr_array_unref(contents.blocks);
    }
    index->slots = assay_pages_new(index->n_slots * sizeof(Entry));
}

void assay_key_index_build(AssayKeyIndex *index, bool for_lookups, const AssayProgress *progress) {
    g_autofree const GArray **found = g_new(const GArray *, index->n_workers);
    unsigned n_found = 0;

    index->progress = progress;
    if (for_lookups)
        make_room_for_lookups(index);
    assay_run_tasks(index->n_partitions, index->n_workers, build_partition, index);
    for (unsigned w = 0; w < index->n_workers; w++) {
        g_clear_pointer(&index->workers[w].slabs, g_ptr_array_unref);
        if (index->workers[w].duplicates && index->workers[w].duplicates->len > 0)
            found[n_found++] = index->workers[w].duplicates;
    }
    index->duplicates = assay_merge_by_record(found, n_found, &index->n_duplicates);
    free_workers(index);
}

const uint64_t *assay_key_index_duplicates(const AssayKeyIndex *index, size_t *count) {
    *count = index->n_duplicates;
    return index->duplicates;
}

size_t assay_key_index_count_slots(const AssayKeyIndex *index) {
    return index->n_slots;
}

AssayRecord assay_key_index_record(const AssayKeyIndex *index, size_t slot) {
    return index->slots[slot].record;
}

static inline bool holds(const Entry *slot, AssayKeyHash hash) {
    return ((slot->low ^ hash.low) | (slot->middle ^ (uint32_t)hash.high) | (slot->record == 0)) == 0;
}

AssayMask assay_key_index_find(const AssayKeyIndex *index, const AssayKeyHash *hashes, size_t n_rows,
                               size_t *restrict slots) {
    const Entry *table = index->slots;
    AssayMask found = assay_mask_first(n_rows);
    AssayMask elsewhere = {0};

    for (size_t row = 0; row < n_rows; row++) {
        const Partition partition = index->partitions[partition_of(index, hashes[row])];
        slots[row] = partition.first_slot + scale_to(hashes[row].low, partition.n_slots);
    }

    /* Most keys are in the first slot tried. With no branch on that, the cache misses overlap. */
    for (size_t first = 0; first < n_rows; first += 64) {
        uint64_t misses = 0;
        for (size_t row = first; row < MIN(first + 64, n_rows); row++) {
            __builtin_prefetch(&table[slots[MIN(row + LOOK_AHEAD, n_rows - 1)]]);
            misses |= (uint64_t)!holds(&table[slots[row]], hashes[row]) << (row % 64);
        }
        elsewhere.words[first / 64] = misses;
    }
    ASSAY_FOR_EACH_ROW (row, &elsewhere) {
        const Partition partition = index->partitions[partition_of(index, hashes[row])];
        slots[row] = partition.first_slot + probe(table + partition.first_slot, partition.n_slots,
                                                  slots[row] - partition.first_slot, entry_of(hashes[row], 0));
        if (table[slots[row]].record == 0)
            assay_mask_remove(&found, row);
    }
    return found;
}
