/* Changes to the schema that take more than setting a key. `parent` is a widget in the window or in a dialog of it. */
#pragma once

#include "app/assay-document.h"

/* Deletes a table, a field or a parameter. If rules or links depend on it, it lists them and asks first. */
void assay_schema_delete(void *parent, AssayId id);

/* The same for one or more fields of a table, by their ids. */
void assay_schema_delete_several(void *parent, GArray *ids);

/* Moves the selected table one step among those of its dataset. */
void assay_schema_move_table(AssayDocument *document, int step);

/* Adds the fields that a text from a spreadsheet describes to the selected table. Gives the last one, or 0. */
AssayId assay_schema_paste_fields(AssayDocument *document, const char *text);

/* Opens the builder for a new rule about the selected table, or about one of its fields. */
void assay_schema_create_rule(void *parent, const AssayField *field);

/* Shows the QC list with the rules of a field of the selected table. */
void assay_schema_show_rules(void *parent, AssayId field);
