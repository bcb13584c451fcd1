/* File choosers and message dialogs. All text is plain, not markup. `parent` is any widget in a
 * window; callbacks get it back, and are not called once it is gone. `data` is freed in any case. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

#include "exchange/losses.h"

typedef struct {
    GtkFileChooserAction action; /* opens by default */
    const char *title;
    const char *kind;     /* of the files shown, such as "CSV Files" */
    const char *suffixes; /* "csv tsv"; NULL shows all files */
    const char *name;     /* proposed for saving */
    const char *folder;   /* to start in; by default the project's */
    bool several;
} AssayFileRequest;

/* Called only if something was chosen. */
typedef void (*AssayChosenFunc)(void *parent, const char *const *paths, void *data);

void assay_choose_files(void *parent, const AssayFileRequest *request, AssayChosenFunc chosen, void *data,
                        GDestroyNotify free_data);

typedef struct {
    const char *label;
    AdwResponseAppearance appearance;
} AssayAnswer;

typedef struct {
    const char *heading;
    const char *body;
    const char *const *lines; /* a list under the body, which scrolls if it is long; may be NULL */
    GtkWidget *extra;         /* or a widget there */
    AssayAnswer answers[3];   /* Cancel is added before them */
    const char *cancel_label; /* in place of "Cancel" */
} AssayQuestion;

/* Called with the place of the answer, and not at all for Cancel. It may destroy the parent. */
typedef void (*AssayAnsweredFunc)(void *parent, unsigned answer, void *data);

void assay_ask(void *parent, const AssayQuestion *question, AssayAnsweredFunc answered, void *data,
               GDestroyNotify free_data);

/* A message with a Close button, such as why something failed. */
void assay_tell(void *parent, const char *heading, const char *body);

/* Closes a dialog if the user gives up what was typed into it. */
void assay_confirm_discard(void *dialog, const char *heading);

/* Lists the AssayLoss items of an import or export. */
void assay_show_losses(void *parent, const char *heading, const GArray *losses);

/* Shows a window as a modal dialog over the parent's, to be closed by Escape. It ends when that window
 * gets another project, of which it knows nothing. */
void assay_present_dialog(void *dialog, void *parent);

/* A file without a path gives its address, which fails to open with a message that shows it. */
char *assay_file_dup_path(GFile *file);
