/* Ranges wide enough that only a slip of the pen or of the unit falls outside. */
#include <math.h>

#include "base/calendar.h"
#include "design/vocabulary.h"
#include "engine/expect/expectations.h"
#include "exchange/suggest/guess.h"

#define RANGE_TOLERANCE 0.01
#define DAYS_PER_YEAR 365.25

static const struct {
    const char *words;
    double min;
    double max;
} known_ranges[] = {
    {"lat latitude", -90, 90}, {"lon lng longitude", -180, 180},   {"month", 1, 12},
    {"year", 1800, 2100},      {"percent percentage pct", 0, 100}, {"ph", 0, 14},
};

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The next of 1, 2, 5, 10, 20, … */
static double round_up(double number) {
    const double power = pow(10, floor(log10(number)));
    return power * (number <= power ? 1 : number <= 2 * power ? 2 : number <= 5 * power ? 5 : 10);
}

/* The furthest of the sorted numbers, in a direction, that does not stand far out. */
static double find_end(const double *sorted, size_t count, ptrdiff_t direction) {
    const double *end = direction > 0 ? &sorted[count - 1] : sorted;
    const double *at = end - direction * (ptrdiff_t)(count / 100);

    while (at != end && (fabs(at[direction]) <= 10 * fabs(*at) || *at == 0))
        at += direction;
    return *at;
}

static void add_range(const AssayColumnGuesses *column, const char *check, const char *wording) {
    g_autofree char *name = assay_spell_name(column->field->name);
    AssayGuess *guess = assay_guess_about(column, ASSAY_SUGGEST_RANGE, RANGE_TOLERANCE,
                                          g_strdup_printf(_("%s is %s"), column->field->name, wording));

    guess->suggestion.rule->check = g_strdup_printf("%s %s", name, check);
    guess->applies_if = g_strdup_printf("%s = %s", name, name); /* where it has a value */
    assay_guess_reads(guess, column);
}

static void add_between(const AssayColumnGuesses *column, double min, double max) {
    char low[G_ASCII_DTOSTR_BUF_SIZE];
    char high[G_ASCII_DTOSTR_BUF_SIZE];

    g_ascii_formatd(low, sizeof low, "%.15g", min);
    g_ascii_formatd(high, sizeof high, "%.15g", max);
    g_autofree char *check = g_strdup_printf("BETWEEN %s AND %s", low, high);
    g_autofree char *wording = assay_describe_range(low, false, high, false);
    add_range(column, check, wording);
}

static void guess_for_numbers(const AssayColumnGuesses *column, const double *sorted, size_t count) {
    const double low = sorted[count / 100];
    const double high = sorted[count - 1 - count / 100];

    for (size_t k = 0; k < G_N_ELEMENTS(known_ranges); k++) {
        if (assay_name_has_word(column->field->name, known_ranges[k].words) && low >= known_ranges[k].min &&
            high <= known_ranges[k].max) {
            add_between(column, known_ranges[k].min, known_ranges[k].max);
            return;
        }
    }
    if (count < ASSAY_FEWEST_VALUES || low == high)
        return;

    /* Few values say little about the tail. */
    const double room = count < 200 ? 5 : 2;
    const double min = low >= 0 ? 0 : -round_up(-room * find_end(sorted, count, -1));
    const double max = high <= 0 ? 0 : round_up(room * find_end(sorted, count, 1));
    if (isfinite(min) && isfinite(max))
        add_between(column, min, max);
}

/* Dates move on, so they get no upper bound; and a lower one only if some are far too early. */
static void guess_for_dates(const AssayColumnGuesses *column, const double *sorted, size_t count) {
    const double low = sorted[count / 100];
    const double earliest = low - MAX(sorted[count - 1 - count / 100] - low, 10 * DAYS_PER_YEAR);

    if (earliest < ASSAY_FIRST_DAY + 10 * DAYS_PER_YEAR)
        return;
    const AssayDate start = {assay_date_from_days((int32_t)earliest).year / 10 * 10, 1, 1};
    if (sorted[0] >= assay_date_to_days(start))
        return;
    g_autofree char *check = g_strdup_printf(">= '%04u-01-01'", start.year);
    g_autofree char *wording = g_strdup_printf(_("in %u or later"), start.year);
    add_range(column, check, wording);
}

void assay_guess_range(const AssayColumnGuesses *column) {
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(double));

    if (!column->numbers || column->is_checked || column->is_key || column->is_link ||
        assay_column_names_things(column))
        return;
    for (size_t row = 0; row < column->table->survey->n_sampled; row++) {
        if (isfinite(column->numbers[row]))
            g_array_append_val(numbers, column->numbers[row]);
    }
    g_array_sort(numbers, by_size);
    if (numbers->len > 0)
        (assay_type_is_time(assay_column_value_type(column)) ? guess_for_dates : guess_for_numbers)(
            column, &g_array_index(numbers, double, 0), numbers->len);
}
