#include "app/data/assay-chooser.h"

#include "app/assay-job.h"
#include "app/assay-widgets.h"
#include "base/error.h"

enum { MOST_CHOICES = 60 };

struct _AssayChooser {
    GtkPopover parent_instance;
    GtkEditable *search;
    GtkListBox *list;
    GtkScrolledWindow *scroller;
    GtkLabel *note;
    GtkWidget *done;

    AssayChooserCell cell;
    bool takes_several;
    char *value;
    bool is_accepting; /* Enter came before the list */
    AssayJob *listing;
};

G_DEFINE_FINAL_TYPE(AssayChooser, assay_chooser, GTK_TYPE_POPOVER)

typedef struct {
    AssayChooserCell cell;
    char *search;
} Request;

static AssayChooserCell copy_cell(const AssayChooserCell *cell) {
    return (AssayChooserCell){assay_links_ref(cell->links), assay_table_data_ref(cell->data), cell->record,
                              cell->column};
}

static void clear_cell(AssayChooserCell *cell) {
    g_clear_pointer(&cell->links, assay_links_unref);
    g_clear_pointer(&cell->data, assay_table_data_unref);
}

static void free_request(void *data) {
    clear_cell(&((Request *)data)->cell);
    g_free(((Request *)data)->search);
    g_free(data);
}

static void *list_choices(void *input, AssayProgress *progress, GError **error) {
    const Request *request = input;
    const AssayChooserCell *cell = &request->cell;

    return assay_list_choices(cell->links, cell->data, cell->record, cell->column, request->search, MOST_CHOICES + 1,
                              progress, error);
}

static bool is_chosen(const AssayChooser *self, const char *value) {
    return self->takes_several ? assay_list_has_item(self->value, value) : g_str_equal(self->value, value);
}

static GtkListBoxRow *add_row(AssayChooser *self, const char *value, const char *label) {
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 8, NULL);
    GtkListBoxRow *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);

    gtk_box_append(box, g_object_new(GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic", "opacity",
                                     is_chosen(self, value) ? 1.0 : 0.0, NULL));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", value, "ellipsize", PANGO_ELLIPSIZE_END,
                                     "max-width-chars", 40, "single-line-mode", TRUE, NULL));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", label, "ellipsize", PANGO_ELLIPSIZE_END,
                                     "max-width-chars", 40, "single-line-mode", TRUE, ASSAY_STYLES("dim-label"), NULL));
    g_object_set_data_full(G_OBJECT(row), "value", g_strdup(value), g_free);
    gtk_list_box_append(self->list, GTK_WIDGET(row));
    return row;
}

static void on_activated(AssayChooser *self, GtkListBoxRow *row) {
    const char *value = g_object_get_data(G_OBJECT(row), "value");
    g_autofree char *former = self->value;

    self->value = self->takes_several ? assay_list_toggle_item(former, value) : g_strdup(value);
    gtk_widget_set_opacity(gtk_widget_get_first_child(gtk_list_box_row_get_child(row)), is_chosen(self, value));
    if (self->takes_several)
        gtk_editable_select_region(self->search, 0, -1);
    else
        gtk_popover_popdown(GTK_POPOVER(self));
}

static void accept(AssayChooser *self) {
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);

    self->is_accepting = self->listing != NULL;
    if (row && !self->listing)
        on_activated(self, row);
}

/* Items of the cell that are not on offer are listed too, so that they can be taken out. */
static void add_stray_items(AssayChooser *self, const GArray *choices) {
    AssayText rest = assay_text(self->value);
    int n_added = 0;

    for (AssayText item; n_added < MOST_CHOICES && assay_text_next_item(&rest, &item);) {
        g_autofree char *value = assay_text_dup(item);
        bool is_listed = false;
        for (guint c = 0; c < choices->len; c++)
            is_listed |= g_str_equal(g_array_index(choices, AssayChoice, c).value, value);
        if (!is_listed)
            n_added += add_row(self, value, choices->len > MOST_CHOICES ? NULL : _("not in the list")) != NULL;
    }
}

static void on_listed(void *chooser, void *input, void *result, const GError *error) {
    AssayChooser *self = chooser;
    const GArray *choices = result;
    const bool is_searching = *((const Request *)input)->search;

    assay_list_box_empty(self->list);
    if (choices && self->takes_several && !is_searching)
        add_stray_items(self, choices);
    for (guint c = 0; choices && c < MIN(choices->len, MOST_CHOICES); c++) {
        const AssayChoice *choice = &g_array_index(choices, AssayChoice, c);
        GtkListBoxRow *row = add_row(self, choice->value, choice->label);
        if (is_searching ? c == 0 : !self->takes_several && is_chosen(self, choice->value))
            gtk_list_box_select_row(self->list, row);
    }
    assay_label_show(self->note, !choices                      ? error->message
                                 : choices->len > MOST_CHOICES ? _("There are more. Type to find them.")
                                 : choices->len > 0            ? NULL
                                 : is_searching                ? _("Nothing matches.")
                                                               : _("No value is allowed for this row."));
    gtk_widget_set_visible(GTK_WIDGET(self->scroller), gtk_list_box_get_row_at_index(self->list, 0) != NULL);
    if (self->is_accepting)
        accept(self);
}

static void start_listing(AssayChooser *self) {
    static const AssayJobKind kind = {list_choices, on_listed, free_request, (GDestroyNotify)g_array_unref};
    const Request request = {copy_cell(&self->cell), g_strdup(gtk_editable_get_text(self->search))};

    assay_job_start(&self->listing, self, &kind, g_memdup2(&request, sizeof request));
}

static gboolean on_key(AssayChooser *self, guint key) {
    GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
    GtkAllocation place;

    if (key != GDK_KEY_Down && key != GDK_KEY_Up)
        return FALSE;
    row = gtk_list_box_get_row_at_index(
        self->list, row ? MAX(gtk_list_box_row_get_index(row) + (key == GDK_KEY_Up ? -1 : 1), 0) : 0);
    if (row) {
        gtk_list_box_select_row(self->list, row);
        gtk_widget_get_allocation(GTK_WIDGET(row), &place);
        gtk_adjustment_clamp_page(gtk_scrolled_window_get_vadjustment(self->scroller), place.y, place.y + place.height);
    }
    return TRUE;
}

void assay_chooser_open(AssayChooser *self, const AssayChooserCell *cell, const char *value, const char *search) {
    clear_cell(&self->cell);
    self->cell = copy_cell(cell);
    self->takes_several = assay_field_takes_several(assay_table_data_column(cell->data, cell->column)->field);
    self->is_accepting = false;
    assay_set_string(&self->value, value);
    assay_list_box_empty(self->list);
    gtk_widget_set_visible(self->done, self->takes_several);
    gtk_editable_set_text(self->search, search ? search : "");
    start_listing(self);
    gtk_popover_popup(GTK_POPOVER(self));
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
    gtk_editable_set_position(self->search, -1);
}

const char *assay_chooser_get_value(AssayChooser *self) {
    return self->value;
}

static void dispose(GObject *object) {
    AssayChooser *self = ASSAY_CHOOSER(object);

    assay_job_abandon(&self->listing);
    clear_cell(&self->cell);
    g_clear_pointer(&self->value, g_free);
    gtk_widget_dispose_template(GTK_WIDGET(self), ASSAY_TYPE_CHOOSER);
    G_OBJECT_CLASS(assay_chooser_parent_class)->dispose(object);
}

static void assay_chooser_class_init(AssayChooserClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/data/assay-chooser.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayChooser, search);
    gtk_widget_class_bind_template_child(widget_class, AssayChooser, list);
    gtk_widget_class_bind_template_child(widget_class, AssayChooser, scroller);
    gtk_widget_class_bind_template_child(widget_class, AssayChooser, note);
    gtk_widget_class_bind_template_child(widget_class, AssayChooser, done);
}

static void assay_chooser_init(AssayChooser *self) {
    GtkEventController *keys = gtk_event_controller_key_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(GTK_WIDGET(self->search), keys);
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(start_listing), self);
    g_signal_connect_swapped(self->search, "activate", G_CALLBACK(accept), self);
    g_signal_connect_swapped(self->search, "stop-search", G_CALLBACK(gtk_popover_popdown), self);
    g_signal_connect_swapped(self->done, "clicked", G_CALLBACK(gtk_popover_popdown), self);
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(on_activated), self);
}
