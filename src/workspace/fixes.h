/* Hints that can be applied: what a wrong cell may have meant. */
#pragma once

#include "engine/clean/inputs.h"
#include "workspace/choices.h"

typedef enum {
    ASSAY_FIX_VALUE, /* just this text for just that one */
    ASSAY_FIX_SPACES,
    ASSAY_FIX_MINUS,
    ASSAY_FIX_DECIMAL_MARK,
    ASSAY_FIX_AMBIGUOUS_MARK, /* 1,000 as one */
    ASSAY_FIX_GROUPING,       /* and as a thousand */
    ASSAY_FIX_ROUNDING,
    ASSAY_FIX_UNIT, /* only that of `from`, since another would need converting */
    ASSAY_FIX_SPELLING,
    ASSAY_FIX_SERIAL,
    ASSAY_FIX_TIME_OF_DAY,
    ASSAY_FIX_BOOLEAN,
    ASSAY_FIX_LETTER_CASE,
    ASSAY_FIX_LIST_COMMAS,
    ASSAY_FIX_MAILTO,
    ASSAY_FIX_PLACEHOLDER, /* such as a dash for no value */
    ASSAY_FIX_ROW,         /* a row that is not well formed is kept as it shows */
    ASSAY_FIX_TWIN,        /* a row that was entered twice is deleted */
    ASSAY_FIX_LINK,        /* a value of the parent, in another case or with other spaces */
} AssayFixKind;

typedef struct {
    AssayFixKind kind;
    const char *spelling; /* of a date; static */
    size_t column;
    char *from;
    char *to;
} AssayFix;

/* fix-texts.c. What the fix makes of a cell; NULL if it does not apply. */
char *assay_fix_mend(const AssayReading *reading, const AssayFix *fix, AssayText cell);

/* A finding of some results, and the data as they are now. */
typedef struct {
    const AssayResults *results;
    size_t place; /* of the outcome */
    const AssayTableData *data;
    AssayRecord record;
    AssayLinks *links;
} AssayFixSite;

GArray *assay_fixes_new(void);

/* Adds each AssayFix that the finding has, if the cell may be edited. Blocks. */
void assay_propose_fixes(const AssayFixSite *site, AssayProgress *progress, GArray *fixes);

/* The edit for the site's record. */
AssayLayer *assay_fix_one(const AssayFixSite *site, const AssayFix *fix);

/* The same for all of the rule's findings that are wrong in the same way. Blocks. */
AssayLayer *assay_fix_all(const AssayFixSite *site, const AssayFix *fix, AssayProgress *progress, GError **error);
