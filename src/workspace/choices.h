/* The values that a cell may take: a code list's items, or the keys of a link's parent. */
#pragma once

#include "workspace/loaded-data.h"

/* The parents of a project's links, opened as they are needed. Any thread may use them. */
typedef struct AssayLinks AssayLinks;

AssayLinks *assay_links_new(AssayLoadedData *loaded);
AssayLinks *assay_links_ref(AssayLinks *links);
void assay_links_unref(AssayLinks *links);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayLinks, assay_links_unref)

typedef struct {
    char *value;
    char *label; /* or NULL */
} AssayChoice;

/* The field may be NULL. */
bool assay_field_has_choices(const AssayField *field);
bool assay_field_takes_several(const AssayField *field);

/* Up to `most` AssayChoice whose value or label holds the text, in any case; one that is that text comes first.
 * A link offers what its conditions allow for the record. Blocks. */
GArray *assay_list_choices(AssayLinks *links, const AssayTableData *data, AssayRecord record, size_t column,
                           const char *text, size_t most, AssayProgress *progress, GError **error);

/* The only value of a link that differs from the text, or whose label does, in no more than case, spaces and
 * punctuation; else NULL. Blocks. */
char *assay_links_find_meant(AssayLinks *links, const AssayTableData *data, AssayRecord record, size_t column,
                             const char *text, AssayProgress *progress);

/* A text without its case and spaces. Punctuation stays, since 1.2 is not 12. */
char *assay_plain_key(AssayText text);

/* For a link without conditions: from the plain key of each value to that value, or to NULL if several have it. Blocks.
 */
GHashTable *assay_links_index_values(AssayLinks *links, const AssayTableData *data, size_t column,
                                     AssayProgress *progress, GError **error);

/* Gives each key of the table its label, as a value to free. A very large parent gives none. Blocks. */
void assay_links_find_labels(AssayLinks *links, const AssayTableData *data, size_t column, GHashTable *labels);

/* A list such as "a; b" with the item, or without it. */
bool assay_list_has_item(const char *list, const char *item);
char *assay_list_toggle_item(const char *list, const char *item);
