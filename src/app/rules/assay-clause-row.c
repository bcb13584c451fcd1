#include "app/rules/assay-clause-row.h"

#include "app/assay-picker.h"
#include "app/rules/assay-rule-widgets.h"
#include "design/vocabulary.h"

/* Starts the id of a field among the known values, and stands alone for a typed value among the fields. */
#define FIELD_MARK "\t"
#define TYPED_VALUE FIELD_MARK

enum { SPACING = 6 };

struct _AssayClauseRow {
    GtkWidget parent_instance;
    GtkWidget *subject;
    GtkWidget *operands;
    AssayPicker *field;
    AssayPicker *aspect;
    AssayPicker *test;
    GtkWidget *first_box;
    GtkEntry *first;
    AssayPicker *known;
    AssayPicker *first_field;
    GtkWidget *and_label;
    GtkEntry *second;
    AssayPicker *second_field;

    AssayClause *clause;
    const AssayRuleForm *form;
    bool is_showing;
};

G_DEFINE_FINAL_TYPE(AssayClauseRow, assay_clause_row, GTK_TYPE_WIDGET)

static void show(void *widget, bool is_visible) {
    gtk_widget_set_visible(widget, is_visible);
}

static bool takes_pattern(AssayTest test) {
    return test == ASSAY_TEST_MATCHES || test == ASSAY_TEST_NOT_MATCHES;
}

static const char *placeholder_for(AssayTest test, AssayType type, bool offers_fields) {
    if (assay_test_takes_list(test))
        return _("Values, with commas");
    if (takes_pattern(test))
        return _("Pattern, or choose one to adapt");
    if (assay_type_is_time(type))
        return _("YYYY-MM-DD");
    if (offers_fields)
        return assay_type_is_number(type) ? _("Number, or choose a field") : _("Value, or choose a field");
    return assay_type_is_number(type) ? _("Number") : _("Value");
}

static void show_operators(AssayClauseRow *self, AssayType tested) {
    const AssayClause *clause = self->clause;
    unsigned n_aspects = 0;

    assay_picker_clear(self->aspect);
    for (AssayAspect aspect = 0; aspect < ASSAY_N_ASPECTS; aspect++) {
        if (assay_aspect_fits(aspect, assay_clause_field_type(clause, self->form->scope))) {
            assay_picker_add_number(self->aspect, aspect, assay_aspect_title(aspect));
            n_aspects++;
        }
    }
    assay_picker_set_number(self->aspect, clause->aspect);
    show(self->aspect, n_aspects > 1);

    assay_picker_clear(self->test);
    for (AssayTest test = 0; test < ASSAY_N_TESTS; test++) {
        if (assay_test_fits(test, clause->aspect, tested))
            assay_picker_add_number(self->test, test, assay_test_title(test, tested));
    }
    assay_picker_set_number(self->test, clause->test);
    assay_picker_set_note(
        self->test, tested == ASSAY_TYPE_TEXT
                        ? _("For more, less, before or after, the field needs a number or date type in the schema.")
                        : NULL);
}

/* The id of a field is its name after the prefix. Returns their number. */
static unsigned add_other_fields(AssayClauseRow *self, AssayPicker *picker, const char *prefix) {
    const AssayScope *scope = self->form->scope;
    unsigned count = 0;

    for (size_t f = 0; f < scope->n_fields; f++) {
        if (assay_clause_can_compare(self->clause, scope, &scope->fields[f])) {
            g_autofree char *id = g_strconcat(prefix, scope->fields[f].name, NULL);
            assay_picker_add(picker, id, scope->fields[f].name, *prefix ? _("field") : NULL);
            count++;
        }
    }
    return count;
}

static void show_operand(AssayClauseRow *self, unsigned place, GtkEntry *entry, AssayPicker *picker, AssayType tested) {
    const AssayClause *clause = self->clause;
    const char *operand = clause->operands[place];
    const bool is_needed = place < assay_test_count_operands(clause->test);

    show(place == 0 ? self->first_box : GTK_WIDGET(entry), is_needed && !clause->with_fields);
    gtk_editable_set_text(GTK_EDITABLE(entry), operand && !clause->with_fields ? operand : "");
    gtk_editable_set_width_chars(GTK_EDITABLE(entry), assay_type_is_time(tested) ? 10 : 5);
    show(picker, is_needed && clause->with_fields);
    assay_picker_clear(picker);
    if (clause->with_fields && place == 0)
        assay_picker_add(picker, TYPED_VALUE, _("Type a Value Instead"), NULL);
    if (clause->with_fields)
        add_other_fields(self, picker, "");
    assay_picker_set(picker, clause->with_fields ? operand : NULL);
}

static void show_clause(AssayClauseRow *self) {
    const AssayClause *clause = self->clause;
    const AssayType tested = assay_clause_tested_type(clause, self->form->scope);
    const unsigned n_operands = assay_test_count_operands(clause->test);
    g_auto(GStrv) known = assay_rule_form_known_values(self->form, clause->field, tested);

    self->is_showing = true;
    show_operators(self, tested);
    show_operand(self, 0, self->first, self->first_field, tested);
    show_operand(self, 1, self->second, self->second_field, tested);
    show(self->and_label, n_operands == 2);
    assay_picker_clear(self->known);
    for (const AssayCommonPattern *common = assay_common_patterns; takes_pattern(clause->test) && common->title;
         common++)
        assay_picker_add(self->known, common->pattern, _(common->title), common->pattern);
    for (GStrv value = known; n_operands == 1 && *value; value++)
        assay_picker_add(self->known, *value, *value, NULL);

    const bool offers_fields = !takes_pattern(clause->test) && add_other_fields(self, self->known, FIELD_MARK) > 0;
    gtk_entry_set_placeholder_text(self->first,
                                   placeholder_for(clause->test, tested, offers_fields && n_operands == 1));
    gtk_entry_set_placeholder_text(self->second, placeholder_for(clause->test, tested, false));
    show(self->known, offers_fields || takes_pattern(clause->test) || (*known && n_operands == 1));
    self->is_showing = false;
}

static void on_picked(AssayClauseRow *self) {
    AssayClause *clause = self->clause;

    assay_set_string(&clause->field, assay_picker_get(self->field));
    clause->aspect = assay_picker_get_number(self->aspect);
    clause->test = assay_picker_get_number(self->test);
    assay_clause_settle(clause, self->form->scope);
    show_clause(self);
    g_signal_emit_by_name(self, "edited");
}

static void on_operand_changed(AssayClauseRow *self) {
    AssayClause *clause = self->clause;

    if (self->is_showing)
        return;
    assay_set_string(&clause->operands[0], clause->with_fields ? assay_picker_get(self->first_field)
                                                               : gtk_editable_get_text(GTK_EDITABLE(self->first)));
    assay_set_string(&clause->operands[1], clause->with_fields ? assay_picker_get(self->second_field)
                                                               : gtk_editable_get_text(GTK_EDITABLE(self->second)));
    g_signal_emit_by_name(self, "edited");
}

static void switch_side(AssayClauseRow *self, const char *field) {
    self->clause->with_fields = field != NULL;
    assay_set_string(&self->clause->operands[0], field);
    assay_set_string(&self->clause->operands[1], NULL);
    show_clause(self);
    gtk_widget_child_focus(field ? GTK_WIDGET(self->first_field) : self->first_box, GTK_DIR_TAB_FORWARD);
    g_signal_emit_by_name(self, "edited");
}

static void on_other_picked(AssayClauseRow *self) {
    if (strcmp(assay_picker_get(self->first_field), TYPED_VALUE) == 0)
        switch_side(self, NULL);
    else
        on_operand_changed(self);
}

static void on_known_picked(AssayClauseRow *self) {
    const char *typed = gtk_editable_get_text(GTK_EDITABLE(self->first));
    const bool adds = assay_test_takes_list(self->clause->test) && *typed;
    g_autofree char *text = g_strconcat(adds ? typed : "", adds ? ", " : "", assay_picker_get(self->known), NULL);

    assay_picker_set(self->known, NULL);
    if (g_str_has_prefix(text, FIELD_MARK))
        switch_side(self, text + strlen(FIELD_MARK));
    else
        gtk_editable_set_text(GTK_EDITABLE(self->first), text);
}

static void on_formula_changed(AssayClauseRow *self, GtkEditable *entry) {
    assay_set_string(&self->clause->formula, gtk_editable_get_text(entry));
    g_signal_emit_by_name(self, "edited");
}

static void become_formula(AssayClauseRow *self, const char *name) {
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", self->clause->formula ? self->clause->formula : "",
                                    "hexpand", TRUE, "placeholder-text", _("Formula, such as round(a + b) = c"), NULL);

    assay_box_empty(GTK_BOX(self->subject));
    assay_box_empty(GTK_BOX(self->operands));
    gtk_widget_add_css_class(entry, "monospace");
    assay_name_control(entry, _("Formula of %s"), name);
    g_signal_connect_swapped(entry, "changed", G_CALLBACK(on_formula_changed), self);
    gtk_box_append(GTK_BOX(self->operands), entry);
}

G_GNUC_PRINTF(2, 3) static void name_picker(AssayPicker *picker, const char *format, ...) {
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *title = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_object_set(picker, "title", title, NULL);
}

static void name_controls(AssayClauseRow *self, const char *name) {
    name_picker(self->field, _("Field of %s"), name);
    name_picker(self->aspect, _("Aspect of %s"), name);
    name_picker(self->test, _("Operator of %s"), name);
    name_picker(self->known, _("Values and fields for %s"), name);
    name_picker(self->first_field, _("Other field of %s"), name);
    name_picker(self->second_field, _("Upper field of %s"), name);
    assay_name_control(self->first, _("Value of %s"), name);
    assay_name_control(self->second, _("Upper value of %s"), name);
}

static GtkRequestedSize size_of(GtkWidget *part, GtkOrientation orientation) {
    GtkRequestedSize size = {0};

    gtk_widget_measure(part, orientation, -1, &size.minimum_size, &size.natural_size, NULL, NULL);
    return size;
}

static int indent_of_operands(AssayClauseRow *self) {
    const int subject = size_of(self->subject, GTK_ORIENTATION_HORIZONTAL).natural_size;
    return subject > 0 ? subject + SPACING : 0;
}

/* Deep in groups or in a narrow window, the operands get a line of their own. */
static bool wraps(AssayClauseRow *self, int width) {
    const int operands = size_of(self->operands, GTK_ORIENTATION_HORIZONTAL).minimum_size;
    return width >= 0 && operands > 0 && indent_of_operands(self) + operands > width;
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                    G_GNUC_UNUSED int *minimum_baseline, G_GNUC_UNUSED int *natural_baseline) {
    AssayClauseRow *self = ASSAY_CLAUSE_ROW(widget);
    const int subject = size_of(self->subject, orientation).minimum_size;
    const int operands = size_of(self->operands, orientation).minimum_size;

    if (orientation == GTK_ORIENTATION_HORIZONTAL) {
        *minimum = MAX(subject, operands);
        *natural = indent_of_operands(self) + operands;
    } else {
        *minimum = *natural = wraps(self, for_size) ? subject + SPACING + operands : MAX(subject, operands);
    }
}

static GtkSizeRequestMode get_request_mode(G_GNUC_UNUSED GtkWidget *widget) {
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void size_allocate(GtkWidget *widget, int width, int height, G_GNUC_UNUSED int baseline) {
    AssayClauseRow *self = ASSAY_CLAUSE_ROW(widget);
    const bool is_wrapped = wraps(self, width);
    const int subject = MIN(size_of(self->subject, GTK_ORIENTATION_HORIZONTAL).natural_size, width);
    const int left = is_wrapped ? 0 : MIN(indent_of_operands(self), width);
    const int top = is_wrapped ? size_of(self->subject, GTK_ORIENTATION_VERTICAL).minimum_size + SPACING : 0;

    gtk_widget_size_allocate(self->subject, &(GtkAllocation){0, 0, subject, is_wrapped ? top - SPACING : height}, -1);
    gtk_widget_size_allocate(self->operands, &(GtkAllocation){left, top, width - left, height - top}, -1);
}

static void dispose(GObject *object) {
    g_clear_pointer(&ASSAY_CLAUSE_ROW(object)->subject, gtk_widget_unparent);
    g_clear_pointer(&ASSAY_CLAUSE_ROW(object)->operands, gtk_widget_unparent);
    G_OBJECT_CLASS(assay_clause_row_parent_class)->dispose(object);
}

static void assay_clause_row_class_init(AssayClauseRowClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    widget_class->measure = measure;
    widget_class->get_request_mode = get_request_mode;
    widget_class->size_allocate = size_allocate;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
    g_type_ensure(ASSAY_TYPE_PICKER);
    g_signal_new("edited", ASSAY_TYPE_CLAUSE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, ASSAY_RULES_UI("assay-clause-row"));
    gtk_widget_class_bind_template_child(widget_class, AssayClauseRow, field);
    gtk_widget_class_bind_template_child(widget_class, AssayClauseRow, subject);
    gtk_widget_class_bind_template_child(widget_class, AssayClauseRow, operands);
    gtk_widget_class_bind_template_child(widget_class, AssayClauseRow, aspect);
    gtk_widget_class_bind_template_child(widget_class, AssayClauseRow, test);
    gtk_widget_class_bind_template_child(widget_class, AssayClauseRow, first_box);
    gtk_widget_class_bind_template_child(widget_class, AssayClauseRow, first);
    gtk_widget_class_bind_template_child(widget_class, AssayClauseRow, known);
    gtk_widget_class_bind_template_child(widget_class, AssayClauseRow, first_field);
    gtk_widget_class_bind_template_child(widget_class, AssayClauseRow, and_label);
    gtk_widget_class_bind_template_child(widget_class, AssayClauseRow, second);
    gtk_widget_class_bind_template_child(widget_class, AssayClauseRow, second_field);
    gtk_widget_class_bind_template_callback(widget_class, on_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_operand_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_other_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_known_picked);
}

static void assay_clause_row_init(AssayClauseRow *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *assay_clause_row_new(AssayClause *clause, const AssayRuleForm *form, const char *name) {
    AssayClauseRow *self = g_object_new(ASSAY_TYPE_CLAUSE_ROW, NULL);

    self->clause = clause;
    self->form = form;
    if (clause->kind == ASSAY_CLAUSE_FORMULA) {
        become_formula(self, name);
    } else {
        assay_picker_add_fields(self->field, form->scope);
        assay_picker_set(self->field, clause->field);
        name_controls(self, name);
        show_clause(self);
    }
    return GTK_WIDGET(self);
}

void assay_clause_row_begin(AssayClauseRow *self) {
    gtk_widget_child_focus(self->clause->field ? GTK_WIDGET(self->test) : GTK_WIDGET(self), GTK_DIR_TAB_FORWARD);
}
