#include "base/calendar.h"
#include "support.h"

static void test_every_day(void) {
    g_autoptr(GDate) date = g_date_new_dmy(1, G_DATE_JANUARY, 1);

    for (int32_t days = ASSAY_FIRST_DAY; days <= ASSAY_LAST_DAY; days++, g_date_add_days(date, 1)) {
        const AssayDate ours = assay_date_from_days(days);
        g_assert_true(ours.year == g_date_get_year(date) && ours.month == g_date_get_month(date) &&
                      ours.day == g_date_get_day(date));
        g_assert_true(assay_date_is_real(ours) && assay_date_to_days(ours) == days);
        g_assert_true(assay_date_is_real((AssayDate){ours.year, ours.month, ours.day + 1}) !=
                      (uint32_t)g_date_is_last_of_month(date));
    }
    g_assert_cmpuint(g_date_get_year(date), ==, 10000);
}

static void test_datetimes(void) {
    const char *const cases[][2] = {
        {"2024-02-29T23:30:00", "2024-02-29 23:30:00"},
        {"2024-02-29 23:30", "2024-02-29 23:30:00"},
        {"2024-02-29T23:30:00.250Z", "2024-02-29 23:30:00.25"},
        {"2024-02-29T23:30:00-01:00", "2024-03-01 00:30:00"},
        {"1969-12-31T00:15:10+0530", "1969-12-30 18:45:10"},
        {"2024-01-01T00:00:00,123456789+02", "2023-12-31 22:00:00.123456"},
        {"2024-01-01"},
        {"2024-01-01T24:00:00"},
        {"2024-01-01T10:60:00"},
        {"2024-01-01T1:00:00"},
        {"2023-02-29T10:00:00"},
        {"2024-01-01T10:00:00 UTC"},
        {"2024-01-01T10:00:00."},
        {"2024-01-01T10:00:00+1"},
        {"0001-01-01T00:00:00+01:00"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        char buffer[ASSAY_TIME_TEXT_SIZE];
        int64_t moment = 0;
        g_assert_cmpstr(
            assay_datetime_parse(assay_text(cases[i][0]), &moment) ? assay_datetime_format(moment, buffer).data : NULL,
            ==, cases[i][1]);
    }
}

static void test_spellings(void) {
    const char *const cases[][3] = {
        {"DD/MM/YYYY", "31/12/2024", "2024-12-31 00:00:00"},
        {"DD/MM/YYYY", "1/2/2024", "2024-02-01 00:00:00"},
        {"dd.mm.yyyy", "01.02.2024 9:05", "2024-02-01 09:05:00"},
        {"D MMM YYYY", "3 Sept 2024", "2024-09-03 00:00:00"},
        {"MM/DD/YY", "02/01/69", "1969-02-01 00:00:00"},
        {"YYYYMMDD HH:MM:SS", "20240201 10:20:30", "2024-02-01 10:20:30"},
        {"MM/DD/YYYY", "2/1/2024 9:05:07 PM", "2024-02-01 21:05:07"},
        {"MM/DD/YYYY", "2/1/2024 12:05am", "2024-02-01 00:05:00"},
        {"MM/DD/YYYY", "2/1/2024 12:05 pm", "2024-02-01 12:05:00"},
        {"MM/DD/YYYY", "2/1/2024 13:05 PM"},
        {"DD/MM/YYYY", "31/02/2024"},
        {"DD/MM/YYYY", "01/02/24"},
        {"YYYYMMDD", "2024021"},
        {"DD/MM/YYYY", "01/02/2024x"},
        {"D MMM YYYY", "3 Marchx 2024"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        char buffer[ASSAY_TIME_TEXT_SIZE];
        int64_t moment = 0;
        g_assert_true(assay_spelling_check(cases[i][0], NULL));
        g_assert_cmpstr(assay_spelling_parse(cases[i][0], assay_text(cases[i][1]), true, &moment)
                            ? assay_datetime_format(moment, buffer).data
                            : NULL,
                        ==, cases[i][2]);
    }
    g_assert_false(assay_spelling_check("%d/%m/%Y", NULL));
    g_assert_false(assay_spelling_check("MM/YYYY", NULL));
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/calendar/every-day", test_every_day);
    g_test_add_func("/calendar/datetimes", test_datetimes);
    g_test_add_func("/calendar/spellings", test_spellings);
    return test_run();
}
