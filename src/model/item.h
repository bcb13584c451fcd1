/* What projects, tables, fields and rules have in common. One list of properties for each of them
 * (shapes.c) drives copying, freeing, reading and writing. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "base/name-index.h"

/* Stays the same through every edit, and is not saved. 0 is no item. */
typedef guint AssayId;

typedef struct AssayShape AssayShape;

/* The first member of each kind of item. Versions of a project share the items they have in common. */
typedef struct {
    const AssayShape *shape;
    atomic_int references;
    AssayId id;
    AssayNameIndex *index; /* of a project's tables or a table's fields, if they are many; see project.h */
} AssayItem;

/* Two lists of one length, or two NULLs. */
typedef struct {
    GStrv keys;
    GStrv values;
} AssayPairs;

#define ASSAY_NO_LIMIT (-1)

typedef enum {
    ASSAY_PROPERTY_STRING,  /* char *, NULL if absent */
    ASSAY_PROPERTY_FLAG,    /* bool */
    ASSAY_PROPERTY_LIMIT,   /* int, ASSAY_NO_LIMIT if absent */
    ASSAY_PROPERTY_CHOICE,  /* an enum */
    ASSAY_PROPERTY_STRINGS, /* GStrv, NULL if absent */
    ASSAY_PROPERTY_PAIRS,   /* AssayPairs */
    ASSAY_PROPERTY_OBJECT,  /* json_t *, never changed in place */
    ASSAY_PROPERTY_ARRAY,   /* the same */
    ASSAY_PROPERTY_PART,    /* an item that belongs to this one alone, or NULL */
    ASSAY_PROPERTY_LIST,    /* GPtrArray of shared items */
    ASSAY_PROPERTY_MAP,     /* the same, saved as an object by each item's first property */
} AssayPropertyKind;

typedef struct {
    const char *key;
    AssayPropertyKind kind;
    size_t offset;
    bool is_required;
    bool on_by_default;
    const char *(*choice_name)(int choice);       /* NULL past the last choice */
    int (*default_choice)(const AssayItem *item); /* otherwise the first */
    const AssayShape *shape;
} AssayProperty;

struct AssayShape {
    size_t size;
    const AssayProperty *properties; /* in the order of the file, ended by one without a key */
};

extern const AssayShape assay_project_shape, assay_parameter_shape, assay_table_shape, assay_field_shape,
    assay_link_shape, assay_rule_shape, assay_comparison_shape, assay_example_shape, assay_integration_shape;

/* An item with a new id and every property at its default. */
AssayItem *assay_item_new(const AssayShape *shape);

/* An item with the same id and properties that nothing else refers to. */
AssayItem *assay_item_copy(const AssayItem *item);

/* A copy with new ids, also for the items in its lists. */
AssayItem *assay_item_duplicate(const AssayItem *item);

AssayItem *assay_item_ref(const AssayItem *item);
void assay_item_unref(AssayItem *item);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayItem, assay_item_unref)

/* An item of a list, made safe to change. By id, it is NULL if there is none. */
AssayItem *assay_items_edit_at(GPtrArray *items, size_t place);
AssayItem *assay_items_edit(GPtrArray *items, AssayId id);
const AssayItem *assay_items_find(const GPtrArray *items, AssayId id, guint *place);

GPtrArray *assay_items_new(void);

/* Takes over the item. It replaces the one with its id, or else goes to the end. */
void assay_items_put(GPtrArray *items, AssayItem *item);
void assay_items_remove(GPtrArray *items, AssayId id);

/* The wanted name, with a number after it if an item of the list has it. */
char *assay_items_free_name(const GPtrArray *items, const char *wanted);

/* NULL if the shape has no such key. */
const AssayProperty *assay_shape_property(const AssayShape *shape, const char *key);

int assay_property_default_choice(const AssayProperty *property, const AssayItem *item);

#define ASSAY_PROPERTY_OF(Type, item, property) G_STRUCT_MEMBER(Type, item, (property)->offset)

static inline size_t assay_strv_length(GStrv strings) {
    return strings ? g_strv_length(strings) : 0;
}

/* Replaces a string property with a copy of the value. */
void assay_set_string(char **property, const char *value);

/* These take over the new value, which may be empty. */
void assay_take_strings(GStrv *property, GStrv strings);
void assay_take_pairs(AssayPairs *property, AssayPairs pairs);

/* Sets a key's value, adding the key if it is new. */
void assay_pairs_set(AssayPairs *pairs, const char *key, const char *value);

/* The value of exactly this key, or NULL. */
const char *assay_pairs_get(AssayPairs pairs, const char *key);
