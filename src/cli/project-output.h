/* What the commands that write a project share. */
#pragma once

#include "model/project.h"

/* Refuses the path of an input, a FILE or TABLE=FILE, and of any other file that is no project. */
bool assay_cli_check_project_output(const char *path, const char *const *inputs, GError **error);

/* Finishes the draft. If it has no name, it takes the file's. */
bool assay_cli_save_project(AssayProject *draft, const char *path, GError **error);

void assay_cli_add_losses(GString *report, const GArray *losses);
void assay_cli_add_saved_line(GString *report, const AssayProject *project, const char *path);
