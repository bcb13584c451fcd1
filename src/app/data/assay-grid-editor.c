/* Editing a cell in place: by typing, or by choosing from a list. */
#include "app/assay-widgets.h"
#include "app/data/assay-chooser.h"
#include "app/data/assay-grid-private.h"
#include "base/error.h"

/* A longer line takes an entry too long to lay out. */
enum { LONGEST_EDITED = 20000 };

static const char *find_objection(const AssayGrid *self) {
    return assay_table_data_forbids_cell(self->data, assay_row_order_at(self->order, self->cursor.position),
                                         self->cursor.column);
}

bool assay_grid_offers_choices(const AssayGrid *self) {
    return self->links && assay_field_has_choices(assay_table_data_column(self->data, self->cursor.column)->field) &&
           !find_objection(self);
}

void assay_grid_cancel_edit(AssayGrid *self) {
    if (!self->unedited)
        return;
    g_clear_pointer(&self->unedited, g_free);
    g_clear_handle_id(&self->settling, g_source_remove);
    if (gtk_widget_get_focus_child(GTK_WIDGET(self)))
        gtk_widget_grab_focus(GTK_WIDGET(self));
    gtk_widget_set_child_visible(self->editor, FALSE);
    gtk_popover_popdown(GTK_POPOVER(self->chooser));
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit_by_name(self, "typed");
}

const char *assay_grid_get_typed(AssayGrid *self) {
    if (!self->unedited)
        return NULL;

    const char *text = gtk_widget_get_child_visible(self->editor)
                           ? gtk_editable_get_text(GTK_EDITABLE(self->editor))
                           : assay_chooser_get_value(ASSAY_CHOOSER(self->chooser));
    return g_strcmp0(text, self->unedited) != 0 ? text : NULL;
}

void assay_grid_settle(AssayGrid *self) {
    g_autofree char *changed = g_strdup(assay_grid_get_typed(self));
    g_autofree char *former = g_strdup(self->unedited);

    assay_grid_cancel_edit(self);
    if (changed)
        g_signal_emit_by_name(self, "edited", changed, former);
}

/* Keys can be quicker than the thread that fetches rows. */
static char *dup_cursor_text(AssayGrid *self, GError **error) {
    const size_t row = self->is_block_stale ? SIZE_MAX : assay_grid_block_row(self, self->cursor.position);

    if (row != SIZE_MAX)
        return g_strdup(assay_block_cell(self->block, row, self->cursor.column));

    g_autoptr(AssayBlock) block = assay_block_fetch(self->data, self->order, self->cursor.position, 1, NULL, error);
    return block ? g_strdup(assay_block_cell(block, 0, self->cursor.column)) : NULL;
}

void assay_grid_edit(AssayGrid *self, const char *text) {
    if (!self->links || !assay_grid_has_cells(self) || self->unedited)
        return;

    g_autoptr(GError) error = NULL;
    g_autofree char *cell = dup_cursor_text(self, &error);
    const char *objection = cell ? find_objection(self) : error->message;
    if (cell && !objection && !text && strlen(cell) > LONGEST_EDITED)
        objection = _("This cell is too long to edit here. Copy it, and paste it back when it is changed.");
    if (objection) {
        g_signal_emit_by_name(self, "refused", objection);
        return;
    }

    assay_grid_move(self, self->cursor, false);
    self->unedited = g_steal_pointer(&cell);
    if (assay_grid_offers_choices(self)) {
        GdkRectangle box = assay_grid_locate(self, self->cursor);
        box.x = CLAMP(box.x, 0, gtk_widget_get_width(GTK_WIDGET(self)) - ASSAY_GRID_NARROWEST);
        box.y = CLAMP(box.y, 0, gtk_widget_get_height(GTK_WIDGET(self)) - box.height);
        gtk_popover_set_pointing_to(GTK_POPOVER(self->chooser), &box);
        assay_chooser_open(
            ASSAY_CHOOSER(self->chooser),
            &(AssayChooserCell){self->links, self->data, assay_grid_get_cursor(self, NULL, NULL), self->cursor.column},
            self->unedited, text);
        return;
    }
    gtk_editable_set_text(GTK_EDITABLE(self->editor), text ? text : self->unedited);
    gtk_widget_set_child_visible(self->editor, TRUE);
    gtk_text_grab_focus_without_selecting(GTK_TEXT(self->editor));
    gtk_editable_set_position(GTK_EDITABLE(self->editor), -1);
}

static gboolean on_key(AssayGrid *self, guint key) {
    AssayGridCell next = self->cursor;

    if (key == GDK_KEY_Escape) {
        assay_grid_cancel_edit(self);
        return TRUE;
    }
    if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_Down)
        next.position++;
    else if (key == GDK_KEY_Up)
        next.position -= next.position > 0;
    else if (key == GDK_KEY_Tab)
        next.column++;
    else if (key == GDK_KEY_ISO_Left_Tab)
        next.column -= next.column > 0;
    else
        return FALSE;
    assay_grid_move(self, next, false);
    return TRUE;
}

static gboolean settle_if_left(void *grid) {
    AssayGrid *self = grid;

    self->settling = 0;
    if (!gtk_widget_get_focus_child(grid))
        assay_grid_settle(self);
    return G_SOURCE_REMOVE;
}

/* The editor cannot be hidden while the focus is on its way out of it. */
static void on_left(AssayGrid *self) {
    if (self->unedited && !self->settling)
        self->settling = g_idle_add_full(G_PRIORITY_HIGH, settle_if_left, self, NULL);
}

static void on_changed(AssayGrid *self) {
    gtk_widget_queue_allocate(GTK_WIDGET(self));
    g_signal_emit_by_name(self, "typed");
}

void assay_grid_init_editor(AssayGrid *self) {
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkEventController *focus = gtk_event_controller_focus_new();

    self->editor = gtk_text_new();
    assay_name_control(self->editor, "%s", _("Cell"));
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_left), self);
    g_signal_connect_swapped(self->editor, "changed", G_CALLBACK(on_changed), self);
    gtk_widget_add_controller(self->editor, keys);
    gtk_widget_add_controller(self->editor, focus);
    gtk_widget_set_parent(self->editor, GTK_WIDGET(self));
    gtk_widget_set_child_visible(self->editor, FALSE);

    self->chooser = g_object_new(ASSAY_TYPE_CHOOSER, NULL);
    g_signal_connect_swapped(self->chooser, "closed", G_CALLBACK(assay_grid_settle), self);
    gtk_widget_set_parent(self->chooser, GTK_WIDGET(self));
}
