/* Turns a stretch of JSON text into a store's records, with a column for each key that it meets. */
#pragma once

#include "read/store.h"

typedef struct AssayJsonKey AssayJsonKey;

struct AssayJsonKey {
    char *name; /* after those of the objects around it, with dots between */
    size_t length;
    uint32_t column;
    uint64_t last_record; /* in which it had a value or null */
    bool has_value;
    bool has_object;
    bool takes_objects;    /* as values: it is a geometry's */
    bool holds_properties; /* of a feature */
    bool is_of_feature;    /* a member of the feature itself, and no property */
    const AssayJsonKey *parent;
    AssayJsonKey *follower; /* the key that came next last time, and most likely will again */
};

typedef struct AssayJsonRecords AssayJsonRecords;

typedef enum {
    ASSAY_JSON_OBJECTS, /* any number, one after the other */
    ASSAY_JSON_ARRAY,
    ASSAY_JSON_FEATURES, /* an array; properties have their own names, and other members are ASSAY_JSON_FEATURE's */
} AssayJsonLayout;

#define ASSAY_JSON_FEATURE "feature"

/* `table` may be NULL. */
AssayJsonRecords *assay_json_records_new(AssayStore *store, const AssayTable *table, AssayJsonLayout layout);
void assay_json_records_free(AssayJsonRecords *records);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayJsonRecords, assay_json_records_free)

/* Sets `n_taken` to the bytes before an error, or else to those before the end of the last token that is
 * complete, which may be 0. */
bool assay_json_records_feed(AssayJsonRecords *records, AssayText text, size_t *n_taken, GError **error);
bool assay_json_records_finish(AssayJsonRecords *records, GError **error);

/* By column. */
GPtrArray *assay_json_records_keys(const AssayJsonRecords *records);

bool assay_json_fail_encoding(GError **error);
