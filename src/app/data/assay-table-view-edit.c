/* The actions that change cells and rows, and the clipboard. */
#include "app/assay-widgets.h"
#include "app/data/assay-table-view-private.h"
#include "base/error.h"

/* A selection, held for a thread. */
typedef struct {
    AssaySelection selection;
    char *text;
} Held;

static Held *hold(AssayTableView *self, const char *text) {
    const Held held = {assay_grid_get_selection(self->grid), g_strdup(text)};

    assay_table_data_ref(held.selection.data);
    assay_row_order_ref(held.selection.order);
    return g_memdup2(&held, sizeof held);
}

static void free_held(void *data) {
    Held *held = data;

    assay_table_data_unref((AssayTableData *)held->selection.data);
    assay_row_order_unref((AssayRowOrder *)held->selection.order);
    g_free(held->text);
    g_free(held);
}

static void edit_held(AssayTableView *self, const AssaySlowEdit *kind, Held *held) {
    assay_session_edit_slowly(self->session, self, held->selection.data, kind, held);
}

static void on_refused(AssayTableView *self, const char *reason) {
    assay_session_look_at_files(self->session);
    if (assay_session_get_state(self->session) != ASSAY_CHECK_OUTDATED)
        assay_document_toast(assay_session_get_document(self->session), "%s", reason);
}

static void on_edited(AssayTableView *self, const char *text, const char *former) {
    const AssaySelection selection = assay_grid_get_selection(self->grid);
    const AssayRecord record = assay_grid_get_cursor(self->grid, NULL, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(AssayLayer) layer = assay_edit_fill(&selection, text, _("Edit Cell"), &error);

    if (assay_session_edit(self->session, selection.data, layer, error))
        assay_table_view_offer_repeat(self, record, selection.range.first_column, former, text);
}

static void add_to_sketch(AssayTableView *self, AssayDocument *sketch) {
    const AssaySelection selection = assay_grid_get_selection(self->grid);
    const char *text = assay_grid_get_typed(self->grid);
    g_autoptr(AssayLayer) layer = text ? assay_edit_fill(&selection, text, _("Edit Cell"), NULL) : NULL;
    assay_session_sketch_edit(self->session, sketch, selection.data, layer);
}

void assay_table_view_keep_typing(AssayTableView *self) {
    AssayDocument *document = assay_session_get_document(self->session);

    g_signal_connect_object(self->grid, "typed", G_CALLBACK(assay_document_note_typing), document, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "sketch", G_CALLBACK(add_to_sketch), self, G_CONNECT_SWAPPED);
}

static AssayLayer *make_clearing(void *held, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    return assay_edit_fill(&((const Held *)held)->selection, "", _("Clear Cells"), error);
}

static const AssaySlowEdit clearing = {make_clearing, free_held};

static void clear_cells(AssayTableView *self) {
    edit_held(self, &clearing, hold(self, NULL));
}

static void *make_copy(void *held, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    return assay_selection_copy(&((const Held *)held)->selection, error);
}

static void on_copied(void *self, G_GNUC_UNUSED void *held, void *text, const GError *error) {
    if (text)
        gdk_clipboard_set_text(gtk_widget_get_clipboard(self), text);
    else
        on_refused(self, error->message);
}

static void copy_cells(AssayTableView *self) {
    static const AssayJobKind kind = {make_copy, on_copied, free_held, g_free};
    assay_job_start_modal(self, _("Copying"), &kind, hold(self, NULL));
}

static void on_cut(void *self, void *input, void *text, const GError *error) {
    Held *held = input;

    on_copied(self, held, text, error);
    if (!text)
        return;
    assay_table_data_ref(held->selection.data);
    assay_row_order_ref(held->selection.order);
    edit_held(self, &clearing, g_memdup2(held, sizeof *held));
}

static void cut_cells(AssayTableView *self) {
    static const AssayJobKind kind = {make_copy, on_cut, free_held, g_free};
    assay_job_start_modal(self, _("Copying"), &kind, hold(self, NULL));
}

static AssayLayer *make_paste(void *input, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    const Held *held = input;
    g_autofree char *text = g_utf8_make_valid(held->text, -1);

    return assay_edit_paste(&held->selection, text, error);
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, void *view) {
    static const AssaySlowEdit kind = {make_paste, free_held};
    g_autoptr(AssayTableView) self = view;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);

    if (text && *text && self->session && gtk_widget_get_root(view))
        edit_held(self, &kind, hold(self, text));
}

static void paste_cells(AssayTableView *self) {
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, on_clipboard_read,
                                  g_object_ref(self));
}

static void add_row(AssayTableView *self) {
    g_autoptr(GError) error = NULL;
    g_autoptr(AssayLayer) layer = assay_edit_add_row(self->data, &error);

    if (assay_session_edit(self->session, self->data, layer, error))
        assay_table_view_go_to(self, self->data->last, 0);
}

static AssayLayer *make_deletion(void *held, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    return assay_edit_delete_rows(&((const Held *)held)->selection, error);
}

static void delete_rows(AssayTableView *self) {
    static const AssaySlowEdit kind = {make_deletion, free_held};
    edit_held(self, &kind, hold(self, NULL));
}

static void edit_cell(AssayTableView *self) {
    assay_grid_edit(self->grid, NULL);
}

static const struct {
    const char *name;
    void (*activate)(AssayTableView *self);
    const char *keys;
    bool needs_cells;
    bool changes_rows;
} actions[] = {
    {"table.edit", edit_cell, NULL, true},
    {"table.cut", cut_cells, "<Control>x", true},
    {"table.copy", copy_cells, "<Control>c", true},
    {"table.paste", paste_cells, "<Control>v"},
    {"table.clear", clear_cells, "Delete|BackSpace", true},
    {"table.add-row", add_row, "<Control>plus|<Control>equal|<Control>KP_Add", false, true},
    {"table.delete-rows", delete_rows, "<Control>minus|<Control>KP_Subtract", true, true},
};

static void on_action(GtkWidget *widget, const char *name, G_GNUC_UNUSED GVariant *parameter) {
    AssayTableView *self = ASSAY_TABLE_VIEW(widget);

    assay_grid_settle(self->grid);
    for (size_t a = 0; self->data && a < G_N_ELEMENTS(actions); a++) {
        if (g_str_equal(name, actions[a].name))
            actions[a].activate(self);
    }
}

void assay_table_view_install_edits(GtkWidgetClass *widget_class) {
    for (size_t a = 0; a < G_N_ELEMENTS(actions); a++)
        gtk_widget_class_install_action(widget_class, actions[a].name, NULL, on_action);
}

void assay_table_view_update_edits(AssayTableView *self) {
    const bool has_cells = assay_grid_get_cursor(self->grid, NULL, NULL) != 0;

    for (size_t a = 0; a < G_N_ELEMENTS(actions); a++)
        gtk_widget_action_set_enabled(GTK_WIDGET(self), actions[a].name,
                                      (has_cells || !actions[a].needs_cells) &&
                                          !(actions[a].changes_rows && assay_table_data_forbids_rows(self->data)));
}

void assay_table_view_init_edits(AssayTableView *self) {
    for (size_t a = 0; a < G_N_ELEMENTS(actions); a++) {
        if (actions[a].keys)
            assay_bind_keys(self->grid, actions[a].keys, actions[a].name);
    }
    assay_bind_keys(self->grid, "<Control>Return", "table.apply-hint");
    g_signal_connect_swapped(self->grid, "edited", G_CALLBACK(on_edited), self);
    g_signal_connect_swapped(self->grid, "refused", G_CALLBACK(on_refused), self);
}
