/* A checked tree -> a program's nodes. */
#include "base/calendar.h"
#include "base/error.h"
#include "base/names.h"
#include "lang/program-private.h"

/* After a problem, lowering goes on with a null in the place, so no step needs to look for one. */
typedef struct {
    AssayProgram *program;
    AssayProblem *problem;
    AssayResolver resolve; /* NULL in a condition */
    void *data;
    bool failed;
} Lowering;

/* Inside a pattern, `escape` is the character that keeps a parameter's value literal; elsewhere it is 0. */
static const AssayNode *lower(Lowering *lowering, const AssayExpr *expr, char escape);

static const AssayNode *null_of(Lowering *lowering, AssayType type) {
    return assay_program_constant(
        lowering->program, (AssayValue){.type = type == ASSAY_TYPE_UNKNOWN ? ASSAY_TYPE_TEXT : type, .is_null = true});
}

static const AssayNode *text_of(Lowering *lowering, AssayText text) {
    return assay_program_constant(lowering->program, (AssayValue){.type = ASSAY_TYPE_TEXT, .text = text});
}

static const AssayNode *call1(Lowering *lowering, AssayOp op, AssayType type, const AssayNode *a) {
    return assay_program_call(lowering->program, op, type, &a, 1, NULL);
}

static const AssayNode *call2(Lowering *lowering, AssayOp op, AssayType type, const AssayNode *a, const AssayNode *b) {
    return assay_program_call(lowering->program, op, type, (const AssayNode *[]){a, b}, 2, NULL);
}

static const AssayNode *or_empty(Lowering *lowering, const AssayNode *node) {
    if (node->type != ASSAY_TYPE_TEXT || lowering->resolve)
        return node;
    if (node->kind == ASSAY_NODE_CONSTANT)
        return text_of(lowering, node->constant.text);
    return call1(lowering, ASSAY_OP_OR_EMPTY, ASSAY_TYPE_TEXT, node);
}

static const AssayNode *equals(Lowering *lowering, const AssayNode *a, const AssayNode *b) {
    return call2(lowering, ASSAY_OP_EQUAL, ASSAY_TYPE_BOOLEAN, or_empty(lowering, a), or_empty(lowering, b));
}

static const AssayNode *lower_literal(Lowering *lowering, const AssayExpr *expr, char escape) {
    AssayProgram *program = lowering->program;
    const AssayType type = expr->kind == ASSAY_EXPR_STRING   ? expr->wanted
                           : expr->kind == ASSAY_EXPR_NUMBER ? ASSAY_TYPE_DECIMAL
                                                             : expr->type;
    g_autoptr(GString) text = g_string_new(NULL);
    size_t copied = 0;
    AssayValue value;

    for (size_t start = 0, end = 0, place = 0; assay_find_placeholder(expr->text, &start, &end); copied = start = end) {
        g_autofree char *name = assay_placeholder_name(expr->text, start, end);
        assay_scope_find_parameter(program->scope, name, &place);
        const AssayText filling = assay_value_format(&program->parameters[place], &program->arena);
        assay_text_append(text, (AssayText){expr->text + copied, start - copied});
        assay_text_append(text, escape ? assay_pattern_quote(filling, escape, &program->arena) : filling);
    }
    g_string_append(text, expr->text + copied);

    if (!assay_value_parse_literal(type, assay_text_of_buffer(text), &value)) {
        g_autofree char *shown = assay_text_excerpt(assay_text_of_buffer(text), 60);
        assay_problem_set(lowering->problem, expr->span, _("With its parameters this reads “%s”, which is not %s."),
                          shown, assay_type_describe(type));
        lowering->failed = true;
        return null_of(lowering, type);
    }
    if (expr->kind == ASSAY_EXPR_NUMBER)
        value.type = expr->type;
    return assay_program_constant(program, value);
}

static const AssayNode *lower_in(Lowering *lowering, const AssayNode *const *args, size_t n_args) {
    g_autofree const AssayNode **listed = g_new(const AssayNode *, n_args);
    g_autofree const AssayNode **tests = g_new(const AssayNode *, n_args);
    size_t n_listed = 0;
    size_t n_tests = 0;

    listed[n_listed++] = args[0];
    for (size_t i = 1; i < n_args; i++) {
        const AssayValue *value = &args[i]->constant;
        if (args[i]->kind == ASSAY_NODE_CONSTANT && !value->is_null &&
            (value->type != ASSAY_TYPE_DECIMAL || value->number.lost_digits == 0))
            listed[n_listed++] = args[i];
        else
            tests[n_tests++] = call2(lowering, ASSAY_OP_EQUAL, ASSAY_TYPE_BOOLEAN, args[0], args[i]);
    }
    if (n_listed > 1)
        tests[n_tests++] = assay_program_call(lowering->program, n_listed == 2 ? ASSAY_OP_EQUAL : ASSAY_OP_IN,
                                              ASSAY_TYPE_BOOLEAN, listed, n_listed, NULL);
    return n_tests == 1 ? tests[0]
                        : assay_program_call(lowering->program, ASSAY_OP_OR, ASSAY_TYPE_BOOLEAN, tests, n_tests, NULL);
}

static const AssayNode *lower_case_of(Lowering *lowering, const AssayExpr *expr, const AssayNode **args) {
    for (size_t i = 1; i < expr->n_args; i++) {
        if (assay_expr_case_role(expr, i) == ASSAY_CASE_WHEN)
            args[i] = equals(lowering, args[0], args[i]);
    }
    return assay_program_call(lowering->program, ASSAY_OP_CASE, expr->type, args + 1, expr->n_args - 1, NULL);
}

/* Whether an argument's text goes into the result with its special characters as they are. */
static bool passes_through(const AssayExpr *expr, size_t position) {
    switch (expr->op) {
    case ASSAY_OP_CASE:
    case ASSAY_OP_CASE_OF:
        return assay_expr_case_role(expr, position) >= ASSAY_CASE_THEN;
    case ASSAY_OP_JOIN_TEXT:
    case ASSAY_OP_CONCAT:
    case ASSAY_OP_COALESCE:
    case ASSAY_OP_LOWER:
    case ASSAY_OP_UPPER:
        return true;
    default:
        return false;
    }
}

static char escape_for(const AssayExpr *expr, size_t position, char outer) {
    if (assay_function(expr->op)->pattern != ASSAY_PATTERN_NONE && position == 1)
        return *(expr->n_args > 2 && assay_function_takes_escape(assay_function(expr->op)) ? expr->args[2]->text
                                                                                           : "\\");
    return (char)(passes_through(expr, position) ? outer : 0);
}

/* In terms of the cast itself, which a rule that asks usually goes on to make. */
static const AssayNode *lower_can_cast(Lowering *lowering, const AssayNode *text, AssayType type) {
    /* In a condition, a cell that failed its type is not null, and yet must stay unknown. */
    const AssayNode *is_filled = lowering->resolve ? call1(lowering, ASSAY_OP_NOT, ASSAY_TYPE_BOOLEAN,
                                                           call1(lowering, ASSAY_OP_IS_NULL, ASSAY_TYPE_BOOLEAN, text))
                                                   : call2(lowering, ASSAY_OP_EQUAL, ASSAY_TYPE_BOOLEAN, text, text);
    const AssayNode *fails =
        call1(lowering, ASSAY_OP_IS_NULL, ASSAY_TYPE_BOOLEAN, call1(lowering, ASSAY_OP_CAST, type, text));

    return call2(lowering, ASSAY_OP_CASE, ASSAY_TYPE_BOOLEAN, is_filled,
                 call1(lowering, ASSAY_OP_NOT, ASSAY_TYPE_BOOLEAN, fails));
}

static const AssayNode *lower_call(Lowering *lowering, const AssayExpr *expr, char escape) {
    AssayProgram *program = lowering->program;
    g_autofree const AssayNode **args = g_new0(const AssayNode *, MAX(expr->n_args, 3));
    g_autoptr(GError) error = NULL;

    for (size_t i = 0; i < expr->n_args; i++) {
        args[i] = lower(lowering, expr->args[i], escape_for(expr, i, escape));
        if (assay_function(expr->op)->null_text_is_empty)
            args[i] = or_empty(lowering, args[i]);
    }

    switch (expr->op) {
    case ASSAY_OP_BETWEEN:
        return call2(lowering, ASSAY_OP_AND, ASSAY_TYPE_BOOLEAN,
                     call2(lowering, ASSAY_OP_GREATER_EQUAL, ASSAY_TYPE_BOOLEAN, args[0], args[1]),
                     call2(lowering, ASSAY_OP_LESS_EQUAL, ASSAY_TYPE_BOOLEAN, args[0], args[2]));
    case ASSAY_OP_IN:
        return lower_in(lowering, args, expr->n_args);
    case ASSAY_OP_CASE_OF:
        return lower_case_of(lowering, expr, args);
    case ASSAY_OP_ISNUMERIC:
    case ASSAY_OP_ISDATE:
        return lower_can_cast(lowering, args[0], expr->op == ASSAY_OP_ISDATE ? ASSAY_TYPE_DATE : ASSAY_TYPE_DECIMAL);
    case ASSAY_OP_CAST:
        if (args[0]->type != expr->type)
            args[0] = call1(lowering, ASSAY_OP_CAST, expr->type, args[0]);
        if (expr->n_args == 1)
            return args[0];
        break;
    case ASSAY_OP_CURRENT_DATE:
    case ASSAY_OP_NOW:
        if (program->now == ASSAY_NOW_UNKNOWN)
            break;
        return assay_program_constant(
            program, (AssayValue){expr->type, .time = expr->op == ASSAY_OP_NOW ? program->now
                                                                               : assay_datetime_to_days(program->now)});
    default:
        break;
    }

    const AssayNode *node = assay_program_call(program, expr->op, expr->type, args, expr->n_args, &error);
    if (node)
        return node;
    assay_problem_set(lowering->problem, expr->args[1]->span, "%s", error->message);
    lowering->failed = true;
    return null_of(lowering, expr->type);
}

static bool is_from_parameter(const AssayExpr *expr, G_GNUC_UNUSED const void *data) {
    return expr->kind == ASSAY_EXPR_PARAMETER || (expr->kind == ASSAY_EXPR_STRING && assay_has_placeholder(expr->text));
}

/* What a parameter helped to compute stands in a pattern for itself, as the parameter would. */
static bool must_be_quoted_whole(const AssayExpr *expr) {
    if (expr->kind == ASSAY_EXPR_STRING ||
        (expr->kind == ASSAY_EXPR_CALL && expr->type == ASSAY_TYPE_TEXT && passes_through(expr, expr->n_args - 1)))
        return false;
    return assay_expr_any(expr, is_from_parameter, NULL);
}

static const AssayNode *lower_as_it_is(Lowering *lowering, const AssayExpr *expr, char escape) {
    if (lowering->resolve && (expr->from || expr->query || expr->aggregation))
        return lowering->resolve(expr, lowering->data);

    const bool sees_ill_typed = !lowering->resolve && lowering->program->scope->sees_ill_typed;
    if (sees_ill_typed && expr->kind == ASSAY_EXPR_CALL && expr->op == ASSAY_OP_CAST && expr->type == ASSAY_TYPE_TEXT &&
        expr->n_args == 1 && expr->args[0]->kind == ASSAY_EXPR_FIELD)
        return assay_program_leaf(lowering->program, ASSAY_NODE_FIELD_TEXT, ASSAY_TYPE_TEXT, expr->args[0]->symbol);
    switch (expr->kind) {
    case ASSAY_EXPR_NULL:
        return null_of(lowering, expr->wanted);
    case ASSAY_EXPR_FIELD:
        return assay_program_leaf(lowering->program, sees_ill_typed ? ASSAY_NODE_OPERAND : ASSAY_NODE_FIELD, expr->type,
                                  expr->symbol);
    case ASSAY_EXPR_PARAMETER:
        return assay_program_constant(lowering->program, lowering->program->parameters[expr->symbol]);
    case ASSAY_EXPR_CALL: {
        const AssayNode *node = lower_call(lowering, expr, escape);
        return expr->negated ? call1(lowering, ASSAY_OP_NOT, ASSAY_TYPE_BOOLEAN, node) : node;
    }
    default:
        return lower_literal(lowering, expr, escape);
    }
}

static const AssayNode *lower(Lowering *lowering, const AssayExpr *expr, char escape) {
    const bool quote_whole = escape && must_be_quoted_whole(expr);
    const AssayNode *node = lower_as_it_is(lowering, expr, (char)(quote_whole ? 0 : escape));

    /* The engine has one form for whole and decimal numbers, but a database has two. */
    if (node->type != expr->wanted && expr->wanted != ASSAY_TYPE_UNKNOWN &&
        (lowering->resolve || !assay_type_is_number(expr->wanted)))
        node = call1(lowering, ASSAY_OP_CAST, expr->wanted, node);
    return quote_whole ? call2(lowering, ASSAY_OP_QUOTE_PATTERN, ASSAY_TYPE_TEXT, node,
                               text_of(lowering, (AssayText){&escape, 1}))
                       : node;
}

const AssayNode *assay_program_add(AssayProgram *program, const AssayExpr *checked, AssayProblem *problem) {
    Lowering lowering = {program, problem};
    const AssayNode *root = lower(&lowering, checked, 0);

    assay_program_note_use(program, root);
    return lowering.failed ? NULL : root;
}

const AssayNode *assay_program_add_sql(AssayProgram *program, const AssayExpr *checked, AssayResolver resolve,
                                       void *data, AssayProblem *problem) {
    Lowering lowering = {program, problem, resolve, data, false};
    const AssayNode *root = lower(&lowering, checked, 0);

    return lowering.failed ? NULL : root;
}
