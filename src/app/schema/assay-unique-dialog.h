/* The Unique Constraints dialog. */
#pragma once

#include <gtk/gtk.h>

void assay_unique_dialog_present(GtkWidget *parent);
