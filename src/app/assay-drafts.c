/* A draft is a folder, whose lock shows that it is in use. The file in it is replaced whole, and has a line with the
 * stamp, a line with the escaped path, and the project. */
#include "app/assay-drafts.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "base/output.h"
#include "model/project-file.h"

struct AssayDraftFile {
    char *folder;
    char *file;
    int lock; /* -1 while there is no folder */
};

typedef enum { WRITE, REMOVE, FREE } Verb;

typedef struct {
    Verb verb;
    AssayDraftFile *draft;
    AssayProject *project;
    char *stamp;
} Request;

static GThreadPool *queue;

static char *find_drafts_folder(void) {
    return g_build_filename(g_get_user_state_dir(), "assay", "drafts", NULL);
}

static AssayDraftFile *new_draft(const char *name) {
    g_autofree char *drafts = find_drafts_folder();
    AssayDraftFile *draft = g_new(AssayDraftFile, 1);

    *draft = (AssayDraftFile){g_build_filename(drafts, name, NULL), g_build_filename(drafts, name, "draft", NULL), -1};
    return draft;
}

static void unlock(AssayDraftFile *draft) {
    if (draft->lock >= 0)
        close(draft->lock);
    draft->lock = -1;
}

static bool lock(AssayDraftFile *draft) {
    if (draft->lock < 0)
        draft->lock = open(draft->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (draft->lock >= 0 && flock(draft->lock, LOCK_EX | LOCK_NB) != 0)
        unlock(draft);
    return draft->lock >= 0;
}

static void free_now(AssayDraftFile *draft) {
    unlock(draft);
    g_free(draft->folder);
    g_free(draft->file);
    g_free(draft);
}

static void write_now(const Request *request) {
    g_autofree char *json = assay_project_to_json(request->project);
    g_autofree char *path = g_strescape(request->project->path ? request->project->path : "", NULL);
    g_autofree char *text = g_strjoin("\n", request->stamp ? request->stamp : "", path, json, NULL);
    g_autoptr(GError) error = NULL;

    (void)g_mkdir_with_parents(request->draft->folder, 0700);
    (void)lock(request->draft);

    g_autoptr(AssayOutput) output = assay_output_open(request->draft->file, &error);
    if (!output || !assay_output_write(output, assay_text(text), &error) || !assay_output_commit(output, true, &error))
        g_message("%s", error->message);
}

static void serve(void *data, G_GNUC_UNUSED void *unused) {
    g_autofree Request *request = data;

    if (request->verb == WRITE) {
        write_now(request);
        assay_project_unref(request->project);
        g_free(request->stamp);
    } else if (request->verb == REMOVE) {
        (void)g_unlink(request->draft->file);
        (void)g_rmdir(request->draft->folder);
        unlock(request->draft);
    } else {
        free_now(request->draft);
    }
}

static void ask(Request request) {
    if (!queue)
        queue = g_thread_pool_new(serve, NULL, 1, FALSE, NULL);
    g_thread_pool_push(queue, g_memdup2(&request, sizeof request), NULL);
}

AssayDraftFile *assay_draft_file_new(void) {
    g_autofree char *name = g_uuid_string_random();
    return new_draft(name);
}

void assay_draft_file_write(AssayDraftFile *draft, const AssayProject *project, const char *stamp) {
    ask((Request){WRITE, draft, assay_project_ref(project), g_strdup(stamp)});
}

void assay_draft_file_remove(AssayDraftFile *draft) {
    ask((Request){REMOVE, draft});
}

void assay_draft_file_free(AssayDraftFile *draft) {
    ask((Request){FREE, draft});
}

void assay_drafts_flush(void) {
    if (queue)
        g_thread_pool_free(g_steal_pointer(&queue), FALSE, TRUE);
}

static void free_leftover(void *data) {
    AssayLeftover *leftover = data;

    g_clear_pointer(&leftover->draft, assay_draft_file_free);
    assay_project_unref(leftover->project);
    g_free(leftover->stamp);
    g_free(leftover);
}

static AssayLeftover *read_leftover(AssayDraftFile *draft) {
    g_autofree char *text = NULL;

    if (!lock(draft) || !g_file_get_contents(draft->file, &text, NULL, NULL))
        return NULL;

    g_auto(GStrv) parts = g_strsplit(text, "\n", 3);
    AssayProject *project = g_strv_length(parts) == 3 ? assay_project_parse(assay_text(parts[2]), NULL) : NULL;
    if (!project)
        return NULL;

    g_autofree char *path = g_strcompress(parts[1]);
    project->path = *path ? g_intern_string(path) : NULL;
    return g_memdup2(&(AssayLeftover){draft, project, *parts[0] ? g_strdup(parts[0]) : NULL}, sizeof(AssayLeftover));
}

GPtrArray *assay_drafts_find_leftovers(void) {
    GPtrArray *leftovers = g_ptr_array_new_with_free_func(free_leftover);
    g_autofree char *drafts = find_drafts_folder();
    g_autoptr(GDir) folder = g_dir_open(drafts, 0, NULL);

    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        AssayDraftFile *draft = new_draft(name);
        AssayLeftover *leftover = read_leftover(draft);
        if (leftover)
            g_ptr_array_add(leftovers, leftover);
        else
            free_now(draft);
    }
    return leftovers;
}
