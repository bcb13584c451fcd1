/* A window's external integrations: their dialog, their items in menus, and what their imports have made. */
#pragma once

#include "app/assay-window.h"
#include "exchange/integrations/scratch.h"

/* Gives the window its commands, and the Data page's menus their items. */
void assay_integrations_attach(AssayWindow *window);

/* Loads what an import has made, and takes over the folder that it is in. */
void assay_integrations_deliver(AssayWindow *window, const char *path, AssayScratch *scratch);
