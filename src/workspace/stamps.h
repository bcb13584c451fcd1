/* Tells whether files have changed on disk. */
#pragma once

#include "model/project.h"

/* A text that is another once the file has changed; empty for what is no file. */
char *assay_stamp_file(const char *path);
bool assay_stamp_holds(const char *stamp, const char *path);

/* From path to stamp. */
GHashTable *assay_stamps_new(void);

/* Those of the files that a run reads by itself: of prefilled tables, and behind external links. Blocks. */
GHashTable *assay_stamp_references(const AssayProject *project);
