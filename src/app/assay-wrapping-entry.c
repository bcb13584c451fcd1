#include "app/assay-wrapping-entry.h"

#include <stdbool.h>

enum { MARGIN = 7, PLACEHOLDER_LINES = 4 };

struct _AssayWrappingEntry {
    GtkTextView parent_instance;
    char *placeholder;
    bool is_being_set;
    int wrapped_width; /* 0 until the text is first wrapped */
};

G_DEFINE_FINAL_TYPE(AssayWrappingEntry, assay_wrapping_entry, GTK_TYPE_TEXT_VIEW)

static GtkTextBuffer *buffer_of(AssayWrappingEntry *self) {
    return gtk_text_view_get_buffer(GTK_TEXT_VIEW(self));
}

static void on_changed(AssayWrappingEntry *self) {
    if (!self->is_being_set)
        g_signal_emit_by_name(self, "edited");
}

static gboolean wrap_text(void *widget) {
    AssayWrappingEntry *self = widget;

    if (gtk_widget_get_root(widget)) {
        self->wrapped_width = gtk_widget_get_width(widget);
        GTK_WIDGET_CLASS(assay_wrapping_entry_parent_class)->size_allocate(widget, self->wrapped_width, G_MAXINT16, -1);
        gtk_widget_queue_resize(widget);
    }
    return G_SOURCE_REMOVE;
}

/* A text view that wraps anew asks for another height. In the midst of a layout GTK ignores that, and a list then fails
 * to draw its other rows, so the wrapping waits until the layout is over. */
static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
    AssayWrappingEntry *self = ASSAY_WRAPPING_ENTRY(widget);

    if (self->wrapped_width > 0)
        GTK_WIDGET_CLASS(assay_wrapping_entry_parent_class)
            ->size_allocate(widget, self->wrapped_width, height, baseline);
    if (width != self->wrapped_width)
        g_idle_add_full(G_PRIORITY_HIGH_IDLE, wrap_text, g_object_ref(self), g_object_unref);
}

/* NULL while there is text. */
static PangoLayout *new_placeholder_layout(AssayWrappingEntry *self) {
    if (!self->placeholder || self->wrapped_width == 0 || gtk_text_buffer_get_char_count(buffer_of(self)) > 0)
        return NULL;

    PangoLayout *layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), self->placeholder);
    pango_layout_set_width(layout, (self->wrapped_width - 2 * MARGIN) * PANGO_SCALE);
    pango_layout_set_height(layout, -PLACEHOLDER_LINES);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    return layout;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                    int *minimum_baseline, int *natural_baseline) {
    g_autoptr(PangoLayout) layout =
        orientation == GTK_ORIENTATION_VERTICAL ? new_placeholder_layout(ASSAY_WRAPPING_ENTRY(widget)) : NULL;
    int height = 0;

    GTK_WIDGET_CLASS(assay_wrapping_entry_parent_class)
        ->measure(widget, orientation, for_size, minimum, natural, minimum_baseline, natural_baseline);
    if (!layout)
        return;
    pango_layout_get_pixel_size(layout, NULL, &height);
    *minimum = MAX(*minimum, height + 2 * MARGIN);
    *natural = MAX(*natural, *minimum);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *picture) {
    AssayWrappingEntry *self = ASSAY_WRAPPING_ENTRY(widget);
    g_autoptr(PangoLayout) layout = new_placeholder_layout(self);
    GdkRGBA colour;

    if (self->wrapped_width > 0)
        GTK_WIDGET_CLASS(assay_wrapping_entry_parent_class)->snapshot(widget, picture);
    if (!layout)
        return;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
    colour.alpha *= 0.55F;
    gtk_snapshot_translate(picture, &GRAPHENE_POINT_INIT(MARGIN, MARGIN));
    gtk_snapshot_append_layout(picture, layout, &colour);
}

/* As in an entry, Tab selects the text. */
static gboolean focus(GtkWidget *widget, GtkDirectionType direction) {
    const bool has_entered = GTK_WIDGET_CLASS(assay_wrapping_entry_parent_class)->focus(widget, direction);

    g_signal_emit_by_name(widget, "select-all", has_entered);
    return has_entered;
}

static void constructed(GObject *object) {
    G_OBJECT_CLASS(assay_wrapping_entry_parent_class)->constructed(object);
    g_signal_connect_object(buffer_of(ASSAY_WRAPPING_ENTRY(object)), "changed", G_CALLBACK(on_changed), object,
                            G_CONNECT_SWAPPED);
}

static void finalize(GObject *object) {
    g_free(ASSAY_WRAPPING_ENTRY(object)->placeholder);
    G_OBJECT_CLASS(assay_wrapping_entry_parent_class)->finalize(object);
}

static void assay_wrapping_entry_class_init(AssayWrappingEntryClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->constructed = constructed;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    widget_class->measure = measure;
    widget_class->snapshot = snapshot;
    widget_class->size_allocate = size_allocate;
    widget_class->focus = focus;
    g_signal_new("edited", ASSAY_TYPE_WRAPPING_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("activate", ASSAY_TYPE_WRAPPING_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static gboolean on_key(AssayWrappingEntry *self, guint key, G_GNUC_UNUSED guint code, GdkModifierType state,
                       GtkEventController *keys) {
    if ((key != GDK_KEY_Return && key != GDK_KEY_KP_Enter) || state & GDK_SHIFT_MASK ||
        !g_signal_has_handler_pending(self, g_signal_lookup("activate", ASSAY_TYPE_WRAPPING_ENTRY), 0, FALSE))
        return FALSE;
    /* An input method may need Enter to finish a word. */
    if (!gtk_text_view_im_context_filter_keypress(GTK_TEXT_VIEW(self), gtk_event_controller_get_current_event(keys)))
        g_signal_emit_by_name(self, "activate");
    return TRUE;
}

static void assay_wrapping_entry_init(AssayWrappingEntry *self) {
    GtkEventController *keys = gtk_event_controller_key_new();

    g_object_set(self, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE, "top-margin", MARGIN, "bottom-margin",
                 MARGIN, "left-margin", MARGIN, "right-margin", MARGIN, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self), "wrapping-entry");
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

void assay_wrapping_entry_set_text(AssayWrappingEntry *self, const char *text) {
    self->is_being_set = true;
    gtk_text_buffer_set_text(buffer_of(self), text ? text : "", -1);
    self->is_being_set = false;
}

void assay_wrapping_entry_set_placeholder(AssayWrappingEntry *self, const char *text) {
    g_free(self->placeholder);
    self->placeholder = g_strdup(text);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}
