/* Writes a project in another form. */
#pragma once

#include "base/text.h"
#include "base/workers.h"
#include "exchange/losses.h"
#include "model/project.h"

/* What a writer is given. */
typedef struct {
    const AssayProject *project;
    const char *path;        /* none of the project's own files */
    AssayProgress *progress; /* may be NULL */
    GArray *losses;          /* to add to */
} AssayExport;

/* Writes the file whole or not at all (base/output.h). */
typedef bool AssayExportWriter(const AssayExport *export, GError **error);

typedef struct {
    const char *name;   /* as --to has it */
    const char *title;  /* to be translated, for a menu */
    const char *suffix; /* follows the project's name in the name of the file */
    AssayExportWriter *write;
} AssayExportFormat;

/* ../formats.c. In the order of a menu, ended by one without a name. */
extern const AssayExportFormat assay_export_formats[];

/* The error lists the names. */
const AssayExportFormat *assay_export_format_find(const char *name, GError **error);

/* Blocks, on any thread, and never writes over a file that the project reads. Gives the losses. */
GArray *assay_export(const AssayProject *project, const AssayExportFormat *format, const char *path,
                     AssayProgress *progress, GError **error);

/* For a writer that makes its file in memory. */
bool assay_export_save(const AssayExport *export, AssayText bytes, GError **error);

/* The same for a ZIP file. `members` is an object of texts, by the names of the files. */
bool assay_export_save_zip(const AssayExport *export, json_t *members, GError **error);

/* All the cells of a prefilled table, as lists of texts in field order. */
json_t *assay_export_rows(const AssayExport *export, const AssayTable *table, GError **error);
