/* The order of suggesting: survey each table, guess, and try the guesses. */
#include "engine/expect/expectations.h"
#include "exchange/copy/copy-rules.h"
#include "exchange/suggest/guess.h"
#include "model/edit.h"

#define REQUIRED_TOLERANCE 0.01

enum { FEWEST_FOR_REQUIRED = 5 };

static void free_table(void *data) {
    AssayTableGuesses *table = data;

    for (guint f = 0; f < table->table->fields->len; f++)
        g_free(table->columns[f].numbers);
    g_clear_pointer(&table->survey, assay_survey_free);
    g_free(table->columns);
    g_free(table);
}

typedef struct {
    AssayTableGuesses *table;
    const AssayScope *scope;
} Marking;

static void mark_field(const Marking *marking, const char *name) {
    size_t place = 0;

    if (!name || !assay_scope_find_field(marking->scope, name, &place))
        return;
    marking->table->columns[place].is_checked = true;
    marking->table->columns[place].is_open = false;
}

static void mark_node(const AssayExpr *expr, void *marking) {
    if (expr->kind == ASSAY_EXPR_FIELD)
        mark_field(marking, expr->text);
}

static void mark_arguments(const Marking *marking, const json_t *with) {
    const char *name = NULL;
    json_t *value = NULL;

    json_object_foreach ((json_t *)with, name, value) {
        for (size_t i = 0; assay_argument_names_fields(name) && i < assay_list_length(value); i++)
            mark_field(marking, json_string_value(assay_list_get(value, i)));
    }
}

/* Another type could break the steward's rules, or change what they mean. */
static void mark_checked_fields(AssayTableGuesses *table) {
    g_autoptr(AssayScope) scope = assay_scope_new(table->project, table->table, NULL);
    Marking marking = {table, scope};

    for (guint r = 0; r < table->project->rules->len; r++) {
        const AssayRule *rule = assay_project_rule(table->project, r);
        for (size_t f = 0; rule->sql && f < scope->n_fields; f++)
            table->columns[f].is_open &= !strcasestr(rule->sql, scope->fields[f].name);
        if (assay_rule_is_automatic(rule) || assay_rule_table(rule, table->project) != table->table)
            continue;
        const char *conditions[] = {rule->when, rule->check};
        for (size_t c = 0; c < G_N_ELEMENTS(conditions); c++) {
            g_autoptr(AssayExpr) expr = conditions[c] ? assay_expr_parse(conditions[c], NULL) : NULL;
            if (expr)
                assay_expr_walk(expr, mark_node, &marking);
        }
        for (GStrv name = rule->compare ? rule->compare->fields.keys : rule->unique; name && *name; name++)
            mark_field(&marking, *name);
        mark_arguments(&marking, rule->with);
    }
}

static bool survey_table(AssayTableGuesses *table, const AssayTable *as, AssaySource *source, GError **error) {
    g_clear_pointer(&table->survey, assay_survey_free);
    table->survey = assay_survey_new(table->project, as, source, table->options, error);
    for (guint f = 0; table->survey && f < as->fields->len; f++) {
        const AssayField *field = assay_table_field(table->table, f);
        table->columns[f] =
            (AssayColumnGuesses){field,
                                 &table->survey->columns[f],
                                 table,
                                 field->type,
                                 .is_open = field->type == ASSAY_FIELD_TEXT && field->max_length == ASSAY_NO_LIMIT,
                                 .is_link = field->link != NULL};
    }
    return table->survey != NULL;
}

static uint64_t count_filled(const AssaySurvey *survey) {
    uint64_t count = 0;

    for (size_t c = 0; c < survey->n_columns; c++)
        count += survey->columns[c].n_filled;
    return count;
}

/* Every other guess depends on these, so the table is surveyed anew with them. */
static bool settle_null_texts(AssayTableGuesses *table, AssaySource *source, GError **error) {
    GStrv texts = table->table->null_texts ? NULL : assay_guess_null_texts(table);
    if (!texts)
        return true;

    const uint64_t n_filled = count_filled(table->survey);
    g_autofree char *list = g_strjoinv(_("” or “"), texts);
    table->null_texts = assay_guess_new(table->project, table->table, ASSAY_SUGGEST_NULL_TEXTS,
                                        g_strdup_printf(_("“%s” stands for no value"), list));
    table->null_texts->suggestion.null_texts = texts;
    table->null_texts->is_counted = true;
    g_ptr_array_add(table->guesses, table->null_texts);

    g_autoptr(AssayProject) draft = assay_project_draft(table->project);
    assay_suggestion_apply(&table->null_texts->suggestion, draft);
    assay_progress_expect(table->options->progress, source->work);
    if (!survey_table(table, assay_draft_edit_table(draft, table->table->item.id), source, error))
        return false;
    table->null_texts->suggestion.n_records = n_filled - count_filled(table->survey);
    return true;
}

static void guess_required(const AssayColumnGuesses *column) {
    const uint64_t n_records = column->table->survey->n_records;

    if (assay_field_is_required(column->field) || n_records < FEWEST_FOR_REQUIRED)
        return;
    AssayGuess *guess = assay_guess_about(column, ASSAY_SUGGEST_REQUIRED, REQUIRED_TOLERANCE,
                                          g_strdup_printf(_("%s is filled in"), column->field->name));
    guess->is_counted = true;
    guess->suggestion.n_records = n_records;
    guess->suggestion.n_exceptions = n_records - column->survey->n_filled;
}

static bool start_table(AssayTableGuesses *table, AssaySource *source, GError **error) {
    if (!survey_table(table, table->table, source, error) || !settle_null_texts(table, source, error))
        return false;
    assay_source_add_notices(source, table->notices);
    if (table->survey->n_flawed > 0)
        g_ptr_array_add(
            table->notices,
            g_strdup_printf(_("%s has rows with too many cells or a stray quote, which block it."), source->name));
    mark_checked_fields(table);
    for (size_t c = 0; c < table->survey->n_columns; c++)
        assay_guess_type(&table->columns[c]);
    assay_guess_keys(table);
    return true;
}

static void finish_table(AssayTableGuesses *table) {
    for (size_t c = 0; c < table->survey->n_columns; c++) {
        if (table->columns[c].linking)
            assay_guess_reads(table->columns[c].linking, table->columns[c].parent);
        guess_required(&table->columns[c]);
        assay_guess_about_text(&table->columns[c]);
        assay_guess_range(&table->columns[c]);
    }
    assay_guess_relations(table);
}

/* A key says that its fields are filled in. */
static bool follows_from_key(const AssaySuggestion *suggestion, const GPtrArray *all) {
    for (guint s = 0; suggestion->kind == ASSAY_SUGGEST_REQUIRED && s < all->len; s++) {
        const AssaySuggestion *key = all->pdata[s];
        if (key->kind == ASSAY_SUGGEST_KEY && key->table == suggestion->table &&
            g_strv_contains((const char *const *)key->rule->unique, suggestion->field->name))
            return true;
    }
    return false;
}

static void drop_repeats(GPtrArray *items, const AssayProject *project) {
    for (guint s = items->len; s-- > 0;) {
        const AssaySuggestion *suggestion = items->pdata[s];
        if (follows_from_key(suggestion, items) ||
            (suggestion->rule && assay_project_find_same_rule(project, suggestion->rule)))
            g_ptr_array_remove_index(items, s);
    }
}

static AssaySource *source_of(const AssayDelivery *delivery, const AssayTable *table) {
    AssaySource *source = NULL;
    return assay_delivery_lookup(delivery, table, &source) ? source : NULL;
}

AssaySuggestions *assay_suggest(const AssayProject *project, const AssayDelivery *delivery,
                                const AssayRunOptions *options, GError **error) {
    g_autoptr(AssaySuggestions) suggestions = assay_suggestions_new();
    g_autoptr(GPtrArray) guesses = g_ptr_array_new_with_free_func((GDestroyNotify)assay_guess_free);
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func(free_table);
    uint64_t work = 0;

    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        const AssayTableGuesses start = {
            project, table, source_of(delivery, table), options, .guesses = guesses, .notices = suggestions->notices};
        if (!start.source)
            continue;
        AssayTableGuesses *added = g_memdup2(&start, sizeof start);
        added->columns = g_new0(AssayColumnGuesses, table->fields->len + 1);
        g_ptr_array_add(tables, added);
        work += start.source->work;
    }

    /* The trial adds its own share when it starts. Until then this stands in for it. */
    assay_progress_expect(options->progress, 2 * work);
    for (guint t = 0; t < tables->len; t++) {
        AssayTableGuesses *table = tables->pdata[t];
        if (!start_table(table, source_of(delivery, table->table), error))
            return NULL;
    }
    for (guint t = 0; t < tables->len; t++) {
        AssayTableGuesses *table = tables->pdata[t];
        for (size_t c = 0; c < table->survey->n_columns; c++)
            assay_guess_link(&table->columns[c], tables);
    }
    for (guint t = 0; t < tables->len; t++)
        finish_table(tables->pdata[t]);
    assay_progress_advance(options->progress, work);
    if (!assay_try_guesses(guesses, project, delivery, options, suggestions, error))
        return NULL;
    drop_repeats(suggestions->items, project);
    return g_steal_pointer(&suggestions);
}
