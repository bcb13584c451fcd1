/* Gets at the bytes of a file, wherever it lies and however it is packed, and hands them to the reader of their format.
 */
#pragma once

#include "read/book.h"

/* A file that need not be open yet: it is `input`, or a member of `zip`, or else at `path`. */
typedef struct {
    const char *name;
    const char *path;
    AssayInput *input;
    AssayZip *zip;
    size_t member;
    bool was_gzip; /* its input is unpacked already */
} AssayFile;

/* A file whose bytes are at hand, unpacked, and of a known format. */
typedef struct {
    AssayInput *input;
    AssayZip *zip;
    AssayFormat format;
    bool was_gzip;
} AssayContent;

/* The content needs clearing even if this fails. Errors give the cause alone. */
bool assay_content_open(const AssayFile *file, AssayProgress *progress, AssayContent *content, GError **error);
void assay_content_clear(AssayContent *content);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayContent, assay_content_clear)

/* Of a workbook or a database. Errors give the cause alone. */
AssayBook *assay_content_open_book(const AssayContent *content, const AssayReadOptions *options, GError **error);

/* Of a file that is one table. Errors name it. */
AssaySource *assay_file_open_source(const AssayFile *file, const AssayOpening *opening, GError **error);

/* The name without its ".gz", if it has one. */
char *assay_name_inside_gzip(const char *name);
