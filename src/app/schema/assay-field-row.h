/* One line of the table of fields. It tells the list around it of things through the list's actions. */
#pragma once

#include "app/assay-document.h"

#define ASSAY_TYPE_FIELD_ROW (assay_field_row_get_type())
G_DECLARE_FINAL_TYPE(AssayFieldRow, assay_field_row, ASSAY, FIELD_ROW, GtkBox)

AssayFieldRow *assay_field_row_new(AssayDocument *document);

/* A field of the document's selected table; 0 for none. */
void assay_field_row_show(AssayFieldRow *self, AssayId id, unsigned n_rules);
AssayId assay_field_row_get_field(AssayFieldRow *self);
void assay_field_row_set_marked(AssayFieldRow *self, bool is_marked);

/* With `like` NULL, the name gets the focus; otherwise the column that has it in that row. */
void assay_field_row_focus(AssayFieldRow *self, AssayFieldRow *like);
