/* Conditions as a term. Each part is translated for what it must give where the condition is unknown. */
#include "base/calendar.h"
#include "base/names.h"
#include "exchange/reportnet/term.h"

/* A list becomes a chain, which nobody could read in Reportnet's builder if it were longer. */
enum { LONGEST_CHAIN = 100 };

typedef enum { UNKNOWN_IS_FALSE, UNKNOWN_IS_TRUE } Unknown;

/* A field, or what a function of the builder makes of one. */
typedef struct {
    const AssayField *field;
    AssayType type;
    AssayAspect aspect;
    bool is_lowered;
    bool is_cast;
} Subject;

static Subject find_subject(const AssayExpr *expr, const AssayTable *table) {
    static const AssayOp aspects[ASSAY_N_ASPECTS] = {ASSAY_OP_LOWER, ASSAY_OP_LENGTH, ASSAY_OP_YEAR, ASSAY_OP_MONTH,
                                                     ASSAY_OP_DAY};
    Subject subject = {0};

    for (AssayAspect aspect = 0; aspect < ASSAY_N_ASPECTS; aspect++) {
        if (assay_expr_is_call(expr, aspects[aspect])) {
            subject = (Subject){.aspect = aspect, .is_lowered = aspect == ASSAY_ASPECT_VALUE};
            expr = expr->args[0];
            break;
        }
    }
    subject.type = assay_type_is_number(expr->type) ? ASSAY_TYPE_DECIMAL : expr->type;
    subject.is_cast = assay_expr_is_call(expr, ASSAY_OP_CAST) && expr->n_args == 1 && expr->type == ASSAY_TYPE_TEXT;
    expr = subject.is_cast ? expr->args[0] : expr;
    subject.field = expr->kind == ASSAY_EXPR_FIELD ? assay_table_field(table, expr->symbol) : NULL;

    /* Reportnet disables a rule whose operators do not fit its fields' own types. */
    const AssayType own = subject.field ? assay_field_type_info(subject.field->type)->value_type : ASSAY_TYPE_UNKNOWN;
    if (own != expr->type || own == ASSAY_TYPE_BOOLEAN || (subject.is_cast && !assay_type_is_number(own)))
        subject.field = NULL;
    return subject;
}

static char *spell_literal(const AssayExpr *expr, AssayType type) {
    const bool is_negative = assay_expr_is_call(expr, ASSAY_OP_NEGATE);
    g_auto(AssayArena) arena = {0};
    AssayValue value;

    expr = is_negative ? expr->args[0] : expr;
    if ((expr->kind != ASSAY_EXPR_NUMBER && expr->kind != ASSAY_EXPR_STRING) || assay_has_placeholder(expr->text) ||
        !assay_value_parse_literal(type, assay_text(expr->text), &value) ||
        (type == ASSAY_TYPE_DATETIME && value.time % G_USEC_PER_SEC != 0))
        return NULL;
    if (is_negative)
        value.number.coefficient = -value.number.coefficient;

    char *text = assay_text_dup(assay_value_format(&value, &arena));
    if (type == ASSAY_TYPE_DATETIME) {
        text[strlen("YYYY-MM-DD")] = ' ';
        text[strlen("YYYY-MM-DD hh:mm:ss")] = '\0';
    }
    return text;
}

/* The builder's tests are true for an empty cell. */
static AssayTerm *settle_unknown(AssayTerm *test, const AssayField *field, Unknown unknown) {
    if (!test || !field || unknown == UNKNOWN_IS_TRUE)
        return test;
    return assay_term_join(ASSAY_TERM_AND, assay_term_new((AssayOperator){.kind = ASSAY_TERM_NOT_NULL}, field), test);
}

static bool set_operand(AssayTerm *term, Subject subject, const AssayExpr *operand, const AssayTable *table) {
    const Subject other = find_subject(operand, table);
    const bool is_count = subject.aspect != ASSAY_ASPECT_VALUE;

    if (!other.field) {
        g_auto(AssayArena) arena = {0};
        term->literal = spell_literal(operand, is_count ? ASSAY_TYPE_DECIMAL : subject.type);
        const AssayText text = assay_text(term->literal);
        return term->literal &&
               (!subject.is_lowered || assay_text_equal(text, assay_text_change_case(text, ASSAY_CASE_LOWER, &arena)));
    }
    term->other = other.field;
    if (is_count && other.aspect == ASSAY_ASPECT_VALUE) {
        term->op.against = subject.aspect == ASSAY_ASPECT_LENGTH ? ASSAY_AGAINST_FIELD : ASSAY_AGAINST_NUMBER_FIELD;
        return other.field->type == ASSAY_FIELD_INTEGER && !other.is_cast;
    }
    term->op.against = ASSAY_AGAINST_FIELD;
    return other.type == subject.type && other.aspect == subject.aspect && other.is_lowered == subject.is_lowered &&
           !other.is_cast && other.aspect != ASSAY_ASPECT_LENGTH;
}

static AssayTerm *compare(const AssayExpr *left, AssayOp op, const AssayExpr *right, const AssayTable *table,
                          Unknown unknown) {
    static const AssayOp mirrored[ASSAY_N_OPS] = {
        [ASSAY_OP_EQUAL] = ASSAY_OP_EQUAL,  [ASSAY_OP_NOT_EQUAL] = ASSAY_OP_NOT_EQUAL,
        [ASSAY_OP_LESS] = ASSAY_OP_GREATER, [ASSAY_OP_LESS_EQUAL] = ASSAY_OP_GREATER_EQUAL,
        [ASSAY_OP_GREATER] = ASSAY_OP_LESS, [ASSAY_OP_GREATER_EQUAL] = ASSAY_OP_LESS_EQUAL};
    const Subject subject = find_subject(left, table);
    const bool is_text = subject.type == ASSAY_TYPE_TEXT && subject.aspect == ASSAY_ASPECT_VALUE;

    if (!subject.field)
        return find_subject(right, table).field ? compare(right, mirrored[op], left, table, unknown) : NULL;
    if (is_text && op == ASSAY_OP_NOT_EQUAL)
        return assay_term_join(ASSAY_TERM_NOT, compare(left, ASSAY_OP_EQUAL, right, table, unknown), NULL);

    g_autoptr(AssayTerm) term =
        assay_term_new((AssayOperator){subject.is_lowered ? ASSAY_TERM_EQUALS_ANY_CASE : ASSAY_TERM_COMPARE,
                                       subject.type, subject.aspect, .comparison = op},
                       subject.field);
    if (subject.is_cast || (is_text && op != ASSAY_OP_EQUAL) || !set_operand(term, subject, right, table))
        return NULL;

    const AssayField *other = is_text ? NULL : term->other;
    return settle_unknown(settle_unknown(g_steal_pointer(&term), other, unknown),
                          subject.type == ASSAY_TYPE_TEXT ? NULL : subject.field, unknown);
}

/* Reportnet fills in only the provider's code. */
static bool has_own_parameter(const char *pattern) {
    for (size_t start = 0, end = 0; assay_find_placeholder(pattern, &start, &end); start = end) {
        if (!g_str_has_prefix(pattern + start, "{%R3_"))
            return true;
    }
    return false;
}

static AssayTerm *match(const AssayExpr *expr, const AssayTable *table, Unknown unknown) {
    const Subject subject = find_subject(expr->args[0], table);
    const AssayExpr *pattern = expr->args[1];

    if (!subject.field || subject.is_lowered)
        return NULL;

    g_autoptr(AssayTerm) term = assay_term_new(
        (AssayOperator){.kind = ASSAY_TERM_MATCH, .type = subject.is_cast ? ASSAY_TYPE_DECIMAL : ASSAY_TYPE_TEXT},
        subject.field);
    if (pattern->kind == ASSAY_EXPR_STRING && !has_own_parameter(pattern->text) &&
        !assay_pattern_needs_postgresql(pattern->text)) {
        term->literal = g_strdup(pattern->text);
    } else if (!subject.is_cast && assay_expr_is_call(pattern, ASSAY_OP_COALESCE) && pattern->n_args == 2 &&
               pattern->args[0]->kind == ASSAY_EXPR_FIELD && g_strcmp0(pattern->args[1]->text, "") == 0) {
        term->other = assay_table_field(table, pattern->args[0]->symbol);
        term->op.against = ASSAY_AGAINST_FIELD;
    } else {
        return NULL;
    }
    return settle_unknown(g_steal_pointer(&term), subject.field, unknown);
}

static AssayTerm *translate(const AssayExpr *expr, const AssayTable *table, Unknown unknown);

static AssayTerm *chain(const AssayExpr *expr, size_t first, const AssayTable *table, Unknown unknown) {
    AssayTerm *term = expr->op == ASSAY_OP_IN
                          ? compare(expr->args[0], ASSAY_OP_EQUAL, expr->args[first], table, unknown)
                          : translate(expr->args[first], table, unknown);

    return first + 1 == expr->n_args ? term
                                     : assay_term_join(expr->op == ASSAY_OP_AND ? ASSAY_TERM_AND : ASSAY_TERM_OR, term,
                                                       chain(expr, first + 1, table, unknown));
}

static AssayTerm *negate(AssayTerm *term) {
    if (term && (term->op.kind == ASSAY_TERM_NULL || term->op.kind == ASSAY_TERM_NOT_NULL)) {
        term->op.kind = term->op.kind == ASSAY_TERM_NULL ? ASSAY_TERM_NOT_NULL : ASSAY_TERM_NULL;
        return term;
    }
    if (!term || term->op.kind != ASSAY_TERM_NOT)
        return assay_term_join(ASSAY_TERM_NOT, term, NULL);

    g_autoptr(AssayTerm) outer = term;
    return g_steal_pointer(&outer->args[0]);
}

/* As if it were not negated. */
static AssayTerm *translate_call(const AssayExpr *expr, const AssayTable *table, Unknown unknown) {
    switch (expr->op) {
    case ASSAY_OP_AND:
    case ASSAY_OP_OR:
    case ASSAY_OP_IN:
        return expr->n_args <= LONGEST_CHAIN ? chain(expr, expr->op == ASSAY_OP_IN, table, unknown) : NULL;
    case ASSAY_OP_NOT:
        return negate(translate(expr->args[0], table, !unknown));
    case ASSAY_OP_IS_TRUE:
        return translate(expr->args[0], table, UNKNOWN_IS_FALSE);
    case ASSAY_OP_IS_FALSE:
        return negate(translate(expr->args[0], table, UNKNOWN_IS_TRUE));
    case ASSAY_OP_IS_NULL:
        return expr->args[0]->kind == ASSAY_EXPR_FIELD ? assay_term_new((AssayOperator){.kind = ASSAY_TERM_NULL},
                                                                        assay_table_field(table, expr->args[0]->symbol))
                                                       : NULL;
    case ASSAY_OP_BETWEEN:
        return assay_term_join(ASSAY_TERM_AND,
                               compare(expr->args[0], ASSAY_OP_GREATER_EQUAL, expr->args[1], table, unknown),
                               compare(expr->args[0], ASSAY_OP_LESS_EQUAL, expr->args[2], table, unknown));
    case ASSAY_OP_MATCHES:
        return match(expr, table, unknown);
    default:
        return expr->op >= ASSAY_OP_EQUAL && expr->op <= ASSAY_OP_GREATER_EQUAL
                   ? compare(expr->args[0], expr->op, expr->args[1], table, unknown)
                   : NULL;
    }
}

static AssayTerm *translate(const AssayExpr *expr, const AssayTable *table, Unknown unknown) {
    if (expr->kind != ASSAY_EXPR_CALL)
        return NULL;
    return expr->negated ? negate(translate_call(expr, table, !unknown)) : translate_call(expr, table, unknown);
}

AssayTerm *assay_term_of_conditions(const AssayExpr *when, const AssayExpr *check, const AssayTable *table) {
    AssayTerm *term = translate(check, table, UNKNOWN_IS_TRUE);

    return when ? assay_term_join(ASSAY_TERM_IF, translate(when, table, UNKNOWN_IS_FALSE), term) : term;
}

bool assay_term_fits_field(const AssayTerm *term, const AssayField *field) {
    if (!term)
        return true;
    return assay_term_is_logic(term) ? term->op.kind != ASSAY_TERM_IF && assay_term_fits_field(term->args[0], field) &&
                                           assay_term_fits_field(term->args[1], field)
                                     : term->field == field && !term->other;
}
