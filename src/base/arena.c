#include "base/arena.h"

#include <stdalign.h>

#include "base/pages.h"

/* Blocks grow fourfold. Past the last of these, each is a huge page. */
enum { FIRST_BLOCK_SIZE = 1536, LAST_SMALL_BLOCK_SIZE = FIRST_BLOCK_SIZE << 8 };

struct AssayArenaBlock {
    AssayArenaBlock *next;
    size_t size;
    alignas(16) char memory[];
};

static void enter(AssayArena *arena, AssayArenaBlock *block) {
    arena->current = block;
    arena->next = block->memory;
    arena->left = block->size;
}

void assay_arena_grow(AssayArena *arena, size_t size) {
    AssayArenaBlock **link = arena->current ? &arena->current->next : &arena->first;

    /* Spare blocks that are too small go, or ever larger requests would pile them up. */
    while (*link && (*link)->size <= size) {
        AssayArenaBlock *small = *link;
        *link = small->next;
        g_aligned_free(small);
    }
    if (!*link) {
        const size_t around = sizeof(AssayArenaBlock) + ASSAY_PADDING;
        const size_t last = arena->current ? arena->current->size : FIRST_BLOCK_SIZE / 4;
        const size_t block_size =
            MAX(last < LAST_SMALL_BLOCK_SIZE ? last * 4 : ASSAY_HUGE_PAGE_SIZE - around, size + 16);
        *link = assay_pages_new(block_size + around);
        (*link)->next = NULL;
        (*link)->size = block_size;
    }
    enter(arena, *link);
}

void assay_arena_reset(AssayArena *arena) {
    if (arena->first)
        enter(arena, arena->first);
}

void assay_arena_clear(AssayArena *arena) {
    while (arena->first) {
        AssayArenaBlock *block = arena->first;
        arena->first = block->next;
        g_aligned_free(block);
    }
    *arena = (AssayArena){0};
}
