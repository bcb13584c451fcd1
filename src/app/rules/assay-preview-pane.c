#include "app/rules/assay-preview-pane.h"

#include "app/rules/assay-rule-widgets.h"
#include "design/preview.h"
#include "design/rule-words.h"
#include "design/trial.h"

enum { LINES_OF_FINDINGS = 3, LONGEST_IN_TWO_COLUMNS = 44 };

struct _AssayPreviewPane {
    GtkBox parent_instance;
    GtkImage *icon;
    GtkLabel *headline;
    GtkSpinner *spinner;
    GtkGrid *findings;

    AssayTrialInput *waiting;
    guint timer;
    AssayJob *job;
};

G_DEFINE_FINAL_TYPE(AssayPreviewPane, assay_preview_pane, GTK_TYPE_BOX)

static void say(AssayPreviewPane *self, const char *icon, const char *style, const char *text) {
    gtk_spinner_stop(self->spinner);
    gtk_widget_remove_css_class(GTK_WIDGET(self), "outdated");
    gtk_image_set_from_icon_name(self->icon, icon);
    gtk_widget_set_css_classes(GTK_WIDGET(self->icon), (const char *[]){style, NULL});
    gtk_widget_set_css_classes(GTK_WIDGET(self->headline), (const char *[]){style, NULL});
    gtk_label_set_text(self->headline, text);
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self->findings)));)
        gtk_grid_remove(self->findings, child);
}

static int count_shown(const AssayPreview *preview) {
    for (guint f = 0; f < preview->details->len; f++) {
        if (g_utf8_strlen(preview->details->pdata[f], -1) > LONGEST_IN_TWO_COLUMNS)
            return MIN((int)preview->details->len, LINES_OF_FINDINGS);
    }
    return (int)preview->details->len;
}

static void show_preview(AssayPreviewPane *self, const AssayPreview *preview) {
    g_autofree char *headline = assay_preview_describe(preview);

    say(self, preview->failures ? "dialog-warning-symbolic" : "object-select-symbolic",
        preview->failures ? "warning" : "success", headline);
    gtk_widget_add_css_class(GTK_WIDGET(self->headline), "heading");
    for (int f = 0; f < count_shown(preview); f++) {
        GtkWidget *title = g_object_new(GTK_TYPE_LABEL, "label", preview->titles->pdata[f], "xalign", 0.0, "visible",
                                        *(const char *)preview->titles->pdata[f] != '\0', NULL);
        GtkWidget *detail = g_object_new(GTK_TYPE_LABEL, "label", preview->details->pdata[f], "tooltip-text",
                                         preview->details->pdata[f], "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                         PANGO_ELLIPSIZE_END, NULL);
        gtk_widget_add_css_class(title, "dim-label");
        gtk_grid_attach(self->findings, title, 2 * (f / LINES_OF_FINDINGS), f % LINES_OF_FINDINGS, 1, 1);
        gtk_grid_attach(self->findings, detail, 2 * (f / LINES_OF_FINDINGS) + 1, f % LINES_OF_FINDINGS, 1, 1);
    }
}

static void free_preview(void *preview) {
    assay_preview_clear(preview);
    g_free(preview);
}

static void *run(void *input, AssayProgress *progress, GError **error) {
    const AssayTrialInput *trial = input;
    const AssayRunOptions options = assay_loaded_data_options(trial->data, progress);

    if (!assay_check_rule(trial->project, trial->rule, error) ||
        (trial->rule->table &&
         !assay_table_has_data(assay_rule_table(trial->rule, trial->project), trial->data->delivery)))
        return NULL;

    AssayPreview *preview = g_new0(AssayPreview, 1);
    assay_preview_rule(trial->project, trial->rule, trial->data->delivery, &options, preview, error);
    return preview;
}

static void done(void *self, G_GNUC_UNUSED void *input, void *preview, const GError *error) {
    const char *reason = error ? assay_reason_gist(error->message) : NULL;
    g_autofree char *cause =
        error ? g_strdup_printf(
                    preview ? _("The rule is valid, but cannot be tried: %s") : _("The rule is invalid: %s"), reason)
              : NULL;

    if (error)
        say(self, preview ? "dialog-information-symbolic" : "dialog-error-symbolic", preview ? "dim-label" : "error",
            cause);
    else if (preview)
        show_preview(self, preview);
    else
        say(self, "object-select-symbolic", "dim-label",
            _("The rule is valid. With data on the Data page, you would see here what it finds."));
}

static void start(void *data) {
    static const AssayJobKind kind = {run, done, assay_trial_input_free, free_preview};
    AssayPreviewPane *self = data;

    self->timer = 0;
    gtk_spinner_start(self->spinner);
    gtk_widget_add_css_class(GTK_WIDGET(self), "outdated");
    assay_job_start(&self->job, self, &kind, g_steal_pointer(&self->waiting));
}

static void stop(AssayPreviewPane *self) {
    g_clear_handle_id(&self->timer, g_source_remove);
    g_clear_pointer(&self->waiting, assay_trial_input_free);
    assay_job_abandon(&self->job);
}

void assay_preview_pane_follow(AssayPreviewPane *self, const AssayRuleForm *form, AssayLoadedData *data) {
    g_autofree char *gap = assay_rule_form_find_gap(form);

    stop(self);
    if (gap) {
        say(self, "dialog-information-symbolic", "accent", gap);
        return;
    }
    self->waiting = assay_trial_input_new(form, data);
    self->timer = g_timeout_add_once(ASSAY_TRIAL_DELAY_MS, start, self);
}

static void dispose(GObject *object) {
    stop(ASSAY_PREVIEW_PANE(object));
    G_OBJECT_CLASS(assay_preview_pane_parent_class)->dispose(object);
}

static void assay_preview_pane_class_init(AssayPreviewPaneClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, ASSAY_RULES_UI("assay-preview-pane"));
    gtk_widget_class_bind_template_child(widget_class, AssayPreviewPane, icon);
    gtk_widget_class_bind_template_child(widget_class, AssayPreviewPane, headline);
    gtk_widget_class_bind_template_child(widget_class, AssayPreviewPane, spinner);
    gtk_widget_class_bind_template_child(widget_class, AssayPreviewPane, findings);
}

static void assay_preview_pane_init(AssayPreviewPane *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}
