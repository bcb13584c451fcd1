/* What the commands of assay-cli share. */
#pragma once

#include "base/error.h"
#include "base/workers.h"
#include "report/report.h"

typedef enum {
    ASSAY_EXIT_READY = 0,
    ASSAY_EXIT_BLOCKED = 1,
    ASSAY_EXIT_ERROR = 2,
    ASSAY_EXIT_INCOMPLETE = 3,
} AssayExit;

/* A command gets its own name and its arguments. With an error, what it returns does not count. */
typedef AssayExit AssayCommand(GStrv *arguments, GError **error);

AssayCommand assay_cli_validate, assay_cli_check, assay_cli_read, assay_cli_query, assay_cli_rules, assay_cli_suggest,
    assay_cli_import, assay_cli_export, assay_cli_copy_rules, assay_cli_integration;

/* The texts of a command's --help, to be translated. */
typedef struct {
    const char *operands;
    const char *summary;
    const char *details;
    unsigned fewest_operands;
    unsigned most_operands;
} AssayUsage;

/* Takes the options out of the arguments, and counts the rest. --help prints and exits. */
bool assay_cli_parse(GStrv *arguments, const AssayUsage *usage, const GOptionEntry *options, GError **error);

/* The options that several commands have. */
GOptionEntry assay_cli_encoding_option(char **encoding);
GOptionEntry assay_cli_format_option(char **format);
GOptionEntry assay_cli_set_option(GStrv *settings);

/* Reads --format; NULL is text. */
bool assay_cli_wants_json(const char *format, bool *wants_json, GError **error);

AssayExit assay_cli_exit_for(AssayVerdict verdict);

/* Whether standard output is a terminal that wants colour. */
bool assay_cli_has_colour(void);

bool assay_cli_print(const char *text, GError **error);
AssayExit assay_cli_print_report(const AssayReport *report, bool as_json, GError **error);

/* A line that is free of control characters, whatever the files held. */
void assay_cli_add_line(GString *report, int indent, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Such a line on standard error. */
void assay_cli_remark(const char *text);
void assay_cli_remark_all(const GPtrArray *texts);

/* keys.c. Puts a server's key, from standard input, in the keyring, or else takes it out. */
AssayExit assay_cli_keep_key(const char *url, const char *scheme, bool keeps, GError **error);

/* progress-bar.c. While it runs, Ctrl+C cancels the job; on a terminal, a slow job shows a bar. */
typedef struct AssayProgressBar AssayProgressBar;

AssayProgressBar *assay_progress_bar_start(const char *label);
AssayProgress *assay_progress_bar_progress(AssayProgressBar *bar);
void assay_progress_bar_stop(AssayProgressBar *bar);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayProgressBar, assay_progress_bar_stop)
