/* Writes a checked statement as SQL for a database. No name of the user's appears in it: a source is s1, its
 * columns c0, c1 and so on. Every conversion is spelt out, so the database has nothing to guess. */
#pragma once

#include "lang/program.h"
#include "lang/sql/query.h"

typedef struct AssayPrinter AssayPrinter;

typedef struct {
    void (*constant)(AssayPrinter *printer, const AssayValue *value);

    /* Any node but a constant, a slot, logic, a comparison, IN, CASE and COALESCE. */
    void (*node)(AssayPrinter *printer, const AssayNode *node);

    /* An aggregate or window function up to its closing bracket. */
    void (*aggregate)(AssayPrinter *printer, const AssayExpr *call);

    /* A table, an extracted query or a function that gives rows, with its alias. */
    void (*source)(AssayPrinter *printer, const AssayFrom *from);

    const char *only_value;    /* of the column c0 of a SELECT that must not give several rows */
    const char *values_column; /* what a column of VALUES is called, before its number */
    const char *no_limit;
    bool fences_sub_selects;     /* so that they are computed once and can be indexed */
    bool groups_by_record_alone; /* it lets a field stand outside GROUP BY */
    bool hoists_constant_joins;  /* a constant ON that is false would drop the rows that a later RIGHT JOIN adds */
    bool frames_tiles;           /* its ntile is an aggregate, and needs the frame */
} AssayDialect;

struct AssayPrinter {
    const AssayDialect *dialect;
    AssayProgram *program;
    GString *out;
    GPtrArray *slots;  /* the expression that each stands for */
    GHashTable *known; /* the slot of each column */
    AssayProblem problem;
};

/* The program is borrowed. After a problem, the text means nothing. */
void assay_printer_init(AssayPrinter *printer, const AssayDialect *dialect, AssayProgram *program);
void assay_printer_clear(AssayPrinter *printer);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayPrinter, assay_printer_clear)

/* query-print.c. A SELECT of just the used outputs, each named c and its place. Columns of sources are marked as
 * they are printed. Conditions that were pushed down to a table are left out. */
void assay_print_query(AssayPrinter *printer, const AssayQuery *query);
void assay_print_sub_select(AssayPrinter *printer, const AssayExpr *expr);
void assay_print_order(AssayPrinter *printer, const char *before, const GPtrArray *keys);
void assay_print_keys(AssayPrinter *printer, const char *before, const GPtrArray *exprs);

/* query-print-expr.c */
void assay_print(AssayPrinter *printer, const char *format, ...) G_GNUC_PRINTF(2, 3);
const AssayNode *assay_printer_lower(AssayPrinter *printer, const AssayExpr *expr);
void assay_print_node(AssayPrinter *printer, const AssayNode *node);
void assay_print_nodes(AssayPrinter *printer, const AssayNode *const *nodes, size_t count, const char *between);
void assay_print_expr(AssayPrinter *printer, const AssayExpr *expr);
void assay_print_arguments(AssayPrinter *printer, const AssayExpr *call);

/* name(DISTINCT arguments), as the standard has it. */
void assay_print_aggregate(AssayPrinter *printer, const char *name, const AssayExpr *call);
