/* Which file or sheet goes to which table. */
#include "app/assay-dialogs.h"
#include "app/assay-widgets.h"
#include "app/data/assay-apply-dialog.h"
#include "app/data/assay-data-page-private.h"
#include "base/error.h"

enum { MOST_ROWS = 100 };

typedef struct {
    AssayDataPage *page;
    AssayApplyDialog *window;
    GPtrArray *parts;
    GPtrArray *rows;
    GArray *tables; /* the id for each item of a row's list */
} Dialog;

static void free_dialog(void *data) {
    Dialog *dialog = data;

    g_ptr_array_unref(dialog->parts);
    g_ptr_array_unref(dialog->rows);
    g_array_unref(dialog->tables);
    g_free(dialog);
}

static void apply(Dialog *dialog) {
    const AssayWorkspace *workspace = assay_data_page_workspace(dialog->page);
    AssayIntake *intake = assay_intake_new(workspace);

    for (guint r = 0; r < dialog->rows->len; r++) {
        const AssayId table =
            g_array_index(dialog->tables, AssayId, adw_combo_row_get_selected(dialog->rows->pdata[r]));
        assay_intake_route(intake, workspace, dialog->parts->pdata[r], assay_project_get_table(intake->project, table));
    }
    assay_data_page_take_in(dialog->page, intake);
    gtk_window_close(GTK_WINDOW(dialog->window));
}

/* A table takes its data from one place. */
static void on_selected(AdwComboRow *row, G_GNUC_UNUSED GParamSpec *spec, const Dialog *dialog) {
    for (guint r = 0; adw_combo_row_get_selected(row) > 0 && r < dialog->rows->len; r++) {
        if (dialog->rows->pdata[r] != row &&
            adw_combo_row_get_selected(dialog->rows->pdata[r]) == adw_combo_row_get_selected(row))
            adw_combo_row_set_selected(dialog->rows->pdata[r], 0);
    }
}

static GtkWidget *new_row(Dialog *dialog, const AssayPart *part, GtkStringList *names) {
    const AssayWorkspace *workspace = assay_data_page_workspace(dialog->page);
    const AssayTable *table = assay_workspace_table_of(workspace, part);
    const char *name = part->file_title ? part->title : part->name;
    g_autofree char *reading = table ? assay_feed_describe(assay_workspace_get_file(workspace, table->item.id)) : NULL;
    AdwComboRow *row = assay_combo_row_new(name, part->is_hidden ? _("Hidden sheet") : reading, names);

    for (guint t = 1; table && t < dialog->tables->len; t++) {
        if (g_array_index(dialog->tables, AssayId, t) == table->item.id)
            adw_combo_row_set_selected(row, t);
    }
    g_signal_connect(row, "notify::selected", G_CALLBACK(on_selected), dialog);
    g_ptr_array_add(dialog->parts, assay_part_ref(part));
    g_ptr_array_add(dialog->rows, row);
    return GTK_WIDGET(row);
}

/* A workbook's sheets stand under its name. */
static void add_rows(Dialog *dialog, AdwPreferencesPage *content, GtkStringList *names) {
    const AssayWorkspace *workspace = assay_data_page_workspace(dialog->page);
    const GPtrArray *parts = assay_workspace_get_parts(workspace);
    AdwPreferencesGroup *group = NULL;

    for (guint p = 0; p < parts->len; p++) {
        const AssayPart *part = parts->pdata[p];
        if (p >= MOST_ROWS && !assay_workspace_table_of(workspace, part))
            continue;

        g_autofree char *title = g_markup_escape_text(part->file_title ? part->file_name : _("Files"), -1);
        if (!group || !g_str_equal(adw_preferences_group_get_title(group), title)) {
            group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
            adw_preferences_page_add(content, group);
        }
        adw_preferences_group_add(group, new_row(dialog, part, names));
    }
}

void assay_present_files_dialog(AssayDataPage *page) {
    const AssayWorkspace *workspace = assay_data_page_workspace(page);
    const AssayProject *project = assay_workspace_get_project(workspace);
    const GPtrArray *parts = assay_workspace_get_parts(workspace);
    g_autoptr(GtkStringList) names = gtk_string_list_new((const char *[]){_("No Table"), NULL});
    AdwPreferencesPage *content = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
    AdwPreferencesGroup *group = g_object_new(
        ADW_TYPE_PREFERENCES_GROUP, "description",
        parts->len > MOST_ROWS ? _("Not all files and sheets are listed. Open any other with “Into This Table”.")
                               : _("Only what goes to a table is checked. Assay remembers your choices."),
        NULL);
    Dialog *dialog = g_new(Dialog, 1);

    *dialog = (Dialog){page, NULL, g_ptr_array_new_with_free_func((GDestroyNotify)assay_part_unref), g_ptr_array_new(),
                       g_array_set_size(g_array_new(FALSE, TRUE, sizeof(AssayId)), 1)};
    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        if (!assay_table_takes_data(table))
            continue;
        gtk_string_list_take(names, assay_project_table_label(project, table));
        g_array_append_val(dialog->tables, table->item.id);
    }
    adw_preferences_page_add(content, group);
    add_rows(dialog, content, names);
    dialog->window =
        assay_apply_dialog_new(_("Files and Tables"), GTK_WIDGET(content), G_CALLBACK(apply), dialog, free_dialog);
    gtk_window_set_default_size(GTK_WINDOW(dialog->window), 640, (int)MIN(200 + 56 * parts->len, 560));
    assay_present_dialog(dialog->window, page);
}
