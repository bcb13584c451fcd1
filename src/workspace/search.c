#include "workspace/search.h"

#include "base/error.h"
#include "read/input.h"

typedef struct {
    const AssayMatches *matches;
    AssayRecordMap shown;
    GArray **found; /* by worker */
} Search;

/* How many bytes at the start of the text spell the query; SIZE_MAX if they do not. */
static size_t match_start(const AssaySought *query, const char *text, const char *end) {
    const char *at = text;

    for (const char *wanted = query->text; *wanted; wanted = g_utf8_next_char(wanted), at = g_utf8_next_char(at)) {
        if (at == end)
            return SIZE_MAX;
        if ((signed char)(*at | *wanted) >= 0 && (*at | ' ') != (*wanted | ' '))
            return SIZE_MAX;

        const gunichar a = g_utf8_get_char(at);
        const gunichar b = g_utf8_get_char(wanted);
        if (a != b && (query->matches_case || g_unichar_tolower(a) != g_unichar_tolower(b)))
            return SIZE_MAX;
    }
    return (size_t)(at - text);
}

/* Has no data if there is no match. */
static AssayText find_in(const AssaySought *query, AssayText cell) {
    const char *end = cell.data + cell.length;
    const char first = *query->text;

    if (query->whole_cells) {
        const AssayText trimmed = assay_text_trim(cell);
        return match_start(query, trimmed.data, trimmed.data + trimmed.length) == trimmed.length ? cell
                                                                                                 : (AssayText){0};
    }
    for (const char *at = cell.data; first && at < end; at++) {
        const bool may_start = (signed char)first >= 0 ? (*at | ' ') == (first | ' ') : (*at & 0xC0) == 0xC0;
        const size_t length = may_start ? match_start(query, at, end) : SIZE_MAX;
        if (length != SIZE_MAX)
            return (AssayText){at, length};
    }
    return (AssayText){0};
}

static bool search_batch(const AssayBatch *batch, unsigned worker, void *data) {
    const Search *search = data;
    const AssayMatches *matches = search->matches;
    const AssayMask shown = assay_record_map_rows(&search->shown, batch);
    AssayText texts[ASSAY_BATCH_ROWS];

    for (size_t column = 0; assay_mask_any(&shown) && column < matches->data->columns->len; column++) {
        if (matches->query.column != ASSAY_ALL_COLUMNS && column != matches->query.column)
            continue;
        assay_table_data_read(matches->data, batch, column, &(AssayCells){.texts = texts});
        ASSAY_FOR_EACH_ROW (row, &shown) {
            if (find_in(&matches->query, texts[row]).data)
                g_array_append_vals(search->found[worker],
                                    &(uint64_t){assay_record_entry(batch->records[row], (uint32_t)column)}, 1);
        }
    }
    return true;
}

static uint64_t *entries_of(const AssayMatches *matches) {
    return (uint64_t *)(void *)matches->cells->data;
}

AssayMatches *assay_search(const AssayTableData *data, const AssayRowOrder *order, const AssaySought *query,
                           AssayProgress *progress, GError **error) {
    const unsigned n_workers = assay_default_workers();
    g_autoptr(AssayMatches) matches = g_atomic_rc_box_new(AssayMatches);
    g_autofree GArray **found = g_new(GArray *, n_workers);
    Search search = {matches, .found = found};

    *matches = (AssayMatches){*query, assay_table_data_ref(data), assay_row_order_ref(order),
                              g_array_new(FALSE, FALSE, sizeof(uint64_t))};
    matches->query.text = g_strdup(query->text);
    for (uint32_t position = 0; position < order->count; position++)
        assay_record_map_add(&search.shown, assay_row_order_at(order, position));
    for (unsigned w = 0; w < n_workers; w++)
        found[w] = g_array_new(FALSE, FALSE, sizeof(uint64_t));

    const bool is_read =
        assay_table_data_scan(data, &(AssayScan){search_batch, &search, n_workers, .progress = progress}, error);
    for (unsigned w = 0; w < n_workers; w++) {
        g_array_append_vals(matches->cells, found[w]->data, found[w]->len);
        g_array_unref(found[w]);
    }
    assay_record_map_clear(&search.shown);
    if (!is_read || !assay_keep_reading(progress, error))
        return NULL;
    assay_sort_by_record(entries_of(matches), matches->cells->len);
    for (guint c = 0; c < matches->cells->len; c++)
        assay_record_map_add(&matches->records, assay_entry_record(entries_of(matches)[c]));
    return g_steal_pointer(&matches);
}

AssayMatches *assay_matches_ref(const AssayMatches *matches) {
    return g_atomic_rc_box_acquire((AssayMatches *)matches);
}

static void clear(void *box) {
    AssayMatches *matches = box;

    g_free(matches->query.text);
    assay_table_data_unref(matches->data);
    assay_row_order_unref(matches->order);
    g_array_unref(matches->cells);
    assay_record_map_clear(&matches->records);
}

void assay_matches_unref(AssayMatches *matches) {
    g_atomic_rc_box_release_full(matches, clear);
}

bool assay_matches_has(const AssayMatches *matches, AssayRecord record, size_t column) {
    const uint64_t *entries = entries_of(matches);

    if (!assay_record_map_has(&matches->records, record))
        return false;
    for (size_t c = assay_search_by_record(entries, matches->cells->len, record);
         c < matches->cells->len && assay_entry_record(entries[c]) == record; c++) {
        if ((uint32_t)entries[c] == column)
            return true;
    }
    return false;
}

/* The nearest match from `start` on, which may be out of range. */
static bool step_in_row(const AssayMatches *matches, uint32_t position, bool backwards, size_t start, size_t *column) {
    for (size_t c = start; c < matches->data->columns->len; c = backwards ? c - 1 : c + 1) {
        if (assay_matches_has(matches, assay_row_order_at(matches->order, position), c)) {
            *column = c;
            return true;
        }
    }
    return false;
}

bool assay_matches_step(const AssayMatches *matches, bool backwards, uint32_t *position, size_t *column) {
    if (matches->cells->len == 0)
        return false;
    if (step_in_row(matches, *position, backwards, backwards ? *column - 1 : *column + 1, column))
        return true;
    *position = assay_row_order_seek(matches->order, *position, backwards, &matches->records);
    return step_in_row(matches, *position, backwards, backwards ? matches->data->columns->len - 1 : 0, column);
}

typedef struct {
    const AssayMatches *matches;
    size_t column;
    const char *replacement;
    AssayLayer *layer;
    GString *text;
    AssayProgress *progress;
} Replacing;

static bool replace_in_cell(AssayRecord record, AssayText rest, void *data) {
    const Replacing *replacing = data;
    const AssaySought *query = &replacing->matches->query;
    GString *text = g_string_truncate(replacing->text, 0);

    for (AssayText match; (match = find_in(query, rest)).data;) {
        g_string_append(g_string_append_len(text, rest.data, match.data - rest.data), replacing->replacement);
        rest = assay_text_slice(rest, (size_t)(match.data - rest.data) + match.length, rest.length);
        if (query->whole_cells)
            break;
    }
    assay_text_append(text, rest);
    assay_layer_set(replacing->layer, record,
                    assay_table_data_column(replacing->matches->data, replacing->column)->field->item.id,
                    assay_text_of_buffer(text));
    assay_progress_advance(replacing->progress, 1);
    return !assay_progress_is_cancelled(replacing->progress);
}

AssayLayer *assay_matches_replace(const AssayMatches *matches, AssayRecord record, size_t column,
                                  const char *replacement, AssayProgress *progress, GError **error) {
    g_autoptr(AssayLayer) layer = assay_layer_new(record ? _("Replace") : _("Replace All"));
    g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(AssayRecord));
    g_autoptr(GString) text = g_string_new(NULL);
    const char *objection = NULL;

    assay_progress_expect(progress, record ? 1 : matches->cells->len);
    for (size_t c = record ? column : 0; c < (record ? column + 1 : matches->data->columns->len); c++) {
        g_array_set_size(records, 0);
        for (const uint64_t *entry = entries_of(matches); entry && entry < entries_of(matches) + matches->cells->len;
             entry++) {
            const AssayRecord found = assay_entry_record(*entry);
            if ((uint32_t)*entry == c && (!record || found == record) &&
                !(objection = assay_table_data_forbids_cell(matches->data, found, c)))
                g_array_append_val(records, found);
        }
        if (!assay_table_data_fetch_cells(matches->data, (const AssayRecord *)(void *)records->data, records->len, c,
                                          replace_in_cell, &(Replacing){matches, c, replacement, layer, text, progress},
                                          error) ||
            !assay_keep_reading(progress, error))
            return NULL;
    }
    if (layer->n_set > 0 || !objection)
        return assay_layer_seal(g_steal_pointer(&layer));
    assay_set_error(error, ASSAY_ERROR_DELIVERY, "%s", objection);
    return NULL;
}
