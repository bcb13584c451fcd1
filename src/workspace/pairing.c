#include "workspace/pairing.h"

#include "base/names.h"
#include "read/header.h"

enum { MOST_COMPARISONS = 40000 };

static GPtrArray *drop_units(const GPtrArray *names) {
    GPtrArray *bare = g_ptr_array_new_with_free_func(g_free);

    for (guint n = 0; n < names->len; n++) {
        const char *name = names->pdata[n];
        const size_t length = strcspn(name, "([*\n");
        g_ptr_array_add(bare, length > 0 ? g_strndup(name, length) : g_strdup(name));
    }
    return bare;
}

static bool find_nearest(const char *name, const GPtrArray *names, guint *place) {
    AssayNearest nearest;

    assay_nearest_init(&nearest, assay_text(name));
    for (guint n = 0; n < names->len; n++)
        assay_nearest_offer(&nearest, names->pdata[n]);
    return nearest.best && g_ptr_array_find((GPtrArray *)names, nearest.best, place);
}

AssayPairs assay_pair_names(const GPtrArray *fields, const GPtrArray *columns) {
    AssayPairs pairs = {0};

    if ((size_t)fields->len * columns->len > MOST_COMPARISONS)
        return pairs;

    g_autoptr(GPtrArray) bare_fields = drop_units(fields);
    g_autoptr(GPtrArray) bare_columns = drop_units(columns);
    for (guint f = 0; f < fields->len; f++) {
        guint column = 0;
        guint rival = f;
        if (!find_nearest(bare_fields->pdata[f], bare_columns, &column))
            continue;
        find_nearest(bare_columns->pdata[column], bare_fields, &rival);
        if (rival == f)
            assay_pairs_set(&pairs, fields->pdata[f], columns->pdata[column]);
    }
    return pairs;
}

AssayPairs assay_propose_pairs(const AssayTableData *data) {
    g_autoptr(GPtrArray) fields = g_ptr_array_new();
    g_autoptr(GPtrArray) columns = g_ptr_array_new();

    for (guint c = 0; c < data->columns->len; c++) {
        const AssayDataColumn *column = assay_table_data_column(data, c);
        if (!column->field || column->column == ASSAY_COLUMN_MISSING)
            g_ptr_array_add(column->field ? fields : columns, (char *)column->name);
    }
    return assay_pair_names(fields, columns);
}
