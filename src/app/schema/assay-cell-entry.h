/* A frameless entry. At rest, a text that does not fit ends in an ellipsis, and its tooltip has all of it. */
#pragma once

#include <gtk/gtk.h>

#define ASSAY_TYPE_CELL_ENTRY (assay_cell_entry_get_type())
G_DECLARE_FINAL_TYPE(AssayCellEntry, assay_cell_entry, ASSAY, CELL_ENTRY, GtkEntry)
