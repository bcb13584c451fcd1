/* A project as its SQL rules see it. */
#pragma once

#include "lang/sql/query.h"
#include "model/references.h"

/* Its tables are in the project's order, and it borrows their names. With no `references`, links are text. */
AssayCatalog *assay_catalog_new(const AssayProject *project, AssayReferences *references);

/* With the names of the fields in small letters, to rename SQL to. */
AssayCatalog *assay_catalog_new_lowered(const AssayProject *project);

void assay_catalog_free(AssayCatalog *catalog);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayCatalog, assay_catalog_free)
