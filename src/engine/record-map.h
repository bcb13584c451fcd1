/* A bit for each record of a table, to add records in any order and to ask for them at once. */
#pragma once

#include "engine/run-private.h"

/* A zeroed map is empty. */
typedef struct {
    uint64_t *words;
    size_t n_words;
    uint64_t count;
} AssayRecordMap;

void assay_record_map_clear(AssayRecordMap *map);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayRecordMap, assay_record_map_clear)

/* False if it was there already. */
bool assay_record_map_add(AssayRecordMap *map, AssayRecord record);

void assay_record_map_add_set(AssayRecordMap *map, const AssayRecordSet *set);

static inline bool assay_record_map_has(const AssayRecordMap *map, AssayRecord record) {
    return record / 64 < map->n_words && (map->words[record / 64] >> (record % 64) & 1);
}

/* Adds the table's records that have a finding of just this level. */
void assay_record_map_add_level(AssayRecordMap *map, const AssayRun *run, const AssayTableRun *table, AssayLevel level);

/* The batch's rows whose record is in the map. */
AssayMask assay_record_map_rows(const AssayRecordMap *map, const AssayBatch *batch);

/* All `count` records, in order. */
AssayRecord *assay_record_map_list(const AssayRecordMap *map);
