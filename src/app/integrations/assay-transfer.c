#include "app/integrations/assay-transfer.h"

#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/assay-widgets.h"
#include "app/data/assay-data-page.h"
#include "app/integrations/assay-integrations.h"
#include "base/error.h"
#include "exchange/integrations/fme.h"
#include "report/wording.h"

enum { DETAILS_WIDTH = 440, DETAILS_HEIGHT = 280 };

/* Each question and job on the way holds a reference. */
typedef struct {
    AssayProject *project;
    AssayLaunch *launch;
    AssayResults *results; /* for an export */
    char *file;
    AssayScratch *scratch; /* for an import */

    GtkEditable *token_entry;
    AssayAccessToken *token; /* to store before the next try */
    GError *keyring_error;
} Transfer;

static void clear_transfer(void *data) {
    Transfer *transfer = data;

    g_clear_pointer(&transfer->results, assay_results_release_soon);
    assay_project_unref(transfer->project);
    g_clear_pointer(&transfer->launch, assay_launch_free);
    g_clear_pointer(&transfer->scratch, assay_scratch_free);
    g_clear_pointer(&transfer->token, assay_access_token_free);
    g_clear_object(&transfer->token_entry);
    g_clear_error(&transfer->keyring_error);
    g_free(transfer->file);
}

static void release(void *transfer) {
    g_rc_box_release_full(transfer, clear_transfer);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transfer, release)

static AssayWorkspace *workspace_of(AssayWindow *window) {
    return assay_session_get_workspace(assay_data_get_session(window));
}

static bool imports(const Transfer *transfer) {
    return assay_integration_imports(transfer->launch->integration);
}

static void *run_transfer(void *input, AssayProgress *progress, GError **error) {
    Transfer *transfer = input;
    g_autoptr(AssayAccessToken) token = g_steal_pointer(&transfer->token);

    if (token)
        assay_keyring_store(token, &transfer->keyring_error);
    if (!imports(transfer)) {
        assay_launch_export(transfer->launch, transfer->results, transfer->file, progress, error);
        return NULL;
    }

    g_autoptr(AssayScratch) scratch = assay_scratch_new(NULL, error);
    g_autofree char *made =
        scratch ? assay_launch_import(transfer->launch, transfer->file, scratch, progress, error) : NULL;
    if (!made || !assay_import_check(transfer->project, made, progress, error))
        return NULL;
    transfer->scratch = g_steal_pointer(&scratch);
    return g_steal_pointer(&made);
}

static void launch(AssayWindow *window, Transfer *transfer);

static void on_token_given(void *window, G_GNUC_UNUSED unsigned answer, void *data) {
    Transfer *transfer = data;
    g_autoptr(GError) error = NULL;

    transfer->token = assay_access_token_new(transfer->launch->integration->server, ASSAY_FME_SCHEME,
                                             gtk_editable_get_text(transfer->token_entry), &error);
    if (transfer->token)
        launch(window, transfer);
    else
        assay_tell(window, _("The Token Cannot Be Used"), error->message);
}

static void ask_for_token(AssayWindow *window, Transfer *transfer, const GError *denial) {
    GtkWidget *entry = g_object_new(GTK_TYPE_PASSWORD_ENTRY, "show-peek-icon", TRUE, "activates-default", TRUE, NULL);
    g_autofree char *body =
        g_strjoin("\n\n", denial->message, _("A token is kept in your keyring, and goes to this server alone."), NULL);

    assay_name_control(entry, "%s", _("Token"));
    g_clear_object(&transfer->token_entry);
    transfer->token_entry = GTK_EDITABLE(g_object_ref_sink(entry));
    assay_ask(window,
              &(AssayQuestion){_("Enter Your FME Flow Token"), body, .extra = entry,
                               .answers = {{_("_Try Again"), ADW_RESPONSE_SUGGESTED}}},
              on_token_given, g_rc_box_acquire(transfer), release);
    gtk_widget_grab_focus(entry);
}

static void on_transferred(void *window, void *input, void *made, const GError *error) {
    Transfer *transfer = input;
    AssayDocument *document = assay_window_get_document(window);
    const char *name = transfer->launch->integration->name;

    if (transfer->keyring_error)
        assay_document_toast(document, "%s", _("Without a keyring, the token is kept only until Assay ends"));
    g_clear_error(&transfer->keyring_error);
    if (g_error_matches(error, ASSAY_NET_ERROR, ASSAY_NET_ERROR_DENIED))
        ask_for_token(window, transfer, error);
    else if (error)
        assay_tell(window, imports(transfer) ? _("Nothing Was Imported") : _("The Export Failed"), error->message);
    else if (made)
        assay_integrations_deliver(window, made, g_steal_pointer(&transfer->scratch));
    else
        assay_document_toast(document, _("Exported with “%s”"), name);
}

static void launch(AssayWindow *window, Transfer *transfer) {
    static const AssayJobKind kind = {run_transfer, on_transferred, release, g_free};

    if (transfer->results && !assay_data_require_unchanged(window, transfer->results))
        return;
    transfer->launch->is_allowed = true;
    assay_job_start_modal(window, imports(transfer) ? _("Importing…") : _("Exporting…"), &kind,
                          g_rc_box_acquire(transfer));
}

static void on_allowed(void *window, G_GNUC_UNUSED unsigned answer, void *data) {
    Transfer *transfer = data;

    assay_consent_remember(transfer->launch, NULL); /* if that fails, it only asks again */
    launch(window, transfer);
}

/* Its scroll bar stays in sight, so that a long command cannot seem short. */
static GtkWidget *new_details(const char *details) {
    PangoAttrList *attributes = pango_attr_list_new();

    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", details, "attributes", attributes, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0, "max-width-chars", 48,
                                    ASSAY_STYLES("monospace", "launch-details"), NULL);
    pango_attr_list_unref(attributes);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy", GTK_POLICY_NEVER,
                        "overlay-scrolling", FALSE, "propagate-natural-height", TRUE, "max-content-height",
                        DETAILS_HEIGHT, "width-request", DETAILS_WIDTH, ASSAY_STYLES("card"), NULL);
}

static void ask_for_consent(AssayWindow *window, Transfer *transfer) {
    const AssayLaunch *wanted = transfer->launch;

    if (wanted->is_allowed || assay_consent_is_given(wanted)) {
        launch(window, transfer);
        return;
    }
    g_autofree char *name = assay_text_excerpt(assay_text(wanted->integration->name), 60);
    g_autofree char *heading = g_strdup_printf(_("Allow “%s”?"), name);
    g_autofree char *body = g_strjoin(
        " ", wanted->question, _("Allow it only if you trust the project. You are asked again if it changes."), NULL);
    assay_ask(
        window,
        &(AssayQuestion){heading, body, .extra = new_details(wanted->details), .answers = {{_("_Allow and Run")}}},
        on_allowed, g_rc_box_acquire(transfer), release);
}

static void on_replacing_allowed(void *window, G_GNUC_UNUSED unsigned answer, void *transfer) {
    ask_for_consent(window, transfer);
}

static void on_file_chosen(void *window, const char *const *paths, void *data) {
    Transfer *transfer = data;

    transfer->file =
        imports(transfer) ? g_strdup(*paths) : assay_integration_complete_name(transfer->launch->integration, *paths);
    g_autoptr(GError) error = NULL;
    if (!imports(transfer) && !assay_workspace_check_output_path(workspace_of(window), transfer->file, &error)) {
        assay_tell(window, _("Nothing Was Exported"), error->message);
        return;
    }
    if (g_str_equal(transfer->file, *paths) || !g_file_test(transfer->file, G_FILE_TEST_EXISTS)) {
        ask_for_consent(window, transfer);
        return;
    }

    /* The chooser has asked only about the name as it was typed. */
    g_autofree char *name = g_filename_display_basename(transfer->file);
    g_autofree char *heading = g_strdup_printf(_("Replace “%s”?"), name);
    assay_ask(window, &(AssayQuestion){heading, .answers = {{_("_Replace"), ADW_RESPONSE_DESTRUCTIVE}}},
              on_replacing_allowed, g_rc_box_acquire(transfer), release);
}

static void choose_file(AssayWindow *window, Transfer *transfer) {
    const AssayIntegration *integration = transfer->launch->integration;

    if (transfer->file || !assay_integration_has_file(integration)) {
        ask_for_consent(window, transfer);
        return;
    }
    g_autofree char *suffixes = assay_integration_list_extensions(integration);
    g_autofree char *title = assay_document_dup_title(assay_window_get_document(window));
    g_autofree char *name = assay_integration_complete_name(integration, title);
    g_auto(GStrv) words = g_strsplit(suffixes, ", ", -1);
    g_autofree char *spaced = g_strjoinv(" ", words);
    const AssayFileRequest request =
        imports(transfer) ? (AssayFileRequest){GTK_FILE_CHOOSER_ACTION_OPEN, _("Import File"), suffixes, spaced}
                          : (AssayFileRequest){GTK_FILE_CHOOSER_ACTION_SAVE, _("Export File"), suffixes, spaced, name};
    assay_choose_files(window, &request, on_file_chosen, g_rc_box_acquire(transfer), release);
}

static bool take_ready_results(AssayWindow *window, Transfer *transfer) {
    AssayResults *results = assay_data_require_ready(window);

    transfer->results = results ? assay_results_ref(results) : NULL;
    return results != NULL;
}

void assay_transfer_start(AssayWindow *window, const AssayIntegration *integration, const char *file) {
    const AssayProject *project = assay_document_get_project(assay_window_get_document(window));
    g_auto(GStrv) parameters =
        assay_preferences_list_parameters(assay_workspace_get_preferences(workspace_of(window)), project);
    g_autoptr(Transfer) transfer = g_rc_box_new0(Transfer);
    g_autoptr(GError) error = NULL;

    transfer->project = assay_project_ref(project);
    transfer->file = g_strdup(file);
    transfer->launch = assay_launch_new(project, integration, (const char *const *)parameters, &error);
    if (!transfer->launch) {
        assay_tell(window, _("The Integration Cannot Run"), error->message);
    } else if (imports(transfer) || take_ready_results(window, transfer)) {
        choose_file(window, transfer);
    }
}
