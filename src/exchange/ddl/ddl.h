/* Reverse engineering: SQL definitions -> tables, fields and rules. */
#pragma once

#include "exchange/ddl/tokens.h"
#include "exchange/import/importer.h"
#include "model/references.h"

/* In the order in which they are applied. */
typedef enum {
    ASSAY_CONSTRAINT_PRIMARY,
    ASSAY_CONSTRAINT_UNIQUE,
    ASSAY_CONSTRAINT_FOREIGN,
    ASSAY_CONSTRAINT_CHECK,
    ASSAY_N_CONSTRAINT_KINDS
} AssayConstraintKind;

/* It waits until all tables are known. */
typedef struct {
    AssayConstraintKind kind;
    AssayTable *table;
    char *name; /* may be NULL */
    GStrv columns;
    char *parent_schema;
    char *parent;
    GStrv parent_columns; /* NULL for its primary key */
    char *condition;
} AssayConstraint;

typedef struct {
    AssayImport *import;
    bool like_ignores_case;
    GArray *constraints;
    GHashTable *domains; /* arrays of the tokens that define them, by the key of the name */
    GHashTable *enums;   /* their values, by the key of the type's name */
    AssayArena arena;
    AssayReferences *references;
    AssayScope *scope; /* of the table whose check was added last */
} AssaySchema;

/* read.c */
AssaySchema assay_schema_new(AssayImport *import);
void assay_schema_clear(AssaySchema *schema);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssaySchema, assay_schema_clear)

/* False if the script ends inside a quote, a comment or brackets. */
bool assay_schema_read(AssaySchema *schema, const char *script);

/* NULL if there is none. `qualifier` may be NULL. */
const AssayTable *assay_schema_find_table(const AssaySchema *schema, const char *qualifier, const char *name);

/* types.c. Reads a column's type into its field. */
void assay_schema_read_type(AssaySchema *schema, AssayTable *table, AssayField *field, AssayDdl *ddl);

/* The texts in a list of them. */
GStrv assay_ddl_list_strings(AssayDdl list);

/* checks.c. The tokens of a CHECK in the syntax of conditions. */
char *assay_schema_spell_condition(const AssaySchema *schema, AssayDdl ddl);

/* Makes a code list or a rule of it. */
void assay_schema_add_check(AssaySchema *schema, const AssayConstraint *constraint);

/* keys.c */
void assay_schema_apply_constraints(AssaySchema *schema);

/* A blocker, as the database would refuse the record. The project owns it. */
AssayRule *assay_schema_add_rule(AssaySchema *schema, const AssayConstraint *constraint, AssayRuleKind kind);
