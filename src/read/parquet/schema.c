/* The schema is a tree, listed depth first. Its leaves are the file's columns. */
#include "base/error.h"
#include "read/parquet/metadata.h"

enum { MOST_SCALE = 76, LARGEST_SMALL_SCALE = 22 };

/* The ids of Thrift fields, and the values of its enums. */
enum { TYPE = 1, TYPE_LENGTH, REPETITION, NAME, N_CHILDREN, CONVERTED_TYPE, SCALE, LOGICAL_TYPE = 10 };

enum { REQUIRED, OPTIONAL, REPEATED };

enum {
    LOGICAL_STRING = 1,
    LOGICAL_MAP,
    LOGICAL_LIST,
    LOGICAL_DECIMAL = 5,
    LOGICAL_DATE,
    LOGICAL_TIME,
    LOGICAL_TIMESTAMP,
    LOGICAL_INTEGER = 10,
    LOGICAL_UUID = 14,
    LOGICAL_FLOAT16,
};

enum { DECIMAL_SCALE = 1, TIME_UNIT = 2, INTEGER_IS_SIGNED = 2, UNIT_MILLIS = 1, UNIT_MICROS };

enum {
    CONVERTED_UTF8,
    CONVERTED_MAP,
    CONVERTED_MAP_KEY_VALUE,
    CONVERTED_LIST,
    CONVERTED_DECIMAL = 5,
    CONVERTED_DATE,
    CONVERTED_TIME_MILLIS,
    CONVERTED_TIME_MICROS,
    CONVERTED_TIMESTAMP_MILLIS,
    CONVERTED_TIMESTAMP_MICROS,
    CONVERTED_UINT_8,
    CONVERTED_UINT_64 = 14,
    CONVERTED_INTERVAL = 21,
};

typedef struct {
    AssayThriftStruct own;
    AssayThriftStruct logical;
    int64_t converted; /* negative if it has none */
} Element;

typedef struct {
    AssayBytes elements;
    GArray *columns;
    AssaySource *source;
    size_t n_leaves;
    size_t n_names;
    GError **error;
} Walk;

/* Where an element stands. */
typedef struct {
    const char *name; /* of its parent; NULL below the root */
    uint32_t defined_level;
    unsigned depth;
    bool is_in_list;
} Place;

static Element take_element(AssayBytes *elements) {
    Element element = {assay_thrift_take(elements)};

    element.logical = assay_thrift_enter(&element.own, LOGICAL_TYPE);
    element.converted = element.own.fields[CONVERTED_TYPE].is_set ? element.own.fields[CONVERTED_TYPE].number : -1;
    return element;
}

static bool is_either(const Element *element, unsigned logical, int64_t first_converted, int64_t last_converted) {
    return element->logical.fields[logical].is_set ||
           (element->converted >= first_converted && element->converted <= last_converted);
}

static unsigned find_second_places(const Element *element, unsigned logical) {
    const AssayThriftStruct time = assay_thrift_enter(&element->logical, logical);
    const AssayThriftStruct unit = assay_thrift_enter(&time, TIME_UNIT);

    if (!time.fields[TIME_UNIT].is_set)
        return element->converted == CONVERTED_TIME_MILLIS || element->converted == CONVERTED_TIMESTAMP_MILLIS ? 3 : 6;
    return unit.fields[UNIT_MILLIS].is_set ? 3 : unit.fields[UNIT_MICROS].is_set ? 6 : 9;
}

static AssayParquetMeaning find_integer_meaning(const Element *element, unsigned *scale) {
    const AssayThriftStruct integer = assay_thrift_enter(&element->logical, LOGICAL_INTEGER);

    if (is_either(element, LOGICAL_DATE, CONVERTED_DATE, CONVERTED_DATE))
        return ASSAY_MEANS_DAY;
    if (is_either(element, LOGICAL_TIME, CONVERTED_TIME_MILLIS, CONVERTED_TIME_MICROS)) {
        *scale = find_second_places(element, LOGICAL_TIME);
        return ASSAY_MEANS_CLOCK;
    }
    if (is_either(element, LOGICAL_TIMESTAMP, CONVERTED_TIMESTAMP_MILLIS, CONVERTED_TIMESTAMP_MICROS)) {
        *scale = find_second_places(element, LOGICAL_TIMESTAMP);
        return ASSAY_MEANS_MOMENT;
    }
    return is_either(element, LOGICAL_INTEGER, CONVERTED_UINT_8, CONVERTED_UINT_64) &&
                   !integer.fields[INTEGER_IS_SIGNED].number
               ? ASSAY_MEANS_UNSIGNED
               : ASSAY_MEANS_SIGNED;
}

static AssayParquetMeaning find_meaning(const Element *element, AssayParquetColumn *column) {
    const bool is_integer = column->type == ASSAY_PARQUET_INT32 || column->type == ASSAY_PARQUET_INT64;

    if (column->type == ASSAY_PARQUET_BOOLEAN)
        return ASSAY_MEANS_BOOLEAN;
    if (column->type == ASSAY_PARQUET_INT96)
        return ASSAY_MEANS_JULIAN_MOMENT;
    if (column->type == ASSAY_PARQUET_FLOAT || column->type == ASSAY_PARQUET_DOUBLE ||
        (element->logical.fields[LOGICAL_FLOAT16].is_set && column->width == 2))
        return ASSAY_MEANS_REAL;
    if (is_either(element, LOGICAL_DECIMAL, CONVERTED_DECIMAL, CONVERTED_DECIMAL)) {
        const AssayThriftStruct decimal = assay_thrift_enter(&element->logical, LOGICAL_DECIMAL);
        const uint64_t scale = (uint64_t)(decimal.fields[DECIMAL_SCALE].number | element->own.fields[SCALE].number);
        column->scale = (unsigned)MIN(scale, UINT_MAX);
        return is_integer ? ASSAY_MEANS_SIGNED : ASSAY_MEANS_BIG_DECIMAL;
    }
    if (is_integer)
        return find_integer_meaning(element, &column->scale);
    if (element->logical.fields[LOGICAL_UUID].is_set && column->width == 16)
        return ASSAY_MEANS_UUID;
    if (element->converted == CONVERTED_INTERVAL && column->width == 12)
        return ASSAY_MEANS_INTERVAL;
    return is_either(element, LOGICAL_STRING, CONVERTED_UTF8, CONVERTED_UTF8) ? ASSAY_MEANS_TEXT : ASSAY_MEANS_BYTES;
}

static bool fail(const Walk *walk) {
    return assay_fail_damaged(walk->error, _("its schema is not valid"));
}

static bool add_column(Walk *walk, const Element *element, const char *name, uint32_t defined_level) {
    const uint64_t type = (uint64_t)element->own.fields[TYPE].number;
    const uint64_t length = (uint64_t)element->own.fields[TYPE_LENGTH].number;
    const size_t widths[] = {1, 4, 8, 12, 4, 8, 0, length};

    if (type >= G_N_ELEMENTS(widths) || (type == ASSAY_PARQUET_FIXED_BYTES && length - 1 >= ASSAY_MAX_ROW_SIZE))
        return fail(walk);

    AssayParquetColumn column = {walk->n_leaves, (AssayParquetType)type, widths[type], .defined_level = defined_level};
    column.meaning = find_meaning(element, &column);
    if (column.scale > (column.meaning == ASSAY_MEANS_BIG_DECIMAL ? MOST_SCALE : LARGEST_SMALL_SCALE))
        return fail(walk);
    g_array_append_val(walk->columns, column);
    g_ptr_array_add(walk->source->columns, g_strdup(name));
    return true;
}

static bool take_node(Walk *walk, Place place);

static bool take_children(Walk *walk, const Element *element, Place place) {
    if (!assay_check_nesting(++place.depth, walk->error))
        return false;
    for (int64_t child = 0; child < element->own.fields[N_CHILDREN].number; child++) {
        if (!take_node(walk, place))
            return false;
    }
    return true;
}

static void add_struct(const Walk *walk, const char *name, guint first_column) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();

    for (guint c = first_column; c < walk->source->columns->len; c++)
        g_ptr_array_add(parts, walk->source->columns->pdata[c]);
    assay_source_add_object(walk->source, name, parts);
}

static void add_list(const Walk *walk, const char *name) {
    g_autofree char *shown = assay_text_excerpt(assay_text(name), 60);

    g_hash_table_insert(walk->source->nested, g_strdup(name),
                        g_strdup(_("It is a list or a map, which Assay cannot read from Parquet. Write it as text, "
                                   "such as a;b, or as a table of its own.")));
    g_ptr_array_add(walk->source->remarks,
                    g_strdup_printf(_("%s: “%s” was skipped: it is a list or a map."), walk->source->name, shown));
}

static bool take_node(Walk *walk, Place place) {
    g_autofree Element *element = g_new(Element, 1); /* too large for a deep stack */

    *element = take_element(&walk->elements);
    const AssayBytes own = element->own.fields[NAME].bytes;
    if (walk->elements.is_short || !own.at ||
        assay_bytes_left(&own) + assay_text(place.name).length > ASSAY_MAX_NAME_SIZE)
        return fail(walk);
    if (!place.is_in_list && !assay_check_width(++walk->n_names, walk->error))
        return false;

    g_autofree char *valid = g_utf8_make_valid((const char *)own.at, (gssize)assay_bytes_left(&own));
    g_autofree char *name = place.name ? g_strconcat(place.name, ".", valid, NULL) : g_strdup(valid);
    const int64_t repetition = element->own.fields[REPETITION].number;
    const bool is_list = repetition == REPEATED || element->logical.fields[LOGICAL_MAP].is_set ||
                         is_either(element, LOGICAL_LIST, CONVERTED_MAP, CONVERTED_LIST);
    const Place inside = {name, place.defined_level + (repetition != REQUIRED), place.depth,
                          place.is_in_list || is_list};
    const guint first_column = walk->columns->len;

    if (is_list && !place.is_in_list)
        add_list(walk, name);
    if (element->own.fields[TYPE].is_set && element->own.fields[N_CHILDREN].number == 0) {
        const bool is_added = inside.is_in_list || add_column(walk, element, name, inside.defined_level);
        walk->n_leaves++;
        return is_added;
    }
    if (!take_children(walk, element, inside))
        return false;
    if (!inside.is_in_list)
        add_struct(walk, name, first_column);
    return true;
}

bool assay_parquet_read_schema(AssayBytes elements, GArray *columns, AssaySource *source, GError **error) {
    Walk walk = {elements, columns, source, .error = error};
    const Element root = take_element(&walk.elements);

    return walk.elements.is_short ? fail(&walk) : take_children(&walk, &root, (Place){0});
}
