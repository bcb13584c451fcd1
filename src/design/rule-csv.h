/* The QC list as a file to download. */
#pragma once

#include "model/project.h"

/* Checks the rules, and gives Reportnet's twelve columns. */
char *assay_qc_csv(const AssayProject *project);
bool assay_qc_csv_save(const AssayProject *project, const char *path, GError **error);
