/* A condition as the builder shows it: rows and groups of rows. A group joins all its members with
 * the same word, so precedence never arises. What no row can show is kept as a formula. */
#pragma once

#include "lang/expr.h"

typedef enum { ASSAY_CLAUSE_GROUP, ASSAY_CLAUSE_TEST, ASSAY_CLAUSE_FORMULA } AssayClauseKind;

typedef enum {
    ASSAY_ASPECT_VALUE,
    ASSAY_ASPECT_LENGTH,
    ASSAY_ASPECT_YEAR,
    ASSAY_ASPECT_MONTH,
    ASSAY_ASPECT_DAY,
    ASSAY_N_ASPECTS,
} AssayAspect;

typedef enum {
    ASSAY_TEST_EQUAL,
    ASSAY_TEST_NOT_EQUAL,
    ASSAY_TEST_GREATER,
    ASSAY_TEST_GREATER_EQUAL,
    ASSAY_TEST_LESS,
    ASSAY_TEST_LESS_EQUAL,
    ASSAY_TEST_BETWEEN,
    ASSAY_TEST_NOT_BETWEEN,
    ASSAY_TEST_IN,
    ASSAY_TEST_NOT_IN,
    ASSAY_TEST_CONTAINS,
    ASSAY_TEST_NOT_CONTAINS,
    ASSAY_TEST_MATCHES,
    ASSAY_TEST_NOT_MATCHES,
    ASSAY_TEST_STARTS_WITH,
    ASSAY_TEST_ENDS_WITH,
    ASSAY_TEST_EMPTY,
    ASSAY_TEST_NOT_EMPTY,
    ASSAY_N_TESTS,
} AssayTest;

typedef struct AssayClause AssayClause;

struct AssayClause {
    AssayClauseKind kind;
    AssayClause *parent;

    GPtrArray *members; /* of a group */
    bool is_or;

    char *field; /* of a test; NULL while the row is blank */
    AssayAspect aspect;
    AssayTest test;
    bool with_fields;  /* the operands name fields */
    char *operands[2]; /* a list is one text, with commas or semicolons */

    char *formula;
};

/* Always a group with a member; for a blank source, a blank row. NULL if the source does not parse. */
AssayClause *assay_clause_parse(const char *source, const AssayScope *scope);

/* Rows that are blank or lack an operand are left out. */
char *assay_clause_print(const AssayClause *clause, const AssayScope *scope);

/* A value as people type it into a form: without spaces or quotes around it, and with a point for a decimal comma that
 * cannot be a thousands separator. */
char *assay_tidy_typed_value(const char *typed, bool is_number);

/* Whether each row that is begun has its operands. */
bool assay_clause_is_complete(const AssayClause *clause);

AssayClause *assay_clause_new(AssayClauseKind kind);
void assay_clause_free(AssayClause *clause);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayClause, assay_clause_free)

/* The type of a test's field, and that of the aspect which it tests. Unknown if there is no such field. */
AssayType assay_clause_field_type(const AssayClause *clause, const AssayScope *scope);
AssayType assay_clause_tested_type(const AssayClause *clause, const AssayScope *scope);

bool assay_aspect_fits(AssayAspect aspect, AssayType field_type);
bool assay_test_fits(AssayTest test, AssayAspect aspect, AssayType tested_type);
unsigned assay_test_count_operands(AssayTest test);
bool assay_test_takes_list(AssayTest test);

/* Translated. Dates are "before" where numbers are "less than". */
const char *assay_aspect_title(AssayAspect aspect);
const char *assay_test_title(AssayTest test, AssayType tested_type);

/* After a change to a test's field, aspect or operator: resets what no longer fits. */
void assay_clause_settle(AssayClause *clause, const AssayScope *scope);

/* clause-edit.c. Takes over the member. */
void assay_clause_append(AssayClause *group, AssayClause *member);

/* Frees it. A group that is left with one member dissolves. */
void assay_clause_remove(AssayClause *clause);

/* Sets the word before a member. If its neighbours keep the other word, the runs joined by AND become groups. */
void assay_clause_join(AssayClause *member, bool is_or);

/* Two or more members of one group can be grouped. */
bool assay_clauses_can_group(const GPtrArray *clauses);
void assay_clauses_group(GPtrArray *clauses);

/* The members take the group's place, and the word that joins there. */
void assay_clause_ungroup(AssayClause *group);
