#include "engine/sql/budget.h"

#include <time.h>

#include "base/error.h"

enum { MOST_SECONDS = 1000000, FIRST_BYTES = 1 << 30, BYTES_PER_ROW = (1 << 29) / 1000000 };

void assay_budget_allow(AssayBudget *budget, unsigned seconds, uint64_t n_rows) {
    budget->most_time = MIN(seconds, MOST_SECONDS) * (G_USEC_PER_SEC + (int64_t)n_rows);
    budget->most_bytes = FIRST_BYTES + BYTES_PER_ROW * (int64_t)n_rows;
}

bool assay_budget_take_time(AssayBudget *budget, int64_t *clock) {
    struct timespec spent;

    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &spent);
    const int64_t now = spent.tv_sec * G_USEC_PER_SEC + spent.tv_nsec / 1000;
    const int64_t more = *clock ? now - *clock : 0;
    *clock = now;
    if (atomic_fetch_add_explicit(&budget->time, more, memory_order_relaxed) + more > budget->most_time)
        atomic_store(&budget->is_out_of_time, true);
    return !assay_budget_has_run_out(budget);
}

bool assay_budget_has_room(AssayBudget *budget, int64_t size) {
    if (size <= 0 || atomic_load(&budget->bytes) + size <= budget->most_bytes)
        return true;
    atomic_store(&budget->is_short_of_memory, true);
    return false;
}

bool assay_budget_take_bytes(AssayBudget *budget, int64_t size) {
    const bool fits = assay_budget_has_room(budget, size);

    atomic_fetch_add(&budget->bytes, fits ? size : 0);
    return fits;
}

void assay_budget_give_back_all(AssayBudget *budget) {
    atomic_store(&budget->bytes, 0);
    atomic_store(&budget->is_short_of_memory, false);
}

char *assay_budget_explain(const AssayBudget *budget) {
    g_autofree char *size = g_format_size_full((guint64)budget->most_bytes, G_FORMAT_SIZE_IEC_UNITS);

    if (budget->is_short_of_memory)
        return g_strdup_printf(_("The query was stopped, since it needs more than %s of memory."), size);
    if (budget->is_out_of_time)
        return g_strdup_printf(
            _("The query was stopped after %d s. Look for a join without a key, or a recursion without an end."),
            (int)(budget->most_time / G_USEC_PER_SEC));
    return NULL;
}
