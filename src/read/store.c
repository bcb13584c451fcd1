#include "base/error.h"
#include "base/format.h"
#include "read/header.h"
#include "read/store-private.h"

/* A fetch reads whole blocks, and a scan should find them in its cache. */
enum { FULL_BLOCK_SIZE = 1 << 20 };

typedef struct {
    AssaySectionHead head;
    GString *text;
    uint32_t entries[ASSAY_BATCH_ROWS];
} Section;

static void free_section(void *data) {
    Section *section = data;

    if (section)
        g_string_free(section->text, TRUE);
    g_free(section);
}

AssayStore *assay_store_new(AssayInput *spool, const AssayReadOptions *options) {
    AssayStore *store = g_atomic_rc_box_new0(AssayStore);

    store->spool = assay_input_ref(spool);
    store->blocks = g_array_new(FALSE, FALSE, sizeof(AssayBlock));
    store->gaps = g_array_new(FALSE, FALSE, sizeof(AssayGap));
    store->column_maps = g_ptr_array_new_with_free_func(g_free);
    /* One record more shows that the sample is not all. */
    store->n_wanted = options->sample ? (uint64_t)options->sample + ASSAY_HEADER_SEARCH_ROWS + 1 : UINT64_MAX;
    store->sections = g_ptr_array_new_with_free_func(free_section);
    store->used = g_ptr_array_new();
    store->bytes = g_string_new(NULL);
    return store;
}

static void drop_buffers(AssayStore *store) {
    g_clear_pointer(&store->sections, g_ptr_array_unref);
    g_clear_pointer(&store->used, g_ptr_array_unref);
    if (store->bytes)
        g_string_free(g_steal_pointer(&store->bytes), TRUE);
}

static void clear_store(void *data) {
    AssayStore *store = data;

    drop_buffers(store);
    g_array_unref(store->blocks);
    g_array_unref(store->gaps);
    g_ptr_array_unref(store->column_maps);
    assay_input_unref(store->spool);
}

AssayStore *assay_store_ref(AssayStore *store) {
    return g_atomic_rc_box_acquire(store);
}

void assay_store_unref(AssayStore *store) {
    g_atomic_rc_box_release_full(store, clear_store);
}

static Section *use_section(AssayStore *store, size_t column) {
    if (column >= store->sections->len)
        g_ptr_array_set_size(store->sections, (int)column + 1);

    Section *section = store->sections->pdata[column];
    if (!section) {
        section = store->sections->pdata[column] = g_new(Section, 1);
        section->text = g_string_new(NULL);
    }
    section->head = (AssaySectionHead){.column = (uint32_t)column};
    g_ptr_array_add(store->used, section);
    store->size += sizeof section->head;
    return section;
}

static void drop_last_cell(Section *section) {
    const uint32_t count = --section->head.n_entries;
    section->text->len = count > 0 ? section->entries[count - 1] >> ASSAY_ENTRY_SHIFT : 0;
}

void assay_store_put(AssayStore *store, size_t column, AssayCellKind kind, AssayText text) {
    const uint32_t row = store->n_open_rows;

    store->size += text.length + sizeof(uint32_t);
    store->width = MAX(store->width, column + 1);
    if (G_UNLIKELY(column >= ASSAY_MAX_COLUMNS || store->size - store->size_before_row > ASSAY_MAX_ROW_SIZE))
        return; /* the end of the row reports it */

    Section *section = column < store->sections->len ? store->sections->pdata[column] : NULL;
    if (G_UNLIKELY(!section || section->head.kinds == 0))
        section = use_section(store, column);
    if (G_UNLIKELY(section->head.n_entries > row))
        drop_last_cell(section);
    for (; section->head.n_entries < row; store->size += sizeof(uint32_t))
        section->entries[section->head.n_entries++] = (uint32_t)section->text->len << ASSAY_ENTRY_SHIFT;

    const bool is_untidy = assay_text_is_untidy(text);
    assay_buffer_append(section->text, text);
    section->entries[section->head.n_entries++] =
        (uint32_t)section->text->len << ASSAY_ENTRY_SHIFT | (is_untidy ? ASSAY_ENTRY_UNTIDY : 0) | kind;
    section->head.kinds |= 1U << kind;
    if (!store->row_is_filled)
        store->row_is_filled = !is_untidy || kind == ASSAY_CELL_UNCOMPUTED || assay_text_trim(text).length > 0;
}

static bool write_block(AssayStore *store, GError **error) {
    GString *bytes = g_string_truncate(store->bytes, 0);

    for (guint s = 0; s < store->used->len; s++) {
        Section *section = store->used->pdata[s];
        assay_buffer_append(section->text, (AssayText){assay_padded_nothing, -section->text->len % sizeof(uint32_t)});
        section->head.text_size = (uint32_t)section->text->len;
        assay_buffer_append(bytes, (AssayText){(const char *)&section->head, sizeof section->head});
        assay_buffer_append(bytes,
                            (AssayText){(const char *)section->entries, section->head.n_entries * sizeof(uint32_t)});
        assay_buffer_append(bytes, assay_text_of_buffer(section->text));
        section->head.kinds = 0;
        g_string_truncate(section->text, 0);
    }

    AssayBlock block = {0, (uint32_t)bytes->len, store->n_rows - store->n_open_rows, store->n_open_rows, NULL};
    g_ptr_array_set_size(store->used, 0);
    store->size = store->size_before_row = store->n_open_rows = 0;
    if (!assay_input_append(store->spool, assay_text_of_buffer(bytes), &block.offset, error))
        return false;
    g_array_append_val(store->blocks, block);
    return true;
}

static bool check_row(const AssayStore *store, GError **error) {
    return assay_check_width(store->width, error) && assay_check_row_size(store->size - store->size_before_row, error);
}

static bool count_rows(AssayStore *store, uint32_t count, GError **error) {
    if (!assay_check_row_count(store->n_rows, count, error))
        return false;
    store->n_rows += count;
    return true;
}

bool assay_store_end_record(AssayStore *store, GError **error) {
    if (!check_row(store, error) || !count_rows(store, 1, error))
        return false;
    store->row_is_filled = false;
    store->size_before_row = store->size;
    return (++store->n_open_rows < ASSAY_BATCH_ROWS && store->size < FULL_BLOCK_SIZE) || write_block(store, error);
}

static void drop_row(AssayStore *store) {
    for (guint s = 0; s < store->used->len && store->size > store->size_before_row; s++) {
        Section *section = store->used->pdata[s];
        if (section->head.n_entries > store->n_open_rows)
            drop_last_cell(section);
    }
    store->size = store->size_before_row;
}

bool assay_store_end_row(AssayStore *store, uint32_t row, GError **error) {
    if (!check_row(store, error))
        return false;
    if (!store->row_is_filled) {
        drop_row(store);
        return true;
    }
    if (row <= store->last_row)
        return assay_fail_damaged(error, _("its rows are out of order"));
    if (row != store->last_row + 1)
        g_array_append_vals(store->gaps, &(AssayGap){store->n_rows, row}, 1);
    store->last_row = row;
    return assay_store_end_record(store, error);
}

bool assay_store_has_enough(const AssayStore *store) {
    return store->n_rows >= store->n_wanted;
}

bool assay_store_is_empty(const AssayStore *store) {
    return store->n_rows == 0;
}

bool assay_store_finish(AssayStore *store, GError **error) {
    const bool is_written = store->n_open_rows == 0 || write_block(store, error);

    drop_buffers(store);
    return is_written;
}

bool assay_store_join(AssayStore *store, const AssayStore *other, int *columns, GError **error) {
    g_ptr_array_add(store->column_maps, columns);
    for (guint b = 0; b < other->blocks->len; b++) {
        AssayBlock block = g_array_index(other->blocks, AssayBlock, b);
        block.first += store->n_rows;
        block.columns = columns;
        g_array_append_val(store->blocks, block);
    }
    return count_rows(store, other->n_rows, error);
}
