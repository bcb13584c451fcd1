#include "app/assay-dialogs.h"
#include "app/data/assay-data-page-private.h"
#include "base/error.h"
#include "engine/clean/inputs.h"
#include "engine/clean/levels.h"
#include "report/wording.h"

G_DEFINE_FINAL_TYPE(AssayDataPage, assay_data_page, ADW_TYPE_BIN)

static AssayDataPage *page_of(AssayWindow *window) {
    return ASSAY_DATA_PAGE(assay_window_get_page(window, ASSAY_PAGE_DATA));
}

static AssayId selected_table(AssayDataPage *self) {
    const AssayTable *table = assay_document_get_table(self->document);
    return table ? table->item.id : 0;
}

const AssayTableData *assay_data_page_get_data(AssayDataPage *self) {
    return assay_session_get_table(self->session, selected_table(self));
}

AssaySession *assay_data_get_session(AssayWindow *window) {
    return page_of(window)->session;
}

GMenu *assay_data_get_import_menu(AssayWindow *window) {
    return page_of(window)->import_menu;
}

GMenu *assay_data_get_export_menu(AssayWindow *window) {
    return page_of(window)->export_menu;
}

void assay_data_set_file_taker(AssayWindow *window, AssayTakeFilesFunc take_files) {
    page_of(window)->take_files = take_files;
}

AssayResults *assay_data_require_results(AssayWindow *window) {
    AssaySession *session = assay_data_get_session(window);

    assay_session_look_at_files(session);
    switch (assay_session_get_state(session)) {
    case ASSAY_CHECK_DONE:
        return assay_session_get_results(session);
    case ASSAY_CHECK_RUNNING:
        assay_tell(window, _("The Data Are Still Being Checked"), _("Try again when the verdict is there."));
        return NULL;
    case ASSAY_CHECK_OUTDATED:
        assay_tell(window, _("A File Has Changed"), _("Press Validate to read and check it again."));
        return NULL;
    default:
        assay_tell(window, _("The Data Have Not Been Checked"), _("Open the data, and press Validate."));
        return NULL;
    }
}

static void show_results(void *window, G_GNUC_UNUSED unsigned answer, G_GNUC_UNUSED void *data) {
    assay_window_show_page(window, ASSAY_PAGE_RESULTS);
}

AssayResults *assay_data_require_ready(AssayWindow *window) {
    AssayResults *results = assay_data_require_results(window);

    if (!results || results->verdict == ASSAY_VERDICT_READY)
        return results;

    g_autofree char *explanation = assay_verdict_explain(results);
    g_autofree char *body = g_strjoin(" ", explanation, _("Data are exported only when they are ready."), NULL);
    assay_ask(
        window,
        &(AssayQuestion){_("The Data Are Not Ready"), body, .answers = {{_("_Show Results"), ADW_RESPONSE_SUGGESTED}}},
        show_results, NULL, NULL);
    return NULL;
}

bool assay_data_require_unchanged(AssayWindow *window, const AssayResults *results) {
    const AssayResults *present = assay_data_require_results(window);

    if (present && present != results)
        assay_tell(window, _("Nothing Was Written"), _("The data changed meanwhile. Try again."));
    return present == results;
}

static bool shows_grid(AssayDataPage *self) {
    return gtk_stack_get_visible_child(self->stack) == GTK_WIDGET(self->view);
}

void assay_data_show_findings(AssayWindow *window, AssayId table, AssayFilter filter, bool hides_others) {
    AssayDataPage *self = page_of(window);

    assay_document_select_table(self->document, table);
    assay_window_show_page(window, ASSAY_PAGE_DATA);
    if (!shows_grid(self))
        return;
    assay_table_view_filter(self->view, hides_others ? filter : (AssayFilter){0});
    assay_table_view_go_to_first(self->view, filter, false);
}

static bool has_marks(const AssayResults *results, const AssayTable *table) {
    for (guint place = 0; place < results->outcomes->len; place++) {
        if (assay_results_table_of(results, place) == table && assay_results_flags_records(results, place))
            return true;
    }
    return false;
}

/* After a table's last finding comes the next table's first. */
static void step(AssayDataPage *self, bool backwards) {
    const AssayResults *results = assay_session_get_results(self->session);
    const guint n_tables = results ? results->project->tables->len : 0;
    guint place = 0;

    assay_window_show_page(self->window, ASSAY_PAGE_DATA);
    if (shows_grid(self) && assay_table_view_step(self->view, backwards, !results))
        return;
    if (results)
        assay_items_find(results->project->tables, selected_table(self), &place);
    for (guint n_tried = 0; n_tried < n_tables; n_tried++) {
        place = (place + (backwards ? n_tables - 1 : 1)) % n_tables;
        const AssayTable *table = assay_project_table(results->project, place);
        if (!has_marks(results, table))
            continue;
        assay_document_select_table(self->document, table->item.id);
        if (shows_grid(self) && assay_table_view_go_to_first(self->view, (AssayFilter){0}, backwards))
            return;
    }
    if (results)
        assay_document_toast(self->document, _("There are no more findings in these rows"));
}

static void next_finding(void *self) {
    step(self, false);
}

static void previous_finding(void *self) {
    step(self, true);
}

static void type_rows(void *page) {
    AssayDataPage *self = page;

    self->typed_table = selected_table(self);
    assay_data_page_update(self);
    gtk_widget_activate_action(GTK_WIDGET(self->view), "table.add-row", NULL);
}

static void save_edits(void *self) {
    assay_data_page_save_edits(self, false);
}

static void save_edits_as(void *self) {
    assay_data_page_save_edits(self, true);
}

static void receive_files(void *page, const char *const *paths) {
    AssayWindow *window = ASSAY_DATA_PAGE(page)->window;
    g_auto(GStrv) others = ASSAY_DATA_PAGE(page)->take_files(window, paths);

    if (*others)
        assay_data_receive(window, (const char *const *)others, 0);
}

typedef struct {
    void (*proceed)(AssayWindow *window);
} Leaving;

static void leave(AssayDataPage *self, void *leaving) {
    ((const Leaving *)leaving)->proceed(self->window);
}

static void confirm_leave(void *page, void (*proceed)(AssayWindow *window)) {
    if (assay_workspace_has_unsaved_edits(assay_data_page_workspace(page), 0))
        assay_data_page_confirm_loss(page, leave, g_memdup2(&(Leaving){proceed}, sizeof(Leaving)), g_free);
    else
        proceed(ASSAY_DATA_PAGE(page)->window);
}

static const AssayLayer *peek(AssayDataPage *self, bool is_redo) {
    return (is_redo ? assay_workspace_peek_redo : assay_workspace_peek_undo)(assay_data_page_workspace(self),
                                                                             selected_table(self));
}

static const char *undo_title(void *page) {
    return peek(page, false) ? peek(page, false)->title : NULL;
}

static const char *redo_title(void *page) {
    return peek(page, true) ? peek(page, true)->title : NULL;
}

static void take_step(AssayDataPage *self, bool is_redo) {
    g_autoptr(AssayLayer) layer = assay_layer_ref(peek(self, is_redo));

    (is_redo ? assay_workspace_redo : assay_workspace_undo)(assay_data_page_workspace(self), selected_table(self));
    assay_session_touch(self->session);
    if (shows_grid(self))
        assay_table_view_reveal(self->view, layer);
}

static void undo(void *page) {
    take_step(page, false);
}

static void redo(void *page) {
    take_step(page, true);
}

/* A steward who is not looking at the data, or has no edits, means the project. */
static bool save(void *page) {
    AssayDataPage *self = page;
    const bool has_edits = assay_workspace_has_unsaved_edits(assay_data_page_workspace(self), 0);

    if (assay_document_is_editable(self->document) &&
        !(has_edits && (gtk_widget_get_mapped(page) || !assay_document_is_modified(self->document))))
        return false;
    if (has_edits)
        assay_data_page_save_edits(self, false);
    else
        assay_document_toast(self->document, _("There are no edits to save"));
    return true;
}

static GStrv set_aside(void *page) {
    const GPtrArray *parts = assay_workspace_get_parts(assay_data_page_workspace(page));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

    for (guint p = 0; p < parts->len; p++) {
        const AssayPart *part = parts->pdata[p];
        if (g_hash_table_add(seen, part->path))
            g_strv_builder_add(paths, part->path);
    }
    assay_session_set_edits_aside(ASSAY_DATA_PAGE(page)->session);
    return g_strv_builder_end(paths);
}

static void on_opened(AssayDataPage *self) {
    g_clear_pointer(&self->copy_path, g_free);
}

static void on_table_selected(AssayDataPage *self) {
    assay_table_view_settle(self->view);
    assay_data_page_update(self);
}

static void refresh_files(AssayDataPage *self) {
    g_autoptr(AssayIntake) intake = assay_intake_new(assay_data_page_workspace(self));

    if (assay_intake_refresh(intake))
        assay_data_page_take_in(self, g_steal_pointer(&intake));
}

static void on_state_changed(AssayDataPage *self) {
    const GError *error = assay_session_get_error(self->session);

    assay_data_page_update(self);
    if (assay_session_get_state(self->session) == ASSAY_CHECK_RUNNING)
        refresh_files(self);
    if (g_error_matches(error, ASSAY_ERROR, ASSAY_ERROR_PARAMETER) && assay_session_was_asked(self->session) &&
        !self->is_asking_for_parameters)
        assay_present_parameters_dialog(self);
}

static void dispose(GObject *object) {
    AssayDataPage *self = ASSAY_DATA_PAGE(object);

    if (self->session) {
        g_signal_handlers_disconnect_by_data(self->session, self);
        g_signal_handlers_disconnect_by_data(self->document, self);
        assay_session_cancel(self->session);
        assay_session_give_up_edits(self->session);
    }
    g_clear_handle_id(&self->ticker, g_source_remove);
    gtk_widget_dispose_template(GTK_WIDGET(self), ASSAY_TYPE_DATA_PAGE);
    G_OBJECT_CLASS(assay_data_page_parent_class)->dispose(object);
    g_clear_object(&self->session);
    g_clear_pointer(&self->copy_stamp, g_free);
    g_clear_pointer(&self->copy_path, g_free);
}

static void assay_data_page_class_init(AssayDataPageClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(ASSAY_TYPE_TABLE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/data/assay-data-page.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, title);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, subtitle);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, notices_button);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, notices);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, options_button);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, parameters_button);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, verdict_button);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, verdict);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, banner);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, banner_text);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, banner_button);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, stack);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, status);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, status_open);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, status_files);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, status_type);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, status_empty);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, status_options);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, view);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, import_menu);
    gtk_widget_class_bind_template_child(widget_class, AssayDataPage, export_menu);
}

static void assay_data_page_init(AssayDataPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

/* These work wherever the focus is, but only while the grid shows. */
static void bind_keys(AssayDataPage *self) {
    static const char *const bindings[][2] = {{"<Control>f|<Control>h", "table.find"},
                                              {"<Control>g", "table.go-to-row"}};
    static const char *const listed[][2] = {
        {N_("Find and Replace"), "<Control>f"}, {N_("Go to Row"), "<Control>g"},  {N_("Edit Cell"), "F2 Return"},
        {N_("Apply Hint"), "<Control>Return"},  {N_("Add Row"), "<Control>plus"}, {N_("Delete Rows"), "<Control>minus"},
    };
    GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());

    gtk_shortcut_controller_set_scope(keys, GTK_SHORTCUT_SCOPE_GLOBAL);
    for (size_t b = 0; b < G_N_ELEMENTS(bindings); b++)
        gtk_shortcut_controller_add_shortcut(keys, gtk_shortcut_new(gtk_shortcut_trigger_parse_string(bindings[b][0]),
                                                                    gtk_named_action_new(bindings[b][1])));
    gtk_widget_add_controller(GTK_WIDGET(self->view), GTK_EVENT_CONTROLLER(keys));
    for (size_t l = 0; l < G_N_ELEMENTS(listed); l++)
        assay_window_list_shortcut(self->window, _("Data"), _(listed[l][0]), listed[l][1]);
}

void assay_data_attach(AssayWindow *window) {
    static const AssayDataHooks hooks = {
        receive_files, confirm_leave, undo_title, redo_title, undo, redo, save, set_aside, assay_data_page_freshen};
    static const AssayCommand commands[] = {
        {"next-finding", next_finding, N_("Next Finding"), .keys = "F8"},
        {"previous-finding", previous_finding, N_("Previous Finding"), .keys = "<Shift>F8"},
        {"type-rows", type_rows},
        {"save-edits", save_edits},
        {"save-edits-as", save_edits_as},
    };
    AssayDataPage *self = g_object_new(ASSAY_TYPE_DATA_PAGE, NULL);

    self->window = window;
    self->document = assay_window_get_document(window);
    self->session = assay_session_new(self->document);
    assay_table_view_attach(self->view, self->session);
    assay_session_watch(self->session, GTK_WIDGET(self));
    assay_window_set_page(window, ASSAY_PAGE_DATA, GTK_WIDGET(self));
    assay_window_set_data_hooks(window, &hooks);
    assay_data_page_add_file_commands(self);
    assay_window_add_commands(window, _("Data"), commands, G_N_ELEMENTS(commands), self);
    bind_keys(self);
    g_signal_connect_swapped(self->session, "changed", G_CALLBACK(assay_data_page_update), self);
    g_signal_connect_swapped(self->session, "state-changed", G_CALLBACK(on_state_changed), self);
    g_signal_connect_swapped(self->document, "opened", G_CALLBACK(on_opened), self);
    g_signal_connect_swapped(self->document, "table-selected", G_CALLBACK(on_table_selected), self);
    g_signal_connect_object(self->document, "settle", G_CALLBACK(assay_table_view_settle), self->view,
                            G_CONNECT_SWAPPED);
    /* No monitor hears of a change on another computer, or behind a symbolic link. */
    g_signal_connect_object(window, "notify::is-active", G_CALLBACK(assay_session_look_at_files), self->session,
                            G_CONNECT_SWAPPED);
    g_signal_connect(self, "map", G_CALLBACK(assay_data_page_update), NULL);
}
