/* Bytes that come in order, as they are unpacked. */
#pragma once

#include "read/input.h"

typedef struct AssayStream AssayStream;

struct AssayStream {
    /* Sets `count` to how many bytes it gave, which is 0 only at the end. */
    bool (*read)(AssayStream *stream, char *buffer, size_t size, size_t *count, GError **error);
    void (*finalize)(AssayStream *stream);
};

static inline bool assay_stream_read(AssayStream *stream, char *buffer, size_t size, size_t *count, GError **error) {
    return stream->read(stream, buffer, size, count, error);
}

void assay_stream_free(AssayStream *stream);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayStream, assay_stream_free)

/* Unpacks a gzip file, which must outlive the stream. */
AssayStream *assay_stream_gunzip(const AssayInput *input, AssayProgress *progress);

/* Unpacks bare deflate data, and takes over its stream. */
AssayStream *assay_stream_inflate(AssayStream *packed);

/* All that the stream gives, in a temporary file. */
AssayInput *assay_stream_spool(AssayStream *stream, const AssayInput *origin, GError **error);
