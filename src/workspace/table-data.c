#include "workspace/table-data.h"

#include "base/error.h"
#include "read/header.h"
#include "read/overlay.h"

static bool is_edited(const AssayTableData *data, const AssayField *field) {
    for (guint l = 0; l < data->layers->len; l++) {
        if (g_hash_table_contains(((const AssayLayer *)data->layers->pdata[l])->keys, GUINT_TO_POINTER(field->item.id)))
            return true;
    }
    return false;
}

/* By field, the feed's column. A chosen one is taken away from the field of its name. */
static int *pair_columns(const AssayTableData *data, AssayPairs choices, GPtrArray *remarks) {
    AssayColumnMap map = assay_header_map_source(&data->feed->source, data->table);
    int *columns = g_steal_pointer(&map.columns);

    assay_column_map_clear(&map);
    for (guint f = 0; f < data->table->fields->len; f++) {
        const char *name = assay_table_field(data->table, f)->name;
        const char *label = assay_pairs_get(choices, name);
        guint chosen = 0;
        if (!label || !g_ptr_array_find_with_equal_func(data->labels, label, g_str_equal, &chosen) ||
            columns[f] == (int)chosen)
            continue;
        for (guint other = 0; other < data->table->fields->len; other++)
            columns[other] = columns[other] == (int)chosen ? ASSAY_COLUMN_MISSING : columns[other];
        columns[f] = (int)chosen;
        g_ptr_array_add(remarks, g_strdup_printf(_("%s: the column “%s” feeds the field “%s”, as was chosen."),
                                                 data->feed->source.name, label, name));
    }
    return columns;
}

/* A column that has a field's name, while another one feeds that field, must not be taken for it. */
static void hide_rivals(const AssayTableData *data, const int *paired, GArray *columns, GPtrArray *names) {
    for (guint c = 0; c < data->labels->len; c++) {
        AssayOverlayColumn *column = &g_array_index(columns, AssayOverlayColumn, c);
        size_t field = 0;
        if (column->key || !assay_table_find_field(data->table, column->name, &field, NULL) || paired[field] < 0)
            continue;
        g_ptr_array_add(names, g_strdup_printf(_("%s (not used)"), (const char *)data->labels->pdata[c]));
        column->name = names->pdata[names->len - 1];
    }
}

static void lay_over(AssayTableData *data, AssayPairs choices) {
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(AssayOverlayColumn));
    g_autofree int *paired = pair_columns(data, choices, remarks);

    for (guint c = 0; c < data->labels->len; c++)
        g_array_append_vals(columns, &(AssayOverlayColumn){data->feed->source.columns->pdata[c]}, 1);
    for (guint f = 0; f < data->table->fields->len; f++) {
        const AssayField *field = assay_table_field(data->table, f);
        const bool is_left_empty = g_strcmp0(assay_pairs_get(choices, field->name), "") == 0;
        if (paired[f] == ASSAY_COLUMN_MISSING && (is_left_empty || is_edited(data, field))) {
            paired[f] = (int)columns->len;
            g_array_set_size(columns, columns->len + 1);
        }
        if (paired[f] >= 0)
            g_array_index(columns, AssayOverlayColumn, paired[f]) = (AssayOverlayColumn){field->name, field->item.id};
        g_array_append_vals(data->columns, &(AssayDataColumn){field->name, field, paired[f]}, 1);
    }
    hide_rivals(data, paired, columns, names);
    for (guint c = 0; c < data->labels->len; c++) {
        if (!g_array_index(columns, AssayOverlayColumn, c).key)
            g_array_append_vals(data->columns, &(AssayDataColumn){data->labels->pdata[c], NULL, (int)c}, 1);
    }

    data->source =
        assay_overlay_new(&data->feed->source, (AssayLayer *const *)data->layers->pdata, data->layers->len, columns);
    if (data->layers->len > 0)
        g_ptr_array_add(
            remarks, g_strdup_printf(_("%s was checked with edits that were made in Assay."), data->feed->source.name));
    g_ptr_array_extend_and_steal(data->source->remarks, g_steal_pointer(&remarks));
}

AssayTableData *assay_table_data_new(const AssayProject *project, const AssayTable *table, AssayFeed *feed,
                                     const GPtrArray *layers, AssayPairs choices) {
    AssayTableData *data = g_atomic_rc_box_new0(AssayTableData);

    data->project = assay_project_ref(project);
    data->table = table;
    data->feed = assay_feed_ref(feed);
    data->layers = g_ptr_array_new_with_free_func((GDestroyNotify)assay_layer_unref);
    data->columns = g_array_new(FALSE, FALSE, sizeof(AssayDataColumn));
    data->labels = assay_feed_label_columns(feed);
    data->is_counted = feed->is_counted;
    data->last = data->is_counted ? feed->n_records : feed->n_first;
    for (guint l = 0; layers && l < layers->len; l++) {
        const AssayLayer *layer = layers->pdata[l];
        g_ptr_array_add(data->layers, assay_layer_ref(layer));
        data->last = MAX(data->last, layer->last_added);
        data->n_deleted += (AssayRecord)layer->n_deleted;
    }
    lay_over(data, choices);
    return data;
}

AssayTableData *assay_table_data_ref(const AssayTableData *data) {
    return g_atomic_rc_box_acquire((AssayTableData *)data);
}

static void clear(void *box) {
    AssayTableData *data = box;

    assay_source_unref(data->source);
    g_array_unref(data->columns);
    g_ptr_array_unref(data->labels);
    g_ptr_array_unref(data->layers);
    assay_feed_unref(data->feed);
    assay_project_unref(data->project);
}

void assay_table_data_unref(AssayTableData *data) {
    g_atomic_rc_box_release_full(data, clear);
}

bool assay_table_data_is_in_project(const AssayTableData *data) {
    return !data->project->for_reporters && data->feed->kind == ASSAY_FEED_PREFILLED && !data->table->source;
}

static const char *forbids_editing(const AssayTableData *data) {
    if (data->feed->error)
        return _("The data could not be read.");
    return data->table->read_only && !assay_table_data_is_in_project(data) ? _("This table is read-only.") : NULL;
}

const char *assay_table_data_forbids_cell(const AssayTableData *data, AssayRecord record, size_t column) {
    const AssayDataColumn *edited = assay_table_data_column(data, column);
    const bool is_added = data->is_counted && record > data->feed->n_records;

    if (!edited->field)
        return _("This column feeds no field. Pair it with one in Reading Options.");
    if (edited->column < 0 && edited->column != ASSAY_COLUMN_MISSING)
        return _("It is not clear which column feeds this field. Choose one in Reading Options.");
    if (edited->field->read_only && !is_added && !assay_table_data_is_in_project(data))
        return _("This field is read-only.");
    return forbids_editing(data);
}

const char *assay_table_data_forbids_rows(const AssayTableData *data) {
    if (!data->is_counted)
        return _("The table is still being read.");
    if (data->table->fixed_rows && !assay_table_data_is_in_project(data))
        return _("This table has a fixed number of rows.");
    return forbids_editing(data);
}

static json_t *edit_row(const AssayTable *table, const json_t *row, const AssayEdit *edits, size_t count) {
    json_auto_t *edited = row ? json_copy((json_t *)row) : json_array();

    while (json_array_size(edited) < table->fields->len)
        json_array_append_new(edited, json_string(""));
    for (const AssayEdit *edit = edits; edit < edits + count; edit++) {
        guint place = 0;
        if (edit->kind == ASSAY_EDIT_DELETE)
            return NULL;
        if (edit->kind == ASSAY_EDIT_SET && assay_items_find(table->fields, edit->key, &place))
            json_array_set_new(edited, place, json_string(edit->text ? edit->text : ""));
    }
    return json_incref(edited);
}

json_t *assay_table_data_edit_rows(const AssayTableData *data, const AssayLayer *layer) {
    json_t *rows = json_array();

    for (AssayRecord record = 1; record <= MAX(data->last, layer->last_added); record++) {
        size_t count = 0;
        const AssayEdit *edits = assay_layer_find(layer, record, record, &count);
        json_t *row = json_array_get(data->table->rows, record - 1);
        row = count > 0 ? edit_row(data->table, row, edits, count) : json_incref(row);
        if (row)
            json_array_append_new(rows, row);
    }
    return rows;
}

void assay_table_data_read(const AssayTableData *data, const AssayBatch *batch, size_t column, AssayCells *cells) {
    if (assay_table_data_column(data, column)->column >= 0) {
        batch->read_column(batch, (size_t)assay_table_data_column(data, column)->column, cells);
        return;
    }
    assay_cells_clear(cells, batch->n_rows);
}

bool assay_table_data_scan(const AssayTableData *data, const AssayScan *scan, GError **error) {
    AssayScan request = *scan;

    request.last = data->is_counted ? 0 : data->last;
    assay_progress_expect(scan->progress, data->source->work);
    return assay_source_scan(data->source, &request, error);
}

typedef struct {
    const AssayTableData *data;
    size_t column;
    AssayCellFunc func;
    void *user_data;
} CellFetch;

static bool hand_out_cells(const AssayBatch *batch, G_GNUC_UNUSED unsigned worker, void *data) {
    const CellFetch *fetch = data;
    AssayText texts[ASSAY_BATCH_ROWS];

    assay_table_data_read(fetch->data, batch, fetch->column, &(AssayCells){.texts = texts});
    for (size_t row = 0; row < batch->n_rows; row++) {
        if (!fetch->func(batch->records[row], texts[row], fetch->user_data))
            return false;
    }
    return true;
}

bool assay_table_data_fetch_cells(const AssayTableData *data, const AssayRecord *records, size_t count, size_t column,
                                  AssayCellFunc func, void *user_data, GError **error) {
    return assay_source_fetch(data->source, records, count, hand_out_cells, &(CellFetch){data, column, func, user_data},
                              error);
}

static bool keep_cell(G_GNUC_UNUSED AssayRecord record, AssayText text, void *kept) {
    *(char **)kept = assay_text_dup(text);
    return true;
}

bool assay_table_data_dup_cell(const AssayTableData *data, AssayRecord record, size_t column, char **cell,
                               GError **error) {
    return assay_table_data_fetch_cells(data, &record, 1, column, keep_cell, cell, error);
}

AssayRecord assay_table_data_find_row(const AssayTableData *data, uint32_t row) {
    AssayRecord low = MIN(data->last, 1);

    for (AssayRecord high = data->last; low < high;) {
        const AssayRecord middle = low + (high - low) / 2;
        if (assay_source_row_of(data->source, middle) < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool assay_table_data_is_edited(const AssayTableData *data, AssayRecord record, size_t column) {
    const AssayField *field = assay_table_data_column(data, column)->field;

    for (guint l = 0; field && l < data->layers->len; l++) {
        size_t count = 0;
        for (const AssayEdit *edit = assay_layer_find(data->layers->pdata[l], record, record, &count); count > 0;
             count--, edit++) {
            if (edit->key == field->item.id)
                return true;
        }
    }
    return false;
}

bool assay_table_data_equal(const AssayTableData *a, const AssayTableData *b) {
    return a->feed == b->feed && a->table == b->table && a->layers->len == b->layers->len &&
           (a->layers->len == 0 || a->layers->pdata[a->layers->len - 1] == b->layers->pdata[b->layers->len - 1]);
}

bool assay_table_data_lacks_columns(const AssayTableData *data) {
    for (guint f = 0; data->columns->len > data->table->fields->len && f < data->table->fields->len; f++) {
        if (assay_table_data_column(data, f)->column < 0)
            return true;
    }
    return false;
}
