/* Generated queries find the same on the vector engine as on SQLite. */
#include "support.h"

enum { N_QUERIES = 250, N_RECORDS = 1100, N_REFERENCES = 25 };

#define FIELDS \
    "[{`name`: `n`, `type`: `integer`}, {`name`: `x`, `type`: `decimal`}, {`name`: `s`}, {`name`: `k`}," \
    " {`name`: `d`, `type`: `date`}, {`name`: `c`, `type`: `codelist`, `items`: [`a`, `b`]}]"

typedef struct {
    GRand *random;
    GString *sql;
    unsigned n_sources; /* in scope: s0, s1 and so on */
} Generator;

/* In a form, #N is a number, #T a text, #D a date, #B a condition, #S a source in scope, #O a comparison, #R a table
 * or a view of one, #Z the newest source, #J a join, #A an aggregate, and #W a window with its partition #P and frame
 * #F. #[ brings a new source into scope, and #] ends that. The first forms of each list are leaves. */
static const char *const numbers[] = {
    "CAST(#S.n AS numeric)",
    "CAST(#S.x AS numeric(32, 16))",
    "CAST(#S.s AS int)",
    "#S.record_id % 7",
    "2",
    "0.5",
    "(#N + #N)",
    "(#N - #N)",
    "(#N * 3)",
    "(#N / 4)",
    "abs(#N)",
    "round(#N, 1)",
    "length(#T)",
    "coalesce(#N, #N)",
    "CASE WHEN #B THEN #N ELSE #N END",
    "extract(year FROM #D) - 2020",
    "nullif(#N, #N)",
    "position('a' IN #T)",
    "CAST(#N AS numeric(3, 1))",
    "CAST(trim(#T) AS numeric)",
    "(#D - #D)",
    "greatest(#N, #N)",
    "(SELECT #A FROM #R #[ WHERE #Z.k = s0.k AND #Z.s <> 'b'#])",
    "(SELECT #A + length(s0.s) FROM #R #[ WHERE #Z.k = s0.k AND s0.c = #Z.c#])",
    "(SELECT #A FROM #R #[#])",
    "(SELECT coalesce(length(s), 7) + length(s0.k) FROM r #[ WHERE #Z.record_id = s0.record_id % 30#])"};
static const char *const texts[] = {"#S.s",
                                    "#S.k",
                                    "#S.k",
                                    "#S.c",
                                    "'a'",
                                    "''",
                                    "left(#T, 1)",
                                    "upper(#T)",
                                    "(#T || #T)",
                                    "concat(#T, '-', #T)",
                                    "coalesce(#T, #T)",
                                    "substring(#T, 2, 2)",
                                    "CAST(#N AS text)",
                                    "CASE WHEN #B THEN #T END",
                                    "right(#T, 2)",
                                    "regexp_replace(#T, '[0-9]', '')",
                                    "split_part(#T, '.', 1)"};
static const char *const dates[] = {"CAST(#S.d AS date)", "CAST(#S.d AS date)", "CAST(#S.s AS date)",
                                    "DATE '2021-01-01'",  "DATE '2020-02-29'",  "CAST(NULL AS date)",
                                    "(#D + 30)",          "coalesce(#D, #D)"};
static const char *const conditions[] = {"#S.k = #S.k",
                                         "#S.s IS NULL",
                                         "#S.n > 1",
                                         "#S.x <= #S.n + 0",
                                         "#S.c <> 'a'",
                                         "isnumeric(#S.s)",
                                         "#N #O #N",
                                         "#N #O #N",
                                         "#T #O #T",
                                         "#D #O #D",
                                         "left(#T, 3) #O 2",
                                         "(#B AND #B)",
                                         "(#B OR #B)",
                                         "NOT (#B)",
                                         "#N BETWEEN #N AND #N",
                                         "#T IN ('a', 'b', '1')",
                                         "#N NOT IN (1, 2.5, #N)",
                                         "#T LIKE 'a%'",
                                         "#T ~ '^[0-9]+$'",
                                         "#T IS DISTINCT FROM #T",
                                         "(#B) IS NOT TRUE",
                                         "isdate(trim(#T))",
                                         "#N IS NOT NULL",
                                         "regexp_like(#T, 'A', 'i')",
                                         "EXISTS (SELECT 1 FROM #R #[ WHERE #Z.k = #S.k AND #B#])",
                                         "NOT EXISTS (SELECT 1 FROM #R #[ WHERE #Z.n = #N#])",
                                         "#T IN (SELECT k FROM #R AS q)",
                                         "(#S.k, #S.c, #T) NOT IN (SELECT k, c, s FROM #R AS q)",
                                         "((#S.k, #S.s) IN (SELECT k, s FROM #R AS q)) IS NULL",
                                         "#T NOT IN (SELECT k FROM #R AS q GROUP BY k HAVING #A > 1)",
                                         "#T NOT IN (SELECT s FROM #R AS q WHERE n > 0)",
                                         "#N NOT IN (SELECT CAST(x AS numeric) FROM #R AS q WHERE x IS NOT NULL)"};
static const char *const views[] = {
    "r",
    "r",
    "(SELECT * FROM r WHERE n > 1)",
    "(SELECT * FROM r WHERE k = 'none')",
    "(SELECT * FROM t WHERE record_id < 20)",
    "(SELECT min(record_id) AS record_id, count(*) AS n, #A AS x, max(s) AS s, k, min(d) AS d, c FROM r GROUP BY k, c)",
    "(SELECT record_id, n, #W AS x, s, k, d, c FROM r)",
    "(SELECT DISTINCT 3 AS record_id, n, 1.5 AS x, k AS s, k, CAST(NULL AS date) AS d, 'a' AS c FROM r)"};
static const char *const aggregates[] = {"count(*)",
                                         "count(s)",
                                         "sum(CAST(x AS numeric))",
                                         "avg(CAST(n AS numeric))",
                                         "min(CAST(x AS numeric))",
                                         "length(max(s))",
                                         "count(DISTINCT s)",
                                         "sum(DISTINCT CAST(x AS numeric))",
                                         "count(*) FILTER (WHERE c = 'a')",
                                         "max(length(s)) FILTER (WHERE c <> 'a')",
                                         "median(CAST(x AS numeric))",
                                         "round(stddev_samp(CAST(x AS numeric)), 6)",
                                         "var_pop(CAST(n AS numeric))",
                                         "position('b' IN string_agg(s, '' ORDER BY d DESC, record_id))",
                                         "CASE WHEN bool_and(s <> 'a') THEN 2 ELSE 0 END"};
static const char *const windows[] = {
    "row_number() OVER (#P ORDER BY d DESC, record_id)",
    "rank() OVER (#P ORDER BY s)",
    "dense_rank() OVER (#P ORDER BY x DESC NULLS LAST, c)",
    "ntile(7) OVER (#P ORDER BY record_id)",
    "lag(length(s)) OVER (#P ORDER BY x, record_id)",
    "lead(length(s), 2, 5) OVER (#P ORDER BY record_id DESC)",
    "lag(length(s), length(s) - 2, 9) OVER (#P ORDER BY record_id)",
    "ntile(length(s) + 1) OVER (#P ORDER BY record_id)",
    "min(length(s)) FILTER (WHERE c = 'a') OVER (#P ORDER BY record_id #F)",
    "first_value(length(s)) OVER (#P ORDER BY d, record_id #F)",
    "last_value(length(s)) OVER (#P ORDER BY d, record_id #F)",
    "sum(CAST(x AS numeric)) OVER (#P ORDER BY s, record_id #F)",
    "count(*) FILTER (WHERE c = 'a') OVER (#P ORDER BY record_id #F)",
    "var_samp(CAST(n AS numeric)) OVER (#P ORDER BY record_id #F)",
    "max(length(s)) OVER (#P ORDER BY d)",
    "count(*) OVER (#P)",
    "median(CAST(x AS numeric)) OVER (#P)",
    "count(s) OVER (#P ORDER BY d GROUPS BETWEEN 1 PRECEDING AND 1 PRECEDING)",
    "avg(CAST(n AS numeric)) OVER (#P ORDER BY s RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING)"};
static const char *const partitions[] = {"", "PARTITION BY k", "PARTITION BY upper(k), c", "PARTITION BY n, x, s"};
static const char *const frames[] = {"", "ROWS 2 PRECEDING", "ROWS BETWEEN 1 FOLLOWING AND 3 FOLLOWING",
                                     "ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING",
                                     "ROWS BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING"};
static const char *const comparisons[] = {"=", "<>", "<", "<=", ">", ">="};
static const char *const queries[] = {
    "t #[ WHERE #B",
    "t #[ WHERE #B AND #B",
    "t #[ JOIN #R #[ ON s0.k = s1.k WHERE #B",
    "t #[ LEFT JOIN #R #[ ON s0.k = s1.k AND #B WHERE #B",
    "t #[ LEFT JOIN #R #[ ON left(s0.s, 1) = s1.k WHERE s1.k IS NULL",
    "t #[, #R #[ WHERE s0.n = s1.n AND #B",
    "t #[ JOIN #R #[ ON #B LEFT JOIN #R #[ ON s2.n = s1.n AND s2.k = s0.k WHERE #B",
    "(SELECT *, #W AS w FROM t WHERE k <> 'b') #[ WHERE w #O #N",
    "(SELECT *, #W AS w, #W AS v FROM t) #[ WHERE w #O v",
    "(SELECT *, #W AS w FROM t WHERE n <> 1 GROUP BY record_id HAVING #A #O 1) #[ WHERE w #O 1",
    "(SELECT max(record_id) AS record_id, #A AS a FROM t GROUP BY n, k, c HAVING #A #O 2) #[ WHERE a #O 1",
    "t #[ JOIN (SELECT k, n, #A AS a FROM t GROUP BY k, n ORDER BY 3, 2, 1 LIMIT 9) AS g USING (k, n) WHERE #B",
    "t #[ WHERE (n, k) IN (SELECT n, k FROM #R AS p EXCEPT SELECT n, c FROM #R AS q)",
    "(SELECT max(record_id) AS record_id, #A AS a FROM (#J) AS j GROUP BY e, s, n) #[ WHERE a #O 2",
    "t #[ LEFT JOIN #R #[ ON s0.k = s1.k AND s0.n <> s1.n WHERE #B GROUP BY s0.record_id HAVING count(s1.s) #O 2",
    "t #[, #R #[, r #[ WHERE s0.k = s2.k AND s2.n = s1.n AND #B",
    "t #[ WHERE #B UNION SELECT record_id FROM t #]#[ WHERE #B AND #B",
    "(SELECT DISTINCT ON (k, n) * FROM t ORDER BY k, n, x DESC, record_id) #[ WHERE #B",
    "(SELECT * FROM t WHERE n <> 2) #[ JOIN #R #[ USING (k) WHERE #B"};

enum { N_LEAVES = 6 };

#define PICK_FORM(generator, forms, depth) \
    (forms)[g_rand_int_range((generator)->random, 0, (depth) > 0 ? (int)G_N_ELEMENTS(forms) : N_LEAVES)]

static void expand(Generator *generator, const char *form, int depth) {
    GRand *random = generator->random;

    for (; *form; form++) {
        if (*form != '#') {
            g_string_append_c(generator->sql, *form);
            continue;
        }
        switch (*++form) {
        case 'N':
            expand(generator, PICK_FORM(generator, numbers, depth), depth - 1);
            break;
        case 'T':
            expand(generator, PICK_FORM(generator, texts, depth), depth - 1);
            break;
        case 'D':
            expand(generator, PICK_FORM(generator, dates, depth), depth - 1);
            break;
        case 'B':
            expand(generator, PICK_FORM(generator, conditions, depth), depth - 1);
            break;
        case 'O':
            g_string_append(generator->sql, TEST_PICK(random, comparisons));
            break;
        case 'R':
            expand(generator, TEST_PICK(random, views), 0);
            break;
        case 'A':
            g_string_append(generator->sql, TEST_PICK(random, aggregates));
            break;
        case 'W':
            expand(generator, TEST_PICK(random, windows), 0);
            break;
        case 'J':
            expand(generator, "SELECT s0.*, s1.d AS e FROM t #[ JOIN #R #[ ON s0.k = s1.k WHERE #B#]#]", depth);
            break;
        case 'P':
            g_string_append(generator->sql, TEST_PICK(random, partitions));
            break;
        case 'F':
            g_string_append(generator->sql, TEST_PICK(random, frames));
            break;
        case 'S':
            g_string_append_printf(generator->sql, "s%d", g_rand_int_range(random, 0, (int)generator->n_sources));
            break;
        case 'Z':
            g_string_append_printf(generator->sql, "s%u", generator->n_sources - 1);
            break;
        case '[':
            g_string_append_printf(generator->sql, "AS s%u", generator->n_sources++);
            break;
        default:
            generator->n_sources--;
        }
    }
}

static char *make_table(GRand *random, unsigned n_records) {
    static const char *const wholes[] = {"", "0", "1", "2", "3", "-4", "x", "007"};
    static const char *const decimals[] = {"", "0.5", "2", "2.50", "-1.25", "99.95", "1e2", "n/a"};
    static const char *const words[] = {"", "a", "ab", "A1", "1", "2.5", "é", "2021-01-01", "b", "-3"};
    static const char *const keys[] = {"", "a", "b", "1", "ab", "A", "é"};
    static const char *const days[] = {"", "2020-02-29", "2021-01-01", "2021-02-29", "2022-12-31"};
    GString *csv = g_string_new("n,x,s,k,d,c\n");

    for (unsigned r = 0; r < n_records; r++)
        g_string_append_printf(csv, "%s,%s,%s,%s,%s,%s\n", TEST_PICK(random, wholes), TEST_PICK(random, decimals),
                               TEST_PICK(random, words), TEST_PICK(random, keys), TEST_PICK(random, days),
                               TEST_PICK(random, keys));
    return g_string_free(csv, FALSE);
}

static void add_record(const AssayFinding *finding, void *list) {
    g_string_append_printf(list, "%u ", finding->record);
}

static char *records_of(const AssayResults *results, size_t place) {
    const AssayOutcome *outcome = assay_results_outcome(results, place);
    GString *list = g_string_new(outcome->rule->sql);

    g_string_append_printf(list, "\n%s\n", outcome->reason ? outcome->reason : "");
    g_assert_true(assay_findings_list(results, place, 0, SIZE_MAX, add_record, list, NULL));
    return g_string_free(list, FALSE);
}

static void test_paths_agree(const void *profile) {
    g_autoptr(GRand) random = test_random();
    g_autoptr(GString) members = g_string_new(NULL);
    unsigned n_telling[2] = {0}; /* by whether they run in the one pass */

    g_string_printf(members,
                    "`profile`: `%s`, `tables`: [{`name`: `t`, `fields`: " FIELDS "}, {`name`: `r`, `fields`: " FIELDS
                    "}], `rules`: [",
                    (const char *)profile);
    for (unsigned q = 0; q < N_QUERIES; q++) {
        g_string_append_printf(members, "%s{`code`: `Q%u`, `table`: `t`, `sql`: `SELECT s0.record_id FROM ",
                               q > 0 ? ", " : "", q);
        expand(&(Generator){random, members, 0}, TEST_PICK(random, queries), 3);
        g_string_append(members, "`}");
    }
    g_autoptr(AssayProject) project = test_project(g_string_append(members, "]")->str);
    g_autofree char *t = make_table(random, N_RECORDS);
    g_autofree char *r = make_table(random, N_REFERENCES);
    g_autoptr(AssayResults) vector =
        test_validate(project, FILES("t.csv", t, "r.csv", r), &(AssayRunOptions){.n_workers = 3});
    g_autoptr(AssayResults) general = test_validate(project, FILES("t.csv", t, "r.csv", r),
                                                    &(AssayRunOptions){.n_workers = 3, .sql.is_general = true});

    for (size_t place = 0; place < vector->outcomes->len; place++) {
        const AssayOutcome *outcome = assay_results_outcome(vector, place);
        if (outcome->rule->kind != ASSAY_RULE_SQL)
            continue;
        g_autofree char *wanted = records_of(general, place);
        assert_owned_string(records_of(vector, place), wanted);
        if (outcome->reason)
            g_error("%s", wanted);
        n_telling[outcome->cost == ASSAY_SQL_COST_LOW] +=
            outcome->failures > 0 && outcome->failures < N_RECORDS * 9 / 10;
    }
    g_assert_cmpuint(n_telling[true], >, N_QUERIES / 9);
    g_assert_cmpuint(n_telling[false], >, N_QUERIES / 9);
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_data_func("/sql/paths/typed", "standard", test_paths_agree);
    g_test_add_data_func("/sql/paths/text", "reportnet-big-data", test_paths_agree);
    return test_run();
}
