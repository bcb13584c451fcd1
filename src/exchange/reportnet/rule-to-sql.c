/* SQL for Reportnet's two engines, PostgreSQL and Dremio. It spells out what conditions do with nulls. */
#include "base/names.h"
#include "exchange/reportnet/writing.h"
#include "lang/syntax.h"
#include "model/catalog.h"

typedef struct {
    const AssayLayout *layout;
    const AssayRule *rule;
    const AssayTable *table;
    bool is_dremio;
    char **lack;
} Writer;

static char *write_expr(const Writer *writer, const AssayExpr *expr);

static char *give_up(const Writer *writer, const char *what) {
    if (!*writer->lack)
        *writer->lack = g_strdup(what);
    return g_strdup("NULL");
}

/* The classic engine has all names in small letters. */
static char *quote_name(bool is_dremio, const char *name, const char *ending) {
    g_autofree char *lowered = g_utf8_strdown(name, -1);
    g_autofree char *whole = g_strconcat(is_dremio ? name : lowered, ending, NULL);
    GString *out = g_string_new(NULL);

    assay_append_quoted(out, whole, '"');
    return g_string_free(out, FALSE);
}

char *assay_layout_name_table(const AssayLayout *layout, const AssayTable *table) {
    g_autofree char *name = quote_name(layout->project->profile == ASSAY_PROFILE_REPORTNET_BIG_DATA, table->name, "");

    return g_strdup_printf(ASSAY_DATASET_PREFIX "%d.%s", assay_layout_number(layout, table), name);
}

/* There, a cast that fails is an error. */
static char *cast_text(const Writer *writer, const char *text, AssayType type) {
    const bool is_number = assay_type_is_number(type);
    const char *name = !is_number          ? (type == ASSAY_TYPE_DATE ? "date" : "timestamp")
                       : writer->is_dremio ? "NUMERIC(32,16)"
                                           : "numeric";

    if (type == ASSAY_TYPE_BOOLEAN)
        return g_strdup_printf("CASE lower(%s) WHEN 'true' THEN true WHEN 'false' THEN false END", text);
    if (writer->is_dremio)
        return g_strdup_printf("CASE WHEN %s(%s) THEN CAST(%s AS %s) END", is_number ? "ISNUMERIC" : "ISDATE", text,
                               text, name);
    return g_strdup_printf("CASE WHEN " ASSAY_DATASET_PREFIX "%d.%s(%s) THEN CAST(%s AS %s) END",
                           assay_layout_number(writer->layout, writer->table), is_number ? "is_numeric" : "is_date",
                           text, text, name);
}

static char *write_field(const Writer *writer, const AssayExpr *expr, AssayType type) {
    const AssayField *field = assay_table_field(writer->table, expr->symbol);
    const AssayType own = assay_field_type_info(field->type)->value_type;
    g_autofree char *name = quote_name(writer->is_dremio, field->name, "");

    if (assay_field_type_info(field->type)->is_geometry && type != ASSAY_TYPE_UNKNOWN)
        return give_up(writer, _("a geometry as text"));
    if (type == ASSAY_TYPE_TEXT || type == ASSAY_TYPE_UNKNOWN)
        return writer->is_dremio ? g_strdup_printf("NULLIF(%s, '')", name) : g_steal_pointer(&name);
    return writer->is_dremio || own == ASSAY_TYPE_TEXT || own == ASSAY_TYPE_BOOLEAN ? cast_text(writer, name, type)
                                                                                    : g_steal_pointer(&name);
}

/* The reporter's code stays to be filled in; any other parameter gives its default. */
static char *fill_in(const Writer *writer, const char *text, bool is_pattern) {
    const AssayProject *project = writer->layout->project;
    GString *out = g_string_new(NULL);
    g_auto(AssayArena) arena = {0};
    size_t copied = 0;

    for (size_t start = 0, end = 0, place = 0; assay_find_placeholder(text, &start, &end); start = end) {
        g_autofree char *name = assay_placeholder_name(text, start, end);
        const char *value = NULL;
        if (assay_reportnet_has_parameter(name))
            continue;
        if (assay_project_find_parameter(project, name, &place))
            value = assay_project_parameter(project, place)->default_value;
        if (value)
            assay_losses_add(writer->layout->losses, writer->rule->code, _("The parameter %s is fixed at “%s”."), name,
                             value);
        else
            g_free(give_up(writer, _("a parameter without a default")));
        g_string_append_len(out, text + copied, (gssize)(start - copied));
        assay_text_append(out, is_pattern ? assay_pattern_quote(assay_text(value), '\\', &arena) : assay_text(value));
        copied = end;
    }
    return g_string_free(g_string_append(out, text + copied), FALSE);
}

/* Reportnet refuses semicolons and some words even inside quotes. */
static char *write_literal(const char *text, AssayType type) {
    static const char *const splits[][2] = {{";", "' || CHR(59) || '"}, {"DELETE", "D' || 'ELETE"},
                                            {"INSERT", "I' || 'NSERT"}, {"DROP", "D' || 'ROP"},
                                            {"UPDATE", "U' || 'PDATE"}, {"TRUNCATE", "T' || 'RUNCATE"}};
    g_autoptr(GString) out = g_string_new(NULL);
    guint n_splits = 0;
    AssayValue value;

    if ((assay_type_is_number(type) || type == ASSAY_TYPE_BOOLEAN) &&
        assay_value_parse_literal(type, assay_text(text), &value)) {
        g_auto(AssayArena) arena = {0};
        return g_strdup_printf(strchr(text, '-') ? "(%s)" : "%s",
                               assay_text_copy(assay_value_format(&value, &arena), &arena).data);
    }
    assay_append_quoted(out, text, '\'');
    for (size_t s = 0; s < G_N_ELEMENTS(splits); s++)
        n_splits += g_string_replace(out, splits[s][0], splits[s][1], 0);
    if (assay_type_is_time(type))
        return g_strdup_printf("CAST(%s AS %s)", out->str, type == ASSAY_TYPE_DATE ? "date" : "timestamp");
    return g_strdup_printf(n_splits > 0 ? "(%s)" : "%s", out->str);
}

static char *write_constant(const Writer *writer, const AssayExpr *expr, bool is_pattern) {
    g_autofree char *source =
        expr->kind == ASSAY_EXPR_PARAMETER ? g_strdup_printf("{%%%s%%}", expr->text) : g_strdup(expr->text);
    g_autofree char *text = fill_in(writer, source, is_pattern);

    return write_literal(text, expr->kind == ASSAY_EXPR_PARAMETER ? expr->type : expr->wanted);
}

static char *write_argument(const Writer *writer, const AssayExpr *call, size_t position) {
    const AssayExpr *arg = call->args[position];
    const AssayFunction *function = assay_function(call->op);

    if (arg->kind == ASSAY_EXPR_STRING || arg->kind == ASSAY_EXPR_PARAMETER)
        return write_constant(writer, arg, function->pattern != ASSAY_PATTERN_NONE && position == 1);
    if (arg->kind == ASSAY_EXPR_FIELD && call->op == ASSAY_OP_IS_NULL)
        return write_field(writer, arg, ASSAY_TYPE_UNKNOWN);

    g_autofree char *text = write_expr(writer, arg);
    if (arg->wanted == ASSAY_TYPE_TEXT && arg->type != ASSAY_TYPE_TEXT && arg->kind != ASSAY_EXPR_NULL)
        return g_strdup_printf(
            function->null_text_is_empty ? "COALESCE(CAST(%s AS varchar), '')" : "CAST(%s AS varchar)", text);
    if (arg->type == ASSAY_TYPE_TEXT &&
        (function->null_text_is_empty || (call->op == ASSAY_OP_CASE_OF && position == 0)))
        return g_strdup_printf("COALESCE(%s, '')", text);
    return g_strdup_printf(
        arg->kind == ASSAY_EXPR_CALL && assay_function(arg->op)->syntax != ASSAY_SYNTAX_CALL ? "(%s)" : "%s", text);
}

static bool is_alike_everywhere(AssayOp op) {
    static const AssayOp others[] = {
        ASSAY_OP_LIKE,      ASSAY_OP_ADD,        ASSAY_OP_SUBTRACT,     ASSAY_OP_MULTIPLY,    ASSAY_OP_NEGATE,
        ASSAY_OP_JOIN_TEXT, ASSAY_OP_CASE,       ASSAY_OP_CASE_OF,      ASSAY_OP_COALESCE,    ASSAY_OP_NULLIF,
        ASSAY_OP_LENGTH,    ASSAY_OP_LOWER,      ASSAY_OP_UPPER,        ASSAY_OP_TRIM,        ASSAY_OP_LTRIM,
        ASSAY_OP_RTRIM,     ASSAY_OP_LEFT,       ASSAY_OP_RIGHT,        ASSAY_OP_SUBSTRING,   ASSAY_OP_STRPOS,
        ASSAY_OP_REPLACE,   ASSAY_OP_SPLIT_PART, ASSAY_OP_CONCAT,       ASSAY_OP_STARTS_WITH, ASSAY_OP_CHR,
        ASSAY_OP_ABS,       ASSAY_OP_SIGN,       ASSAY_OP_ROUND,        ASSAY_OP_FLOOR,       ASSAY_OP_CEIL,
        ASSAY_OP_GREATEST,  ASSAY_OP_LEAST,      ASSAY_OP_CURRENT_DATE, ASSAY_OP_NOW,
    };

    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        if (others[i] == op)
            return true;
    }
    return op <= ASSAY_OP_IN;
}

/* As conditions print it, with the arguments as they are. */
static char *write_as_usual(const AssayExpr *expr, GStrv args) {
    g_autoptr(AssayExpr) copy = assay_expr_new_call(expr->op);

    for (size_t i = 0; i < expr->n_args; i++)
        assay_expr_add(copy, assay_expr_new_leaf(ASSAY_EXPR_NUMBER, args[i]));
    return assay_expr_print(copy);
}

static char *write_cast(const Writer *writer, const AssayExpr *expr, const char *value) {
    const AssayType from = expr->args[0]->wanted == ASSAY_TYPE_UNKNOWN ? expr->args[0]->type : expr->args[0]->wanted;

    if (expr->n_args > 1 || (expr->type == ASSAY_TYPE_INTEGER && from != ASSAY_TYPE_INTEGER))
        return give_up(writer, _("a CAST that rounds or cuts"));
    if (from == expr->type || (assay_type_is_number(from) && assay_type_is_number(expr->type)))
        return g_strdup(value);
    if (from == ASSAY_TYPE_TEXT)
        return cast_text(writer, value, expr->type);
    return g_strdup_printf("CAST(%s AS %s)", value,
                           expr->type == ASSAY_TYPE_TEXT ? "varchar" : assay_type_sql_name(expr->type));
}

/* PostgreSQL takes \b for a backspace, and lacks some of what PCRE has. */
static void respell_pattern(const Writer *writer, char *pattern) {
    for (char *at = pattern; *at; at++) {
        if (at[0] == '\\' && (at[1] == 'b' || at[1] == 'B'))
            at[1] = at[1] == 'b' ? 'y' : 'Y';
        if (at[0] == '\\' ? at[1] && strchr("pPhHRQzXxK", *++at)
                          : g_regex_match_simple("^(\\(\\?(?![:=!]|<[=!])|[*+?}]\\+)", at, 0, 0))
            g_free(give_up(writer, _("a pattern that PostgreSQL cannot read")));
    }
}

static char *write_search(const Writer *writer, const char *text, const char *before, char *pattern,
                          const char *after) {
    if (!writer->is_dremio && *pattern == '\'')
        respell_pattern(writer, pattern);
    else if (*pattern == '\'' && assay_pattern_needs_postgresql(pattern))
        g_free(give_up(writer, _("a pattern that Dremio cannot read")));

    g_autofree char *whole = *pattern == '\''
                                 ? g_strdup_printf("'%s%.*s%s'", before, (int)strlen(pattern) - 2, pattern + 1, after)
                                 : g_strdup_printf("('%s' || %s || '%s')", before, pattern, after);

    return g_strdup_printf(writer->is_dremio ? "REGEXP_LIKE(%s, %s)" : "(%s ~ %s)", text, whole);
}

/* As if it were not negated. */
static char *write_call(const Writer *writer, const AssayExpr *expr, GStrv args) {
    const char *name = assay_function(expr->op)->name;

    switch (expr->op) {
    case ASSAY_OP_MATCHES:
        return write_search(writer, args[0], "^(?:", args[1], ")$");
    case ASSAY_OP_SEARCH:
    case ASSAY_OP_SEARCH_ANY_CASE:
        return write_search(writer, args[0], expr->op == ASSAY_OP_SEARCH ? "" : "(?i)", args[1], "");
    case ASSAY_OP_ILIKE:
        return expr->n_args > 2 ? give_up(writer, name) : g_strdup_printf("lower(%s) LIKE lower(%s)", args[0], args[1]);
    case ASSAY_OP_ENDS_WITH:
        return g_strdup_printf("(right(%s, length(%s)) = %s)", args[0], args[1], args[1]);
    case ASSAY_OP_DIVIDE:
        return g_strdup_printf("%s * 1.0 / NULLIF(%s, 0)", args[0], args[1]);
    case ASSAY_OP_REMAINDER:
    case ASSAY_OP_MOD:
        return g_strdup_printf("mod(%s, NULLIF(%s, 0))", args[0], args[1]);
    case ASSAY_OP_YEAR:
    case ASSAY_OP_MONTH:
    case ASSAY_OP_DAY:
    case ASSAY_OP_HOUR:
    case ASSAY_OP_MINUTE:
        return g_strdup_printf("EXTRACT(%s FROM %s)", name, args[0]);
    case ASSAY_OP_CAST:
        return write_cast(writer, expr, args[0]);
    case ASSAY_OP_ADD:
    case ASSAY_OP_SUBTRACT:
        if (writer->is_dremio &&
            !(assay_type_is_number(expr->args[0]->type) && assay_type_is_number(expr->args[1]->type)))
            return give_up(writer, _("sums of dates in its big-data engine"));
        return write_as_usual(expr, args);
    default:
        return is_alike_everywhere(expr->op) ? write_as_usual(expr, args) : give_up(writer, name);
    }
}

static char *write_expr(const Writer *writer, const AssayExpr *expr) {
    if (expr->kind == ASSAY_EXPR_FIELD)
        return write_field(writer, expr, expr->type);
    if (expr->kind == ASSAY_EXPR_STRING || expr->kind == ASSAY_EXPR_PARAMETER)
        return write_constant(writer, expr, false);
    if (expr->kind != ASSAY_EXPR_CALL)
        return assay_expr_print(expr);

    g_auto(GStrv) args = g_new0(char *, MAX(expr->n_args, 2) + 1);
    for (size_t i = 0; i < expr->n_args; i++)
        args[i] = write_argument(writer, expr, i);
    g_autofree char *call = write_call(writer, expr, args);
    return g_strdup_printf(expr->negated ? "NOT (%s)" : "%s", call);
}

static void add_column(GString *query, const Writer *writer, const char *name, const char *ending) {
    g_autofree char *quoted = quote_name(writer->is_dremio, name, ending);

    if (!strstr(query->str, quoted))
        g_string_append(g_string_append(query, ", "), quoted);
}

char *assay_layout_write_query(const AssayLayout *layout, const AssayRule *rule, const AssayConditions *conditions,
                               char **lack) {
    const Writer writer = {layout, rule, assay_rule_table(rule, layout->project),
                           layout->project->profile == ASSAY_PROFILE_REPORTNET_BIG_DATA, lack};
    const AssayField *field = assay_rule_field(rule, writer.table);
    const char *message = assay_rule_message(rule, field);
    g_autofree char *when = conditions->when ? write_expr(&writer, conditions->when) : NULL;
    g_autofree char *check = write_expr(&writer, conditions->check);
    g_autofree char *table = assay_layout_name_table(layout, writer.table);
    GString *query = g_string_new("SELECT " ASSAY_RECORD_COLUMN);

    if (field && !writer.is_dremio)
        add_column(query, &writer, field->name, "_id");
    for (size_t start = 0, end = 0, place = 0; assay_find_placeholder(message, &start, &end); start = end) {
        g_autofree char *name = assay_placeholder_name(message, start, end);
        if (assay_table_find_field(writer.table, name, &place, NULL))
            add_column(query, &writer, assay_table_field(writer.table, place)->name, "");
    }
    g_string_append_printf(query, " FROM %s WHERE ", table);
    if (when)
        g_string_append_printf(query, "(%s) AND ", when);
    g_string_append_printf(query, "NOT (%s)", check);
    return g_string_free(query, *lack != NULL);
}
