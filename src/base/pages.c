#include "base/pages.h"

#include <glib.h>
#include <stdbool.h>
#include <sys/mman.h>

void *assay_pages_new(size_t size) {
    const bool is_huge = size >= ASSAY_HUGE_PAGE_SIZE / 4;
    size = is_huge ? (size + ASSAY_HUGE_PAGE_SIZE - 1) / ASSAY_HUGE_PAGE_SIZE * ASSAY_HUGE_PAGE_SIZE : MAX(size, 1);
    void *memory = g_aligned_alloc(1, size, is_huge ? ASSAY_HUGE_PAGE_SIZE : 64);
#ifdef MADV_HUGEPAGE
    if (is_huge)
        madvise(memory, size, MADV_HUGEPAGE);
#endif
    return memory;
}
