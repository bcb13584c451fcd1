/* CHECK constraints as conditions. */
#include "exchange/ddl/ddl.h"
#include "lang/syntax.h"
#include "model/references.h"

/* PostgreSQL writes out casts that the steward never did. They change nothing if they are to text, or of a constant. */
static bool take_idle_cast(AssayDdl *ddl, const AssayDdlToken *start) {
    AssayDdl rest = *ddl;
    const char *qualifier = NULL;

    if (!assay_ddl_take(&rest, "::"))
        return false;
    const AssayDdlToken *value = ddl->next - 1;
    while (value > start && value->kind == ASSAY_DDL_MARK && *value->text == ')')
        value--;
    if (!assay_ddl_take_any(&rest, "text character varchar bpchar") &&
        (value < start || (value->kind != ASSAY_DDL_STRING && value->kind != ASSAY_DDL_NUMBER) ||
         ddl->next - value > 2 || (ddl->next - value == 2 && (value == start || *value[-1].text != '(')) ||
         !assay_ddl_take_name(&rest, &qualifier)))
        return false;
    while (assay_ddl_take_any(&rest, "varying precision with without time zone") || assay_ddl_take(&rest, "[ ]"))
        ;
    *ddl = rest;
    return true;
}

static void append_token(GString *out, AssayDdlToken token) {
    const char last = *(out->len > 0 ? out->str + out->len - 1 : "(");
    const bool is_tight = token.kind == ASSAY_DDL_MARK && strchr("),.:", *token.text);

    if (!is_tight && !strchr("(.:", last))
        g_string_append_c(out, ' ');
    if (token.kind == ASSAY_DDL_STRING)
        assay_append_quoted(out, token.text, '\'');
    else if (token.kind == ASSAY_DDL_NAME)
        assay_append_name(out, token.text);
    else
        g_string_append(out, token.text);
}

/* = ANY (ARRAY[…]) is how PostgreSQL gives back IN (…). */
static bool take_array_test(const AssaySchema *schema, AssayDdl *ddl, GString *out) {
    AssayDdl rest = *ddl;
    AssayDdl inside;
    const bool is_any = assay_ddl_take(&rest, "= ANY");

    if ((!is_any && !assay_ddl_take(&rest, "<> ALL")) || !assay_ddl_take_group(&rest, &inside))
        return false;
    assay_ddl_take(&inside, "(");
    if (!assay_ddl_take(&inside, "ARRAY ["))
        return false;

    AssayDdl list = {inside.next, inside.next};
    for (; inside.next < inside.end && !assay_ddl_take(&inside, "]"); list.end = ++inside.next) {
        if (assay_ddl_take(&(AssayDdl){inside.next, inside.end}, "ARRAY"))
            return false;
    }
    g_autofree char *values = assay_schema_spell_condition(schema, list);
    g_string_append_printf(out, is_any ? " IN (%s)" : " NOT IN (%s)", values);
    *ddl = rest;
    return true;
}

char *assay_schema_spell_condition(const AssaySchema *schema, AssayDdl ddl) {
    const char *const synonyms[][2] = {
        {"==", "="},
        {"~~", "LIKE"},
        {"!~~", "NOT LIKE"},
        {"~~*", "ILIKE"},
        {"!~~*", "NOT ILIKE"},
        {"NOT REGEXP", "!~"},
        {"REGEXP", "~"},
        {"ifnull (", "coalesce("},
        {"isnull (", "coalesce("},
        {"getdate (", "now("},
        {"LIKE", schema->like_ignores_case ? "ILIKE" : "LIKE"},
    };
    const AssayDdlToken *start = ddl.next;
    GString *out = g_string_new(NULL);

    while (ddl.next < ddl.end) {
        size_t s = 0;
        if (take_idle_cast(&ddl, start) || take_array_test(schema, &ddl, out))
            continue;
        while (s < G_N_ELEMENTS(synonyms) && !assay_ddl_take(&ddl, synonyms[s][0]))
            s++;
        append_token(out, s < G_N_ELEMENTS(synonyms) ? (AssayDdlToken){ASSAY_DDL_WORD, synonyms[s][1]} : *ddl.next++);
    }
    return g_string_free(out, FALSE);
}

/* Whether a null argument need not make the result null. */
static bool absorbs_nulls(AssayOp op) {
    return op != ASSAY_OP_IN && op != ASSAY_OP_BETWEEN &&
           (assay_function(op)->sees_nulls || !assay_function(op)->scalar);
}

/* The text fields whose null an expression would take for '', where in SQL it makes all of it null. */
static void find_emptied(const AssayExpr *expr, const AssayTable *table, bool is_emptied, GPtrArray *names) {
    if (expr->kind == ASSAY_EXPR_FIELD && is_emptied && expr->type == ASSAY_TYPE_TEXT &&
        !assay_field_is_required(assay_table_field(table, expr->symbol)) &&
        !g_ptr_array_find_with_equal_func(names, expr->text, g_str_equal, NULL))
        g_ptr_array_add(names, expr->text);
    for (size_t i = 0; i < expr->n_args && !absorbs_nulls(expr->op); i++)
        find_emptied(expr->args[i], table, is_emptied || assay_function(expr->op)->null_text_is_empty, names);
}

/* Joins tests of whether those fields are null, or are not. NULL if there are none. */
static AssayExpr *test_emptied(const AssayExpr *expr, const AssayTable *table, bool wants_filled) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    find_emptied(expr, table, false, names);
    AssayExpr *tests = names->len > 0 ? assay_expr_new_call(wants_filled ? ASSAY_OP_AND : ASSAY_OP_OR) : NULL;
    for (guint n = 0; n < names->len; n++) {
        AssayExpr *test = assay_expr_new_call(ASSAY_OP_IS_NULL);
        test->negated = wants_filled;
        assay_expr_add(test, assay_expr_new_leaf(ASSAY_EXPR_FIELD, names->pdata[n]));
        assay_expr_add(tests, test);
    }
    return tests;
}

/* Where something looks at whether a part is null, that part must be null just as in SQL. */
static void keep_parts_null(AssayExpr *expr, const AssayTable *table) {
    for (size_t i = 0; i < expr->n_args; i++) {
        keep_parts_null(expr->args[i], table);
        AssayExpr *tests = absorbs_nulls(expr->op) ? test_emptied(expr->args[i], table, true) : NULL;
        if (!tests)
            continue;
        AssayExpr *guarded = assay_expr_new_call(ASSAY_OP_CASE);
        assay_expr_add(guarded, tests); /* a group of one prints as that one */
        assay_expr_add(guarded, expr->args[i]);
        expr->args[i] = guarded;
    }
}

/* A check fails only if it is false. So an unknown test may count as true, or under NOT as false. */
static AssayExpr *guard_nulls(AssayExpr *expr, const AssayTable *table, bool is_negated) {
    if (expr->kind == ASSAY_EXPR_CALL &&
        (expr->op == ASSAY_OP_AND || expr->op == ASSAY_OP_OR || expr->op == ASSAY_OP_NOT)) {
        for (size_t i = 0; i < expr->n_args; i++)
            expr->args[i] = guard_nulls(expr->args[i], table, is_negated != (expr->op == ASSAY_OP_NOT));
        return expr;
    }

    keep_parts_null(expr, table);
    AssayExpr *guarded = test_emptied(expr, table, is_negated);
    if (!guarded)
        return expr;
    assay_expr_add(guarded, expr);
    return guarded;
}

/* As in status IN ('a', 'b'), or in SQL Server's status = 'a' OR status = 'b'. */
static bool list_codes(const AssayExpr *expr, size_t *place, GStrvBuilder *items) {
    if (expr->kind != ASSAY_EXPR_CALL || expr->negated)
        return false;
    if (expr->op == ASSAY_OP_OR) {
        for (size_t i = 0; i < expr->n_args; i++) {
            if (!list_codes(expr->args[i], place, items))
                return false;
        }
        return true;
    }
    if ((expr->op != ASSAY_OP_IN && expr->op != ASSAY_OP_EQUAL) || expr->args[0]->kind != ASSAY_EXPR_FIELD ||
        (*place != SIZE_MAX && *place != expr->args[0]->symbol))
        return false;
    *place = expr->args[0]->symbol;
    for (size_t i = 1; i < expr->n_args; i++) {
        if (expr->args[i]->kind != ASSAY_EXPR_STRING)
            return false;
        g_strv_builder_add(items, expr->args[i]->text);
    }
    return true;
}

static bool make_code_list(const AssayExpr *expr, const AssayTable *table) {
    g_autoptr(GStrvBuilder) items = g_strv_builder_new();
    size_t place = SIZE_MAX;

    if (!list_codes(expr, &place, items) || assay_table_field(table, place)->type != ASSAY_FIELD_TEXT)
        return false;
    AssayField *field = (AssayField *)assay_items_edit_at(table->fields, place);
    field->type = ASSAY_FIELD_CODELIST;
    field->items = g_strv_builder_end(items);
    return true;
}

typedef struct {
    size_t place; /* of the last field */
    size_t n_changes;
} FieldsSeen;

static void note_field(const AssayExpr *expr, void *data) {
    FieldsSeen *seen = data;

    if (expr->kind == ASSAY_EXPR_FIELD && expr->symbol != seen->place)
        *seen = (FieldsSeen){expr->symbol, seen->n_changes + 1};
}

/* Where booleans are stored as numbers, they are compared with 0 and 1. In quotes, those take any type. */
static void quote_truths(AssayExpr *expr, const AssayScope *scope) {
    size_t place = 0;
    const bool is_about_boolean = expr->n_args > 1 && expr->args[0]->kind == ASSAY_EXPR_FIELD &&
                                  assay_scope_find_field(scope, expr->args[0]->text, &place) &&
                                  scope->fields[place].type == ASSAY_TYPE_BOOLEAN;

    for (size_t i = 0; i < expr->n_args; i++) {
        if (is_about_boolean && expr->args[i]->kind == ASSAY_EXPR_NUMBER)
            expr->args[i]->kind = ASSAY_EXPR_STRING;
        quote_truths(expr->args[i], scope);
    }
}

/* Checks come last, and change no field's type of value. */
static const AssayScope *scope_of(AssaySchema *schema, const AssayTable *table) {
    if (!schema->scope || schema->scope->table != table->name) {
        g_clear_pointer(&schema->scope, assay_scope_free);
        schema->scope = assay_scope_new(schema->import->project, table, schema->references);
    }
    return schema->scope;
}

void assay_schema_add_check(AssaySchema *schema, const AssayConstraint *constraint) {
    const AssayTable *table = constraint->table;
    const AssayScope *scope = scope_of(schema, table);
    g_autoptr(AssayExpr) expr = assay_expr_parse(constraint->condition, NULL);
    FieldsSeen seen = {SIZE_MAX, 0};

    if (expr)
        quote_truths(expr, scope);
    if (!expr || !assay_expr_check(expr, scope, NULL)) { /* it is kept for the steward to mend */
        assay_schema_add_rule(schema, constraint, ASSAY_RULE_CHECK)->check = g_strdup(constraint->condition);
        return;
    }
    if (make_code_list(expr, table))
        return;

    AssayRule *rule = assay_schema_add_rule(schema, constraint, ASSAY_RULE_CHECK);
    g_autofree char *as_written = assay_expr_print(expr);
    assay_expr_walk(expr, note_field, &seen);
    if (seen.n_changes == 1)
        rule->field = g_strdup(scope->fields[seen.place].name);
    expr = guard_nulls(expr, table, false);
    rule->check = assay_expr_print(expr);
    rule->message = rule->name ? g_strdup_printf(_("Expected: %s"), as_written) : NULL;
}
