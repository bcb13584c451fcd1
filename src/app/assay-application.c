#include "app/assay-application.h"

#include "app/assay-dialogs.h"
#include "app/assay-drafts.h"
#include "app/assay-settings.h"
#include "app/assay-widgets.h"
#include "app/assay-window.h"
#include "base/error.h"
#include "config.h"

struct _AssayApplication {
    AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE(AssayApplication, assay_application, ADW_TYPE_APPLICATION)

/* Libadwaita loads the style.css at the top; each feature's folder may have one too. */
static void load_feature_styles(GApplication *application) {
    const char *base = g_application_get_resource_base_path(application);
    g_auto(GStrv) children = g_resources_enumerate_children(base, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

    for (GStrv child = children; *child; child++) {
        g_autofree char *path = g_build_path("/", base, *child, "style.css", NULL);
        if (!g_resources_get_info(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL, NULL, NULL))
            continue;

        g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
        gtk_css_provider_load_from_resource(provider, path);
        gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(provider),
                                                   GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    }
}

static void apply_style(GSettings *settings) {
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       (AdwColorScheme)g_settings_get_enum(settings, "style"));
}

static void startup(GApplication *application) {
    g_autoptr(GAction) style = g_settings_create_action(assay_settings(), "style");
    g_autoptr(GAction) keep_messages = g_settings_create_action(assay_settings(), "keep-messages");

    G_APPLICATION_CLASS(assay_application_parent_class)->startup(application);
    assay_mend_stock_names();
    gtk_window_set_default_icon_name(ASSAY_APP_ID);
    load_feature_styles(application);
    g_action_map_add_action(G_ACTION_MAP(application), style);
    g_action_map_add_action(G_ACTION_MAP(application), keep_messages);
    g_signal_connect(assay_settings(), "changed::style", G_CALLBACK(apply_style), NULL);
    apply_style(assay_settings());
}

static void shut_down(GApplication *application) {
    assay_drafts_flush();
    G_APPLICATION_CLASS(assay_application_parent_class)->shutdown(application);
}

static void open_files(GApplication *application, GFile **files, int n_files, G_GNUC_UNUSED const char *hint) {
    GtkWindow *active = n_files > 0 ? gtk_application_get_active_window(GTK_APPLICATION(application)) : NULL;
    AssayWindow *window =
        ASSAY_IS_WINDOW(active) ? ASSAY_WINDOW(active) : assay_window_new(GTK_APPLICATION(application));
    g_auto(GStrv) paths = g_new0(char *, (size_t)n_files + 1);

    for (int i = 0; i < n_files; i++)
        paths[i] = assay_file_dup_path(files[i]);
    /* In this order a project is read while the window comes up. */
    assay_window_open(window, (const char *const *)paths);
    gtk_window_present(GTK_WINDOW(window));
    assay_window_offer_drafts(window);
}

static void activate(GApplication *application) {
    open_files(application, NULL, 0, NULL);
}

static void assay_application_class_init(AssayApplicationClass *klass) {
    G_APPLICATION_CLASS(klass)->startup = startup;
    G_APPLICATION_CLASS(klass)->shutdown = shut_down;
    G_APPLICATION_CLASS(klass)->activate = activate;
    G_APPLICATION_CLASS(klass)->open = open_files;
}

static void assay_application_init(AssayApplication *self) {
    g_application_set_option_context_parameter_string(G_APPLICATION(self), _("[PROJECT] [DATA…]"));
}

AssayApplication *assay_application_new(void) {
    g_set_application_name("Assay");
    return g_object_new(ASSAY_TYPE_APPLICATION, "application-id", ASSAY_APP_ID, "flags", G_APPLICATION_HANDLES_OPEN,
                        NULL);
}
