/* As in pandas, a test of an empty cell is false, and so its negation is true. A database would leave that row out,
 * so this is the stricter reading. */
#include "base/names.h"
#include "engine/expect/expectations.h"
#include "exchange/suite/suite.h"
#include "lang/syntax.h"

typedef struct {
    GString *out;
    json_t *compared;
} Writer;

static bool append_column(const Writer *writer, const json_t *column, json_t *value) {
    const char *name = assay_json_text(column, "name");

    if (!name)
        return false;
    if (value || !json_object_get(writer->compared, name))
        json_object_set(writer->compared, name, value ? value : json_null());
    assay_append_name(writer->out, name);
    return true;
}

static bool append_value(GString *out, const json_t *value) {
    const bool is_plain = json_is_number(value) || json_is_boolean(value) || json_is_string(value);
    g_autofree char *text = is_plain ? assay_argument_spell(value) : NULL;

    if (!text || assay_has_placeholder(text))
        return false;
    if (json_is_string(value))
        assay_append_quoted(out, text, '\'');
    else
        g_string_append(out, text);
    return true;
}

static bool append_list(GString *out, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!append_value(g_string_append(out, i == 0 ? " IN (" : ", "), json_array_get(list, i)))
            return false;
    }
    g_string_append_c(out, ')');
    return json_array_size(list) > 0;
}

/* To a condition, an empty cell of text equals '' and another such cell. */
static bool may_equal_nothing(const json_t *operand) {
    bool has_empty = json_is_object(operand);

    for (size_t i = 0; i < assay_list_length(operand); i++)
        has_empty |= g_strcmp0(json_string_value(assay_list_get(operand, i)), "") == 0;
    return has_empty;
}

static bool append_comparison(const Writer *writer, const json_t *test) {
    static const char *const orders[] = {"<", "<=", ">", ">=", NULL};
    static const char *const equalities[] = {"==", "=", "IN", NULL};
    static const char *const negations[] = {"!=", "NOT_IN", NULL};
    const char *op = assay_text(assay_json_text(test, "operator")).data;
    const json_t *column = json_object_get(test, "column");
    json_t *operand = json_object_get(test, "parameter");
    const bool is_order = g_strv_contains(orders, op);
    const bool is_negated = g_strv_contains(negations, op);
    GString *out = writer->out;

    if (!operand || (!is_order && !is_negated && !g_strv_contains(equalities, op)))
        return false;
    g_string_append(out, is_negated ? "(" : "");
    if (!is_order && may_equal_nothing(operand) && append_column(writer, column, NULL))
        g_string_append(out, " IS NOT NULL AND ");
    if (!append_column(writer, column, json_is_array(operand) ? json_array_get(operand, 0) : operand))
        return false;
    if (!json_is_array(operand) || is_order)
        g_string_append_printf(out, " %s ", is_order ? op : "=");

    const bool is_written = json_is_object(operand)  ? append_column(writer, operand, NULL)
                            : json_is_array(operand) ? !is_order && append_list(out, operand)
                                                     : append_value(out, operand);
    g_string_append(out, is_negated ? ") IS NOT TRUE" : "");
    return is_written;
}

static bool append_condition(const Writer *writer, const json_t *condition, bool may_have_or);

static bool append_group(const Writer *writer, const json_t *members, bool is_or, bool may_have_or) {
    const size_t count = json_array_size(members);
    const bool has_brackets = is_or && count > 1 && !may_have_or;

    g_string_append(writer->out, has_brackets ? "(" : "");
    for (size_t i = 0; i < count; i++) {
        g_string_append(writer->out, i == 0 ? "" : is_or ? " OR " : " AND ");
        if (!append_condition(writer, json_array_get(members, i), count > 1 ? is_or : may_have_or))
            return false;
    }
    g_string_append(writer->out, has_brackets ? ")" : "");
    return count > 0;
}

static bool append_condition(const Writer *writer, const json_t *condition, bool may_have_or) {
    const char *type = assay_text(assay_json_text(condition, "type")).data;
    const char *query =
        json_is_string(condition) ? json_string_value(condition) : assay_json_text(condition, "pass_through_filter");

    if (query) {
        json_auto_t *tree = assay_suite_parse_query(query);
        return tree && append_condition(writer, tree, may_have_or);
    }
    if (strcmp(type, "and") == 0 || strcmp(type, "or") == 0)
        return append_group(writer, json_object_get(condition, "conditions"), *type == 'o', may_have_or);
    if (strcmp(type, "comparison") == 0)
        return append_comparison(writer, condition);

    const bool is_not = strcmp(type, "not") == 0;
    g_string_append(writer->out, is_not ? "(" : "");
    const bool is_written =
        is_not ? append_condition(writer, json_object_get(condition, "condition"), true)
               : strcmp(type, "nullity") == 0 && append_column(writer, json_object_get(condition, "column"), NULL);
    g_string_append(writer->out, is_not                                  ? ") IS NOT TRUE"
                                 : assay_json_flag(condition, "is_null") ? " IS NULL"
                                                                         : " IS NOT NULL");
    return is_written;
}

char *assay_suite_translate_condition(const json_t *condition, json_t *compared) {
    const Writer writer = {g_string_new(NULL), compared};

    /* The brackets let it stand before an AND. */
    return g_string_free(writer.out, !append_condition(&writer, condition, false));
}
