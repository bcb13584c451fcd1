#pragma once

#include "app/assay-drafts.h"
#include "app/assay-job.h"
#include "app/assay-sidebar.h"
#include "app/assay-window.h"

#define ASSAY_SCHEMA_SUFFIXES "zip json csv xlsx yaml yml sql ddl sqlite sqlite3 db"

typedef struct {
    char *group;
    char *title;
    char *keys;
} AssayShortcutEntry;

struct _AssayWindow {
    AdwApplicationWindow parent_instance;
    AdwWindowTitle *window_title;
    GtkWidget *saving_sign;
    GtkWidget *switcher;
    GtkMenuButton *menu_button;
    GtkWidget *undo_button;
    GtkWidget *redo_button;
    AdwToastOverlay *toasts;
    GtkStack *stack;
    AssaySidebar *sidebar;
    AdwViewStack *pages;

    AssayDocument *document;
    bool has_project; /* otherwise the welcome page shows */
    const AssayDataHooks *data_hooks;

    GPtrArray *commands;
    GMenu *menus[ASSAY_N_MENUS];
    GMenu *recent_menu;
    GArray *shortcuts; /* AssayShortcutEntry */

    char *stamp;      /* of the file as it was opened or saved; NULL without one */
    char *seen_stamp; /* of the file as the user last heard of it */
    GFileMonitor *monitor;
    guint disk_timer;
    AssayJob *disk_check;
    AssayDraftFile *draft;
    guint draft_timer;

    AssayJob *saving;
    guint saving_timer;
    GQueue waiting_saves; /* one runs at a time, so that an older version never replaces a newer */
    bool closes_after_saving;
    bool may_close;
};

/* assay-window.c */
void assay_window_show_project(AssayWindow *self, const AssayProject *project, bool is_saved);
bool assay_window_is_showing(AssayWindow *self, AssayPage page);

/* assay-window-commands.c */
void assay_window_init_commands(AssayWindow *self);
void assay_window_clear_commands(AssayWindow *self);

/* assay-window-open.c */
AssayWindow *assay_window_find_free(AssayWindow *self);
void assay_window_reload(AssayWindow *self);

/* Without a project, it asks for one first. */
void assay_window_take_data(AssayWindow *self, GStrv paths);

typedef enum {
    ASSAY_IMPORT_AS_PROJECT,
    ASSAY_IMPORT_INTO_PROJECT,
    ASSAY_IMPORT_WHAT_FITS, /* a schema makes a project, rules go into the open one, and other files are data */
} AssayImportAim;

/* assay-window-exchange.c. Other tools' files. */
void assay_window_import(AssayWindow *self, const char *const *paths, AssayImportAim aim);

/* assay-window-watch.c. Watches the project's file, which had this stamp when it was read or written. */
void assay_window_follow_file(AssayWindow *self, const char *stamp);
void assay_window_clear_watching(AssayWindow *self);

/* Tells one content of a file from another; NULL if it cannot be read, or is too large for a project. */
char *assay_stamp_project_file(const char *path);

/* assay-window-drafts.c */
void assay_window_clear_drafts(AssayWindow *self);

/* assay-window-save.c. A write that has begun still ends, unheard. */
void assay_window_abandon_saving(AssayWindow *self);

/* Each sets up one of the window's files. */
void assay_window_attach_saving(AssayWindow *self);
void assay_window_attach_drafts(AssayWindow *self);
void assay_window_attach_watching(AssayWindow *self);
void assay_window_attach_exchange(AssayWindow *self);
void assay_window_attach_help(AssayWindow *self);
void assay_window_attach_opening(AssayWindow *self);
