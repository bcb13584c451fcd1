#include "engine/clean/levels.h"

#include "engine/record-map.h"

AssayLevelCounts assay_results_count_levels(const AssayResults *results, size_t table) {
    const AssayRun *run = (const AssayRun *)results;
    const AssayTableRun *counted = run->tables->pdata[table];
    g_auto(AssayRecordMap) flagged = {0};
    AssayLevelCounts counts = {0};

    for (AssayLevel level = ASSAY_N_LEVELS; level-- > 0;) {
        const uint64_t graver = flagged.count;
        assay_record_map_add_level(&flagged, run, counted, level);
        counts.at_level[level] = flagged.count - graver;
    }
    counts.without_findings = counted->n_records - MIN(flagged.count, counted->n_records);
    return counts;
}

bool assay_results_flags_records(const AssayResults *results, size_t outcome_place) {
    return assay_run_rule((const AssayRun *)results, outcome_place)->records.count > 0;
}
