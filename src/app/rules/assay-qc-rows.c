#include "app/rules/assay-qc-rows.h"

#include <adwaita.h>

enum { ROWS_WITH_WIDGETS = 210, ROWS_IN_A_FRAME = 6, LEAST_ROW_HEIGHT = 54 };

#define ASSAY_TYPE_QC_ROW (assay_qc_row_get_type())
G_DECLARE_FINAL_TYPE(AssayQcRow, assay_qc_row, ASSAY, QC_ROW, GObject)

struct _AssayQcRow {
    GObject parent_instance;
    guint place;
    bool is_stale;
    GtkListItem *cells[ASSAY_QC_ACTIONS + 1]; /* while it has widgets */
};

G_DEFINE_FINAL_TYPE(AssayQcRow, assay_qc_row, G_TYPE_OBJECT)

static void assay_qc_row_class_init(G_GNUC_UNUSED AssayQcRowClass *klass) {
}

static void assay_qc_row_init(G_GNUC_UNUSED AssayQcRow *self) {
}

struct _AssayQcRows {
    GObject parent_instance;
    GtkWidget *view;
    GHashTable *edits;
    GPtrArray *lines;
    GPtrArray *rows; /* as many as were ever asked for */
    guint n_rows;    /* on its way to the number of lines */
    guint tick;
};

static GType get_item_type(G_GNUC_UNUSED GListModel *model) {
    return ASSAY_TYPE_QC_ROW;
}

static guint get_n_items(GListModel *model) {
    return ASSAY_QC_ROWS(model)->n_rows;
}

static void *get_item(GListModel *model, guint place) {
    AssayQcRows *self = ASSAY_QC_ROWS(model);

    if (place >= self->n_rows)
        return NULL;
    while (self->rows->len <= place) {
        AssayQcRow *row = g_object_new(ASSAY_TYPE_QC_ROW, NULL);
        row->place = self->rows->len;
        g_ptr_array_add(self->rows, row);
    }
    return g_object_ref(self->rows->pdata[place]);
}

static void model_init(GListModelInterface *iface) {
    iface->get_item_type = get_item_type;
    iface->get_n_items = get_n_items;
    iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(AssayQcRows, assay_qc_rows, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, model_init))

const AssayQcLine *assay_qc_rows_get_line(AssayQcRows *self, guint place) {
    return place < self->lines->len ? self->lines->pdata[place] : NULL;
}

bool assay_qc_rows_find(AssayQcRows *self, AssayId rule, guint *place) {
    for (*place = 0; *place < self->lines->len; ++*place) {
        if (assay_qc_rows_get_line(self, *place)->rule->item.id == rule)
            return true;
    }
    return false;
}

static guint count_screenful(AssayQcRows *self) {
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(self->view));
    const int height = gtk_widget_get_height(self->view);

    return (guint)(height > 0 || !window ? height : gtk_widget_get_height(window)) / LEAST_ROW_HEIGHT + 1;
}

static bool is_in_sight(AssayQcRows *self, const AssayQcRow *row) {
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view));
    const guint first =
        (guint)(gtk_adjustment_get_value(scroll) / MAX(gtk_adjustment_get_upper(scroll), 1) * self->n_rows);

    return row->place + 2 >= first && row->place <= first + count_screenful(self);
}

/* GTK 4.8 puts the cells of a column that shows again last, and Tab would follow that order. */
static void keep_in_order(const AssayQcRow *row) {
    GtkWidget *previous = NULL;

    for (AssayQcColumn column = 0; column <= ASSAY_QC_ACTIONS; column++) {
        GtkWidget *cell =
            row->cells[column] ? gtk_widget_get_parent(gtk_list_item_get_child(row->cells[column])) : NULL;
        if (cell && gtk_widget_get_prev_sibling(cell) != previous)
            gtk_widget_insert_after(cell, gtk_widget_get_parent(cell), previous);
        previous = cell ? cell : previous;
    }
}

static void fill(AssayQcRows *self, AssayQcRow *row) {
    row->is_stale = false;
    for (AssayQcColumn column = 0; column <= ASSAY_QC_ACTIONS; column++) {
        if (row->cells[column])
            assay_qc_cell_show(row->cells[column], column, assay_qc_rows_get_line(self, row->place), self->edits);
    }
    keep_in_order(row);
}

static guint fill_stale_rows(AssayQcRows *self, bool in_sight_only, guint most) {
    guint n_filled = 0;

    for (guint r = 0; r < self->rows->len && n_filled < most; r++) {
        AssayQcRow *row = self->rows->pdata[r];
        if (row->is_stale && (!in_sight_only || is_in_sight(self, row))) {
            fill(self, row);
            n_filled++;
        }
    }
    return n_filled;
}

static void resize(AssayQcRows *self, guint n_rows) {
    const guint old = self->n_rows;

    self->n_rows = n_rows;
    if (n_rows != old)
        g_list_model_items_changed(G_LIST_MODEL(self), MIN(old, n_rows), old - MIN(old, n_rows),
                                   n_rows - MIN(old, n_rows));
}

/* Past the rows that have widgets, any number costs the same. */
static guint next_size(const AssayQcRows *self) {
    const guint wanted = self->lines->len;

    if (wanted > self->n_rows)
        return self->n_rows >= ROWS_WITH_WIDGETS ? wanted : MIN(wanted, self->n_rows + ROWS_IN_A_FRAME);
    return MAX(wanted, MIN(self->n_rows - MIN(self->n_rows, 4 * ROWS_IN_A_FRAME), ROWS_WITH_WIDGETS));
}

static gboolean catch_up(G_GNUC_UNUSED GtkWidget *view, G_GNUC_UNUSED GdkFrameClock *clock, void *data) {
    AssayQcRows *self = data;
    const guint screenful = MIN(self->lines->len, count_screenful(self));
    const bool was_short = self->n_rows < screenful;

    if (was_short)
        resize(self, screenful);
    if (fill_stale_rows(self, true, G_MAXUINT) > 0 || was_short)
        return G_SOURCE_CONTINUE;
    resize(self, next_size(self));
    if (fill_stale_rows(self, false, ROWS_IN_A_FRAME) > 0 || self->n_rows != self->lines->len)
        return G_SOURCE_CONTINUE;
    self->tick = 0;
    return G_SOURCE_REMOVE;
}

static void start_catching_up(AssayQcRows *self) {
    if (!self->tick)
        self->tick = gtk_widget_add_tick_callback(self->view, catch_up, g_object_ref(self), g_object_unref);
}

static AssayQcColumn column_of(GObject *factory) {
    return GPOINTER_TO_UINT(g_object_get_data(factory, "column"));
}

static void on_bind(AssayQcRows *self, GtkListItem *cell, GObject *factory) {
    AssayQcRow *row = gtk_list_item_get_item(cell);

    row->cells[column_of(factory)] = cell;
    g_object_set_data_full(G_OBJECT(cell), "row", g_object_ref(row), g_object_unref);
    if (is_in_sight(self, row)) {
        assay_qc_cell_show(cell, column_of(factory), assay_qc_rows_get_line(self, row->place), self->edits);
    } else {
        row->is_stale = true;
        start_catching_up(self);
    }
}

static void on_unbind(GObject *factory, GtkListItem *cell) {
    AssayQcRow *row = g_object_get_data(G_OBJECT(cell), "row");

    if (row && row->cells[column_of(factory)] == cell)
        row->cells[column_of(factory)] = NULL;
}

/* Rows are filled later, and GTK 4.22 cannot measure a cell that has no child. */
static void on_setup(G_GNUC_UNUSED GtkListItemFactory *factory, GtkListItem *item) {
    gtk_list_item_set_child(item, adw_bin_new());
}

GtkListItemFactory *assay_qc_rows_new_factory(AssayQcRows *self, AssayQcColumn column) {
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();

    g_object_set_data(G_OBJECT(factory), "column", GUINT_TO_POINTER(column));
    g_signal_connect(factory, "setup", G_CALLBACK(on_setup), NULL);
    g_signal_connect_object(factory, "bind", G_CALLBACK(on_bind), self, G_CONNECT_SWAPPED);
    g_signal_connect(factory, "unbind", G_CALLBACK(on_unbind), NULL);
    return factory;
}

void assay_qc_rows_refresh(AssayQcRows *self) {
    for (guint r = 0; r < self->rows->len; r++) {
        AssayQcRow *row = self->rows->pdata[r];
        row->is_stale = row->cells[0] != NULL;
    }
    start_catching_up(self);
}

void assay_qc_rows_set_lines(AssayQcRows *self, GPtrArray *lines) {
    g_ptr_array_unref(self->lines);
    self->lines = lines;
    assay_qc_rows_refresh(self);
}

GtkWidget *assay_qc_rows_fill(AssayQcRows *self, guint place, AssayQcColumn column) {
    if (place >= self->n_rows)
        resize(self, self->lines->len);

    g_autoptr(AssayQcRow) row = get_item(G_LIST_MODEL(self), place);
    fill(self, row);
    return row->cells[column] ? gtk_list_item_get_child(row->cells[column]) : NULL;
}

static void finalize(GObject *object) {
    g_ptr_array_unref(ASSAY_QC_ROWS(object)->lines);
    g_ptr_array_unref(ASSAY_QC_ROWS(object)->rows);
    G_OBJECT_CLASS(assay_qc_rows_parent_class)->finalize(object);
}

static void assay_qc_rows_class_init(AssayQcRowsClass *klass) {
    G_OBJECT_CLASS(klass)->finalize = finalize;
}

static void assay_qc_rows_init(AssayQcRows *self) {
    self->lines = g_ptr_array_new();
    self->rows = g_ptr_array_new_with_free_func(g_object_unref);
}

AssayQcRows *assay_qc_rows_new(GtkColumnView *view, GHashTable *edits) {
    AssayQcRows *self = g_object_new(ASSAY_TYPE_QC_ROWS, NULL);

    self->view = GTK_WIDGET(view);
    self->edits = edits;
    return self;
}
