#include "app/assay-widgets.h"
#include "app/assay-window-private.h"
#include "base/error.h"

typedef struct {
    const AssayCommand *command;
    AssayDocument *document;
    void *owner;
    GSimpleAction *action;
    bool enabled;
} Entry;

static void free_entry(void *data) {
    Entry *entry = data;

    g_signal_handlers_disconnect_by_data(entry->action, entry);
    g_object_unref(entry->action);
    g_free(entry);
}

static void clear_shortcut(void *data) {
    AssayShortcutEntry *shortcut = data;

    g_free(shortcut->group);
    g_free(shortcut->title);
    g_free(shortcut->keys);
}

static void activate(const Entry *entry) {
    assay_document_settle(entry->document);
    entry->command->activate(entry->owner);
}

static void update_entry(AssayWindow *self, const Entry *entry) {
    const AssayNeed needs = entry->command->needs;
    const bool is_met =
        needs == ASSAY_NEEDS_NOTHING ||
        (self->has_project && (needs == ASSAY_NEEDS_PROJECT || assay_document_is_editable(self->document)));

    g_simple_action_set_enabled(entry->action, entry->enabled && is_met);
}

void assay_window_enable_command(AssayWindow *self, const char *name, bool enabled) {
    for (guint i = 0; self->commands && i < self->commands->len; i++) {
        Entry *entry = self->commands->pdata[i];
        if (g_str_equal(entry->command->name, name)) {
            entry->enabled = enabled;
            update_entry(self, entry);
        }
    }
}

void assay_window_list_shortcut(AssayWindow *self, const char *group, const char *title, const char *keys) {
    const AssayShortcutEntry shortcut = {g_strdup(group), g_strdup(title), g_strdup(keys)};
    g_array_append_val(self->shortcuts, shortcut);
}

static void bind_keys(AssayWindow *self, const char *group, const AssayCommand *command, const char *action) {
    g_auto(GStrv) keys = g_strsplit(command->keys, " ", -1);
    g_autoptr(GString) title = g_string_new(_(command->label));

    gtk_application_set_accels_for_action(GTK_APPLICATION(g_application_get_default()), action,
                                          (const char *const *)keys);
    g_string_replace(title, "_", "", 1);
    g_string_replace(title, "…", "", 1);
    assay_window_list_shortcut(self, group, title->str, command->keys);
}

void assay_window_add_commands(AssayWindow *self, const char *group, const AssayCommand *commands, size_t n_commands,
                               void *owner) {
    for (const AssayCommand *command = commands; command < commands + n_commands; command++) {
        g_autofree char *action = g_strconcat("win.", command->name, NULL);
        Entry *entry = g_new(Entry, 1);

        *entry = (Entry){command, self->document, owner, g_simple_action_new(command->name, NULL), true};
        g_ptr_array_add(self->commands, entry);
        g_signal_connect_swapped(entry->action, "activate", G_CALLBACK(activate), entry);
        update_entry(self, entry);
        g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(entry->action));
        if (command->menu != ASSAY_MENU_NONE)
            g_menu_append(self->menus[command->menu], _(command->label), action);
        if (command->keys)
            bind_keys(self, group, command, action);
    }
}

/* The title of the Data page's own step, if that is the one to take. */
static const char *data_step_title(AssayWindow *self, bool is_redo) {
    const AssayDataHooks *hooks = self->data_hooks;

    if (!hooks || !assay_window_is_showing(self, ASSAY_PAGE_DATA))
        return NULL;
    return (is_redo ? hooks->redo_title : hooks->undo_title)(assay_window_get_page(self, ASSAY_PAGE_DATA));
}

static void undo(void *window) {
    AssayWindow *self = window;

    if (data_step_title(self, false))
        self->data_hooks->undo(assay_window_get_page(self, ASSAY_PAGE_DATA));
    else
        assay_document_undo(self->document);
    assay_window_update_commands(self);
}

static void redo(void *window) {
    AssayWindow *self = window;

    if (data_step_title(self, true))
        self->data_hooks->redo(assay_window_get_page(self, ASSAY_PAGE_DATA));
    else
        assay_document_redo(self->document);
    assay_window_update_commands(self);
}

void assay_window_update_commands(AssayWindow *self) {
    if (!self->commands)
        return;

    const char *undone = data_step_title(self, false);
    const char *redone = data_step_title(self, true);
    undone = undone ? undone : assay_document_get_undo_title(self->document);
    redone = redone ? redone : assay_document_get_redo_title(self->document);

    /* Translators: %s is a step, such as "Rename Field". */
    g_autofree char *undo_tip = undone ? g_strdup_printf(_("Undo “%s”"), undone) : g_strdup(_("Undo"));
    g_autofree char *redo_tip = redone ? g_strdup_printf(_("Redo “%s”"), redone) : g_strdup(_("Redo"));
    gtk_widget_set_tooltip_text(self->undo_button, undo_tip);
    gtk_widget_set_tooltip_text(self->redo_button, redo_tip);
    assay_window_enable_command(self, "undo", undone != NULL);
    assay_window_enable_command(self, "redo", redone != NULL);
    for (guint i = 0; i < self->commands->len; i++)
        update_entry(self, self->commands->pdata[i]);
}

/* It waits for the first click, so that the window is up sooner. */
static void build_menu(GtkMenuButton *button, void *window) {
    AssayWindow *self = window;

    if (gtk_menu_button_get_menu_model(button))
        return;

    g_autoptr(GMenu) menu = g_menu_new();
    g_autoptr(GMenu) exchange = g_menu_new();
    g_autoptr(GMenu) styles = g_menu_new();

    g_menu_insert_submenu(self->menus[ASSAY_MENU_OPEN], 2, _("Open _Recent"), G_MENU_MODEL(self->recent_menu));
    g_menu_append_submenu(exchange, _("_Import"), G_MENU_MODEL(self->menus[ASSAY_MENU_IMPORT]));
    g_menu_append_submenu(exchange, _("_Export"), G_MENU_MODEL(self->menus[ASSAY_MENU_EXPORT]));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(self->menus[ASSAY_MENU_OPEN]));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(self->menus[ASSAY_MENU_SAVE]));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(exchange));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(self->menus[ASSAY_MENU_PROJECT]));
    g_menu_append(styles, _("Follow the _System"), "app.style::system");
    g_menu_append(styles, _("_Light"), "app.style::light");
    g_menu_append(styles, _("_Dark"), "app.style::dark");
    g_menu_prepend(self->menus[ASSAY_MENU_HELP], _("Keep _Messages Open"), "app.keep-messages");
    g_menu_prepend_submenu(self->menus[ASSAY_MENU_HELP], _("St_yle"), G_MENU_MODEL(styles));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(self->menus[ASSAY_MENU_HELP]));
    gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

/* The application's keys are caught before the focus sees them, but a text being typed has its own undo. */
static void bind_undo_keys(AssayWindow *self, const char *action, const char *title, const char *keys) {
    g_autofree char *triggers = g_strdelimit(g_strdup(keys), " ", '|');

    assay_bind_keys(self, triggers, action);
    assay_window_list_shortcut(self, _("General"), title, keys);
}

void assay_window_init_commands(AssayWindow *self) {
    static const AssayCommand commands[] = {{"undo", undo}, {"redo", redo}};

    self->commands = g_ptr_array_new_with_free_func(free_entry);
    self->shortcuts = g_array_new(FALSE, FALSE, sizeof(AssayShortcutEntry));
    g_array_set_clear_func(self->shortcuts, clear_shortcut);
    for (int m = 0; m < ASSAY_N_MENUS; m++)
        self->menus[m] = g_menu_new();
    self->recent_menu = g_menu_new();
    gtk_menu_button_set_create_popup_func(self->menu_button, build_menu, self, NULL);
    assay_window_add_commands(self, NULL, commands, G_N_ELEMENTS(commands), self);
    bind_undo_keys(self, "win.undo", _("Undo"), "<Control>z");
    bind_undo_keys(self, "win.redo", _("Redo"), "<Control><Shift>z <Control>y");
}

void assay_window_clear_commands(AssayWindow *self) {
    g_clear_pointer(&self->commands, g_ptr_array_unref);
    g_clear_pointer(&self->shortcuts, g_array_unref);
    g_clear_object(&self->recent_menu);
    for (int m = 0; m < ASSAY_N_MENUS; m++)
        g_clear_object(&self->menus[m]);
}
