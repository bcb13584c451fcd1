/* The readers take eight bytes of a cell as one word, and work on the words of several cells at once. */
#include "engine/cell-kernels.h"

#include "base/calendar.h"
#include "base/simd-words.h"
#include "engine/digest.h"

#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* A 1 in each byte that is above 9. */
static inline AssayWords find_non_digits(AssayWords values) {
    return (((values & EACH_BYTE(0x7F)) + EACH_BYTE(0x76)) | values) >> 7 & EACH_BYTE(1);
}

/* Eight digit values, the first in the lowest byte, as four numbers of two digits. */
static inline AssayWords join_pairs(AssayWords values) {
    return ((values << 3) + (values << 1) + (values >> 8)) & UINT64_C(0x00FF00FF00FF00FF);
}

static inline AssayWords join_digits(AssayWords values) {
    const AssayWords pairs = join_pairs(values);
    const AssayWords fours = (pairs * 100 + (pairs >> 16)) & UINT64_C(0x0000FFFF0000FFFF);
    return (fours & UINT32_MAX) * 10000 + (fours >> 32);
}

/* Up to eight characters of a number. */
typedef struct {
    AssayWords value;
    AssayWords has_mark;
    AssayWords places; /* digits after the mark */
    AssayWords faults; /* 0 if it is all digits but for one mark */
} Piece;

/* The piece ends with its word, and has `length` characters. */
static inline Piece read_piece(AssayWords word, AssayWords length, uint64_t marks) {
    const AssayWords text = word ^ EACH_BYTE('0');
    const AssayWords values = text ^ assay_first_bytes(text, 8 - length);
    const AssayWords at_mark = find_non_digits(values);
    const AssayWords mark_byte = (at_mark << 8) - at_mark;
    const AssayWords has_mark = ~assay_words_equal(at_mark, 0);
    const AssayWords before = at_mark + has_mark;
    const AssayWords after = ~(before | mark_byte);

    AssayWords places = after & has_mark & EACH_BYTE(1);
    places += places >> 32;
    places += places >> 16;
    places += places >> 8;
    return (Piece){join_digits((values & after) | (values & before) << 8), has_mark, places & 0xFF,
                   (at_mark & (at_mark - 1)) | ((values ^ marks) & mark_byte)};
}

static inline AssayWords pick(AssayWords condition, AssayWords then, AssayWords otherwise) {
    return (then & condition) | (otherwise & ~condition);
}

/* Puts the pieces of longer numbers before their last one. */
static inline Piece add_earlier_pieces(Piece number, AssayWords digits, AssayWords length, uint64_t marks) {
    AssayWords factor = pick(number.has_mark, (AssayWords){0} + 10000000, (AssayWords){0} + 100000000);

    for (int64_t taken = 8; taken < 24 && assay_words_bits(~assay_words_below(length, taken + 1)) != 0; taken += 8) {
        const AssayWords left = (length - (uint64_t)taken) & ~assay_words_below(length, taken);
        const AssayWords is_whole = ~assay_words_below(left, 8);
        const AssayWords size = pick(is_whole, (AssayWords){0} + 8, left);
        const Piece piece = read_piece(assay_words_at(digits + left - size) << ((8 - size) * 8 & 63), size, marks);
        number.value += piece.value * factor;
        number.places |= (piece.places + (uint64_t)taken) & piece.has_mark;
        number.faults |= piece.faults | (piece.has_mark & number.has_mark);
        number.has_mark |= piece.has_mark;
        factor *= pick(piece.has_mark, (AssayWords){0} + 10000000, (AssayWords){0} + 100000000);
    }
    return number;
}

static AssayMask read_numbers(const AssayText *texts, size_t n_rows, char mark, int64_t *units, uint8_t *scales) {
    const uint64_t marks = EACH_BYTE((uint8_t)(mark ^ '0'));
    AssayMask is_read = {0};

    for (size_t row = 0; row < n_rows; row += ASSAY_WORDS) {
        const AssayTextWords text = assay_load_texts(texts, row, n_rows);
        const AssayWords start = assay_words_at(text.data);
        const AssayWords negative = assay_words_equal(start & 0xFF, '-') & ~assay_words_equal(text.length, 0);
        const AssayWords length = text.length + negative;
        const AssayWords is_short = assay_words_below(text.length, 8 + 1);
        const bool are_all_short = assay_words_bits(~is_short) == 0;

        AssayWords last = start << ((8 - text.length) * 8 & 63);
        if (!are_all_short)
            last = pick(is_short, last, assay_words_at(text.data + ((text.length - 8) & ~is_short)));
        Piece number = read_piece(last, pick(is_short, length, (AssayWords){0} + 8), marks);
        if (!are_all_short)
            number = add_earlier_pieces(number, text.data - negative, length, marks);

        const AssayWords n_digits = length + number.has_mark;
        const AssayWords is_number = assay_words_equal(number.faults, 0) & ~assay_words_below(n_digits, 1) &
                                     assay_words_below(n_digits, ASSAY_INT64_DIGITS + 1) &
                                     assay_words_below(number.places, ASSAY_MAX_SCALE + 1);
        ASSAY_STORE(units + row, ((number.value ^ negative) - negative) & is_number);
        ASSAY_STORE(scales + row, __builtin_convertvector(number.places & is_number, AssayWordBytes));
        assay_mask_put(&is_read, row, is_number);
    }
    return is_read;
}

/* With `goes_on`, the date is the start of a text of any length, which may be too short for it. */
static inline AssayMask read_days(const AssayText *texts, size_t n_rows, bool goes_on, int64_t *restrict days) {
    uint32_t dates[ASSAY_BATCH_ROWS]; /* the year, month and day side by side; 0 if spelt otherwise */
    uint8_t is_read[ASSAY_BATCH_ROWS];

    for (size_t row = 0; row < assay_lanes(n_rows); row += ASSAY_WORDS) {
        const AssayTextWords text = assay_load_texts(texts, MIN(row, n_rows), n_rows);
        const AssayWords start = assay_words_at(text.data); /* YYYY-MM- */
        const AssayWords values =
            ((start & UINT32_MAX) | (start >> 40 & 0xFFFF) << 32 | assay_words_at(text.data + 8) << 48) ^
            EACH_BYTE('0');
        const AssayWords misfits = find_non_digits(values) | (((start >> 32) & 0xFF0000FF) ^ 0x2D00002D) |
                                   ((text.length ^ strlen("YYYY-MM-DD")) & (goes_on ? 0 : UINT64_MAX));
        const AssayWords pairs = join_pairs(values);
        const AssayWords date =
            ((pairs & 0xFF) * 100 + (pairs >> 16 & 0xFF)) << 16 | (pairs >> 24 & 0xFF00) | pairs >> 48;
        ASSAY_STORE(dates + row, __builtin_convertvector(date & assay_words_equal(misfits, 0), AssayHalfWords));
    }
    for (size_t row = 0; row < assay_lanes(n_rows); row++) {
        const AssayDate date = {dates[row] >> 16, dates[row] >> 8 & 0xFF, dates[row] & 0xFF};
        const int32_t is_real = (int32_t)assay_date_is_real(date);
        days[row] = assay_date_to_days(date) & -is_real;
        is_read[row] = (uint8_t)is_real;
    }
    return assay_mask_of_flags(is_read, n_rows);
}

static AssayMask read_dates(const AssayText *texts, size_t n_rows, int64_t *days) {
    return read_days(texts, n_rows, false, days);
}

static AssayMask read_datetimes(const AssayText *texts, size_t n_rows, int64_t *restrict microseconds) {
    enum { DATE = 10, WHOLE = 19 };
    const AssayMask has_date = read_days(texts, n_rows, true, microseconds);
    AssayMask is_read = {0};

    for (size_t row = 0; row < n_rows; row += ASSAY_WORDS) {
        const AssayTextWords text = assay_load_texts(texts, row, n_rows);
        const AssayWords around = assay_words_at(text.data + DATE);   /* THH:MM:S */
        const AssayWords end = assay_words_at(text.data + WHOLE - 1); /* SZ */
        const AssayWords values = (around >> 8 | end << 56) ^ assay_load_word("00:00:00");
        const AssayWords pairs = values * 10 + (values >> 8);
        const AssayWords hour = pairs & 0xFF;
        const AssayWords minute = pairs >> 24 & 0xFF;
        const AssayWords second = pairs >> 48 & 0xFF;
        const AssayWords fits =
            assay_words_equal(find_non_digits(values) | (values & UINT64_C(0xFF0000FF0000)), 0) &
            (assay_words_equal(around & 0xFF, 'T') | assay_words_equal(around & 0xFF, ' ')) &
            (assay_words_equal(text.length, WHOLE) |
             (assay_words_equal(text.length, WHOLE + 1) & assay_words_equal(end >> 8 & 0xFF, 'Z'))) &
            assay_words_below(hour, 24) & assay_words_below(minute, 60) & assay_words_below(second, 60);
        AssayWords days;
        memcpy(&days, microseconds + row, sizeof days);
        ASSAY_STORE(microseconds + row, (((days * 24 + hour) * 60 + minute) * 60 + second) * G_USEC_PER_SEC);
        assay_mask_put(&is_read, row, fits);
    }
    is_read = assay_mask_and(&is_read, &has_date);
    for (size_t row = 0; row < assay_lanes(n_rows); row++)
        microseconds[row] *= assay_mask_has(&is_read, row);
    return is_read;
}

static AssayMask read_booleans(const AssayText *texts, size_t n_rows, AssayMask *truth) {
    AssayMask is_read = {0};

    *truth = is_read;
    for (size_t row = 0; row < n_rows; row += ASSAY_WORDS) {
        const AssayTextWords text = assay_load_texts(texts, row, n_rows);
        const AssayWords word = assay_first_bytes(assay_words_at(text.data), text.length);
        const AssayWords lower = word | (word & EACH_BYTE(0x40)) >> 1;
        const AssayWords is_true =
            assay_words_equal(lower, assay_load_word("true\0\0\0")) | assay_words_equal(lower, '1');
        assay_mask_put(truth, row, is_true);
        assay_mask_put(&is_read, row,
                       is_true | assay_words_equal(lower, assay_load_word("false\0\0")) |
                           assay_words_equal(lower, '0'));
    }
    return is_read;
}

static inline uint64_t bytes_between(const char *bytes, int first, int last) {
    return assay_bytes_below(bytes, last + 1) & ~assay_bytes_below(bytes, first);
}

static AssayMask find_plain_emails(const AssayText *restrict texts, size_t n_rows) {
    uint8_t is_plain[ASSAY_BATCH_ROWS];

    for (size_t row = 0; row < n_rows; row++) {
        const char *bytes = texts[row].data;
        const uint64_t all = assay_low_bits(texts[row].length % 64);
        const uint64_t at = assay_bytes_equal(bytes, '@') & all;
        const uint64_t dots = assay_bytes_equal(bytes, '.') & all;
        const uint64_t allowed = bytes_between(bytes, 'a', 'z') | bytes_between(bytes, '@', 'Z') |
                                 bytes_between(bytes, '0', '9') | assay_bytes_equal(bytes, '-') |
                                 assay_bytes_equal(bytes, '_') | dots;
        const uint64_t joints = at | dots;
        const uint64_t misplaced = joints & (joints << 1 | 1 | (all ^ all >> 1));
        is_plain[row] = (((all & ~allowed) | misplaced | (at & (at - 1))) == 0) & (at != 0) & (dots > at) &
                        (texts[row].length < 64);
    }
    return assay_mask_of_flags(is_plain, n_rows);
}

static AssayMask find_longer(const AssayText *restrict texts, size_t n_rows, size_t bytes) {
    AssayMask is_longer = {0};

    for (size_t row = 0; row < n_rows; row += ASSAY_WORDS)
        assay_mask_put(&is_longer, row,
                       ~assay_words_below(assay_load_texts(texts, row, n_rows).length, (int64_t)bytes + 1));
    return is_longer;
}

const AssayCellKernels ASSAY_KERNELS_NAME(assay_cell_kernels) = {read_numbers,  read_dates,        read_datetimes,
                                                                 read_booleans, find_plain_emails, find_longer};
