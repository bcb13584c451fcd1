/* The type checker of expressions, for that of queries to build on. */
#pragma once

#include "lang/expr.h"

typedef struct AssayChecker AssayChecker;

struct AssayChecker {
    const AssayScope *scope;
    AssayProblem *problem;

    /* Checks a field, a sub-select or an aggregate. NULL in a condition. */
    bool (*check_in_query)(AssayChecker *checker, AssayExpr *expr);
};

static inline bool assay_checks_sql(const AssayChecker *checker) {
    return checker->check_in_query != NULL;
}

/* A NULL or a quoted string has no type of its own. */
static inline bool assay_expr_is_pliable(const AssayExpr *expr) {
    return expr->type == ASSAY_TYPE_UNKNOWN || expr->kind == ASSAY_EXPR_STRING;
}

bool assay_check(AssayChecker *checker, AssayExpr *expr);

/* check-call.c. Checks a call's arguments and signature alone. */
bool assay_check_call(AssayChecker *checker, AssayExpr *expr);

/* These take checked expressions. */
bool assay_check_want(const AssayChecker *checker, AssayExpr *expr, AssayType wanted);
bool assay_check_unify(const AssayChecker *checker, const GPtrArray *members, AssayType *common);

/* check-time.c. Whether a call is arithmetic on dates, times or intervals, and its check. */
bool assay_is_time_arithmetic(const AssayExpr *expr);
bool assay_check_time_arithmetic(const AssayChecker *checker, AssayExpr *expr);
