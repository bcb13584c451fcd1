/* The *.assay file. */
#pragma once

#include "model/project.h"

#define ASSAY_FORMAT_NUMBER 1
#define ASSAY_MAX_PROJECT_SIZE (256 << 20)

/* project-read.c. Errors name the file. */
AssayProject *assay_project_load(const char *path, GError **error);
AssayProject *assay_project_parse(AssayText json, GError **error);

/* One of the projects under `embedded`. Its paths count from the file of its host. */
AssayProject *assay_project_open_embedded(const AssayProject *host, const char *name, GError **error);

/* project-write.c. The order is stable, defaults are left out, and each field, rule and row has its own line. */
char *assay_project_to_json(const AssayProject *project);

/* Atomic: on any failure the file stays as it was. */
bool assay_project_save(const AssayProject *project, const char *path, GError **error);
