#include <stdlib.h>

#include "engine/clean/rejects-private.h"

AssayRejects *assay_rejects_find(const AssayResults *results, AssayProgress *progress, GError **error) {
    const AssayRun *run = (const AssayRun *)results;
    g_autoptr(AssayRejects) rejects = g_new(AssayRejects, 1);

    *rejects = (AssayRejects){run, g_new0(AssayTableRejects, results->tables->len)};
    for (guint t = 0; t < results->tables->len; t++) {
        rejects->tables[t].linked = g_array_new(FALSE, FALSE, sizeof(AssayLinkedReject));
        for (AssayLevel level = ASSAY_REJECTED_FROM; level < ASSAY_N_LEVELS; level++)
            assay_record_map_add_level(&rejects->tables[t].records, run, run->tables->pdata[t], level);
    }
    if (!assay_rejects_cascade(rejects, progress, error))
        return NULL;
    for (guint t = 0; t < results->tables->len; t++)
        g_array_sort(rejects->tables[t].linked, assay_compare_by_record);
    return g_steal_pointer(&rejects);
}

void assay_rejects_free(AssayRejects *rejects) {
    for (guint t = 0; t < rejects->run->results.tables->len; t++) {
        assay_record_map_clear(&rejects->tables[t].records);
        g_array_unref(rejects->tables[t].linked);
    }
    g_free(rejects->tables);
    g_free(rejects);
}

uint64_t assay_rejects_count(const AssayRejects *rejects, size_t table) {
    return rejects->tables[table].records.count;
}

uint64_t assay_rejects_count_linked(const AssayRejects *rejects, size_t table) {
    return rejects->tables[table].linked->len;
}

AssayRecord *assay_rejects_list(const AssayRejects *rejects, size_t table) {
    return assay_record_map_list(&rejects->tables[table].records);
}

bool assay_rejects_find_cause(const AssayRejects *rejects, size_t table, AssayRecord record, AssayRejectCause *cause) {
    const GArray *linked = rejects->tables[table].linked;
    const AssayLinkedReject *found = linked->len == 0
                                         ? NULL
                                         : bsearch(&(AssayLinkedReject){.record = record}, linked->data, linked->len,
                                                   sizeof(AssayLinkedReject), assay_compare_by_record);
    if (!found)
        return false;

    const AssayTableRun *parent = rejects->run->tables->pdata[found->parent_table];
    *cause = (AssayRejectCause){assay_project_rule(rejects->run->results.project, found->rule), parent->label,
                                assay_source_row_of(parent->source, found->parent_record)};
    return true;
}
