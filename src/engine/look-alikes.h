/* Finds the parent's key that a child's cell was meant to be, where only its letter case, spaces, hyphens or
 * leading zeros differ. Keys such as DK001 and DK002 are all near each other, so a looser match would mislead. */
#pragma once

#include "engine/table-run.h"

typedef struct AssayLookAlikes AssayLookAlikes;

AssayLookAlikes *assay_look_alikes_new(const AssayTableRun *parent, const AssayReading *key);
void assay_look_alikes_free(AssayLookAlikes *look_alikes);

/* NULL unless there is exactly one. The first call reads the parent, if that is small. Any thread may call it. */
const char *assay_look_alikes_find(AssayLookAlikes *look_alikes, AssayText text);
