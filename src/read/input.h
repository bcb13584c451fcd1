/* A file's bytes, to be read at any offset from any thread. Errors here give the cause alone; the
 * caller knows the file and the row. */
#pragma once

#include <sys/stat.h>

#include "base/text.h"
#include "base/workers.h"

typedef struct {
    char *path; /* NULL for a temporary file */
    uint64_t size;
    int fd;
    struct timespec modified;
    uint64_t allowance; /* the most bytes that may be unpacked from it */
    atomic_uint_least64_t appended;
} AssayInput;

/* "-" is standard input. That, and any pipe, is first copied to a temporary file. */
AssayInput *assay_input_open(const char *path, GError **error);

AssayInput *assay_input_ref(AssayInput *input);
void assay_input_unref(AssayInput *input);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayInput, assay_input_unref)

/* The text as UTF-8; a NULL encoding says that it is already. A copy ends with an invalid byte
 * where decoding failed, so readers can tell the row. */
AssayInput *assay_input_decode(AssayInput *input, const char *encoding, GError **error);

/* Reads exactly `size` bytes. */
bool assay_input_read(const AssayInput *input, char *buffer, size_t size, uint64_t offset, GError **error);
bool assay_input_check_unchanged(const AssayInput *input, GError **error);

/* Reads from a temporary copy from now on, so that the file may change. Other threads may read meanwhile. Blocks. */
bool assay_input_detach(const AssayInput *input, const AssayProgress *progress, GError **error);

/* An empty temporary file that has no path, for what is unpacked from `origin`. */
AssayInput *assay_input_new_spool(const AssayInput *origin, GError **error);

/* Any number of threads may append at once. `offset` tells where the bytes went, and may be NULL. */
bool assay_input_append(AssayInput *spool, AssayText bytes, uint64_t *offset, GError **error);

/* Takes note of the size, once nothing more is appended. */
bool assay_input_settle(AssayInput *input, GError **error);

bool assay_input_check_allowance(const AssayInput *input, uint64_t unpacked_size, GError **error);

/* False, with G_IO_ERROR_CANCELLED, once the job is cancelled. */
bool assay_keep_reading(const AssayProgress *progress, GError **error);

/* These set an error and are false. */
bool assay_fail_damaged(GError **error, const char *detail);
bool assay_fail_protected(GError **error);
