/* What the writers of Reportnet's files share. */
#pragma once

#include "base/error.h"
#include "exchange/conditions.h"
#include "exchange/export/export.h"
#include "exchange/reportnet/words.h"
#include "model/catalog.h"
#include "model/references.h"

typedef struct {
    const char *name;
    int number; /* the N of dataset_N */
    json_t *rules;
    json_t *uniques;
    json_t *comparisons;
} AssayDataset;

/* A project as Reportnet would hold it. */
typedef struct {
    const AssayProject *project;
    GArray *losses;
    AssayReferences *references;
    GPtrArray *datasets;
    GHashTable *dataset_of; /* by table; none for one that only stands for a table of another dataflow */
    GHashTable *keys;       /* by table: the one field that is its primary key there */
    GHashTable *ids;        /* by the address of what has the id */
    GHashTable *link_keys;  /* the fields that links lead to */
    AssayConditionMaker *maker;
    AssayCatalog *catalog;
    AssayCatalog *lowered; /* with the fields in small letters, as the classic engine has them */
} AssayLayout;

/* layout.c */
AssayLayout assay_layout_new(const AssayExport *export);
void assay_layout_clear(AssayLayout *layout);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayLayout, assay_layout_clear)

/* As 24 digits, and as an object; null for NULL. A table's record has the id of its list of fields. */
const char *assay_layout_id(const AssayLayout *layout, const void *owner);
json_t *assay_layout_id_object(const AssayLayout *layout, const void *owner);

int assay_layout_number(const AssayLayout *layout, const AssayTable *table);

/* False if the field is no link, or one that Reportnet cannot have. */
bool assay_layout_follow(const AssayLayout *layout, const AssayTable *table, const AssayField *field,
                         AssayFieldRef *parent);

/* Lists what Reportnet cannot hold of a table. */
void assay_layout_list_losses(const AssayLayout *layout, const AssayTable *table);

/* rules-write.c. Adds the rules to their datasets. */
void assay_layout_write_rules(const AssayLayout *layout);

/* rule-to-sql.c. A query for the records that fail; NULL, with the cause in `lack`, if Reportnet has no way to say it.
 */
char *assay_layout_write_query(const AssayLayout *layout, const AssayRule *rule, const AssayConditions *conditions,
                               char **lack);

/* Such as dataset_12."sites". */
char *assay_layout_name_table(const AssayLayout *layout, const AssayTable *table);

/* respell-sql.c. A SQL rule with its tables named as there. It says which of the columns that tie findings to cells it
 * gives. */
typedef struct {
    char *sql;
    bool is_valid;
    bool gives_records;
    bool gives_cells;
} AssayRespeltQuery;

AssayRespeltQuery assay_layout_respell_query(const AssayLayout *layout, const AssayRule *rule);
