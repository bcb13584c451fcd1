#include "app/assay-widgets.h"
#include "app/data/assay-grid-private.h"
#include "base/error.h"
#include "base/format.h"

static void init_scrollable(GtkScrollableInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(AssayGrid, assay_grid, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, init_scrollable))

enum { PROP_HADJUSTMENT = 1, PROP_VADJUSTMENT, PROP_HSCROLL_POLICY, PROP_VSCROLL_POLICY };
enum { SPARE_ROWS = 80, ROW_PADDING = 9, WIDEST_FIT = 36, FEWEST_ROWS_TO_FIT = 5, MOST_COLUMNS_MEASURED = 100 };

static double scroll_of(const AssayGrid *self, GtkOrientation orientation) {
    return self->adjustments[orientation] ? floor(gtk_adjustment_get_value(self->adjustments[orientation])) : 0;
}

GdkRectangle assay_grid_locate(AssayGrid *self, AssayGridCell cell) {
    const double y = ((double)cell.position + 1) * self->row_height - self->top;

    return (GdkRectangle){
        self->gutter + assay_grid_edge(self, cell.column) - (int)scroll_of(self, GTK_ORIENTATION_HORIZONTAL),
        (int)CLAMP(y, G_MININT16, G_MAXINT16),
        assay_grid_edge(self, cell.column + 1) - assay_grid_edge(self, cell.column), self->row_height};
}

AssayGridCell assay_grid_cell_at(AssayGrid *self, double x, double y) {
    const double position = (self->top + y) / self->row_height - 1;
    size_t column = 0;

    x += scroll_of(self, GTK_ORIENTATION_HORIZONTAL) - self->gutter;
    while (column + 1 < assay_grid_count_columns(self) && assay_grid_edge(self, column + 1) <= x)
        column++;
    return (AssayGridCell){(uint32_t)CLAMP(position, 0, MAX(self->order->count, 1) - 1), column};
}

size_t assay_grid_block_row(const AssayGrid *self, uint32_t position) {
    return self->block && position >= self->block_start && position - self->block_start < self->block->n_rows
               ? position - self->block_start
               : SIZE_MAX;
}

void assay_grid_resize_column(AssayGrid *self, size_t column, int width) {
    const int change =
        MAX(width, ASSAY_GRID_NARROWEST) - (assay_grid_edge(self, column + 1) - assay_grid_edge(self, column));

    for (size_t edge = column + 1; edge < self->edges->len; edge++)
        g_array_index(self->edges, int, edge) += change;
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static size_t count_characters(const char *text) {
    return text ? assay_text_count_characters((AssayText){text, strnlen(text, WIDEST_FIT * 2)}) : 0;
}

/* Of very many columns, the later ones are only estimated. */
static int measure_text(const AssayGrid *self, PangoLayout *layout, size_t column, const char *text) {
    g_autofree char *excerpt = assay_text_excerpt(assay_text(text), WIDEST_FIT * 2);
    int width = (int)count_characters(excerpt) * self->digit_width;

    if (column < MOST_COLUMNS_MEASURED) {
        pango_layout_set_text(layout, excerpt, -1);
        pango_layout_get_pixel_size(layout, &width, NULL);
    }
    return width;
}

static int measure_cells(const AssayGrid *self, PangoLayout *layout, size_t column) {
    const AssayBlock *block = self->block;
    size_t longest = column;
    size_t most = 0;

    for (size_t cell = column; cell < block->n_rows * block->n_columns; cell += block->n_columns) {
        const size_t length = count_characters(block->cells[cell]) + count_characters(block->labels[cell]);
        longest = length > most ? cell : longest;
        most = MAX(most, length);
    }
    return measure_text(self, layout, column, block->cells[longest]) +
           (block->labels[longest] ? self->digit_width + measure_text(self, layout, column, block->labels[longest])
                                   : 0);
}

static void fit_columns(AssayGrid *self) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), NULL);
    const bool has_sample = self->block && self->block->n_rows >= FEWEST_ROWS_TO_FIT;
    g_autoptr(PangoAttrList) as_drawn = pango_attr_list_new();

    pango_attr_list_insert(as_drawn, pango_attr_font_features_new("tnum"));
    pango_layout_set_attributes(layout, as_drawn);
    g_array_set_size(self->edges, self->data->columns->len + 1);
    for (size_t c = 0; c < self->data->columns->len; c++) {
        const AssayDataColumn *column = assay_table_data_column(self->data, c);
        const int heading = measure_text(self, layout, c, column->name) * 11 / 10 +
                            (column->column < 0 ? ASSAY_GRID_ICON : 0) + ASSAY_GRID_ICON / 2;
        const int cells = (self->block ? measure_cells(self, layout, c) : 0) +
                          (assay_field_has_choices(column->field) ? ASSAY_GRID_ICON : self->digit_width);
        const int least = (has_sample ? WIDEST_FIT / 6 : WIDEST_FIT / 3) * self->digit_width;
        g_array_index(self->edges, int, c + 1) = assay_grid_edge(self, c) + 2 * ASSAY_GRID_PADDING +
                                                 CLAMP(MAX(heading, cells), least, WIDEST_FIT * self->digit_width);
    }
    self->has_fitted_columns = self->block != NULL;
}

typedef struct {
    AssayTableData *data;
    AssayRowOrder *order;
    AssayLinks *links;
    uint32_t first;
    uint32_t count;
} Fetch;

static void free_fetch(void *data) {
    Fetch *fetch = data;

    assay_table_data_unref(fetch->data);
    assay_row_order_unref(fetch->order);
    g_clear_pointer(&fetch->links, assay_links_unref);
    g_free(fetch);
}

static void *fetch_block(void *input, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    const Fetch *fetch = input;
    return assay_block_fetch(fetch->data, fetch->order, fetch->first, fetch->count, fetch->links, error);
}

static void follow_scrolling(AssayGrid *self);
static void configure_scrolling(AssayGrid *self);

static void on_fetched(void *grid, void *input, void *result, const GError *error) {
    AssayGrid *self = grid;
    AssayBlock *block = result;

    self->has_failed = error != NULL;
    if (error) {
        g_signal_emit_by_name(self, "refused", error->message);
        return;
    }
    g_clear_pointer(&self->block, assay_block_free);
    self->block = g_memdup2(block, sizeof *block);
    block->arena = (AssayArena){0};
    self->block_start = ((const Fetch *)input)->first;
    self->is_block_stale = false;
    if (assay_grid_block_row(self, (uint32_t)(self->top / self->row_height)) == SIZE_MAX)
        self->top = (double)(self->block_start > 0 ? self->block_start + SPARE_ROWS : 0) * self->row_height;
    if (!self->has_fitted_columns)
        fit_columns(self);
    assay_grid_speak(self);
    configure_scrolling(self);
    follow_scrolling(self);
    gtk_widget_queue_allocate(grid);
}

static bool has_rows(const AssayGrid *self, int64_t first, int64_t last) {
    return assay_grid_block_row(self, (uint32_t)MAX(first, 0)) != SIZE_MAX &&
           assay_grid_block_row(self, (uint32_t)MIN(last, (int64_t)self->order->count - 1)) != SIZE_MAX;
}

static void follow_scrolling(AssayGrid *self) {
    static const AssayJobKind kind = {fetch_block, on_fetched, free_fetch, (GDestroyNotify)assay_block_free};
    const double top = scroll_of(self, GTK_ORIENTATION_VERTICAL);
    const int64_t first = (int64_t)(top / self->row_height);
    const int64_t last = first + gtk_widget_get_height(GTK_WIDGET(self)) / self->row_height + 1;

    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (!assay_grid_has_cells(self) || !self->block || self->has_failed || has_rows(self, first, last))
        self->top = top;
    if (!assay_grid_has_cells(self) || self->fetching || self->has_failed ||
        (!self->is_block_stale && has_rows(self, first - SPARE_ROWS / 2, last + SPARE_ROWS / 2)))
        return;

    const uint32_t start = (uint32_t)CLAMP(first - SPARE_ROWS, 0, (int64_t)self->order->count - 1);
    const Fetch fetch = {assay_table_data_ref(self->data), assay_row_order_ref(self->order),
                         self->links ? assay_links_ref(self->links) : NULL, start,
                         (uint32_t)MIN(last + SPARE_ROWS, self->order->count) - start};
    assay_job_start(&self->fetching, self, &kind, g_memdup2(&fetch, sizeof fetch));
}

static void on_scrolled(AssayGrid *self) {
    follow_scrolling(self);
    if (self->unedited && !self->is_allocating)
        gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static void measure_font(AssayGrid *self) {
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), "0");
    char digits[ASSAY_UINT_DIGITS];

    pango_layout_get_pixel_size(layout, &self->digit_width, &self->row_height);
    self->row_height += ROW_PADDING;
    const uint64_t last_row = self->data ? (uint64_t)self->data->last + self->data->source->header_row : 0;
    self->gutter = (int)MAX(assay_write_uint(digits, last_row) - digits, 2) * self->digit_width + ASSAY_GRID_ICON +
                   2 * ASSAY_GRID_PADDING + 4;
}

static void configure(GtkAdjustment *adjustment, double size, int page, int step) {
    if (adjustment)
        gtk_adjustment_configure(adjustment, gtk_adjustment_get_value(adjustment), 0, MAX(size, page), step, page * 0.9,
                                 page);
}

/* A cell that is far away comes to the middle, with what is around it. */
static void reveal(AssayGrid *self) {
    GtkAdjustment *vertical = self->adjustments[GTK_ORIENTATION_VERTICAL];
    const double y = (double)self->cursor.position * self->row_height;
    const double page = gtk_adjustment_get_page_size(vertical);
    const double top = gtk_adjustment_get_value(vertical);

    if (y < top - page || y > top + 2 * page)
        gtk_adjustment_set_value(vertical, y - floor(page / 2 / self->row_height) * self->row_height);
    gtk_adjustment_clamp_page(vertical, y, y + self->row_height);
    gtk_adjustment_clamp_page(self->adjustments[GTK_ORIENTATION_HORIZONTAL], assay_grid_edge(self, self->cursor.column),
                              assay_grid_edge(self, self->cursor.column + 1));
}

static void configure_scrolling(AssayGrid *self) {
    measure_font(self);
    configure(self->adjustments[GTK_ORIENTATION_HORIZONTAL], assay_grid_edge(self, assay_grid_count_columns(self)),
              MAX(gtk_widget_get_width(GTK_WIDGET(self)) - self->gutter, 1), self->row_height);
    configure(self->adjustments[GTK_ORIENTATION_VERTICAL],
              self->order ? (double)self->order->count * self->row_height : 0,
              MAX(gtk_widget_get_height(GTK_WIDGET(self)) - self->row_height, 1), self->row_height);
}

/* Scrolling cannot be part of laying out, and has to wait until the grid and its columns have their sizes. */
static gboolean reveal_when_ready(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock, G_GNUC_UNUSED void *data) {
    AssayGrid *self = ASSAY_GRID(widget);

    if (assay_grid_has_cells(self) && !self->has_failed && gtk_widget_get_mapped(widget) &&
        (!self->block || gtk_widget_get_height(widget) == 0))
        return G_SOURCE_CONTINUE;
    self->wants_reveal = false;
    configure_scrolling(self);
    if (assay_grid_has_cells(self) && gtk_widget_get_height(widget) > 0)
        reveal(self);
    return G_SOURCE_REMOVE;
}

static void size_allocate(GtkWidget *widget, int width, G_GNUC_UNUSED int height, G_GNUC_UNUSED int baseline) {
    AssayGrid *self = ASSAY_GRID(widget);

    self->is_allocating = true;
    configure_scrolling(self);
    self->is_allocating = false;
    follow_scrolling(self);
    if (self->unedited && gtk_widget_get_child_visible(self->editor)) {
        GdkRectangle place = assay_grid_locate(self, self->cursor);
        int least = 0;
        gtk_widget_measure(self->editor, GTK_ORIENTATION_VERTICAL, -1, &least, NULL, NULL, NULL);
        place.height = MAX(place.height, least);
        const int typed = (int)count_characters(gtk_editable_get_text(GTK_EDITABLE(self->editor)));
        place.width = MAX(place.width, MIN((typed + 3) * self->digit_width, width - place.x));
        gtk_widget_size_allocate(self->editor, &place, -1);
    }
    gtk_popover_present(GTK_POPOVER(self->chooser));
    gtk_popover_present(GTK_POPOVER(self->menu));
}

static AssayGridCell clamp(const AssayGrid *self, AssayGridCell cell) {
    return (AssayGridCell){MIN(cell.position, MAX(self->order->count, 1) - 1),
                           MIN(cell.column, MAX(assay_grid_count_columns(self), 1) - 1)};
}

void assay_grid_move(AssayGrid *self, AssayGridCell cell, bool extends) {
    if (!self->order)
        return;
    assay_grid_settle(self);
    self->cursor = clamp(self, cell);
    if (!extends)
        self->anchor = self->cursor;
    if (!self->wants_reveal)
        gtk_widget_add_tick_callback(GTK_WIDGET(self), reveal_when_ready, NULL, NULL);
    self->wants_reveal = true;
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
    assay_grid_speak(self);
    g_signal_emit_by_name(self, "cursor-moved");
}

void assay_grid_set_cursor(AssayGrid *self, uint32_t position, size_t column) {
    assay_grid_move(self, (AssayGridCell){position, column}, false);
}

AssayRecord assay_grid_get_cursor(AssayGrid *self, uint32_t *position, size_t *column) {
    if (position)
        *position = self->cursor.position;
    if (column)
        *column = self->cursor.column;
    return assay_grid_has_cells(self) ? assay_row_order_at(self->order, self->cursor.position) : 0;
}

AssaySelection assay_grid_get_selection(AssayGrid *self) {
    const AssayGridCell a = self->cursor;
    const AssayGridCell b = self->anchor;

    return (AssaySelection){
        self->data,
        self->order,
        {MIN(a.position, b.position), MAX(a.position, b.position), MIN(a.column, b.column), MAX(a.column, b.column)}};
}

static void forget_rows(AssayGrid *self) {
    assay_job_abandon(&self->fetching);
    g_clear_pointer(&self->data, assay_table_data_unref);
    g_clear_pointer(&self->order, assay_row_order_unref);
    g_clear_pointer(&self->links, assay_links_unref);
}

void assay_grid_set_rows(AssayGrid *self, const AssayTableData *data, const AssayRowOrder *order, AssayLinks *links) {
    g_autoptr(AssayTableData) former = g_steal_pointer(&self->data);
    g_autoptr(AssayRowOrder) former_order = g_steal_pointer(&self->order);
    const bool is_other_table = !former || former->table->item.id != data->table->item.id;
    const bool is_other_file = !former || (former->feed != data->feed && data->feed->kind == ASSAY_FEED_FILE);
    const uint32_t position = self->cursor.position;

    forget_rows(self);
    self->data = assay_table_data_ref(data);
    self->order = assay_row_order_ref(order);
    self->links = links ? assay_links_ref(links) : NULL;
    self->is_block_stale = true;
    self->has_failed = false;
    if (is_other_table || is_other_file || former->columns->len != data->columns->len) {
        assay_grid_cancel_edit(self);
        g_clear_pointer(&self->block, assay_block_free);
        measure_font(self);
        fit_columns(self);
    } else if (position >= MIN(order->count, former_order->count) ||
               assay_row_order_at(order, position) != assay_row_order_at(former_order, position)) {
        assay_grid_cancel_edit(self);
    }
    if (is_other_table) {
        self->cursor = self->anchor = (AssayGridCell){0};
        for (size_t a = 0; a < G_N_ELEMENTS(self->adjustments) && self->adjustments[a]; a++)
            gtk_adjustment_set_value(self->adjustments[a], 0);
    }
    self->cursor = clamp(self, self->cursor);
    self->anchor = clamp(self, self->anchor);
    if (!assay_grid_has_cells(self))
        assay_name_control(self, "%s", _("No Rows"));
    configure_scrolling(self);
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void assay_grid_set_marks(AssayGrid *self, const AssayMarks *marks) {
    g_clear_pointer(&self->marks, assay_marks_unref);
    self->marks = marks ? assay_marks_ref(marks) : NULL;
    assay_grid_speak(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void assay_grid_set_matches(AssayGrid *self, const AssayMatches *matches) {
    g_clear_pointer(&self->matches, assay_matches_unref);
    self->matches = matches ? assay_matches_ref(matches) : NULL;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void assay_grid_set_sorting(AssayGrid *self, const AssaySorting *sorting) {
    self->is_sorted = sorting != NULL;
    if (sorting)
        self->sorting = *sorting;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void assay_grid_set_menu(AssayGrid *self, GMenuModel *menu) {
    gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(self->menu), menu);
}

static gboolean get_border(GtkScrollable *scrollable, GtkBorder *border) {
    *border = (GtkBorder){.top = (gint16)ASSAY_GRID(scrollable)->row_height};
    return TRUE;
}

static void set_adjustment(AssayGrid *self, GtkOrientation orientation, GtkAdjustment *adjustment) {
    if (self->adjustments[orientation])
        g_signal_handlers_disconnect_by_data(self->adjustments[orientation], self);
    g_set_object(&self->adjustments[orientation], adjustment);
    if (adjustment)
        g_signal_connect_swapped(adjustment, "value-changed", G_CALLBACK(on_scrolled), self);
}

static void set_property(GObject *object, guint id, const GValue *value, G_GNUC_UNUSED GParamSpec *spec) {
    if (id <= PROP_VADJUSTMENT)
        set_adjustment(ASSAY_GRID(object), id - PROP_HADJUSTMENT, g_value_get_object(value));
}

static void get_property(GObject *object, guint id, GValue *value, G_GNUC_UNUSED GParamSpec *spec) {
    if (id <= PROP_VADJUSTMENT)
        g_value_set_object(value, ASSAY_GRID(object)->adjustments[id - PROP_HADJUSTMENT]);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void system_setting_changed(GtkWidget *widget, GtkSystemSetting setting) {
    g_hash_table_remove_all(ASSAY_GRID(widget)->layouts);
    GTK_WIDGET_CLASS(assay_grid_parent_class)->system_setting_changed(widget, setting);
}

static void dispose(GObject *object) {
    AssayGrid *self = ASSAY_GRID(object);

    g_clear_pointer(&self->unedited, g_free);
    g_clear_handle_id(&self->settling, g_source_remove);
    g_clear_pointer(&self->editor, gtk_widget_unparent);
    g_clear_pointer(&self->chooser, gtk_widget_unparent);
    g_clear_pointer(&self->menu, gtk_widget_unparent);
    forget_rows(self);
    g_clear_pointer(&self->block, assay_block_free);
    g_clear_pointer(&self->marks, assay_marks_unref);
    g_clear_pointer(&self->matches, assay_matches_unref);
    set_adjustment(self, GTK_ORIENTATION_HORIZONTAL, NULL);
    set_adjustment(self, GTK_ORIENTATION_VERTICAL, NULL);
    G_OBJECT_CLASS(assay_grid_parent_class)->dispose(object);
}

static void finalize(GObject *object) {
    g_array_unref(ASSAY_GRID(object)->edges);
    g_hash_table_unref(ASSAY_GRID(object)->layouts);
    G_OBJECT_CLASS(assay_grid_parent_class)->finalize(object);
}

static void assay_grid_class_init(AssayGridClass *klass) {
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    object_class->set_property = set_property;
    object_class->get_property = get_property;
    object_class->dispose = dispose;
    object_class->finalize = finalize;
    widget_class->size_allocate = size_allocate;
    widget_class->snapshot = assay_grid_snapshot;
    widget_class->system_setting_changed = system_setting_changed;
    gtk_widget_class_set_css_name(widget_class, "datagrid");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
    g_object_class_override_property(object_class, PROP_HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, PROP_VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
    g_signal_new("cursor-moved", ASSAY_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("typed", ASSAY_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("sort", ASSAY_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
    g_signal_new("edited", ASSAY_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING,
                 G_TYPE_STRING);
    g_signal_new("refused", ASSAY_TYPE_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void init_scrollable(GtkScrollableInterface *interface) {
    interface->get_border = get_border;
}

static void assay_grid_init(AssayGrid *self) {
    self->edges = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(int)), 1);
    self->layouts = assay_grid_layouts_new();
    self->row_height = ROW_PADDING;
    g_object_set(self, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, "has-tooltip", TRUE, NULL);
    assay_grid_init_editor(self);
    assay_grid_init_input(self);
}
