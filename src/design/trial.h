/* Trying rules out without data: whether they are valid, and hold for typed examples. */
#pragma once

#include "engine/run.h"

/* Runs a condition on one made-up record. False, with the cause, if there is no answer. */
bool assay_try_values(const AssayProject *project, const AssayRule *rule, AssayPairs values, bool *passes,
                      GError **error);

/* Whether an example has the outcome that it states. */
bool assay_try_example(const AssayProject *project, const AssayRule *rule, const AssayExample *example, GError **error);

/* What an example of the rule can set: the fields that its conditions read, and each {%PARAMETER%}. */
GStrv assay_rule_inputs(const AssayProject *project, const AssayRule *rule);

/* Such as "depth = 3, remarks is empty". */
char *assay_example_describe(const AssayExample *example);

/* Like assay_check_rules(), and a rule is invalid too if one of its examples does not hold. */
AssayResults *assay_check_project(const AssayProject *project);

/* Whether a rule that need not be in the project is valid there. Its examples are not run. */
bool assay_check_rule(const AssayProject *project, const AssayRule *rule, GError **error);

/* For a run of assay_project_isolate()'s draft. */

/* The keys are written as {%NAME%}. A parameter that is left without a value goes, since it would stop the run even
 * if the rule does not read it. */
void assay_trial_set_parameters(AssayProject *draft, AssayPairs values);

/* The place of the rule's outcome, which follows those about the files' form. False if the rule did not run. */
bool assay_trial_find_answer(const AssayResults *results, const AssayRule *rule, size_t *place, GError **error);
