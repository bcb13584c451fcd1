/* A field's constraints as settings of the field, or else as conditions. All are blockers, as any error is there. */
#include "base/calendar.h"
#include "engine/expect/expectations.h"
#include "exchange/frictionless/frictionless.h"
#include "lang/syntax.h"

static AssayRule *add_blocker(const AssayFieldReading *reading, AssayRuleKind kind) {
    return assay_import_add_blocker(reading->import, kind, reading->table,
                                    kind == ASSAY_RULE_UNIQUE ? NULL : reading->field);
}

static GString *name_field(const AssayFieldReading *reading, const char *before, const char *after) {
    GString *text = g_string_new(before);

    assay_append_name(text, reading->field->name);
    return g_string_append(text, after);
}

static AssayRule *add_check(const AssayFieldReading *reading, GString *check) {
    AssayRule *rule = add_blocker(reading, ASSAY_RULE_CHECK);

    rule->check = g_string_free(check, FALSE);
    return rule;
}

void assay_frictionless_add_pattern(const AssayFieldReading *reading, const char *pattern, const char *message) {
    GString *check = name_field(reading, "matches(", ", ");

    assay_append_quoted(check, pattern, '\'');
    add_check(reading, g_string_append_c(check, ')'))->message = g_strdup(message);
}

static bool is_of_type(const AssayFieldReading *reading, const char *type) {
    return g_strcmp0(assay_json_text(reading->json, "type"), type) == 0;
}

/* A date may be in the field's own spelling. */
static void append_value(GString *out, const AssayField *field, const json_t *value) {
    g_autofree char *text = assay_argument_spell(value);
    char iso[ASSAY_TIME_TEXT_SIZE];
    int64_t time = 0;

    if (json_is_number(value) || json_is_boolean(value)) {
        g_string_append(out, text);
    } else if (field->formats && assay_spelling_parse(field->formats[0], assay_text(text), false, &time)) {
        g_autofree char *plain =
            assay_text_dup(field->type == ASSAY_FIELD_DATE ? assay_date_format(assay_datetime_to_days(time), iso)
                                                           : assay_datetime_format(time, iso));
        assay_append_quoted(out, plain, '\'');
    } else {
        assay_append_quoted(out, assay_text(text).data, '\'');
    }
}

static void give_up(const AssayFieldReading *reading, const char *key, const json_t *value) {
    g_autofree char *json = json_dumps(value, JSON_ENCODE_ANY);
    g_autofree char *source = g_strdup_printf("\"%s\": %s", key, json);

    assay_import_give_up(add_blocker(reading, ASSAY_RULE_CHECK), source,
                         _("Assay has no such constraint for a field of this type."));
}

static void read_bound(const AssayFieldReading *reading, const char *key, const char *comparison, const json_t *value) {
    const char *format = assay_json_text(reading->json, "format");
    const bool sorts_as_text = (is_of_type(reading, "time") || is_of_type(reading, "yearmonth")) &&
                               (!format || strcmp(format, "default") == 0);

    if ((reading->field->type == ASSAY_FIELD_TEXT && !sorts_as_text) ||
        !(json_is_string(value) || json_is_number(value))) {
        give_up(reading, key, value);
        return;
    }
    GString *check = name_field(reading, "", comparison);
    append_value(check, reading->field, value);
    add_check(reading, check);
}

/* To lengths and lists a null text is empty, but no constraint is about nulls. */
static void add_check_if_filled(const AssayFieldReading *reading, GString *check) {
    add_check(reading, check)->when = g_string_free(name_field(reading, "", " IS NOT NULL"), FALSE);
}

static void read_enum(const AssayFieldReading *reading, const json_t *values) {
    g_auto(GStrv) items = assay_json_texts(values);
    AssayField *field = reading->field;

    if (field->type == ASSAY_FIELD_TEXT && items && g_strv_length(items) == json_array_size(values)) {
        field->type = ASSAY_FIELD_CODELIST;
        field->items = g_steal_pointer(&items);
        return;
    }
    GString *check = name_field(reading, "", " IN (");
    for (size_t i = 0; i < json_array_size(values); i++)
        append_value(g_string_append(check, i > 0 ? ", " : ""), field, json_array_get(values, i));
    add_check_if_filled(reading, g_string_append_c(check, ')'));
}

static void read_constraint(const AssayFieldReading *reading, const char *key, const json_t *value) {
    static const char *const bounds[][2] = {
        {"minimum", " >= "}, {"maximum", " <= "}, {"exclusiveMinimum", " > "}, {"exclusiveMaximum", " < "}};
    const bool is_text = !assay_json_text(reading->json, "type") || is_of_type(reading, "string");
    const bool is_count =
        json_is_integer(value) && json_integer_value(value) >= 0 && json_integer_value(value) <= G_MAXINT;
    AssayField *field = reading->field;

    for (size_t b = 0; b < G_N_ELEMENTS(bounds); b++) {
        if (strcmp(key, bounds[b][0]) == 0) {
            read_bound(reading, key, bounds[b][1], value);
            return;
        }
    }
    if (strcmp(key, "required") == 0) {
        field->required = json_is_true(value) && !field->pk;
    } else if (strcmp(key, "unique") == 0) {
        if (json_is_true(value))
            add_blocker(reading, ASSAY_RULE_UNIQUE)->unique = g_strdupv((char *[]){field->name, NULL});
    } else if (strcmp(key, "maxLength") == 0 && is_text && is_count) {
        field->max_length = (int)json_integer_value(value);
    } else if (strcmp(key, "minLength") == 0 && is_text && is_count) {
        GString *check = name_field(reading, "length(", ") >= ");
        g_string_append_printf(check, "%d", (int)json_integer_value(value));
        add_check_if_filled(reading, check);
    } else if (strcmp(key, "pattern") == 0 && is_text && json_is_string(value)) {
        assay_frictionless_add_pattern(reading, json_string_value(value), NULL);
    } else if (strcmp(key, "enum") == 0 && json_array_size(value) > 0) {
        read_enum(reading, value);
    } else {
        give_up(reading, key, value);
    }
}

void assay_frictionless_read_constraints(const AssayFieldReading *reading) {
    const json_t *categories = json_object_get(reading->json, "categories");
    json_auto_t *values = json_array();
    const char *key = NULL;
    json_t *value = NULL;

    json_object_foreach (json_object_get(reading->json, "constraints"), key, value)
        read_constraint(reading, key, value);
    for (size_t i = 0; i < json_array_size(categories); i++) {
        json_t *category = json_array_get(categories, i);
        json_array_append(values, json_is_object(category) ? json_object_get(category, "value") : category);
    }
    if (json_array_size(values) > 0)
        read_enum(reading, values);
    if (is_of_type(reading, "year"))
        add_check(reading, name_field(reading, "", " BETWEEN 0 AND 9999"))->message =
            g_strdup(_("The value is not a year"));
}
