#include "base/error.h"
#include "engine/cell-kernels.h"
#include "engine/hints.h"
#include "engine/run-private.h"

typedef struct {
    AssayTableRun *table;
    const AssayProgress *progress;
    GPtrArray *readings; /* of numbers, by column */
    AssayFrame **frames;
    uint64_t *firsts; /* by worker: an entry (record-entries.h) with the mark */
} Search;

static char mark_of(AssayText text) {
    AssayDecimal number;

    if (assay_number_is_ambiguous(text) || assay_decimal_parse(text, 0, &number))
        return 0;
    return (char)(assay_decimal_parse(text, ',', &number) ? ',' : assay_decimal_parse(text, '.', &number) ? '.' : 0);
}

static bool search_batch(const AssayBatch *batch, unsigned worker, void *data) {
    Search *search = data;
    uint64_t *first = &search->firsts[worker];
    int64_t units[ASSAY_BATCH_ROWS];
    uint8_t scales[ASSAY_BATCH_ROWS];

    if (!search->frames[worker])
        search->frames[worker] = assay_frame_new(search->table, worker, NULL);
    assay_frame_begin(search->frames[worker], batch);
    for (guint r = 0; r < search->readings->len; r++) {
        const AssayCells *cells = assay_frame_cells(search->frames[worker], search->readings->pdata[r]);
        const AssayMask whole =
            ASSAY_KERNELS(assay_cell_kernels)->read_numbers(cells->texts, batch->n_rows, 0, units, scales);
        const AssayMask others = assay_mask_without(&cells->present, &whole);
        ASSAY_FOR_EACH_ROW (row, &others) {
            const char mark = (char)(batch->records[row] < assay_entry_record(*first) ? mark_of(cells->texts[row]) : 0);
            if (mark)
                *first = assay_record_entry(batch->records[row], (uint32_t)mark);
        }
    }
    return *first == UINT64_MAX && !assay_progress_is_cancelled(search->progress);
}

static int by_column(const void *a, const void *b) {
    return (*(const AssayReading *const *)a)->column - (*(const AssayReading *const *)b)->column;
}

static GPtrArray *list_number_readings(AssayTableRun *table) {
    GPtrArray *readings = g_ptr_array_new();

    for (size_t f = 0; f < table->scope->n_fields; f++) { /* whether a rule reads them or not */
        if (assay_type_is_number(table->scope->fields[f].type))
            assay_table_run_reading(table, f);
    }
    for (guint r = 0; r < table->readings->len; r++) {
        AssayReading *reading = table->readings->pdata[r];
        if (reading->column >= 0 && assay_type_is_number(assay_reading_type(reading)))
            g_ptr_array_add(readings, reading);
    }
    g_ptr_array_sort(readings, by_column);
    return readings;
}

bool assay_run_settle_decimal_mark(AssayRun *run, AssayTableRun *table, const AssayProgress *progress, GError **error) {
    g_autoptr(GPtrArray) readings = list_number_readings(table);
    g_autofree AssayFrame **frames = g_new0(AssayFrame *, run->n_workers);
    g_autofree uint64_t *firsts = memset(g_new(uint64_t, run->n_workers), 0xFF, run->n_workers * sizeof(uint64_t));
    Search search = {table, progress, readings, frames, firsts};
    const AssayScan scan = {.func = search_batch, .data = &search, .n_workers = run->n_workers, .last = table->last};
    const bool is_read = readings->len == 0 || assay_source_scan(table->source, &scan, error);
    uint64_t first = UINT64_MAX;

    for (unsigned w = 0; w < run->n_workers; w++) {
        first = MIN(first, firsts[w]);
        g_clear_pointer(&frames[w], assay_frame_free);
    }
    table->conventions.decimal_mark = (char)(first == UINT64_MAX ? 0 : first);
    if (table->conventions.decimal_mark == ',')
        g_ptr_array_add(run->results.notices,
                        g_strdup_printf(_("%s: numbers have decimal commas, as in row %u."), table->source->name,
                                        assay_source_row_of(table->source, assay_entry_record(first))));
    return is_read;
}
