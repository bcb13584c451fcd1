#include "app/schema/assay-cell-entry.h"

#include <stdbool.h>

struct _AssayCellEntry {
    GtkEntry parent_instance;
};

G_DEFINE_FINAL_TYPE(AssayCellEntry, assay_cell_entry, GTK_TYPE_ENTRY)

/* NULL while the entry shows its text itself. */
static PangoLayout *new_shortened_layout(GtkWidget *widget) {
    const char *text = gtk_editable_get_text(GTK_EDITABLE(widget));

    if (!*text || gtk_widget_get_focus_child(widget))
        return NULL;

    g_autofree char *line = g_strdelimit(g_strdup(text), "\r\n\t", ' ');
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, line);
    pango_layout_set_width(layout, gtk_widget_get_width(widget) * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    return pango_layout_is_ellipsized(layout) ? g_steal_pointer(&layout) : NULL;
}

static void snapshot(GtkWidget *widget, GtkSnapshot *picture) {
    g_autoptr(PangoLayout) layout = new_shortened_layout(widget);
    int height = 0;

    if (!layout) {
        GTK_WIDGET_CLASS(assay_cell_entry_parent_class)->snapshot(widget, picture);
        return;
    }
    pango_layout_get_pixel_size(layout, NULL, &height);

    const int top = (gtk_widget_get_height(widget) - height) / 2;
    gtk_snapshot_render_layout(picture, gtk_widget_get_style_context(widget), 0, top, layout);
}

static gboolean query_tooltip(GtkWidget *widget, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                              G_GNUC_UNUSED gboolean is_by_keyboard, GtkTooltip *tooltip) {
    g_autoptr(PangoLayout) layout = new_shortened_layout(widget);

    gtk_tooltip_set_text(tooltip, gtk_editable_get_text(GTK_EDITABLE(widget)));
    return layout != NULL;
}

static void assay_cell_entry_class_init(AssayCellEntryClass *klass) {
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot;
    GTK_WIDGET_CLASS(klass)->query_tooltip = query_tooltip;
}

static void assay_cell_entry_init(AssayCellEntry *self) {
    g_object_set(self, "has-frame", FALSE, "has-tooltip", TRUE, "width-chars", 1, "max-width-chars", 1, NULL);
    g_signal_connect(self, "state-flags-changed", G_CALLBACK(gtk_widget_queue_draw), NULL);
    g_signal_connect(self, "changed", G_CALLBACK(gtk_widget_queue_draw), NULL);
}
