#include "app/assay-widgets.h"

#include "app/assay-settings.h"
#include "base/text.h"

enum { LONGEST_MENU_LABEL = 70 };

void assay_name_control(void *widget, const char *format, ...) {
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *name = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    /* Newer GTK prefers a button's own text to the name. */
    gtk_accessible_reset_relation(widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static gboolean mend_name(G_GNUC_UNUSED GSignalInvocationHint *hint, G_GNUC_UNUSED guint n_values, const GValue *values,
                          G_GNUC_UNUSED void *data) {
    GtkWidget *widget = g_value_get_object(&values[0]);

    if (GTK_IS_DROP_DOWN(widget)) {
        gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    } else if (g_str_equal(gtk_widget_get_css_name(widget), "modelbutton")) {
        GtkWidget *child = gtk_widget_get_first_child(widget);
        while (child && !GTK_IS_LABEL(child))
            child = gtk_widget_get_next_sibling(child);
        if (child)
            assay_name_control(widget, "%s", gtk_label_get_text(GTK_LABEL(child)));
    }
    return TRUE;
}

void assay_mend_stock_names(void) {
    G_GNUC_UNUSED g_autoptr(GTypeClass) with_signals = g_type_class_ref(GTK_TYPE_WIDGET);

    g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, mend_name, NULL, NULL);
}

GtkWidget *assay_icon_button_new(const char *icon, const char *title) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER,
                                     "tooltip-text", title, NULL);

    assay_name_control(button, "%s", title);
    return button;
}

GtkWidget *assay_text_label_new(const char *text, const char *style) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, NULL);

    if (style)
        gtk_widget_add_css_class(label, style);
    return label;
}

void assay_label_show(GtkLabel *label, const char *text) {
    gtk_label_set_text(label, text);
    gtk_widget_set_visible(GTK_WIDGET(label), text && *text);
}

void assay_box_empty(GtkBox *box) {
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, child);
}

void assay_list_box_empty(GtkListBox *list) {
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, 0));)
        gtk_list_box_remove(list, GTK_WIDGET(row));
}

void assay_set_style(void *widget, const char *style, bool is_on) {
    (is_on ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, style);
}

char *assay_text_view_dup_text(void *view) {
    char *text = NULL;

    g_object_get(gtk_text_view_get_buffer(view), "text", &text, NULL);
    return text;
}

void assay_bind_keys(void *widget, const char *triggers, const char *action) {
    GtkEventController *controller = gtk_shortcut_controller_new();

    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(triggers), gtk_named_action_new(action)));
    gtk_widget_add_controller(widget, controller);
}

static void *new_plain_row(GType type, const char *title, const char *subtitle) {
    g_autofree char *title_markup = g_markup_escape_text(title, -1);
    g_autofree char *subtitle_markup = g_markup_escape_text(subtitle ? subtitle : "", -1);
    AdwActionRow *row = g_object_new(type, "title", title_markup, "subtitle", subtitle_markup, NULL);

    assay_name_control(row, "%s", title);
    return row;
}

AdwActionRow *assay_plain_row_new(const char *title, const char *subtitle) {
    return new_plain_row(ADW_TYPE_ACTION_ROW, title, subtitle);
}

AdwComboRow *assay_combo_row_new(const char *title, const char *subtitle, GtkStringList *items) {
    AdwComboRow *row = new_plain_row(ADW_TYPE_COMBO_ROW, title, subtitle);

    adw_combo_row_set_model(row, G_LIST_MODEL(items));
    return row;
}

char *assay_menu_label(const char *text) {
    g_autofree char *excerpt = assay_text_excerpt(assay_text(text), LONGEST_MENU_LABEL);
    GString *label = g_string_new(excerpt);

    g_string_replace(label, "_", "__", 0);
    return g_string_free(label, FALSE);
}

GtkWidget *assay_strip_new(GtkWidget *const *widgets) {
    GtkGrid *strip = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, NULL);

    for (int column = 0; widgets[column]; column++)
        gtk_grid_attach(strip, widgets[column], column, 0, 1, 1);
    return GTK_WIDGET(strip);
}

void assay_show_toast(AdwToastOverlay *overlay, AdwToast *toast) {
    AdwToast *former = g_object_get_data(G_OBJECT(overlay), "last-toast");

    if (former && !adw_toast_get_button_label(former))
        adw_toast_dismiss(former);
    if (g_settings_get_boolean(assay_settings(), "keep-messages"))
        adw_toast_set_timeout(toast, 0);
    g_object_set_data_full(G_OBJECT(overlay), "last-toast", g_object_ref(toast), g_object_unref);
    adw_toast_overlay_add_toast(overlay, toast);
}
