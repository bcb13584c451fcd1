/* The Data page. */
#pragma once

#include "app/assay-window.h"
#include "app/data/assay-session.h"

#define ASSAY_TYPE_DATA_PAGE (assay_data_page_get_type())
G_DECLARE_FINAL_TYPE(AssayDataPage, assay_data_page, ASSAY, DATA_PAGE, AdwBin)

/* Gives the window the page and its commands. */
void assay_data_attach(AssayWindow *window);

AssaySession *assay_data_get_session(AssayWindow *window);

/* The Import Data and Export Data menus, to append sections to. */
GMenu *assay_data_get_import_menu(AssayWindow *window);
GMenu *assay_data_get_export_menu(AssayWindow *window);

/* Sees opened and dropped files first, and returns those that are left for the page. */
typedef GStrv (*AssayTakeFilesFunc)(AssayWindow *window, const char *const *paths);
void assay_data_set_file_taker(AssayWindow *window, AssayTakeFilesFunc take_files);

/* Loads files and folders into a table or, with 0, into those that their names and headers tell. */
void assay_data_receive(AssayWindow *window, const char *const *paths, AssayId table);

/* Reads the files that have changed on disk again. False if there are none. */
bool assay_data_reload(AssayWindow *window);

/* The results for the data and rules as they are, borrowed; or NULL, after telling the user why there are none. */
AssayResults *assay_data_require_results(AssayWindow *window);

/* The same, if their verdict is `ready`. */
AssayResults *assay_data_require_ready(AssayWindow *window);

/* For just before those results are written: the data may have changed while dialogs were open. */
bool assay_data_require_unchanged(AssayWindow *window, const AssayResults *results);

/* Shows a table at its first finding that passes the filter, and with `hides_others` only such rows. */
void assay_data_show_findings(AssayWindow *window, AssayId table, AssayFilter filter, bool hides_others);
