#include "read/stream.h"

#include <isa-l/igzip_lib.h>

#include "base/error.h"

enum { PACKED_SIZE = 64 << 10, SPOOL_STEP = 256 << 10 };

typedef struct {
    AssayStream stream;
    const AssayInput *input;
    AssayProgress *progress;
    uint64_t offset;
} FileStream;

typedef struct {
    AssayStream stream;
    AssayStream *packed;
    bool is_gzip;
    struct inflate_state state;
    char bytes[PACKED_SIZE];
} Inflater;

void assay_stream_free(AssayStream *stream) {
    if (stream->finalize)
        stream->finalize(stream);
    g_free(stream);
}

static bool read_file(AssayStream *stream, char *buffer, size_t size, size_t *count, GError **error) {
    FileStream *file = (FileStream *)stream;
    const uint64_t offset = file->offset;

    *count = MIN(size, file->input->size - offset);
    file->offset += *count;
    assay_progress_advance(file->progress, *count);
    return assay_keep_reading(file->progress, error) && assay_input_read(file->input, buffer, *count, offset, error);
}

static bool refill(Inflater *inflater, GError **error) {
    size_t count = 0;

    if (inflater->state.avail_in > 0)
        return true;
    if (!assay_stream_read(inflater->packed, inflater->bytes, sizeof inflater->bytes, &count, error))
        return false;
    inflater->state.next_in = (uint8_t *)inflater->bytes;
    inflater->state.avail_in = (uint32_t)count;
    return true;
}

static bool read_inflated(AssayStream *stream, char *buffer, size_t size, size_t *count, GError **error) {
    Inflater *inflater = (Inflater *)stream;
    struct inflate_state *state = &inflater->state;

    for (*count = 0; *count == 0;) {
        if (!refill(inflater, error))
            return false;
        const bool is_drained = state->avail_in == 0;
        if (state->block_state == ISAL_BLOCK_FINISH) {
            /* A gzip file may have more members, or be padded with zeros. */
            if (is_drained || !inflater->is_gzip || *state->next_in == 0)
                return true;
            isal_inflate_reset(state);
            state->crc_flag = ISAL_GZIP;
        }
        state->next_out = (uint8_t *)buffer;
        state->avail_out = (uint32_t)MIN(size, UINT32_MAX);
        if (isal_inflate(state) != ISAL_DECOMP_OK)
            return assay_fail_damaged(error, _("its packed data is not valid"));
        *count = (size_t)((char *)state->next_out - buffer);
        if (*count == 0 && is_drained && state->block_state != ISAL_BLOCK_FINISH)
            return assay_fail_damaged(error, _("its packed data ends too early"));
    }
    return true;
}

static void finalize_inflater(AssayStream *stream) {
    assay_stream_free(((Inflater *)stream)->packed);
}

AssayStream *assay_stream_inflate(AssayStream *packed) {
    Inflater *inflater = g_new0(Inflater, 1);

    inflater->stream = (AssayStream){read_inflated, finalize_inflater};
    inflater->packed = packed;
    isal_inflate_init(&inflater->state);
    return &inflater->stream;
}

AssayStream *assay_stream_gunzip(const AssayInput *input, AssayProgress *progress) {
    FileStream *file = g_new(FileStream, 1);

    *file = (FileStream){{read_file, NULL}, input, progress, 0};
    assay_progress_expect(progress, input->size);
    Inflater *inflater = (Inflater *)assay_stream_inflate(&file->stream);
    inflater->is_gzip = true;
    inflater->state.crc_flag = ISAL_GZIP;
    return &inflater->stream;
}

AssayInput *assay_stream_spool(AssayStream *stream, const AssayInput *origin, GError **error) {
    g_autoptr(AssayInput) spool = assay_input_new_spool(origin, error);
    g_autofree char *buffer = g_malloc(SPOOL_STEP);

    for (size_t count = 1; spool && count > 0;) {
        if (!assay_stream_read(stream, buffer, SPOOL_STEP, &count, error) ||
            !assay_input_append(spool, (AssayText){buffer, count}, NULL, error))
            return NULL;
    }
    return spool && assay_input_settle(spool, error) ? g_steal_pointer(&spool) : NULL;
}
