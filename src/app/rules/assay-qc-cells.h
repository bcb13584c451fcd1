/* What stands in the cells of the QC list. Their buttons activate rules.quick-edit, rules.edit, rules.duplicate and
 * rules.delete, and their editors rules.save-edit and rules.cancel-edit, each with the rule's id. */
#pragma once

#include <gtk/gtk.h>

#include "design/quick-edit.h"

#define ASSAY_QC_ACTIONS ASSAY_N_QC_COLUMNS

/* Fills a cell, with the widget that it has if that fits. Without a line it is blank.
 * `edits` has an AssayQcEdit by the id of each rule in quick edit, which the editors write to. */
void assay_qc_cell_show(GtkListItem *item, AssayQcColumn column, const AssayQcLine *line, GHashTable *edits);
