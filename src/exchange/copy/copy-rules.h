/* Copies rules from one table to another, within a project or from another one. */
#pragma once

#include "model/project.h"

typedef enum {
    ASSAY_COLUMNS_EXACT,   /* both tables have the same fields */
    ASSAY_COLUMNS_PARTIAL, /* some match */
    ASSAY_COLUMNS_NONE,
} AssayColumnsMatch;

typedef enum {
    ASSAY_COLUMNS_MATCHED,
    ASSAY_COLUMNS_ONLY_IN_SOURCE,
    ASSAY_COLUMNS_ONLY_IN_TARGET,
    ASSAY_N_COLUMNS_LISTS,
} AssayColumnsList;

typedef struct {
    const AssayRule *original;
    AssayRule *copy; /* as it would be in the target; NULL if it is left behind */
    char *reason;    /* why it is left behind */
} AssayCopiedRule;

/* Read it freely, and change it through the functions. */
typedef struct {
    AssayProject *source;
    const AssayTable *from;
    AssayProject *target;
    const AssayTable *to;

    /* For each field of `from`, the one of `to` that it matches, or NULL. To start with, fields match that have
     * one name and like types. */
    const AssayField **matches;
    bool *is_mapped; /* for each of them, whether the user has chosen */
    GArray *rules;   /* AssayCopiedRule, for each of the table's rules but the automatic ones that nobody edited */
} AssayRuleCopy;

AssayRuleCopy *assay_rule_copy_new(const AssayProject *source, const AssayTable *from, const AssayProject *target,
                                   const AssayTable *to);
void assay_rule_copy_free(AssayRuleCopy *copy);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayRuleCopy, assay_rule_copy_free)

/* The table of the target that rules would most likely go to: of the same name, or the only one. Or NULL. */
const AssayTable *assay_rule_copy_find_target(const AssayProject *source, const AssayTable *from,
                                              const AssayProject *target);

/* Fills an empty array with a copy for each table of the source that has such a target, other than itself. */
void assay_rule_copy_pair_all(const AssayProject *source, const AssayProject *target, GPtrArray *copies);

/* Matches a field by hand, or with NULL parts it, and judges the rules anew. Another that matched `field` no longer
 * does. */
void assay_rule_copy_map(AssayRuleCopy *copy, size_t from_place, const AssayField *field);

AssayColumnsMatch assay_rule_copy_match(const AssayRuleCopy *copy);

/* Such as "low, high → upper"; NULL if there are none. */
char *assay_rule_copy_list_columns(const AssayRuleCopy *copy, AssayColumnsList list);

/* Translated. */
const char *assay_columns_match_title(AssayColumnsMatch match);
const char *assay_columns_list_title(AssayColumnsList list);

/* Whether a field of `to` is matched. */
bool assay_rule_copy_is_matched(const AssayRuleCopy *copy, const AssayField *field);

/* Puts a rule that is not left behind into a draft (edit.h) of the target, with the parameters that it uses.
 * It keeps its code unless the draft has that already. */
void assay_rule_copy_apply(const AssayRuleCopy *copy, const AssayCopiedRule *rule, AssayProject *draft);

/* same-rule.c. Whether they check the same, whatever their words and levels. */
bool assay_rules_say_the_same(const AssayRule *a, const AssayRule *b);
const AssayRule *assay_project_find_same_rule(const AssayProject *project, const AssayRule *rule);
