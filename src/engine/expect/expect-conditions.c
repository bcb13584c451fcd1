/* Expectations about each record that the condition language can state. */
#include "engine/expect/expectations.h"

/* Each field is compared with every other. */
enum { MOST_DIFFERENT_FIELDS = 200 };

static AssayExpr *truth(bool value) {
    return assay_expr_new_leaf(ASSAY_EXPR_BOOLEAN, value ? "true" : "false");
}

static AssayExpr *field(const AssayExpectCall *call, size_t position) {
    return assay_expr_new_leaf(ASSAY_EXPR_FIELD, call->table->scope->fields[call->fields[position]].name);
}

static AssayExpr *field_as_text(const AssayExpectCall *call, size_t position) {
    if (assay_call_type(call, position) == ASSAY_TYPE_TEXT)
        return field(call, position);

    AssayExpr *cast = assay_expr_new_call_on(ASSAY_OP_CAST, field(call, position), NULL);
    cast->cast_to = ASSAY_TYPE_TEXT;
    return cast;
}

static AssayExpr *is_null(const AssayExpectCall *call, size_t position, bool wanted) {
    AssayExpr *test = assay_expr_new_call_on(ASSAY_OP_IS_NULL, field(call, position), NULL);
    test->negated = !wanted;
    return test;
}

/* In quotes, it takes the type that its place needs. */
static AssayExpr *literal(const json_t *json) {
    g_autofree char *spelling = assay_argument_spell(json);
    return assay_expr_new_leaf(json_is_number(json) ? ASSAY_EXPR_NUMBER : ASSAY_EXPR_STRING, spelling);
}

static AssayExpr *length_of_field(const AssayExpectCall *call, size_t position) {
    return assay_expr_new_call_on(ASSAY_OP_LENGTH, field_as_text(call, position), NULL);
}

static AssayExpr *within_bounds(const AssayExpectCall *call, AssayExpr *(*subject)(const AssayExpectCall *, size_t)) {
    const struct {
        const char *name;
        AssayOp op;
    } bounds[] = {
        {"min_value", assay_call_flag(call, "strict_min") ? ASSAY_OP_GREATER : ASSAY_OP_GREATER_EQUAL},
        {"max_value", assay_call_flag(call, "strict_max") ? ASSAY_OP_LESS : ASSAY_OP_LESS_EQUAL},
        {"value", ASSAY_OP_EQUAL},
    };
    AssayExpr *all = assay_expr_new_call(ASSAY_OP_AND);

    for (size_t b = 0; b < G_N_ELEMENTS(bounds); b++) {
        const json_t *bound = assay_call_get(call, bounds[b].name);
        if (bound)
            assay_expr_add(all, assay_expr_new_call_on(bounds[b].op, subject(call, 0), literal(bound)));
    }
    return assay_expr_close_group(all);
}

/* The plain spelling; empty for null, and NULL if no cell of the field can have the value. */
static const char *spell_for_field(const AssayExpectCall *call, size_t position, const json_t *json) {
    AssayArena *arena = &call->table->arena;
    const AssayType type = assay_call_type(call, position);
    AssayValue value;

    if (!assay_call_read_value(call, json, type, &value) || (assay_type_is_time(type) && value.type != type))
        return NULL;
    return assay_text_copy(assay_value_format(&value, arena), arena).data;
}

static AssayExpr *close_list(AssayExpr *in) {
    if (in->n_args > 1)
        return in;
    assay_expr_free(in);
    return truth(false);
}

static AssayExpr *in_set(const AssayExpectCall *call, const json_t *set) {
    AssayExpr *in = assay_expr_new_call_on(ASSAY_OP_IN, field(call, 0), NULL);

    for (size_t i = 0; i < json_array_size(set); i++) {
        const json_t *member = json_array_get(set, i);
        const char *spelling = json_is_null(member) ? NULL : spell_for_field(call, 0, member);
        if (spelling && (*spelling || assay_call_type(call, 0) == ASSAY_TYPE_TEXT))
            assay_expr_add(in, assay_expr_new_leaf(ASSAY_EXPR_STRING, spelling));
    }
    return close_list(in);
}

/* A pair is looked up as one text, which starts with the length of its first value. */
static AssayExpr *pair_in_set(const AssayExpectCall *call, const json_t *set) {
    AssayExpr *joined =
        assay_expr_new_call_on(ASSAY_OP_CONCAT, length_of_field(call, 0), assay_expr_new_leaf(ASSAY_EXPR_STRING, ":"));

    assay_expr_add(joined, field_as_text(call, 0));
    assay_expr_add(joined, field_as_text(call, 1));
    AssayExpr *in = assay_expr_new_call_on(ASSAY_OP_IN, joined, NULL);
    for (size_t i = 0; i < json_array_size(set); i++) {
        const char *a = spell_for_field(call, 0, json_array_get(json_array_get(set, i), 0));
        const char *b = spell_for_field(call, 1, json_array_get(json_array_get(set, i), 1));
        g_autofree char *pair = a && b ? g_strdup_printf("%ld:%s%s", g_utf8_strlen(a, -1), a, b) : NULL;
        if (pair)
            assay_expr_add(in, assay_expr_new_leaf(ASSAY_EXPR_STRING, pair));
    }
    return close_list(in);
}

static AssayExpr *match(const AssayExpectCall *call) {
    const json_t *patterns = assay_call_get(call, assay_call_get(call, "regex") ? "regex" : "regex_list");
    AssayExpr *group =
        assay_expr_new_call(g_strcmp0(assay_call_choice(call, "match_on"), "all") == 0 ? ASSAY_OP_AND : ASSAY_OP_OR);

    for (size_t i = 0; i < assay_list_length(patterns); i++)
        assay_expr_add(group, assay_expr_new_call_on(ASSAY_OP_SEARCH, field_as_text(call, 0),
                                                     literal(assay_list_get(patterns, i))));
    return assay_expr_close_group(group);
}

/* Null equals null alone. Fields of unlike types compare as text. */
static AssayExpr *equal(const AssayExpectCall *call, size_t a, size_t b) {
    const AssayType left = assay_call_type(call, a);
    const AssayType right = assay_call_type(call, b);
    const bool are_alike = left == right || (assay_type_is_number(left) && assay_type_is_number(right)) ||
                           (assay_type_is_time(left) && assay_type_is_time(right));
    AssayExpr *(*const operand)(const AssayExpectCall *, size_t) = are_alike ? field : field_as_text;

    return assay_expr_new_call_on(
        ASSAY_OP_OR, assay_expr_new_call_on(ASSAY_OP_AND, is_null(call, a, true), is_null(call, b, true)),
        assay_expr_new_call_on(ASSAY_OP_AND,
                               assay_expr_new_call_on(ASSAY_OP_AND, is_null(call, a, false), is_null(call, b, false)),
                               assay_expr_new_call_on(ASSAY_OP_EQUAL, operand(call, a), operand(call, b))));
}

static AssayExpr *greater(const AssayExpectCall *call) {
    AssayExpr *test = assay_expr_new_call_on(
        ASSAY_OP_AND, assay_expr_new_call_on(ASSAY_OP_AND, is_null(call, 0, false), is_null(call, 1, false)),
        assay_expr_new_call_on(ASSAY_OP_GREATER, field(call, 0), field(call, 1)));
    return assay_call_flag(call, "or_equal") ? assay_expr_new_call_on(ASSAY_OP_OR, test, equal(call, 0, 1)) : test;
}

/* By halves, to keep the tree shallow. */
static AssayExpr *sum(const AssayExpectCall *call, size_t first, size_t count) {
    if (count == 1)
        return assay_expr_new_call_on(ASSAY_OP_COALESCE, field(call, first),
                                      assay_expr_new_leaf(ASSAY_EXPR_NUMBER, "0"));
    return assay_expr_new_call_on(ASSAY_OP_ADD, sum(call, first, count / 2),
                                  sum(call, first + count / 2, count - count / 2));
}

static AssayExpr *any_two_equal(const AssayExpectCall *call) {
    AssayExpr *any = assay_expr_new_call(ASSAY_OP_OR);

    for (size_t a = 0; a < call->n_fields; a++) {
        for (size_t b = a + 1; b < call->n_fields; b++)
            assay_expr_add(any, equal(call, a, b));
    }
    return assay_expr_close_group(any);
}

static AssayExpr *build_check(const AssayExpectCall *call) {
    const json_t *set = assay_call_get(call, call->n_fields == 2 ? "value_pairs_set" : "value_set");

    switch ((AssayConditionVariant)call->expectation->variant) {
    case ASSAY_CONDITION_BETWEEN:
        return within_bounds(call, field);
    case ASSAY_CONDITION_LENGTH:
        return within_bounds(call, length_of_field);
    case ASSAY_CONDITION_IN_SET:
        return set ? in_set(call, set) : truth(true);
    case ASSAY_CONDITION_NOT_IN_SET:
        return assay_expr_new_call_on(ASSAY_OP_NOT, in_set(call, set), NULL);
    case ASSAY_CONDITION_NULL:
        return is_null(call, 0, true);
    case ASSAY_CONDITION_NOT_NULL:
        return is_null(call, 0, false);
    case ASSAY_CONDITION_MATCH:
        return match(call);
    case ASSAY_CONDITION_NO_MATCH:
        return assay_expr_new_call_on(ASSAY_OP_NOT, match(call), NULL);
    case ASSAY_CONDITION_GREATER:
        return greater(call);
    case ASSAY_CONDITION_EQUAL:
        return equal(call, 0, 1);
    case ASSAY_CONDITION_PAIR_IN_SET:
        return set ? pair_in_set(call, set) : truth(true);
    case ASSAY_CONDITION_SUM:
        return assay_expr_new_call_on(ASSAY_OP_EQUAL, sum(call, 0, call->n_fields),
                                      literal(assay_call_get(call, "sum_total")));
    default:
        return assay_expr_new_call_on(ASSAY_OP_NOT, any_two_equal(call), NULL);
    }
}

static AssayExpr *build_when(const AssayExpectCall *call, AssaySkip skip) {
    AssayExpr *group = assay_expr_new_call(skip == ASSAY_SKIP_ALL_NULL ? ASSAY_OP_OR : ASSAY_OP_AND);

    for (size_t f = 0; skip != ASSAY_SKIP_NONE && f < call->n_fields; f++)
        assay_expr_add(group, is_null(call, f, false));
    return assay_expr_close_group(group);
}

/* Without `node`, it is only checked. Takes over the tree. */
static bool lower(const AssayExpectCall *call, AssayExpr *tree, const AssayNode **node, GError **error) {
    g_autoptr(AssayExpr) expr = tree;
    g_auto(AssayProblem) problem = {0};

    return (assay_expr_check(expr, call->table->scope, &problem) &&
            (!node || (*node = assay_table_run_add_condition(call->table, expr, &problem)))) ||
           ASSAY_FAIL(error, ASSAY_ERROR_RULE, "%s", problem.message);
}

static bool check(const AssayExpectCall *call, GError **error) {
    if (call->expectation->variant == ASSAY_CONDITION_ALL_DIFFERENT && call->n_fields > MOST_DIFFERENT_FIELDS)
        return ASSAY_FAIL(error, ASSAY_ERROR_RULE, _("The rule can compare at most %d fields."), MOST_DIFFERENT_FIELDS);
    return lower(call, build_check(call), NULL, error);
}

void assay_call_build_conditions(const AssayExpectCall *call, AssayExpr **when, AssayExpr **condition) {
    const AssaySkip skip = assay_call_is_about_nulls(call) ? ASSAY_SKIP_NONE : assay_call_key(call).skip;

    *when = skip == ASSAY_SKIP_NONE ? NULL : build_when(call, skip);
    *condition = build_check(call);
}

static bool add_steps(const AssayExpectCall *call, GError **error) {
    AssayKey key = assay_call_key(call);
    const AssayNode *when = NULL;
    const AssayNode *condition = NULL;

    if (assay_call_is_about_nulls(call))
        key.skip = ASSAY_SKIP_NONE;
    if (!lower(call, build_when(call, key.skip), &when, error) || !lower(call, build_check(call), &condition, error))
        return false;
    assay_add_tolerance_step(call, key, !assay_call_is_about_nulls(call));
    assay_add_check_step(call->rule, when, condition);
    return true;
}

const AssayExpectRunner assay_expect_condition = {check, add_steps, .runs_on_a_sample = true};
