/* A SELECT as a tree. Its expressions are those of conditions (expr.h), with plain SQL nulls.
 * The statement owns every part; parts may be shared. */
#pragma once

#include "lang/expr.h"

/* Column 0 of a table is its record number, and its fields follow. */
#define ASSAY_RECORD_COLUMN "record_id"

/* Every table of Reportnet's has this column. Here it stands for the parameter. */
#define ASSAY_PROVIDER_COLUMN "data_provider_code"
#define ASSAY_PROVIDER_PARAMETER "R3_COUNTRY_CODE"

typedef struct {
    const char *name;
    const char *dataset; /* or NULL */
    int dataset_id;      /* negative if it has none */
    const AssaySymbol *fields;
    size_t n_fields;
    const AssayNameIndex *index; /* of the fields; may be NULL */
} AssaySqlTable;

/* All that a statement may name. */
typedef struct {
    const AssaySqlTable *tables;
    size_t n_tables;
    AssayScope parameters; /* it has no fields */
    bool is_dremio;        /* where Dremio and PostgreSQL give one name different meanings */
} AssayCatalog;

typedef struct {
    const char *name;
    AssayExpr *expr;
    bool has_alias;
    bool is_starred;
    bool is_used;
    const AssaySymbol *named_after; /* the field whose name it still has */
} AssaySelected;

typedef struct {
    AssayExpr *expr; /* NULL after a set operation, which sorts by `column` */
    size_t column;
    bool descends;
    bool nulls_first;
} AssaySortKey;

typedef enum { ASSAY_FRAME_RANGE, ASSAY_FRAME_ROWS, ASSAY_FRAME_GROUPS } AssayFrameUnit;

#define ASSAY_FRAME_UNBOUNDED G_MAXINT32

/* What stands around the arguments of an aggregate or window function. */
struct AssayAggregation {
    bool is_distinct;
    AssayExpr *filter;
    GPtrArray *order; /* of AssaySortKey */

    bool is_window;
    GPtrArray *partition;
    GPtrArray *window_order;
    AssayFrameUnit unit;
    int start; /* from the current row; negative before it */
    int end;
};

typedef struct {
    const char *name;
    GPtrArray *column_names;
    AssayQuery *query;
    size_t id;
    unsigned n_references;
    bool is_open; /* being checked, so a reference to it is a recursion */
    bool is_recursive;
} AssayCte;

typedef struct {
    const char *name;
    AssayType type;
    AssayIntegerKind integer_kind;
    bool is_used;
    bool is_printed;
    const AssaySymbol *named_after;
    const AssayExpr *computed; /* from the source's other columns, before any join */
    size_t place;
} AssayFromColumn;

typedef enum { ASSAY_FROM_TABLE, ASSAY_FROM_QUERY, ASSAY_FROM_FUNCTION, ASSAY_FROM_JOIN } AssayFromKind;
typedef enum { ASSAY_JOIN_INNER, ASSAY_JOIN_LEFT, ASSAY_JOIN_RIGHT, ASSAY_JOIN_FULL } AssayJoinKind;

/* A source of rows in a FROM clause. */
struct AssayFrom {
    AssayFromKind kind;
    size_t id;
    AssaySpan span;
    const char *schema; /* or NULL */
    const char *name;
    const char *alias;       /* or NULL */
    GPtrArray *column_names; /* aliases, or a join's USING list */
    AssayQuery *query;
    AssayExpr *call;
    bool has_ordinality;
    bool is_hidden; /* the parser made it up, so no name leads to it */

    AssayJoinKind join;
    bool is_natural;
    AssayFrom *left;
    AssayFrom *right;
    AssayExpr *on; /* NULL pairs all rows */

    /* Set by assay_statement_check(). */
    const AssayQuery *owner;
    size_t table; /* its place in the catalog */
    AssayCte *cte;
    size_t n_columns;
    GTree *columns; /* AssayFromColumn by place. Of a table's fields, which may be thousands, only those asked for */
    const AssaySqlTable *listed; /* the catalog's entry for a table */
    GPtrArray *merged;           /* an expression for each name of USING */

    /* Set by assay_statement_push_down(), for tables and extracted queries. */
    GPtrArray *filters;  /* no row matters unless all of these are true */
    GPtrArray *twin_key; /* no row matters unless another has the same; NULL if all may */
};

typedef enum {
    ASSAY_QUERY_SELECT,
    ASSAY_QUERY_VALUES,
    ASSAY_QUERY_UNION,
    ASSAY_QUERY_INTERSECT,
    ASSAY_QUERY_EXCEPT
} AssayQueryKind;

struct AssayQuery {
    AssayQueryKind kind;
    AssaySpan span;
    GPtrArray *ctes;
    bool may_recurse;
    bool is_distinct;
    GPtrArray *distinct_on;
    GPtrArray *outputs; /* of AssaySelected; those of the first row or the left side */
    AssayFrom *from;
    AssayExpr *where;
    GPtrArray *group;
    AssayExpr *having;
    GPtrArray *rows; /* of VALUES: lists of expressions */
    AssayQuery *left;
    AssayQuery *right;
    GPtrArray *order;
    int64_t limit; /* negative for none */
    int64_t offset;
    bool multiplies_rows; /* by a table function among its outputs */

    /* Set by assay_statement_check(). */
    bool is_grouped;
    GPtrArray *windows;      /* its calls with OVER */
    GPtrArray *correlations; /* the fields in it that belong to queries around it */
    bool is_used;

    bool is_extracted; /* set by assay_statement_find_views() */
};

typedef struct {
    AssayQuery *root;
    GPtrArray *fields; /* every field as it was written and resolved, for renaming */
    GPtrArray *froms;  /* all of them, by id */
    GPtrArray *used_queries;
    GPtrArray *used_tables; /* of AssayFrom */
    size_t n_ctes;

    GPtrArray *exprs;
    GPtrArray *lists;
    AssayArena arena;
} AssayStatement;

/* query-parse.c. One SELECT, with or without a semicolon. What is not supported is refused by name. */
AssayStatement *assay_statement_parse(const char *source, AssayProblem *problem);
void assay_statement_free(AssayStatement *statement);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayStatement, assay_statement_free)

/* query-check.c. Resolves names and sets types. Bare table names are sought in `dataset` first, which may be NULL. */
bool assay_statement_check(AssayStatement *statement, const AssayCatalog *catalog, const char *dataset,
                           AssayProblem *problem);

/* query-usage.c. Marks what it takes to get the rows, and one of their columns. The rest need not be computed or read.
 */
void assay_statement_use_rows(AssayStatement *statement);
void assay_statement_use_output(AssayStatement *statement, size_t output);

/* Whether each value of an output is null or the number of a record of this table. */
bool assay_query_gives_records_of(const AssayQuery *query, size_t output, size_t table);

/* Whether a query is sure to return nothing if this table is empty, whatever the others hold. */
bool assay_query_needs_rows_of(const AssayQuery *query, size_t table);

/* The place of the field that an output is, unchanged, of the very record that another output numbers. */
bool assay_query_gives_own_field(const AssayQuery *query, size_t output, size_t record, size_t *place);

/* query-views.c. Marks the views (query-shape.h), which a database can then be given as tables. What would be a view
 * in a FROM clause, and without being sorted or cut, becomes a SELECT from one. Call it once, after marking. */
void assay_statement_find_views(AssayStatement *statement);

/* query-pushdown.c. Finds what can be done to each table alone, before any join. Call it once, after marking. */
void assay_statement_push_down(AssayStatement *statement);

/* query-cost.c. Whether it recurses, or has to try every pair of rows somewhere. */
bool assay_statement_may_be_slow(const AssayStatement *statement);

/* query-rename.c. Rewrites the names of catalog `from` as those in the same places of `to`, and keeps
 * all else as typed. A source that is not valid stays as it is. */
char *assay_sql_rename(const char *source, const AssayCatalog *from, const AssayCatalog *to, const char *dataset);

/* Empty if the source is not valid. */
GStrv assay_sql_output_names(const char *source, const AssayCatalog *catalog, const char *dataset);

/* query.c. These live as long as the statement. */
AssayStatement *assay_statement_new(void);
GPtrArray *assay_statement_list(AssayStatement *statement);
AssayExpr *assay_statement_keep(AssayStatement *statement, AssayExpr *expr);
const char *assay_statement_string(AssayStatement *statement, const char *string);
AssayQuery *assay_statement_query(AssayStatement *statement, AssayQueryKind kind, AssaySpan span);
AssayFrom *assay_statement_from(AssayStatement *statement, AssayFromKind kind, AssaySpan span);
AssayAggregation *assay_statement_aggregation(AssayStatement *statement);
AssaySelected *assay_statement_select(AssayStatement *statement, AssayQuery *query, const char *name, AssayExpr *expr);

/* A field that is resolved already. */
AssayExpr *assay_from_field(AssayFrom *from, size_t column, AssaySpan span);

/* The name by which fields are qualified. */
static inline const char *assay_from_label(const AssayFrom *from) {
    return from->alias ? from->alias : from->name;
}

static inline bool assay_from_holds(const AssayFrom *tree, const AssayFrom *source) {
    return tree->left ? assay_from_holds(tree->left, source) || assay_from_holds(tree->right, source) : tree == source;
}

static inline bool assay_from_is_extracted(const AssayFrom *from) {
    return from->query ? from->query->is_extracted : from->kind == ASSAY_FROM_TABLE;
}

/* Gives its place. */
size_t assay_from_add_column(AssayFrom *from, AssayFromColumn column);
AssayFromColumn *assay_from_column(const AssayFrom *from, size_t column);

/* In order, the columns that were added or asked for. No other is used or printed. NULL starts and ends. */
const AssayFromColumn *assay_from_next_column(const AssayFrom *from, const AssayFromColumn *column);

#define ASSAY_FOR_EACH_COLUMN(column, from) \
    for (const AssayFromColumn *column = NULL; (column = assay_from_next_column(from, column));)

/* How many columns have the name, and the place of one. A table's own field wins over the record number. */
unsigned assay_from_find_column(const AssayFrom *from, const char *name, size_t *place);

static inline AssaySelected *assay_query_output(const AssayQuery *query, size_t output) {
    return query->outputs->pdata[output];
}

static inline AssayType assay_query_type(const AssayQuery *query, size_t output) {
    const AssayType type = assay_query_output(query, output)->expr->wanted;
    return type == ASSAY_TYPE_UNKNOWN ? ASSAY_TYPE_TEXT : type;
}

static inline bool assay_query_is_cut(const AssayQuery *query) {
    return query->limit >= 0 || query->offset > 0 || query->distinct_on->len > 0;
}

/* At most. */
static inline bool assay_query_gives_one_row(const AssayQuery *query) {
    return (query->is_grouped && query->group->len == 0) || query->limit == 1;
}

/* A SELECT that makes each row out of one row of its FROM clause, and drops none but by WHERE and DISTINCT. */
static inline bool assay_query_is_plain(const AssayQuery *query) {
    return query->kind == ASSAY_QUERY_SELECT && query->from && !query->is_grouped && query->windows->len == 0 &&
           !assay_query_is_cut(query);
}

/* Appends the expression of each SELECT and each row of VALUES that feeds an output. */
void assay_query_collect(const AssayQuery *query, size_t output, GPtrArray *exprs);

/* The different lists of expressions that its windows are partitioned by. */
GPtrArray *assay_query_list_partitions(const AssayQuery *query);
bool assay_window_has_partition(const AssayExpr *window, const GPtrArray *partition);

/* The widest among those expressions. */
AssayIntegerKind assay_query_integer_kind(const AssayQuery *query, size_t output);

/* The expressions of FILTER, ORDER BY and OVER. */
GPtrArray *assay_aggregation_parts(const AssayAggregation *aggregation);

/* Appends the parts that AND joins; NULL has none. */
void assay_expr_split_and(AssayExpr *expr, GPtrArray *parts);

/* The one source that all of an expression's fields belong to; NULL if it has none, several, or a SELECT. */
AssayFrom *assay_expr_only_source(const AssayExpr *expr);
