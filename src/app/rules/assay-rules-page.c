#include "app/rules/assay-rules-page.h"

#include "app/assay-picker.h"
#include "app/rules/assay-qc-download.h"
#include "app/rules/assay-rule-actions.h"
#include "app/rules/assay-rule-checker.h"
#include "app/rules/assay-rule-dialog.h"
#include "app/rules/assay-rule-widgets.h"
#include "report/wording.h"

struct _AssayRulesPage {
    GtkBox parent_instance;
    GtkWidget *create_buttons;
    GtkSearchEntry *search;
    GtkBox *filter_box;
    GtkWidget *reset_button;
    AssayQcView *view;
    AdwStatusPage *empty;
    GtkLabel *count;
    GtkMenuButton *columns_button;
    GtkWidget *selection_tools;
    AssayPicker *level;
    GtkWidget *edit_tools;
    AssayPicker *filters[ASSAY_N_QC_COLUMNS];

    AssayDocument *document;
    AssayRuleChecker *checker;
    AssayQcList *list;
    AssayProject *listed;
    guint n_shown;
    bool is_behind; /* the list waits until the page shows */
};

G_DEFINE_FINAL_TYPE(AssayRulesPage, assay_rules_page, GTK_TYPE_BOX)

static const char *const filter_titles[ASSAY_N_QC_COLUMNS] = {
    [ASSAY_QC_TABLE] = N_("Table"),    [ASSAY_QC_FIELD] = N_("Field"), [ASSAY_QC_TYPE] = N_("Type"),
    [ASSAY_QC_LEVEL] = N_("Level"),    [ASSAY_QC_MODE] = N_("Mode"),   [ASSAY_QC_STATUS] = N_("Status"),
    [ASSAY_QC_VALID] = N_("Validity"),
};

static void show_state(AssayRulesPage *self) {
    if (!self->listed)
        return;

    g_autoptr(GArray) selected = assay_qc_view_list_selected(self->view);
    const guint n_edits = g_hash_table_size(assay_qc_view_get_edits(self->view));
    g_autofree char *all = assay_count_rules(self->listed->rules->len);
    g_autofree char *shown = assay_group_digits(self->n_shown);
    g_autoptr(GString) text = g_string_new(all);

    if (self->n_shown < self->listed->rules->len) /* Translators: as in "12 of 3,000 rules". */
        g_string_printf(text, _("%s of %s"), shown, all);
    if (n_edits > 0)
        g_string_append_printf(text, ngettext(", %u in quick edit", ", %u in quick edit", n_edits), n_edits);
    else if (selected->len > 0)
        g_string_append_printf(text, ngettext(", %u selected", ", %u selected", selected->len), selected->len);
    gtk_label_set_text(self->count, text->str);
    gtk_widget_set_visible(self->edit_tools, n_edits > 0);
    gtk_widget_set_visible(self->selection_tools,
                           n_edits == 0 && selected->len > 0 && assay_document_is_editable(self->document));
}

static void show_empty(AssayRulesPage *self) {
    const bool has_rules = self->listed->rules->len > 0;

    gtk_widget_set_visible(GTK_WIDGET(self->empty), self->n_shown == 0);
    g_object_set(self->empty, "icon-name", has_rules ? "edit-find-symbolic" : "assay-rules-symbolic", "title",
                 has_rules ? _("No Rule Matches") : _("No Rules Yet"), "description",
                 has_rules ? _("Try other words, or reset the filters.")
                           : _("Keys, types and links bring their own rules.\nCreate a constraint for anything else."),
                 NULL);
}

static void show_lines(AssayRulesPage *self) {
    AssayQcQuery query = {gtk_editable_get_text(GTK_EDITABLE(self->search))};
    bool is_filtered = *query.search != '\0';

    for (AssayQcColumn column = 0; column < ASSAY_N_QC_COLUMNS; column++) {
        if (self->filters[column]) {
            query.wanted[column] = assay_picker_get(self->filters[column]);
            assay_set_style(self->filters[column], "is-filtering", query.wanted[column] != NULL);
            is_filtered |= query.wanted[column] != NULL;
        }
    }
    assay_qc_view_get_order(self->view, &query);

    GPtrArray *lines = assay_qc_list_query(self->list, &query);
    self->n_shown = lines->len;
    assay_qc_view_set_lines(self->view, lines);
    gtk_widget_set_sensitive(self->reset_button, is_filtered);
    show_empty(self);
    show_state(self);
}

/* A table or field that is gone no longer filters. */
static void fill_filters(AssayRulesPage *self) {
    for (AssayQcColumn column = 0; column < ASSAY_N_QC_COLUMNS; column++) {
        AssayPicker *filter = self->filters[column];
        if (!filter)
            continue;
        const char *table = column == ASSAY_QC_FIELD ? assay_picker_get(self->filters[ASSAY_QC_TABLE]) : NULL;
        g_auto(GStrv) choices = assay_qc_list_choices(self->list, column, table);
        assay_picker_clear(filter);
        assay_picker_add(filter, NULL, _("All"), NULL);
        for (GStrv choice = choices; *choice; choice++)
            assay_picker_add(filter, *choice, *choice, NULL);
        if (assay_picker_get(filter) && !g_strv_contains((const char *const *)choices, assay_picker_get(filter)))
            assay_picker_set(filter, NULL);
    }
}

static void on_query_changed(AssayRulesPage *self) {
    if (!self->list)
        return;
    assay_qc_view_scroll_to_top(self->view);
    show_lines(self);
}

static void on_filter_picked(AssayRulesPage *self) {
    if (!self->list)
        return;
    fill_filters(self);
    on_query_changed(self);
}

static void on_search_stopped(AssayRulesPage *self) {
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
}

static void reset_filters(AssayRulesPage *self) {
    for (AssayQcColumn column = 0; column < ASSAY_N_QC_COLUMNS; column++) {
        if (self->filters[column])
            assay_picker_set(self->filters[column], NULL);
    }
    on_search_stopped(self);
    on_filter_picked(self);
}

/* The ids of the rules that a version of a project has more than the one before. */
static GArray *list_newcomers(const AssayProject *before, const AssayProject *after, bool manual_only) {
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(AssayId));
    g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);

    if (!before || before == after || before->item.id != after->item.id)
        return ids;
    for (guint r = 0; r < before->rules->len; r++)
        g_hash_table_add(known, GUINT_TO_POINTER(assay_project_rule(before, r)->item.id));
    for (guint r = 0; r < after->rules->len; r++) {
        const AssayRule *rule = assay_project_rule(after, r);
        if (!g_hash_table_contains(known, GUINT_TO_POINTER(rule->item.id)) &&
            !(manual_only && assay_rule_is_automatic(rule)))
            g_array_append_val(ids, rule->item.id);
    }
    return ids;
}

static void lift_filters_from(AssayRulesPage *self, const AssayQcLine *line) {
    for (AssayQcColumn column = 0; column < ASSAY_N_QC_COLUMNS; column++) {
        if (self->filters[column] && g_strcmp0(assay_picker_get(self->filters[column]), line->texts[column]) != 0)
            assay_picker_set(self->filters[column], NULL);
    }
    on_search_stopped(self);
    on_filter_picked(self);
}

static gboolean is_gone(void *id, G_GNUC_UNUSED void *edit, void *project) {
    return !assay_project_get_rule(project, GPOINTER_TO_UINT(id));
}

static void update_list(AssayRulesPage *self) {
    const bool was_behind = self->is_behind;

    self->is_behind = !gtk_widget_get_mapped(GTK_WIDGET(self));
    if (self->is_behind)
        return;

    G_GNUC_UNUSED g_autoptr(AssayQcList) old_list = self->list; /* the view still has its lines */
    g_autoptr(AssayProject) before = self->listed;
    self->listed = assay_project_ref(assay_document_get_project(self->document));
    self->list = assay_qc_list_new(self->listed, assay_rule_checker_get_results(self->checker));
    g_hash_table_foreach_remove(assay_qc_view_get_edits(self->view), is_gone, self->listed);
    if (before != self->listed)
        fill_filters(self);
    show_lines(self);

    g_autoptr(GArray) newcomers = list_newcomers(before, self->listed, was_behind);
    if (newcomers->len > 0 && !assay_qc_view_reveal(self->view, newcomers)) {
        lift_filters_from(self, assay_qc_list_find(self->list, g_array_index(newcomers, AssayId, 0)));
        assay_qc_view_reveal(self->view, newcomers);
    }
}

void assay_rules_page_filter(AssayRulesPage *self, const AssayTable *table, AssayId field) {
    g_autofree char *label = assay_project_table_label(assay_document_get_project(self->document), table);

    reset_filters(self);
    assay_picker_set(self->filters[ASSAY_QC_TABLE], label);
    assay_picker_set(self->filters[ASSAY_QC_FIELD], field ? assay_table_get_field(table, field)->name : NULL);
    on_filter_picked(self);
}

static void on_mapped(AssayRulesPage *self) {
    if (self->is_behind)
        update_list(self);
}

static void on_checked(AssayRulesPage *self) {
    assay_window_set_page_badge(assay_window_of(GTK_WIDGET(self)), ASSAY_PAGE_RULES,
                                assay_rule_checker_count_invalid(self->checker));
    update_list(self);
}

static void on_opened(AssayRulesPage *self) {
    reset_filters(self);
    assay_qc_view_reset(self->view, assay_document_is_editable(self->document));
    gtk_widget_set_visible(self->create_buttons, assay_document_is_editable(self->document));
}

static void on_enable(AssayRulesPage *self) {
    assay_rules_change_selected(self->view, &(AssayQcEdit){.sets_status = true, .enabled = true}, _("Enable Rules"));
}

static void on_disable(AssayRulesPage *self) {
    assay_rules_change_selected(self->view, &(AssayQcEdit){.sets_status = true}, _("Disable Rules"));
}

static void on_level_picked(AssayRulesPage *self) {
    const AssayQcEdit edit = {.sets_level = true, .level = assay_picker_get_number(self->level)};

    assay_picker_set(self->level, NULL);
    assay_rules_change_selected(self->view, &edit, _("Set Level"));
}

static void on_delete(AssayRulesPage *self) {
    gtk_widget_activate_action(GTK_WIDGET(self->view), "rules.delete", "u", 0);
}

static void on_cancel_all(AssayRulesPage *self) {
    assay_qc_view_end_edit(self->view, 0);
}

static void on_save_all(AssayRulesPage *self) {
    if (g_hash_table_size(assay_qc_view_get_edits(self->view)) > 0)
        assay_rules_save_edits(self->view, 0);
}

/* The one that the list is filtered by, else the selected rule's, else the sidebar's. */
static const AssayTable *find_table_at_hand(AssayRulesPage *self, const AssayProject *project) {
    g_autoptr(GArray) selected = assay_qc_view_list_selected(self->view);
    const char *label = assay_picker_get(self->filters[ASSAY_QC_TABLE]);
    const AssayRule *rule =
        selected->len > 0 ? assay_project_get_rule(project, g_array_index(selected, AssayId, 0)) : NULL;
    const AssayTable *table = label  ? assay_project_find_table(project, label, NULL, NULL)
                              : rule ? assay_rule_table(rule, project)
                                     : NULL;

    return table && gtk_widget_get_mapped(GTK_WIDGET(self)) ? table : assay_document_get_table(self->document);
}

static void create(AssayRulesPage *self, AssayReach reach) {
    const AssayProject *project = assay_document_get_project(self->document);
    const AssayTable *table = find_table_at_hand(self, project);
    const char *name = gtk_widget_get_mapped(GTK_WIDGET(self)) && reach == ASSAY_REACH_FIELD
                           ? assay_picker_get(self->filters[ASSAY_QC_FIELD])
                           : NULL;
    size_t place = 0;
    const AssayField *field =
        table && name && assay_table_find_field(table, name, &place, NULL) ? assay_table_field(table, place) : NULL;

    if (project->tables->len == 0 && project->parameters->len == 0)
        assay_document_toast(self->document, "%s", _("Add a table on the Schema page first."));
    else
        assay_rule_dialog_present_form(GTK_WIDGET(self), assay_rule_form_new(project, reach, table, field));
}

static void create_field_constraint(void *self) {
    create(self, ASSAY_REACH_FIELD);
}

static void create_row_constraint(void *self) {
    create(self, ASSAY_REACH_ROW);
}

static void create_table_constraint(void *self) {
    create(self, ASSAY_REACH_TABLE);
}

static void validate_qcs(void *self) {
    assay_rule_checker_check_all(ASSAY_RULES_PAGE(self)->checker);
}

static gboolean on_find(GtkWidget *page, G_GNUC_UNUSED GVariant *arguments, G_GNUC_UNUSED void *data) {
    return gtk_widget_get_mapped(page) && gtk_widget_grab_focus(GTK_WIDGET(ASSAY_RULES_PAGE(page)->search));
}

static void dispose(GObject *object) {
    AssayRulesPage *self = ASSAY_RULES_PAGE(object);

    g_clear_object(&self->checker);
    g_clear_pointer(&self->listed, assay_project_unref);
    gtk_widget_dispose_template(GTK_WIDGET(object), ASSAY_TYPE_RULES_PAGE);
    G_OBJECT_CLASS(assay_rules_page_parent_class)->dispose(object);
    g_clear_pointer(&self->list, assay_qc_list_free);
}

static void assay_rules_page_class_init(AssayRulesPageClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(ASSAY_TYPE_PICKER);
    g_type_ensure(ASSAY_TYPE_QC_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, ASSAY_RULES_UI("assay-rules-page"));
    gtk_widget_class_bind_template_child(widget_class, AssayRulesPage, create_buttons);
    gtk_widget_class_bind_template_child(widget_class, AssayRulesPage, search);
    gtk_widget_class_bind_template_child(widget_class, AssayRulesPage, filter_box);
    gtk_widget_class_bind_template_child(widget_class, AssayRulesPage, reset_button);
    gtk_widget_class_bind_template_child(widget_class, AssayRulesPage, view);
    gtk_widget_class_bind_template_child(widget_class, AssayRulesPage, empty);
    gtk_widget_class_bind_template_child(widget_class, AssayRulesPage, count);
    gtk_widget_class_bind_template_child(widget_class, AssayRulesPage, columns_button);
    gtk_widget_class_bind_template_child(widget_class, AssayRulesPage, selection_tools);
    gtk_widget_class_bind_template_child(widget_class, AssayRulesPage, level);
    gtk_widget_class_bind_template_child(widget_class, AssayRulesPage, edit_tools);
    gtk_widget_class_bind_template_callback(widget_class, on_query_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_search_stopped);
    gtk_widget_class_bind_template_callback(widget_class, reset_filters);
    gtk_widget_class_bind_template_callback(widget_class, show_state);
    gtk_widget_class_bind_template_callback(widget_class, on_enable);
    gtk_widget_class_bind_template_callback(widget_class, on_disable);
    gtk_widget_class_bind_template_callback(widget_class, on_level_picked);
    gtk_widget_class_bind_template_callback(widget_class, on_delete);
    gtk_widget_class_bind_template_callback(widget_class, on_cancel_all);
    gtk_widget_class_bind_template_callback(widget_class, on_save_all);
}

static void assay_rules_page_init(AssayRulesPage *self) {
    GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER(gtk_shortcut_controller_new());

    gtk_widget_init_template(GTK_WIDGET(self));
    for (AssayQcColumn column = 0; column < ASSAY_N_QC_COLUMNS; column++) {
        if (!filter_titles[column])
            continue;
        g_autofree char *title = g_strdup_printf(_("Filter by %s"), _(filter_titles[column]));
        self->filters[column] = assay_picker_new(title, _(filter_titles[column]));
        g_signal_connect_swapped(self->filters[column], "picked", G_CALLBACK(on_filter_picked), self);
        gtk_box_append(self->filter_box, GTK_WIDGET(self->filters[column]));
    }
    assay_picker_add_levels(self->level);
    assay_qc_view_offer_columns(self->view, self->columns_button);
    gtk_shortcut_controller_set_scope(keys, GTK_SHORTCUT_SCOPE_MANAGED);
    gtk_shortcut_controller_add_shortcut(keys, gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_f, GDK_CONTROL_MASK),
                                                                gtk_callback_action_new(on_find, NULL, NULL)));
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(keys));
    g_signal_connect_after(self, "map", G_CALLBACK(on_mapped), NULL);
}

void assay_rules_attach(AssayWindow *window) {
    static const AssayCommand commands[] = {
        {"create-field-constraint", create_field_constraint, N_("Create Field Constraint"), .keys = "<Control><Alt>f",
         .needs = ASSAY_NEEDS_EDITABLE},
        {"create-row-constraint", create_row_constraint, N_("Create Row Constraint"), .keys = "<Control><Alt>r",
         .needs = ASSAY_NEEDS_EDITABLE},
        {"create-table-constraint", create_table_constraint, N_("Create Table Constraint"), .keys = "<Control><Alt>b",
         .needs = ASSAY_NEEDS_EDITABLE},
        {"validate-qcs", validate_qcs, N_("Validate QCs"), .keys = "<Shift>F5"},
        {"download-qcs", assay_qc_download, N_("_QC List…"), ASSAY_MENU_EXPORT},
    };
    const char *group = _("QC Rules");
    AssayRulesPage *self = g_object_new(ASSAY_TYPE_RULES_PAGE, NULL);

    self->document = assay_window_get_document(window);
    self->checker = assay_rule_checker_new(self->document);
    self->is_behind = true;
    assay_rule_actions_attach(self->view, self->document);
    g_signal_connect_object(self->document, "opened", G_CALLBACK(on_opened), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->document, "changed", G_CALLBACK(update_list), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->document, "settle", G_CALLBACK(on_save_all), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->checker, "checked", G_CALLBACK(on_checked), self, G_CONNECT_SWAPPED);
    assay_window_set_page(window, ASSAY_PAGE_RULES, GTK_WIDGET(self));
    assay_window_add_commands(window, group, commands, G_N_ELEMENTS(commands), self);
    assay_window_list_shortcut(window, group, _("Search Rules"), "<Control>f");
    assay_window_list_shortcut(window, group, _("Quick Edit"), "F2");
    assay_window_list_shortcut(window, group, _("Duplicate Rule"), "<Control>d");
    assay_window_list_shortcut(window, group, _("Delete Rules"), "Delete");
    assay_window_list_shortcut(window, group, _("Save the Rule in the Builder"), "<Control>Return");
}
