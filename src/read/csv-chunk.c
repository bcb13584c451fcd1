#include "read/csv-chunk.h"

#include "base/error.h"

enum { RECORD_IS_ROUGH = 1, RECORD_IS_ESCAPED = 2 };

/* Room for a last line end, a block that starts on it, and the padding that cells promise. */
enum { SPARE_BYTES = 1 + 64 + ASSAY_PADDING };

enum { LARGEST_USUAL_CHUNK = 4 << 20, CACHE_LINE = 64 };

void assay_csv_chunk_clear(AssayCsvChunk *chunk) {
    g_free(chunk->memory);
    g_free(chunk->split.ends);
    g_free(chunk->split.lines);
    g_free(chunk->split.notes);
    g_free(chunk->firsts);
    g_free(chunk->widths);
    g_free(chunk->rows);
    g_free(chunk->records);
    g_free(chunk->flags);
    assay_arena_clear(&chunk->unquoted);
}

bool assay_csv_chunk_read(AssayCsvChunk *chunk, const AssayInput *input, uint64_t offset, size_t size, GError **error) {
    size_t lead = chunk->length > 0 ? (size_t)(chunk->bytes - chunk->memory) : 0;

    if (chunk->length + size + SPARE_BYTES > chunk->capacity) {
        chunk->capacity = MAX(chunk->length + size + SPARE_BYTES, chunk->capacity + chunk->capacity / 2);
        chunk->memory = g_realloc(chunk->memory, CACHE_LINE + chunk->capacity);
    }
    /* Bytes keep their place in a cache line. AMD's Zen 3 copies four times as slowly to a place just past that. */
    if (chunk->length == 0)
        lead = (offset - (uintptr_t)chunk->memory) % CACHE_LINE;
    chunk->bytes = chunk->memory + lead;
    if (!assay_input_read(input, chunk->bytes + chunk->length, size, offset, error))
        return false;
    chunk->length += size;
    return true;
}

#define REPLACE_ARRAY(array, count) (g_free(array), (array) = g_malloc_n(count, sizeof *(array)))

/* Any byte could end a cell. Only in a chunk that a long row has blown up is it worth counting those that can. */
static size_t count_possible_ends(const AssayCsvChunk *chunk, char separator) {
    size_t count = SPARE_BYTES;

    if (chunk->capacity <= LARGEST_USUAL_CHUNK)
        return chunk->capacity;
    for (size_t i = 0; i < chunk->length; i++)
        count += (chunk->bytes[i] == separator) | (chunk->bytes[i] == '\n') | (chunk->bytes[i] == '\r');
    return count;
}

static void make_room_to_split(AssayCsvChunk *chunk, char separator) {
    const size_t n_ends = count_possible_ends(chunk, separator);
    const size_t n_notes = chunk->capacity / 64 + 3;

    if (chunk->split_capacity < n_ends) {
        chunk->split_capacity = n_ends;
        REPLACE_ARRAY(chunk->split.ends, n_ends);
        REPLACE_ARRAY(chunk->split.lines, n_ends);
    }
    if (chunk->note_capacity < n_notes) {
        chunk->note_capacity = n_notes;
        REPLACE_ARRAY(chunk->split.notes, n_notes);
    }
}

static void split_text(AssayCsvChunk *chunk, char separator, bool is_last) {
    AssayCsvSplit *split = &chunk->split;
    size_t end = chunk->length;

    make_room_to_split(chunk, separator);
    memset(chunk->bytes + end, 'x', SPARE_BYTES);
    if (is_last && end > chunk->start && chunk->bytes[end - 1] != '\n')
        chunk->bytes[end++] = '\n';
    split->bytes = chunk->bytes + chunk->start;
    split->length = end - chunk->start;
    split->separator = separator;
    ASSAY_KERNELS(assay_csv_kernels)->split(split);

    if (is_last && split->ends_in_quotes) {
        split->lines[split->n_lines++] = (uint32_t)split->n_ends;
        split->ends[split->n_ends++] = (uint32_t)split->length - 1;
        split->notes[split->n_notes++] = (AssayCsvNote){split->length - 1, 1, 1};
    }
    split->notes[split->n_notes].offset = SIZE_MAX;
    split->ends[split->n_ends] = 0; /* so that the entry after any line can be looked at */
    if (chunk->record_capacity < split->n_lines) {
        chunk->record_capacity = split->n_lines + split->n_lines / 2;
        REPLACE_ARRAY(chunk->firsts, chunk->record_capacity);
        REPLACE_ARRAY(chunk->widths, chunk->record_capacity);
        REPLACE_ARRAY(chunk->rows, chunk->record_capacity);
        REPLACE_ARRAY(chunk->records, chunk->record_capacity);
        REPLACE_ARRAY(chunk->flags, chunk->record_capacity);
    }
}

static AssayText raw_cell(const AssayCsvSplit *split, size_t entry) {
    const uint32_t start = split->ends[entry] + 1;
    return (AssayText){split->bytes + start, split->ends[entry + 1] - start};
}

static bool is_quoted(AssayText raw) {
    return raw.length > 0 && raw.data[0] == '"';
}

/* The cell's length if its quote never closes. */
static size_t find_closing_quote(AssayText raw) {
    for (size_t from = 1; from < raw.length;) {
        const char *quote = memchr(raw.data + from, '"', raw.length - from);
        if (!quote)
            break;
        from = (size_t)(quote - raw.data) + 2;
        if (from > raw.length || quote[1] != '"')
            return from - 2;
    }
    return raw.length;
}

static bool find_quote_flaw(AssayText raw, AssayFlawKind *kind) {
    if (!is_quoted(raw))
        return false;

    const size_t closing = find_closing_quote(raw);
    *kind = closing == raw.length ? ASSAY_FLAW_OPEN_QUOTE : ASSAY_FLAW_TEXT_AFTER_QUOTE;
    return closing == raw.length || assay_text_trim(assay_text_slice(raw, closing + 1, raw.length)).length > 0;
}

/* A flawed cell stays as it stands. */
static AssayText unquote(AssayText raw, AssayArena *arena) {
    char *const text = ASSAY_ARENA_NEW(arena, char, raw.length);
    size_t length = 0;

    for (size_t i = 1; i < raw.length; i++) {
        if (raw.data[i] == '"' && (++i == raw.length || raw.data[i] != '"'))
            return assay_text_trim(assay_text_slice(raw, i, raw.length)).length > 0 ? raw : (AssayText){text, length};
        text[length++] = raw.data[i];
    }
    return raw;
}

static inline AssayText cell_of(AssayCsvChunk *chunk, size_t record, size_t column) {
    if (column >= chunk->widths[record])
        return ASSAY_EMPTY_TEXT;

    const AssayText raw = raw_cell(&chunk->split, chunk->firsts[record] + column);
    if (!is_quoted(raw))
        return raw;
    return chunk->flags[record] & RECORD_IS_ESCAPED ? unquote(raw, &chunk->unquoted)
                                                    : assay_text_slice(raw, 1, raw.length - 1);
}

AssayText assay_csv_chunk_cell(AssayCsvChunk *chunk, size_t record, size_t column) {
    return cell_of(chunk, record, column);
}

/* The record's width if the rest of it is empty. */
static size_t find_filled_cell(AssayCsvChunk *chunk, size_t record, size_t column) {
    while (column < chunk->widths[record] && assay_text_trim(cell_of(chunk, record, column)).length == 0)
        column++;
    return column;
}

static bool is_blank(AssayCsvChunk *chunk, size_t record, const char *row) {
    const char first = row[*row == '"'];
    if (!assay_byte_may_be_space(first) && first != '"' && first != chunk->split.separator)
        return false;
    return find_filled_cell(chunk, record, 0) == chunk->widths[record];
}

/* Uses up the notes on the bytes up to and with `end`. */
static inline uint8_t take_notes(AssayCsvNote **next, size_t end) {
    AssayCsvNote *note = *next;
    uint64_t rough = 0;
    uint64_t escaped = 0;

    for (; note->offset <= end; note++) {
        const uint64_t in_row = assay_low_bits(end - note->offset + 1);
        rough |= note->rough & in_row;
        escaped |= note->escaped & in_row;
        note->rough &= ~in_row;
        note->escaped &= ~in_row;
        if (note->rough != 0)
            break;
    }
    *next = note;
    return (uint8_t)((rough ? RECORD_IS_ROUGH : 0) | (escaped ? RECORD_IS_ESCAPED : 0));
}

/* Returns the offset in the split text at which the rows that it took end. */
static size_t take_rows(AssayCsvChunk *chunk, size_t limit) {
    const AssayCsvSplit split = chunk->split;
    const size_t stop =
        MIN(split.first_bad_byte, split.length - (split.length > 0 && split.bytes[split.length - 1] == '\r'));

    uint32_t *firsts = chunk->firsts;
    uint32_t *widths = chunk->widths;
    uint32_t *rows = chunk->rows;
    uint8_t *flags = chunk->flags;
    AssayCsvNote *note = split.notes;
    size_t n_records = 0;
    uint32_t n_rows = 0;
    uint32_t first = 0;
    size_t start = 0;

    for (size_t line = 0; line < split.n_lines && start < limit; line++) {
        const uint32_t last = split.lines[line];
        const size_t end = split.ends[last];
        if (end >= stop) /* at a bad byte, or at a CR whose LF may follow */
            break;

        firsts[n_records] = first;
        widths[n_records] = last - first;
        rows[n_records] = ++n_rows;
        flags[n_records] = 0;
        bool is_record = end - start >= last - first; /* it holds more than separators */
        if (note->offset <= end) {
            flags[n_records] = take_notes(&note, end);
            is_record = !is_blank(chunk, n_records, split.bytes + start);
        }
        n_records += is_record;

        first = last;
        start = end + 1;
        if (split.ends[last + 1] == start && split.bytes[end] == '\r' && split.bytes[start] == '\n') {
            line++;
            first++;
            start++;
        }
    }
    chunk->n_records = n_records;
    chunk->n_rows = n_rows;
    return start;
}

void assay_csv_chunk_parse(AssayCsvChunk *chunk, char separator, size_t start, size_t limit, bool is_last) {
    chunk->start = MIN(start, chunk->length);
    assay_arena_reset(&chunk->unquoted);
    split_text(chunk, separator, is_last);
    const size_t taken = take_rows(chunk, limit - MIN(limit, start));
    chunk->end = MIN(chunk->start + taken, chunk->length);

    const size_t bad = chunk->split.first_bad_byte;
    if (chunk->end >= limit)
        chunk->outcome = ASSAY_CSV_COMPLETE;
    else if (bad >= chunk->split.length)
        chunk->outcome = ASSAY_CSV_NEEDS_MORE;
    else
        chunk->outcome = chunk->split.bytes[bad] == '\0' ? ASSAY_CSV_NOT_TEXT : ASSAY_CSV_NOT_UTF8;
}

void assay_csv_chunk_move(AssayCsvChunk *chunk, size_t from, size_t to) {
    chunk->firsts[to] = chunk->firsts[from];
    chunk->widths[to] = chunk->widths[from];
    chunk->flags[to] = chunk->flags[from];
}

typedef struct {
    AssayBatch batch;
    AssayCsvChunk *chunk;
    size_t first_record;
    size_t width;
    AssayMask rough;
    AssayMask by_hand; /* escaped or short: the rows that the vector code cuts wrong */
} CsvBatch;

static void read_column(const AssayBatch *batch, size_t column, AssayCells *cells) {
    const CsvBatch *csv = (const CsvBatch *)batch;
    AssayCsvChunk *chunk = csv->chunk;
    const uint32_t *firsts = chunk->firsts + csv->first_record;

    size_t n_plain = column < csv->width ? batch->n_rows : 0;

    /* Short rows at the end of the chunk must not reach past its last cell. */
    while (n_plain > 0 && firsts[n_plain - 1] + column + 1 >= chunk->split.n_ends)
        n_plain--;
    const AssayCsvCut job = {chunk->split.bytes, chunk->split.ends + MIN(column, chunk->split.n_ends), firsts,
                             &csv->rough, n_plain};
    n_plain = ASSAY_KERNELS(assay_csv_kernels)->cut(&job, cells);

    AssayMask by_hand = csv->by_hand;
    for (size_t row = n_plain; row < batch->n_rows; row++)
        assay_mask_add(&by_hand, row);
    for (size_t word = 0; word < ASSAY_MASK_WORDS; word++) {
        uint64_t present = cells->present.words[word] & ~by_hand.words[word];
        uint64_t untidy = cells->untidy.words[word] & ~by_hand.words[word];
        for (uint64_t bits = by_hand.words[word]; bits != 0; bits &= bits - 1) {
            const size_t bit = (size_t)__builtin_ctzll(bits);
            const AssayText text = cell_of(chunk, csv->first_record + word * 64 + bit, column);
            cells->texts[word * 64 + bit] = text;
            if (text.length > 0) {
                present |= UINT64_C(1) << bit;
                untidy |= (uint64_t)(assay_byte_may_be_space(text.data[0]) ||
                                     assay_byte_may_be_space(text.data[text.length - 1]))
                          << bit;
            }
        }
        cells->present.words[word] = present;
        cells->untidy.words[word] = untidy;
    }
}

static bool find_misquoted_cell(const AssayCsvChunk *chunk, size_t record, AssayFlaw *flaw) {
    const AssayCsvSplit *split = &chunk->split;

    if ((chunk->flags[record] & RECORD_IS_ESCAPED) && (split->has_text_after_quote || split->ends_in_quotes)) {
        for (flaw->column = 0; flaw->column < chunk->widths[record]; flaw->column++) {
            if (find_quote_flaw(raw_cell(split, (size_t)chunk->firsts[record] + flaw->column), &flaw->kind))
                return true;
        }
    }
    return false;
}

bool assay_csv_chunk_has_quote_flaw(const AssayCsvChunk *chunk, size_t record) {
    return find_misquoted_cell(chunk, record, &(AssayFlaw){0});
}

static bool find_flaw(AssayCsvChunk *chunk, size_t record, size_t width, AssayFlaw *flaw) {
    flaw->n_cells = chunk->widths[record];
    if (!find_misquoted_cell(chunk, record, flaw)) {
        flaw->kind = ASSAY_FLAW_EXTRA_CELLS;
        flaw->column = (uint32_t)find_filled_cell(chunk, record, width);
    }
    flaw->cell = cell_of(chunk, record, flaw->column);
    return flaw->column < flaw->n_cells;
}

bool assay_csv_chunk_deliver(AssayCsvChunk *chunk, size_t count, size_t width, AssayBatchFunc func, unsigned worker,
                             void *data) {
    const size_t n_batches = (count + ASSAY_BATCH_ROWS - 1) / ASSAY_BATCH_ROWS;
    const size_t even_share = assay_lanes((count + n_batches - 1) / MAX(n_batches, 1));
    AssayFlaw flaws[ASSAY_BATCH_ROWS];

    for (size_t first = 0; first < count; first += even_share) {
        CsvBatch csv = {
            {MIN(even_share, count - first), chunk->records + first, chunk->rows + first, flaws, 0, read_column},
            chunk,
            first,
            width};
        for (uint32_t place = 0; place < csv.batch.n_rows; place++) {
            const size_t record = first + place;
            const bool is_escaped = chunk->flags[record] & RECORD_IS_ESCAPED;
            if (chunk->flags[record] != 0)
                assay_mask_add(&csv.rough, place);
            if (!is_escaped && chunk->widths[record] == width)
                continue;
            if (is_escaped || chunk->widths[record] < width)
                assay_mask_add(&csv.by_hand, place);
            flaws[csv.batch.n_flaws].place = place;
            csv.batch.n_flaws += find_flaw(chunk, record, width, &flaws[csv.batch.n_flaws]);
        }
        if (!func(&csv.batch, worker, data))
            return false;
        assay_arena_reset(&chunk->unquoted);
    }
    return true;
}

void assay_csv_set_bytes_error(AssayCsvOutcome outcome, bool has_encoding, GError **error) {
    if (outcome == ASSAY_CSV_NOT_TEXT)
        assay_set_error(
            error, ASSAY_ERROR_ENCODING,
            ASSAY_ADVICE(
                _("This is not text: it has a zero byte. Save it as CSV, or if it is UTF-16, say so with --encoding."),
                _("This is not text: it has a zero byte. Save it as CSV, or if it is UTF-16, say so in “Reading "
                  "Options”.")));
    else if (has_encoding)
        assay_set_error(error, ASSAY_ERROR_ENCODING,
                        ASSAY_ADVICE(_("The bytes do not fit the encoding that --encoding names."),
                                     _("The bytes do not fit the encoding that is chosen in “Reading Options”.")));
    else
        assay_set_error(
            error, ASSAY_ERROR_ENCODING,
            ASSAY_ADVICE(_("This is not UTF-8 text. Save it as “CSV UTF-8”, or name its encoding with --encoding, such "
                           "as windows-1252 or UTF-16."),
                         _("This is not UTF-8 text. Choose its encoding in “Reading Options”.")));
}

void assay_csv_locate_error(const AssaySource *source, uint32_t row, GError **error) {
    g_prefix_error(error, _("%s, row %u: "), source->name, row);
}
