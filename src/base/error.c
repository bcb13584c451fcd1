#include "base/error.h"

#include <locale.h>

#include "config.h"

bool assay_advises_for_app;

GQuark assay_error_quark(void) {
    return g_quark_from_static_string("assay-error");
}

void assay_set_error(GError **error, AssayError code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(ASSAY_ERROR, (int)code, format, arguments));
    va_end(arguments);
}

void assay_init_locale(void) {
    const char *catalogues = g_getenv("TEXTDOMAINDIR"); /* for a program that is not installed */

    setlocale(LC_ALL, "");
    setlocale(LC_NUMERIC, "C"); /* libraries print numbers into files, as libxlsxwriter does the widths of columns */
    bindtextdomain(GETTEXT_PACKAGE, catalogues ? catalogues : ASSAY_LOCALE_DIR);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}
