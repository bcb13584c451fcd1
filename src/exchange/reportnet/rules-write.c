/* Reportnet does not make automatic rules anew when it imports, so every rule is written out. */
#include "base/names.h"
#include "engine/expect/catalogue.h"
#include "exchange/reportnet/term.h"
#include "exchange/reportnet/writing.h"
#include "model/automatic.h"

#define SQL_CONDITION \
    "isSQLSentenceWithCode(this.datasetId.id, '%s', this.records.size > 0 && this.records.get(0) != null && " \
    "this.records.get(0).dataProviderCode != null ? this.records.get(0).dataProviderCode : 'XX')"

typedef struct {
    const AssayLayout *layout;
    const AssayRule *rule;
    const AssayTable *table;
    const AssayField *field;
    AssayDataset *dataset;
    const char *id;
    json_t *json;
    GHashTable *guards; /* the rules that only predict what Reportnet does by itself */
} Writing;

#define LOSE(writing, ...) assay_losses_add((writing)->layout->losses, (writing)->rule->code, __VA_ARGS__)

static void set(const Writing *writing, const char *key, json_t *value) {
    json_object_set_new(writing->json, key, value);
}

static void set_subject(const Writing *writing, AssayReach reach) {
    static const char *const types[ASSAY_N_REACHES] = {"FIELD", "RECORD", "TABLE"};
    const void *const subjects[ASSAY_N_REACHES] = {writing->field, writing->table->fields, writing->table};

    set(writing, "type", json_string(types[reach]));
    set(writing, "referenceId", assay_layout_id_object(writing->layout, subjects[reach]));
}

/* Reportnet would leave a parameter out of a message, so its default takes its place. A field of that name hides it. */
static char *fill_in_message(const Writing *writing, const char *message) {
    const AssayProject *project = writing->layout->project;
    GString *filled = g_string_new(NULL);
    size_t copied = 0;

    for (size_t start = 0, end = 0, place = 0; assay_find_placeholder(message, &start, &end); start = end) {
        g_autofree char *name = assay_placeholder_name(message, start, end);
        if (assay_reportnet_has_parameter(name) || assay_table_find_field(writing->table, name, &place, NULL) ||
            !assay_project_find_parameter(project, name, &place) ||
            !assay_project_parameter(project, place)->default_value)
            continue;
        assay_text_append(filled, (AssayText){message + copied, start - copied});
        g_string_append(filled, assay_project_parameter(project, place)->default_value);
        copied = end;
    }
    return g_string_free(g_string_append(filled, message + copied), FALSE);
}

/* They stand where the rule has none of its own. */
static void set_words(const Writing *writing, const char *name, const char *description, const char *message) {
    const AssayRule *rule = writing->rule;
    g_autofree char *filled = fill_in_message(writing, rule->message ? rule->message : message);

    set(writing, "ruleName", json_string(rule->name ? rule->name : name));
    set(writing, "description", json_string(rule->description ? rule->description : description));
    set(writing, "thenCondition", json_pack("[ss]", filled, assay_level_name(rule->level)));
}

static void set_automatic(const Writing *writing, AssayRuleKind kind, const char *type, const char *message) {
    const AssayReportnetRule *words = assay_reportnet_rule(kind);
    g_autofree char *name = g_strconcat(words->name, type, NULL);
    g_autofree char *description = g_strconcat(assay_text(words->description).data, type, NULL);

    set_subject(writing,
                kind == ASSAY_RULE_REQUIRED || kind == ASSAY_RULE_TYPE ? ASSAY_REACH_FIELD : ASSAY_REACH_TABLE);
    set_words(writing, name, description, message ? message : assay_text(words->message).data);
    set(writing, "automatic", json_true());
    set(writing, "automaticType", json_string(words->automatic_type));
}

static bool write_type(const Writing *writing) {
    const AssayField *field = writing->field;
    const AssayReportnetType *type = assay_reportnet_type(field->type);
    const bool is_geometry = assay_field_type_info(field->type)->is_geometry;
    g_autofree char *items = field->items ? g_strjoinv("; ", field->items) : g_strdup("");

    if (!type->function) {
        if (writing->rule->enabled)
            LOSE(writing, _("Reportnet has no rule about an attachment’s name."));
        return false;
    }
    set_automatic(writing, ASSAY_RULE_TYPE, type->shown ? type->shown : type->name, type->message);
    set(writing, "whenCondition",
        assay_field_type_has_key(field->type, "items")
            ? json_sprintf("%s(value,'[%s]')", type->function, items)
            : json_sprintf(is_geometry ? "%s(this)" : "%s(value)", type->function));
    if (is_geometry) {
        json_t *second = json_deep_copy(writing->json);
        json_object_update_new(second,
                               json_pack("{so so ss s[ss]}", "ruleId", assay_layout_id_object(writing->layout, second),
                                         "shortCode", json_sprintf("%s-srid", writing->rule->code), "whenCondition",
                                         "checkEPSGSRID(this)", "thenCondition", "Unsupported SRID",
                                         assay_level_name(writing->rule->level)));
        json_array_append(writing->dataset->rules, writing->json);
        json_array_append_new(writing->dataset->rules, second);
        LOSE(writing, _("The check that a geometry is valid is not exported. Reportnet makes it anew if the field’s "
                        "type is set there."));
    }
    return !is_geometry;
}

static bool write_link(const Writing *writing) {
    const bool is_completeness = writing->rule->kind == ASSAY_RULE_COMPLETENESS;
    AssayFieldRef parent;

    if (!assay_layout_follow(writing->layout, writing->table, writing->field, &parent)) {
        LOSE(writing, _("Its link is not exported."));
        return false;
    }
    set_automatic(writing, writing->rule->kind, is_completeness ? "" : "LINK", NULL);
    set(writing, "referenceFieldSchemaPKId", assay_layout_id_object(writing->layout, writing->field));
    set(writing, "whenCondition",
        json_sprintf("isfieldFK(datasetId,'%s','%s',%s)", assay_layout_id(writing->layout, writing->field), writing->id,
                     is_completeness ? "true" : "false"));
    return true;
}

static bool refuse_invalid(const Writing *writing) {
    LOSE(writing, _("It is invalid, and is not exported."));
    return false;
}

static bool write_unique(const Writing *writing) {
    const AssayLayout *layout = writing->layout;
    g_auto(GStrv) key = writing->rule->kind == ASSAY_RULE_KEY ? assay_table_key_names(writing->table) : NULL;
    g_autoptr(GPtrArray) fields = assay_table_find_fields(writing->table, key ? key : writing->rule->unique);
    g_autoptr(GString) sentence = g_string_new(NULL);

    if (!fields)
        return refuse_invalid(writing);

    json_t *ids = json_array();
    for (guint f = 0; f < fields->len; f++) {
        json_array_append_new(ids, assay_layout_id_object(layout, fields->pdata[f]));
        g_string_append(g_string_append(sentence, f == 0                ? ""
                                                  : f + 1 < fields->len ? ", "
                                                                        : " and "),
                        ((const AssayField *)fields->pdata[f])->name);
    }
    g_string_append(sentence, fields->len > 1 ? " are uniques within table" : " is unique within table");

    g_autofree char *description = g_strconcat("Checks if ", sentence->str, NULL);
    g_autofree char *message = g_strconcat("Uniqueness and multiplicity constraints - The field",
                                           fields->len > 1 ? "s " : " ", sentence->str, NULL);
    set_automatic(writing, ASSAY_RULE_KEY, "", NULL);
    set_words(writing, assay_reportnet_rule(ASSAY_RULE_KEY)->name, description, message);
    set(writing, "referenceFieldSchemaPKId", assay_layout_id_object(layout, writing->table));
    set(writing, "uniqueConstraintId", assay_layout_id_object(layout, ids));
    set(writing, "whenCondition",
        json_sprintf("isUniqueConstraint('%s','%s')", assay_layout_id(layout, ids), writing->id));
    json_array_append_new(writing->dataset->uniques,
                          json_pack("{so so so so}", "uniqueId", assay_layout_id_object(layout, ids), "datasetSchemaId",
                                    assay_layout_id_object(layout, writing->dataset), "tableSchemaId",
                                    assay_layout_id_object(layout, writing->table), "fieldSchemaIds", ids));
    return true;
}

static json_t *list_ids(const AssayLayout *layout, const GPtrArray *fields) {
    json_t *ids = json_array();

    for (guint f = 0; f < fields->len; f++)
        json_array_append_new(ids, json_string(assay_layout_id(layout, fields->pdata[f])));
    return ids;
}

static bool write_comparison(const Writing *writing) {
    const AssayLayout *layout = writing->layout;
    const AssayComparison *comparison = writing->rule->compare;
    const AssayTable *other = assay_project_find_table(layout->project, comparison->table, writing->table, NULL);
    g_autoptr(GPtrArray) own = assay_table_find_fields(writing->table, comparison->fields.keys);
    g_autoptr(GPtrArray) theirs = assay_table_find_fields(other, comparison->fields.values);
    const char *id = assay_layout_id(layout, comparison);

    if (!own || !theirs || !g_hash_table_contains(layout->dataset_of, other))
        return refuse_invalid(writing);
    set_subject(writing, ASSAY_REACH_TABLE);
    set(writing, "integrityConstraintId", assay_layout_id_object(layout, comparison));
    set(writing, "whenCondition", json_sprintf("checkIntegrityConstraint(this.datasetId,'%s','%s')", id, writing->id));
    json_array_append_new(writing->dataset->comparisons,
                          json_pack("{ss ss ss ss so so sb}", "id", id, "ruleId", writing->id, "originDatasetSchemaId",
                                    assay_layout_id(layout, writing->dataset), "referencedDatasetSchemaId",
                                    assay_layout_id(layout, g_hash_table_lookup(layout->dataset_of, other)),
                                    "originFields", list_ids(layout, own), "referencedFields", list_ids(layout, theirs),
                                    "isDoubleReferenced", comparison->both_ways));
    return true;
}

static void set_sql(const Writing *writing, AssayReach reach, const char *sql) {
    set_subject(writing, reach);
    set(writing, "sqlSentence", json_string(sql));
    set(writing, "whenCondition", json_sprintf(SQL_CONDITION, writing->id));
    if (g_regex_match_simple("DELETE|INSERT|DROP|UPDATE|TRUNCATE|;\\s*\\S", sql, 0, 0))
        LOSE(writing, _("Reportnet refuses SQL that holds a semicolon, or DELETE, INSERT, DROP, UPDATE or TRUNCATE in "
                        "capitals."));
}

static bool write_sql(const Writing *writing) {
    const AssayRespeltQuery query = assay_layout_respell_query(writing->layout, writing->rule);
    g_autofree char *sql = query.sql;
    const bool is_ours = writing->layout->project->profile == ASSAY_PROFILE_STANDARD;

    set_sql(writing,
            writing->field && (query.gives_cells || !is_ours)                              ? ASSAY_REACH_FIELD
            : !writing->rule->table_constraint && (query.gives_records || !query.is_valid) ? ASSAY_REACH_ROW
                                                                                           : ASSAY_REACH_TABLE,
            sql);
    if (!query.is_valid)
        LOSE(writing, _("Assay finds its SQL invalid, and exports it as it is."));
    else if (is_ours)
        LOSE(writing, _("Only the names in its SQL are translated. Try it in Reportnet."));
    return true;
}

/* Where Reportnet would raise a blocker for an empty date, the project must have asked for that. */
static bool claim_guard(const Writing *writing, const AssayTerm *term) {
    g_autoptr(AssayRule) guard = assay_term_make_guard(term, writing->rule);
    const AssayProject *project = writing->layout->project;

    for (guint r = 0; guard && r < project->rules->len; r++) {
        const AssayRule *rule = assay_project_rule(project, r);
        if (g_strcmp0(rule->code, guard->code) == 0 && g_strcmp0(rule->check, guard->check) == 0 &&
            assay_rule_table(rule, project) == writing->table) {
            g_hash_table_add(writing->guards, project->rules->pdata[r]);
            return true;
        }
    }
    return guard == NULL;
}

/* Reportnet takes these for the cell and for a field. */
static bool has_mistakable_text(const AssayTerm *term) {
    return term && (has_mistakable_text(term->args[0]) || has_mistakable_text(term->args[1]) ||
                    (term->literal && g_regex_match_simple("^(VALUE|[0-9a-f]{24})$", term->literal, 0, 0)));
}

static void give_ids(const AssayLayout *layout, const AssayTerm *term) {
    if (term->field)
        assay_layout_id(layout, term->field);
    if (term->other)
        assay_layout_id(layout, term->other);
    for (size_t a = 0; a < G_N_ELEMENTS(term->args) && term->args[a]; a++)
        give_ids(layout, term->args[a]);
}

static void set_term(const Writing *writing, const AssayTerm *term) {
    const bool is_of_field = writing->field && assay_term_fits_field(term, writing->field);
    g_autofree char *message = fill_in_message(writing, assay_rule_message(writing->rule, writing->field));

    give_ids(writing->layout, term);
    g_autofree char *condition = assay_term_write(term, is_of_field ? NULL : writing->layout->ids);
    g_autofree char *shown = assay_term_show(term);
    set_subject(writing, is_of_field ? ASSAY_REACH_FIELD : ASSAY_REACH_ROW);
    set(writing, "whenCondition", json_string(condition));
    set(writing, "expressionText", json_string(shown));
    if (writing->rule->field && !is_of_field)
        LOSE(writing, _("Its findings will be on the row, not on “%s”."), writing->rule->field);
    if (assay_has_placeholder(message))
        LOSE(writing, _("Reportnet’s builder fills no values into a message."));
}

static void note_datetime(const AssayExpr *expr, void *is_compared) {
    for (size_t i = 0; i < expr->n_args && !assay_expr_is_call(expr, ASSAY_OP_IS_NULL); i++)
        *(bool *)is_compared |= expr->args[i]->kind == ASSAY_EXPR_FIELD && expr->args[i]->type == ASSAY_TYPE_DATETIME;
}

static bool reads_datetime(const AssayConditions *conditions) {
    bool is_compared = false;

    if (conditions->when)
        assay_expr_walk(conditions->when, note_datetime, &is_compared);
    assay_expr_walk(conditions->check, note_datetime, &is_compared);
    return is_compared;
}

static bool write_conditions(const Writing *writing) {
    g_auto(AssayConditions) conditions = {0};
    g_autofree char *lack = NULL;

    if (!assay_conditions_of_rule(writing->layout->maker, writing->rule, &conditions)) {
        if (writing->rule->kind == ASSAY_RULE_CHECK)
            return refuse_invalid(writing);
        LOSE(writing, _("Reportnet has no rule of this kind."));
        return false;
    }

    /* The builder lets a time with a fraction or an offset pass, as conditions do in Reportnet's profiles alone. SQL
     * compares it. */
    const bool has_time = reads_datetime(&conditions);
    const bool is_ours = writing->layout->project->profile == ASSAY_PROFILE_STANDARD;
    g_autoptr(AssayTerm) term =
        has_time && is_ours ? NULL : assay_term_of_conditions(conditions.when, conditions.check, writing->table);
    if (term && !has_mistakable_text(term) && claim_guard(writing, term)) {
        set_term(writing, term);
        return true;
    }

    g_autofree char *sql = assay_layout_write_query(writing->layout, writing->rule, &conditions, &lack);
    if (sql)
        set_sql(writing, writing->field ? ASSAY_REACH_FIELD : ASSAY_REACH_ROW, sql);
    else
        LOSE(writing, _("It is not exported, since Reportnet has nothing for %s."), lack);
    if (sql && has_time && !is_ours)
        LOSE(writing, _("It becomes SQL, which also compares a time with a fraction or an offset. The condition lets "
                        "such a time pass."));
    return sql != NULL;
}

/* Whether the rule is still to be added. */
static bool write_body(const Writing *writing) {
    const AssayRuleKind kind = writing->rule->kind;

    if (assay_rule_is_automatic(writing->rule) &&
        !assay_schema_makes_rule(writing->table, kind == ASSAY_RULE_KEY ? NULL : writing->field, kind))
        return refuse_invalid(writing);
    switch (kind) {
    case ASSAY_RULE_REQUIRED:
    case ASSAY_RULE_MANDATORY:
        set_automatic(writing, kind, "", NULL);
        set(writing, "whenCondition",
            json_string(!writing->field                             ? "isTableEmpty(this)"
                        : writing->field->type == ASSAY_FIELD_POINT ? "isBlankPoint(this)"
                                                                    : "isBlank(value)"));
        return true;
    case ASSAY_RULE_TYPE:
        return write_type(writing);
    case ASSAY_RULE_LINK:
    case ASSAY_RULE_COMPLETENESS:
        return write_link(writing);
    case ASSAY_RULE_KEY:
    case ASSAY_RULE_UNIQUE:
        return write_unique(writing);
    case ASSAY_RULE_COMPARE:
        return write_comparison(writing);
    case ASSAY_RULE_SQL:
        return write_sql(writing);
    default:
        return write_conditions(writing);
    }
}

static void write_rule(const AssayLayout *layout, const AssayRule *rule, GHashTable *guards) {
    const AssayTable *table = assay_rule_table(rule, layout->project);
    json_auto_t *json =
        json_pack("{so ss sb sb sb sn sn sn sn sn sn sn}", "ruleId", assay_layout_id_object(layout, rule), "shortCode",
                  rule->code, "enabled", rule->enabled, "verified", true, "automatic", false, "automaticType",
                  "referenceFieldSchemaPKId", "uniqueConstraintId", "integrityConstraintId", "sqlSentence",
                  "expressionText", "activationGroup");
    const Writing writing = {layout,
                             rule,
                             table,
                             assay_rule_field(rule, table),
                             g_hash_table_lookup(layout->dataset_of, table),
                             assay_layout_id(layout, rule),
                             json,
                             guards};
    g_autofree char *sentence =
        rule->kind == ASSAY_RULE_EXPECT && !rule->name ? assay_expectation_sentence(rule) : NULL;

    if (!writing.dataset) {
        LOSE(&writing, _("It is about no table of the export."));
        return;
    }
    set_words(&writing, sentence ? sentence : assay_rule_name(rule), "",
              sentence ? sentence : assay_rule_message(rule, writing.field));
    if (write_body(&writing))
        json_array_append(writing.dataset->rules, json);
}

void assay_layout_write_rules(const AssayLayout *layout) {
    g_autoptr(GHashTable) guards = g_hash_table_new(NULL, NULL);
    size_t n_comparisons = 0;

    for (guint r = 0; r < layout->project->rules->len; r++) {
        if (!g_hash_table_contains(guards, assay_project_rule(layout->project, r)))
            write_rule(layout, assay_project_rule(layout->project, r), guards);
    }
    for (guint d = 0; d < layout->datasets->len; d++)
        n_comparisons += json_array_size(((const AssayDataset *)layout->datasets->pdata[d])->comparisons);
    if (n_comparisons > 1)
        assay_losses_add(layout->losses, _("Project"),
                         _("Reportnet’s import gives every comparison of datasets the fields of the last one. Set them "
                           "again there."));
}
