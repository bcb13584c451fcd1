#include "app/schema/assay-details.h"

#include "app/assay-dialogs.h"
#include "app/assay-widgets.h"
#include "app/schema/assay-form.h"
#include "app/schema/assay-rows-dialog.h"
#include "base/error.h"
#include "design/advice.h"
#include "model/edit-link.h"

static const AssayFormRow value_rows[] = {
    {"items", N_("Codes"), N_("One on each line. You can paste a column.")},
    {"ignore_case", N_("Ignore Case")},
    {"max_length", N_("Maximum Length"), N_("Characters or digits")},
    {"decimals", N_("Decimal Places"), N_("At most")},
    {"formats", N_("Other Date Spellings"), N_("One on each line, such as DD/MM/YYYY")},
    {"extensions", N_("File Extensions"), N_("One on each line; any if empty")},
    {"description", N_("Field Description")},
    {"read_only", N_("Read-Only"), N_("Reporters cannot edit it")},
    {0},
};

static const AssayFormRow cleaning_rows[] = {
    {"trim", N_("Trim Spaces")},
    {"replace", N_("Replacements"), N_("One on each line, such as NY = New York")},
    {"empty_as_null", N_("Empty Is No Value")},
    {0},
};

static const AssayFormRow table_rows[] = {
    {"mandatory", N_("Mandatory"), N_("It must have a record")},
    {"read_only", N_("Reference Data"), N_("Reporters cannot change it")},
    {"fixed_rows", N_("Fixed Rows"), N_("None are added or removed")},
    {"null_texts", N_("Texts for No Value"), N_("One on each line, such as n/a")},
    {"dataset", N_("Dataset"), N_("Tables of one dataset stand together")},
    {"dataset_id", N_("Dataset Number"), N_("In Reportnet")},
    {0},
};

struct _AssayDetails {
    GtkBox parent_instance;
    GtkStack *stack;
    GtkWidget *field_box;
    GtkLabel *field_name;
    GtkLabel *advice;
    GtkListBox *value_list;
    GtkListBox *cleaning_list;
    GtkListBox *table_list;
    GtkLabel *prefilled;

    AssayDocument *document;
    AssayForm *field_form;
    AssayForm *table_form;
    AssayId field;
};

G_DEFINE_FINAL_TYPE(AssayDetails, assay_details, GTK_TYPE_BOX)

static void fill(GtkListBox *list, AssayForm *form, const AssayShape *shape, const AssayFormRow *rows) {
    if (gtk_list_box_get_row_at_index(list, 0))
        return;
    for (; rows->key; rows++)
        gtk_list_box_append(list, assay_form_new_row(form, shape, rows));
}

/* A profile may overrule a key, and a link has those of numbers and dates only for a parent of that type. */
static bool is_of_use(AssayDetails *self, const AssayField *field, const char *key) {
    const AssayProfile *profile = assay_profile(assay_document_get_project(self->document)->profile);
    g_autofree char *value = assay_item_get_key(&field->item, key);
    AssayFieldRef parent;

    if ((g_str_equal(key, "trim") && !profile->trim) ||
        (g_str_equal(key, "ignore_case") && profile->fixes_case_of_codes))
        return false;
    if (g_str_equal(key, "decimals") && field->type == ASSAY_FIELD_INTEGER && !*value)
        return false;
    if (!*value &&
        assay_follow_inner_link(assay_project_locate_field(assay_document_get_project(self->document), field->item.id),
                                &parent, NULL) &&
        !assay_field_type_has_key(assay_field_ref_get(parent)->type, key))
        return false;
    return assay_field_type_has_key(field->type, key);
}

static void show_useful_rows(AssayDetails *self, GtkListBox *list, const AssayField *field) {
    for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(list)); row; row = gtk_widget_get_next_sibling(row))
        gtk_widget_set_visible(row, is_of_use(self, field, gtk_widget_get_name(row)));
}

static void show_field(AssayDetails *self) {
    fill(self->value_list, self->field_form, &assay_field_shape, value_rows);
    fill(self->cleaning_list, self->field_form, &assay_field_shape, cleaning_rows);
    assay_form_show(self->field_form, self->field);

    const AssayField *field = (const AssayField *)assay_form_get_item(self->field_form);
    gtk_label_set_text(self->field_name, field ? field->name : _("No Field Yet"));
    /* An empty list speaks for itself here, and the form would jump as soon as it is filled in. */
    assay_label_show(self->advice, field && field->items ? assay_advise_on_field(field) : NULL);
    gtk_widget_set_visible(self->field_box, field != NULL);
    if (field) {
        show_useful_rows(self, self->value_list, field);
        show_useful_rows(self, self->cleaning_list, field);
    }
}

static void show_table(AssayDetails *self, const AssayTable *table) {
    const size_t n_rows = json_array_size(table->rows);
    const bool is_editable = assay_document_is_editable(self->document);
    g_autofree char *count =
        g_strdup_printf(ngettext("%zu row in the project", "%zu rows in the project", n_rows), n_rows);

    fill(self->table_list, self->table_form, &assay_table_shape, table_rows);
    assay_form_show(self->table_form, table->item.id);
    gtk_label_set_text(self->prefilled, table->source ? table->source
                                        : table->rows ? count
                                                      : _("None. Reporters start with an empty table."));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "details.edit-rows", is_editable && table->fields->len > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "details.choose-source", is_editable);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "details.clear-rows",
                                  is_editable && assay_table_is_prefilled(table));
}

/* A tab gets its rows when it first shows. */
static void refresh(AssayDetails *self) {
    const AssayTable *table = self->table_form ? assay_document_get_table(self->document) : NULL;

    if (!table || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    if (g_strcmp0(gtk_stack_get_visible_child_name(self->stack), "field") == 0)
        show_field(self);
    else
        show_table(self, table);
}

void assay_details_show_field(AssayDetails *self, AssayId field) {
    self->field = field;
    refresh(self);
}

void assay_details_focus_key(AssayDetails *self, const char *key) {
    gtk_stack_set_visible_child_name(self->stack, "field");
    show_field(self);
    for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->value_list)); row;
         row = gtk_widget_get_next_sibling(row)) {
        if (g_str_equal(gtk_widget_get_name(row), key))
            gtk_widget_child_focus(gtk_list_box_row_get_child(GTK_LIST_BOX_ROW(row)), GTK_DIR_TAB_FORWARD);
    }
}

static void on_source_chosen(void *details, const char *const *paths, G_GNUC_UNUSED void *data) {
    AssayDetails *self = details;
    g_autofree char *source = assay_project_shorten_path(assay_document_get_project(self->document), *paths);

    assay_form_set(self->table_form, details, "source", _("Prefilled Data"), source);
}

static void prefill(GtkWidget *widget, const char *action, G_GNUC_UNUSED GVariant *parameter) {
    AssayDetails *self = ASSAY_DETAILS(widget);
    const AssayTable *table = assay_document_get_table(self->document);

    if (g_str_equal(action, "details.edit-rows"))
        assay_rows_dialog_present(widget, table);
    else if (g_str_equal(action, "details.choose-source"))
        assay_choose_files(self, &(AssayFileRequest){.title = _("Choose Prefilled Data")}, on_source_chosen, NULL,
                           NULL);
    else if (assay_form_set(self->table_form, widget, table->source ? "source" : "rows", _("Prefilled Data"), ""))
        assay_document_toast_undo(self->document, _("Removed the prefilled data"));
}

void assay_details_set_up(AssayDetails *self, AssayDocument *document) {
    self->document = document;
    self->field_form = assay_form_new(document);
    self->table_form = assay_form_new(document);
    g_signal_connect_object(document, "changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "table-selected", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->stack, "notify::visible-child", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
}

static void dispose(GObject *object) {
    AssayDetails *self = ASSAY_DETAILS(object);

    g_clear_object(&self->field_form);
    g_clear_object(&self->table_form);
    gtk_widget_dispose_template(GTK_WIDGET(object), ASSAY_TYPE_DETAILS);
    G_OBJECT_CLASS(assay_details_parent_class)->dispose(object);
}

static void assay_details_class_init(AssayDetailsClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/schema/assay-details.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayDetails, stack);
    gtk_widget_class_bind_template_child(widget_class, AssayDetails, field_box);
    gtk_widget_class_bind_template_child(widget_class, AssayDetails, field_name);
    gtk_widget_class_bind_template_child(widget_class, AssayDetails, advice);
    gtk_widget_class_bind_template_child(widget_class, AssayDetails, value_list);
    gtk_widget_class_bind_template_child(widget_class, AssayDetails, cleaning_list);
    gtk_widget_class_bind_template_child(widget_class, AssayDetails, table_list);
    gtk_widget_class_bind_template_child(widget_class, AssayDetails, prefilled);
    gtk_widget_class_install_action(widget_class, "details.edit-rows", NULL, prefill);
    gtk_widget_class_install_action(widget_class, "details.choose-source", NULL, prefill);
    gtk_widget_class_install_action(widget_class, "details.clear-rows", NULL, prefill);
}

static void assay_details_init(AssayDetails *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
