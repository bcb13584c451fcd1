#include "app/assay-levels.h"
#include "app/assay-widgets.h"
#include "app/data/assay-table-view-private.h"
#include "base/error.h"
#include "engine/clean/inputs.h"
#include "report/wording.h"

G_DEFINE_FINAL_TYPE(AssayTableView, assay_table_view, ADW_TYPE_BIN)

enum { MOST_RULES_IN_MENU = 25 };

static GVariant *pack_filter(AssayFilter filter) {
    return g_variant_new("(uuu)", filter.kind, filter.level, filter.rule);
}

static void add_filter(AssayTableView *self, GMenu *menu, AssayFilter filter, const char *title, uint64_t count) {
    g_autofree char *text = assay_menu_label(title);
    g_autofree char *digits = assay_group_digits(count);
    g_autofree char *label = count > 0 ? g_strdup_printf("%s (%s)", text, digits) : g_strdup(text);
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);

    g_menu_item_set_action_and_target_value(item, "rows.filter", pack_filter(filter));
    g_menu_append_item(menu, item);
    if (assay_filter_equal(filter, self->filter))
        gtk_label_set_text(self->filter_label, title);
}

static void list_filters(AssayTableView *self) {
    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) levels = g_menu_new();
    g_autoptr(GMenu) rules = g_menu_new();
    uint64_t counts[ASSAY_N_LEVELS] = {0};

    add_filter(self, menu, (AssayFilter){ASSAY_SHOW_ALL_ROWS}, _("All Rows"), 0);
    add_filter(self, menu, (AssayFilter){ASSAY_SHOW_FINDINGS}, _("Rows with Findings"), 0);
    for (guint m = 0; self->marks && m < self->marks->markers->len; m++) {
        const AssayOutcome *outcome = assay_marks_at(self->marks, m)->outcome;
        const uint64_t count =
            assay_results_records(self->marks->results, assay_marks_at(self->marks, m)->place)->count;
        const AssayFilter filter = assay_filter_of(outcome);
        g_autofree char *title =
            g_strdup_printf("%s: %s", outcome->field ? outcome->field : outcome->rule->code, outcome->message);
        counts[outcome->rule->level] += count;
        if (count > 0 && (m < MOST_RULES_IN_MENU || assay_filter_equal(filter, self->filter)))
            add_filter(self, rules, filter, title, count);
    }
    for (AssayLevel level = ASSAY_N_LEVELS; level-- > 0;) {
        if (counts[level] > 0)
            add_filter(self, levels, (AssayFilter){ASSAY_SHOW_LEVEL, level}, assay_level_heading(level), counts[level]);
    }
    g_menu_append_section(menu, NULL, G_MENU_MODEL(levels));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(rules));
    gtk_menu_button_set_menu_model(self->filter_button, G_MENU_MODEL(menu));
    g_simple_action_set_state(self->filter_action, pack_filter(self->filter));
    assay_set_style(self->filter_label, "accent", self->filter.kind != ASSAY_SHOW_ALL_ROWS);
}

static void on_cursor_moved(AssayTableView *self) {
    assay_notes_pane_update(self->notes, self->marks);
}

static void show_count(AssayTableView *self, const AssayRowOrder *order) {
    g_autofree char *shown = assay_group_digits(order->count);
    g_autofree char *all = assay_count_records(assay_table_data_count(self->data));
    /* Translators: as in "12 of 1,204 records". */
    g_autofree char *text = !self->data->is_counted ? g_strdup_printf(_("First %s"), all)
                            : order->count < assay_table_data_count(self->data)
                                ? g_strdup_printf(_("%s of %s"), shown, all)
                                : g_strdup(all);

    gtk_label_set_text(self->row_count, text);
}

static void show_rows(AssayTableView *self) {
    const bool is_plain = self->base->last == self->data->last && self->base->n_deleted == self->data->n_deleted;
    g_autoptr(AssayRowOrder) order =
        is_plain ? assay_row_order_ref(self->base) : assay_row_order_follow(self->base, self->data);

    assay_grid_set_rows(self->grid, self->data, order, assay_session_get_links(self->session));
    show_count(self, order);
    assay_find_bar_update(self->find_bar);
    assay_table_view_update_edits(self);
    on_cursor_moved(self);
}

static void set_base(AssayTableView *self, const AssayRowOrder *base) {
    g_clear_pointer(&self->base, assay_row_order_unref);
    self->base = assay_row_order_ref(base);
    show_rows(self);
}

typedef struct {
    AssayTableData *data;
    AssaySorting sorting;
    bool is_filtered;
    AssayRecordMap wanted;
    char *date_spelling;
} Sort;

static void free_sort(void *data) {
    Sort *sort = data;

    assay_table_data_unref(sort->data);
    assay_record_map_clear(&sort->wanted);
    g_free(sort->date_spelling);
    g_free(sort);
}

static void *run_sort(void *input, AssayProgress *progress, GError **error) {
    Sort *sort = input;

    sort->sorting.date_spelling = sort->date_spelling;
    return assay_row_order_new_sorted(sort->data, sort->is_filtered ? &sort->wanted : NULL, &sort->sorting, progress,
                                      error);
}

static void on_sorted(void *view, G_GNUC_UNUSED void *input, void *order, const GError *error) {
    AssayTableView *self = view;

    gtk_widget_set_visible(self->sorting_spinner, FALSE);
    assay_grid_settle(self->grid);
    if (order)
        set_base(self, order);
    else
        assay_document_toast_error(assay_session_get_document(self->session), "%s", error->message);
}

/* Filtering is immediate. Sorting follows, and `keeps_rows` leaves those that show until it is done. */
static void arrange(AssayTableView *self, bool keeps_rows) {
    static const AssayJobKind kind = {run_sort, on_sorted, free_sort, (GDestroyNotify)assay_row_order_unref};
    const AssayPreferences *preferences = assay_workspace_get_preferences(assay_session_get_workspace(self->session));
    Sort *sort = g_new0(Sort, 1);

    if (!self->marks)
        self->filter = (AssayFilter){0};
    *sort = (Sort){assay_table_data_ref(self->data), self->sorting, self->filter.kind != ASSAY_SHOW_ALL_ROWS};
    sort->date_spelling = g_strdup(assay_preferences_get_run(preferences).date_spelling);
    if (sort->is_filtered)
        sort->wanted = assay_marks_map(self->marks, self->filter);
    assay_job_abandon(&self->ordering);
    assay_grid_set_sorting(self->grid, self->is_sorted ? &self->sorting : NULL);
    gtk_widget_set_visible(self->sorting_spinner, self->is_sorted);
    if (!keeps_rows || !self->is_sorted) {
        g_autoptr(AssayRowOrder) order = assay_row_order_new(self->data, sort->is_filtered ? &sort->wanted : NULL);
        set_base(self, order);
    }
    if (self->is_sorted)
        assay_job_start(&self->ordering, self, &kind, sort);
    else
        free_sort(sort);
}

static void on_sort(AssayTableView *self, guint column) {
    const bool is_same = self->is_sorted && self->sorting.column == column;

    self->is_sorted = !is_same || !self->sorting.is_descending;
    self->sorting = (AssaySorting){column, is_same};
    arrange(self, true);
    assay_grid_set_cursor(self->grid, 0, column);
}

/* Whether the rows that show can stay in their places. */
static bool can_follow(const AssayTableView *self, const AssayTableData *former) {
    const AssayTableData *data = self->data;

    if (assay_table_data_is_in_project(former) && assay_table_data_is_in_project(data))
        return data->last >= former->last;
    return data->feed == former->feed && data->is_counted == former->is_counted && !self->ordering &&
           data->n_deleted >= self->base->n_deleted && data->last >= self->base->last;
}

void assay_table_view_show(AssayTableView *self, const AssayTableData *data) {
    g_autoptr(AssayTableData) former = self->data;
    const bool is_other_table = !former || former->table->item.id != data->table->item.id;

    if (data != former)
        assay_table_view_withdraw_repeat(self);
    self->data = assay_table_data_ref(data);
    g_clear_pointer(&self->marks, assay_marks_unref);
    self->marks = assay_session_dup_marks(self->session, data);
    assay_grid_set_marks(self->grid, self->marks);
    if (is_other_table)
        self->filter = (AssayFilter){0};
    self->is_sorted &= !is_other_table && former->columns->len == data->columns->len;
    if (data == former)
        on_cursor_moved(self);
    else if (!is_other_table && can_follow(self, former))
        show_rows(self);
    else
        arrange(self, false);
    list_filters(self);
}

bool assay_table_view_go_to_first(AssayTableView *self, AssayFilter filter, bool backwards) {
    const AssayRowOrder *order = assay_grid_get_selection(self->grid).order;
    uint32_t position = backwards ? 0 : ASSAY_NO_POSITION;
    size_t column = 0;

    if (!self->marks || !assay_marks_step(self->marks, filter, order, backwards, &position, &column))
        return false;
    assay_grid_set_cursor(self->grid, position, column);
    gtk_widget_grab_focus(GTK_WIDGET(self->grid));
    return true;
}

void assay_table_view_filter(AssayTableView *self, AssayFilter filter) {
    size_t column = 0;
    const AssayRecord record = assay_grid_get_cursor(self->grid, NULL, &column);

    assay_grid_settle(self->grid);
    self->filter = filter;
    arrange(self, false);
    list_filters(self);
    if (self->filter.kind == ASSAY_SHOW_ALL_ROWS)
        assay_table_view_go_to(self, record, column);
    else
        assay_table_view_go_to_first(self, filter, false);
}

static void on_filter(AssayTableView *self, GVariant *packed) {
    guint kind = 0;
    guint level = 0;
    guint rule = 0;

    g_variant_get(packed, "(uuu)", &kind, &level, &rule);
    assay_table_view_filter(self, (AssayFilter){kind, level, rule});
}

bool assay_table_view_step(AssayTableView *self, bool backwards, bool may_go_round) {
    uint32_t start = 0;
    size_t start_column = 0;

    assay_grid_settle(self->grid);
    assay_grid_get_cursor(self->grid, &start, &start_column);
    uint32_t position = start;
    size_t column = start_column;
    if (!self->marks || !assay_marks_step(self->marks, self->filter, assay_grid_get_selection(self->grid).order,
                                          backwards, &position, &column))
        return false;

    const int64_t way = position != start ? (int64_t)position - start : (int64_t)column - (int64_t)start_column;
    if (!may_go_round && self->filter.kind == ASSAY_SHOW_ALL_ROWS && (backwards ? way >= 0 : way <= 0))
        return false;
    assay_grid_set_cursor(self->grid, position, column);
    gtk_widget_grab_focus(GTK_WIDGET(self->grid));
    return true;
}

void assay_table_view_go_to(AssayTableView *self, AssayRecord record, size_t column) {
    const uint32_t position = assay_row_order_find(assay_grid_get_selection(self->grid).order, record);

    if (position != ASSAY_NO_POSITION) {
        assay_grid_set_cursor(self->grid, position, column);
    } else if (self->filter.kind != ASSAY_SHOW_ALL_ROWS) {
        assay_table_view_filter(self, (AssayFilter){0});
        assay_table_view_go_to(self, record, column);
    }
    gtk_widget_grab_focus(GTK_WIDGET(self->grid));
}

void assay_table_view_reveal(AssayTableView *self, const AssayLayer *layer) {
    const AssayEdit *edit = &g_array_index(layer->edits, AssayEdit, 0);
    const uint32_t position = assay_row_order_find(assay_grid_get_selection(self->grid).order, edit->record);
    guint column = 0;

    assay_items_find(self->data->table->fields, edit->key, &column);
    if (position != ASSAY_NO_POSITION)
        assay_grid_set_cursor(self->grid, position, column);
}

void assay_table_view_settle(AssayTableView *self) {
    if (self->grid)
        assay_grid_settle(self->grid);
}

static void on_row_entered(AssayTableView *self) {
    g_autoptr(GString) digits = g_string_new(NULL);
    guint64 row = 0;
    size_t column = 0;

    for (const char *at = gtk_editable_get_text(self->go_entry); *at; at++)
        g_string_append_len(digits, at, g_ascii_isdigit(*at));
    if (!g_ascii_string_to_unsigned(digits->str, 10, 0, G_MAXUINT64, &row, NULL))
        return;
    gtk_menu_button_popdown(self->go_button);
    gtk_editable_set_text(self->go_entry, "");
    assay_grid_get_cursor(self->grid, NULL, &column);
    assay_table_view_go_to(self, assay_table_data_find_row(self->data, (uint32_t)MIN(row, UINT32_MAX)), column);
}

static void on_action(GtkWidget *widget, const char *name, G_GNUC_UNUSED GVariant *parameter) {
    AssayTableView *self = ASSAY_TABLE_VIEW(widget);
    size_t column = 0;

    assay_grid_get_cursor(self->grid, NULL, &column);
    if (g_str_equal(name, "table.find"))
        assay_find_bar_open(self->find_bar);
    else if (g_str_equal(name, "table.go-to-row"))
        gtk_menu_button_popup(self->go_button);
    else if (g_str_equal(name, "table.apply-hint"))
        assay_notes_pane_apply_hint(self->notes);
    else if (column < self->data->columns->len)
        on_sort(self, (guint)column);
}

void assay_table_view_attach(AssayTableView *self, AssaySession *session) {
    self->session = g_object_ref(session);
    assay_find_bar_attach(self->find_bar, session, self->grid);
    assay_notes_pane_attach(self->notes, session, self->grid);
    assay_table_view_keep_typing(self);
}

static void dispose(GObject *object) {
    AssayTableView *self = ASSAY_TABLE_VIEW(object);

    assay_job_abandon(&self->ordering);
    assay_job_abandon(&self->repeating);
    g_clear_weak_pointer(&self->repeat_offer);
    if (self->grid)
        g_signal_handlers_disconnect_by_data(self->grid, self);
    gtk_widget_dispose_template(GTK_WIDGET(self), ASSAY_TYPE_TABLE_VIEW);
    G_OBJECT_CLASS(assay_table_view_parent_class)->dispose(object);
    g_clear_pointer(&self->data, assay_table_data_unref);
    g_clear_pointer(&self->marks, assay_marks_unref);
    g_clear_pointer(&self->base, assay_row_order_unref);
    g_clear_object(&self->filter_action);
    g_clear_object(&self->session);
}

static void assay_table_view_class_init(AssayTableViewClass *klass) {
    static const char *const actions[] = {"table.find", "table.go-to-row", "table.apply-hint", "table.sort"};
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(ASSAY_TYPE_GRID);
    g_type_ensure(ASSAY_TYPE_FIND_BAR);
    g_type_ensure(ASSAY_TYPE_NOTES_PANE);
    for (size_t a = 0; a < G_N_ELEMENTS(actions); a++)
        gtk_widget_class_install_action(widget_class, actions[a], NULL, on_action);
    assay_table_view_install_edits(widget_class);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/data/assay-table-view.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayTableView, grid);
    gtk_widget_class_bind_template_child(widget_class, AssayTableView, find_bar);
    gtk_widget_class_bind_template_child(widget_class, AssayTableView, notes);
    gtk_widget_class_bind_template_child(widget_class, AssayTableView, filter_button);
    gtk_widget_class_bind_template_child(widget_class, AssayTableView, filter_label);
    gtk_widget_class_bind_template_child(widget_class, AssayTableView, row_count);
    gtk_widget_class_bind_template_child(widget_class, AssayTableView, sorting_spinner);
    gtk_widget_class_bind_template_child(widget_class, AssayTableView, save_button);
    gtk_widget_class_bind_template_child(widget_class, AssayTableView, go_button);
    gtk_widget_class_bind_template_child(widget_class, AssayTableView, go_entry);
    gtk_widget_class_bind_template_child(widget_class, AssayTableView, cell_menu);
}

static void assay_table_view_init(AssayTableView *self) {
    g_autoptr(GSimpleActionGroup) rows = g_simple_action_group_new();

    gtk_widget_init_template(GTK_WIDGET(self));
    self->filter_action = g_simple_action_new_stateful("filter", G_VARIANT_TYPE("(uuu)"), pack_filter(self->filter));
    g_signal_connect_object(self->filter_action, "activate", G_CALLBACK(on_filter), self, G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(rows), G_ACTION(self->filter_action));
    gtk_widget_insert_action_group(GTK_WIDGET(self), "rows", G_ACTION_GROUP(rows));
    g_object_bind_property(self->save_button, "sensitive", self->save_button, "visible", G_BINDING_SYNC_CREATE);
    assay_grid_set_menu(self->grid, self->cell_menu);
    g_signal_connect_swapped(self->grid, "cursor-moved", G_CALLBACK(on_cursor_moved), self);
    g_signal_connect_swapped(self->grid, "sort", G_CALLBACK(on_sort), self);
    g_signal_connect_swapped(self->go_entry, "activate", G_CALLBACK(on_row_entered), self);
    g_signal_connect(self, "unmap", G_CALLBACK(assay_table_view_withdraw_repeat), NULL);
    assay_table_view_init_edits(self);
}
