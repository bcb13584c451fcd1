#include "app/assay-dialogs.h"

#include "app/assay-widgets.h"
#include "app/assay-window.h"
#include "base/error.h"

enum { MOST_LINES = 200, FEWEST_TO_COPY = 5, LIST_HEIGHT = 260, LIST_WIDTH = 420 };

/* Whom to tell of the user's choice. */
typedef struct {
    GtkWidget *parent; /* weak */
    AssayChosenFunc chosen;
    AssayAnsweredFunc answered;
    void *data;
    GDestroyNotify free_data;
} Listener;

static void free_listener(void *data, G_GNUC_UNUSED GClosure *closure) {
    Listener *listener = data;

    g_clear_weak_pointer(&listener->parent);
    if (listener->data && listener->free_data)
        listener->free_data(listener->data);
    g_free(listener);
}

static void listen(void *dialog, GCallback on_response, GtkWidget *parent, Listener wanted) {
    Listener *listener = g_memdup2(&wanted, sizeof wanted);

    g_set_weak_pointer(&listener->parent, parent);
    g_signal_connect_data(dialog, "response", on_response, listener, free_listener, 0);
}

static GtkWindow *window_around(GtkWidget *widget) {
    return GTK_WINDOW(gtk_widget_get_root(widget));
}

static void on_chosen(GtkFileChooser *chooser, int response, const Listener *listener) {
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        g_autofree char *path = assay_file_dup_path(file);
        g_strv_builder_add(builder, path);
    }

    g_auto(GStrv) paths = g_strv_builder_end(builder);
    if (paths[0] && listener->parent)
        listener->chosen(listener->parent, (const char *const *)paths, listener->data);
    g_object_unref(chooser);
}

char *assay_file_dup_path(GFile *file) {
    char *path = g_file_get_path(file);
    return path ? path : g_file_get_uri(file);
}

static void add_filters(GtkFileChooser *chooser, const AssayFileRequest *request) {
    g_autoptr(GtkFileFilter) wanted = gtk_file_filter_new();
    g_autoptr(GtkFileFilter) all = gtk_file_filter_new();
    g_auto(GStrv) suffixes = g_strsplit(request->suffixes, " ", -1);

    gtk_file_filter_set_name(wanted, request->kind);
    for (GStrv suffix = suffixes; *suffix; suffix++)
        gtk_file_filter_add_suffix(wanted, *suffix);
    gtk_file_chooser_add_filter(chooser, wanted);
    gtk_file_filter_set_name(all, _("All Files"));
    gtk_file_filter_add_pattern(all, "*");
    gtk_file_chooser_add_filter(chooser, all);
}

static GFile *find_start_folder(GtkWidget *parent, const AssayFileRequest *request) {
    AssayWindow *window = assay_window_of(parent);
    const char *project = window ? assay_document_get_project(assay_window_get_document(window))->path : NULL;
    g_autofree char *folder = request->folder || !project ? g_strdup(request->folder) : g_path_get_dirname(project);

    return folder ? g_file_new_for_path(folder) : NULL;
}

void assay_choose_files(void *parent, const AssayFileRequest *request, AssayChosenFunc chosen, void *data,
                        GDestroyNotify free_data) {
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(
        gtk_file_chooser_native_new(request->title, window_around(parent), request->action, NULL, NULL));
    g_autoptr(GFile) folder = find_start_folder(parent, request);

    if (request->suffixes)
        add_filters(chooser, request);
    if (folder)
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
    if (request->name) {
        g_autofree char *name = g_strdelimit(g_strdup(request->name), "/", '-');
        gtk_file_chooser_set_current_name(chooser, name);
    }
    gtk_file_chooser_set_select_multiple(chooser, request->several);
    listen(chooser, G_CALLBACK(on_chosen), parent, (Listener){.chosen = chosen, .data = data, .free_data = free_data});
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static GtkWidget *new_line(const char *text) {
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                    "xalign", 0.0, "max-width-chars", 50, NULL);
    return g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", label, "activatable", FALSE, NULL);
}

static void copy_lines(GtkWidget *button, const char *text) {
    gdk_clipboard_set_text(gtk_widget_get_clipboard(button), text);
}

/* A message dialog takes its least height, so the list must insist on its own. */
static void fit_list(GtkScrolledWindow *scroller, GtkWidget *list) {
    int height = 0;

    gtk_widget_measure(list, GTK_ORIENTATION_VERTICAL, LIST_WIDTH, &height, NULL, NULL, NULL);
    gtk_scrolled_window_set_min_content_height(scroller, MIN(height, LIST_HEIGHT));
    gtk_scrolled_window_set_policy(scroller, GTK_POLICY_NEVER,
                                   height > LIST_HEIGHT ? GTK_POLICY_AUTOMATIC : GTK_POLICY_EXTERNAL);
}

static GtkWidget *new_list(const char *const *lines) {
    const guint n_lines = g_strv_length((GStrv)lines);
    GtkListBox *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "show-separators", TRUE,
                                    "css-classes", (const char *[]){"lines", NULL}, NULL);

    for (guint i = 0; i < MIN(n_lines, MOST_LINES); i++)
        gtk_list_box_append(list, new_line(lines[i]));
    if (n_lines > MOST_LINES) {
        const guint n_more = n_lines - MOST_LINES;
        g_autofree char *more = g_strdup_printf(ngettext("and %u more", "and %u more", n_more), n_more);
        gtk_list_box_append(list, new_line(more));
    }
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "width-request", LIST_WIDTH, "overflow",
                                       GTK_OVERFLOW_HIDDEN, ASSAY_STYLES("card"), NULL);
    g_signal_connect(scroller, "realize", G_CALLBACK(fit_list), list);
    gtk_box_append(box, scroller);
    if (n_lines >= FEWEST_TO_COPY) {
        GtkWidget *copy =
            g_object_new(GTK_TYPE_BUTTON, "label", _("Copy List"), "has-frame", FALSE, "halign", GTK_ALIGN_END, NULL);
        char *text = g_strjoinv("\n", (GStrv)lines);
        g_object_set_data_full(G_OBJECT(copy), "text", text, g_free);
        g_signal_connect(copy, "clicked", G_CALLBACK(copy_lines), text);
        gtk_box_append(box, copy);
    }
    return GTK_WIDGET(box);
}

static gboolean present_over(GtkWidget *window, G_GNUC_UNUSED GdkFrameClock *clock, void *dialog) {
    if (gtk_widget_get_height(window) == 0)
        return G_SOURCE_CONTINUE;
    g_object_set(dialog, "transient-for", window, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
    gtk_window_present(dialog);
    return G_SOURCE_REMOVE;
}

/* A message dialog fits itself to its window, so at the start it waits until that has a size. */
static void present(void *dialog, GtkWidget *parent) {
    GtkWidget *window = GTK_WIDGET(window_around(parent));

    if (present_over(window, NULL, dialog) == G_SOURCE_CONTINUE)
        gtk_widget_add_tick_callback(window, present_over, g_object_ref(dialog), g_object_unref);
}

/* An answer's id is the digit of its place. */
static void on_answered(GtkWindow *dialog, const char *id, const Listener *listener) {
    if (!g_ascii_isdigit(*id) || !listener->parent)
        return;

    g_autoptr(GtkWidget) parent = g_object_ref(listener->parent);
    /* The answer may destroy the window, which libadwaita's dialog would go on using. */
    gtk_window_set_transient_for(dialog, NULL);
    listener->answered(parent, (unsigned)g_ascii_digit_value(*id), listener->data);
}

void assay_ask(void *parent, const AssayQuestion *question, AssayAnsweredFunc answered, void *data,
               GDestroyNotify free_data) {
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(NULL, question->heading, question->body));

    adw_message_dialog_add_response(dialog, "close", question->cancel_label ? question->cancel_label : _("_Cancel"));
    adw_message_dialog_set_default_response(dialog, "close");
    for (size_t a = 0; a < G_N_ELEMENTS(question->answers) && question->answers[a].label; a++) {
        const char id[] = {(char)('0' + a), '\0'};
        adw_message_dialog_add_response(dialog, id, question->answers[a].label);
        adw_message_dialog_set_response_appearance(dialog, id, question->answers[a].appearance);
        if (question->answers[a].appearance == ADW_RESPONSE_SUGGESTED)
            adw_message_dialog_set_default_response(dialog, id);
    }
    adw_message_dialog_set_extra_child(dialog, question->lines && *question->lines ? new_list(question->lines)
                                                                                   : question->extra);
    listen(dialog, G_CALLBACK(on_answered), parent,
           (Listener){.answered = answered, .data = data, .free_data = free_data});
    present(dialog, parent);
}

void assay_tell(void *parent, const char *heading, const char *body) {
    assay_ask(parent, &(AssayQuestion){.heading = heading, .body = body, .cancel_label = _("_Close")}, NULL, NULL,
              NULL);
}

static void discard(void *dialog, G_GNUC_UNUSED unsigned answer, G_GNUC_UNUSED void *data) {
    gtk_window_destroy(dialog);
}

void assay_confirm_discard(void *dialog, const char *heading) {
    assay_ask(dialog,
              &(AssayQuestion){heading, .answers = {{_("_Discard"), ADW_RESPONSE_DESTRUCTIVE}},
                               .cancel_label = _("_Keep Editing")},
              discard, NULL, NULL);
}

void assay_show_losses(void *parent, const char *heading, const GArray *losses) {
    g_autofree char *body =
        g_strdup_printf(ngettext("%u thing could not be carried over, or only in part.",
                                 "%u things could not be carried over, or only in part.", losses->len),
                        losses->len);
    g_auto(GStrv) lines = g_new0(char *, losses->len + 1);

    for (guint i = 0; i < losses->len; i++) {
        const AssayLoss *loss = &g_array_index(losses, AssayLoss, i);
        lines[i] = loss->subject ? g_strdup_printf("%s: %s", loss->subject, loss->reason) : g_strdup(loss->reason);
    }
    assay_ask(parent, &(AssayQuestion){heading, body, (const char *const *)lines, .cancel_label = _("_Close")}, NULL,
              NULL, NULL);
}

void assay_present_dialog(void *dialog, void *parent) {
    assay_bind_keys(dialog, "Escape", "window.close");
    g_signal_connect_object(assay_document_of(parent), "opened", G_CALLBACK(gtk_window_destroy), dialog,
                            G_CONNECT_SWAPPED);
    g_object_set(dialog, "transient-for", window_around(parent), "modal", TRUE, "destroy-with-parent", TRUE, NULL);
    gtk_window_present(dialog);
}
