/* A rule while it is being written. It keeps what was typed for each way of writing it, so that
 * trying another way loses nothing. */
#pragma once

#include "engine/expect/catalogue.h"
#include "model/clause.h"
#include "model/references.h"

typedef enum {
    ASSAY_WAY_COMPARISON,
    ASSAY_WAY_IF_THEN,
    ASSAY_WAY_TABLES,
    ASSAY_WAY_UNIQUE,
    ASSAY_WAY_CATALOGUE,
    ASSAY_WAY_SQL,
    ASSAY_WAY_FIXED, /* the schema says what the rule checks */
} AssayWay;

typedef enum { ASSAY_PART_WHEN, ASSAY_PART_CHECK, ASSAY_N_PARTS } AssayConditionPart;

typedef struct {
    AssayProject *project;
    AssayRule *rule;
    AssayReach reach;
    AssayWay way;
    const AssayTable *table; /* NULL if the rule names none that is there */
    AssayScope *scope;
    AssayReferences *references;
    bool has_open_row[ASSAY_N_PARTS]; /* one that is begun, and so not yet in the rule */
    bool follows_condition;           /* nobody chose the field, so it is the first that the condition reads */
    bool proposes_words;              /* for a name and a message that are left blank */
} AssayRuleForm;

/* The table and the field may be NULL. */
AssayRuleForm *assay_rule_form_new(const AssayProject *project, AssayReach reach, const AssayTable *table,
                                   const AssayField *field);
AssayRuleForm *assay_rule_form_edit(const AssayProject *project, const AssayRule *rule);

/* Of a manual rule, with a code of its own. */
AssayRuleForm *assay_rule_form_duplicate(const AssayProject *project, const AssayRule *rule);
void assay_rule_form_free(AssayRuleForm *form);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayRuleForm, assay_rule_form_free)

bool assay_rule_form_offers(const AssayRuleForm *form, AssayWay way);
void assay_rule_form_set_reach(AssayRuleForm *form, AssayReach reach);

/* By its label. NULL makes a rule about parameters. The scope is a new one afterwards. */
void assay_rule_form_set_table(AssayRuleForm *form, const char *label);

/* A condition or an expectation about the old field alone is about the new one from then on. */
void assay_rule_form_set_field(AssayRuleForm *form, const char *name);

/* The field that its findings mark, or NULL. */
const char *assay_rule_form_get_field(const AssayRuleForm *form);

/* False if an expectation cannot be about the form's field, for its type. */
bool assay_rule_form_fits(const AssayRuleForm *form, const AssayExpectation *expectation);

/* The type of the field that the expectation is about; unknown if there is none. */
AssayType assay_rule_form_subject_type(const AssayRuleForm *form);

/* Keeps the arguments that the old and the new one share. The reach becomes one that the rule can be listed under. */
void assay_rule_form_set_expectation(AssayRuleForm *form, const AssayExpectation *expectation);

/* Takes over the value; NULL removes the argument. */
void assay_rule_form_set_argument(AssayRuleForm *form, const AssayArgument *argument, json_t *value);

/* Pairs the other table's key with the fields of the same names, to begin with. */
void assay_rule_form_compare_with(AssayRuleForm *form, const char *label);

char **assay_rule_form_condition(AssayRuleForm *form, AssayConditionPart part);

/* The values that a field is known to take, then each {%PARAMETER%} of its type. */
GStrv assay_rule_form_known_values(const AssayRuleForm *form, const char *field, AssayType type);

/* Whether a row can be offered this field in place of a value. */
bool assay_clause_can_compare(const AssayClause *clause, const AssayScope *scope, const AssaySymbol *other);

/* What is still to be filled in, as a sentence, or NULL. A rule that lacks nothing may yet be invalid. */
char *assay_rule_form_find_gap(const AssayRuleForm *form);

/* Call it after each change. */
void assay_rule_form_follow(AssayRuleForm *form);

/* Gives a query that is not yet written its first lines. */
void assay_rule_form_begin_query(AssayRuleForm *form);
bool assay_rule_form_has_query(const AssayRuleForm *form);

/* The rule as it would be saved. Its texts are trimmed, and blank ones are proposed or left to their defaults. */
AssayRule *assay_rule_form_result(const AssayRuleForm *form);

/* The same while the form has a gap, such that a project file can hold it. It is then an invalid rule. */
AssayRule *assay_rule_form_sketch(const AssayRuleForm *form);

/* What a blank name and a blank message would come to. */
void assay_rule_form_propose(const AssayRuleForm *form, char **name, char **message);

/* Sets one of a rule's texts to what was typed: trimmed, and NULL if it is blank. */
void assay_set_typed_text(char **property, const char *typed);
