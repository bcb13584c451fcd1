/* Suites of Great Expectations, from before and after its version 1. The catalogue has its names and arguments. */
#include "exchange/suite/suite.h"
#include "base/names.h"
#include "engine/expect/expectations.h"
#include "exchange/conditions.h"
#include "lang/syntax.h"

typedef struct {
    AssayImport *import;
    const json_t *suite;
    const AssayTable *table;
} Reader;

static const json_t *expectations_of(const json_t *suite) {
    return json_object_get(suite, "expectations");
}

static bool is_suite(const AssayImportFile *file) {
    return json_is_array(expectations_of(file->json)) &&
           (json_object_get(file->json, "expectation_suite_name") || json_object_get(file->json, "meta") ||
            assay_suite_type_of(json_array_get(expectations_of(file->json), 0)));
}

static bool has_columns(const AssayTable *table, json_t *columns) {
    size_t place = 0;

    for (void *at = json_object_iter(columns); at; at = json_object_iter_next(columns, at)) {
        if (!assay_table_find_field(table, json_object_iter_key(at), &place, NULL))
            return false;
    }
    return true;
}

/* The table of the suite's name, or the only one, or the only one with its columns. */
static const AssayTable *find_table(const AssayProject *project, const char *name, json_t *columns) {
    const AssayTable *found = assay_project_find_table(project, name, NULL, NULL);

    if (found || project->tables->len == 1)
        return found ? found : assay_project_table(project, 0);
    for (guint t = 0; t < project->tables->len; t++) {
        if (!has_columns(assay_project_table(project, t), columns))
            continue;
        if (found)
            return NULL;
        found = assay_project_table(project, t);
    }
    return found;
}

static const AssayTable *make_table(AssayImport *import, const char *name, json_t *columns) {
    AssayTable *table = assay_import_add_table(import, NULL, name);
    AssayRule *rule = assay_import_add_blocker(import, ASSAY_RULE_EXPECT, table, NULL);
    json_t *names = json_array();
    const char *column = NULL;
    json_t *type = NULL;

    json_object_foreach (columns, column, type) {
        if (assay_import_edit_field(table, column))
            continue;
        AssayField *field = assay_import_add_field(table, column);
        field->type = (AssayFieldType)json_integer_value(type);
        field->trim = field->type != ASSAY_FIELD_TEXT;
        json_array_append_new(names, json_string(column));
    }
    /* There, an expectation fails if its column is missing. */
    rule->expect = g_strdup("expect_table_columns_to_match_set");
    rule->with = json_pack("{so sb}", "column_set", names, "exact_match", false);
    assay_import_lose(import, name,
                      _("A suite has no schema, so the fields’ types are guessed from its expectations. pandas takes "
                        "texts such as NA for missing, and Assay only those that a table lists."));
    return table;
}

static json_t *read_argument(const Reader *reader, json_t *value) {
    const char *name = assay_json_text(value, "$PARAMETER");

    if (!name || !g_regex_match_simple("^\\w+$", name, 0, 0))
        return json_incref(value);

    g_autofree char *inline_key = g_strconcat("$PARAMETER.", name, NULL);
    const json_t *defaults[] = {json_object_get(value, inline_key),
                                json_object_get(json_object_get(reader->suite, "evaluation_parameters"), name),
                                json_object_get(json_object_get(reader->suite, "suite_parameters"), name)};
    for (size_t d = 0; d < G_N_ELEMENTS(defaults); d++) {
        if (json_is_array(defaults[d])) {
            assay_import_lose(reader->import, name,
                              _("A parameter holds one value, so this list is written into its rule."));
            return json_deep_copy(defaults[d]);
        }
    }

    AssayParameter *parameter = assay_import_add_parameter(reader->import, name);
    for (size_t d = 0; d < G_N_ELEMENTS(defaults) && !parameter->default_value; d++) {
        if (json_is_string(defaults[d]) || json_is_number(defaults[d]))
            parameter->default_value = assay_argument_spell(defaults[d]);
    }
    return json_sprintf("{%%%s%%}", name);
}

/* Without those that only say how to report, or that ask for nothing. */
static json_t *read_arguments(const Reader *reader, const char *name, json_t *arguments) {
    static const char *const passed_over[] = {"result_format",
                                              "catch_exceptions",
                                              "include_config",
                                              "meta",
                                              "batch_id",
                                              "condition_parser",
                                              "parse_strings_as_datetimes",
                                              "allow_cross_type_comparisons",
                                              "output_strftime_format",
                                              "auto",
                                              "profiler_config",
                                              NULL};
    const AssayExpectation *expectation = assay_expectation_find(name, NULL);
    json_t *with = json_object();
    const char *key = NULL;
    json_t *value = NULL;

    json_object_foreach (arguments, key, value) {
        const AssayArgument *argument = expectation ? assay_expectation_argument(expectation, key) : NULL;
        const bool is_idle = (json_is_null(value) && !(argument && argument->is_required)) ||
                             (json_is_false(value) && (!argument || argument->kind == ASSAY_ARGUMENT_CHOICE)) ||
                             (strcmp(key, "mostly") == 0 && json_number_value(value) == 1);
        if (!is_idle && !g_strv_contains(passed_over, key))
            json_object_set_new(with, key, read_argument(reader, value));
    }
    return with;
}

static bool write_like(AssayRule *rule, const char *name, const json_t *with) {
    const bool is_negated = strstr(name, "_not_") != NULL;
    const json_t *patterns =
        json_object_get(with, g_str_has_suffix(name, "_list") ? "like_pattern_list" : "like_pattern");
    const bool needs_all = is_negated || g_strcmp0(assay_json_text(with, "match_on"), "all") == 0;
    const char *column = assay_json_text(with, "column");
    g_autoptr(GString) check = g_string_new(NULL);
    const json_t *condition = json_object_get(with, "row_condition");

    if (!column || json_object_get(with, "mostly") ||
        (condition && !(rule->when = assay_suite_translate_condition(condition, NULL))))
        return false;
    for (size_t p = 0; p < assay_list_length(patterns); p++) {
        assay_append_name(g_string_append(check, p == 0 ? "" : needs_all ? " AND " : " OR "), column);
        assay_append_quoted(g_string_append(check, is_negated ? " NOT LIKE " : " LIKE "),
                            assay_text(json_string_value(assay_list_get(patterns, p))).data, '\'');
    }
    rule->kind = ASSAY_RULE_CHECK;
    rule->field = g_strdup(column);
    rule->check = g_strdup(check->str);
    return true;
}

static void read_expectation(const Reader *reader, const json_t *json) {
    const char *name = assay_text(assay_suite_type_of(json)).data;
    const char *severity = assay_json_text(json, "severity");
    AssayRule *rule = assay_import_add_rule(reader->import, ASSAY_RULE_EXPECT, reader->table, NULL);
    json_auto_t *with = read_arguments(reader, name, json_object_get(json, "kwargs"));
    AssayFieldType type = ASSAY_FIELD_TEXT;

    if (!severity || !assay_level_parse(severity, &rule->level))
        rule->level = ASSAY_LEVEL_BLOCKER;
    rule->name = g_strdup(assay_json_text(json, "description"));
    rule->description =
        g_strdup(assay_json_text(json, "notes") ? assay_json_text(json, "notes")
                                                : assay_json_text(json_object_get(json, "meta"), "notes"));
    if (strstr(name, "match_like_pattern") && write_like(rule, name, with))
        return;
    if (g_regex_match_simple("^expect_column_values_to_be_(of_type|in_type_list)$", name, 0, 0) &&
        assay_suite_read_type(with, &type)) {
        name = "expect_column_values_to_be_of_type";
        json_object_del(with, "type_list");
        json_object_set_new(with, "type_", json_string(assay_field_type_info(type)->name));
    }
    rule->expect = g_strdup(name);
    rule->with = json_incref(with);
}

/* The catalogue has no conditions, so an expectation about single records becomes a check. Any other stays invalid. */
static void apply_row_condition(AssayConditionMaker *maker, AssayRule *rule) {
    g_autofree char *rows = assay_suite_translate_condition(json_object_get(rule->with, "row_condition"), NULL);
    g_autoptr(AssayRule) plain = assay_rule_copy(rule);
    g_auto(AssayConditions) conditions = {0};

    json_decref(plain->with);
    plain->with = json_copy(rule->with);
    json_object_del(plain->with, "row_condition");
    if (!rows || !assay_conditions_of_rule(maker, plain, &conditions))
        return;

    g_autofree char *filled = conditions.when ? assay_expr_print(conditions.when) : NULL;
    g_autofree char *sentence = assay_expectation_sentence(plain);
    const bool has_or = filled && assay_expr_is_call(conditions.when, ASSAY_OP_OR);
    rule->kind = ASSAY_RULE_CHECK;
    rule->field = g_strdup(assay_json_text(plain->with, "column"));
    rule->when = filled ? g_strdup_printf(has_or ? "%s AND (%s)" : "%s AND %s", rows, filled) : g_strdup(rows);
    rule->check = assay_expr_print(conditions.check);
    rule->message = rule->name ? NULL : g_strdup_printf(_("Expected: %s"), sentence);
    assay_rule_drop_foreign_keys(rule);
}

static bool import_suites(AssayImport *import, const AssayImportFile *files, size_t n_files,
                          G_GNUC_UNUSED const AssayImportOptions *options, G_GNUC_UNUSED GError **error) {
    const bool has_tables = import->project->tables->len > 0;
    const guint first_rule = import->project->rules->len;

    for (size_t f = 0; f < n_files; f++) {
        const json_t *suite = files[f].json;
        const json_t *expectations = expectations_of(suite);
        const char *own_name =
            assay_json_text(suite, json_object_get(suite, "name") ? "name" : "expectation_suite_name");
        g_autofree char *name = own_name ? g_strdup(own_name) : assay_file_title(files[f].name);
        json_auto_t *columns = assay_suite_guess_columns(expectations);
        const AssayTable *found = has_tables ? find_table(import->project, name, columns)
                                             : assay_project_find_table(import->project, name, NULL, NULL);
        const Reader reader = {import, suite, found ? found : make_table(import, name, columns)};
        for (size_t e = 0; e < json_array_size(expectations); e++)
            read_expectation(&reader, json_array_get(expectations, e));
    }

    g_autoptr(AssayConditionMaker) maker = assay_condition_maker_new(import->project);
    for (guint r = first_rule; r < import->project->rules->len; r++) {
        if (json_object_get(assay_project_rule(import->project, r)->with, "row_condition"))
            apply_row_condition(maker, import->project->rules->pdata[r]);
    }
    return true;
}

const AssayImporter assay_suite_importer = {N_("a suite of Great Expectations"), is_suite, import_suites,
                                            ASSAY_IMPORT_RULES};
