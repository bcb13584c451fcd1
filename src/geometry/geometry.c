#include "base/error.h"
#include "geometry/shape.h"

typedef struct {
    GEOSContextHandle_t handle;
    char error[256];
} Context;

static void free_context(void *data) {
    Context *context = data;

    GEOS_finish_r(context->handle);
    g_free(context);
}

static void keep_error(const char *message, void *data) {
    Context *context = data;
    g_strlcpy(context->error, message, sizeof context->error);
}

static Context *get_context(void) {
    static GPrivate key = G_PRIVATE_INIT(free_context);
    Context *context = g_private_get(&key);

    if (!context) {
        context = g_new0(Context, 1);
        context->handle = GEOS_init_r();
        GEOSContext_setErrorMessageHandler_r(context->handle, keep_error, context);
        g_private_set(&key, context);
    }
    return context;
}

GEOSContextHandle_t assay_geos(void) {
    return get_context()->handle;
}

/* Why the thread's last GEOS call failed. */
static const char *last_geos_error(void) {
    return get_context()->error;
}

GEOSGeometry *assay_geometry_parse(AssayText text, GString *reason) {
    const AssayText start = assay_text_trim_start(text);
    int srid = 0;

    if (assay_geometry_is_binary(start)) {
        g_autoptr(GString) wkt = g_string_new(NULL);
        return assay_geometry_spell_binary(start, wkt, reason) ? assay_geometry_parse(assay_text_of_buffer(wkt), reason)
                                                               : NULL;
    }

    g_auto(AssayOutline) outline = {0};
    const AssayNode *shape = start.length > 0 && start.data[0] == '{'
                                 ? assay_geojson_read(text, &outline, &srid, reason)
                                 : assay_wkt_read(text, &outline, &srid, reason);
    GEOSGeometry *geometry = shape ? assay_shape_build(shape, reason) : NULL;

    if (geometry)
        GEOSSetSRID_r(assay_geos(), geometry, srid);
    return geometry;
}

void assay_geometry_free(GEOSGeometry *geometry) {
    GEOSGeom_destroy_r(assay_geos(), geometry);
}

bool assay_geometry_is_valid(const GEOSGeometry *geometry, GString *reason) {
    if (!reason)
        return GEOSisValid_r(assay_geos(), geometry) == 1;

    g_autoptr(GEOSGeometry) place = NULL;
    char *fault = NULL;
    double x = 0;
    double y = 0;
    char x_text[G_ASCII_DTOSTR_BUF_SIZE];
    char y_text[G_ASCII_DTOSTR_BUF_SIZE];

    if (GEOSisValidDetail_r(assay_geos(), geometry, 0, &fault, &place) == 1)
        return true;
    if (place && GEOSGeomGetX_r(assay_geos(), place, &x) == 1 && GEOSGeomGetY_r(assay_geos(), place, &y) == 1)
        /* Translators: a fault such as “Self-intersection”, and its x and y. */
        assay_shape_explain(reason, _("%s at %s %s."), fault, g_ascii_formatd(x_text, sizeof x_text, "%.12g", x),
                            g_ascii_formatd(y_text, sizeof y_text, "%.12g", y));
    else
        assay_shape_explain(reason, "%s.", fault ? fault : last_geos_error());
    GEOSFree_r(assay_geos(), fault);
    return false;
}

bool assay_geometry_check(AssayText text, const char *type, GString *reason) {
    g_autoptr(GEOSGeometry) geometry = assay_geometry_parse(text, reason);
    if (!geometry)
        return false;

    const int wanted = assay_shape_find_type(assay_text(type));
    const int found = GEOSGeomTypeId_r(assay_geos(), geometry);
    if (found == wanted)
        return assay_geometry_is_valid(geometry, reason);
    assay_shape_explain(reason, _("This is a %s, and the field takes a %s."), assay_shape_type_name(found),
                        assay_shape_type_name(wanted));
    return false;
}
