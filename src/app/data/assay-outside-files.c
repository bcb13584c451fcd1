#include "app/data/assay-outside-files.h"

#include "base/error.h"
#include "model/references.h"
#include "workspace/preferences.h"

GPtrArray *assay_list_unallowed_files(const AssayProject *project) {
    g_autoptr(AssayPreferences) preferences = assay_preferences_load(project);
    GPtrArray *files = assay_project_list_outside_files(project);

    for (guint f = files->len; f-- > 0;) {
        if (assay_preferences_allows_file(preferences, files->pdata[f]))
            g_ptr_array_remove_index(files, f);
    }
    return files;
}

typedef struct {
    AssayProject *project;
    GPtrArray *files;
    AssayAnsweredFunc proceed;
    void *data;
    GDestroyNotify free_data;
} Question;

static void free_question(void *data) {
    Question *question = data;

    question->free_data(question->data);
    assay_project_unref(question->project);
    g_ptr_array_unref(question->files);
    g_free(question);
}

static void on_allowed(void *parent, unsigned answer, void *data) {
    const Question *question = data;
    g_autoptr(AssayPreferences) preferences = assay_preferences_load(question->project);

    for (guint f = 0; f < question->files->len; f++)
        assay_preferences_allow_file(preferences, question->files->pdata[f]);
    /* If that cannot be kept, the question comes again. */
    assay_preferences_save(preferences, question->project, NULL);
    question->proceed(parent, answer, question->data);
}

void assay_confirm_outside_files(void *parent, const AssayProject *project, const GPtrArray *files,
                                 AssayAnsweredFunc proceed, void *data, GDestroyNotify free_data) {
    g_auto(GStrv) lines = g_new0(char *, files->len + 1);
    Question *question = g_new(Question, 1);

    *question = (Question){assay_project_ref(project), g_ptr_array_ref((GPtrArray *)files), proceed, data, free_data};
    for (guint f = 0; f < files->len; f++)
        lines[f] = g_filename_display_name(files->pdata[f]);
    assay_ask(parent,
              &(AssayQuestion){_("Let the Project Read Files Outside Its Folder?"),
                               _("What is in them can appear in findings and reports. Allow it only if you expect the "
                                 "project to use these files."),
                               (const char *const *)lines, .answers = {{_("_Allow and Open")}}},
              on_allowed, question, free_question);
}
