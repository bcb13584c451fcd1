/* What deleting a table, a field or a parameter would do to the rest of a project. */
#pragma once

#include "model/project.h"

/* Each list holds texts to show, such as "QC3: Depth is positive" or "samples › site". */
typedef struct {
    GPtrArray *own_rules;   /* manual ones, which would go with it */
    GPtrArray *other_rules; /* they name it, and would stay */
    GPtrArray *links;
} AssayDependents;

/* Without fields, those of the whole table. */
AssayDependents assay_find_dependents(const AssayProject *project, AssayId table, const AssayId *fields,
                                      size_t n_fields);
AssayDependents assay_find_parameter_dependents(const AssayProject *project, AssayId parameter);

void assay_dependents_clear(AssayDependents *dependents);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayDependents, assay_dependents_clear)
