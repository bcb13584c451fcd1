#include "app/integrations/assay-fme-group.h"

#include "app/assay-job.h"
#include "base/error.h"
#include "design/rule-form.h"
#include "exchange/integrations/fme.h"

struct _AssayFmeGroup {
    AdwPreferencesGroup parent_instance;
    GtkEditable *server;
    GtkEditable *token;
    AdwComboRow *api;
    GtkDropDown *repository;
    GtkDropDown *workspace;
    GtkEditable *connection;
    GtkSpinner *spinner;
    GtkLabel *status;

    AssayJob *listing;
    bool is_connected; /* to the server as it is typed now */
    bool is_filling;
};

G_DEFINE_FINAL_TYPE(AssayFmeGroup, assay_fme_group, ADW_TYPE_PREFERENCES_GROUP)

static guint changed_signal;

static void notify(AssayFmeGroup *self) {
    g_signal_emit(self, changed_signal, 0);
}

static const char *chosen_in(GtkDropDown *list) {
    GtkStringObject *item = gtk_drop_down_get_selected_item(list);
    return item ? gtk_string_object_get_string(item) : NULL;
}

/* What was chosen stays, even if the server does not list it. `names` and `chosen` may be NULL. */
static void fill_list(AssayFmeGroup *self, GtkDropDown *list, GStrv names, const char *chosen) {
    g_autoptr(GtkStringList) model = gtk_string_list_new((const char *const *)names);
    guint place = 0;

    while (chosen && names && names[place] && !g_str_equal(names[place], chosen))
        place++;
    if (chosen && !(names && names[place]))
        gtk_string_list_append(model, chosen);
    self->is_filling = true;
    gtk_drop_down_set_model(list, G_LIST_MODEL(model));
    gtk_drop_down_set_selected(list, place);
    self->is_filling = false;
    gtk_widget_set_sensitive(GTK_WIDGET(list), gtk_drop_down_get_selected_item(list) != NULL);
    notify(self);
}

static void show_status(AssayFmeGroup *self, const char *text, bool is_error) {
    gtk_spinner_set_spinning(self->spinner, self->listing != NULL);
    gtk_label_set_text(self->status, text);
    gtk_widget_set_css_classes(GTK_WIDGET(self->status), (const char *[]){is_error ? "error" : "dim-label", NULL});
}

/* The input of a job, and what it found. */
typedef struct {
    AssayIntegration *integration;
    AssayAccessToken *token;
    bool wants_repositories;
    bool is_token_lost;
    GStrv repositories;
    GStrv workspaces;
} Listing;

static void free_listing(void *data) {
    Listing *listing = data;

    assay_integration_unref(listing->integration);
    g_clear_pointer(&listing->token, assay_access_token_free);
    g_strfreev(listing->repositories);
    g_strfreev(listing->workspaces);
    g_free(listing);
}

static void *list_names(void *input, AssayProgress *progress, GError **error) {
    Listing *listing = input;

    listing->is_token_lost = listing->token && !assay_keyring_store(listing->token, NULL);
    g_autoptr(AssayFme) fme = assay_fme_connect(listing->integration, progress, error);
    if (!fme || (listing->wants_repositories && !(listing->repositories = assay_fme_list_repositories(fme, error))))
        return NULL;

    const char *repository = listing->integration->repository || !listing->repositories
                                 ? listing->integration->repository
                                 : listing->repositories[0];
    if (repository)
        listing->workspaces = assay_fme_list_workspaces(fme, repository, error);
    return NULL;
}

static void on_listed(void *group, void *input, G_GNUC_UNUSED void *result, const GError *error) {
    AssayFmeGroup *self = group;
    const Listing *listing = input;

    if (listing->repositories) {
        self->is_connected = true;
        fill_list(self, self->repository, listing->repositories, listing->integration->repository);
    }
    if (listing->workspaces)
        fill_list(self, self->workspace, listing->workspaces, listing->integration->workspace);
    if (error)
        show_status(self, error->message, true);
    else if (listing->is_token_lost)
        show_status(self, _("Connected. Without a keyring, the token is kept only until Assay ends."), false);
    else
        show_status(self, _("Connected."), false);
}

static void start_listing(AssayFmeGroup *self, bool wants_repositories) {
    static const AssayJobKind kind = {list_names, on_listed, free_listing};
    AssayAccessToken *token = NULL;
    g_autoptr(GError) error = NULL;

    if (wants_repositories && !assay_fme_group_dup_token(self, &token, &error)) {
        show_status(self, error->message, true);
        return;
    }
    if (token)
        gtk_editable_set_text(self->token, ""); /* it is for this server, and not for one that is typed later */
    Listing *listing = g_new(Listing, 1);
    *listing = (Listing){assay_integration_new(), token, wants_repositories};
    assay_fme_group_store(self, listing->integration);
    assay_job_start(&self->listing, self, &kind, listing);
    show_status(self, _("Asking the server…"), false);
}

static void on_connect(AssayFmeGroup *self) {
    start_listing(self, true);
}

static void on_server_changed(AssayFmeGroup *self) {
    self->is_connected = false;
    assay_job_abandon(&self->listing);
    show_status(self, _("Connect to fill the lists below."), false);
    notify(self);
}

static void on_repository_chosen(AssayFmeGroup *self) {
    if (self->is_filling)
        return;
    fill_list(self, self->workspace, NULL, NULL);
    if (self->is_connected)
        start_listing(self, false);
}

void assay_fme_group_load(AssayFmeGroup *self, const AssayIntegration *integration) {
    gtk_editable_set_text(self->server, assay_text(integration->server).data);
    gtk_editable_set_text(self->connection, assay_fme_connection(integration));
    adw_combo_row_set_selected(self->api, integration->api);
    fill_list(self, self->repository, NULL, integration->repository);
    fill_list(self, self->workspace, NULL, integration->workspace);
    on_server_changed(self);
}

void assay_fme_group_store(AssayFmeGroup *self, AssayIntegration *integration) {
    assay_set_typed_text(&integration->server, gtk_editable_get_text(self->server));
    assay_set_typed_text(&integration->connection, gtk_editable_get_text(self->connection));
    if (g_strcmp0(integration->connection, ASSAY_FME_DEFAULT_CONNECTION) == 0)
        g_clear_pointer(&integration->connection, g_free);
    assay_set_string(&integration->repository, chosen_in(self->repository));
    assay_set_string(&integration->workspace, chosen_in(self->workspace));
    integration->api = (AssayFmeApi)adw_combo_row_get_selected(self->api);
}

bool assay_fme_group_dup_token(AssayFmeGroup *self, AssayAccessToken **token, GError **error) {
    const char *secret = gtk_editable_get_text(self->token);
    g_autofree char *server = g_strstrip(g_strdup(gtk_editable_get_text(self->server)));

    return !*secret || (*token = assay_access_token_new(server, ASSAY_FME_SCHEME, secret, error)) != NULL;
}

static void dispose(GObject *object) {
    AssayFmeGroup *self = ASSAY_FME_GROUP(object);

    self->is_filling = true;
    assay_job_abandon(&self->listing);
    G_OBJECT_CLASS(assay_fme_group_parent_class)->dispose(object);
}

static void assay_fme_group_class_init(AssayFmeGroupClass *klass) {
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dispose;
    changed_signal =
        g_signal_new("changed", ASSAY_TYPE_FME_GROUP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/assay/Assay/integrations/assay-fme-group.ui");
    gtk_widget_class_bind_template_child(widget_class, AssayFmeGroup, server);
    gtk_widget_class_bind_template_child(widget_class, AssayFmeGroup, token);
    gtk_widget_class_bind_template_child(widget_class, AssayFmeGroup, api);
    gtk_widget_class_bind_template_child(widget_class, AssayFmeGroup, repository);
    gtk_widget_class_bind_template_child(widget_class, AssayFmeGroup, workspace);
    gtk_widget_class_bind_template_child(widget_class, AssayFmeGroup, connection);
    gtk_widget_class_bind_template_child(widget_class, AssayFmeGroup, spinner);
    gtk_widget_class_bind_template_child(widget_class, AssayFmeGroup, status);
    gtk_widget_class_bind_template_callback(widget_class, on_connect);
    gtk_widget_class_bind_template_callback(widget_class, notify);
    gtk_widget_class_bind_template_callback(widget_class, on_server_changed);
    gtk_widget_class_bind_template_callback(widget_class, on_repository_chosen);
}

static void assay_fme_group_init(AssayFmeGroup *self) {
    g_autoptr(GtkExpression) name = gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string");

    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drop_down_set_expression(self->repository, name);
    gtk_drop_down_set_expression(self->workspace, name);
}
