#include "app/schema/assay-unique-dialog.h"

#include "app/assay-dialogs.h"
#include "app/assay-widgets.h"
#include "app/assay-window.h"
#include "base/error.h"
#include "base/names.h"

#define ASSAY_TYPE_UNIQUE_DIALOG (assay_unique_dialog_get_type())
G_DECLARE_FINAL_TYPE(AssayUniqueDialog, assay_unique_dialog, ASSAY, UNIQUE_DIALOG, AdwWindow)

struct _AssayUniqueDialog {
    AdwWindow parent_instance;
    GtkStack *stack;
    GtkWidget *add_button;
    GtkEditable *search;
    GtkListBox *constraints;
    GtkListBox *tables;
    GtkBox *fields;
    GtkLabel *summary;
    GtkWidget *save_button;

    AssayDocument *document;
    AssayRule *rule; /* being edited */
};

G_DEFINE_FINAL_TYPE(AssayUniqueDialog, assay_unique_dialog, ADW_TYPE_WINDOW)

static const AssayProject *project_of(AssayUniqueDialog *self) {
    return assay_document_get_project(self->document);
}

static void add_row_button(AdwActionRow *row, const char *icon, const char *title, const char *action, AssayId rule) {
    GtkWidget *button = assay_icon_button_new(icon, title);

    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", rule);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    adw_action_row_add_suffix(row, button);
}

static void list_constraints(AssayUniqueDialog *self) {
    const AssayProject *project = project_of(self);
    g_autofree char *wanted = assay_name_key(assay_text(gtk_editable_get_text(self->search)));

    assay_list_box_empty(self->constraints);
    for (guint r = 0; r < project->rules->len; r++) {
        const AssayRule *rule = assay_project_rule(project, r);
        if (rule->kind != ASSAY_RULE_UNIQUE)
            continue;

        g_autofree char *fields = rule->unique ? g_strjoinv(" + ", rule->unique) : g_strdup("");
        g_autofree char *about = g_strjoin(" · ", rule->code, rule->table, rule->name, NULL);
        g_autofree char *all = g_strjoin("\n", fields, about, NULL);
        g_autofree char *text = assay_name_key(assay_text(all));
        if (!strstr(text, wanted))
            continue;

        AdwActionRow *row = assay_plain_row_new(fields, about);
        add_row_button(row, "document-edit-symbolic", _("Edit"), "unique.edit", rule->item.id);
        add_row_button(row, "user-trash-symbolic", _("Delete"), "unique.delete", rule->item.id);
        gtk_list_box_append(self->constraints, GTK_WIDGET(row));
    }
}

static void check_choice(AssayUniqueDialog *self) {
    const AssayRule *same = self->rule->unique ? assay_project_find_same_unique(project_of(self), self->rule) : NULL;
    g_autofree char *fields = self->rule->unique ? g_strjoinv(" + ", self->rule->unique) : NULL;
    g_autofree char *text = same     ? g_strdup_printf(_("The constraint %s already has these fields."), same->code)
                            : fields ? g_strdup_printf(_("No two records may have the same %s."), fields)
                                     : g_strdup(_("Tick a field, or several that must be unique together."));

    gtk_label_set_text(self->summary, text);
    assay_set_style(self->summary, "error", same != NULL);
    gtk_widget_set_sensitive(self->save_button, fields && !same);
}

static void on_field_toggled(AssayUniqueDialog *self) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (GtkWidget *box = gtk_widget_get_first_child(GTK_WIDGET(self->fields)); box;
         box = gtk_widget_get_next_sibling(box)) {
        if (gtk_check_button_get_active(GTK_CHECK_BUTTON(box)))
            g_strv_builder_add(names, gtk_check_button_get_label(GTK_CHECK_BUTTON(box)));
    }
    assay_take_strings(&self->rule->unique, g_strv_builder_end(names));
    check_choice(self);
}

static void on_table_selected(AssayUniqueDialog *self, GtkListBoxRow *row) {
    if (!row || !self->rule)
        return;

    const AssayTable *table = assay_project_table(project_of(self), (size_t)gtk_list_box_row_get_index(row));
    if (assay_rule_table(self->rule, project_of(self)) != table) {
        g_autofree char *label = assay_project_table_label(project_of(self), table);
        assay_set_string(&self->rule->table, label);
        assay_set_string(&self->rule->field, NULL);
        assay_take_strings(&self->rule->unique, NULL);
    }
    assay_box_empty(self->fields);
    for (guint f = 0; f < table->fields->len; f++) {
        const char *name = assay_table_field(table, f)->name;
        GtkCheckButton *box = GTK_CHECK_BUTTON(gtk_check_button_new_with_label(name));
        for (GStrv ticked = self->rule->unique; ticked && *ticked; ticked++) {
            if (assay_names_equal(*ticked, name))
                gtk_check_button_set_active(box, TRUE);
        }
        g_signal_connect_swapped(box, "toggled", G_CALLBACK(on_field_toggled), self);
        gtk_box_append(self->fields, GTK_WIDGET(box));
    }
    on_field_toggled(self);
}

/* Takes over the rule. */
static void start_editing(AssayUniqueDialog *self, AssayRule *rule) {
    const AssayTable *table = assay_rule_table(rule, project_of(self));
    guint place = 0;

    g_clear_pointer(&self->rule, assay_rule_unref);
    self->rule = rule;
    assay_items_find(project_of(self)->tables, (table ? table : assay_document_get_table(self->document))->item.id,
                     &place);
    gtk_list_box_unselect_all(self->tables);
    gtk_list_box_select_row(self->tables, gtk_list_box_get_row_at_index(self->tables, (int)place));
    gtk_stack_set_visible_child_name(self->stack, "editor");
    gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_selected_row(self->tables)));
}

static void stop_editing(AssayUniqueDialog *self) {
    list_constraints(self);
    gtk_stack_set_visible_child_name(self->stack, "list");
    gtk_widget_grab_focus(self->add_button);
}

static void add(AssayUniqueDialog *self) {
    AssayRule *rule = assay_rule_new(ASSAY_RULE_UNIQUE, NULL, NULL);

    rule->code = assay_project_propose_code(project_of(self));
    start_editing(self, rule);
}

static void save(AssayUniqueDialog *self) {
    g_autoptr(AssayProject) draft = assay_document_draft(self->document);
    const bool is_new = !assay_project_get_rule(draft, self->rule->item.id);

    assay_items_put(draft->rules, &assay_rule_copy(self->rule)->item);
    if (assay_document_apply(self->document, draft, is_new ? _("Add Unique Constraint") : _("Edit Unique Constraint")))
        stop_editing(self);
}

static void act(GtkWidget *widget, const char *action, GVariant *id) {
    AssayUniqueDialog *self = ASSAY_UNIQUE_DIALOG(widget);
    const AssayRule *rule = assay_project_get_rule(project_of(self), g_variant_get_uint32(id));

    if (g_str_equal(action, "unique.edit")) {
        start_editing(self, assay_rule_copy(rule));
        return;
    }

    g_autoptr(AssayProject) draft = assay_document_draft(self->document);
    assay_items_remove(draft->rules, rule->item.id);
    if (assay_document_apply(self->document, draft, _("Delete Unique Constraint"))) {
        assay_document_toast_undo(self->document, _("Deleted “%s”"), rule->code);
        stop_editing(self);
    }
}

static void dispose(GObject *object) {
    g_clear_pointer(&ASSAY_UNIQUE_DIALOG(object)->rule, assay_rule_unref);
    G_OBJECT_CLASS(assay_unique_dialog_parent_class)->dispose(object);
}

static void assay_unique_dialog_class_init(AssayUniqueDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/schema/assay-unique-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayUniqueDialog, stack);
    gtk_widget_class_bind_template_child(widget_class, AssayUniqueDialog, add_button);
    gtk_widget_class_bind_template_child(widget_class, AssayUniqueDialog, search);
    gtk_widget_class_bind_template_child(widget_class, AssayUniqueDialog, constraints);
    gtk_widget_class_bind_template_child(widget_class, AssayUniqueDialog, tables);
    gtk_widget_class_bind_template_child(widget_class, AssayUniqueDialog, fields);
    gtk_widget_class_bind_template_child(widget_class, AssayUniqueDialog, summary);
    gtk_widget_class_bind_template_child(widget_class, AssayUniqueDialog, save_button);
    gtk_widget_class_bind_template_callback(widget_class, add);
    gtk_widget_class_bind_template_callback(widget_class, list_constraints);
    gtk_widget_class_bind_template_callback(widget_class, on_table_selected);
    gtk_widget_class_bind_template_callback(widget_class, save);
    gtk_widget_class_bind_template_callback(widget_class, stop_editing);
    gtk_widget_class_install_action(widget_class, "unique.edit", "u", act);
    gtk_widget_class_install_action(widget_class, "unique.delete", "u", act);
}

static void assay_unique_dialog_init(AssayUniqueDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

void assay_unique_dialog_present(GtkWidget *parent) {
    AssayUniqueDialog *self = g_object_new(ASSAY_TYPE_UNIQUE_DIALOG, NULL);
    AssayDocument *document = assay_document_of(parent);
    const AssayProject *project = assay_document_get_project(document);
    const bool can_edit = assay_document_is_editable(document) && project->tables->len > 0;

    self->document = document;
    for (guint t = 0; t < project->tables->len; t++) {
        g_autofree char *label = assay_project_table_label(project, assay_project_table(project, t));
        gtk_list_box_append(self->tables, g_object_new(GTK_TYPE_LABEL, "label", label, "xalign", 0.0, "ellipsize",
                                                       PANGO_ELLIPSIZE_MIDDLE, NULL));
        assay_name_control(gtk_list_box_get_row_at_index(self->tables, (int)t), "%s", label);
    }
    gtk_widget_set_sensitive(self->add_button, can_edit);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "unique.edit", can_edit);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "unique.delete", assay_document_is_editable(document));
    list_constraints(self);
    assay_present_dialog(self, parent);
}
