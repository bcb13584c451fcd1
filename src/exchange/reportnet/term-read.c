/* A `whenCondition`: text such as RuleOperators.fieldNumberLessThan(value, 5), or the API's tree. The text is first
 * made into such a tree. */
#include "base/error.h"
#include "base/json.h"
#include "exchange/reportnet/term.h"

#define CALL_PREFIX "RuleOperators."

static bool take(const char **at, const char *word) {
    *at += strspn(*at, " \t\r\n");
    if (!g_str_has_prefix(*at, word))
        return false;
    *at += strlen(word);
    return true;
}

static json_t *parse_string(const char **at) {
    g_autoptr(GString) text = g_string_new(NULL);

    for (; **at && **at != '"'; ++*at) {
        *at += (*at)[0] == '\\' && ((*at)[1] == '\\' || (*at)[1] == '"');
        g_string_append_c(text, **at);
    }
    return take(at, "\"") ? json_string(text->str) : NULL;
}

static json_t *take_word(const char **at) {
    const size_t length = strspn(*at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "+-.");

    *at += length;
    return length > 0 ? json_stringn(*at - length, length) : NULL;
}

/* Numbers and `value` come out as strings, since an operator says what stands in each place. */
static json_t *parse(const char **at, unsigned depth) {
    if (take(at, "\""))
        return parse_string(at);
    if (!take(at, CALL_PREFIX))
        return take_word(at);

    json_auto_t *call = json_pack("{so s[]}", "operator", take_word(at), "params");
    if (!call || depth > ASSAY_MAX_TERM_DEPTH || !take(at, "("))
        return NULL;
    do {
        if (json_array_append_new(json_object_get(call, "params"), parse(at, depth + 1)) != 0)
            return NULL;
    } while (take(at, ","));
    return take(at, ")") ? json_incref(call) : NULL;
}

typedef struct {
    const AssayTable *table;
    const AssayField *own;
    GHashTable *fields;
    GError **error;
} Reader;

static const AssayField *read_field(const Reader *reader, const json_t *param) {
    const char *id = json_string_value(param);
    const AssayField *field = !id                                    ? NULL
                              : g_ascii_strcasecmp(id, "value") == 0 ? reader->own
                                                                     : g_hash_table_lookup(reader->fields, id);
    size_t place = 0;

    if (field && assay_table_find_field(reader->table, field->name, &place, NULL) &&
        assay_table_field(reader->table, place)->item.id == field->item.id)
        return field;
    assay_set_error(reader->error, ASSAY_ERROR_RULE, _("It names a field that its table does not have."));
    return NULL;
}

static char *read_literal(const json_t *param) {
    char text[ASSAY_DECIMAL_TEXT_SIZE];
    AssayDecimal number;

    if (json_is_number(param) && assay_json_to_decimal(param, &number))
        return assay_text_dup(assay_decimal_format(number, text));
    return g_strdup(json_string_value(param));
}

static const char *name_of(const json_t *call) {
    return assay_text(json_string_value(json_object_get(call, "operator"))).data;
}

static const json_t *param_of(const json_t *call, size_t place) {
    return json_array_get(json_object_get(call, "params"), place);
}

static AssayTerm *read_test(const Reader *reader, AssayOperator op, const json_t *call) {
    const json_t *subject = param_of(call, 0);

    if (op.kind == ASSAY_TERM_COMPARE && op.type == ASSAY_TYPE_DECIMAL &&
        (g_str_has_suffix(name_of(subject), "StringLength") || g_str_has_suffix(name_of(subject), "_LEN"))) {
        op.type = ASSAY_TYPE_TEXT;
        op.aspect = ASSAY_ASPECT_LENGTH;
        subject = param_of(subject, 0);
    }

    g_autoptr(AssayTerm) term = assay_term_new(op, read_field(reader, subject));
    if (!term->field || (op.against != ASSAY_AGAINST_LITERAL && !(term->other = read_field(reader, param_of(call, 1)))))
        return NULL;
    if (op.kind >= ASSAY_TERM_COMPARE && !term->other && !(term->literal = read_literal(param_of(call, 1)))) {
        assay_set_error(reader->error, ASSAY_ERROR_RULE, _("The operator %s has no value to compare with."),
                        name_of(call));
        return NULL;
    }
    return g_steal_pointer(&term);
}

static AssayTerm *read_call(const Reader *reader, const json_t *call) {
    AssayOperator op;

    if (!assay_operator_find(name_of(call), &op)) {
        assay_set_error(reader->error, ASSAY_ERROR_RULE, _("Assay does not know the operator “%s”."), name_of(call));
        return NULL;
    }
    if (json_array_size(json_object_get(call, "params")) >
        (op.kind >= ASSAY_TERM_NOT && op.kind < ASSAY_TERM_COMPARE ? 1 : 2)) {
        assay_set_error(reader->error, ASSAY_ERROR_RULE, _("The operator %s has too many operands."), name_of(call));
        return NULL;
    }
    if (op.kind > ASSAY_TERM_NOT)
        return read_test(reader, op, call);

    AssayTerm *first = read_call(reader, param_of(call, 0));
    return assay_term_join(op.kind, first,
                           first && op.kind != ASSAY_TERM_NOT ? read_call(reader, param_of(call, 1)) : NULL);
}

AssayTerm *assay_term_read(const json_t *condition, const AssayTable *table, const AssayField *own, GHashTable *fields,
                           GError **error) {
    const Reader reader = {table, own, fields, error};
    const char *at = json_string_value(condition);

    if (json_is_object(condition))
        return read_call(&reader, condition);

    json_auto_t *tree = at ? parse(&at, 0) : NULL;
    if (at && json_is_object(tree) && take(&at, "") && !*at)
        return read_call(&reader, tree);
    assay_set_error(error, ASSAY_ERROR_RULE, _("It is no expression of Reportnet’s builder."));
    return NULL;
}
