#include "model/rule-text.h"

#include "base/error.h"

enum { MOST_CODES = 12 };

static char *join(GStrv names) {
    return names ? g_strjoinv(", ", names) : g_strdup("");
}

char *assay_link_describe(const AssayLink *link) {
    g_autofree char *file = link->project ? g_path_get_basename(link->project) : NULL;
    return g_strdup_printf("%s%s%s › %s", file ? file : "", file ? " › " : "", link->table, link->field);
}

static char *describe_type(const AssayField *field) {
    const size_t n_codes = assay_strv_length(field->items);

    if (!assay_field_type_has_key(field->type, "items"))
        return g_strdup_printf(_("%s is of type %s"), field->name, _(assay_field_type_info(field->type)->title));
    if (n_codes == 0 || n_codes > MOST_CODES)
        return g_strdup_printf(_("%s is in its list of %zu codes"), field->name, n_codes);
    g_autofree char *codes = join(field->items);
    return g_strdup_printf(field->type == ASSAY_FIELD_CODELIST ? _("%s is one of: %s") : _("%s holds only: %s"),
                           field->name, codes);
}

static char *describe_size(const AssayField *field) {
    if (field->decimals == ASSAY_NO_LIMIT)
        return g_strdup_printf(_("%s has a length of at most %d"), field->name, field->max_length);
    if (field->max_length == ASSAY_NO_LIMIT)
        return g_strdup_printf(
            ngettext("%s has at most %d decimal", "%s has at most %d decimals", (gulong)field->decimals), field->name,
            field->decimals);
    return g_strdup_printf(_("%s has at most %d digits, %d after the point"), field->name, field->max_length,
                           field->decimals);
}

static char *describe_link(const AssayField *field, bool is_completeness) {
    if (!field->link)
        return g_strdup_printf(_("%s links to no table yet"), field->name);

    g_autofree char *parent = assay_link_describe(field->link);
    GString *text = g_string_new(NULL);
    if (is_completeness)
        g_string_printf(text, _("every %s is used in %s"), parent, field->name);
    else
        g_string_printf(text, _("%s is in %s"), field->name, parent);
    for (size_t i = 0; i < assay_strv_length(field->link->conditions.keys); i++)
        g_string_append_printf(text, _(", with %s = %s"), field->link->conditions.keys[i],
                               field->link->conditions.values[i]);
    return g_string_free(text, FALSE);
}

static char *describe_unique(GStrv names) {
    g_autofree char *list = join(names);
    return g_strdup_printf("UNIQUE (%s)", list);
}

static char *describe_key(const AssayTable *table) {
    g_auto(GStrv) names = assay_table_key_names(table);
    return describe_unique(names);
}

static char *describe_comparison(const AssayComparison *comparison) {
    g_autofree char *own = join(comparison->fields.keys);
    g_autofree char *other = join(comparison->fields.values);

    return g_strdup_printf(comparison->both_ways ? _("(%s) holds exactly the (%s) of %s")
                                                 : _("(%s) holds every (%s) of %s"),
                           own, other, comparison->table);
}

static char *describe_expectation(const AssayRule *rule) {
    GString *text = g_string_new(rule->expect);
    const char *separator = "";
    const char *key = NULL;
    json_t *value = NULL;

    g_string_append_c(text, '(');
    json_object_foreach (rule->with, key, value) {
        g_autofree char *spelling = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        g_string_append_printf(text, "%s%s = %s", separator, key, spelling);
        separator = ", ";
    }
    return g_string_free(g_string_append_c(text, ')'), FALSE);
}

static char *describe_automatic(const AssayRule *rule, const AssayTable *table) {
    const AssayField *field = assay_rule_field(rule, table);

    if (table && rule->kind == ASSAY_RULE_KEY)
        return describe_key(table);
    if (table && rule->kind == ASSAY_RULE_MANDATORY)
        return g_strdup_printf(_("%s has a record"), table->name);
    if (!field)
        return g_strdup(assay_rule_kind_name(rule->kind));
    switch (rule->kind) {
    case ASSAY_RULE_REQUIRED:
        return g_strdup_printf(_("%s is not empty"), field->name);
    case ASSAY_RULE_TYPE:
        return describe_type(field);
    case ASSAY_RULE_SIZE:
        return describe_size(field);
    default:
        return describe_link(field, rule->kind == ASSAY_RULE_COMPLETENESS);
    }
}

char *assay_rule_expression(const AssayRule *rule, const AssayTable *table) {
    switch (rule->kind) {
    case ASSAY_RULE_CHECK:
        return !assay_is_blank(rule->when) ? g_strdup_printf("IF %s THEN %s", rule->when, rule->check)
                                           : g_strdup(rule->check);
    case ASSAY_RULE_UNIQUE:
        return describe_unique(rule->unique);
    case ASSAY_RULE_COMPARE:
        return describe_comparison(rule->compare);
    case ASSAY_RULE_SQL:
        return g_strdup(rule->sql);
    case ASSAY_RULE_EXPECT:
        return describe_expectation(rule);
    default:
        return describe_automatic(rule, table);
    }
}
