/* What one SQL rule may spend before it counts as a runaway. Time is the processor's, so a busy machine does not
 * change a verdict. */
#pragma once

#include "base/workers.h"

#define ASSAY_SQL_SECONDS 20

/* A zeroed one has spent nothing. Once it has run out, it stays so until all is given back. */
typedef struct {
    int64_t most_time; /* in microseconds */
    int64_t most_bytes;
    atomic_int_least64_t time;
    atomic_int_least64_t bytes;
    atomic_bool is_out_of_time;
    atomic_bool is_short_of_memory;
} AssayBudget;

/* Each million rows adds as many seconds again, and half a gibibyte to the first. */
void assay_budget_allow(AssayBudget *budget, unsigned seconds, uint64_t n_rows);

/* Charges this thread's time since `*clock`, which starts as 0. False once all is spent. */
bool assay_budget_take_time(AssayBudget *budget, int64_t *clock);

/* If not, it has run out. */
bool assay_budget_has_room(AssayBudget *budget, int64_t size);

/* A negative size gives memory back. False, with nothing taken, if there is too little. */
bool assay_budget_take_bytes(AssayBudget *budget, int64_t size);

/* For a new start. The time stays spent. */
void assay_budget_give_back_all(AssayBudget *budget);

static inline bool assay_budget_has_run_out(const AssayBudget *budget) {
    return atomic_load(&budget->is_out_of_time) || atomic_load(&budget->is_short_of_memory);
}

/* A sentence; NULL if the rule kept within it. */
char *assay_budget_explain(const AssayBudget *budget);
