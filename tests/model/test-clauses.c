#include "model/clause.h"
#include "model/references.h"
#include "support.h"

static const AssaySymbol fields[] = {{"a", ASSAY_TYPE_INTEGER},     {"b", ASSAY_TYPE_DECIMAL}, {"t", ASSAY_TYPE_TEXT},
                                     {"odd name", ASSAY_TYPE_TEXT}, {"d", ASSAY_TYPE_DATE},    {"e", ASSAY_TYPE_DATE},
                                     {"f", ASSAY_TYPE_BOOLEAN}};
static const AssayScope scope = {"table", fields, G_N_ELEMENTS(fields), NULL, 0};

static AssayClause *member(const AssayClause *group, guint place) {
    return group->members->pdata[place];
}

static void assert_kept(const char *source, AssayClauseKind kind) {
    g_autoptr(AssayClause) root = assay_clause_parse(source, &scope);

    g_test_message("%s", source);
    g_assert_cmpint(member(root, 0)->kind, ==, kind);
    assert_owned_string(assay_clause_print(root, &scope), source);
}

static void test_rows(void) {
    static const char *const sources[] = {
        "a >= -5",
        "b BETWEEN 0.5 AND 1e3",
        "a NOT BETWEEN b AND a",
        "t IN ('x', 'it''s')",
        "a NOT IN (1, {%N%})",
        "NOT matches(t, '[A-Z]{2}\\d')",
        "length(\"odd name\") > 0",
        "year(d) = year(e)",
        "year(d) = a",
        "t <> '007'",
        "d < '{%YEAR%}-01-01'",
        "t IS NOT NULL",
        "f = true",
        "starts_with(t, 'DK')",
        "strpos(t, '5%') > 0",
        "strpos(t, 'x') = 0",
        "t = 'a -- b'",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        assert_kept(sources[i], ASSAY_CLAUSE_TEST);
}

static void test_formulas(void) {
    static const char *const sources[] = {
        "a + 1 > b",
        "t IN ('x, y')",
        "t = ' x'",
        "t = ''",
        "5 < a",
        "a BETWEEN 1 AND b",
        "t > 'a'",
        "f",
        "a = NULL",
        "year(d) = month(e)",
        "a IN (b, 1)",
        "NOT (a = 1 OR a = 2)",
        "a = 1 -- why",
        "a = '1'",
        "strpos(t, 'x') > 1",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        assert_kept(sources[i], ASSAY_CLAUSE_FORMULA);
    g_assert_null(assay_clause_parse("a >", &scope));
}

static void test_formula_in_company(void) {
    g_autoptr(AssayClause) root = assay_clause_parse("a = 1 AND a + 1 = 2", &scope);

    assay_set_string(&member(root, 1)->formula, "a = 2 OR a = 3");
    assert_owned_string(assay_clause_print(root, &scope), "a = 1 AND (a = 2 OR a = 3)");
    assay_set_string(&member(root, 1)->formula, "a = 2 -- why");
    assert_owned_string(assay_clause_print(root, &scope), "a = 1 AND (a = 2 -- why\n)");
}

static void test_joining(void) {
    static const struct {
        const char *source;
        guint place;
        const char *result;
    } cases[] = {
        {"a = 1 AND a = 2", 1, "a = 1 OR a = 2"},
        {"a = 1 OR a = 2", 1, "a = 1 AND a = 2"},
        {"a = 1 AND a = 2 AND a = 3", 2, "(a = 1 AND a = 2) OR a = 3"},
        {"a = 1 AND a = 2 AND a = 3", 1, "a = 1 OR (a = 2 AND a = 3)"},
        {"a = 1 OR a = 2 OR a = 3", 2, "a = 1 OR (a = 2 AND a = 3)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(AssayClause) root = assay_clause_parse(cases[i].source, &scope);
        assay_clause_join(member(root, cases[i].place), !root->is_or);
        assert_owned_string(assay_clause_print(root, &scope), cases[i].result);
    }
}

static void test_grouping(void) {
    g_autoptr(AssayClause) root = assay_clause_parse("a = 1 OR a = 2 OR a = 3", &scope);
    g_autoptr(GPtrArray) ticked = g_ptr_array_new();

    g_ptr_array_add(ticked, member(root, 2));
    g_assert_false(assay_clauses_can_group(ticked));
    g_ptr_array_add(ticked, member(root, 0));
    assay_clauses_group(ticked);
    assay_clause_join(member(root, 1), false);
    assert_owned_string(assay_clause_print(root, &scope), "(a = 1 OR a = 3) AND a = 2");
    g_ptr_array_add(ticked, member(root, 1));
    g_assert_false(assay_clauses_can_group(ticked));

    assay_clause_remove(member(root, 1));
    assay_clause_ungroup(member(root, 0));
    assert_owned_string(assay_clause_print(root, &scope), "a = 1 OR a = 3");
    assay_clause_remove(member(root, 0));
    assay_clause_remove(member(root, 0));
    g_assert_cmpuint(root->members->len, ==, 1);
    assert_owned_string(assay_clause_print(root, &scope), "");
}

static void test_typing_into_a_row(void) {
    g_autoptr(AssayClause) root = assay_clause_parse("year(d) > 2000", &scope);
    AssayClause *row = member(root, 0);

    assay_set_string(&row->field, "t");
    assay_clause_settle(row, &scope);
    assert_owned_string(assay_clause_print(root, &scope), "t = '2000'");
    row->test = ASSAY_TEST_IN;
    assay_set_string(&row->operands[0], "x'); y,\nz,");
    assert_owned_string(assay_clause_print(root, &scope), "t IN ('x'')', 'y', 'z')");
    g_assert_true(assay_clause_is_complete(root));
    assay_set_string(&row->operands[0], " ");
    g_assert_false(assay_clause_is_complete(root));
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/clauses/rows", test_rows);
    g_test_add_func("/clauses/formulas", test_formulas);
    g_test_add_func("/clauses/formula-in-company", test_formula_in_company);
    g_test_add_func("/clauses/joining", test_joining);
    g_test_add_func("/clauses/grouping", test_grouping);
    g_test_add_func("/clauses/typing-into-a-row", test_typing_into_a_row);
    return test_run();
}
