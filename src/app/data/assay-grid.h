/* A table's cells. It draws just those in view, so it is as quick with millions of rows or thousands of columns as
 * with a few, and it fetches them in a thread.
 *
 * Signals:
 *   cursor-moved
 *   sort (guint column)  a heading was clicked
 *   typed                what is half typed has changed
 *   edited (text, was)   the user gave the cursor's cell this text
 *   refused (text)       why a cell cannot be edited or read */
#pragma once

#include <gtk/gtk.h>

#include "workspace/block.h"
#include "workspace/edits.h"
#include "workspace/marks.h"
#include "workspace/search.h"

#define ASSAY_TYPE_GRID (assay_grid_get_type())
G_DECLARE_FINAL_TYPE(AssayGrid, assay_grid, ASSAY, GRID, GtkWidget)

/* The cursor keeps its position. Without links, the grid has no labels and cannot be edited. */
void assay_grid_set_rows(AssayGrid *self, const AssayTableData *data, const AssayRowOrder *order, AssayLinks *links);

/* Each may be NULL. */
void assay_grid_set_marks(AssayGrid *self, const AssayMarks *marks);
void assay_grid_set_matches(AssayGrid *self, const AssayMatches *matches);
void assay_grid_set_sorting(AssayGrid *self, const AssaySorting *sorting);

void assay_grid_set_menu(AssayGrid *self, GMenuModel *menu);

/* What it holds is borrowed, and NULL until there are rows. */
AssaySelection assay_grid_get_selection(AssayGrid *self);

/* The record is 0 if there are no rows. */
AssayRecord assay_grid_get_cursor(AssayGrid *self, uint32_t *position, size_t *column);

/* Brings the cell into view. */
void assay_grid_set_cursor(AssayGrid *self, uint32_t position, size_t column);

/* assay-grid-editor.c */

/* Edits the cursor's cell, starting with this text or, with NULL, its own. */
void assay_grid_edit(AssayGrid *self, const char *text);

/* What the cursor's cell would get if the editing ended now; NULL if that is no change. */
const char *assay_grid_get_typed(AssayGrid *self);

/* Takes what is being typed. */
void assay_grid_settle(AssayGrid *self);
