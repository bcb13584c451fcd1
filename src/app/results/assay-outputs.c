#include "app/results/assay-outputs.h"

#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/assay-widgets.h"
#include "app/data/assay-data-page.h"
#include "base/error.h"
#include "report/save.h"
#include "report/wording.h"

typedef enum { TO_ZIP, TO_FOLDER, TO_SQLITE } Destination;

/* One output, from its first question until it is written. */
typedef struct {
    AssayResults *results;
    AssayReportKind kind;
    char *path;
    bool is_confirmed; /* that the path may be replaced */
    char *rejects;
    bool leaves_out_rejects;
    GPtrArray *notices;
    GtkWidget *destination;
    GtkWidget *rejecting;
} Output;

static void clear_output(void *box) {
    Output *output = box;

    assay_results_release_soon(output->results);
    g_free(output->path);
    g_free(output->rejects);
    g_ptr_array_unref(output->notices);
    g_clear_object(&output->destination);
    g_clear_object(&output->rejecting);
}

static void release_output(void *output) {
    g_rc_box_release_full(output, clear_output);
}

/* NULL without results. */
static Output *new_output(AssayResults *results) {
    Output *output = results ? g_rc_box_new(Output) : NULL;

    if (output)
        *output = (Output){assay_results_ref(results), .notices = g_ptr_array_new_with_free_func(g_free)};
    return output;
}

static bool check_path(AssayWindow *window, const char *path) {
    g_autoptr(GError) error = NULL;

    if (assay_workspace_check_output_path(assay_session_get_workspace(assay_data_get_session(window)), path, &error))
        return true;
    assay_tell(window, _("Nothing Was Written"), error->message);
    return false;
}

static void show_file(G_GNUC_UNUSED AdwToast *toast, const char *uri) {
    gtk_show_uri(NULL, uri, GDK_CURRENT_TIME);
}

static void free_uri(void *uri, G_GNUC_UNUSED GClosure *closure) {
    g_free(uri);
}

/* What needs more than a line gets a dialog. */
static void announce(AssayWindow *window, const char *text, const GPtrArray *notices, const char *path) {
    g_auto(GStrv) lines = g_new0(char *, notices->len + 1);
    g_autofree char *markup = g_markup_escape_text(text, -1);
    g_autoptr(GFile) file = g_file_new_for_path(path);

    for (guint n = 0; n < notices->len; n++)
        lines[n] = g_strdup(notices->pdata[n]);
    if (notices->len > 0) {
        assay_ask(window, &(AssayQuestion){_("Saved"), text, (const char *const *)lines, .cancel_label = _("_Close")},
                  NULL, NULL, NULL);
        return;
    }

    AdwToast *toast = g_object_new(ADW_TYPE_TOAST, "title", markup, "button-label", _("_Open"), "priority",
                                   ADW_TOAST_PRIORITY_HIGH, NULL);
    g_signal_connect_data(toast, "button-clicked", G_CALLBACK(show_file), g_file_get_uri(file), free_uri, 0);
    assay_document_add_toast(assay_window_get_document(window), toast);
}

static void *write_report(void *input, AssayProgress *progress, GError **error) {
    const Output *output = input;

    assay_report_save(&(AssayReport){output->results, NULL, progress, output->notices}, output->kind, output->path,
                      error);
    return NULL;
}

static void on_report_written(void *window, void *input, G_GNUC_UNUSED void *result, const GError *error) {
    const Output *output = input;
    g_autofree char *name = g_filename_display_basename(output->path);
    g_autofree char *text = g_strdup_printf(_("Saved “%s”"), name);

    if (error)
        assay_tell(window, _("Could Not Save the Report"), error->message);
    else
        announce(window, text, output->notices, output->path);
}

static void on_report_chosen(void *window, const char *const *paths, void *data) {
    static const AssayJobKind kind = {write_report, on_report_written, release_output};
    Output *output = data;

    output->path = g_strdup(*paths);
    if (check_path(window, output->path) && assay_data_require_unchanged(window, output->results))
        assay_job_start_modal(window, _("Writing the Report"), &kind, g_rc_box_acquire(output));
}

static char *propose_name(const Output *output, const char *what, const char *extension) {
    g_autofree char *title = assay_project_dup_title(output->results->project);
    return g_strdup_printf("%s - %s%s", title, what, extension);
}

static void save_report(AssayWindow *window, GVariant *parameter) {
    static const char *const names[ASSAY_N_REPORT_KINDS] = {N_("report"),  N_("marked"),   N_("tests"),   N_("summary"),
                                                            N_("summary"), N_("findings"), N_("findings")};
    const AssayReportKind kind = MIN(g_variant_get_uint32(parameter), ASSAY_N_REPORT_KINDS - 1);

    assay_document_settle(assay_window_get_document(window));
    Output *output = new_output(assay_data_require_results(window));
    if (!output)
        return;

    g_autofree char *name = propose_name(output, _(names[kind]), assay_report_kind_extension(kind));
    g_autofree char *title = g_strdup_printf(_("Save %s"), assay_report_kind_title(kind));
    output->kind = kind;
    assay_choose_files(window, &(AssayFileRequest){GTK_FILE_CHOOSER_ACTION_SAVE, title, .name = name}, on_report_chosen,
                       output, release_output);
}

static void *hand_over(void *input, AssayProgress *progress, GError **error) {
    const Output *output = input;
    return assay_hand_over(output->results, &(AssayHandoverPaths){output->path, output->rejects}, progress, error);
}

static void on_handed_over(void *window, void *input, void *result, const GError *error) {
    const Output *output = input;
    const AssayHandover *handover = result;

    if (error) {
        assay_tell(window, _("Could Not Export the Data"), error->message);
        return;
    }

    g_autofree char *written = assay_handover_describe_output(handover);
    g_autofree char *rejected = assay_handover_describe_rejects(handover);
    g_autofree char *both = g_strjoin("\n\n", written ? written : rejected, written ? rejected : NULL, NULL);
    g_autofree char *count = assay_count_records(output->path ? handover->n_written : handover->n_rejected);
    g_autofree char *name = g_filename_display_basename(output->path ? output->path : output->rejects);
    g_autofree char *brief = g_strdup_printf(_("Wrote %s to “%s”"), count, name);
    if (handover->halt || (handover->n_left_out > 0 && handover->notices->len == 0))
        assay_tell(window, handover->halt ? _("The Data Were Not Exported") : _("Exported Without the Rejects"), both);
    else
        announce(window, handover->notices->len > 0 ? both : brief, handover->notices,
                 output->path ? output->path : output->rejects);
}

static void start_handover(void *window, G_GNUC_UNUSED unsigned answer, void *output) {
    static const AssayJobKind kind = {hand_over, on_handed_over, release_output, (GDestroyNotify)assay_handover_free};

    if (assay_data_require_unchanged(window, ((const Output *)output)->results))
        assay_job_start_modal(window, _("Exporting the Data"), &kind, g_rc_box_acquire(output));
}

/* The file chooser has asked about the file that was named, but knows nothing of those in a folder. */
static void confirm_replacing(AssayWindow *window, Output *output) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) existing = g_ptr_array_new_null_terminated(1, g_free, TRUE);

    assay_handover_list_files(output->results, &(AssayHandoverPaths){output->path, output->rejects}, files);
    for (guint f = 0; f < files->len; f++) {
        if (!check_path(window, files->pdata[f]))
            return;
        if (!(output->is_confirmed && g_str_equal(files->pdata[f], output->path)) &&
            g_file_test(files->pdata[f], G_FILE_TEST_EXISTS))
            g_ptr_array_add(existing, g_filename_display_name(files->pdata[f]));
    }
    if (existing->len == 0)
        start_handover(window, 0, output);
    else
        assay_ask(window,
                  &(AssayQuestion){_("Replace These Files?"), .lines = (const char *const *)existing->pdata,
                                   .answers = {{_("_Replace"), ADW_RESPONSE_DESTRUCTIVE}}},
                  start_handover, g_rc_box_acquire(output), release_output);
}

static const char *extension_of(const Output *output) {
    static const char *const extensions[] = {[TO_ZIP] = ".zip", [TO_FOLDER] = "", [TO_SQLITE] = ".sqlite"};
    return extensions[gtk_drop_down_get_selected(GTK_DROP_DOWN(output->destination))];
}

/* The extension says what is written. The rejects lie beside the output, where they are not sent along with it. */
static void on_data_chosen(void *window, const char *const *paths, void *data) {
    Output *output = data;
    const char *extension = extension_of(output);
    const bool has_extension = assay_path_ends_in(*paths, extension);
    g_autofree char *stem = g_strndup(*paths, strlen(*paths) - (has_extension ? strlen(extension) : 0));

    output->path = has_extension ? g_strdup(*paths) : g_strconcat(stem, extension, NULL);
    output->is_confirmed = has_extension;
    output->rejects = output->leaves_out_rejects ? g_strconcat(stem, " - ", _("rejects"), NULL) : NULL;
    confirm_replacing(window, output);
}

static void on_export_answered(void *window, G_GNUC_UNUSED unsigned answer, void *data) {
    Output *output = data;
    const bool is_folder = !*extension_of(output);
    g_autofree char *name = is_folder ? NULL : propose_name(output, _("data"), extension_of(output));

    output->leaves_out_rejects = gtk_check_button_get_active(GTK_CHECK_BUTTON(output->rejecting));
    assay_choose_files(
        window,
        &(AssayFileRequest){is_folder ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER : GTK_FILE_CHOOSER_ACTION_SAVE,
                            _("Export Clean Data To"), .name = name},
        on_data_chosen, g_rc_box_acquire(output), release_output);
}

static void export_data(void *window) {
    Output *output = new_output(assay_data_require_ready(window));

    if (!output)
        return;

    GtkBox *choices = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
    output->destination = g_object_ref(gtk_drop_down_new_from_strings(
        (const char *[]){_("A ZIP File of CSV Files"), _("A Folder of CSV Files"), _("An SQLite Database"), NULL}));
    output->rejecting =
        g_object_ref(gtk_check_button_new_with_mnemonic(_("_Leave out records with errors, and list them apart")));
    assay_name_control(output->destination, "%s", _("Format"));
    gtk_widget_set_visible(output->rejecting, assay_results_tally(output->results).findings[ASSAY_LEVEL_ERROR] > 0);
    gtk_box_append(choices, output->destination);
    gtk_box_append(choices, output->rejecting);
    assay_ask(window,
              &(AssayQuestion){_("Export Clean Data"),
                               _("The data are written with your edits, in UTF-8 and with ISO dates."),
                               .extra = GTK_WIDGET(choices), .answers = {{_("_Export…"), ADW_RESPONSE_SUGGESTED}}},
              on_export_answered, output, release_output);
}

static void on_rejects_chosen(void *window, const char *const *paths, void *output) {
    ((Output *)output)->rejects = g_strdup(*paths);
    confirm_replacing(window, output);
}

static void export_rejects(void *window) {
    Output *output = new_output(assay_data_require_results(window));

    if (output)
        assay_choose_files(
            window, &(AssayFileRequest){GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Folder for the Rejected Records")},
            on_rejects_chosen, output, release_output);
}

void assay_outputs_attach(AssayWindow *window) {
    static const AssayCommand commands[] = {
        {"export-data", export_data, N_("Export Clean Data"), .keys = "<Control>e"},
        {"export-rejects", export_rejects},
    };
    static const AssayReportKind listed[] = {
        ASSAY_REPORT_HTML,        ASSAY_REPORT_WORKBOOK,     ASSAY_REPORT_FINDINGS_CSV, ASSAY_REPORT_FINDINGS_JSON,
        ASSAY_REPORT_SUMMARY_CSV, ASSAY_REPORT_SUMMARY_JSON, ASSAY_REPORT_JUNIT};
    g_autoptr(GSimpleAction) action = g_simple_action_new("save-report", G_VARIANT_TYPE_UINT32);
    g_autoptr(GMenu) reports = g_menu_new();

    for (size_t k = 0; k < G_N_ELEMENTS(listed); k++) {
        g_autofree char *label = g_strconcat(assay_report_kind_title(listed[k]), "…", NULL);
        g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
        g_menu_item_set_action_and_target(item, "win.save-report", "u", listed[k]);
        g_menu_append_item(reports, item);
    }
    g_signal_connect_swapped(action, "activate", G_CALLBACK(save_report), window);
    g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(action));
    g_menu_append_section(assay_data_get_export_menu(window), NULL, G_MENU_MODEL(reports));
    assay_window_add_commands(window, _("Results"), commands, G_N_ELEMENTS(commands), window);
}
