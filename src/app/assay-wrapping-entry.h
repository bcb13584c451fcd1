/* An entry whose text wraps. The signal "edited" is for the user's changes alone.
 * Enter emits "activate" or, if nobody listens to that, starts a new line. */
#pragma once

#include <gtk/gtk.h>

#define ASSAY_TYPE_WRAPPING_ENTRY (assay_wrapping_entry_get_type())
G_DECLARE_FINAL_TYPE(AssayWrappingEntry, assay_wrapping_entry, ASSAY, WRAPPING_ENTRY, GtkTextView)

/* Either text may be NULL. */
void assay_wrapping_entry_set_text(AssayWrappingEntry *self, const char *text);
void assay_wrapping_entry_set_placeholder(AssayWrappingEntry *self, const char *text);
