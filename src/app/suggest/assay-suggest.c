#include "app/suggest/assay-suggest.h"

#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/assay-widgets.h"
#include "app/suggest/assay-copy-dialog.h"
#include "app/suggest/assay-model-dialog.h"
#include "app/suggest/assay-suggestions-dialog.h"
#include "base/error.h"

/* Either files, for a new project, or a project with its data. */
typedef struct {
    GStrv files;
    const char *encoding;
    AssayProject *project;
    AssayLoadedData *data;
    AssaySuggestions *suggestions;
} Search;

static void free_search(void *data) {
    Search *search = data;

    g_strfreev(search->files);
    g_clear_pointer(&search->suggestions, assay_suggestions_free);
    g_clear_pointer(&search->project, assay_project_unref);
    assay_loaded_data_unref(search->data);
    g_free(search);
}

static void *run_search(void *input, AssayProgress *progress, GError **error) {
    Search *search = input;
    AssayRunOptions options = assay_loaded_data_options(search->data, progress);

    options.sample = 0;
    if (search->files)
        search->project = assay_project_from_files((const char *const *)search->files,
                                                   &(AssayReadOptions){search->encoding, .progress = progress},
                                                   search->data->delivery, error);
    if (search->project)
        search->suggestions = assay_suggest(search->project, search->data->delivery, &options, error);
    return NULL;
}

static void start_search(AssayWindow *window, Search wanted);

static void search_files(AssayWindow *window, const char *const *paths, const char *encoding) {
    start_search(window,
                 (Search){g_strdupv((GStrv)paths), encoding, .data = assay_loaded_data_new(assay_delivery_new())});
}

static void on_encoding_chosen(void *window, G_GNUC_UNUSED unsigned answer, void *list) {
    search_files(window, g_object_get_data(list, "files"), assay_encodings[gtk_drop_down_get_selected(list) + 1].name);
}

static void ask_for_encoding(AssayWindow *window, GStrv files) {
    GtkStringList *titles = gtk_string_list_new(NULL);
    GtkWidget *list = g_object_ref_sink(gtk_drop_down_new(G_LIST_MODEL(titles), NULL));

    for (const AssayEncoding *encoding = &assay_encodings[1]; encoding->title; encoding++)
        gtk_string_list_append(titles, _(encoding->title));
    assay_name_control(list, "%s", _("Encoding"));
    g_object_set_data_full(G_OBJECT(list), "files", g_strdupv(files), (GDestroyNotify)g_strfreev);
    assay_ask(
        window,
        &(AssayQuestion){
            _("Which Encoding Do the Files Have?"),
            _("Not all of them are UTF-8, and all will be read in the one that you choose. In Western Europe and the "
              "Americas, Excel saves CSV files as Western (1252)."),
            .extra = list, .answers = {{_("_Read"), ADW_RESPONSE_SUGGESTED}}},
        on_encoding_chosen, list, g_object_unref);
}

static void on_searched(void *window, void *input, G_GNUC_UNUSED void *result, const GError *error) {
    Search *search = input;

    if (search->files && !search->encoding && g_error_matches(error, ASSAY_ERROR, ASSAY_ERROR_ENCODING))
        ask_for_encoding(window, search->files);
    else if (error)
        assay_tell(window, _("Nothing Could Be Suggested"), error->message);
    else if (search->files)
        assay_suggestions_dialog_show_new(window, g_steal_pointer(&search->suggestions), search->project,
                                          (const char *const *)search->files, search->encoding);
    else
        assay_suggestions_dialog_show(window, g_steal_pointer(&search->suggestions));
}

static void start_search(AssayWindow *window, Search wanted) {
    static const AssayJobKind kind = {run_search, on_searched, free_search};
    assay_job_start_modal(window, _("Studying the Data…"), &kind, g_memdup2(&wanted, sizeof wanted));
}

void assay_suggest_new_project(AssayWindow *window, const char *const *paths) {
    search_files(window, paths, NULL);
}

static void on_files_chosen(void *window, const char *const *paths, G_GNUC_UNUSED void *data) {
    assay_suggest_new_project(window, paths);
}

static void new_from_data(void *window) {
    assay_choose_files(window, &(AssayFileRequest){.title = _("Choose Data Files"), .several = true}, on_files_chosen,
                       NULL, NULL);
}

static void show_data(void *window, G_GNUC_UNUSED unsigned answer, G_GNUC_UNUSED void *data) {
    assay_window_show_page(window, ASSAY_PAGE_DATA);
}

static bool require_data(AssayWindow *window) {
    AssayDocument *document = assay_window_get_document(window);
    const AssayProject *project = assay_document_get_project(document);
    const AssayLoadedData *data = assay_document_get_data(document);

    if (data && data->error) {
        assay_tell(window, _("Could Not Read the Data"), data->error->message);
        return false;
    }
    for (guint t = 0; data && t < project->tables->len; t++) {
        AssaySource *source = NULL;
        if (assay_delivery_lookup(data->delivery, assay_project_table(project, t), &source) && source)
            return true;
    }
    assay_ask(window,
              &(AssayQuestion){_("Load Some Data First"), _("Rules are suggested from data, and tried on them."),
                               .answers = {{_("_Go to Data"), ADW_RESPONSE_SUGGESTED}}},
              show_data, NULL, NULL);
    return false;
}

static void search_data(AssayWindow *window, G_GNUC_UNUSED void *data) {
    AssayDocument *document = assay_window_get_document(window);

    if (require_data(window))
        start_search(window, (Search){.project = assay_project_ref(assay_document_get_project(document)),
                                      .data = assay_loaded_data_ref(assay_document_get_data(document))});
}

static void suggest_rules(void *window) {
    assay_window_freshen_data(window, search_data, NULL, NULL);
}

static void show_model_dialog(AssayWindow *window, G_GNUC_UNUSED void *data) {
    if (require_data(window))
        assay_model_dialog_show(window);
}

static void ask_model(void *window) {
    assay_window_freshen_data(window, show_model_dialog, NULL, NULL);
}

static void copy_rules(void *window) {
    assay_copy_dialog_show(window);
}

void assay_suggest_attach(AssayWindow *window) {
    static const AssayCommand commands[] = {
        {"new-from-data", new_from_data, N_("New Project from _Data…"), ASSAY_MENU_OPEN, "<Control><Shift>n",
         ASSAY_NEEDS_NOTHING},
        {"suggest-rules", suggest_rules, N_("Su_ggest Rules…"), ASSAY_MENU_PROJECT, .needs = ASSAY_NEEDS_EDITABLE},
        {"ask-model", ask_model, N_("Ask a _Model…"), ASSAY_MENU_PROJECT, .needs = ASSAY_NEEDS_EDITABLE},
        {"copy-rules", copy_rules, N_("_Copy Rules…"), ASSAY_MENU_PROJECT, .needs = ASSAY_NEEDS_EDITABLE},
    };

    assay_window_add_commands(window, _("General"), commands, G_N_ELEMENTS(commands), window);
}
