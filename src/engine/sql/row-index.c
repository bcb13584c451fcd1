#include "engine/sql/row-index.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { PREFETCH_DISTANCE = 16 };

struct AssayRowIndex {
    size_t *columns;
    size_t n_columns;
    AssayDigest *keys; /* by row */
    uint32_t *next;    /* by row */
    uint32_t *slots;   /* the first row of each key */
    size_t last_slot;
    size_t n_rows;
};

static AssayDigest key_of(const AssayRowIndex *index, const AssayDigest *parts) {
    if (index->n_columns == 1)
        return *parts;

    const XXH128_hash_t hash = XXH3_128bits(parts, index->n_columns * sizeof *parts);
    return (AssayDigest){hash.low64, hash.high64};
}

static uint32_t *find_slot(const AssayRowIndex *index, AssayDigest key) {
    for (size_t slot = assay_digest_mix(key);; slot++) {
        uint32_t *row = &index->slots[slot & index->last_slot];
        if (*row == 0 || (index->keys[*row - 1].low == key.low && index->keys[*row - 1].high == key.high))
            return row;
    }
}

AssayRowIndex *assay_row_index_new(const AssayRows *rows, const size_t *columns, size_t n_columns,
                                   const AssayProgress *progress) {
    const size_t n_slots = n_columns == 0 ? 1 : (size_t)1 << g_bit_storage(rows->n_rows * 2 + 256);
    AssayRowIndex *index = g_new(AssayRowIndex, 1);
    g_autofree AssayDigest *parts = g_new0(AssayDigest, n_columns + 1);

    *index = (AssayRowIndex){g_memdup2(columns, n_columns * sizeof *columns),
                             n_columns,
                             g_new(AssayDigest, rows->n_rows + 1),
                             g_new0(uint32_t, rows->n_rows),
                             g_new0(uint32_t, n_slots),
                             n_slots - 1,
                             rows->n_rows};
    for (size_t r = 0; r < rows->n_rows; r++) {
        if (assay_progress_is_cancelled(progress))
            return index;
        for (size_t c = 0; c < n_columns; c++) {
            AssayValue value;
            assay_datum_get(&rows->rows[r][columns[c]], assay_rows_type(rows, columns[c]), &value);
            parts[c] = assay_digest_of_value(&value);
        }
        index->keys[r] = key_of(index, parts);
    }
    for (size_t r = rows->n_rows; r-- > 0 && !assay_progress_is_cancelled(progress);) {
        if (r >= PREFETCH_DISTANCE)
            __builtin_prefetch(&index->slots[assay_digest_mix(index->keys[r - PREFETCH_DISTANCE]) & index->last_slot]);
        uint32_t *first = find_slot(index, index->keys[r]);
        index->next[r] = *first;
        *first = (uint32_t)r + 1;
    }
    return index;
}

void assay_row_index_free(AssayRowIndex *index) {
    g_free(index->columns);
    g_free(index->keys);
    g_free(index->next);
    g_free(index->slots);
    g_free(index);
}

bool assay_row_index_is_on(const AssayRowIndex *index, const size_t *columns, size_t n_columns) {
    return index->n_columns == n_columns &&
           (n_columns == 0 || memcmp(index->columns, columns, n_columns * sizeof *columns) == 0);
}

uint32_t assay_row_index_find(const AssayRowIndex *index, const AssayDigest *parts) {
    return *find_slot(index, key_of(index, parts));
}

/* In three loops, so that the fetches of a large index overlap. */
void assay_row_index_find_all(const AssayRowIndex *index, AssayVector *const *keys, const AssayMask *rows,
                              uint32_t *found) {
    g_autofree AssayDigest *parts = g_new0(AssayDigest, index->n_columns + 1);
    AssayDigest sought[ASSAY_BATCH_ROWS];

    ASSAY_FOR_EACH_ROW (row, rows) {
        for (size_t c = 0; c < index->n_columns; c++)
            parts[c] = assay_digests_get(keys[c]->digests, row * keys[c]->step);
        sought[row] = key_of(index, parts);
        found[row] = (uint32_t)(assay_digest_mix(sought[row]) & index->last_slot);
        __builtin_prefetch(&index->slots[found[row]]);
    }
    ASSAY_FOR_EACH_ROW (row, rows)
        __builtin_prefetch(&index->keys[MAX(index->slots[found[row]], 1) - 1]);
    ASSAY_FOR_EACH_ROW (row, rows)
        found[row] = *find_slot(index, sought[row]);
}

uint32_t assay_row_index_next(const AssayRowIndex *index, uint32_t row) {
    return index->next[row - 1];
}

uint32_t *assay_row_index_list_firsts(const AssayRowIndex *index) {
    uint32_t *firsts = g_new0(uint32_t, index->n_rows);

    for (size_t r = 0; r < index->n_rows; r++) {
        firsts[r] = firsts[r] ? firsts[r] : (uint32_t)r + 1;
        if (index->next[r])
            firsts[index->next[r] - 1] = firsts[r];
    }
    return firsts;
}

AssayGroups assay_row_index_group(const AssayRowIndex *index) {
    g_autofree uint32_t *group_of = assay_row_index_list_firsts(index);
    AssayGroups groups = {g_new0(uint32_t, index->n_rows + 1), g_new0(uint32_t, index->n_rows + 2), 0};

    /* Counted two places on, the starts are right once the rows are dealt out one place on. */
    for (size_t r = 0; r < index->n_rows; r++) {
        group_of[r] = group_of[r] == r + 1 ? (uint32_t)groups.n_groups++ : group_of[group_of[r] - 1];
        groups.starts[group_of[r] + 2]++;
    }
    for (size_t g = 2; g < groups.n_groups + 2; g++)
        groups.starts[g] += groups.starts[g - 1];
    for (size_t r = 0; r < index->n_rows; r++)
        groups.rows[groups.starts[group_of[r] + 1]++] = (uint32_t)r + 1;
    return groups;
}

void assay_groups_clear(AssayGroups *groups) {
    g_clear_pointer(&groups->rows, g_free);
    g_clear_pointer(&groups->starts, g_free);
}
