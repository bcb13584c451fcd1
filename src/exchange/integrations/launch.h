/* Runs an external integration. A project may come from a stranger, so this takes two steps: making a launch runs
 * nothing and contacts nobody, and a launch starts only once it is allowed. */
#pragma once

#include "base/workers.h"
#include "engine/run.h"
#include "exchange/integrations/scratch.h"

#define ASSAY_DEFAULT_INTEGRATION_TIMEOUT 3600

typedef struct {
    AssayIntegration *integration;
    AssayPairs values; /* of the placeholders, but for {input} and {output} */
    char *folder;      /* the project's, where a command runs; NULL if it has none */

    /* What to show before asking; NULL for the built-in tool, which is allowed from the start. */
    char *question;
    char *details;
    char *fingerprint; /* of the details, and of a command's script */
    bool is_allowed;
} AssayLaunch;

/* settings.c. Says what is missing, if it could not run as it is. */
bool assay_integration_check(const AssayIntegration *integration, GError **error);

/* By its name, in any case. The error suggests the nearest. */
const AssayIntegration *assay_project_find_integration(const AssayProject *project, const char *name, GError **error);

/* The imports that are for the file's extension. The array holds a reference to each. */
GPtrArray *assay_project_find_imports(const AssayProject *project, const char *path);

/* In seconds. */
unsigned assay_integration_timeout(const AssayIntegration *integration);

/* Such as "gpkg, shp"; NULL if it has no file. */
char *assay_integration_list_extensions(const AssayIntegration *integration);

/* Such as "Import · Command · gpkg, shp". */
char *assay_integration_describe(const AssayIntegration *integration);

/* launch.c. `settings` are the project's parameters as NAME=VALUE, and may be NULL. */
AssayLaunch *assay_launch_new(const AssayProject *project, const AssayIntegration *integration,
                              const char *const *settings, GError **error);
void assay_launch_free(AssayLaunch *launch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayLaunch, assay_launch_free)

/* consent.c. What the user has allowed is kept with their settings, never with a project. */
bool assay_consent_is_given(const AssayLaunch *launch);
bool assay_consent_remember(const AssayLaunch *launch, GError **error);
bool assay_consent_forget_all(GError **error);

/* transfer.c. These block, on any thread; being cancelled is an error. `file` is NULL for an integration
 * without one (assay_integration_has_file()). */

/* Returns a path in the scratch folder, to be read like any data that the user brings. */
char *assay_launch_import(const AssayLaunch *launch, const char *file, const AssayScratch *scratch,
                          AssayProgress *progress, GError **error);

/* Whether what an import made goes to a table and can be read to its end, and so may replace other data. */
bool assay_import_check(const AssayProject *project, const char *made, AssayProgress *progress, GError **error);

/* Moves what an import made to a new folder, which must be on the scratch folder's file system. */
bool assay_import_keep(const char *made, const char *folder, GError **error);

/* Refuses unless the verdict is ready. On failure, what was at the path stays as it was. */
bool assay_launch_export(const AssayLaunch *launch, const AssayResults *results, const char *file,
                         AssayProgress *progress, GError **error);
