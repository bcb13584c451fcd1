#include "read/input.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <gio/gunixinputstream.h>
#include <gio/gunixoutputstream.h>
#include <sys/sendfile.h>
#include <unistd.h>

#include "base/error.h"

/* What a file may unpack to: a multiple of its size, within bounds. Real data shrinks less than 100 times. */
#define MOST_EXPANSION 500
#define SMALLEST_ALLOWANCE (UINT64_C(1) << 30)
#define LARGEST_ALLOWANCE (UINT64_C(64) << 30)

static bool fail_with_errno(GError **error) {
    return ASSAY_FAIL(error, ASSAY_ERROR_READ, "%s.", g_strerror(errno));
}

static bool copy_as_utf8(int from, int to, const char *encoding, GError **error) {
    g_autoptr(GInputStream) bytes = g_unix_input_stream_new(from, FALSE);
    g_autoptr(GOutputStream) copy = g_unix_output_stream_new(to, FALSE);
    g_autoptr(GCharsetConverter) converter = encoding ? g_charset_converter_new("UTF-8", encoding, NULL) : NULL;
    g_autoptr(GError) cause = NULL;

    if (encoding && !converter)
        return ASSAY_FAIL(error, ASSAY_ERROR_ENCODING,
                          _("There is no encoding “%s”. --encoding takes names such as windows-1252 or UTF-16."),
                          encoding);

    g_autoptr(GInputStream) text =
        converter ? g_converter_input_stream_new(bytes, G_CONVERTER(converter)) : g_object_ref(bytes);
    if (g_output_stream_splice(copy, text, G_OUTPUT_STREAM_SPLICE_NONE, NULL, &cause) >= 0)
        return true;
    if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_INVALID_DATA) ||
        g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
        return g_output_stream_write_all(copy, "\xFF", 1, NULL, NULL, error);
    return ASSAY_FAIL(error, ASSAY_ERROR_READ, "%s.", cause->message);
}

static AssayInput *copy_input(const AssayInput *input, const char *encoding, GError **error) {
    g_autoptr(AssayInput) copy = assay_input_new_spool(input, error);

    return copy && copy_as_utf8(input->fd, copy->fd, encoding, error) && assay_input_settle(copy, error)
               ? g_steal_pointer(&copy)
               : NULL;
}

static AssayInput *open_bytes(const char *path, GError **error) {
    g_autoptr(AssayInput) input = g_atomic_rc_box_new0(AssayInput);
    const bool is_standard = g_str_equal(path, "-");
    struct stat status;

    input->path = g_strdup(path);
    input->fd = is_standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (input->fd < 0 || fstat(input->fd, &status) != 0)
        fail_with_errno(error);
    else if (is_standard || S_ISFIFO(status.st_mode))
        return copy_input(input, NULL, error);
    else if (S_ISDIR(status.st_mode))
        assay_set_error(error, ASSAY_ERROR_READ, _("This is a folder. Put the table’s records into one file."));
    else if (!S_ISREG(status.st_mode))
        assay_set_error(error, ASSAY_ERROR_READ, _("This is not a file."));
    else if (assay_input_settle(input, error))
        return g_steal_pointer(&input);
    return NULL;
}

AssayInput *assay_input_open(const char *path, GError **error) {
    AssayInput *input = open_bytes(path, error);

    if (input)
        input->allowance = CLAMP(input->size * MOST_EXPANSION, SMALLEST_ALLOWANCE, LARGEST_ALLOWANCE);
    return input;
}

AssayInput *assay_input_ref(AssayInput *input) {
    return g_atomic_rc_box_acquire(input);
}

static void clear_input(void *data) {
    AssayInput *input = data;

    if (input->fd >= 0)
        close(input->fd);
    g_free(input->path);
}

void assay_input_unref(AssayInput *input) {
    g_atomic_rc_box_release_full(input, clear_input);
}

AssayInput *assay_input_decode(AssayInput *input, const char *encoding, GError **error) {
    static pthread_mutex_t position_lock = PTHREAD_MUTEX_INITIALIZER; /* nothing else reads from the position */

    if (!encoding || g_ascii_strcasecmp(encoding, "UTF-8") == 0)
        return assay_input_ref(input);
    pthread_mutex_lock(&position_lock);
    lseek(input->fd, 0, SEEK_SET);
    AssayInput *copy = copy_input(input, encoding, error);
    pthread_mutex_unlock(&position_lock);
    return copy;
}

bool assay_input_read(const AssayInput *input, char *buffer, size_t size, uint64_t offset, GError **error) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = pread(input->fd, buffer + done, size - done, (off_t)(offset + done));
        if (count == 0)
            return ASSAY_FAIL(error, ASSAY_ERROR_READ,
                              _("The file became shorter while it was read. Check it again once it is saved."));
        if (count < 0 && errno != EINTR)
            return fail_with_errno(error);
        done += (size_t)MAX(count, 0);
    }
    return true;
}

bool assay_input_check_unchanged(const AssayInput *input, GError **error) {
    struct stat status;

    if (fstat(input->fd, &status) != 0)
        return fail_with_errno(error);
    if ((uint64_t)status.st_size != input->size || status.st_mtim.tv_sec != input->modified.tv_sec ||
        status.st_mtim.tv_nsec != input->modified.tv_nsec)
        return ASSAY_FAIL(error, ASSAY_ERROR_READ,
                          _("The file changed while it was read. Check it again once it is saved."));
    return true;
}

static bool fail_to_spool(const char *cause, GError **error) {
    return ASSAY_FAIL(error, ASSAY_ERROR_READ, _("A temporary file cannot be written in %s: %s."), g_get_tmp_dir(),
                      cause);
}

AssayInput *assay_input_new_spool(const AssayInput *origin, GError **error) {
    g_autoptr(AssayInput) spool = g_atomic_rc_box_new0(AssayInput);
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "assay-XXXXXX", NULL);

    spool->fd = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (spool->fd < 0) {
        fail_to_spool(g_strerror(errno), error);
        return NULL;
    }
    unlink(path);
    spool->allowance = origin->allowance;
    return g_steal_pointer(&spool);
}

bool assay_input_detach(const AssayInput *input, const AssayProgress *progress, GError **error) {
    enum { STEP = 8 << 20 };
    g_autoptr(AssayInput) copy = assay_input_new_spool(input, error);
    off_t offset = 0;

    if (!copy)
        return false;
    for (ssize_t count = 1; count != 0;) {
        if (!assay_keep_reading(progress, error))
            return false;
        count = sendfile(copy->fd, input->fd, &offset, STEP);
        if (count < 0 && errno != EINTR)
            return fail_to_spool(g_strerror(errno), error);
    }

    /* The copy has to pass for the unchanged file. */
    copy->size = input->size;
    copy->modified = input->modified;
    futimens(copy->fd, (struct timespec[]){input->modified, input->modified});
    return assay_input_check_unchanged(input, error) && assay_input_check_unchanged(copy, error) &&
           (dup3(copy->fd, input->fd, O_CLOEXEC) >= 0 || fail_with_errno(error));
}

bool assay_input_append(AssayInput *spool, AssayText bytes, uint64_t *offset, GError **error) {
    const uint64_t start = atomic_fetch_add(&spool->appended, bytes.length);

    if (!assay_input_check_allowance(spool, start + bytes.length, error))
        return false;
    for (size_t done = 0; done < bytes.length;) {
        const ssize_t count = pwrite(spool->fd, bytes.data + done, bytes.length - done, (off_t)(start + done));
        if (count < 0 && errno != EINTR)
            return fail_to_spool(g_strerror(errno), error);
        done += (size_t)MAX(count, 0);
    }
    if (offset)
        *offset = start;
    return true;
}

bool assay_input_settle(AssayInput *input, GError **error) {
    struct stat status;

    if (fstat(input->fd, &status) != 0)
        return fail_with_errno(error);
    input->size = (uint64_t)status.st_size;
    input->modified = status.st_mtim;
    return true;
}

bool assay_input_check_allowance(const AssayInput *input, uint64_t unpacked_size, GError **error) {
    if (unpacked_size <= input->allowance)
        return true;
    return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("It unpacks to more than %u GiB, the limit for a file of its size."),
                      (unsigned)(input->allowance >> 30));
}

bool assay_keep_reading(const AssayProgress *progress, GError **error) {
    if (!assay_progress_is_cancelled(progress))
        return true;
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _("Reading was cancelled."));
    return false;
}

bool assay_fail_damaged(GError **error, const char *detail) {
    return ASSAY_FAIL(error, ASSAY_ERROR_READ, _("The file is damaged or cut short: %s. Save or copy it again."),
                      detail);
}

bool assay_fail_protected(GError **error) {
    return ASSAY_FAIL(error, ASSAY_ERROR_READ, _("The file is protected by a password. Save a copy without one."));
}
