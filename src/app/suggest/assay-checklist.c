#include "app/suggest/assay-checklist.h"

#include "app/assay-widgets.h"
#include "base/error.h"

G_DECLARE_FINAL_TYPE(AssayChecklistItem, assay_checklist_item, ASSAY, CHECKLIST_ITEM, GObject)

struct _AssayChecklistItem {
    GObject parent_instance;
    const void *subject;
    char *title;
    char *detail;
    char *tag;
    bool is_heading;
    bool is_ticked;
    GtkCheckButton *box; /* while a row shows it */
};

G_DEFINE_FINAL_TYPE(AssayChecklistItem, assay_checklist_item, G_TYPE_OBJECT)

static void finalize_item(GObject *object) {
    const AssayChecklistItem *item = ASSAY_CHECKLIST_ITEM(object);

    g_free(item->title);
    g_free(item->detail);
    g_free(item->tag);
    G_OBJECT_CLASS(assay_checklist_item_parent_class)->finalize(object);
}

static void assay_checklist_item_class_init(AssayChecklistItemClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = finalize_item;
}

static void assay_checklist_item_init(G_GNUC_UNUSED AssayChecklistItem *self) {
}

struct _AssayChecklist {
    GtkBox parent_instance;
    GtkStack *states;
    AdwStatusPage *empty;
    GtkCheckButton *all;
    GtkLabel *count;
    GtkListView *view;

    GListStore *shown;
    GPtrArray *items;
    GHashTable *by_subject;
    unsigned n_ticked;
    bool is_showing; /* check boxes change without the user */
};

G_DEFINE_FINAL_TYPE(AssayChecklist, assay_checklist, GTK_TYPE_BOX)

static guint toggled_signal, changed_signal;

static void show_tick(AssayChecklist *self, GtkCheckButton *box, bool is_ticked) {
    self->is_showing = true;
    if (box)
        gtk_check_button_set_active(box, is_ticked);
    self->is_showing = false;
}

static void tick(AssayChecklist *self, AssayChecklistItem *item, bool is_ticked) {
    if (!item->subject || item->is_ticked == is_ticked)
        return;
    item->is_ticked = is_ticked;
    self->n_ticked = is_ticked ? self->n_ticked + 1 : self->n_ticked - 1;
    show_tick(self, item->box, is_ticked);
}

static void show_count(AssayChecklist *self) {
    const unsigned n_all = g_hash_table_size(self->by_subject);
    g_autofree char *count = g_strdup_printf(_("%u of %u selected"), self->n_ticked, n_all);

    show_tick(self, self->all, n_all > 0 && self->n_ticked == n_all);
    gtk_check_button_set_inconsistent(self->all, self->n_ticked > 0 && self->n_ticked < n_all);
    gtk_widget_set_sensitive(GTK_WIDGET(self->all), n_all > 0);
    gtk_label_set_text(self->count, count);
    g_signal_emit(self, changed_signal, 0);
}

static void toggle(AssayChecklist *self, AssayChecklistItem *item) {
    if (!item->subject)
        return;
    tick(self, item, !item->is_ticked);
    g_signal_emit(self, toggled_signal, 0, item->subject);
    show_count(self);
}

static void on_activated(AssayChecklist *self, guint place) {
    toggle(self, self->items->pdata[place]);
}

static void on_box_toggled(GtkWidget *box, GtkListItem *row) {
    AssayChecklist *self = ASSAY_CHECKLIST(gtk_widget_get_ancestor(box, ASSAY_TYPE_CHECKLIST));

    if (self && !self->is_showing)
        toggle(self, gtk_list_item_get_item(row));
}

static void on_all_toggled(AssayChecklist *self) {
    if (self->is_showing)
        return;
    for (guint i = 0; i < self->items->len; i++)
        tick(self, self->items->pdata[i], gtk_check_button_get_active(self->all));
    show_count(self);
}

enum { BOX_COLUMN, TEXT_COLUMN, TAG_COLUMN };

static void set_up_row(G_GNUC_UNUSED AssayChecklist *self, GtkListItem *row) {
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, NULL);
    GtkWidget *box = g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, "focusable", FALSE, NULL);
    GtkWidget *title = assay_text_label_new("", NULL);
    GtkWidget *detail = assay_text_label_new("", "dim-label");

    gtk_widget_set_hexpand(title, TRUE);
    gtk_widget_add_css_class(detail, "caption");
    gtk_grid_attach(grid, box, BOX_COLUMN, 0, 1, 2);
    gtk_grid_attach(grid, title, TEXT_COLUMN, 0, 1, 1);
    gtk_grid_attach(grid, detail, TEXT_COLUMN, 1, 1, 1);
    gtk_grid_attach(grid, g_object_new(GTK_TYPE_LABEL, "valign", GTK_ALIGN_CENTER, ASSAY_STYLES("badge"), NULL),
                    TAG_COLUMN, 0, 1, 2);
    g_signal_connect(box, "toggled", G_CALLBACK(on_box_toggled), row);
    gtk_list_item_set_child(row, GTK_WIDGET(grid));
}

static void bind_row(AssayChecklist *self, GtkListItem *row) {
    AssayChecklistItem *item = gtk_list_item_get_item(row);
    GtkGrid *grid = GTK_GRID(gtk_list_item_get_child(row));

    item->box = GTK_CHECK_BUTTON(gtk_grid_get_child_at(grid, BOX_COLUMN, 0));
    show_tick(self, item->box, item->is_ticked);
    assay_name_control(item->box, "%s", item->title);
    gtk_widget_set_visible(GTK_WIDGET(item->box), item->subject != NULL);
    assay_label_show(GTK_LABEL(gtk_grid_get_child_at(grid, TEXT_COLUMN, 0)), item->title);
    assay_label_show(GTK_LABEL(gtk_grid_get_child_at(grid, TEXT_COLUMN, 1)), item->detail);
    assay_label_show(GTK_LABEL(gtk_grid_get_child_at(grid, TAG_COLUMN, 0)), item->tag);
    assay_set_style(grid, "heading", item->is_heading);
    gtk_list_item_set_activatable(row, item->subject != NULL);
}

static void unbind_row(G_GNUC_UNUSED AssayChecklist *self, GtkListItem *row) {
    ASSAY_CHECKLIST_ITEM(gtk_list_item_get_item(row))->box = NULL;
}

void assay_checklist_begin(AssayChecklist *self) {
    g_list_store_remove_all(self->shown);
    g_hash_table_remove_all(self->by_subject);
    g_ptr_array_set_size(self->items, 0);
    self->n_ticked = 0;
}

void assay_checklist_end(AssayChecklist *self, const char *title, const char *advice) {
    g_object_set(self->empty, "title", title, "description", advice, NULL);
    gtk_stack_set_visible_child_name(self->states, self->items->len > 0 ? "list" : "empty");
    g_list_store_splice(self->shown, 0, 0, self->items->pdata, self->items->len);
    show_count(self);
}

void assay_checklist_add(AssayChecklist *self, const void *subject, const char *title, const char *detail,
                         const char *tag) {
    AssayChecklistItem *item = g_object_new(assay_checklist_item_get_type(), NULL);

    item->subject = subject;
    item->title = g_strdup(title);
    item->detail = g_strdup(detail);
    item->tag = g_strdup(tag);
    g_ptr_array_add(self->items, item);
    if (subject)
        g_hash_table_insert(self->by_subject, (void *)subject, item);
    tick(self, item, true);
}

void assay_checklist_add_heading(AssayChecklist *self, const char *title) {
    assay_checklist_add(self, NULL, title, NULL, NULL);
    ASSAY_CHECKLIST_ITEM(self->items->pdata[self->items->len - 1])->is_heading = true;
}

bool assay_checklist_is_ticked(AssayChecklist *self, const void *subject) {
    const AssayChecklistItem *item = g_hash_table_lookup(self->by_subject, subject);
    return item && item->is_ticked;
}

void assay_checklist_set_ticked(AssayChecklist *self, const void *subject, bool is_ticked) {
    AssayChecklistItem *item = g_hash_table_lookup(self->by_subject, subject);

    if (item)
        tick(self, item, is_ticked);
}

unsigned assay_checklist_count_ticked(AssayChecklist *self) {
    return self->n_ticked;
}

static void finalize(GObject *object) {
    const AssayChecklist *self = ASSAY_CHECKLIST(object);

    g_object_unref(self->shown);
    g_ptr_array_unref(self->items);
    g_hash_table_unref(self->by_subject);
    G_OBJECT_CLASS(assay_checklist_parent_class)->finalize(object);
}

static void assay_checklist_class_init(AssayChecklistClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = finalize;
    toggled_signal = g_signal_new("toggled", ASSAY_TYPE_CHECKLIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                  1, G_TYPE_POINTER);
    changed_signal =
        g_signal_new("changed", ASSAY_TYPE_CHECKLIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/suggest/assay-checklist.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayChecklist, states);
    gtk_widget_class_bind_template_child(widget_class, AssayChecklist, empty);
    gtk_widget_class_bind_template_child(widget_class, AssayChecklist, all);
    gtk_widget_class_bind_template_child(widget_class, AssayChecklist, count);
    gtk_widget_class_bind_template_child(widget_class, AssayChecklist, view);
    gtk_widget_class_bind_template_callback(widget_class, on_all_toggled);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
    gtk_widget_class_bind_template_callback(widget_class, set_up_row);
    gtk_widget_class_bind_template_callback(widget_class, bind_row);
    gtk_widget_class_bind_template_callback(widget_class, unbind_row);
}

static void assay_checklist_init(AssayChecklist *self) {
    self->shown = g_list_store_new(assay_checklist_item_get_type());
    self->items = g_ptr_array_new_with_free_func(g_object_unref);
    self->by_subject = g_hash_table_new(NULL, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));

    g_autoptr(GtkNoSelection) model = gtk_no_selection_new(G_LIST_MODEL(g_object_ref(self->shown)));
    gtk_list_view_set_model(self->view, GTK_SELECTION_MODEL(model));
}
