/* Writes a statement for SQLite, and has what it reads extracted. */
#include "base/error.h"
#include "engine/sql/aggregate.h"
#include "engine/sql/sqlite.h"
#include "lang/sql/query-print.h"

/* SQLite takes 127. */
enum { MOST_LEAVES = 100 };

typedef struct {
    AssayPrinter printer;
    AssayGeneralQuery *general;
} Writer;

static void print_constant(AssayPrinter *printer, const AssayValue *value) {
    if (!value->is_null && assay_type_is_number(value->type) && value->number.lost_digits > 0)
        assay_problem_set(&printer->problem, (AssaySpan){0},
                          _("This number is too large, or has more than 38 digits."));
    if (!value->is_null && value->type == ASSAY_TYPE_INTEGER &&
        !assay_decimal_to_int64(value->number, 0, &(int64_t){0}))
        assay_problem_set(&printer->problem, (AssaySpan){0}, _("It cannot be computed: %s."),
                          assay_fault_describe(ASSAY_FAULT_INTEGER_RANGE));
    assay_sqlite_print_value(printer->out, value);
}

static void find_leaves(const AssayNode *node, bool descends, GPtrArray *leaves) {
    for (size_t i = 0; i < node->n_args && (!descends || leaves->len <= MOST_LEAVES); i++) {
        const AssayNode *arg = node->args[i];
        if (descends && arg->kind == ASSAY_NODE_CALL && assay_function(arg->op)->scalar)
            find_leaves(arg, true, leaves);
        else if (arg->kind != ASSAY_NODE_CONSTANT && !g_ptr_array_find(leaves, arg, NULL))
            g_ptr_array_add(leaves, (AssayNode *)arg);
    }
}

static void print_scalars(AssayPrinter *printer, const AssayNode *node) {
    const AssayScalarTree tree = {node, g_ptr_array_new()};

    find_leaves(node, true, tree.leaves);
    if (tree.leaves->len > MOST_LEAVES) {
        g_ptr_array_set_size(tree.leaves, 0);
        find_leaves(node, false, tree.leaves);
    }
    assay_print(printer, "f%u(", g_array_append_val(((Writer *)printer)->general->scalars, tree)->len - 1);
    assay_print_nodes(printer, (const AssayNode *const *)tree.leaves->pdata, tree.leaves->len, ", ");
    assay_print(printer, ")");
}

static void print_aggregate(AssayPrinter *printer, const AssayExpr *call) {
    GPtrArray *own = ((Writer *)printer)->general->aggregates;
    g_autofree char *name = g_strdup_printf("g%u", own->len);

    if (call->op == ASSAY_OP_BOOL_AND || call->op == ASSAY_OP_BOOL_OR) {
        assay_print_aggregate(printer, call->op == ASSAY_OP_BOOL_AND ? "min" : "max", call);
    } else if (call->op == ASSAY_OP_COUNT || call->op == ASSAY_OP_MIN || call->op == ASSAY_OP_MAX ||
               assay_function(call->op)->syntax == ASSAY_SYNTAX_WINDOW) {
        assay_print_aggregate(printer, assay_function(call->op)->name, call);
    } else if (!assay_aggregate_collects(call->op)) {
        g_ptr_array_add(own, (AssayExpr *)call);
        assay_print_aggregate(printer, name, call);
    } else {
        g_ptr_array_add(own, (AssayExpr *)call);
        assay_print(printer, "%s(", name);
        assay_print_arguments(printer, call);
        for (guint k = 0; k < call->aggregation->order->len; k++) {
            assay_print(printer, ", ");
            assay_print_expr(printer, ((const AssaySortKey *)call->aggregation->order->pdata[k])->expr);
        }
        assay_print(printer, ")");
    }
}

static void print_source(AssayPrinter *printer, const AssayFrom *from) {
    AssayGeneralQuery *general = ((Writer *)printer)->general;

    if (from->call) {
        assay_print(printer, "r%u(", general->series->len);
        g_ptr_array_add(general->series, from->call);
        assay_print_arguments(printer, from->call);
        assay_print(printer, ")");
    } else {
        const AssayExtractTable table = {from, NULL, g_array_new(FALSE, FALSE, sizeof(size_t))};
        assay_print(printer, "t%u", g_array_append_val(general->tables, table)->len - 1);
    }
    assay_print(printer, " AS s%zu", from->id);
}

static void extract(AssayQueryRun *query, AssayExtractTable *table) {
    g_autoptr(GPtrArray) filters = g_ptr_array_new();
    g_auto(AssayLowering) lowering = assay_lowering_for(query, table->from, ASSAY_ROWS_KEPT, filters);

    g_ptr_array_extend(filters, table->from->filters, NULL, NULL);
    table->extract = assay_lowering_extract(&lowering, filters, table->from->twin_key);
    for (size_t c = 0; c < table->from->columns->len; c++) {
        if (!assay_from_column(table->from, c)->is_printed)
            continue;
        const size_t column =
            assay_query_run_read(query, table->extract, assay_lowering_add_column(&lowering, table->from, c));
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
    static const AssayDialect dialect = {
        print_constant, print_scalars, print_aggregate, print_source, "only_value(c0)", "column", "-1", true, true};
    const AssayRun *run = query->run;
    AssayGeneralQuery *general = g_new(AssayGeneralQuery, 1);
    Writer writer = {.general = general};

    *general = (AssayGeneralQuery){assay_program_new(&run->catalog->parameters, run->parameters, run->now),
                                   NULL,
                                   g_array_new(FALSE, FALSE, sizeof(AssayScalarTree)),
                                   g_ptr_array_new(),
                                   g_array_new(FALSE, FALSE, sizeof(AssayExtractTable)),
                                   g_ptr_array_new()};
    assay_statement_push_down(query->binding.statement);
    assay_printer_init(&writer.printer, &dialect, general->program);
    assay_print_query(&writer.printer, query->binding.statement->root);
    general->sql = g_strdup(writer.printer.out->str);
    if (writer.printer.problem.message)
        assay_problem_set(&query->problem, writer.printer.problem.span, "%s", writer.printer.problem.message);
    assay_printer_clear(&writer.printer);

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
    g_ptr_array_unref(general->series);
    assay_program_free(general->program);
    g_free(general->sql);
    g_free(general);
}
