/* A condition as a tree. It is parsed from text, checked against a scope, printed back as text,
 * and lowered into a program (program.h) to be computed. */
#pragma once

#include "base/name-index.h"
#include "lang/functions.h"
#include "lang/problem.h"

#define ASSAY_MAX_EXPR_DEPTH 250

typedef enum {
    ASSAY_EXPR_NULL,
    ASSAY_EXPR_BOOLEAN, /* text: "true" or "false" */
    ASSAY_EXPR_NUMBER,
    ASSAY_EXPR_STRING, /* takes the type that its place needs, and may hold {%NAME%} */
    ASSAY_EXPR_FIELD,
    ASSAY_EXPR_PARAMETER,
    ASSAY_EXPR_CALL,
} AssayExprKind;

typedef struct {
    const char *name;
    AssayType type;
} AssaySymbol;

/* What PostgreSQL would take a whole number for. Dividing drops the fraction unless one is numeric, as fields are. */
typedef enum { ASSAY_INTEGER_INT, ASSAY_INTEGER_BIGINT, ASSAY_INTEGER_NUMERIC } AssayIntegerKind;

typedef struct AssayExpr AssayExpr;

/* See sql/query.h. */
typedef struct AssayAggregation AssayAggregation;
typedef struct AssayFrom AssayFrom;
typedef struct AssayQuery AssayQuery;

struct AssayExpr {
    AssayExprKind kind;
    char *text; /* a literal's value or a name */
    AssayOp op;
    bool negated; /* NOT IN, IS NOT NULL and the like */
    AssayType cast_to;
    AssayExpr **args;
    size_t n_args;
    AssaySpan span;

    /* Set by assay_expr_check(). */
    AssayType type;
    AssayType wanted; /* what its parent converts it to */
    size_t symbol;    /* a field's or parameter's place in the scope, or its column in `from` */

    /* Only in SQL. */
    char *qualifier; /* the table's name before a field's */
    AssayFrom *from;
    AssayQuery *query;
    AssayAggregation *aggregation;
    AssayIntegerKind integer_kind;
    const AssaySymbol *named_after; /* for a name that stands for an output: the field whose name that has */
};

/* The names that a condition may use. */
typedef struct {
    const char *table; /* NULL for a rule about parameters alone */
    const AssaySymbol *fields;
    size_t n_fields;
    const AssaySymbol *parameters;
    size_t n_parameters;
    bool sees_ill_typed;         /* as the profile says */
    const AssayNameIndex *index; /* of the fields; may be NULL */
} AssayScope;

static inline bool assay_expr_is_call(const AssayExpr *expr, AssayOp op) {
    return expr->kind == ASSAY_EXPR_CALL && expr->op == op;
}

AssayExpr *assay_expr_new_leaf(AssayExprKind kind, const char *text);
AssayExpr *assay_expr_new_call(AssayOp op);

/* Takes over the arguments, of which the second may be NULL. */
AssayExpr *assay_expr_new_call_on(AssayOp op, AssayExpr *first, AssayExpr *second);

/* Takes over an AND or OR, which needs two arguments, and gives what stands for it if it has fewer. Takes NULL. */
AssayExpr *assay_expr_close_group(AssayExpr *group);

/* Takes over the argument, and widens the span to hold it. */
void assay_expr_add(AssayExpr *call, AssayExpr *arg);
AssayExpr *assay_expr_copy(const AssayExpr *expr);
void assay_expr_free(AssayExpr *expr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayExpr, assay_expr_free)

/* Whether both say the same, wherever they stood in their sources. */
bool assay_expr_equal(const AssayExpr *a, const AssayExpr *b);

/* Visits the tree's nodes, each parent before its arguments. It stays out of sub-selects. */
typedef void (*AssayExprVisitor)(const AssayExpr *expr, void *data);
void assay_expr_walk(const AssayExpr *expr, AssayExprVisitor visit, void *data);

/* Whether any of those nodes passes a test. */
typedef bool (*AssayExprTest)(const AssayExpr *expr, const void *data);
bool assay_expr_any(const AssayExpr *expr, AssayExprTest test, const void *data);
bool assay_expr_has_sub_select(const AssayExpr *expr);

/* What an argument of CASE is there for. */
typedef enum { ASSAY_CASE_SUBJECT, ASSAY_CASE_WHEN, ASSAY_CASE_THEN, ASSAY_CASE_ELSE } AssayCaseRole;
AssayCaseRole assay_expr_case_role(const AssayExpr *expr, size_t position);

/* expr-parse.c. Bracketed groups of AND and OR stay nodes of their own. */
AssayExpr *assay_expr_parse(const char *source, AssayProblem *problem);

/* expr-check.c. Resolves names and sets types; the whole must be true or false. */
bool assay_expr_check(AssayExpr *expr, const AssayScope *scope, AssayProblem *problem);

/* The index may be NULL. */
bool assay_symbols_find(const AssaySymbol *symbols, size_t count, const AssayNameIndex *index, const char *name,
                        size_t *place);

/* A field's place in the scope, with or without the table's name before it. */
bool assay_scope_find_field(const AssayScope *scope, const char *name, size_t *field);
bool assay_scope_find_parameter(const AssayScope *scope, const char *name, size_t *parameter);

/* expr-print.c. The text parses back to an equal tree. */
char *assay_expr_print(const AssayExpr *expr);

/* expr-rename.c. Rewrites the names of scope `from` as those in the same places of `to`, and keeps
 * all else as typed. A source that does not parse stays as it is. */
char *assay_condition_rename(const char *source, const AssayScope *from, const AssayScope *to);
