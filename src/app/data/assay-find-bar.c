#include "app/data/assay-find-bar.h"

#include "app/assay-job.h"
#include "app/assay-widgets.h"
#include "base/error.h"
#include "report/wording.h"

struct _AssayFindBar {
    AdwBin parent_instance;
    GtkEditable *text;
    GtkEditable *replacement;
    GtkCheckButton *matches_case;
    GtkCheckButton *whole_cells;
    GtkCheckButton *one_column;
    GtkLabel *count;

    AssaySession *session;
    AssayGrid *grid;
    size_t column;
    AssayMatches *matches;
    bool wants_jump; /* to the first match, once it is known */
    AssayJob *searching;
};

G_DEFINE_FINAL_TYPE(AssayFindBar, assay_find_bar, ADW_TYPE_BIN)

typedef struct {
    AssayTableData *data;
    AssayRowOrder *order;
    AssaySought query;
} Search;

static void free_search(void *data) {
    Search *search = data;

    assay_table_data_unref(search->data);
    assay_row_order_unref(search->order);
    g_free(search->query.text);
    g_free(search);
}

static void *run_search(void *input, AssayProgress *progress, GError **error) {
    const Search *search = input;
    return assay_search(search->data, search->order, &search->query, progress, error);
}

static void step(AssayFindBar *self, bool backwards) {
    uint32_t position = 0;
    size_t column = 0;

    assay_grid_get_cursor(self->grid, &position, &column);
    if (self->matches && assay_matches_step(self->matches, backwards, &position, &column))
        assay_grid_set_cursor(self->grid, position, column);
}

static bool is_on_match(AssayFindBar *self) {
    size_t column = 0;
    const AssayRecord record = assay_grid_get_cursor(self->grid, NULL, &column);

    return self->matches && assay_matches_has(self->matches, record, column);
}

static void set_matches(AssayFindBar *self, const AssayMatches *matches, const char *remark) {
    const bool has_any = matches && matches->cells->len > 0;

    g_clear_pointer(&self->matches, assay_matches_unref);
    self->matches = matches ? assay_matches_ref(matches) : NULL;
    assay_grid_set_matches(self->grid, matches);
    gtk_label_set_text(self->count, remark);
    for (const char *const *name = (const char *[]){"find.next", "find.previous", "find.replace", "find.all", NULL};
         *name; name++)
        gtk_widget_action_set_enabled(GTK_WIDGET(self), *name, has_any);
}

static void on_found(void *bar, G_GNUC_UNUSED void *input, void *result, const GError *error) {
    AssayFindBar *self = bar;
    const AssayMatches *matches = result;

    if (error) {
        set_matches(self, NULL, NULL);
        assay_document_toast_error(assay_session_get_document(self->session), "%s", error->message);
        return;
    }

    g_autofree char *digits = assay_group_digits(matches->cells->len);
    g_autofree char *count = g_strdup_printf(ngettext("%s cell", "%s cells", matches->cells->len), digits);
    set_matches(self, matches, count);
    if (self->wants_jump && !is_on_match(self))
        step(self, false);
    self->wants_jump = false;
}

void assay_find_bar_update(AssayFindBar *self) {
    static const AssayJobKind kind = {run_search, on_found, free_search, (GDestroyNotify)assay_matches_unref};
    const AssaySelection rows = assay_grid_get_selection(self->grid);
    const char *text = gtk_editable_get_text(self->text);
    const bool whole_cells = gtk_check_button_get_active(self->whole_cells);
    const bool is_wanted = rows.data && gtk_widget_get_visible(GTK_WIDGET(self)) && (*text || whole_cells);

    assay_job_abandon(&self->searching);
    set_matches(self, NULL, is_wanted ? _("Searching…") : NULL);
    if (!is_wanted)
        return;

    const bool has_column = gtk_check_button_get_active(self->one_column) && self->column < rows.data->columns->len;
    const Search search = {assay_table_data_ref(rows.data),
                           assay_row_order_ref(rows.order),
                           {g_strdup(text), gtk_check_button_get_active(self->matches_case), whole_cells,
                            has_column ? self->column : ASSAY_ALL_COLUMNS}};
    assay_job_start(&self->searching, self, &kind, g_memdup2(&search, sizeof search));
}

static void on_query_changed(AssayFindBar *self) {
    self->wants_jump = true;
    assay_find_bar_update(self);
}

static void on_scope_changed(AssayFindBar *self) {
    assay_grid_get_cursor(self->grid, NULL, &self->column);
    on_query_changed(self);
}

typedef struct {
    AssayMatches *matches;
    AssayRecord record;
    size_t column;
    char *text;
} Replacement;

static void free_replacement(void *data) {
    assay_matches_unref(((Replacement *)data)->matches);
    g_free(((Replacement *)data)->text);
    g_free(data);
}

static AssayLayer *run_replacement(void *input, AssayProgress *progress, GError **error) {
    const Replacement *each = input;
    return assay_matches_replace(each->matches, each->record, each->column, each->text, progress, error);
}

static void replace(AssayFindBar *self, bool all) {
    static const AssaySlowEdit kind = {run_replacement, free_replacement};
    Replacement replacement = {assay_matches_ref(self->matches), 0, 0,
                               g_strdup(gtk_editable_get_text(self->replacement))};

    if (!all)
        replacement.record = assay_grid_get_cursor(self->grid, NULL, &replacement.column);
    assay_session_edit_slowly(self->session, self, self->matches->data, &kind,
                              g_memdup2(&replacement, sizeof replacement));
}

static void on_action(GtkWidget *widget, const char *name, G_GNUC_UNUSED GVariant *parameter) {
    AssayFindBar *self = ASSAY_FIND_BAR(widget);

    if (g_str_equal(name, "find.close")) {
        gtk_widget_grab_focus(GTK_WIDGET(self->grid));
        gtk_widget_set_visible(widget, FALSE);
        assay_find_bar_update(self);
    } else if (g_str_equal(name, "find.all")) {
        replace(self, true);
    } else {
        if (g_str_equal(name, "find.replace") && is_on_match(self))
            replace(self, false);
        step(self, g_str_equal(name, "find.previous"));
    }
}

static void on_next(AssayFindBar *self) {
    step(self, false);
}

static void on_stop(GtkWidget *self) {
    gtk_widget_activate_action(self, "find.close", NULL);
}

void assay_find_bar_open(AssayFindBar *self) {
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    gtk_widget_grab_focus(GTK_WIDGET(self->text));
    gtk_editable_select_region(self->text, 0, -1);
    on_scope_changed(self);
}

void assay_find_bar_attach(AssayFindBar *self, AssaySession *session, AssayGrid *grid) {
    self->session = session;
    self->grid = grid;
}

static void dispose(GObject *object) {
    AssayFindBar *self = ASSAY_FIND_BAR(object);

    assay_job_abandon(&self->searching);
    g_clear_pointer(&self->matches, assay_matches_unref);
    gtk_widget_dispose_template(GTK_WIDGET(self), ASSAY_TYPE_FIND_BAR);
    G_OBJECT_CLASS(assay_find_bar_parent_class)->dispose(object);
}

static void assay_find_bar_class_init(AssayFindBarClass *klass) {
    static const char *const actions[] = {"find.next", "find.previous", "find.replace", "find.all", "find.close"};
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    for (size_t a = 0; a < G_N_ELEMENTS(actions); a++)
        gtk_widget_class_install_action(widget_class, actions[a], NULL, on_action);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "find.close", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Return, GDK_SHIFT_MASK, "find.previous", NULL);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/data/assay-find-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayFindBar, text);
    gtk_widget_class_bind_template_child(widget_class, AssayFindBar, replacement);
    gtk_widget_class_bind_template_child(widget_class, AssayFindBar, matches_case);
    gtk_widget_class_bind_template_child(widget_class, AssayFindBar, whole_cells);
    gtk_widget_class_bind_template_child(widget_class, AssayFindBar, one_column);
    gtk_widget_class_bind_template_child(widget_class, AssayFindBar, count);
}

static void assay_find_bar_init(AssayFindBar *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_swapped(self->text, "changed", G_CALLBACK(on_query_changed), self);
    g_signal_connect_swapped(self->text, "activate", G_CALLBACK(on_next), self);
    g_signal_connect_swapped(self->text, "stop-search", G_CALLBACK(on_stop), self);
    g_signal_connect_swapped(self->matches_case, "toggled", G_CALLBACK(on_query_changed), self);
    g_signal_connect_swapped(self->whole_cells, "toggled", G_CALLBACK(on_query_changed), self);
    g_signal_connect_swapped(self->one_column, "toggled", G_CALLBACK(on_scope_changed), self);
}
