#include "model/references.h"

#include "base/error.h"
#include "model/project-file.h"

/* Links that lead in a circle end here, as text. */
enum { LONGEST_CHAIN = 32 };

struct AssayReferences {
    GHashTable *projects; /* by absolute path, or by the address of their JSON if embedded */
};

AssayReferences *assay_references_new(void) {
    AssayReferences *references = g_new(AssayReferences, 1);
    references->projects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)assay_project_unref);
    return references;
}

void assay_references_free(AssayReferences *references) {
    g_hash_table_unref(references->projects);
    g_free(references);
}

static const AssayProject *open_project(AssayReferences *references, const AssayProject *from, const char *name,
                                        GError **error) {
    const json_t *embedded = json_object_get(from->embedded, name);
    g_autofree char *path = assay_project_resolve_path(from, name);
    g_autofree char *key =
        embedded ? g_strdup_printf("%p", (const void *)embedded) : g_canonicalize_filename(path, NULL);
    AssayProject *project = g_hash_table_lookup(references->projects, key);

    if (!project &&
        (project = embedded ? assay_project_open_embedded(from, name, error) : assay_project_load(path, error)))
        g_hash_table_insert(references->projects, g_steal_pointer(&key), project);
    return project;
}

bool assay_references_follow(AssayReferences *references, AssayFieldRef link, AssayFieldRef *parent, GError **error) {
    const AssayLink *target = assay_field_ref_get(link)->link;

    if (!target)
        return ASSAY_FAIL(error, ASSAY_ERROR_RULE, _("The field does not say which table it links to."));
    parent->project = target->project ? open_project(references, link.project, target->project, error) : link.project;
    if (!parent->project)
        return false;
    parent->table =
        assay_project_find_table(parent->project, target->table, target->project ? NULL : link.table, error);
    return parent->table && assay_table_find_field(parent->table, target->field, &parent->place, error);
}

const AssayField *assay_references_type_giver(AssayReferences *references, AssayFieldRef field) {
    AssayFieldRef parent;

    for (unsigned steps = 0; steps < LONGEST_CHAIN && assay_references_follow(references, field, &parent, NULL);
         steps++) {
        field = parent;
        if (assay_field_ref_get(field)->link && assay_field_ref_get(field)->link->multiple)
            break;
    }
    return assay_field_ref_get(field);
}

const AssayField *assay_references_cell_type_giver(AssayReferences *references, AssayFieldRef field) {
    const AssayField *own = assay_field_ref_get(field);
    return !own->link || own->link->multiple || assay_profile(field.project->profile)->keys_are_text
               ? own
               : assay_references_type_giver(references, field);
}

AssayScope *assay_scope_new(const AssayProject *project, const AssayTable *table, AssayReferences *references) {
    const size_t n_fields = table ? table->fields->len : 0;
    const size_t n_parameters = project->parameters->len;
    AssayScope *scope = g_malloc(sizeof(AssayScope) + (n_fields + n_parameters) * sizeof(AssaySymbol));
    AssaySymbol *symbols = (AssaySymbol *)(scope + 1);

    for (size_t f = 0; f < n_fields; f++) {
        const AssayField *field = assay_table_field(table, f);
        const AssayField *giver =
            references ? assay_references_cell_type_giver(references, (AssayFieldRef){project, table, f}) : field;
        symbols[f] = (AssaySymbol){field->name, assay_field_type_info(giver->type)->value_type};
    }
    for (size_t p = 0; p < n_parameters; p++) {
        const AssayParameter *parameter = assay_project_parameter(project, p);
        symbols[n_fields + p] = (AssaySymbol){parameter->name, assay_field_type_info(parameter->type)->value_type};
    }
    *scope = (AssayScope){table ? table->name : NULL,
                          symbols,
                          n_fields,
                          symbols + n_fields,
                          n_parameters,
                          assay_profile(project->profile)->conditions_see_ill_typed,
                          table ? table->item.index : NULL};
    return scope;
}

void assay_scope_free(AssayScope *scope) {
    g_free(scope);
}
