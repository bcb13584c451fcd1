#include "app/integrations/assay-integrations-dialog.h"

#include "app/assay-dialogs.h"
#include "app/assay-widgets.h"
#include "app/integrations/assay-integration-dialog.h"
#include "base/error.h"
#include "exchange/integrations/launch.h"

struct _AssayIntegrationsDialog {
    AdwWindow parent_instance;
    AssayDocument *document;
    AdwToastOverlay *toasts;
    GtkListBox *list;
    GtkWidget *create_button;
};

G_DEFINE_FINAL_TYPE(AssayIntegrationsDialog, assay_integrations_dialog, ADW_TYPE_WINDOW)

static const AssayIntegration *find(AssayIntegrationsDialog *self, GVariant *id) {
    return (const AssayIntegration *)assay_items_find(assay_document_get_project(self->document)->integrations,
                                                      g_variant_get_uint32(id), NULL);
}

/* Takes over the title. */
static GtkWidget *add_button(AdwActionRow *row, AssayId id, const char *action, const char *icon, char *title) {
    GtkWidget *button = assay_icon_button_new(icon, title);

    g_object_set(button, "action-target", g_variant_new_uint32(id), "action-name", action, NULL);
    adw_action_row_add_suffix(row, button);
    g_free(title);
    return button;
}

static GtkWidget *new_row(const AssayIntegration *integration, bool is_editable) {
    g_autofree char *summary = assay_integration_describe(integration);
    g_autoptr(GString) subtitle = g_string_new(summary);
    g_autoptr(GError) lack = NULL;
    const bool is_set_up = assay_integration_check(integration, &lack);
    const char *icon = assay_integration_imports(integration) ? "document-open-symbolic" : "document-send-symbolic";

    if (integration->description)
        g_string_append_printf(subtitle, "\n%s", integration->description);
    if (!is_set_up)
        g_string_append_printf(g_string_append_c(subtitle, '\n'), _("Not set up. %s"), lack->message);

    const AssayId id = integration->item.id;
    const char *name = integration->name;
    AdwActionRow *row = assay_plain_row_new(name, subtitle->str);
    adw_action_row_add_prefix(row, gtk_image_new_from_icon_name(is_set_up ? icon : "dialog-warning-symbolic"));
    add_button(row, id, "integrations.run", "media-playback-start-symbolic", g_strdup_printf(_("Run “%s”"), name));
    if (is_editable) {
        GtkWidget *edit =
            add_button(row, id, "integrations.edit", "document-edit-symbolic", g_strdup_printf(_("Edit “%s”"), name));
        adw_action_row_set_activatable_widget(row, edit);
        /* That called the button after the row. */
        assay_name_control(edit, _("Edit “%s”"), name);
        add_button(row, id, "integrations.delete", "user-trash-symbolic", g_strdup_printf(_("Delete “%s”"), name));
    }
    return GTK_WIDGET(row);
}

static void fill(AssayIntegrationsDialog *self) {
    const AssayProject *project = assay_document_get_project(self->document);
    const bool is_editable = assay_document_is_editable(self->document);

    assay_list_box_empty(self->list);
    for (guint i = 0; i < project->integrations->len; i++)
        gtk_list_box_append(self->list, new_row(assay_project_integration(project, i), is_editable));
    gtk_widget_set_visible(self->create_button, is_editable);
}

static void on_create(GtkWidget *widget, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED GVariant *parameter) {
    assay_integration_dialog_show(widget, NULL);
}

static void on_edit(GtkWidget *widget, G_GNUC_UNUSED const char *name, GVariant *id) {
    assay_integration_dialog_show(widget, find(ASSAY_INTEGRATIONS_DIALOG(widget), id));
}

static void on_run(GtkWidget *widget, G_GNUC_UNUSED const char *name, GVariant *id) {
    AssayWindow *window = assay_window_of(widget);
    const AssayId wanted = g_variant_get_uint32(id);

    gtk_window_close(GTK_WINDOW(widget));
    gtk_widget_activate_action(GTK_WIDGET(window), "win.run-integration", "u", wanted);
}

static void on_deleting_allowed(void *dialog, G_GNUC_UNUSED unsigned answer, void *id) {
    const AssayIntegrationsDialog *self = dialog;
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);

    assay_items_remove(draft->integrations, GPOINTER_TO_UINT(id));
    assay_document_apply(self->document, draft, _("Delete Integration"));
}

static void on_delete(GtkWidget *widget, G_GNUC_UNUSED const char *name, GVariant *id) {
    const AssayIntegration *integration = find(ASSAY_INTEGRATIONS_DIALOG(widget), id);
    g_autofree char *heading = g_strdup_printf(_("Delete “%s”?"), integration->name);

    assay_ask(widget, &(AssayQuestion){heading, .answers = {{_("_Delete"), ADW_RESPONSE_DESTRUCTIVE}}},
              on_deleting_allowed, GUINT_TO_POINTER(integration->item.id), NULL);
}

static void on_forget(GtkWidget *widget, G_GNUC_UNUSED const char *name, G_GNUC_UNUSED GVariant *parameter) {
    g_autoptr(GError) error = NULL;

    if (assay_consent_forget_all(&error))
        assay_show_toast(ASSAY_INTEGRATIONS_DIALOG(widget)->toasts,
                         adw_toast_new(_("Every integration will ask again")));
    else
        assay_tell(widget, _("Could Not Forget Them"), error->message);
}

static void assay_integrations_dialog_class_init(AssayIntegrationsDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/assay/Assay/integrations/assay-integrations-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationsDialog, toasts);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationsDialog, list);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationsDialog, create_button);
    gtk_widget_class_install_action(widget_class, "integrations.create", NULL, on_create);
    gtk_widget_class_install_action(widget_class, "integrations.edit", "u", on_edit);
    gtk_widget_class_install_action(widget_class, "integrations.run", "u", on_run);
    gtk_widget_class_install_action(widget_class, "integrations.delete", "u", on_delete);
    gtk_widget_class_install_action(widget_class, "integrations.forget", NULL, on_forget);
}

static void assay_integrations_dialog_init(AssayIntegrationsDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

void assay_integrations_dialog_show(AssayWindow *window) {
    AssayIntegrationsDialog *self = g_object_new(ASSAY_TYPE_INTEGRATIONS_DIALOG, NULL);

    self->document = assay_window_get_document(window);
    g_signal_connect_object(self->document, "changed", G_CALLBACK(fill), self, G_CONNECT_SWAPPED);
    fill(self);
    assay_present_dialog(self, window);
}
