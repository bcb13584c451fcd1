/* SQLite's own limit on memory is one for the whole process, behind a lock. This one is for each query. */
#include "engine/sql/sqlite.h"

static sqlite3_mem_methods plain;
static _Thread_local AssayBudget *charged;

void assay_sqlite_charge(AssayBudget *budget) {
    charged = budget;
}

static bool has_room(int64_t size) {
    return !charged || assay_budget_has_room(charged, size);
}

/* A block may be larger than was asked for, and it is given back at its true size. */
static void *charge(void *memory, int64_t freed) {
    if (charged && memory)
        charged->bytes += plain.xSize(memory) - freed;
    return memory;
}

static void *allocate(int size) {
    return has_room(size) ? charge(plain.xMalloc(size), 0) : NULL;
}

static void give_back(void *memory) {
    if (charged)
        charged->bytes -= plain.xSize(memory);
    plain.xFree(memory);
}

static void *resize(void *memory, int size) {
    const int before = plain.xSize(memory);
    return has_room((int64_t)size - before) ? charge(plain.xRealloc(memory, size), before) : NULL;
}

/* SQLite can be set up only before its first use, wherever that is. */
__attribute__((constructor)) static void set_up(void) {
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &plain);

    sqlite3_mem_methods charging = plain;
    charging.xMalloc = allocate;
    charging.xFree = give_back;
    charging.xRealloc = resize;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &charging);
    sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
}
