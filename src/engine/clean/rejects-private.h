#pragma once

#include "engine/clean/rejects.h"
#include "engine/record-map.h"

typedef struct {
    AssayRecord record;
    AssayRecord parent_record;
    guint parent_table;
    guint rule; /* its place in the project */
} AssayLinkedReject;

typedef struct {
    AssayRecordMap records;
    GArray *linked; /* AssayLinkedReject; by record once the cascade has ended */
} AssayTableRejects;

struct AssayRejects {
    const AssayRun *run;
    AssayTableRejects *tables;
};

/* cascade.c. Adds the records that link to rejected ones, however long the chain. */
bool assay_rejects_cascade(AssayRejects *rejects, AssayProgress *progress, GError **error);
