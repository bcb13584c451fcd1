/* A drop-down of names. Unlike GtkDropDown it makes its list only when it is opened, so a form may
 * have dozens over hundreds of fields, and it keeps a name that is not among its choices, in red.
 *
 * Properties: "title", its accessible name, and "placeholder". The signal "picked" is for the user's choices alone. */
#pragma once

#include <adwaita.h>

#include "model/references.h"

#define ASSAY_TYPE_PICKER (assay_picker_get_type())
G_DECLARE_FINAL_TYPE(AssayPicker, assay_picker, ASSAY, PICKER, AdwBin)

AssayPicker *assay_picker_new(const char *title, const char *placeholder);

/* Fill it first, and then set what is picked. */
void assay_picker_clear(AssayPicker *self);

/* A static text under the list, or NULL. */
void assay_picker_set_note(AssayPicker *self, const char *note);

/* A NULL id stands for nothing picked. The detail may be NULL. */
void assay_picker_add(AssayPicker *self, const char *id, const char *title, const char *detail);
void assay_picker_add_number(AssayPicker *self, unsigned number, const char *title);
void assay_picker_add_field(AssayPicker *self, const AssaySymbol *field);
void assay_picker_add_fields(AssayPicker *self, const AssayScope *scope);
void assay_picker_add_tables(AssayPicker *self, const AssayProject *project);
void assay_picker_add_levels(AssayPicker *self);

void assay_picker_set(AssayPicker *self, const char *id);
const char *assay_picker_get(AssayPicker *self);
void assay_picker_set_number(AssayPicker *self, unsigned number);
unsigned assay_picker_get_number(AssayPicker *self);

/* From then on several can be picked. They stay in the order in which they were. */
void assay_picker_set_several(AssayPicker *self, const char *const *ids);
const GPtrArray *assay_picker_get_several(AssayPicker *self);
