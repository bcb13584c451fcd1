#include "app/rules/assay-histogram.h"

#include "app/rules/assay-rule-widgets.h"
#include "design/preview.h"
#include "report/wording.h"

enum { LABEL_HEIGHT = 20, LABEL_GAP = 10, MOST_BARS = 200 };

struct _AssayHistogram {
    GtkBox parent_instance;
    GtkWidget *chart;
    GtkLabel *caption;
    GtkWidget *take_button;

    AssayRuleForm *form;
    AssayLoadedData *data;
    bool takes_reference;
    json_t *measured; /* the arguments that the distribution is of */
    AssayDistribution *distribution;
    AssayJob *job;
};

G_DEFINE_FINAL_TYPE(AssayHistogram, assay_histogram, GTK_TYPE_BOX)

static const AssayBar *bar_at(const AssayDistribution *distribution, guint place) {
    return &g_array_index(distribution->bars, AssayBar, place);
}

static double share_of(const AssayDistribution *distribution, guint place) {
    return (double)bar_at(distribution, place)->count / (double)MAX(distribution->n_values, 1);
}

static guint count_bars(const AssayDistribution *distribution) {
    const guint last = distribution->bars->len - 1;
    const bool lacks_others = !distribution->has_bins && bar_at(distribution, last)->count == 0;

    return CLAMP(distribution->bars->len - lacks_others, 1, MOST_BARS);
}

/* A value stands under its bar and an edge between two, wherever there is room. */
static void draw_labels(AssayHistogram *self, cairo_t *cairo, double bar_width, int top) {
    const AssayDistribution *distribution = self->distribution;
    double taken = -LABEL_GAP;

    for (guint b = distribution->has_bins; b < count_bars(distribution); b++) {
        const char *label = bar_at(distribution, b)->label;
        g_autofree char *text = assay_text_excerpt(assay_text(label ? label : _("other")), 20);
        g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(self->chart, text);
        int width = 0;
        pango_layout_get_pixel_size(layout, &width, NULL);
        const double left = (b + (distribution->has_bins ? 0 : 0.5)) * bar_width - width / 2.0;
        if (left < taken + LABEL_GAP || left + width > gtk_widget_get_width(self->chart))
            continue;
        cairo_move_to(cairo, left, top + 3);
        pango_cairo_show_layout(cairo, layout);
        taken = left + width;
    }
}

static void use_colour(cairo_t *cairo, void *widget) {
    GdkRGBA colour;

    gtk_style_context_get_color(gtk_widget_get_style_context(widget), &colour);
    gdk_cairo_set_source_rgba(cairo, &colour);
}

static void draw(GtkDrawingArea *chart, cairo_t *cairo, int width, int height, void *data) {
    AssayHistogram *self = data;
    const AssayDistribution *distribution = self->distribution;
    const guint n_bars = count_bars(distribution);
    const double bar_width = (double)width / n_bars;
    const int base = height - LABEL_HEIGHT;
    double tallest = DBL_EPSILON;

    for (guint b = 0; b < n_bars; b++)
        tallest = MAX(tallest, MAX(share_of(distribution, b), bar_at(distribution, b)->expected));
    use_colour(cairo, chart);
    for (guint b = 0; b < n_bars; b++) {
        const double rise =
            bar_at(distribution, b)->count ? MAX(share_of(distribution, b) / tallest * (base - 2), 2) : 0;
        cairo_rectangle(cairo, b * bar_width + 1, base - rise, bar_width - 2, rise);
    }
    cairo_fill(cairo);
    use_colour(cairo, self);
    cairo_rectangle(cairo, 0, base, width, 0.4);
    for (guint b = 0; b < n_bars; b++) {
        if (bar_at(distribution, b)->expected > 0)
            cairo_rectangle(cairo, b * bar_width, (1 - bar_at(distribution, b)->expected / tallest) * (base - 2),
                            bar_width, 2);
    }
    cairo_fill(cairo);
    draw_labels(self, cairo, bar_width, base);
}

static void show(AssayHistogram *self, AssayDistribution *distribution, const char *caption) {
    g_clear_pointer(&self->distribution, assay_distribution_free);
    self->distribution = distribution;
    gtk_widget_set_visible(self->chart, distribution && distribution->n_values > 0 && distribution->bars->len > 0);
    gtk_widget_queue_draw(self->chart);
    assay_label_show(self->caption, caption);
}

static void *measure(void *input, AssayProgress *progress, GError **error) {
    const AssayTrialInput *trial = input;
    const AssayRunOptions options = assay_loaded_data_options(trial->data, progress);
    AssayDistribution **found = g_new(AssayDistribution *, 1);

    *found = assay_preview_distribution(trial->project, trial->rule, trial->data->delivery, &options, error);
    return (void *)found;
}

static void free_found(void *found) {
    g_clear_pointer((AssayDistribution **)found, assay_distribution_free);
    g_free(found);
}

static void on_measured(void *owner, void *input, void *found, const GError *error) {
    AssayDistribution *distribution = g_steal_pointer((AssayDistribution **)found);
    g_autofree char *caption = error
                                   ? g_strdup(error->message)
                                   : assay_distribution_describe(distribution, ((AssayTrialInput *)input)->rule->with);

    show(owner, distribution, caption);
}

static void on_reference_measured(void *owner, G_GNUC_UNUSED void *input, void *found, const GError *error) {
    AssayHistogram *self = owner;
    AssayRule *rule = self->form->rule;
    json_t *with = json_copy(rule->with);

    if (error || !assay_distribution_set_reference(*(AssayDistribution **)found, with))
        assay_label_show(self->caption, error ? error->message : _("The field has no values to take."));
    json_decref(rule->with);
    rule->with = with;
    assay_histogram_follow(self);
    assay_builder_notify(self);
}

static json_t *copy_arguments(const json_t *with, const char *const *names) {
    json_t *copy = json_object();

    for (; *names; names++) {
        if (json_object_get(with, *names))
            json_object_set_new(copy, *names, json_deep_copy(json_object_get(with, *names)));
    }
    return copy;
}

static void start(AssayHistogram *self, const AssayJobKind *kind, json_t *with) {
    AssayTrialInput *input = assay_trial_input_new(self->form, self->data);

    json_decref(input->rule->with);
    input->rule->with = with;
    assay_job_start(&self->job, self, kind, input);
}

static void on_take(AssayHistogram *self) {
    static const AssayJobKind kind = {measure, on_reference_measured, assay_trial_input_free, free_found};

    start(self, &kind, copy_arguments(self->form->rule->with, (const char *[]){"column", "bucketize_data", NULL}));
}

void assay_histogram_follow(AssayHistogram *self) {
    static const AssayJobKind kind = {measure, on_measured, assay_trial_input_free, free_found};
    const bool has_data = assay_table_has_data(self->form->table, self->data ? self->data->delivery : NULL);
    json_t *with = copy_arguments(self->form->rule->with,
                                  (const char *[]){"column", "partition_object", "bucketize_data",
                                                   "tail_weight_holdout", "internal_weight_holdout", NULL});
    const bool can_measure = has_data && json_object_get(with, "column");
    const bool is_new = !json_equal(with, self->measured);

    json_decref(self->measured);
    self->measured = with;
    gtk_widget_set_sensitive(self->take_button, can_measure);
    if (!can_measure) {
        assay_job_abandon(&self->job);
        show(self, NULL,
             has_data || !self->takes_reference ? NULL : _("To take a reference, first load data on the Data page."));
    } else if (is_new) {
        start(self, &kind, json_deep_copy(with));
    }
}

static void dispose(GObject *object) {
    AssayHistogram *self = ASSAY_HISTOGRAM(object);

    assay_job_abandon(&self->job);
    G_OBJECT_CLASS(assay_histogram_parent_class)->dispose(object);
    json_decref(g_steal_pointer(&self->measured));
    g_clear_pointer(&self->distribution, assay_distribution_free);
}

static void assay_histogram_class_init(AssayHistogramClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, ASSAY_RULES_UI("assay-histogram"));
    gtk_widget_class_bind_template_child(widget_class, AssayHistogram, chart);
    gtk_widget_class_bind_template_child(widget_class, AssayHistogram, caption);
    gtk_widget_class_bind_template_child(widget_class, AssayHistogram, take_button);
    gtk_widget_class_bind_template_callback(widget_class, on_take);
}

static void assay_histogram_init(AssayHistogram *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->chart), draw, self, NULL);
}

AssayHistogram *assay_histogram_new(AssayRuleForm *form, const AssayExpectation *expectation, AssayLoadedData *data) {
    AssayHistogram *self = g_object_new(ASSAY_TYPE_HISTOGRAM, NULL);

    self->form = form;
    self->data = data;
    self->takes_reference = assay_expectation_argument(expectation, "partition_object") != NULL;
    gtk_widget_set_visible(self->take_button, self->takes_reference);
    assay_histogram_follow(self);
    return self;
}
