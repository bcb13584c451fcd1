#include "app/schema/assay-field-list.h"

#include "app/assay-widgets.h"
#include "app/schema/assay-field-row.h"
#include "app/schema/assay-schema-edits.h"
#include "base/error.h"
#include "design/rule-list.h"

enum { LEAST_ROW_HEIGHT = 37, ROWS_OUT_OF_SIGHT = 1, FIRST_PAGE_HEIGHT = 600, DROP_LINE_HEIGHT = 2 };

#define NO_PLACE G_MAXUINT

struct _AssayFieldList {
    GtkWidget parent_instance;
    AssayDocument *document;
    GtkAdjustment *scroll;
    GPtrArray *rows;
    GArray *rule_counts; /* by place; NULL if they are out of date */
    AssayId table;
    AssayId selected;
    guint selected_place;
    GHashTable *marked;
    AssayId anchor; /* where a run of marks starts */
    int row_height;
    guint idle;
    AssayId dragged;
    guint drop_place; /* of the gap */
};

G_DEFINE_FINAL_TYPE(AssayFieldList, assay_field_list, GTK_TYPE_WIDGET)

static guint count_fields(AssayFieldList *self) {
    const AssayTable *table = assay_document_get_table(self->document);
    return table ? table->fields->len : 0;
}

static AssayId field_at(AssayFieldList *self, guint place) {
    return place < count_fields(self) ? assay_table_field(assay_document_get_table(self->document), place)->item.id : 0;
}

static guint place_of(AssayFieldList *self, AssayId field) {
    const AssayTable *table = assay_document_get_table(self->document);
    guint place = 0;

    return table && assay_items_find(table->fields, field, &place) ? place : NO_PLACE;
}

static AssayFieldRow *find_row(AssayFieldList *self, AssayId field) {
    for (guint r = 0; r < self->rows->len; r++) {
        if (assay_field_row_get_field(self->rows->pdata[r]) == field)
            return self->rows->pdata[r];
    }
    return NULL;
}

static bool has_focus(AssayFieldRow *row) {
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(row)));
    return focus && gtk_widget_is_ancestor(focus, GTK_WIDGET(row));
}

/* A row whose field is out of sight is free, unless it has the focus. */
static AssayFieldRow *take_free_row(AssayFieldList *self, guint first, guint end) {
    for (guint r = 0; r < self->rows->len; r++) {
        const guint place = place_of(self, assay_field_row_get_field(self->rows->pdata[r]));
        if (place == NO_PLACE || ((place < first || place >= end) && !has_focus(self->rows->pdata[r])))
            return self->rows->pdata[r];
    }

    AssayFieldRow *row = assay_field_row_new(self->document);
    g_ptr_array_add(self->rows, row);
    gtk_widget_set_parent(GTK_WIDGET(row), GTK_WIDGET(self));
    return row;
}

static bool is_marking(AssayFieldList *self) {
    return g_hash_table_size(self->marked) > 0;
}

static bool is_marked_at(AssayFieldList *self, guint place) {
    return g_hash_table_contains(self->marked, GUINT_TO_POINTER(field_at(self, place)));
}

static void show_row(AssayFieldList *self, AssayFieldRow *row, guint place) {
    if (!self->rule_counts && place != NO_PLACE)
        self->rule_counts = assay_count_field_rules(assay_document_get_project(self->document),
                                                    assay_document_get_table(self->document));
    assay_field_row_show(row, field_at(self, place),
                         place == NO_PLACE ? 0 : g_array_index(self->rule_counts, unsigned, place));
    assay_set_style(row, "selected", place == self->selected_place);
    assay_field_row_set_marked(row, is_marked_at(self, place));
    g_object_set(row, "can-focus", !is_marking(self), "can-target", !is_marking(self), NULL);
}

static void fill_rows(AssayFieldList *self) {
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    /* While the viewport grows with the list, the window tells how much can come into sight. */
    const int window_height = gtk_widget_get_height(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))));
    const double page = gtk_adjustment_get_page_size(self->scroll);
    const bool is_full = page > 0 && gtk_adjustment_get_upper(self->scroll) > page;
    const int height = is_full ? (int)page : window_height > 0 ? window_height : FIRST_PAGE_HEIGHT;
    const int n_rows = height / self->row_height + 2 + 2 * ROWS_OUT_OF_SIGHT;
    const int top = (int)gtk_adjustment_get_value(self->scroll) / self->row_height - ROWS_OUT_OF_SIGHT;
    const guint end = MIN((guint)(MAX(top, 0) + n_rows), count_fields(self));
    const guint first = (guint)MAX((int)end - n_rows, 0);
    GtkWidget *previous = NULL;

    for (guint place = first; place < end; place++) {
        AssayFieldRow *row = find_row(self, field_at(self, place));
        row = row ? row : take_free_row(self, first, end);
        show_row(self, row, place);
        if (gtk_widget_get_prev_sibling(GTK_WIDGET(row)) != previous)
            gtk_widget_insert_after(GTK_WIDGET(row), GTK_WIDGET(self), previous);
        previous = GTK_WIDGET(row);
    }
    for (guint r = 0; r < self->rows->len; r++)
        show_row(self, self->rows->pdata[r], place_of(self, assay_field_row_get_field(self->rows->pdata[r])));
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static gboolean fill_rows_now(void *list) {
    AssayFieldList *self = list;

    self->idle = 0;
    fill_rows(self);
    return G_SOURCE_REMOVE;
}

/* The viewport changes its adjustment during layout, when widgets must stay as they are. */
static void fill_rows_soon(AssayFieldList *self) {
    if (!self->idle)
        self->idle = g_idle_add_full(G_PRIORITY_HIGH_IDLE, fill_rows_now, self, NULL);
}

static void select_place(AssayFieldList *self, guint place) {
    const AssayId former = self->selected;

    self->selected_place = MIN(place, MAX(count_fields(self), 1) - 1);
    self->selected = field_at(self, self->selected_place);
    fill_rows(self);
    if (self->selected != former)
        g_signal_emit_by_name(self, "field-selected");
}

AssayId assay_field_list_get_selected(AssayFieldList *self) {
    return self->selected;
}

void assay_field_list_reveal(AssayFieldList *self, AssayId field) {
    const guint place = place_of(self, field);

    if (place == NO_PLACE)
        return;
    /* The viewport has not heard of a new field yet. */
    gtk_adjustment_set_upper(self->scroll, count_fields(self) * (double)self->row_height);
    gtk_adjustment_clamp_page(self->scroll, place * (double)self->row_height, (place + 1.0) * self->row_height);
    select_place(self, place);
}

GArray *assay_field_list_list_marked(AssayFieldList *self) {
    GArray *fields = g_array_new(FALSE, FALSE, sizeof(AssayId));

    for (guint place = 0; is_marking(self) && place < count_fields(self); place++) {
        if (is_marked_at(self, place))
            g_array_append_vals(fields, &(AssayId){field_at(self, place)}, 1);
    }
    return fields;
}

/* The list itself has the focus while fields are marked. */
static void show_marks(AssayFieldList *self, bool takes_focus) {
    AssayFieldRow *row = NULL;

    assay_set_style(self, "marking", is_marking(self));
    gtk_widget_set_focusable(GTK_WIDGET(self), is_marking(self));
    if (takes_focus && is_marking(self))
        gtk_widget_grab_focus(GTK_WIDGET(self));
    fill_rows(self);
    if (takes_focus && !is_marking(self) && self->selected && (row = find_row(self, self->selected)))
        assay_field_row_focus(row, NULL);
    g_signal_emit_by_name(self, "marks-changed");
}

static void mark_run(AssayFieldList *self, guint from, guint to) {
    for (guint place = MIN(from, to); place <= MAX(from, to) && place < count_fields(self); place++)
        g_hash_table_add(self->marked, GUINT_TO_POINTER(field_at(self, place)));
}

void assay_field_list_mark_all(AssayFieldList *self, bool is_marked) {
    g_hash_table_remove_all(self->marked);
    if (is_marked)
        mark_run(self, 0, count_fields(self));
    show_marks(self, true);
}

/* Marks the run from the anchor to a field, or else toggles that field. The selected one is the first to be marked. */
static void mark(AssayFieldList *self, guint place, bool as_run) {
    const bool begins = !is_marking(self);

    assay_document_settle(self->document);
    if (place >= count_fields(self) || !assay_document_is_editable(self->document))
        return;
    if (begins || place_of(self, self->anchor) == NO_PLACE)
        self->anchor = self->selected;
    if (begins)
        g_hash_table_add(self->marked, GUINT_TO_POINTER(self->selected));
    if (as_run) {
        g_hash_table_remove_all(self->marked);
        mark_run(self, place_of(self, self->anchor), place);
    } else {
        self->anchor = field_at(self, place);
        if (!g_hash_table_add(self->marked, GUINT_TO_POINTER(self->anchor)) && !begins)
            g_hash_table_remove(self->marked, GUINT_TO_POINTER(self->anchor));
    }
    assay_field_list_reveal(self, field_at(self, place));
    show_marks(self, true);
}

static void begin_marking(GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter) {
    mark(ASSAY_FIELD_LIST(widget), ASSAY_FIELD_LIST(widget)->selected_place, false);
}

static gboolean is_gone(void *field, G_GNUC_UNUSED void *value, void *list) {
    return place_of(list, GPOINTER_TO_UINT(field)) == NO_PLACE;
}

static void on_changed(AssayFieldList *self) {
    const AssayTable *table = assay_document_get_table(self->document);
    const guint place = place_of(self, self->selected);
    AssayFieldRow *row = self->selected ? find_row(self, self->selected) : NULL;
    const bool loses_focus = place == NO_PLACE && row && has_focus(row) && table && table->item.id == self->table;

    g_clear_pointer(&self->rule_counts, g_array_unref);
    if (!table || table->item.id != self->table) {
        self->table = table ? table->item.id : 0;
        self->selected_place = 0;
        gtk_adjustment_set_value(self->scroll, 0);
    }
    select_place(self, place == NO_PLACE ? self->selected_place : place);
    if (g_hash_table_foreach_remove(self->marked, is_gone, self) > 0 || is_marking(self))
        show_marks(self, gtk_widget_is_focus(GTK_WIDGET(self)));
    if (loses_focus && self->selected && (row = find_row(self, self->selected)))
        assay_field_row_focus(row, NULL);
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void act(GtkWidget *widget, const char *action, GVariant *parameter) {
    AssayFieldList *self = ASSAY_FIELD_LIST(widget);
    const AssayId field = g_variant_get_uint32(parameter);

    if (field == self->selected && g_str_equal(action, "fields.select"))
        return;
    assay_field_list_reveal(self, field);
    if (g_str_equal(action, "fields.rename"))
        assay_field_row_focus(find_row(self, field), NULL);
}

static bool on_marking_key(AssayFieldList *self, guint key, GdkModifierType modifiers) {
    g_autoptr(GArray) fields = assay_field_list_list_marked(self);

    if (key == GDK_KEY_Escape || (key == GDK_KEY_a && modifiers == GDK_CONTROL_MASK))
        assay_field_list_mark_all(self, key != GDK_KEY_Escape);
    else if (key == GDK_KEY_space)
        mark(self, self->selected_place, false);
    else if (key == GDK_KEY_Delete)
        assay_schema_delete_several(self, fields);
    else
        return false;
    return true;
}

/* Up and Down go from row to row in the same column, also out of an entry. */
static gboolean on_key(AssayFieldList *self, guint key, G_GNUC_UNUSED guint code, GdkModifierType state) {
    const GdkModifierType modifiers = state & gtk_accelerator_get_default_mod_mask();
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
    AssayFieldRow *row = find_row(self, self->selected);
    const int page = (int)gtk_adjustment_get_page_size(self->scroll) / self->row_height;
    const int step = key == GDK_KEY_Up          ? -1
                     : key == GDK_KEY_Down      ? 1
                     : key == GDK_KEY_Page_Up   ? -page
                     : key == GDK_KEY_Page_Down ? page
                                                : 0;

    if (is_marking(self) && on_marking_key(self, key, modifiers))
        return GDK_EVENT_STOP;
    if (step == 0 || (modifiers && modifiers != GDK_SHIFT_MASK) || gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER))
        return GDK_EVENT_PROPAGATE;

    const guint place = (guint)CLAMP((int)self->selected_place + step, 0, (int)count_fields(self) - 1);
    if (place == self->selected_place)
        return GDK_EVENT_PROPAGATE;
    if (modifiers) {
        mark(self, place, true);
        return GDK_EVENT_STOP;
    }
    assay_field_list_reveal(self, field_at(self, place));
    if (!is_marking(self))
        assay_field_row_focus(find_row(self, self->selected), row);
    return GDK_EVENT_STOP;
}

/* In the selected row, Shift and a click belong to its text. */
static void on_pressed(AssayFieldList *self, G_GNUC_UNUSED int n_presses, G_GNUC_UNUSED double x, double y,
                       GtkGesture *gesture) {
    const GdkModifierType modifiers = gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture));
    const guint place = (guint)MAX(y, 0) / (guint)self->row_height;
    const bool marks = is_marking(self) || (modifiers & GDK_CONTROL_MASK) ||
                       ((modifiers & GDK_SHIFT_MASK) && place != self->selected_place);

    gtk_gesture_set_state(gesture, marks ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
    if (marks)
        mark(self, place, modifiers & GDK_SHIFT_MASK);
}

static void on_drag_begin(AssayFieldList *self, double x, double y, GtkGesture *gesture) {
    GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self), x, y, GTK_PICK_DEFAULT);
    const bool is_handle = picked && gtk_widget_has_css_class(picked, "handle");

    assay_document_settle(self->document);
    select_place(self, (guint)MAX(y, 0) / (guint)self->row_height);
    self->dragged = is_handle ? self->selected : 0;
    self->drop_place = self->selected_place;
    gtk_gesture_set_state(gesture, is_handle ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
}

static void on_drag_update(AssayFieldList *self, G_GNUC_UNUSED double dx, double dy, GtkGestureDrag *gesture) {
    double y = 0;

    gtk_gesture_drag_get_start_point(gesture, NULL, &y);
    y += dy;
    self->drop_place = (guint)CLAMP(y / self->row_height + 0.5, 0, count_fields(self));
    gtk_adjustment_clamp_page(self->scroll, y, y);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void on_drag_end(AssayFieldList *self) {
    const AssayId field = self->dragged;
    const guint from = place_of(self, field);
    const guint to = self->drop_place - (self->drop_place > from);

    self->dragged = 0;
    gtk_widget_queue_draw(GTK_WIDGET(self));
    if (from == NO_PLACE || from == to)
        return;

    g_autoptr(AssayProject) draft = assay_document_draft(self->document);
    assay_draft_move_field(draft, self->table, field, to);
    assay_document_apply(self->document, draft, _("Move Field"));
}

static void measure(GtkWidget *widget, GtkOrientation orientation, G_GNUC_UNUSED int for_size, int *minimum,
                    int *natural, G_GNUC_UNUSED int *minimum_baseline, G_GNUC_UNUSED int *natural_baseline) {
    AssayFieldList *self = ASSAY_FIELD_LIST(widget);

    *minimum = 0;
    for (guint r = 0; r < self->rows->len; r++) {
        int size = 0;
        gtk_widget_measure(self->rows->pdata[r], orientation, -1, &size, NULL, NULL, NULL);
        *minimum = MAX(*minimum, size);
    }
    if (orientation == GTK_ORIENTATION_VERTICAL) {
        self->row_height = MAX(*minimum, self->row_height);
        *minimum = (int)count_fields(self) * self->row_height;
    }
    *natural = *minimum;
}

static void size_allocate(GtkWidget *widget, int width, G_GNUC_UNUSED int height, G_GNUC_UNUSED int baseline) {
    AssayFieldList *self = ASSAY_FIELD_LIST(widget);

    for (guint r = 0; r < self->rows->len; r++) {
        const guint place = place_of(self, assay_field_row_get_field(self->rows->pdata[r]));
        if (place != NO_PLACE)
            gtk_widget_size_allocate(self->rows->pdata[r],
                                     &(GtkAllocation){0, (int)place * self->row_height, width, self->row_height}, -1);
    }
}

static void snapshot(GtkWidget *widget, GtkSnapshot *drawing) {
    AssayFieldList *self = ASSAY_FIELD_LIST(widget);
    const int y = MAX((int)self->drop_place * self->row_height - DROP_LINE_HEIGHT, 0);
    GdkRGBA color;

    GTK_WIDGET_CLASS(assay_field_list_parent_class)->snapshot(widget, drawing);
    if (self->dragged && gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), "accent_color", &color))
        gtk_snapshot_append_color(
            drawing, &color, &GRAPHENE_RECT_INIT(0, (float)y, (float)gtk_widget_get_width(widget), DROP_LINE_HEIGHT));
}

void assay_field_list_set_up(AssayFieldList *self, AssayDocument *document, GtkAdjustment *scroll) {
    self->document = document;
    self->scroll = scroll;
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "table-selected", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(scroll, "value-changed", G_CALLBACK(fill_rows_soon), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(scroll, "changed", G_CALLBACK(fill_rows_soon), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(fill_rows_soon), NULL);
}

static void dispose(GObject *object) {
    AssayFieldList *self = ASSAY_FIELD_LIST(object);

    g_clear_handle_id(&self->idle, g_source_remove);
    g_clear_pointer(&self->rows, g_ptr_array_unref);
    g_clear_pointer(&self->marked, g_hash_table_unref);
    g_clear_pointer(&self->rule_counts, g_array_unref);
    G_OBJECT_CLASS(assay_field_list_parent_class)->dispose(object);
}

static void assay_field_list_class_init(AssayFieldListClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    widget_class->measure = measure;
    widget_class->size_allocate = size_allocate;
    widget_class->snapshot = snapshot;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
    gtk_widget_class_install_action(widget_class, "fields.select", "u", act);
    gtk_widget_class_install_action(widget_class, "fields.reveal", "u", act);
    gtk_widget_class_install_action(widget_class, "fields.rename", "u", act);
    gtk_widget_class_install_action(widget_class, "fields.mark", NULL, begin_marking);
    g_signal_new("marks-changed", ASSAY_TYPE_FIELD_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("field-selected", ASSAY_TYPE_FIELD_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void assay_field_list_init(AssayFieldList *self) {
    GtkEventController *keys = gtk_event_controller_key_new();
    GtkGesture *drag = gtk_gesture_drag_new();
    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());

    self->marked = g_hash_table_new(NULL, NULL);
    self->rows = g_ptr_array_new_with_free_func((GDestroyNotify)gtk_widget_unparent);
    self->row_height = LEAST_ROW_HEIGHT;
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), click);
    g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_drag_begin), self);
    g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
    g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drag));
}
