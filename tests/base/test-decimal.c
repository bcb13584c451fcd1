#include "engine/rational.h"
#include "support.h"

static AssayDecimal number(const char *text) {
    AssayDecimal parsed;
    g_assert_true(assay_decimal_parse(assay_text(text), '.', &parsed));
    return parsed;
}

static char *spell(AssayDecimal value) {
    char buffer[ASSAY_DECIMAL_TEXT_SIZE];
    return assay_text_dup(assay_decimal_format(value, buffer));
}

static void test_spellings(void) {
    const char *const accepted[][2] = {
        {"007", "7"},
        {"-0.0", "0"},
        {"+.50", "0.5"},
        {"5.", "5"},
        {"1E3", "1000"},
        {"12.5e-4", "0.00125"},
        {"1e60", "1e60"},
        {"99999999999999999999999999999999999999", "99999999999999999999999999999999999999"},
        {"1.000000000000000000000000000000000000000000000", "1"},
    };
    const char *const refused[] = {"",    "-",   ".",    "1e", "e5",  "1.2.3",   "1,5",
                                   "NaN", "inf", "0x10", " 1", "--1", "1e99999", "١"};
    AssayDecimal parsed;

    for (size_t i = 0; i < G_N_ELEMENTS(accepted); i++)
        assert_owned_string(spell(number(accepted[i][0])), accepted[i][1]);
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        g_assert_false(assay_decimal_parse(assay_text(refused[i]), '.', &parsed));
    g_assert_cmpuint(number("1.000000000000000000000000000000000000001").lost_digits, ==, 2);
}

static void test_digit_counts(void) {
    const struct {
        const char *text;
        int digits, places;
    } counts[] = {{"-1", 1, 0},
                  {"0.0", 1, 0},
                  {"100", 3, 0},
                  {"12.50", 3, 1},
                  {"0.05", 2, 2},
                  {"1e5", 6, 0},
                  {"1.000000000000000000000000000000000000001", 40, 39}};

    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_assert_cmpint(assay_decimal_count_digits(number(counts[i].text)), ==, counts[i].digits);
        g_assert_cmpint(assay_decimal_count_places(number(counts[i].text)), ==, counts[i].places);
    }
}

static void test_rounding_and_division(void) {
    AssayDecimal result;

    assert_owned_string(spell(assay_decimal_round(number("-2.5"), 0, ASSAY_ROUND_HALF_AWAY)), "-3");
    assert_owned_string(spell(assay_decimal_round(number("1250"), -2, ASSAY_ROUND_HALF_AWAY)), "1300");
    assert_owned_string(spell(assay_decimal_round(number("-1e-60"), 0, ASSAY_ROUND_FLOOR)), "-1");
    assert_owned_string(spell(assay_decimal_round(number("-1.9"), 0, ASSAY_ROUND_CEILING)), "-1");
    g_assert_true(assay_decimal_divide(number("2"), number("3"), &result));
    assert_owned_string(spell(result), "0.6666666666666666667");
    g_assert_true(assay_decimal_divide(number("123456789012345678901234567890"), number("4"), &result));
    assert_owned_string(spell(result), "30864197253086419725308641972.5");
    g_assert_false(assay_decimal_add(number("1e38"), number("1"), &result));
    g_assert_true(assay_decimal_add(number("1e38"), number("-1"), &result));
}

static AssayDecimal random_number(GRand *random) {
    g_autoptr(GString) text = g_string_new(g_rand_boolean(random) ? "-" : "");

    for (int digits = g_rand_int_range(random, 1, g_rand_boolean(random) ? 8 : 39); digits > 0; digits--)
        g_string_append_c(text, "0123456789099"[g_rand_int_range(random, 0, 13)]);
    g_string_append_printf(text, "e%d", g_rand_int_range(random, -20, 10));
    return number(text->str);
}

/* Its significant digits, if its denominator is a power of ten up to 10^200. */
static size_t count_significant(const mpq_t exact) {
    mpz_t digits, ten;

    mpz_inits(digits, ten, NULL);
    mpz_ui_pow_ui(digits, 10, 200);
    mpz_mul(digits, digits, mpq_numref(exact));
    mpz_tdiv_q(digits, digits, mpq_denref(exact));
    mpz_abs(digits, digits);
    mpz_set_ui(ten, 10);
    mpz_remove(digits, digits, ten);
    g_autofree char *text = mpz_get_str(g_malloc(mpz_sizeinbase(digits, 10) + 2), 10, digits);
    mpz_clears(digits, ten, NULL);
    return strlen(text);
}

static void assert_exact(bool fits, const AssayDecimal *result, const mpq_t exact) {
    mpq_t got;

    g_assert_cmpint(fits, ==, count_significant(exact) <= ASSAY_DECIMAL_DIGITS);
    if (!fits)
        return;
    mpq_init(got);
    assay_rational_set_decimal(got, *result);
    g_assert_true(mpq_equal(got, exact));
    mpq_clear(got);
}

static void test_against_rationals(void) {
    g_autoptr(GRand) random = test_random();
    mpq_t a, b, exact, got;

    mpq_inits(a, b, exact, got, NULL);
    for (int round = 0; round < 30000; round++) {
        const AssayDecimal x = random_number(random);
        const AssayDecimal y = random_number(random);
        AssayDecimal result;
        assay_rational_set_decimal(a, x);
        assay_rational_set_decimal(b, y);

        g_assert_cmpint(CLAMP(assay_decimal_compare(x, y), -1, 1), ==, CLAMP(mpq_cmp(a, b), -1, 1));
        mpq_add(exact, a, b);
        assert_exact(assay_decimal_add(x, y, &result), &result, exact);
        mpq_mul(exact, a, b);
        assert_exact(assay_decimal_multiply(x, y, &result), &result, exact);
        if (x.coefficient == 0 || y.coefficient == 0)
            continue;

        g_assert_true(assay_decimal_divide(x, y, &result));
        assay_rational_set_decimal(got, result);
        mpq_div(exact, a, b);
        mpq_sub(got, got, exact);
        mpq_div(got, got, exact);
        g_assert_cmpfloat(ABS(mpq_get_d(got)), <=, 5.1e-19);
    }
    mpq_clears(a, b, exact, got, NULL);
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/decimal/spellings", test_spellings);
    g_test_add_func("/decimal/digit-counts", test_digit_counts);
    g_test_add_func("/decimal/rounding-and-division", test_rounding_and_division);
    g_test_add_func("/decimal/against-rationals", test_against_rationals);
    return test_run();
}
