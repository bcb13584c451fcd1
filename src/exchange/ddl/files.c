/* SQL scripts, and SQLite databases, which keep the script that made them. */
#include <sqlite3.h>

#include "exchange/ddl/ddl.h"

#define SQLITE_MAGIC "SQLite format 3"

typedef bool (*ReadFunc)(AssaySchema *schema, const AssayImportFile *file, const AssayImportOptions *options,
                         GError **error);

static bool import_with(ReadFunc read, AssayImport *import, const AssayImportFile *files, size_t n_files,
                        const AssayImportOptions *options, GError **error) {
    g_auto(AssaySchema) schema = assay_schema_new(import);

    for (size_t f = 0; f < n_files; f++) {
        if (!read(&schema, &files[f], options, error))
            return false;
    }
    assay_schema_apply_constraints(&schema);
    return import->project->tables->len > 0 ||
           ASSAY_FAIL(error, ASSAY_ERROR_READ, _("%s defines no table."), files->name);
}

static bool is_script(const AssayImportFile *file) {
    const char *extension = strrchr(file->path, '.');

    return (extension && (g_ascii_strcasecmp(extension, ".sql") == 0 || g_ascii_strcasecmp(extension, ".ddl") == 0)) ||
           g_regex_match_simple("(^|;)\\W*CREATE\\s+(\\w+\\s+)?TABLE\\s", file->head.data,
                                G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

static bool read_script(AssaySchema *schema, const AssayImportFile *file, const AssayImportOptions *options,
                        GError **error) {
    g_autofree char *script = assay_import_read_text(file, options, error);

    return script && (assay_schema_read(schema, script) ||
                      ASSAY_FAIL(error, ASSAY_ERROR_READ, _("%s has a quote, comment or bracket that is never closed."),
                                 file->name));
}

static bool import_scripts(AssayImport *import, const AssayImportFile *files, size_t n_files,
                           const AssayImportOptions *options, GError **error) {
    return import_with(read_script, import, files, n_files, options, error);
}

const AssayImporter assay_sql_importer = {N_("SQL with CREATE TABLE"), is_script, import_scripts, ASSAY_IMPORT_SCHEMA};

static bool is_database(const AssayImportFile *file) {
    return strcmp(file->head.data, SQLITE_MAGIC) == 0;
}

/* A virtual table's own tables are no part of the schema. */
static bool read_database(AssaySchema *schema, const AssayImportFile *file,
                          G_GNUC_UNUSED const AssayImportOptions *options, GError **error) {
    static const char query[] =
        "SELECT sql FROM sqlite_master WHERE sql NOT NULL AND tbl_name NOT IN "
        "(SELECT name FROM pragma_table_list WHERE type = 'shadow') ORDER BY type <> 'table', rowid";
    g_autofree char *path = g_canonicalize_filename(file->path, NULL); /* so that it is never taken for a URI */
    sqlite3 *database = NULL;
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_open_v2(path, &database, SQLITE_OPEN_READONLY, NULL);

    schema->like_ignores_case = true;
    if (status == SQLITE_OK)
        status = sqlite3_prepare_v2(database, query, -1, &statement, NULL);
    while (statement && (status = sqlite3_step(statement)) == SQLITE_ROW) {
        g_autofree char *script =
            g_utf8_make_valid(assay_text((const char *)sqlite3_column_text(statement, 0)).data, -1);
        assay_schema_read(schema, script);
    }
    if (status != SQLITE_DONE)
        assay_set_error(error, ASSAY_ERROR_READ, _("%s cannot be read: %s."), file->name, sqlite3_errmsg(database));
    sqlite3_finalize(statement);
    sqlite3_close(database);
    return status == SQLITE_DONE;
}

static bool import_databases(AssayImport *import, const AssayImportFile *files, size_t n_files,
                             const AssayImportOptions *options, GError **error) {
    return import_with(read_database, import, files, n_files, options, error);
}

const AssayImporter assay_sqlite_importer = {N_("a SQLite database"), is_database, import_databases,
                                             ASSAY_IMPORT_SCHEMA};
