/* What the printer of statements (query-print.h) leaves to a dialect. */
#include "engine/sql/lowering.h"
#include "exchange/script/script-private.h"

/* The printer writes to one text, but a template needs each argument by itself. */
static GString *begin_piece(AssayScript *script) {
    GString *outer = script->printer.out;

    script->printer.out = g_string_new(NULL);
    return outer;
}

static const char *end_piece(AssayScript *script, GString *outer) {
    const char *piece = assay_script_keep(script, script->printer.out);

    script->printer.out = outer;
    return piece;
}

const char *assay_script_node(AssayScript *script, const AssayNode *node) {
    GString *outer = begin_piece(script);

    assay_print_node(&script->printer, node);
    return end_piece(script, outer);
}

const char *assay_script_query(AssayScript *script, const AssayQuery *query) {
    GString *outer = begin_piece(script);

    assay_print_query(&script->printer, query);
    return end_piece(script, outer);
}

static void print_constant(AssayPrinter *printer, const AssayValue *value) {
    assay_print(printer, "%s", assay_script_value((AssayScript *)printer, value));
}

static const char *read_field(AssayScript *script, const AssayNode *node) {
    const AssayReading *reading = g_array_index(script->table->nodes, AssayPreparedNode, node->id).reading;
    return node->kind == ASSAY_NODE_FIELD_TEXT ? assay_script_text_of(script, reading)
                                               : assay_script_value_of(script, script->table, reading);
}

static void print_node(AssayPrinter *printer, const AssayNode *node) {
    AssayScript *script = (AssayScript *)printer;
    const char *text = printer->problem.message
                           ? "NULL"
                           : (assay_node_reads_field(node) ? read_field : assay_script_scalar)(script, node);

    assay_print(printer, "%s", text);
}

static bool suits_spark(const AssayExpr *call) {
    const AssayAggregation *aggregation = call->aggregation;
    const bool has_count =
        call->op == ASSAY_OP_NTILE || ((call->op == ASSAY_OP_LAG || call->op == ASSAY_OP_LEAD) && call->n_args > 1);

    return !aggregation->is_window ||
           (!aggregation->filter && aggregation->unit != ASSAY_FRAME_GROUPS &&
            (aggregation->window_order->len > 0 ||
             (assay_function(call->op)->syntax != ASSAY_SYNTAX_WINDOW && aggregation->start != 0)) &&
            (!has_count || call->args[call->op != ASSAY_OP_NTILE]->kind == ASSAY_EXPR_NUMBER));
}

/* With DISTINCT, a database sorts by nothing but the value that is aggregated. */
static bool can_be_sorted(AssayPrinter *printer, const AssayExpr *call) {
    const GPtrArray *order = call->aggregation->order;

    for (guint k = 0; call->aggregation->is_distinct && k < order->len; k++) {
        const AssayExpr *key = ((const AssaySortKey *)order->pdata[k])->expr;
        if (call->n_args == 0 || assay_printer_lower(printer, key) != assay_printer_lower(printer, call->args[0]))
            return false;
    }
    return true;
}

/* The places of $8 and $9. */
enum { DISTINCT_ARG = 7, ORDER_ARG };

static const char *fill_call(AssayScript *script, const AssayExpr *call, const char **args) {
    const AssayAggregation *aggregation = call->aggregation;
    const char *template = assay_script_template(
        script, call->op, call->n_args, call->n_args > 0 ? call->args[0]->wanted : ASSAY_TYPE_UNKNOWN, call->type);

    for (size_t i = 0; i < call->n_args; i++)
        args[i] = assay_script_node(script, assay_printer_lower(&script->printer, call->args[i]));

    /* FILTER and OVER can follow only the aggregate itself. */
    if (!template || (aggregation && !can_be_sorted(&script->printer, call)) ||
        (aggregation && (aggregation->filter || aggregation->is_window) && g_str_has_prefix(template, "CAST")) ||
        (aggregation && aggregation->is_distinct && call->op == ASSAY_OP_MEDIAN) ||
        (aggregation && script->target == ASSAY_TARGET_SPARK && !suits_spark(call)))
        return assay_script_refuse_call(script, call->op);
    return assay_script_fill(script, template, args);
}

static void print_aggregate(AssayPrinter *printer, const AssayExpr *call) {
    AssayScript *script = (AssayScript *)printer;
    const char *args[ORDER_ARG + 1] = {
        call->op == ASSAY_OP_COUNT ? "*" : NULL, [DISTINCT_ARG] = call->aggregation->is_distinct ? "DISTINCT " : ""};
    GString *outer = begin_piece(script);

    assay_print_order(printer, "ORDER BY ", call->aggregation->order);
    args[ORDER_ARG] = end_piece(script, outer);
    assay_print(printer, "%s", fill_call(script, call, args));
}

static void print_table(AssayScript *script, const AssayFrom *from) {
    AssayTableRun *outer = script->table;

    script->table = script->run->tables->pdata[from->table];
    assay_print(&script->printer, "(SELECT r AS c0");
    ASSAY_FOR_EACH_COLUMN (column, from) {
        if (column->place == 0 || !column->is_used)
            continue;
        const AssayNode *cell = assay_sql_cell(script->table, column->place - 1, column->type);
        assay_table_run_use(script->table, cell);
        assay_print(&script->printer, ", %s AS c%zu", assay_script_node(script, cell), column->place);
    }
    assay_print(&script->printer, " FROM %s)", assay_script_copy_name(script, script->table));
    script->table = outer;
}

static void print_source(AssayPrinter *printer, const AssayFrom *from) {
    const char *args[ORDER_ARG + 1] = {0};

    if (from->call)
        assay_print(printer, "%s", fill_call((AssayScript *)printer, from->call, args));
    else
        print_table((AssayScript *)printer, from);
    assay_print(printer, " AS s%zu", from->id);
}

void assay_script_start_rule(AssayScript *script, AssayProgram *program) {
    static const AssayDialect dialects[ASSAY_N_TARGETS] = {
        {print_constant, print_node, print_aggregate, print_source, "c0", "column", "ALL"},
        {print_constant, print_node, print_aggregate, print_source, "c0", "col", "ALL"},
    };

    if (script->printer.out)
        assay_printer_clear(&script->printer);
    assay_printer_init(&script->printer, &dialects[script->target], program);
    assay_arena_reset(&script->arena);
    g_ptr_array_set_size(script->doubts, 0);
}
