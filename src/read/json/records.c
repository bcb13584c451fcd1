#include "read/json/records.h"

#include <yajl/yajl_gen.h>
#include <yajl/yajl_parse.h>

#include "base/error.h"
#include "base/names.h"

struct AssayJsonRecords {
    yajl_handle parser;
    AssayStore *store;
    const AssayTable *table;
    bool awaits_array;
    bool has_progressed;
    GError *error;
    AssayArena arena;

    GPtrArray *keys;
    GHashTable *keys_by_name;
    AssayJsonKey root; /* the parent of keys that have their own names */
    AssayJsonKey feature;
    AssayJsonKey *record; /* one of those two */
    AssayJsonKey *key;    /* the latest */
    const AssayJsonKey *objects[ASSAY_MAX_NESTING];
    unsigned depth;
    uint64_t n_records;

    /* An array or a geometry is one cell: its text, without white space. */
    yajl_gen copy;
    unsigned copy_depth;
};

bool assay_json_fail_encoding(GError **error) {
    return ASSAY_FAIL(error, ASSAY_ERROR_ENCODING,
                      ASSAY_ADVICE(_("This is not UTF-8 text. Save it as UTF-8, or name its encoding with --encoding."),
                                   _("This is not UTF-8 text. Choose its encoding in “Reading Options”.")));
}

static bool mend(AssayJsonRecords *records, AssayText *text) {
    assay_arena_reset(&records->arena);
    return assay_text_mend(text, &records->arena) || assay_json_fail_encoding(&records->error);
}

static bool fail_as_no_object(AssayJsonRecords *records) {
    return ASSAY_FAIL(&records->error, ASSAY_ERROR_READ,
                      _("A record must be an object, such as {\"name\": \"value\"}. Write an array of objects, or one "
                        "object on each line."));
}

static bool put(AssayJsonRecords *records, AssayCellKind kind, AssayText text) {
    records->has_progressed = true;
    if (records->depth == 0)
        return fail_as_no_object(records);
    if (records->key->last_record == records->n_records)
        return ASSAY_FAIL(&records->error, ASSAY_ERROR_READ, _("A record has the key “%s” twice. Keep one."),
                          records->key->name);
    records->key->last_record = records->n_records;
    if (kind != ASSAY_CELL_ABSENT) {
        records->key->has_value = true;
        assay_store_put(records->store, records->key->column, kind, text);
    }
    return true;
}

static AssayText get_copy(const AssayJsonRecords *records) {
    const unsigned char *text = NULL;
    size_t length = 0;

    yajl_gen_get_buf(records->copy, &text, &length);
    return (AssayText){(const char *)text, length};
}

static bool check_depth(AssayJsonRecords *records) {
    return assay_check_nesting(records->depth + records->copy_depth + 1, &records->error);
}

static bool check_copy(AssayJsonRecords *records, G_GNUC_UNUSED yajl_gen_status status) {
    records->has_progressed = true;
    return assay_check_row_size(get_copy(records).length, &records->error);
}

static bool open_copy(AssayJsonRecords *records, yajl_gen_status (*open)(yajl_gen)) {
    if (records->copy_depth++ == 0) {
        yajl_gen_clear(records->copy);
        yajl_gen_reset(records->copy, NULL);
    }
    return check_depth(records) && check_copy(records, open(records->copy));
}

static bool close_copy(AssayJsonRecords *records, yajl_gen_status (*close)(yajl_gen)) {
    if (!check_copy(records, close(records->copy)) || --records->copy_depth > 0)
        return !records->error;

    AssayText text = get_copy(records);
    records->key->has_value = true;
    return mend(records, &text) &&
           put(records, assay_text_equal(text, assay_text("[]")) ? ASSAY_CELL_ABSENT : ASSAY_CELL_TEXT, text);
}

static int on_null(void *data) {
    AssayJsonRecords *records = data;
    return records->copy_depth ? check_copy(records, yajl_gen_null(records->copy))
                               : put(records, ASSAY_CELL_ABSENT, ASSAY_EMPTY_TEXT);
}

static int on_boolean(void *data, int truth) {
    AssayJsonRecords *records = data;
    return records->copy_depth ? check_copy(records, yajl_gen_bool(records->copy, truth))
                               : put(records, ASSAY_CELL_TEXT, assay_text_of_boolean(truth));
}

static int on_number(void *data, const char *digits, size_t length) {
    AssayJsonRecords *records = data;
    return records->copy_depth ? check_copy(records, yajl_gen_number(records->copy, digits, length))
                               : put(records, ASSAY_CELL_NUMBER, (AssayText){digits, length});
}

static int on_string(void *data, const unsigned char *bytes, size_t length) {
    AssayJsonRecords *records = data;
    AssayText text = {(const char *)bytes, length};

    if (records->copy_depth)
        return check_copy(records, yajl_gen_string(records->copy, bytes, length));
    return (assay_text_is_sound(text) || mend(records, &text)) && put(records, ASSAY_CELL_TEXT, text);
}

static bool names_geometry(const AssayTable *table, const char *name) {
    for (guint f = 0; table && f < table->fields->len; f++) {
        const AssayField *field = assay_table_field(table, f);
        if (assay_field_type_info(field->type)->is_geometry && assay_names_equal(field->name, name))
            return true;
    }
    return false;
}

static AssayJsonKey *find_key(AssayJsonRecords *records, const AssayJsonKey *parent, AssayText own) {
    const bool is_nested = parent != &records->root;
    char name[ASSAY_MAX_NAME_SIZE + 2];

    if (!mend(records, &own))
        return NULL;
    if (parent->length + own.length > ASSAY_MAX_NAME_SIZE) {
        assay_set_error(&records->error, ASSAY_ERROR_LIMIT, _("A key is longer than the limit of %d bytes."),
                        ASSAY_MAX_NAME_SIZE);
        return NULL;
    }
    char *end = mempcpy(is_nested ? stpcpy(stpcpy(name, parent->name), ".") : name, own.data, own.length);
    *end = '\0';
    AssayJsonKey *key = g_hash_table_lookup(records->keys_by_name, name);
    if (key)
        return key;
    if (!assay_check_width(records->keys->len + 1, &records->error))
        return NULL;
    key = g_new(AssayJsonKey, 1);
    *key = (AssayJsonKey){g_strdup(name), (size_t)(end - name), records->keys->len,
                          .takes_objects = names_geometry(records->table, name), .parent = parent};
    key->is_of_feature = parent == &records->feature;
    key->takes_objects |= key->is_of_feature && assay_text_equal(own, assay_text("geometry"));
    key->holds_properties = key->is_of_feature && assay_text_equal(own, assay_text("properties"));
    g_ptr_array_add(records->keys, key);
    g_hash_table_insert(records->keys_by_name, key->name, key);
    return key;
}

static int on_key(void *data, const unsigned char *bytes, size_t length) {
    AssayJsonRecords *records = data;

    if (records->copy_depth)
        return on_string(data, bytes, length);

    const AssayJsonKey *parent = records->objects[records->depth - 1];
    const size_t start = parent->length + (parent != &records->root);
    AssayJsonKey *key = records->key->follower;
    if (!key || key->parent != parent || key->length != start + length || memcmp(key->name + start, bytes, length) != 0)
        key = records->key->follower = find_key(records, parent, (AssayText){(const char *)bytes, length});
    records->key = key;
    return key != NULL;
}

static int on_object_start(void *data) {
    AssayJsonRecords *records = data;

    if (records->copy_depth || (records->depth > 0 && records->key->takes_objects))
        return open_copy(records, yajl_gen_map_open);
    if (!check_depth(records))
        return false;
    if (records->depth == 0) {
        records->key = records->record;
        records->n_records++;
    }
    records->key->has_object = true;
    records->objects[records->depth++] = records->key->holds_properties ? &records->root : records->key;
    return true;
}

static int on_object_end(void *data) {
    AssayJsonRecords *records = data;

    if (records->copy_depth)
        return close_copy(records, yajl_gen_map_close);
    records->has_progressed = true;
    return --records->depth > 0 || assay_store_end_record(records->store, &records->error);
}

static int on_array_start(void *data) {
    AssayJsonRecords *records = data;

    if (records->depth > 0)
        return open_copy(records, yajl_gen_array_open);
    if (!records->awaits_array)
        return fail_as_no_object(records);
    records->awaits_array = false;
    return true;
}

static int on_array_end(void *data) {
    AssayJsonRecords *records = data;
    return records->depth == 0 || close_copy(records, yajl_gen_array_close);
}

static void free_key(void *key) {
    g_free(((AssayJsonKey *)key)->name);
    g_free(key);
}

AssayJsonRecords *assay_json_records_new(AssayStore *store, const AssayTable *table, AssayJsonLayout layout) {
    static const yajl_callbacks callbacks = {
        on_null,         on_boolean, NULL,          NULL,           on_number,    on_string,
        on_object_start, on_key,     on_object_end, on_array_start, on_array_end,
    };
    AssayJsonRecords *records = g_new0(AssayJsonRecords, 1);

    records->parser = yajl_alloc(&callbacks, NULL, records);
    records->store = store;
    records->table = table;
    records->awaits_array = layout != ASSAY_JSON_OBJECTS;
    records->feature = (AssayJsonKey){(char *)ASSAY_JSON_FEATURE, strlen(ASSAY_JSON_FEATURE)};
    records->record = layout == ASSAY_JSON_FEATURES ? &records->feature : &records->root;
    records->keys = g_ptr_array_new_with_free_func(free_key);
    records->keys_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    records->copy = yajl_gen_alloc(NULL);
    yajl_config(records->parser, yajl_allow_multiple_values, layout == ASSAY_JSON_OBJECTS);
    yajl_config(records->parser, yajl_dont_validate_strings, 1); /* its check lets surrogates pass */
    return records;
}

void assay_json_records_free(AssayJsonRecords *records) {
    yajl_free(records->parser);
    yajl_gen_free(records->copy);
    assay_arena_clear(&records->arena);
    g_ptr_array_unref(records->keys);
    g_hash_table_unref(records->keys_by_name);
    g_free(records);
}

/* What people and scripts most often write that is no JSON. `end` is just past what yajl stopped at. */
static const char *find_usual_slip(AssayText text, size_t end) {
    const AssayText before = assay_text_trim_end(assay_text_slice(text, 0, end - (end > 0)));
    const AssayText rest = assay_text_slice(text, end - (end > 0), text.length);
    const char first = (char)(rest.length > 0 ? rest.data[0] : ' ');

    if (rest.length >= 3 && (memcmp(rest.data, "NaN", 3) == 0 || memcmp(rest.data, "Inf", 3) == 0))
        return _("NaN and Infinity are no numbers here. Write null.");
    if ((first == ']' || first == '}') && before.length > 0 && before.data[before.length - 1] == ',')
        return _("A comma stands before a closing bracket. Remove it.");
    if (first == '\'')
        return _("Texts and keys need double quotes.");
    return first == '`' ? _("Remove the ``` lines around it.") : NULL;
}

static bool check_status(AssayJsonRecords *records, yajl_status status, AssayText text, GError **error) {
    if (records->error) {
        g_propagate_error(error, g_steal_pointer(&records->error));
    } else if (status != yajl_status_ok) {
        const size_t end = MIN(yajl_get_bytes_consumed(records->parser), text.length);
        const char *slip = find_usual_slip(text, end);
        unsigned char *message = yajl_get_error(records->parser, 0, NULL, 0);
        slip = slip ? slip : find_usual_slip(text, MIN(end + 1, text.length)); /* it stops before some tokens */
        assay_set_error(error, ASSAY_ERROR_READ, _("This is not valid JSON: %s"),
                        slip ? slip : g_strchomp((char *)message));
        yajl_free_error(records->parser, message);
    }
    return status == yajl_status_ok;
}

bool assay_json_records_feed(AssayJsonRecords *records, AssayText text, size_t *n_taken, GError **error) {
    records->has_progressed = false;

    const yajl_status status = yajl_parse(records->parser, (const unsigned char *)text.data, text.length);
    *n_taken = status != yajl_status_ok || records->has_progressed ? yajl_get_bytes_consumed(records->parser) : 0;
    return check_status(records, status, text, error);
}

bool assay_json_records_finish(AssayJsonRecords *records, GError **error) {
    const yajl_status status = yajl_complete_parse(records->parser);

    if (status == yajl_status_error)
        return assay_fail_damaged(error, _("the JSON ends too early"));
    return check_status(records, status, ASSAY_EMPTY_TEXT, error);
}

GPtrArray *assay_json_records_keys(const AssayJsonRecords *records) {
    return records->keys;
}
