/* Makes findings out of rules and records. Each thread has its own. */
#pragma once

#include "engine/findings.h"
#include "engine/run-private.h"

typedef struct AssayDescriber AssayDescriber;

AssayDescriber *assay_describer_new(const AssayRun *run, AssayFindingFunc func, void *data);
void assay_describer_free(AssayDescriber *describer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayDescriber, assay_describer_free)

/* Entries (record-entries.h) of one table's records, in order, each with its rule's place. */
bool assay_describe_records(AssayDescriber *describer, const uint64_t *entries, size_t count, GError **error);

/* The same for a batch that is already in hand. */
void assay_describe_batch(AssayDescriber *describer, const AssayBatch *batch, const uint64_t *entries, size_t count);

/* The same for entries of one rule that are records of its other table. */
bool assay_describe_missing(AssayDescriber *describer, const uint64_t *entries, size_t count, GError **error);

/* At most so many of a rule's loose findings. */
void assay_describe_loose(AssayDescriber *describer, size_t place, uint64_t first, uint64_t count);
