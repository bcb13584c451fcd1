/* A query of pandas, perhaps with col("name"), as the tree that newer suites hold. The tree gains the type "not". An
 * operand is a value, a list, or a column as {"name": …}. */
#include "exchange/suite/suite.h"

enum { DEEPEST = 50 };

static bool is_in_word(char byte) {
    return g_ascii_isalnum(byte) || byte == '_' || byte & 0x80;
}

static bool take(const char **at, const char *word) {
    const size_t length = strlen(word);

    *at += strspn(*at, " \t\r\n");
    if (g_ascii_strncasecmp(*at, word, length) != 0 ||
        (length > 0 && is_in_word(word[length - 1]) && is_in_word((*at)[length])))
        return false;
    *at += length;
    return true;
}

/* Without escapes, which are rare and differ. */
static json_t *take_quoted(const char **at, const char *quotes) {
    const char *end = take(at, "") && **at && strchr(quotes, **at) ? strchr(*at + 1, **at) : NULL;
    const char *start = *at + 1;

    if (!end || memchr(start, '\\', (size_t)(end - start)))
        return NULL;
    *at = end + 1;
    return json_stringn(start, (size_t)(end - start));
}

static json_t *take_argument(const char **at) {
    json_auto_t *text = take_quoted(at, "'\"");
    return take(at, ")") ? json_incref(text) : NULL;
}

static json_t *take_value(const char **at) {
    json_error_t end;

    if (take(at, "true"))
        return json_true();
    if (take(at, "false"))
        return json_false();
    if (take(at, "date("))
        return take_argument(at);
    if (**at != '-' && !g_ascii_isdigit(**at))
        return take_quoted(at, "'\"");

    json_t *number = json_loads(*at, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &end);
    *at += number ? end.position : 0;
    return number;
}

static json_t *take_list(const char **at) {
    const char *closer = take(at, "[") ? "]" : take(at, "(") ? ")" : NULL;
    json_auto_t *list = closer ? json_array() : NULL;

    while (list && !take(at, closer)) {
        if (json_array_append_new(list, take_value(at)) != 0 || (!take(at, ",") && **at != *closer))
            return NULL;
    }
    return json_incref(list);
}

static json_t *take_operand(const char **at) {
    json_t *value = take(at, "") && **at == '[' ? take_list(at) : take_value(at);
    size_t length = 0;

    if (value)
        return value;
    if (take(at, "col("))
        return json_pack("{so}", "name", take_argument(at));
    while (is_in_word((*at)[length]))
        length++;
    *at += length;
    return json_pack("{so}", "name", length > 0 ? json_stringn(*at - length, length) : take_quoted(at, "`"));
}

static json_t *new_comparison(json_t *column, const char *op, json_t *operand) {
    return json_pack("{ss sO ss so}", "type", "comparison", "column", column, "operator", op, "parameter", operand);
}

static json_t *new_nullity(json_t *column, bool is_null) {
    return json_pack("{ss sO sb}", "type", "nullity", "column", column, "is_null", is_null);
}

/* As in 1 < depth <= 5, each comparison starts with the last operand of the one before. */
static json_t *take_comparisons(const char **at, json_t *first) {
    static const char *const mirrors[][2] = {{"==", "=="}, {"!=", "!="}, {"<=", ">="}, {">=", "<="},
                                             {"<", ">"},   {">", "<"},   {"=", "=="}};
    json_auto_t *all = json_array();
    json_auto_t *left = json_incref(first);

    for (size_t m = 0; m < G_N_ELEMENTS(mirrors);) {
        const char *const *op = mirrors[m++];
        if (!take(at, op[0]))
            continue;
        json_auto_t *right = take_operand(at);
        if (json_array_append_new(all, json_is_object(left) ? new_comparison(left, op[0], json_incref(right))
                                                            : new_comparison(right, op[1], json_incref(left))) != 0)
            return NULL;
        json_decref(left);
        left = json_incref(right);
        m = 0;
    }
    return json_array_size(all) > 0 ? json_pack("{ss sO}", "type", "and", "conditions", all)
                                    : new_comparison(first, "==", json_true());
}

static json_t *take_test(const char **at) {
    json_auto_t *subject = take_operand(at);

    if (take(at, ".isnull()") || take(at, ".isna()") || take(at, "is null"))
        return new_nullity(subject, true);
    if (take(at, ".notnull()") || take(at, ".notna()") || take(at, ".isnotnull()") || take(at, "is not null"))
        return new_nullity(subject, false);
    if (take(at, "in"))
        return new_comparison(subject, "IN", take_list(at));
    if (take(at, "not in"))
        return new_comparison(subject, "NOT_IN", take_list(at));
    if (!take(at, ".isin("))
        return take_comparisons(at, subject);

    json_auto_t *test = new_comparison(subject, "IN", take_list(at));
    return take(at, ")") ? json_incref(test) : NULL;
}

static json_t *take_group(const char **at, bool is_or, unsigned depth);

static json_t *take_factor(const char **at, unsigned depth) {
    if (depth > DEEPEST)
        return NULL;
    if (take(at, "not") || take(at, "~"))
        return json_pack("{ss so}", "type", "not", "condition", take_factor(at, depth + 1));
    if (!take(at, "("))
        return take_test(at);

    json_auto_t *group = take_group(at, true, depth + 1);
    return take(at, ")") ? json_incref(group) : NULL;
}

static json_t *take_group(const char **at, bool is_or, unsigned depth) {
    const char *word = is_or ? "or" : "and";
    json_auto_t *members = json_array();

    do {
        if (json_array_append_new(members, is_or ? take_group(at, false, depth) : take_factor(at, depth)) != 0)
            return NULL;
    } while (take(at, word) || take(at, is_or ? "|" : "&"));
    return json_pack("{ss sO}", "type", word, "conditions", members);
}

json_t *assay_suite_parse_query(const char *text) {
    json_auto_t *tree = take_group(&text, true, 0);
    return take(&text, "") && !*text ? json_incref(tree) : NULL;
}
