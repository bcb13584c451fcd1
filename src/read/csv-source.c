#include "read/csv-source.h"

#include "base/error.h"
#include "read/open.h"

/* A task and all that is made from it should stay in a core's own cache. */
enum { SMALLEST_TASK = 128 << 10, LARGEST_TASK = 512 << 10, ROWS_PER_TASK = 1900 };

AssayCsvChunk *assay_csv_borrow_chunk(AssayCsvSource *csv) {
    pthread_mutex_lock(&csv->lock);
    AssayCsvChunk *chunk = csv->spare_chunks->len > 0
                               ? g_ptr_array_steal_index(csv->spare_chunks, csv->spare_chunks->len - 1)
                               : g_new0(AssayCsvChunk, 1);
    pthread_mutex_unlock(&csv->lock);
    return chunk;
}

void assay_csv_return_chunk(AssayCsvSource *csv, AssayCsvChunk *chunk) {
    pthread_mutex_lock(&csv->lock);
    g_ptr_array_add(csv->spare_chunks, chunk);
    pthread_mutex_unlock(&csv->lock);
}

static void free_chunk(void *chunk) {
    assay_csv_chunk_clear(chunk);
    g_free(chunk);
}

static void add_notices(AssaySource *source, GPtrArray *notices) {
    AssayCsvSource *csv = (AssayCsvSource *)source;
    const char separator = csv->layout.separator;

    if (separator == '\t')
        g_ptr_array_add(notices, g_strdup_printf(_("%s: cells are separated by tabs."), source->name));
    else if (separator != ',')
        g_ptr_array_add(notices, g_strdup_printf(_("%s: cells are separated by “%c”."), source->name, separator));

    pthread_mutex_lock(&csv->lock);
    const AssayCsvMark scanned = csv->scanned;
    pthread_mutex_unlock(&csv->lock);
    const uint32_t n_blank = scanned.row - csv->source.header_row - scanned.record;
    assay_source_add_blank_notice(source, scanned.offset == csv->input->size ? n_blank : 0, notices);
}

static void finalize(AssaySource *source) {
    AssayCsvSource *csv = (AssayCsvSource *)source;

    assay_input_unref(csv->input);
    g_array_unref(csv->marks);
    g_ptr_array_unref(csv->spare_chunks);
    pthread_mutex_destroy(&csv->lock);
}

static const AssaySourceClass csv_class = {assay_csv_scan, assay_csv_fetch, assay_csv_row_of, add_notices, finalize};

AssaySource *assay_csv_open_input(AssayInput *input, const AssayOpening *opening, GError **error) {
    const AssayReadOptions *options = opening->options;
    g_autoptr(AssaySource) source = assay_source_new(&csv_class, sizeof(AssayCsvSource), opening->name);
    AssayCsvSource *csv = (AssayCsvSource *)source;

    csv->input = assay_input_ref(input);
    csv->has_encoding = options->encoding != NULL;
    csv->marks = g_array_new(FALSE, FALSE, sizeof(AssayCsvMark));
    csv->spare_chunks = g_ptr_array_new_with_free_func(free_chunk);
    pthread_mutex_init(&csv->lock, NULL);
    if (!assay_csv_find_layout(input, opening, &csv->layout, source, error))
        return NULL;

    const size_t row_size = MAX(csv->layout.usual_row_size, 1);
    csv->task_size =
        options->task_size ? options->task_size : CLAMP(row_size * ROWS_PER_TASK, SMALLEST_TASK, LARGEST_TASK);
    csv->scanned = (AssayCsvMark){csv->layout.data_offset, 1, csv->source.header_row + 1};
    source->work = input->size - csv->layout.data_offset;
    source->estimated_records = source->work / row_size;
    source->may_have_decimal_commas = csv->layout.separator == ';';
    source->format = ASSAY_FORMAT_CSV;
    source->separator = csv->layout.separator;
    source->has_separator_line = csv->layout.has_separator_line;
    return g_steal_pointer(&source);
}
