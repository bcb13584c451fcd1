/* A dataset comparison: another table, pairs of fields, and whether it goes both ways. */
#include "app/assay-picker.h"
#include "app/rules/assay-rule-widgets.h"

#define ASSAY_TYPE_COMPARISON_EDITOR (assay_comparison_editor_get_type())
G_DECLARE_FINAL_TYPE(AssayComparisonEditor, assay_comparison_editor, ASSAY, COMPARISON_EDITOR, GtkBox)

struct _AssayComparisonEditor {
    GtkBox parent_instance;
    AssayPicker *other;
    GtkWidget *details;
    GtkLabel *own_heading;
    GtkLabel *other_heading;
    GtkBox *pairs;
    GtkWidget *add_button;
    GtkCheckButton *both_ways;

    AssayRuleForm *form;
    unsigned n_added;
};

G_DEFINE_FINAL_TYPE(AssayComparisonEditor, assay_comparison_editor, GTK_TYPE_BOX)

static const char *picked_in(GtkWidget *line, const char *side) {
    return assay_picker_get(g_object_get_data(G_OBJECT(line), side));
}

static void read_pairs(AssayComparisonEditor *self) {
    AssayPairs pairs = {0};
    bool has_open_pair = false;

    for (GtkWidget *line = gtk_widget_get_first_child(GTK_WIDGET(self->pairs)); line;
         line = gtk_widget_get_next_sibling(line)) {
        const char *own = picked_in(line, "own");
        const char *other = picked_in(line, "other");
        if (own && other && !assay_pairs_get(pairs, own))
            assay_pairs_set(&pairs, own, other);
        else
            has_open_pair |= own || other;
    }
    assay_take_pairs(&self->form->rule->compare->fields, pairs);
    self->form->has_open_row[ASSAY_PART_CHECK] = has_open_pair;
    assay_builder_notify(self);
}

static void on_remove(AssayComparisonEditor *self, GtkWidget *button) {
    gtk_widget_grab_focus(self->add_button);
    gtk_box_remove(self->pairs, gtk_widget_get_parent(button));
    read_pairs(self);
}

static void add_side(AssayComparisonEditor *self, GtkBox *line, const char *side, const char *title,
                     const AssayScope *scope, const char *field) {
    AssayPicker *picker = assay_picker_new(title, _("Choose a field"));

    assay_picker_add_fields(picker, scope);
    assay_picker_set(picker, field);
    g_signal_connect_swapped(picker, "picked", G_CALLBACK(read_pairs), self);
    g_object_set_data(G_OBJECT(line), side, picker);
    gtk_widget_set_size_request(GTK_WIDGET(picker), 200, -1);
    gtk_box_append(line, GTK_WIDGET(picker));
}

static void add_pair(AssayComparisonEditor *self, const char *own, const char *other) {
    const AssayRuleForm *form = self->form;
    const AssayTable *table = assay_project_find_table(form->project, form->rule->compare->table, form->table, NULL);
    g_autoptr(AssayScope) scope = assay_scope_new(form->project, table, form->references);
    g_autofree char *own_title = g_strdup_printf(_("Own field of pair %u"), ++self->n_added);
    g_autofree char *other_title = g_strdup_printf(_("Other field of pair %u"), self->n_added);
    GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    GtkWidget *remove = assay_icon_button_new("list-remove-symbolic", _("Remove"));

    add_side(self, line, "own", own_title, form->scope, own);
    gtk_box_append(line, g_object_new(GTK_TYPE_LABEL, "label", "=", "width-request", 20, NULL));
    add_side(self, line, "other", other_title, scope, other);
    assay_name_control(remove, _("Remove pair %u"), self->n_added);
    g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), self);
    gtk_box_append(line, remove);
    gtk_box_append(self->pairs, GTK_WIDGET(line));
}

static void on_add(AssayComparisonEditor *self) {
    add_pair(self, NULL, NULL);
    gtk_widget_child_focus(gtk_widget_get_last_child(GTK_WIDGET(self->pairs)), GTK_DIR_TAB_FORWARD);
}

static void show_comparison(AssayComparisonEditor *self) {
    const AssayComparison *comparison = self->form->rule->compare;

    gtk_widget_set_visible(self->details, comparison != NULL);
    if (!comparison)
        return;
    assay_picker_set(self->other, comparison->table);
    gtk_label_set_text(self->own_heading, self->form->rule->table);
    gtk_label_set_text(self->other_heading, comparison->table);
    gtk_check_button_set_active(self->both_ways, comparison->both_ways);
    assay_box_empty(self->pairs);
    self->n_added = 0;
    for (size_t i = 0; i < assay_strv_length(comparison->fields.keys); i++)
        add_pair(self, comparison->fields.keys[i], comparison->fields.values[i]);
    if (self->n_added == 0)
        add_pair(self, NULL, NULL);
}

static void on_table_picked(AssayComparisonEditor *self) {
    assay_rule_form_compare_with(self->form, assay_picker_get(self->other));
    show_comparison(self);
    read_pairs(self);
}

static void on_both_ways(AssayComparisonEditor *self) {
    self->form->rule->compare->both_ways = gtk_check_button_get_active(self->both_ways);
    assay_builder_notify(self);
}

static void assay_comparison_editor_class_init(AssayComparisonEditorClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    g_type_ensure(ASSAY_TYPE_PICKER);
    gtk_widget_class_set_template_from_resource(widget_class, ASSAY_RULES_UI("assay-comparison-editor"));
    gtk_widget_class_bind_template_child(widget_class, AssayComparisonEditor, other);
    gtk_widget_class_bind_template_child(widget_class, AssayComparisonEditor, details);
    gtk_widget_class_bind_template_child(widget_class, AssayComparisonEditor, own_heading);
    gtk_widget_class_bind_template_child(widget_class, AssayComparisonEditor, other_heading);
    gtk_widget_class_bind_template_child(widget_class, AssayComparisonEditor, pairs);
    gtk_widget_class_bind_template_child(widget_class, AssayComparisonEditor, add_button);
    gtk_widget_class_bind_template_child(widget_class, AssayComparisonEditor, both_ways);
    gtk_widget_class_bind_template_callback(widget_class, on_add);
    gtk_widget_class_bind_template_callback(widget_class, on_table_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_both_ways);
}

static void assay_comparison_editor_init(AssayComparisonEditor *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *assay_comparison_editor_new(AssayRuleForm *form) {
    AssayComparisonEditor *self = g_object_new(ASSAY_TYPE_COMPARISON_EDITOR, NULL);

    self->form = form;
    assay_picker_add_tables(self->other, form->project);
    show_comparison(self);
    return GTK_WIDGET(self);
}
