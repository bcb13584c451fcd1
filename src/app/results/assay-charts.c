#include "app/results/assay-charts.h"

#include "app/assay-levels.h"
#include "app/assay-widgets.h"
#include "base/error.h"
#include "report/wording.h"

/* One finding among millions must still show. */
enum { THINNEST = 3, BAR_HEIGHT = 10, CHART_HEIGHT = 84, FEWEST_SLOTS = 10, RUN_GAP = 4, VERDICT_HEIGHT = 4 };

static void fill(cairo_t *cr, GdkRGBA colour, double x, double y, double width, double height) {
    gdk_cairo_set_source_rgba(cr, &colour);
    cairo_rectangle(cr, x, y, width, height);
    cairo_fill(cr);
}

static uint64_t sum_of(const uint64_t counts[ASSAY_N_LEVELS]) {
    uint64_t sum = 0;

    for (AssayLevel level = 0; level < ASSAY_N_LEVELS; level++)
        sum += counts[level];
    return sum;
}

static double share_of(uint64_t count, uint64_t all, double room) {
    return count == 0 ? 0 : THINNEST + (room - THINNEST * ASSAY_N_LEVELS) * (double)count / (double)all;
}

static void append_counts(GString *text, const uint64_t counts[ASSAY_N_LEVELS]) {
    for (AssayLevel level = ASSAY_N_LEVELS; level-- > 0;) {
        g_autofree char *digits = assay_group_digits(counts[level]);
        if (counts[level] > 0)
            g_string_append_printf(text, "\n%s: %s", assay_level_heading(level), digits);
    }
}

static void draw_bar(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data) {
    const AssayLevelCounts *counts = data;
    const uint64_t all = sum_of(counts->at_level) + counts->without_findings;
    const double stretch = counts->without_findings == 0 ? 1.06 : 1;
    double x = 0;

    for (AssayLevel level = ASSAY_N_LEVELS; level-- > 0;) {
        const double share = round(share_of(counts->at_level[level], all, width * stretch));
        fill(cr, assay_level_colour(level, 1), x, 0, share, height);
        x += share;
    }
    if (counts->without_findings > 0)
        fill(cr, assay_clean_colour(), x, 0, width - x, height);
}

static GtkWidget *new_area(int height, const char *style) {
    return g_object_new(GTK_TYPE_DRAWING_AREA, "content-height", height, "hexpand", TRUE, "overflow",
                        GTK_OVERFLOW_HIDDEN, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, ASSAY_STYLES(style), NULL);
}

GtkWidget *assay_level_bar_new(const AssayLevelCounts *counts) {
    GtkWidget *area = new_area(BAR_HEIGHT, "level-bar");
    g_autoptr(GString) text = g_string_new(_("Records by their gravest finding"));
    g_autofree char *clean = assay_group_digits(counts->without_findings);

    append_counts(text, counts->at_level);
    g_string_append_printf(text, "\n%s: %s", _("No findings"), clean);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_bar, g_memdup2(counts, sizeof *counts), g_free);
    gtk_widget_set_tooltip_text(area, text->str);
    assay_name_control(area, "%s", text->str);
    return area;
}

static int slot_width(const GArray *runs, int width) {
    return MAX(width / (int)MAX(runs->len, FEWEST_SLOTS), 1);
}

static void draw_trend(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, int height, void *data) {
    const GArray *runs = data;
    const int slot = slot_width(runs, width);
    const int room = height - VERDICT_HEIGHT - 2;
    uint64_t most = 1;

    for (guint r = 0; r < runs->len; r++)
        most = MAX(most, sum_of(g_array_index(runs, AssayPastRun, r).findings));
    for (int r = 0; r < (int)runs->len; r++) {
        const AssayPastRun *run = &g_array_index(runs, AssayPastRun, r);
        const GdkRGBA grey = {0.5F, 0.5F, 0.5F, 0.4F};
        GdkRGBA green = assay_clean_colour();
        double y = room;
        for (AssayLevel level = ASSAY_N_LEVELS; level-- > 0;) {
            const double share = floor(share_of(run->findings[level], most, room));
            fill(cr, assay_level_colour(level, run->is_sampled ? 0.5F : 1), r * slot, y -= share, slot - RUN_GAP,
                 share);
        }
        green.alpha = 1;
        fill(cr, run->verdict == ASSAY_VERDICT_READY ? green : grey, r * slot, room + 2, slot - RUN_GAP,
             VERDICT_HEIGHT);
    }
}

static char *describe_run(const AssayPastRun *run) {
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(run->time);
    g_autofree char *when = time ? g_date_time_format(time, "%F %R") : g_strdup("");
    g_autofree char *records = assay_count_records(run->n_records);
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s · %s · %s", when, assay_verdict_title(run->verdict), records);
    append_counts(text, run->findings);
    if (run->has_other_rules)
        g_string_append_printf(text, "\n%s", _("The project had changed."));
    return g_string_free(text, FALSE);
}

static gboolean on_tooltip(GtkWidget *area, int x, G_GNUC_UNUSED int y, G_GNUC_UNUSED gboolean by_keyboard,
                           GtkTooltip *tooltip, const GArray *runs) {
    const guint place = (guint)(x / slot_width(runs, gtk_widget_get_width(area)));
    g_autofree char *text = place < runs->len ? describe_run(&g_array_index(runs, AssayPastRun, place)) : NULL;

    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

GtkWidget *assay_trend_chart_new(GArray *runs) {
    GtkWidget *area = new_area(CHART_HEIGHT, "trend");

    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_trend, g_array_ref(runs),
                                   (GDestroyNotify)g_array_unref);
    gtk_widget_set_has_tooltip(area, TRUE);
    g_signal_connect(area, "query-tooltip", G_CALLBACK(on_tooltip), runs);
    assay_name_control(area, ngettext("Findings of %u run", "Findings of %u runs", runs->len), runs->len);
    return area;
}

static void draw_swatch(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cr, int width, int height, void *colour) {
    fill(cr, *(const GdkRGBA *)colour, 0, 0, width, height);
}

static void add_key(GtkFlowBox *legend, GdkRGBA colour, const char *title) {
    GtkBox *key = g_object_new(GTK_TYPE_BOX, "spacing", 5, NULL);
    GtkWidget *swatch = new_area(BAR_HEIGHT, "level-bar");

    g_object_set(swatch, "hexpand", FALSE, "content-width", BAR_HEIGHT, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch, g_memdup2(&colour, sizeof colour), g_free);
    gtk_box_append(key, swatch);
    gtk_box_append(key, g_object_new(GTK_TYPE_LABEL, "label", title, ASSAY_STYLES("caption"), NULL));
    gtk_flow_box_append(legend, GTK_WIDGET(key));
}

GtkWidget *assay_level_legend_new(void) {
    GtkFlowBox *legend =
        g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "can-focus", FALSE, NULL);

    for (AssayLevel level = ASSAY_N_LEVELS; level-- > 0;)
        add_key(legend, assay_level_colour(level, 1), assay_level_title(level));
    add_key(legend, assay_clean_colour(), _("Clean"));
    return GTK_WIDGET(legend);
}
