/* The sources of a SELECT: tables, sub-selects, functions that give rows, and joins. */
#include "base/error.h"
#include "lang/convert.h"

static AssayFrom *convert_from(AssayConverter *converter, const PgQuery__Node *node);

static AssayFrom *with_alias(AssayConverter *converter, AssayFrom *from, const PgQuery__Alias *alias) {
    if (from && alias) {
        from->alias = assay_convert_name_as_written(converter, alias->aliasname);
        assay_convert_names(converter, alias->colnames, alias->n_colnames, from->column_names);
    }
    return from;
}

static AssayFrom *join(AssayConverter *converter, AssayFrom *left, AssayFrom *right) {
    if (!left || !right)
        return right;

    AssayFrom *from = assay_statement_from(converter->statement, ASSAY_FROM_JOIN, right->span);
    from->left = left;
    from->right = right;
    return from;
}

static AssayFrom *refuse_from(AssayConverter *converter, const char *what) {
    assay_convert_refuse(converter, -1, what);
    return NULL;
}

static AssayFrom *convert_table(AssayConverter *converter, const PgQuery__RangeVar *table) {
    const AssaySyntax *syntax = converter->syntax;
    AssayFrom *from =
        assay_statement_from(converter->statement, ASSAY_FROM_TABLE, assay_convert_span(converter, table->location));
    const AssayToken *last = assay_syntax_locate(syntax, table->location) + (*table->catalogname  ? 4
                                                                             : *table->schemaname ? 2
                                                                                                  : 0);
    g_autofree char *name = assay_syntax_name(syntax, last);
    g_autofree char *schema = *table->schemaname ? assay_syntax_name(syntax, last - 2) : NULL;

    from->name = assay_statement_string(converter->statement, name);
    from->schema = assay_statement_string(converter->statement, schema);
    from->span.end = last->span.end;
    return with_alias(converter, from, table->alias);
}

static AssayFrom *from_query(AssayConverter *converter, AssayQuery *query) {
    AssayFrom *from = query ? assay_statement_from(converter->statement, ASSAY_FROM_QUERY, query->span) : NULL;

    if (from)
        from->query = query;
    return from;
}

static AssayFrom *convert_function_rows(AssayConverter *converter, const PgQuery__FuncCall *function) {
    const AssaySpan span = assay_convert_span(converter, function->location);
    const PgQuery__AArrayExpr *array =
        function->n_args == 1 && function->args[0]->node_case == PG_QUERY__NODE__NODE_A_ARRAY_EXPR
            ? function->args[0]->a_array_expr
            : NULL;
    AssayFrom *from = NULL;

    if (array && array->n_elements > 0) {
        from = from_query(converter, assay_statement_query(converter->statement, ASSAY_QUERY_VALUES, span));
        for (size_t i = 0; i < array->n_elements; i++) {
            if (!assay_convert_row(converter, from->query, &array->elements[i], 1))
                return NULL;
        }
    } else {
        from = assay_statement_from(converter->statement, ASSAY_FROM_FUNCTION, span);
        if (!(from->call =
                  assay_statement_keep(converter->statement, assay_convert_table_function(converter, function))))
            return NULL;
    }
    from->name =
        assay_statement_string(converter->statement, assay_last_name(function->funcname, function->n_funcname));
    return from;
}

static AssayFrom *convert_range_function(AssayConverter *converter, const PgQuery__RangeFunction *range) {
    const PgQuery__Node *call = range->functions[0]->list->items[0];

    if (range->n_functions > 1 || call->node_case != PG_QUERY__NODE__NODE_FUNC_CALL)
        return refuse_from(converter, _("this function in FROM"));
    if (!assay_is_table_function(call->func_call)) {
        g_autofree char *what =
            g_strdup_printf(_("%s() in FROM"), assay_last_name(call->func_call->funcname, call->func_call->n_funcname));
        assay_convert_refuse(converter, call->func_call->location, what);
        return NULL;
    }

    AssayFrom *from = with_alias(converter, convert_function_rows(converter, call->func_call), range->alias);
    if (!from)
        return NULL;
    if (range->ordinality && from->query)
        return refuse_from(converter, _("this use of an array"));
    from->has_ordinality = range->ordinality;
    if (from->column_names->len == 0)
        g_ptr_array_add(from->column_names, (char *)assay_from_label(from));
    return from;
}

AssayExpr *assay_convert_multiplier(AssayConverter *converter, const PgQuery__FuncCall *function) {
    AssayQuery *query = converter->select.query;

    if (!converter->select.in_outputs || query->multiplies_rows)
        return assay_convert_refuse(converter, function->location, _("a function that gives rows here"));
    query->multiplies_rows = true;

    AssayFrom *rows = convert_function_rows(converter, function);
    if (!rows)
        return NULL;
    rows->is_hidden = true;
    query->from = join(converter, query->from, rows);
    return assay_from_field(rows, 0, rows->span);
}

static AssayFrom *convert_join(AssayConverter *converter, const PgQuery__JoinExpr *raw) {
    static const AssayJoinKind kinds[] = {[PG_QUERY__JOIN_TYPE__JOIN_LEFT] = ASSAY_JOIN_LEFT,
                                          [PG_QUERY__JOIN_TYPE__JOIN_RIGHT] = ASSAY_JOIN_RIGHT,
                                          [PG_QUERY__JOIN_TYPE__JOIN_FULL] = ASSAY_JOIN_FULL};
    AssayFrom *left = convert_from(converter, raw->larg);
    AssayFrom *from = left ? join(converter, left, convert_from(converter, raw->rarg)) : NULL;

    if (!from)
        return NULL;
    if (raw->alias || raw->join_using_alias)
        return refuse_from(converter, _("an alias for a join"));
    from->join = kinds[raw->jointype];
    from->is_natural = raw->is_natural;
    if (raw->n_using_clause > 0)
        from->span = assay_syntax_find_clause(converter->syntax, PG_QUERY__TOKEN__USING, converter->last_seen.start);
    assay_convert_names(converter, raw->using_clause, raw->n_using_clause, from->column_names);
    converter->last_seen =
        raw->n_using_clause > 0 ? (AssaySpan){from->span.end - 1, from->span.end} : converter->last_seen;
    return assay_convert_optional(converter, raw->quals, &from->on) ? from : NULL;
}

static AssayFrom *convert_from_node(AssayConverter *converter, const PgQuery__Node *node) {
    switch (node->node_case) {
    case PG_QUERY__NODE__NODE_RANGE_VAR:
        return convert_table(converter, node->range_var);
    case PG_QUERY__NODE__NODE_JOIN_EXPR:
        return convert_join(converter, node->join_expr);
    case PG_QUERY__NODE__NODE_RANGE_FUNCTION:
        return convert_range_function(converter, node->range_function);
    case PG_QUERY__NODE__NODE_RANGE_SUBSELECT:
        if (node->range_subselect->lateral)
            return refuse_from(converter, _("LATERAL with a SELECT"));
        return with_alias(converter,
                          from_query(converter, assay_convert_query(converter, node->range_subselect->subquery)),
                          node->range_subselect->alias);
    default:
        return refuse_from(converter,
                           node->node_case == PG_QUERY__NODE__NODE_RANGE_TABLE_SAMPLE ? "TABLESAMPLE" : "XMLTABLE");
    }
}

static AssayFrom *convert_from(AssayConverter *converter, const PgQuery__Node *node) {
    AssayFrom *from = assay_convert_descend(converter) ? convert_from_node(converter, node) : NULL;

    converter->depth--;
    return from;
}

bool assay_convert_sources(AssayConverter *converter, AssayQuery *query, PgQuery__Node *const *nodes, size_t count) {
    if (count > ASSAY_MAX_EXPR_DEPTH)
        return assay_convert_refuse(converter, -1, _("so many tables in one FROM"));
    for (size_t i = 0; i < count; i++) {
        if (!(query->from = join(converter, query->from, convert_from(converter, nodes[i]))))
            return false;
    }
    return true;
}
