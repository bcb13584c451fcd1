#include "base/name-index.h"

#include <stdatomic.h>

#include "base/names.h"

struct AssayNameIndex {
    atomic_int references;
    size_t length;
    GHashTable *places; /* plus one, by a name's key; 0 for a name that several have */
};

AssayNameIndex *assay_name_index_new(size_t length) {
    AssayNameIndex *index = g_new(AssayNameIndex, 1);

    *index = (AssayNameIndex){1, length, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return index;
}

void assay_name_index_add(AssayNameIndex *index, const char *name, size_t place) {
    char *key = assay_name_key(assay_text(name));

    g_hash_table_insert(index->places, key,
                        GSIZE_TO_POINTER(g_hash_table_contains(index->places, key) ? 0 : place + 1));
}

AssayNameIndex *assay_name_index_ref(AssayNameIndex *index) {
    if (index)
        atomic_fetch_add(&index->references, 1);
    return index;
}

void assay_name_index_unref(AssayNameIndex *index) {
    if (!index || atomic_fetch_sub(&index->references, 1) > 1)
        return;
    g_hash_table_unref(index->places);
    g_free(index);
}

bool assay_name_index_find(const AssayNameIndex *index, size_t length, const char *name, size_t *place) {
    if (!index || index->length != length)
        return false;

    g_autofree char *key = assay_name_key(assay_text(name));
    *place = GPOINTER_TO_SIZE(g_hash_table_lookup(index->places, key)) - 1;
    return *place < length;
}
