/* The grid's keys and clicks. */
#include "app/data/assay-grid-private.h"

enum { EDGE_REACH = 4 };

static bool is_listening(AssayGrid *self) {
    return assay_grid_has_cells(self) && gtk_widget_is_focus(GTK_WIDGET(self));
}

static void open_menu(AssayGrid *self, GdkRectangle at) {
    if (!gtk_popover_menu_get_menu_model(GTK_POPOVER_MENU(self->menu)))
        return;
    gtk_popover_set_pointing_to(GTK_POPOVER(self->menu), &at);
    gtk_popover_popup(GTK_POPOVER(self->menu));
}

/* How far a key moves the cursor. */
static bool find_step(AssayGrid *self, guint key, bool is_far, int64_t *rows, int64_t *columns) {
    const int64_t page = MAX(gtk_widget_get_height(GTK_WIDGET(self)) / self->row_height - 2, 1);
    const int64_t step = is_far ? UINT32_MAX : 1;

    *rows = key == GDK_KEY_Up ? -step : key == GDK_KEY_Down ? step : 0;
    *columns = key == GDK_KEY_Left ? -step : key == GDK_KEY_Right ? step : 0;
    if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
        *rows = key == GDK_KEY_Page_Up ? -page : page;
    if (key == GDK_KEY_Home || key == GDK_KEY_End) {
        *columns = (key == GDK_KEY_Home ? -1 : 1) * (int64_t)UINT32_MAX;
        *rows = is_far ? *columns : 0;
    }
    /* At either end of a row, and with Ctrl, Tab leaves the grid. */
    if (key == GDK_KEY_Tab && !is_far && self->cursor.column + 1 < assay_grid_count_columns(self))
        *columns = 1;
    if (key == GDK_KEY_ISO_Left_Tab && !is_far && self->cursor.column > 0)
        *columns = -1;
    return *rows != 0 || *columns != 0;
}

static gboolean on_key(AssayGrid *self, guint key, G_GNUC_UNUSED guint code, GdkModifierType state) {
    const bool has_control = state & GDK_CONTROL_MASK;
    const bool has_shift = state & GDK_SHIFT_MASK;
    int64_t rows = 0;
    int64_t columns = 0;

    if (!is_listening(self) || ((state & GDK_ALT_MASK) && key != GDK_KEY_Down))
        return FALSE;
    if (key == GDK_KEY_F2 || (state & GDK_ALT_MASK) ||
        (!has_control && (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter))) {
        assay_grid_edit(self, NULL);
    } else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && has_shift)) {
        open_menu(self, assay_grid_locate(self, self->cursor));
    } else if (key == GDK_KEY_a && has_control) {
        self->anchor = (AssayGridCell){self->order->count - 1, assay_grid_count_columns(self) - 1};
        assay_grid_move(self, (AssayGridCell){0}, true);
    } else if (find_step(self, key, has_control, &rows, &columns)) {
        const AssayGridCell cell = {(uint32_t)CLAMP(self->cursor.position + rows, 0, UINT32_MAX),
                                    (size_t)MAX((int64_t)self->cursor.column + columns, 0)};
        assay_grid_move(self, cell, has_shift && key != GDK_KEY_ISO_Left_Tab);
    } else {
        return FALSE;
    }
    return TRUE;
}

static void on_typed(AssayGrid *self, const char *text) {
    if (is_listening(self))
        assay_grid_edit(self, text);
}

/* The column whose right edge a point in the heading is on; SIZE_MAX if there is none. */
static size_t find_edge(AssayGrid *self, double x, double y) {
    if (!self->order || assay_grid_count_columns(self) == 0 || y >= self->row_height || x < self->gutter + EDGE_REACH)
        return SIZE_MAX;

    const AssayGridCell cell = assay_grid_cell_at(self, x - EDGE_REACH, y);
    const GdkRectangle box = assay_grid_locate(self, cell);
    return fabs(box.x + box.width - x) <= EDGE_REACH ? cell.column : SIZE_MAX;
}

static void on_motion(AssayGrid *self, double x, double y) {
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), find_edge(self, x, y) != SIZE_MAX ? "col-resize" : NULL);
}

static void select_rows(AssayGrid *self, uint32_t position, bool extends) {
    self->anchor = (AssayGridCell){extends ? self->anchor.position : position, assay_grid_count_columns(self) - 1};
    assay_grid_move(self, (AssayGridCell){position, 0}, true);
}

static bool is_selected(AssayGrid *self, AssayGridCell cell) {
    const AssayRange range = assay_grid_get_selection(self).range;

    return cell.position >= range.first_row && cell.position <= range.last_row && cell.column >= range.first_column &&
           cell.column <= range.last_column;
}

static void press_cell(AssayGrid *self, int n_presses, double x, double y, GdkEvent *event) {
    const bool extends = gdk_event_get_modifier_state(event) & GDK_SHIFT_MASK;
    const AssayGridCell cell = assay_grid_cell_at(self, x, y);
    const GdkRectangle box = assay_grid_locate(self, cell);
    const bool is_on_arrow = cell.position == self->cursor.position && cell.column == self->cursor.column &&
                             assay_grid_offers_choices(self) &&
                             x > box.x + box.width - ASSAY_GRID_ICON - ASSAY_GRID_PADDING;

    if (gdk_event_triggers_context_menu(event)) {
        if (!is_selected(self, cell))
            assay_grid_move(self, cell, false);
        open_menu(self, (GdkRectangle){(int)x, (int)y, 1, 1});
    } else if (x < self->gutter) {
        select_rows(self, cell.position, extends);
        self->drag = ASSAY_DRAG_ROWS;
    } else if (y <= box.y + box.height && x <= box.x + box.width) {
        assay_grid_move(self, cell, extends);
        if (n_presses == 2 || is_on_arrow)
            assay_grid_edit(self, NULL);
        else
            self->drag = ASSAY_DRAG_CELLS;
    }
}

static void on_pressed(AssayGrid *self, int n_presses, double x, double y, GtkEventController *click) {
    GdkEvent *event = gtk_event_controller_get_current_event(click);

    self->drag = ASSAY_DRAG_NOTHING;
    if (gdk_event_get_surface(event) != gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(self))) ||
        gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET(self))
        return;
    assay_grid_settle(self);
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if ((self->dragged_column = find_edge(self, x, y)) != SIZE_MAX)
        self->drag = ASSAY_DRAG_EDGE;
    else if (assay_grid_has_cells(self) && y >= self->row_height)
        press_cell(self, n_presses, x, y, event);
    else if (assay_grid_has_cells(self) && x >= self->gutter && !gdk_event_triggers_context_menu(event))
        g_signal_emit_by_name(self, "sort", (guint)assay_grid_cell_at(self, x, y).column);
}

static void on_dragged(AssayGrid *self, double dx, double dy, GtkGestureDrag *drag) {
    double x = 0;
    double y = 0;

    gtk_gesture_drag_get_start_point(drag, &x, &y);
    if (self->drag == ASSAY_DRAG_EDGE && self->dragged_column < assay_grid_count_columns(self))
        assay_grid_resize_column(self, self->dragged_column,
                                 (int)(x + dx) - assay_grid_locate(self, (AssayGridCell){0, self->dragged_column}).x);
    else if (!assay_grid_has_cells(self) || !gtk_drag_check_threshold(GTK_WIDGET(self), 0, 0, (int)dx, (int)dy))
        return;
    else if (self->drag == ASSAY_DRAG_ROWS)
        select_rows(self, assay_grid_cell_at(self, x + dx, y + dy).position, true);
    else if (self->drag == ASSAY_DRAG_CELLS)
        assay_grid_move(self, assay_grid_cell_at(self, x + dx, y + dy), true);
}

static GtkEventController *listen(AssayGrid *self, void *controller, const char *signal, GCallback callback) {
    g_signal_connect_swapped(controller, signal, callback, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
    return controller;
}

void assay_grid_init_input(AssayGrid *self) {
    g_autoptr(GtkIMContext) typing = gtk_im_context_simple_new();
    GtkEventController *keys = listen(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    GtkEventController *click = listen(self, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_pressed));

    gtk_event_controller_key_set_im_context(GTK_EVENT_CONTROLLER_KEY(keys), typing);
    g_signal_connect_object(typing, "commit", G_CALLBACK(on_typed), self, G_CONNECT_SWAPPED);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    listen(self, gtk_gesture_drag_new(), "drag-update", G_CALLBACK(on_dragged));
    listen(self, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
    g_signal_connect(self, "notify::has-focus", G_CALLBACK(gtk_widget_queue_draw), NULL);
    g_signal_connect(self, "query-tooltip", G_CALLBACK(assay_grid_query_tooltip), NULL);
    self->menu = g_object_new(GTK_TYPE_POPOVER_MENU, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
    gtk_widget_set_parent(self->menu, GTK_WIDGET(self));
}
