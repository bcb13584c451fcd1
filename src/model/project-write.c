#include "base/json.h"
#include "base/output.h"
#include "model/project-file.h"

static json_t *write_item(const AssayItem *item, json_t *object);

static json_t *write_pairs(AssayPairs pairs) {
    json_t *object = json_object();
    for (size_t i = 0; pairs.keys[i]; i++)
        json_object_set_new(object, pairs.keys[i], json_string(pairs.values[i]));
    return object;
}

static json_t *write_list(const GPtrArray *items) {
    json_t *list = json_array();

    for (guint i = 0; i < items->len; i++) {
        const AssayItem *item = items->pdata[i];
        const AssayRule *rule = item->shape == &assay_rule_shape ? (const AssayRule *)item : NULL;
        if (rule && rule->is_implied)
            continue;
        json_t *object = write_item(item, json_object());
        if (rule && rule->code_is_derived)
            json_object_del(object, "code");
        json_array_append_new(list, object);
    }
    if (json_array_size(list) == 0)
        g_clear_pointer(&list, json_decref);
    return list;
}

static json_t *write_map(const GPtrArray *items, const AssayProperty *name) {
    json_t *map = items->len > 0 ? json_object() : NULL;

    for (guint i = 0; i < items->len; i++) {
        json_t *object = write_item(items->pdata[i], json_object());
        json_object_del(object, name->key);
        json_object_set_new(map, ASSAY_PROPERTY_OF(char *, items->pdata[i], name), object);
    }
    return map;
}

/* NULL for a property at its default. */
static json_t *write_property(const AssayItem *item, const AssayProperty *property) {
    switch (property->kind) {
    case ASSAY_PROPERTY_STRING:
        return json_string(ASSAY_PROPERTY_OF(char *, item, property));
    case ASSAY_PROPERTY_FLAG:
        return ASSAY_PROPERTY_OF(bool, item, property) == property->on_by_default
                   ? NULL
                   : json_boolean(!property->on_by_default);
    case ASSAY_PROPERTY_LIMIT: {
        const int limit = ASSAY_PROPERTY_OF(int, item, property);
        return limit == ASSAY_NO_LIMIT ? NULL : json_integer(limit);
    }
    case ASSAY_PROPERTY_CHOICE: {
        const int choice = ASSAY_PROPERTY_OF(int, item, property);
        return choice == assay_property_default_choice(property, item) ? NULL
                                                                       : json_string(property->choice_name(choice));
    }
    case ASSAY_PROPERTY_STRINGS:
        return ASSAY_PROPERTY_OF(GStrv, item, property) ? assay_json_of_texts(ASSAY_PROPERTY_OF(GStrv, item, property))
                                                        : NULL;
    case ASSAY_PROPERTY_PAIRS: {
        const AssayPairs pairs = ASSAY_PROPERTY_OF(AssayPairs, item, property);
        return assay_strv_length(pairs.keys) > 0 ? write_pairs(pairs) : NULL;
    }
    case ASSAY_PROPERTY_OBJECT:
    case ASSAY_PROPERTY_ARRAY:
        return json_incref(ASSAY_PROPERTY_OF(json_t *, item, property));
    case ASSAY_PROPERTY_PART: {
        const AssayItem *part = ASSAY_PROPERTY_OF(AssayItem *, item, property);
        return part ? write_item(part, json_object()) : NULL;
    }
    case ASSAY_PROPERTY_LIST:
        return write_list(ASSAY_PROPERTY_OF(GPtrArray *, item, property));
    case ASSAY_PROPERTY_MAP:
        break;
    }
    return write_map(ASSAY_PROPERTY_OF(GPtrArray *, item, property), property->shape->properties);
}

/* The key that tells a manual rule's kind is written even when it is empty, or the file could not be read again. */
static json_t *write_unset(const AssayItem *item, const AssayProperty *property) {
    if (item->shape != &assay_rule_shape ||
        strcmp(property->key, assay_rule_kind_name(((const AssayRule *)item)->kind)) != 0)
        return NULL;
    return property->kind == ASSAY_PROPERTY_STRINGS ? json_array() : json_string("");
}

static json_t *write_item(const AssayItem *item, json_t *object) {
    for (const AssayProperty *property = item->shape->properties; property->key; property++) {
        json_t *value = write_property(item, property);
        if (value || (value = write_unset(item, property)))
            json_object_set_new(object, property->key, value);
    }
    return object;
}

static bool is_spread(const char *key, const json_t *container, unsigned depth) {
    if (depth == 3)
        return json_is_array(container) && (strcmp(key, "fields") == 0 || strcmp(key, "rows") == 0);
    return depth < 2 || (depth == 2 && strcmp(key, "tables") == 0);
}

char *assay_project_to_json(const AssayProject *project) {
    json_auto_t *root = write_item(&project->item, json_pack("{si}", "assay", ASSAY_FORMAT_NUMBER));
    return assay_json_print(root, is_spread);
}

bool assay_project_save(const AssayProject *project, const char *path, GError **error) {
    g_autofree char *json = assay_project_to_json(project);
    g_autoptr(AssayOutput) output = assay_output_open(path, error);

    return output && assay_output_write(output, assay_text(json), error) && assay_output_commit(output, true, error);
}
