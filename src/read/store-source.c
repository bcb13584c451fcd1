#include "base/error.h"
#include "read/header.h"
#include "read/store-block.h"

typedef struct {
    AssaySource source;
    AssayStore *store;
    uint32_t n_skipped; /* the header and what stands above it */
    AssayColumnStyle *styles;
} StoreSource;

typedef struct {
    AssayBlockView view;
    AssayArena arena;
} Worker;

typedef struct {
    AssayBatch batch;
    const StoreSource *source;
    Worker *worker;
    uint16_t picks[ASSAY_BATCH_ROWS]; /* the rows' places in the block */
} StoreBatch;

static void clear_worker(Worker *worker) {
    assay_block_view_clear(&worker->view);
    assay_arena_clear(&worker->arena);
}

static void read_column(const AssayBatch *batch, size_t column, AssayCells *cells) {
    const StoreBatch *stored = (const StoreBatch *)batch;
    const AssayBlockView *view = &stored->worker->view;
    const AssaySectionHead *section = column < view->width ? view->sections[column] : NULL;
    const AssayCellKind respelt = stored->source->styles[MIN(column, stored->source->source.columns->len)].respelt;

    *cells = (AssayCells){.texts = cells->texts};
    for (size_t first = 0; first < batch->n_rows; first += 64) {
        uint64_t present = 0;
        uint64_t untidy = 0;
        for (size_t bit = 0, count = MIN(batch->n_rows - first, 64); bit < count; bit++) {
            const AssayStoredCell cell = assay_section_cell(section, stored->picks[first + bit]);
            cells->texts[first + bit] = respelt != ASSAY_CELL_ABSENT && cell.kind == respelt
                                            ? assay_respell(respelt, cell.text, &stored->worker->arena)
                                            : cell.text;
            present |= (uint64_t)(cell.kind >= ASSAY_CELL_TEXT) << bit;
            untidy |= (uint64_t)cell.is_untidy << bit;
        }
        cells->present.words[first / 64] = present;
        cells->untidy.words[first / 64] = untidy & present;
    }
}

/* Returns how many. */
static size_t find_flaws(const StoreBatch *stored, AssayFlaw *flaws) {
    const AssayBlockView *view = &stored->worker->view;
    const size_t width = stored->source->source.columns->len;
    AssayMask flawed = {0};
    size_t count = 0;

    for (uint32_t column = 0; column < view->width; column++) {
        const AssaySectionHead *section = view->sections[column];
        const bool is_extra = column >= width;
        if (!section ||
            !(is_extra || (stored->source->styles[column].is_field && section->kinds >> ASSAY_CELL_UNCOMPUTED & 1)))
            continue;
        for (uint32_t row = 0; row < stored->batch.n_rows; row++) {
            const AssayStoredCell cell = assay_section_cell(section, stored->picks[row]);
            if (is_extra ? assay_text_trim(cell.text).length == 0 : cell.kind != ASSAY_CELL_UNCOMPUTED)
                continue;
            if (!assay_mask_has(&flawed, row))
                flaws[row] =
                    (AssayFlaw){is_extra ? ASSAY_FLAW_STRAY_CELL : ASSAY_FLAW_UNCOMPUTED, row, column, 0, cell.text};
            flaws[row].n_cells = column + 1;
            assay_mask_add(&flawed, row);
        }
    }
    ASSAY_FOR_EACH_ROW (row, &flawed)
        flaws[count++] = flaws[row];
    return count;
}

/* The records are in the worker's block. */
static bool deliver(const StoreSource *source, Worker *worker, const AssayRecord *records, size_t count,
                    const AssayScan *scan, unsigned worker_index) {
    uint32_t rows[ASSAY_BATCH_ROWS];
    AssayFlaw flaws[ASSAY_BATCH_ROWS];
    StoreBatch stored = {{count, records, rows, flaws, 0, read_column}, source, worker};

    for (size_t r = 0; r < count; r++) {
        const uint32_t place = source->n_skipped + records[r] - 1;
        stored.picks[r] = (uint16_t)(place - worker->view.block->first);
        rows[r] = assay_store_row_of(source->store, place);
    }
    stored.batch.n_flaws = find_flaws(&stored, flaws);
    assay_arena_reset(&worker->arena);
    return scan->func(&stored.batch, worker_index, scan->data);
}

typedef struct {
    const StoreSource *source;
    const AssayScan *request;
    Worker *workers;
    GError **errors; /* by worker */
} Scan;

static bool scan_block(size_t task, unsigned worker, void *data) {
    const Scan *scan = data;
    const StoreSource *source = scan->source;
    const AssayBlock *block = &g_array_index(source->store->blocks, AssayBlock, task);
    const AssayRecord last = scan->request->last ? scan->request->last : ASSAY_MAX_ROWS;
    AssayRecord records[ASSAY_BATCH_ROWS];
    size_t count = 0;

    for (uint32_t place = MAX(block->first, source->n_skipped); place < block->first + block->n_rows; place++) {
        if (place - source->n_skipped < last)
            records[count++] = place - source->n_skipped + 1;
    }
    assay_progress_advance(scan->request->progress, block->size);
    return count == 0 ||
           (assay_block_view_load(&scan->workers[worker].view, source->store, task, &scan->errors[worker]) &&
            deliver(source, &scan->workers[worker], records, count, scan->request, worker) &&
            !assay_progress_is_cancelled(scan->request->progress));
}

static bool scan(AssaySource *source, const AssayScan *request, GError **error) {
    g_autofree Worker *workers = g_new0(Worker, request->n_workers);
    g_autofree GError **errors = g_new0(GError *, request->n_workers);
    Scan job = {(const StoreSource *)source, request, workers, errors};

    assay_run_tasks(job.source->store->blocks->len, request->n_workers, scan_block, &job);
    for (unsigned w = 0; w < request->n_workers; w++)
        clear_worker(&workers[w]);
    return assay_source_gather_errors(source, errors, request->n_workers, error);
}

static bool fetch(AssaySource *base, const AssayRecord *records, size_t count, AssayBatchFunc func, void *data,
                  GError **error) {
    const StoreSource *source = (const StoreSource *)base;
    Worker worker = {0};
    GError *cause = NULL;

    for (size_t first = 0, end = 0; first < count; first = end) {
        if (!assay_source_check_record(records[first], base->estimated_records, &cause) ||
            !assay_block_view_load(&worker.view, source->store,
                                   assay_store_find_block(source->store, source->n_skipped + records[first] - 1),
                                   &cause))
            break;
        while (end < count && source->n_skipped + records[end] <= worker.view.block->first + worker.view.block->n_rows)
            end++;
        if (!deliver(source, &worker, records + first, end - first, &(AssayScan){func, data}, 0))
            break;
    }
    clear_worker(&worker);
    return assay_source_gather_errors(base, &cause, 1, error);
}

static uint32_t row_of(AssaySource *base, AssayRecord record) {
    const StoreSource *source = (const StoreSource *)base;
    return assay_store_row_of(source->store, source->n_skipped + record - 1);
}

static void add_notices(AssaySource *base, GPtrArray *notices) {
    const StoreSource *source = (const StoreSource *)base;
    if (base->header_row > 0)
        assay_source_add_blank_notice(
            base, source->store->last_row - base->header_row - (uint32_t)base->estimated_records, notices);
}

static void finalize(AssaySource *base) {
    StoreSource *source = (StoreSource *)base;

    assay_store_unref(source->store);
    g_free(source->styles);
}

static const AssaySourceClass store_class = {scan, fetch, row_of, add_notices, finalize};

/* The caller adds the columns, and then their styles. */
static StoreSource *new_source(AssayStore *store, uint32_t n_skipped, const AssayOpening *opening) {
    AssaySource *base = assay_source_new(&store_class, sizeof(StoreSource), opening->name);
    StoreSource *source = (StoreSource *)base;

    for (guint b = 0; b < store->blocks->len; b++)
        base->work += g_array_index(store->blocks, AssayBlock, b).size;
    base->estimated_records = store->n_rows - n_skipped;
    source->store = assay_store_ref(store);
    source->n_skipped = n_skipped;
    return source;
}

AssaySource *assay_store_open_records(AssayStore *store, const GPtrArray *names, const AssayOpening *opening) {
    StoreSource *source = new_source(store, 0, opening);

    for (guint c = 0; names && c < names->len; c++)
        g_ptr_array_add(source->source.columns, g_strdup(names->pdata[c]));
    source->styles = assay_column_styles(&source->source, opening);
    return &source->source;
}

static AssayHeaderRow copy_row(const AssayStore *store, const AssayBlockView *view, uint32_t row, AssayArena *arena) {
    AssayText *cells = ASSAY_ARENA_NEW(arena, AssayText, view->width);

    for (size_t c = 0; c < view->width; c++) {
        const AssayText text = assay_section_cell(view->sections[c], row).text;
        cells[c] = text.length > 0 ? assay_text_copy(text, arena) : ASSAY_EMPTY_TEXT;
    }
    return (AssayHeaderRow){cells, view->width, assay_store_row_of(store, view->block->first + row)};
}

AssaySource *assay_store_open_sheet(AssayStore *store, const AssayOpening *opening, GError **error) {
    g_auto(AssayBlockView) view = {0};
    g_auto(AssayArena) arena = {0};
    AssayHeaderRow rows[ASSAY_HEADER_SEARCH_ROWS];
    size_t n_rows = 0;

    for (size_t block = 0; block < store->blocks->len && n_rows < ASSAY_HEADER_SEARCH_ROWS; block++) {
        if (!assay_block_view_load(&view, store, block, error))
            return NULL;
        for (uint32_t row = 0; row < view.block->n_rows && n_rows < ASSAY_HEADER_SEARCH_ROWS; row++)
            rows[n_rows++] = copy_row(store, &view, row, &arena);
    }
    if (n_rows == 0)
        return assay_store_open_records(store, NULL, opening);

    const AssayHeaderGuess guess = assay_header_find(rows, n_rows, opening);
    if (!assay_header_check_row(rows[guess.row].number, opening, error))
        return NULL;

    StoreSource *source = new_source(store, (uint32_t)guess.row + 1, opening);
    assay_header_apply(rows, guess, &source->source);
    source->styles = assay_column_styles(&source->source, opening);
    return &source->source;
}
