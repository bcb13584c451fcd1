#include "app/results/assay-results-page.h"

#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/assay-levels.h"
#include "app/assay-widgets.h"
#include "app/data/assay-data-page.h"
#include "app/results/assay-findings-list.h"
#include "app/results/assay-outputs.h"
#include "app/results/assay-results-side.h"
#include "base/error.h"
#include "engine/clean/inputs.h"
#include "report/wording.h"

enum { TICK_MS = 200, SIDE_DELAY_MS = 30 };

struct _AssayResultsPage {
    AdwBin parent_instance;
    GtkWidget *hero;
    GtkImage *icon;
    GtkLabel *verdict;
    GtkLabel *explanation;
    GtkLabel *quality;
    GtkProgressBar *progress;
    GtkButton *next_step;
    GtkMenuButton *export_button;
    GtkWidget *details;
    AssayFindingsList *findings;
    AdwBin *side;

    AssayWindow *window;
    AssaySession *session;
    bool is_recorded; /* the present results are in the history */
    bool is_shown;
    AssayJob *overviewing;
    AssayOverview *overview;
    guint side_source;
    guint ticker;
};

G_DEFINE_FINAL_TYPE(AssayResultsPage, assay_results_page, ADW_TYPE_BIN)

typedef struct {
    AssayResults *results;
    AssayHistoryUse use;
} Request;

static void free_request(void *request) {
    assay_results_release_soon(((Request *)request)->results);
    g_free(request);
}

static void *make_overview(void *input, AssayProgress *progress, G_GNUC_UNUSED GError **error) {
    return assay_overview_new(((Request *)input)->results, ((Request *)input)->use, progress);
}

/* Unlike making them insensitive, this does not lay them out again. */
static void fade_details(AssayResultsPage *self, bool is_faded) {
    g_object_set(self->details, "opacity", is_faded ? 0.4 : 1.0, "can-target", !is_faded, "can-focus", !is_faded, NULL);
}

static gboolean show_side(void *page) {
    AssayResultsPage *self = page;

    self->side_source = 0;
    adw_bin_set_child(self->side, assay_results_side_new(self->overview));
    return G_SOURCE_REMOVE;
}

/* Laying out the text takes a while, so the side waits for the frame after the findings. */
static void show_overview(AssayResultsPage *self, const AssayOverview *overview) {
    assay_findings_list_set_overview(self->findings, overview);
    g_clear_handle_id(&self->side_source, g_source_remove);
    g_clear_pointer(&self->overview, assay_overview_unref);
    if (overview) {
        self->overview = assay_overview_ref(overview);
        self->side_source = g_timeout_add_full(G_PRIORITY_LOW, SIDE_DELAY_MS, show_side, self, NULL);
    } else {
        adw_bin_set_child(self->side, NULL);
    }
    gtk_widget_set_visible(self->details, overview != NULL);
    fade_details(self, false);
    self->is_shown = overview != NULL;
}

static void on_overview_made(void *self, G_GNUC_UNUSED void *input, void *overview, G_GNUC_UNUSED const GError *error) {
    if (gtk_widget_get_mapped(self))
        show_overview(self, overview);
}

static void request_overview(AssayResultsPage *self, AssayHistoryUse use) {
    static const AssayJobKind kind = {make_overview, on_overview_made, free_request,
                                      (GDestroyNotify)assay_overview_unref};
    AssayResults *results = assay_session_get_results(self->session);

    if (!results)
        return;
    self->is_recorded = true;
    assay_job_start(&self->overviewing, self, &kind,
                    g_memdup2(&(Request){assay_results_ref(results), use}, sizeof(Request)));
}

typedef struct {
    const char *icon;
    const char *style;
    const char *title;
    const char *text;
    const char *quality;
    const char *button; /* with the action; may be NULL */
    const char *action;
} Hero;

static void show_hero(AssayResultsPage *self, Hero hero) {
    gtk_widget_set_css_classes(self->hero, (const char *[]){"hero", hero.style, NULL});
    gtk_image_set_from_icon_name(self->icon, hero.icon);
    gtk_label_set_text(self->verdict, hero.title);
    assay_label_show(self->explanation, hero.text);
    gtk_label_set_text(self->quality, hero.quality);
    gtk_button_set_label(self->next_step, hero.button ? hero.button : "");
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->next_step), hero.action);
    gtk_widget_set_visible(GTK_WIDGET(self->next_step), hero.button != NULL);
    assay_set_style(self->next_step, "suggested-action", g_strcmp0(hero.action, "win.cancel-check") != 0);
}

static char *describe_quality(const char *status, const char *more) {
    g_autofree char *text = g_strdup_printf(_("Quality status: %s"), status);
    return g_strjoin(" · ", text, more, NULL);
}

static void show_verdict(AssayResultsPage *self, const AssayResults *results) {
    static const char *const qualities[] = {N_("Success"), N_("Failed"), N_("Skipped")};
    static const Hero heroes[] = {
        [ASSAY_VERDICT_READY] = {"emblem-ok-symbolic", .button = N_("_Export Clean Data…"),
                                 .action = "win.export-data"},
        [ASSAY_VERDICT_BLOCKED] = {"dialog-error-symbolic", .button = N_("_Fix the Blockers"),
                                   .action = "win.show-blockers"},
        [ASSAY_VERDICT_INCOMPLETE] = {"dialog-warning-symbolic"},
    };
    const AssayTally tally = assay_results_tally(results);
    g_autofree char *rules = assay_tally_describe_rules(&tally);
    g_autofree char *quality = describe_quality(_(qualities[results->quality]), rules);
    const AssayLoadedData *data = assay_document_get_data(assay_session_get_document(self->session));
    g_autofree char *explanation = assay_verdict_explain(results);
    g_autofree char *text =
        g_strjoin(" ", explanation,
                  results->verdict == ASSAY_VERDICT_READY && data && assay_loaded_data_is_altered(data)
                      ? _("Submit the exported data: your files lack the changes made here.")
                      : NULL,
                  NULL);
    const Hero *hero = &heroes[results->verdict];

    show_hero(self, (Hero){hero->icon, assay_verdict_style(results->verdict), assay_verdict_title(results->verdict),
                           text, quality, hero->button ? _(hero->button) : NULL, hero->action});
}

static void show_no_verdict(AssayResultsPage *self, AssayCheckState state) {
    const GError *error = assay_session_get_error(self->session);
    const bool lacks_parameter = g_error_matches(error, ASSAY_ERROR, ASSAY_ERROR_PARAMETER);
    g_autofree char *quality =
        describe_quality(state == ASSAY_CHECK_RUNNING ? _("Processing") : _("Not Started"), NULL);
    Hero hero = {"assay-results-symbolic", NULL, _("Not Checked"), NULL, quality, _("Check _Again"), "win.validate"};

    if (state == ASSAY_CHECK_RUNNING) {
        hero = (Hero){hero.icon, NULL, _("Checking…"), NULL, quality, _("_Cancel"), "win.cancel-check"};
    } else if (state == ASSAY_CHECK_FAILED) {
        hero = (Hero){"dialog-error-symbolic",
                      "error",
                      _("Could Not Check the Data"),
                      error ? error->message : NULL,
                      quality,
                      lacks_parameter ? _("_Parameters…") : _("Reading _Options…"),
                      lacks_parameter ? "win.set-parameters" : "win.show-unreadable"};
    } else if (state == ASSAY_CHECK_NOT_STARTED) {
        hero.text = _("Drop data on this window, or open them, to learn whether they can be submitted.");
        hero.button = _("_Open Data…");
        hero.action = "win.open-data";
    } else if (state == ASSAY_CHECK_STALE) {
        hero.text = _("Fields have changed, so a file has to be read again.");
    } else {
        hero.text = state == ASSAY_CHECK_CANCELLED ? _("The check was cancelled.") : _("A file has changed on disk.");
    }
    show_hero(self, hero);
}

static gboolean show_progress(void *page) {
    AssayResultsPage *self = page;

    gtk_progress_bar_set_fraction(self->progress, assay_session_get_fraction(self->session));
    return G_SOURCE_CONTINUE;
}

/* The history holds the runs that the user has asked for or looked at, not one for each edit. */
static void update(AssayResultsPage *self) {
    const AssayCheckState state = assay_session_get_state(self->session);
    const AssayResults *results = assay_session_get_results(self->session);
    const bool is_in_view = gtk_widget_get_mapped(GTK_WIDGET(self));

    if (results)
        show_verdict(self, results);
    else
        show_no_verdict(self, state);
    gtk_widget_set_visible(GTK_WIDGET(self->export_button), results != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->progress), state == ASSAY_CHECK_RUNNING);
    g_clear_handle_id(&self->ticker, g_source_remove);
    if (state == ASSAY_CHECK_RUNNING && is_in_view && show_progress(self))
        self->ticker = g_timeout_add(TICK_MS, show_progress, self);
    if (results && !self->is_recorded && (is_in_view || assay_session_was_asked(self->session)))
        request_overview(self, ASSAY_HISTORY_ADD);
    else if (results && is_in_view && !self->is_shown && !self->overviewing)
        request_overview(self, ASSAY_HISTORY_READ);
}

static void on_state_changed(AssayResultsPage *self) {
    const AssayCheckState state = assay_session_get_state(self->session);

    assay_job_abandon(&self->overviewing);
    self->is_recorded = self->is_shown = false;
    if ((state == ASSAY_CHECK_RUNNING || state == ASSAY_CHECK_DONE) && gtk_widget_get_mapped(GTK_WIDGET(self)))
        fade_details(self, true);
    else if (gtk_widget_get_visible(self->details))
        show_overview(self, NULL);
    update(self);
}

static void validate(void *page) {
    AssayResultsPage *self = page;
    const bool was_outdated = assay_session_get_state(self->session) == ASSAY_CHECK_OUTDATED;

    if (!assay_data_reload(self->window))
        assay_session_check(self->session);
    if (!was_outdated)
        assay_window_show_page(self->window, ASSAY_PAGE_RESULTS);
}

static void cancel(void *page) {
    assay_session_cancel(ASSAY_RESULTS_PAGE(page)->session);
}

static void show_blockers(void *page) {
    AssayResultsPage *self = page;
    const AssayResults *results = assay_session_get_results(self->session);
    g_autoptr(GArray) places = results ? assay_results_by_gravity(results) : NULL;

    if (!places || places->len == 0)
        return;

    const AssayTable *table = assay_results_table_of(results, g_array_index(places, guint, 0));
    if (table)
        assay_data_show_findings(self->window, table->item.id, (AssayFilter){ASSAY_SHOW_LEVEL, ASSAY_LEVEL_BLOCKER},
                                 false);
    else
        gtk_widget_activate_action(page, "win.set-parameters", NULL);
}

static void on_clear_answered(void *self, G_GNUC_UNUSED unsigned answer, G_GNUC_UNUSED void *data) {
    request_overview(self, ASSAY_HISTORY_CLEAR);
}

static void clear_history(void *self) {
    assay_ask(self,
              &(AssayQuestion){_("Clear the Run History?"),
                               _("The counts of this project’s runs are deleted from this computer."),
                               .answers = {{_("C_lear"), ADW_RESPONSE_DESTRUCTIVE}}},
              on_clear_answered, NULL, NULL);
}

static void dispose(GObject *object) {
    AssayResultsPage *self = ASSAY_RESULTS_PAGE(object);

    assay_job_abandon(&self->overviewing);
    g_clear_handle_id(&self->ticker, g_source_remove);
    g_clear_handle_id(&self->side_source, g_source_remove);
    g_clear_pointer(&self->overview, assay_overview_unref);
    if (self->session)
        g_signal_handlers_disconnect_by_data(self->session, self);
    g_clear_object(&self->session);
    gtk_widget_dispose_template(GTK_WIDGET(object), ASSAY_TYPE_RESULTS_PAGE);
    G_OBJECT_CLASS(assay_results_page_parent_class)->dispose(object);
}

static void assay_results_page_class_init(AssayResultsPageClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    g_type_ensure(ASSAY_TYPE_FINDINGS_LIST);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/results/assay-results-page.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayResultsPage, hero);
    gtk_widget_class_bind_template_child(widget_class, AssayResultsPage, icon);
    gtk_widget_class_bind_template_child(widget_class, AssayResultsPage, verdict);
    gtk_widget_class_bind_template_child(widget_class, AssayResultsPage, explanation);
    gtk_widget_class_bind_template_child(widget_class, AssayResultsPage, quality);
    gtk_widget_class_bind_template_child(widget_class, AssayResultsPage, progress);
    gtk_widget_class_bind_template_child(widget_class, AssayResultsPage, next_step);
    gtk_widget_class_bind_template_child(widget_class, AssayResultsPage, export_button);
    gtk_widget_class_bind_template_child(widget_class, AssayResultsPage, details);
    gtk_widget_class_bind_template_child(widget_class, AssayResultsPage, findings);
    gtk_widget_class_bind_template_child(widget_class, AssayResultsPage, side);
}

static void assay_results_page_init(AssayResultsPage *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

void assay_results_attach(AssayWindow *window) {
    static const AssayCommand commands[] = {
        {"validate", validate, N_("_Validate"), .keys = "F5 <Control>r"},
        {"cancel-check", cancel},
        {"show-blockers", show_blockers},
        {"clear-history", clear_history},
    };
    AssayResultsPage *self = g_object_new(ASSAY_TYPE_RESULTS_PAGE, NULL);

    self->window = window;
    self->session = g_object_ref(assay_data_get_session(window));
    assay_session_watch(self->session, GTK_WIDGET(self));
    assay_window_set_page(window, ASSAY_PAGE_RESULTS, GTK_WIDGET(self));
    assay_window_add_commands(window, _("Results"), commands, G_N_ELEMENTS(commands), self);
    assay_outputs_attach(window);
    gtk_menu_button_set_menu_model(self->export_button, G_MENU_MODEL(assay_data_get_export_menu(window)));
    g_signal_connect_swapped(self->session, "state-changed", G_CALLBACK(on_state_changed), self);
    g_signal_connect(self, "map", G_CALLBACK(update), NULL);
}
