#include "app/assay-settings.h"
#include "app/assay-welcome.h"
#include "app/assay-widgets.h"
#include "app/assay-window-private.h"
#include "app/data/assay-data-page.h"
#include "app/integrations/assay-integrations.h"
#include "app/results/assay-results-page.h"
#include "app/rules/assay-rules-page.h"
#include "app/schema/assay-schema-page.h"
#include "app/suggest/assay-suggest.h"
#include "base/error.h"

G_DEFINE_FINAL_TYPE(AssayWindow, assay_window, ADW_TYPE_APPLICATION_WINDOW)

static const char *const page_names[ASSAY_N_PAGES] = {"schema", "rules", "data", "results"};

AssayWindow *assay_window_of(GtkWidget *widget) {
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(widget));

    while (window && !ASSAY_IS_WINDOW(window))
        window = gtk_window_get_transient_for(window);
    return ASSAY_WINDOW(window);
}

AssayDocument *assay_window_get_document(AssayWindow *self) {
    return self->document;
}

AssayDocument *assay_document_of(void *widget) {
    return assay_window_of(widget)->document;
}

static AdwBin *holder_of(AssayWindow *self, AssayPage page) {
    return ADW_BIN(adw_view_stack_get_child_by_name(self->pages, page_names[page]));
}

void assay_window_set_page(AssayWindow *self, AssayPage page, GtkWidget *widget) {
    adw_bin_set_child(holder_of(self, page), widget);
}

GtkWidget *assay_window_get_page(AssayWindow *self, AssayPage page) {
    return adw_bin_get_child(holder_of(self, page));
}

void assay_window_show_page(AssayWindow *self, AssayPage page) {
    adw_view_stack_set_visible_child_name(self->pages, page_names[page]);
}

bool assay_window_is_showing(AssayWindow *self, AssayPage page) {
    return g_strcmp0(adw_view_stack_get_visible_child_name(self->pages), page_names[page]) == 0;
}

void assay_window_set_page_badge(AssayWindow *self, AssayPage page, unsigned number) {
    adw_view_stack_page_set_badge_number(adw_view_stack_get_page(self->pages, GTK_WIDGET(holder_of(self, page))),
                                         number);
}

void assay_window_set_table_note(AssayWindow *self, AssayId table, const char *text, const char *style) {
    assay_sidebar_set_note(self->sidebar, table, text, style);
}

void assay_window_set_data_hooks(AssayWindow *self, const AssayDataHooks *hooks) {
    self->data_hooks = hooks;
}

void assay_window_freshen_data(AssayWindow *self, AssayWindowFunc proceed, void *data, GDestroyNotify free_data) {
    self->data_hooks->freshen(assay_window_get_page(self, ASSAY_PAGE_DATA), proceed, data, free_data);
}

static void update_title(AssayWindow *self) {
    const char *path = assay_document_get_project(self->document)->path;
    g_autofree char *name = self->has_project ? assay_document_dup_title(self->document) : g_strdup("Assay");
    g_autofree char *title = g_strconcat(assay_document_is_modified(self->document) ? "• " : "", name, NULL);
    g_autofree char *file = path ? g_filename_display_basename(path) : NULL;
    g_autofree char *place = path ? g_filename_display_name(path) : NULL;

    gtk_window_set_title(GTK_WINDOW(self), title);
    adw_window_title_set_title(self->window_title, title);
    adw_window_title_set_subtitle(self->window_title,
                                  assay_document_is_editable(self->document) ? file : _("Rules are read-only"));
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->window_title), place);
}

static void on_page_shown(AssayWindow *self) {
    const bool shows_data = assay_window_is_showing(self, ASSAY_PAGE_DATA);

    gtk_widget_set_visible(GTK_WIDGET(self->sidebar), shows_data || assay_window_is_showing(self, ASSAY_PAGE_SCHEMA));
    assay_sidebar_show_notes(self->sidebar, shows_data);
    /* Otherwise the focus falls into a name, which the next key would replace. */
    if (assay_window_is_showing(self, ASSAY_PAGE_SCHEMA) && gtk_widget_get_focus_child(GTK_WIDGET(self->stack)))
        assay_sidebar_focus(self->sidebar);
    assay_window_update_commands(self);
}

void assay_window_show_project(AssayWindow *self, const AssayProject *project, bool is_saved) {
    self->has_project = true;
    assay_document_open(self->document, project, is_saved);
    gtk_stack_set_visible_child_name(self->stack, "project");
    gtk_widget_show(self->switcher);
    assay_window_show_page(self, project->for_reporters ? ASSAY_PAGE_DATA : ASSAY_PAGE_SCHEMA);
}

static void on_toast(AssayWindow *self, AdwToast *toast) {
    assay_show_toast(self->toasts, g_object_ref(toast));
}

static void remember_size(GtkWindow *window) {
    int width = 0;
    int height = 0;

    gtk_window_get_default_size(window, &width, &height);
    g_settings_set_int(assay_settings(), "window-width", width);
    g_settings_set_int(assay_settings(), "window-height", height);
    g_settings_set_boolean(assay_settings(), "window-maximized", gtk_window_is_maximized(window));
}

static void show_schema(void *self) {
    assay_window_show_page(self, ASSAY_PAGE_SCHEMA);
}

static void show_rules(void *self) {
    assay_window_show_page(self, ASSAY_PAGE_RULES);
}

static void show_data(void *self) {
    assay_window_show_page(self, ASSAY_PAGE_DATA);
}

static void show_results(void *self) {
    assay_window_show_page(self, ASSAY_PAGE_RESULTS);
}

static void dispose(GObject *object) {
    AssayWindow *self = ASSAY_WINDOW(object);

    assay_window_abandon_saving(self);
    assay_window_clear_watching(self);
    assay_window_clear_drafts(self);
    assay_window_clear_commands(self);
    self->data_hooks = NULL;
    g_signal_handlers_disconnect_by_data(self->document, self);
    if (self->pages)
        g_signal_handlers_disconnect_by_data(self->pages, self);
    G_OBJECT_CLASS(assay_window_parent_class)->dispose(object);
    self->pages = NULL;
}

static void finalize(GObject *object) {
    g_object_unref(ASSAY_WINDOW(object)->document);
    G_OBJECT_CLASS(assay_window_parent_class)->finalize(object);
}

static void assay_window_class_init(AssayWindowClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_type_ensure(ASSAY_TYPE_SIDEBAR);
    g_type_ensure(ASSAY_TYPE_WELCOME);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/assay-window.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayWindow, window_title);
    gtk_widget_class_bind_template_child(widget_class, AssayWindow, saving_sign);
    gtk_widget_class_bind_template_child(widget_class, AssayWindow, switcher);
    gtk_widget_class_bind_template_child(widget_class, AssayWindow, menu_button);
    gtk_widget_class_bind_template_child(widget_class, AssayWindow, undo_button);
    gtk_widget_class_bind_template_child(widget_class, AssayWindow, redo_button);
    gtk_widget_class_bind_template_child(widget_class, AssayWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, AssayWindow, stack);
    gtk_widget_class_bind_template_child(widget_class, AssayWindow, sidebar);
    gtk_widget_class_bind_template_child(widget_class, AssayWindow, pages);
}

static void assay_window_init(AssayWindow *self) {
    self->document = assay_document_new();
    gtk_widget_init_template(GTK_WIDGET(self));
    assay_sidebar_set_document(self->sidebar, self->document);
    assay_window_init_commands(self);
    g_signal_connect_swapped(self->document, "notify::modified", G_CALLBACK(update_title), self);
    g_signal_connect_swapped(self->document, "changed", G_CALLBACK(assay_window_update_commands), self);
    g_signal_connect_swapped(self->document, "toast", G_CALLBACK(on_toast), self);
    g_signal_connect_swapped(self->pages, "notify::visible-child", G_CALLBACK(on_page_shown), self);
}

AssayWindow *assay_window_new(GtkApplication *application) {
    static const AssayCommand commands[] = {
        {"show-schema", show_schema, N_("Schema"), .keys = "<Alt>1"},
        {"show-rules", show_rules, N_("QC Rules"), .keys = "<Alt>2"},
        {"show-data", show_data, N_("Data"), .keys = "<Alt>3"},
        {"show-results", show_results, N_("Results"), .keys = "<Alt>4"},
    };
    AssayWindow *self = g_object_new(ASSAY_TYPE_WINDOW, "application", application, NULL);
    GSettings *settings = assay_settings();

    gtk_window_set_default_size(GTK_WINDOW(self), g_settings_get_int(settings, "window-width"),
                                g_settings_get_int(settings, "window-height"));
    g_object_set(self, "maximized", g_settings_get_boolean(settings, "window-maximized"), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(remember_size), NULL);
    assay_window_attach_opening(self);
    assay_window_attach_saving(self);
    assay_window_attach_drafts(self);
    assay_window_attach_watching(self);
    assay_window_attach_exchange(self);
    assay_window_attach_help(self);
    assay_window_add_commands(self, _("Pages"), commands, G_N_ELEMENTS(commands), self);
    assay_schema_attach(self);
    assay_rules_attach(self);
    assay_data_attach(self);
    assay_results_attach(self);
    assay_suggest_attach(self);
    assay_integrations_attach(self);
    update_title(self);
    on_page_shown(self);
    return self;
}
