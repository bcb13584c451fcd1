#include "engine/sql/rows.h"

#include "engine/record-set.h"

struct AssayRowList {
    AssayArena arena;
    GPtrArray *rows;
    char apart[64]; /* from the next worker's cache line */
};

AssayDatum assay_datum_of(const AssayValue *value, AssayArena *arena) {
    if (value->is_null)
        return (AssayDatum){0};
    if (value->type == ASSAY_TYPE_TEXT)
        return (AssayDatum){.text = assay_text_copy(value->text, arena).data,
                            .length = (uint32_t)value->text.length,
                            .form = ASSAY_DATUM_TEXT};
    if (!assay_type_is_number(value->type))
        return (AssayDatum){.units = value->type == ASSAY_TYPE_BOOLEAN ? value->boolean : value->time,
                            .form = ASSAY_DATUM_UNITS};

    const AssayDecimal number = value->number;
    if (number.coefficient == (int64_t)number.coefficient && number.exponent <= 0 &&
        number.exponent >= -ASSAY_MAX_SCALE)
        return (AssayDatum){
            .units = (int64_t)number.coefficient, .scale = (uint8_t)-number.exponent, .form = ASSAY_DATUM_UNITS};

    AssayDecimal *wide = ASSAY_ARENA_NEW(arena, AssayDecimal, 1);
    *wide = number;
    return (AssayDatum){.wide = wide, .form = ASSAY_DATUM_WIDE};
}

AssayVector *assay_datums_to_vector(const AssayDatum *values, const AssayMask *rows, AssayType type, size_t n_rows,
                                    AssayArena *arena) {
    AssayVectorBuilder builder;

    assay_vector_builder_init(&builder, arena, type, n_rows);
    ASSAY_FOR_EACH_ROW (row, rows) {
        if (values[row].form == ASSAY_DATUM_WIDE)
            __builtin_prefetch(values[row].wide);
    }
    ASSAY_FOR_EACH_ROW (row, rows) {
        if (values[row].form == ASSAY_DATUM_UNITS && builder.units) {
            assay_vector_builder_set_units(&builder, row, values[row].units, values[row].scale);
        } else {
            AssayValue value;
            assay_datum_get(&values[row], type, &value);
            assay_vector_builder_set(&builder, row, &value);
        }
    }
    return assay_vector_builder_finish(&builder);
}

AssayRows *assay_rows_new(unsigned n_workers) {
    AssayRows *rows = g_new(AssayRows, 1);

    *rows =
        (AssayRows){g_array_new(FALSE, FALSE, sizeof(AssayType)), NULL, 0, g_new0(AssayRowList, n_workers), n_workers};
    for (unsigned w = 0; w < n_workers; w++)
        rows->lists[w].rows = g_ptr_array_new();
    assay_rows_add_column(rows, ASSAY_TYPE_INTEGER);
    return rows;
}

void assay_rows_free(AssayRows *rows) {
    for (unsigned w = 0; w < rows->n_workers; w++) {
        assay_arena_clear(&rows->lists[w].arena);
        g_clear_pointer(&rows->lists[w].rows, g_ptr_array_unref);
    }
    g_array_unref(rows->types);
    g_free(rows->lists);
    g_free(rows->rows);
    g_free(rows);
}

size_t assay_rows_add_column(AssayRows *rows, AssayType type) {
    return g_array_append_val(rows->types, type)->len - 1;
}

static AssayDatum *add_row(const AssayRows *rows, AssayRowList *list, AssayRecord record) {
    AssayDatum *row = ASSAY_ARENA_NEW(&list->arena, AssayDatum, rows->types->len);

    row[0] = (AssayDatum){.units = record, .form = ASSAY_DATUM_UNITS};
    g_ptr_array_add(list->rows, row);
    return row;
}

void assay_rows_add(AssayRows *rows, AssayRecord record, const AssayValue *values) {
    AssayDatum *row = add_row(rows, rows->lists, record);

    for (guint c = 1; c < rows->types->len; c++)
        row[c] = assay_datum_of(&values[c - 1], &rows->lists->arena);
}

static AssayDatum datum_at(const AssayVector *vector, size_t row, AssayArena *arena) {
    AssayValue value;

    if (assay_type_is_number(vector->type) && !vector->wide && assay_mask_has(&vector->valid, row))
        return (AssayDatum){
            .units = vector->units[row * vector->step], .scale = (uint8_t)vector->scale, .form = ASSAY_DATUM_UNITS};
    assay_vector_get(vector, row, &value);
    return assay_datum_of(&value, arena);
}

size_t assay_rows_add_batch(AssayRows *rows, unsigned worker, const AssayRecord *records, AssayVector *const *vectors,
                            const AssayMask *chosen) {
    AssayRowList *list = &rows->lists[worker];
    size_t size = 0;

    ASSAY_FOR_EACH_ROW (place, chosen) {
        AssayDatum *row = add_row(rows, list, records[place]);
        for (guint c = 1; c < rows->types->len; c++) {
            row[c] = datum_at(vectors[c - 1], place, &list->arena);
            size += row[c].length;
        }
        size += ASSAY_BYTES_AROUND_ROW + rows->types->len * sizeof(AssayDatum);
    }
    return size;
}

void assay_rows_drop_all(AssayRows *rows) {
    for (unsigned w = 0; w < rows->n_workers; w++) {
        assay_arena_clear(&rows->lists[w].arena);
        g_ptr_array_unref(rows->lists[w].rows);
        rows->lists[w].rows = g_ptr_array_new();
    }
}

void assay_rows_gather(AssayRows *rows) {
    g_autoptr(GPtrArray) all = g_steal_pointer(&rows->lists[0].rows);

    for (unsigned w = 1; w < rows->n_workers; w++)
        g_ptr_array_extend_and_steal(all, g_steal_pointer(&rows->lists[w].rows));

    g_autofree uint64_t *entries = g_new(uint64_t, all->len);
    for (guint r = 0; r < all->len; r++)
        entries[r] = assay_record_entry((AssayRecord)((const AssayDatum *)all->pdata[r])->units, r);
    assay_sort_by_record(entries, all->len);
    rows->n_rows = all->len;
    rows->rows = g_new(const AssayDatum *, all->len);
    for (guint r = 0; r < all->len; r++)
        rows->rows[r] = all->pdata[(uint32_t)entries[r]];
}

size_t assay_rows_search(const AssayRows *rows, AssayRecord record) {
    size_t low = 0;

    for (size_t high = rows->n_rows; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (rows->rows[middle]->units < record)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

AssayText assay_rows_text(const AssayRows *rows, size_t row, size_t column, AssayArena *arena) {
    AssayValue value;

    assay_datum_get(&rows->rows[row][column], assay_rows_type(rows, column), &value);
    return assay_value_format(&value, arena);
}
