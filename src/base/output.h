/* A file that appears whole or not at all. */
#pragma once

#include "base/text.h"

#define ASSAY_DRAFT_PREFIX ".assay-"

typedef struct AssayOutput AssayOutput;

/* A pipe or device is written directly, and NULL is standard output. A file keeps its permissions. */
AssayOutput *assay_output_open(const char *path, GError **error);

/* For a file whose folder is not there yet. The draft's folder must be on the same file system. */
AssayOutput *assay_output_open_via(const char *path, const char *draft_folder, GError **error);

bool assay_output_write(AssayOutput *output, AssayText bytes, GError **error);

/* Leaves out the start of what is written next, such as the comma before a list's first item. */
void assay_output_drop_next(AssayOutput *output, size_t n_bytes);

/* For a writer that must seek. Negative for a pipe or device. */
int assay_output_draft_fd(const AssayOutput *output);

/* Ends the writing ahead of a commit, which then cannot be durable. */
bool assay_output_close(AssayOutput *output, GError **error);

/* Once closed, the hidden file that a commit will put in place. NULL for a pipe or device. */
const char *assay_output_draft(const AssayOutput *output);

/* Puts the file in place. `durable` waits for the disk, for what cannot be made again. */
bool assay_output_commit(AssayOutput *output, bool durable, GError **error);

/* Without a commit, what was at the path stays as it was. */
void assay_output_free(AssayOutput *output);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayOutput, assay_output_free)

/* Sets the error for an errno, and is false. */
bool assay_output_fail(const char *name, int cause, GError **error);

/* Whether two paths lead to one existing file. NULL leads to none. */
bool assay_same_file(const char *a, const char *b);

/* An absolute path that is the same for the different ways to name one file, whether it exists yet or not. */
char *assay_path_identify(const char *path);

/* A name of the user's as that of a file, which does not lead out of its folder. */
char *assay_file_name_of(const char *name, const char *extension);
