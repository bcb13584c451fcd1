/* Tables that rules need and Reportnet's files do not hold. They are added without data, so that their rules wait
 * for a file. */
#include "base/names.h"
#include "exchange/reportnet/reading.h"
#include "model/catalog.h"

#define REFERENCE_DATASET "Reference"

AssayTable *assay_reportnet_add_reference(AssayImport *import, const char *dataset, const char *name, const char *key) {
    /* Files go to tables by name, and only SQL fixes the name. */
    g_autofree char *free_name = dataset ? g_strdup(name) : assay_items_free_name(import->project->tables, name);
    AssayTable *table = assay_import_add_table(import, dataset ? dataset : REFERENCE_DATASET, free_name);
    table->read_only = true;
    if (!key) {
        assay_import_lose(import, table->name,
                          _("This reference table is not in the files. Until it is given a file, the rules that need "
                            "it are not run."));
        return table;
    }

    AssayField *field = assay_import_add_field(table, key);
    field->pk = true;
    assay_import_add_rule(import, ASSAY_RULE_KEY, table, NULL)->enabled = false;
    assay_import_add_rule(import, ASSAY_RULE_REQUIRED, table, field)->enabled = false;
    assay_import_lose(import, table->name,
                      _("This reference table is not in the files. Until it is given a file with a column “%s”, the "
                        "links to it are not checked."),
                      key);
    return table;
}

static void add_parameters(AssayImport *import, const char *text) {
    for (size_t start = 0, end = 0; text && assay_find_placeholder(text, &start, &end); start = end) {
        g_autofree char *name = assay_placeholder_name(text, start, end);
        AssayParameter *parameter =
            assay_reportnet_has_parameter(name) ? assay_import_add_parameter(import, name) : NULL;
        if (!parameter || parameter->description || parameter->default_value)
            continue;
        parameter->description = g_strdup(_("The reporter’s code, such as DK"));
        assay_import_lose(
            import, name,
            _("Reportnet fills in the reporter’s code. Here it is a parameter, which each run must set."));
    }
}

/* The N of dataset_N before a table's name, or ASSAY_NO_LIMIT. */
static int dataset_number(const AssayFrom *from) {
    const size_t length = strlen(ASSAY_DATASET_PREFIX);
    guint64 number = 0;

    return from->kind == ASSAY_FROM_TABLE && from->schema &&
                   g_ascii_strncasecmp(from->schema, ASSAY_DATASET_PREFIX, length) == 0 &&
                   g_ascii_string_to_unsigned(from->schema + length, 10, 0, G_MAXINT, &number, NULL)
               ? (int)number
               : ASSAY_NO_LIMIT;
}

/* A list of rules does not give its dataset's number, but a rule that reads its own table does. */
static void learn_number(AssayProject *draft, const AssayRule *rule, const AssayStatement *statement) {
    const AssayTable *table = assay_rule_table(rule, draft);
    int number = ASSAY_NO_LIMIT;

    for (guint f = 0; table && table->dataset_id == ASSAY_NO_LIMIT && f < statement->froms->len; f++) {
        const AssayFrom *from = statement->froms->pdata[f];
        if (dataset_number(from) == ASSAY_NO_LIMIT || !assay_names_equal(from->name, table->name))
            continue;
        if (number != ASSAY_NO_LIMIT && number != dataset_number(from))
            return;
        number = dataset_number(from);
    }
    if (number != ASSAY_NO_LIMIT)
        ((AssayTable *)assay_items_edit(draft->tables, table->item.id))->dataset_id = number;
}

static const AssayTable *find_table(const AssayProject *project, const AssayFrom *from) {
    const int number = dataset_number(from);
    const AssayTable *found = NULL;

    for (guint t = 0; number != ASSAY_NO_LIMIT && t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        if ((table->dataset_id == number || (table->dataset_id == ASSAY_NO_LIMIT && !found)) &&
            assay_names_equal(table->name, from->name))
            found = table;
    }
    return found;
}

/* Where the first problem starts and ends; both 0 if there is none. */
static AssaySpan find_problem(const AssayProject *project, const AssayRule *rule) {
    const AssayTable *table = assay_rule_table(rule, project);
    g_autoptr(AssayCatalog) catalog = assay_catalog_new(project, NULL);
    g_auto(AssayProblem) problem = {0};
    g_autoptr(AssayStatement) statement = assay_statement_parse(rule->sql, &problem);

    return statement && assay_statement_check(statement, catalog, table ? table->dataset : NULL, &problem)
               ? (AssaySpan){0}
               : problem.span;
}

/* The last part of a name such as r."Code"; NULL if the text is no name. */
static char *name_column(const char *sql, AssaySpan span) {
    g_autofree char *text = g_strndup(sql + span.start, span.end - span.start);
    g_auto(GStrv) parts =
        g_regex_split_simple("^(?:(?:\\w+|\"[^\"]+\")\\s*\\.\\s*)*(?|(\\w+)|\"([^\"]+)\")$", text, 0, 0);

    return g_strv_length(parts) > 1 ? g_strdup(parts[1]) : NULL;
}

/* The same, after adding the parameter if the first problem is the column that stands for it. */
static AssaySpan find_problem_past_provider(AssayImport *import, const AssayRule *rule) {
    const AssaySpan problem = find_problem(import->project, rule);
    g_autofree char *name = name_column(rule->sql, problem);

    if (!name || !assay_names_equal(name, ASSAY_PROVIDER_COLUMN))
        return problem;
    add_parameters(import, "{%" ASSAY_PROVIDER_PARAMETER "%}");
    return find_problem(import->project, rule);
}

/* A name that is not there is taken for a column of the first added table with which the check gets past it. */
static void add_columns(AssayImport *import, const AssayRule *rule, const GPtrArray *added) {
    AssaySpan problem = find_problem_past_provider(import, rule);

    for (guint t = 0; problem.end > 0 && t < added->len;) {
        AssayTable *table = added->pdata[t++];
        g_autofree char *name = name_column(rule->sql, problem);
        if (!name || assay_import_edit_field(table, name))
            continue;

        assay_import_add_field(table, name);
        const AssaySpan next = find_problem_past_provider(import, rule);
        if (next.end > 0 && next.start == problem.start) {
            g_ptr_array_remove_index(table->fields, table->fields->len - 1);
        } else {
            problem = next;
            t = 0;
        }
    }
}

static void add_tables(AssayImport *import, const AssayRule *rule, const AssayStatement *statement, GHashTable *added) {
    g_autoptr(GPtrArray) read = g_ptr_array_new();

    for (guint f = 0; f < statement->froms->len; f++) {
        const AssayFrom *from = statement->froms->pdata[f];
        if (dataset_number(from) != ASSAY_NO_LIMIT && !find_table(import->project, from)) {
            g_autofree char *dataset = g_strdup_printf(ASSAY_DATASET_PREFIX "%d", dataset_number(from));
            AssayTable *table = assay_reportnet_add_reference(import, dataset, from->name, NULL);
            table->dataset_id = dataset_number(from);
            g_hash_table_add(added, table);
        }
        AssayTable *table = g_hash_table_lookup(added, find_table(import->project, from));
        if (table)
            g_ptr_array_add(read, table);
    }
    if (read->len > 0 || strcasestr(rule->sql, ASSAY_PROVIDER_COLUMN))
        add_columns(import, rule, read);
}

static bool is_reference(const AssayTable *table, const AssayProject *base) {
    return g_strcmp0(table->dataset, REFERENCE_DATASET) == 0 && table->dataset_id == ASSAY_NO_LIMIT &&
           table->read_only && !(base && assay_project_get_table(base, table->item.id));
}

void assay_reportnet_complete(AssayImport *import, const AssayProject *base) {
    AssayProject *draft = import->project;
    g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func((GDestroyNotify)assay_statement_free);
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint r = 0; r < draft->rules->len; r++) {
        const AssayRule *rule = assay_project_rule(draft, r);
        const AssayRule *before = base && rule->sql ? assay_project_get_rule(base, rule->item.id) : NULL;
        g_auto(AssayProblem) problem = {0};
        AssayStatement *statement = rule->sql && !(before && g_strcmp0(before->sql, rule->sql) == 0)
                                        ? assay_statement_parse(rule->sql, &problem)
                                        : NULL;

        add_parameters(import, rule->sql);
        add_parameters(import, rule->when);
        add_parameters(import, rule->check);
        if (!statement)
            continue;
        learn_number(draft, rule, statement);
        g_ptr_array_add(statements, statement);
        g_array_append_val(places, r);
    }
    for (guint t = 0; t < draft->tables->len; t++) {
        if (is_reference(assay_project_table(draft, t), base))
            g_hash_table_add(added, draft->tables->pdata[t]);
    }
    for (guint s = 0; s < statements->len; s++)
        add_tables(import, assay_project_rule(draft, g_array_index(places, guint, s)), statements->pdata[s], added);
}
