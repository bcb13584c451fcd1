#include "model/item.h"

#include <string.h>

#include "base/names.h"

GPtrArray *assay_items_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)assay_item_unref);
}

int assay_property_default_choice(const AssayProperty *property, const AssayItem *item) {
    return property->default_choice ? property->default_choice(item) : 0;
}

static AssayId new_id(void) {
    static atomic_uint last_id;
    return atomic_fetch_add(&last_id, 1) + 1;
}

AssayItem *assay_item_new(const AssayShape *shape) {
    AssayItem *item = g_malloc0(shape->size);

    item->shape = shape;
    item->id = new_id();
    atomic_init(&item->references, 1);
    for (const AssayProperty *property = shape->properties; property->key; property++) {
        if (property->kind == ASSAY_PROPERTY_FLAG)
            ASSAY_PROPERTY_OF(bool, item, property) = property->on_by_default;
        else if (property->kind == ASSAY_PROPERTY_LIMIT)
            ASSAY_PROPERTY_OF(int, item, property) = ASSAY_NO_LIMIT;
        else if (property->kind == ASSAY_PROPERTY_CHOICE)
            ASSAY_PROPERTY_OF(int, item, property) = assay_property_default_choice(property, item);
        else if (property->kind == ASSAY_PROPERTY_LIST || property->kind == ASSAY_PROPERTY_MAP)
            ASSAY_PROPERTY_OF(GPtrArray *, item, property) = assay_items_new();
    }
    return item;
}

static GPtrArray *share_items(const GPtrArray *items) {
    GPtrArray *copy = assay_items_new();
    for (guint i = 0; i < items->len; i++)
        g_ptr_array_add(copy, assay_item_ref(items->pdata[i]));
    return copy;
}

/* The property holds the original's pointers, and gets its own. */
static void take_own(AssayItem *item, const AssayProperty *property) {
    switch (property->kind) {
    case ASSAY_PROPERTY_STRING:
        ASSAY_PROPERTY_OF(char *, item, property) = g_strdup(ASSAY_PROPERTY_OF(char *, item, property));
        break;
    case ASSAY_PROPERTY_STRINGS:
        ASSAY_PROPERTY_OF(GStrv, item, property) = g_strdupv(ASSAY_PROPERTY_OF(GStrv, item, property));
        break;
    case ASSAY_PROPERTY_PAIRS: {
        AssayPairs *pairs = &ASSAY_PROPERTY_OF(AssayPairs, item, property);
        *pairs = (AssayPairs){g_strdupv(pairs->keys), g_strdupv(pairs->values)};
        break;
    }
    case ASSAY_PROPERTY_OBJECT:
    case ASSAY_PROPERTY_ARRAY:
        json_incref(ASSAY_PROPERTY_OF(json_t *, item, property));
        break;
    case ASSAY_PROPERTY_PART: {
        AssayItem **part = &ASSAY_PROPERTY_OF(AssayItem *, item, property);
        *part = *part ? assay_item_copy(*part) : NULL;
        break;
    }
    case ASSAY_PROPERTY_LIST:
    case ASSAY_PROPERTY_MAP:
        ASSAY_PROPERTY_OF(GPtrArray *, item, property) = share_items(ASSAY_PROPERTY_OF(GPtrArray *, item, property));
        break;
    default:
        break;
    }
}

AssayItem *assay_item_copy(const AssayItem *item) {
    AssayItem *copy = g_malloc(item->shape->size);

    copy->shape = item->shape;
    copy->id = item->id;
    copy->index = assay_name_index_ref(item->index);
    atomic_init(&copy->references, 1);
    memcpy(copy + 1, item + 1, item->shape->size - sizeof *item);
    for (const AssayProperty *property = item->shape->properties; property->key; property++)
        take_own(copy, property);
    return copy;
}

AssayItem *assay_item_duplicate(const AssayItem *item) {
    AssayItem *copy = assay_item_copy(item);

    copy->id = new_id();
    for (const AssayProperty *property = item->shape->properties; property->key; property++) {
        if (property->kind != ASSAY_PROPERTY_LIST && property->kind != ASSAY_PROPERTY_MAP)
            continue;
        GPtrArray *items = ASSAY_PROPERTY_OF(GPtrArray *, copy, property);
        for (guint i = 0; i < items->len; i++) {
            g_autoptr(AssayItem) shared = items->pdata[i];
            items->pdata[i] = assay_item_duplicate(shared);
        }
    }
    return copy;
}

AssayItem *assay_item_ref(const AssayItem *item) {
    AssayItem *shared = (AssayItem *)item; /* the count is no part of an item's value */
    atomic_fetch_add(&shared->references, 1);
    return shared;
}

static void release(AssayItem *item, const AssayProperty *property) {
    switch (property->kind) {
    case ASSAY_PROPERTY_STRING:
        g_free(ASSAY_PROPERTY_OF(char *, item, property));
        break;
    case ASSAY_PROPERTY_STRINGS:
        g_strfreev(ASSAY_PROPERTY_OF(GStrv, item, property));
        break;
    case ASSAY_PROPERTY_PAIRS:
        g_strfreev(ASSAY_PROPERTY_OF(AssayPairs, item, property).keys);
        g_strfreev(ASSAY_PROPERTY_OF(AssayPairs, item, property).values);
        break;
    case ASSAY_PROPERTY_OBJECT:
    case ASSAY_PROPERTY_ARRAY:
        json_decref(ASSAY_PROPERTY_OF(json_t *, item, property));
        break;
    case ASSAY_PROPERTY_PART:
        g_clear_pointer(&ASSAY_PROPERTY_OF(AssayItem *, item, property), assay_item_unref);
        break;
    case ASSAY_PROPERTY_LIST:
    case ASSAY_PROPERTY_MAP:
        g_ptr_array_unref(ASSAY_PROPERTY_OF(GPtrArray *, item, property));
        break;
    default:
        break;
    }
}

void assay_item_unref(AssayItem *item) {
    if (atomic_fetch_sub(&item->references, 1) > 1)
        return;
    for (const AssayProperty *property = item->shape->properties; property->key; property++)
        release(item, property);
    assay_name_index_unref(item->index);
    g_free(item);
}

const AssayItem *assay_items_find(const GPtrArray *items, AssayId id, guint *place) {
    for (guint i = 0; i < items->len; i++) {
        const AssayItem *item = items->pdata[i];
        if (item->id != id)
            continue;
        if (place)
            *place = i;
        return item;
    }
    return NULL;
}

AssayItem *assay_items_edit(GPtrArray *items, AssayId id) {
    guint place = 0;
    return assay_items_find(items, id, &place) ? assay_items_edit_at(items, place) : NULL;
}

AssayItem *assay_items_edit_at(GPtrArray *items, size_t place) {
    AssayItem *item = items->pdata[place];
    if (atomic_load(&item->references) > 1) {
        items->pdata[place] = assay_item_copy(item);
        assay_item_unref(item);
    }
    return items->pdata[place];
}

void assay_set_string(char **property, const char *value) {
    char *copy = g_strdup(value);
    g_free(*property);
    *property = copy;
}

void assay_items_put(GPtrArray *items, AssayItem *item) {
    guint place = items->len;

    if (assay_items_find(items, item->id, &place))
        g_ptr_array_remove_index(items, place);
    g_ptr_array_insert(items, (int)place, item);
}

void assay_items_remove(GPtrArray *items, AssayId id) {
    guint place = 0;

    if (assay_items_find(items, id, &place))
        g_ptr_array_remove_index(items, place);
}

static bool is_taken(const GPtrArray *items, const char *name) {
    for (guint i = 0; i < items->len; i++) {
        const AssayItem *item = items->pdata[i];
        if (assay_names_equal(ASSAY_PROPERTY_OF(char *, item, assay_shape_property(item->shape, "name")), name))
            return true;
    }
    return false;
}

char *assay_items_free_name(const GPtrArray *items, const char *wanted) {
    char *name = g_strdup(wanted);

    for (unsigned number = 2; is_taken(items, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s_%u", wanted, number);
    }
    return name;
}

const AssayProperty *assay_shape_property(const AssayShape *shape, const char *key) {
    for (const AssayProperty *property = shape->properties; property->key; property++) {
        if (strcmp(property->key, key) == 0)
            return property;
    }
    return NULL;
}

void assay_take_strings(GStrv *property, GStrv strings) {
    g_strfreev(*property);
    *property = strings;
    if (assay_strv_length(strings) == 0)
        g_clear_pointer(property, g_strfreev);
}

void assay_take_pairs(AssayPairs *property, AssayPairs pairs) {
    assay_take_strings(&property->keys, pairs.keys);
    assay_take_strings(&property->values, pairs.values);
}

static size_t place_of_key(AssayPairs pairs, const char *key) {
    size_t place = 0;

    while (pairs.keys && pairs.keys[place] && strcmp(pairs.keys[place], key) != 0)
        place++;
    return place;
}

void assay_pairs_set(AssayPairs *pairs, const char *key, const char *value) {
    const size_t place = place_of_key(*pairs, key);

    if (!pairs->keys || !pairs->keys[place]) {
        pairs->keys = g_renew(char *, pairs->keys, place + 2);
        pairs->values = g_renew(char *, pairs->values, place + 2);
        pairs->keys[place] = g_strdup(key);
        pairs->keys[place + 1] = pairs->values[place] = pairs->values[place + 1] = NULL;
    }
    assay_set_string(&pairs->values[place], value);
}

const char *assay_pairs_get(AssayPairs pairs, const char *key) {
    return pairs.keys ? pairs.values[place_of_key(pairs, key)] : NULL;
}
