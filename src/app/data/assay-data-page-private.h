#pragma once

#include "app/data/assay-data-page.h"
#include "app/data/assay-table-view.h"
#include "workspace/intake.h"

struct _AssayDataPage {
    AdwBin parent_instance;
    GtkLabel *title;
    GtkLabel *subtitle;
    GtkWidget *notices_button;
    GtkLabel *notices;
    GtkWidget *options_button;
    GtkWidget *parameters_button;
    GtkWidget *verdict_button;
    GtkLabel *verdict;
    GtkWidget *banner;
    GtkLabel *banner_text;
    GtkButton *banner_button;
    GtkStack *stack;
    AdwStatusPage *status;
    GtkWidget *status_open;
    GtkWidget *status_files;
    GtkWidget *status_type;
    GtkWidget *status_empty;
    GtkWidget *status_options;
    AssayTableView *view;
    GMenu *import_menu;
    GMenu *export_menu;

    AssayWindow *window;
    AssayDocument *document;
    AssaySession *session;
    AssayTakeFilesFunc take_files;
    AssayId typed_table; /* whose empty grid the user has asked for */
    bool is_asking_for_parameters;
    guint ticker;

    /* Where the edits were last saved, and the table if that is a copy of just one. */
    char *copy_path;
    char *copy_stamp;
    AssayId copy_table;
};

static inline AssayWorkspace *assay_data_page_workspace(AssayDataPage *self) {
    return assay_session_get_workspace(self->session);
}

/* The selected table's; NULL if there is none, or they are being read. */
const AssayTableData *assay_data_page_get_data(AssayDataPage *self);

/* assay-data-page-state.c. Brings the page, its commands and the sidebar's notes up to date. */
void assay_data_page_update(AssayDataPage *self);

/* assay-data-page-files.c */
void assay_data_page_add_file_commands(AssayDataPage *self);

/* assay-data-page-intake.c. Takes over the intake, runs it and applies it. */
void assay_data_page_take_in(AssayDataPage *self, AssayIntake *intake);

/* As assay_window_freshen_data(). */
void assay_data_page_freshen(void *page, AssayWindowFunc proceed, void *data, GDestroyNotify free_data);

/* assay-data-page-save.c */

typedef void (*AssayProceedFunc)(AssayDataPage *self, void *data);

/* Offers to save the edits, and proceeds once they are saved or given up. */
void assay_data_page_confirm_loss(AssayDataPage *self, AssayProceedFunc proceed, void *data, GDestroyNotify free_data);
void assay_data_page_save_edits(AssayDataPage *self, bool asks_where);

/* Dialogs, each in a file of its name. */
void assay_present_files_dialog(AssayDataPage *page);
void assay_present_reading_dialog(AssayDataPage *page);
void assay_present_parameters_dialog(AssayDataPage *page);
