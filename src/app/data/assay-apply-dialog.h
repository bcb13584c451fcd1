/* A dialog with Cancel and Apply above its content. */
#pragma once

#include <adwaita.h>

#define ASSAY_TYPE_APPLY_DIALOG (assay_apply_dialog_get_type())
G_DECLARE_FINAL_TYPE(AssayApplyDialog, assay_apply_dialog, ASSAY, APPLY_DIALOG, AdwWindow)

/* The dialog owns `state`, and `apply` is called with it. */
AssayApplyDialog *assay_apply_dialog_new(const char *title, GtkWidget *content, GCallback apply, void *state,
                                         GDestroyNotify free_state);
void assay_apply_dialog_allow(AssayApplyDialog *self, gboolean may_apply);
