#include "base/error.h"
#include "engine/clean/cancel.h"
#include "engine/clean/prefilled-rows.h"
#include "exchange/template/template-private.h"
#include "model/rule-text.h"
#include "read/workbook/sheet-name.h"

enum { NARROWEST = 14, WIDEST = 50, MOMENT_WIDTH = 20, NOTE_WIDTH = 46, LONGEST_DESCRIPTION = 8000 };

static void add_line(GString *note, const char *line) {
    g_string_append_printf(note, note->len > 0 ? "\n%s" : "%s", line);
}

static GString *write_note(AssayFieldRef ref) {
    const AssayField *field = assay_field_ref_get(ref);
    const AssayText description = assay_text(field->description);
    GString *note = g_string_new_len(description.data, (gssize)assay_text_offset_of(description, LONGEST_DESCRIPTION));

    g_string_append(note, note->len > 0 ? "\n" : "");
    add_line(note, _(assay_field_type_info(field->type)->title));
    add_line(note, field->pk ? _("Required, and part of the key") : field->required ? _("Required") : _("Optional"));
    if (field->link) {
        g_autofree char *parent = assay_link_describe(field->link);
        g_string_append_printf(g_string_append_c(note, '\n'), _("Values come from %s"), parent);
    }
    if (field->type == ASSAY_FIELD_MULTI_CODELIST || (field->link && field->link->multiple))
        add_line(note, _("Put ; between several values"));
    if (field->max_length != ASSAY_NO_LIMIT)
        g_string_append_printf(g_string_append_c(note, '\n'), _("Greatest length: %d"), field->max_length);
    if (field->decimals != ASSAY_NO_LIMIT)
        g_string_append_printf(g_string_append_c(note, '\n'), _("Most decimals: %d"), field->decimals);
    if (field->read_only)
        add_line(note, _("Do not change it"));
    return note;
}

static AssayTemplateStyle find_style(const AssayTemplate *template, AssayFieldRef field) {
    return assay_template_style_of(assay_references_cell_type_giver(template->references, field));
}

static void lay_out_column(const AssayTemplate *template, lxw_worksheet *sheet, AssayFieldRef ref) {
    const AssayField *field = assay_field_ref_get(ref);
    const AssayTemplateStyle style = find_style(template, ref);
    const size_t needed = assay_text_count_characters(assay_text(field->name)) + 3;
    const size_t least = style == ASSAY_STYLE_MOMENT ? MOMENT_WIDTH : NARROWEST;
    g_autoptr(GString) note = write_note(ref);

    worksheet_set_column(sheet, (lxw_col_t)ref.place, (lxw_col_t)ref.place, (double)CLAMP(needed, least, WIDEST),
                         template->formats[style]);
    assay_template_write(template, sheet, 0, ref.place, field->name,
                         field->read_only                 ? ASSAY_STYLE_READ_ONLY
                         : assay_field_is_required(field) ? ASSAY_STYLE_REQUIRED
                                                          : ASSAY_STYLE_OPTIONAL);
    assay_workbook_write_comment(sheet, 0, ref.place, note,
                                 assay_workbook_count_lines(assay_text_of_buffer(note), NOTE_WIDTH) + 1);
}

static bool write_prefilled_rows(const AssayTemplate *template, lxw_worksheet *sheet, const AssayTable *table,
                                 GError **error) {
    const AssayProject *project = template->export->project;
    json_auto_t *rows = assay_export_rows(template->export, table, error);

    if (json_array_size(rows) >= ASSAY_SHEET_ROWS)
        return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("Table “%s” has more rows than a sheet can hold."), table->name);

    for (size_t f = 0; f < table->fields->len; f++) {
        const AssayFieldRef field = {project, table, f};
        const AssayTemplateStyle style = find_style(template, field);
        bool is_whole = true;
        for (uint32_t r = 0; r < json_array_size(rows); r++)
            is_whole &= assay_template_write(template, sheet, r + 1, f,
                                             json_string_value(json_array_get(json_array_get(rows, r), f)), style);
        if (!is_whole) {
            g_autofree char *subject = assay_template_subject(field);
            assay_losses_add(template->export->losses, subject, _("Texts that are too long for a cell were cut."));
        }
    }
    return rows != NULL;
}

static bool fill_sheet(AssayTemplate *template, lxw_worksheet *sheet, const AssayTable *table, GError **error) {
    if (table->fields->len > ASSAY_SHEET_COLUMNS)
        return ASSAY_FAIL(error, ASSAY_ERROR_LIMIT, _("Table “%s” has more fields than a sheet can hold."),
                          table->name);

    worksheet_freeze_panes(sheet, 1, 0);
    worksheet_ignore_errors(sheet, LXW_IGNORE_NUMBER_STORED_AS_TEXT, "A1:XFD1048576");
    for (size_t f = 0; f < table->fields->len; f++) {
        const AssayFieldRef field = {template->export->project, table, f};
        lay_out_column(template, sheet, field);
        if (!assay_template_add_drop_down(template, sheet, field, error))
            return false;
    }
    return !assay_table_is_prefilled(table) || write_prefilled_rows(template, sheet, table, error);
}

/* If a sheet cannot be added, finishing the workbook says why. */
static bool fill(AssayTemplate *template, GError **error) {
    const AssayProject *project = template->export->project;
    g_autofree lxw_worksheet **sheets = g_new0(lxw_worksheet *, project->tables->len + 1);

    assay_template_make_formats(template);
    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        if (assay_table_takes_data(table))
            sheets[t] = assay_workbook_add_sheet(template->workbook, g_hash_table_lookup(template->sheet_names, table));
    }

    lxw_worksheet *rules = assay_template_add_own_sheet(template, _("Rules"));
    if (rules)
        assay_template_list_rules(template, rules);
    for (guint t = 0; t < project->tables->len; t++) {
        if (sheets[t] && !(fill_sheet(template, sheets[t], assay_project_table(project, t), error) &&
                           assay_may_go_on(template->export->progress, error)))
            return false;
    }
    return true;
}

bool assay_export_template(const AssayExport *export, GError **error) {
    g_autoptr(AssayWorkbook) workbook = assay_workbook_new(false, error);
    g_autoptr(AssayReferences) references = assay_references_new();
    g_autoptr(GHashTable) taken = assay_sheet_names_new();
    g_autoptr(GHashTable) sheet_names = assay_sheet_names_take_for_tables(taken, export->project);
    g_autoptr(GHashTable) ranges = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    AssayTemplate template = {
        export, workbook, references, .taken_names = taken, .sheet_names = sheet_names, .list_ranges = ranges};
    g_autoptr(AssayOutput) output = workbook && fill(&template, error) ? assay_output_open(export->path, error) : NULL;

    return output && assay_workbook_finish(workbook, output, error) && assay_may_go_on(export->progress, error) &&
           assay_output_commit(output, false, error);
}
