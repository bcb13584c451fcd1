/* A column is read only when a batch is asked for it, so those that no rule needs are never unpacked. */
#include "read/parquet/parquet.h"

#include "base/error.h"
#include "read/parquet/column.h"

enum { FEWEST_TASK_ROWS = 16 * ASSAY_BATCH_ROWS, TASKS_PER_WORKER = 4 };

typedef struct {
    AssaySource source;
    AssayParquetFile file;
    AssayColumnStyle *styles;

    pthread_mutex_t lock; /* for the chunks' pages, and for the readers */
    GPtrArray *spare_readers;
} Parquet;

/* One thread's way into the file, and the batch that it has in hand. */
typedef struct {
    AssayBatch batch;
    Parquet *parquet;
    AssayParquetScratch scratch;
    AssayParquetCursor **cursors; /* by column */
    const AssayCells **cells;     /* by column: those that the batch was asked for */
    const AssayParquetGroup *group;
    uint32_t rows[ASSAY_BATCH_ROWS]; /* in the group */
    GError *error;
} Reader;

static const AssayCells *load_cells(Reader *reader, size_t column) {
    Parquet *parquet = reader->parquet;
    AssayParquetChunk *chunk = &reader->group->chunks[column];

    if (!reader->cursors[column])
        reader->cursors[column] =
            assay_parquet_cursor_new(&g_array_index(parquet->file.columns, AssayParquetColumn, column),
                                     parquet->styles[column], &reader->scratch);
    pthread_mutex_lock(&parquet->lock);
    const bool has_pages = assay_parquet_find_pages(parquet->file.input, chunk, &reader->error);
    pthread_mutex_unlock(&parquet->lock);

    const AssayCells *cells = has_pages ? assay_parquet_cursor_read(reader->cursors[column], chunk, reader->rows,
                                                                    reader->batch.n_rows, &reader->error)
                                        : NULL;
    if (!cells)
        g_prefix_error(&reader->error, _("Column “%s”: "), (const char *)parquet->source.columns->pdata[column]);
    return cells;
}

/* After an error all is empty, and the scan or fetch fails once the batch is done. */
static void read_column(const AssayBatch *batch, size_t column, AssayCells *cells) {
    Reader *reader = (Reader *)batch;
    const bool is_there = column < reader->parquet->file.columns->len;

    if (is_there && !reader->cells[column] && !reader->error)
        reader->cells[column] = load_cells(reader, column);

    const AssayCells *loaded = is_there ? reader->cells[column] : NULL;
    if (loaded) {
        *cells = (AssayCells){memcpy(cells->texts, loaded->texts, batch->n_rows * sizeof(AssayText)), loaded->present,
                              loaded->untidy};
        return;
    }
    assay_cells_clear(cells, batch->n_rows);
}

static Reader *borrow_reader(Parquet *parquet) {
    GPtrArray *spares = parquet->spare_readers;

    pthread_mutex_lock(&parquet->lock);
    Reader *reader = spares->len > 0 ? g_ptr_array_steal_index(spares, spares->len - 1) : NULL;
    pthread_mutex_unlock(&parquet->lock);
    if (!reader) {
        reader = g_new0(Reader, 1);
        reader->parquet = parquet;
        reader->scratch = (AssayParquetScratch){parquet->file.input, g_string_new(NULL)};
        reader->cursors = g_new0(AssayParquetCursor *, parquet->file.columns->len + 1);
        reader->cells = g_new0(const AssayCells *, parquet->file.columns->len + 1);
    }
    return reader;
}

/* Returns the reader's error. A file that has changed is the likelier cause of any. */
static GError *return_reader(Reader *reader) {
    Parquet *parquet = reader->parquet;
    g_autoptr(GError) own = g_steal_pointer(&reader->error);
    GError *change = NULL;

    pthread_mutex_lock(&parquet->lock);
    g_ptr_array_add(parquet->spare_readers, reader);
    pthread_mutex_unlock(&parquet->lock);
    return assay_input_check_unchanged(parquet->file.input, &change) ? g_steal_pointer(&own) : change;
}

static void free_reader(void *data) {
    Reader *reader = data;

    for (guint c = 0; c < reader->parquet->file.columns->len; c++)
        g_clear_pointer(&reader->cursors[c], assay_parquet_cursor_free);
    g_string_free(reader->scratch.packed, TRUE);
    g_free(reader->cursors);
    g_free(reader->cells);
    g_free(reader);
}

static bool deliver(Reader *reader, const AssayParquetGroup *group, const AssayRecord *records, size_t count,
                    const AssayScan *scan, unsigned worker) {
    reader->batch = (AssayBatch){count, records, records, NULL, 0, read_column};
    reader->group = group;
    for (size_t i = 0; i < count; i++)
        reader->rows[i] = records[i] - 1 - group->first_row;
    memset(reader->cells, 0, reader->parquet->file.columns->len * sizeof *reader->cells);
    return scan->func(&reader->batch, worker, scan->data) && !reader->error;
}

/* Rows of one group, counted from the file's start. */
typedef struct {
    const AssayParquetGroup *group;
    uint32_t first;
    uint32_t end;
} Task;

typedef struct {
    Parquet *parquet;
    const AssayScan *request;
    GArray *tasks;
    Reader **readers; /* by worker */
} Scan;

/* A group is cut only if there are too few to go round, since both sides of a cut may unpack the same page. */
static GArray *list_tasks(const AssayParquetFile *file, const AssayScan *request) {
    GArray *tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    const uint32_t n_wanted = request->last ? MIN(request->last, file->n_rows) : file->n_rows;
    const uint32_t share = MAX(n_wanted / (request->n_workers * TASKS_PER_WORKER), FEWEST_TASK_ROWS);

    for (guint g = 0; g < file->groups->len; g++) {
        const AssayParquetGroup *group = &g_array_index(file->groups, AssayParquetGroup, g);
        const uint64_t n_rows = MIN(group->n_rows, n_wanted - MIN(group->first_row, n_wanted));
        const uint64_t n_cuts = (n_rows + share - 1) / share;
        for (uint64_t cut = 0; cut < n_cuts; cut++) {
            const Task task = {group, (uint32_t)(group->first_row + n_rows * cut / n_cuts),
                               (uint32_t)(group->first_row + n_rows * (cut + 1) / n_cuts)};
            g_array_append_val(tasks, task);
        }
    }
    return tasks;
}

static bool scan_task(size_t place, unsigned worker, void *data) {
    const Scan *scan = data;
    const Task task = g_array_index(scan->tasks, Task, place);
    AssayRecord records[ASSAY_BATCH_ROWS];

    if (!scan->readers[worker])
        scan->readers[worker] = borrow_reader(scan->parquet);
    for (uint32_t first = task.first; first < task.end; first += ASSAY_BATCH_ROWS) {
        const uint32_t count = MIN(task.end - first, ASSAY_BATCH_ROWS);
        for (uint32_t i = 0; i < count; i++)
            records[i] = first + i + 1;
        if (!deliver(scan->readers[worker], task.group, records, count, scan->request, worker) ||
            assay_progress_is_cancelled(scan->request->progress))
            return false;
        assay_progress_advance(scan->request->progress,
                               count * (scan->parquet->source.work / scan->parquet->file.n_rows));
    }
    return true;
}

static bool scan(AssaySource *source, const AssayScan *request, GError **error) {
    Parquet *parquet = (Parquet *)source;
    g_autoptr(GArray) tasks = list_tasks(&parquet->file, request);
    g_autofree Reader **readers = g_new0(Reader *, request->n_workers);
    g_autofree GError **errors = g_new0(GError *, request->n_workers);

    assay_run_tasks(tasks->len, request->n_workers, scan_task, &(Scan){parquet, request, tasks, readers});
    for (unsigned w = 0; w < request->n_workers; w++)
        errors[w] = readers[w] ? return_reader(readers[w]) : NULL;
    return assay_source_gather_errors(source, errors, request->n_workers, error);
}

static bool fetch(AssaySource *source, const AssayRecord *records, size_t count, AssayBatchFunc func, void *data,
                  GError **error) {
    Parquet *parquet = (Parquet *)source;
    Reader *reader = borrow_reader(parquet);
    const AssayParquetGroup *group = (const AssayParquetGroup *)(void *)parquet->file.groups->data;

    for (size_t first = 0, end = 0; first < count; first = end) {
        if (!assay_source_check_record(records[first], parquet->file.n_rows, &reader->error))
            break;
        while (records[first] > group->first_row + group->n_rows)
            group++;
        while (end < MIN(count, first + ASSAY_BATCH_ROWS) && records[end] <= group->first_row + group->n_rows)
            end++;
        if (!deliver(reader, group, records + first, end - first, &(AssayScan){func, data}, 0))
            break;
    }
    return assay_source_gather_errors(source, &(GError *){return_reader(reader)}, 1, error);
}

static uint32_t row_of(G_GNUC_UNUSED AssaySource *source, AssayRecord record) {
    return record;
}

static void finalize(AssaySource *source) {
    Parquet *parquet = (Parquet *)source;

    g_ptr_array_unref(parquet->spare_readers);
    assay_parquet_file_clear(&parquet->file);
    g_free(parquet->styles);
    pthread_mutex_destroy(&parquet->lock);
}

static const AssaySourceClass parquet_class = {scan, fetch, row_of, NULL, finalize};

AssaySource *assay_parquet_open(AssayInput *input, const AssayOpening *opening, GError **error) {
    g_autoptr(AssaySource) source = assay_source_new(&parquet_class, sizeof(Parquet), opening->name);
    Parquet *parquet = (Parquet *)source;

    parquet->spare_readers = g_ptr_array_new_with_free_func(free_reader);
    pthread_mutex_init(&parquet->lock, NULL);
    if (!assay_parquet_file_init(&parquet->file, input, source, error))
        return NULL;
    parquet->styles = assay_column_styles(source, opening);
    source->estimated_records = parquet->file.n_rows;
    source->work = source->estimated_records * (source->columns->len + 1) * sizeof(uint64_t); /* about a CSV's size */
    return g_steal_pointer(&source);
}
