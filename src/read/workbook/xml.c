#include "read/workbook/xml.h"

#include <expat.h>

#include "base/error.h"
#include "base/format.h"
#include "read/limits.h"

enum { WINDOW_SIZE = 256 << 10, MOST_DEPTH = 256, LONGEST_TAG = 8 << 20 };

typedef struct {
    AssayXml *xml;
    XML_Parser parser;
    bool is_utf8;
    int64_t n_fed;
    int64_t last_end; /* the offset after the latest end tag */
} Parse;

static const char *without_prefix(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *assay_xml_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(without_prefix(attributes[0]), name) == 0)
            return attributes[1];
    }
    return NULL;
}

uint32_t assay_xml_number(const char *text, uint32_t otherwise) {
    uint64_t number = 0;

    if (!text || !*text)
        return otherwise;
    for (; g_ascii_isdigit(*text) && number <= UINT32_MAX; text++)
        number = number * 10 + (uint64_t)(*text - '0');
    return !*text && number <= UINT32_MAX ? (uint32_t)number : otherwise;
}

static bool has_ended(const AssayXml *xml) {
    return xml->is_done || xml->error;
}

static void on_start(void *data, const char *name, const char **attributes) {
    AssayXml *xml = ((Parse *)data)->xml;

    if (has_ended(xml))
        return;
    if (++xml->depth > MOST_DEPTH)
        assay_set_error(&xml->error, ASSAY_ERROR_LIMIT, _("The XML is nested deeper than the limit of %d levels."),
                        MOST_DEPTH);
    else
        xml->start(xml, without_prefix(name), attributes);
}

static void on_end(void *data, const char *name) {
    Parse *parse = data;
    AssayXml *xml = parse->xml;

    if (xml->end && !has_ended(xml))
        xml->end(xml, without_prefix(name));
    xml->depth--;
    parse->last_end = XML_GetCurrentByteIndex(parse->parser) + XML_GetCurrentByteCount(parse->parser);
}

static void on_text(void *data, const char *text, int length) {
    AssayXml *xml = ((Parse *)data)->xml;

    if (xml->text && !has_ended(xml) && assay_check_row_size(xml->text->len, &xml->error))
        assay_buffer_append(xml->text, (AssayText){text, (size_t)length});
}

static void on_declaration(void *data, G_GNUC_UNUSED const char *version, const char *encoding,
                           G_GNUC_UNUSED int standalone) {
    ((Parse *)data)->is_utf8 = !encoding || g_ascii_strcasecmp(encoding, "UTF-8") == 0;
}

static void refuse_entities(const Parse *parse) {
    if (!has_ended(parse->xml))
        assay_set_error(&parse->xml->error, ASSAY_ERROR_READ, _("The XML has entities, which no workbook needs."));
    XML_StopParser(parse->parser, XML_FALSE);
}

/* Old OpenDocument files name a document type, which is never fetched. */
static void on_doctype(void *data, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED const char *system_id,
                       G_GNUC_UNUSED const char *public_id, int has_definitions) {
    if (has_definitions)
        refuse_entities(data);
}

static void on_unknown_entity(void *data, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED int is_parameter) {
    refuse_entities(data);
}

static void feed(Parse *parse, const char *start, const char *end, bool is_last) {
    AssayXml *xml = parse->xml;

    parse->n_fed += end - start;
    const bool is_parsed = XML_Parse(parse->parser, start, (int)(end - start), is_last) == XML_STATUS_OK;
    const XML_Index reached = XML_GetCurrentByteIndex(parse->parser);
    if (has_ended(xml))
        return;
    if (!is_parsed)
        assay_fail_damaged(&xml->error, _("its XML is not well-formed"));
    else if (parse->n_fed - MAX(reached, parse->last_end) > (reached < 0 ? ASSAY_MAX_ROW_SIZE : LONGEST_TAG))
        assay_set_error(&xml->error, ASSAY_ERROR_LIMIT, _("An XML tag is longer than the limit of %d MiB."),
                        LONGEST_TAG >> 20);
}

static const char *find_last_end(const char *start, const char *end, AssayText tag) {
    for (; end - start >= (ptrdiff_t)tag.length; end--) {
        if (end[-1] == '>' && memcmp(end - tag.length, tag.data, tag.length) == 0)
            return end;
    }
    return start;
}

/* Whole elements that the shortcut takes are never shown to expat, to which the rest is still well-formed.
 * Returns the start of what should wait for more text. */
static const char *take_window(Parse *parse, const char *at, const char *end) {
    AssayXml *xml = parse->xml;
    const AssayText tag = assay_text(xml->end_tag);
    const char *last = xml->shortcut && parse->is_utf8 ? find_last_end(at, end, tag) : at;

    if (last == at) {
        feed(parse, at, end, false);
        return end;
    }
    while (at < last && !has_ended(xml)) {
        if (parse->n_fed > 0 && parse->last_end == parse->n_fed && parse->is_utf8)
            at = xml->shortcut(xml, at, last);
        const char *next = has_ended(xml) ? NULL : memmem(at, (size_t)(last - at), tag.data, tag.length);
        if (next) {
            feed(parse, at, next + tag.length, false);
            at = next + tag.length;
        }
    }
    return last;
}

static void parse_stream(Parse *parse, AssayStream *stream) {
    g_autofree char *window = g_malloc0(2 * WINDOW_SIZE + ASSAY_PADDING);
    size_t n_waiting = 0;
    size_t count = 0;

    while (!has_ended(parse->xml) &&
           assay_stream_read(stream, window + n_waiting, WINDOW_SIZE, &count, &parse->xml->error)) {
        const char *end = window + n_waiting + count;
        if (count == 0) {
            feed(parse, window, end, true);
            return;
        }
        const char *rest = take_window(parse, window, end);
        n_waiting = (size_t)(end - rest);
        memmove(window, rest, n_waiting);
    }
}

bool assay_xml_parse(AssayXml *xml, AssayZip *zip, size_t member, AssayProgress *progress, GError **error) {
    g_autoptr(AssayStream) stream = assay_zip_read(zip, member, progress, error);
    if (!stream)
        return false;

    Parse parse = {.xml = xml, .parser = XML_ParserCreate(NULL), .is_utf8 = true};
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parse.parser, on_text);
    XML_SetXmlDeclHandler(parse.parser, on_declaration);
    XML_SetStartDoctypeDeclHandler(parse.parser, on_doctype);
    XML_SetSkippedEntityHandler(parse.parser, on_unknown_entity);
    parse_stream(&parse, stream);
    XML_ParserFree(parse.parser);
    if (!xml->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&xml->error));
    return false;
}
