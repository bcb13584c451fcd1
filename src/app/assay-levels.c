#include "app/assay-levels.h"

#include "app/assay-widgets.h"
#include "report/wording.h"

/* The colours are the HTML report's, lightened to stand out on dark too. */
static const struct {
    const char *colour;
    const char *icon;
    const char *style;
} looks[ASSAY_N_LEVELS] = {
    {"#3584e4", "dialog-information-symbolic", "level-info"},
    {"#e5b20a", "dialog-warning-symbolic", "level-warning"},
    {"#ff7800", "emblem-important-symbolic", "level-error"},
    {"#e01b24", "dialog-error-symbolic", "level-blocker"},
};

static GdkRGBA parse(const char *name, float alpha) {
    GdkRGBA colour;

    gdk_rgba_parse(&colour, name);
    colour.alpha = alpha;
    return colour;
}

GdkRGBA assay_level_colour(AssayLevel level, float alpha) {
    return parse(looks[level].colour, alpha);
}

GdkRGBA assay_clean_colour(void) {
    return parse("#2ec27e", 0.5F);
}

const char *assay_level_icon(AssayLevel level) {
    return looks[level].icon;
}

const char *assay_level_style(AssayLevel level) {
    return looks[level].style;
}

const char *assay_verdict_style(AssayVerdict verdict) {
    return verdict == ASSAY_VERDICT_READY ? "success" : verdict == ASSAY_VERDICT_BLOCKED ? "error" : "warning";
}

GtkWidget *assay_outcome_badge_new(const AssayOutcome *outcome) {
    const bool has_failed = outcome->status == ASSAY_STATUS_FAILED;
    const char *style = has_failed                               ? assay_level_style(outcome->rule->level)
                        : outcome->reason                        ? "left-out"
                        : outcome->status == ASSAY_STATUS_PASSED ? "success"
                                                                 : "dim-label";

    return g_object_new(GTK_TYPE_LABEL, "label",
                        has_failed ? assay_level_title(outcome->rule->level) : assay_status_title(outcome->status),
                        "valign", GTK_ALIGN_CENTER, "width-chars", 7, ASSAY_STYLES("badge", style), NULL);
}
