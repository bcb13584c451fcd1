/* SQL as a rule: its findings, what is refused, and what it may spend. */
#include "engine/sql/query.h"
#include "engine/sql/row-index.h"
#include "lang/functions.h"
#include "model/edit.h"
#include "support.h"

#define TABLES \
    "`tables`: [{`name`: `t`, `fields`: [{`name`: `k`}, {`name`: `n`, `type`: `integer`}, {`name`: `x`, `type`: " \
    "`decimal`}]}," \
    " {`name`: `r`, `fields`: [{`name`: `k`}, {`name`: `label`}]}]"
#define T_CSV "k,n,x\na,1,0.1\nb,2,0.2\na,,0.3\nz,4,\n"
#define R_CSV "k,label\na,first\nb,second\nb,again\n"
#define ENDLESS "WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c) SELECT i FROM c WHERE i < 0"

static AssayProject *project_with(const char *sql, const char *message) {
    g_autofree char *members =
        g_strdup_printf(TABLES ", `rules`: [{`code`: `Q`, `table`: `t`, `message`: `%s`, `sql`: `%s`}]", message, sql);
    return test_project(members);
}

static AssayResults *run(const char *sql, const char *message, AssayRunOptions options) {
    g_autoptr(AssayProject) project = project_with(sql, message);
    return test_validate(project, FILES("t.csv", T_CSV, "r.csv", R_CSV), &options);
}

static void test_findings_of_each_shape(void) {
    static const char *const cases[][2] = {
        {"SELECT record_id FROM t WHERE k = 'a';", "Q@1 Q@3"},
        {"SELECT * FROM dataset_7.\\`t\\` WHERE n IS NULL", "Q@3"},
        {"SELECT t.record_id FROM t JOIN r USING (k)", "Q@1 Q@2 Q@3"},
        {"SELECT * FROM r RIGHT JOIN t ON t.k = r.k WHERE r.k IS NULL", "Q@4"},
        {"SELECT record_id, n_id FROM t WHERE k <> ';' AND n > '3'", "Q@4"},
        {"SELECT record_id FROM t WHERE k IN (SELECT k FROM t GROUP BY k HAVING count(*) > 1)", "Q@1 Q@3"},
        {"SELECT record_id FROM (SELECT record_id, row_number() OVER (PARTITION BY k ORDER BY x DESC) AS p FROM t) AS "
         "u WHERE p > 1",
         "Q@1"},
        {"SELECT record_id FROM t WHERE n = 1 UNION ALL SELECT record_id FROM t WHERE k = 'a'", "Q@1 Q@3"},
        {"SELECT sum(x) FROM t HAVING sum(x) <> 0.6", ""},
        {"SELECT k FROM t GROUP BY k HAVING count(*) = 1", "Q@- Q@-"},
        {"SELECT record_id FROM r WHERE k = 'b'", "Q@- Q@-"},
        {"SELECT t.record_id FROM r LEFT JOIN t ON t.k = r.label", "Q@- Q@- Q@-"},
    };

    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autoptr(AssayResults) results = run(cases[i / 2][0], "", (AssayRunOptions){.sql.is_general = i % 2});
        g_assert_cmpstr(test_outcome(results, "Q")->reason, ==, NULL);
        assert_findings(results, cases[i / 2][1]);
    }
}

static void add_message(const AssayFinding *finding, void *list) {
    g_string_append_printf(list, "[%.*s]", (int)finding->message.length, finding->message.data);
}

static void test_messages_show_columns(void) {
    static const char *const cases[][2] = {
        {"SELECT t.record_id, label, n * 2 AS Twice FROM t JOIN r USING (k) WHERE t.k = 'a'",
         "[first 2 0.1][first  0.3]"},
        {"SELECT max(label) AS label, count(*) AS twice, 1.50 AS x FROM r", "[second 3 1.5]"},
    };

    for (size_t i = 0; i < 2 * G_N_ELEMENTS(cases); i++) {
        g_autoptr(AssayResults) results =
            run(cases[i / 2][0], "{%label%} {%twice%} {%x%}", (AssayRunOptions){.sql.is_general = i % 2});
        g_autoptr(GString) messages = g_string_new(NULL);
        g_assert_true(
            assay_findings_list(results, results->outcomes->len - 1, 0, SIZE_MAX, add_message, messages, NULL));
        g_assert_cmpstr(messages->str, ==, cases[i / 2][1]);
    }
}

static void test_what_is_refused_is_named(void) {
    static const char *const cases[][2] = {
        {"SELECT record_id FROM t WHERE \\`kk\\` = 'a'", "“kk”"},
        {"SELECT record_id FROM tt", "“tt”"},
        {"SELECT k FROM t, r", "“k”"},
        {"SELECT n FROM t GROUP BY k", "“n”"},
        {"DELETE FROM t", "SELECT"},
        {"SELECT 1; SELECT 2", "SELECT"},
        {"ATTACH 'other.db' AS other", "ATTACH"},
        {"PRAGMA temp_store", "PRAGMA"},
        {"SELECT * FROM sqlite_master", "“sqlite_master”"},
        {"SELECT * FROM pragma_database_list()", "pragma_database_list"},
        {"SELECT load_extension('x')", "load_extension"},
        {"SELECT pg_read_file('t.csv')", "pg_read_file"},
        {"SELECT * INTO u FROM t", "INTO"},
        {"WITH d AS (DELETE FROM t RETURNING *) SELECT * FROM d", "SELECT"},
        {"SELECT k FROM t WHERE n BETWEEN SYMMETRIC 5 AND 2", "SYMMETRIC"},
        {"SELECT k FROM t GROUP BY ROLLUP (k)", "ROLLUP"},
        {"SELECT k FROM t EXCEPT ALL SELECT k FROM r", "ALL"},
        {"SELECT k COLLATE \\`da_DK\\` FROM t", "COLLATE"},
        {"SELECT record_id FROM t WHERE k ~ '('", "pattern"},
        {"SELECT to_number(k, '###.##') FROM t", "'###.##'"},
        {"SELECT to_number(k, 'SG99') FROM t", "'SG99'"},
        {"SELECT now() + age(now())", "age() outside"},
        {"SELECT extract(week FROM age(now()))", "“week” as a part of age()"},
        {"SELECT extract(week FROM now() - now())", "length of time"},
        {"SELECT array_agg(k ORDER BY n) FROM t", "outside array_to_string"},
        {"SELECT array_to_string(array_agg(k), ',', '-') FROM t", "array"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(AssayResults) results = run(cases[i][0], "", (AssayRunOptions){0});
        assert_contains(test_outcome(results, "Q")->reason, cases[i][1]);
        g_assert_cmpint(test_outcome(results, "Q")->status, ==, ASSAY_STATUS_INVALID);
        g_assert_cmpint(results->verdict, ==, ASSAY_VERDICT_INCOMPLETE);
    }
}

static void assert_not_run(const AssayResults *results, const char *reason) {
    assert_contains(test_outcome(results, "Q")->reason, reason);
    g_assert_cmpint(test_outcome(results, "Q")->status, ==, ASSAY_STATUS_NOT_RUN);
    g_assert_cmpint(results->verdict, ==, ASSAY_VERDICT_INCOMPLETE);
}

static void test_what_cannot_be_computed_is_not_run(void) {
    static const char *const cases[][2] = {
        {ENDLESS, "stopped after 1 s"},
        {"SELECT count(*) FROM generate_series(1, 1000000000000) AS g HAVING count(*) = 0", "stopped after 1 s"},
        {"SELECT record_id FROM t WHERE k = (SELECT k FROM r)", "several rows"},
        {"SELECT record_id FROM t WHERE k = (SELECT label FROM r WHERE r.k = t.k)", "several rows"},
        {"SELECT n FROM t WHERE k = (SELECT label FROM r WHERE r.k = t.k)", "several rows"},
        {"SELECT record_id FROM t WHERE x * 1e30 + 1e-30 > 0", "38 digits"},
        {"SELECT k FROM t GROUP BY k HAVING sum(CASE n WHEN 1 THEN 1e30 ELSE 1e-30 END) < 0", "38 digits"},
        {"SELECT record_id FROM t WHERE x > (SELECT max(x * 1e30 + 1e-30) FROM t)", "38 digits"},
        {"SELECT label FROM t JOIN r USING (k) GROUP BY label HAVING min(x * 1e30 + length(label) * 1e-30) < 0",
         "38 digits"},
        {"SELECT n FROM t JOIN r USING (k) WHERE x * 1e30 + length(label) * 1e-30 < 0", "38 digits"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(AssayResults) results = run(cases[i][0], "", (AssayRunOptions){.sql.seconds = 1});
        assert_not_run(results, cases[i][1]);
    }
}

/* The first of each `period` rows has the key “a”, and the others have keys of their own. */
static char *make_table(const char *header, const char *rest, unsigned n_rows, unsigned period) {
    GString *csv = g_string_new(header);

    for (unsigned r = 0; r < n_rows; r++) {
        g_string_append_printf(csv, r % period == 0 ? "\na" : "\nk%u", r);
        g_string_append_printf(csv, ",%u%s", r, rest);
    }
    return g_string_free(csv, FALSE);
}

static void test_joins_that_multiply_rows_are_answered(void) {
    static const struct {
        const char *sql;
        unsigned period;
        const char *findings;
    } cases[] = {
        {"SELECT count(*) FROM t JOIN r USING (k) HAVING count(*) = 4000000", 1, "Q@-"},
        {"SELECT count(*) FROM t JOIN r USING (k) JOIN r AS q USING (label) HAVING count(*) = 200000", 20, "Q@-"},
        {"SELECT a.n FROM t AS a JOIN t AS b USING (k) JOIN t AS c USING (k) LIMIT 2", 1, "Q@- Q@-"},
        {"SELECT count(*) FROM t JOIN r USING (k) JOIN r AS q USING (k) WHERE q.label = '7' HAVING count(*) = 4000000",
         1, "Q@-"},
        {"SELECT min(a.record_id) AS record_id FROM t AS a JOIN t AS b USING (k) WHERE a.n > 5 "
         "UNION SELECT max(record_id) FROM t GROUP BY k HAVING count(*) > 1",
         1, "Q@7 Q@2000"},
    };
    g_autofree char *r = make_table("k,label", "", 2000, 1);

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(AssayProject) project = project_with(cases[i].sql, "");
        g_autofree char *t = make_table("k,n,x", ",1", 2000, cases[i].period);
        g_autoptr(AssayResults) results = test_validate(project, FILES("t.csv", t, "r.csv", r), &(AssayRunOptions){0});
        g_assert_cmpstr(test_outcome(results, "Q")->reason, ==, NULL);
        assert_findings(results, cases[i].findings);
    }
}

static void test_a_join_too_wide_to_keep_is_answered(void) {
    g_autoptr(AssayProject) project =
        project_with("SELECT count(label) FROM t JOIN r USING (k) HAVING count(label) = 1100", "");
    g_autofree char *label = g_strnfill(1 << 20, 'x');
    g_autofree char *r = g_strconcat("k,label\n", "a,", label, "\n", NULL);
    g_autofree char *t = make_table("k,n,x", ",1", 1100, 1);
    g_autoptr(AssayResults) results = test_validate(project, FILES("t.csv", t, "r.csv", r), &(AssayRunOptions){0});

    assert_findings(results, "Q@-");
}

static void test_groups_of_a_join_come_in_one_order(void) {
    g_autoptr(AssayProject) project = project_with(
        "SELECT 1 FROM (SELECT n, lag(n) OVER () AS before FROM (SELECT b.n FROM r JOIN t AS b USING (k) GROUP BY b.n) "
        "AS g) AS w WHERE n <> before + 1",
        "");
    g_autofree char *t = make_table("k,n,x", ",1", 90000, 1);
    g_autoptr(AssayResults) results =
        test_validate(project, FILES("t.csv", t, "r.csv", R_CSV), &(AssayRunOptions){.n_workers = 4});

    g_assert_cmpint(test_outcome(results, "Q")->status, ==, ASSAY_STATUS_PASSED);
}

static void test_texts_that_are_made_are_limited(void) {
    g_autoptr(AssayProject) project = project_with("SELECT max(k) OVER () FROM t LIMIT 1", "");
    g_autofree char *key = g_strnfill(1 << 20, 'x');
    g_autoptr(GString) t = g_string_new(NULL);

    g_string_printf(t, "k,n,x\n%s,1,1\n", key);
    for (int n = 0; n < 3000; n++)
        g_string_append(t, "a,1,1\n");
    g_autoptr(AssayResults) results = test_validate(project, FILES("t.csv", t->str), &(AssayRunOptions){0});
    assert_not_run(results, "of memory");
}

static void test_memory_is_limited(void) {
    g_autoptr(AssayResults) results =
        run("SELECT repeat('x', 60000) || g FROM generate_series(1, 100000) AS g ORDER BY 1", "",
            (AssayRunOptions){.sql.seconds = 200});
    assert_not_run(results, "of memory");
}

static void test_absent_and_sampled_tables(void) {
    g_autoptr(AssayProject) project = project_with("SELECT record_id FROM t WHERE k NOT IN (SELECT k FROM r)", "");
    g_autoptr(AssayResults) absent = test_validate(project, FILES("t.csv", T_CSV), NULL);
    g_autoptr(AssayResults) whole =
        run("SELECT k FROM t GROUP BY k HAVING count(*) > 1", "", (AssayRunOptions){.sample = 2});
    g_autoptr(AssayResults) filter = run("SELECT record_id FROM t WHERE k = 'a'", "", (AssayRunOptions){.sample = 2});
    g_autoptr(AssayResults) twice =
        run("WITH v AS (SELECT * FROM t) SELECT record_id FROM v WHERE x > (SELECT avg(x) FROM v)", "",
            (AssayRunOptions){.sample = 2});

    assert_not_run(twice, "only a sample");
    assert_not_run(absent, "“r” was not supplied");
    assert_not_run(whole, "only a sample");
    assert_findings(filter, "Q@1");
}

static void test_an_empty_table_excuses_an_absent_one_only_if_nothing_can_be_found(void) {
    static const struct {
        const char *sql;
        bool runs;
    } cases[] = {
        {"SELECT t.record_id FROM r JOIN t USING (k)", true},
        {"SELECT t.record_id FROM r RIGHT JOIN t USING (k)", true},
        {"WITH j AS (SELECT t.* FROM t LEFT JOIN r USING (k)) SELECT min(record_id) AS record_id FROM j GROUP BY k "
         "UNION SELECT record_id FROM j",
         true},
        {"SELECT t.record_id FROM r LEFT JOIN t USING (k) WHERE t.k IS NULL", false},
        {"SELECT t.record_id FROM t RIGHT JOIN r USING (k)", false},
        {"SELECT t.record_id FROM t FULL JOIN r USING (k)", false},
        {"SELECT record_id FROM t UNION SELECT NULL FROM r", false},
        {"SELECT NULL AS record_id FROM r", false},
        {"SELECT min(record_id) AS record_id FROM t HAVING count(*) < (SELECT count(*) FROM r)", false},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(AssayProject) project = project_with(cases[i].sql, "");
        g_autoptr(AssayResults) results = test_validate(project, FILES("t.csv", "k,n,x\n"), NULL);
        if (cases[i].runs)
            g_assert_cmpint(test_outcome(results, "Q")->status, ==, ASSAY_STATUS_PASSED);
        else
            assert_not_run(results, "“r” was not supplied");
    }
}

static void *cancel_soon(void *progress) {
    g_usleep(G_USEC_PER_SEC / 5);
    assay_progress_cancel(progress);
    return NULL;
}

static void test_cancel_stops_a_runaway(void) {
    AssayProgress progress = {0};
    pthread_t canceller;

    pthread_create(&canceller, NULL, cancel_soon, &progress);
    g_autoptr(AssayResults) results = run(ENDLESS, "", (AssayRunOptions){.sql.seconds = 100000, .progress = &progress});
    pthread_join(canceller, NULL);
    g_assert_true(results->is_cancelled);
    g_assert_cmpint(test_outcome(results, "Q")->status, ==, ASSAY_STATUS_NOT_RUN);
    g_assert_cmpint(results->verdict, ==, ASSAY_VERDICT_INCOMPLETE);
}

static void test_cancel_stops_an_index(void) {
    AssayRows *rows = assay_rows_new(1);
    const AssayDigest second = assay_digest_of_units(2, 0);

    for (AssayRecord record = 1; record <= 3; record++)
        assay_rows_add(rows, record, NULL);
    assay_rows_gather(rows);
    for (int is_cancelled = 0; is_cancelled <= 1; is_cancelled++) {
        AssayRowIndex *index = assay_row_index_new(rows, &(size_t){0}, 1, &(AssayProgress){.cancelled = is_cancelled});
        g_auto(AssayGroups) groups = assay_row_index_group(index);
        g_assert_cmpuint(assay_row_index_find(index, &second), ==, is_cancelled ? 0 : 2);
        g_assert_cmpuint(groups.n_groups, ==, 3);
        assay_row_index_free(index);
    }
    assay_rows_free(rows);
}

static const AssayRule *last_rule(const AssayProject *project) {
    return assay_project_rule(project, project->rules->len - 1);
}

static void test_costs(void) {
    static const struct {
        const char *sql;
        AssaySqlCost cost;
    } cases[] = {
        {"SELECT t.record_id FROM t LEFT JOIN (SELECT * FROM r WHERE label > 'b') AS r ON left(t.k, 1) = r.k WHERE r.k "
         "IS NULL",
         ASSAY_SQL_COST_LOW},
        {"SELECT record_id FROM t WHERE NOT EXISTS (SELECT 1 FROM r WHERE r.k = t.k)", ASSAY_SQL_COST_LOW},
        {"SELECT record_id FROM t WHERE x > (SELECT avg(x) FROM t AS u WHERE u.k = t.k)", ASSAY_SQL_COST_LOW},
        {"SELECT k FROM t GROUP BY k", ASSAY_SQL_COST_MEDIUM},
        {"SELECT a.record_id FROM t AS a JOIN t AS b ON a.x < b.x", ASSAY_SQL_COST_HIGH},
        {ENDLESS, ASSAY_SQL_COST_HIGH},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(AssayProject) project = project_with(cases[i].sql, "");
        g_auto(AssayProblem) problem = {0};
        AssaySqlCost cost = 0;
        g_assert_true(assay_sql_evaluate(project, last_rule(project), &cost, &problem));
        g_assert_cmpint(cost, ==, cases[i].cost);
    }
}

static void test_a_problem_has_its_place(void) {
    g_autoptr(AssayProject) project = project_with("SELECT 'é' FROM t WHERE nope > 1", "");
    g_auto(AssayProblem) problem = {0};
    AssaySqlCost cost = 0;

    g_assert_false(assay_sql_evaluate(project, last_rule(project), &cost, &problem));
    assert_owned_string(g_strndup(last_rule(project)->sql + problem.span.start, problem.span.end - problem.span.start),
                        "nope");
}

static void test_renames_follow(void) {
    g_autoptr(AssayProject) project = project_with(
        "select t.record_id, label /* label */ from t join r on t.k = r.K where label <> 'label'", "{%label%} {%k%}");
    g_autoptr(AssayProject) draft = assay_project_draft(project);
    const AssayTable *other = assay_project_table(project, 1);

    assay_draft_rename_field(draft, other->item.id, assay_table_field(other, 0)->item.id, "Key code");
    assay_draft_rename_field(draft, other->item.id, assay_table_field(other, 1)->item.id, "title");
    assay_draft_rename_table(draft, other->item.id, NULL, "kinds");
    g_assert_cmpstr(
        last_rule(draft)->sql, ==,
        "select t.record_id, title /* label */ from t join kinds on t.k = kinds.\"Key code\" where title <> 'label'");
    g_assert_cmpstr(last_rule(draft)->message, ==, "{%title%} {%k%}");
}

/* PostgreSQL lacks these or fails on them, so the comparison with it leaves them out. */
static void test_functions_of_dremio_and_postgis(void) {
#define SQUARE "st_geomfromtext('POLYGON((0 0, 4 0, 4 4, 0 4, 0 0))', 4326)"
    static const char *const cases[][2] = {
        {"isnumeric(' 1e3 '), is_numeric('1,5'), isdate('2021-02-29'), is_date('2020-02-29'), isnumeric(NULL)",
         "true|false|false|true|"},
        {"to_date('31.02.2020', 'DD.MM.YYYY', 1), regexp_matches('ab', 'b'), nvl(NULL, 'x'), is_valid_json('{')",
         "|true|x|false"},
        {"datediff('2020-03-01', '2020-02-01'), date_add('2020-02-28', 2), timestampdiff(month, '2020-01-31', "
         "'2020-03-30')",
         "29|2020-03-01|1"},
        {"to_number('none', '9999'), to_number('123', '99.9'), to_number('12', '99.9')", "||12"},
        {"median(g), listagg(g, '+') FROM generate_series(1, 4) AS g", "2.5|1+2+3+4"},
        {"st_area(" SQUARE "), st_perimeter(" SQUARE "), st_srid(" SQUARE "), st_geometrytype(" SQUARE ")",
         "16|16|4326|ST_Polygon"},
        {"st_contains(" SQUARE ", st_setsrid(st_point(1, 1), 4326)), st_touches(" SQUARE ", 'POINT(4 2)')",
         "true|true"},
        {"st_distance('POINT(0 0)', '{\\`type\\`: \\`Point\\`, \\`coordinates\\`: [3, 4]}'), st_x(st_centroid(" SQUARE
         "))",
         "5|2"},
        {"st_isvalid('POLYGON((0 0, 2 2, 2 0, 0 2, 0 0))'), st_area('no geometry')", "false|"},
    };
    g_autoptr(AssayDelivery) delivery = assay_delivery_new();

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *sql = g_strconcat("SELECT ", cases[i][0], NULL);
        g_autoptr(AssayProject) project = project_with(sql, "");
        g_autoptr(GError) error = NULL;
        g_autoptr(AssaySqlResult) result =
            assay_sql_run(project, last_rule(project), delivery, &(AssayRunOptions){0}, 1, &error);
        g_autoptr(GString) row = g_string_new(NULL);
        g_assert_no_error(error);
        for (guint c = 0; c < result->cells->len; c++)
            g_string_append_printf(row, c > 0 ? "|%s" : "%s", assay_text(result->cells->pdata[c]).data);
        g_assert_cmpstr(row->str, ==, cases[i][1]);
    }
}

static void test_the_manual_names_every_function(void) {
    g_autoptr(GString) pages = g_string_new(NULL);

    for (const char *const *page = FILES("conditions.md", "sql.md"); *page; page++) {
        g_autofree char *text = NULL;
        g_assert_true(
            g_file_get_contents(g_test_get_filename(G_TEST_DIST, "..", "docs", *page, NULL), &text, NULL, NULL));
        g_string_append(pages, text);
    }
    for (AssayOp op = 0; op < ASSAY_N_OPS; op++) {
        g_autofree char *name = g_strconcat("`", assay_function(op)->name, NULL);
        if (g_ascii_islower(name[1]))
            assert_contains(pages->str, name);
    }
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/sql/findings", test_findings_of_each_shape);
    g_test_add_func("/sql/messages", test_messages_show_columns);
    g_test_add_func("/sql/refused", test_what_is_refused_is_named);
    g_test_add_func("/sql/not-run", test_what_cannot_be_computed_is_not_run);
    g_test_add_func("/sql/memory", test_memory_is_limited);
    g_test_add_func("/sql/many-to-many", test_joins_that_multiply_rows_are_answered);
    g_test_add_func("/sql/wide-join", test_a_join_too_wide_to_keep_is_answered);
    g_test_add_func("/sql/order-of-groups", test_groups_of_a_join_come_in_one_order);
    g_test_add_func("/sql/made-texts", test_texts_that_are_made_are_limited);
    g_test_add_func("/sql/absent", test_absent_and_sampled_tables);
    g_test_add_func("/sql/empty-and-absent", test_an_empty_table_excuses_an_absent_one_only_if_nothing_can_be_found);
    g_test_add_func("/sql/cancel", test_cancel_stops_a_runaway);
    g_test_add_func("/sql/cancel-index", test_cancel_stops_an_index);
    g_test_add_func("/sql/costs", test_costs);
    g_test_add_func("/sql/place", test_a_problem_has_its_place);
    g_test_add_func("/sql/renames", test_renames_follow);
    g_test_add_func("/sql/functions", test_functions_of_dremio_and_postgis);
    g_test_add_func("/sql/manual", test_the_manual_names_every_function);
    return test_run();
}
