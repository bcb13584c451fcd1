/* Parquet has no type for 128-bit integers. Polars stores them as 16 bytes, and says what they are only in
 * the Arrow schema that it adds to the footer: a FlatBuffer, in base 64. */
#include "read/parquet/metadata.h"

enum { MOST_FIELDS = 1000000, FRAME_SIZE = 8 };

/* The ids of Thrift fields, the slots of FlatBuffer tables, and a value of Arrow's union of types. */
enum { PAIR_KEY = 1, PAIR_VALUE };

enum { MESSAGE_HEADER = 2, SCHEMA_FIELDS = 1, FIELD_KIND = 2, FIELD_TYPE, FIELD_CHILDREN = 5, INT_IS_SIGNED = 1 };

enum { KIND_INT = 2 };

typedef struct {
    AssayText buffer;
    GArray *columns;
    guint column; /* the first that is not passed yet */
    size_t n_leaves;
    size_t n_fields;
} Walk;

/* 0 outside the buffer, and at 0, which stands for what is not there. */
static uint64_t number_at(const Walk *walk, uint64_t offset, size_t size) {
    AssayBytes bytes = assay_bytes(walk->buffer);

    assay_bytes_take(&bytes, offset);
    return offset == 0 || bytes.is_short ? 0 : assay_bytes_take_number(&bytes, size);
}

static uint64_t follow(const Walk *walk, uint64_t pointer) {
    return pointer + number_at(walk, pointer, sizeof(uint32_t));
}

static uint64_t find_slot(const Walk *walk, uint64_t table, unsigned slot) {
    const uint64_t slots = table - (uint64_t)(int32_t)number_at(walk, table, sizeof(int32_t));
    const uint64_t entry = (2 + (uint64_t)slot) * sizeof(uint16_t);
    const uint64_t offset =
        entry < number_at(walk, slots, sizeof(uint16_t)) ? number_at(walk, slots + entry, sizeof(uint16_t)) : 0;

    return offset > 0 ? table + offset : 0;
}

static void take_leaf(Walk *walk, uint64_t field) {
    AssayParquetColumn *column = &g_array_index(walk->columns, AssayParquetColumn, walk->column);
    const uint64_t type = follow(walk, find_slot(walk, field, FIELD_TYPE));

    if (walk->n_leaves++ < column->leaf)
        return;
    walk->column++;
    if (column->meaning == ASSAY_MEANS_BYTES && column->width == 16 &&
        number_at(walk, find_slot(walk, field, FIELD_KIND), 1) == KIND_INT)
        column->meaning =
            number_at(walk, find_slot(walk, type, INT_IS_SIGNED), 1) ? ASSAY_MEANS_INT128 : ASSAY_MEANS_UINT128;
}

/* Arrow's leaves come in the order of Parquet's. False if the list is empty. */
static bool take_fields(Walk *walk, uint64_t list, unsigned depth) {
    const uint64_t count = depth <= ASSAY_MAX_NESTING ? number_at(walk, list, sizeof(uint32_t)) : 0;

    for (uint64_t i = 1; i <= count && walk->column < walk->columns->len && walk->n_fields++ < MOST_FIELDS; i++) {
        const uint64_t field = follow(walk, list + i * sizeof(uint32_t));
        if (!take_fields(walk, follow(walk, find_slot(walk, field, FIELD_CHILDREN)), depth + 1))
            take_leaf(walk, field);
    }
    return count > 0;
}

static AssayText text_of(const AssayThriftStruct *pair, unsigned id) {
    const AssayBytes bytes = pair->fields[id].bytes;
    return bytes.at ? (AssayText){(const char *)bytes.at, assay_bytes_left(&bytes)} : ASSAY_EMPTY_TEXT;
}

void assay_parquet_read_arrow_schema(AssayBytes pairs, GArray *columns) {
    while (assay_bytes_left(&pairs) > 0 && !pairs.is_short) {
        const AssayThriftStruct pair = assay_thrift_take(&pairs);
        if (!assay_text_equal(text_of(&pair, PAIR_KEY), assay_text("ARROW:schema")))
            continue;

        gsize size = 0;
        g_autofree char *encoded = assay_text_dup(text_of(&pair, PAIR_VALUE));
        g_autofree guchar *buffer = g_base64_decode(encoded, &size);
        Walk walk = {{(const char *)buffer, size}, columns};
        const uint64_t schema = follow(&walk, find_slot(&walk, follow(&walk, FRAME_SIZE), MESSAGE_HEADER));
        take_fields(&walk, follow(&walk, find_slot(&walk, schema, SCHEMA_FIELDS)), 0);
        return;
    }
}
