/* The commands that say which data a table has. */
#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/assay-widgets.h"
#include "app/data/assay-data-page-private.h"
#include "base/error.h"
#include "workspace/edits.h"

#define DATA_SUFFIXES "csv tsv txt xlsx xlsm xls ods parquet json jsonl ndjson geojson zip gz sqlite sqlite3 db gpkg"

static void on_chosen(void *page, const char *const *paths, void *table) {
    AssayWindow *window = ASSAY_DATA_PAGE(page)->window;

    if (table)
        assay_data_receive(window, paths, GPOINTER_TO_UINT(table));
    else
        assay_window_open(window, paths);
}

static void open_files(void *self) {
    assay_choose_files(
        self,
        &(AssayFileRequest){
            .title = _("Open Data"), .kind = _("Data Files"), .suffixes = DATA_SUFFIXES, .several = true},
        on_chosen, NULL, NULL);
}

static void open_folder(void *self) {
    assay_choose_files(self, &(AssayFileRequest){GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Open a Folder of Data")},
                       on_chosen, NULL, NULL);
}

static void open_into_table(void *page) {
    const AssayTable *table = assay_document_get_table(ASSAY_DATA_PAGE(page)->document);
    g_autofree char *title = g_strdup_printf(_("Open Data for “%s”"), table->name);

    assay_choose_files(page, &(AssayFileRequest){.title = title, .kind = _("Data Files"), .suffixes = DATA_SUFFIXES},
                       on_chosen, GUINT_TO_POINTER(table->item.id), NULL);
}

static void toggle_empty(void *page) {
    AssayDataPage *self = page;
    const AssayTable *table = assay_document_get_table(self->document);
    AssayPreferences *preferences = assay_workspace_get_preferences(assay_data_page_workspace(self));

    if (!table)
        return;

    g_autofree char *label = assay_project_table_label(assay_document_get_project(self->document), table);
    assay_preferences_set_empty_on_purpose(preferences, label,
                                           !assay_preferences_is_empty_on_purpose(preferences, label));
    assay_session_apply_preferences(self->session);
}

/* A message names its file first. */
static void show_unreadable(void *page) {
    AssayDataPage *self = page;
    const AssayProject *project = assay_document_get_project(self->document);
    const GError *error = assay_session_get_error(self->session);

    for (guint t = 0; error && t < project->tables->len; t++) {
        const AssayId table = assay_project_table(project, t)->item.id;
        const AssayFeed *feed = assay_workspace_get_file(assay_data_page_workspace(self), table);
        if (feed && (feed->error || g_str_has_prefix(error->message, feed->source.name))) {
            assay_document_select_table(self->document, table);
            assay_window_show_page(self->window, ASSAY_PAGE_DATA);
            assay_present_reading_dialog(self);
            return;
        }
    }
    assay_window_show_page(self->window, ASSAY_PAGE_RESULTS);
}

static void delete_tables(AssayDataPage *self, AssayId only, bool with_prefilled) {
    AssayWorkspace *workspace = assay_data_page_workspace(self);
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);
    const bool changes_project = with_prefilled && assay_document_is_editable(self->document);
    bool has_changed = false;

    for (guint t = 0; t < draft->tables->len; t++) {
        const AssayTable *table = assay_project_table(draft, t);
        if (only && table->item.id != only)
            continue;
        assay_workspace_delete(workspace, table->item.id, with_prefilled && !(changes_project && !table->source));
        if (changes_project && json_array_size(table->rows) > 0) {
            AssayTable *emptied = assay_draft_edit_table(draft, table->item.id);
            json_decref(emptied->rows);
            emptied->rows = json_array();
            has_changed = true;
        }
    }
    assay_workspace_forget_unused(workspace);
    g_clear_pointer(&self->copy_path, g_free);
    self->typed_table = 0;
    if (has_changed)
        assay_document_apply(self->document, draft, _("Delete Data"));
    assay_session_touch(self->session);
}

static void on_delete_answered(void *page, unsigned answer, void *with_prefilled) {
    const AssayTable *table = assay_document_get_table(ASSAY_DATA_PAGE(page)->document);

    if (table)
        delete_tables(page, answer == 0 ? table->item.id : 0, gtk_check_button_get_active(with_prefilled));
}

static void delete_data(void *page) {
    AssayDataPage *self = page;
    const AssayProject *project = assay_document_get_project(self->document);
    GtkWidget *with_prefilled = g_object_ref_sink(gtk_check_button_new_with_mnemonic(_("Also delete _prefilled rows")));
    g_autofree char *body = g_strjoin(" ", _("The data are taken out of Assay. The files stay as they are."),
                                      assay_workspace_has_unsaved_edits(assay_data_page_workspace(self), 0)
                                          ? _("Edits that were not saved to a copy are lost.")
                                          : NULL,
                                      NULL);
    bool has_prefilled = false;

    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        has_prefilled |=
            assay_table_is_prefilled(table) && (!project->for_reporters || !(table->read_only || table->fixed_rows));
    }
    gtk_widget_set_halign(with_prefilled, GTK_ALIGN_CENTER);
    assay_ask(self,
              &(AssayQuestion){
                  _("Delete Data?"), body, .extra = has_prefilled ? with_prefilled : NULL,
                  .answers = {{project->tables->len > 1 ? _("Of _This Table") : _("_Delete"), ADW_RESPONSE_DESTRUCTIVE},
                              {project->tables->len > 1 ? _("Of _All Tables") : NULL, ADW_RESPONSE_DESTRUCTIVE}}},
              on_delete_answered, with_prefilled, g_object_unref);
}

static void *make_rows(void *data, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    return assay_table_data_to_rows(data, error);
}

static void on_rows_made(void *page, void *input, void *rows, const GError *error) {
    AssayDataPage *self = page;
    const AssayTableData *data = input;
    const AssayTableData *now = assay_workspace_get_table(assay_data_page_workspace(self), data->table->item.id);
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);

    if (error || !now || !assay_table_data_equal(now, data)) {
        assay_tell(self, _("Could Not Prefill the Table"),
                   error ? error->message : _("The data changed meanwhile. Try again."));
        return;
    }

    AssayTable *table = assay_draft_edit_table(draft, data->table->item.id);
    json_decref(table->rows);
    table->rows = json_incref(rows);
    assay_set_string(&table->source, NULL);
    if (!assay_document_apply(self->document, draft, _("Prefill Table")))
        return;
    assay_workspace_delete(assay_data_page_workspace(self), data->table->item.id, false);
    assay_workspace_forget_unused(assay_data_page_workspace(self));
    assay_session_touch(self->session);
    assay_document_toast(self->document, _("The rows are now part of the project"));
}

static void release_rows(void *rows) {
    json_decref(rows);
}

static void prefill(void *page) {
    static const AssayJobKind kind = {make_rows, on_rows_made, (GDestroyNotify)assay_table_data_unref, release_rows};
    assay_job_start_modal(page, _("Prefilling the Table"), &kind, assay_table_data_ref(assay_data_page_get_data(page)));
}

static void show_files(void *page) {
    assay_present_files_dialog(page);
}

static void show_reading_options(void *page) {
    assay_present_reading_dialog(page);
}

static void set_parameters(void *page) {
    assay_present_parameters_dialog(page);
}

void assay_data_page_add_file_commands(AssayDataPage *self) {
    static const AssayCommand commands[] = {
        {"open-data", open_files, N_("Open Data"), .keys = "<Control>i"},
        {"open-data-folder", open_folder},
        {"open-into-table", open_into_table},
        {"show-files", show_files},
        {"reading-options", show_reading_options},
        {"set-parameters", set_parameters},
        {"show-unreadable", show_unreadable},
        {"toggle-empty", toggle_empty},
        {"delete-data", delete_data},
        {"prefill", prefill, .needs = ASSAY_NEEDS_EDITABLE},
    };

    assay_window_add_commands(self->window, _("Data"), commands, G_N_ELEMENTS(commands), self);
}
