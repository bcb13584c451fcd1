#include "workspace/twins.h"

typedef struct {
    const AssayTableData *data;
    AssayProgress *progress;
    GHashTable *seen;   /* the rows' digests */
    AssayLayer *layer;  /* takes the deletions; without it, the search ends at the first twin */
    AssayRecord wanted; /* the only record whose twins count, or 0 */
    bool has_found;
} Search;

/* By row, the digest of its cells. A row that is not well formed may hold more than they show, and has none. */
static GPtrArray *digest_rows(const AssayTableData *data, const AssayBatch *batch) {
    g_autoptr(GPtrArray) sums = g_ptr_array_new_with_free_func((GDestroyNotify)g_checksum_free);
    GPtrArray *digests = g_ptr_array_new_with_free_func(g_free);
    AssayText texts[ASSAY_BATCH_ROWS];

    for (size_t row = 0; row < batch->n_rows; row++)
        g_ptr_array_add(sums, g_checksum_new(G_CHECKSUM_SHA256));
    for (size_t column = 0; column < data->source->columns->len; column++) {
        batch->read_column(batch, column, &(AssayCells){.texts = texts});
        for (size_t row = 0; row < batch->n_rows; row++) {
            g_checksum_update(sums->pdata[row], (const guchar *)&texts[row].length, sizeof texts[row].length);
            g_checksum_update(sums->pdata[row], (const guchar *)texts[row].data, (gssize)texts[row].length);
        }
    }
    for (size_t row = 0; row < batch->n_rows; row++)
        g_ptr_array_add(digests, g_strdup(g_checksum_get_string(sums->pdata[row])));
    for (size_t f = 0; f < batch->n_flaws; f++)
        g_clear_pointer(&digests->pdata[batch->flaws[f].place], g_free);
    return digests;
}

static bool search_batch(const AssayBatch *batch, G_GNUC_UNUSED unsigned worker, void *data) {
    Search *search = data;
    g_autoptr(GPtrArray) digests = digest_rows(search->data, batch);

    for (size_t row = 0; row < batch->n_rows; row++) {
        const AssayRecord record = batch->records[row];
        if (!digests->pdata[row])
            continue;
        if (search->wanted && record != search->wanted)
            search->has_found |= g_hash_table_contains(search->seen, digests->pdata[row]);
        else if (!g_hash_table_add(search->seen, g_steal_pointer(&digests->pdata[row])) && search->layer)
            assay_layer_mark(search->layer, record, ASSAY_EDIT_DELETE);
    }
    if (search->layer)
        assay_progress_advance(search->progress, batch->n_rows);
    return !search->has_found && !assay_progress_is_cancelled(search->progress);
}

bool assay_has_twin(const AssayTableData *data, AssayRecord record, const AssayRecord *records, size_t count,
                    AssayProgress *progress) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {data, progress, seen, .wanted = record};

    return assay_source_fetch(data->source, &record, 1, search_batch, &search, NULL) &&
           assay_source_fetch(data->source, records, count, search_batch, &search, NULL) && search.has_found;
}

bool assay_delete_twins(const AssayTableData *data, const AssayRecord *records, size_t count, AssayLayer *layer,
                        AssayProgress *progress, GError **error) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    return assay_source_fetch(data->source, records, count, search_batch, &(Search){data, progress, seen, layer},
                              error);
}
