#include "geometry/geometry.h"
#include "support.h"

static void assert_verdict(const char *type, const char *text, const char *wanted_reason) {
    g_autofree char *cell = g_strdelimit(g_strdup(text), "`", '"');
    g_autoptr(GString) reason = g_string_new(NULL);

    g_test_message("%s", cell);
    g_assert_cmpint(assay_geometry_check(assay_text(cell), type, reason), ==, wanted_reason == NULL);
    g_assert_cmpint(assay_geometry_check(assay_text(cell), type, NULL), ==, wanted_reason == NULL);
    assert_contains(reason->str, wanted_reason ? wanted_reason : "");
}

static void test_spellings(void) {
    static const char *const cases[][3] = {
        {"point", "POINT(1 2)"},
        {"point", "point z ( 1e1 -2.5 3 )"},
        {"point", "SRID=4326;POINTM(1 2 3)"},
        {"point", "POINT EMPTY"},
        {"point", "{`type`:`Point`,`coordinates`:[1,2,30]}"},
        {"point", "{`type`:`Feature`,`geometry`:{`type`:`Point`,`coordinates`:[1,2]},`properties`:null}"},
        {"multipoint", "MULTIPOINT(1 2,3 4)"},
        {"multipoint", "MULTIPOINT((1 2),(3 4))"},
        {"multilinestring", "MULTILINESTRING((1 2,3 4),(5 6,7 8))"},
        {"multipolygon", "MULTIPOLYGON(((0 0,9 0,9 9,0 0),(5 1,8 1,8 2,5 1)))"},
        {"point", "55.7, 12.5", "Write GeoJSON, or WKT"},
        {"point", "0101000000000000000000F03F0000000000000040"},
        {"polygon", "0101000000000000000000F03F0000000000000040", "This is a Point"},
        {"point", "0101000000000000000000F03F00000000000000", "cut off"},
        {"point", "0101000000000000000000F03F000000000000004000", "damaged"},
        {"point", "0101000000000000000000F03F000000000000F87F", "damaged"},
        {"linestring", "0102000000FFFFFFFF", "cut off"},
        {"linestring", "010800000000000000", "curves"},
        {"multipoint", "010400000001000000010200000000000000", "damaged"},
        {"point", "POINT(1 2) and more", "character 12"},
        {"point", "POINT(1,5 2,5)", "character 8"},
        {"point", "POINT(NaN 2)", "character 7"},
        {"point", "POINT(1e999 2)", "character 7"},
        {"point", "POINT(1)", "two numbers"},
        {"point", "{`type`:`Point`,`coordinates`:[`1`,2]}", "two numbers"},
        {"point", "{`coordinates`:[1,2],`bbox`:[{`type`:1},[]],`type`:`Point`}"},
        {"polygon", "{`type`:`Polygon`,`coordinates`:[[[0.1,0],[1,0],[1,1],[0.10000000000000001,0e0]]]}"},
        {"polygon", "{`type`:`Polygon`,`coordinates`:[[[0.1,0],[1,0],[1,1],[0.1000000000000001,0]]]}", "not closed"},
        {"polygon", "{`type`:`Polygon`,`coordinates`:[{},1]}", "not nested"},
        {"point", "{`type`:`Point`,`coordinates`:[[1,2],3]}", "two numbers"},
        {"point", "{`type`:`Point`,`coordinates`:[1e999,2]}", "two numbers"},
        {"point", "{`type`:`Point`,`coordinates`:[1,2]} {}", "not valid JSON"},
        {"point", "{`å`:1,x", "not valid JSON at character 8"},
        {"point", "{`type`:`Point`}", "missing"},
        {"point", "{`type`:`Feature`,`geometry`:null}", "no geometry"},
        {"point", "{`type`:`FeatureCollection`,`features`:[]}", "one GeoJSON"},
        {"point", "{`type`:", "not valid JSON"},
        {"point", "GEOMETRYCOLLECTION(POINT(1 2))", "This is a GeometryCollection, and the field takes a Point."},
        {"linestring", "LINESTRING(1 2)", "two positions"},
        {"linestring", "LINESTRING(1 2,3", "cut off"},
        {"polygon", "POLYGON((0 0,1 0,1 1,0 1))", "not closed"},
        {"polygon", "POLYGON((0 0,1 0,0 0))", "four positions"},
        {"polygon", "POLYGON((0 0,1 1,1 0,0 1,0 0))", "Self-intersection at 0.5 0.5."},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_verdict(cases[i][0], cases[i][1], cases[i][2]);
}

static void test_binary(void) {
    static const char *const cases[][2] = {
        {"00000000013FF00000000000003FD3333333333334", "POINT (1 0.30000000000000004)"},
        {"01010000A0E6100000000000000000F03F9A9999999999B93F0000000000000840", "SRID=4326;POINT Z (1 0.1 3)"},
        {"\\x01d1070000000000000000f03f00000000000000400000000000000840", "POINT M (1 2 3)"},
        {"0101000000000000000000F87F000000000000F87F", "POINT EMPTY"},
        {"010600000000000000", "MULTIPOLYGON EMPTY"},
        {"0107000000010000000104000000010000000101000000000000000000F03F0000000000000040",
         "GEOMETRYCOLLECTION (MULTIPOINT ((1 2)))"},
        {"47500003DB0B0000000000000000F03F000000000000F03F00000000000000400000000000000040"
         "0101000000000000000000F03F0000000000000040",
         "SRID=3035;POINT (1 2)"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GString) wkt = g_string_new(NULL);
        g_autoptr(GEOSGeometry) geometry = assay_geometry_parse(assay_text(cases[i][0]), NULL);
        g_assert_nonnull(geometry);
        g_assert_true(assay_geometry_spell_binary(assay_text(cases[i][0]), wkt, NULL));
        g_assert_cmpstr(wkt->str, ==, cases[i][1]);
    }
}

static void test_depth(void) {
    g_autoptr(GString) text = g_string_new(NULL);

    for (int i = 0; i < 100000; i++)
        g_string_append(text, "GEOMETRYCOLLECTION(");
    g_assert_null(assay_geometry_parse(assay_text_of_buffer(text), NULL));
    g_string_truncate(text, 0);
    for (int i = 0; i < 100000; i++)
        g_string_append(text, "010700000001000000");
    g_assert_null(assay_geometry_parse(assay_text_of_buffer(text), NULL));
}

static void test_srid(void) {
    g_autoptr(GEOSGeometry) extended = assay_geometry_parse(assay_text("SRID=3035;POINT(1 2)"), NULL);
    g_autoptr(GEOSGeometry) feature =
        assay_geometry_parse(assay_text("{\"type\":\"Feature\",\"properties\":{\"srid\":\"4258\"},"
                                        "\"geometry\":{\"type\":\"Point\",\"coordinates\":[1,2]}}"),
                             NULL);

    g_assert_cmpint(GEOSGetSRID_r(assay_geos(), extended), ==, 3035);
    g_assert_cmpint(GEOSGetSRID_r(assay_geos(), feature), ==, 4258);
    g_assert_cmpint(GEOSEquals_r(assay_geos(), extended, feature), ==, 1);
}

static void test_fields(void) {
    g_autoptr(AssayProject) project =
        test_table("{`name`:`g`,`type`:`point`},{`name`:`a`,`type`:`attachment`,`extensions`:[`pdf`,`.tar.gz`]}", "");
    g_autoptr(AssayResults) results =
        test_validate(project, FILES("t.csv", "g,a\nPOINT(1 2),x.PDF\nPOINT(1),y.tar.gz\n,xpdf\n,x.pdf.exe\n"), NULL);

    assert_findings(results, "type:g@2 type:a@3 type:a@4");
    g_autofree char *details = test_details(results, "type:a");
    assert_contains(details, "one of these extensions: pdf, .tar.gz.");
}

int main(int argc, char **argv) {
    test_init(&argc, &argv);
    g_test_add_func("/geometry/spellings", test_spellings);
    g_test_add_func("/geometry/binary", test_binary);
    g_test_add_func("/geometry/depth", test_depth);
    g_test_add_func("/geometry/srid", test_srid);
    g_test_add_func("/geometry/fields", test_fields);
    return test_run();
}
