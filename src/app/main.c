#include "app/assay-application.h"
#include "base/error.h"

int main(int argc, char **argv) {
    assay_init_locale();
    assay_advises_for_app = true;
    gtk_disable_setlocale();

    g_autoptr(AssayApplication) application = assay_application_new();
    return g_application_run(G_APPLICATION(application), argc, argv);
}
