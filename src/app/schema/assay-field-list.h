/* The rows for the fields of the selected table. Only those in sight have widgets, so its size does not matter.
 * It belongs in a viewport. The signal "field-selected" says that the selected field is another one.
 *
 * Several fields can be marked, to be changed together; "marks-changed" tells of that. While any is, rows take no
 * typing. */
#pragma once

#include "app/assay-document.h"

#define ASSAY_TYPE_FIELD_LIST (assay_field_list_get_type())
G_DECLARE_FINAL_TYPE(AssayFieldList, assay_field_list, ASSAY, FIELD_LIST, GtkWidget)

/* `scroll` is the viewport's vertical adjustment. */
void assay_field_list_set_up(AssayFieldList *self, AssayDocument *document, GtkAdjustment *scroll);

/* 0 if the table has no fields. */
AssayId assay_field_list_get_selected(AssayFieldList *self);

/* Selects a field and scrolls to it. */
void assay_field_list_reveal(AssayFieldList *self, AssayId field);

/* The ids of the marked fields, in the table's order. */
GArray *assay_field_list_list_marked(AssayFieldList *self);
void assay_field_list_mark_all(AssayFieldList *self, bool is_marked);
