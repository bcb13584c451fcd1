/* A descriptor for the clean export: its files have every field in order, in plain spellings. */
#include "base/json.h"
#include "base/output.h"
#include "exchange/conditions.h"
#include "exchange/frictionless/frictionless.h"
#include "exchange/reportnet/term.h"
#include "model/references.h"

typedef struct {
    const AssayExport *export;
    AssayReferences *references;
    AssayConditionMaker *maker;
    GHashTable *names; /* of the resources, by table */
    GHashTable *rules; /* arrays of them, by table */
    const AssayTable *table;
    json_t *schema;
    json_t *pending; /* the constraints of the rule in hand, by the name of their field */
} Writing;

/* Names may have only small letters, digits, dots, hyphens and underscores. */
static char *make_name(const char *title) {
    g_autofree char *ascii = g_str_to_ascii(title, "C");

    return g_strcanon(g_ascii_strdown(ascii, -1), G_CSET_a_2_z G_CSET_DIGITS "._-", '-');
}

static json_t *member(json_t *object, const char *key, json_t *(*make)(void)) {
    if (!json_object_get(object, key))
        json_object_set_new(object, key, make());
    return json_object_get(object, key);
}

static json_t *list_texts(const char *first, GStrv rest) {
    json_t *list = assay_json_of_texts(rest);

    if (first)
        json_array_insert_new(list, 0, json_string(first));
    return list;
}

/* As their fields spell them; NULL if one is no field. */
static json_t *list_fields(const AssayTable *table, const char *first, GStrv rest) {
    json_auto_t *names = list_texts(first, rest);

    for (size_t i = 0, place = 0; i < json_array_size(names); i++) {
        if (!assay_table_find_field(table, json_string_value(json_array_get(names, i)), &place, NULL))
            return NULL;
        json_string_set(json_array_get(names, i), assay_table_field(table, place)->name);
    }
    return json_incref(names);
}

static const AssayField *type_giver(const Writing *writing, size_t place) {
    return assay_references_cell_type_giver(writing->references,
                                            (AssayFieldRef){writing->export->project, writing->table, place});
}

static json_t *write_field(const Writing *writing, size_t place) {
    static const char *const types[] = {
        [ASSAY_TYPE_TEXT] = "string",     [ASSAY_TYPE_INTEGER] = "integer", [ASSAY_TYPE_DECIMAL] = "number",
        [ASSAY_TYPE_BOOLEAN] = "boolean", [ASSAY_TYPE_DATE] = "date",       [ASSAY_TYPE_DATETIME] = "datetime"};
    const AssayField *field = assay_table_field(writing->table, place);

    if (field->formats || field->replace.keys)
        assay_losses_add(writing->export->losses, writing->table->name,
                         _("“%s” is described as the clean export has it, without other spellings or replacements."),
                         field->name);
    return json_pack("{ss ss ss* ss*}", "name", field->name, "type",
                     types[assay_field_type_info(type_giver(writing, place)->type)->value_type], "format",
                     field->type == ASSAY_FIELD_EMAIL ? "email" : NULL, "description", field->description);
}

static json_t *descriptor_of(const Writing *writing, const char *field) {
    size_t place = 0;

    assay_table_find_field(writing->table, field, &place, NULL);
    return json_array_get(json_object_get(writing->schema, "fields"), place);
}

/* Takes over the value. A field has each constraint once. */
static bool constrain(const Writing *writing, const AssayField *field, const char *key, json_t *value) {
    json_auto_t *wanted = value;
    const json_t *before = json_object_get(json_object_get(writing->pending, field->name), key);

    if (!before)
        before = json_object_get(json_object_get(descriptor_of(writing, field->name), "constraints"), key);
    return wanted && (before ? json_equal(before, wanted)
                             : json_object_set(member(writing->pending, field->name, json_object), key, wanted) == 0);
}

static json_t *write_value(const AssayTerm *test) {
    if (test->op.type == ASSAY_TYPE_DECIMAL) {
        json_auto_t *number = json_loads(test->literal, JSON_DECODE_ANY, NULL);
        return json_is_integer(number) || test->field->type != ASSAY_FIELD_INTEGER ? json_incref(number) : NULL;
    }
    if (test->op.type == ASSAY_TYPE_DATETIME)
        return json_sprintf("%.10sT%sZ", test->literal, test->literal + strlen("YYYY-MM-DD "));
    return json_string(test->literal);
}

/* A null text fails a test that the empty text fails, unless the rule passes over it. */
static bool write_length(const Writing *writing, const AssayTerm *test, const AssayField *filled) {
    const AssayOp op = test->op.comparison;
    const json_int_t length = g_ascii_strtoll(test->literal, NULL, 10);
    const json_int_t least = length + (op == ASSAY_OP_GREATER);

    if (op == ASSAY_OP_NOT_EQUAL || test->literal[strspn(test->literal, G_CSET_DIGITS)])
        return false;
    return (op >= ASSAY_OP_GREATER ||
            constrain(writing, test->field, "maxLength", json_integer(length - (op == ASSAY_OP_LESS)))) &&
           (op == ASSAY_OP_LESS || op == ASSAY_OP_LESS_EQUAL || least == 0 ||
            (constrain(writing, test->field, "minLength", json_integer(least)) &&
             (filled == test->field || constrain(writing, test->field, "required", json_true()))));
}

static bool collect_values(const AssayTerm *term, const AssayField *field, json_t *values) {
    if (term->op.kind == ASSAY_TERM_OR)
        return collect_values(term->args[0], field, values) && collect_values(term->args[1], field, values);
    return term->op.kind == ASSAY_TERM_COMPARE && term->op.comparison == ASSAY_OP_EQUAL &&
           term->op.aspect == ASSAY_ASPECT_VALUE && term->field == field && !term->other &&
           json_array_append_new(values, write_value(term)) == 0;
}

static bool write_enum(const Writing *writing, const AssayTerm *term, const AssayField *filled) {
    const AssayTerm *first = term;
    json_auto_t *values = json_array();

    while (first->args[0])
        first = first->args[0];
    return collect_values(term, first->field, values) &&
           constrain(writing, first->field, "enum", json_incref(values)) &&
           (first->op.type != ASSAY_TYPE_TEXT || filled == first->field ||
            constrain(writing, first->field, "required", json_true()));
}

static bool write_bound(const Writing *writing, const AssayTerm *test) {
    const AssayOp op = test->op.comparison;
    const bool is_strict = op == ASSAY_OP_LESS || op == ASSAY_OP_GREATER;
    const bool is_lower = op >= ASSAY_OP_GREATER;
    json_auto_t *bound = write_value(test);

    /* Few programs know the exclusive bounds of version 2. */
    if (op == ASSAY_OP_NOT_EQUAL || !bound ||
        (is_strict &&
         (test->field->type != ASSAY_FIELD_INTEGER || llabs(json_integer_value(bound) / 2) > G_MAXINT64 / 4)))
        return false;
    return constrain(writing, test->field, is_lower ? "minimum" : "maximum",
                     is_strict ? json_integer(json_integer_value(bound) + (is_lower ? 1 : -1)) : json_incref(bound));
}

/* `filled` is a field whose nulls the rule passes over; it may then be about no other. */
static bool write_term(const Writing *writing, const AssayTerm *term, const AssayField *filled) {
    const AssayTermKind kind = term->op.kind;

    if (kind == ASSAY_TERM_AND)
        return write_term(writing, term->args[0], filled) && write_term(writing, term->args[1], filled);
    if ((kind == ASSAY_TERM_IF && term->args[0]->op.kind == ASSAY_TERM_NOT_NULL) ||
        (kind == ASSAY_TERM_OR && term->args[0]->op.kind == ASSAY_TERM_NULL))
        return assay_term_fits_field(term->args[1], term->args[0]->field) &&
               write_term(writing, term->args[1], term->args[0]->field);
    if (kind == ASSAY_TERM_NOT_NULL)
        return filled || constrain(writing, term->field, "required", json_true());
    if (term->other || assay_operator_takes_date_part(term->op))
        return false;
    if (kind == ASSAY_TERM_MATCH) /* Frictionless anchors a pattern without putting it in brackets */
        return term->op.type == ASSAY_TYPE_TEXT && !strstr(term->literal, "{%") && !strstr(term->literal, "\\p") &&
               !strstr(term->literal, "(?i") && !strstr(term->literal, "(?s") &&
               constrain(writing, term->field, "pattern",
                         json_sprintf(strchr(term->literal, '|') ? "(%s)" : "%s", term->literal));
    if (kind == ASSAY_TERM_COMPARE && term->op.aspect == ASSAY_ASPECT_LENGTH)
        return write_length(writing, term, filled);
    if (kind == ASSAY_TERM_OR || (kind == ASSAY_TERM_COMPARE && term->op.comparison == ASSAY_OP_EQUAL))
        return write_enum(writing, term, filled);
    return kind == ASSAY_TERM_COMPARE && write_bound(writing, term);
}

static bool write_conditions(const Writing *writing, const AssayRule *rule) {
    g_auto(AssayConditions) conditions = {0};
    g_autoptr(AssayTerm) term = assay_conditions_of_rule(writing->maker, rule, &conditions)
                                    ? assay_term_of_conditions(conditions.when, conditions.check, writing->table)
                                    : NULL;

    return term && write_term(writing, term, NULL);
}

static bool write_link(const Writing *writing, const AssayField *field) {
    const AssayLink *link = field->link;
    const AssayTable *parent =
        link && !link->project ? assay_project_find_table(writing->export->project, link->table, writing->table, NULL)
                               : NULL;

    if (!parent || link->multiple || link->ignore_case)
        return false;

    json_t *key = json_pack("{so s{ss so}}", "fields", list_fields(writing->table, field->name, link->conditions.keys),
                            "reference", "resource",
                            parent == writing->table ? "" : (char *)g_hash_table_lookup(writing->names, parent),
                            "fields", list_fields(parent, link->field, link->conditions.values));
    if (key && link->conditions.keys && !assay_field_is_required(field))
        assay_losses_add(writing->export->losses, writing->table->name,
                         _("Frictionless checks the link “%s” also where only its conditions have values."),
                         field->name);
    return key && json_array_append_new(member(writing->schema, "foreignKeys", json_array), key) == 0;
}

static bool write_unique(const Writing *writing, const AssayRule *rule) {
    json_auto_t *names = list_fields(writing->table, NULL, rule->unique);
    size_t place = 0;

    if (json_array_size(names) == 1 && assay_table_find_field(writing->table, rule->unique[0], &place, NULL))
        return constrain(writing, assay_table_field(writing->table, place), "unique", json_true());
    if (json_array_size(names) > 1)
        assay_losses_add(writing->export->losses, rule->code,
                         _("It is written as uniqueKeys, which only programs that know version 2 check."));
    return json_array_size(names) > 1 &&
           json_array_append(member(writing->schema, "uniqueKeys", json_array), names) == 0;
}

static bool translate_rule(const Writing *writing, const AssayRule *rule) {
    const AssayField *field = assay_rule_field(rule, writing->table);

    switch (rule->kind) {
    case ASSAY_RULE_REQUIRED:
        return field && constrain(writing, field, "required", json_true());
    case ASSAY_RULE_TYPE:
        if (field && field->type == ASSAY_FIELD_CODELIST) /* the clean export has the list's own spelling */
            return field->items && constrain(writing, field, "enum", list_texts(NULL, field->items));
        return field &&
               (field->type == ASSAY_FIELD_EMAIL || assay_field_type_info(field->type)->value_type != ASSAY_TYPE_TEXT);
    case ASSAY_RULE_KEY: {
        g_auto(GStrv) key = assay_table_key_names(writing->table);
        return key && json_object_set_new(writing->schema, "primaryKey", assay_json_of_texts(key)) == 0;
    }
    case ASSAY_RULE_LINK:
        return field && write_link(writing, field);
    case ASSAY_RULE_UNIQUE:
        return write_unique(writing, rule);
    default:
        return g_strcmp0(rule->expect, "expect_table_columns_to_match_ordered_list") == 0 ||
               write_conditions(writing, rule);
    }
}

/* All of it or none of it. */
static bool write_rule(Writing writing, const AssayRule *rule) {
    json_auto_t *pending = writing.pending = json_object();
    const char *field = NULL;
    json_t *constraints = NULL;

    if (!translate_rule(&writing, rule))
        return false;
    json_object_foreach (pending, field, constraints)
        json_object_update(member(descriptor_of(&writing, field), "constraints", json_object), constraints);
    return true;
}

static json_t *write_schema(Writing writing) {
    const GPtrArray *rules = g_hash_table_lookup(writing.rules, writing.table);

    writing.schema = json_pack("{s[]}", "fields");
    for (size_t f = 0; f < writing.table->fields->len; f++)
        json_array_append_new(json_object_get(writing.schema, "fields"), write_field(&writing, f));
    if (writing.table->null_texts)
        json_object_set_new(writing.schema, "missingValues", list_texts("", writing.table->null_texts));
    for (guint r = 0; rules && r < rules->len; r++) {
        const AssayRule *rule = rules->pdata[r];
        if (!rule->enabled || rule->level < ASSAY_LEVEL_ERROR)
            assay_losses_add(
                writing.export->losses, rule->code,
                rule->kind == ASSAY_RULE_TYPE
                    ? _("It is disabled or below an error, but Frictionless holds every cell to its field’s type.")
                    : _("It is disabled or below an error, and a constraint has no level."));
        else if (!write_rule(writing, rule))
            assay_losses_add(writing.export->losses, rule->code,
                             _("A Table Schema cannot say what this rule of “%s” does."), writing.table->name);
    }
    return writing.schema;
}

static bool is_spread(const char *key, const json_t *container, G_GNUC_UNUSED unsigned depth) {
    return json_is_object(container)
               ? g_strcmp0(key, "fields") != 0 && g_strcmp0(key, "constraints") != 0
               : json_is_object(json_array_get(container, 0)) || json_is_array(json_array_get(container, 0));
}

/* Takes over the JSON. */
static bool save(const AssayExport *export, json_t *json, GError **error) {
    g_autofree char *text = assay_json_print(json, is_spread);

    json_decref(json);
    for (guint r = 0; r < export->project->rules->len; r++) {
        if (!assay_rule_table(assay_project_rule(export->project, r), export->project))
            assay_losses_add(export->losses, assay_project_rule(export->project, r)->code,
                             _("It is about no table of the export."));
    }
    assay_losses_add(export->losses, _("Project"), _("Constraints have no codes, names, messages or levels."));
    return assay_export_save(export, assay_text(text), error);
}

static json_t *write_resource(const Writing *writing, GError **error) {
    const AssayTable *table = writing->table;
    g_autofree char *label = assay_project_table_label(writing->export->project, table);
    g_autofree char *path = assay_file_name_of(label, ".csv");
    json_t *rows = assay_table_takes_data(table) ? NULL : assay_export_rows(writing->export, table, error);
    json_t *header = json_array();

    for (guint f = 0; f < table->fields->len; f++)
        json_array_append_new(header, json_string(assay_table_field(table, f)->name));
    json_array_insert_new(rows, 0, header); /* no export of data has a reference table, so its rows stand here */
    if (!assay_table_takes_data(table) && !rows)
        return NULL;
    if (assay_table_takes_data(table) && (assay_table_is_prefilled(table) || table->fixed_rows))
        assay_losses_add(writing->export->losses, table->name, _("A resource has no prefilled or fixed rows."));
    return json_pack("{ss ss ss* ss* ss* so so*}", "name", g_hash_table_lookup(writing->names, table), "profile",
                     "tabular-data-resource", "description", table->description, "path", rows ? NULL : path, "format",
                     rows ? NULL : "csv", "schema", write_schema(*writing), "data", rows);
}

static GHashTable *name_resources(const AssayProject *project) {
    GHashTable *names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint t = 0; t < project->tables->len; t++) {
        g_autofree char *label = assay_project_table_label(project, assay_project_table(project, t));
        g_autofree char *plain = make_name(label);
        char *name = g_hash_table_contains(taken, plain) ? g_strdup_printf("%s-%u", plain, t + 1) : g_strdup(plain);
        g_hash_table_add(taken, name);
        g_hash_table_insert(names, project->tables->pdata[t], name);
    }
    return names;
}

static Writing start_writing(const AssayExport *export) {
    const AssayProject *project = export->project;
    GHashTable *rules = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);

    for (guint r = 0; r < project->rules->len; r++) {
        const AssayTable *table = assay_rule_table(assay_project_rule(project, r), project);
        if (!g_hash_table_contains(rules, table))
            g_hash_table_insert(rules, (AssayTable *)table, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(rules, table), project->rules->pdata[r]);
    }
    return (Writing){export, assay_references_new(), assay_condition_maker_new(project), name_resources(project),
                     rules};
}

static void clear_writing(Writing *writing) {
    assay_references_free(writing->references);
    assay_condition_maker_free(writing->maker);
    g_hash_table_unref(writing->names);
    g_hash_table_unref(writing->rules);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writing, clear_writing)

bool assay_export_data_package(const AssayExport *export, GError **error) {
    const AssayProject *project = export->project;
    g_auto(Writing) writing = start_writing(export);
    g_autofree char *name = make_name(project->name && *project->name ? project->name : "package");
    json_auto_t *resources = json_array();

    if (project->tables->len == 0)
        return ASSAY_FAIL(error, ASSAY_ERROR_WRITE, _("The project has no tables."));
    for (guint t = 0; t < project->tables->len; t++) {
        writing.table = assay_project_table(project, t);
        if (json_array_append_new(resources, write_resource(&writing, error)) != 0)
            return false;
    }
    return save(export,
                json_pack("{ss ss* ss* sO}", "name", name, "title", project->name, "description", project->description,
                          "resources", resources),
                error);
}

bool assay_export_table_schema(const AssayExport *export, GError **error) {
    g_auto(Writing) writing = start_writing(export);

    if (export->project->tables->len != 1)
        return ASSAY_FAIL(error, ASSAY_ERROR_WRITE,
                          _("A Table Schema describes exactly one table. Export this project as a Data Package."));
    writing.table = assay_project_table(export->project, 0);
    return save(export, write_schema(writing), error);
}
