/* An extract as a table of SQLite's. Equalities and GROUP BY are answered from a hash index. */
#include <math.h>

#include "engine/sql/sqlite-module.h"

enum { MOST_KEY_PARTS = 16, LOOKUP_COST = 4, PREFETCH_STEP = 6 };

typedef struct {
    sqlite3_vtab_cursor base;
    const AssayExtractTable *table;
    const AssayRows *rows;
    size_t row; /* from 1; 0 at the end */

    AssayGroups groups; /* zeroed unless the rows come in groups */
    size_t place;       /* in their list */

    const char *plan; /* for each part of the key: its column, then = or, if null is to match null, ~ */
    const AssayRowIndex *index;
    size_t columns[MOST_KEY_PARTS];
    bool matches_null[MOST_KEY_PARTS];
} Cursor;

static int connect_table(sqlite3 *database, void *bond, G_GNUC_UNUSED int n_words,
                         G_GNUC_UNUSED const char *const *words, sqlite3_vtab **made, G_GNUC_UNUSED char **error) {
    const AssayFrom *from = ((const AssayExtractTable *)((const AssayBond *)bond)->subject)->from;
    g_autoptr(GString) columns = g_string_new(NULL);

    ASSAY_FOR_EACH_COLUMN (column, from) {
        if (column->is_printed)
            g_string_append_printf(columns, columns->len > 0 ? ", c%zu" : "c%zu", column->place);
    }
    return assay_virtual_table_connect(database, bond, columns->len > 0 ? columns->str : "c", made);
}

/* For GROUP BY, equal rows need only be next to each other, which spares SQLite a sort. It takes such rows for sorted
 * all the same, so nothing may ask for an order. */
static void offer_groups(sqlite3_index_info *info, GString *plan) {
    enum { IS_FOR_GROUP_BY = 1 };

    if (info->nOrderBy == 0 || info->nOrderBy > MOST_KEY_PARTS || sqlite3_vtab_distinct(info) != IS_FOR_GROUP_BY)
        return;
    for (int k = 0; k < info->nOrderBy; k++)
        g_string_append_printf(plan, "%d~", info->aOrderBy[k].iColumn);
    info->idxNum = info->nOrderBy;
    info->orderByConsumed = 1;
}

static int plan_search(sqlite3_vtab *base, sqlite3_index_info *info) {
    const AssayExtractTable *table = assay_virtual_table_bond(base)->subject;
    const double n_rows = (double)assay_extract_rows(table->extract)->n_rows + 1;
    g_autoptr(GString) plan = g_string_new(NULL);
    int n_parts = 0;

    for (int c = 0; c < info->nConstraint && n_parts < MOST_KEY_PARTS; c++) {
        const struct sqlite3_index_constraint *constraint = &info->aConstraint[c];
        if (!constraint->usable || constraint->iColumn < 0 ||
            (constraint->op != SQLITE_INDEX_CONSTRAINT_EQ && constraint->op != SQLITE_INDEX_CONSTRAINT_IS))
            continue;
        g_string_append_printf(plan, "%d%c", constraint->iColumn,
                               constraint->op == SQLITE_INDEX_CONSTRAINT_IS ? '~' : '=');
        info->aConstraintUsage[c].argvIndex = ++n_parts;
    }

    if (n_parts == 0 && table->from->owner->order->len == 0 && table->from->owner->windows->len == 0)
        offer_groups(info, plan);

    const double n_found = n_parts == 0 ? n_rows : pow(n_rows, 0.2 / n_parts);
    info->estimatedRows = (sqlite3_int64)n_found;
    info->estimatedCost = n_parts == 0 ? n_rows + 2 * LOOKUP_COST : n_found + LOOKUP_COST;
    info->idxStr = sqlite3_mprintf("%s", plan->str);
    info->needToFreeIdxStr = 1;
    return info->idxStr ? SQLITE_OK : SQLITE_NOMEM;
}

static int open_cursor(sqlite3_vtab *base, sqlite3_vtab_cursor **made) {
    Cursor *cursor = g_new0(Cursor, 1);

    cursor->table = assay_virtual_table_bond(base)->subject;
    cursor->rows = assay_extract_rows(cursor->table->extract);
    *made = &cursor->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
    assay_groups_clear(&((Cursor *)cursor)->groups);
    g_free(cursor);
    return SQLITE_OK;
}

static void follow_plan(Cursor *cursor, const char *plan, int n_parts) {
    cursor->plan = plan;
    for (int p = 0; p < n_parts; p++) {
        char *end = NULL;
        cursor->columns[p] = g_array_index(cursor->table->columns, size_t, strtoul(plan, &end, 10));
        cursor->matches_null[p] = *end == '~';
        plan = end + 1;
    }
    cursor->index = n_parts > 0
                        ? assay_extract_index(cursor->table->extract, cursor->columns, (size_t)n_parts,
                                              assay_virtual_table_bond(cursor->base.pVtab)->connection->progress)
                        : NULL;
}

static int search(sqlite3_vtab_cursor *base, int n_grouping, const char *plan, int n_parts, sqlite3_value **given) {
    Cursor *cursor = (Cursor *)base;
    AssayDigest parts[MOST_KEY_PARTS];

    if (plan != cursor->plan)
        follow_plan(cursor, plan, n_parts + n_grouping);
    assay_groups_clear(&cursor->groups);
    cursor->place = cursor->row = 0;
    if (n_grouping > 0) {
        cursor->groups = assay_row_index_group(cursor->index);
        cursor->row = cursor->groups.rows[0];
        return SQLITE_OK;
    }
    for (int p = 0; p < n_parts; p++) {
        AssayValue value;
        assay_sqlite_get(given[p], assay_rows_type(cursor->rows, cursor->columns[p]), &value);
        if (value.is_null && !cursor->matches_null[p])
            return SQLITE_OK;
        parts[p] = assay_digest_of_value(&value);
    }
    cursor->row = cursor->index ? assay_row_index_find(cursor->index, parts) : cursor->rows->n_rows > 0;
    return SQLITE_OK;
}

/* The rows of a group lie far apart, and each takes three fetches: its address, its values and their texts. */
static uint32_t next_in_groups(Cursor *cursor) {
    const AssayDatum *const *rows = cursor->rows->rows;
    const uint32_t *ahead = &cursor->groups.rows[++cursor->place];
    const guint width = cursor->rows->types->len;

    if (cursor->place + 3 * PREFETCH_STEP < cursor->rows->n_rows) {
        __builtin_prefetch(&rows[ahead[3 * PREFETCH_STEP] - 1]);
        for (guint c = 1; c < width; c++) {
            const AssayDatum *datum = &rows[ahead[PREFETCH_STEP] - 1][c];
            __builtin_prefetch(&rows[ahead[2 * PREFETCH_STEP] - 1][c]);
            if (datum->form == ASSAY_DATUM_TEXT)
                __builtin_prefetch(datum->text);
        }
    }
    return *ahead;
}

static int advance(sqlite3_vtab_cursor *base) {
    Cursor *cursor = (Cursor *)base;

    if (cursor->groups.rows)
        cursor->row = next_in_groups(cursor);
    else if (cursor->index)
        cursor->row = assay_row_index_next(cursor->index, (uint32_t)cursor->row);
    else
        cursor->row = cursor->row < cursor->rows->n_rows ? cursor->row + 1 : 0;
    return SQLITE_OK;
}

static int is_at_end(sqlite3_vtab_cursor *cursor) {
    return ((const Cursor *)cursor)->row == 0;
}

static int give_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int place) {
    const Cursor *cursor = (const Cursor *)base;
    const size_t column = g_array_index(cursor->table->columns, size_t, place);
    const AssayDatum *datum = &cursor->rows->rows[cursor->row - 1][column];
    AssayValue value;

    if (datum->form == ASSAY_DATUM_TEXT) {
        sqlite3_result_text(context, datum->text, -1, SQLITE_STATIC);
    } else {
        assay_datum_get(datum, assay_rows_type(cursor->rows, column), &value);
        assay_sqlite_return(context, assay_virtual_table_bond(base->pVtab)->connection, ASSAY_FAULT_NONE, &value);
    }
    return SQLITE_OK;
}

static int give_row_id(sqlite3_vtab_cursor *cursor, sqlite3_int64 *id) {
    *id = (sqlite3_int64)((const Cursor *)cursor)->row;
    return SQLITE_OK;
}

int assay_sqlite_add_table(const char *name, AssayBond *bond) {
    static const sqlite3_module module = {.xConnect = connect_table,
                                          .xBestIndex = plan_search,
                                          .xDisconnect = assay_virtual_table_disconnect,
                                          .xOpen = open_cursor,
                                          .xClose = close_cursor,
                                          .xFilter = search,
                                          .xNext = advance,
                                          .xEof = is_at_end,
                                          .xColumn = give_column,
                                          .xRowid = give_row_id};
    return sqlite3_create_module(bond->connection->database, name, &module, bond);
}
