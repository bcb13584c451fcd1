/* A list of things to tick, under headings, with Select All above it. It stays quick with thousands.
 *
 * Signals: "toggled", with the subject that the user ticked or cleared, and "changed", after any such change. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

#define ASSAY_TYPE_CHECKLIST (assay_checklist_get_type())
G_DECLARE_FINAL_TYPE(AssayChecklist, assay_checklist, ASSAY, CHECKLIST, GtkBox)

/* What is added after the first shows with the second, whose texts stand in for an empty list. */
void assay_checklist_begin(AssayChecklist *self);
void assay_checklist_end(AssayChecklist *self, const char *title, const char *advice);

void assay_checklist_add_heading(AssayChecklist *self, const char *title);

/* It starts ticked. Without a subject, it is a remark that cannot be ticked. The last two may be NULL. */
void assay_checklist_add(AssayChecklist *self, const void *subject, const char *title, const char *detail,
                         const char *tag);

bool assay_checklist_is_ticked(AssayChecklist *self, const void *subject);
void assay_checklist_set_ticked(AssayChecklist *self, const void *subject, bool is_ticked);
unsigned assay_checklist_count_ticked(AssayChecklist *self);
