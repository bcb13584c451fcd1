/* Finds a table's header among the first rows of a file, and pairs its columns with the fields.
 * Every format that has rows and a header comes through here. */
#pragma once

#include "read/open.h"

#define ASSAY_HEADER_SEARCH_ROWS 100

/* A row that is not blank. */
typedef struct {
    const AssayText *cells;
    size_t n_cells;
    uint32_t number; /* as a spreadsheet shows it */
} AssayHeaderRow;

typedef struct {
    size_t row;
    size_t n_fields;        /* that it names; 0 if the row was picked by its shape alone */
    uint32_t misplaced_row; /* the number of a row that names the fields, but stands below records; or 0 */
} AssayHeaderGuess;

/* There must be a row. If the options name the header's row, it is the first from there on, or else the last. */
AssayHeaderGuess assay_header_find(const AssayHeaderRow *rows, size_t n_rows, const AssayOpening *opening);

/* It is an error if the options name a later row than the one that was found. */
bool assay_header_check_row(uint32_t found, const AssayOpening *opening, GError **error);

/* Gives the source its columns and its header's row, and a notice that quotes what is skipped above it. */
void assay_header_apply(const AssayHeaderRow *rows, AssayHeaderGuess guess, AssaySource *source);

/* The cells up to the last that is not empty. */
size_t assay_header_row_extent(AssayHeaderRow row);

enum { ASSAY_COLUMN_MISSING = -1, ASSAY_COLUMN_DOUBLED = -2, ASSAY_COLUMN_NESTED = -3 };

typedef struct {
    int *columns;         /* for each field */
    GPtrArray *unmatched; /* names in the header that are no field's, borrowed from it */
    size_t n_matched;
} AssayColumnMap;

AssayColumnMap assay_header_map(const GPtrArray *header, const AssayTable *table);

/* The same, and it marks the fields that name an object or a list of the source. */
AssayColumnMap assay_header_map_source(const AssaySource *source, const AssayTable *table);
void assay_column_map_clear(AssayColumnMap *map);

/* Why a field that is marked as nested has no column. */
const char *assay_header_explain_nested(const AssaySource *source, const AssayField *field);
