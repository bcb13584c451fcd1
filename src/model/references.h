/* Follows links, within a project and into others. */
#pragma once

#include "lang/expr.h"
#include "model/project.h"

typedef struct {
    const AssayProject *project;
    const AssayTable *table;
    size_t place; /* of the field */
} AssayFieldRef;

static inline const AssayField *assay_field_ref_get(AssayFieldRef ref) {
    return assay_table_field(ref.table, ref.place);
}

/* Keeps the projects that external links name, each read once. */
typedef struct AssayReferences AssayReferences;

AssayReferences *assay_references_new(void);
void assay_references_free(AssayReferences *references);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayReferences, assay_references_free)

/* The parent field of a link. */
bool assay_references_follow(AssayReferences *references, AssayFieldRef link, AssayFieldRef *parent, GError **error);

/* The field whose type one value of this field has: the end of a chain of links, else the field itself. */
const AssayField *assay_references_type_giver(AssayReferences *references, AssayFieldRef field);

/* The same for a whole cell, so a link with several values gives its own type, which is text. */
const AssayField *assay_references_cell_type_giver(AssayReferences *references, AssayFieldRef field);

/* What the conditions of a table may name; without a table, the parameters alone. With no
 * `references`, links are text. The scope borrows its names from the project. */
AssayScope *assay_scope_new(const AssayProject *project, const AssayTable *table, AssayReferences *references);
void assay_scope_free(AssayScope *scope);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayScope, assay_scope_free)

/* outside-files.c. The files outside the project's folder that a run would read, as absolute paths with symbolic links
 * followed. None of them is opened, so what they in turn refer to is not listed. */
GPtrArray *assay_project_list_outside_files(const AssayProject *project);
