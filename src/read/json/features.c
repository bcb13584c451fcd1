#include "read/json/features.h"

#include <yajl/yajl_parse.h>

#include "read/limits.h"

enum { FEED_SIZE = 1 << 20, MOST_DEPTH = 1000 };

typedef enum { MEMBER_OTHER, MEMBER_TYPE, MEMBER_FEATURES } Member;

typedef struct {
    yajl_handle parser;
    uint64_t offset; /* of the bytes being fed */
    unsigned depth;
    Member member; /* of the outer object */
    bool is_collection;
    bool has_progressed;
    AssayJsonSpan features;
} Outline;

static bool spells(const unsigned char *bytes, size_t length, const char *word) {
    return assay_text_equal((AssayText){(const char *)bytes, length}, assay_text(word));
}

static int on_key(void *data, const unsigned char *bytes, size_t length) {
    Outline *outline = data;

    outline->has_progressed = true;
    if (outline->depth == 1)
        outline->member = spells(bytes, length, "type")       ? MEMBER_TYPE
                          : spells(bytes, length, "features") ? MEMBER_FEATURES
                                                              : MEMBER_OTHER;
    return outline->depth > 1 || outline->member != MEMBER_FEATURES || outline->features.start == 0;
}

static int on_string(void *data, const unsigned char *bytes, size_t length) {
    Outline *outline = data;

    if (outline->depth > 1 || outline->member != MEMBER_TYPE)
        return true;
    outline->is_collection = spells(bytes, length, "FeatureCollection");
    return outline->is_collection;
}

static int on_object_start(void *data) {
    return ++((Outline *)data)->depth < MOST_DEPTH;
}

static int on_object_end(void *data) {
    ((Outline *)data)->depth--;
    return true;
}

static int on_array_start(void *data) {
    Outline *outline = data;

    if (outline->depth == 1 && outline->member == MEMBER_FEATURES)
        outline->features.start = outline->offset + yajl_get_bytes_consumed(outline->parser) - 1;
    return outline->depth > 0 && on_object_start(data);
}

static int on_array_end(void *data) {
    Outline *outline = data;

    if (--outline->depth == 1 && outline->member == MEMBER_FEATURES)
        outline->features.end = outline->offset + yajl_get_bytes_consumed(outline->parser);
    return true;
}

/* yajl starts a long token over with each feed, so the feeds grow while no key comes. */
static bool parse(Outline *outline, const AssayInput *input, AssayJsonSpan span, const AssayProgress *progress) {
    g_autoptr(GString) text = g_string_new(NULL);
    size_t n_waiting = 0;

    for (outline->offset = span.start; outline->offset < span.end; outline->offset += text->len) {
        g_string_set_size(text, MIN(MAX(FEED_SIZE, n_waiting), span.end - outline->offset));
        outline->has_progressed = false;
        if (n_waiting > ASSAY_MAX_ROW_SIZE || assay_progress_is_cancelled(progress) ||
            !assay_input_read(input, text->str, text->len, outline->offset, NULL) ||
            yajl_parse(outline->parser, (const unsigned char *)text->str, text->len) != yajl_status_ok)
            return false;
        n_waiting = outline->has_progressed ? 0 : n_waiting + text->len;
    }
    return yajl_complete_parse(outline->parser) == yajl_status_ok;
}

bool assay_json_find_features(const AssayInput *input, AssayJsonSpan *span, const AssayProgress *progress) {
    static const yajl_callbacks callbacks = {.yajl_string = on_string,
                                             .yajl_start_map = on_object_start,
                                             .yajl_map_key = on_key,
                                             .yajl_end_map = on_object_end,
                                             .yajl_start_array = on_array_start,
                                             .yajl_end_array = on_array_end};
    Outline outline = {0};

    outline.parser = yajl_alloc(&callbacks, NULL, &outline);
    yajl_config(outline.parser, yajl_dont_validate_strings, 1);
    const bool is_sound = parse(&outline, input, *span, progress);
    yajl_free(outline.parser);
    if (!outline.is_collection || outline.features.start == 0)
        return false;
    if (is_sound)
        span->end = outline.features.end;
    else if (outline.offset == span->end && outline.features.end > 0) /* it breaks off after the array */
        span->end = outline.features.end - 1;
    span->start = outline.features.start;
    return true;
}
