#include "app/schema/assay-project-dialog.h"

#include "app/assay-dialogs.h"
#include "app/assay-widgets.h"
#include "app/assay-window.h"
#include "app/schema/assay-form.h"
#include "app/schema/assay-schema-edits.h"
#include "base/error.h"
#include "model/parameters.h"

static const struct {
    const char *title;
    const char *meaning;
} profiles[ASSAY_N_PROFILES] = {
    [ASSAY_PROFILE_STANDARD] = {N_("Standard"), N_("Assay’s own types and keys")},
    [ASSAY_PROFILE_REPORTNET_CLASSIC] = {N_("Reportnet Classic"), N_("Types, keys and SQL as in a classic dataflow")},
    [ASSAY_PROFILE_REPORTNET_BIG_DATA] = {N_("Reportnet Big Data"),
                                          N_("Types, keys and SQL as in a big-data dataflow")},
};

#define ASSAY_TYPE_PROJECT_DIALOG (assay_project_dialog_get_type())
G_DECLARE_FINAL_TYPE(AssayProjectDialog, assay_project_dialog, ASSAY, PROJECT_DIALOG, AdwWindow)

struct _AssayProjectDialog {
    AdwWindow parent_instance;
    GtkListBox *general;
    GtkListBox *parameters;
    GtkWidget *add_button;

    AssayDocument *document;
    AssayForm *form;
    AdwComboRow *profile;
    GPtrArray *lines; /* one for each parameter, by place */
};

G_DEFINE_FINAL_TYPE(AssayProjectDialog, assay_project_dialog, ADW_TYPE_WINDOW)

typedef struct {
    AssayForm *form;
    GtkWidget *row;
    GtkWidget *name;
    GtkLabel *problem;
} Line;

static void free_line(void *line) {
    g_object_unref(((Line *)line)->form);
    g_free(line);
}

static void delete_parameter(GtkWidget *button, const Line *line) {
    assay_document_settle(assay_document_of(button));
    assay_schema_delete(gtk_widget_get_root(button), assay_form_get_item(line->form)->id);
}

static GtkWidget *new_entry(const Line *line, const char *key, const char *title) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", title, "tooltip-text", title, "hexpand", TRUE,
                                    "width-chars", 8, NULL);

    assay_form_bind(line->form, key, title, entry);
    return entry;
}

static GtkWidget *new_type_choice(const Line *line) {
    GtkStringList *titles = gtk_string_list_new(NULL);

    for (int type = 0; assay_shape_property(&assay_parameter_shape, "type")->choice_name(type); type++)
        gtk_string_list_append(titles, _(assay_field_type_info((AssayFieldType)type)->title));

    GtkWidget *choice = gtk_drop_down_new(G_LIST_MODEL(titles), NULL);
    gtk_widget_set_size_request(choice, 160, -1);
    assay_form_bind(line->form, "type", _("Parameter Type"), choice);
    return choice;
}

static void add_line(AssayProjectDialog *self) {
    Line *line = g_new0(Line, 1);
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 6, ASSAY_STYLES("padded"), NULL);
    GtkWidget *button = assay_icon_button_new("user-trash-symbolic", _("Delete Parameter"));

    line->form = assay_form_new(self->document);
    line->name = new_entry(line, "name", _("Parameter Name"));
    line->problem = GTK_LABEL(assay_text_label_new(NULL, "error"));
    line->row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", grid, "activatable", FALSE, "focusable", FALSE, NULL);
    gtk_grid_attach(grid, line->name, 0, 0, 1, 1);
    gtk_grid_attach(grid, new_type_choice(line), 1, 0, 1, 1);
    gtk_grid_attach(grid, new_entry(line, "default", _("Default Value")), 2, 0, 1, 1);
    gtk_grid_attach(grid, button, 3, 0, 1, 1);
    gtk_grid_attach(grid, new_entry(line, "description", _("What Reporters Should Enter")), 0, 1, 3, 1);
    gtk_grid_attach(grid, GTK_WIDGET(line->problem), 0, 2, 3, 1);
    gtk_widget_set_sensitive(button, assay_document_is_editable(self->document));
    g_signal_connect(button, "clicked", G_CALLBACK(delete_parameter), line);
    gtk_list_box_append(self->parameters, line->row);
    g_ptr_array_add(self->lines, line);
}

static void refresh(AssayProjectDialog *self) {
    const AssayProject *project = assay_document_get_project(self->document);

    adw_action_row_set_subtitle(ADW_ACTION_ROW(self->profile), _(profiles[project->profile].meaning));
    while (self->lines->len < project->parameters->len)
        add_line(self);
    for (guint p = 0; p < self->lines->len; p++) {
        const Line *line = self->lines->pdata[p];
        const AssayParameter *parameter = p < project->parameters->len ? assay_project_parameter(project, p) : NULL;
        g_autoptr(GError) error = NULL;

        assay_form_show(line->form, parameter ? parameter->item.id : 0);
        gtk_widget_set_visible(line->row, parameter != NULL);
        assay_label_show(line->problem, !parameter || assay_parameter_check(parameter, &error) ? NULL : error->message);
    }
    gtk_widget_set_visible(GTK_WIDGET(self->parameters), project->parameters->len > 0);
}

static void add_parameter(AssayProjectDialog *self) {
    assay_document_settle(self->document);

    g_autoptr(AssayProject) draft = assay_document_draft(self->document);
    assay_draft_add_parameter(draft);
    if (assay_document_apply(self->document, draft, _("Add Parameter")))
        gtk_widget_grab_focus(((Line *)self->lines->pdata[draft->parameters->len - 1])->name);
}

static gboolean on_close_request(AssayProjectDialog *self) {
    assay_document_settle(self->document);
    return GDK_EVENT_PROPAGATE;
}

static void dispose(GObject *object) {
    AssayProjectDialog *self = ASSAY_PROJECT_DIALOG(object);

    g_clear_object(&self->form);
    g_clear_pointer(&self->lines, g_ptr_array_unref);
    G_OBJECT_CLASS(assay_project_dialog_parent_class)->dispose(object);
}

static void assay_project_dialog_class_init(AssayProjectDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/schema/assay-project-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayProjectDialog, general);
    gtk_widget_class_bind_template_child(widget_class, AssayProjectDialog, parameters);
    gtk_widget_class_bind_template_child(widget_class, AssayProjectDialog, add_button);
    gtk_widget_class_bind_template_callback(widget_class, add_parameter);
}

static void assay_project_dialog_init(AssayProjectDialog *self) {
    g_autoptr(GtkStringList) titles = gtk_string_list_new(NULL);

    for (int p = 0; p < ASSAY_N_PROFILES; p++)
        gtk_string_list_append(titles, _(profiles[p].title));
    self->profile = g_object_new(ADW_TYPE_COMBO_ROW, "title", _("Profile"), "model", titles, NULL);
    self->lines = g_ptr_array_new_with_free_func(free_line);
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
}

void assay_project_dialog_present(GtkWidget *parent) {
    static const AssayFormRow rows[] = {{"name", N_("Project Name")}, {"description", N_("Project Description")}};
    AssayProjectDialog *self = g_object_new(ASSAY_TYPE_PROJECT_DIALOG, NULL);

    self->document = assay_document_of(parent);
    self->form = assay_form_new(self->document);
    for (size_t r = 0; r < G_N_ELEMENTS(rows); r++)
        gtk_list_box_append(self->general, assay_form_new_row(self->form, &assay_project_shape, &rows[r]));
    gtk_list_box_append(self->general, GTK_WIDGET(self->profile));
    assay_form_bind(self->form, "profile", _("Profile"), self->profile);
    assay_form_show(self->form, assay_document_get_project(self->document)->item.id);
    gtk_widget_set_sensitive(self->add_button, assay_document_is_editable(self->document));
    g_signal_connect_object(self->document, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    refresh(self);
    assay_present_dialog(self, parent);
}
