/* A database in memory that holds nothing but one query's tables and functions. */
#include "engine/sql/sqlite.h"

enum { STEPS_BETWEEN_LOOKS = 4096 };

static int should_stop(void *data) {
    AssayConnection *connection = data;
    return assay_progress_is_cancelled(connection->progress) ||
           !assay_budget_take_time(connection->budget, &connection->clock);
}

/* The SQL is printed from a tree that can only read. This is a second lock on the same door. */
static int allow_reading(G_GNUC_UNUSED void *data, int action, const char *table, G_GNUC_UNUSED const char *column,
                         G_GNUC_UNUSED const char *database, G_GNUC_UNUSED const char *trigger) {
    const bool declares_table = action == SQLITE_UPDATE && strcmp(table, "sqlite_master") == 0;
    return action == SQLITE_SELECT || action == SQLITE_READ || action == SQLITE_FUNCTION ||
                   action == SQLITE_RECURSIVE || declares_table
               ? SQLITE_OK
               : SQLITE_DENY;
}

static bool add(AssayConnection *connection, AssayRegistrar *registrar, char letter, guint place, const void *subject) {
    AssayBond *bond = ASSAY_ARENA_NEW(&connection->kept, AssayBond, 1);
    char name[16];

    *bond = (AssayBond){connection, subject};
    g_snprintf(name, sizeof name, "%c%u", letter, place);
    return registrar(letter ? name : "only_value", bond) == SQLITE_OK;
}

static bool add_all(AssayConnection *connection, const AssayGeneralQuery *general) {
    bool is_added = add(connection, assay_sqlite_add_only_value, 0, 0, NULL);

    for (guint i = 0; i < general->scalars->len; i++)
        is_added &=
            add(connection, assay_sqlite_add_scalar, 'f', i, &g_array_index(general->scalars, AssayScalarTree, i));
    for (guint i = 0; i < general->aggregates->len; i++)
        is_added &= add(connection, assay_sqlite_add_aggregate, 'g', i, general->aggregates->pdata[i]);
    for (guint i = 0; i < general->tables->len; i++)
        is_added &=
            add(connection, assay_sqlite_add_table, 't', i, &g_array_index(general->tables, AssayExtractTable, i));
    for (guint i = 0; i < general->generators->len; i++)
        is_added &= add(connection, assay_sqlite_add_generator, 'r', i, general->generators->pdata[i]);
    return is_added;
}

sqlite3_stmt *assay_connection_open(AssayConnection *connection, const AssayGeneralQuery *general, AssayBudget *budget,
                                    const AssayProgress *progress) {
    sqlite3_stmt *statement = NULL;

    *connection = (AssayConnection){.budget = budget, .progress = progress, .matcher = assay_matcher_new()};
    sqlite3_initialize();
    assay_sqlite_charge(budget);
    if (sqlite3_open_v2(":memory:", &connection->database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) !=
            SQLITE_OK ||
        sqlite3_exec(connection->database, "PRAGMA temp_store = MEMORY", NULL, NULL, NULL) != SQLITE_OK ||
        !add_all(connection, general))
        return NULL;
    sqlite3_set_authorizer(connection->database, allow_reading, NULL);
    sqlite3_progress_handler(connection->database, STEPS_BETWEEN_LOOKS, should_stop, connection);
    should_stop(connection);
    sqlite3_prepare_v2(connection->database, general->sql, -1, &statement, NULL);
    return statement;
}

void assay_connection_close(AssayConnection *connection) {
    if (connection->database)
        sqlite3_finalize(sqlite3_next_stmt(connection->database, NULL));
    sqlite3_close(connection->database);
    assay_sqlite_charge(NULL);
    g_clear_pointer(&connection->matcher, assay_matcher_free);
    assay_arena_clear(&connection->scratch);
    assay_arena_clear(&connection->kept);
}

int assay_connection_fail(AssayConnection *connection, AssayFault fault) {
    connection->fault = fault;
    return SQLITE_ERROR;
}
