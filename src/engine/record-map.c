#include "engine/record-map.h"

void assay_record_map_clear(AssayRecordMap *map) {
    g_free(map->words);
    *map = (AssayRecordMap){0};
}

static void add_bits(AssayRecordMap *map, size_t word, uint64_t bits) {
    if (word >= map->n_words) {
        const size_t n_words = word + word / 4 + 16;
        map->words = g_renew(uint64_t, map->words, n_words);
        memset(map->words + map->n_words, 0, (n_words - map->n_words) * sizeof(uint64_t));
        map->n_words = n_words;
    }
    map->count += (uint64_t)__builtin_popcountll(bits & ~map->words[word]);
    map->words[word] |= bits;
}

bool assay_record_map_add(AssayRecordMap *map, AssayRecord record) {
    const uint64_t before = map->count;

    add_bits(map, record / 64, UINT64_C(1) << (record % 64));
    return map->count > before;
}

void assay_record_map_add_set(AssayRecordMap *map, const AssayRecordSet *set) {
    for (size_t r = 0; r < set->n_runs; r++) {
        const AssayRecord first = assay_entry_record(set->runs[r]);
        const uint64_t bits = (uint32_t)set->runs[r];
        add_bits(map, first / 64, bits << (first % 64));
        add_bits(map, first / 64 + 1, bits >> 1 >> (63 - first % 64));
    }
}

void assay_record_map_add_level(AssayRecordMap *map, const AssayRun *run, const AssayTableRun *table,
                                AssayLevel level) {
    for (guint place = 0; place < run->results.outcomes->len; place++) {
        const AssayRuleRun *rule = assay_run_rule(run, place);
        if (rule->table == table && rule->outcome.rule->level == level)
            assay_record_map_add_set(map, &rule->records);
    }
}

static uint64_t word_at(const AssayRecordMap *map, size_t word) {
    return word < map->n_words ? map->words[word] : 0;
}

AssayMask assay_record_map_rows(const AssayRecordMap *map, const AssayBatch *batch) {
    const AssayRecord first = batch->records[0];
    const bool has_gaps = batch->records[batch->n_rows - 1] - first >= batch->n_rows;
    AssayMask rows = {0};

    for (size_t row = 0; has_gaps && row < batch->n_rows; row++) {
        if (word_at(map, batch->records[row] / 64) >> (batch->records[row] % 64) & 1)
            assay_mask_add(&rows, row);
    }
    for (size_t w = 0; !has_gaps && w * 64 < batch->n_rows; w++) {
        const uint64_t bits = word_at(map, first / 64 + w) >> (first % 64) | word_at(map, first / 64 + w + 1)
                                                                                 << 1 << (63 - first % 64);
        rows.words[w] = bits & assay_low_bits(batch->n_rows - w * 64);
    }
    return rows;
}

AssayRecord *assay_record_map_list(const AssayRecordMap *map) {
    AssayRecord *records = g_new(AssayRecord, map->count);
    size_t count = 0;

    for (size_t w = 0; w < map->n_words; w++) {
        for (uint64_t bits = map->words[w]; bits != 0; bits &= bits - 1)
            records[count++] = (AssayRecord)(w * 64 + (size_t)__builtin_ctzll(bits));
    }
    return records;
}
