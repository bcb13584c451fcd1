/* A term as conditions. Where a term is true for want of a value, a condition is unknown. A check then passes all
 * the same, so only an IF and a NOT have to say more. */
#include "base/error.h"
#include "exchange/reportnet/term.h"
#include "lang/syntax.h"

typedef struct {
    GString *out;
    GError **error;
} Writer;

static bool any_test(const AssayTerm *term, bool (*holds)(const AssayTerm *test)) {
    return term &&
           (assay_term_is_logic(term) ? any_test(term->args[0], holds) || any_test(term->args[1], holds) : holds(term));
}

static bool may_be_unknown(const AssayTerm *test) {
    return test->op.kind == ASSAY_TERM_MATCH ||
           (test->op.kind == ASSAY_TERM_COMPARE &&
            (test->op.type != ASSAY_TYPE_TEXT || (test->op.aspect == ASSAY_ASPECT_LENGTH && test->other)));
}

static bool demands(const AssayTerm *term, const AssayField *field) {
    return term->op.kind == ASSAY_TERM_AND ? demands(term->args[0], field) || demands(term->args[1], field)
                                           : term->op.kind == ASSAY_TERM_NOT_NULL && term->field == field;
}

/* Whether it has a test that is true for an empty cell, and that `around` does not keep from one. */
static bool lets_empty_in(const AssayTerm *term, const AssayTerm *around) {
    if (!assay_term_is_logic(term))
        return may_be_unknown(term) &&
               !(demands(around, term->field) && (!term->other || demands(around, term->other)));
    for (size_t a = 0; a < G_N_ELEMENTS(term->args) && term->args[a]; a++) {
        if (lets_empty_in(term->args[a], term->op.kind == ASSAY_TERM_AND ? around : term->args[a]))
            return true;
    }
    return false;
}

static bool reads_datetime(const AssayTerm *test) {
    return test->op.kind == ASSAY_TERM_COMPARE && test->op.type == ASSAY_TYPE_DATETIME;
}

static void append_cell(GString *out, const AssayField *field, AssayType type) {
    const AssayType own = assay_field_type_info(field->type)->value_type;
    const bool fits = type == ASSAY_TYPE_UNKNOWN || own == type ||
                      (assay_type_is_number(own) && assay_type_is_number(type)) ||
                      (assay_type_is_time(own) && assay_type_is_time(type));

    g_string_append(out, fits ? "" : "CAST(");
    assay_append_name(out, field->name);
    if (!fits)
        g_string_append_printf(out, " AS %s)", type == ASSAY_TYPE_TEXT ? "text" : assay_type_sql_name(type));
}

static void append_aspect(GString *out, const AssayField *field, AssayOperator op) {
    static const char *const functions[ASSAY_N_ASPECTS] = {"", "length(", "year(", "month(", "day("};
    const char *opening = op.kind == ASSAY_TERM_EQUALS_ANY_CASE ? "lower(" : functions[op.aspect];

    append_cell(g_string_append(out, opening), field, op.type);
    g_string_append(out, *opening ? ")" : "");
}

/* Java's own spellings of a character or a class, as PCRE has them. */
static char *translate_pattern(const char *java, GError **error) {
    static const char *const classes[] = {"Alpha", "Digit", "Alnum", "Upper", "Lower",  "Punct", "Space",
                                          "Blank", "Print", "Graph", "Cntrl", "XDigit", "ASCII"};
    g_autoptr(GString) pattern = g_string_new(NULL);
    bool is_in_class = false;

    for (const char *at = java; *at; at++) {
        size_t c = 0;
        while (c < G_N_ELEMENTS(classes) && !(g_str_has_prefix(at, "\\p{") && g_str_has_prefix(at + 3, classes[c])))
            c++;
        if (c < G_N_ELEMENTS(classes) && at[3 + strlen(classes[c])] == '}') {
            g_autofree char *name = g_ascii_strdown(classes[c], -1);
            g_string_append_printf(pattern, is_in_class ? "[:%s:]" : "[[:%s:]]", name);
            at += 3 + strlen(name);
        } else if (g_str_has_prefix(at, "\\u") && strspn(at + 2, "0123456789abcdefABCDEF") >= 4) {
            g_string_append_printf(pattern, "\\x{%.4s}", at + 2);
            at += 5;
        } else if (at[0] == '\\' && at[1]) {
            const char *end = at[1] == 'Q' && strstr(at, "\\E") ? strstr(at, "\\E") + 1 : at + 1;
            g_string_append_len(pattern, at, end - at + 1);
            at = end;
        } else if (is_in_class && (*at == '[' || g_str_has_prefix(at, "&&"))) {
            assay_set_error(error, ASSAY_ERROR_RULE, _("Its pattern combines character classes, as only Java can."));
            return NULL;
        } else {
            is_in_class = *at == '[' || (is_in_class && *at != ']');
            g_string_append_c(pattern, *at);
        }
    }
    return g_strdup(pattern->str);
}

static bool append_match(const Writer *writer, const AssayTerm *term) {
    g_autofree char *pattern = term->other ? NULL : translate_pattern(term->literal, writer->error);

    append_cell(g_string_append(writer->out, "matches("), term->field, ASSAY_TYPE_TEXT);
    if (pattern) {
        assay_append_quoted(g_string_append(writer->out, ", "), pattern, '\'');
    } else if (term->other) {
        append_cell(g_string_append(writer->out, ", coalesce("), term->other, ASSAY_TYPE_TEXT);
        g_string_append(writer->out, ", '')");
    }
    g_string_append_c(writer->out, ')');
    return pattern || term->other;
}

static bool append_operand(const Writer *writer, const AssayTerm *term) {
    const AssayOperator op = term->op;
    char digits[ASSAY_DECIMAL_TEXT_SIZE];
    AssayDecimal number;

    if (term->other && (op.aspect == ASSAY_ASPECT_LENGTH || op.against == ASSAY_AGAINST_NUMBER_FIELD)) {
        append_cell(writer->out, term->other, ASSAY_TYPE_DECIMAL);
    } else if (term->other) {
        append_aspect(writer->out, term->other, op);
    } else if (op.type != ASSAY_TYPE_DECIMAL && op.aspect == ASSAY_ASPECT_VALUE) {
        g_auto(AssayArena) arena = {0};
        const AssayText text = assay_text(term->literal);
        g_autofree char *literal = assay_text_dup(
            op.kind == ASSAY_TERM_EQUALS_ANY_CASE ? assay_text_change_case(text, ASSAY_CASE_LOWER, &arena) : text);
        assay_append_quoted(writer->out, literal, '\'');
    } else if (assay_decimal_parse(assay_text_trim(assay_text(term->literal)), '.', &number)) {
        assay_text_append(writer->out, assay_decimal_format(number, digits));
    } else {
        return ASSAY_FAIL(writer->error, ASSAY_ERROR_RULE, _("It compares a number with “%s”."), term->literal);
    }
    return true;
}

static bool append_term(const Writer *writer, const AssayTerm *term);

static bool append_bracketed(const Writer *writer, const AssayTerm *term, const char *before, const char *after) {
    g_string_append_printf(writer->out, "%s(", before);
    const bool is_written = append_term(writer, term);
    g_string_append_printf(writer->out, ")%s", after);
    return is_written;
}

static bool append_negated(const Writer *writer, const AssayTerm *term) {
    if (any_test(term, may_be_unknown))
        return append_bracketed(writer, term, "", " IS FALSE");
    if (term->op.kind != ASSAY_TERM_COMPARE || term->op.comparison != ASSAY_OP_EQUAL)
        return append_bracketed(writer, term, "NOT ", "");

    AssayTerm differs = *term;
    differs.op.comparison = ASSAY_OP_NOT_EQUAL;
    return append_term(writer, &differs);
}

static bool append_member(const Writer *writer, const AssayTerm *member, AssayTermKind chain) {
    return member->op.kind < ASSAY_TERM_NOT && member->op.kind != chain ? append_bracketed(writer, member, "", "")
                                                                        : append_term(writer, member);
}

static bool append_term(const Writer *writer, const AssayTerm *term) {
    const AssayTermKind kind = term->op.kind;

    switch (kind) {
    case ASSAY_TERM_AND:
    case ASSAY_TERM_OR:
    case ASSAY_TERM_IF:
        if (!(kind == ASSAY_TERM_IF ? append_negated(writer, term->args[0])
                                    : append_member(writer, term->args[0], kind)))
            return false;
        g_string_append(writer->out, kind == ASSAY_TERM_AND ? " AND " : " OR ");
        return append_member(writer, term->args[1], kind == ASSAY_TERM_AND ? kind : ASSAY_TERM_OR);
    case ASSAY_TERM_NOT:
        return append_negated(writer, term->args[0]);
    case ASSAY_TERM_NULL:
    case ASSAY_TERM_NOT_NULL:
        assay_append_name(writer->out, term->field->name);
        g_string_append(writer->out, kind == ASSAY_TERM_NULL ? " IS NULL" : " IS NOT NULL");
        return true;
    case ASSAY_TERM_MATCH:
        return append_match(writer, term);
    default:
        append_aspect(writer->out, term->field, term->op);
        g_string_append_printf(writer->out, " %s ", assay_function(term->op.comparison)->name);
        return append_operand(writer, term);
    }
}

bool assay_term_to_rule(const AssayTerm *term, AssayRule *rule, GString *warnings, GError **error) {
    const AssayTerm *premise = term->op.kind == ASSAY_TERM_IF ? term->args[0] : NULL;
    const bool applies_to_empty = any_test(premise, may_be_unknown);
    g_autoptr(GString) when = g_string_new(NULL);
    g_autoptr(GString) check = g_string_new(NULL);

    if ((premise && !(applies_to_empty ? append_bracketed(&(Writer){when, error}, premise, "", " IS NOT FALSE")
                                       : append_term(&(Writer){when, error}, premise))) ||
        !append_term(&(Writer){check, error}, premise ? term->args[1] : term))
        return false;
    assay_set_string(&rule->when, premise ? when->str : NULL);
    assay_set_string(&rule->check, check->str);
    if (premise && lets_empty_in(premise, premise))
        g_string_append(warnings, _("As in Reportnet, a comparison in its IF is true for an empty cell. "));
    if (any_test(term, reads_datetime))
        g_string_append(warnings, _("As in Reportnet, a time with a fraction or an offset passes every comparison. "));
    return true;
}

static void append_compared_dates(GString *out, const AssayTerm *term) {
    if (!term)
        return;
    append_compared_dates(out, term->args[0]);
    append_compared_dates(out, term->args[1]);
    if (!assay_operator_takes_date_part(term->op) || term->op.against != ASSAY_AGAINST_FIELD)
        return;
    append_aspect(g_string_append(out, out->len > 0 ? " AND " : ""), term->field, term->op);
    append_aspect(g_string_append(out, " > 0 AND "), term->other, term->op);
    g_string_append(out, " > 0");
}

AssayRule *assay_term_make_guard(const AssayTerm *term, const AssayRule *rule) {
    g_autoptr(GString) dates = g_string_new(NULL);

    append_compared_dates(dates, term);
    if (dates->len == 0)
        return NULL;

    AssayRule *guard = assay_rule_new(ASSAY_RULE_CHECK, rule->table, NULL);
    guard->code = g_strconcat(assay_text(rule->code).data, "-dates", NULL);
    guard->level = ASSAY_LEVEL_BLOCKER;
    guard->enabled = rule->enabled;
    guard->message = g_strdup_printf(_("Reportnet cannot run rule %s where one of its dates is empty or not valid, "
                                       "and raises a blocker"),
                                     assay_text(rule->code).data);
    guard->check = g_strdup_printf("(%s) IS TRUE", dates->str);
    return guard;
}
