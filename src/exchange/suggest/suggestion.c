/* Making, wording and applying suggestions. */
#include "base/names.h"
#include "exchange/suggest/guess.h"
#include "lang/syntax.h"
#include "model/edit.h"
#include "report/wording.h"

AssayGuess *assay_guess_new(const AssayProject *project, const AssayTable *table, AssaySuggestionKind kind,
                            char *title) {
    AssayGuess *guess = g_new0(AssayGuess, 1);

    guess->suggestion =
        (AssaySuggestion){kind, table->item.id, assay_project_table_label(project, table), .needs = g_ptr_array_new()};
    guess->suggestion.title = title;
    return guess;
}

AssayGuess *assay_guess_about(const AssayColumnGuesses *column, AssaySuggestionKind kind, double tolerance,
                              char *title) {
    const AssayTableGuesses *table = column->table;
    AssayGuess *guess = assay_guess_new(table->project, table->table, kind, title);
    AssaySuggestion *suggestion = &guess->suggestion;

    guess->tolerance = tolerance;
    suggestion->n_records = column->survey->n_filled;
    if (kind == ASSAY_SUGGEST_KEY || kind == ASSAY_SUGGEST_UNIQUE) {
        suggestion->rule = assay_rule_new(ASSAY_RULE_UNIQUE, suggestion->table_label, NULL);
    } else if (kind > ASSAY_SUGGEST_UNIQUE) {
        suggestion->rule = assay_rule_new(ASSAY_RULE_CHECK, suggestion->table_label, column->field->name);
    } else {
        suggestion->field = (AssayField *)assay_item_copy(&column->field->item);
    }
    if (suggestion->rule) {
        suggestion->rule->level = ASSAY_LEVEL_WARNING;
        suggestion->rule->name = g_strdup(title);
        suggestion->rule->message = g_strdup_printf(_("Expected: %s"), title);
    }
    if (table->null_texts)
        g_ptr_array_add(suggestion->needs, table->null_texts);
    g_ptr_array_add(table->guesses, guess);
    return guess;
}

void assay_guess_reads(AssayGuess *guess, const AssayColumnGuesses *column) {
    if (column->typing && column->type != ASSAY_FIELD_CODELIST && !column->is_link)
        g_ptr_array_add(guess->suggestion.needs, column->typing);
}

void assay_guess_free(AssayGuess *guess) {
    AssaySuggestion *suggestion = &guess->suggestion;

    if (suggestion->field)
        assay_item_unref(&suggestion->field->item);
    if (suggestion->rule)
        assay_rule_unref(suggestion->rule);
    g_strfreev(suggestion->null_texts);
    g_ptr_array_unref(suggestion->needs);
    g_free(suggestion->table_label);
    g_free(suggestion->title);
    g_free(guess->applies_if);
    g_free(guess);
}

AssaySuggestions *assay_suggestions_new(void) {
    AssaySuggestions *suggestions = g_new(AssaySuggestions, 1);

    *suggestions = (AssaySuggestions){g_ptr_array_new_with_free_func((GDestroyNotify)assay_guess_free),
                                      g_ptr_array_new_with_free_func(g_free)};
    return suggestions;
}

void assay_suggestions_free(AssaySuggestions *suggestions) {
    g_ptr_array_unref(suggestions->items);
    g_ptr_array_unref(suggestions->notices);
    g_free(suggestions);
}

bool assay_name_has_word(const char *name, const char *words) {
    g_auto(GStrv) wanted = g_strsplit(words, " ", -1);
    g_autoptr(GString) word = g_string_new(NULL);

    for (const char *at = name;; at++) {
        if (!g_ascii_isalpha(*at) || (at > name && g_ascii_isupper(*at) && g_ascii_islower(at[-1]))) {
            if (g_strv_contains((const char *const *)wanted, word->str))
                return true;
            g_string_truncate(word, 0);
        }
        if (!*at)
            return false;
        if (g_ascii_isalpha(*at))
            g_string_append_c(word, g_ascii_tolower(*at));
    }
}

const char *assay_suggestion_kind_title(AssaySuggestionKind kind) {
    static const char *const titles[ASSAY_N_SUGGESTION_KINDS] = {
        N_("No Value"), N_("Type"),    N_("Code List"), N_("Key"),   N_("Link"),           N_("Required"), N_("Length"),
        N_("Unique"),   N_("Pattern"), N_("Range"),     N_("Order"), N_("Filled In When"), N_("Model"),
    };
    return _(titles[kind]);
}

char *assay_suggestion_evidence(const AssaySuggestion *suggestion) {
    const uint64_t count = suggestion->n_records;
    g_autofree char *all = assay_group_digits(count);
    g_autofree char *most = assay_group_digits(count - MIN(count, suggestion->n_exceptions));

    if (suggestion->kind == ASSAY_SUGGEST_NULL_TEXTS)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "found in %s cell", "found in %s cells", count), all);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "true for %s of %s record", "true for %s of %s records", count),
                           most, all);
}

bool assay_suggestion_needs(const AssaySuggestion *suggestion, const AssaySuggestion *other) {
    for (guint n = 0; n < suggestion->needs->len; n++) {
        if (suggestion->needs->pdata[n] == other || assay_suggestion_needs(suggestion->needs->pdata[n], other))
            return true;
    }
    return false;
}

static const AssayRule *find_automatic(const AssayProject *draft, const AssayTable *table, const char *field,
                                       AssayRuleKind kind) {
    for (guint r = draft->rules->len; r-- > 0;) {
        const AssayRule *rule = assay_project_rule(draft, r);
        if (rule->kind == kind && (kind == ASSAY_RULE_KEY || assay_names_equal(rule->field, field)) &&
            assay_rule_table(rule, draft) == table)
            return rule;
    }
    return NULL;
}

const AssayRule *assay_guess_find_rule(const AssayGuess *guess, const AssayProject *draft, AssayRuleKind kind) {
    return find_automatic(draft, assay_project_get_table(draft, guess->suggestion.table), guess->suggestion.field->name,
                          kind);
}

static void add_warning(AssayProject *draft, const AssayTable *table, const char *field, AssayRuleKind kind) {
    if (find_automatic(draft, table, field, kind))
        return;

    g_autofree char *label = assay_project_table_label(draft, table);
    AssayRule *rule = assay_rule_new(kind, label, field);
    rule->level = ASSAY_LEVEL_WARNING;
    g_ptr_array_add(draft->rules, rule);
}

/* Returns the kind of rule that follows. */
static AssayRuleKind change_field(AssayField *field, const AssaySuggestion *suggestion) {
    const AssayField *wanted = suggestion->field;

    if (suggestion->kind == ASSAY_SUGGEST_REQUIRED) {
        field->required = true;
        return ASSAY_RULE_REQUIRED;
    }
    if (suggestion->kind == ASSAY_SUGGEST_LENGTH) {
        field->max_length = wanted->max_length;
        return ASSAY_RULE_SIZE;
    }
    field->type = wanted->type;
    assay_take_strings(&field->items, g_strdupv(wanted->items));
    assay_take_strings(&field->formats, g_strdupv(wanted->formats));
    if (field->link)
        assay_item_unref(&field->link->item);
    field->link = wanted->link ? (AssayLink *)assay_item_copy(&wanted->link->item) : NULL;
    return field->link ? ASSAY_RULE_LINK : ASSAY_RULE_TYPE;
}

static void set_key(AssayProject *draft, AssayTable *table, GStrv names) {
    for (size_t place = 0; *names; names++) {
        if (!assay_table_find_field(table, *names, &place, NULL))
            continue;
        ((AssayField *)assay_items_edit_at(table->fields, place))->pk = true;
        add_warning(draft, table, *names, ASSAY_RULE_REQUIRED);
    }
    add_warning(draft, table, NULL, ASSAY_RULE_KEY);
}

void assay_suggestion_apply(const AssaySuggestion *suggestion, AssayProject *draft) {
    if (!assay_project_get_table(draft, suggestion->table))
        return;
    for (guint n = 0; n < suggestion->needs->len; n++)
        assay_suggestion_apply(suggestion->needs->pdata[n], draft);
    if (suggestion->kind >= ASSAY_SUGGEST_UNIQUE) {
        if (!assay_project_get_rule(draft, suggestion->rule->item.id))
            g_ptr_array_add(draft->rules, assay_item_copy(&suggestion->rule->item));
        return;
    }

    AssayTable *table = assay_draft_edit_table(draft, suggestion->table);
    AssayField *field =
        suggestion->field ? (AssayField *)assay_items_edit(table->fields, suggestion->field->item.id) : NULL;
    if (suggestion->kind == ASSAY_SUGGEST_NULL_TEXTS)
        assay_take_strings(&table->null_texts, g_strdupv(suggestion->null_texts));
    else if (suggestion->kind == ASSAY_SUGGEST_KEY)
        set_key(draft, table, suggestion->rule->unique);
    else if (field)
        add_warning(draft, table, field->name, change_field(field, suggestion));
}
