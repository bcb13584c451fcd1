/* How levels and verdicts look, the same on all pages. */
#pragma once

#include <gtk/gtk.h>

#include "engine/results.h"

GdkRGBA assay_level_colour(AssayLevel level, float alpha);
GdkRGBA assay_clean_colour(void);
const char *assay_level_icon(AssayLevel level);

/* Style classes. */
const char *assay_level_style(AssayLevel level);
const char *assay_verdict_style(AssayVerdict verdict);

/* The level of a failed rule, or the status of any other. */
GtkWidget *assay_outcome_badge_new(const AssayOutcome *outcome);
