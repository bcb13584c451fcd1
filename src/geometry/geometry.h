/* Cells that hold a geometry, as GEOS objects. */
#pragma once

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include "base/text.h"

/* The calling thread's context, which lasts as long as the thread. */
GEOSContextHandle_t assay_geos(void);

/* Reads a GeoJSON geometry or feature, WKT, EWKT with its SRID, or WKB. Heights and measures are dropped.
 * Without a result, a sentence that says why is added to `reason`, which may be NULL.
 * The result need not be valid. */
GEOSGeometry *assay_geometry_parse(AssayText text, GString *reason);
void assay_geometry_free(GEOSGeometry *geometry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GEOSGeometry, assay_geometry_free)

/* By OGC's rules. */
bool assay_geometry_is_valid(const GEOSGeometry *geometry, GString *reason);

/* Whether a text is a valid geometry of a type, which is named as in WKT, in any letter case. */
bool assay_geometry_check(AssayText text, const char *type, GString *reason);

/* wkb.c. WKB is spelt in hexadecimal, perhaps with PostGIS's SRID or GeoPackage's header. */
bool assay_geometry_is_binary(AssayText text);

/* Adds the same geometry as WKT, with its heights, measures and SRID. */
bool assay_geometry_spell_binary(AssayText text, GString *wkt, GString *reason);
