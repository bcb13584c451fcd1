/* The table of the QC list, with its selection and its quick edits.
 * Signals: "sorted", and "state-changed" for the selection and the set of quick edits. */
#pragma once

#include <adwaita.h>

#include "design/quick-edit.h"

#define ASSAY_TYPE_QC_VIEW (assay_qc_view_get_type())
G_DECLARE_FINAL_TYPE(AssayQcView, assay_qc_view, ASSAY, QC_VIEW, AdwBin)

/* Takes over the array, whose lines must last until the next call. The same rules stay selected. */
void assay_qc_view_set_lines(AssayQcView *self, GPtrArray *lines);

/* For another project. */
void assay_qc_view_reset(AssayQcView *self, bool is_editable);
void assay_qc_view_offer_columns(AssayQcView *self, GtkMenuButton *button);

/* Fills in the order that the user chose. */
void assay_qc_view_get_order(AssayQcView *self, AssayQcQuery *query);

/* The ids of the selected rules. */
GArray *assay_qc_view_list_selected(AssayQcView *self);

/* Selects rules, by their ids, and scrolls to the last. False if none is among the lines. */
bool assay_qc_view_reveal(AssayQcView *self, const GArray *rules);
void assay_qc_view_scroll_to_top(AssayQcView *self);

/* An AssayQcEdit by the id of each rule in quick edit. */
GHashTable *assay_qc_view_get_edits(AssayQcView *self);
void assay_qc_view_begin_edit(AssayQcView *self, AssayId rule);

/* Drops a rule's edit, or all for 0. */
void assay_qc_view_end_edit(AssayQcView *self, AssayId rule);
