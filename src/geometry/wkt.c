/* Well-known text, read into the lists that GeoJSON would have. */
#include "base/error.h"
#include "geometry/shape.h"

typedef struct {
    const char *at;
    unsigned depth;
    AssayOutline *outline;
} Parser;

static char peek(Parser *parser) {
    while (g_ascii_isspace(*parser->at))
        parser->at++;
    return *parser->at;
}

static bool take(Parser *parser, const char *word) {
    if (!peek(parser) || g_ascii_strncasecmp(parser->at, word, strlen(word)) != 0)
        return false;
    parser->at += strlen(word);
    return true;
}

static bool read_numbers(Parser *parser) {
    bool has_any = false;

    for (; peek(parser) && *parser->at != ',' && *parser->at != ')'; has_any = true) {
        const AssayText digits = {parser->at, strspn(parser->at, "0123456789+-.eE")};
        if (!assay_shape_parse_number(
                digits, &assay_outline_add(parser->outline, ASSAY_NODE_NUMBER, ASSAY_MEMBER_OTHER)->number))
            return false;
        parser->at += digits.length;
    }
    return has_any;
}

static bool read_shape(Parser *parser);
static bool read_list(Parser *parser, int type);

static bool read_item(Parser *parser, int type) {
    if (type == GEOS_GEOMETRYCOLLECTION)
        return read_shape(parser);

    assay_outline_add(parser->outline, ASSAY_NODE_LIST, ASSAY_MEMBER_OTHER);
    const bool is_nested = peek(parser) == '(' || g_ascii_toupper(*parser->at) == 'E';
    const bool is_read =
        is_nested ? read_list(parser, type == GEOS_MULTIPOINT ? GEOS_POINT : GEOS_LINESTRING) : read_numbers(parser);
    assay_outline_close(parser->outline);
    return is_read;
}

/* Into the list that is open. */
static bool read_list(Parser *parser, int type) {
    if (take(parser, "EMPTY"))
        return true;
    if (parser->depth > ASSAY_GEOMETRY_MAX_DEPTH || !take(parser, "("))
        return false;
    if (type == GEOS_POINT)
        return read_numbers(parser) && take(parser, ")");

    parser->depth++;
    do {
        if (!read_item(parser, type))
            return false;
    } while (take(parser, ","));
    parser->depth--;
    return take(parser, ")");
}

static bool read_shape(Parser *parser) {
    for (int type = GEOS_POINT; type <= GEOS_GEOMETRYCOLLECTION; type++) {
        const char *name = assay_shape_type_name(type);
        if (!name || !take(parser, name))
            continue;
        take(parser, "Z");
        take(parser, "M");
        assay_outline_add(parser->outline, ASSAY_NODE_OBJECT, ASSAY_MEMBER_OTHER);
        assay_outline_add(parser->outline, ASSAY_NODE_NAME, ASSAY_MEMBER_TYPE)->type = type;
        assay_outline_add(parser->outline, ASSAY_NODE_LIST, assay_shape_member(type));
        const bool is_read = read_list(parser, type);
        assay_outline_close(parser->outline);
        assay_outline_close(parser->outline);
        return is_read;
    }
    return false;
}

static void read_srid(Parser *parser, int *srid) {
    Parser ahead = *parser;
    char *end = NULL;

    if (!take(&ahead, "SRID="))
        return;
    const gint64 number = g_ascii_strtoll(ahead.at, &end, 10);
    if (end > ahead.at && *end == ';' && number >= 0 && number <= INT_MAX) {
        *srid = (int)number;
        parser->at = end + 1;
    }
}

const AssayNode *assay_wkt_read(AssayText text, AssayOutline *outline, int *srid, GString *reason) {
    g_autofree char *copy = assay_text_dup(text);
    Parser parser = {copy, 0, outline};

    read_srid(&parser, srid);
    if (read_shape(&parser) && !peek(&parser))
        return outline->nodes;
    if (parser.at == copy)
        assay_shape_explain(reason, _("Write GeoJSON, or WKT such as POINT(12.5 55.7)."));
    else if (!peek(&parser))
        assay_shape_explain(reason, _("The WKT ends too early. It may have been cut off."));
    else
        assay_shape_explain(reason, _("The WKT goes wrong at character %u."), (unsigned)(parser.at - copy + 1));
    return NULL;
}
