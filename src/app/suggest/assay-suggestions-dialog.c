#include "app/suggest/assay-suggestions-dialog.h"

#include "app/assay-dialogs.h"
#include "app/data/assay-data-page.h"
#include "app/suggest/assay-checklist.h"
#include "base/error.h"

struct _AssaySuggestionsDialog {
    AdwWindow parent_instance;
    GtkButton *accept_button;
    GtkWidget *lead;
    AssayChecklist *list;

    AssaySuggestions *suggestions;
    AssayProject *new_project; /* or NULL */
    GStrv files;
    const char *encoding;
};

G_DEFINE_FINAL_TYPE(AssaySuggestionsDialog, assay_suggestions_dialog, ADW_TYPE_WINDOW)

/* What is ticked is all that will be applied. */
static void on_toggled(AssaySuggestionsDialog *self, const AssaySuggestion *toggled) {
    const bool is_ticked = assay_checklist_is_ticked(self->list, toggled);

    for (guint s = 0; s < self->suggestions->items->len; s++) {
        const AssaySuggestion *other = self->suggestions->items->pdata[s];
        if (is_ticked ? assay_suggestion_needs(toggled, other) : assay_suggestion_needs(other, toggled))
            assay_checklist_set_ticked(self->list, other, is_ticked);
    }
}

static void on_changed(AssaySuggestionsDialog *self) {
    gtk_widget_set_sensitive(GTK_WIDGET(self->accept_button),
                             self->new_project || assay_checklist_count_ticked(self->list) > 0);
}

static void open_project(AssayWindow *parent, const AssayProject *project, GStrv files, const char *encoding) {
    AssayWindow *window = assay_window_open_unsaved(parent, project, NULL);
    AssayPreferences *preferences =
        assay_workspace_get_preferences(assay_session_get_workspace(assay_data_get_session(window)));

    for (guint t = 0; t < project->tables->len; t++)
        assay_preferences_set_file(preferences, assay_project_table(project, t)->name,
                                   &(AssayFileChoices){(char *)encoding});
    assay_data_receive(window, (const char *const *)files, 0);
}

static void on_accept(AssaySuggestionsDialog *self) {
    AssayWindow *window = assay_window_of(GTK_WIDGET(self));
    AssayDocument *document = assay_window_get_document(window);
    const unsigned count = assay_checklist_count_ticked(self->list);
    g_autoptr(AssayProject) draft =
        self->new_project ? assay_project_draft(self->new_project) : assay_document_draft(document);
    g_autoptr(GError) error = NULL;

    for (guint s = 0; s < self->suggestions->items->len; s++) {
        if (assay_checklist_is_ticked(self->list, self->suggestions->items->pdata[s]))
            assay_suggestion_apply(self->suggestions->items->pdata[s], draft);
    }
    if (self->new_project ? !assay_draft_finish(draft, &error)
                          : !assay_document_commit(document, draft, _("Accept Suggestions"), &error)) {
        assay_tell(self, _("Could Not Accept the Suggestions"), error->message);
        return;
    }

    g_auto(GStrv) files = g_steal_pointer(&self->files);
    const char *encoding = self->encoding;
    gtk_window_destroy(GTK_WINDOW(self));
    if (files)
        open_project(window, draft, files, encoding);
    else
        assay_document_toast_undo(document, ngettext("Accepted %u suggestion", "Accepted %u suggestions", count),
                                  count);
}

static void fill(AssaySuggestionsDialog *self) {
    const GPtrArray *items = self->suggestions->items;
    const GPtrArray *notices = self->suggestions->notices;

    gtk_widget_set_visible(self->lead, items->len > 0);
    assay_checklist_begin(self->list);
    for (guint s = 0; s < items->len; s++) {
        const AssaySuggestion *suggestion = items->pdata[s];
        g_autofree char *evidence = assay_suggestion_evidence(suggestion);
        if (s == 0 || ((const AssaySuggestion *)items->pdata[s - 1])->table != suggestion->table)
            assay_checklist_add_heading(self->list, suggestion->table_label);
        assay_checklist_add(self->list, suggestion, suggestion->title, evidence,
                            assay_suggestion_kind_title(suggestion->kind));
    }
    if (items->len == 0 && notices->len > 0)
        assay_checklist_add_heading(self->list, _("There is nothing to suggest."));
    if (notices->len > 0)
        assay_checklist_add_heading(self->list, _("Notes"));
    for (guint n = 0; n < notices->len; n++)
        assay_checklist_add(self->list, NULL, notices->pdata[n], NULL, NULL);
    assay_checklist_end(self->list, _("Nothing to Suggest"),
                        _("The data show no regularity that the project does not check already."));
}

static void finalize(GObject *object) {
    AssaySuggestionsDialog *self = ASSAY_SUGGESTIONS_DIALOG(object);

    g_clear_pointer(&self->suggestions, assay_suggestions_free);
    g_clear_pointer(&self->new_project, assay_project_unref);
    g_strfreev(self->files);
    G_OBJECT_CLASS(assay_suggestions_dialog_parent_class)->finalize(object);
}

static void assay_suggestions_dialog_class_init(AssaySuggestionsDialogClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_type_ensure(ASSAY_TYPE_CHECKLIST);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/suggest/assay-suggestions-dialog.ui");
    gtk_widget_class_bind_template_child(widget_class, AssaySuggestionsDialog, accept_button);
    gtk_widget_class_bind_template_child(widget_class, AssaySuggestionsDialog, lead);
    gtk_widget_class_bind_template_child(widget_class, AssaySuggestionsDialog, list);
    gtk_widget_class_bind_template_callback(widget_class, on_toggled);
    gtk_widget_class_bind_template_callback(widget_class, on_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_accept);
}

static void assay_suggestions_dialog_init(AssaySuggestionsDialog *self) {
    gtk_widget_init_template(GTK_WIDGET(self));
}

void assay_suggestions_dialog_show_new(AssayWindow *window, AssaySuggestions *suggestions, const AssayProject *project,
                                       const char *const *files, const char *encoding) {
    AssaySuggestionsDialog *self = g_object_new(ASSAY_TYPE_SUGGESTIONS_DIALOG, NULL);

    self->suggestions = suggestions;
    self->new_project = project ? assay_project_ref(project) : NULL;
    self->files = g_strdupv((GStrv)files);
    self->encoding = encoding;
    gtk_window_set_title(GTK_WINDOW(self), project ? _("New Project from Data") : _("Suggested Rules"));
    gtk_button_set_label(self->accept_button, project ? _("C_reate Project") : _("_Accept"));
    fill(self);
    assay_present_dialog(self, window);
}

void assay_suggestions_dialog_show(AssayWindow *window, AssaySuggestions *suggestions) {
    assay_suggestions_dialog_show_new(window, suggestions, NULL, NULL, NULL);
}
