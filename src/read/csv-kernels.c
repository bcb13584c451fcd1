#include "read/csv-kernels.h"

#include "base/simd-utf8.h"

enum { TEXT_STEP = 1024 };

/* Moves each bit onto the next byte; `carry` takes the last one into the next block. */
static inline uint64_t following(uint64_t bits, uint64_t *carry) {
    const uint64_t moved = bits << 1 | *carry;
    *carry = bits >> 63;
    return moved;
}

/* A character that the end cuts in two may yet be good. */
static bool is_cut_off(const char *start, const char *end) {
    bool is_high = end - start < 4;

    for (; is_high && start < end; start++)
        is_high = (*start & 0x80) != 0;
    return is_high;
}

static size_t find_first_bad_byte(const char *bytes, size_t length) {
    char first_block[3 + 64] = "   ";
    const char *bad = NULL;
    size_t offset = 0;

    memcpy(first_block + 3, bytes, 64);
    for (size_t step = 64; offset < length; offset += step) {
        step = offset > 0 && length - offset >= TEXT_STEP ? TEXT_STEP : 64;
        if (!assay_bytes_are_surely_text(offset == 0 ? first_block + 3 : bytes + offset, step))
            break;
    }
    if (offset >= length)
        return SIZE_MAX;

    const char *start = offset == 0 ? bytes : g_utf8_prev_char(bytes + offset);
    g_utf8_validate_len(start, (gsize)(bytes + length - start), &bad);
    return is_cut_off(bad, bytes + length) ? SIZE_MAX : (size_t)(bad - bytes);
}

typedef struct {
    uint64_t inside; /* all ones within quotes */
    uint64_t after_end, after_closing, after_space;
} QuoteCarry;

/* The bytes from each opening quote up to its closing one. Quotes pair up, except that one in the
 * middle of a plain cell is just a character; those are taken out of `quotes`. */
static inline uint64_t find_quoted(uint64_t *quotes, uint64_t delimiters, const QuoteCarry *carry) {
    for (;;) {
        const uint64_t inside = assay_prefix_xor(*quotes) ^ carry->inside;
        const uint64_t may_open = ((delimiters | *quotes) & ~inside) << 1 | carry->after_end | carry->after_closing;
        const uint64_t plain = *quotes & inside & ~may_open;
        if (G_LIKELY(plain == 0))
            return inside;
        *quotes ^= plain & -plain;
    }
}

/* Most blocks hold at most one line end, or a CR and its LF. Those two are written without a branch. */
static inline uint32_t *write_lines(uint32_t *out, uint64_t line_ends, uint64_t ends, uint32_t first_entry) {
    uint32_t *const end = out + __builtin_popcountll(line_ends);
    do {
        for (int i = 0; i < 2; i++) {
            *out++ = first_entry + (uint32_t)__builtin_popcountll(ends & (line_ends - 1) & ~line_ends);
            line_ends &= line_ends - 1;
        }
    } while (line_ends != 0);
    return end;
}

static void split(AssayCsvSplit *result) {
    const AssayCsvSplit job = *result;
    const char marks[] = {'\n', '\r', '"', job.separator};
    QuoteCarry carry = {.after_end = 1};
    uint32_t *lines = job.lines;
    AssayCsvNote *notes = job.notes;
    uint32_t n_ends = 1;
    uint64_t strays = 0;
    uint64_t unusual = 0;

    job.ends[0] = UINT32_MAX;
    for (size_t offset = 0; offset < job.length; offset += 64) {
        const char *block = job.bytes + offset;
        const uint64_t breaks = assay_bytes_equal(block, '\n') | assay_bytes_equal(block, '\r');
        const uint64_t delimiters = breaks | assay_bytes_equal(block, job.separator);
        const uint64_t spaces = assay_bytes_below(block, ' ' + 1) & ~delimiters;
        uint64_t quotes = assay_bytes_equal(block, '"');

        unusual |= assay_bytes_below(block, 1);
        if ((delimiters | quotes | carry.after_end | carry.after_closing) == 0) { /* the middle of a long cell */
            for (; offset + 64 < job.length && !assay_bytes_have_any(job.bytes + offset + 64, marks); offset += 64)
                unusual |= assay_bytes_below(job.bytes + offset + 64, 1);
            carry.after_space = assay_byte_may_be_space(job.bytes[offset + 63]);
            continue;
        }

        const uint64_t inside = find_quoted(&quotes, delimiters, &carry);
        const uint64_t ends = delimiters & ~inside;
        const uint64_t after_closing = following(quotes & ~inside, &carry.after_closing);
        carry.inside = (uint64_t)((int64_t)inside >> 63);
        strays |= after_closing & ~ends & ~quotes;
        const uint64_t escaped = after_closing & ~ends;
        const uint64_t rough = quotes | escaped | (following(ends, &carry.after_end) & spaces) |
                               (following(spaces, &carry.after_space) & ends);
        *notes = (AssayCsvNote){offset, rough, escaped};
        notes += rough != 0;

        lines = write_lines(lines, breaks & ~inside, ends, n_ends);
        assay_write_positions(job.ends + n_ends, ends, (uint32_t)offset);
        n_ends += (uint32_t)__builtin_popcountll(ends);
    }
    result->first_bad_byte = unusual ? find_first_bad_byte(job.bytes, job.length) : SIZE_MAX;
    result->n_notes = (size_t)(notes - job.notes);
    result->n_ends = n_ends;
    result->n_lines = (size_t)(lines - job.lines);
    result->has_text_after_quote = strays != 0;
    result->ends_in_quotes = carry.inside != 0;
}

static inline AssayWords first_byte_may_be_space(AssayWords words) {
    return assay_words_below((words ^ 0x80) & 0xFF, 0x80 + ' ' + 1);
}

/* Drops the outer quotes. Returns which cells may then have white space at an end. */
static inline AssayWords smooth(AssayTextWords *cell) {
    const AssayWords first = assay_words_at(cell->data);
    const AssayWords is_quoted = assay_words_equal(first & 0xFF, '"') & ~assay_words_below(cell->length, 2);

    cell->data += is_quoted & 1;
    cell->length -= is_quoted & 2;
    const AssayWords is_filled = ~assay_words_equal(cell->length, 0);
    const AssayWords last = assay_words_at(cell->data + cell->length - (is_filled & 1));
    return (first_byte_may_be_space(first >> (is_quoted & 8)) | first_byte_may_be_space(last)) & is_filled;
}

static size_t cut(const AssayCsvCut *job, AssayCells *cells) {
    const AssayCsvCut column = *job;
    AssayText *const texts = cells->texts;
    AssayMask present = {0};
    AssayMask untidy = {0};
    size_t row = 0;

    for (; row + ASSAY_WORDS <= column.n_rows; row += ASSAY_WORDS) {
        AssayHalfWords entries;
        memcpy(&entries, column.firsts + row, sizeof entries);
        const AssayWords around =
            assay_words_at((uintptr_t)column.ends + __builtin_convertvector(entries, AssayWords) * sizeof *column.ends);
        const AssayWords start = (around + 1) & UINT32_MAX;
        AssayTextWords cell = {(uintptr_t)column.bytes + start, (around >> 32) - start};
        if (column.rough->words[row / 64] >> (row % 64) & assay_low_bits(ASSAY_WORDS))
            assay_mask_put(&untidy, row, smooth(&cell));
        assay_store_texts(texts + row, cell);
        assay_mask_put(&present, row, ~assay_words_equal(cell.length, 0));
    }
    cells->present = present;
    cells->untidy = untidy;
    return row;
}

const AssayCsvKernels ASSAY_KERNELS_NAME(assay_csv_kernels) = {split, cut};
