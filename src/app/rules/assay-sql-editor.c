/* A query, with the names to write it from, its cost, and its first rows. */
#include "app/assay-picker.h"
#include "app/rules/assay-code-view.h"
#include "app/rules/assay-rule-widgets.h"
#include "app/rules/assay-trial-input.h"
#include "design/preview.h"
#include "design/query-help.h"
#include "design/vocabulary.h"
#include "model/catalog.h"

enum { MOST_ROWS = 10, MOST_COLUMNS = 40, LONGEST_CELL = 40, LONGEST_NAME = 14 };

#define ASSAY_TYPE_SQL_EDITOR (assay_sql_editor_get_type())
G_DECLARE_FINAL_TYPE(AssaySqlEditor, assay_sql_editor, ASSAY, SQL_EDITOR, GtkBox)

struct _AssaySqlEditor {
    GtkBox parent_instance;
    AssayPicker *table;
    GtkListBox *names;
    GtkMenuButton *help_button;
    GtkBox *examples;
    GtkWidget *light;
    GtkLabel *cost;
    GtkLabel *cost_note;
    AssayCodeView *text;
    GtkLabel *result_note;
    GtkScrolledWindow *result;

    AssayRuleForm *form;
    AssayLoadedData *data;
    guint timer;
    AssayJob *evaluation;
    AssayJob *run;
};

G_DEFINE_FINAL_TYPE(AssaySqlEditor, assay_sql_editor, GTK_TYPE_BOX)

typedef struct {
    AssaySqlCost cost;
    AssayProblem problem;
} Evaluation;

static void *evaluate_in_thread(void *input, G_GNUC_UNUSED AssayProgress *progress, G_GNUC_UNUSED GError **error) {
    const AssayTrialInput *trial = input;
    Evaluation *evaluation = g_new0(Evaluation, 1);

    if (!assay_sql_evaluate(trial->project, trial->rule, &evaluation->cost, &evaluation->problem))
        evaluation->cost = ASSAY_SQL_COST_NONE;
    return evaluation;
}

static void free_evaluation(void *evaluation) {
    assay_problem_clear(&((Evaluation *)evaluation)->problem);
    g_free(evaluation);
}

static void on_evaluated(void *owner, G_GNUC_UNUSED void *input, void *result, G_GNUC_UNUSED const GError *error) {
    AssaySqlEditor *self = owner;
    const Evaluation *evaluation = result;
    const bool has_cost = evaluation->cost != ASSAY_SQL_COST_NONE;

    assay_code_view_underline(self->text, &evaluation->problem);
    assay_cost_light_set(self->light, evaluation->cost);
    gtk_label_set_text(self->cost, has_cost ? assay_sql_cost_title(evaluation->cost) : "");
    gtk_label_set_text(self->cost_note, assay_sql_cost_describe(evaluation->cost));
}

static void evaluate(void *data) {
    static const AssayJobKind kind = {evaluate_in_thread, on_evaluated, assay_trial_input_free, free_evaluation};
    AssaySqlEditor *self = data;

    self->timer = 0;
    if (assay_rule_form_has_query(self->form))
        assay_job_start(&self->evaluation, self, &kind, assay_trial_input_new(self->form, NULL));
    else
        on_evaluated(self, NULL, &(Evaluation){0}, NULL);
}

static void on_evaluate(AssaySqlEditor *self) {
    g_clear_handle_id(&self->timer, g_source_remove);
    gtk_widget_set_visible(GTK_WIDGET(self->cost_note), TRUE);
    evaluate(self);
}

static void on_edited(AssaySqlEditor *self) {
    g_free(self->form->rule->sql);
    self->form->rule->sql = assay_text_view_dup_text(self->text);
    assay_job_abandon(&self->evaluation);
    assay_job_abandon(&self->run);
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add_once(ASSAY_TRIAL_DELAY_MS, evaluate, self);
    assay_label_show(self->result_note, NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->result), FALSE);
    assay_builder_notify(self);
}

static GtkWidget *new_result_grid(const AssaySqlResult *result) {
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, ASSAY_STYLES("sql-result"), NULL);
    const guint n_names = result->names->len;

    for (guint row = 0; row <= result->n_rows; row++) {
        for (guint column = 0; column < MIN(n_names, MOST_COLUMNS); column++) {
            const char *cell =
                row == 0 ? result->names->pdata[column] : result->cells->pdata[(row - 1) * n_names + column];
            g_autofree char *text = assay_text_excerpt(assay_text(cell ? cell : "null"), LONGEST_CELL);
            GtkWidget *label =
                g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", column + 1 == n_names, NULL);
            assay_set_style(label, row == 0 ? "heading" : "dim-label", row == 0 || !cell);
            gtk_grid_attach(grid, label, (int)column, (int)row, 1, 1);
        }
    }
    return GTK_WIDGET(grid);
}

static void *run_in_thread(void *input, AssayProgress *progress, GError **error) {
    const AssayTrialInput *trial = input;
    const AssayRunOptions options = assay_loaded_data_options(trial->data, progress);

    return assay_preview_query(trial->project, trial->rule, trial->data->delivery, &options, MOST_ROWS, error);
}

static void on_rows(void *owner, G_GNUC_UNUSED void *input, void *result, const GError *error) {
    AssaySqlEditor *self = owner;
    const AssaySqlResult *rows = result;
    g_autofree char *note =
        !rows            ? g_strdup(error->message)
        : rows->has_more ? g_strdup_printf(_("The query returns more than these %zu rows."), rows->n_rows)
        : rows->n_rows > 0
            ? g_strdup_printf(ngettext("The query returns %zu row.", "The query returns %zu rows.", rows->n_rows),
                              rows->n_rows)
        : assay_table_has_data(self->form->table, self->data ? self->data->delivery : NULL)
            ? g_strdup(_("The query returns no rows."))
            : g_strdup(_("The query returns no rows, but no data are loaded. Add them on the Data page."));

    assay_label_show(self->result_note, note);
    assay_set_style(self->result_note, "error", !rows);
    gtk_scrolled_window_set_child(self->result, rows ? new_result_grid(rows) : NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->result), rows && rows->n_rows > 0);
}

static void on_run(AssaySqlEditor *self) {
    static const AssayJobKind kind = {run_in_thread, on_rows, assay_trial_input_free,
                                      (GDestroyNotify)assay_sql_result_free};

    assay_set_style(self->result_note, "error", false);
    assay_label_show(self->result_note, _("Running…"));
    assay_job_start(&self->run, self, &kind, assay_trial_input_new(self->form, self->data));
}

static void on_name_activated(AssaySqlEditor *self, GObject *row) {
    assay_code_view_insert(self->text, g_object_get_data(row, "spelling"));
}

/* Takes over the spelling. */
static void add_name(AssaySqlEditor *self, const char *name, const char *type, char *spelling) {
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", name, "tooltip-text",
                                     g_utf8_strlen(name, -1) > LONGEST_NAME ? name : NULL, "xalign", 0.0, "hexpand",
                                     TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL));
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", type, ASSAY_STYLES("dim-label", "caption"), NULL));
    assay_name_control(row, _("Insert %s"), name);
    g_object_set_data_full(G_OBJECT(row), "spelling", spelling, g_free);
    gtk_list_box_append(self->names, row);
}

static void show_names(AssaySqlEditor *self) {
    const AssayProject *project = self->form->project;
    const char *label = assay_picker_get(self->table);
    const AssayTable *table = label ? assay_project_find_table(project, label, NULL, NULL) : NULL;
    g_autoptr(AssayCatalog) catalog = assay_catalog_new(project, self->form->references);
    const AssayScope *scope = self->form->scope;
    guint place = 0;

    assay_list_box_empty(self->names);
    if (g_ptr_array_find(project->tables, table, &place)) {
        const AssaySqlTable *seen = &catalog->tables[place];
        add_name(self, table->name, _("table"), assay_spell_table(project, table));
        add_name(self, "record_id", assay_query_type_name(ASSAY_TYPE_INTEGER), g_strdup("record_id"));
        for (const AssaySymbol *field = seen->fields; field < seen->fields + seen->n_fields; field++)
            add_name(self, field->name, assay_query_type_name(field->type), assay_spell_name(field->name));
    }
    for (size_t p = 0; p < scope->n_parameters; p++)
        add_name(self, scope->parameters[p].name, _("parameter"), assay_spell_placeholder(scope->parameters[p].name));
}

static void on_example(AssaySqlEditor *self, GObject *button) {
    gtk_menu_button_popdown(self->help_button);
    g_signal_emit_by_name(self->text, "select-all", TRUE);
    assay_code_view_insert(self->text, g_object_get_data(button, "sql"));
}

static void add_examples(AssaySqlEditor *self) {
    for (AssayQueryExample example = 0; self->form->table && example < ASSAY_N_QUERY_EXAMPLES; example++) {
        char *sql = assay_query_example(self->form->project, self->form->table, example);
        if (!sql)
            continue;
        GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
        GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, ASSAY_STYLES("gallery-card"), NULL);
        gtk_box_append(box, assay_text_label_new(assay_query_example_title(example), "heading"));
        gtk_box_append(box, assay_text_label_new(sql, "monospace"));
        assay_name_control(button, "%s", assay_query_example_title(example));
        g_object_set_data_full(G_OBJECT(button), "sql", sql, g_free);
        g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_example), self);
        gtk_box_append(self->examples, button);
    }
}

static void dispose(GObject *object) {
    AssaySqlEditor *self = ASSAY_SQL_EDITOR(object);

    g_clear_handle_id(&self->timer, g_source_remove);
    assay_job_abandon(&self->evaluation);
    assay_job_abandon(&self->run);
    G_OBJECT_CLASS(assay_sql_editor_parent_class)->dispose(object);
}

static void assay_sql_editor_class_init(AssaySqlEditorClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(ASSAY_TYPE_CODE_VIEW);
    g_type_ensure(ASSAY_TYPE_PICKER);
    gtk_widget_class_set_template_from_resource(widget_class, ASSAY_RULES_UI("assay-sql-editor"));
    gtk_widget_class_bind_template_child(widget_class, AssaySqlEditor, table);
    gtk_widget_class_bind_template_child(widget_class, AssaySqlEditor, names);
    gtk_widget_class_bind_template_child(widget_class, AssaySqlEditor, help_button);
    gtk_widget_class_bind_template_child(widget_class, AssaySqlEditor, examples);
    gtk_widget_class_bind_template_child(widget_class, AssaySqlEditor, light);
    gtk_widget_class_bind_template_child(widget_class, AssaySqlEditor, cost);
    gtk_widget_class_bind_template_child(widget_class, AssaySqlEditor, cost_note);
    gtk_widget_class_bind_template_child(widget_class, AssaySqlEditor, text);
    gtk_widget_class_bind_template_child(widget_class, AssaySqlEditor, result_note);
    gtk_widget_class_bind_template_child(widget_class, AssaySqlEditor, result);
    gtk_widget_class_bind_template_callback(widget_class, show_names);
    gtk_widget_class_bind_template_callback(widget_class, on_name_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_edited);
    gtk_widget_class_bind_template_callback(widget_class, on_evaluate);
    gtk_widget_class_bind_template_callback(widget_class, on_run);
}

static void assay_sql_editor_init(AssaySqlEditor *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *assay_sql_editor_new(AssayRuleForm *form, AssayLoadedData *data) {
    AssaySqlEditor *self = g_object_new(ASSAY_TYPE_SQL_EDITOR, NULL);

    self->form = form;
    self->data = data;
    assay_rule_form_begin_query(form);
    assay_code_view_complete_from(self->text, assay_query_words(form->project, form->table));
    assay_code_view_set_text(self->text, form->rule->sql);
    assay_picker_add_tables(self->table, form->project);
    assay_picker_set(self->table, form->rule->table);
    show_names(self);
    add_examples(self);
    evaluate(self);
    return GTK_WIDGET(self);
}
