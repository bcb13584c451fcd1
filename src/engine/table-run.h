/* One table's part in a run: its data, how its fields are read, and the steps that go over it. */
#pragma once

#include "engine/reading.h"
#include "lang/program.h"
#include "model/references.h"
#include "read/header.h"

/* An entry (record-entries.h) with the AssayFault. The earliest counts, whichever worker gets to it first. */
typedef atomic_uint_least64_t AssayFirstFault;

#define ASSAY_NO_FAULT UINT64_MAX

void assay_note_fault(AssayFirstFault *first, AssayRecord record, AssayFault fault);

/* What computing a node needs that is the same for every batch. */
typedef struct {
    AssayVector *constant;
    const AssayReading *reading;
    const AssayValueSet *list; /* of IN */
} AssayPreparedNode;

typedef struct {
    const AssayProject *project;
    const AssayTable *table; /* NULL for the rules about parameters */
    char *label;

    AssaySource *source;  /* NULL if the table is empty */
    bool is_supplied;     /* it has data, or is empty on purpose */
    bool is_external;     /* another project's, so only its keys are read */
    AssayRecord last;     /* of the sample; 0 if the table is read whole */
    bool has_fixed_count; /* the data replace fixed rows */
    uint64_t fixed_count;
    AssayColumnMap map;
    AssayConventions conventions;

    AssayReferences *references;
    AssayScope *scope;
    AssayProgram *program;
    GArray *nodes; /* AssayPreparedNode, by id */
    GPtrArray *readings;
    const AssayReading **own_readings; /* by field, made on demand */
    AssayArena arena;

    GPtrArray *steps;
    uint64_t n_records;
    atomic_bool has_flaws;
} AssayTableRun;

AssayTableRun *assay_table_run_new(const AssayProject *project, const AssayTable *table, AssayReferences *references,
                                   const AssayValue *parameters, int64_t now);
void assay_table_run_free(AssayTableRun *run);

/* Before any reading is made. */
void assay_table_run_set_source(AssayTableRun *run, AssaySource *source);

/* An estimate, until it has been read. */
static inline uint64_t assay_table_run_expect_records(const AssayTableRun *run) {
    return run->n_records || !run->source ? run->n_records : run->source->estimated_records;
}

static inline bool assay_table_run_lacks_header(const AssayTableRun *run) {
    return run->source && (run->map.n_matched == 0 || run->source->misplaced_header_row > 0) &&
           run->table->fields->len > 0;
}

/* Why no rule can read this field, as a sentence; NULL if they can. */
char *assay_table_run_why_unreadable(const AssayTableRun *run, size_t place);

/* The same, and whatever stops every rule of the table. The place may be SIZE_MAX. */
char *assay_table_run_why_not_run(const AssayTableRun *run, size_t place);

/* Sentences for a rule that needs a table which was not supplied, or was sampled; and for a fault, NULL if it is none.
 */
char *assay_table_run_explain_absence(const AssayTableRun *run);
char *assay_table_run_explain_sample(const AssayTableRun *run);
char *assay_table_run_explain_fault(const AssayTableRun *run, uint64_t fault);

/* A field as conditions and its own rules see it. */
const AssayReading *assay_table_run_reading(AssayTableRun *run, size_t place);

/* A field read as the type of another. */
const AssayReading *assay_table_run_reading_as(AssayTableRun *run, size_t place, const AssayField *type_giver);

/* A field read as plain text. */
const AssayReading *assay_table_run_text_reading(AssayTableRun *run, size_t place);

/* Adds a checked condition to the table's program, ready to compute. */
const AssayNode *assay_table_run_add_condition(AssayTableRun *run, const AssayExpr *condition, AssayProblem *problem);

/* Makes nodes of the table's program ready to compute, for one more user. */
void assay_table_run_use(AssayTableRun *run, const AssayNode *node);
void assay_table_run_use_all(AssayTableRun *run, const GPtrArray *nodes);
