/* What the grid says about its cells, in tooltips and to a screen reader. */
#include "app/assay-widgets.h"
#include "app/data/assay-grid-private.h"
#include "base/error.h"
#include "report/wording.h"

enum { MOST_TIPS = 6, LONGEST_TIP = 300, LONGEST_SPOKEN = 200, MOST_CELLS_SPOKEN = 30 };

static void add_line(GString *tip, const char *text) {
    g_autofree char *line = assay_text_excerpt(assay_text(text), LONGEST_TIP);
    g_string_append(g_string_append(tip, tip->len > 0 && *line ? "\n" : ""), line);
}

static void describe_column(const AssayDataColumn *column, GString *tip) {
    add_line(tip, column->name);
    add_line(tip, column->field ? column->field->description : _("This column feeds no field, and is not checked."));
    if (column->column < 0)
        add_line(tip, _("No column of the file feeds this field."));
}

static void describe_findings(AssayGrid *self, AssayGridCell cell, bool of_whole_row, GString *tip) {
    const AssayRecord record = assay_row_order_at(self->order, cell.position);

    for (guint m = 0, n_shown = 0; self->marks && m < self->marks->markers->len && n_shown < MOST_TIPS; m++) {
        const AssayMarker *marker = assay_marks_at(self->marks, m);
        if (!(of_whole_row || assay_marker_covers(marker, cell.column)) ||
            !assay_marks_flag(self->marks, marker, record))
            continue;
        g_autofree char *line =
            g_strdup_printf("%s: %s", assay_level_title(marker->outcome->rule->level), marker->outcome->message);
        add_line(tip, line);
        n_shown++;
    }
}

gboolean assay_grid_query_tooltip(AssayGrid *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip) {
    if (by_keyboard || !assay_grid_has_cells(self) || self->unedited)
        return FALSE;

    const AssayGridCell cell = assay_grid_cell_at(self, x, y);
    GdkRectangle box = assay_grid_locate(self, cell);
    g_autoptr(GString) tip = g_string_new(NULL);
    if (x > box.x + box.width || y > box.y + box.height)
        return FALSE;
    if (y >= self->row_height)
        describe_findings(self, cell, x < self->gutter, tip);
    else if (x >= self->gutter)
        describe_column(assay_table_data_column(self->data, cell.column), tip);
    gtk_tooltip_set_text(tooltip, tip->str);
    gtk_tooltip_set_tip_area(tooltip, &(GdkRectangle){x < self->gutter ? 0 : box.x, y < self->row_height ? 0 : box.y,
                                                      box.width, box.height});
    return tip->len > 0;
}

static void name_cursor(AssayGrid *self, size_t row) {
    const size_t column = self->cursor.column;
    const AssayRange range = assay_grid_get_selection(self).range;
    const size_t n_selected =
        (range.last_row - range.first_row + (size_t)1) * (range.last_column - range.first_column + 1);
    g_autofree int8_t *levels = g_new(int8_t, column + 1);
    g_autofree char *cell = assay_text_excerpt(assay_text(assay_block_cell(self->block, row, column)), LONGEST_SPOKEN);
    g_autoptr(GString) state = g_string_new(NULL);

    assay_marks_weigh(self->marks, self->block->records[row], levels, column + 1);
    if (levels[column] != ASSAY_NO_MARK)
        g_string_append_printf(state, " (%s)", assay_level_title((AssayLevel)levels[column]));
    if (n_selected > 1)
        g_string_append_printf(g_string_append(state, ", "),
                               ngettext("%zu cell selected", "%zu cells selected", n_selected), n_selected);
    /* Translators: a row's number, a column's name, the cell, and perhaps its level in brackets. */
    assay_name_control(self, _("Row %u, %s: %s%s"), self->block->rows[row],
                       assay_table_data_column(self->data, column)->name, *cell ? cell : _("empty"), state->str);
}

static void describe_cursor(AssayGrid *self, size_t row) {
    const char *label = self->block->labels[row * self->block->n_columns + self->cursor.column];
    g_autoptr(GString) text = g_string_new(NULL);

    add_line(text, label);
    describe_findings(self, self->cursor, false, text);
    for (size_t c = 0; c < MIN(self->block->n_columns, MOST_CELLS_SPOKEN); c++) {
        g_autofree char *cell = assay_text_excerpt(assay_text(assay_block_cell(self->block, row, c)), LONGEST_SPOKEN);
        g_autofree char *line = g_strjoin(": ", assay_table_data_column(self->data, c)->name, cell, NULL);
        if (*cell && c != self->cursor.column)
            add_line(text, line);
    }
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text->str, -1);
}

/* The cells are no widgets, so the grid's own name says where the cursor is, and its description has the cell's
 * findings and the rest of the row. */
void assay_grid_speak(AssayGrid *self) {
    const size_t row = assay_grid_has_cells(self) ? assay_grid_block_row(self, self->cursor.position) : SIZE_MAX;

    if (row == SIZE_MAX || self->is_block_stale)
        return;
    describe_cursor(self, row);
    name_cursor(self, row);
}
