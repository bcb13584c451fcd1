#include <glib/gstdio.h>

#include "app/assay-dialogs.h"
#include "app/assay-job.h"
#include "app/assay-settings.h"
#include "app/assay-widgets.h"
#include "app/assay-window-private.h"
#include "app/data/assay-outside-files.h"
#include "app/suggest/assay-suggest.h"
#include "base/error.h"
#include "model/project-file.h"

#define EXAMPLE "/org/assay/Assay/example/"

/* A project on its way into a window. */
typedef struct {
    char *path; /* NULL if it is in no file */
    GStrv data; /* may be NULL */
    bool is_reload;
    AssayProject *project;
    char *stamp;
    GPtrArray *outside_files; /* NULL if the project is in no file */
} Opening;

static Opening *new_opening(const char *path, const char *const *data) {
    Opening *opening = g_rc_box_new0(Opening);

    opening->path = g_strdup(path);
    opening->data = g_strdupv((GStrv)data);
    return opening;
}

static void clear_opening(void *data) {
    Opening *opening = data;

    g_free(opening->path);
    g_strfreev(opening->data);
    g_clear_pointer(&opening->project, assay_project_unref);
    g_free(opening->stamp);
    g_clear_pointer(&opening->outside_files, g_ptr_array_unref);
}

static void release_opening(void *opening) {
    g_rc_box_release_full(opening, clear_opening);
}

AssayWindow *assay_window_find_free(AssayWindow *self) {
    const AssayProject *project = assay_document_get_project(self->document);
    const bool is_blank = !project->path && project->tables->len == 0 && !assay_document_is_modified(self->document);
    AssayWindow *window = is_blank ? self : assay_window_new(gtk_window_get_application(GTK_WINDOW(self)));

    gtk_window_present(GTK_WINDOW(window));
    return window;
}

static void pass_data(AssayWindow *self, GStrv paths) {
    if (paths && *paths)
        self->data_hooks->receive_files(assay_window_get_page(self, ASSAY_PAGE_DATA), (const char *const *)paths);
}

AssayWindow *assay_window_open_unsaved(AssayWindow *self, const AssayProject *project, const char *const *data) {
    AssayWindow *window = assay_window_find_free(self);

    assay_window_show_project(window, project, false);
    pass_data(window, (GStrv)data);
    return window;
}

static AssayWindow *find_window_with(AssayWindow *self, const char *path) {
    for (GList *each = gtk_application_get_windows(gtk_window_get_application(GTK_WINDOW(self))); each;
         each = each->next) {
        if (ASSAY_IS_WINDOW(each->data) &&
            g_strcmp0(assay_document_get_project(ASSAY_WINDOW(each->data)->document)->path, path) == 0)
            return each->data;
    }
    return NULL;
}

/* False if no window has the project of that file. */
static bool present_if_open(AssayWindow *self, const char *path, GStrv data) {
    AssayWindow *window = path ? find_window_with(self, path) : NULL;

    if (window) {
        gtk_window_present(GTK_WINDOW(window));
        pass_data(window, data);
    }
    return window != NULL;
}

/* Every project that was read from a file comes through here. */
static void admit(void *self, G_GNUC_UNUSED unsigned answer, void *data) {
    const Opening *opening = data;

    /* It may have been asked for again while it was being read. */
    if (!opening->is_reload && present_if_open(self, opening->path, opening->data))
        return;

    AssayWindow *window = opening->is_reload ? self : assay_window_find_free(self);
    assay_window_show_project(window, opening->project, true);
    assay_window_follow_file(window, opening->stamp);
    if (opening->path)
        assay_recent_add(opening->path);
    pass_data(window, opening->data);
}

static void *load(void *input, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    Opening *opening = input;

    /* First, so that a change in between is noticed. */
    opening->stamp = assay_stamp_project_file(opening->path);
    opening->project = assay_project_load(opening->path, error);
    if (opening->project)
        opening->outside_files = assay_list_unallowed_files(opening->project);
    return NULL;
}

static void on_loaded(void *self, void *input, G_GNUC_UNUSED void *result, const GError *error) {
    Opening *opening = input;

    if (error)
        assay_tell(self, _("Could Not Open the Project"), error->message);
    else if (opening->outside_files && opening->outside_files->len > 0)
        assay_confirm_outside_files(self, opening->project, opening->outside_files, admit, g_rc_box_acquire(opening),
                                    release_opening);
    else
        admit(self, 0, opening);
}

static void start_loading(AssayWindow *self, Opening *opening) {
    static const AssayJobKind kind = {load, on_loaded, release_opening};
    assay_job_start_modal(self, _("Opening the Project"), &kind, opening);
}

void assay_window_reload(AssayWindow *self) {
    Opening *opening = new_opening(assay_document_get_project(self->document)->path, NULL);

    opening->is_reload = true;
    start_loading(self, opening);
}

static void open_project(AssayWindow *self, const char *path, GStrv data) {
    if (!present_if_open(self, path, data))
        start_loading(self, new_opening(path, (const char *const *)data));
}

static void on_project_for_data_chosen(void *self, const char *const *paths, void *data) {
    open_project(self, *paths, data);
}

static void on_data_answered(void *self, unsigned answer, void *data) {
    if (answer == 0) {
        assay_suggest_new_project(self, data);
        return;
    }
    assay_choose_files(self,
                       &(AssayFileRequest){.title = _("Open Project"), .kind = _("Projects"), .suffixes = "assay"},
                       on_project_for_data_chosen, g_strdupv(data), (GDestroyNotify)g_strfreev);
}

static void ask_for_project(AssayWindow *self, GStrv data) {
    assay_ask(
        self,
        &(AssayQuestion){_("Which Rules Should Check These Data?"),
                         _("Data are checked against a project, a file whose name ends in “.assay”."),
                         .answers = {{_("_New Project from Data")}, {_("_Open Project…"), ADW_RESPONSE_SUGGESTED}}},
        on_data_answered, g_strdupv(data), (GDestroyNotify)g_strfreev);
}

void assay_window_take_data(AssayWindow *self, GStrv paths) {
    if (self->has_project)
        pass_data(self, paths);
    else
        ask_for_project(self, paths);
}

static bool is_project(const char *path) {
    return g_str_has_suffix(path, ".assay");
}

/* A workbook or a database may be data or a schema. */
static void open_files(AssayWindow *self, const char *const *paths, bool prefers_schema) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    bool has_project = false;

    for (const char *const *path = paths; *path; path++) {
        has_project |= is_project(*path);
        if (!is_project(*path))
            g_strv_builder_add(builder, *path);
    }

    g_auto(GStrv) others = g_strv_builder_end(builder);
    if (has_project) {
        for (const char *const *path = paths; *path; path++) {
            if (is_project(*path))
                open_project(self, *path, others);
        }
    } else if (*others && prefers_schema) {
        assay_window_import(self, paths, ASSAY_IMPORT_WHAT_FITS);
    } else {
        pass_data(self, others);
    }
}

void assay_window_open(AssayWindow *self, const char *const *paths) {
    open_files(self, paths, !self->has_project);
}

static void new_project(void *self) {
    g_autoptr(AssayProject) project = assay_project_new();
    assay_window_show_project(assay_window_find_free(self), project, true);
}

static void on_chosen(void *self, const char *const *paths, G_GNUC_UNUSED void *data) {
    open_files(self, paths, true);
}

static void choose_project(void *self) {
    assay_choose_files(self,
                       &(AssayFileRequest){.title = _("Open Project"),
                                           .kind = _("Projects and Schemas"),
                                           .suffixes = "assay " ASSAY_SCHEMA_SUFFIXES,
                                           .several = true},
                       on_chosen, NULL, NULL);
}

/* The project is in no file, so that changes to it go where the user says. Its data need files. */
static void *unpack_example(void *input, G_GNUC_UNUSED AssayProgress *progress, GError **error) {
    Opening *opening = input;
    g_autofree char *folder = g_build_filename(g_get_user_cache_dir(), "assay", "example", NULL);
    g_auto(GStrv) names = g_resources_enumerate_children(EXAMPLE, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    g_autoptr(GStrvBuilder) data = g_strv_builder_new();

    (void)g_mkdir_with_parents(folder, 0700);
    for (GStrv name = names; *name && !*error; name++) {
        g_autofree char *resource = g_strconcat(EXAMPLE, *name, NULL);
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        g_autoptr(GBytes) bytes = g_resources_lookup_data(resource, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
        const AssayText text = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)};
        if (is_project(*name))
            opening->project = assay_project_parse(text, error);
        else if (g_file_set_contents(path, text.data, (gssize)text.length, error))
            g_strv_builder_add(data, path);
    }
    opening->data = g_strv_builder_end(data);
    return NULL;
}

static void open_example(void *self) {
    static const AssayJobKind kind = {unpack_example, on_loaded, release_opening};
    assay_job_start_modal(self, _("Opening the Project"), &kind, new_opening(NULL, NULL));
}

static void open_recent(AssayWindow *self, GVariant *path) {
    open_project(self, g_variant_get_bytestring(path), NULL);
}

static void list_recent(AssayWindow *self) {
    g_auto(GStrv) paths = assay_recent_list();

    if (!self->recent_menu)
        return;
    g_menu_remove_all(self->recent_menu);
    for (GStrv path = paths; *path; path++) {
        g_autofree char *name = g_filename_display_basename(*path);
        g_autofree char *label = assay_menu_label(name);
        g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
        g_menu_item_set_action_and_target_value(item, "win.open-recent", g_variant_new_bytestring(*path));
        g_menu_append_item(self->recent_menu, item);
    }
    g_menu_append(self->recent_menu, _("The _Example"), "win.open-example");
}

static gboolean on_drop(AssayWindow *self, const GValue *value) {
    g_autoptr(GSList) files = gdk_file_list_get_files(g_value_get_boxed(value));
    g_auto(GStrv) paths = g_new0(char *, g_slist_length(files) + 1);
    size_t count = 0;

    for (const GSList *file = files; file; file = file->next)
        paths[count++] = assay_file_dup_path(file->data);
    assay_document_settle(self->document);
    assay_window_open(self, (const char *const *)paths);
    return TRUE;
}

void assay_window_attach_opening(AssayWindow *self) {
    static const AssayCommand commands[] = {
        {"new", new_project, N_("_New Project"), ASSAY_MENU_OPEN, "<Control>n", ASSAY_NEEDS_NOTHING},
        {"open", choose_project, N_("_Open…"), ASSAY_MENU_OPEN, "<Control>o", ASSAY_NEEDS_NOTHING},
        {"open-example", open_example, .needs = ASSAY_NEEDS_NOTHING},
    };
    g_autoptr(GSimpleAction) recent = g_simple_action_new("open-recent", G_VARIANT_TYPE_BYTESTRING);
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    assay_window_add_commands(self, _("General"), commands, G_N_ELEMENTS(commands), self);
    g_signal_connect_swapped(recent, "activate", G_CALLBACK(open_recent), self);
    g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(recent));
    g_signal_connect_object(assay_settings(), "changed::recent-projects", G_CALLBACK(list_recent), self,
                            G_CONNECT_SWAPPED);
    list_recent(self);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self->toasts), GTK_EVENT_CONTROLLER(target));
}
