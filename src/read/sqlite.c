/* The tables of a SQLite database. Views and virtual tables are only listed: reading them would run the file's code. */
#include <sqlite3.h>
#include <stdlib.h>

#include "base/error.h"
#include "read/book.h"
#include "read/store.h"

enum { BUSY_MILLISECONDS = 2000, LARGEST_IN_MEMORY = 1 << 30 };

/* In the file's header. */
enum { PAGE_SIZE_OFFSET = 16, FORMAT_VERSIONS_OFFSET = 18, VERSION_WITH_LOG = 2, HEADER_SIZE = 100 };

typedef struct {
    AssayBook book;
    AssayInput *input;
    bool uses_log; /* a write-ahead log, in a file beside it */
} Database;

typedef sqlite3 Connection;

/* A statement that owns its connection. */
typedef sqlite3_stmt Query;

static void close_query(Query *query) {
    Connection *connection = sqlite3_db_handle(query);

    sqlite3_finalize(query);
    sqlite3_close(connection);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Connection, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, close_query)

static bool fail(Connection *connection, GError **error) {
    if (sqlite3_errcode(connection) == SQLITE_CORRUPT || sqlite3_errcode(connection) == SQLITE_NOTADB)
        return assay_fail_damaged(error, _("its pages are not valid"));
    return ASSAY_FAIL(error, ASSAY_ERROR_READ, _("The database cannot be read: %s."), sqlite3_errmsg(connection));
}

/* SQLite opens only paths, which what came from an archive or a pipe does not have. */
static bool load(Connection *connection, const AssayInput *input, GError **error) {
    char *bytes = input->size <= LARGEST_IN_MEMORY ? sqlite3_malloc64(input->size) : NULL;

    if (!bytes)
        return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT,
                          _("A packed or piped database may have at most 1 GiB. Give it as a file of its own."));
    if (!assay_input_read(input, bytes, input->size, 0, error)) {
        sqlite3_free(bytes);
        return false;
    }
    memset(bytes + FORMAT_VERSIONS_OFFSET, 1, 2); /* memory has no write-ahead log */
    return sqlite3_deserialize(connection, "main", (unsigned char *)bytes, (sqlite3_int64)input->size,
                               (sqlite3_int64)input->size,
                               SQLITE_DESERIALIZE_READONLY | SQLITE_DESERIALIZE_FREEONCLOSE) == SQLITE_OK ||
           fail(connection, error);
}

/* To read a database whose log is not there, SQLite would make one and leave it behind. */
static char *locate(const Database *database) {
    g_autofree char *path = database->input->path ? realpath(database->input->path, NULL) : NULL;
    g_autofree char *uri = path ? g_filename_to_uri(path, NULL, NULL) : NULL;
    g_autofree char *log = g_strconcat(path, "-wal", NULL);

    return g_strconcat(uri, database->uses_log && log && !g_file_test(log, G_FILE_TEST_EXISTS) ? "?immutable=1" : "",
                       NULL);
}

static Query *prepare(const Database *database, const char *sql, GError **error) {
    g_autofree char *uri = locate(database);
    g_autoptr(Connection) connection = NULL;
    Query *query = NULL;

    if (sqlite3_open_v2(uri ? uri : ":memory:", &connection,
                        SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        fail(connection, error);
        return NULL;
    }
    sqlite3_db_config(connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
    sqlite3_limit(connection, SQLITE_LIMIT_LENGTH, ASSAY_MAX_ROW_SIZE);
    sqlite3_busy_timeout(connection, BUSY_MILLISECONDS);
    if ((uri || load(connection, database->input, error)) &&
        sqlite3_prepare_v2(connection, sql, -1, &query, NULL) != SQLITE_OK)
        fail(connection, error);
    if (query)
        g_steal_pointer(&connection);
    return query;
}

static bool put_cell(AssayStore *store, Query *query, int column, AssayArena *arena, GError **error) {
    const int type = sqlite3_column_type(query, column);
    char buffer[ASSAY_TYPED_TEXT_SIZE];

    if (type == SQLITE_INTEGER || type == SQLITE_FLOAT) {
        const char *end = type == SQLITE_INTEGER
                              ? assay_write_int(buffer, sqlite3_column_int64(query, column), 0)
                              : assay_write_real(buffer, sqlite3_column_double(query, column), ASSAY_REAL_DOUBLE);
        assay_store_put(store, (size_t)column, ASSAY_CELL_NUMBER, (AssayText){buffer, (size_t)(end - buffer)});
    } else if (type != SQLITE_NULL) {
        const char *bytes =
            type == SQLITE_TEXT ? (const char *)sqlite3_column_text(query, column) : sqlite3_column_blob(query, column);
        AssayText text = bytes ? (AssayText){bytes, (size_t)sqlite3_column_bytes(query, column)} : ASSAY_EMPTY_TEXT;
        if (type == SQLITE_BLOB && !assay_text_is_sound(text))
            text = assay_text_of_bytes(text, arena);
        if (!assay_text_mend(&text, arena))
            return ASSAY_FAIL(error, ASSAY_ERROR_ENCODING, _("Column %d holds text that is not UTF-8."), column + 1);
        assay_store_put(store, (size_t)column, ASSAY_CELL_TEXT, text);
    }
    return true;
}

static bool copy_rows(Query *query, AssayStore *store, const AssayProgress *progress, GError **error) {
    const int width = sqlite3_column_count(query);
    g_auto(AssayArena) arena = {0};
    int status = SQLITE_DONE;

    while (!assay_store_has_enough(store) && (status = sqlite3_step(query)) == SQLITE_ROW) {
        assay_arena_reset(&arena);
        for (int column = 0; column < width; column++) {
            if (!put_cell(store, query, column, &arena, error))
                return false;
        }
        if (!assay_store_end_record(store, error) || !assay_keep_reading(progress, error))
            return false;
    }
    return status == SQLITE_DONE || status == SQLITE_ROW ? assay_store_finish(store, error)
                                                         : fail(sqlite3_db_handle(query), error);
}

static AssaySource *open_table(AssayBook *book, size_t sheet, const AssayOpening *opening, GError **error) {
    const AssayInput *input = ((const Database *)book)->input;
    const AssaySheet *table = &g_array_index(book->sheets, AssaySheet, sheet);

    if (table->state == ASSAY_SHEET_UNREADABLE) {
        assay_set_error(error, ASSAY_ERROR_READ, _("This is a view or a virtual table. Save its rows as a table."));
        return NULL;
    }
    char *sql = sqlite3_mprintf("SELECT * FROM \"%w\" NOT INDEXED", table->title);
    g_autoptr(Query) query = prepare((const Database *)book, sql, error);

    sqlite3_free(sql);
    g_autoptr(AssayInput) spool = query ? assay_input_new_spool(input, error) : NULL;
    g_autoptr(AssayStore) store = spool ? assay_store_new(spool, opening->options) : NULL;
    if (!store || !copy_rows(query, store, opening->options->progress, error))
        return NULL;

    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (int column = 0; column < sqlite3_column_count(query); column++)
        g_ptr_array_add(names, g_utf8_make_valid(sqlite3_column_name(query, column), -1));
    return assay_store_open_records(store, names, opening);
}

static void finalize(AssayBook *book) {
    assay_input_unref(((Database *)book)->input);
}

/* SQLite would fill up a last page that is cut short with zeros. */
static bool read_header(Database *database, GError **error) {
    uint8_t header[HEADER_SIZE] = {0};

    if (!assay_input_read(database->input, (char *)header, MIN(database->input->size, HEADER_SIZE), 0, error))
        return false;
    const unsigned page_size = (unsigned)header[PAGE_SIZE_OFFSET] << 8 | (unsigned)header[PAGE_SIZE_OFFSET + 1] << 16;
    database->uses_log = header[FORMAT_VERSIONS_OFFSET] == VERSION_WITH_LOG;
    return (page_size > 0 && database->input->size % page_size == 0) ||
           assay_fail_damaged(error, _("its pages are not valid"));
}

AssayBook *assay_sqlite_open(AssayInput *input, GError **error) {
    static const char sql[] =
        "SELECT name, rootpage > 0 FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'";
    g_autoptr(AssayBook) book = assay_book_new(&(AssayBook){open_table, finalize}, sizeof(Database));
    Database *database = (Database *)book;
    int status = SQLITE_DONE;

    database->input = assay_input_ref(input);
    g_autoptr(Query) query = read_header(database, error) ? prepare(database, sql, error) : NULL;
    while (query && (status = sqlite3_step(query)) == SQLITE_ROW) {
        if (!assay_book_add_sheet(book, assay_text((const char *)sqlite3_column_text(query, 0)),
                                  sqlite3_column_int(query, 1) ? ASSAY_SHEET_SHOWN : ASSAY_SHEET_UNREADABLE, error))
            return NULL;
    }
    return query && (status == SQLITE_DONE || fail(sqlite3_db_handle(query), error)) ? g_steal_pointer(&book) : NULL;
}
