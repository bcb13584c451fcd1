/* Turns the rows that SQLite returns into findings. */
#include "base/error.h"
#include "engine/record-map.h"
#include "engine/sql/sqlite.h"

/* With the set that holds it. */
enum { BYTES_PER_FOREIGN_RECORD = 64 };

typedef struct {
    AssayQueryRun *query;
    AssayValue *outputs; /* by place */
    AssayValue *kept;
    AssayRecordMap *flagged;
    GHashTable *foreign; /* the values of record_id so far, if they are not the table's own */
    uint64_t n_loose;
} Reader;

static void read_row(const Reader *reader, sqlite3_stmt *statement) {
    const AssayQueryBinding *binding = &reader->query->binding;
    const AssayQuery *root = binding->statement->root;
    int column = 0;

    for (size_t c = 0; c < root->outputs->len; c++) {
        if (assay_query_output(root, c)->is_used)
            assay_sqlite_get(sqlite3_column_value(statement, column++), assay_query_type(root, c), &reader->outputs[c]);
    }
    for (guint k = 0; k < binding->kept->len; k++)
        reader->kept[k] = reader->outputs[g_array_index(binding->kept, size_t, k)];
}

/* The query may have cast it. */
static AssayRecord record_of(AssayValue number) {
    int64_t record = 0;

    if (number.type == ASSAY_TYPE_TEXT)
        assay_value_parse(ASSAY_TYPE_INTEGER, number.text, '.', &number);
    assay_decimal_to_int64(number.number, 0, &record);
    return (AssayRecord)record;
}

static bool flag(const Reader *reader, AssayRecord record) {
    return !assay_record_map_add(reader->flagged, record) || reader->query->binding.kept->len == 0 ||
           assay_query_run_keep(reader->query, record, reader->kept);
}

/* False to stop. */
static bool take_row(Reader *reader) {
    AssayQueryRun *query = reader->query;
    const AssayValue *number = query->binding.record == SIZE_MAX ? NULL : &reader->outputs[query->binding.record];

    if (number && !number->is_null) {
        if (query->binding.flags_records)
            return flag(reader, record_of(*number));
        const AssayDigest digest = assay_digest_of_value(number);
        if (!g_hash_table_add(reader->foreign, g_bytes_new(&digest, sizeof digest)))
            return true;
        if (!assay_budget_take_bytes(&query->budget, BYTES_PER_FOREIGN_RECORD))
            return false;
    }
    return assay_query_run_keep(query, 0, reader->kept) && ++reader->n_loose != query->run->sql.n_rows;
}

static void hand_in(const AssayRecordMap *flagged, AssayRecordSet *found) {
    g_autofree AssayRecord *records = assay_record_map_list(flagged);

    for (size_t r = 0; r < flagged->count; r++)
        assay_record_set_add(found, records[r]);
}

char *assay_general_query_run(AssayQueryRun *query, const AssayProgress *progress) {
    const guint n_outputs = query->binding.statement->root->outputs->len;
    g_autofree AssayValue *values = g_new0(AssayValue, 2 * (size_t)n_outputs);
    g_auto(AssayRecordMap) flagged = {0};
    g_autoptr(GHashTable) foreign =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    Reader reader = {query, values, values + n_outputs, &flagged, foreign, 0};
    g_auto(AssayConnection) connection = {0};
    sqlite3_stmt *statement = assay_connection_open(&connection, query->general, &query->budget, progress);
    int status = SQLITE_ERROR;

    while (statement && (status = sqlite3_step(statement)) == SQLITE_ROW) {
        read_row(&reader, statement);
        if (!take_row(&reader))
            break;
    }
    hand_in(&flagged, query->step.rule->found);
    if (status == SQLITE_ROW || status == SQLITE_DONE || status == SQLITE_INTERRUPT || query->budget.is_short_of_memory)
        return NULL;
    return g_strdup_printf(_("It cannot be computed: %s."), connection.fault ? assay_fault_describe(connection.fault)
                                                                             : sqlite3_errmsg(connection.database));
}
