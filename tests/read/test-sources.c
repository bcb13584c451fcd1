/* The CSV reader, and the overlay on top of it. */
#include <unistd.h>

#include "read/overlay.h"
#include "support.h"

enum { WIDTH = 3 };

typedef struct {
    GString *lines[4]; /* by worker */
    size_t width;
} Transcript;

/* A line for each record: its number and row, its cells, and its flaw. */
static bool transcribe(const AssayBatch *batch, unsigned worker, void *data) {
    const Transcript *transcript = data;
    g_autofree AssayText *texts = g_new(AssayText, transcript->width * batch->n_rows);
    g_autofree AssayCells *columns = g_new0(AssayCells, transcript->width);
    GString *lines = transcript->lines[worker];

    for (size_t c = 0; c < transcript->width; c++) {
        columns[c].texts = texts + c * batch->n_rows;
        batch->read_column(batch, c, &columns[c]);
    }
    for (size_t row = 0, f = 0; row < batch->n_rows; row++) {
        g_string_append_printf(lines, "%05u@%u", batch->records[row], batch->rows[row]);
        for (size_t c = 0; c < transcript->width; c++) {
            const AssayText text = columns[c].texts[row];
            g_assert_true(assay_mask_has(&columns[c].present, row) == (text.length > 0));
            g_assert_true(assay_mask_has(&columns[c].untidy, row) || assay_text_trim(text).length == text.length);
            assay_text_append(g_string_append_c(lines, '|'), text);
        }
        if (f < batch->n_flaws && batch->flaws[f].place == row)
            g_string_append_printf(lines, "!%d", batch->flaws[f++].kind);
        g_string_append_c(lines, '$');
    }
    return true;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *scan_all(AssaySource *source, unsigned n_workers, GError **error) {
    Transcript transcript = {{g_string_new(NULL), g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)},
                             source->columns->len};
    const bool is_read =
        assay_source_scan(source, &(AssayScan){.func = transcribe, .data = &transcript, .n_workers = n_workers}, error);
    g_autoptr(GString) all = g_string_new(NULL);

    for (size_t w = 0; w < G_N_ELEMENTS(transcript.lines); w++) {
        g_string_append(all, transcript.lines[w]->str);
        g_string_free(transcript.lines[w], TRUE);
    }
    if (!is_read)
        return NULL;

    GPtrArray *lines = g_ptr_array_new();
    for (char *line = all->str, *end; (end = strchr(line, '$')); line = end + 1) {
        *end = '\0';
        g_ptr_array_add(lines, line);
    }
    g_ptr_array_sort(lines, by_text);
    g_ptr_array_add(lines, "");
    g_ptr_array_add(lines, NULL);
    g_autofree char **sorted = (char **)g_ptr_array_free(lines, FALSE);
    return g_strjoinv("$", sorted);
}

static char *fetch(AssaySource *source, const AssayRecord *records, size_t count) {
    Transcript transcript = {{g_string_new(NULL)}, source->columns->len};

    g_assert_true(assay_source_fetch(source, records, count, transcribe, &transcript, NULL));
    return g_string_free(transcript.lines[0], FALSE);
}

static AssaySource *open_text(AssayText text, size_t task_size, GError **error) {
    g_autoptr(AssayProject) project = test_table("{`name`: `a`}, {`name`: `b`}, {`name`: `c`}", "");

    test_write_bytes("t.csv", text);
    return assay_open_first("t.csv", NULL, assay_project_table(project, 0), &(AssayReadOptions){.task_size = task_size},
                            error);
}

/* The rules of the format, one byte at a time. Returns the flaw, or -1. */
static int read_cell_plainly(const char **at, GString *cell) {
    const char *start = *at;
    const char *closed = start;

    if (*start == '"') {
        for (closed++; *closed && (*closed != '"' || closed[1] == '"'); closed += *closed == '"' ? 2 : 1)
            g_string_append_c(cell, *closed);
        if (!*closed) {
            *at = closed;
            g_string_truncate(g_string_assign(cell, start), strlen(start) - (closed[-1] == '\n'));
            return ASSAY_FLAW_OPEN_QUOTE;
        }
        closed++;
    }
    *at = closed + strcspn(closed, ",\r\n");
    if (closed > start && assay_text_trim((AssayText){closed, *at - closed}).length == 0)
        return -1;
    g_string_append_len(g_string_truncate(cell, 0), start, *at - start);
    return closed > start ? ASSAY_FLAW_TEXT_AFTER_QUOTE : -1;
}

static GPtrArray *read_plainly(const char *at) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

    for (unsigned row = 2; *at; row++) {
        g_autoptr(GString) line = g_string_new(NULL);
        bool is_blank = true, has_extra = false;
        int flaw = -1;
        size_t column = 0;
        do {
            g_autoptr(GString) cell = g_string_new(NULL);
            const int found = read_cell_plainly(&at, cell);
            const bool is_filled = assay_text_trim(assay_text_of_buffer(cell)).length > 0;
            flaw = flaw < 0 ? found : flaw;
            is_blank &= !is_filled;
            has_extra |= is_filled && column >= WIDTH;
            if (column++ < WIDTH)
                g_string_append_printf(line, "|%s", cell->str);
        } while (*at == ',' && at++);
        at += at[0] == '\r' && at[1] == '\n' ? 2 : *at != '\0';
        for (; column < WIDTH; column++)
            g_string_append_c(line, '|');
        if (flaw >= 0 || has_extra)
            g_string_append_printf(line, "!%d", flaw >= 0 ? flaw : ASSAY_FLAW_EXTRA_CELLS);
        if (!is_blank)
            g_ptr_array_add(lines, g_strdup_printf("%05u@%u%s$", lines->len + 1, row, line->str));
    }
    return lines;
}

static GString *random_csv(GRand *random) {
    static const char *const wild[] = {
        ",",   ",",    ",", "\n",  "\n", "\r\n", "\r",       "\"", "\"\"", ",\"",
        "\",", "\"\n", "x", "y z", " ",  "é",    "\xC2\xA0", "語", "🌳",    "0123456789012345678901234567890123456789"};
    static const char *const tame[] = {"1,2,3\n",           "alpha,,gamma\r\n", "\"a,b\",\"c\nd\",\"e\"\"f\"\n",
                                       "5\" pipe, b ,語\n", "short\n",          "\"\n\n,,\n\",x,\n"};
    const bool is_wild = g_rand_int_range(random, 0, 4) > 0;
    GString *text = g_string_new("a,b,c\n");

    for (int n = g_rand_int_range(random, 0, is_wild ? 500 : 2500); n > 0; n--) {
        g_string_append(text, is_wild ? TEST_PICK(random, wild) : TEST_PICK(random, tame));
        if (is_wild && g_rand_int_range(random, 0, 50) == 0) /* a long cell, whose middle is passed over */
            g_string_append_printf(text, "x%*s", g_rand_int_range(random, 64, 300), n % 2 ? "" : "y");
    }
    return text;
}

static void test_any_path_and_split_agree(void) {
    g_autoptr(GRand) random = test_random();

    for (int round = 0; round < 250; round++) {
        g_autoptr(GString) text = random_csv(random);
        g_autoptr(GPtrArray) lines = read_plainly(text->str + strlen("a,b,c\n"));
        g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(AssayRecord));
        g_autoptr(GString) all = g_string_new(NULL);
        g_autoptr(GString) some = g_string_new(NULL);
        const int rarity = TEST_PICK(random, ((int[]){1, 3, 400}));
        for (AssayRecord record = 1; record <= lines->len; record++) {
            g_string_append(all, lines->pdata[record - 1]);
            if (g_rand_int_range(random, 0, rarity) == 0) {
                g_array_append_val(chosen, record);
                g_string_append(some, lines->pdata[record - 1]);
            }
        }

        for (AssayIsa isa = ASSAY_ISA_PORTABLE; isa <= ASSAY_ISA_AVX512; isa++) {
            const size_t task_size = TEST_PICK(random, ((size_t[]){0, 1 + text->len / 4000, 7, 63, 64, 65, 1000}));
            assay_isa_limit(isa);
            g_autoptr(AssaySource) source = open_text(assay_text_of_buffer(text), task_size, NULL);
            assert_owned_string(scan_all(source, g_rand_int_range(random, 1, 5), NULL), all->str);
            assert_owned_string(fetch(source, (const AssayRecord *)chosen->data, chosen->len), some->str);
        }
    }
}

static void test_utf8_is_judged_as_glib_does(void) {
    static const char *const pieces[] = {"\xC0", "\xC1", "\xC2", "\xDF", "\xE0", "\xE1", "\xED", "\xEF",
                                         "\xF0", "\xF4", "\xF5", "\xFF", "\x80", "\x8F", "\x90", "\x9F",
                                         "\xA0", "\xBF", "\xBF", "\x80", "é",    "語",   "🌳",    "x"};
    g_autoptr(GRand) random = test_random();
    unsigned n_valid = 0;

    for (int round = 0; round < 6000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(GError) error = NULL;
        const bool is_long = round % 5 == 0; /* long text is checked in larger steps */
        g_string_printf(text, "a,b,c\n1\n%0*d",
                        g_rand_int_range(random, 56, 66) + (is_long ? 1024 * g_rand_int_range(random, 0, 2) : 0), 0);
        for (int n = g_rand_int_range(random, 1, 5); n > 0; n--)
            g_string_append(text, TEST_PICK(random, pieces));
        for (int n = is_long ? 600 : 0; n > 0; n--)
            g_string_append(text, "é");
        g_string_append(text, TEST_PICK(random, ((const char *[]){"", "\n", ",\n2\n"})));

        assay_isa_limit((AssayIsa)(round % 3));
        g_autoptr(AssaySource) source = open_text(assay_text_of_buffer(text), round % 2 ? 0 : 32, NULL);
        g_autofree char *cells = scan_all(source, 1, &error);
        g_assert_true((cells != NULL) == g_utf8_validate(text->str, -1, NULL));
        if (error)
            assert_contains(error->message, "t.csv, row 3: This is not UTF-8");
        n_valid += cells != NULL;
    }
    g_assert_cmpuint(n_valid, >, 200);
}

static void test_layouts(void) {
    const char *const cases[][2] = {
        {"\xEF\xBB\xBF\"a\";b;c\r\n1,5;2;3\r\n", "00001@2|1,5|2|3$"},
        {"sep=|\na|b|c\n1|2|3", "00001@2|1|2|3$"},
        {"a\tb\tc\r\t2\t\r", "00001@2||2|$"},
        {"# Report on a, 2026\na\n\n\xC2\xA0"
         "A ,B,c,,\n1,2,3,,\n,,\n4,5,6,7\n",
         "00001@5|1|2|3$00002@7|4|5|6!0$"},
        {"a\nx;y\n", "00001@2|x;y$"},
        {"a,b,c", ""},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(AssaySource) source = open_text(assay_text(cases[i][0]), 0, NULL);
        assert_owned_string(scan_all(source, 1, NULL), cases[i][1]);
    }
}

static void test_unreadable_files(void) {
    const struct {
        AssayText bytes;
        const char *message;
    } cases[] = {
        {{"\1\2\3\4\0\0", 6}, "t.csv, row 1: This is not text"},
        {{"\xFF\xFE"
          "a\0,\0b\0",
          8},
         "t.csv, row 1: This is not UTF-8"},
        {{"a,b,c\n\"1\n2\",3\n4\0\n", 17}, "t.csv, row 3: This is not text"},
        {assay_text("a,b,\"c\n1,2,3\n4,5,\"6\"\n"), "t.csv, row 1: A quote in the header"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(AssaySource) source = open_text(cases[i].bytes, 0, &error);
        g_assert_null(source ? scan_all(source, 2, &error) : NULL);
        assert_contains(error->message, cases[i].message);
    }
}

static void test_encodings(void) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = g_string_new("a,b\n");

    test_write_bytes("wide.csv", (AssayText){"\xFF\xFE"
                                             "a\0\t\0b\0\n\0\xE9\0\t\0"
                                             "2\0",
                                             16});
    g_autoptr(AssaySource) wide =
        assay_open_first("wide.csv", NULL, NULL, &(AssayReadOptions){.encoding = "UTF-16"}, NULL);
    assert_owned_string(scan_all(wide, 1, NULL), "00001@2|é|2$");

    for (int row = 2; row < 9000; row++)
        g_string_append(text, "caf\xE9,1\n");
    test_write("latin.csv", g_string_append(text, "\x81,1\n")->str);
    g_autoptr(AssaySource) latin =
        assay_open_first("latin.csv", NULL, NULL, &(AssayReadOptions){.encoding = "windows-1252"}, NULL);
    g_assert_null(scan_all(latin, 2, &error));
    assert_contains(error->message, "latin.csv, row 9000: The bytes do not fit");
}

static bool shrink_file(G_GNUC_UNUSED const AssayBatch *batch, G_GNUC_UNUSED unsigned worker,
                        G_GNUC_UNUSED void *data) {
    return truncate("t.csv", 3000) == 0;
}

static void test_file_that_changes(void) {
    g_autoptr(GString) text = g_string_new("a,b,c\n");
    g_autoptr(GError) shrunk = NULL;
    g_autoptr(GError) stale = NULL;

    for (int row = 0; row < 2000; row++)
        g_string_append(text, "1,2,3\n");
    g_autoptr(AssaySource) source = open_text(assay_text_of_buffer(text), 600, NULL);
    g_assert_false(assay_source_scan(source, &(AssayScan){.func = shrink_file, .n_workers = 2}, &shrunk));
    assert_contains(shrunk->message, "t.csv, row 302: The file became shorter");
    g_assert_false(assay_source_fetch(source, (AssayRecord[]){1}, 1, shrink_file, NULL, &stale));
    assert_contains(stale->message, "t.csv, row 2: The file changed");
}

static void test_overlay(void) {
    g_autoptr(AssayLayer) first = assay_layer_new(NULL);
    g_autoptr(AssayLayer) second = assay_layer_new(NULL);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(AssayOverlayColumn));

    g_array_append_vals(columns, (AssayOverlayColumn[]){{"a", 1}, {"b", 2}, {"c", 3}}, 3);
    assay_layer_set(first, 2, 2, assay_text("old"));
    assay_layer_mark(first, 1, ASSAY_EDIT_DELETE);
    assay_layer_mark(first, 5, ASSAY_EDIT_ADD);
    assay_layer_mark(first, 6, ASSAY_EDIT_ADD);
    assay_layer_set(first, 5, 1, assay_text("gone"));
    assay_layer_set(second, 6, 3, assay_text("added"));
    assay_layer_set(second, 2, 2, assay_text(" new"));
    assay_layer_set(second, 3, 1, assay_text(""));
    assay_layer_mark(second, 5, ASSAY_EDIT_DELETE);

    g_autoptr(AssaySource) base = open_text(assay_text("a,b,c\n1,1,1\n2,2,2\n\n3,3,3,3\n4,4,4\n"), 8, NULL);
    g_autofree char *original = scan_all(base, 1, NULL);
    g_autoptr(AssaySource) edited =
        assay_overlay_new(base, (AssayLayer *[]){assay_layer_seal(first), assay_layer_seal(second)}, 2, columns);

    assert_owned_string(scan_all(edited, 3, NULL), "00002@3|2| new|2$00003@5||3|3!0$00004@6|4|4|4$00006@8|||added$");
    assert_owned_string(fetch(edited, (AssayRecord[]){1, 2, 6}, 3), "00002@3|2| new|2$00006@8|||added$");
    assert_owned_string(scan_all(base, 1, NULL), original);
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/csv/any-path-and-split-agree", test_any_path_and_split_agree);
    g_test_add_func("/csv/utf8-is-judged-as-glib-does", test_utf8_is_judged_as_glib_does);
    g_test_add_func("/csv/layouts", test_layouts);
    g_test_add_func("/csv/unreadable-files", test_unreadable_files);
    g_test_add_func("/csv/encodings", test_encodings);
    g_test_add_func("/csv/file-that-changes", test_file_that_changes);
    g_test_add_func("/overlay", test_overlay);
    return test_run();
}
