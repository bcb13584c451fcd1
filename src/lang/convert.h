/* What the files that turn PostgreSQL's raw tree into Assay's have in common.
 * A function that gives NULL or false has set the problem. */
#pragma once

#include "lang/sql/query.h"
#include "lang/syntax.h"

/* The SELECT that is being converted. */
typedef struct {
    const PgQuery__SelectStmt *raw;
    AssayQuery *query;
    bool in_outputs;
} AssaySelectSite;

typedef struct {
    const AssaySyntax *syntax;
    AssayProblem *problem;
    AssaySpan last_seen;       /* for nodes that have no location */
    AssayStatement *statement; /* NULL in a condition */
    AssaySelectSite select;
    unsigned depth;
    unsigned n_nodes;
} AssayConverter;

/* expr-parse.c */
AssayExpr *assay_convert(AssayConverter *converter, const PgQuery__Node *node);
AssaySpan assay_convert_span(AssayConverter *converter, int32_t location);
AssayExpr *assay_convert_leaf(AssayConverter *converter, AssayExprKind kind, const char *text, int32_t location);
AssayExpr *assay_convert_call(AssayConverter *converter, AssayOp op, bool negated, int32_t location);

/* Says that something is not supported. Always NULL. */
AssayExpr *assay_convert_refuse(AssayConverter *converter, int32_t location, const char *what);

/* Counts a level of nesting; the caller takes it off again. */
bool assay_convert_descend(AssayConverter *converter);

/* Each adds arguments to a call. On failure the call is freed; a NULL call passes through. */
AssayExpr *assay_convert_join(AssayExpr *call, AssayExpr *arg);
AssayExpr *assay_convert_with(AssayConverter *converter, AssayExpr *call, const PgQuery__Node *node_or_list);
AssayExpr *assay_convert_with_all(AssayConverter *converter, AssayExpr *call, PgQuery__Node *const *nodes,
                                  size_t count);

/* A call without arguments yet, for an infix operator's name. */
AssayExpr *assay_convert_infix(AssayConverter *converter, const char *name, int32_t location);

/* expr-parse-call.c */
AssayExpr *assay_convert_function(AssayConverter *converter, const PgQuery__FuncCall *function);
AssayExpr *assay_convert_cast(AssayConverter *converter, const PgQuery__TypeCast *cast);

/* expr-parse-time.c. A call whose first argument is the unit. */
AssayExpr *assay_convert_call_with_unit(AssayConverter *converter, AssayOp op, const char *unit, int32_t location);
AssayExpr *assay_convert_extract(AssayConverter *converter, const char *part, const PgQuery__FuncCall *function);

/* Whether an operation compares age() with something, and its conversion. */
bool assay_compares_age(const PgQuery__AExpr *operation);
AssayExpr *assay_convert_age_comparison(AssayConverter *converter, const PgQuery__AExpr *operation);

/* Takes over a sum or difference, and gives it or, if an interval in it has months, what adds those. */
AssayExpr *assay_convert_months(AssayConverter *converter, AssayExpr *sum);

/* expr-parse-list.c. There are no arrays or rows as values, only the usual things done with them. */
AssayExpr *assay_convert_quantified(AssayConverter *converter, const PgQuery__AExpr *operation);
AssayExpr *assay_convert_row_comparison(AssayConverter *converter, const PgQuery__AExpr *operation);
AssayExpr *assay_convert_subscript(AssayConverter *converter, const PgQuery__AIndirection *subscript);
AssayExpr *assay_convert_array_length(AssayConverter *converter, const PgQuery__FuncCall *function);
AssayExpr *assay_convert_array_to_string(AssayConverter *converter, const PgQuery__FuncCall *function);

/* A function that gives rows, and whether a call is one. */
AssayExpr *assay_convert_table_function(AssayConverter *converter, const PgQuery__FuncCall *function);
bool assay_is_table_function(const PgQuery__FuncCall *function);

/* sql/query-parse.c */
AssayQuery *assay_convert_query(AssayConverter *converter, const PgQuery__Node *node);
bool assay_convert_list(AssayConverter *converter, PgQuery__Node *const *nodes, size_t count, GPtrArray *exprs);
bool assay_convert_order(AssayConverter *converter, PgQuery__Node *const *nodes, size_t count, GPtrArray *keys);
bool assay_convert_optional(AssayConverter *converter, const PgQuery__Node *node, AssayExpr **expr);

/* The tree has names in lower case; these give them as they were typed. */
const char *assay_convert_name_as_written(AssayConverter *converter, const char *name);
void assay_convert_names(AssayConverter *converter, PgQuery__Node *const *nodes, size_t count, GPtrArray *names);

/* Adds a row to VALUES. */
bool assay_convert_row(AssayConverter *converter, AssayQuery *values, PgQuery__Node *const *nodes, size_t count);

/* sql/query-parse-from.c */
bool assay_convert_sources(AssayConverter *converter, AssayQuery *query, PgQuery__Node *const *nodes, size_t count);

/* A table function among the outputs becomes a source of the SELECT, and this is its column. */
AssayExpr *assay_convert_multiplier(AssayConverter *converter, const PgQuery__FuncCall *function);

/* sql/query-parse-expr.c */
AssayExpr *assay_convert_sub_link(AssayConverter *converter, const PgQuery__SubLink *link);
AssayExpr *assay_convert_aggregate(AssayConverter *converter, AssayOp op, const PgQuery__FuncCall *function);

static inline const char *assay_last_name(PgQuery__Node *const *names, size_t count) {
    return names[count - 1]->string->sval;
}

/* NULL unless the node calls the function of this name. */
static inline const PgQuery__FuncCall *assay_as_call_of(const PgQuery__Node *node, const char *name) {
    return node->node_case == PG_QUERY__NODE__NODE_FUNC_CALL &&
                   strcmp(assay_last_name(node->func_call->funcname, node->func_call->n_funcname), name) == 0
               ? node->func_call
               : NULL;
}

/* NULL unless the node is a text in quotes. */
static inline const char *assay_as_string(const PgQuery__Node *node) {
    return node->node_case == PG_QUERY__NODE__NODE_A_CONST && node->a_const->val_case == PG_QUERY__A__CONST__VAL_SVAL
               ? node->a_const->sval->sval
               : NULL;
}

/* False unless the node is a whole number, written out. */
static inline bool assay_as_integer(const PgQuery__Node *node, int *integer) {
    const bool is_integer = node && node->node_case == PG_QUERY__NODE__NODE_A_CONST &&
                            node->a_const->val_case == PG_QUERY__A__CONST__VAL_IVAL;
    *integer = is_integer ? node->a_const->ival->ival : 0;
    return is_integer;
}
