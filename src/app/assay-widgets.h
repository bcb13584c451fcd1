/* Small things that pages and dialogs share. All text is plain, not markup. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

#define ASSAY_STYLES(...) "css-classes", ((const char *[]){__VA_ARGS__, NULL})

/* Gives a control its accessible name. Setting a button's label afterwards undoes it. */
void assay_name_control(void *widget, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* GTK 4.22 gives menu items no name, and calls a drop-down by its value. This mends both, for the whole program. */
void assay_mend_stock_names(void);

/* A flat one, whose title is its tooltip and its name. */
GtkWidget *assay_icon_button_new(const char *icon, const char *title);

/* One that starts at the left and wraps. The style class may be NULL. */
GtkWidget *assay_text_label_new(const char *text, const char *style);

/* The label is hidden while it has no text. */
void assay_label_show(GtkLabel *label, const char *text);

void assay_box_empty(GtkBox *box);
void assay_list_box_empty(GtkListBox *list);
void assay_set_style(void *widget, const char *style, bool is_on);
char *assay_text_view_dup_text(void *view);

/* Keys such as "<Control>z|F2" activate the action, unless the focus inside the widget has a use for them. */
void assay_bind_keys(void *widget, const char *triggers, const char *action);

/* The subtitle may be NULL. The second takes its own reference to the items. */
AdwActionRow *assay_plain_row_new(const char *title, const char *subtitle);
AdwComboRow *assay_combo_row_new(const char *title, const char *subtitle, GtkStringList *items);

/* A text as a menu shows it: short, and without a mnemonic. */
char *assay_menu_label(const char *text);

/* Widgets side by side, ended by NULL. Unlike a box, it is quick to lay out with text that wraps. */
GtkWidget *assay_strip_new(GtkWidget *const *widgets);

/* Takes over the toast. It replaces the one before, unless that offers a button. */
void assay_show_toast(AdwToastOverlay *overlay, AdwToast *toast);
