#include "app/rules/assay-qc-view.h"

#include "app/rules/assay-qc-columns.h"
#include "app/rules/assay-rule-widgets.h"

struct _AssayQcView {
    AdwBin parent_instance;
    GtkColumnView *table;
    AssayQcColumns *columns;
    AssayQcRows *rows;
    GtkSelectionModel *selection;
    GHashTable *edits;
    guint revealed; /* its place */
    guint frames_to_wait;
};

G_DEFINE_FINAL_TYPE(AssayQcView, assay_qc_view, ADW_TYPE_BIN)

static GtkWidget *list_of(AssayQcView *self) {
    return gtk_widget_get_last_child(GTK_WIDGET(self->table));
}

void assay_qc_view_get_order(AssayQcView *self, AssayQcQuery *query) {
    assay_qc_columns_get_order(self->columns, query);
}

void assay_qc_view_offer_columns(AssayQcView *self, GtkMenuButton *button) {
    assay_qc_columns_offer(self->columns, button);
}

GArray *assay_qc_view_list_selected(AssayQcView *self) {
    g_autoptr(GtkBitset) places = gtk_selection_model_get_selection(self->selection);
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(AssayId));
    GtkBitsetIter iter;
    guint place = 0;

    for (bool has_more = gtk_bitset_iter_init_first(&iter, places, &place); has_more;
         has_more = gtk_bitset_iter_next(&iter, &place)) {
        const AssayQcLine *line = assay_qc_rows_get_line(self->rows, place);
        if (line)
            g_array_append_val(ids, line->rule->item.id);
    }
    return ids;
}

static GtkBitset *find_places(AssayQcView *self, const GArray *rules) {
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    GtkBitset *places = gtk_bitset_new_empty();
    const AssayQcLine *line = NULL;

    for (guint r = 0; r < rules->len; r++)
        g_hash_table_add(ids, GUINT_TO_POINTER(g_array_index(rules, AssayId, r)));
    for (guint place = 0; rules->len > 0 && (line = assay_qc_rows_get_line(self->rows, place)); place++) {
        if (g_hash_table_contains(ids, GUINT_TO_POINTER(line->rule->item.id)))
            gtk_bitset_add(places, place);
    }
    return places;
}

static void select_places(AssayQcView *self, GtkBitset *places) {
    g_autoptr(GtkBitset) all = gtk_bitset_new_range(0, g_list_model_get_n_items(G_LIST_MODEL(self->rows)));
    gtk_selection_model_set_selection(self->selection, places, all);
}

static void follow_edits(AssayQcView *self) {
    assay_qc_columns_set_editing(self->columns, g_hash_table_size(self->edits) > 0);
}

void assay_qc_view_set_lines(AssayQcView *self, GPtrArray *lines) {
    g_autoptr(GArray) selected = assay_qc_view_list_selected(self);

    assay_qc_rows_set_lines(self->rows, lines);
    assay_qc_columns_fit(self->columns, lines);
    follow_edits(self);

    g_autoptr(GtkBitset) places = find_places(self, selected);
    select_places(self, places);
}

void assay_qc_view_reset(AssayQcView *self, bool is_editable) {
    assay_qc_view_end_edit(self, 0);
    assay_qc_columns_reset(self->columns, is_editable);
}

/* A row that is new has no height until a frame has laid it out, and scrolling would stop short of it. */
static gboolean scroll_to_revealed(GtkWidget *view, G_GNUC_UNUSED GdkFrameClock *clock, G_GNUC_UNUSED void *data) {
    AssayQcView *self = ASSAY_QC_VIEW(view);

    if (self->revealed < g_list_model_get_n_items(G_LIST_MODEL(self->rows)))
        gtk_widget_activate_action(list_of(self), "list.scroll-to-item", "u", self->revealed);
    return --self->frames_to_wait > 0;
}

bool assay_qc_view_reveal(AssayQcView *self, const GArray *rules) {
    g_autoptr(GtkBitset) places = find_places(self, rules);

    if (gtk_bitset_is_empty(places))
        return false;
    self->revealed = gtk_bitset_get_maximum(places);
    assay_qc_rows_fill(self->rows, self->revealed, ASSAY_QC_TABLE);
    select_places(self, places);
    if (self->frames_to_wait == 0)
        gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_revealed, NULL, NULL);
    self->frames_to_wait = 2;
    return true;
}

void assay_qc_view_scroll_to_top(AssayQcView *self) {
    self->revealed = G_MAXUINT;
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->table)), 0);
}

GHashTable *assay_qc_view_get_edits(AssayQcView *self) {
    return self->edits;
}

static void on_state_changed(AssayQcView *self) {
    g_signal_emit_by_name(self, "state-changed");
}

void assay_qc_view_begin_edit(AssayQcView *self, AssayId rule) {
    guint place = 0;

    if (!assay_qc_rows_find(self->rows, rule, &place))
        return;
    if (!g_hash_table_contains(self->edits, GUINT_TO_POINTER(rule)))
        g_hash_table_insert(self->edits, GUINT_TO_POINTER(rule), g_new0(AssayQcEdit, 1));
    follow_edits(self);

    GtkWidget *editor = assay_qc_rows_fill(self->rows, place, ASSAY_QC_NAME);
    if (editor)
        gtk_widget_child_focus(editor, GTK_DIR_TAB_FORWARD);
    on_state_changed(self);
}

void assay_qc_view_end_edit(AssayQcView *self, AssayId rule) {
    guint place = 0;

    if (rule == 0)
        g_hash_table_remove_all(self->edits);
    g_hash_table_remove(self->edits, GUINT_TO_POINTER(rule));
    if (assay_qc_rows_find(self->rows, rule, &place)) {
        GtkWidget *cell = assay_qc_rows_fill(self->rows, place, ASSAY_QC_TABLE);
        if (cell) /* the editor that had the focus is gone, so the row takes it */
            gtk_widget_grab_focus(gtk_widget_get_parent(gtk_widget_get_parent(cell)));
    }
    follow_edits(self);
    assay_qc_rows_refresh(self->rows);
    on_state_changed(self);
}

static void on_activate(AssayQcView *self, guint place) {
    const AssayQcLine *line = assay_qc_rows_get_line(self->rows, place);

    if (line && !g_hash_table_contains(self->edits, GUINT_TO_POINTER(line->rule->item.id)))
        gtk_widget_activate_action(GTK_WIDGET(self), "rules.edit", "u", line->rule->item.id);
}

static void on_sorted(AssayQcView *self) {
    g_signal_emit_by_name(self, "sorted");
}

static void dispose(GObject *object) {
    AssayQcView *self = ASSAY_QC_VIEW(object);

    if (self->table) {
        g_signal_handlers_disconnect_by_data(gtk_column_view_get_sorter(self->table), self);
        g_signal_handlers_disconnect_by_data(self->selection, self);
        self->table = NULL;
    }
    g_clear_object(&self->columns);
    G_OBJECT_CLASS(assay_qc_view_parent_class)->dispose(object);
    g_clear_object(&self->selection);
    g_clear_pointer(&self->edits, g_hash_table_unref);
}

static void assay_qc_view_class_init(AssayQcViewClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_signal_new("sorted", ASSAY_TYPE_QC_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("state-changed", ASSAY_TYPE_QC_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F2, 0, "rules.quick-edit", "u", 0);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_d, GDK_CONTROL_MASK, "rules.duplicate", "u", 0);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Delete, 0, "rules.delete", "u", 0);
}

static void assay_qc_view_init(AssayQcView *self) {
    self->edits = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)assay_qc_edit_free);
    self->table = g_object_new(GTK_TYPE_COLUMN_VIEW, "show-row-separators", TRUE, "reorderable", FALSE, NULL);
    self->rows = assay_qc_rows_new(self->table, self->edits);
    self->selection = GTK_SELECTION_MODEL(gtk_multi_selection_new(G_LIST_MODEL(self->rows)));
    gtk_column_view_set_model(self->table, self->selection);
    gtk_widget_add_css_class(GTK_WIDGET(self->table), "qc-list");
    assay_name_control(self->table, "%s", _("List of rules"));
    g_signal_connect_swapped(self->table, "activate", G_CALLBACK(on_activate), self);
    g_signal_connect_swapped(gtk_column_view_get_sorter(self->table), "changed", G_CALLBACK(on_sorted), self);
    g_signal_connect_swapped(self->selection, "selection-changed", G_CALLBACK(on_state_changed), self);
    adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->table, NULL));
    self->columns = assay_qc_columns_new(self->table, self->rows);
}
