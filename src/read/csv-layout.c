#include "read/csv-layout.h"

#include "base/error.h"
#include "read/csv-chunk.h"
#include "read/header.h"

enum { FIRST_LOOK = 32 * 1024, LONGEST_SEARCH = 1 << 20 };

/* A cell takes four bytes of index, so the size of a row alone does not bound its memory. */
enum { MOST_CELLS = 1000000 };

/* The file's first rows, as one separator cuts them. */
typedef struct {
    char separator;
    AssayHeaderRow *rows;
    size_t n_rows;
    AssayHeaderGuess header;
    size_t n_alike; /* rows that have as many cells as the header, if that is more than one */
} Reading;

typedef struct {
    const AssayInput *input;
    const AssayOpening *opening;
    AssayCsvChunk chunk;
    AssayArena arena;
    size_t start;
    char declared; /* by a line that names the separator */
} Probe;

/* Excel's way to name the separator. Like Excel, Assay gives that line no row number. */
static char take_separator_line(Probe *probe) {
    const AssayText text = assay_text_without_bom((AssayText){probe->chunk.bytes, probe->chunk.length});
    size_t i = text.length > 0 && text.data[0] == '"';

    probe->start = probe->chunk.length - text.length;
    if (text.length < i + strlen("sep=;") || g_ascii_strncasecmp(text.data + i, "sep=", 4) != 0)
        return 0;
    const char separator = text.data[i + 4];
    if (separator == '"' || (!g_ascii_ispunct(separator) && separator != '\t'))
        return 0;
    for (i += 5; i < text.length && text.data[i] != '\r' && text.data[i] != '\n'; i++) {
        if (text.data[i] != separator && !strchr("\" ,", text.data[i]))
            return 0;
    }
    i += i + 1 < text.length && text.data[i] == '\r' && text.data[i + 1] == '\n';
    probe->start += MIN(i + 1, text.length);
    return separator;
}

static Reading read_with(Probe *probe, char separator) {
    AssayCsvChunk *chunk = &probe->chunk;

    assay_csv_chunk_parse(chunk, separator, probe->start, chunk->length, chunk->length == probe->input->size);
    assay_arena_reset(&probe->arena);

    Reading reading = {.separator = separator, .n_rows = MIN(chunk->n_records, ASSAY_HEADER_SEARCH_ROWS)};
    reading.rows = ASSAY_ARENA_NEW(&probe->arena, AssayHeaderRow, reading.n_rows);
    for (size_t r = 0; r < reading.n_rows; r++) {
        const size_t n_cells = MIN(chunk->widths[r], ASSAY_MAX_COLUMNS + 1);
        AssayText *cells = ASSAY_ARENA_NEW(&probe->arena, AssayText, n_cells);
        for (size_t c = 0; c < n_cells; c++)
            cells[c] = assay_csv_chunk_cell(chunk, r, c);
        reading.rows[r] = (AssayHeaderRow){cells, n_cells, chunk->rows[r]};
    }
    if (reading.n_rows == 0)
        return reading;

    reading.header = assay_header_find(reading.rows, reading.n_rows, probe->opening);
    const uint32_t width = chunk->widths[reading.header.row];
    for (size_t r = 0; r < reading.n_rows && width > 1; r++)
        reading.n_alike += chunk->widths[r] == width;
    return reading;
}

static bool is_better(const Reading *a, const Reading *b) {
    return a->header.n_fields != b->header.n_fields ? a->header.n_fields > b->header.n_fields : a->n_alike > b->n_alike;
}

/* The chunk is left cut by the separator that wins. */
static Reading read_best(Probe *probe) {
    const char chosen = probe->opening->options->separator;

    probe->declared = take_separator_line(probe);
    if (chosen || probe->declared)
        return chosen ? read_with(probe, chosen) : read_with(probe, probe->declared);

    Reading best = read_with(probe, ',');
    for (const char *separator = ";\t|"; *separator; separator++) {
        if (!memchr(probe->chunk.bytes, *separator, probe->chunk.length))
            continue;
        const Reading other = read_with(probe, *separator);
        if (is_better(&other, &best))
            best = other;
    }
    /* One column shows no separator, so its commas are what the user says that they are. */
    if (best.separator == ',' && best.n_alike == 0 && probe->opening->options->decimal_mark == ',')
        best.separator = ';';
    return best.separator == probe->chunk.split.separator ? best : read_with(probe, best.separator);
}

static bool has_seen_enough(const Probe *probe, const Reading *reading) {
    const AssayTable *table = probe->opening->table;

    if (probe->chunk.outcome != ASSAY_CSV_NEEDS_MORE || probe->chunk.length == probe->input->size ||
        reading->n_rows == ASSAY_HEADER_SEARCH_ROWS)
        return true;
    if (reading->n_rows == 0 || reading->rows[reading->header.row].number < probe->opening->options->header_row)
        return false;
    return (table && reading->header.n_fields * 2 > table->fields->len) || probe->chunk.length >= LONGEST_SEARCH;
}

bool assay_csv_check_row(size_t size, size_t n_cells, GError **error) {
    if (n_cells > MOST_CELLS)
        return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT,
                          _("The row has more than the limit of %d cells. The file’s line ends may be missing."),
                          MOST_CELLS);
    return size <= ASSAY_MAX_ROW_SIZE ||
           ASSAY_FAIL(error, ASSAY_ERROR_LIMIT,
                      _("The row is longer than the limit of %d MiB. A quote in it may never close."),
                      ASSAY_MAX_ROW_SIZE >> 20);
}

static bool search(Probe *probe, Reading *reading, GError **error) {
    AssayCsvChunk *chunk = &probe->chunk;

    do {
        if (!assay_csv_check_row(chunk->length + 1, assay_csv_chunk_count_open_cells(chunk), error))
            return false;
        const size_t more = MIN(MAX(chunk->length * 3, FIRST_LOOK), probe->input->size - chunk->length);
        if (!assay_csv_chunk_read(chunk, probe->input, chunk->length, more, error))
            return false;
        *reading = read_best(probe);
    } while (!has_seen_enough(probe, reading));
    return true;
}

static bool take_header(Probe *probe, const Reading *reading, AssayCsvLayout *layout, AssaySource *source,
                        GError **error) {
    AssayCsvChunk *chunk = &probe->chunk;
    const AssayHeaderRow header = reading->rows[reading->header.row];
    const size_t width = assay_header_row_extent(header);

    if (!assay_header_check_row(header.number, probe->opening, error))
        return false;
    if (width > ASSAY_MAX_COLUMNS)
        return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("The header has more than the limit of %d columns."),
                          ASSAY_MAX_COLUMNS);
    /* Such a header may have swallowed records, and no finding could point at them. */
    if (assay_csv_chunk_has_quote_flaw(chunk, reading->header.row))
        return ASSAY_FAIL(error, ASSAY_ERROR_READ, _("A quote in the header does not close at the end of its cell."));
    assay_header_apply(reading->rows, reading->header, source);
    layout->usual_row_size = (chunk->end - chunk->start) / chunk->n_rows;
    const size_t header_offset = assay_csv_chunk_offset(chunk, reading->header.row);
    assay_csv_chunk_parse(chunk, layout->separator, header_offset, header_offset + 1,
                          chunk->length == probe->input->size);
    layout->data_offset = chunk->end;
    return true;
}

static bool find_layout(Probe *probe, AssayCsvLayout *layout, AssaySource *source, GError **error) {
    Reading reading;
    const bool searched = search(probe, &reading, error);
    const bool has_bad_bytes = probe->chunk.outcome > ASSAY_CSV_NEEDS_MORE;

    if (searched && has_bad_bytes && reading.header.n_fields == 0)
        assay_csv_set_bytes_error(probe->chunk.outcome, probe->opening->options->encoding != NULL, error);
    if (!searched || (has_bad_bytes && reading.header.n_fields == 0)) {
        assay_csv_locate_error(source, probe->chunk.n_rows + 1, error);
        return false;
    }

    *layout = (AssayCsvLayout){reading.separator, probe->declared != 0, .data_offset = probe->input->size};
    if (reading.n_rows == 0)
        return true;
    if (take_header(probe, &reading, layout, source, error))
        return true;
    assay_csv_locate_error(source, reading.rows[reading.header.row].number, error);
    return false;
}

bool assay_csv_find_layout(const AssayInput *input, const AssayOpening *opening, AssayCsvLayout *layout,
                           AssaySource *source, GError **error) {
    Probe probe = {.input = input, .opening = opening};
    const bool found = find_layout(&probe, layout, source, error);

    assay_csv_chunk_clear(&probe.chunk);
    assay_arena_clear(&probe.arena);
    return found;
}
