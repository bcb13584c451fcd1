/* On every instruction set, what a kernel reads is what the general reader reads. */
#include "base/calendar.h"
#include "engine/cell-kernels.h"
#include "engine/vector-kernels.h"
#include "support.h"

typedef struct {
    AssayArena arena;
    AssayText texts[ASSAY_BATCH_ROWS];
    size_t n_rows;
} Column;

/* Cells made from samples by a few slips. They lie back to back, as in a file. */
static void fill(Column *column, GRand *random, const char *const *samples, size_t n_samples, const char *slips) {
    assay_arena_reset(&column->arena);
    column->n_rows = g_rand_int_range(random, 1, ASSAY_BATCH_ROWS + 1);
    char *out = ASSAY_ARENA_NEW0(&column->arena, char, column->n_rows * 100);

    for (size_t row = 0; row < column->n_rows; row++) {
        g_autoptr(GString) cell = g_string_new(samples[g_rand_int_range(random, 0, (int)n_samples)]);
        for (int n = g_rand_int_range(random, 0, 4); n > 0; n--) {
            const int place = g_rand_int_range(random, 0, (int)cell->len + 1);
            if (place < (int)cell->len && g_rand_boolean(random))
                g_string_erase(cell, place, 1);
            if (g_rand_int_range(random, 0, 4) > 0)
                g_string_insert_c(cell, place, slips[g_rand_int_range(random, 0, (int)strlen(slips))]);
        }
        column->texts[row] = (AssayText){out, cell->len};
        out = mempcpy(out, cell->str, cell->len);
    }
}

typedef void (*Comparison)(const Column *column);

static void on_every_path(const char *const *samples, size_t n_samples, const char *slips, Comparison compare) {
    g_autoptr(GRand) random = test_random();
    Column column = {0};

    for (int round = 0; round < 150; round++) {
        fill(&column, random, samples, n_samples, slips);
        assay_isa_limit((AssayIsa)(round % 3));
        compare(&column);
    }
    assay_arena_clear(&column.arena);
}

static bool matches(const char *pattern, AssayText text) {
    static GHashTable *compiled;
    g_autofree char *string = assay_text_dup(text);

    compiled = compiled ? compiled : g_hash_table_new(NULL, NULL);
    if (!g_hash_table_contains(compiled, pattern))
        g_hash_table_insert(compiled, (void *)pattern, g_regex_new(pattern, G_REGEX_RAW, 0, NULL));
    return g_regex_match(g_hash_table_lookup(compiled, pattern), string, 0, NULL);
}

static void compare_numbers(const Column *column) {
    int64_t units[ASSAY_BATCH_ROWS];
    uint8_t scales[ASSAY_BATCH_ROWS];
    const char mark = ".,"[column->n_rows % 3];
    const AssayMask read =
        ASSAY_KERNELS(assay_cell_kernels)->read_numbers(column->texts, column->n_rows, mark, units, scales);

    for (size_t row = 0; row < column->n_rows; row++) {
        AssayDecimal number = {0};
        const bool is_number = assay_decimal_parse(column->texts[row], mark, &number);
        if (assay_mask_has(&read, row))
            g_assert_true(is_number &&
                          assay_decimal_compare(number, assay_decimal_scaled(units[row], scales[row])) == 0);
        else
            g_assert_true(units[row] == 0 && !(is_number && matches("^-?[0-9.,]{1,17}$", column->texts[row])));
    }
}

static void test_numbers(void) {
    const char *const samples[] = {"",
                                   "7",
                                   "-12.5",
                                   "0,001",
                                   "1234567",
                                   "-1234567.8",
                                   "123456789012345.6",
                                   "0.1234567890123456",
                                   "-999999999999999999",
                                   "9223372036854775807",
                                   "0.000012345678901234567"};
    on_every_path(samples, G_N_ELEMENTS(samples), "0123456789.,-+e/:\xB0", compare_numbers);
}

static void compare_dates(const Column *column) {
    int64_t days[ASSAY_BATCH_ROWS];
    const AssayMask read = ASSAY_KERNELS(assay_cell_kernels)->read_dates(column->texts, column->n_rows, days);

    for (size_t row = 0; row < column->n_rows; row++) {
        int64_t wanted = 0;
        const bool is_date = assay_date_parse(column->texts[row], &wanted);
        g_assert_true(assay_mask_has(&read, row) == is_date && days[row] == (is_date ? wanted : 0));
    }
}

static void compare_datetimes(const Column *column) {
    int64_t moments[ASSAY_BATCH_ROWS];
    const AssayMask read = ASSAY_KERNELS(assay_cell_kernels)->read_datetimes(column->texts, column->n_rows, moments);

    g_assert_true(column->n_rows < 100 || assay_mask_any(&read));
    for (size_t row = 0; row < column->n_rows; row++) {
        int64_t moment = 0;
        g_assert_true(!assay_mask_has(&read, row) || assay_datetime_parse(column->texts[row], &moment));
        g_assert_cmpint(moments[row], ==, moment);
    }
}

static void test_datetimes(void) {
    const char *const samples[] = {"",
                                   "2024-02-29T23:59:59",
                                   "1900-02-28 00:00:00Z",
                                   "0001-01-01T20:50:50",
                                   "9999-12-31T12:34:56Z",
                                   "2023-04-30T10:00:00+01"};
    on_every_path(samples, G_N_ELEMENTS(samples), "0123456901236-:TZ .\xB0", compare_datetimes);
}

static void test_dates(void) {
    const char *const samples[] = {"",           "2024-02-29", "1900-02-28", "2000-02-29",
                                   "0001-01-01", "9999-12-31", "2023-04-30"};
    on_every_path(samples, G_N_ELEMENTS(samples), "0123901239-/:\xB0", compare_dates);
}

static void compare_booleans(const Column *column) {
    AssayMask truth;
    const AssayMask read = ASSAY_KERNELS(assay_cell_kernels)->read_booleans(column->texts, column->n_rows, &truth);

    for (size_t row = 0; row < column->n_rows; row++) {
        bool wanted = false;
        g_assert_true(assay_mask_has(&read, row) == assay_boolean_parse(column->texts[row], &wanted) &&
                      assay_mask_has(&truth, row) == wanted);
    }
}

static void test_booleans(void) {
    const char *const samples[] = {"", "true", "FALSE", "True", "1", "0", "falsehood"};
    on_every_path(samples, G_N_ELEMENTS(samples), "tTeE01\x10\x11\x14 ", compare_booleans);
}

static void compare_emails(const Column *column) {
    g_autoptr(AssayPattern) pattern = assay_pattern_new(
        ASSAY_PATTERN_WHOLE, assay_text(assay_profile(ASSAY_PROFILE_STANDARD)->patterns[ASSAY_FIELD_EMAIL]), 0, NULL);
    g_autoptr(AssayMatcher) matcher = assay_matcher_new();
    const AssayMask plain = ASSAY_KERNELS(assay_cell_kernels)->find_plain_emails(column->texts, column->n_rows);

    for (size_t row = 0; row < column->n_rows; row++) {
        const bool is_email = assay_matcher_match(matcher, pattern, column->texts[row]) == ASSAY_MATCH_YES;
        g_assert_true(assay_mask_has(&plain, row) == (is_email && matches("^[\\w.@-]{1,63}$", column->texts[row])));
    }
}

static void test_emails(void) {
    const char *const samples[] = {"", "a@b.c", "First.Last@mail.example.org",
                                   "a-very-long-name-that-fills-nearly-a-whole-block_0@example.org"};
    on_every_path(samples, G_N_ELEMENTS(samples), "@..-_+ ,[`{/:aZ", compare_emails);
}

static void compare_digests(const Column *column) {
    g_auto(AssayArena) arena = {0};
    const AssayDigests digests = assay_digests_new(&arena, column->n_rows);
    const AssayMask longer = ASSAY_KERNELS(assay_cell_kernels)->find_longer(column->texts, column->n_rows, 8);
    int64_t counts[ASSAY_BATCH_ROWS];

    ASSAY_KERNELS(assay_vector_kernels)->digest_texts(column->texts, column->n_rows, digests);
    ASSAY_KERNELS(assay_vector_kernels)->count_characters(column->texts, column->n_rows, counts);
    for (size_t row = 0; row < column->n_rows; row++) {
        const AssayDigest wanted = assay_digest_of_text(column->texts[row]);
        g_assert_true(digests.low[row] == wanted.low && digests.high[row] == wanted.high);
        g_assert_cmpint(counts[row], ==, assay_text_count_characters(column->texts[row]));
        g_assert_true(assay_mask_has(&longer, row) == (column->texts[row].length > 8));
    }
}

static void test_texts(void) {
    const char *const samples[] = {"", "abc", "eight by", "sixteen bytes ..",
                                   "Πηνειός και Αχελώος, δύο ποτάμια της Ελλάδας"};
    on_every_path(samples, G_N_ELEMENTS(samples), "xyz", compare_digests);
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/kernels/numbers", test_numbers);
    g_test_add_func("/kernels/dates", test_dates);
    g_test_add_func("/kernels/datetimes", test_datetimes);
    g_test_add_func("/kernels/booleans", test_booleans);
    g_test_add_func("/kernels/emails", test_emails);
    g_test_add_func("/kernels/texts", test_texts);
    return test_run();
}
