/* A project. Once others can see it, it never changes: a run or an undo step just keeps a
 * reference, and an edit (edit.h) makes a new version that shares what it left alone. */
#pragma once

#include "model/integration.h"
#include "model/profile.h"
#include "model/rule.h"

typedef struct {
    AssayItem item;
    char *name;
    AssayFieldType type; /* text, integer, decimal, boolean, date or datetime */
    char *description;
    char *default_value;
} AssayParameter;

typedef struct {
    AssayItem item;
    char *name;
    char *dataset;
    int dataset_id; /* by which SQL may name the dataset, as dataset_12 */
    char *description;
    bool mandatory;
    bool read_only;
    bool fixed_rows;
    GStrv null_texts;
    GPtrArray *fields;
    json_t *rows; /* lists of strings in field order */
    char *source;
} AssayTable;

typedef struct {
    AssayItem item;
    char *name;
    char *description;
    AssayProfileId profile;
    GPtrArray *parameters;
    GPtrArray *tables;
    GPtrArray *rules; /* automatic ones in the order of the schema, then manual ones */
    GPtrArray *integrations;
    bool for_reporters; /* handed out: the app does not let its rules be changed */
    json_t *embedded;   /* whole projects, by the names that external links give them */

    const char *path; /* interned; NULL if it was never saved */
} AssayProject;

/* It has nothing but the integration Export EU Dataset. */
AssayProject *assay_project_new(void);

static inline AssayProject *assay_project_ref(const AssayProject *project) {
    return (AssayProject *)assay_item_ref(&project->item);
}

static inline void assay_project_unref(AssayProject *project) {
    assay_item_unref(&project->item);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayProject, assay_project_unref)

static inline const AssayTable *assay_project_table(const AssayProject *project, size_t place) {
    return project->tables->pdata[place];
}

static inline const AssayRule *assay_project_rule(const AssayProject *project, size_t place) {
    return project->rules->pdata[place];
}

static inline const AssayParameter *assay_project_parameter(const AssayProject *project, size_t place) {
    return project->parameters->pdata[place];
}

static inline const AssayIntegration *assay_project_integration(const AssayProject *project, size_t place) {
    return project->integrations->pdata[place];
}

static inline const AssayField *assay_table_field(const AssayTable *table, size_t place) {
    return table->fields->pdata[place];
}

/* By id; NULL if there is none. */
static inline const AssayTable *assay_project_get_table(const AssayProject *project, AssayId id) {
    return (const AssayTable *)assay_items_find(project->tables, id, NULL);
}

static inline const AssayRule *assay_project_get_rule(const AssayProject *project, AssayId id) {
    return (const AssayRule *)assay_items_find(project->rules, id, NULL);
}

static inline const AssayField *assay_table_get_field(const AssayTable *table, AssayId id) {
    return (const AssayField *)assay_items_find(table->fields, id, NULL);
}

static inline bool assay_table_is_prefilled(const AssayTable *table) {
    return table->rows || table->source;
}

static inline bool assay_table_takes_data(const AssayTable *table) {
    return !table->read_only || !assay_table_is_prefilled(table);
}

/* By `name` or `dataset.name`, in any case. A name that several datasets have means the table in
 * the dataset of `near`, which may be NULL. The error suggests the nearest name. */
const AssayTable *assay_project_find_table(const AssayProject *project, const char *name, const AssayTable *near,
                                           GError **error);

bool assay_table_find_field(const AssayTable *table, const char *name, size_t *place, GError **error);

bool assay_project_find_parameter(const AssayProject *project, const char *name, size_t *place);

/* Makes finding tables and fields quick where they are many; loading and finishing a draft do it. An index that is out
 * of date only makes them slow again, but an edit that may give two tables one name must call this. */
void assay_draft_index_names(AssayProject *draft);

/* The fields of these names. NULL if one is missing, if there are none, or if the table is NULL. */
GPtrArray *assay_table_find_fields(const AssayTable *table, GStrv names);

/* Those of the fields of its primary key; NULL if it has none. */
GStrv assay_table_key_names(const AssayTable *table);

/* What a rule is about; NULL if it names none, or one that is not there. The table may be NULL. */
const AssayTable *assay_rule_table(const AssayRule *rule, const AssayProject *project);
const AssayField *assay_rule_field(const AssayRule *rule, const AssayTable *table);

/* Expectations name fields under these keys, alone or in lists. */
static inline bool assay_argument_names_fields(const char *key) {
    return g_str_has_prefix(key, "column") || strcmp(key, "by") == 0;
}

/* Whether two versions have the very same tables and parameters. */
bool assay_project_same_schema(const AssayProject *a, const AssayProject *b);

/* The table's name, with its dataset before it if the name is not unique. */
char *assay_project_table_label(const AssayProject *project, const AssayTable *table);

/* A path that the project holds, as one to open. */
char *assay_project_resolve_path(const AssayProject *project, const char *path);

/* Whether the path leads to the project's file, or to the source of the table, which may be NULL. */
bool assay_project_reads_file(const AssayProject *project, const AssayTable *table, const char *path);

/* project-check.c. Finds what makes a project unusable as a whole, such as two fields of one name. */
bool assay_project_check(const AssayProject *project, GError **error);
