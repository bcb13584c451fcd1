/* Reportnet's ZIP files with a CSV file for each table: definitions, and rows. */
#include "base/output.h"
#include "exchange/reportnet/export.h"
#include "exchange/reportnet/writing.h"
#include "report/csv-writer.h"

static void add_member(json_t *members, const AssayExport *export, const AssayTable *table, const GString *csv) {
    g_autofree char *label = assay_project_table_label(export->project, table);
    g_autofree char *name = assay_file_name_of(label, ".csv");

    if (strcmp(label, table->name) != 0)
        assay_losses_add(
            export->losses, label,
            _("Another dataset has a table of this name. Take the dataset off the file’s name before you upload it."));
    json_object_set_new(members, name, json_stringn(csv->str, csv->len));
}

/* As Reportnet keeps a spreadsheet from running a text. */
static char *defuse(const char *text) {
    return g_strconcat(text && *text == '=' ? " " : "", text, NULL);
}

static void append_definition(GString *csv, const AssayField *field, bool is_key) {
    static const char *const flags[] = {"false", "true"};
    g_autofree char *list = field->items ? g_strjoinv(";", field->items) : NULL;
    g_autofree char *items = defuse(list);
    g_autofree char *name = defuse(field->name);
    g_autofree char *description = defuse(field->description);
    const char *const cells[] = {name,
                                 flags[is_key],
                                 flags[assay_field_is_required(field)],
                                 flags[field->read_only],
                                 description,
                                 assay_reportnet_type(field->type)->name,
                                 items};

    assay_csv_append_line(csv, cells, G_N_ELEMENTS(cells), ASSAY_CSV_DATA);
}

bool assay_export_reportnet_definitions(const AssayExport *export, GError **error) {
    g_auto(AssayLayout) layout = assay_layout_new(export);
    json_auto_t *members = json_object();

    assay_losses_add(
        export->losses, _("Project"),
        _("Definitions hold fields alone: no rules, sizes, keys of several fields or settings of tables."));
    for (guint t = 0; t < export->project->tables->len; t++) {
        const AssayTable *table = assay_project_table(export->project, t);
        g_autoptr(GString) csv =
            g_string_new("Field name,PK,Required,ReadOnly,Field description,Field type,Extra information\n");
        if (!g_hash_table_contains(layout.dataset_of, table))
            continue;
        assay_layout_list_losses(&layout, table);
        for (guint f = 0; f < table->fields->len; f++) {
            const AssayField *field = assay_table_field(table, f);
            append_definition(csv, field, g_hash_table_lookup(layout.keys, table) == field);
            if (field->link)
                assay_losses_add(export->losses, table->name, _("A definition does not say where “%s” links to."),
                                 field->name);
        }
        add_member(members, export, table, csv);
    }
    return assay_export_save_zip(export, members, error);
}

static void append_rows(GString *csv, const AssayTable *table, const json_t *rows) {
    const guint n_fields = table->fields->len;

    for (size_t r = 0; r <= json_array_size(rows); r++) {
        for (guint f = 0; f < n_fields; f++) {
            const char *cell = r == 0 ? assay_table_field(table, f)->name
                                      : json_string_value(json_array_get(json_array_get(rows, r - 1), f));
            assay_csv_append(csv, assay_text(cell), ASSAY_CSV_DATA, f + 1 < n_fields ? ',' : '\n');
        }
    }
}

bool assay_export_reportnet_data(const AssayExport *export, GError **error) {
    json_auto_t *members = json_object();

    for (guint t = 0; t < export->project->tables->len; t++) {
        const AssayTable *table = assay_project_table(export->project, t);
        if (!assay_table_is_prefilled(table))
            continue;
        json_auto_t *rows = assay_export_rows(export, table, error);
        g_autoptr(GString) csv = g_string_new(NULL);
        if (!rows)
            return false;
        append_rows(csv, table, rows);
        add_member(members, export, table, csv);
    }
    if (json_object_size(members) == 0)
        return ASSAY_FAIL(error, ASSAY_ERROR_WRITE,
                          _("No table of the project has rows of its own. To upload a delivery, check it and export "
                            "its clean data as a ZIP file."));
    return assay_export_save_zip(export, members, error);
}
