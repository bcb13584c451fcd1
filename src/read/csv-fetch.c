/* Fetches records by number. The stretches between marks are whole rows, so those that are needed
 * can be read one behind the other and parsed as one text. */
#include "base/error.h"
#include "read/csv-source.h"

enum { FETCH_SIZE = 256 << 10, SMALLEST_SKIP = 2048 };

/* A run of the file's bytes. */
typedef struct {
    uint64_t start;
    uint64_t end;
} Piece;

typedef struct {
    Piece pieces[ASSAY_BATCH_ROWS];
    size_t n_pieces;
    size_t places[ASSAY_BATCH_ROWS]; /* of each wanted record among all that the pieces hold */
    uint32_t rows[ASSAY_BATCH_ROWS];
    size_t n_wanted;
    size_t n_records;
} Errand;

static AssayCsvMark mark_at(const AssayCsvSource *csv, size_t place) {
    return place < csv->marks->len ? g_array_index(csv->marks, AssayCsvMark, place) : csv->scanned;
}

/* The last mark at or before a record. Steps grow from `low`, since the next one wanted is often near. */
static size_t find_mark(const AssayCsvSource *csv, AssayRecord record, size_t low) {
    size_t step = 1;

    for (; low + step < csv->marks->len && mark_at(csv, low + step).record <= record; step *= 2)
        low += step;
    while ((step /= 2) > 0) {
        if (low + step < csv->marks->len && mark_at(csv, low + step).record <= record)
            low += step;
    }
    return low;
}

uint32_t assay_csv_row_of(AssaySource *source, AssayRecord record) {
    AssayCsvSource *csv = (AssayCsvSource *)source;

    if (!atomic_load(&csv->has_gaps))
        return csv->source.header_row + record;
    pthread_mutex_lock(&csv->lock);
    const AssayCsvMark mark = mark_at(csv, find_mark(csv, record, 0));
    pthread_mutex_unlock(&csv->lock);
    return mark.row + (record - mark.record);
}

static void plan(AssayCsvSource *csv, const AssayRecord *records, size_t count, Errand *errand) {
    AssayRecord past_piece = 0;
    uint64_t size = 0;
    size_t place = 0;

    errand->n_pieces = errand->n_wanted = errand->n_records = 0;
    pthread_mutex_lock(&csv->lock);
    for (; errand->n_wanted < MIN(count, ASSAY_BATCH_ROWS); errand->n_wanted++) {
        const AssayRecord record = records[errand->n_wanted];
        if (record == 0 || record >= csv->scanned.record || (record >= past_piece && size >= FETCH_SIZE))
            break;
        place = find_mark(csv, record, place);
        const AssayCsvMark mark = mark_at(csv, place);
        const AssayCsvMark next = mark_at(csv, place + 1);
        if (record >= past_piece) {
            /* Reading over a small gap is cheaper than another system call. */
            if (errand->n_pieces == 0 || mark.offset - errand->pieces[errand->n_pieces - 1].end >= SMALLEST_SKIP) {
                errand->pieces[errand->n_pieces++] = (Piece){mark.offset, mark.offset};
                past_piece = mark.record;
            }
            size += next.offset - errand->pieces[errand->n_pieces - 1].end;
            errand->pieces[errand->n_pieces - 1].end = next.offset;
            errand->n_records += next.record - past_piece;
            past_piece = next.record;
        }
        errand->places[errand->n_wanted] = errand->n_records - (past_piece - record);
        errand->rows[errand->n_wanted] = mark.row + (record - mark.record);
    }
    pthread_mutex_unlock(&csv->lock);
}

static bool load(const AssayCsvSource *csv, const Errand *errand, AssayCsvChunk *chunk, GError **error) {
    chunk->length = 0;
    for (size_t p = 0; p < errand->n_pieces; p++) {
        if (!assay_csv_chunk_read(chunk, csv->input, errand->pieces[p].start,
                                  errand->pieces[p].end - errand->pieces[p].start, error))
            return false;
    }
    if (!assay_input_check_unchanged(csv->input, error))
        return false;
    if (errand->n_wanted > 0)
        assay_csv_chunk_parse(chunk, csv->layout.separator, 0, chunk->length, true);
    if (errand->n_wanted == 0 || chunk->outcome != ASSAY_CSV_COMPLETE || chunk->n_records != errand->n_records)
        return ASSAY_FAIL(error, ASSAY_ERROR_READ, _("The record is not where it was when the file was checked."));
    return true;
}

bool assay_csv_fetch(AssaySource *source, const AssayRecord *records, size_t count, AssayBatchFunc func, void *data,
                     GError **error) {
    AssayCsvSource *csv = (AssayCsvSource *)source;
    AssayCsvChunk *chunk = assay_csv_borrow_chunk(csv);
    bool is_read = true;
    Errand errand;

    for (size_t done = 0; done < count; done += errand.n_wanted) {
        plan(csv, records + done, count - done, &errand);
        is_read = load(csv, &errand, chunk, error);
        if (!is_read) {
            assay_csv_locate_error(source, assay_csv_row_of(source, records[done]), error);
            break;
        }
        for (size_t i = 0; i < errand.n_wanted; i++) {
            assay_csv_chunk_move(chunk, errand.places[i], i);
            chunk->records[i] = records[done + i];
            chunk->rows[i] = errand.rows[i];
        }
        if (!assay_csv_chunk_deliver(chunk, errand.n_wanted, source->columns->len, func, 0, data))
            break;
    }
    assay_csv_return_chunk(csv, chunk);
    return is_read;
}
