/* What holds between two fields of a record, and is too regular to be chance. */
#include <math.h>

#include "base/calendar.h"
#include "design/vocabulary.h"
#include "exchange/suggest/guess.h"
#include "lang/syntax.h"

#define RELATION_TOLERANCE 0.01
#define LEAST_SURPRISE 1e-5

enum { MOST_COLUMNS = 60, MOST_ORDERS = 8, MOST_STATES = 20, FEWEST_BY_CHANCE = 8 };

static bool is_nearly_none(size_t count, size_t total) {
    return (double)count <= RELATION_TOLERANCE * (double)total;
}

static bool is_time(const AssayColumnGuesses *column) {
    return assay_type_is_time(assay_column_value_type(column));
}

/* Takes over the title and the condition. */
static void add_comparison(const AssayColumnGuesses *a, const AssayColumnGuesses *b, char *title, char *check) {
    g_autofree char *left = assay_spell_name(a->field->name);
    g_autofree char *right = assay_spell_name(b->field->name);
    AssayGuess *guess = assay_guess_about(b, ASSAY_SUGGEST_ORDER, RELATION_TOLERANCE, title);

    guess->suggestion.rule->check = check;
    guess->applies_if = g_strdup_printf("%s = %s AND %s = %s", left, left, right, right);
    assay_guess_reads(guess, a);
    assay_guess_reads(guess, b);
}

/* The order must come from the pairing: against the value of another record it must often fail. */
static bool comes_before(const AssayColumnGuesses *a, const AssayColumnGuesses *b) {
    size_t n_pairs = 0;
    size_t n_above = 0;
    size_t n_below = 0;
    size_t n_by_chance = 0;
    double other = NAN;

    for (size_t row = 0; is_time(a) == is_time(b) && row < a->table->survey->n_sampled; row++) {
        if (isnan(a->numbers[row]) || isnan(b->numbers[row]))
            continue;
        n_pairs++;
        n_above += a->numbers[row] > b->numbers[row];
        n_below += a->numbers[row] < b->numbers[row];
        n_by_chance += a->numbers[row] > other;
        other = b->numbers[row];
    }
    return n_pairs >= ASSAY_FEWEST_VALUES && is_nearly_none(n_above, n_pairs) && !is_nearly_none(n_below, n_pairs) &&
           n_by_chance >= FEWEST_BY_CHANCE && n_by_chance * 25 >= n_pairs && n_by_chance >= 10 * n_above;
}

static bool is_year_of(const AssayColumnGuesses *year, const AssayColumnGuesses *date) {
    size_t n_pairs = 0;
    size_t n_others = 0;

    for (size_t row = 0; is_time(date) && !is_time(year) && row < date->table->survey->n_sampled; row++) {
        if (isnan(year->numbers[row]) || isnan(date->numbers[row]))
            continue;
        n_pairs++;
        n_others += year->numbers[row] != assay_date_from_days((int32_t)floor(date->numbers[row])).year;
    }
    return n_pairs >= ASSAY_FEWEST_VALUES && is_nearly_none(n_others, n_pairs);
}

static void guess_orders(const AssayColumnGuesses *const *columns, size_t count) {
    bool is_before[MOST_COLUMNS][MOST_COLUMNS];
    size_t n_added = 0;

    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < count; b++)
            is_before[a][b] = comes_before(columns[a], columns[b]);
    }
    for (size_t pair = 0; pair < count * count && n_added < MOST_ORDERS; pair++) {
        const AssayColumnGuesses *a = columns[pair / count];
        const AssayColumnGuesses *b = columns[pair % count];
        g_autofree char *left = assay_spell_name(a->field->name);
        g_autofree char *right = assay_spell_name(b->field->name);
        bool is_news = is_before[pair / count][pair % count];
        for (size_t between = 0; between < count; between++)
            is_news &= !is_before[pair / count][between] || !is_before[between][pair % count];

        if (is_news)
            add_comparison(a, b,
                           g_strdup_printf(is_time(a) ? _("%s is not before %s") : _("%s is at least %s"),
                                           b->field->name, a->field->name),
                           g_strdup_printf("%s >= %s", right, left));
        else if ((is_news = is_year_of(b, a)))
            add_comparison(a, b, g_strdup_printf(_("%s is the year of %s"), b->field->name, a->field->name),
                           g_strdup_printf("%s = year(%s)", right, left));
        n_added += is_news;
    }
}

/* The records in which a field has some values, or any if there are none. */
typedef struct {
    const AssayColumnGuesses *column;
    const char *values[MOST_STATES + 1];
    size_t n_records;
} Circumstance;

/* How many sampled records have the value, or any for NULL, if the target is filled in for all of them. */
static size_t count_implying(const AssayColumnGuesses *column, const char *value, const AssayColumnGuesses *target) {
    const AssaySurvey *survey = column->table->survey;
    size_t n_records = 0;
    size_t n_empty = 0;

    for (size_t row = 0; row < survey->n_sampled; row++) {
        const char *cell = column->survey->sample[row].data;
        if (!cell || (value && strcmp(cell, value) != 0))
            continue;
        n_records++;
        n_empty += !target->survey->sample[row].data;
    }
    const double share = (double)target->survey->n_filled / (double)survey->n_records;
    return is_nearly_none(n_empty, n_records) && pow(share, (double)n_records) < LEAST_SURPRISE ? n_records : 0;
}

static Circumstance find_circumstance(const AssayColumnGuesses *column, const AssayColumnGuesses *target) {
    static const char *const truths[] = {"true", "false", "TRUE", "FALSE", "True", "False", "1", "0", NULL};
    const AssayField *field = column->typing ? column->typing->suggestion.field : column->field;
    const char *const *states = column->type == ASSAY_FIELD_BOOLEAN ? truths : (const char *const *)field->items;
    Circumstance found = {column, {NULL}, count_implying(column, NULL, target)};

    if (found.n_records > 0 || column->is_link || assay_strv_length((GStrv)states) > MOST_STATES)
        return found;
    for (size_t n_values = 0; states && *states; states++) {
        const size_t count = count_implying(column, *states, target);
        if (count > 0)
            found.values[n_values++] = *states;
        found.n_records += count;
    }
    return found;
}

static void add_filled_when(const AssayColumnGuesses *target, const Circumstance *circumstance) {
    const AssayColumnGuesses *column = circumstance->column;
    const char *const *values = circumstance->values;
    g_autofree char *name = assay_spell_name(target->field->name);
    g_autofree char *list = g_strjoinv(_(" or "), (GStrv)values);
    GString *when = g_string_new(NULL);

    assay_append_name(when, column->field->name);
    g_string_append(when, !values[0] ? " IS NOT NULL" : values[1] ? " IN (" : " = ");
    for (size_t v = 0; values[v]; v++)
        assay_append_quoted(g_string_append(when, v > 0 ? ", " : ""), values[v], '\'');
    g_string_append(when, values[0] && values[1] ? ")" : "");

    AssayGuess *guess = assay_guess_about(target, ASSAY_SUGGEST_FILLED_WHEN, RELATION_TOLERANCE,
                                          g_strdup_printf(_("%s is filled in when %s is %s"), target->field->name,
                                                          column->field->name, values[0] ? list : _("filled in")));
    guess->suggestion.rule->when = g_string_free(when, FALSE);
    guess->suggestion.rule->check = g_strdup_printf("%s IS NOT NULL", name);
    guess->applies_if = g_strdup(guess->suggestion.rule->when);
    if (values[0])
        assay_guess_reads(guess, column);
}

static void guess_filled_when(const AssayColumnGuesses *target, size_t n_columns) {
    const AssayTableGuesses *table = target->table;
    Circumstance best = {0};

    if (assay_field_is_required(target->field) || target->survey->n_filled == 0 ||
        target->survey->n_filled * 100 > table->survey->n_records * 95)
        return;
    for (const AssayColumnGuesses *column = table->columns; column < table->columns + n_columns; column++) {
        const Circumstance found = column != target ? find_circumstance(column, target) : (Circumstance){0};
        if (found.n_records > best.n_records)
            best = found;
    }
    if (best.n_records > 0)
        add_filled_when(target, &best);
}

/* Pairs are many, so only the first columns are paired. */
void assay_guess_relations(const AssayTableGuesses *table) {
    const size_t n_columns = MIN(table->survey->n_columns, MOST_COLUMNS);
    const AssayColumnGuesses *ordered[MOST_COLUMNS];
    size_t n_ordered = 0;

    for (const AssayColumnGuesses *column = table->columns; column < table->columns + n_columns; column++) {
        if (column->numbers && !column->is_link && !assay_column_names_things(column))
            ordered[n_ordered++] = column;
    }
    guess_orders(ordered, n_ordered);
    for (size_t c = 0; c < n_columns; c++)
        guess_filled_when(&table->columns[c], n_columns);
}
