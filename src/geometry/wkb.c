/* Well-known binary, turned into well-known text. */
#include <math.h>

#include "base/error.h"
#include "geometry/shape.h"

/* PostGIS marks these in the type's top bits, where ISO adds thousands. */
#define HAS_HEIGHTS UINT32_C(0x80000000)
#define HAS_MEASURES UINT32_C(0x40000000)
#define HAS_SRID UINT32_C(0x20000000)

enum { SHORTEST_WKB = 9, WKB_POINT = 1, WKB_LINE, WKB_POLYGON, WKB_COLLECTION = 7, MULTI = 3 };

typedef struct {
    AssayText rest;
    GString *wkt;
    bool is_little_endian;
    bool has_failed;
    bool has_other_type;
} Reader;

static uint64_t take(Reader *reader, size_t n_bytes) {
    uint64_t value = 0;

    reader->has_failed |= reader->rest.length < 2 * n_bytes;
    for (size_t i = 0; i < n_bytes && !reader->has_failed; i++) {
        const uint64_t byte = (uint64_t)g_ascii_xdigit_value(reader->rest.data[0]) << 4 |
                              (uint64_t)g_ascii_xdigit_value(reader->rest.data[1]);
        value |= byte << 8 * (reader->is_little_endian ? i : n_bytes - 1 - i);
        reader->rest = assay_text_slice(reader->rest, 2, reader->rest.length);
    }
    return value;
}

static double take_number(Reader *reader) {
    const uint64_t bits = take(reader, sizeof bits);
    double number = 0;

    memcpy(&number, &bits, sizeof number);
    return number;
}

static void spell_position(Reader *reader, unsigned n_numbers) {
    for (unsigned i = 0; i < n_numbers; i++) {
        const double number = take_number(reader);
        char text[G_ASCII_DTOSTR_BUF_SIZE];
        if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", number), NULL) != number)
            g_ascii_dtostr(text, sizeof text, number);
        g_string_append(i > 0 ? g_string_append_c(reader->wkt, ' ') : reader->wkt, text);
        reader->has_failed |= !isfinite(number);
    }
}

static void spell_point(Reader *reader, unsigned n_numbers) {
    Reader ahead = *reader;
    const double x = take_number(&ahead);
    const double y = take_number(&ahead);

    if (isnan(x) && isnan(y)) {
        for (unsigned i = 0; i < n_numbers; i++)
            take_number(reader);
        g_string_append(reader->wkt, "EMPTY");
        return;
    }
    g_string_append_c(reader->wkt, '(');
    spell_position(reader, n_numbers);
    g_string_append_c(reader->wkt, ')');
}

static void spell_geometry(Reader *reader, uint32_t part_type, unsigned depth);

static void spell_list(Reader *reader, uint32_t type, unsigned n_numbers, unsigned depth) {
    const uint64_t count = take(reader, sizeof(uint32_t));

    for (uint64_t i = 0; i < count && !reader->has_failed; i++) {
        g_string_append(reader->wkt, i > 0 ? ", " : "(");
        if (type == WKB_LINE)
            spell_position(reader, n_numbers);
        else if (type == WKB_POLYGON)
            spell_list(reader, WKB_LINE, n_numbers, depth);
        else
            spell_geometry(reader, type == WKB_COLLECTION ? 0 : type - MULTI, depth + 1);
    }
    g_string_append(reader->wkt, count > 0 ? ")" : "EMPTY");
}

static void spell_srid(Reader *reader, bool is_wanted) {
    const int32_t srid = (int32_t)take(reader, sizeof srid);

    if (srid > 0 && is_wanted)
        g_string_append_printf(reader->wkt, "SRID=%d;", srid);
}

/* The parts of a multiple geometry have a `part_type`, and no name in WKT. */
static void spell_geometry(Reader *reader, uint32_t part_type, unsigned depth) {
    static const char *const names[] = {"POINT",           "LINESTRING",   "POLYGON",           "MULTIPOINT",
                                        "MULTILINESTRING", "MULTIPOLYGON", "GEOMETRYCOLLECTION"};
    static const char *const dimensions[] = {"", "Z ", "M ", "ZM "};
    const uint64_t order = take(reader, 1);

    reader->is_little_endian = order == 1;
    const uint32_t code = (uint32_t)take(reader, sizeof code);
    const uint32_t plain = code & ~(HAS_HEIGHTS | HAS_MEASURES | HAS_SRID);
    const uint32_t type = plain % 1000;
    const uint32_t extras = plain / 1000 | (code & HAS_HEIGHTS ? 1 : 0) | (code & HAS_MEASURES ? 2 : 0);

    reader->has_failed |= order > 1 || extras >= G_N_ELEMENTS(dimensions) || type == 0 ||
                          (part_type && type != part_type) || depth > ASSAY_GEOMETRY_MAX_DEPTH;
    reader->has_other_type = !reader->has_failed && type > WKB_COLLECTION;
    reader->has_failed |= reader->has_other_type;
    if (reader->has_failed)
        return;
    if (code & HAS_SRID)
        spell_srid(reader, depth == 0);
    if (!part_type)
        g_string_append_printf(reader->wkt, "%s %s", names[type - 1], dimensions[extras]);

    const unsigned n_numbers = 2 + (unsigned)__builtin_popcount(extras);
    if (type == WKB_POINT)
        spell_point(reader, n_numbers);
    else
        spell_list(reader, type, n_numbers, depth);
}

/* "GP", a version, flags, the SRID and a bounding box. */
static void take_geopackage_header(Reader *reader) {
    static const unsigned box_sizes[8] = {0, 4, 6, 6, 8};

    take(reader, 3);
    const uint64_t flags = take(reader, 1);
    reader->is_little_endian = flags & 1;
    spell_srid(reader, true);
    for (unsigned i = 0; i < box_sizes[flags >> 1 & 7]; i++)
        take_number(reader);
}

/* PostgreSQL writes \x before bytes. */
static AssayText without_prefix(AssayText text) {
    const bool has_prefix = text.length >= 2 && strchr("\\0", text.data[0]) && text.data[1] == 'x';
    return assay_text_trim(has_prefix ? assay_text_slice(text, 2, text.length) : text);
}

bool assay_geometry_is_binary(AssayText text) {
    text = without_prefix(text);
    for (size_t i = 0; i < text.length; i++) {
        if (!g_ascii_isxdigit(text.data[i]))
            return false;
    }
    return text.length >= 2 * SHORTEST_WKB;
}

bool assay_geometry_spell_binary(AssayText text, GString *wkt, GString *reason) {
    Reader reader = {without_prefix(text), wkt};

    if (memcmp(reader.rest.data, "4750", 4) == 0)
        take_geopackage_header(&reader);
    spell_geometry(&reader, 0, 0);
    if (reader.has_other_type)
        assay_shape_explain(reason,
                            _("This binary geometry (WKB) has curves or surfaces. Turn them into lines or polygons."));
    else if (reader.has_failed || reader.rest.length > 0)
        assay_shape_explain(reason, _("This binary geometry (WKB) is damaged. It may have been cut off."));
    return !reader.has_failed && reader.rest.length == 0;
}
