#pragma once

#include "app/assay-job.h"
#include "app/data/assay-find-bar.h"
#include "app/data/assay-notes-pane.h"
#include "app/data/assay-table-view.h"

struct _AssayTableView {
    AdwBin parent_instance;
    AssayGrid *grid;
    AssayFindBar *find_bar;
    AssayNotesPane *notes;
    GtkMenuButton *filter_button;
    GtkLabel *filter_label;
    GtkLabel *row_count;
    GtkWidget *sorting_spinner;
    GtkWidget *save_button;
    GtkMenuButton *go_button;
    GtkEditable *go_entry;
    GMenuModel *cell_menu;

    AssaySession *session;
    GSimpleAction *filter_action;
    AssayTableData *data;
    AssayMarks *marks;
    AssayFilter filter;
    AssaySorting sorting;
    bool is_sorted;
    AssayRowOrder *base; /* as filtered and sorted; edits since then leave it as it is */
    AssayJob *ordering;
    AssayJob *repeating;
    AdwToast *repeat_offer;
};

/* Takes off the filter if it hides the record. */
void assay_table_view_go_to(AssayTableView *self, AssayRecord record, size_t column);

/* assay-table-view-edit.c */
void assay_table_view_install_edits(GtkWidgetClass *widget_class);
void assay_table_view_init_edits(AssayTableView *self);
void assay_table_view_update_edits(AssayTableView *self);

/* Lets a half-typed cell outlast a crash. */
void assay_table_view_keep_typing(AssayTableView *self);

/* assay-table-view-repeat.c. The offer is withdrawn when other data show. */
void assay_table_view_offer_repeat(AssayTableView *self, AssayRecord record, size_t column, const char *from,
                                   const char *to);
void assay_table_view_withdraw_repeat(AssayTableView *self);
