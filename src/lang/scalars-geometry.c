/* The ST_ functions. A text that is no geometry gives null. Measures are in the coordinates' own units. */
#include "geometry/geometry.h"
#include "lang/scalars.h"

enum { N_REMEMBERED = 512, MOST_REMEMBERED_BYTES = 64 << 20, HASHED_BYTES = 96, QUARTER_CIRCLE_SEGMENTS = 8 };

typedef struct {
    GString *text;
    GEOSGeometry *geometry;
} Parsed;

/* A join meets the same geometries again and again, and reading one takes longer than testing it. */
typedef struct {
    Parsed parsed[2][N_REMEMBERED]; /* by argument */
    size_t n_bytes;
    GEOSContextHandle_t geos; /* its own, since the thread's may end first */
} Memory;

static void forget(Memory *memory, Parsed *parsed) {
    if (parsed->text) {
        memory->n_bytes -= parsed->text->len;
        g_string_free(parsed->text, TRUE);
    }
    if (parsed->geometry)
        GEOSGeom_destroy_r(memory->geos, parsed->geometry);
    *parsed = (Parsed){0};
}

static void forget_all(Memory *memory) {
    for (size_t i = 0; i < N_REMEMBERED; i++) {
        forget(memory, &memory->parsed[0][i]);
        forget(memory, &memory->parsed[1][i]);
    }
}

static void free_memory(void *data) {
    Memory *memory = data;

    forget_all(memory);
    GEOS_finish_r(memory->geos);
    g_free(memory);
}

static const GEOSGeometry *geometry_of(const AssayCall *call, size_t position) {
    static GPrivate key = G_PRIVATE_INIT(free_memory);
    const AssayText text = call->args[position].text;
    Memory *memory = g_private_get(&key);
    size_t hash = text.length;

    if (!memory) {
        g_private_set(&key, memory = g_new0(Memory, 1));
        memory->geos = GEOS_init_r();
    }
    if (position == 0 && memory->n_bytes > MOST_REMEMBERED_BYTES)
        forget_all(memory);
    for (size_t i = 0; i < text.length; i += 1 + text.length / HASHED_BYTES)
        hash = hash * 33 + (unsigned char)text.data[i];

    Parsed *parsed = &memory->parsed[position][hash % N_REMEMBERED];
    if (!parsed->text || !assay_text_equal(assay_text_of_buffer(parsed->text), text)) {
        forget(memory, parsed);
        *parsed = (Parsed){g_string_new_len(text.data, (gssize)text.length), assay_geometry_parse(text, NULL)};
        memory->n_bytes += text.length;
    }
    return parsed->geometry;
}

/* GEOS answers 2 if it fails. */
static AssayFault set_answer(AssayValue *result, char answer) {
    return answer > 1 ? ASSAY_FAULT_GEOMETRY : assay_scalar_boolean(result, answer);
}

static AssayFault set_geometry(const AssayCall *call, const GEOSGeometry *geometry, int srid, AssayValue *result) {
    if (!geometry)
        return ASSAY_FAULT_GEOMETRY;

    GEOSWKTWriter *writer = GEOSWKTWriter_create_r(assay_geos());
    GEOSWKTWriter_setTrim_r(assay_geos(), writer, 1);
    char *wkt = GEOSWKTWriter_write_r(assay_geos(), writer, geometry);
    g_autoptr(GString) text = g_string_new(NULL);
    if (srid != 0)
        g_string_printf(text, "SRID=%d;", srid);
    g_string_append(text, wkt);
    g_string_replace(text, ", ", ",", 0); /* as PostGIS spells it */
    g_string_replace(text, " (", "(", 0);
    GEOSFree_r(assay_geos(), wkt);
    GEOSWKTWriter_destroy_r(assay_geos(), writer);
    return assay_scalar_text(result, assay_text_copy(assay_text_of_buffer(text), call->arena));
}

static int dimensions_of(const GEOSGeometry *geometry) {
    return GEOSGeom_getDimensions_r(assay_geos(), geometry);
}

AssayFault assay_scalar_geometry_test(const AssayCall *call, AssayValue *result) {
    const GEOSGeometry *geometry = geometry_of(call, 0);

    if (call->op == ASSAY_OP_ST_ISVALID && call->args[0].text.length > 0)
        return assay_scalar_boolean(result, geometry && assay_geometry_is_valid(geometry, NULL));
    if (!geometry)
        return assay_scalar_null(result);
    if (call->op == ASSAY_OP_ST_ISEMPTY)
        return set_answer(result, GEOSisEmpty_r(assay_geos(), geometry));
    if (call->op == ASSAY_OP_ST_ISSIMPLE)
        return set_answer(result, GEOSisSimple_r(assay_geos(), geometry));
    if (call->op == ASSAY_OP_ST_ISCLOSED)
        return dimensions_of(geometry) == 1 ? set_answer(result, GEOSisClosed_r(assay_geos(), geometry))
                                            : assay_scalar_boolean(result, true);

    char *reason = GEOSisValidReason_r(assay_geos(), geometry);
    result->text = assay_text_copy(assay_text(reason), call->arena);
    GEOSFree_r(assay_geos(), reason);
    return ASSAY_FAULT_NONE;
}

static AssayFault name_type(const AssayCall *call, const GEOSGeometry *geometry, AssayValue *result) {
    char *type = GEOSGeomType_r(assay_geos(), geometry);
    g_autofree char *name = g_strconcat("ST_", type, NULL);

    GEOSFree_r(assay_geos(), type);
    return assay_scalar_text(result, assay_text_copy(assay_text(name), call->arena));
}

AssayFault assay_scalar_geometry_measure(const AssayCall *call, AssayValue *result) {
    static int (*const measures[ASSAY_N_OPS])(GEOSContextHandle_t, const GEOSGeometry *, double *) = {
        [ASSAY_OP_ST_AREA] = GEOSArea_r,         [ASSAY_OP_ST_LENGTH] = GEOSLength_r,
        [ASSAY_OP_ST_PERIMETER] = GEOSLength_r,  [ASSAY_OP_ST_X] = GEOSGeomGetX_r,
        [ASSAY_OP_ST_Y] = GEOSGeomGetY_r,        [ASSAY_OP_ST_XMIN] = GEOSGeom_getXMin_r,
        [ASSAY_OP_ST_XMAX] = GEOSGeom_getXMax_r, [ASSAY_OP_ST_YMIN] = GEOSGeom_getYMin_r,
        [ASSAY_OP_ST_YMAX] = GEOSGeom_getYMax_r,
    };
    const GEOSGeometry *geometry = geometry_of(call, 0);
    double measure = 0;

    if (!geometry)
        return assay_scalar_null(result);
    switch (call->op) {
    case ASSAY_OP_ST_GEOMETRYTYPE:
        return name_type(call, geometry, result);
    case ASSAY_OP_ST_SRID:
        return assay_scalar_integer(result, GEOSGetSRID_r(assay_geos(), geometry));
    case ASSAY_OP_ST_NPOINTS:
        return assay_scalar_integer(result, GEOSGetNumCoordinates_r(assay_geos(), geometry));
    case ASSAY_OP_ST_NUMGEOMETRIES:
        return assay_scalar_integer(
            result, GEOSisEmpty_r(assay_geos(), geometry) ? 0 : GEOSGetNumGeometries_r(assay_geos(), geometry));
    case ASSAY_OP_ST_LENGTH:
    case ASSAY_OP_ST_PERIMETER: /* lines have only the one, and areas only the other */
        if ((dimensions_of(geometry) == 2) != (call->op == ASSAY_OP_ST_PERIMETER))
            return assay_scalar_real(result, 0);
        break;
    default:
        break;
    }
    return measures[call->op](assay_geos(), geometry, &measure) == 1 ? assay_scalar_real(result, measure)
                                                                     : assay_scalar_null(result);
}

AssayFault assay_scalar_geometry_pair(const AssayCall *call, AssayValue *result) {
    static char (*const relations[ASSAY_N_OPS])(GEOSContextHandle_t, const GEOSGeometry *, const GEOSGeometry *) = {
        [ASSAY_OP_ST_INTERSECTS] = GEOSIntersects_r, [ASSAY_OP_ST_DISJOINT] = GEOSDisjoint_r,
        [ASSAY_OP_ST_CONTAINS] = GEOSContains_r,     [ASSAY_OP_ST_WITHIN] = GEOSWithin_r,
        [ASSAY_OP_ST_COVERS] = GEOSCovers_r,         [ASSAY_OP_ST_COVEREDBY] = GEOSCoveredBy_r,
        [ASSAY_OP_ST_TOUCHES] = GEOSTouches_r,       [ASSAY_OP_ST_CROSSES] = GEOSCrosses_r,
        [ASSAY_OP_ST_OVERLAPS] = GEOSOverlaps_r,     [ASSAY_OP_ST_EQUALS] = GEOSEquals_r,
    };
    GEOSContextHandle_t geos = assay_geos();
    const GEOSGeometry *a = geometry_of(call, 0);
    const GEOSGeometry *b = geometry_of(call, 1);
    double distance = 0;

    if (!a || !b)
        return assay_scalar_null(result);
    const int srids[] = {GEOSGetSRID_r(geos, a), GEOSGetSRID_r(geos, b)};
    if (srids[0] != 0 && srids[1] != 0 && srids[0] != srids[1])
        return ASSAY_FAULT_MIXED_SRID;
    if (relations[call->op])
        return set_answer(result, relations[call->op](geos, a, b));
    if (result->type == ASSAY_TYPE_TEXT) {
        g_autoptr(GEOSGeometry) made =
            (call->op == ASSAY_OP_ST_INTERSECTION ? GEOSIntersection_r : GEOSDifference_r)(geos, a, b);
        return set_geometry(call, made, MAX(srids[0], srids[1]), result);
    }
    if (GEOSisEmpty_r(geos, a) || GEOSisEmpty_r(geos, b))
        return call->op == ASSAY_OP_ST_DWITHIN ? assay_scalar_boolean(result, false) : assay_scalar_null(result);
    if (GEOSDistance_r(geos, a, b, &distance) != 1)
        return ASSAY_FAULT_GEOMETRY;
    return call->op == ASSAY_OP_ST_DWITHIN
               ? assay_scalar_boolean(result, distance <= assay_decimal_to_double(call->args[2].number))
               : assay_scalar_real(result, distance);
}

AssayFault assay_scalar_geometry_derive(const AssayCall *call, AssayValue *result) {
    const GEOSGeometry *geometry = geometry_of(call, 0);

    if (!geometry)
        return assay_scalar_null(result);
    if (call->op == ASSAY_OP_ST_GEOMFROMTEXT && call->n_args == 1)
        return assay_scalar_text(result, call->args[0].text);
    if (call->op == ASSAY_OP_ST_GEOMFROMTEXT || call->op == ASSAY_OP_ST_ASTEXT)
        return set_geometry(call, geometry, call->n_args > 1 ? (int)assay_scalar_count_of(&call->args[1]) : 0, result);

    g_autoptr(GEOSGeometry) made =
        call->op == ASSAY_OP_ST_BUFFER
            ? GEOSBuffer_r(assay_geos(), geometry, assay_decimal_to_double(call->args[1].number),
                           QUARTER_CIRCLE_SEGMENTS)
            : (call->op == ASSAY_OP_ST_CENTROID ? GEOSGetCentroid_r : GEOSEnvelope_r)(assay_geos(), geometry);
    return set_geometry(call, made, GEOSGetSRID_r(assay_geos(), geometry), result);
}

AssayFault assay_scalar_geometry_make(const AssayCall *call, AssayValue *result) {
    double at[4] = {0};

    for (size_t i = 0; i < MIN(call->n_args, G_N_ELEMENTS(at)); i++)
        at[i] = assay_decimal_to_double(call->args[i].number);
    g_autoptr(GEOSGeometry) made = call->op == ASSAY_OP_ST_MAKEPOINT
                                       ? GEOSGeom_createPointFromXY_r(assay_geos(), at[0], at[1])
                                       : GEOSGeom_createRectangle_r(assay_geos(), at[0], at[1], at[2], at[3]);
    return set_geometry(call, made, call->n_args > 4 ? (int)assay_scalar_count_of(&call->args[4]) : 0, result);
}
