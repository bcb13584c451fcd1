#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

/* A draft gets a name only when it is complete, so a kill leaves nothing behind. A file system
 * that cannot do that has a hidden file from the start. */
struct AssayOutput {
    char *name;
    char *target;       /* NULL when writing directly */
    char *draft_folder; /* likewise */
    char *draft;        /* NULL while it has no name */
    int fd;
    size_t n_to_drop;
};

static bool fail(const AssayOutput *output, GError **error) {
    return assay_output_fail(output->name, errno, error);
}

bool assay_output_fail(const char *name, int cause, GError **error) {
    return ASSAY_FAIL(error, ASSAY_ERROR_WRITE, _("%s cannot be written: %s"), name, g_strerror(cause));
}

static int open_unnamed(const char *folder, mode_t mode) {
    return access("/proc/self/fd", X_OK) == 0 ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode) : -1;
}

static int open_draft(AssayOutput *output, const char *path, const char *folder, const struct stat *existing) {
    if (existing && access(path, W_OK) != 0)
        return -1;

    /* Replace what a symbolic link leads to, not the link. */
    char *resolved = realpath(path, NULL);
    output->target = g_strdup(resolved ? resolved : path);
    free(resolved);

    output->draft_folder = folder ? g_strdup(folder) : g_path_get_dirname(output->target);
    int fd = open_unnamed(output->draft_folder, existing ? 0600 : 0666);
    if (fd < 0) {
        g_autofree char *draft = g_build_filename(output->draft_folder, ASSAY_DRAFT_PREFIX "XXXXXX", NULL);
        if ((fd = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, existing ? 0600 : 0666)) < 0)
            return -1;
        output->draft = g_steal_pointer(&draft);
    }
    if (existing)
        (void)fchmod(fd, existing->st_mode & 0777); /* some file systems have no permissions */
    return fd;
}

AssayOutput *assay_output_open_via(const char *path, const char *draft_folder, GError **error) {
    g_autoptr(AssayOutput) output = g_new0(AssayOutput, 1);
    struct stat status;
    const bool exists = path && stat(path, &status) == 0;

    output->name = path ? g_filename_display_name(path) : g_strdup(_("Standard output"));
    if (!path)
        output->fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    else if (exists && !S_ISREG(status.st_mode))
        output->fd = open(path, O_WRONLY | O_CLOEXEC);
    else
        output->fd = open_draft(output, path, draft_folder, exists ? &status : NULL);
    if (output->fd < 0) {
        fail(output, error);
        return NULL;
    }
    return g_steal_pointer(&output);
}

AssayOutput *assay_output_open(const char *path, GError **error) {
    return assay_output_open_via(path, NULL, error);
}

void assay_output_drop_next(AssayOutput *output, size_t n_bytes) {
    output->n_to_drop = n_bytes;
}

bool assay_output_write(AssayOutput *output, AssayText bytes, GError **error) {
    const size_t dropped = MIN(output->n_to_drop, bytes.length);

    output->n_to_drop -= dropped;
    for (bytes = assay_text_slice(bytes, dropped, bytes.length); bytes.length > 0;) {
        const ssize_t written = write(output->fd, bytes.data, bytes.length);
        if (written < 0 && errno != EINTR)
            return fail(output, error);
        bytes = assay_text_slice(bytes, (size_t)MAX(written, 0), bytes.length);
    }
    return true;
}

static bool name_draft(AssayOutput *output) {
    g_autofree char *unnamed = g_strdup_printf("/proc/self/fd/%d", output->fd);
    g_autofree char *draft =
        g_strdup_printf("%s/" ASSAY_DRAFT_PREFIX "%08x%08x", output->draft_folder, g_random_int(), g_random_int());

    if (linkat(AT_FDCWD, unnamed, AT_FDCWD, draft, AT_SYMLINK_FOLLOW) != 0)
        return false;
    output->draft = g_steal_pointer(&draft);
    return true;
}

bool assay_output_close(AssayOutput *output, GError **error) {
    if (output->fd < 0)
        return true;
    if (output->target && !output->draft && !name_draft(output))
        return fail(output, error);

    const int closed = close(output->fd);
    output->fd = -1;
    return closed == 0 || fail(output, error);
}

int assay_output_draft_fd(const AssayOutput *output) {
    return output->target ? output->fd : -1;
}

const char *assay_output_draft(const AssayOutput *output) {
    return output->draft;
}

bool assay_output_commit(AssayOutput *output, bool durable, GError **error) {
    if (durable && output->target && fsync(output->fd) != 0)
        return fail(output, error);
    if (!assay_output_close(output, error))
        return false;
    if (output->draft && rename(output->draft, output->target) != 0)
        return fail(output, error);
    g_clear_pointer(&output->draft, g_free);
    return true;
}

void assay_output_free(AssayOutput *output) {
    if (output->fd >= 0)
        close(output->fd);
    if (output->draft)
        unlink(output->draft);
    g_free(output->draft);
    g_free(output->draft_folder);
    g_free(output->target);
    g_free(output->name);
    g_free(output);
}

bool assay_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

char *assay_path_identify(const char *path) {
    g_autofree char *resolved = realpath(path, NULL); /* GLib allocates with malloc() too */
    if (resolved)
        return g_steal_pointer(&resolved);

    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    resolved = realpath(folder, NULL);
    return resolved ? g_build_filename(resolved, name, NULL) : g_canonicalize_filename(path, NULL);
}

char *assay_file_name_of(const char *name, const char *extension) {
    return g_strdelimit(g_strconcat(name, extension, NULL), "/\\", '_');
}
