/* The columns of the QC list. Each is as wide as its texts need, and in a narrow window those that say least give way,
 * unless the user has chosen otherwise. */
#pragma once

#include "app/rules/assay-qc-rows.h"

#define ASSAY_TYPE_QC_COLUMNS (assay_qc_columns_get_type())
G_DECLARE_FINAL_TYPE(AssayQcColumns, assay_qc_columns, ASSAY, QC_COLUMNS, GObject)

/* Adds them to the table. */
AssayQcColumns *assay_qc_columns_new(GtkColumnView *table, AssayQcRows *rows);

/* Lets a button offer the choice of columns. */
void assay_qc_columns_offer(AssayQcColumns *self, GtkMenuButton *button);

/* For another project. */
void assay_qc_columns_reset(AssayQcColumns *self, bool has_actions);

/* Makes room for these lines too. */
void assay_qc_columns_fit(AssayQcColumns *self, const GPtrArray *lines);
void assay_qc_columns_set_editing(AssayQcColumns *self, bool is_editing);

/* Fills in the order that the user chose. */
void assay_qc_columns_get_order(AssayQcColumns *self, AssayQcQuery *query);
