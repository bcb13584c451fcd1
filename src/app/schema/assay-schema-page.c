#include "app/schema/assay-schema-page.h"

#include "app/assay-widgets.h"
#include "app/assay-wrapping-entry.h"
#include "app/schema/assay-cell-entry.h"
#include "app/schema/assay-details.h"
#include "app/schema/assay-diagram-view.h"
#include "app/schema/assay-field-tools.h"
#include "app/schema/assay-form.h"
#include "app/schema/assay-project-dialog.h"
#include "app/schema/assay-schema-edits.h"
#include "app/schema/assay-unique-dialog.h"
#include "base/error.h"

struct _AssaySchemaPage {
    AdwBin parent_instance;
    GtkStack *states;
    GtkStack *views;
    AdwFlap *flap;
    GtkWidget *details_button;
    GtkWidget *table_name;
    GtkWidget *description_box;
    AssayWrappingEntry *table_description;
    GtkWidget *table_menu;
    GtkScrolledWindow *scroller;
    AssayFieldList *fields;
    AssayFieldTools *field_tools;
    GtkWidget *add_bar;
    GtkEditable *new_field;
    AssayDetails *details;
    AssayDiagramView *diagram;

    AssayWindow *window;
    AssayDocument *document;
    AssayForm *form;
};

G_DEFINE_FINAL_TYPE(AssaySchemaPage, assay_schema_page, ADW_TYPE_BIN)

static void refresh(AssaySchemaPage *self) {
    static const char *const table_commands[] = {"rename-table",    "duplicate-table", "move-table-up",
                                                 "move-table-down", "delete-table",    "paste-fields"};
    const AssayTable *table = assay_document_get_table(self->document);
    const bool is_editable = assay_document_is_editable(self->document);

    assay_form_show(self->form, table ? table->item.id : 0);
    gtk_stack_set_visible_child_name(self->states, table ? "tables" : "empty");
    gtk_widget_set_visible(GTK_WIDGET(self->scroller), table && table->fields->len > 0);
    gtk_widget_set_visible(self->add_bar, is_editable && !gtk_widget_get_visible(GTK_WIDGET(self->field_tools)));
    gtk_widget_set_visible(self->table_menu, is_editable);
    gtk_widget_set_visible(self->description_box, is_editable || (table && table->description));
    for (size_t c = 0; c < G_N_ELEMENTS(table_commands); c++)
        assay_window_enable_command(self->window, table_commands[c], table != NULL);
    assay_window_enable_command(self->window, "add-row-constraint", table && table->fields->len > 0);
}

static void show_fields(AssaySchemaPage *self) {
    assay_window_show_page(self->window, ASSAY_PAGE_SCHEMA);
    gtk_stack_set_visible_child_name(self->views, "fields");
    if (adw_flap_get_folded(self->flap))
        adw_flap_set_reveal_flap(self->flap, FALSE);
}

static void on_view_changed(AssaySchemaPage *self) {
    if (self->details_button && self->views)
        gtk_widget_set_sensitive(self->details_button,
                                 g_strcmp0(gtk_stack_get_visible_child_name(self->views), "fields") == 0);
}

static void on_field_selected(AssaySchemaPage *self) {
    assay_details_show_field(self->details, assay_field_list_get_selected(self->fields));
}

static void rename_table(void *page) {
    AssaySchemaPage *self = page;

    show_fields(self);
    gtk_widget_grab_focus(self->table_name);
}

static void add_table(void *page) {
    AssaySchemaPage *self = page;
    const AssayTable *neighbour = assay_document_get_table(self->document);
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);
    const AssayId table = assay_draft_add_table(draft, _("table"));

    assay_set_string(&assay_draft_edit_table(draft, table)->dataset, neighbour ? neighbour->dataset : NULL);
    assay_document_apply(self->document, draft, _("Add Table"));
    assay_document_select_table(self->document, table);
    rename_table(self);
}

static void duplicate_table(void *page) {
    AssaySchemaPage *self = page;
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);
    const AssayId copy = assay_draft_duplicate_table(draft, assay_document_get_table(self->document)->item.id);

    assay_document_apply(self->document, draft, _("Duplicate Table"));
    assay_document_select_table(self->document, copy);
    rename_table(self);
}

static void move_table_up(void *page) {
    assay_schema_move_table(ASSAY_SCHEMA_PAGE(page)->document, -1);
}

static void move_table_down(void *page) {
    assay_schema_move_table(ASSAY_SCHEMA_PAGE(page)->document, 1);
}

static void delete_table(void *page) {
    assay_schema_delete(page, assay_document_get_table(ASSAY_SCHEMA_PAGE(page)->document)->item.id);
}

static void on_table_named(AssaySchemaPage *self) {
    if (!gtk_widget_has_css_class(self->table_name, "error"))
        gtk_widget_grab_focus(GTK_WIDGET(self->new_field));
}

static void paste_text(AssaySchemaPage *self, const char *text) {
    assay_field_list_reveal(self->fields, assay_schema_paste_fields(self->document, text));
}

static void add_field(AssaySchemaPage *self) {
    g_autofree char *name = assay_text_dup(assay_text_trim(assay_text(gtk_editable_get_text(self->new_field))));
    const AssayTable *table = assay_document_get_table(self->document);
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);
    size_t place = 0;

    gtk_widget_grab_focus(GTK_WIDGET(self->new_field));
    if (!*name)
        return;
    if (assay_table_find_field(table, name, &place, NULL)) {
        assay_field_list_reveal(self->fields, assay_table_field(table, place)->item.id);
        assay_document_toast_error(self->document, _("The table already has a field “%s”."), name);
        return;
    }

    const AssayId field = assay_draft_insert_field(draft, table->item.id, assay_field_new(name), G_MAXUINT);
    if (assay_document_apply(self->document, draft, _("Add Field")))
        gtk_editable_set_text(self->new_field, "");
    assay_field_list_reveal(self->fields, field);
}

/* Cells of a spreadsheet that are pasted here become fields at once. */
static void on_new_field_changed(AssaySchemaPage *self) {
    g_autofree char *text = g_strdup(gtk_editable_get_text(self->new_field));

    if (!strpbrk(text, "\t\r\n"))
        return;
    gtk_editable_set_text(self->new_field, "");
    paste_text(self, text);
}

static void on_clipboard_read(GObject *clipboard, GAsyncResult *result, void *page) {
    g_autoptr(AssaySchemaPage) self = page;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);

    if (gtk_widget_get_root(page) && assay_document_get_table(self->document))
        paste_text(self, text ? text : "");
}

static void paste_fields(void *page) {
    show_fields(page);
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(page), NULL, on_clipboard_read, g_object_ref(page));
}

static void add_row_constraint(void *page) {
    assay_schema_create_rule(page, NULL);
}

static void show_unique_constraints(void *page) {
    assay_unique_dialog_present(page);
}

static void show_project_settings(void *page) {
    assay_project_dialog_present(page);
}

static void show_diagram(void *page) {
    AssaySchemaPage *self = page;

    assay_window_show_page(self->window, ASSAY_PAGE_SCHEMA);
    gtk_stack_set_visible_child_name(self->views, "diagram");
}

static void act(GtkWidget *widget, const char *action, GVariant *key) {
    AssaySchemaPage *self = ASSAY_SCHEMA_PAGE(widget);

    show_fields(self);
    if (g_str_equal(action, "schema.edit-key")) {
        adw_flap_set_reveal_flap(self->flap, TRUE);
        assay_details_focus_key(self->details, g_variant_get_string(key, NULL));
    }
}

static void dispose(GObject *object) {
    g_clear_object(&ASSAY_SCHEMA_PAGE(object)->form);
    adw_bin_set_child(ADW_BIN(object), NULL); /* or the template would take it behind the bin's back */
    gtk_widget_dispose_template(GTK_WIDGET(object), ASSAY_TYPE_SCHEMA_PAGE);
    G_OBJECT_CLASS(assay_schema_page_parent_class)->dispose(object);
}

static void assay_schema_page_class_init(AssaySchemaPageClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(ASSAY_TYPE_CELL_ENTRY);
    g_type_ensure(ASSAY_TYPE_DETAILS);
    g_type_ensure(ASSAY_TYPE_DIAGRAM_VIEW);
    g_type_ensure(ASSAY_TYPE_FIELD_LIST);
    g_type_ensure(ASSAY_TYPE_FIELD_TOOLS);
    g_type_ensure(ASSAY_TYPE_WRAPPING_ENTRY);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/schema/assay-schema-page.ui");
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, states);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, views);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, flap);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, details_button);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, table_name);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, description_box);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, table_description);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, table_menu);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, scroller);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, fields);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, field_tools);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, add_bar);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, new_field);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, details);
    gtk_widget_class_bind_template_child(widget_class, AssaySchemaPage, diagram);
    gtk_widget_class_bind_template_callback(widget_class, add_field);
    gtk_widget_class_bind_template_callback(widget_class, on_field_selected);
    gtk_widget_class_bind_template_callback(widget_class, on_new_field_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_view_changed);
    gtk_widget_class_install_action(widget_class, "schema.edit-key", "s", act);
    gtk_widget_class_install_action(widget_class, "schema.show-fields", NULL, act);
}

static void assay_schema_page_init(AssaySchemaPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    assay_wrapping_entry_set_placeholder(self->table_description, _("Describe what a record stands for"));
    assay_form_pass_undo(GTK_WIDGET(self->new_field));
}

static void add_commands(AssaySchemaPage *self) {
    static const AssayCommand commands[] = {
        {"add-table", add_table, N_("Add Table"), .keys = "<Control>t", .needs = ASSAY_NEEDS_EDITABLE},
        {"rename-table", rename_table, .needs = ASSAY_NEEDS_EDITABLE},
        {"duplicate-table", duplicate_table, .needs = ASSAY_NEEDS_EDITABLE},
        {"move-table-up", move_table_up, .needs = ASSAY_NEEDS_EDITABLE},
        {"move-table-down", move_table_down, .needs = ASSAY_NEEDS_EDITABLE},
        {"delete-table", delete_table, .needs = ASSAY_NEEDS_EDITABLE},
        {"paste-fields", paste_fields, .needs = ASSAY_NEEDS_EDITABLE},
        {"add-row-constraint", add_row_constraint, .needs = ASSAY_NEEDS_EDITABLE},
        {"unique-constraints", show_unique_constraints},
        {"show-diagram", show_diagram},
        {"project-settings", show_project_settings, N_("_Project Settings"), ASSAY_MENU_PROJECT, "<Control>comma"},
    };
    const char *group = _("Schema");

    assay_window_add_commands(self->window, group, commands, G_N_ELEMENTS(commands), self);
    assay_window_list_shortcut(self->window, group, _("Duplicate Field"), "<Control>d");
    assay_window_list_shortcut(self->window, group, _("Select Several Fields"), "<Shift>Up <Shift>Down");
    assay_window_list_shortcut(self->window, group, _("Move Field or Table"), "<Alt>Up <Alt>Down");
    assay_window_list_shortcut(self->window, group, _("Delete Field or Table"), "<Alt>Delete");
}

void assay_schema_attach(AssayWindow *window) {
    AssaySchemaPage *self = g_object_new(ASSAY_TYPE_SCHEMA_PAGE, NULL);

    self->window = window;
    self->document = assay_window_get_document(window);
    self->form = assay_form_new(self->document);
    assay_form_bind(self->form, "name", _("Table Name"), self->table_name);
    assay_form_bind(self->form, "description", _("Table Description"), self->table_description);
    g_signal_connect_swapped(self->table_name, "activate", G_CALLBACK(on_table_named), self);
    assay_field_list_set_up(self->fields, self->document, gtk_scrolled_window_get_vadjustment(self->scroller));
    assay_field_tools_set_up(self->field_tools, self->document, self->fields);
    g_signal_connect_object(self->field_tools, "notify::visible", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    assay_details_set_up(self->details, self->document);
    assay_diagram_view_set_up(self->diagram, self->document);
    add_commands(self);
    g_signal_connect_object(self->document, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->document, "table-selected", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    assay_window_set_page(window, ASSAY_PAGE_SCHEMA, GTK_WIDGET(self));
}
