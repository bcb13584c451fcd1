/* What the spellings of a geometry share. GEOS has readers for them, but those of 3.11 refuse
 * heights in GeoJSON, ignore what follows a WKT, and change the locale of the whole process. */
#pragma once

#include <jansson.h>

#include "geometry/geometry.h"

#define ASSAY_GEOMETRY_MAX_DEPTH 32

/* A GEOS type id from its name in any letter case, or -1. */
int assay_shape_find_type(AssayText name);
const char *assay_shape_type_name(int type);

/* From a geometry object of GeoJSON. */
GEOSGeometry *assay_shape_build(const json_t *shape, GString *reason);

/* Adds to a reason that may be NULL. */
void assay_shape_explain(GString *reason, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* geojson.c and wkt.c. Both give a geometry object, and set `srid` if the text has one. */
json_t *assay_geojson_read(AssayText text, int *srid, GString *reason);
json_t *assay_wkt_read(AssayText text, int *srid, GString *reason);
