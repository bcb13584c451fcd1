/* Has a statement written for SQLite, and what it reads extracted. */
#include "base/error.h"
#include "engine/sql/lowering.h"
#include "engine/sql/sqlite.h"

static void extract(AssayQueryRun *query, AssayExtractTable *table) {
    g_autoptr(GPtrArray) filters = g_ptr_array_new();
    g_auto(AssayLowering) lowering = assay_lowering_for(query, table->from, ASSAY_ROWS_KEPT, filters);

    g_ptr_array_extend(filters, table->from->filters, NULL, NULL);
    table->extract = assay_lowering_extract(&lowering, filters, table->from->twin_key);
    ASSAY_FOR_EACH_COLUMN (named, table->from) {
        if (!named->is_printed)
            continue;
        const size_t column = assay_query_run_read(query, table->extract,
                                                   assay_lowering_add_column(&lowering, table->from, named->place));
        g_array_append_val(table->columns, column);
    }
}

/* SQLite has limits of its own, such as on the depth of brackets. */
static void try_out(AssayQueryRun *query, const AssayGeneralQuery *general) {
    AssayBudget budget = {0};
    g_auto(AssayConnection) connection = {0};

    assay_budget_allow(&budget, ASSAY_SQL_SECONDS, 0);
    if (!assay_connection_open(&connection, general, &budget, NULL))
        assay_problem_set(&query->problem, (AssaySpan){0}, _("This is too intricate (%s)."),
                          sqlite3_errmsg(connection.database));
}

AssayGeneralQuery *assay_general_query_plan(AssayQueryRun *query) {
    const AssayRun *run = query->run;
    AssayGeneralQuery *general = g_new(AssayGeneralQuery, 1);

    *general = (AssayGeneralQuery){assay_program_new(&run->catalog->parameters, run->parameters, run->now),
                                   NULL,
                                   g_array_new(FALSE, FALSE, sizeof(AssayScalarTree)),
                                   g_ptr_array_new(),
                                   g_array_new(FALSE, FALSE, sizeof(AssayExtractTable)),
                                   g_ptr_array_new()};
    assay_statement_push_down(query->binding.statement);
    assay_sqlite_write(general, query->binding.statement->root, &query->problem);
    for (guint t = 0; t < general->tables->len && !query->problem.message; t++)
        extract(query, &g_array_index(general->tables, AssayExtractTable, t));
    if (!query->problem.message)
        try_out(query, general);
    return general;
}

void assay_general_query_free(AssayGeneralQuery *general) {
    for (guint s = 0; s < general->scalars->len; s++)
        g_ptr_array_unref(g_array_index(general->scalars, AssayScalarTree, s).leaves);
    for (guint t = 0; t < general->tables->len; t++)
        g_array_unref(g_array_index(general->tables, AssayExtractTable, t).columns);
    g_array_unref(general->scalars);
    g_array_unref(general->tables);
    g_ptr_array_unref(general->aggregates);
    g_ptr_array_unref(general->generators);
    assay_program_free(general->program);
    g_free(general->sql);
    g_free(general);
}
