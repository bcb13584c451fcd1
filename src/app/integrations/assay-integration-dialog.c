#include "app/integrations/assay-integration-dialog.h"

#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/integrations/assay-fme-group.h"
#include "app/integrations/assay-pairs-group.h"
#include "base/error.h"
#include "design/rule-form.h"
#include "exchange/integrations/launch.h"
#include "exchange/integrations/template.h"

struct _AssayIntegrationDialog {
    AdwWindow parent_instance;
    GtkButton *save_button;
    GtkEditable *name;
    GtkEditable *description;
    AdwComboRow *operation;
    AdwComboRow *tool;
    GtkEditable *extensions;
    AdwPreferencesGroup *command_group;
    GtkEditable *command;
    AssayFmeGroup *fme_group;
    AssayPairsGroup *parameters;
    GtkWidget *timeout_group;
    GtkSpinButton *timeout;
    GtkLabel *problem;

    AssayDocument *document;
    AssayIntegration *original; /* NULL until the form is filled */
    bool is_new;
    bool has_changes;
};

G_DEFINE_FINAL_TYPE(AssayIntegrationDialog, assay_integration_dialog, ADW_TYPE_WINDOW)

/* A line that shows invisible characters would not read back as it was. */
static bool read_command(AssayIntegrationDialog *self, AssayIntegration *integration, GError **error) {
    g_autofree char *before = assay_command_to_line(self->original->command);
    const char *line = gtk_editable_get_text(self->command);

    assay_take_strings(&integration->command, g_str_equal(line, before) ? g_strdupv(self->original->command)
                                                                        : assay_command_from_line(line, error));
    return !*error;
}

/* What the form hides is left out. */
static AssayIntegration *read_form(AssayIntegrationDialog *self, GError **error) {
    g_autoptr(AssayIntegration) integration = assay_integration_new();
    const int timeout = gtk_spin_button_get_value_as_int(self->timeout);

    integration->item.id = self->original->item.id;
    assay_set_typed_text(&integration->name, gtk_editable_get_text(self->name));
    assay_set_typed_text(&integration->description, gtk_editable_get_text(self->description));
    integration->operation = (AssayOperation)adw_combo_row_get_selected(self->operation);
    integration->tool = (AssayTool)adw_combo_row_get_selected(self->tool);
    if (gtk_widget_get_visible(GTK_WIDGET(self->extensions)))
        assay_integration_set_extensions(integration, gtk_editable_get_text(self->extensions));
    if (integration->tool != ASSAY_TOOL_BUILT_IN) {
        assay_take_pairs(&integration->parameters, assay_pairs_group_dup(self->parameters));
        integration->timeout = timeout == ASSAY_DEFAULT_INTEGRATION_TIMEOUT ? ASSAY_NO_LIMIT : timeout;
    }
    if (integration->tool == ASSAY_TOOL_FME)
        assay_fme_group_store(self->fme_group, integration);
    if (integration->tool == ASSAY_TOOL_COMMAND && !read_command(self, integration, error))
        return NULL;
    return assay_integration_check(integration, error) ? g_steal_pointer(&integration) : NULL;
}

static AssayProject *make_draft(AssayIntegrationDialog *self, AssayDocument *document, GError **error) {
    AssayIntegration *integration = read_form(self, error);

    if (!integration)
        return NULL;
    g_autoptr(AssayProject) draft = assay_document_draft(document);
    const AssayIntegration *namesake = assay_project_find_integration(draft, integration->name, NULL);
    const bool is_taken = namesake && namesake->item.id != integration->item.id;
    assay_items_put(draft->integrations, &integration->item);
    if (is_taken)
        assay_set_error(error, ASSAY_ERROR_PROJECT, _("Another integration has this name."));
    return is_taken ? NULL : g_steal_pointer(&draft);
}

static const char *explain_command(AssayOperation operation) {
    if (operation == ASSAY_OPERATION_IMPORT)
        return _("{input} is the chosen file. The program writes a file or a folder of tables to {output}. Example:\n"
                 "<tt>ogr2ogr -f CSV {output} {input} -lco GEOMETRY=AS_WKT</tt>");
    if (operation == ASSAY_OPERATION_IMPORT_FROM_OTHER_SYSTEM)
        return _("The program writes a file or a folder of tables to {output}. Example:\n"
                 "<tt>ogr2ogr -f CSV {output} PG:service=monitoring sites samples</tt>");
    return _("{input} is a folder of CSV files; {input}.zip and {input}.sqlite hold the same. {output} is the file to "
             "make. Example:\n<tt>ogr2ogr -f GPKG {output} {input}</tt>");
}

static void update(AssayIntegrationDialog *self) {
    if (!self->original)
        return;

    const AssayTool tool = (AssayTool)adw_combo_row_get_selected(self->tool);
    const AssayOperation operation = (AssayOperation)adw_combo_row_get_selected(self->operation);
    gtk_widget_set_visible(GTK_WIDGET(self->extensions),
                           tool != ASSAY_TOOL_BUILT_IN && operation != ASSAY_OPERATION_IMPORT_FROM_OTHER_SYSTEM);
    gtk_widget_set_visible(GTK_WIDGET(self->command_group), tool == ASSAY_TOOL_COMMAND);
    gtk_widget_set_visible(GTK_WIDGET(self->fme_group), tool == ASSAY_TOOL_FME);
    gtk_widget_set_visible(GTK_WIDGET(self->parameters), tool != ASSAY_TOOL_BUILT_IN);
    gtk_widget_set_visible(self->timeout_group, tool != ASSAY_TOOL_BUILT_IN);
    adw_preferences_group_set_description(self->command_group, explain_command(operation));
    adw_preferences_group_set_description(
        ADW_PREFERENCES_GROUP(self->parameters),
        tool == ASSAY_TOOL_FME
            ? _("The workspace’s own. A value may hold {input}, {output} or a project’s {%PARAMETER%}.")
            : _("Each stands in the command as {name}. A value may hold a project’s {%PARAMETER%}."));

    g_autoptr(GError) error = NULL;
    g_autoptr(AssayProject) draft = make_draft(self, self->document, &error);
    gtk_label_set_text(self->problem, error ? error->message : "");
    gtk_widget_set_visible(GTK_WIDGET(self->problem), error != NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(self->save_button), draft != NULL);
}

static void on_changed(AssayIntegrationDialog *self) {
    update(self);
    self->has_changes = self->original != NULL;
    if (self->has_changes)
        assay_document_note_typing(self->document);
}

static void add_to_sketch(AssayIntegrationDialog *self, AssayDocument *sketch) {
    g_autoptr(GError) error = NULL;
    g_autoptr(AssayProject) draft = self->has_changes ? make_draft(self, sketch, &error) : NULL;

    if (draft)
        assay_document_commit(sketch, draft, _("Edit Integration"), NULL);
}

static void *store_token(void *token, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    assay_keyring_store(token, error);
    return NULL;
}

static void on_token_stored(void *document, G_GNUC_UNUSED void *token, G_GNUC_UNUSED void *result,
                            const GError *error) {
    if (error)
        assay_document_toast(document, "%s", _("Without a keyring, the token is kept only until Assay ends"));
}

static void on_save(AssayIntegrationDialog *self) {
    static const AssayJobKind storing = {store_token, on_token_stored, (GDestroyNotify)assay_access_token_free};
    g_autoptr(GError) error = NULL;
    g_autoptr(AssayAccessToken) token = NULL;
    g_autoptr(AssayProject) draft = make_draft(self, self->document, &error);

    if (!draft ||
        (gtk_widget_get_visible(GTK_WIDGET(self->fme_group)) &&
         !assay_fme_group_dup_token(self->fme_group, &token, &error)) ||
        !assay_document_commit(self->document, draft, self->is_new ? _("Create Integration") : _("Edit Integration"),
                               &error)) {
        assay_tell(self, _("Could Not Save the Integration"), error->message);
        return;
    }
    if (token)
        assay_job_start(NULL, self->document, &storing, g_steal_pointer(&token));
    gtk_window_destroy(GTK_WINDOW(self));
}

static void fill_form(AssayIntegrationDialog *self, const AssayIntegration *integration) {
    g_autofree char *extensions = integration->extensions ? g_strjoinv(", ", integration->extensions) : NULL;
    g_autofree char *command = assay_command_to_line(integration->command);

    gtk_editable_set_text(self->name, assay_text(integration->name).data);
    gtk_editable_set_text(self->description, assay_text(integration->description).data);
    adw_combo_row_set_selected(self->operation, integration->operation);
    adw_combo_row_set_selected(self->tool, integration->tool);
    gtk_editable_set_text(self->extensions, assay_text(extensions).data);
    gtk_editable_set_text(self->command, command);
    assay_fme_group_load(self->fme_group, integration);
    assay_pairs_group_add(self->parameters, integration->parameters);
    gtk_spin_button_set_value(self->timeout, assay_integration_timeout(integration));
    self->original = (AssayIntegration *)assay_item_ref(&integration->item);
    update(self);
}

static gboolean on_close_request(AssayIntegrationDialog *self) {
    if (self->has_changes)
        assay_confirm_discard(self, self->is_new ? _("Discard This Integration?") : _("Discard the Changes?"));
    return self->has_changes;
}

static void dispose(GObject *object) {
    g_clear_pointer(&ASSAY_INTEGRATION_DIALOG(object)->original, assay_integration_unref);
    G_OBJECT_CLASS(assay_integration_dialog_parent_class)->dispose(object);
}

static void assay_integration_dialog_class_init(AssayIntegrationDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(ASSAY_TYPE_FME_GROUP);
    g_type_ensure(ASSAY_TYPE_PAIRS_GROUP);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/assay/Assay/integrations/assay-integration-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationDialog, save_button);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationDialog, name);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationDialog, description);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationDialog, operation);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationDialog, tool);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationDialog, extensions);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationDialog, command_group);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationDialog, command);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationDialog, fme_group);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationDialog, parameters);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationDialog, timeout_group);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationDialog, timeout);
    gtk_widget_class_bind_template_child(widget_class, AssayIntegrationDialog, problem);
    gtk_widget_class_bind_template_callback(widget_class, on_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_save);
}

static void assay_integration_dialog_init(AssayIntegrationDialog *self) {
    g_autoptr(GtkStringList) operations = gtk_string_list_new(NULL);
    g_autoptr(GtkStringList) tools = gtk_string_list_new(NULL);

    gtk_widget_init_template(GTK_WIDGET(self));
    for (AssayOperation operation = 0; operation < ASSAY_N_OPERATIONS; operation++)
        gtk_string_list_append(operations, assay_operation_title(operation));
    for (AssayTool tool = 0; tool < ASSAY_N_TOOLS; tool++)
        gtk_string_list_append(tools, assay_tool_title(tool));
    adw_combo_row_set_model(self->operation, G_LIST_MODEL(operations));
    adw_combo_row_set_model(self->tool, G_LIST_MODEL(tools));
    g_signal_connect_swapped(self->fme_group, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
}

void assay_integration_dialog_show(GtkWidget *parent, const AssayIntegration *integration) {
    AssayIntegrationDialog *self = g_object_new(ASSAY_TYPE_INTEGRATION_DIALOG, NULL);
    g_autoptr(AssayIntegration) blank = assay_integration_new();

    blank->tool = ASSAY_TOOL_COMMAND;
    self->document = assay_document_of(parent);
    self->is_new = !integration;
    gtk_window_set_title(GTK_WINDOW(self), integration ? _("Edit Integration") : _("New Integration"));
    gtk_button_set_label(self->save_button, integration ? _("_Save") : _("C_reate"));
    fill_form(self, integration ? integration : blank);
    assay_document_sketch_from(self->document, self, G_CALLBACK(add_to_sketch));
    assay_present_dialog(self, parent);
    gtk_widget_grab_focus(GTK_WIDGET(self->name));
}
