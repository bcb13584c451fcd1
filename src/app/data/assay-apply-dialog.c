#include "app/data/assay-apply-dialog.h"

struct _AssayApplyDialog {
    AdwWindow parent_instance;
    AdwBin *body;
    GtkWidget *apply;
};

G_DEFINE_FINAL_TYPE(AssayApplyDialog, assay_apply_dialog, ADW_TYPE_WINDOW)

static void assay_apply_dialog_class_init(AssayApplyDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/data/assay-apply-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayApplyDialog, body);
    gtk_widget_class_bind_template_child(widget_class, AssayApplyDialog, apply);
}

static void assay_apply_dialog_init(AssayApplyDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

AssayApplyDialog *assay_apply_dialog_new(const char *title, GtkWidget *content, GCallback apply, void *state,
                                         GDestroyNotify free_state) {
    AssayApplyDialog *self = g_object_new(ASSAY_TYPE_APPLY_DIALOG, "title", title, NULL);

    adw_bin_set_child(self->body, content);
    g_object_set_data_full(G_OBJECT(self), "state", state, free_state);
    g_signal_connect_swapped(self->apply, "clicked", apply, state);
    return self;
}

void assay_apply_dialog_allow(AssayApplyDialog *self, gboolean may_apply) {
    gtk_widget_set_sensitive(self->apply, may_apply);
}
