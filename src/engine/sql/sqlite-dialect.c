/* Writes a statement for SQLite, and lists the functions and tables that it then needs. */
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

/* In a moving window, SQLite's own min() and max() take no notice of FILTER. */
static void print_extreme(AssayPrinter *printer, const AssayExpr *call) {
    const AssayExpr *filter = call->aggregation->is_window ? call->aggregation->filter : NULL;

    assay_print(printer, call->op == ASSAY_OP_MIN || call->op == ASSAY_OP_BOOL_AND ? "min(" : "max(");
    if (filter) {
        assay_print(printer, "CASE WHEN ");
        assay_print_expr(printer, filter);
        assay_print(printer, " THEN ");
    }
    assay_print_arguments(printer, call);
    assay_print(printer, filter ? " END)" : ")");
}

/* Only SQLite's lead() looks both ways, and it gives the default for a null offset. */
static void print_with_offset(AssayPrinter *printer, const AssayExpr *call) {
    assay_print(printer, "lead(");
    assay_print_expr(printer, call->args[0]);
    assay_print(printer, call->op == ASSAY_OP_LAG ? ", -(" : ", (");
    assay_print_expr(printer, call->args[1]);
    if (call->n_args > 2) {
        assay_print(printer, "), (CASE WHEN ");
        assay_print_expr(printer, call->args[1]);
        assay_print(printer, " IS NOT NULL THEN ");
        assay_print_expr(printer, call->args[2]);
        assay_print(printer, " END");
    }
    assay_print(printer, "))");
}

static void print_own_aggregate(AssayPrinter *printer, const AssayExpr *call) {
    GPtrArray *own = ((Writer *)printer)->general->aggregates;
    g_autofree char *name = g_strdup_printf("g%u", own->len);

    g_ptr_array_add(own, (AssayExpr *)call);
    if (!assay_op_collects(call->op)) {
        assay_print_aggregate(printer, name, call);
        return;
    }
    assay_print(printer, "%s(", name);
    assay_print_arguments(printer, call);
    for (size_t k = 0; k < assay_aggregate_count_keys(call); k++) {
        assay_print(printer, ", ");
        assay_print_expr(printer, ((const AssaySortKey *)call->aggregation->order->pdata[k])->expr);
    }
    assay_print(printer, ")");
}

static void print_aggregate(AssayPrinter *printer, const AssayExpr *call) {
    if (assay_op_seeks_extreme(call->op))
        print_extreme(printer, call);
    else if ((call->op == ASSAY_OP_LAG || call->op == ASSAY_OP_LEAD) && call->n_args > 1)
        print_with_offset(printer, call);
    else if (call->op != ASSAY_OP_COUNT && assay_aggregate_computes(call->op))
        print_own_aggregate(printer, call);
    else
        assay_print_aggregate(printer, assay_function(call->op)->name, call);
}

static void print_source(AssayPrinter *printer, const AssayFrom *from) {
    AssayGeneralQuery *general = ((Writer *)printer)->general;

    if (from->call) {
        assay_print(printer, "r%u(", general->generators->len);
        g_ptr_array_add(general->generators, from->call);
        assay_print_arguments(printer, from->call);
        assay_print(printer, ")");
    } else {
        const AssayExtractTable table = {from, NULL, g_array_new(FALSE, FALSE, sizeof(size_t))};
        assay_print(printer, "t%u", g_array_append_val(general->tables, table)->len - 1);
    }
    assay_print(printer, " AS s%zu", from->id);
}

void assay_sqlite_write(AssayGeneralQuery *general, const AssayQuery *root, AssayProblem *problem) {
    static const AssayDialect dialect = {print_constant,
                                         print_scalars,
                                         print_aggregate,
                                         print_source,
                                         .only_value = "only_value(c0)",
                                         .values_column = "column",
                                         .no_limit = "-1",
                                         .fences_sub_selects = true,
                                         .groups_by_record_alone = true,
                                         .hoists_constant_joins = true,
                                         .frames_tiles = true};
    Writer writer = {.general = general};

    assay_printer_init(&writer.printer, &dialect, general->program);
    assay_print_query(&writer.printer, root);
    general->sql = g_strdup(writer.printer.out->str);
    if (writer.printer.problem.message)
        assay_problem_set(problem, writer.printer.problem.span, "%s", writer.printer.problem.message);
    assay_printer_clear(&writer.printer);
}
