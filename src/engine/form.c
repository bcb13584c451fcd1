/* Findings about a file's columns. They are no rules of the project's, so nobody can turn them off. */
#include "base/error.h"
#include "base/names.h"
#include "engine/run-private.h"

enum { MOST_NAMES_SEARCHED = 500 };

static AssayRuleRun *add_outcome(AssayRun *run, AssayTableRun *table, AssayRuleKind kind, const AssayField *field,
                                 AssayLevel level, const char *message) {
    AssayRule *rule = assay_rule_new(kind, table->label, field ? field->name : NULL);

    rule->code = g_strdup(assay_rule_kind_code_prefix(kind));
    rule->level = level;
    AssayRuleRun *added = assay_rule_run_new(rule, table, run->n_workers);
    assay_rule_run_set_message(added, message ? message : assay_rule_message(rule, NULL), NULL, NULL);
    assay_item_unref(&rule->item);
    g_ptr_array_insert(run->results.outcomes, (int)run->n_form_outcomes++, added);
    return added;
}

/* Takes over the hint. */
static void add_finding(AssayRun *run, AssayTableRun *table, const AssayField *field, AssayLevel level,
                        const char *message, char *hint) {
    AssayRuleRun *rule = add_outcome(run, table, ASSAY_RULE_COLUMN, field, level, message);

    assay_rule_run_flag_whole(rule, NULL, hint);
    assay_rule_run_settle(rule);
}

static char *hint_for_no_header(const AssaySource *source, const char *wanted) {
    g_autofree char *found = assay_quote_some(source->columns);

    if (source->format == ASSAY_FORMAT_JSON)
        return g_strdup_printf(_("Make %s an array of objects whose keys are the field names, %s. Its keys are %s."),
                               source->name, wanted, *found ? found : "–");
    if (source->format == ASSAY_FORMAT_PARQUET || source->format == ASSAY_FORMAT_SQLITE)
        return g_strdup_printf(_("Give the columns of %s the field names, %s. Its columns are %s."), source->name,
                               wanted, *found ? found : "–");
    if (source->misplaced_header_row > 0)
        return g_strdup_printf(
            ASSAY_ADVICE(_("Row %u names the fields, but the rows above it could be records, as after sorting. Move it "
                           "to the top. If those rows are titles, remove them, or start each with “# ”."),
                         _("Row %u names the fields, but the rows above it could be records, as after sorting. Move it "
                           "to the top. If those rows are titles, choose the header’s row in “Reading Options”.")),
            source->misplaced_header_row);
    if (source->columns->len == 1 && strpbrk(source->columns->pdata[0], ",;\t"))
        return g_strdup_printf(_("The first row of %s is one cell, %s. Put each name and value in a cell of its own."),
                               source->name, found);
    if (*found)
        return g_strdup_printf(_("Start %s with a row of the field names, %s. It starts with %s."), source->name,
                               wanted, found);
    return g_strdup_printf(_("%s is empty. Start it with a row of the field names, %s."), source->name, wanted);
}

static void report_no_header(AssayRun *run, AssayTableRun *table) {
    const GPtrArray *fields = table->table->fields;
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint f = 0; f < fields->len; f++)
        g_ptr_array_add(names, assay_table_field(table->table, f)->name);
    g_autofree char *wanted = assay_quote_some(names);
    add_finding(run, table, fields->len == 1 ? fields->pdata[0] : NULL, ASSAY_LEVEL_BLOCKER,
                _("The file has no header that names the table’s fields"), hint_for_no_header(table->source, wanted));
}

static char *hint_for_missing(const AssayTableRun *table, const AssayField *field) {
    const GPtrArray *unmatched = table->map.unmatched;
    AssayNearest nearest;

    if (unmatched->len == 0)
        return g_strdup_printf(assay_field_is_required(field)
                                   ? _("Add a column “%s”.")
                                   : _("Add a column “%s” if you have values for it; it reads as empty."),
                               field->name);

    assay_nearest_init(&nearest, assay_text(field->name));
    for (guint i = 0; i < MIN(unmatched->len, MOST_NAMES_SEARCHED); i++)
        assay_nearest_offer(&nearest, unmatched->pdata[i]);
    if (nearest.best)
        return g_strdup_printf(ASSAY_ADVICE(_("The column “%s” may be misspelt. If so, rename it to “%s”."),
                                            _("If the column “%s” is meant for “%s”, pair them in “Reading Options”.")),
                               nearest.best, field->name);
    g_autofree char *names = assay_quote_some(unmatched);
    return g_strdup_printf(
        ASSAY_ADVICE(_("Its name may be misspelt as %s. Rename that column to “%s”, or add one."),
                     _("Its name may be misspelt as %s. Pair that column with “%s” in “Reading Options”, or add one.")),
        names, field->name);
}

static void check_columns(AssayRun *run, AssayTableRun *table) {
    for (guint f = 0; f < table->table->fields->len; f++) {
        const AssayField *field = assay_table_field(table->table, f);
        if (table->map.columns[f] == ASSAY_COLUMN_DOUBLED)
            add_finding(run, table, field, ASSAY_LEVEL_BLOCKER, _("The file has more than one column for this field"),
                        g_strdup(_("Keep one, and remove or rename the others.")));
        else if (table->map.columns[f] == ASSAY_COLUMN_NESTED)
            add_finding(run, table, field, ASSAY_LEVEL_BLOCKER, _("The file has no single value for this field"),
                        g_strdup(assay_header_explain_nested(table->source, field)));
        else if (table->map.columns[f] == ASSAY_COLUMN_MISSING)
            add_finding(run, table, field, assay_field_is_required(field) ? ASSAY_LEVEL_BLOCKER : ASSAY_LEVEL_WARNING,
                        NULL, hint_for_missing(table, field));
    }
    if (table->map.unmatched->len > 0) {
        g_autofree char *names = assay_quote_some(table->map.unmatched);
        g_ptr_array_add(run->results.notices, g_strdup_printf(_("%s: columns that are no fields were skipped: %s."),
                                                              table->source->name, names));
    }
}

static bool has_padded_name(const AssayTableRun *table) {
    for (guint f = 0; f < table->table->fields->len; f++) {
        const int column = table->map.columns[f];
        if (column >= 0 &&
            g_ascii_strcasecmp(table->source->columns->pdata[column], assay_table_field(table->table, f)->name) != 0 &&
            assay_text_trim(assay_text(table->source->columns->pdata[column])).length <
                strlen(table->source->columns->pdata[column]))
            return true;
    }
    return false;
}

/* What Assay made of the file and Reportnet would not, or NULL. */
static const char *find_unplain(const AssayTableRun *table) {
    const AssaySource *source = table->source;
    const bool is_workbook = source->format == ASSAY_FORMAT_XLSX || source->format == ASSAY_FORMAT_XLS;

    if (source->format == ASSAY_FORMAT_UNKNOWN)
        return NULL;
    if (source->format != ASSAY_FORMAT_CSV && !(is_workbook && table->conventions.profile->reads_workbooks))
        return _("It is not a CSV file.");
    if (source->is_recoded)
        return _("It is packed with gzip, or is not in UTF-8.");
    if (source->header_row > 1 || source->has_separator_line)
        return _("Its header is not its first row.");
    if (!is_workbook && source->separator != ',' && source->columns->len > 1)
        return _("Its cells are not separated by commas.");
    if (table->conventions.decimal_mark == ',' ||
        (table->conventions.date_spellings && *table->conventions.date_spellings))
        return _("It needs an option for its dates or numbers.");
    return has_padded_name(table) ? _("A name in its header has spaces around it.") : NULL;
}

/* As a blocker, this would stop the very export that cures it. */
static void check_plainness(AssayRun *run, AssayTableRun *table) {
    const char *cause =
        table->conventions.profile->reads_plain_files_only && !table->table->read_only ? find_unplain(table) : NULL;

    run->results.needs_clean_export |= cause != NULL;
    if (cause)
        add_finding(run, table, NULL, ASSAY_LEVEL_ERROR, _("Reportnet would not read this file as it is"),
                    g_strdup_printf(
                        ASSAY_ADVICE(_("%s Export the clean data as a ZIP file (--output data.zip), and upload that."),
                                     _("%s Export the clean data as a ZIP file, and upload that.")),
                        cause));
}

void assay_run_check_form(AssayRun *run, AssayTableRun *table) {
    if (assay_table_run_lacks_header(table)) {
        report_no_header(run, table);
        return;
    }
    if (table->source) {
        check_columns(run, table);
        check_plainness(run, table);
    }
    assay_add_structure_step(add_outcome(run, table, ASSAY_RULE_STRUCTURE, NULL, ASSAY_LEVEL_BLOCKER, NULL));
}

bool assay_run_check_fixed_cells(AssayRun *run, AssayTableRun *table, GError **error) {
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(size_t));

    for (size_t f = 0; table->source && f < table->table->fields->len; f++) {
        if (assay_table_field(table->table, f)->read_only && table->map.columns[f] >= 0)
            g_array_append_val(places, f);
    }
    return places->len == 0 ||
           assay_run_plan_fixed_cells(run,
                                      add_outcome(run, table, ASSAY_RULE_STRUCTURE, NULL, ASSAY_LEVEL_BLOCKER,
                                                  _("The row’s read-only cells were changed")),
                                      places, error);
}
