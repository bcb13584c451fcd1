/* A step is what a rule does with each batch of its table. All the steps of a table share one pass. */
#pragma once

#include "engine/key-index.h"
#include "engine/rule-run.h"

/* A finding in the making. The value starts as the cell of the rule's field, and the hint as empty. */
typedef struct {
    AssayFrame *frame; /* NULL for a loose finding (rule-run.h), which `row` then numbers */
    size_t row;
    AssayArena *arena; /* until the next finding */
    AssayText value;
    GString *hint;
    GString *spare;  /* empty, to build a value in */
    bool may_search; /* for what was meant, which is slow: true for a rule's first findings */
} AssayExplanation;

/* All are optional. Workers call `consume` side by side, and so may they `explain`. */
typedef struct {
    void (*prepare)(AssayStep *step, const AssayProgress *progress);
    void (*consume)(AssayStep *step, AssayFrame *frame);
    void (*finish)(AssayStep *step, const AssayProgress *progress);
    void (*conclude)(AssayStep *step, const AssayProgress *progress); /* after every pass, beside other steps */
    void (*release)(AssayStep *step);                                 /* at the end, what findings do not need */
    void (*explain)(const AssayStep *step, AssayExplanation *explanation);
    AssayText (*show_column)(const AssayStep *step, const AssayExplanation *explanation,
                             size_t column); /* in a message */
    void (*clear)(AssayStep *step);
    bool hint_follows_from_value; /* so it can be remembered */
} AssayStepClass;

struct AssayStep {
    const AssayStepClass *klass;
    AssayRuleRun *rule; /* NULL if it serves others */
    GPtrArray *awaits;  /* the tables whose first passes must be over first; may be NULL */
};

/* A zeroed struct of `size` bytes that starts with an AssayStep. The table owns it, and runs its steps in order. */
AssayStep *assay_step_new(const AssayStepClass *klass, size_t size, AssayTableRun *table, AssayRuleRun *rule);
void assay_step_free(AssayStep *step);
void assay_step_await(AssayStep *step, AssayTableRun *table);

/* Puts a step into the same pass as an earlier one of its table. */
void assay_step_follow(AssayStep *step, const AssayStep *earlier);

/* Each calls on all the steps in order. What a cancelled pass has seen is only part of the truth, so it is not
 * finished and its rules stay not run. */
void assay_steps_prepare(const GPtrArray *steps, const AssayProgress *progress);
void assay_steps_consume(const GPtrArray *steps, AssayFrame *frame);
void assay_steps_finish(const GPtrArray *steps, const AssayProgress *progress);
void assay_steps_release(const GPtrArray *steps);

/* step-cells.c. A required, type or size rule. */
void assay_add_cell_step(AssayRuleRun *rule);

/* For a type other than the field's own. */
void assay_add_type_step(AssayRuleRun *rule, const AssayReading *reading);

/* step-check.c. `when` may be NULL. */
void assay_add_check_step(AssayRuleRun *rule, const AssayNode *when, const AssayNode *check);
const AssayNode *assay_check_of(const AssayRuleRun *rule, const AssayNode **when);

/* step-form.c */
void assay_add_mandatory_step(AssayRuleRun *rule);
void assay_add_structure_step(AssayRuleRun *rule);

/* step-keys.c. The keys' parts must live as long as the table. */
void assay_add_unique_step(AssayRuleRun *rule, AssayKey key);
const AssayKey *assay_unique_key_of(const AssayRuleRun *rule);

typedef struct {
    AssayKey own;
    AssayTableRun *other;
    AssayKey others;
    bool needs_others;  /* it is not run if the other table has no records */
    bool flags_unknown; /* own records whose key the other table lacks */
    bool flags_unused;  /* the other table's keys that no record has */
} AssayLookup;

void assay_add_lookup_step(AssayRuleRun *rule, AssayLookup lookup);

/* The keys of a link, completeness or compare rule that has its step. */
const AssayLookup *assay_lookup_of(const AssayRuleRun *rule);
