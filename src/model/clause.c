#include "model/clause.h"

#include "base/error.h"
#include "base/names.h"

static const struct {
    const char *title;
    AssayOp op;
} aspects[ASSAY_N_ASPECTS] = {
    {N_("value"), ASSAY_N_OPS},    {N_("length"), ASSAY_OP_LENGTH}, {N_("year"), ASSAY_OP_YEAR},
    {N_("month"), ASSAY_OP_MONTH}, {N_("day"), ASSAY_OP_DAY},
};

typedef enum { FITS_ALL, FITS_ORDERED, FITS_NOT_BOOLEAN, FITS_TEXT, FITS_VALUE } Fit;

static const struct {
    AssayOp op;
    bool negated;
    unsigned n_operands;
    Fit fit;
    const char *title;
    const char *time_title;
} tests[ASSAY_N_TESTS] = {
    {ASSAY_OP_EQUAL, false, 1, FITS_ALL, N_("is")},
    {ASSAY_OP_NOT_EQUAL, false, 1, FITS_ALL, N_("is not")},
    {ASSAY_OP_GREATER, false, 1, FITS_ORDERED, N_("is more than"), N_("is after")},
    {ASSAY_OP_GREATER_EQUAL, false, 1, FITS_ORDERED, N_("is at least"), N_("is on or after")},
    {ASSAY_OP_LESS, false, 1, FITS_ORDERED, N_("is less than"), N_("is before")},
    {ASSAY_OP_LESS_EQUAL, false, 1, FITS_ORDERED, N_("is at most"), N_("is on or before")},
    {ASSAY_OP_BETWEEN, false, 2, FITS_ORDERED, N_("is between")},
    {ASSAY_OP_BETWEEN, true, 2, FITS_ORDERED, N_("is not between")},
    {ASSAY_OP_IN, false, 1, FITS_NOT_BOOLEAN, N_("is one of")},
    {ASSAY_OP_IN, true, 1, FITS_NOT_BOOLEAN, N_("is none of")},
    {ASSAY_OP_STRPOS, false, 1, FITS_TEXT, N_("contains")},
    {ASSAY_OP_STRPOS, true, 1, FITS_TEXT, N_("does not contain")},
    {ASSAY_OP_MATCHES, false, 1, FITS_TEXT, N_("matches")},
    {ASSAY_OP_MATCHES, true, 1, FITS_TEXT, N_("does not match")},
    {ASSAY_OP_STARTS_WITH, false, 1, FITS_TEXT, N_("starts with")},
    {ASSAY_OP_ENDS_WITH, false, 1, FITS_TEXT, N_("ends with")},
    {ASSAY_OP_IS_NULL, false, 0, FITS_VALUE, N_("is empty")},
    {ASSAY_OP_IS_NULL, true, 0, FITS_VALUE, N_("is not empty")},
};

const char *assay_aspect_title(AssayAspect aspect) {
    return _(aspects[aspect].title);
}

const char *assay_test_title(AssayTest test, AssayType tested_type) {
    return _(assay_type_is_time(tested_type) && tests[test].time_title ? tests[test].time_title : tests[test].title);
}

unsigned assay_test_count_operands(AssayTest test) {
    return tests[test].n_operands;
}

bool assay_test_takes_list(AssayTest test) {
    return tests[test].op == ASSAY_OP_IN;
}

bool assay_aspect_fits(AssayAspect aspect, AssayType field_type) {
    return aspect == ASSAY_ASPECT_VALUE ||
           (aspect == ASSAY_ASPECT_LENGTH ? field_type == ASSAY_TYPE_TEXT : assay_type_is_time(field_type));
}

bool assay_test_fits(AssayTest test, AssayAspect aspect, AssayType tested_type) {
    switch (tests[test].fit) {
    case FITS_ORDERED:
        return assay_type_is_number(tested_type) || assay_type_is_time(tested_type);
    case FITS_NOT_BOOLEAN:
        return tested_type != ASSAY_TYPE_BOOLEAN;
    case FITS_TEXT:
        return tested_type == ASSAY_TYPE_TEXT;
    case FITS_VALUE:
        return aspect == ASSAY_ASPECT_VALUE;
    default:
        return true;
    }
}

static AssayType type_of(const char *field, const AssayScope *scope) {
    size_t place = 0;
    return field && assay_scope_find_field(scope, field, &place) ? scope->fields[place].type : ASSAY_TYPE_UNKNOWN;
}

AssayType assay_clause_field_type(const AssayClause *clause, const AssayScope *scope) {
    return type_of(clause->field, scope);
}

AssayType assay_clause_tested_type(const AssayClause *clause, const AssayScope *scope) {
    return clause->aspect == ASSAY_ASPECT_VALUE ? type_of(clause->field, scope) : ASSAY_TYPE_INTEGER;
}

void assay_clause_settle(AssayClause *clause, const AssayScope *scope) {
    if (!assay_aspect_fits(clause->aspect, type_of(clause->field, scope)))
        clause->aspect = ASSAY_ASPECT_VALUE;
    if (!assay_test_fits(clause->test, clause->aspect, assay_clause_tested_type(clause, scope)))
        clause->test = ASSAY_TEST_EQUAL;
    if (clause->with_fields && assay_test_takes_list(clause->test)) {
        clause->with_fields = false;
        g_clear_pointer(&clause->operands[0], g_free);
        g_clear_pointer(&clause->operands[1], g_free);
    }
}

static AssayExpr *wrap(AssayOp op, AssayExpr *inner) {
    AssayExpr *call = assay_expr_new_call(op);

    assay_expr_add(call, inner);
    return call;
}

static AssayExpr *field_expr(const char *name, AssayAspect aspect) {
    AssayExpr *field = assay_expr_new_leaf(ASSAY_EXPR_FIELD, name);
    return aspect == ASSAY_ASPECT_VALUE ? field : wrap(aspects[aspect].op, field);
}

char *assay_tidy_typed_value(const char *typed, bool is_number) {
    char *text = assay_text_dup(assay_text_trim(assay_text(typed)));
    const size_t length = strlen(text);

    if (is_number && g_regex_match_simple("^-?(0,[0-9]+|[0-9]+,([0-9]{1,2}|[0-9]{4,}))$", text, 0, 0))
        return g_strdelimit(text, ",", '.');
    if (length > 2 && (*text == '\'' || *text == '"') && strchr(text + 1, *text) == text + length - 1) {
        memmove(text, text + 1, length - 2);
        text[length - 2] = '\0';
    }
    return text;
}

/* What is no value of the type becomes a string, so that the checker names it. */
static AssayExpr *value_expr(const char *typed, AssayType type) {
    g_autofree char *trimmed = assay_tidy_typed_value(typed, assay_type_is_number(type));
    size_t start = 0;
    size_t end = 0;
    bool truth = false;

    if (assay_find_placeholder(trimmed, &start, &end) && start == 0 && trimmed[end] == '\0') {
        g_autofree char *name = assay_placeholder_name(trimmed, start, end);
        return assay_expr_new_leaf(ASSAY_EXPR_PARAMETER, name);
    }
    if (assay_type_is_number(type) &&
        g_regex_match_simple("^-?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]+)?$", trimmed, 0, 0))
        return assay_expr_new_leaf(ASSAY_EXPR_NUMBER, trimmed);
    if (type == ASSAY_TYPE_BOOLEAN && assay_boolean_parse(assay_text(trimmed), &truth))
        return assay_expr_new_leaf(ASSAY_EXPR_BOOLEAN, truth ? "true" : "false");
    return assay_expr_new_leaf(ASSAY_EXPR_STRING, trimmed);
}

/* Another field is seen in the same aspect where it has that, as in year(a) = year(b). */
static void add_operand(AssayExpr *call, const AssayClause *clause, const char *operand, const AssayScope *scope) {
    const AssayType type = assay_clause_tested_type(clause, scope);

    if (clause->with_fields && *operand) {
        const bool has_aspect = assay_aspect_fits(clause->aspect, type_of(operand, scope));
        assay_expr_add(call, field_expr(operand, has_aspect ? clause->aspect : ASSAY_ASPECT_VALUE));
        return;
    }
    g_auto(GStrv) items = assay_test_takes_list(clause->test) ? g_strsplit_set(operand, ",;\t\r\n", -1) : NULL;
    for (GStrv item = items; item && *item; item++) {
        if (assay_text_trim(assay_text(*item)).length > 0)
            assay_expr_add(call, value_expr(*item, type));
    }
    if (!items || call->n_args == 1)
        assay_expr_add(call, value_expr(operand, type));
}

static AssayExpr *test_expr(const AssayClause *clause, const AssayScope *scope) {
    AssayExpr *call = wrap(tests[clause->test].op, field_expr(clause->field, clause->aspect));

    for (unsigned i = 0; i < tests[clause->test].n_operands; i++)
        add_operand(call, clause, clause->operands[i] ? clause->operands[i] : "", scope);
    if (call->op == ASSAY_OP_STRPOS) {
        AssayExpr *comparison = wrap(tests[clause->test].negated ? ASSAY_OP_EQUAL : ASSAY_OP_GREATER, call);
        assay_expr_add(comparison, assay_expr_new_leaf(ASSAY_EXPR_NUMBER, "0"));
        return comparison;
    }
    if (tests[clause->test].negated && !assay_function(call->op)->negated_name)
        return wrap(ASSAY_OP_NOT, call);
    call->negated = tests[clause->test].negated;
    return call;
}

static bool is_group(const AssayExpr *expr) {
    return assay_expr_is_call(expr, ASSAY_OP_AND) || assay_expr_is_call(expr, ASSAY_OP_OR);
}

/* The leaf that a row would show for a side of a test, or NULL. */
static const AssayExpr *leaf_of(const AssayExpr *expr, AssayAspect *aspect) {
    for (*aspect = ASSAY_N_ASPECTS - 1; *aspect > ASSAY_ASPECT_VALUE; --*aspect) {
        if (assay_expr_is_call(expr, aspects[*aspect].op) && expr->n_args == 1) {
            expr = expr->args[0];
            break;
        }
    }
    return expr->kind == ASSAY_EXPR_CALL || expr->kind == ASSAY_EXPR_NULL ? NULL : expr;
}

static bool read_operands(AssayClause *clause, const AssayExpr *call) {
    g_autoptr(GString) text = g_string_new(NULL);
    const bool is_list = assay_test_takes_list(clause->test);

    for (size_t i = 1; i < call->n_args; i++) {
        AssayAspect aspect = ASSAY_ASPECT_VALUE;
        const AssayExpr *leaf = leaf_of(call->args[i], &aspect);
        if (!leaf || (!is_list && i > G_N_ELEMENTS(clause->operands)))
            return false;
        clause->with_fields = leaf->kind == ASSAY_EXPR_FIELD && !is_list;
        g_string_append(text, text->len > 0 ? ", " : "");
        g_string_append_printf(text, leaf->kind == ASSAY_EXPR_PARAMETER ? "{%%%s%%}" : "%s", leaf->text);
        if (!is_list || i + 1 == call->n_args) {
            clause->operands[is_list ? 0 : i - 1] = g_strdup(text->str);
            g_string_truncate(text, 0);
        }
    }
    return true;
}

/* NULL unless a row says exactly the same. */
static AssayClause *read_test(const AssayExpr *expr, const AssayScope *scope) {
    g_autoptr(AssayClause) clause = assay_clause_new(ASSAY_CLAUSE_TEST);
    const bool is_wrapped = assay_expr_is_call(expr, ASSAY_OP_NOT) ||
                            (expr->n_args > 0 && assay_expr_is_call(expr->args[0], ASSAY_OP_STRPOS));
    const AssayExpr *call = is_wrapped ? expr->args[0] : expr;
    const bool negated = call->negated != (is_wrapped && expr->op != ASSAY_OP_GREATER);

    while (clause->test < ASSAY_N_TESTS &&
           !(assay_expr_is_call(call, tests[clause->test].op) && tests[clause->test].negated == negated))
        clause->test++;
    const AssayExpr *subject =
        clause->test < ASSAY_N_TESTS && call->n_args > 0 ? leaf_of(call->args[0], &clause->aspect) : NULL;
    if (!subject || subject->kind != ASSAY_EXPR_FIELD || !read_operands(clause, call))
        return NULL;
    clause->field = g_strdup(subject->text);
    assay_clause_settle(clause, scope);

    g_autoptr(AssayExpr) again = test_expr(clause, scope);
    return assay_expr_equal(expr, again) && assay_clause_is_complete(clause) ? g_steal_pointer(&clause) : NULL;
}

static AssayClause *new_formula(char *text) {
    AssayClause *clause = assay_clause_new(ASSAY_CLAUSE_FORMULA);

    clause->formula = text;
    return clause;
}

static AssayClause *read_clause(const AssayExpr *expr, const AssayScope *scope) {
    if (!is_group(expr)) {
        AssayClause *test = read_test(expr, scope);
        return test ? test : new_formula(assay_expr_print(expr));
    }

    AssayClause *group = assay_clause_new(ASSAY_CLAUSE_GROUP);
    group->is_or = expr->op == ASSAY_OP_OR;
    for (size_t i = 0; i < expr->n_args; i++)
        assay_clause_append(group, read_clause(expr->args[i], scope));
    return group;
}

static size_t count_comment_marks(const char *text) {
    size_t count = 0;

    for (; *text; text++)
        count += (text[0] == '-' && text[1] == '-') || (text[0] == '/' && text[1] == '*');
    return count;
}

static bool has_comment(const char *source, const AssayExpr *expr) {
    g_autofree char *printed = assay_expr_print(expr);
    return count_comment_marks(source) > count_comment_marks(printed);
}

AssayClause *assay_clause_parse(const char *source, const AssayScope *scope) {
    const bool is_blank = assay_text_trim(assay_text(source)).length == 0;
    g_autoptr(AssayExpr) expr = is_blank ? NULL : assay_expr_parse(source, NULL);

    if (!is_blank && !expr)
        return NULL;
    AssayClause *clause = is_blank                    ? assay_clause_new(ASSAY_CLAUSE_TEST)
                          : has_comment(source, expr) ? new_formula(g_strdup(source))
                                                      : read_clause(expr, scope);
    if (clause->kind == ASSAY_CLAUSE_GROUP)
        return clause;
    AssayClause *root = assay_clause_new(ASSAY_CLAUSE_GROUP);
    assay_clause_append(root, clause);
    return root;
}

static char *print_member(const AssayClause *member, const AssayScope *scope, bool has_company) {
    g_autofree char *text = assay_clause_print(member, scope);

    if (!*text || !has_company || member->kind == ASSAY_CLAUSE_TEST)
        return g_steal_pointer(&text);
    g_autoptr(AssayExpr) expr = assay_expr_parse(text, NULL);
    const bool is_commented = expr && has_comment(text, expr);
    return expr && !is_group(expr) && !is_commented ? g_steal_pointer(&text)
                                                    : g_strconcat("(", text, is_commented ? "\n)" : ")", NULL);
}

char *assay_clause_print(const AssayClause *clause, const AssayScope *scope) {
    if (clause->kind == ASSAY_CLAUSE_FORMULA)
        return assay_text_dup(assay_text_trim(assay_text(clause->formula)));
    if (clause->kind == ASSAY_CLAUSE_TEST) {
        g_autoptr(AssayExpr) expr = clause->field && assay_clause_is_complete(clause) ? test_expr(clause, scope) : NULL;
        return expr ? assay_expr_print(expr) : g_strdup("");
    }

    GString *out = g_string_new(NULL);
    for (guint i = 0; i < clause->members->len; i++) {
        g_autofree char *text = print_member(clause->members->pdata[i], scope, clause->members->len > 1);
        if (*text && out->len > 0)
            g_string_append(out, clause->is_or ? " OR " : " AND ");
        g_string_append(out, text);
    }
    return g_string_free(out, FALSE);
}

bool assay_clause_is_complete(const AssayClause *clause) {
    for (guint i = 0; i < clause->members->len; i++) {
        if (!assay_clause_is_complete(clause->members->pdata[i]))
            return false;
    }
    for (unsigned i = 0; clause->kind == ASSAY_CLAUSE_TEST && i < tests[clause->test].n_operands; i++) {
        if ((assay_text_trim(assay_text(clause->operands[i])).length > 0) != (clause->field != NULL))
            return false;
    }
    return true;
}
