/* A suite has no schema, so its columns and their types are guessed from what it expects of them. */
#include "base/calendar.h"
#include "engine/expect/expectations.h"
#include "exchange/suite/suite.h"

/* The names of pandas, Spark and databases. */
static bool read_type_name(const char *name, AssayFieldType *type) {
    static const struct {
        const char *pattern;
        AssayFieldType type;
    } names[] = {
        {"^(u?int(\\d*|_|eger)|(big|small|tiny|byte)int|long|short|byte)(type)?$", ASSAY_FIELD_INTEGER},
        {"^(float|double|decimal|numeric|real|number)", ASSAY_FIELD_DECIMAL},
        {"^bool", ASSAY_FIELD_BOOLEAN},
        {"^(datetime|timestamp)", ASSAY_FIELD_DATETIME},
        {"^date(type)?$", ASSAY_FIELD_DATE},
        {"^(str|object|text|n?(var)?char|unicode|category)", ASSAY_FIELD_TEXT},
    };

    for (size_t n = 0; name && n < G_N_ELEMENTS(names); n++) {
        if (g_regex_match_simple(names[n].pattern, name, G_REGEX_CASELESS, 0)) {
            *type = names[n].type;
            return true;
        }
    }
    return false;
}

/* The widest of them: whole numbers are numbers too, and anything is text. */
bool assay_suite_read_type(const json_t *arguments, AssayFieldType *type) {
    const json_t *names = json_object_get(arguments, json_object_get(arguments, "type_") ? "type_" : "type_list");
    bool is_known = false;

    for (size_t n = 0; n < assay_list_length(names); n++) {
        AssayFieldType next = ASSAY_FIELD_TEXT;
        if (!read_type_name(json_string_value(assay_list_get(names, n)), &next))
            continue;
        const bool are_alike = MAX(*type, next) - MIN(*type, next) == 1 &&
                               (MIN(*type, next) == ASSAY_FIELD_INTEGER || MIN(*type, next) == ASSAY_FIELD_DATE);
        *type = !is_known || next == *type ? next : are_alike ? MAX(*type, next) : ASSAY_FIELD_TEXT;
        is_known = true;
    }
    return is_known;
}

static AssayFieldType type_of_value(const json_t *value) {
    const AssayText text = assay_text(json_string_value(value));
    int64_t time = 0;

    if (json_is_number(value) || json_is_boolean(value))
        return json_is_number(value) ? ASSAY_FIELD_DECIMAL : ASSAY_FIELD_BOOLEAN;
    if (assay_date_parse(text, &time))
        return ASSAY_FIELD_DATE;
    return assay_datetime_parse(text, &time) ? ASSAY_FIELD_DATETIME : ASSAY_FIELD_TEXT;
}

static AssayFieldType guess_type(const char *name, const json_t *arguments) {
    static const char *const keys[] = {"min_value", "max_value", "value_set"};
    AssayFieldType type = ASSAY_FIELD_TEXT;

    if (assay_suite_read_type(arguments, &type) || g_regex_match_simple("length|count|proportion", name, 0, 0))
        return type;
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++) {
        if ((type = type_of_value(assay_list_get(json_object_get(arguments, keys[k]), 0))) != ASSAY_FIELD_TEXT)
            return type;
    }
    return g_regex_match_simple("_(sum|mean|median|stdev|quantile|z_scores)_", name, 0, 0) ||
                   json_object_get(json_object_get(arguments, "partition_object"), "bins")
               ? ASSAY_FIELD_DECIMAL
               : ASSAY_FIELD_TEXT;
}

static void note_columns(json_t *columns, const json_t *expectation) {
    static const char *const keys[] = {"column", "column_A", "column_B", "column_list", "column_set"};
    const json_t *arguments = json_object_get(expectation, "kwargs");
    const AssayFieldType type = guess_type(assay_text(assay_suite_type_of(expectation)).data, arguments);
    const bool is_stated = json_object_get(arguments, "type_") || json_object_get(arguments, "type_list");

    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++) {
        const json_t *names = json_object_get(arguments, keys[k]);
        for (size_t n = 0; n < assay_list_length(names); n++) {
            const char *name = json_string_value(assay_list_get(names, n));
            if (name && (json_integer_value(json_object_get(columns, name)) == ASSAY_FIELD_TEXT ||
                         (is_stated && type != ASSAY_FIELD_TEXT)))
                json_object_set_new(columns, name, json_integer(type));
        }
    }
}

/* Two columns that are compared have one type. */
static void share_types(json_t *columns, const json_t *expectation) {
    const char *a = assay_json_text(json_object_get(expectation, "kwargs"), "column_A");
    const char *b = assay_json_text(json_object_get(expectation, "kwargs"), "column_B");

    if (!a || !b || strstr(assay_text(assay_suite_type_of(expectation)).data, "in_set"))
        return;
    if (json_integer_value(json_object_get(columns, a)) == ASSAY_FIELD_TEXT)
        json_object_set(columns, a, json_object_get(columns, b));
    else if (json_integer_value(json_object_get(columns, b)) == ASSAY_FIELD_TEXT)
        json_object_set(columns, b, json_object_get(columns, a));
}

json_t *assay_suite_guess_columns(const json_t *expectations) {
    json_t *columns = json_object();
    json_auto_t *compared = json_object();
    const char *name = NULL;
    json_t *value = NULL;

    for (size_t e = 0; e < json_array_size(expectations); e++) {
        const json_t *arguments = json_object_get(json_array_get(expectations, e), "kwargs");
        note_columns(columns, json_array_get(expectations, e));
        g_free(assay_suite_translate_condition(json_object_get(arguments, "row_condition"), compared));
    }
    json_object_foreach (compared, name, value) {
        if (json_integer_value(json_object_get(columns, name)) == ASSAY_FIELD_TEXT)
            json_object_set_new(columns, name, json_integer(type_of_value(value)));
    }
    for (size_t e = 0; e < json_array_size(expectations); e++)
        share_types(columns, json_array_get(expectations, e));
    return columns;
}
