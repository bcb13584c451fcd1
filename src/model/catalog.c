#include "model/catalog.h"

typedef struct {
    AssayCatalog catalog;
    AssayArena arena;
} Catalog;

static AssayType type_in_sql(AssaySqlView view, AssayType type) {
    if (view == ASSAY_SQL_SEES_NUMBERS_AND_DATES && type == ASSAY_TYPE_INTEGER)
        return ASSAY_TYPE_DECIMAL;
    return view == ASSAY_SQL_SEES_TEXT || (view == ASSAY_SQL_SEES_NUMBERS_AND_DATES && type == ASSAY_TYPE_BOOLEAN)
               ? ASSAY_TYPE_TEXT
               : type;
}

static AssaySymbol *copy_symbols(AssayArena *arena, const AssaySymbol *symbols, size_t count, AssaySqlView view) {
    AssaySymbol *copies = ASSAY_ARENA_NEW(arena, AssaySymbol, count);

    for (size_t i = 0; i < count; i++)
        copies[i] = (AssaySymbol){symbols[i].name, type_in_sql(view, symbols[i].type)};
    return copies;
}

AssayCatalog *assay_catalog_new(const AssayProject *project, AssayReferences *references) {
    const AssaySqlView view = assay_profile(project->profile)->sql_view;
    g_autoptr(AssayScope) bare = assay_scope_new(project, NULL, NULL);
    Catalog *own = g_new0(Catalog, 1);
    AssaySqlTable *tables = ASSAY_ARENA_NEW(&own->arena, AssaySqlTable, project->tables->len);

    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        /* Reportnet keeps a link as text, whatever it leads to. */
        g_autoptr(AssayScope) scope = assay_scope_new(project, table, view == ASSAY_SQL_SEES_TYPES ? references : NULL);
        tables[t] = (AssaySqlTable){table->name,       table->dataset,
                                    table->dataset_id, copy_symbols(&own->arena, scope->fields, scope->n_fields, view),
                                    scope->n_fields,   scope->index};
    }
    own->catalog = (AssayCatalog){
        tables,
        project->tables->len,
        {.parameters = copy_symbols(&own->arena, bare->parameters, bare->n_parameters, ASSAY_SQL_SEES_TYPES),
         .n_parameters = bare->n_parameters},
        view == ASSAY_SQL_SEES_TEXT};
    return &own->catalog;
}

AssayCatalog *assay_catalog_new_lowered(const AssayProject *project) {
    Catalog *own = (Catalog *)assay_catalog_new(project, NULL);

    for (size_t t = 0; t < own->catalog.n_tables; t++) {
        AssaySymbol *fields = (AssaySymbol *)own->catalog.tables[t].fields;
        for (size_t f = 0; f < own->catalog.tables[t].n_fields; f++) {
            const AssayText lowered = assay_text_change_case(assay_text(fields[f].name), ASSAY_CASE_LOWER, &own->arena);
            fields[f].name = assay_text_copy(lowered, &own->arena).data;
        }
    }
    return &own->catalog;
}

void assay_catalog_free(AssayCatalog *catalog) {
    assay_arena_clear(&((Catalog *)catalog)->arena);
    g_free(catalog);
}
