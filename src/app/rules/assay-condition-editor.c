/* A condition as rows and groups, and below them as text. Each follows the other. */
#include "app/assay-picker.h"
#include "app/rules/assay-clause-row.h"
#include "app/rules/assay-code-view.h"
#include "app/rules/assay-rule-widgets.h"
#include "design/advice.h"
#include "design/vocabulary.h"

/* Past this, rows would help nobody and make typing slow. */
enum { MOST_ROWS = 60 };

#define ASSAY_TYPE_CONDITION_EDITOR (assay_condition_editor_get_type())
G_DECLARE_FINAL_TYPE(AssayConditionEditor, assay_condition_editor, ASSAY, CONDITION_EDITOR, GtkBox)

struct _AssayConditionEditor {
    GtkBox parent_instance;
    GtkLabel *heading;
    GtkWidget *form_part;
    GtkBox *rows;
    GtkWidget *add_button;
    GtkWidget *formula_button;
    GtkWidget *group_button;
    GtkLabel *note;
    AssayCodeView *text;
    GtkWidget *invitation;
    GtkLabel *problem;
    GtkLabel *advice;

    AssayRuleForm *form;
    AssayConditionPart part;
    AssayClause *root;
    GPtrArray *ticked;
    unsigned n_rows;
    unsigned n_groups;
    guint reading; /* the timer after which the rows follow the text */
};

G_DEFINE_FINAL_TYPE(AssayConditionEditor, assay_condition_editor, GTK_TYPE_BOX)

static void show_rows(AssayConditionEditor *self, const AssayClause *focus);

static AssayClause *clause_of(void *control) {
    return g_object_get_data(control, "clause");
}

static void *hook(AssayConditionEditor *self, void *control, const char *signal, GCallback handler,
                  AssayClause *clause) {
    g_object_set_data(control, "clause", clause);
    g_signal_connect_swapped(control, signal, handler, self);
    return control;
}

static const char *source_of(AssayConditionEditor *self) {
    return assay_text(*assay_rule_form_condition(self->form, self->part)).data;
}

static void show_problem(AssayConditionEditor *self) {
    g_auto(AssayProblem) problem = {0};
    const char *source = source_of(self);
    g_autoptr(AssayExpr) expr = assay_is_blank(source) ? NULL : assay_expr_parse(source, &problem);
    g_autofree char *advice = expr ? assay_advise_on_condition(self->form, expr) : NULL;

    if (expr)
        assay_expr_check(expr, self->form->scope, &problem);
    assay_code_view_underline(self->text, &problem);
    assay_label_show(self->problem, problem.message);
    assay_label_show(self->advice, advice);
    gtk_widget_set_visible(self->invitation, !*source);
}

static void store(AssayConditionEditor *self, const char *source, bool has_open_row) {
    assay_set_string(assay_rule_form_condition(self->form, self->part), source);
    self->form->has_open_row[self->part] = has_open_row;
    show_problem(self);
    assay_builder_notify(self);
}

static void on_rows_edited(AssayConditionEditor *self) {
    g_autofree char *source = assay_clause_print(self->root, self->form->scope);

    g_clear_handle_id(&self->reading, g_source_remove);
    assay_code_view_set_text(self->text, source);
    store(self, source, !assay_clause_is_complete(self->root));
}

static void rearrange(AssayConditionEditor *self, const AssayClause *focus) {
    gtk_widget_grab_focus(self->add_button); /* before the control that has it goes */
    show_rows(self, focus);
    on_rows_edited(self);
}

static AssayClause *append_row(AssayConditionEditor *self, AssayClause *group, AssayClauseKind kind) {
    AssayClause *row = assay_clause_new(self->form->table ? kind : ASSAY_CLAUSE_FORMULA);

    if (row->kind == ASSAY_CLAUSE_TEST && self->form->reach == ASSAY_REACH_FIELD && self->part == ASSAY_PART_CHECK)
        row->field = g_strdup(self->form->rule->field);
    assay_clause_append(group, row);
    return row;
}

static void on_add(AssayConditionEditor *self, GtkWidget *button) {
    rearrange(self, append_row(self, clause_of(button) ? clause_of(button) : self->root,
                               button == self->formula_button ? ASSAY_CLAUSE_FORMULA : ASSAY_CLAUSE_TEST));
}

static void on_remove(AssayConditionEditor *self, GtkWidget *button) {
    assay_clause_remove(clause_of(button));
    rearrange(self, NULL);
}

static void on_join(AssayConditionEditor *self, AssayPicker *picker) {
    assay_clause_join(clause_of(picker), assay_picker_get_number(picker));
    rearrange(self, clause_of(picker));
}

static void on_group(AssayConditionEditor *self) {
    assay_clauses_group(self->ticked);
    rearrange(self, NULL);
}

static void on_ungroup(AssayConditionEditor *self, GtkWidget *button) {
    assay_clause_ungroup(clause_of(button));
    rearrange(self, NULL);
}

static void offer_grouping(AssayConditionEditor *self) {
    const bool can_group = assay_clauses_can_group(self->ticked);

    gtk_widget_set_visible(self->group_button, can_group);
    assay_label_show(self->note,
                     self->ticked->len > 1 && !can_group ? _("Only rows of one box can be grouped.") : NULL);
}

static void on_tick(AssayConditionEditor *self, GtkCheckButton *tick) {
    if (gtk_check_button_get_active(tick))
        g_ptr_array_add(self->ticked, clause_of(tick));
    else
        g_ptr_array_remove(self->ticked, clause_of(tick));
    offer_grouping(self);
}

static char *next_name(AssayConditionEditor *self, const AssayClause *clause) {
    if (clause->kind == ASSAY_CLAUSE_GROUP)
        return g_strdup_printf(self->part == ASSAY_PART_WHEN ? _("if-group %u") : _("group %u"), ++self->n_groups);
    return g_strdup_printf(self->part == ASSAY_PART_WHEN ? _("if-row %u") : _("row %u"), ++self->n_rows);
}

static GtkWidget *new_joiner(AssayConditionEditor *self, AssayClause *member, const char *name) {
    g_autofree char *title = g_strdup_printf(_("Word before %s"), name);
    AssayPicker *picker = assay_picker_new(title, NULL);

    assay_picker_add_number(picker, false, _("AND"));
    assay_picker_add_number(picker, true, _("OR"));
    assay_picker_set_number(picker, member->parent->is_or);
    gtk_widget_add_css_class(GTK_WIDGET(picker), "joiner");
    return hook(self, picker, "picked", G_CALLBACK(on_join), member);
}

static GtkWidget *new_text_button(const char *label) {
    return g_object_new(GTK_TYPE_BUTTON, "label", label, "has-frame", FALSE, NULL);
}

static void add_members(AssayConditionEditor *self, GtkBox *box, AssayClause *group, const AssayClause *focus,
                        GtkWidget **focused);

static GtkWidget *new_group(AssayConditionEditor *self, AssayClause *group, const char *name, const AssayClause *focus,
                            GtkWidget **focused) {
    GtkBox *box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "hexpand", TRUE, NULL);
    GtkBox *head = g_object_new(GTK_TYPE_BOX, "css-classes", (const char *[]){"group-head", NULL}, NULL);
    GtkWidget *title = assay_text_label_new(group->is_or ? _("At least one of these") : _("All of these"), "dim-label");
    GtkWidget *add = hook(self, new_text_button(_("Add Rule")), "clicked", G_CALLBACK(on_add), group);
    GtkWidget *ungroup = hook(self, new_text_button(_("Ungroup")), "clicked", G_CALLBACK(on_ungroup), group);

    assay_name_control(add, _("Add a rule to %s"), name);
    assay_name_control(ungroup, _("Ungroup %s"), name);
    gtk_widget_set_hexpand(title, TRUE);
    gtk_box_append(head, title);
    gtk_box_append(head, add);
    gtk_box_append(head, ungroup);
    gtk_widget_add_css_class(GTK_WIDGET(box), "clause-group");
    gtk_box_append(box, GTK_WIDGET(head));
    add_members(self, box, group, focus, focused);
    return GTK_WIDGET(box);
}

static void add_members(AssayConditionEditor *self, GtkBox *box, AssayClause *group, const AssayClause *focus,
                        GtkWidget **focused) {
    g_autoptr(GtkSizeGroup) joiners = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);

    for (guint m = 0; m < group->members->len; m++) {
        AssayClause *member = group->members->pdata[m];
        g_autofree char *name = next_name(self, member);
        GtkBox *line = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));

        if (group->members->len > 1) {
            GtkWidget *tick = g_object_new(GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, "tooltip-text",
                                           _("Tick two or more to group them"), NULL);
            GtkWidget *joiner = m > 0 ? new_joiner(self, member, name) : adw_bin_new();
            assay_name_control(tick, _("Tick %s"), name);
            gtk_box_append(line, hook(self, tick, "toggled", G_CALLBACK(on_tick), member));
            gtk_size_group_add_widget(joiners, joiner);
            gtk_box_append(line, joiner);
        }
        if (member->kind == ASSAY_CLAUSE_GROUP) {
            gtk_box_append(line, new_group(self, member, name, focus, focused));
        } else {
            GtkWidget *row = assay_clause_row_new(member, self->form, name);
            GtkWidget *remove = assay_icon_button_new("list-remove-symbolic", _("Remove"));
            assay_name_control(remove, _("Remove %s"), name);
            gtk_box_append(line, hook(self, row, "edited", G_CALLBACK(on_rows_edited), member));
            gtk_box_append(line, hook(self, remove, "clicked", G_CALLBACK(on_remove), member));
            *focused = member == focus ? row : *focused;
        }
        gtk_box_append(box, GTK_WIDGET(line));
    }
}

static void show_rows(AssayConditionEditor *self, const AssayClause *focus) {
    GtkWidget *focused = NULL;

    g_ptr_array_set_size(self->ticked, 0);
    offer_grouping(self);
    self->n_rows = self->n_groups = 0;
    assay_box_empty(self->rows);
    add_members(self, self->rows, self->root, focus, &focused);
    if (focused)
        assay_clause_row_begin(ASSAY_CLAUSE_ROW(focused));
}

static unsigned count_rows(const AssayClause *clause) {
    unsigned count = clause->kind != ASSAY_CLAUSE_GROUP;

    for (guint m = 0; m < clause->members->len; m++)
        count += count_rows(clause->members->pdata[m]);
    return count;
}

static void read_text(void *data) {
    AssayConditionEditor *self = data;
    const char *source = source_of(self);
    const bool is_blank = assay_is_blank(source);
    G_GNUC_UNUSED g_autoptr(AssayClause) old = self->root;
    g_autoptr(AssayClause) parsed = is_blank ? NULL : assay_clause_parse(source, self->form->scope);

    self->reading = 0;
    if (parsed && count_rows(parsed) <= MOST_ROWS) {
        self->root = g_steal_pointer(&parsed);
    } else {
        self->root = assay_clause_new(ASSAY_CLAUSE_GROUP);
        AssayClause *row = append_row(self, self->root, is_blank ? ASSAY_CLAUSE_TEST : ASSAY_CLAUSE_FORMULA);
        row->formula = g_strdup(source);
    }
    gtk_widget_set_can_target(self->form_part, TRUE);
    show_rows(self, NULL);
}

/* The rows wait for a pause in the typing, and take no clicks while they are behind. */
static void on_text_edited(AssayConditionEditor *self) {
    g_autofree char *source = assay_text_view_dup_text(self->text);

    g_clear_handle_id(&self->reading, g_source_remove);
    self->reading = g_timeout_add_once(250, read_text, self);
    gtk_widget_set_can_target(self->form_part, FALSE);
    store(self, source, false);
}

static void on_text_left(AssayConditionEditor *self) {
    if (self->reading) {
        g_source_remove(self->reading);
        read_text(self);
    }
}

static void dispose(GObject *object) {
    g_clear_handle_id(&ASSAY_CONDITION_EDITOR(object)->reading, g_source_remove);
    G_OBJECT_CLASS(assay_condition_editor_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
    AssayConditionEditor *self = ASSAY_CONDITION_EDITOR(object);

    assay_clause_free(self->root);
    g_ptr_array_unref(self->ticked);
    G_OBJECT_CLASS(assay_condition_editor_parent_class)->finalize(object);
}

static void assay_condition_editor_class_init(AssayConditionEditorClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_type_ensure(ASSAY_TYPE_CODE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, ASSAY_RULES_UI("assay-condition-editor"));
    gtk_widget_class_bind_template_child(widget_class, AssayConditionEditor, heading);
    gtk_widget_class_bind_template_child(widget_class, AssayConditionEditor, form_part);
    gtk_widget_class_bind_template_child(widget_class, AssayConditionEditor, rows);
    gtk_widget_class_bind_template_child(widget_class, AssayConditionEditor, add_button);
    gtk_widget_class_bind_template_child(widget_class, AssayConditionEditor, formula_button);
    gtk_widget_class_bind_template_child(widget_class, AssayConditionEditor, group_button);
    gtk_widget_class_bind_template_child(widget_class, AssayConditionEditor, note);
    gtk_widget_class_bind_template_child(widget_class, AssayConditionEditor, text);
    gtk_widget_class_bind_template_child(widget_class, AssayConditionEditor, problem);
    gtk_widget_class_bind_template_child(widget_class, AssayConditionEditor, invitation);
    gtk_widget_class_bind_template_child(widget_class, AssayConditionEditor, advice);
    gtk_widget_class_bind_template_callback(widget_class, on_add);
    gtk_widget_class_bind_template_callback(widget_class, on_group);
    gtk_widget_class_bind_template_callback(widget_class, on_text_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_text_left);
}

static void assay_condition_editor_init(AssayConditionEditor *self) {
    self->ticked = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *assay_condition_editor_new(AssayRuleForm *form, AssayConditionPart part) {
    AssayConditionEditor *self = g_object_new(ASSAY_TYPE_CONDITION_EDITOR, NULL);

    self->form = form;
    self->part = part;
    gtk_label_set_text(self->heading, part == ASSAY_PART_WHEN          ? _("If")
                                      : form->way == ASSAY_WAY_IF_THEN ? _("Then")
                                      : form->table                    ? _("In each record")
                                                                       : _("For the parameters"));
    assay_name_control(self->text, part == ASSAY_PART_WHEN ? _("If as text") : _("Condition as text"));
    if (part == ASSAY_PART_WHEN) {
        assay_name_control(self->add_button, _("Add New Rule to If"));
        assay_name_control(self->formula_button, _("Add Formula to If"));
    }
    assay_code_view_complete_from(self->text, assay_condition_words(form->scope));
    assay_code_view_set_text(self->text, source_of(self));
    read_text(self);
    show_problem(self);
    return GTK_WIDGET(self);
}
