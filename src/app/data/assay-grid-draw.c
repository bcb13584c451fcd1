#include <adwaita.h>

#include "app/assay-levels.h"
#include "app/data/assay-grid-private.h"

enum { LONGEST_DRAWN = 200, MARK_SIZE = 7 };

typedef enum { TEXT_PLAIN, TEXT_NUMBER, TEXT_HEADING, TEXT_NUMBER_HEADING } TextStyle;

typedef struct {
    AssayGrid *grid;
    GtkSnapshot *snapshot;
    GHashTable *former_layouts;
    GString *key;
    int width;
    int height;
    AssayGridCell first;
    AssayGridCell last;
    AssayRange selected;
    GdkRGBA ink;
    GdkRGBA accent;
} Frame;

GHashTable *assay_grid_layouts_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

static GdkRGBA faded(GdkRGBA colour, float share) {
    colour.alpha *= share;
    return colour;
}

static void fill(const Frame *frame, GdkRGBA colour, int x, int y, int width, int height) {
    gtk_snapshot_append_color(frame->snapshot, &colour,
                              &GRAPHENE_RECT_INIT((float)x, (float)y, (float)width, (float)height));
}

static PangoLayout *new_layout(const Frame *frame, const char *text, const char *label, int width, TextStyle style) {
    g_autofree char *shown = assay_text_excerpt(assay_text(text), LONGEST_DRAWN);
    g_autofree char *aside = label ? assay_text_excerpt(assay_text(label), LONGEST_DRAWN) : NULL;
    g_autofree char *both = g_strjoin("  ", shown, aside, NULL);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    PangoLayout *layout = gtk_widget_create_pango_layout(GTK_WIDGET(frame->grid), both);
    PangoAttribute *dim = pango_attr_foreground_alpha_new(G_MAXUINT16 * 3 / 5);

    dim->start_index = (guint)strlen(shown);
    pango_attr_list_insert(attributes, dim);
    pango_attr_list_insert(attributes, style >= TEXT_HEADING ? pango_attr_weight_new(PANGO_WEIGHT_BOLD)
                                                             : pango_attr_font_features_new("tnum"));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_width(layout, MAX(width, 1) * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    if (style == TEXT_NUMBER || style == TEXT_NUMBER_HEADING)
        pango_layout_set_alignment(layout, PANGO_ALIGN_RIGHT);
    return layout;
}

/* Shaping is most of a frame's work, so a text that stays in view keeps its layout. */
static PangoLayout *find_layout(const Frame *frame, const char *text, const char *label, int width, TextStyle style) {
    void *key = NULL;
    void *layout = NULL;

    g_string_printf(frame->key, "%d %d %.*s\t%.*s", width, style, LONGEST_DRAWN, text, LONGEST_DRAWN,
                    label ? label : "");
    if ((layout = g_hash_table_lookup(frame->grid->layouts, frame->key->str)))
        return layout;
    if (!g_hash_table_steal_extended(frame->former_layouts, frame->key->str, &key, &layout)) {
        key = g_strdup(frame->key->str);
        layout = new_layout(frame, text, label, width, style);
    }
    g_hash_table_insert(frame->grid->layouts, key, layout);
    return layout;
}

static void draw_text(const Frame *frame, GdkRectangle box, const char *text, const char *label, TextStyle style,
                      GdkRGBA colour) {
    int height = 0;

    if (!*text)
        return;

    PangoLayout *layout = find_layout(frame, text, label, box.width - 2 * ASSAY_GRID_PADDING, style);
    pango_layout_get_pixel_size(layout, NULL, &height);
    const int y = box.y + (box.height - height) / 2;
    gtk_snapshot_save(frame->snapshot);
    gtk_snapshot_translate(frame->snapshot, &GRAPHENE_POINT_INIT((float)(box.x + ASSAY_GRID_PADDING), (float)y));
    gtk_snapshot_append_layout(frame->snapshot, layout, &colour);
    gtk_snapshot_restore(frame->snapshot);
}

static void draw_icon(const Frame *frame, const char *name, int x, GdkRectangle box, GdkRGBA colour) {
    GtkWidget *widget = GTK_WIDGET(frame->grid);
    g_autoptr(GtkIconPaintable) icon =
        gtk_icon_theme_lookup_icon(gtk_icon_theme_get_for_display(gtk_widget_get_display(widget)), name, NULL,
                                   ASSAY_GRID_ICON, gtk_widget_get_scale_factor(widget), GTK_TEXT_DIR_LTR, 0);
    const int y = box.y + (box.height - ASSAY_GRID_ICON) / 2;

    gtk_snapshot_save(frame->snapshot);
    gtk_snapshot_translate(frame->snapshot, &GRAPHENE_POINT_INIT((float)x, (float)y));
    gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(icon), frame->snapshot, ASSAY_GRID_ICON,
                                             ASSAY_GRID_ICON, (GdkRGBA[]){colour, colour, colour, colour}, 4);
    gtk_snapshot_restore(frame->snapshot);
}

/* At the end of the box, which gets narrower by that much. */
static void draw_trailing_icon(const Frame *frame, const char *name, GdkRectangle *box) {
    box->width -= ASSAY_GRID_ICON;
    draw_icon(frame, name, box->x + box->width - ASSAY_GRID_PADDING / 2, *box, frame->ink);
}

static bool is_number(const AssayDataColumn *column) {
    return column->field && assay_type_is_number(assay_field_type_info(column->field->type)->value_type);
}

static bool is_cursor(const AssayGrid *grid, AssayGridCell cell) {
    return grid->links && cell.position == grid->cursor.position && cell.column == grid->cursor.column;
}

static void draw_cell(const Frame *frame, AssayGridCell cell, size_t row, int level) {
    AssayGrid *grid = frame->grid;
    const AssayDataColumn *column = assay_table_data_column(grid->data, cell.column);
    const AssayRecord record = grid->block->records[row];
    GdkRectangle box = assay_grid_locate(grid, cell);

    if (level != ASSAY_NO_MARK) {
        fill(frame, assay_level_colour((AssayLevel)level, 0.24F), box.x, box.y, box.width - 1, box.height - 1);
        fill(frame, assay_level_colour((AssayLevel)level, 1), box.x, box.y, 3, box.height - 1);
    }
    if (grid->matches && assay_matches_has(grid->matches, record, cell.column)) {
        fill(frame, faded(frame->accent, 0.15F), box.x, box.y, box.width - 1, box.height - 1);
        fill(frame, frame->accent, box.x, box.y + box.height - 3, box.width - 1, 2);
    }
    if (assay_table_data_is_edited(grid->data, record, cell.column))
        fill(frame, frame->accent, box.x + box.width - MARK_SIZE, box.y + 1, MARK_SIZE - 2, MARK_SIZE - 2);
    if (is_cursor(grid, cell) && assay_grid_offers_choices(grid))
        draw_trailing_icon(frame, "pan-down-symbolic", &box);
    draw_text(frame, box, assay_block_cell(grid->block, row, cell.column),
              grid->block->labels[row * grid->block->n_columns + cell.column],
              is_number(column) ? TEXT_NUMBER : TEXT_PLAIN, column->field ? frame->ink : faded(frame->ink, 0.5F));
}

static void draw_selection(const Frame *frame) {
    AssayGrid *grid = frame->grid;
    const AssayRange range = frame->selected;
    const GdkRectangle first = assay_grid_locate(grid, (AssayGridCell){range.first_row, range.first_column});
    const GdkRectangle last = assay_grid_locate(grid, (AssayGridCell){range.last_row, range.last_column});
    const GdkRectangle box = assay_grid_locate(grid, grid->cursor);
    const GdkRGBA colour = faded(frame->accent, gtk_widget_is_focus(GTK_WIDGET(grid)) ? 1 : 0.55F);

    if (!gdk_rectangle_equal(&first, &last))
        fill(frame, faded(frame->accent, 0.18F), first.x, first.y, last.x + last.width - first.x,
             last.y + last.height - first.y);
    fill(frame, colour, box.x - 1, box.y - 1, box.width + 1, 2);
    fill(frame, colour, box.x - 1, box.y + box.height - 2, box.width + 1, 2);
    fill(frame, colour, box.x - 1, box.y + 1, 2, box.height - 3);
    fill(frame, colour, box.x + box.width - 2, box.y + 1, 2, box.height - 3);
}

static void clip(const Frame *frame, int x, int y) {
    gtk_snapshot_push_clip(frame->snapshot, &GRAPHENE_RECT_INIT((float)x, (float)y, (float)MAX(frame->width - x, 0),
                                                                (float)MAX(frame->height - y, 0)));
}

static void draw_row_number(const Frame *frame, uint32_t position, size_t row, int level) {
    AssayGrid *grid = frame->grid;
    GdkRectangle box = assay_grid_locate(grid, (AssayGridCell){position, 0});
    char number[ASSAY_UINT_DIGITS + 1];

    box.x = 0;
    box.width = grid->gutter;
    if (grid->links && position >= frame->selected.first_row && position <= frame->selected.last_row)
        fill(frame, faded(frame->accent, 0.15F), 0, box.y, box.width, box.height);
    if (level != ASSAY_NO_MARK)
        draw_icon(frame, assay_level_icon((AssayLevel)level), ASSAY_GRID_PADDING - 2, box,
                  assay_level_colour((AssayLevel)level, 1));
    *assay_write_uint(number, grid->block->rows[row]) = '\0';
    draw_text(frame, box, number, NULL, TEXT_NUMBER, faded(frame->ink, 0.65F));
}

static void draw_rows(const Frame *frame) {
    AssayGrid *grid = frame->grid;
    const GdkRectangle corner = assay_grid_locate(grid, frame->last);
    g_autofree int8_t *levels = g_new(int8_t, frame->last.column + 1);

    clip(frame, 0, grid->row_height);
    for (uint32_t position = frame->first.position; position <= frame->last.position; position++) {
        const size_t row = assay_grid_block_row(grid, position);
        const int y = assay_grid_locate(grid, (AssayGridCell){position, 0}).y;
        fill(frame, faded(frame->ink, 0.1F), 0, y + grid->row_height - 1, corner.x + corner.width, 1);
        if (row != SIZE_MAX)
            draw_row_number(frame, position, row, assay_marks_weigh(grid->marks, grid->block->records[row], levels, 0));
    }
    gtk_snapshot_pop(frame->snapshot);

    clip(frame, grid->gutter - 1, grid->row_height - 1);
    for (uint32_t position = frame->first.position; position <= frame->last.position; position++) {
        const size_t row = assay_grid_block_row(grid, position);
        if (row != SIZE_MAX)
            assay_marks_weigh(grid->marks, grid->block->records[row], levels, frame->last.column + 1);
        for (size_t column = frame->first.column; row != SIZE_MAX && column <= frame->last.column; column++)
            draw_cell(frame, (AssayGridCell){position, column}, row, levels[column]);
    }
    if (grid->links)
        draw_selection(frame);
    gtk_snapshot_pop(frame->snapshot);
}

static void draw_headings(const Frame *frame) {
    AssayGrid *grid = frame->grid;
    const int bottom = grid->row_height + (assay_grid_has_cells(grid) ? assay_grid_locate(grid, frame->last).y : 0);

    fill(frame, faded(frame->ink, 0.06F), 0, 0, frame->width, grid->row_height);
    fill(frame, faded(frame->ink, 0.04F), 0, grid->row_height, grid->gutter, bottom - grid->row_height);
    fill(frame, faded(frame->ink, 0.18F), 0, grid->row_height - 1, frame->width, 1);
    fill(frame, faded(frame->ink, 0.18F), grid->gutter - 1, 0, 1, bottom);
    clip(frame, grid->gutter, 0);
    for (size_t c = frame->first.column; c <= frame->last.column; c++) {
        const AssayDataColumn *column = assay_table_data_column(grid->data, c);
        GdkRectangle box = assay_grid_locate(grid, (AssayGridCell){0, c});
        box.y = 0;
        fill(frame, faded(frame->ink, 0.1F), box.x + box.width - 1, 0, 1, bottom);
        if (grid->is_sorted && grid->sorting.column == c)
            draw_trailing_icon(frame, grid->sorting.is_descending ? "pan-down-symbolic" : "pan-up-symbolic", &box);
        else if (column->field && column->column < 0)
            draw_trailing_icon(frame, "dialog-warning-symbolic", &box);
        draw_text(frame, box, column->name, NULL, is_number(column) ? TEXT_NUMBER_HEADING : TEXT_HEADING,
                  column->field ? frame->ink : faded(frame->ink, 0.5F));
    }
    gtk_snapshot_pop(frame->snapshot);
}

void assay_grid_snapshot(GtkWidget *widget, GtkSnapshot *snapshot) {
    AssayGrid *self = ASSAY_GRID(widget);
    GtkStyleContext *style = gtk_widget_get_style_context(widget);

    if (!self->order || assay_grid_count_columns(self) == 0)
        return;

    g_autoptr(GHashTable) former_layouts = self->layouts;
    g_autoptr(GString) key = g_string_new(NULL);
    Frame frame = {self, snapshot, former_layouts, key, gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
    self->layouts = assay_grid_layouts_new();
    frame.first = assay_grid_cell_at(self, self->gutter, self->row_height);
    frame.last = assay_grid_cell_at(self, frame.width, frame.height);
    frame.selected = assay_grid_get_selection(self).range;
    gtk_style_context_get_color(style, &frame.ink);
    gtk_style_context_lookup_color(style, "accent_color", &frame.accent);
    draw_headings(&frame);
    if (assay_grid_has_cells(self))
        draw_rows(&frame);
    gtk_widget_snapshot_child(widget, self->editor, snapshot);
}
