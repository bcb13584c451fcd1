/* Results do not depend on threads, task sizes or the instruction set. */
#include "report/report.h"
#include "support.h"

typedef struct {
    unsigned n_workers;
    size_t task_size;
    AssayIsa isa;
    AssayProgress *progress;
} Setting;

static AssayResults *run_with(const AssayProject *project, Setting setting) {
    g_autoptr(AssayDelivery) delivery = assay_delivery_new();

    assay_isa_limit(setting.isa);
    g_assert_true(assay_delivery_add_files(delivery, project, FILES("t.csv", "p.csv"),
                                           &(AssayReadOptions){.task_size = setting.task_size}, NULL));
    return assay_run(project, delivery,
                     &(AssayRunOptions){
                         .fail_on = ASSAY_LEVEL_BLOCKER, .n_workers = setting.n_workers, .progress = setting.progress},
                     NULL);
}

static char *all_output(const AssayResults *results) {
    g_autoptr(AssayOutput) output = assay_output_open("findings.csv", NULL);
    g_autofree char *summary = assay_report_json(&(AssayReport){results});
    g_autofree char *findings = NULL;

    g_assert_true(assay_write_findings_csv(results, output, NULL, NULL) && assay_output_commit(output, false, NULL));
    g_assert_true(g_file_get_contents("findings.csv", &findings, NULL, NULL));
    return g_strconcat(summary, findings, NULL);
}

static void append_from(GString *out, GRand *random, const char *grammar, int depth);

/* In a production, B is a test, N a number and T a text. The first few have no parts. */
static void append_symbol(GString *out, GRand *random, char symbol, int depth) {
    static const char *const tests[] = {"b",
                                        "d > '2020-06-01'",
                                        "x is null",
                                        "(N < N)",
                                        "(N = N)",
                                        "(N >= N)",
                                        "N between N and N",
                                        "N in (1, 2.50, -3, N)",
                                        "(T = T)",
                                        "(T <= T)",
                                        "T not in ('a', '', 'é', 'b', 'c', 'd', 'a rather long text')",
                                        "T like 'a%'",
                                        "(B and B)",
                                        "(B or B or B)",
                                        "(not B)",
                                        "(B) is not false"};
    static const char *const numbers[] = {"x",
                                          "y",
                                          "n",
                                          "2.5",
                                          "1e-17",
                                          "(N + N)",
                                          "(N - N)",
                                          "(N * N)",
                                          "(N / N)",
                                          "length(T)",
                                          "month(d)",
                                          "coalesce(N, N)",
                                          "case when B then N else N end",
                                          "round(N, 1)"};
    static const char *const texts[] = {
        "s", "c", "'a'", "lower(T)", "left(T, 1)", "(T || T)", "coalesce(T, T)", "cast(N as text)"};
    const int most = (int)(symbol == 'B'   ? G_N_ELEMENTS(tests)
                           : symbol == 'N' ? G_N_ELEMENTS(numbers)
                                           : G_N_ELEMENTS(texts));
    const int choice = g_rand_int_range(random, 0, depth > 0 ? most : symbol == 'N' ? 5 : 3);

    append_from(out, random, (symbol == 'B' ? tests : symbol == 'N' ? numbers : texts)[choice], depth - 1);
}

static void append_from(GString *out, GRand *random, const char *grammar, int depth) {
    for (; *grammar; grammar++) {
        if (strchr("BNT", *grammar))
            append_symbol(out, random, *grammar, depth);
        else
            g_string_append_c(out, *grammar);
    }
}

static AssayProject *random_project(GRand *random) {
    g_autoptr(GString) members = g_string_new(
        "`tables`: [{`name`: `t`, `fields`: [{`name`: `n`, `type`: `integer`, `pk`: true}, {`name`: `x`, `type`: "
        "`decimal`, `decimals`: 1, `max_length`: 3},"
        "{`name`: `y`, `type`: `decimal`}, {`name`: `s`, `max_length`: 3}, {`name`: `c`, `type`: `codelist`, `items`: "
        "[`a`, `b`]}, {`name`: `d`, `type`: `date`},"
        "{`name`: `b`, `type`: `boolean`}, {`name`: `p`, `type`: `link`, `link`: {`table`: `p`, `field`: `id`, "
        "`multiple`: true, `all_used`: true}}]},"
        "{`name`: `p`, `fields`: [{`name`: `id`, `type`: `integer`, `pk`: true}]}],"
        "`rules`: [{`table`: `t`, `unique`: [`x`, `y`, `s`, `c`, `d`]}, {`table`: `t`, `compare`: {`table`: `p`, "
        "`fields`: {`n`: `id`}, `both_ways`: true}},"
        "{`table`: `t`, `expect`: `expect_column_stdev_to_be_between`, `with`: {`column`: `y`, `max_value`: 0}}");

    for (int r = 0; r < 25; r++)
        append_from(members, random,
                    r % 2 ? ", {`table`: `t`, `check`: `B`}" : ", {`table`: `t`, `when`: `B`, `check`: `B`}", 3);
    return test_project(g_string_append_c(members, ']')->str);
}

static void write_random_data(GRand *random, int n_rows) {
    static const char *const numbers[] = {"", "1", "01.0", "2.5", "-3", "0", "0.125", "99.99", "1234567.891", "x"};
    static const char *const extremes[] = {"1e19", "0.00000000000000001", "9223372036854775807", "-4611686018427387904",
                                           "123456789.123456789123"};
    static const char *const texts[] = {
        "", "a", "A", " b ", "é", "\"a,\r\n\"\"b\"\"\"", "a rather long text", "5\" pipe", "\"x\"y"};
    g_autoptr(GString) t = g_string_new("n,x,y,s,c,d,b,p\n");
    g_autoptr(GString) p = g_string_new("id\n");

    for (int row = 0; row < n_rows; row++) {
        g_string_append_printf(
            t, "%d,%s,%s,%s,%s,%s,%s,%d; %d%s", g_rand_int_range(random, 0, n_rows * 3), TEST_PICK(random, numbers),
            g_rand_int_range(random, 0, 300) ? TEST_PICK(random, numbers) : TEST_PICK(random, extremes),
            TEST_PICK(random, texts), TEST_PICK(random, texts),
            TEST_PICK(random, ((const char *[]){"", "2020-02-29", "2021-12-31", "2021-02-29"})),
            TEST_PICK(random, ((const char *[]){"", "true", "0", "?"})), g_rand_int_range(random, 0, n_rows),
            g_rand_int_range(random, 0, n_rows),
            TEST_PICK(random, ((const char *[]){"\n", "\n", "\r\n", "\r", "\n\n"})));
        g_string_append_printf(p, "%d\n", g_rand_int_range(random, 0, n_rows));
    }
    test_write("t.csv", t->str);
    test_write("p.csv", p->str);
}

/* Small tasks also make vectors of other scales, and wide ones, out of the same cells. */
static void test_every_setting_agrees(void) {
    g_autoptr(GRand) random = test_random();

    for (int round = 0; round < 12; round++) {
        g_autoptr(AssayProject) project = random_project(random);
        g_autoptr(AssayResults) validity = assay_check_rules(project);
        g_assert_cmpint(validity->verdict, ==, ASSAY_VERDICT_READY);
        write_random_data(random, g_rand_int_range(random, 1, 3000));

        g_autoptr(AssayResults) plain = run_with(project, (Setting){1, 0, ASSAY_ISA_PORTABLE});
        g_autofree char *wanted = all_output(plain);
        for (AssayIsa isa = ASSAY_ISA_PORTABLE; isa <= ASSAY_ISA_AVX512; isa++) {
            const size_t task_size = TEST_PICK(random, ((size_t[]){0, 40, 333, 4096, 20000}));
            g_autoptr(AssayResults) results =
                run_with(project, (Setting){g_rand_int_range(random, 2, 8), task_size, isa});
            assert_owned_string(all_output(results), wanted);
        }
    }
}

static AssayProject *linked_keys(void) {
    return test_project("`tables`: [{`name`: `t`, `fields`: [{`name`: `id`, `pk`: true}, {`name`: `p`, `type`: `link`, "
                        "`link`: {`table`: `p`, `field`: `id`, `all_used`: true}}]},"
                        "{`name`: `p`, `fields`: [{`name`: `id`}]}]");
}

enum { MANY = 200000 };

/* Keys from 0 to MANY - 1, of which those below 500 come twice. Links to even numbers, of which the parent lacks the
 * last 70. */
static void write_many_keys(void) {
    g_autoptr(GString) t = g_string_new("id,p\n");
    g_autoptr(GString) p = g_string_new("id\n");

    for (int row = 0; row < MANY + 500; row++)
        g_string_append_printf(t, "a key that is too long for a digest %d,%d\n", row % MANY, row % MANY * 2);
    for (int row = 0; row < (MANY - 70) * 2; row++)
        g_string_append_printf(p, "%d\n", row);
    test_write("t.csv", t->str);
    test_write("p.csv", p->str);
}

static void test_partitioned_keys(void) {
    g_autoptr(AssayProject) project = linked_keys();
    AssayProgress progress = {0};

    write_many_keys();
    g_autoptr(AssayResults) results = run_with(project, (Setting){3, 0, ASSAY_ISA_AVX512, &progress});
    g_assert_cmpuint(test_outcome(results, "key")->failures, ==, 1000);
    g_assert_cmpuint(test_outcome(results, "link:p")->failures, ==, 70);
    g_assert_cmpuint(test_outcome(results, "completeness:p")->failures, ==, MANY - 70);
    g_assert_cmpfloat(assay_progress_fraction(&progress), ==, 1);
}

typedef struct {
    AssayProgress progress;
    double at;
} Canceller;

static void *cancel_later(void *data) {
    Canceller *canceller = data;

    while (assay_progress_fraction(&canceller->progress) < canceller->at)
        g_thread_yield();
    assay_progress_cancel(&canceller->progress);
    return NULL;
}

static void test_cancelling(void) {
    g_autoptr(AssayProject) project = linked_keys();

    write_many_keys();
    g_autoptr(AssayResults) whole = run_with(project, (Setting){2, 0, ASSAY_ISA_AVX512});
    for (int step = 0; step <= 4; step++) {
        Canceller canceller = {.progress.cancelled = step == 0, .at = step / 4.0};
        pthread_t thread;
        pthread_create(&thread, NULL, cancel_later, &canceller);
        g_autoptr(AssayResults) results = run_with(project, (Setting){2, 0, ASSAY_ISA_AVX512, &canceller.progress});
        pthread_join(thread, NULL);

        g_assert_true(results->verdict != ASSAY_VERDICT_READY && (results->is_cancelled || step > 0));
        for (guint r = 0; r < results->outcomes->len; r++) { /* a count is exact, or there is none */
            const AssayOutcome *outcome = assay_results_outcome(results, r);
            g_assert_cmpuint(outcome->failures, ==,
                             outcome->status == ASSAY_STATUS_NOT_RUN ? 0 : assay_results_outcome(whole, r)->failures);
        }
    }
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/threads/every-setting-agrees", test_every_setting_agrees);
    g_test_add_func("/threads/partitioned-keys", test_partitioned_keys);
    g_test_add_func("/threads/cancelling", test_cancelling);
    return test_run();
}
