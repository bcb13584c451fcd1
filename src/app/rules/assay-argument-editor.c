/* The form of a catalogue entry, made from its arguments. */
#include "app/assay-picker.h"
#include "app/assay-wrapping-entry.h"
#include "app/rules/assay-histogram.h"
#include "app/rules/assay-rule-widgets.h"
#include "design/argument-text.h"
#include "engine/expect/expectations.h"

enum { CONTROL_WIDTH = 280, LIST_HEIGHT = 90 };

#define ASSAY_TYPE_ARGUMENT_EDITOR (assay_argument_editor_get_type())
G_DECLARE_FINAL_TYPE(AssayArgumentEditor, assay_argument_editor, ASSAY, ARGUMENT_EDITOR, GtkBox)

struct _AssayArgumentEditor {
    GtkBox parent_instance;
    AssayHistogram *histogram; /* or NULL */
    GPtrArray *typed;          /* the controls whose text is read by the field's type */
    AssayRuleForm *form;
};

G_DEFINE_FINAL_TYPE(AssayArgumentEditor, assay_argument_editor, GTK_TYPE_BOX)

static const AssayArgument *argument_of(void *control) {
    return g_object_get_data(control, "argument");
}

static const json_t *value_of(AssayArgumentEditor *self, const AssayArgument *argument) {
    return json_object_get(self->form->rule->with, argument->name);
}

static void read_text(AssayArgumentEditor *self, GtkWidget *control) {
    g_autofree char *text = GTK_IS_EDITABLE(control) ? g_strdup(gtk_editable_get_text(GTK_EDITABLE(control)))
                                                     : assay_text_view_dup_text(control);

    assay_rule_form_set_argument(
        self->form, argument_of(control),
        assay_argument_from_text(argument_of(control), text, assay_rule_form_subject_type(self->form)));
}

static void announce(AssayArgumentEditor *self) {
    if (self->histogram)
        assay_histogram_follow(self->histogram);
    assay_builder_notify(self);
}

static void on_typed(GtkWidget *control) {
    AssayArgumentEditor *self = ASSAY_ARGUMENT_EDITOR(gtk_widget_get_ancestor(control, ASSAY_TYPE_ARGUMENT_EDITOR));

    read_text(self, control);
    announce(self);
}

static void on_toggled(AssayArgumentEditor *self, GtkCheckButton *button) {
    const bool is_on = gtk_check_button_get_active(button);
    const AssayArgument *argument = argument_of(button);

    assay_rule_form_set_argument(self->form, argument, is_on == argument->on_by_default ? NULL : json_boolean(is_on));
    announce(self);
}

static void on_picked(AssayArgumentEditor *self, AssayPicker *picker) {
    const AssayArgument *argument = argument_of(picker);
    const GPtrArray *picked = assay_picker_get_several(picker);
    json_t *list = argument->kind == ASSAY_ARGUMENT_FIELDS && picked->len > 0 ? json_array() : NULL;

    for (guint p = 0; list && p < picked->len; p++)
        json_array_append_new(list, json_string(picked->pdata[p]));
    assay_rule_form_set_argument(self->form, argument, list ? list : json_string(assay_picker_get(picker)));
    for (guint t = 0; argument->kind == ASSAY_ARGUMENT_FIELD && t < self->typed->len; t++)
        read_text(self, self->typed->pdata[t]);
    announce(self);
}

static void pick_listed(AssayPicker *picker, const json_t *list) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);

    for (size_t i = 0; i < assay_list_length(list); i++)
        g_ptr_array_add(names, assay_argument_spell(assay_list_get(list, i)));
    assay_picker_set_several(picker, (const char *const *)names->pdata);
}

static GtkWidget *new_picker(AssayArgumentEditor *self, const AssayArgument *argument) {
    const AssayScope *scope = self->form->scope;
    AssayPicker *picker = assay_picker_new(_(argument->label), _("Choose"));
    const char *value = json_string_value(value_of(self, argument));

    for (const AssayChoice *choice = argument->choices; choice && choice->name; choice++)
        assay_picker_add(picker, choice->name, _(choice->label), NULL);
    for (size_t f = 0; !argument->choices && f < scope->n_fields; f++) {
        if (assay_argument_takes_type(argument, scope->fields[f].type))
            assay_picker_add_field(picker, &scope->fields[f]);
    }
    if (argument->kind == ASSAY_ARGUMENT_FIELDS)
        pick_listed(picker, value_of(self, argument));
    else
        assay_picker_set(picker,
                         value || argument->is_required || !argument->choices ? value : argument->choices->name);
    g_signal_connect_swapped(picker, "picked", G_CALLBACK(on_picked), self);
    return GTK_WIDGET(picker);
}

static GtkWidget *new_entry(AssayArgumentEditor *self, const AssayArgument *argument) {
    g_autofree char *text = assay_argument_to_text(argument, value_of(self, argument));
    GtkWidget *entry = NULL;

    if (assay_argument_has_lines(argument)) {
        entry = g_object_new(ASSAY_TYPE_WRAPPING_ENTRY, "height-request", LIST_HEIGHT, NULL);
        assay_wrapping_entry_set_text(ASSAY_WRAPPING_ENTRY(entry), text);
        g_signal_connect(entry, "edited", G_CALLBACK(on_typed), NULL);
    } else {
        entry = g_object_new(GTK_TYPE_ENTRY, "text", text, NULL);
        g_signal_connect(entry, "changed", G_CALLBACK(on_typed), NULL);
    }
    assay_name_control(entry, "%s", _(argument->label));
    if (argument->kind == ASSAY_ARGUMENT_VALUE || argument->kind == ASSAY_ARGUMENT_VALUES ||
        argument->kind == ASSAY_ARGUMENT_QUANTILES)
        g_ptr_array_add(self->typed, entry);
    return entry;
}

static void add_argument(AssayArgumentEditor *self, GtkGrid *grid, int line, const AssayArgument *argument,
                         GtkSizeGroup *titles) {
    const json_t *value = value_of(self, argument);
    const char *hint = assay_argument_hint(argument, assay_rule_form_subject_type(self->form));
    const bool is_flag = argument->kind == ASSAY_ARGUMENT_FLAG;
    GtkWidget *title = assay_text_label_new(is_flag ? "" : _(argument->label), NULL);
    GtkWidget *control = NULL;

    if (is_flag) {
        control = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _(argument->label), "active",
                               json_is_boolean(value) ? json_is_true(value) : argument->on_by_default, NULL);
        g_signal_connect_swapped(control, "toggled", G_CALLBACK(on_toggled), self);
    } else if (argument->choices || argument->kind == ASSAY_ARGUMENT_FIELD || argument->kind == ASSAY_ARGUMENT_FIELDS) {
        control = new_picker(self, argument);
    } else {
        control = new_entry(self, argument);
    }
    g_object_set_data(G_OBJECT(control), "argument", (void *)argument);
    g_object_set(control, "width-request", CONTROL_WIDTH, NULL);
    g_object_set(title, "max-width-chars", 16, NULL);
    gtk_size_group_add_widget(titles, title);
    gtk_grid_attach(grid, title, 0, line, 1, 1);
    gtk_grid_attach(grid, control, 1, line, 1, 1);
    if (hint) {
        GtkWidget *label = assay_text_label_new(hint, "dim-label");
        g_object_set(label, "hexpand", TRUE, "max-width-chars", 1, NULL);
        gtk_grid_attach(grid, label, 2, line, 1, 1);
    }
}

static void finalize(GObject *object) {
    g_ptr_array_unref(ASSAY_ARGUMENT_EDITOR(object)->typed);
    G_OBJECT_CLASS(assay_argument_editor_parent_class)->finalize(object);
}

static void assay_argument_editor_class_init(AssayArgumentEditorClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void assay_argument_editor_init(AssayArgumentEditor *self) {
    self->typed = g_ptr_array_new();
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
}

static GtkGrid *new_grid(void) {
    return g_object_new(GTK_TYPE_GRID, "row-spacing", 8, "column-spacing", 12, "margin-top", 4, NULL);
}

GtkWidget *assay_argument_editor_new(AssayRuleForm *form, const AssayExpectation *expectation, AssayLoadedData *data) {
    AssayArgumentEditor *self = g_object_new(ASSAY_TYPE_ARGUMENT_EDITOR, NULL);
    g_autoptr(GtkSizeGroup) titles = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);
    GtkGrid *plain = new_grid();
    GtkGrid *advanced = new_grid();
    GtkWidget *more =
        g_object_new(GTK_TYPE_EXPANDER, "label", _("More Options"), "child", advanced, "visible", FALSE, NULL);

    self->form = form;
    for (const AssayArgument *argument = expectation->arguments; argument->name; argument++) {
        if (argument->kind != ASSAY_ARGUMENT_DISTRIBUTION)
            add_argument(self, argument->is_advanced ? advanced : plain, (int)(argument - expectation->arguments),
                         argument, titles);
        if (argument->is_advanced)
            gtk_widget_set_visible(more, TRUE);
        if (argument->is_advanced && value_of(self, argument))
            gtk_expander_set_expanded(GTK_EXPANDER(more), TRUE);
    }
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(plain));
    gtk_box_append(GTK_BOX(self), more);
    if (assay_expectation_shows_distribution(expectation)) {
        self->histogram = assay_histogram_new(form, expectation, data);
        gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->histogram));
    }
    return GTK_WIDGET(self);
}
