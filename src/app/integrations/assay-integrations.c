#include "app/integrations/assay-integrations.h"

#include "app/assay-dialogs.h"
#include "app/assay-widgets.h"
#include "app/data/assay-data-page.h"
#include "app/integrations/assay-integrations-dialog.h"
#include "app/integrations/assay-transfer.h"
#include "base/error.h"

#define STATE_KEY "assay-integrations"

typedef struct {
    GMenu *sections[ASSAY_N_OPERATIONS];
    GPtrArray *scratches; /* the Data page may read from them for as long as the window lasts */
} State;

static void free_state(void *data) {
    State *state = data;

    for (AssayOperation operation = 0; operation < ASSAY_N_OPERATIONS; operation++)
        g_object_unref(state->sections[operation]);
    g_ptr_array_unref(state->scratches);
    g_free(state);
}

static State *state_of(AssayWindow *window) {
    return g_object_get_data(G_OBJECT(window), STATE_KEY);
}

static const AssayProject *project_of(AssayWindow *window) {
    return assay_document_get_project(assay_window_get_document(window));
}

static GMenuItem *new_item(const AssayIntegration *integration) {
    g_autofree char *extensions = assay_integration_list_extensions(integration);
    g_autofree char *text = extensions ? g_strdup_printf("%s (%s)…", integration->name, extensions) : NULL;
    g_autofree char *label = assay_menu_label(text ? text : integration->name);
    GMenuItem *item = g_menu_item_new(label, NULL);

    g_menu_item_set_action_and_target(item, "win.run-integration", "u", integration->item.id);
    return item;
}

static void fill_menus(AssayWindow *window) {
    const State *state = state_of(window);
    const AssayProject *project = project_of(window);

    for (AssayOperation operation = 0; operation < ASSAY_N_OPERATIONS; operation++)
        g_menu_remove_all(state->sections[operation]);
    for (guint i = 0; i < project->integrations->len; i++) {
        g_autoptr(GMenuItem) item = new_item(assay_project_integration(project, i));
        g_menu_append_item(state->sections[assay_project_integration(project, i)->operation], item);
    }
}

static void add_sections(AssayWindow *window, State *state) {
    GMenu *imports = assay_data_get_import_menu(window);
    GMenu *exports = assay_data_get_export_menu(window);
    GMenu **sections = state->sections;

    for (AssayOperation operation = 0; operation < ASSAY_N_OPERATIONS; operation++)
        sections[operation] = g_menu_new();
    g_menu_insert_section(imports, 1, _("Through an Integration"), G_MENU_MODEL(sections[ASSAY_OPERATION_IMPORT]));
    g_menu_insert_section(imports, 2, _("From Another System"),
                          G_MENU_MODEL(sections[ASSAY_OPERATION_IMPORT_FROM_OTHER_SYSTEM]));
    g_menu_append_section(exports, _("Through an Integration"), G_MENU_MODEL(sections[ASSAY_OPERATION_EXPORT]));
    g_menu_append_section(exports, NULL, G_MENU_MODEL(sections[ASSAY_OPERATION_EXPORT_EU_DATASET]));
}

static void pass_on(AssayWindow *window, const char *path) {
    assay_data_receive(window, (const char *[]){path, NULL}, 0);
}

void assay_integrations_deliver(AssayWindow *window, const char *path, AssayScratch *scratch) {
    g_ptr_array_add(state_of(window)->scratches, scratch);
    pass_on(window, path);
}

/* A file, and the imports that are for its kind. */
typedef struct {
    char *path;
    GPtrArray *imports;
    GtkDropDown *choice;
} Offer;

static void free_offer(void *data) {
    Offer *offer = data;

    g_free(offer->path);
    g_ptr_array_unref(offer->imports);
    g_object_unref(offer->choice);
    g_free(offer);
}

static void on_offer_answered(void *window, G_GNUC_UNUSED unsigned answer, void *data) {
    const Offer *offer = data;
    const guint place = gtk_drop_down_get_selected(offer->choice);

    if (place < offer->imports->len)
        assay_transfer_start(window, offer->imports->pdata[place], offer->path);
    else
        pass_on(window, offer->path);
}

static void offer_imports(AssayWindow *window, const char *path, GPtrArray *imports) {
    GtkStringList *names = gtk_string_list_new(NULL);
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *heading = g_strdup_printf(_("Import “%s”"), name);
    Offer *offer = g_new(Offer, 1);

    for (guint i = 0; i < imports->len; i++)
        gtk_string_list_append(names, ((const AssayIntegration *)imports->pdata[i])->name);
    gtk_string_list_append(names, _("None: read the file as it is"));
    *offer = (Offer){g_strdup(path), g_ptr_array_ref(imports),
                     GTK_DROP_DOWN(g_object_ref_sink(gtk_drop_down_new(G_LIST_MODEL(names), NULL)))};
    assay_name_control(offer->choice, "%s", _("Integration"));
    assay_ask(window,
              &(AssayQuestion){heading, _("Which of the project’s integrations should convert this file?"),
                               .extra = GTK_WIDGET(offer->choice), .answers = {{_("_Import"), ADW_RESPONSE_SUGGESTED}}},
              on_offer_answered, offer, free_offer);
}

/* Files that an import is for go through it. Returns the others. */
static GStrv take_files(AssayWindow *window, const char *const *paths) {
    g_autoptr(GStrvBuilder) others = g_strv_builder_new();

    for (; *paths; paths++) {
        g_autoptr(GPtrArray) imports = assay_project_find_imports(project_of(window), *paths);
        if (imports->len == 0)
            g_strv_builder_add(others, *paths);
        else
            offer_imports(window, *paths, imports);
    }
    return g_strv_builder_end(others);
}

static void run(AssayWindow *window, GVariant *id) {
    const AssayItem *found = assay_items_find(project_of(window)->integrations, g_variant_get_uint32(id), NULL);

    if (found)
        assay_transfer_start(window, (const AssayIntegration *)found, NULL);
}

/* A closed window may never be finalized. */
static void remove_scratches(AssayWindow *window) {
    g_ptr_array_set_size(state_of(window)->scratches, 0);
}

static void show_dialog(void *window) {
    assay_integrations_dialog_show(window);
}

void assay_integrations_attach(AssayWindow *window) {
    static const AssayCommand commands[] = {
        {"integrations", show_dialog, N_("External _Integrations"), ASSAY_MENU_PROJECT},
    };
    g_autoptr(GSimpleAction) action = g_simple_action_new("run-integration", G_VARIANT_TYPE_UINT32);
    State *state = g_new(State, 1);

    state->scratches = g_ptr_array_new_with_free_func((GDestroyNotify)assay_scratch_free);
    add_sections(window, state);
    assay_data_set_file_taker(window, take_files);
    g_object_set_data_full(G_OBJECT(window), STATE_KEY, state, free_state);
    g_signal_connect_object(action, "activate", G_CALLBACK(run), window, G_CONNECT_SWAPPED);
    g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(action));
    assay_window_add_commands(window, _("Project"), commands, G_N_ELEMENTS(commands), window);
    g_signal_connect_object(assay_window_get_document(window), "changed", G_CALLBACK(fill_menus), window,
                            G_CONNECT_SWAPPED);
    g_signal_connect(window, "unrealize", G_CALLBACK(remove_scratches), NULL);
}
