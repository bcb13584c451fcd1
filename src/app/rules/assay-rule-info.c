#include "app/rules/assay-rule-info.h"

#include "app/assay-picker.h"
#include "app/assay-wrapping-entry.h"
#include "app/rules/assay-rule-widgets.h"
#include "design/advice.h"
#include "design/rule-words.h"

struct _AssayRuleInfo {
    GtkBox parent_instance;
    GtkBox *reaches;
    GtkToggleButton *reach_buttons[ASSAY_N_REACHES];
    AssayPicker *table;
    GtkWidget *field_title;
    AssayPicker *field;
    GtkEditable *code;
    AssayPicker *level;
    GtkLabel *level_note;
    AssayWrappingEntry *name;
    AssayPicker *placeholders;
    AssayWrappingEntry *message;
    GtkLabel *message_note;
    AssayWrappingEntry *description;
    GtkCheckButton *enabled;

    AssayRuleForm *form; /* once all is shown */
};

G_DEFINE_FINAL_TYPE(AssayRuleInfo, assay_rule_info, GTK_TYPE_BOX)

static void show_subject(AssayRuleInfo *self, const AssayRuleForm *form) {
    assay_picker_clear(self->table);
    assay_picker_add_tables(self->table, form->project);
    if (form->reach == ASSAY_REACH_ROW && form->project->parameters->len > 0)
        assay_picker_add(self->table, NULL, _("None"), _("checks the parameters"));
    assay_picker_set(self->table, form->rule->table);
    assay_picker_clear(self->field);
    assay_picker_add_fields(self->field, form->scope);
    gtk_widget_set_visible(self->field_title, form->reach == ASSAY_REACH_FIELD);
    gtk_widget_set_visible(GTK_WIDGET(self->field), form->reach == ASSAY_REACH_FIELD);
    assay_picker_clear(self->placeholders);
    assay_picker_add_fields(self->placeholders, form->scope);
    for (size_t p = 0; p < form->scope->n_parameters; p++)
        assay_picker_add(self->placeholders, form->scope->parameters[p].name, form->scope->parameters[p].name,
                         _("parameter"));
}

static void announce_subject(AssayRuleInfo *self) {
    show_subject(self, self->form);
    gtk_widget_activate_action(GTK_WIDGET(self), "builder.subject-changed", NULL);
}

static void on_reach_toggled(AssayRuleInfo *self, GtkToggleButton *button) {
    const AssayReach reach = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "reach"));

    if (!gtk_toggle_button_get_active(button) || reach == self->form->reach)
        return;
    assay_rule_form_set_reach(self->form, reach);
    announce_subject(self);
}

static void on_table_picked(AssayRuleInfo *self) {
    assay_rule_form_set_table(self->form, assay_picker_get(self->table));
    announce_subject(self);
}

static void on_field_picked(AssayRuleInfo *self) {
    assay_rule_form_set_field(self->form, assay_picker_get(self->field));
    announce_subject(self);
}

static void read_text(char **property, AssayWrappingEntry *entry) {
    g_free(*property);
    *property = assay_text_view_dup_text(entry);
}

static void on_edited(AssayRuleInfo *self) {
    if (!self->form)
        return;

    AssayRule *rule = self->form->rule;
    assay_set_string(&rule->code, gtk_editable_get_text(self->code));
    read_text(&rule->name, self->name);
    read_text(&rule->message, self->message);
    read_text(&rule->description, self->description);
    rule->level = assay_picker_get_number(self->level);
    rule->enabled = gtk_check_button_get_active(self->enabled);
    gtk_widget_activate_action(GTK_WIDGET(self), "builder.reworded", NULL);
}

/* A blank message goes on from the proposed one. */
static void on_placeholder_picked(AssayRuleInfo *self) {
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self->message));
    const char *value = assay_picker_get(self->placeholders);
    g_autofree char *name = NULL;
    g_autofree char *message = NULL;

    assay_rule_form_propose(self->form, &name, &message);
    g_autofree char *text = gtk_text_buffer_get_char_count(buffer) > 0
                                ? g_strdup_printf("{%%%s%%}", value)
                                : g_strdup_printf("%s ({%%%s%%})", message, value);
    assay_picker_set(self->placeholders, NULL);
    gtk_text_buffer_insert_at_cursor(buffer, text, -1);
    gtk_widget_grab_focus(GTK_WIDGET(self->message));
}

static void on_entered(AssayRuleInfo *self) {
    g_signal_emit_by_name(gtk_widget_get_root(GTK_WIDGET(self)), "move-focus", GTK_DIR_TAB_FORWARD);
}

void assay_rule_info_follow(AssayRuleInfo *self) {
    g_autofree char *advice = assay_advise_on_message(self->form);
    g_autofree char *name = NULL;
    g_autofree char *message = NULL;

    assay_rule_form_propose(self->form, &name, &message);
    assay_wrapping_entry_set_placeholder(self->name, name);
    assay_wrapping_entry_set_placeholder(self->message, message);
    if (!gtk_toggle_button_get_active(self->reach_buttons[self->form->reach])) {
        gtk_toggle_button_set_active(self->reach_buttons[self->form->reach], TRUE);
        show_subject(self, self->form);
    }
    assay_picker_set(self->field, assay_rule_form_get_field(self->form));
    assay_label_show(self->message_note, advice);
    gtk_label_set_text(self->level_note, assay_level_explain(self->form->rule->level));
}

static void assay_rule_info_class_init(AssayRuleInfoClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    g_type_ensure(ASSAY_TYPE_PICKER);
    g_type_ensure(ASSAY_TYPE_WRAPPING_ENTRY);
    gtk_widget_class_set_template_from_resource(widget_class, ASSAY_RULES_UI("assay-rule-info"));
    gtk_widget_class_bind_template_child(widget_class, AssayRuleInfo, reaches);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleInfo, table);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleInfo, field_title);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleInfo, field);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleInfo, code);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleInfo, level);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleInfo, level_note);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleInfo, name);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleInfo, placeholders);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleInfo, message);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleInfo, message_note);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleInfo, description);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleInfo, enabled);
    gtk_widget_class_bind_template_callback(widget_class, on_table_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_field_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_placeholder_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_entered);
}

static void assay_rule_info_init(AssayRuleInfo *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void add_reaches(AssayRuleInfo *self, AssayReach chosen) {
    static const char *const titles[ASSAY_N_REACHES][2] = {
        {N_("Field"), N_("Field constraint: findings mark one cell")},
        {N_("Row"), N_("Row constraint: findings mark a whole record")},
        {N_("Table"), N_("Table constraint: it looks at all records together")},
    };

    for (AssayReach reach = 0; reach < ASSAY_N_REACHES; reach++) {
        GtkWidget *button = g_object_new(
            GTK_TYPE_TOGGLE_BUTTON, "label", _(titles[reach][0]), "tooltip-text", _(titles[reach][1]), "group",
            gtk_widget_get_first_child(GTK_WIDGET(self->reaches)), "active", reach == chosen, NULL);
        g_object_set_data(G_OBJECT(button), "reach", GUINT_TO_POINTER(reach));
        g_signal_connect_swapped(button, "toggled", G_CALLBACK(on_reach_toggled), self);
        gtk_box_append(self->reaches, button);
        self->reach_buttons[reach] = GTK_TOGGLE_BUTTON(button);
    }
}

GtkWidget *assay_rule_info_new(AssayRuleForm *form) {
    AssayRuleInfo *self = g_object_new(ASSAY_TYPE_RULE_INFO, NULL);
    const AssayRule *rule = form->rule;
    const bool is_manual = form->way != ASSAY_WAY_FIXED;

    add_reaches(self, form->reach);
    gtk_widget_set_visible(GTK_WIDGET(self->reaches), is_manual);
    gtk_widget_set_sensitive(GTK_WIDGET(self->table), is_manual);
    gtk_widget_set_sensitive(GTK_WIDGET(self->field), is_manual);
    show_subject(self, form);
    gtk_editable_set_text(self->code, rule->code);
    assay_picker_add_levels(self->level);
    assay_picker_set_number(self->level, rule->level);
    assay_wrapping_entry_set_text(self->name, rule->name);
    assay_wrapping_entry_set_text(self->message, rule->message);
    assay_wrapping_entry_set_text(self->description, rule->description);
    gtk_check_button_set_active(self->enabled, rule->enabled);
    self->form = form;
    return GTK_WIDGET(self);
}
