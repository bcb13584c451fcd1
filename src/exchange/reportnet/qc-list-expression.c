/* Reads what a line of the QC list checks. */
#include "exchange/reportnet/qc-list.h"

static bool has_words(const AssayListedRule *listed, AssayQcColumn column, const char *words) {
    return words && g_str_has_prefix(assay_listed_text(listed, column), words);
}

bool assay_classify_listed(const AssayListedRule *listed, AssayRuleKind *kind) {
    /* A link rule's name starts as a type rule's does, so the name comes last. */
    for (int likeness = 0; likeness < 4; likeness++) {
        for (*kind = 0; *kind < ASSAY_RULE_CHECK; ++*kind) {
            const AssayReportnetRule *words = assay_reportnet_rule(*kind);
            const char *code = assay_listed_text(listed, ASSAY_QC_CODE);
            if (likeness == 2   ? g_str_has_prefix(code, assay_rule_kind_code_prefix(*kind)) && g_ascii_isdigit(code[2])
                : !words        ? false
                : likeness == 0 ? has_words(listed, ASSAY_QC_DESCRIPTION, words->description)
                : likeness == 1 ? has_words(listed, ASSAY_QC_MESSAGE, words->message)
                                : has_words(listed, ASSAY_QC_NAME, words->name))
                return true;
        }
    }
    return false;
}

static void become(AssayRule *rule, AssayRuleKind kind) {
    rule->kind = kind;
    assay_rule_drop_foreign_keys(rule);
}

static bool parses(const char *condition) {
    g_auto(AssayProblem) problem = {0};
    g_autoptr(AssayExpr) expr = assay_expr_parse(condition, &problem);

    return expr != NULL;
}

/* A CASE has the word THEN too. */
static void read_condition(AssayRule *rule, const char *text) {
    become(rule, ASSAY_RULE_CHECK);
    for (const char *then = g_str_has_prefix(text, "IF ") ? strstr(text, " THEN ") : NULL; then;
         then = strstr(then + 1, " THEN ")) {
        g_autofree char *when = g_strndup(text + 2, (size_t)(then - text - 2));
        if (!parses(when))
            continue;
        assay_set_string(&rule->when, g_strstrip(when));
        assay_set_string(&rule->check, then + strlen(" THEN "));
        return;
    }
    g_clear_pointer(&rule->when, g_free);
    assay_set_string(&rule->check, text);
}

/* Such as expect_column_to_exist(column = "site", column_index = 0). */
static bool read_expectation(AssayRule *rule, const char *text) {
    const size_t name_length = strcspn(text, "(");
    json_auto_t *with = json_object();
    const char *at = text + name_length;

    while (*at && *at != ')' && at[1] != ')') {
        const char *equals = strchr(at, '=');
        json_error_t end;
        json_t *value = equals ? json_loads(equals + 1, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &end) : NULL;
        if (!value)
            return false;
        g_autofree char *key = g_strndup(at + 1, (size_t)(equals - at - 1));
        json_object_set_new(with, g_strstrip(key), value);
        at = equals + 1 + end.position;
        at += strspn(at, " ");
    }
    if (!*at)
        return false;
    become(rule, ASSAY_RULE_EXPECT);
    g_free(rule->expect);
    rule->expect = g_strndup(text, name_length);
    json_decref(rule->with);
    rule->with = json_incref(with);
    if (g_strcmp0(rule->field, assay_json_text(with, "column")) == 0)
        g_clear_pointer(&rule->field, g_free); /* the list only repeats it */
    return true;
}

static bool is_translated(const AssayRule *rule) {
    return rule->kind != ASSAY_RULE_CHECK || (rule->check && !g_str_has_prefix(rule->check, ASSAY_UNTRANSLATED));
}

static void read_shown(AssayImport *import, AssayRule *rule, const char *text) {
    const AssayTable *table = assay_rule_table(rule, import->project);
    g_autoptr(GString) guesses = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    if (!table) {
        assay_import_give_up(rule, text, _("Its table or field is not in the schema."));
        return;
    }

    g_autoptr(AssayTerm) term = assay_term_read_shown(text, table, assay_rule_field(rule, table), guesses, &error);
    if (is_translated(rule) && (!term || guesses->len > 0)) {
        assay_import_lose(
            import, rule->table,
            _("Rule %s keeps its condition, since the list’s expression can be read in several ways or none."),
            rule->code);
        return;
    }
    assay_reportnet_apply_term(import, rule, term, text, error);
    if (term && guesses->len > 0)
        assay_import_lose(import, rule->table, _("Rule %s: %s"), rule->code, g_strchomp(guesses->str));
}

void assay_read_listed_expression(AssayImport *import, AssayRule *rule, const AssayListedRule *listed) {
    const char *text = assay_listed_text(listed, ASSAY_QC_EXPRESSION);

    if (assay_is_blank(text)) {
        if (!is_translated(rule))
            assay_import_give_up(rule, text,
                                 _("The list does not say what it checks, as for a comparison of datasets."));
    } else if (g_regex_match_simple("^(?:[\\s(]|--.*+|/\\*(?s:.*?)\\*/)*+(?:SELECT|WITH)\\b", text, G_REGEX_CASELESS,
                                    0)) {
        become(rule, ASSAY_RULE_SQL);
        assay_set_string(&rule->sql, text);
        rule->table_constraint =
            !rule->field && g_ascii_strcasecmp(assay_listed_text(listed, ASSAY_QC_TYPE), "TABLE") == 0;
    } else if (listed->is_reportnets && assay_is_shown_term(text)) {
        read_shown(import, rule, text);
    } else if (g_str_has_prefix(text, "UNIQUE (") && g_str_has_suffix(text, ")")) {
        g_autofree char *names = g_strndup(text + strlen("UNIQUE ("), strlen(text) - strlen("UNIQUE ()"));
        become(rule, ASSAY_RULE_UNIQUE);
        g_strfreev(rule->unique);
        rule->unique = g_regex_split_simple("\\s*,\\s*", names, 0, 0);
    } else if (rule->kind == ASSAY_RULE_COMPARE) {
        assay_import_lose(import, rule->table, _("Rule %s keeps its tables and fields, which the list cannot change."),
                          rule->code);
    } else if (!g_str_has_prefix(text, "expect_") || !read_expectation(rule, text)) {
        read_condition(rule, text);
    }
}
