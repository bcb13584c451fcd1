#include "app/assay-welcome.h"

#include "app/assay-settings.h"
#include "app/assay-widgets.h"
#include "base/error.h"

enum { MOST_SHOWN = 5 };

struct _AssayWelcome {
    AdwBin parent_instance;
    GtkWidget *recent_box;
    GtkListBox *recent_list;
};

G_DEFINE_FINAL_TYPE(AssayWelcome, assay_welcome, ADW_TYPE_BIN)

static void forget(G_GNUC_UNUSED GtkWidget *widget, G_GNUC_UNUSED const char *action, GVariant *path) {
    g_autofree char *kept = g_variant_dup_bytestring(path, NULL); /* its button goes */
    assay_recent_remove(kept);
}

static void give_action(void *widget, const char *action, const char *path) {
    gtk_actionable_set_action_target_value(widget, g_variant_new_bytestring(path));
    gtk_actionable_set_action_name(widget, action);
}

static GtkWidget *new_recent_row(const char *path) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *folder = assay_describe_folder(path);
    AdwActionRow *row = assay_plain_row_new(name, folder);
    GtkWidget *button = assay_icon_button_new("window-close-symbolic", _("Remove from the List"));

    g_object_set(row, "activatable", TRUE, "title-lines", 1, "subtitle-lines", 1, NULL);
    give_action(row, "win.open-recent", path);
    give_action(button, "welcome.forget", path);
    adw_action_row_add_suffix(row, button);
    return GTK_WIDGET(row);
}

static void show_recent(AssayWelcome *self) {
    if (!self->recent_list || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    g_auto(GStrv) paths = assay_recent_list();
    assay_list_box_empty(self->recent_list);
    for (size_t i = 0; i < MOST_SHOWN && paths[i]; i++)
        gtk_list_box_append(self->recent_list, new_recent_row(paths[i]));
    gtk_widget_set_visible(self->recent_box, *paths != NULL);
}

static void dispose(GObject *object) {
    gtk_widget_dispose_template(GTK_WIDGET(object), ASSAY_TYPE_WELCOME);
    G_OBJECT_CLASS(assay_welcome_parent_class)->dispose(object);
}

static void assay_welcome_class_init(AssayWelcomeClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/assay-welcome.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayWelcome, recent_box);
    gtk_widget_class_bind_template_child(widget_class, AssayWelcome, recent_list);
    gtk_widget_class_install_action(widget_class, "welcome.forget", "ay", forget);
}

static void assay_welcome_init(AssayWelcome *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_after(self, "map", G_CALLBACK(show_recent), NULL);
    g_signal_connect_object(assay_settings(), "changed::recent-projects", G_CALLBACK(show_recent), self,
                            G_CONNECT_SWAPPED);
}
