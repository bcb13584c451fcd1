#include "app/results/assay-findings-list.h"

#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/assay-levels.h"
#include "app/assay-widgets.h"
#include "app/data/assay-data-page.h"
#include "base/error.h"
#include "engine/clean/inputs.h"
#include "report/wording.h"

enum { ROWS_AT_A_TIME = 15, MOST_REASONS = 3, MOST_CODES = 8, MOST_LISTED = 200, LONGEST_TITLE = 300 };

/* In the order of their lists. */
typedef enum {
    SHOW_FAILED,
    SHOW_BLOCKERS,
    SHOW_INFO = SHOW_BLOCKERS + 3,
    SHOW_LEFT_OUT,
    SHOW_PASSED,
    SHOW_DISABLED,
    SHOW_ALL
} Show;
typedef enum { BY_LEVEL, BY_COUNT, BY_TABLE, BY_CODE } Order;

struct _AssayFindingsList {
    AdwBin parent_instance;
    GtkWidget *left_out;
    GtkLabel *left_out_title;
    GtkLabel *reasons;
    GtkWidget *show_left_out;
    GtkEditable *search;
    GtkDropDown *show;
    GtkDropDown *order;
    GtkListBox *list;
    GtkLabel *nothing;
    GtkWidget *more;

    AssayOverview *overview;
    GArray *places; /* of the outcomes that pass the filter, in order */
    guint n_rows;
};

G_DEFINE_FINAL_TYPE(AssayFindingsList, assay_findings_list, ADW_TYPE_BIN)

static const AssayOutcome *outcome_at(const AssayFindingsList *self, guint place) {
    return assay_results_outcome(self->overview->results, place);
}

static bool is_shown(const AssayOutcome *outcome, Show show) {
    switch (show) {
    case SHOW_ALL:
        return true;
    case SHOW_DISABLED:
        return outcome->status == ASSAY_STATUS_DISABLED;
    case SHOW_PASSED:
        return outcome->status == ASSAY_STATUS_PASSED;
    case SHOW_LEFT_OUT:
        return outcome->status == ASSAY_STATUS_INVALID || outcome->status == ASSAY_STATUS_NOT_RUN;
    default:
        return outcome->status == ASSAY_STATUS_FAILED &&
               (show == SHOW_FAILED || outcome->rule->level == (AssayLevel)(SHOW_INFO - show));
    }
}

static bool mentions(const AssayOutcome *outcome, const char *folded) {
    g_autofree char *subject = assay_outcome_subject(outcome);
    g_autofree char *all = g_strjoin("\n", subject, outcome->rule->code, assay_rule_name(outcome->rule),
                                     assay_outcome_title(outcome), NULL);
    g_autofree char *text = g_utf8_casefold(all, -1);

    return strstr(text, folded) != NULL;
}

static int compare(const void *a, const void *b, void *list) {
    const AssayOutcome *left = outcome_at(list, *(const guint *)a);
    const AssayOutcome *right = outcome_at(list, *(const guint *)b);
    const Order order = gtk_drop_down_get_selected(ASSAY_FINDINGS_LIST(list)->order);

    if (order == BY_COUNT)
        return (left->failures < right->failures) - (left->failures > right->failures);
    if (order == BY_TABLE)
        return g_strcmp0(left->table, right->table);
    return order == BY_CODE ? strverscmp(left->rule->code, right->rule->code) : 0;
}

static char *describe_change(const AssayRuleChange *change) {
    g_autofree char *before = change ? assay_group_digits(change->before) : NULL;

    if (change && change->change == ASSAY_CHANGE_STILL_THERE && change->before != change->now)
        return g_strdup_printf(_("Was %s"), before);
    return change ? g_strdup(assay_change_title(change->change)) : NULL;
}

static GtkWidget *new_count(const AssayFindingsList *self, guint place) {
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign", GTK_ALIGN_CENTER, NULL);
    g_autofree char *count = assay_group_digits(outcome_at(self, place)->failures);
    g_autofree char *change = describe_change(assay_overview_find_change(self->overview, place));

    if (outcome_at(self, place)->failures > 0)
        gtk_box_append(
            box, g_object_new(GTK_TYPE_LABEL, "label", count, "xalign", 1.0, ASSAY_STYLES("heading", "numeric"), NULL));
    if (change)
        gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "label", change, "xalign", 1.0,
                                         ASSAY_STYLES("caption", "dim-label"), NULL));
    return GTK_WIDGET(box);
}

static GtkWidget *new_row(const AssayFindingsList *self, guint place) {
    const AssayOutcome *outcome = outcome_at(self, place);
    const char *example = self->overview->examples->pdata[place];
    GtkBox *words =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 2, "hexpand", TRUE, NULL);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", outcome->failures > 0, NULL);
    g_autofree char *title = assay_text_excerpt(assay_text(assay_outcome_title(outcome)), LONGEST_TITLE);
    g_autofree char *subject = assay_outcome_subject(outcome);
    g_autofree char *detail =
        g_strjoin(" · ", subject, outcome->rule->code, example && *example ? example : outcome->reason, NULL);
    GtkWidget *detail_label = assay_text_label_new(detail, "hint");

    gtk_widget_add_css_class(detail_label, "caption");
    gtk_box_append(words, assay_text_label_new(title, NULL));
    gtk_box_append(words, detail_label);
    gtk_list_box_row_set_child(
        GTK_LIST_BOX_ROW(row),
        assay_strip_new((GtkWidget *[]){assay_outcome_badge_new(outcome), GTK_WIDGET(words), new_count(self, place),
                                        outcome->failures > 0 ? gtk_image_new_from_icon_name("go-next-symbolic") : NULL,
                                        NULL}));
    assay_name_control(row, "%s: %s", subject, title);
    return row;
}

static void show_more(AssayFindingsList *self) {
    for (const guint end = MIN(self->n_rows + ROWS_AT_A_TIME, self->places->len); self->n_rows < end; self->n_rows++)
        gtk_list_box_append(self->list, new_row(self, g_array_index(self->places, guint, self->n_rows)));

    g_autofree char *rest = assay_count_rules(self->places->len - self->n_rows);
    g_autofree char *label = g_strdup_printf(_("Show More (%s)"), rest);
    gtk_button_set_label(GTK_BUTTON(self->more), label);
    gtk_widget_set_visible(self->more, self->n_rows < self->places->len);
}

static void list_rules(AssayFindingsList *self) {
    const Show show = gtk_drop_down_get_selected(self->show);
    g_autofree char *wanted = g_utf8_casefold(gtk_editable_get_text(self->search), -1);
    g_autoptr(GArray) all = self->overview ? assay_results_by_gravity(self->overview->results) : NULL;

    assay_list_box_empty(self->list);
    self->n_rows = 0;
    g_array_set_size(self->places, 0);
    for (guint p = 0; all && p < all->len; p++) {
        const AssayOutcome *outcome = outcome_at(self, g_array_index(all, guint, p));
        if (is_shown(outcome, show) && (!*wanted || mentions(outcome, wanted)))
            g_array_append_val(self->places, g_array_index(all, guint, p));
    }
    g_array_sort_with_data(self->places, compare, self);
    gtk_label_set_text(self->nothing,
                       show == SHOW_FAILED && !*wanted ? _("No rule has findings.") : _("No rule matches."));
    show_more(self);
}

static void add_reason(const AssayFindingsList *self, const char *reason, GString *text) {
    const AssayResults *results = self->overview->results;

    g_string_append(g_string_append(text, text->len > 0 ? "\n" : ""), reason);
    for (guint place = 0, n_codes = 0; place < results->outcomes->len && n_codes <= MOST_CODES; place++) {
        const AssayOutcome *outcome = outcome_at(self, place);
        if (g_strcmp0(outcome->reason, reason) != 0)
            continue;
        g_string_append_printf(text, n_codes == 0 ? " (%s" : ", %s", n_codes < MOST_CODES ? outcome->rule->code : "…");
        n_codes++;
    }
    g_string_append_c(text, ')');
}

/* Many rules tend to share one reason. */
static void list_reasons(AssayFindingsList *self) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) text = g_string_new(NULL);
    guint n_left_out = 0;

    for (guint place = 0; self->overview && place < self->overview->results->outcomes->len; place++) {
        const AssayOutcome *outcome = outcome_at(self, place);
        if (is_shown(outcome, SHOW_LEFT_OUT) && ++n_left_out && g_hash_table_size(seen) < MOST_REASONS &&
            g_hash_table_add(seen, outcome->reason))
            add_reason(self, outcome->reason, text);
    }

    g_autofree char *title =
        g_strdup_printf(ngettext("%u Rule Did Not Run", "%u Rules Did Not Run", n_left_out), n_left_out);
    gtk_label_set_text(self->left_out_title, title);
    gtk_label_set_text(self->reasons, text->str);
    gtk_widget_set_visible(self->left_out, n_left_out > 0);
}

static void on_show_left_out(AssayFindingsList *self) {
    gtk_drop_down_set_selected(self->show, SHOW_LEFT_OUT);
}

typedef struct {
    AssayResults *results;
    guint place;
} Listing;

static void free_listing(void *listing) {
    assay_results_unref(((Listing *)listing)->results);
    g_free(listing);
}

static void add_line(const AssayFinding *finding, void *lines) {
    g_ptr_array_add(lines, assay_finding_describe(finding));
}

static void *list_findings(void *input, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    const Listing *listing = input;
    const uint64_t count = assay_results_outcome(listing->results, listing->place)->failures;
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(1, g_free, TRUE);

    if (!assay_findings_list(listing->results, listing->place, 0, MOST_LISTED, add_line, lines, error))
        return NULL;
    if (count > lines->len)
        g_ptr_array_add(lines, assay_count_more(count - lines->len));
    return g_steal_pointer(&lines);
}

static void on_listed(void *self, void *input, void *lines, const GError *error) {
    const AssayOutcome *outcome = assay_results_outcome(((Listing *)input)->results, ((Listing *)input)->place);
    g_autofree char *subject = assay_outcome_subject(outcome);

    assay_ask(self,
              &(AssayQuestion){subject, error ? error->message : outcome->message,
                               lines ? (const char *const *)((GPtrArray *)lines)->pdata : NULL,
                               .cancel_label = _("_Close")},
              NULL, NULL, NULL);
}

/* Findings without a record have no rows to go to, so they are listed. */
static void on_activated(AssayFindingsList *self, GtkListBoxRow *row) {
    static const AssayJobKind kind = {list_findings, on_listed, free_listing, (GDestroyNotify)g_ptr_array_unref};
    AssayResults *results = self->overview->results;
    const guint place = g_array_index(self->places, guint, gtk_list_box_row_get_index(row));
    const AssayOutcome *outcome = outcome_at(self, place);
    const AssayTable *table = assay_results_table_of(results, place);
    const bool has_rows = assay_results_flags_records(results, place);

    if (table && (has_rows || outcome->rule->kind == ASSAY_RULE_COLUMN || outcome->rule->kind == ASSAY_RULE_MANDATORY))
        assay_data_show_findings(assay_window_of(GTK_WIDGET(self)), table->item.id, assay_filter_of(outcome), has_rows);
    else
        assay_job_start_modal(self, _("Listing the Findings"), &kind,
                              g_memdup2(&(Listing){assay_results_ref(results), place}, sizeof(Listing)));
}

void assay_findings_list_set_overview(AssayFindingsList *self, const AssayOverview *overview) {
    g_clear_pointer(&self->overview, assay_overview_unref);
    self->overview = overview ? assay_overview_ref(overview) : NULL;
    list_reasons(self);
    list_rules(self);
}

static void dispose(GObject *object) {
    AssayFindingsList *self = ASSAY_FINDINGS_LIST(object);

    if (self->show) {
        g_signal_handlers_disconnect_by_data(self->show, self);
        g_signal_handlers_disconnect_by_data(self->order, self);
    }
    gtk_widget_dispose_template(GTK_WIDGET(self), ASSAY_TYPE_FINDINGS_LIST);
    G_OBJECT_CLASS(assay_findings_list_parent_class)->dispose(object);
    g_clear_pointer(&self->overview, assay_overview_unref);
    g_clear_pointer(&self->places, g_array_unref);
}

static void assay_findings_list_class_init(AssayFindingsListClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/results/assay-findings-list.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayFindingsList, left_out);
    gtk_widget_class_bind_template_child(widget_class, AssayFindingsList, left_out_title);
    gtk_widget_class_bind_template_child(widget_class, AssayFindingsList, reasons);
    gtk_widget_class_bind_template_child(widget_class, AssayFindingsList, show_left_out);
    gtk_widget_class_bind_template_child(widget_class, AssayFindingsList, search);
    gtk_widget_class_bind_template_child(widget_class, AssayFindingsList, show);
    gtk_widget_class_bind_template_child(widget_class, AssayFindingsList, order);
    gtk_widget_class_bind_template_child(widget_class, AssayFindingsList, list);
    gtk_widget_class_bind_template_child(widget_class, AssayFindingsList, nothing);
    gtk_widget_class_bind_template_child(widget_class, AssayFindingsList, more);
}

static void assay_findings_list_init(AssayFindingsList *self) {
    self->places = g_array_new(FALSE, FALSE, sizeof(guint));
    gtk_widget_init_template(GTK_WIDGET(self));
    g_signal_connect_swapped(self->search, "search-changed", G_CALLBACK(list_rules), self);
    g_signal_connect_swapped(self->show, "notify::selected", G_CALLBACK(list_rules), self);
    g_signal_connect_swapped(self->order, "notify::selected", G_CALLBACK(list_rules), self);
    g_signal_connect_swapped(self->more, "clicked", G_CALLBACK(show_more), self);
    g_signal_connect_swapped(self->show_left_out, "clicked", G_CALLBACK(on_show_left_out), self);
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(on_activated), self);
}
