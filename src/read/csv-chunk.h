/* A stretch of CSV text in memory, cut into records. */
#pragma once

#include "read/csv-kernels.h"
#include "read/input.h"

typedef enum {
    ASSAY_CSV_COMPLETE,
    ASSAY_CSV_NEEDS_MORE, /* the last row goes on past the bytes that were read */
    ASSAY_CSV_NOT_UTF8,
    ASSAY_CSV_NOT_TEXT,
} AssayCsvOutcome;

/* Its memory is kept from one use to the next. A zeroed chunk is ready. */
typedef struct {
    char *memory;
    char *bytes; /* near its start */
    size_t length;
    size_t capacity;
    AssayCsvSplit split;
    size_t split_capacity;
    size_t note_capacity;

    /* What parsing gave, as far as it got. Offsets count from the start of the chunk. */
    AssayCsvOutcome outcome;
    size_t start;
    size_t end;
    uint32_t n_rows; /* blank ones too */
    size_t n_records;
    size_t record_capacity;
    uint32_t *firsts; /* for each record, the entry of split.ends before its first cell */
    uint32_t *widths;
    uint32_t *rows;       /* from 1 within the chunk, until the owner renumbers them */
    AssayRecord *records; /* for the owner to fill */
    uint8_t *flags;

    AssayArena unquoted;
} AssayCsvChunk;

void assay_csv_chunk_clear(AssayCsvChunk *chunk);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayCsvChunk, assay_csv_chunk_clear)

/* Appends bytes of the file. */
bool assay_csv_chunk_read(AssayCsvChunk *chunk, const AssayInput *input, uint64_t offset, size_t size, GError **error);

/* Takes the rows that start from `start` and before `limit`. Blank rows are counted, but are no
 * records. `is_last` says that nothing follows the chunk. */
void assay_csv_chunk_parse(AssayCsvChunk *chunk, char separator, size_t start, size_t limit, bool is_last);

/* The offset at which a record starts. */
static inline size_t assay_csv_chunk_offset(const AssayCsvChunk *chunk, size_t record) {
    return chunk->start + (uint32_t)(chunk->split.ends[chunk->firsts[record]] + 1);
}

/* The cells after the last line end. */
static inline size_t assay_csv_chunk_count_open_cells(const AssayCsvChunk *chunk) {
    const AssayCsvSplit *split = &chunk->split;
    return split->n_ends - (split->n_lines > 0 ? split->lines[split->n_lines - 1] : 0);
}

/* Empty past the record's end. */
AssayText assay_csv_chunk_cell(AssayCsvChunk *chunk, size_t record, size_t column);

bool assay_csv_chunk_has_quote_flaw(const AssayCsvChunk *chunk, size_t record);

/* Moves a record to an earlier place, to keep a selection. */
void assay_csv_chunk_move(AssayCsvChunk *chunk, size_t from, size_t to);

/* Hands out the first `count` records in batches, under a header of `width` columns. False if told to stop. */
bool assay_csv_chunk_deliver(AssayCsvChunk *chunk, size_t count, size_t width, AssayBatchFunc func, unsigned worker,
                             void *data);

/* The error for a chunk that is not UTF-8 or not text. */
void assay_csv_set_bytes_error(AssayCsvOutcome outcome, bool has_encoding, GError **error);

/* Puts the file's name and the row before an error's cause. */
void assay_csv_locate_error(const AssaySource *source, uint32_t row, GError **error);
