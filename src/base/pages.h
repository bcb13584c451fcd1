/* Memory for large arrays. Huge pages save most of the page faults, and of the TLB misses of scattered access. */
#pragma once

#include <stddef.h>

#define ASSAY_HUGE_PAGE_SIZE ((size_t)2 << 20)

/* It starts on a cache line, and is given back with g_aligned_free(). */
void *assay_pages_new(size_t size);
