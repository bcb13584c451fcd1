#pragma once

#include <glib.h>
#include <glib/gi18n-lib.h>
#include <stdbool.h>

#define ASSAY_ERROR (assay_error_quark())

typedef enum {
    ASSAY_ERROR_PROJECT,   /* the project file or an edit breaks the format's rules */
    ASSAY_ERROR_RULE,      /* a rule is invalid */
    ASSAY_ERROR_PARAMETER, /* a parameter is unknown, unset or ill-typed */
    ASSAY_ERROR_DELIVERY,  /* files and tables do not pair up */
    ASSAY_ERROR_READ,
    ASSAY_ERROR_ENCODING,
    ASSAY_ERROR_LIMIT,
    ASSAY_ERROR_WRITE,
} AssayError;

GQuark assay_error_quark(void);

void assay_set_error(GError **error, AssayError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Sets the error and is false, for `return ASSAY_FAIL(…)`. */
#define ASSAY_FAIL(error, code, ...) (assay_set_error(error, code, __VA_ARGS__), false)

/* Takes the user's locale, but for numbers, and finds the translations. Programs call it first. */
void assay_init_locale(void);

/* Advice names a command-line option, or in the app the place to click. The app sets this before any thread starts. */
extern bool assay_advises_for_app;
#define ASSAY_ADVICE(for_command_line, for_app) (assay_advises_for_app ? (for_app) : (for_command_line))
