/* Rules of several kinds as conditions, so that an export has only those to translate. */
#pragma once

#include "lang/expr.h"
#include "model/project.h"

/* What a rule asks of each record, checked against its table. */
typedef struct {
    AssayExpr *when; /* may be NULL */
    AssayExpr *check;
} AssayConditions;

void assay_conditions_clear(AssayConditions *conditions);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayConditions, assay_conditions_clear)

/* Keeps what the rules of a table have in common, so the project's tables and parameters must stay as they are. */
typedef struct AssayConditionMaker AssayConditionMaker;

AssayConditionMaker *assay_condition_maker_new(const AssayProject *project);
void assay_condition_maker_free(AssayConditionMaker *maker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayConditionMaker, assay_condition_maker_free)

/* For valid conditions, for most expectations about records, and for limits of size. False for all else. */
bool assay_conditions_of_rule(AssayConditionMaker *maker, const AssayRule *rule, AssayConditions *conditions);
