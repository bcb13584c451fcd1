#include "app/assay-sidebar.h"

#include "base/error.h"

enum { LONGEST_WHOLE_NAME = 14 };

typedef struct {
    AssayId table;
    GtkListBoxRow *widget;
    GtkImage *icon;
    GtkLabel *name;
    GtkLabel *note;
    int rank;  /* of its dataset */
    int place; /* in the project */
} Row;

struct _AssaySidebar {
    GtkBox parent_instance;
    GtkListBox *list;
    GtkWidget *tools;
    GMenuModel *table_actions;

    GtkWidget *menu; /* NULL until it is asked for */
    AssayDocument *document;
    GHashTable *rows; /* by table id; a row's widget owns it */
    bool shows_notes;
};

G_DEFINE_FINAL_TYPE(AssaySidebar, assay_sidebar, GTK_TYPE_BOX)

static const Row *row_of(GtkListBoxRow *widget) {
    return g_object_get_data(G_OBJECT(widget), "row");
}

static const AssayTable *table_of(AssaySidebar *self, GtkListBoxRow *widget, guint *place) {
    return (const AssayTable *)assay_items_find(assay_document_get_project(self->document)->tables,
                                                row_of(widget)->table, place);
}

static int compare_rows(GtkListBoxRow *a, GtkListBoxRow *b, G_GNUC_UNUSED void *data) {
    return row_of(a)->rank != row_of(b)->rank ? row_of(a)->rank - row_of(b)->rank : row_of(a)->place - row_of(b)->place;
}

static void head_row(GtkListBoxRow *row, GtkListBoxRow *before, void *self) {
    const AssayTable *table = table_of(self, row, NULL);
    const AssayTable *previous = before ? table_of(self, before, NULL) : NULL;
    const bool is_first = table && table->dataset && (!previous || g_strcmp0(previous->dataset, table->dataset) != 0);

    gtk_list_box_row_set_header(row, is_first ? g_object_new(GTK_TYPE_LABEL, "label", table->dataset, "xalign", 0.0,
                                                             "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                                                             (const char *[]){"dataset", NULL}, NULL)
                                              : NULL);
}

static Row *add_row(AssaySidebar *self, AssayId table) {
    Row *row = g_new(Row, 1);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 9));

    *row = (Row){table,
                 g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL),
                 GTK_IMAGE(gtk_image_new()),
                 g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                              "max-width-chars", 1, NULL),
                 g_object_new(GTK_TYPE_LABEL, "visible", FALSE, NULL),
                 .rank = G_MAXINT};
    gtk_box_append(box, GTK_WIDGET(row->icon));
    gtk_box_append(box, GTK_WIDGET(row->name));
    gtk_box_append(box, GTK_WIDGET(row->note));
    g_object_set_data_full(G_OBJECT(row->widget), "row", row, g_free);
    g_hash_table_insert(self->rows, GUINT_TO_POINTER(table), row);
    gtk_list_box_append(self->list, GTK_WIDGET(row->widget));
    return row;
}

static gboolean remove_if_gone(void *table, void *row, void *data) {
    AssaySidebar *self = data;

    if (assay_project_get_table(assay_document_get_project(self->document), GPOINTER_TO_UINT(table)))
        return FALSE;
    gtk_list_box_remove(self->list, GTK_WIDGET(((Row *)row)->widget));
    return TRUE;
}

static void show_selection(AssaySidebar *self) {
    const AssayTable *table = assay_document_get_table(self->document);
    const Row *row = table ? g_hash_table_lookup(self->rows, GUINT_TO_POINTER(table->item.id)) : NULL;

    gtk_list_box_select_row(self->list, row ? row->widget : NULL);
}

/* Datasets stand in the order of their first tables, after the tables that have none. */
static int rank_dataset(GHashTable *ranks, char *dataset) {
    if (dataset && !g_hash_table_contains(ranks, dataset))
        g_hash_table_insert(ranks, dataset, GUINT_TO_POINTER(g_hash_table_size(ranks) + 1));
    return dataset ? GPOINTER_TO_INT(g_hash_table_lookup(ranks, dataset)) : 0;
}

static void show_tables(AssaySidebar *self) {
    const AssayProject *project = assay_document_get_project(self->document);
    g_autoptr(GHashTable) ranks = g_hash_table_new(g_str_hash, g_str_equal);

    g_hash_table_foreach_remove(self->rows, remove_if_gone, self);
    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        Row *row = g_hash_table_lookup(self->rows, GUINT_TO_POINTER(table->item.id));
        const char *icon = table->read_only ? "changes-prevent-symbolic" : "assay-table-symbolic";

        row = row ? row : add_row(self, table->item.id);
        row->rank = rank_dataset(ranks, table->dataset);
        row->place = (int)t;
        if (g_strcmp0(gtk_image_get_icon_name(row->icon), icon) != 0)
            gtk_image_set_from_icon_name(row->icon, icon);
        if (g_str_equal(gtk_label_get_text(row->name), table->name))
            continue;
        gtk_label_set_text(row->name, table->name);
        gtk_widget_set_tooltip_text(GTK_WIDGET(row->name),
                                    g_utf8_strlen(table->name, -1) > LONGEST_WHOLE_NAME ? table->name : NULL);
        gtk_accessible_update_property(GTK_ACCESSIBLE(row->widget), GTK_ACCESSIBLE_PROPERTY_LABEL, table->name, -1);
    }
    gtk_list_box_invalidate_sort(self->list);
    gtk_widget_set_visible(self->tools, !self->shows_notes && assay_document_is_editable(self->document));
    show_selection(self);
}

static void on_row_selected(AssaySidebar *self, GtkListBoxRow *widget) {
    const AssayTable *table = widget ? table_of(self, widget, NULL) : NULL;

    if (table)
        assay_document_select_table(self->document, table->item.id);
}

static bool can_change_tables(AssaySidebar *self) {
    return gtk_widget_get_visible(self->tools);
}

static void show_menu(GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter) {
    AssaySidebar *self = ASSAY_SIDEBAR(widget);
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    graphene_rect_t bounds;

    if (!row || !can_change_tables(self) || !gtk_widget_compute_bounds(GTK_WIDGET(row), widget, &bounds))
        return;
    if (!self->menu) {
        self->menu = gtk_popover_menu_new_from_model(self->table_actions);
        gtk_widget_set_parent(self->menu, widget);
    }
    gtk_popover_set_pointing_to(
        GTK_POPOVER(self->menu),
        &(GdkRectangle){(int)bounds.origin.x, (int)bounds.origin.y, (int)bounds.size.width, (int)bounds.size.height});
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

static void on_secondary_click(AssaySidebar *self, G_GNUC_UNUSED int n_presses, G_GNUC_UNUSED double x, double y) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_y(self->list, (int)y);

    if (row) {
        gtk_list_box_select_row(self->list, row);
        show_menu(GTK_WIDGET(self), NULL, NULL);
    }
}

static GdkContentProvider *on_drag(AssaySidebar *self, G_GNUC_UNUSED double x, double y, GtkDragSource *source) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_y(self->list, (int)y);

    if (!row || !can_change_tables(self))
        return NULL;

    g_autoptr(GdkPaintable) picture = gtk_widget_paintable_new(GTK_WIDGET(row));
    gtk_drag_source_set_icon(source, picture, 0, 0);
    return gdk_content_provider_new_typed(G_TYPE_UINT, table_of(self, row, NULL)->item.id);
}

/* The table takes the place of the one that it is dropped on, and its dataset. */
static gboolean on_drop(AssaySidebar *self, const GValue *value, G_GNUC_UNUSED double x, double y) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_y(self->list, (int)y);
    guint place = 0;
    const AssayTable *target = row ? table_of(self, row, &place) : NULL;
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);
    const AssayTable *table = assay_project_get_table(draft, g_value_get_uint(value));

    if (!table || !target || table == target)
        return FALSE;
    if (g_strcmp0(table->dataset, target->dataset) != 0)
        assay_draft_rename_table(draft, table->item.id, target->dataset, table->name);
    assay_draft_move_table(draft, table->item.id, place);
    return assay_document_apply(self->document, draft, _("Move Table"));
}

static gboolean on_table_key(GtkWidget *sidebar, GVariant *action, G_GNUC_UNUSED void *data) {
    return can_change_tables(ASSAY_SIDEBAR(sidebar)) &&
           gtk_widget_activate_action(sidebar, g_variant_get_string(action, NULL), NULL);
}

static void show_note(G_GNUC_UNUSED void *table, void *data, void *sidebar) {
    const Row *row = data;
    gtk_widget_set_visible(GTK_WIDGET(row->note),
                           ASSAY_SIDEBAR(sidebar)->shows_notes && *gtk_label_get_text(row->note));
}

void assay_sidebar_show_notes(AssaySidebar *self, bool shows_notes) {
    self->shows_notes = shows_notes;
    g_hash_table_foreach(self->rows, show_note, self);
    gtk_widget_set_visible(self->tools, !shows_notes && assay_document_is_editable(self->document));
}

void assay_sidebar_set_note(AssaySidebar *self, AssayId table, const char *text, const char *style) {
    Row *row = g_hash_table_lookup(self->rows, GUINT_TO_POINTER(table));

    if (!row)
        return;
    gtk_label_set_text(row->note, text);
    gtk_widget_set_css_classes(GTK_WIDGET(row->note),
                               (const char *[]){"caption", "numeric", style ? style : "dim-label", NULL});
    show_note(NULL, row, self);
}

void assay_sidebar_focus(AssaySidebar *self) {
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);

    if (row)
        gtk_widget_grab_focus(GTK_WIDGET(row));
}

void assay_sidebar_set_document(AssaySidebar *self, AssayDocument *document) {
    self->document = document;
    gtk_list_box_set_sort_func(self->list, compare_rows, NULL, NULL);
    gtk_list_box_set_header_func(self->list, head_row, self, NULL);
    g_signal_connect_object(document, "opened", G_CALLBACK(show_tables), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "changed", G_CALLBACK(show_tables), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "table-selected", G_CALLBACK(show_selection), self, G_CONNECT_SWAPPED);
}

static void dispose(GObject *object) {
    g_hash_table_remove_all(ASSAY_SIDEBAR(object)->rows);
    g_clear_pointer(&ASSAY_SIDEBAR(object)->menu, gtk_widget_unparent);
    gtk_widget_dispose_template(GTK_WIDGET(object), ASSAY_TYPE_SIDEBAR);
    G_OBJECT_CLASS(assay_sidebar_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
    g_hash_table_unref(ASSAY_SIDEBAR(object)->rows);
    G_OBJECT_CLASS(assay_sidebar_parent_class)->finalize(object);
}

static void assay_sidebar_class_init(AssaySidebarClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/assay-sidebar.ui");
    gtk_widget_class_bind_template_child(widget_class, AssaySidebar, list);
    gtk_widget_class_bind_template_child(widget_class, AssaySidebar, tools);
    gtk_widget_class_bind_template_child(widget_class, AssaySidebar, table_actions);
    gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
    gtk_widget_class_install_action(widget_class, "sidebar.menu", NULL, show_menu);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Menu, 0, "sidebar.menu", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, "sidebar.menu", NULL);
    gtk_widget_class_add_binding(widget_class, GDK_KEY_F2, 0, on_table_key, "s", "win.rename-table");
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Up, GDK_ALT_MASK, on_table_key, "s", "win.move-table-up");
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Down, GDK_ALT_MASK, on_table_key, "s", "win.move-table-down");
    gtk_widget_class_add_binding(widget_class, GDK_KEY_Delete, GDK_ALT_MASK, on_table_key, "s", "win.delete-table");
}

static void assay_sidebar_init(AssaySidebar *self) {
    GtkEventController *click = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);
    GtkEventController *drag = g_object_new(GTK_TYPE_DRAG_SOURCE, "actions", GDK_ACTION_MOVE, NULL);
    GtkEventController *drop = GTK_EVENT_CONTROLLER(gtk_drop_target_new(G_TYPE_UINT, GDK_ACTION_MOVE));

    self->rows = g_hash_table_new(NULL, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_secondary_click), self);
    g_signal_connect_swapped(drag, "prepare", G_CALLBACK(on_drag), self);
    g_signal_connect_swapped(drop, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self->list), click);
    gtk_widget_add_controller(GTK_WIDGET(self->list), drag);
    gtk_widget_add_controller(GTK_WIDGET(self->list), drop);
}
