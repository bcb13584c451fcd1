#include "app/rules/assay-rule-dialog.h"

#include "app/assay-dialogs.h"
#include "app/assay-picker.h"
#include "app/assay-window.h"
#include "app/rules/assay-example-editor.h"
#include "app/rules/assay-preview-pane.h"
#include "app/rules/assay-rule-info.h"
#include "app/rules/assay-rule-widgets.h"
#include "design/rule-list.h"

enum { WIDEST = 1160, TALLEST = 740, INSET = 24 };

#define ASSAY_TYPE_RULE_DIALOG (assay_rule_dialog_get_type())
G_DECLARE_FINAL_TYPE(AssayRuleDialog, assay_rule_dialog, ASSAY, RULE_DIALOG, AdwWindow)

struct _AssayRuleDialog {
    AdwWindow parent_instance;
    GtkButton *save_button;
    AdwBin *info;
    GtkBox *ways;
    GtkBox *editors;
    AssayPreviewPane *preview;
    GtkToggleButton *way_buttons[ASSAY_WAY_FIXED];
    AssayExampleEditor *examples; /* while the rule is a condition */

    AssayDocument *document;
    AssayLoadedData *data; /* or NULL */
    AssayRuleForm *form;
    bool is_new;
    bool has_changes;
    bool is_building;
};

G_DEFINE_FINAL_TYPE(AssayRuleDialog, assay_rule_dialog, ADW_TYPE_WINDOW)

static AssayRuleInfo *info_of(AssayRuleDialog *self) {
    return ASSAY_RULE_INFO(adw_bin_get_child(self->info));
}

static void show_form(AssayRuleDialog *self) {
    static const char *const titles[ASSAY_N_REACHES][2] = {
        {N_("Edit Field Constraint"), N_("Create Field Constraint")},
        {N_("Edit Row Constraint"), N_("Create Row Constraint")},
        {N_("Edit Table Constraint"), N_("Create Table Constraint")},
    };

    assay_rule_form_follow(self->form);
    g_autofree char *gap = assay_rule_form_find_gap(self->form);
    gtk_window_set_title(GTK_WINDOW(self), self->form->way == ASSAY_WAY_FIXED
                                               ? _("Edit Automatic Rule")
                                               : _(titles[self->form->reach][self->is_new]));
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "builder.save", !gap);
    for (AssayWay way = 0; way < ASSAY_WAY_FIXED; way++)
        gtk_widget_set_visible(GTK_WIDGET(self->way_buttons[way]), assay_rule_form_offers(self->form, way));
    assay_document_note_typing(self->document);
    assay_rule_info_follow(info_of(self));
    assay_preview_pane_follow(self->preview, self->form, self->data);
    if (self->examples)
        assay_example_editor_follow(self->examples);
}

static void on_unique_picked(AssayRuleDialog *self, AssayPicker *picker) {
    const GPtrArray *fields = assay_picker_get_several(picker);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (guint f = 0; f < fields->len; f++)
        g_strv_builder_add(names, fields->pdata[f]);
    assay_take_strings(&self->form->rule->unique, g_strv_builder_end(names));
    assay_builder_notify(self);
}

static void add_unique_editor(AssayRuleDialog *self) {
    AssayPicker *picker = assay_picker_new(_("Unique fields"), _("Choose one field or several"));
    GStrv fields = self->form->rule->unique;

    assay_picker_add_fields(picker, self->form->scope);
    assay_picker_set_several(picker, fields ? (const char *const *)fields : (const char *[]){NULL});
    g_signal_connect_swapped(picker, "picked", G_CALLBACK(on_unique_picked), self);
    gtk_widget_set_halign(GTK_WIDGET(picker), GTK_ALIGN_START);
    gtk_box_append(self->editors, assay_text_label_new(_("No two records have the same values in"), "heading"));
    gtk_box_append(self->editors, GTK_WIDGET(picker));
}

static void add_description(AssayRuleDialog *self) {
    g_autofree char *expression = assay_rule_describe(self->form->rule, self->form->table);
    GtkWidget *text = assay_text_label_new(expression, "title-4");

    gtk_widget_set_margin_top(text, 12);
    gtk_box_append(self->editors, text);
    gtk_box_append(self->editors,
                   assay_text_label_new(_("This rule follows from the schema. Change what it checks on the "
                                          "Schema page; its words, level and status stay as you set them here."),
                                        "dim-label"));
}

static void add_editors(AssayRuleDialog *self) {
    AssayRuleForm *form = self->form;

    if (form->way == ASSAY_WAY_IF_THEN)
        gtk_box_append(self->editors, assay_condition_editor_new(form, ASSAY_PART_WHEN));
    switch (form->way) {
    case ASSAY_WAY_IF_THEN:
    case ASSAY_WAY_COMPARISON:
        gtk_box_append(self->editors, assay_condition_editor_new(form, ASSAY_PART_CHECK));
        self->examples = assay_example_editor_new(form);
        gtk_box_append(self->editors, GTK_WIDGET(self->examples));
        break;
    case ASSAY_WAY_TABLES:
        gtk_box_append(self->editors, assay_comparison_editor_new(form));
        break;
    case ASSAY_WAY_UNIQUE:
        add_unique_editor(self);
        break;
    case ASSAY_WAY_CATALOGUE:
        gtk_box_append(self->editors, assay_catalogue_editor_new(form, self->data));
        break;
    case ASSAY_WAY_SQL:
        gtk_box_append(self->editors, assay_sql_editor_new(form, self->data));
        break;
    case ASSAY_WAY_FIXED:
        add_description(self);
        break;
    }
}

static void build(AssayRuleDialog *self) {
    self->is_building = true;
    self->examples = NULL;
    assay_box_empty(self->editors);
    memset(self->form->has_open_row, 0, sizeof self->form->has_open_row);
    for (AssayWay way = 0; way < ASSAY_WAY_FIXED; way++)
        gtk_toggle_button_set_active(self->way_buttons[way], way == self->form->way);
    add_editors(self);
    self->is_building = false;
    show_form(self);
}

static void on_way_toggled(AssayRuleDialog *self, GtkToggleButton *button) {
    for (AssayWay way = 0; way < ASSAY_WAY_FIXED && !self->is_building; way++) {
        if (self->way_buttons[way] == button && gtk_toggle_button_get_active(button)) {
            self->form->way = way;
            self->has_changes |= !self->is_new;
            build(self);
        }
    }
}

static void on_changed(GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter) {
    AssayRuleDialog *self = ASSAY_RULE_DIALOG(widget);

    if (self->is_building)
        return;
    self->has_changes = true;
    show_form(self);
}

/* What the rule finds stays the same, and on a large file it is dear to find again. */
static void on_reworded(GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter) {
    AssayRuleDialog *self = ASSAY_RULE_DIALOG(widget);

    if (self->is_building)
        return;
    self->has_changes = true;
    assay_document_note_typing(self->document);
    assay_rule_info_follow(info_of(self));
}

static void on_subject_changed(GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter) {
    AssayRuleDialog *self = ASSAY_RULE_DIALOG(widget);

    self->has_changes |= !self->is_new;
    build(self);
}

static void on_save(GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter) {
    AssayRuleDialog *self = ASSAY_RULE_DIALOG(widget);
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);
    g_autoptr(GError) error = NULL;

    assay_items_put(draft->rules, &assay_rule_form_result(self->form)->item);
    if ((self->is_new || self->has_changes) &&
        !assay_document_commit(self->document, draft, self->is_new ? _("Create Rule") : _("Edit Rule"), &error))
        assay_tell(self, _("The Rule Was Not Saved"), error->message);
    else
        gtk_window_destroy(GTK_WINDOW(self));
}

static void add_to_sketch(AssayRuleDialog *self, AssayDocument *sketch) {
    g_autoptr(AssayProject) draft = assay_document_draft(sketch);

    if (!self->has_changes)
        return;
    assay_items_put(draft->rules, &assay_rule_form_sketch(self->form)->item);
    assay_document_commit(sketch, draft, _("Edit Rule"), NULL);
}

static gboolean close_request(GtkWindow *window) {
    AssayRuleDialog *self = ASSAY_RULE_DIALOG(window);

    if (!self->has_changes)
        return GTK_WINDOW_CLASS(assay_rule_dialog_parent_class)->close_request(window);
    assay_confirm_discard(self, self->is_new ? _("Discard This Rule?") : _("Discard the Changes?"));
    return TRUE;
}

static void dispose(GObject *object) {
    ASSAY_RULE_DIALOG(object)->is_building = true; /* editors may have a last word */
    G_OBJECT_CLASS(assay_rule_dialog_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
    assay_rule_form_free(ASSAY_RULE_DIALOG(object)->form);
    g_clear_pointer(&ASSAY_RULE_DIALOG(object)->data, assay_loaded_data_unref);
    g_object_unref(ASSAY_RULE_DIALOG(object)->document);
    G_OBJECT_CLASS(assay_rule_dialog_parent_class)->finalize(object);
}

static void assay_rule_dialog_class_init(AssayRuleDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    GTK_WINDOW_CLASS(klass)->close_request = close_request;
    g_type_ensure(ASSAY_TYPE_PREVIEW_PANE);
    gtk_widget_class_install_action(widget_class, "builder.changed", NULL, on_changed);
    gtk_widget_class_install_action(widget_class, "builder.reworded", NULL, on_reworded);
    gtk_widget_class_install_action(widget_class, "builder.subject-changed", NULL, on_subject_changed);
    gtk_widget_class_install_action(widget_class, "builder.save", NULL, on_save);
    gtk_widget_class_set_template_from_resource(widget_class, ASSAY_RULES_UI("assay-rule-dialog"));
    gtk_widget_class_bind_template_child(widget_class, AssayRuleDialog, save_button);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleDialog, info);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleDialog, ways);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleDialog, editors);
    gtk_widget_class_bind_template_child(widget_class, AssayRuleDialog, preview);
}

static void assay_rule_dialog_init(AssayRuleDialog *self) {
    static const char *const ways[ASSAY_WAY_FIXED][2] = {
        {N_("Field Comparison"), N_("Compare fields with values or with each other")},
        {N_("If-Then"), N_("A condition that applies to some records only")},
        {N_("Dataset Comparison"), N_("Find the records that another table has and this one lacks")},
        {N_("Unique"), N_("Values that must not repeat")},
        {N_("Catalogue"), N_("Ready-made rules, such as on statistics and gaps")},
        {N_("SQL"), N_("A query that returns the faulty records")},
    };
    GtkEventController *keys = gtk_shortcut_controller_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    for (AssayWay way = 0; way < ASSAY_WAY_FIXED; way++) {
        self->way_buttons[way] = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _(ways[way][0]), "tooltip-text",
                                              _(ways[way][1]), "group", self->way_buttons[0], NULL);
        g_signal_connect_swapped(self->way_buttons[way], "toggled", G_CALLBACK(on_way_toggled), self);
        gtk_box_append(self->ways, GTK_WIDGET(self->way_buttons[way]));
    }
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys), gtk_shortcut_new(gtk_shortcut_trigger_parse_string("<Control>Return|<Control>s"),
                                                        gtk_named_action_new("builder.save")));
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

static void present(AssayWindow *parent, void *data) {
    AssayRuleDialog *self = g_object_new(ASSAY_TYPE_RULE_DIALOG, NULL);
    AssayDocument *document = assay_window_get_document(parent);
    GtkWidget *window = GTK_WIDGET(parent);
    AssayRuleForm *form = data;

    self->document = g_object_ref(document);
    self->data = assay_document_get_data(document) ? assay_loaded_data_ref(assay_document_get_data(document)) : NULL;
    self->form = form;
    self->is_new = !assay_project_get_rule(form->project, form->rule->item.id);
    g_object_set(self->save_button, "label", self->is_new ? _("C_reate") : _("_Save"), "use-underline", TRUE, NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->ways), form->way != ASSAY_WAY_FIXED);
    adw_bin_set_child(self->info, assay_rule_info_new(form));
    build(self);
    assay_document_sketch_from(document, self, G_CALLBACK(add_to_sketch));
    gtk_window_set_default_size(GTK_WINDOW(self), CLAMP(gtk_widget_get_width(window) - INSET, 1, WIDEST),
                                CLAMP(gtk_widget_get_height(window) - INSET, 1, TALLEST));
    assay_present_dialog(self, parent);
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
    if (!gtk_widget_child_focus(GTK_WIDGET(self->editors), GTK_DIR_TAB_FORWARD))
        gtk_widget_child_focus(GTK_WIDGET(self->info), GTK_DIR_TAB_FORWARD);
}

void assay_rule_dialog_present_form(GtkWidget *parent, AssayRuleForm *form) {
    assay_window_freshen_data(assay_window_of(parent), present, form, (GDestroyNotify)assay_rule_form_free);
}

static void show_to_reporter(GtkWidget *parent, const AssayProject *project, const AssayRule *rule) {
    g_autofree char *expression = assay_rule_describe(rule, assay_rule_table(rule, project));

    assay_ask(parent,
              &(AssayQuestion){assay_rule_name(rule), rule->description, (const char *[]){expression, NULL},
                               .cancel_label = _("_Close")},
              NULL, NULL, NULL);
}

void assay_rule_dialog_present(GtkWidget *parent, const AssayRule *rule) {
    AssayDocument *document = assay_document_of(parent);
    const AssayProject *project = assay_document_get_project(document);

    if (assay_document_is_editable(document))
        assay_rule_dialog_present_form(parent, assay_rule_form_edit(project, rule));
    else
        show_to_reporter(parent, project, rule);
}
