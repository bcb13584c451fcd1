/* PostgreSQL's raw tree -> AssayQuery. */
#include "base/error.h"
#include "lang/convert.h"

static AssayQuery *convert_select(AssayConverter *converter, const PgQuery__SelectStmt *select);

bool assay_convert_optional(AssayConverter *converter, const PgQuery__Node *node, AssayExpr **expr) {
    return !node || (*expr = assay_statement_keep(converter->statement, assay_convert(converter, node))) != NULL;
}

bool assay_convert_list(AssayConverter *converter, PgQuery__Node *const *nodes, size_t count, GPtrArray *exprs) {
    for (size_t i = 0; i < count; i++) {
        AssayExpr *expr = NULL;
        if (!assay_convert_optional(converter, nodes[i], &expr))
            return false;
        g_ptr_array_add(exprs, expr);
    }
    return true;
}

bool assay_convert_order(AssayConverter *converter, PgQuery__Node *const *nodes, size_t count, GPtrArray *keys) {
    for (size_t i = 0; i < count; i++) {
        const PgQuery__SortBy *sort = nodes[i]->sort_by;
        AssaySortKey *key = ASSAY_ARENA_NEW0(&converter->statement->arena, AssaySortKey, 1);
        if (sort->n_use_op > 0)
            return assay_convert_refuse(converter, sort->location, "ORDER BY … USING");
        if (!assay_convert_optional(converter, sort->node, &key->expr))
            return false;
        key->descends = sort->sortby_dir == PG_QUERY__SORT_BY_DIR__SORTBY_DESC;
        key->nulls_first = sort->sortby_nulls == PG_QUERY__SORT_BY_NULLS__SORTBY_NULLS_DEFAULT
                               ? key->descends
                               : sort->sortby_nulls == PG_QUERY__SORT_BY_NULLS__SORTBY_NULLS_FIRST;
        g_ptr_array_add(keys, key);
    }
    return true;
}

const char *assay_convert_name_as_written(AssayConverter *converter, const char *name) {
    g_autofree char *written = assay_syntax_respell(converter->syntax, name, converter->last_seen.start);
    return assay_statement_string(converter->statement, written);
}

void assay_convert_names(AssayConverter *converter, PgQuery__Node *const *nodes, size_t count, GPtrArray *names) {
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(names, (char *)assay_convert_name_as_written(converter, nodes[i]->string->sval));
}

bool assay_convert_row(AssayConverter *converter, AssayQuery *values, PgQuery__Node *const *nodes, size_t count) {
    GPtrArray *row = assay_statement_list(converter->statement);

    if (!assay_convert_list(converter, nodes, count, row))
        return false;
    for (size_t c = 0; values->rows->len == 0 && c < count; c++) {
        g_autofree char *name = g_strdup_printf("column%zu", c + 1);
        assay_statement_select(converter->statement, values, assay_statement_string(converter->statement, name),
                               row->pdata[c]);
    }
    g_ptr_array_add(values->rows, row);
    return count == values->outputs->len ||
           ASSAY_PROBLEM(converter->problem, converter->last_seen, _("All rows of VALUES must have the same length."));
}

/* As PostgreSQL names it, unless that is after a field. */
static const char *default_name(const PgQuery__Node *node) {
    while (node->node_case == PG_QUERY__NODE__NODE_TYPE_CAST)
        node = node->type_cast->arg;
    if (node->node_case == PG_QUERY__NODE__NODE_FUNC_CALL)
        return assay_last_name(node->func_call->funcname, node->func_call->n_funcname);
    if (node->node_case == PG_QUERY__NODE__NODE_COLUMN_REF)
        return NULL;
    return node->node_case == PG_QUERY__NODE__NODE_COALESCE_EXPR ? "coalesce" : "";
}

/* A star stays one output until it is checked. */
static bool convert_output(AssayConverter *converter, AssayQuery *query, const PgQuery__ResTarget *target) {
    const PgQuery__ColumnRef *name =
        target->val->node_case == PG_QUERY__NODE__NODE_COLUMN_REF ? target->val->column_ref : NULL;
    AssayExpr *expr = NULL;

    assay_convert_span(converter, target->location);
    if (name && name->fields[name->n_fields - 1]->node_case == PG_QUERY__NODE__NODE_A_STAR) {
        expr = assay_statement_keep(converter->statement, assay_convert(converter, target->val));
        assay_statement_select(converter->statement, query, NULL, expr)->is_starred = true;
        return true;
    }
    if (!assay_convert_optional(converter, target->val, &expr))
        return false;

    const bool has_alias = *target->name;
    assay_statement_select(converter->statement, query,
                           has_alias ? assay_convert_name_as_written(converter, target->name)
                                     : assay_statement_string(converter->statement, default_name(target->val)),
                           expr)
        ->has_alias = has_alias;
    return true;
}

static bool convert_body(AssayConverter *converter, AssayQuery *query, const PgQuery__SelectStmt *select) {
    const bool is_distinct_on =
        select->n_distinct_clause > 0 && select->distinct_clause[0]->node_case != PG_QUERY__NODE__NODE__NOT_SET;

    if (!assay_convert_sources(converter, query, select->from_clause, select->n_from_clause))
        return false;
    converter->select.in_outputs = true;
    for (size_t i = 0; i < select->n_target_list; i++) {
        if (!convert_output(converter, query, select->target_list[i]->res_target))
            return false;
    }
    converter->select.in_outputs = false;
    query->is_distinct = select->n_distinct_clause > 0 && !is_distinct_on;
    return assay_convert_list(converter, select->distinct_clause, is_distinct_on ? select->n_distinct_clause : 0,
                              query->distinct_on) &&
           assay_convert_optional(converter, select->where_clause, &query->where) &&
           assay_convert_list(converter, select->group_clause, select->n_group_clause, query->group) &&
           assay_convert_optional(converter, select->having_clause, &query->having);
}

static bool convert_set_operation(AssayConverter *converter, AssayQuery *query, const PgQuery__SelectStmt *select) {
    query->kind = select->op == PG_QUERY__SET_OPERATION__SETOP_UNION    ? ASSAY_QUERY_UNION
                  : select->op == PG_QUERY__SET_OPERATION__SETOP_EXCEPT ? ASSAY_QUERY_EXCEPT
                                                                        : ASSAY_QUERY_INTERSECT;
    query->is_distinct = !select->all;
    if (select->all && query->kind != ASSAY_QUERY_UNION)
        return assay_convert_refuse(converter, -1, "INTERSECT ALL, EXCEPT ALL");
    return (query->left = convert_select(converter, select->larg)) &&
           (query->right = convert_select(converter, select->rarg));
}

static bool convert_ctes(AssayConverter *converter, AssayQuery *query, const PgQuery__WithClause *with) {
    query->may_recurse = with->recursive;
    for (size_t i = 0; i < with->n_ctes; i++) {
        const PgQuery__CommonTableExpr *raw = with->ctes[i]->common_table_expr;
        AssayCte *cte = ASSAY_ARENA_NEW(&converter->statement->arena, AssayCte, 1);
        assay_convert_span(converter, raw->location);
        if (converter->statement->n_ctes >= ASSAY_MAX_EXPR_DEPTH)
            return assay_convert_refuse(converter, -1, _("so many parts in WITH"));
        if (raw->search_clause || raw->cycle_clause)
            return assay_convert_refuse(converter, -1, "SEARCH, CYCLE");
        *cte = (AssayCte){assay_convert_name_as_written(converter, raw->ctename),
                          assay_statement_list(converter->statement), .id = converter->statement->n_ctes++};
        assay_convert_names(converter, raw->aliascolnames, raw->n_aliascolnames, cte->column_names);
        if (!(cte->query = assay_convert_query(converter, raw->ctequery)))
            return false;
        g_ptr_array_add(query->ctes, cte);
    }
    return true;
}

static bool convert_count(AssayConverter *converter, const PgQuery__Node *node, int64_t *count) {
    int written = 0;

    if (!node || (node->node_case == PG_QUERY__NODE__NODE_A_CONST && node->a_const->isnull))
        return true;
    if (!assay_as_integer(node, &written) || written < 0)
        return assay_convert_refuse(converter, -1, _("LIMIT or OFFSET with anything but a whole number"));
    *count = written;
    return true;
}

static bool convert_clauses(AssayConverter *converter, AssayQuery *query, const PgQuery__SelectStmt *select) {
    if (select->into_clause || select->n_locking_clause > 0)
        return ASSAY_PROBLEM(converter->problem, query->span,
                             _("A rule can only read: INTO and FOR UPDATE are not allowed."));
    if (select->limit_option == PG_QUERY__LIMIT_OPTION__LIMIT_OPTION_WITH_TIES)
        return assay_convert_refuse(converter, -1, "WITH TIES");
    if (select->with_clause && !convert_ctes(converter, query, select->with_clause))
        return false;
    for (size_t r = 0; r < select->n_values_lists; r++) {
        query->kind = ASSAY_QUERY_VALUES;
        if (!assay_convert_row(converter, query, select->values_lists[r]->list->items,
                               select->values_lists[r]->list->n_items))
            return false;
    }
    return (select->larg ? convert_set_operation : convert_body)(converter, query, select) &&
           assay_convert_order(converter, select->sort_clause, select->n_sort_clause, query->order) &&
           convert_count(converter, select->limit_count, &query->limit) &&
           convert_count(converter, select->limit_offset, &query->offset);
}

static AssayQuery *convert_select(AssayConverter *converter, const PgQuery__SelectStmt *select) {
    const AssaySelectSite outer = converter->select;
    AssayQuery *query = assay_statement_query(
        converter->statement, ASSAY_QUERY_SELECT,
        assay_convert_span(converter, select->n_target_list > 0 ? select->target_list[0]->res_target->location : -1));

    converter->select = (AssaySelectSite){select, query, false};
    const bool is_converted = assay_convert_descend(converter) && convert_clauses(converter, query, select);
    converter->depth--;
    converter->select = outer;
    return is_converted ? query : NULL;
}

AssayQuery *assay_convert_query(AssayConverter *converter, const PgQuery__Node *node) {
    if (node->node_case == PG_QUERY__NODE__NODE_SELECT_STMT)
        return convert_select(converter, node->select_stmt);
    assay_problem_set(converter->problem, converter->last_seen, _("A rule can only read: it must be a SELECT."));
    return NULL;
}

AssayStatement *assay_statement_parse(const char *source, AssayProblem *problem) {
    g_auto(AssaySyntax) syntax = {0};
    if (!assay_syntax_parse_statement(&syntax, source, problem))
        return NULL;

    g_autoptr(AssayStatement) statement = assay_statement_new();
    AssayConverter converter = {&syntax, problem, syntax.tokens[0].span, statement};
    statement->root = assay_convert_query(&converter, syntax.root);
    return statement->root ? g_steal_pointer(&statement) : NULL;
}
