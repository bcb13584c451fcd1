#include "base/text.h"
#include "support.h"

static void assert_written(uint64_t number) {
    g_autofree char *wanted = g_strdup_printf("%" G_GUINT64_FORMAT "|", number);
    char written[ASSAY_UINT_DIGITS + 2] = {0};

    written[strlen(wanted) - 1] = '|';
    g_assert_true(*assay_write_uint(written, number) == '|');
    g_assert_cmpstr(written, ==, wanted);
}

static void test_whole_numbers(void) {
    g_autoptr(GRand) random = test_random();

    for (uint64_t four_digits = 0; four_digits < 10000; four_digits++) {
        assert_written(four_digits);
        assert_written(four_digits * 10001);
    }
    for (uint64_t power = 1, digits = 1; digits <= ASSAY_UINT_DIGITS; digits++, power *= 10) {
        assert_written(power - 1);
        assert_written(power);
    }
    for (unsigned round = 0; round < 6400; round++)
        assert_written(((uint64_t)g_rand_int(random) << 32 | g_rand_int(random)) >> round % 64);
    assert_written(UINT64_MAX);
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/text/whole-numbers", test_whole_numbers);
    return test_run();
}
