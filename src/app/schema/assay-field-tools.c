#include "app/schema/assay-field-tools.h"

#include "app/assay-picker.h"
#include "app/schema/assay-schema-edits.h"
#include "base/error.h"
#include "model/edit-keys.h"

struct _AssayFieldTools {
    GtkBox parent_instance;
    GtkLabel *count;
    AssayPicker *type;
    AssayPicker *required;
    AssayPicker *target;

    AssayDocument *document;
    AssayFieldList *list;
};

G_DEFINE_FINAL_TYPE(AssayFieldTools, assay_field_tools, GTK_TYPE_BOX)

static void refresh(AssayFieldTools *self) {
    const AssayProject *project = assay_document_get_project(self->document);
    g_autoptr(GArray) fields = assay_field_list_list_marked(self->list);
    g_autofree char *count = g_strdup_printf(ngettext("%u field", "%u fields", fields->len), fields->len);

    gtk_widget_set_visible(GTK_WIDGET(self), fields->len > 0);
    gtk_label_set_text(self->count, count);
    assay_picker_clear(self->target);
    for (guint t = 0; fields->len > 0 && t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        g_autofree char *label = assay_project_table_label(project, table);
        if (table != assay_document_get_table(self->document))
            assay_picker_add_number(self->target, table->item.id, label);
    }
    gtk_widget_set_visible(GTK_WIDGET(self->target), project->tables->len > 1);
}

static void on_value_picked(AssayFieldTools *self, AssayPicker *picker) {
    g_autoptr(GArray) fields = assay_field_list_list_marked(self->list);
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);

    for (guint f = 0; f < fields->len; f++)
        assay_draft_set_key(draft, g_array_index(fields, AssayId, f), picker == self->type ? "type" : "required",
                            assay_picker_get(picker), NULL);
    assay_picker_set(picker, NULL);
    assay_document_apply(self->document, draft, _("Change Fields"));
}

static void on_target_picked(AssayFieldTools *self) {
    const AssayTable *table = assay_document_get_table(self->document);
    const AssayId target = assay_picker_get_number(self->target);
    g_autoptr(GArray) fields = assay_field_list_list_marked(self->list);
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);

    for (guint f = 0; f < fields->len; f++)
        assay_draft_copy_field(draft, target, assay_table_get_field(table, g_array_index(fields, AssayId, f)),
                               G_MAXUINT);
    assay_picker_set(self->target, NULL);
    if (assay_document_apply(self->document, draft, _("Copy Fields")))
        assay_document_toast_undo(self->document,
                                  ngettext("Copied %u field to “%s”", "Copied %u fields to “%s”", fields->len),
                                  fields->len, assay_project_get_table(draft, target)->name);
}

static void on_delete(AssayFieldTools *self) {
    g_autoptr(GArray) fields = assay_field_list_list_marked(self->list);
    assay_schema_delete_several(self->list, fields);
}

static void on_select_all(AssayFieldTools *self) {
    assay_field_list_mark_all(self->list, true);
}

static void on_done(AssayFieldTools *self) {
    assay_field_list_mark_all(self->list, false);
}

void assay_field_tools_set_up(AssayFieldTools *self, AssayDocument *document, AssayFieldList *list) {
    self->document = document;
    self->list = list;
    g_signal_connect_object(list, "marks-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
}

static void assay_field_tools_class_init(AssayFieldToolsClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    g_type_ensure(ASSAY_TYPE_PICKER);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/schema/assay-field-tools.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayFieldTools, count);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldTools, type);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldTools, required);
    gtk_widget_class_bind_template_child(widget_class, AssayFieldTools, target);
    gtk_widget_class_bind_template_callback(widget_class, on_value_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_target_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_delete);
    gtk_widget_class_bind_template_callback(widget_class, on_select_all);
    gtk_widget_class_bind_template_callback(widget_class, on_done);
}

static void assay_field_tools_init(AssayFieldTools *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    for (AssayFieldType type = 0; type < ASSAY_N_FIELD_TYPES; type++) {
        if (type != ASSAY_FIELD_LINK) /* each needs a key of its own */
            assay_picker_add(self->type, assay_field_type_info(type)->name, _(assay_field_type_info(type)->title),
                             NULL);
    }
    assay_picker_add(self->required, "true", _("Required"), NULL);
    assay_picker_add(self->required, "false", _("Optional"), NULL);
}
