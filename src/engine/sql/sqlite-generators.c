/* A function that gives rows, as a table of SQLite's whose hidden columns are its arguments. */
#include "engine/sql/generator.h"
#include "engine/sql/sqlite-module.h"

enum { FIRST_ARGUMENT = 2, MOST_ARGUMENTS = 3, USUAL_ROWS = 5 };

typedef struct {
    sqlite3_vtab_cursor base;
    AssayGenerator generator;
    AssayValue args[MOST_ARGUMENTS];
    AssayArena arena;
} Cursor;

static int connect_table(sqlite3 *database, void *bond, G_GNUC_UNUSED int n_words,
                         G_GNUC_UNUSED const char *const *words, sqlite3_vtab **made, G_GNUC_UNUSED char **error) {
    return assay_virtual_table_connect(database, bond, "c0, c1, a HIDDEN, b HIDDEN, c HIDDEN", made);
}

static int plan_search(sqlite3_vtab *base, sqlite3_index_info *info) {
    size_t n_given = 0;

    for (int c = 0; c < info->nConstraint; c++) {
        if (info->aConstraint[c].iColumn < FIRST_ARGUMENT || !info->aConstraint[c].usable)
            continue;
        info->aConstraintUsage[c].argvIndex = info->aConstraint[c].iColumn - FIRST_ARGUMENT + 1;
        info->aConstraintUsage[c].omit = 1;
        n_given++;
    }
    info->estimatedRows = USUAL_ROWS;
    info->estimatedCost = USUAL_ROWS;
    return n_given == ((const AssayExpr *)assay_virtual_table_bond(base)->subject)->n_args ? SQLITE_OK
                                                                                           : SQLITE_CONSTRAINT;
}

static int open_cursor(G_GNUC_UNUSED sqlite3_vtab *base, sqlite3_vtab_cursor **made) {
    Cursor *cursor = g_new0(Cursor, 1);

    *made = &cursor->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
    assay_arena_clear(&((Cursor *)cursor)->arena);
    g_free(cursor);
    return SQLITE_OK;
}

static int status_of(const sqlite3_vtab_cursor *cursor, AssayFault fault) {
    return fault == ASSAY_FAULT_NONE
               ? SQLITE_OK
               : assay_connection_fail(assay_virtual_table_bond(cursor->pVtab)->connection, fault);
}

static int start(sqlite3_vtab_cursor *base, G_GNUC_UNUSED int number, G_GNUC_UNUSED const char *plan, int n_given,
                 sqlite3_value **given) {
    Cursor *cursor = (Cursor *)base;
    const AssayBond *bond = assay_virtual_table_bond(base->pVtab);
    const AssayExpr *call = bond->subject;

    assay_arena_reset(&cursor->arena);
    for (int i = 0; i < n_given; i++) {
        AssayValue *arg = &cursor->args[i];
        assay_sqlite_get(given[i], call->args[i]->wanted, arg);
        if (arg->type == ASSAY_TYPE_TEXT && !arg->is_null)
            arg->text = assay_text_copy(arg->text, &cursor->arena);
    }
    return status_of(
        base, assay_generator_start(&cursor->generator,
                                    (AssayCall){call->op, cursor->args, call->n_args, NULL, bond->connection->matcher},
                                    call->type));
}

static int advance(sqlite3_vtab_cursor *cursor) {
    return status_of(cursor, assay_generator_next(&((Cursor *)cursor)->generator));
}

static int is_at_end(sqlite3_vtab_cursor *cursor) {
    return ((const Cursor *)cursor)->generator.is_over;
}

static int give_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int place) {
    const Cursor *cursor = (const Cursor *)base;

    if (place == 1)
        sqlite3_result_int64(context, cursor->generator.count);
    else
        assay_sqlite_return(context, assay_virtual_table_bond(base->pVtab)->connection, ASSAY_FAULT_NONE,
                            place == 0 ? &cursor->generator.value : &cursor->args[place - FIRST_ARGUMENT]);
    return SQLITE_OK;
}

static int give_row_id(sqlite3_vtab_cursor *cursor, sqlite3_int64 *id) {
    *id = ((const Cursor *)cursor)->generator.count;
    return SQLITE_OK;
}

int assay_sqlite_add_generator(const char *name, AssayBond *bond) {
    static const sqlite3_module module = {.xConnect = connect_table,
                                          .xBestIndex = plan_search,
                                          .xDisconnect = assay_virtual_table_disconnect,
                                          .xOpen = open_cursor,
                                          .xClose = close_cursor,
                                          .xFilter = start,
                                          .xNext = advance,
                                          .xEof = is_at_end,
                                          .xColumn = give_column,
                                          .xRowid = give_row_id};
    return sqlite3_create_module(bond->connection->database, name, &module, bond);
}
