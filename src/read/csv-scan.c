/* The parallel scan. Each task owns the rows that start in its range of bytes. It guesses that the
 * first starts after the first line end, and parses. Then, in task order, it learns where its
 * predecessor really stopped, parses again if that was inside quotes, and numbers its records.
 * Only then does anything leave the reader. */
#include "base/error.h"
#include "read/csv-source.h"

enum { FIRST_OVERREAD = 2048, CLOSEST_MARKS = 512, MOST_MARKS = 1 << 20 };

typedef struct {
    AssayCsvChunk *chunk;
    GArray *marks;   /* of the chunk, counted from its start */
    size_t overread; /* bytes read past the range, to get the end of its last row */
} Worker;

typedef struct {
    AssayCsvSource *csv;
    const AssayScan *scan;
    Worker *workers;
    AssayTurnstile turnstile;

    /* Only the task in the turnstile touches these. */
    AssayCsvMark next;
    bool has_ended;
    GError *error;
} Scan;

typedef struct {
    uint64_t base; /* the file offset of the chunk */
    uint64_t end;
} Range;

static bool read_range(const Scan *scan, const Worker *worker, Range range, GError **error) {
    const AssayInput *input = scan->csv->input;

    worker->chunk->length = 0;
    return assay_csv_chunk_read(worker->chunk, input, range.base,
                                MIN(range.end + worker->overread, input->size) - range.base, error);
}

static size_t guess_start(const AssayCsvChunk *chunk) {
    for (size_t i = 0; i + 1 < chunk->length; i++) {
        if (chunk->bytes[i] == '\n' || (chunk->bytes[i] == '\r' && chunk->bytes[i + 1] != '\n'))
            return i + 1;
    }
    return chunk->length;
}

static void parse(const Scan *scan, Worker *worker, Range range, size_t start) {
    const AssayCsvSource *csv = scan->csv;
    AssayCsvChunk *chunk = worker->chunk;
    const size_t spacing = MAX(CLOSEST_MARKS, csv->input->size / MOST_MARKS);
    size_t next_offset = 0;

    assay_csv_chunk_parse(chunk, csv->layout.separator, start, range.end - range.base,
                          range.base + chunk->length == csv->input->size);

    /* A chunk of blank rows gets a mark too, which keeps them out of the fetch for the record before. */
    g_array_set_size(worker->marks, (guint)chunk->n_records + 1);
    AssayCsvMark *marks = (AssayCsvMark *)(void *)worker->marks->data;
    size_t n_marks = chunk->n_records == 0;
    marks[0] = (AssayCsvMark){range.base + chunk->start, 0, 0};
    for (size_t r = 0; r < chunk->n_records; r++) {
        const size_t offset = assay_csv_chunk_offset(chunk, r);
        const bool is_due = offset >= next_offset || chunk->rows[r] != chunk->rows[r - 1] + 1;
        marks[n_marks] = (AssayCsvMark){range.base + offset, (AssayRecord)r, chunk->rows[r] - 1};
        n_marks += is_due;
        next_offset = is_due ? offset + spacing : next_offset;
    }
    g_array_set_size(worker->marks, (guint)n_marks);
}

static bool parse_to_the_end(const Scan *scan, Worker *worker, Range range, GError **error) {
    const AssayInput *input = scan->csv->input;
    AssayCsvChunk *chunk = worker->chunk;

    while (chunk->outcome == ASSAY_CSV_NEEDS_MORE) {
        const size_t last_row = chunk->length - chunk->end;
        if (!assay_csv_check_row(last_row, assay_csv_chunk_count_open_cells(chunk), error))
            return false;
        const size_t more = MIN(MIN(MAX(last_row, FIRST_OVERREAD), ASSAY_MAX_ROW_SIZE + 1 - last_row),
                                input->size - range.base - chunk->length);
        if (!assay_csv_chunk_read(chunk, input, range.base + chunk->length, more, error))
            return false;
        worker->overread = MIN(chunk->length - (range.end - range.base), scan->csv->task_size);
        parse(scan, worker, range, chunk->start);
    }
    /* Only the last row can reach past the range, and its fate must not hang on where a read ended. */
    if (chunk->n_records > 0 && !assay_csv_check_row(0, chunk->widths[chunk->n_records - 1], error)) {
        chunk->n_rows = chunk->rows[--chunk->n_records] - 1;
        return false;
    }
    if (chunk->outcome != ASSAY_CSV_COMPLETE)
        assay_csv_set_bytes_error(chunk->outcome, scan->csv->has_encoding, error);
    return chunk->outcome == ASSAY_CSV_COMPLETE;
}

static void keep_marks(AssayCsvSource *csv, GArray *marks, AssayCsvMark first, AssayCsvMark next) {
    for (guint i = 0; i < marks->len; i++) {
        g_array_index(marks, AssayCsvMark, i).record += first.record;
        g_array_index(marks, AssayCsvMark, i).row += first.row;
    }
    pthread_mutex_lock(&csv->lock);
    if (csv->scanned.offset == first.offset && next.offset > first.offset) { /* else an earlier scan got here first */
        g_array_append_vals(csv->marks, marks->data, marks->len);
        csv->scanned = next;
        atomic_store(&csv->has_gaps, next.row - next.record != csv->source.header_row);
    }
    pthread_mutex_unlock(&csv->lock);
}

/* Runs in task order. Returns how many of the chunk's records to hand out. */
static size_t settle(Scan *scan, Worker *worker, Range range, GError **error) {
    AssayCsvChunk *chunk = worker->chunk;
    const AssayCsvMark first = scan->next;
    const size_t wanted = scan->scan->last ? scan->scan->last - first.record + 1 : SIZE_MAX;

    if (chunk->start != first.offset - range.base)
        parse(scan, worker, range, first.offset - range.base);
    if (!parse_to_the_end(scan, worker, range, error) && chunk->n_records >= wanted)
        g_clear_error(error); /* it lies past the sample */
    if (!*error)
        assay_check_row_count(first.row, chunk->n_rows, error);

    scan->next = (AssayCsvMark){range.base + chunk->end, first.record + (AssayRecord)chunk->n_records,
                                first.row + chunk->n_rows};
    if (*error)
        return 0;
    keep_marks(scan->csv, worker->marks, first, scan->next);
    scan->has_ended = chunk->n_records >= wanted;
    return MIN(chunk->n_records, wanted);
}

static bool scan_task(size_t task, unsigned worker_index, void *data) {
    Scan *scan = data;
    AssayCsvSource *csv = scan->csv;
    Worker *worker = &scan->workers[worker_index];
    const uint64_t start = csv->layout.data_offset + task * csv->task_size;
    const Range range = {start - (task > 0), MIN(start + csv->task_size, csv->input->size)};
    g_autoptr(GError) error = NULL;
    size_t count = 0;

    if (!worker->chunk)
        *worker = (Worker){assay_csv_borrow_chunk(csv), g_array_new(FALSE, FALSE, sizeof(AssayCsvMark)),
                           MIN(FIRST_OVERREAD, csv->task_size)};
    AssayCsvChunk *chunk = worker->chunk;
    if (read_range(scan, worker, range, &error))
        parse(scan, worker, range, task > 0 ? guess_start(chunk) : 0);

    assay_turnstile_enter(&scan->turnstile, task);
    const AssayCsvMark first = scan->next;
    if (!scan->has_ended && !error && first.offset < range.end)
        count = settle(scan, worker, range, &error);
    if (!scan->has_ended && error) {
        scan->error = g_steal_pointer(&error);
        scan->has_ended = true;
    }
    const bool goes_on = !scan->has_ended;
    assay_turnstile_leave(&scan->turnstile);

    for (size_t r = 0; r < count; r++) {
        chunk->records[r] = first.record + (AssayRecord)r;
        chunk->rows[r] += first.row - 1;
    }
    const bool is_wanted = assay_csv_chunk_deliver(chunk, count, csv->source.columns->len, scan->scan->func,
                                                   worker_index, scan->scan->data);
    assay_progress_advance(scan->scan->progress, range.end - start);
    return goes_on && is_wanted && !assay_progress_is_cancelled(scan->scan->progress);
}

bool assay_csv_scan(AssaySource *source, const AssayScan *request, GError **error) {
    AssayCsvSource *csv = (AssayCsvSource *)source;
    g_autofree Worker *workers = g_new0(Worker, request->n_workers);
    Scan scan = {
        csv,   request, workers, ASSAY_TURNSTILE_INIT, {csv->layout.data_offset, 1, csv->source.header_row + 1},
        false, NULL};

    assay_run_tasks((source->work + csv->task_size - 1) / csv->task_size, request->n_workers, scan_task, &scan);
    for (unsigned w = 0; w < request->n_workers; w++) {
        if (!workers[w].chunk)
            continue;
        assay_csv_return_chunk(csv, g_steal_pointer(&workers[w].chunk));
        g_array_unref(workers[w].marks);
    }
    if (!scan.error && assay_input_check_unchanged(csv->input, &scan.error))
        return true;
    assay_csv_locate_error(source, scan.next.row, &scan.error);
    g_propagate_error(error, scan.error);
    return false;
}
