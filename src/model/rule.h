#pragma once

#include "model/field.h"

/* From the mildest. */
typedef enum {
    ASSAY_LEVEL_INFO,
    ASSAY_LEVEL_WARNING,
    ASSAY_LEVEL_ERROR,
    ASSAY_LEVEL_BLOCKER,
    ASSAY_N_LEVELS
} AssayLevel;

typedef enum {
    /* Automatic: they follow from the schema. */
    ASSAY_RULE_REQUIRED,
    ASSAY_RULE_TYPE,
    ASSAY_RULE_SIZE,
    ASSAY_RULE_KEY,
    ASSAY_RULE_LINK,
    ASSAY_RULE_COMPLETENESS,
    ASSAY_RULE_MANDATORY,
    /* Manual. */
    ASSAY_RULE_CHECK,
    ASSAY_RULE_UNIQUE,
    ASSAY_RULE_COMPARE,
    ASSAY_RULE_SQL,
    ASSAY_RULE_EXPECT,
    /* About a file's form. They occur in results, never in a project. */
    ASSAY_RULE_COLUMN,
    ASSAY_RULE_STRUCTURE,
    ASSAY_N_RULE_KINDS,
} AssayRuleKind;

typedef struct {
    AssayItem item;
    char *table;
    AssayPairs fields; /* own field -> the other table's */
    bool both_ways;
} AssayComparison;

/* A record that a condition must pass or must fail. Fields that it leaves out are empty. */
typedef struct {
    AssayItem item;
    AssayPairs values; /* field or {%PARAMETER%} -> text */
    bool passes;
} AssayExample;

/* Starts the `check` of a rule that an import could not translate. The reason follows, and from the next line on
 * its source. */
#define ASSAY_UNTRANSLATED "NOT TRANSLATED: "

/* A rule names tables and fields as the user wrote them, so one that is invalid loses nothing. */
typedef struct {
    AssayItem item;
    AssayRuleKind kind;
    char *code;
    bool code_is_derived; /* from its place in the project, and so not saved */
    bool is_implied;      /* by the schema alone: an automatic rule without an entry in the file */
    char *name;
    char *description;
    char *message;
    AssayLevel level;
    bool enabled;
    char *table;
    char *field;

    char *when;
    char *check;
    GStrv unique;
    AssayComparison *compare;
    char *sql;
    bool table_constraint; /* what its steward calls an SQL rule without a field; it runs the same */
    char *expect;
    json_t *with;
    GPtrArray *examples;
} AssayRule;

static inline AssayRule *assay_rule_copy(const AssayRule *rule) {
    return (AssayRule *)assay_item_copy(&rule->item);
}

static inline void assay_rule_unref(AssayRule *rule) {
    assay_item_unref(&rule->item);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayRule, assay_rule_unref)

/* What a rule is about, which the QC list calls its type. */
typedef enum { ASSAY_REACH_FIELD, ASSAY_REACH_ROW, ASSAY_REACH_TABLE, ASSAY_N_REACHES } AssayReach;

/* Clears the keys that belong to other kinds than the rule's own. */
void assay_rule_drop_foreign_keys(AssayRule *rule);

const char *assay_level_name(AssayLevel level);

/* In any letter case. */
bool assay_level_parse(const char *name, AssayLevel *level);

const char *assay_rule_kind_name(AssayRuleKind kind);
const char *assay_rule_kind_code_prefix(AssayRuleKind kind);

static inline bool assay_rule_is_automatic(const AssayRule *rule) {
    return rule->kind < ASSAY_RULE_CHECK;
}

static inline AssayLevel assay_rule_default_level(const AssayRule *rule) {
    return assay_rule_is_automatic(rule) ? ASSAY_LEVEL_BLOCKER : ASSAY_LEVEL_ERROR;
}

AssayRule *assay_rule_new(AssayRuleKind kind, const char *table, const char *field);

/* The rule's own name, or else its kind's. */
const char *assay_rule_name(const AssayRule *rule);

/* The rule's own message, or else a fitting one. `field` is the rule's, or NULL. */
const char *assay_rule_message(const AssayRule *rule, const AssayField *field);
