#include <float.h>

#include "engine/clean/clean-scan.h"
#include "report/data-writers.h"
#include "report/database.h"
#include "report/sqlite-file.h"

typedef struct {
    AssaySqliteFile *file;
    atomic_bool *has_text; /* by field: a number's column got a text */
} Loading;

static void append_name(GString *sql, const char *name) {
    char *quoted = sqlite3_mprintf("\"%w\"", name);

    g_string_append(sql, quoted);
    sqlite3_free(quoted);
}

/* A column of numbers that holds texts has no type, or SQLite would round a long one to 15 digits. */
static const char *column_type(AssayType type, bool has_text) {
    if (type == ASSAY_TYPE_DECIMAL)
        return has_text ? "" : " REAL";
    if (type == ASSAY_TYPE_INTEGER || type == ASSAY_TYPE_BOOLEAN)
        return has_text ? "" : " INTEGER";
    return " TEXT";
}

static char *describe_table(const AssayResults *results, size_t t, const atomic_bool *has_text) {
    const AssayTableSummary *table = assay_results_table(results, t);
    GString *sql = g_string_new("CREATE TABLE ");

    append_name(sql, table->label);
    for (guint f = 0; f < table->table->fields->len; f++) {
        append_name(g_string_append(sql, f > 0 ? ", " : " ("), assay_table_field(table->table, f)->name);
        g_string_append(sql, column_type(assay_results_field_type(results, t, f), has_text[f]));
    }
    return g_string_free(g_string_append_c(sql, ')'), FALSE);
}

/* False if a double would not give the same digits back. */
static bool to_double(AssayDecimal number, double *real) {
    const int64_t bound = assay_powers_of_ten[DBL_DIG];

    if (number.coefficient >= bound || number.coefficient <= -bound || number.exponent < -ASSAY_INT64_DIGITS)
        number = assay_decimal_normalize(number);
    if (number.coefficient >= bound || number.coefficient <= -bound || number.lost_digits > 0 ||
        ABS(number.exponent) > DBL_MAX_10_EXP - DBL_DIG - 1)
        return false;
    *real = assay_decimal_to_double(number);
    return true;
}

static bool add_number(AssaySqliteRecord *record, const AssayVector *vector, size_t row) {
    AssayValue value;
    int64_t whole = 0;
    double real = 0;

    assay_vector_get(vector, row, &value);
    if (value.is_null)
        return false;
    if (value.type == ASSAY_TYPE_BOOLEAN)
        assay_sqlite_add_integer(record, value.boolean);
    else if (value.type == ASSAY_TYPE_INTEGER && !vector->wide && vector->scale == 0)
        assay_sqlite_add_integer(record, vector->units[row]);
    else if (value.type == ASSAY_TYPE_INTEGER && assay_decimal_to_int64(value.number, 0, &whole))
        assay_sqlite_add_integer(record, whole);
    else if (value.type == ASSAY_TYPE_DECIMAL && to_double(value.number, &real))
        assay_sqlite_add_real(record, real);
    else
        return false;
    return true;
}

static bool write_batch(const AssayCleanBatch *clean, void *data) {
    const Loading *loading = data;
    AssaySqliteRows *rows = assay_sqlite_file_rows(loading->file, clean->worker);
    size_t text_sizes[ASSAY_BATCH_ROWS] = {0};

    for (size_t f = 0; f < clean->n_fields; f++) {
        for (size_t row = 0; row < clean->batch->n_rows; row++)
            text_sizes[row] += clean->fields[f].texts[row].length;
    }
    ASSAY_FOR_EACH_ROW (row, &clean->kept) {
        AssaySqliteRecord record = assay_sqlite_rows_begin(rows, clean->n_fields, text_sizes[row]);
        for (size_t f = 0; f < clean->n_fields; f++) {
            if (!assay_mask_has(&clean->fields[f].present, row)) {
                assay_sqlite_add_null(&record);
            } else if (!clean->numbers[f]) {
                assay_sqlite_add_text(&record, clean->fields[f].texts[row]);
            } else if (!add_number(&record, clean->numbers[f], row)) {
                assay_sqlite_add_text(&record, clean->fields[f].texts[row]);
                atomic_store_explicit(&loading->has_text[f], true, memory_order_relaxed);
            }
        }
        assay_sqlite_rows_end(rows, record, clean->batch->records[row]);
    }
    return assay_sqlite_rows_flush(rows);
}

/* The table is first made in a `trial` database, so that SQLite judges its names and width. */
static bool write_table(const AssayDataJob *job, size_t t, AssaySqliteFile *file, const AssayDatabase *trial,
                        GError **error) {
    const AssayTableSummary *table = assay_results_table(job->results, t);
    g_autofree atomic_bool *has_text = g_new0(atomic_bool, table->table->fields->len);
    g_autofree char *expected = describe_table(job->results, t, has_text);
    Loading loading = {file, has_text};
    const AssayCleanScan scan = {t,           job->rejects, true,         assay_results_count_workers(job->results),
                                 write_batch, &loading,     job->progress};

    if (!assay_database_run(trial, expected, error) || !assay_results_scan_clean(job->results, &scan, error))
        return false;
    g_autofree char *sql = describe_table(job->results, t, has_text);
    return assay_sqlite_file_end_table(file, table->label, sql, error);
}

bool assay_write_clean_sqlite(const AssayDataJob *job, AssayOutput *output, const char *name, GError **error) {
    g_auto(AssayDatabase) trial = {0};
    g_autoptr(AssaySqliteFile) file =
        assay_sqlite_file_new(output, name, assay_results_count_workers(job->results), error);

    if (!file || !assay_database_open(&trial, NULL, name, error))
        return false;
    for (guint t = 0; t < job->results->tables->len; t++) {
        const AssayTable *table = assay_results_table(job->results, t)->table;
        if (assay_table_takes_data(table) && table->fields->len > 0 && !write_table(job, t, file, &trial, error))
            return false;
    }
    return assay_sqlite_file_finish(file, error);
}
