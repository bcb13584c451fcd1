/* Rows of typed values that are kept in memory for SQL. The first value of each is its record's number. */
#pragma once

#include "engine/vector.h"
#include "lang/sql/query.h"
#include "read/source.h"

typedef enum { ASSAY_DATUM_NULL, ASSAY_DATUM_UNITS, ASSAY_DATUM_WIDE, ASSAY_DATUM_TEXT } AssayDatumForm;

/* A value in a third of the room. Its column knows the type. */
typedef struct {
    union {
        int64_t units;
        const AssayDecimal *wide;
        const char *text; /* padded and terminated */
    };
    uint32_t length;
    uint8_t scale;
    uint8_t form;
} AssayDatum;

AssayDatum assay_datum_of(const AssayValue *value, AssayArena *arena);

static inline void assay_datum_get(const AssayDatum *datum, AssayType type, AssayValue *value) {
    value->type = type;
    value->is_null = datum->form == ASSAY_DATUM_NULL;
    if (datum->form == ASSAY_DATUM_TEXT)
        value->text = (AssayText){datum->text, datum->length};
    else if (datum->form == ASSAY_DATUM_WIDE)
        value->number = *datum->wide;
    else if (assay_type_is_number(type))
        value->number = assay_decimal_scaled(datum->units, datum->scale);
    else if (type == ASSAY_TYPE_BOOLEAN)
        value->boolean = datum->units != 0;
    else
        value->time = datum->units;
}

static inline AssayValue assay_datum_value(const AssayDatum *datum, AssayType type) {
    AssayValue value;

    assay_datum_get(datum, type, &value);
    return value;
}

static inline int assay_datum_compare(const AssayDatum *a, const AssayDatum *b, AssayType type,
                                      const AssaySortKey *key) {
    const int direction = key->descends ? -1 : 1;

    if (a->form == ASSAY_DATUM_NULL || b->form == ASSAY_DATUM_NULL)
        return ((a->form == ASSAY_DATUM_NULL) - (b->form == ASSAY_DATUM_NULL)) * (key->nulls_first ? -1 : 1);
    if (a->form == ASSAY_DATUM_UNITS && b->form == ASSAY_DATUM_UNITS && a->scale == b->scale)
        return ((a->units > b->units) - (a->units < b->units)) * direction;

    const AssayValue left = assay_datum_value(a, type);
    const AssayValue right = assay_datum_value(b, type);
    return assay_value_compare(&left, &right) * direction;
}

/* The other rows are null. */
AssayVector *assay_datums_to_vector(const AssayDatum *values, const AssayMask *rows, AssayType type, size_t n_rows,
                                    AssayArena *arena);

/* Its place in the lists, and what rounding adds to its texts. */
#define ASSAY_BYTES_AROUND_ROW 32

typedef struct AssayRowList AssayRowList;

typedef struct {
    GArray *types;
    const AssayDatum **rows; /* once they are gathered */
    size_t n_rows;
    AssayRowList *lists; /* by worker */
    unsigned n_workers;
} AssayRows;

AssayRows *assay_rows_new(unsigned n_workers);
void assay_rows_free(AssayRows *rows);

/* Before any row is added. Gives the column's place. */
size_t assay_rows_add_column(AssayRows *rows, AssayType type);

static inline AssayType assay_rows_type(const AssayRows *rows, size_t column) {
    return g_array_index(rows->types, AssayType, column);
}

/* Each worker adds its own. `values` and `vectors` are for the columns after the first. A batch gives about how much
 * memory it takes. */
void assay_rows_add(AssayRows *rows, AssayRecord record, const AssayValue *values);
size_t assay_rows_add_batch(AssayRows *rows, unsigned worker, const AssayRecord *records, AssayVector *const *vectors,
                            const AssayMask *chosen);

/* Before they are gathered. */
void assay_rows_drop_all(AssayRows *rows);

/* Ends the adding, and orders the rows by record. Those of one record keep their order. */
void assay_rows_gather(AssayRows *rows);

/* The first row whose record is not below this one. */
size_t assay_rows_search(const AssayRows *rows, AssayRecord record);

/* In its plain spelling. */
AssayText assay_rows_text(const AssayRows *rows, size_t row, size_t column, AssayArena *arena);
