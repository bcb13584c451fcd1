/* Casts and calls of functions. */
#include "base/error.h"
#include "base/names.h"
#include "lang/convert.h"

static AssayType type_named(const char *name) {
    static const struct {
        const char *name;
        AssayType type;
    } names[] = {
        {"bool", ASSAY_TYPE_BOOLEAN},       {"int2", ASSAY_TYPE_INTEGER},
        {"int4", ASSAY_TYPE_INTEGER},       {"int8", ASSAY_TYPE_INTEGER},
        {"numeric", ASSAY_TYPE_DECIMAL},    {"float4", ASSAY_TYPE_DECIMAL},
        {"float8", ASSAY_TYPE_DECIMAL},     {"double", ASSAY_TYPE_DECIMAL},
        {"text", ASSAY_TYPE_TEXT},          {"varchar", ASSAY_TYPE_TEXT},
        {"geometry", ASSAY_TYPE_TEXT},      {"interval", ASSAY_TYPE_INTERVAL},
        {"date", ASSAY_TYPE_DATE},          {"datetime", ASSAY_TYPE_DATETIME},
        {"timestamp", ASSAY_TYPE_DATETIME}, {"timestamptz", ASSAY_TYPE_DATETIME},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (strcmp(names[i].name, name) == 0)
            return names[i].type;
    }
    return ASSAY_TYPE_UNKNOWN;
}

/* In INTERVAL '1' DAY, the parser gives the unit as a bit. */
static AssayExpr *add_interval_unit(AssayConverter *converter, AssayExpr *cast, const PgQuery__TypeName *target) {
    static const char *const units[] = {
        [1] = "month", [2] = "year", [3] = "day", [10] = "hour", [11] = "minute", [12] = "second"};
    AssayExpr *amount = cast->args[0];
    int bits = 0;

    assay_as_integer(target->typmods[0], &bits);
    for (size_t u = 0; u < G_N_ELEMENTS(units) && amount->kind == ASSAY_EXPR_STRING; u++) {
        if (units[u] && bits == 1 << u) {
            g_autofree char *bare = amount->text;
            amount->text = g_strconcat(bare, " ", units[u], NULL);
            return cast;
        }
    }
    assay_expr_free(cast);
    return assay_convert_refuse(converter, target->location, _("this form of INTERVAL"));
}

AssayExpr *assay_convert_cast(AssayConverter *converter, const PgQuery__TypeCast *cast) {
    const PgQuery__TypeName *target = cast->type_name;
    const char *name = assay_last_name(target->names, target->n_names);
    const AssayType type = type_named(name);

    if (type == ASSAY_TYPE_UNKNOWN || target->n_array_bounds > 0) {
        g_autofree char *what = g_strdup_printf(_("the type %s%s"), strcmp(name, "bpchar") == 0 ? "char" : name,
                                                target->n_array_bounds > 0 ? "[]" : "");
        return assay_convert_refuse(converter, target->location, what);
    }
    AssayExpr *expr =
        assay_convert_call(converter, ASSAY_OP_CAST, false, cast->location >= 0 ? cast->location : target->location);
    expr->cast_to = type;
    expr = assay_convert_with(converter, expr, cast->arg);
    if (expr && type == ASSAY_TYPE_INTERVAL && target->n_typmods > 0)
        return add_interval_unit(converter, expr, target);
    return assay_convert_with_all(converter, expr, target->typmods, target->n_typmods);
}

static AssayExpr *refuse_function(AssayConverter *converter, int32_t location, const char *name) {
    AssayNearest nearest;

    assay_nearest_init(&nearest, assay_text(name));
    for (AssayOp op = 0; op < ASSAY_N_OPS; op++) {
        const AssayOpSyntax syntax = assay_function(op)->syntax;
        if (syntax == ASSAY_SYNTAX_CALL || (converter->statement && syntax > ASSAY_SYNTAX_SPECIAL))
            assay_nearest_offer(&nearest, assay_function(op)->name);
    }
    g_autofree char *shown = g_utf8_make_valid(name, -1);
    g_autofree char *message = assay_nearest_explain(&nearest, _("There is no function “%s”."), shown);
    assay_problem_set(converter->problem, assay_convert_span(converter, location), "%s", message);
    return NULL;
}

/* A quoted text or, as Dremio writes it, a bare word. */
static const char *as_unit(const PgQuery__Node *node) {
    if (node->node_case == PG_QUERY__NODE__NODE_COLUMN_REF && node->column_ref->n_fields == 1 &&
        node->column_ref->fields[0]->node_case == PG_QUERY__NODE__NODE_STRING)
        return node->column_ref->fields[0]->string->sval;
    return assay_as_string(node);
}

static AssayExpr *convert_plain_call(AssayConverter *converter, AssayOp op, const PgQuery__FuncCall *function) {
    const size_t n_args = function->n_args;
    const char *unit =
        n_args > 0 && (op == ASSAY_OP_TIMESTAMPADD || op == ASSAY_OP_TIMESTAMPDIFF) ? as_unit(function->args[0]) : NULL;

    if (unit)
        return assay_convert_with_all(converter, assay_convert_call_with_unit(converter, op, unit, function->location),
                                      function->args + 1, n_args - 1);
    if (op == ASSAY_OP_SUBSTRING && n_args == 2 && assay_as_string(function->args[1]))
        op = ASSAY_OP_REGEXP_EXTRACT;
    return assay_convert_with_all(converter, assay_convert_call(converter, op, false, function->location),
                                  function->args, n_args);
}

AssayExpr *assay_convert_function(AssayConverter *converter, const PgQuery__FuncCall *function) {
    const char *name = assay_last_name(function->funcname, function->n_funcname);
    const bool is_adorned = function->over || function->agg_star || function->agg_distinct || function->agg_filter ||
                            function->n_agg_order > 0;
    AssayOp op;

    if (function->func_variadic)
        return assay_convert_refuse(converter, function->location, "VARIADIC");
    if (assay_function_find(name, ASSAY_SYNTAX_AGGREGATE, &op) || assay_function_find(name, ASSAY_SYNTAX_WINDOW, &op))
        return converter->statement ? assay_convert_aggregate(converter, op, function)
                                    : assay_convert_refuse(converter, function->location,
                                                           _("aggregates and windows, since they look at one record"));
    if (strcmp(name, "array_agg") == 0)
        return assay_convert_refuse(converter, function->location, _("array_agg() outside array_to_string()"));
    if (is_adorned && !assay_function_find(name, ASSAY_SYNTAX_CALL, &op))
        return refuse_function(converter, function->location, name);
    if (is_adorned)
        return assay_convert_refuse(converter, function->location,
                                    _("OVER, FILTER or DISTINCT with a function that is no aggregate"));

    if (assay_is_table_function(function))
        return assay_convert_multiplier(converter, function);
    if (strcmp(name, "array_length") == 0 || strcmp(name, "cardinality") == 0)
        return assay_convert_array_length(converter, function);
    if (strcmp(name, "age") == 0)
        return assay_convert_refuse(converter, function->location, _("age() outside EXTRACT or a comparison"));
    if (strcmp(name, "array_to_string") == 0)
        return assay_convert_array_to_string(converter, function);
    if ((strcmp(name, "extract") == 0 || strcmp(name, "date_part") == 0) && function->n_args == 2 &&
        assay_as_string(function->args[0]))
        return assay_convert_extract(converter, assay_as_string(function->args[0]), function);
    if (assay_function_find(name, ASSAY_SYNTAX_CALL, &op))
        return convert_plain_call(converter, op, function);
    if (strcmp(name, "date") == 0 && function->n_args == 1) {
        AssayExpr *cast = assay_convert_call(converter, ASSAY_OP_CAST, false, function->location);
        cast->cast_to = ASSAY_TYPE_DATE;
        return assay_convert_with(converter, cast, function->args[0]);
    }
    if (strstr(name, "array"))
        return assay_convert_refuse(converter, function->location, _("arrays as values"));
    return refuse_function(converter, function->location, name);
}
