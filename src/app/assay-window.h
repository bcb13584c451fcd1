/* The frame around the pages. Each feature folder has an assay_*_attach(), which gives the window its
 * page and its commands. */
#pragma once

#include "app/assay-document.h"

#define ASSAY_TYPE_WINDOW (assay_window_get_type())
G_DECLARE_FINAL_TYPE(AssayWindow, assay_window, ASSAY, WINDOW, AdwApplicationWindow)

/* The sidebar of tables stands beside Schema and Data. */
typedef enum { ASSAY_PAGE_SCHEMA, ASSAY_PAGE_RULES, ASSAY_PAGE_DATA, ASSAY_PAGE_RESULTS, ASSAY_N_PAGES } AssayPage;

AssayWindow *assay_window_new(GtkApplication *application);

/* The window that a widget is in, or that the widget's dialog belongs to. */
AssayWindow *assay_window_of(GtkWidget *widget);

AssayDocument *assay_window_get_document(AssayWindow *self);

/* The document of that window. */
AssayDocument *assay_document_of(void *widget);

void assay_window_set_page(AssayWindow *self, AssayPage page, GtkWidget *widget);
GtkWidget *assay_window_get_page(AssayWindow *self, AssayPage page);
void assay_window_show_page(AssayWindow *self, AssayPage page);

/* A number on the page's tab, such as that of invalid rules; 0 for none. */
void assay_window_set_page_badge(AssayWindow *self, AssayPage page, unsigned number);

/* What the sidebar says beside a table while Data shows, such as "1,204", with a style class such as
 * "error". Either may be NULL. */
void assay_window_set_table_note(AssayWindow *self, AssayId table, const char *text, const char *style);

/* assay-window-commands.c */

typedef enum {
    ASSAY_MENU_NONE,
    ASSAY_MENU_OPEN,    /* New, Open */
    ASSAY_MENU_SAVE,    /* Save, Save As */
    ASSAY_MENU_IMPORT,  /* the Import submenu */
    ASSAY_MENU_EXPORT,  /* the Export submenu */
    ASSAY_MENU_PROJECT, /* settings and tools */
    ASSAY_MENU_HELP,
    ASSAY_N_MENUS,
} AssayMenu;

typedef enum { ASSAY_NEEDS_PROJECT, ASSAY_NEEDS_EDITABLE, ASSAY_NEEDS_NOTHING } AssayNeed;

/* The action win.NAME. The window has buttons for "validate" and "new-from-data". */
typedef struct { // NOLINT(clang-analyzer-optin.performance.Padding): the order is for reading
    const char *name;
    void (*activate)(void *owner);
    const char *label; /* marked with N_(), for the menu and the list of shortcuts */
    AssayMenu menu;
    const char *keys; /* "F5 <Control>r"; may be NULL */
    AssayNeed needs;
} AssayCommand;

/* The commands are static. `group` heads them in the list of shortcuts. */
void assay_window_add_commands(AssayWindow *self, const char *group, const AssayCommand *commands, size_t n_commands,
                               void *owner);

/* A command works while it is enabled, as at first, and has what it needs. */
void assay_window_enable_command(AssayWindow *self, const char *name, bool enabled);

/* Lists keys that a widget handles itself. */
void assay_window_list_shortcut(AssayWindow *self, const char *group, const char *title, const char *keys);

typedef void (*AssayWindowFunc)(AssayWindow *window, void *data);

/* What the window asks of the Data page, which is the first argument. */
typedef struct {
    /* Files and folders from the command line, a drop or Open. A project is open by then. */
    void (*receive_files)(void *page, const char *const *paths);

    /* The window is about to close or to load the project again. Calls `proceed` at once, or when the
     * user has dealt with unsaved edits, or never. */
    void (*confirm_leave)(void *page, void (*proceed)(AssayWindow *window));

    /* While Data shows and these give a title, Undo and Redo go to the page rather than the project. */
    const char *(*undo_title)(void *page);
    const char *(*redo_title)(void *page);
    void (*undo)(void *page);
    void (*redo)(void *page);

    /* Save asks this first. True means that it took the command for edits to the data. */
    bool (*save)(void *page);

    /* The project is about to be replaced by its draft. Gives the data files, whose edits come back with them. */
    GStrv (*set_aside)(void *page);

    /* As assay_window_freshen_data(). */
    void (*freshen)(void *page, AssayWindowFunc proceed, void *data, GDestroyNotify free_data);
} AssayDataHooks;

/* The hooks are static. Call the second whenever their titles change. */
void assay_window_set_data_hooks(AssayWindow *self, const AssayDataHooks *hooks);
void assay_window_update_commands(AssayWindow *self);

/* How a workbook's cells are spelt depends on the fields' types. This reads such files again if those have changed,
 * and then proceeds, which takes over `data`. Otherwise that is freed, unless `free_data` is NULL. */
void assay_window_freshen_data(AssayWindow *self, AssayWindowFunc proceed, void *data, GDestroyNotify free_data);

/* assay-window-open.c. A window that has a project leaves another to a new window. */

/* Projects and data, in any order. */
void assay_window_open(AssayWindow *self, const char *const *paths);

/* Shows a project that is in no file yet, with its data files, which may be NULL. Returns its window. */
AssayWindow *assay_window_open_unsaved(AssayWindow *self, const AssayProject *project, const char *const *data);

/* assay-window-drafts.c. Asks about the unsaved work that a crash left behind, if there is any. */
void assay_window_offer_drafts(AssayWindow *self);
