/* What the files that drive SQLite share. */
#pragma once

#include <sqlite3.h>

#include "engine/sql/general.h"

/* A tree of scalars as one function, since SQLite's parser takes few levels of brackets. */
typedef struct {
    const AssayNode *root;
    GPtrArray *leaves; /* the nodes that are its arguments */
} AssayScalarTree;

typedef struct {
    const AssayFrom *from;
    AssayExtract *extract;
    GArray *columns; /* for each printed column of the source, in order, that of the extract */
} AssayExtractTable;

/* In the SQL, each of these is named by a letter and its place in its list. */
struct AssayGeneralQuery {
    AssayProgram *program;
    char *sql;
    GArray *scalars;       /* f: AssayScalarTree */
    GPtrArray *aggregates; /* g: calls */
    GArray *tables;        /* t: AssayExtractTable */
    GPtrArray *generators; /* r: the calls of functions that give rows */
};

/* One run of a query, on one thread. */
typedef struct {
    sqlite3 *database;
    AssayBudget *budget;
    const AssayProgress *progress;
    AssayMatcher *matcher;
    AssayArena scratch; /* for one call */
    AssayArena kept;
    AssayFault fault;
    int64_t clock;
} AssayConnection;

/* Something of the query's on a connection, as SQLite's callbacks get it. */
typedef struct {
    AssayConnection *connection;
    const void *subject;
} AssayBond;

/* sqlite-connection.c. Prepares the query. NULL on failure, and the connection is to be closed either way. */
sqlite3_stmt *assay_connection_open(AssayConnection *connection, const AssayGeneralQuery *general, AssayBudget *budget,
                                    const AssayProgress *progress);
void assay_connection_close(AssayConnection *connection);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayConnection, assay_connection_close)

/* Notes a fault, and gives SQLite's code for it. */
int assay_connection_fail(AssayConnection *connection, AssayFault fault);

/* sqlite-dialect.c. Sets the SQL and fills the lists. */
void assay_sqlite_write(AssayGeneralQuery *general, const AssayQuery *root, AssayProblem *problem);

/* sqlite-memory.c. Charges what SQLite takes on this thread to a budget; NULL ends that. */
void assay_sqlite_charge(AssayBudget *budget);

/* sqlite-values.c. Whole numbers, booleans and times are integers there, and decimals are blobs that sort as they do.
 */
void assay_sqlite_get(sqlite3_value *given, AssayType type, AssayValue *value);
void assay_sqlite_return(sqlite3_context *context, AssayConnection *connection, AssayFault fault,
                         const AssayValue *value);
void assay_sqlite_print_value(GString *out, const AssayValue *value);

/* Each adds one of the query's things under a name, and gives SQLite's code. */
typedef int AssayRegistrar(const char *name, AssayBond *bond);

AssayRegistrar assay_sqlite_add_scalar, assay_sqlite_add_aggregate, assay_sqlite_add_only_value, assay_sqlite_add_table,
    assay_sqlite_add_generator;
