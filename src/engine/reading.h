/* How a field's cells become values: trim, replace, null texts, empty as null, type.
 * Every format and every rule goes through here. */
#pragma once

#include "engine/value-set.h"
#include "engine/vector.h"
#include "lang/pattern.h"
#include "model/project.h"
#include "read/source.h"

/* What is the same for all the fields of one table in one run. */
typedef struct {
    const AssayProfile *profile;
    GStrv null_texts;
    const char *const *date_spellings; /* allowed for this run; may be NULL */
    char decimal_mark;                 /* 0 if the file leaves it open */
} AssayConventions;

typedef struct {
    const AssayValueSet *set; /* NULL for an empty list */
    const AssayText *texts;   /* terminated */
    size_t count;
} AssayTextList;

typedef struct AssayReading {
    size_t id; /* its place among the table's readings */
    size_t place;
    struct AssayReading *next; /* of the same field */
    const AssayField *field;
    const AssayField *type_giver; /* the field itself, or the parent whose type its values take */
    const AssayConventions *conventions;
    int column;      /* negative if the source has none: the field is then null */
    bool is_operand; /* it reads as the profile's conditions do, not as its type rule does */

    AssayTextList replacements;
    AssayTextList null_texts;
    AssayTextList items;
    GPtrArray *spellings;
    AssayPattern *pattern;
    AssayArena arena;
} AssayReading;

AssayReading *assay_reading_new(const AssayField *field, const AssayField *type_giver,
                                const AssayConventions *conventions);
void assay_reading_free(AssayReading *reading);

static inline AssayType assay_reading_type(const AssayReading *reading) {
    return assay_field_type_info(reading->type_giver->type)->value_type;
}

/* All the steps before the type. A cell is then present if it is not null. */
void assay_reading_clean(const AssayReading *reading, AssayCells *cells, size_t n_rows, AssayArena *arena);

/* reading-convert.c. A code that matches in another case takes the list's spelling. */
AssayVector *assay_reading_convert(const AssayReading *reading, const AssayCells *cells, size_t n_rows,
                                   AssayArena *arena, AssayMatcher *matcher);

/* The cells that a required field may not have: the nulls, and what the profile takes for blank. */
AssayMask assay_reading_find_missing(const AssayReading *reading, const AssayCells *cells, size_t n_rows);

/* Whether a cell is a geometry of the field's type that the profile takes. `reason` may be NULL. */
bool assay_reading_check_geometry(const AssayReading *reading, AssayText text, GString *reason);

/* Whether a single code is in the list. */
bool assay_reading_has_item(const AssayReading *reading, AssayText item, AssayArena *arena);

/* Whether an attachment has one of the extensions that its field asks for, if it asks. */
bool assay_reading_allows_file_name(const AssayReading *reading, AssayText name);

/* How many different moments the allowed spellings make of a text. Only one is a date. */
unsigned assay_reading_try_spellings(const AssayReading *reading, AssayText text, int64_t *microseconds);

/* The items of cells that hold lists, as cells of their own, a batch at a time. */
typedef struct {
    const AssayCells *lists;
    AssaySplit split;
    AssayMaskWalk walk;
    size_t row;
    AssayText rest;
    AssayText separator; /* of the row in hand */

    size_t n_items;
    AssayCells items;
    AssayText texts[ASSAY_BATCH_ROWS];
    uint16_t owners[ASSAY_BATCH_ROWS]; /* the row that each item came from */
    AssayMask without_items;           /* rows such as ";", complete after the last batch */
} AssayItemWalk;

void assay_item_walk_init(AssayItemWalk *walk, const AssayCells *lists, AssaySplit split);
bool assay_item_walk_next(AssayItemWalk *walk);
