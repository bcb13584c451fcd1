/* The driver preloads this into the app. In telling where a control is, GTK 4.22 leaves out the padding of all that
 * holds it, and a click aimed by that misses. */
#include <gtk/gtk.h>

#if GTK_CHECK_VERSION(4, 10, 0)

static gboolean (*get_stock_bounds)(GtkAccessible *accessible, int *x, int *y, int *width, int *height);

static gboolean get_bounds(GtkAccessible *accessible, int *x, int *y, int *width, int *height) {
    GtkWidget *parent = gtk_widget_get_parent(GTK_WIDGET(accessible));
    graphene_rect_t border;

    if (!get_stock_bounds(accessible, x, y, width, height))
        return FALSE;
    if (parent && gtk_widget_compute_bounds(parent, parent, &border)) {
        *x -= (int)border.origin.x;
        *y -= (int)border.origin.y;
    }
    return TRUE;
}

__attribute__((constructor)) static void install(void) {
    GtkAccessibleInterface *widgets = g_type_interface_peek(g_type_class_ref(GTK_TYPE_WIDGET), GTK_TYPE_ACCESSIBLE);

    get_stock_bounds = widgets->get_bounds;
    widgets->get_bounds = get_bounds;
}

#endif

__attribute__((constructor)) static void spare_other_programs(void) {
    g_unsetenv("LD_PRELOAD");
}
