#include <yajl/yajl_parse.h>

#include "base/error.h"
#include "geometry/shape.h"

typedef struct {
    AssayOutline *outline;
    AssayMember member; /* of the next value */
} Reader;

static AssayNode *add(Reader *reader, AssayNodeKind kind) {
    const AssayMember member = reader->member;

    reader->member = ASSAY_MEMBER_OTHER;
    return assay_outline_add(reader->outline, kind, member);
}

static int on_null(void *reader) {
    add(reader, ASSAY_NODE_OTHER);
    return true;
}

static int on_boolean(void *reader, G_GNUC_UNUSED int truth) {
    return on_null(reader);
}

static int on_number(void *reader, const char *digits, size_t length) {
    double number = 0;

    if (!assay_shape_parse_number((AssayText){digits, length}, &number))
        return on_null(reader);
    add(reader, ASSAY_NODE_NUMBER)->number = number;
    return true;
}

static int on_string(void *data, const unsigned char *bytes, size_t length) {
    Reader *reader = data;
    const AssayText text = {(const char *)bytes, length};

    if (reader->member == ASSAY_MEMBER_SRID) /* Reportnet writes it in quotes */
        return on_number(reader, text.data, length);
    if (reader->member != ASSAY_MEMBER_TYPE)
        return on_null(reader);
    add(reader, ASSAY_NODE_NAME)->type =
        assay_text_equal(text, assay_text("Feature")) ? ASSAY_NAME_FEATURE : assay_shape_find_type(text);
    return true;
}

static int on_key(void *data, const unsigned char *bytes, size_t length) {
    static const char *const keys[] = {
        [ASSAY_MEMBER_TYPE] = "type",
        [ASSAY_MEMBER_COORDINATES] = "coordinates",
        [ASSAY_MEMBER_GEOMETRIES] = "geometries",
        [ASSAY_MEMBER_GEOMETRY] = "geometry",
        [ASSAY_MEMBER_PROPERTIES] = "properties",
        [ASSAY_MEMBER_SRID] = "srid",
    };
    Reader *reader = data;

    for (AssayMember member = ASSAY_MEMBER_TYPE; member < G_N_ELEMENTS(keys) && !reader->member; member++) {
        if (assay_text_equal((AssayText){(const char *)bytes, length}, assay_text(keys[member])))
            reader->member = member;
    }
    return true;
}

static int on_object_start(void *reader) {
    add(reader, ASSAY_NODE_OBJECT);
    return true;
}

static int on_array_start(void *reader) {
    add(reader, ASSAY_NODE_LIST);
    return true;
}

static int on_end(void *reader) {
    assay_outline_close(((Reader *)reader)->outline);
    return true;
}

static bool parse(AssayText text, AssayOutline *outline, GString *reason) {
    static const yajl_callbacks callbacks = {
        on_null, on_boolean, NULL, NULL, on_number, on_string, on_object_start, on_key, on_end, on_array_start, on_end,
    };
    Reader reader = {outline};
    yajl_handle parser = yajl_alloc(&callbacks, NULL, &reader);
    bool is_json = yajl_parse(parser, (const unsigned char *)text.data, text.length) == yajl_status_ok;
    const AssayText taken = assay_text_slice(text, 0, MIN(yajl_get_bytes_consumed(parser), text.length));

    is_json = is_json && yajl_complete_parse(parser) == yajl_status_ok;
    yajl_free(parser);
    if (!is_json)
        assay_shape_explain(reason, _("The GeoJSON is not valid JSON at character %d."),
                            (int)MAX(assay_text_count_characters(taken), 1));
    return is_json;
}

/* Reportnet keeps it among a feature's properties. */
static int read_srid(const AssayNode *feature) {
    const AssayNode *properties = assay_node_get(feature, ASSAY_MEMBER_PROPERTIES, ASSAY_NODE_OBJECT);
    const AssayNode *srid = assay_node_get(properties, ASSAY_MEMBER_SRID, ASSAY_NODE_NUMBER);

    return srid && srid->number > 0 && srid->number <= INT_MAX ? (int)srid->number : 0;
}

const AssayNode *assay_geojson_read(AssayText text, AssayOutline *outline, int *srid, GString *reason) {
    if (!parse(text, outline, reason))
        return NULL;
    if (assay_node_type(outline->nodes) != ASSAY_NAME_FEATURE)
        return outline->nodes;

    const AssayNode *shape = assay_node_get(outline->nodes, ASSAY_MEMBER_GEOMETRY, ASSAY_NODE_OBJECT);
    *srid = read_srid(outline->nodes);
    if (!shape)
        assay_shape_explain(reason, _("The feature has no geometry."));
    return shape;
}
