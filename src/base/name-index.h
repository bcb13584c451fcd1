/* Finds a name among many. It knows a list as that was when it was made, so check what it says. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct AssayNameIndex AssayNameIndex;

/* For a list of this length. */
AssayNameIndex *assay_name_index_new(size_t length);

/* Only before it is shared. An entry may have several names. */
void assay_name_index_add(AssayNameIndex *index, const char *name, size_t place);

/* Both take NULL. */
AssayNameIndex *assay_name_index_ref(AssayNameIndex *index);
void assay_name_index_unref(AssayNameIndex *index);

/* False if no entry had the name, if several had, or if the index is NULL or for a list of another length. */
bool assay_name_index_find(const AssayNameIndex *index, size_t length, const char *name, size_t *place);
