#include "design/advice.h"

#include "base/error.h"
#include "base/names.h"

typedef struct {
    const AssayRuleForm *form;
    char *sentence;
} Advice;

static char *advise_on_item(const AssayField *list, const char *name, const char *text) {
    AssayNearest nearest;

    if (list->type != ASSAY_FIELD_CODELIST || !list->items || !*text || strstr(text, "{%"))
        return NULL;
    assay_nearest_init(&nearest, assay_text(text));
    for (GStrv item = list->items; *item; item++) {
        if (list->ignore_case ? assay_names_equal(*item, text) : strcmp(*item, text) == 0)
            return NULL;
        assay_nearest_offer(&nearest, *item);
    }
    return assay_nearest_explain(&nearest, _("“%s” is not in the code list of %s."), text, name);
}

static void visit(const AssayExpr *expr, void *data) {
    Advice *advice = data;
    const AssayRuleForm *form = advice->form;
    size_t place = 0;
    size_t other = 0;

    if (expr->kind != ASSAY_EXPR_CALL ||
        (expr->op != ASSAY_OP_EQUAL && expr->op != ASSAY_OP_NOT_EQUAL && expr->op != ASSAY_OP_IN) ||
        expr->args[0]->kind != ASSAY_EXPR_FIELD || !assay_scope_find_field(form->scope, expr->args[0]->text, &place) ||
        form->scope->fields[place].type != ASSAY_TYPE_TEXT)
        return;

    const AssayField *giver =
        assay_references_cell_type_giver(form->references, (AssayFieldRef){form->project, form->table, place});
    for (size_t a = 1; a < expr->n_args && !advice->sentence; a++) {
        const AssayExpr *operand = expr->args[a];
        if (operand->kind == ASSAY_EXPR_STRING)
            advice->sentence = advise_on_item(giver, form->scope->fields[place].name, operand->text);
        else if (operand->kind == ASSAY_EXPR_FIELD && !assay_scope_find_field(form->scope, operand->text, &other))
            advice->sentence = g_strdup(_("A text goes in straight single quotes, as in 'lake'."));
    }
}

char *assay_advise_on_condition(const AssayRuleForm *form, const AssayExpr *condition) {
    Advice advice = {form};

    assay_expr_walk(condition, visit, &advice);
    return advice.sentence;
}

/* A query's columns are among its words. */
static bool can_fill_in(const AssayRuleForm *form, const char *name) {
    g_autofree char *query = assay_name_key(assay_text(form->way == ASSAY_WAY_SQL ? form->rule->sql : NULL));
    g_autofree char *key = assay_name_key(assay_text(name));
    size_t place = 0;

    return assay_scope_find_field(form->scope, name, &place) || assay_scope_find_parameter(form->scope, name, &place) ||
           (*query && (strstr(query, key) || strchr(query, '*')));
}

char *assay_advise_on_message(const AssayRuleForm *form) {
    const char *message = assay_text(form->rule->message).data;

    if (form->way == ASSAY_WAY_SQL && !*message)
        return g_strdup(_("Reporters see this and not the query, so say what is wrong."));
    for (size_t start = 0, end = 0; assay_find_placeholder(message, &start, &end); start = end) {
        g_autofree char *name = assay_placeholder_name(message, start, end);
        AssayNearest nearest;
        if (can_fill_in(form, name))
            continue;
        assay_nearest_init(&nearest, assay_text(name));
        for (size_t f = 0; f < form->scope->n_fields; f++)
            assay_nearest_offer(&nearest, form->scope->fields[f].name);
        for (size_t p = 0; p < form->scope->n_parameters; p++)
            assay_nearest_offer(&nearest, form->scope->parameters[p].name);
        return assay_nearest_explain(&nearest, _("There is no “%s” to fill in."), name);
    }
    return NULL;
}

const char *assay_advise_on_field(const AssayField *field) {
    const size_t n_codes = assay_strv_length(field->items);

    if (field->type != ASSAY_FIELD_CODELIST && field->type != ASSAY_FIELD_MULTI_CODELIST)
        return NULL;
    if (n_codes == 0)
        return _("No value is allowed until the list has codes.");
    return n_codes == 1 && strpbrk(field->items[0], ",;") ? _("This is a single code. Put each on a line of its own.")
                                                          : NULL;
}
