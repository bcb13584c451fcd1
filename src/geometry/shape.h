/* What the spellings of a geometry share. GEOS has readers for them, but those of 3.11 refuse
 * heights in GeoJSON, ignore what follows a WKT, and change the locale of the whole process. */
#pragma once

#include "geometry/geometry.h"
#include "geometry/outline.h"

#define ASSAY_GEOMETRY_MAX_DEPTH 32

/* A GEOS type id from its name in any letter case, or ASSAY_NAME_UNKNOWN. */
int assay_shape_find_type(AssayText name);
const char *assay_shape_type_name(int type);

/* Where a geometry object of that type has its list. */
static inline AssayMember assay_shape_member(int type) {
    return type == GEOS_GEOMETRYCOLLECTION ? ASSAY_MEMBER_GEOMETRIES : ASSAY_MEMBER_COORDINATES;
}

/* False unless it is a finite number. */
bool assay_shape_parse_number(AssayText text, double *number);

/* From a geometry object. */
GEOSGeometry *assay_shape_build(const AssayNode *shape, GString *reason);

/* Adds to a reason that may be NULL. */
void assay_shape_explain(GString *reason, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* geojson.c and wkt.c. Both give a geometry object among the outline's nodes, and set `srid` if the text has one. */
const AssayNode *assay_geojson_read(AssayText text, AssayOutline *outline, int *srid, GString *reason);
const AssayNode *assay_wkt_read(AssayText text, AssayOutline *outline, int *srid, GString *reason);
