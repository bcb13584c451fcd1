#include "engine/clean/clean-scan.h"

#include "engine/clean/clean-cells.h"
#include "engine/clean/fork.h"
#include "engine/clean/rejects-private.h"

static bool clean_batch(AssayFrame *frame, void *data) {
    const AssayCleanScan *scan = data;
    const size_t n_fields = frame->table->scope->n_fields;
    const AssayMask rejected = scan->rejects
                                   ? assay_record_map_rows(&scan->rejects->tables[scan->table].records, frame->batch)
                                   : (AssayMask){0};
    AssayCells *fields = ASSAY_ARENA_NEW(&frame->kept, AssayCells, n_fields);
    const AssayVector **numbers = ASSAY_ARENA_NEW(&frame->kept, const AssayVector *, n_fields);

    for (size_t f = 0; f < n_fields; f++) {
        const AssayReading *reading = frame->table->own_readings[f];
        const AssayType type = assay_reading_type(reading);
        fields[f] = assay_frame_clean_cells(frame, reading);
        numbers[f] = scan->with_numbers && (assay_type_is_number(type) || type == ASSAY_TYPE_BOOLEAN)
                         ? assay_frame_vector(frame, reading)
                         : NULL;
    }
    return scan->func(&(AssayCleanBatch){frame->batch, frame->worker, assay_mask_without(&frame->all, &rejected),
                                         n_fields, fields, numbers},
                      scan->data);
}

bool assay_results_scan_clean(const AssayResults *results, const AssayCleanScan *scan, GError **error) {
    g_autoptr(AssayReferences) references = assay_references_new();
    g_autoptr(AssayTableRun) table = assay_table_run_fork((const AssayRun *)results, scan->table, references);
    AssayCleanScan request = *scan;

    for (size_t f = 0; f < table->scope->n_fields; f++)
        assay_table_run_reading(table, f);
    return assay_table_run_scan(table, scan->n_workers, clean_batch, &request, scan->progress, error);
}
