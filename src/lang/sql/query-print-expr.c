/* The expressions in SQL for a database. */
#include "base/error.h"
#include "lang/sql/query-print.h"

/* A part that is used twice is written twice, so a short rule could make a huge text. */
enum { LONGEST_TEXT = 16 << 20 };

void assay_printer_init(AssayPrinter *printer, const AssayDialect *dialect, AssayProgram *program) {
    *printer = (AssayPrinter){dialect, program, g_string_new(NULL), g_ptr_array_new(), g_hash_table_new(NULL, NULL)};
}

void assay_printer_clear(AssayPrinter *printer) {
    g_string_free(printer->out, TRUE);
    g_ptr_array_unref(printer->slots);
    g_hash_table_unref(printer->known);
    assay_problem_clear(&printer->problem);
}

void assay_print(AssayPrinter *printer, const char *format, ...) {
    va_list arguments;

    va_start(arguments, format);
    g_string_append_vprintf(printer->out, format, arguments);
    va_end(arguments);
}

static const AssayNode *resolve(const AssayExpr *expr, void *data) {
    AssayPrinter *printer = data;
    const void *identity = expr->from ? (const void *)assay_from_column(expr->from, expr->symbol) : expr;
    void *slot = NULL;

    if (!g_hash_table_lookup_extended(printer->known, identity, NULL, &slot)) {
        slot = GUINT_TO_POINTER(printer->slots->len);
        g_hash_table_insert(printer->known, (void *)identity, slot);
        g_ptr_array_add(printer->slots, (AssayExpr *)expr);
    }
    return assay_program_leaf(printer->program, ASSAY_NODE_SLOT, expr->type, GPOINTER_TO_UINT(slot));
}

const AssayNode *assay_printer_lower(AssayPrinter *printer, const AssayExpr *expr) {
    const AssayNode *node = assay_program_add_sql(printer->program, expr, resolve, printer, &printer->problem);
    return node ? node : assay_program_constant(printer->program, (AssayValue){ASSAY_TYPE_TEXT, .is_null = true});
}

void assay_print_expr(AssayPrinter *printer, const AssayExpr *expr) {
    assay_print_node(printer, assay_printer_lower(printer, expr));
}

void assay_print_nodes(AssayPrinter *printer, const AssayNode *const *nodes, size_t count, const char *between) {
    for (size_t i = 0; i < count; i++) {
        assay_print(printer, "%s", i > 0 ? between : "");
        assay_print_node(printer, nodes[i]);
    }
}

void assay_print_arguments(AssayPrinter *printer, const AssayExpr *call) {
    for (size_t i = 0; i < call->n_args; i++) {
        assay_print(printer, "%s", i > 0 ? ", " : "");
        assay_print_expr(printer, call->args[i]);
    }
}

void assay_print_aggregate(AssayPrinter *printer, const char *name, const AssayExpr *call) {
    assay_print(printer, "%s(%s", name, call->aggregation->is_distinct ? "DISTINCT " : "");
    assay_print_arguments(printer, call);
    assay_print(printer, call->op == ASSAY_OP_COUNT && call->n_args == 0 ? "*)" : ")");
}

static void print_bound(AssayPrinter *printer, int bound) {
    if (bound == 0)
        assay_print(printer, "CURRENT ROW");
    else if (ABS(bound) == ASSAY_FRAME_UNBOUNDED)
        assay_print(printer, "UNBOUNDED %s", bound < 0 ? "PRECEDING" : "FOLLOWING");
    else
        assay_print(printer, "%d %s", ABS(bound), bound < 0 ? "PRECEDING" : "FOLLOWING");
}

static bool needs_frame(const AssayPrinter *printer, const AssayExpr *call) {
    const AssayAggregation *window = call->aggregation;

    if (call->op >= ASSAY_OP_ROW_NUMBER && call->op <= ASSAY_OP_LEAD)
        return call->op == ASSAY_OP_NTILE && printer->dialect->frames_tiles;
    return window->unit != ASSAY_FRAME_RANGE || window->start == 0 || window->end != 0;
}

static void print_aggregation(AssayPrinter *printer, const AssayExpr *call) {
    static const char *const units[] = {"RANGE", "ROWS", "GROUPS"};
    const AssayAggregation *aggregation = call->aggregation;

    printer->dialect->aggregate(printer, call);
    if (aggregation->filter) {
        assay_print(printer, " FILTER (WHERE ");
        assay_print_expr(printer, aggregation->filter);
        assay_print(printer, ")");
    }
    if (!aggregation->is_window)
        return;
    assay_print(printer, " OVER (");
    assay_print_keys(printer, "PARTITION BY ", aggregation->partition);
    assay_print_order(printer, " ORDER BY ", aggregation->window_order);
    if (needs_frame(printer, call)) {
        assay_print(printer, " %s BETWEEN ", units[aggregation->unit]);
        print_bound(printer, aggregation->start);
        assay_print(printer, " AND ");
        print_bound(printer, aggregation->end);
    }
    assay_print(printer, ")");
}

static void print_slot(AssayPrinter *printer, const AssayExpr *expr) {
    if (expr->from) {
        assay_from_column(expr->from, expr->symbol)->is_printed = true;
        assay_print(printer, "s%zu.c%zu", expr->from->id, expr->symbol);
    } else if (expr->query) {
        assay_print_sub_select(printer, expr);
    } else {
        print_aggregation(printer, expr);
    }
}

static void print_case(AssayPrinter *printer, const AssayNode *node) {
    assay_print(printer, "CASE");
    for (size_t i = 0; i < node->n_args; i++) {
        assay_print(printer, i % 2 == 1 ? " THEN " : i + 1 == node->n_args ? " ELSE " : " WHEN ");
        assay_print_node(printer, node->args[i]);
    }
    assay_print(printer, " END");
}

static void print_operation(AssayPrinter *printer, const AssayNode *node) {
    /* A planner knows IS NOT DISTINCT FROM for a key. */
    const bool is_negated = node->op == ASSAY_OP_NOT && node->args[0]->kind == ASSAY_NODE_CALL &&
                            (node->args[0]->op == ASSAY_OP_IS_DISTINCT || node->args[0]->op == ASSAY_OP_IS_NULL);
    const AssayNode *operation = is_negated ? node->args[0] : node;
    const AssayFunction *function = assay_function(operation->op);
    g_autofree char *name = g_strconcat(" ", is_negated ? function->negated_name : function->name, " ", NULL);

    assay_print(printer, "(%s", function->syntax == ASSAY_SYNTAX_PREFIX ? name + 1 : "");
    assay_print_nodes(printer, operation->args, operation->n_args, name);
    assay_print(printer, "%.*s)", function->syntax == ASSAY_SYNTAX_POSTFIX ? (int)strlen(name) - 1 : 0, name);
}

static void print_call(AssayPrinter *printer, const AssayNode *node) {
    if (node->op <= ASSAY_OP_GREATER_EQUAL) {
        print_operation(printer, node);
    } else if (node->op == ASSAY_OP_CASE) {
        print_case(printer, node);
    } else if (node->op == ASSAY_OP_IN) {
        assay_print(printer, "(");
        assay_print_node(printer, node->args[0]);
        assay_print(printer, " IN (");
        assay_print_nodes(printer, node->args + 1, node->n_args - 1, ", ");
        assay_print(printer, "))");
    } else if (node->op == ASSAY_OP_COALESCE) {
        assay_print(printer, "coalesce(");
        assay_print_nodes(printer, node->args, node->n_args, ", ");
        assay_print(printer, node->n_args > 1 ? ")" : ", NULL)");
    } else {
        printer->dialect->node(printer, node);
    }
}

void assay_print_node(AssayPrinter *printer, const AssayNode *node) {
    if (printer->out->len > LONGEST_TEXT || node->size > ASSAY_LARGEST_NODE)
        assay_problem_set(&printer->problem, (AssaySpan){0}, _("This is too intricate."));
    else if (node->kind == ASSAY_NODE_CONSTANT)
        printer->dialect->constant(printer, &node->constant);
    else if (node->kind == ASSAY_NODE_SLOT)
        print_slot(printer, printer->slots->pdata[node->field]);
    else
        (node->kind == ASSAY_NODE_CALL ? print_call : printer->dialect->node)(printer, node);
}
