#include "app/schema/assay-rows-dialog.h"

#include "app/assay-dialogs.h"
#include "app/assay-widgets.h"
#include "app/assay-window.h"
#include "app/schema/assay-form.h"
#include "base/error.h"
#include "model/edit-keys.h"

enum { COLUMN_WIDTH = 150 };

#define ASSAY_TYPE_ROWS_DIALOG (assay_rows_dialog_get_type())
G_DECLARE_FINAL_TYPE(AssayRowsDialog, assay_rows_dialog, ASSAY, ROWS_DIALOG, AdwWindow)

struct _AssayRowsDialog {
    AdwWindow parent_instance;
    GtkBox *headings;
    GtkTextView *text;

    AssayForm *form;
    char *unedited;
};

G_DEFINE_FINAL_TYPE(AssayRowsDialog, assay_rows_dialog, ADW_TYPE_WINDOW)

static void save(AssayRowsDialog *self) {
    g_autofree char *text = assay_text_view_dup_text(self->text);

    if (assay_form_set(self->form, GTK_WIDGET(self->text), "rows", _("Prefilled Data"), text))
        gtk_window_destroy(GTK_WINDOW(self));
}

static bool has_changes(AssayRowsDialog *self) {
    g_autofree char *text = assay_text_view_dup_text(self->text);

    return !g_str_equal(text, self->unedited);
}

static void add_to_sketch(AssayRowsDialog *self, AssayDocument *sketch) {
    const AssayItem *table = assay_form_get_item(self->form);

    if (!table || !has_changes(self))
        return;

    g_autoptr(AssayProject) draft = assay_document_draft(sketch);
    g_autofree char *text = assay_text_view_dup_text(self->text);
    if (assay_draft_set_key(draft, table->id, "rows", text, NULL))
        assay_document_commit(sketch, draft, _("Prefilled Data"), NULL);
}

static gboolean on_close_request(AssayRowsDialog *self) {
    if (!has_changes(self))
        return FALSE;
    assay_confirm_discard(self, _("Discard the Changes?"));
    return TRUE;
}

static void show_headings(AssayRowsDialog *self, const AssayTable *table) {
    g_autoptr(PangoTabArray) tabs = pango_tab_array_new_with_positions(1, TRUE, PANGO_TAB_LEFT, COLUMN_WIDTH);

    gtk_text_view_set_tabs(self->text, tabs);
    for (guint f = 0; f < table->fields->len; f++)
        gtk_box_append(self->headings, g_object_new(GTK_TYPE_LABEL, "label", assay_table_field(table, f)->name,
                                                    "xalign", 0.0, "width-request", COLUMN_WIDTH, "max-width-chars", 1,
                                                    "ellipsize", PANGO_ELLIPSIZE_END, NULL));
}

static void dispose(GObject *object) {
    g_clear_object(&ASSAY_ROWS_DIALOG(object)->form);
    g_clear_pointer(&ASSAY_ROWS_DIALOG(object)->unedited, g_free);
    G_OBJECT_CLASS(assay_rows_dialog_parent_class)->dispose(object);
}

static void assay_rows_dialog_class_init(AssayRowsDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/schema/assay-rows-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayRowsDialog, headings);
    gtk_widget_class_bind_template_child(widget_class, AssayRowsDialog, text);
    gtk_widget_class_bind_template_callback(widget_class, save);
}

static void assay_rows_dialog_init(AssayRowsDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
}

void assay_rows_dialog_present(GtkWidget *parent, const AssayTable *table) {
    AssayRowsDialog *self = g_object_new(ASSAY_TYPE_ROWS_DIALOG, NULL);
    AssayDocument *document = assay_document_of(parent);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->text);

    self->form = assay_form_new(document);
    assay_form_show(self->form, table->item.id);
    show_headings(self, table);
    self->unedited = assay_item_get_key(&table->item, "rows");
    gtk_text_buffer_set_text(buffer, self->unedited, -1);
    g_signal_connect_object(buffer, "changed", G_CALLBACK(assay_document_note_typing), document, G_CONNECT_SWAPPED);
    assay_document_sketch_from(document, self, G_CALLBACK(add_to_sketch));
    assay_present_dialog(self, parent);
    gtk_widget_grab_focus(GTK_WIDGET(self->text));
}
