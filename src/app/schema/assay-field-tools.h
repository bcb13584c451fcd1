/* The bar that acts on the marked fields of a list. It shows while there are any. */
#pragma once

#include "app/schema/assay-field-list.h"

#define ASSAY_TYPE_FIELD_TOOLS (assay_field_tools_get_type())
G_DECLARE_FINAL_TYPE(AssayFieldTools, assay_field_tools, ASSAY, FIELD_TOOLS, GtkBox)

void assay_field_tools_set_up(AssayFieldTools *self, AssayDocument *document, AssayFieldList *list);
