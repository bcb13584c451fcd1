#include "read/overlay.h"

typedef struct {
    AssaySource source;
    AssaySource *base;
    GPtrArray *layers;
    uint32_t *keys; /* by column */
    size_t n_new_columns;
    AssayRecord first_added; /* UINT32_MAX if none is */
    AssayRecord last_added;
} Overlay;

typedef struct {
    const AssayEdit *edit;
    size_t place; /* among the records that came in */
} PlacedEdit;

typedef struct {
    AssayBatch batch;
    const Overlay *overlay;
    const AssayBatch *base; /* NULL for added records */
    size_t n_places;
    const GArray *edits; /* PlacedEdit, in the order made */
    AssayMask deleted;
    AssayMask mended;
} OverlayBatch;

typedef struct {
    Overlay *overlay;
    AssayBatchFunc func;
    void *data;
    atomic_bool is_stopped;
} Relay;

static size_t count_base_columns(const Overlay *overlay) {
    return overlay->base->columns->len;
}

/* Cells past the header's end follow the new columns. */
static void read_base_column(const OverlayBatch *edited, size_t column, AssayCells *cells) {
    const Overlay *overlay = edited->overlay;
    const bool is_past_end = column >= overlay->source.columns->len;

    if (edited->base && (is_past_end || column < count_base_columns(overlay))) {
        edited->base->read_column(edited->base, is_past_end ? column - overlay->n_new_columns : column, cells);
        return;
    }
    assay_cells_clear(cells, edited->n_places);
}

static void read_column(const AssayBatch *batch, size_t column, AssayCells *cells) {
    const OverlayBatch *edited = (const OverlayBatch *)batch;
    const uint32_t key = column < edited->overlay->source.columns->len ? edited->overlay->keys[column] : 0;
    AssayText texts[ASSAY_BATCH_ROWS];
    AssayCells with_deleted = {.texts = texts};
    AssayCells *all = batch->n_rows == edited->n_places ? cells : &with_deleted;

    read_base_column(edited, column, all);
    for (guint e = 0; e < edited->edits->len; e++) {
        const PlacedEdit placed = g_array_index(edited->edits, PlacedEdit, e);
        if (placed.edit->key == key)
            assay_cells_set(all, placed.place, (AssayText){placed.edit->text, placed.edit->length});
    }
    if (all == cells)
        return;
    *cells = (AssayCells){.texts = cells->texts};
    for (size_t place = 0, row = 0; place < edited->n_places; place++) {
        if (!assay_mask_has(&edited->deleted, place))
            assay_cells_set(cells, row++, assay_mask_has(&all->present, place) ? texts[place] : (AssayText){0});
    }
}

static uint32_t row_of(AssaySource *source, AssayRecord record) {
    const Overlay *overlay = (const Overlay *)source;
    const AssayRecord in_base = MIN(record, overlay->first_added - 1);
    return (in_base > 0 ? assay_source_row_of(overlay->base, in_base) : source->header_row) + (record - in_base);
}

static void place_edits(const AssayLayer *layer, const AssayRecord *records, OverlayBatch *edited, GArray *edits) {
    size_t count = 0;
    const AssayEdit *edit = assay_layer_find(layer, records[0], records[edited->n_places - 1], &count);

    for (size_t place = 0; count > 0; count--, edit++) {
        while (records[place] < edit->record)
            place++;
        if (records[place] != edit->record)
            continue;
        if (edit->kind == ASSAY_EDIT_SET)
            g_array_append_vals(edits, &(PlacedEdit){edit, place}, 1);
        else if (edit->kind != ASSAY_EDIT_ADD)
            assay_mask_add(edit->kind == ASSAY_EDIT_DELETE ? &edited->deleted : &edited->mended, place);
    }
}

static AssayFlaw move_flaw(const Overlay *overlay, AssayFlaw flaw, size_t place) {
    flaw.place = (uint32_t)place;
    flaw.column += flaw.column >= count_base_columns(overlay) ? (uint32_t)overlay->n_new_columns : 0;
    flaw.n_cells += flaw.n_cells > count_base_columns(overlay) ? (uint32_t)overlay->n_new_columns : 0;
    return flaw;
}

static bool deliver(Relay *relay, const AssayBatch *base, const AssayRecord *all_records, size_t count,
                    unsigned worker) {
    Overlay *overlay = relay->overlay;
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(PlacedEdit));
    AssayRecord records[ASSAY_BATCH_ROWS];
    uint32_t rows[ASSAY_BATCH_ROWS];
    AssayFlaw flaws[ASSAY_BATCH_ROWS];
    OverlayBatch edited = {{0, records, rows, flaws, 0, read_column}, overlay, base, count, edits};

    for (guint l = 0; l < overlay->layers->len; l++)
        place_edits(overlay->layers->pdata[l], all_records, &edited, edits);
    if (base && edits->len + overlay->n_new_columns == 0 && !assay_mask_any(&edited.deleted) &&
        !assay_mask_any(&edited.mended))
        return relay->func(base, worker, relay->data);

    for (size_t place = 0, flaw = 0; place < count; place++) {
        const bool is_flawed = base && flaw < base->n_flaws && base->flaws[flaw].place == place;
        flaw += is_flawed;
        if (assay_mask_has(&edited.deleted, place))
            continue;

        const size_t kept = edited.batch.n_rows++;
        records[kept] = all_records[place];
        rows[kept] = base ? base->rows[place] : row_of(&overlay->source, all_records[place]);
        if (is_flawed && !assay_mask_has(&edited.mended, place))
            flaws[edited.batch.n_flaws++] = move_flaw(overlay, base->flaws[flaw - 1], kept);
    }
    return edited.batch.n_rows == 0 || relay->func(&edited.batch, worker, relay->data);
}

static bool relay_batch(const AssayBatch *batch, unsigned worker, void *data) {
    Relay *relay = data;

    if (deliver(relay, batch, batch->records, batch->n_rows, worker))
        return true;
    atomic_store(&relay->is_stopped, true);
    return false;
}

static void deliver_added(Relay *relay, const AssayRecord *records, size_t count) {
    for (size_t first = 0; first < count && !atomic_load(&relay->is_stopped); first += ASSAY_BATCH_ROWS)
        atomic_store(&relay->is_stopped,
                     !deliver(relay, NULL, records + first, MIN(count - first, ASSAY_BATCH_ROWS), 0));
}

static bool scan(AssaySource *source, const AssayScan *request, GError **error) {
    Overlay *overlay = (Overlay *)source;
    Relay relay = {overlay, request->func, request->data, false};
    const AssayRecord last = request->last ? MIN(request->last, overlay->last_added) : overlay->last_added;
    const size_t n_added = last >= overlay->first_added ? last - overlay->first_added + 1 : 0;
    g_autofree AssayRecord *added = g_new(AssayRecord, n_added);
    AssayScan relayed = *request;

    relayed.func = relay_batch;
    relayed.data = &relay;
    if (!assay_source_scan(overlay->base, &relayed, error))
        return false;
    for (size_t i = 0; i < n_added; i++)
        added[i] = overlay->first_added + (AssayRecord)i;
    deliver_added(&relay, added, n_added);
    return true;
}

static bool fetch(AssaySource *source, const AssayRecord *records, size_t count, AssayBatchFunc func, void *data,
                  GError **error) {
    Overlay *overlay = (Overlay *)source;
    Relay relay = {overlay, func, data, false};
    size_t in_base = count;

    while (in_base > 0 && records[in_base - 1] >= overlay->first_added)
        in_base--;
    if (!assay_source_fetch(overlay->base, records, in_base, relay_batch, &relay, error))
        return false;
    deliver_added(&relay, records + in_base, count - in_base);
    return true;
}

static void add_notices(AssaySource *source, GPtrArray *notices) {
    assay_source_add_notices(((Overlay *)source)->base, notices);
}

static void finalize(AssaySource *source) {
    Overlay *overlay = (Overlay *)source;

    assay_source_unref(overlay->base);
    g_ptr_array_unref(overlay->layers);
    g_free(overlay->keys);
}

static const AssaySourceClass overlay_class = {scan, fetch, row_of, add_notices, finalize};

AssaySource *assay_overlay_new(AssaySource *base, AssayLayer *const *layers, size_t n_layers, const GArray *columns) {
    Overlay *overlay = (Overlay *)assay_source_new_like(&overlay_class, sizeof(Overlay), base);
    GPtrArray *names = overlay->source.columns;

    overlay->base = assay_source_ref(base);
    overlay->layers = g_ptr_array_new_with_free_func((GDestroyNotify)assay_layer_unref);
    overlay->first_added = UINT32_MAX;
    for (size_t l = 0; l < n_layers; l++) {
        g_ptr_array_add(overlay->layers, assay_layer_ref(layers[l]));
        if (layers[l]->first_added) {
            overlay->first_added = MIN(overlay->first_added, layers[l]->first_added);
            overlay->last_added = layers[l]->last_added;
        }
    }

    overlay->keys = g_new0(uint32_t, columns ? columns->len : names->len);
    if (columns)
        g_ptr_array_set_size(names, 0);
    for (guint c = 0; columns && c < columns->len; c++) {
        g_ptr_array_add(names, g_strdup(g_array_index(columns, AssayOverlayColumn, c).name));
        overlay->keys[c] = g_array_index(columns, AssayOverlayColumn, c).key;
    }
    overlay->n_new_columns = names->len - base->columns->len;
    return &overlay->source;
}
