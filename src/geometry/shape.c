#include "geometry/shape.h"

#include <math.h>

#include "base/decimal.h"
#include "base/error.h"

enum { FEWEST_RING_POSITIONS = 4 };

static const char *const type_names[] = {
    [GEOS_POINT] = "Point",
    [GEOS_LINESTRING] = "LineString",
    [GEOS_POLYGON] = "Polygon",
    [GEOS_MULTIPOINT] = "MultiPoint",
    [GEOS_MULTILINESTRING] = "MultiLineString",
    [GEOS_MULTIPOLYGON] = "MultiPolygon",
    [GEOS_GEOMETRYCOLLECTION] = "GeometryCollection",
};

int assay_shape_find_type(AssayText name) {
    for (int type = 0; type < (int)G_N_ELEMENTS(type_names); type++) {
        if (type_names[type] && strlen(type_names[type]) == name.length &&
            g_ascii_strncasecmp(type_names[type], name.data, name.length) == 0)
            return type;
    }
    return ASSAY_NAME_UNKNOWN;
}

const char *assay_shape_type_name(int type) {
    return type_names[type];
}

void assay_shape_explain(GString *reason, const char *format, ...) {
    va_list arguments;

    va_start(arguments, format);
    if (reason)
        g_string_append_vprintf(reason, format, arguments);
    va_end(arguments);
}

bool assay_shape_parse_number(AssayText text, double *number) {
    AssayDecimal exact;

    if (!assay_decimal_parse(text, '.', &exact))
        return false;
    *number = assay_decimal_to_double(exact);
    return isfinite(*number);
}

static GEOSGeometry *refuse(GString *reason, const char *sentence) {
    assay_shape_explain(reason, "%s", sentence);
    return NULL;
}

static bool read_position(const AssayNode *position, double *xy, GString *reason) {
    bool is_position = position->kind == ASSAY_NODE_LIST && position->count >= 2 && position->count <= 4;

    for (size_t i = 1; is_position && i <= position->count; i++)
        is_position = position[i].kind == ASSAY_NODE_NUMBER;
    if (!is_position)
        return refuse(reason, _("A position must be two numbers, x and y, and perhaps a height."));
    xy[0] = position[1].number;
    xy[1] = position[2].number;
    return true;
}

static GEOSGeometry *build_line(const AssayNode *positions, bool is_ring, GString *reason) {
    const size_t count = positions->count;
    const AssayNode *position = positions + 1;
    g_autofree double *xy = g_new(double, 2 * count + 1);

    for (size_t i = 0; i < count; i++, position = assay_node_next(position)) {
        if (!read_position(position, xy + 2 * i, reason))
            return NULL;
    }
    if (is_ring && count > 0 && (xy[0] != xy[2 * count - 2] || xy[1] != xy[2 * count - 1]))
        return refuse(reason, _("A ring is not closed. End it with the position that it starts with."));
    if (is_ring && count < FEWEST_RING_POSITIONS)
        return refuse(reason, _("A ring needs at least four positions."));
    if (count == 1)
        return refuse(reason, _("A line needs at least two positions."));

    GEOSCoordSequence *sequence = GEOSCoordSeq_copyFromBuffer_r(assay_geos(), xy, (unsigned)count, 0, 0);
    return is_ring ? GEOSGeom_createLinearRing_r(assay_geos(), sequence)
                   : GEOSGeom_createLineString_r(assay_geos(), sequence);
}

static GEOSGeometry *build_object(const AssayNode *shape, unsigned depth, GString *reason);
static GEOSGeometry *build(int type, const AssayNode *list, unsigned depth, GString *reason);

static GEOSGeometry *build_from_parts(int type, const AssayNode *list, unsigned depth, GString *reason) {
    static const int part_types[] = {
        [GEOS_POLYGON] = GEOS_LINEARRING,
        [GEOS_MULTIPOINT] = GEOS_POINT,
        [GEOS_MULTILINESTRING] = GEOS_LINESTRING,
        [GEOS_MULTIPOLYGON] = GEOS_POLYGON,
    };
    const unsigned count = list->count;
    const AssayNode *part = list + 1;
    g_autofree GEOSGeometry **parts = g_new(GEOSGeometry *, count + 1);

    for (unsigned i = 0; i < count; i++, part = assay_node_next(part)) {
        parts[i] = type == GEOS_GEOMETRYCOLLECTION ? build_object(part, depth + 1, reason)
                                                   : build(part_types[type], part, depth, reason);
        if (parts[i])
            continue;
        while (i-- > 0)
            assay_geometry_free(parts[i]);
        return NULL;
    }
    if (type != GEOS_POLYGON)
        return GEOSGeom_createCollection_r(assay_geos(), type, parts, count);
    return count == 0 ? GEOSGeom_createEmptyPolygon_r(assay_geos())
                      : GEOSGeom_createPolygon_r(assay_geos(), parts[0], parts + 1, count - 1);
}

static GEOSGeometry *build(int type, const AssayNode *list, unsigned depth, GString *reason) {
    double xy[2] = {0};

    if (!list || list->kind != ASSAY_NODE_LIST)
        return refuse(reason, _("The coordinates are missing, or not nested as the geometry’s type needs."));
    if (type == GEOS_LINESTRING || type == GEOS_LINEARRING)
        return build_line(list, type == GEOS_LINEARRING, reason);
    if (type != GEOS_POINT)
        return build_from_parts(type, list, depth, reason);
    if (list->count == 0)
        return GEOSGeom_createEmptyPoint_r(assay_geos());
    return read_position(list, xy, reason) ? GEOSGeom_createPointFromXY_r(assay_geos(), xy[0], xy[1]) : NULL;
}

static GEOSGeometry *build_object(const AssayNode *shape, unsigned depth, GString *reason) {
    const int type = assay_node_type(shape);

    if (type < 0)
        return refuse(reason, _("Write one GeoJSON geometry or feature, with a “type” such as Point."));
    if (depth > ASSAY_GEOMETRY_MAX_DEPTH)
        return refuse(reason, _("The geometry is nested too deeply."));
    return build(type, assay_node_get(shape, assay_shape_member(type), ASSAY_NODE_LIST), depth, reason);
}

GEOSGeometry *assay_shape_build(const AssayNode *shape, GString *reason) {
    return build_object(shape, 0, reason);
}
