/* What each importer provides, and what they share. */
#pragma once

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "exchange/import/import.h"
#include "read/zip.h"

/* No schema or list of rules is larger, but for SQL that has data in it. */
#define ASSAY_LARGEST_SCHEMA (64 << 20)

typedef struct {
    const char *path;
    char *name;     /* for messages */
    AssayText head; /* its first bytes, terminated */
    uint64_t size;
    json_t *json;  /* if it is one object */
    GError *fault; /* if it only starts like one */
    AssayZip *zip; /* if it is an archive */
} AssayImportFile;

typedef struct {
    const char *title; /* to be translated, such as "a SQLite database" */
    bool (*recognises)(const AssayImportFile *file);

    /* Gets all the files that it recognised, and adds to the project, which is a draft (edit.h). */
    bool (*import)(AssayImport *import, const AssayImportFile *files, size_t n_files, const AssayImportOptions *options,
                   GError **error);
    AssayImportKind kind;
} AssayImporter;

extern const AssayImporter assay_sqlite_importer, assay_sql_importer, assay_reportnet_importer,
    assay_definitions_importer, assay_qc_list_importer, assay_frictionless_importer, assay_suite_importer;

/* ../formats.c. Ended by NULL. The first that recognises a file gets it. They also run in this order, so tables come
 * before their rules. */
extern const AssayImporter *const assay_importers[];

#define assay_import_lose(import, ...) assay_losses_add((import)->losses, __VA_ARGS__)

/* import-file.c. The file is to be cleared on failure too. */
bool assay_import_file_open(AssayImportFile *file, const char *path, GError **error);
void assay_import_file_clear(AssayImportFile *file);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayImportFile, assay_import_file_clear)

/* All of a file as UTF-8, without a byte-order mark. */
char *assay_import_read_text(const AssayImportFile *file, const AssayImportOptions *options, GError **error);

/* Without `zip`, the name is a path. */
json_t *assay_import_read_json(AssayZip *zip, const char *name, GError **error);

/* import-draft.c. Each adds an item to the draft, and gives it to be filled in. `dataset` and `field` may be NULL. */
AssayTable *assay_import_add_table(AssayImport *import, const char *dataset, const char *name);
AssayField *assay_import_add_field(AssayTable *table, const char *name);
AssayRule *assay_import_add_rule(AssayImport *import, AssayRuleKind kind, const AssayTable *table,
                                 const AssayField *field);
AssayRule *assay_import_add_blocker(AssayImport *import, AssayRuleKind kind, const AssayTable *table,
                                    const AssayField *field);
AssayLink *assay_import_add_link(AssayImport *import, AssayField *field, const AssayTable *parent, const char *key);

/* Gives the one that the project has already, if it does. */
AssayParameter *assay_import_add_parameter(AssayImport *import, const char *name);

/* The draft's own copy of a field, by name; NULL if there is none. */
AssayField *assay_import_edit_field(AssayTable *table, const char *name);

/* Makes the rule an invalid one that keeps the text it came from. */
void assay_import_give_up(AssayRule *rule, const char *source, const char *reason);
