/* Brings a QC list into a project: known rules take its words and settings, and the others are added. */
#include "exchange/reportnet/qc-list.h"
#include "model/automatic.h"
#include "model/edit.h"
#include "model/rule-text.h"

static const char *const headers[ASSAY_N_QC_COLUMNS] = {"Table",          "Field",         "Code",       "QC Name",
                                                        "QC Description", "Message",       "Expression", "Type of QC",
                                                        "Level Error",    "Creation Mode", "Status",     "Valid"};

typedef struct {
    AssayImport *import;
    const AssayProject *base;
    GHashTable *claimed; /* the ids of the rules that a line is about */
    GHashTable *automatic;
    GHashTable *places; /* plus one, by the ids of the rules that the draft had at the start */
} Reader;

static GHashTable *place_rules(const AssayProject *project) {
    GHashTable *places = g_hash_table_new(NULL, NULL);

    for (guint r = 0; project && r < project->rules->len; r++)
        g_hash_table_insert(places, GUINT_TO_POINTER(assay_project_rule(project, r)->item.id), GUINT_TO_POINTER(r + 1));
    return places;
}

/* NULL for the id 0. */
static AssayRule *edit_rule(const Reader *reader, AssayId id) {
    const guint place = GPOINTER_TO_UINT(g_hash_table_lookup(reader->places, GUINT_TO_POINTER(id)));
    AssayProject *draft = reader->import->project;

    if (place == 0)
        return id ? assay_draft_edit_rule(draft, id) : NULL;
    return (AssayRule *)assay_items_edit_at(draft->rules, place - 1);
}

static const AssayRule *find_automatic(const Reader *reader, AssayRuleKind kind, const AssayTable *table,
                                       const AssayField *field) {
    return edit_rule(reader,
                     GPOINTER_TO_UINT(g_hash_table_lookup(reader->automatic, assay_automatic_key(kind, table, field))));
}

static bool is_qc_list(const AssayImportFile *file) {
    return assay_file_has_column(file, "QC Name") && assay_file_has_column(file, "Expression");
}

static void add_lines(GArray *listed, const AssaySheetCells *sheet) {
    const guint first = listed->len;
    bool is_assays = false;

    for (guint l = 0; l < sheet->lines->len; l++) {
        AssayListedRule line = {0};
        for (size_t c = 0; c < ASSAY_N_QC_COLUMNS; c++)
            line.cells[c] = assay_sheet_cell(sheet, l, headers[c]);
        if (!line.cells[ASSAY_QC_LEVEL])
            line.cells[ASSAY_QC_LEVEL] = assay_sheet_cell(sheet, l, "Severity Level");
        assay_sheet_read_flag(line.cells[ASSAY_QC_MODE], &line.is_automatic);

        /* Reportnet shows no expression for an automatic rule, unless it is SQL. */
        const char *expression = assay_listed_text(&line, ASSAY_QC_EXPRESSION);
        is_assays |=
            line.is_automatic && *expression &&
            !g_regex_match_simple("\\bSELECT\\b.*\\bFROM\\b", expression, G_REGEX_CASELESS | G_REGEX_DOTALL, 0);
        g_array_append_val(listed, line);
    }
    for (guint l = first; l < listed->len; l++)
        g_array_index(listed, AssayListedRule, l).is_reportnets = !is_assays;
}

/* A text that stands for the rule's default does not become its own. */
static void take_text(char **text, const char *cell, const char *shown) {
    if (cell && assay_texts_differ(cell, shown ? shown : ""))
        assay_set_string(text, *cell ? cell : NULL);
}

static void take_settings(const Reader *reader, AssayRule *rule, const AssayListedRule *line) {
    const AssayField *field = assay_rule_field(rule, assay_rule_table(rule, reader->import->project));
    g_autofree char *message = g_strdup(assay_rule_message(rule, field));
    g_autofree char *level = g_strstrip(g_strdup(assay_listed_text(line, ASSAY_QC_LEVEL)));
    AssayLevel parsed = rule->level;
    bool is_valid = true;

    if (*assay_listed_text(line, ASSAY_QC_CODE))
        take_text(&rule->code, line->cells[ASSAY_QC_CODE], rule->code);
    take_text(&rule->name, line->cells[ASSAY_QC_NAME], assay_rule_name(rule));
    take_text(&rule->description, line->cells[ASSAY_QC_DESCRIPTION], rule->description);
    take_text(&rule->message, line->cells[ASSAY_QC_MESSAGE], message);
    if (assay_level_parse(level, &parsed))
        rule->level = parsed;
    else
        assay_import_lose(reader->import, assay_text(rule->code).data, _("“%s” is no level, so it is %s."), level,
                          assay_level_name(rule->level));
    if (!assay_sheet_read_flag(line->cells[ASSAY_QC_STATUS], &rule->enabled))
        assay_import_lose(reader->import, assay_text(rule->code).data,
                          _("Its status “%s” is neither true nor false, and was passed over."),
                          line->cells[ASSAY_QC_STATUS]);
    assay_sheet_read_flag(line->cells[ASSAY_QC_VALID], &is_valid);

    /* In Assay's own list, an invalid rule is to keep the verdict incomplete. */
    const AssayRule *before = reader->base && !is_valid ? assay_project_get_rule(reader->base, rule->item.id) : NULL;
    if (line->is_reportnets && !is_valid && rule->enabled &&
        reader->import->project->profile != ASSAY_PROFILE_STANDARD && !(before && before->enabled)) {
        rule->enabled = false;
        assay_import_lose(reader->import, assay_text(rule->code).data,
                          _("Reportnet found it not valid and does not run it, so it is disabled."));
    }
}

static void update_rule(const Reader *reader, const AssayListedRule *line) {
    AssayProject *draft = reader->import->project;
    AssayRule *rule = edit_rule(reader, line->rule);
    g_autofree char *expression = assay_rule_expression(rule, assay_rule_table(rule, draft));
    const bool is_changed = *assay_listed_text(line, ASSAY_QC_EXPRESSION) &&
                            assay_texts_differ(line->cells[ASSAY_QC_EXPRESSION], assay_text(expression).data);

    take_settings(reader, rule, line);
    if (is_changed && !assay_rule_is_automatic(rule) && !line->is_automatic)
        assay_read_listed_expression(reader->import, rule, line);
    else if (is_changed && !line->is_reportnets)
        assay_import_lose(reader->import, rule->table,
                          _("Rule %s follows from the schema, so its expression stays as it is."), rule->code);
}

static AssayRule *add_rule(const Reader *reader, AssayRuleKind kind, const AssayListedRule *line) {
    const char *table = assay_listed_text(line, ASSAY_QC_TABLE);
    const char *field = assay_listed_text(line, ASSAY_QC_FIELD);
    AssayRule *rule = assay_rule_new(kind, *table ? table : NULL, *field && kind != ASSAY_RULE_UNIQUE ? field : NULL);

    g_ptr_array_add(reader->import->project->rules, rule);
    g_hash_table_add(reader->claimed, GUINT_TO_POINTER(rule->item.id));
    take_settings(reader, rule, line);
    return rule;
}

/* The list does not name the link that a completeness rule is about. */
static AssayField *find_only_link(AssayTable *table) {
    const char *names[2] = {0}; /* of any link, and of one with that rule */
    unsigned counts[2] = {0};

    for (guint f = 0; f < table->fields->len; f++) {
        const AssayField *field = assay_table_field(table, f);
        for (int has_rule = 0; field->link && has_rule <= field->link->all_used; has_rule++) {
            names[has_rule] = field->name;
            counts[has_rule]++;
        }
    }
    return assay_import_edit_field(table, counts[1] == 1 ? names[1] : counts[0] == 1 ? names[0] : NULL);
}

/* The rule of this code that the project has had all along, or NULL. */
static const AssayRule *find_by_code(const Reader *reader, const AssayListedRule *line, const AssayTable *table,
                                     AssayRuleKind kind) {
    const AssayProject *draft = reader->import->project;

    for (guint r = 0; r < draft->rules->len; r++) {
        const AssayRule *rule = assay_project_rule(draft, r);
        if ((rule->kind == ASSAY_RULE_UNIQUE ? ASSAY_RULE_KEY : rule->kind) == kind && !rule->code_is_derived &&
            g_strcmp0(rule->code, line->cells[ASSAY_QC_CODE]) == 0 && assay_rule_table(rule, draft) == table)
            return rule;
    }
    return NULL;
}

static void claim(const Reader *reader, AssayListedRule *line, const AssayRule *rule) {
    if (g_hash_table_add(reader->claimed, GUINT_TO_POINTER(rule->item.id))) {
        line->rule = rule->item.id;
        update_rule(reader, line);
        return;
    }

    g_autoptr(AssayRule) other = assay_rule_new(rule->kind, rule->table, rule->field);
    take_settings(reader, other, line);
    assay_reportnet_fold(reader->import, edit_rule(reader, rule->item.id), other);
}

static void read_unique(const Reader *reader, AssayListedRule *line, const AssayTable *table) {
    const AssayProject *draft = reader->import->project;
    g_autoptr(AssayRule) wanted = assay_rule_new(ASSAY_RULE_UNIQUE, line->cells[ASSAY_QC_TABLE], NULL);

    for (AssayQcColumn column = ASSAY_QC_DESCRIPTION; column <= ASSAY_QC_MESSAGE && !wanted->unique; column++)
        wanted->unique = assay_reportnet_unique_fields(table, line->cells[column]);

    const AssayRule *known = !wanted->unique ? find_by_code(reader, line, table, ASSAY_RULE_KEY)
                             : assay_reportnet_is_key(table, wanted->unique)
                                 ? find_automatic(reader, ASSAY_RULE_KEY, table, NULL)
                                 : assay_project_find_same_unique(draft, wanted);
    if (known)
        claim(reader, line, known);
    else if (wanted->unique)
        add_rule(reader, ASSAY_RULE_UNIQUE, line)->unique = g_steal_pointer(&wanted->unique);
    else
        assay_import_give_up(add_rule(reader, ASSAY_RULE_CHECK, line), "",
                             _("The files do not say which fields must be unique."));
}

static void read_automatic(const Reader *reader, AssayListedRule *line) {
    AssayProject *draft = reader->import->project;
    const AssayTable *found = assay_project_find_table(draft, assay_listed_text(line, ASSAY_QC_TABLE), NULL, NULL);
    AssayTable *table = found ? assay_draft_edit_table(draft, found->item.id) : NULL;
    AssayRuleKind kind = ASSAY_RULE_CHECK;

    if (table && assay_classify_listed(line, &kind) && kind == ASSAY_RULE_KEY) {
        read_unique(reader, line, table);
        return;
    }

    AssayField *field =
        table && kind != ASSAY_RULE_MANDATORY ? assay_import_edit_field(table, line->cells[ASSAY_QC_FIELD]) : NULL;
    const AssayRule *known = kind == ASSAY_RULE_COMPLETENESS && !field ? find_by_code(reader, line, table, kind) : NULL;
    if (kind == ASSAY_RULE_COMPLETENESS && !field && !known)
        field = find_only_link(table);
    if (!known && table && assay_reportnet_call_for(kind, table, field)) {
        known = find_automatic(reader, kind, table, field);
        known = known ? known : assay_import_add_rule(reader->import, kind, table, field);
        g_hash_table_insert(reader->automatic, assay_automatic_key(kind, table, field),
                            GUINT_TO_POINTER(known->item.id));
    }
    if (known)
        claim(reader, line, known);
    else
        assay_import_give_up(add_rule(reader, ASSAY_RULE_CHECK, line), assay_listed_text(line, ASSAY_QC_EXPRESSION),
                             _("It is an automatic rule that fits nothing in the schema."));
}

static void add_manual_rule(const Reader *reader, const AssayListedRule *line) {
    AssayRule *rule = add_rule(reader, ASSAY_RULE_CHECK, line);

    assay_read_listed_expression(reader->import, rule, line);
    g_clear_pointer(&rule->name, g_free); /* only now are its default words known */
    g_clear_pointer(&rule->message, g_free);
    take_text(&rule->name, line->cells[ASSAY_QC_NAME], assay_rule_name(rule));
    take_text(&rule->message, line->cells[ASSAY_QC_MESSAGE], assay_rule_message(rule, NULL));
}

static void read_line(const Reader *reader, AssayListedRule *line) {
    if (line->is_ambiguous)
        assay_import_lose(reader->import, assay_listed_text(line, ASSAY_QC_TABLE),
                          _("It is not clear which of several rules %s the line “%s” is about, so it was passed over."),
                          assay_listed_text(line, ASSAY_QC_CODE), assay_listed_text(line, ASSAY_QC_NAME));
    else if (line->rule)
        update_rule(reader, line);
    else if (line->is_automatic)
        read_automatic(reader, line);
    else
        add_manual_rule(reader, line);
}

/* Of a table that is new, Reportnet's list has all the rules that run. A project's own rules stay as they are. */
static void settle_unlisted(const Reader *reader, const GArray *listed) {
    AssayProject *draft = reader->import->project;
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) in_base = place_rules(reader->base);

    for (guint l = 0; l < listed->len; l++) {
        const AssayListedRule *line = &g_array_index(listed, AssayListedRule, l);
        const AssayTable *table = assay_project_find_table(draft, assay_listed_text(line, ASSAY_QC_TABLE), NULL, NULL);
        if (table && line->is_reportnets && line->is_automatic &&
            !(reader->base && assay_project_get_table(reader->base, table->item.id)))
            g_hash_table_add(covered, (AssayTable *)table);
    }
    for (guint r = draft->rules->len; r-- > 0;) {
        const AssayRule *rule = assay_project_rule(draft, r);
        if (!rule->is_implied || g_hash_table_contains(reader->claimed, GUINT_TO_POINTER(rule->item.id)))
            continue;
        if (!g_hash_table_contains(in_base, GUINT_TO_POINTER(rule->item.id)))
            g_ptr_array_remove_index(draft->rules, r); /* it comes back with a code that the list does not use */
    }

    g_autoptr(GHashTable) automatic = assay_reportnet_index_automatic(draft);
    for (guint t = 0; t < draft->tables->len; t++) {
        if (g_hash_table_contains(covered, assay_project_table(draft, t)))
            assay_reportnet_disable_unlisted(reader->import, assay_project_table(draft, t), automatic);
    }
}

static bool import_lists(AssayImport *import, const AssayImportFile *files, size_t n_files,
                         const AssayImportOptions *options, GError **error) {
    if (import->project->tables->len == 0)
        return ASSAY_FAIL(
            error, ASSAY_ERROR_READ,
            _("%s lists rules but no tables. Give the table definitions with it, or import it into a project."),
            files->name);

    g_autoptr(GPtrArray) sheets = assay_read_sheets(import, files, n_files, "QC Name", options, error);
    g_autoptr(GArray) listed = g_array_new(FALSE, FALSE, sizeof(AssayListedRule));
    g_autoptr(GHashTable) claimed = g_hash_table_new(NULL, NULL);

    if (!sheets)
        return false;
    for (guint s = 0; s < sheets->len; s++)
        add_lines(listed, sheets->pdata[s]);
    assay_project_sync_rules(import->project, ASSAY_STALE_RULES_KEEP);

    g_autoptr(GHashTable) automatic = assay_reportnet_index_automatic(import->project);
    g_autoptr(GHashTable) places = place_rules(import->project);
    const Reader reader = {import, options->base, claimed, automatic, places};
    assay_match_listed_rules(import->project, listed);
    for (guint l = 0; l < listed->len; l++)
        g_hash_table_add(claimed, GUINT_TO_POINTER(g_array_index(listed, AssayListedRule, l).rule));
    for (guint l = 0; l < listed->len; l++)
        read_line(&reader, &g_array_index(listed, AssayListedRule, l));
    settle_unlisted(&reader, listed);
    assay_reportnet_complete(import, options->base);
    return true;
}

const AssayImporter assay_qc_list_importer = {N_("a QC list"), is_qc_list, import_lists, ASSAY_IMPORT_RULES};
