#pragma once

#include "app/assay-job.h"
#include "app/data/assay-grid.h"

enum { ASSAY_GRID_PADDING = 8, ASSAY_GRID_ICON = 16, ASSAY_GRID_NARROWEST = 48 };

typedef struct {
    uint32_t position;
    size_t column;
} AssayGridCell;

struct _AssayGrid {
    GtkWidget parent_instance;
    AssayTableData *data;
    AssayRowOrder *order;
    AssayLinks *links;
    AssayMarks *marks;
    AssayMatches *matches;
    AssaySorting sorting;
    bool is_sorted;

    /* The rows around those in view. After a change they stay until new ones have come. */
    AssayBlock *block;
    uint32_t block_start;
    bool is_block_stale;
    bool has_failed;
    AssayJob *fetching;

    GtkAdjustment *adjustments[2]; /* by orientation */
    double top;                    /* what is drawn, which follows the adjustment once the rows are there */
    int row_height;
    int digit_width;
    int gutter;
    GArray *edges; /* int: where each column starts, and the last ends */
    bool has_fitted_columns;
    GHashTable *layouts; /* that the last frame used */

    AssayGridCell cursor;
    AssayGridCell anchor;
    bool wants_reveal;
    bool is_allocating;
    enum { ASSAY_DRAG_NOTHING, ASSAY_DRAG_CELLS, ASSAY_DRAG_ROWS, ASSAY_DRAG_EDGE } drag;
    size_t dragged_column;

    GtkWidget *editor;
    GtkWidget *chooser;
    GtkWidget *menu;
    char *unedited; /* the cell's text while it is edited */
    guint settling;
};

static inline int assay_grid_edge(const AssayGrid *self, size_t column) {
    return g_array_index(self->edges, int, column);
}

static inline size_t assay_grid_count_columns(const AssayGrid *self) {
    return self->edges->len - 1;
}

static inline bool assay_grid_has_cells(const AssayGrid *self) {
    return self->order && self->order->count > 0 && assay_grid_count_columns(self) > 0;
}

/* In the widget's coordinates. The heading is as high as a row. */
GdkRectangle assay_grid_locate(AssayGrid *self, AssayGridCell cell);

/* The nearest cell to a point. */
AssayGridCell assay_grid_cell_at(AssayGrid *self, double x, double y);

/* The row of the block at a position; SIZE_MAX if it lacks it. */
size_t assay_grid_block_row(const AssayGrid *self, uint32_t position);

void assay_grid_move(AssayGrid *self, AssayGridCell cell, bool extends);
void assay_grid_resize_column(AssayGrid *self, size_t column, int width);

/* assay-grid-draw.c */
void assay_grid_snapshot(GtkWidget *widget, GtkSnapshot *snapshot);
GHashTable *assay_grid_layouts_new(void);

/* assay-grid-input.c */
void assay_grid_init_input(AssayGrid *self);

/* assay-grid-words.c */
gboolean assay_grid_query_tooltip(AssayGrid *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip);
void assay_grid_speak(AssayGrid *self);

/* assay-grid-editor.c */
void assay_grid_init_editor(AssayGrid *self);
void assay_grid_cancel_edit(AssayGrid *self);
bool assay_grid_offers_choices(const AssayGrid *self);
