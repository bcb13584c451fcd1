/* The engine's aggregates, for SQLite to call. */
#include "engine/sql/aggregate.h"
#include "engine/sql/sqlite.h"

static AssayAggregate *aggregate_of(sqlite3_context *context) {
    const AssayBond *bond = sqlite3_user_data(context);
    AssayAggregate **aggregate = sqlite3_aggregate_context(context, sizeof(AssayAggregate *));

    if (!aggregate) {
        sqlite3_result_error_nomem(context);
        return NULL;
    }
    if (!*aggregate)
        *aggregate = assay_aggregate_new(bond->subject, bond->connection->progress);
    return *aggregate;
}

static void change(sqlite3_context *context, int n_given, sqlite3_value **given,
                   AssayFault (*apply)(AssayAggregate *, const AssayValue *)) {
    const AssayBond *bond = sqlite3_user_data(context);
    AssayAggregate *aggregate = aggregate_of(context);

    if (!aggregate)
        return;
    assay_arena_reset(&bond->connection->scratch);

    AssayValue *values = ASSAY_ARENA_NEW(&bond->connection->scratch, AssayValue, (size_t)n_given);
    for (int i = 0; i < n_given; i++)
        assay_sqlite_get(given[i], assay_aggregate_input_type(bond->subject, (size_t)i), &values[i]);

    const size_t size = assay_aggregate_size(aggregate);
    const AssayFault fault = apply(aggregate, values);
    if (fault != ASSAY_FAULT_NONE)
        assay_sqlite_return(context, bond->connection, fault, NULL);
    else if (!assay_budget_take_bytes(bond->connection->budget, (int64_t)(assay_aggregate_size(aggregate) - size)))
        sqlite3_result_error_nomem(context);
}

static void add_row(sqlite3_context *context, int n_given, sqlite3_value **given) {
    change(context, n_given, given, assay_aggregate_add);
}

static void remove_row(sqlite3_context *context, int n_given, sqlite3_value **given) {
    change(context, n_given, given, assay_aggregate_remove);
}

static void give_result(sqlite3_context *context) {
    AssayAggregate *aggregate = aggregate_of(context);
    AssayValue result;

    if (aggregate)
        assay_sqlite_return(context, ((const AssayBond *)sqlite3_user_data(context))->connection,
                            assay_aggregate_result(aggregate, &result), &result);
}

static void finish(sqlite3_context *context) {
    AssayAggregate **aggregate = sqlite3_aggregate_context(context, 0);

    if (!aggregate)
        return;
    give_result(context);
    assay_budget_take_bytes(((const AssayBond *)sqlite3_user_data(context))->connection->budget,
                            -(int64_t)assay_aggregate_size(*aggregate));
    assay_aggregate_free(*aggregate);
}

int assay_sqlite_add_aggregate(const char *name, AssayBond *bond) {
    return sqlite3_create_window_function(bond->connection->database, name, -1, SQLITE_UTF8, bond, add_row, finish,
                                          give_result, remove_row, NULL);
}
