/* SQL scripts as statements of tokens. PostgreSQL's parser would refuse what SQLite, MySQL and SQL Server write,
 * and lose the letter case of names, so definitions are read from tokens that cover all four. */
#pragma once

#include "base/text.h"

typedef enum {
    ASSAY_DDL_END,
    ASSAY_DDL_WORD,
    ASSAY_DDL_NAME,
    ASSAY_DDL_STRING,
    ASSAY_DDL_NUMBER,
    ASSAY_DDL_MARK
} AssayDdlKind;

typedef struct {
    AssayDdlKind kind;
    const char *text; /* without quotes */
} AssayDdlToken;

/* Start with the rest of the text, and all else zeroed. */
typedef struct {
    const char *rest;
    bool has_backslash_escapes;
    bool is_cut_short; /* a quote or comment was never closed */
    AssayArena arena;
} AssayDdlScript;

/* Tokens that are still to be read. */
typedef struct {
    const AssayDdlToken *next;
    const AssayDdlToken *end;
} AssayDdl;

/* False at the end. The tokens last until the next call. */
bool assay_ddl_next_statement(AssayDdlScript *script, GArray *tokens, AssayDdl *statement);

static inline AssayDdlToken assay_ddl_peek(const AssayDdl *ddl) {
    return ddl->next < ddl->end ? *ddl->next : (AssayDdlToken){ASSAY_DDL_END, ""};
}

/* Reads these words or marks, which are separated by spaces, if all come next. */
bool assay_ddl_take(AssayDdl *ddl, const char *words);

/* Reads one of them. */
bool assay_ddl_take_any(AssayDdl *ddl, const char *words);

/* NULL if no name comes next. With `schema`, it may be qualified. */
const char *assay_ddl_take_name(AssayDdl *ddl, const char **schema);

/* Reads what is in brackets, if one opens next. */
bool assay_ddl_take_group(AssayDdl *ddl, AssayDdl *inside);

/* Reads up to and over the next comma that is in no brackets. False at the end. */
bool assay_ddl_take_item(AssayDdl *list, AssayDdl *item);

/* Passes over a token, or a whole group. */
void assay_ddl_skip(AssayDdl *ddl);
