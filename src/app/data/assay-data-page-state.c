/* What the page says about the selected table and the check. */
#include "app/assay-levels.h"
#include "app/assay-widgets.h"
#include "app/data/assay-data-page-private.h"
#include "base/error.h"
#include "engine/clean/inputs.h"
#include "report/wording.h"

enum { TICK_MS = 200, MOST_NAMES = 3 };

static void show_status(AssayDataPage *self, const char *icon, const char *title, const char *text) {
    g_autofree char *markup = g_markup_escape_text(text, -1);

    g_object_set(self->status, "icon-name", icon, "title", title, "description", markup, NULL);
    gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->status));
}

static bool has_spare_parts(const AssayWorkspace *workspace) {
    const GPtrArray *parts = assay_workspace_get_parts(workspace);

    for (guint p = 0; p < parts->len; p++) {
        if (!assay_workspace_table_of(workspace, parts->pdata[p]))
            return true;
    }
    return false;
}

static void show_body(AssayDataPage *self, const AssayTable *table, const AssayTableData *data) {
    const AssayWorkspace *workspace = assay_data_page_workspace(self);
    const bool is_blank = data && data->feed->kind == ASSAY_FEED_BLANK && data->last == 0 &&
                          !assay_table_is_prefilled(table) && self->typed_table != table->item.id;
    const bool is_declared = is_blank && assay_workspace_is_empty_on_purpose(workspace, table);
    const char *reason = data && data->feed->error ? data->feed->error->message : NULL;

    gtk_widget_set_visible(self->status_open, is_blank);
    gtk_widget_set_visible(self->status_files, is_blank && has_spare_parts(workspace));
    gtk_widget_set_visible(self->status_type, is_blank && !table->read_only && !table->fixed_rows);
    gtk_widget_set_visible(self->status_empty, is_blank);
    gtk_widget_set_visible(self->status_options, reason && data->feed->kind == ASSAY_FEED_FILE);
    gtk_button_set_label(GTK_BUTTON(self->status_empty),
                         is_declared ? _("Data Are _Expected") : _("_Empty on Purpose"));
    if (!table)
        show_status(self, "assay-table-symbolic", _("No Tables"), _("Describe a table on the Schema page first."));
    else if (!data)
        show_status(self, "assay-table-symbolic", _("Reading…"), "");
    else if (reason)
        show_status(self, "dialog-error-symbolic", _("The File Could Not Be Read"), reason);
    else if (is_declared)
        show_status(self, "assay-table-symbolic", _("Empty on Purpose"),
                    _("There is nothing to report in this table."));
    else if (is_blank)
        show_status(self, "assay-table-symbolic", _("No Data Yet"),
                    _("Drop files, a workbook or a folder on this window. They are checked on this computer, and "
                      "never changed."));
    else
        gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->view));
    if (data && gtk_stack_get_visible_child(self->stack) == GTK_WIDGET(self->view))
        assay_table_view_show(self->view, data);
}

static char *describe_origin(const AssayTableData *data) {
    if (data->feed->kind == ASSAY_FEED_BLANK)
        return g_strdup(data->last > 0 ? _("Typed in here") : "");
    if (data->feed->kind == ASSAY_FEED_PREFILLED)
        return g_strdup(assay_table_data_is_in_project(data) ? _("Prefilled · Edits change the project")
                        : data->table->read_only             ? _("Prefilled · Read-only")
                                                             : _("Prefilled"));

    const AssayPart *part = data->feed->part;
    /* Translators: a sheet and its workbook. The end is cut off where there is little room. */
    g_autofree char *name =
        part->file_title ? g_strdup_printf(_("“%s” in %s"), part->title, part->file_name) : g_strdup(part->name);
    g_autofree char *reading = assay_feed_describe(data->feed);
    return g_strjoin(" · ", name, *reading ? reading : NULL, NULL);
}

static void show_origin(AssayDataPage *self, const AssayTable *table, const AssayTableData *data) {
    g_autoptr(GPtrArray) notices = g_ptr_array_new_null_terminated(1, g_free, TRUE);
    g_autofree char *origin = data ? describe_origin(data) : NULL;

    if (data && data->feed->kind == ASSAY_FEED_FILE)
        assay_source_add_notices(&data->feed->source, notices);

    g_autofree char *lines = notices->len > 0 ? g_strjoinv("\n\n", (GStrv)notices->pdata) : NULL;
    gtk_label_set_text(self->title, table ? table->name : NULL);
    assay_label_show(self->subtitle, origin);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->subtitle), origin);
    gtk_label_set_text(self->notices, lines);
    gtk_widget_set_visible(self->notices_button, lines != NULL);
}

static gboolean show_progress(void *page) {
    AssayDataPage *self = page;
    g_autofree char *text = g_strdup_printf(_("Checking… %.0f%%"), 100 * assay_session_get_fraction(self->session));

    gtk_label_set_text(self->verdict, text);
    return G_SOURCE_CONTINUE;
}

static char *summarize(const AssayResults *results) {
    const uint64_t n_blockers = assay_results_tally(results).findings[ASSAY_LEVEL_BLOCKER];
    g_autofree char *count = n_blockers > 0 ? assay_group_digits(n_blockers) : NULL;

    return g_strjoin(" · ", assay_verdict_title(results->verdict), count, NULL);
}

static void show_verdict(AssayDataPage *self) {
    const AssayResults *results = assay_session_get_results(self->session);
    const bool is_running = assay_session_get_state(self->session) == ASSAY_CHECK_RUNNING;
    g_autofree char *text = results ? summarize(results) : g_strdup(is_running ? _("Checking…") : _("Not Checked"));
    g_autofree char *tip = results ? assay_verdict_explain(results) : NULL;

    gtk_label_set_text(self->verdict, text);
    gtk_widget_set_tooltip_text(self->verdict_button, tip);
    assay_name_control(self->verdict_button, _("Verdict: %s"), text);
    gtk_widget_set_css_classes(
        self->verdict_button,
        (const char *[]){"verdict", results ? assay_verdict_style(results->verdict) : NULL, NULL});
    g_clear_handle_id(&self->ticker, g_source_remove);
    if (is_running)
        self->ticker = g_timeout_add(TICK_MS, show_progress, self);
}

static void set_banner(AssayDataPage *self, const char *text, const char *button, const char *action) {
    gtk_widget_set_visible(self->banner, text != NULL);
    gtk_label_set_text(self->banner_text, text);
    gtk_button_set_label(self->banner_button, button);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->banner_button), action);
}

static char *describe_missing_columns(const AssayTableData *data) {
    g_autoptr(GString) names = g_string_new(NULL);
    guint count = 0;

    for (guint f = 0; f < data->table->fields->len && count <= MOST_NAMES; f++) {
        const AssayDataColumn *column = assay_table_data_column(data, f);
        if (column->column < 0)
            g_string_append_printf(names, count > 0 ? ", %s" : "%s", count < MOST_NAMES ? column->name : "…");
        count += column->column < 0;
    }
    return g_strdup_printf(ngettext("No column feeds the field %s. It may have another name in the file.",
                                    "No column feeds the fields %s. They may have other names in the file.", count),
                           names->str);
}

static void show_banner(AssayDataPage *self, const AssayTableData *data) {
    const AssayWorkspace *workspace = assay_data_page_workspace(self);
    const GError *error = assay_session_get_error(self->session);
    const AssayRecord sample = assay_preferences_get_run(assay_workspace_get_preferences(workspace)).sample;
    const bool has_file = data && data->feed->kind == ASSAY_FEED_FILE;
    g_autofree char *text = NULL;

    if (assay_session_get_state(self->session) == ASSAY_CHECK_OUTDATED) {
        g_autoptr(GPtrArray) paths = assay_workspace_list_files(workspace, true);
        g_autofree char *name = g_filename_display_basename(paths->len > 0 ? paths->pdata[0] : "");
        text = paths->len == 1 ? g_strdup_printf(_("“%s” has changed on disk."), name)
                               : g_strdup(_("Files have changed on disk."));
        set_banner(self, text, _("Check _Again"), "win.validate");
    } else if (error && !(data && data->feed->error)) {
        if (g_error_matches(error, ASSAY_ERROR, ASSAY_ERROR_PARAMETER))
            set_banner(self, error->message, _("_Parameters…"), "win.set-parameters");
        else
            set_banner(self, error->message, _("_Show"), "win.show-unreadable");
    } else if (sample > 0 && has_file) {
        g_autofree char *count = assay_count_records(sample);
        text = g_strdup_printf(_("Only a sample is checked: the first %s of each file."), count);
        set_banner(self, text, _("Reading _Options…"), "win.reading-options");
    } else if (has_file && !data->feed->error && assay_table_data_lacks_columns(data)) {
        text = describe_missing_columns(data);
        set_banner(self, text, _("_Pair Columns…"), "win.reading-options");
    } else {
        set_banner(self, NULL, "", NULL);
    }
}

/* The findings of the gravest level. */
static void note_table(AssayDataPage *self, const AssayResults *results, guint place, const AssayTally *tally) {
    const AssayId id = assay_results_table(results, place)->table->item.id;
    const bool is_supplied = assay_results_is_supplied(results, place);

    for (AssayLevel level = ASSAY_N_LEVELS; level-- > 0;) {
        if (tally->findings[level] == 0)
            continue;
        g_autofree char *count = is_supplied ? assay_group_digits(tally->findings[level]) : g_strdup(_("No data"));
        assay_window_set_table_note(self->window, id, count, assay_level_style(level));
        return;
    }
    if (!is_supplied)
        assay_window_set_table_note(self->window, id, _("No data"), NULL);
    else if (results->is_sampled || tally->rules[ASSAY_STATUS_NOT_RUN] + tally->rules[ASSAY_STATUS_INVALID] > 0)
        assay_window_set_table_note(self->window, id, "?", NULL);
    else
        assay_window_set_table_note(self->window, id, "✓", "success");
}

static void note_tables(AssayDataPage *self, const AssayResults *results) {
    g_autofree AssayTally *tallies = g_new0(AssayTally, results->tables->len + 1);

    for (guint place = 0, t = 0; place < results->outcomes->len; place++) {
        const AssayOutcome *outcome = assay_results_outcome(results, place);
        if (outcome->status == ASSAY_STATUS_PASSED ||
            !g_ptr_array_find(results->project->tables, assay_results_table_of(results, place), &t))
            continue;
        tallies[t].rules[outcome->status]++;
        tallies[t].findings[outcome->rule->level] += outcome->failures;
    }
    for (guint t = 0; t < results->tables->len; t++)
        note_table(self, results, t, &tallies[t]);
}

static void update_commands(AssayDataPage *self, const AssayTable *table, const AssayTableData *data) {
    const AssayWorkspace *workspace = assay_data_page_workspace(self);
    const AssayProject *project = assay_workspace_get_project(workspace);
    const bool has_file = data && data->feed->kind == ASSAY_FEED_FILE;
    const bool has_unsaved_edits = assay_workspace_has_unsaved_edits(workspace, 0);
    bool has_edits = false;

    for (guint t = 0; t < project->tables->len; t++)
        has_edits |= assay_workspace_peek_undo(workspace, assay_project_table(project, t)->item.id) != NULL;
    gtk_widget_set_visible(self->options_button, has_file);
    gtk_widget_set_visible(self->parameters_button, project->parameters->len > 0);
    assay_window_enable_command(self->window, "reading-options", has_file);
    assay_window_enable_command(self->window, "set-parameters", project->parameters->len > 0);
    assay_window_enable_command(self->window, "show-files", assay_workspace_get_parts(workspace)->len > 0);
    assay_window_enable_command(self->window, "open-into-table", table && assay_table_takes_data(table));
    assay_window_enable_command(self->window, "delete-data", table != NULL);
    assay_window_enable_command(self->window, "prefill",
                                data && !data->feed->error && !assay_table_data_is_in_project(data));
    assay_window_enable_command(self->window, "save-edits", has_unsaved_edits);
    assay_window_enable_command(self->window, "save-edits-as", has_edits);
    assay_window_update_commands(self->window);
}

void assay_data_page_update(AssayDataPage *self) {
    const AssayProject *project = assay_workspace_get_project(assay_data_page_workspace(self));
    const AssayTable *table = assay_document_get_table(self->document);
    const AssayResults *results = assay_session_get_results(self->session);

    /* The session hears of a change to the project in its turn. */
    if (project != assay_document_get_project(self->document))
        return;

    /* Out of view, a prefilled table need not be read. */
    const AssayTableData *data = gtk_widget_get_mapped(GTK_WIDGET(self)) ? assay_data_page_get_data(self) : NULL;
    if (gtk_widget_get_mapped(GTK_WIDGET(self))) {
        show_body(self, table, data);
        show_origin(self, table, data);
        show_banner(self, data);
    }
    show_verdict(self);
    update_commands(self, table, data);
    if (results)
        note_tables(self, results);
    for (guint t = 0;
         !results && assay_session_get_state(self->session) != ASSAY_CHECK_RUNNING && t < project->tables->len; t++)
        assay_window_set_table_note(self->window, assay_project_table(project, t)->item.id, NULL, NULL);
}
