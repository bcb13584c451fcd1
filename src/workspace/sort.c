/* Sorts by 64-bit keys, a byte at a time: a number's bits, or the next eight letters of a text. */
#include <math.h>

#include "base/calendar.h"
#include "base/decimal.h"
#include "read/input.h"
#include "workspace/row-order.h"

/* Texts that agree for this long count as equal. */
enum { MOST_BYTES_COMPARED = 256, FEWEST_FOR_RADIX = 48 };

typedef enum { SORT_VALUE, SORT_TEXT, SORT_EMPTY, N_CLASSES } Class;

typedef struct {
    uint64_t key;
    const char *text; /* in lower case and padded with zeros, if it is longer than the key */
    AssayRecord record;
} Entry;

typedef struct {
    const AssayTableData *data;
    const AssaySorting *sorting;
    AssayType type;
    uint64_t flip; /* all ones to descend */
    Entry *entries;
    uint8_t *classes;
    AssayArena *arenas; /* by worker */
    AssayProgress *progress;
} Sort;

static uint64_t key_of_text(const char *text) {
    uint64_t bytes = 0;

    memcpy(&bytes, text, sizeof bytes);
    return GUINT64_FROM_BE(bytes);
}

static uint64_t key_of_number(AssayDecimal number) {
    double value = (double)number.coefficient;
    uint64_t bits = 0;

    value = number.exponent < 0 ? value / pow(10, -number.exponent) : value * pow(10, number.exponent);
    memcpy(&bits, &value, sizeof bits);
    return bits >> 63 ? ~bits : bits | UINT64_C(1) << 63;
}

static bool parse_time(const Sort *sort, AssayText text, int64_t *moment) {
    GStrv spellings = assay_table_data_column(sort->data, sort->sorting->column)->field->formats;

    if (assay_date_parse(text, moment)) {
        *moment *= ASSAY_MICROSECONDS_PER_DAY;
        return true;
    }
    for (; spellings && *spellings; spellings++) {
        if (assay_spelling_parse(*spellings, text, true, moment))
            return true;
    }
    return assay_datetime_parse(text, moment) ||
           (sort->sorting->date_spelling && assay_spelling_parse(sort->sorting->date_spelling, text, true, moment));
}

static Class make_entry(const Sort *sort, AssayText text, AssayArena *arena, Entry *entry) {
    AssayDecimal number;
    int64_t moment = 0;

    if (text.length == 0)
        return SORT_EMPTY;
    if (assay_type_is_time(sort->type) && parse_time(sort, text, &moment)) {
        entry->key = (uint64_t)moment ^ UINT64_C(1) << 63;
        return SORT_VALUE;
    }
    if (assay_decimal_parse(text, '.', &number) ||
        (assay_type_is_number(sort->type) && assay_decimal_parse(text, ',', &number))) {
        entry->key = key_of_number(number);
        return SORT_VALUE;
    }

    const size_t length = MIN(text.length, MOST_BYTES_COMPARED);
    char short_text[sizeof entry->key] = {0};
    char *lower = length < sizeof short_text ? short_text : ASSAY_ARENA_NEW0(arena, char, length + sizeof entry->key);
    for (size_t i = 0; i < length; i++)
        lower[i] = g_ascii_tolower(text.data[i]);
    entry->key = key_of_text(lower);
    entry->text = lower == short_text ? NULL : lower;
    return SORT_TEXT;
}

static bool read_batch(const AssayBatch *batch, unsigned worker, void *data) {
    const Sort *sort = data;
    AssayText texts[ASSAY_BATCH_ROWS];

    assay_table_data_read(sort->data, batch, sort->sorting->column, &(AssayCells){.texts = texts});
    for (size_t row = 0; row < batch->n_rows && batch->records[row] <= sort->data->last; row++) {
        Entry *entry = &sort->entries[batch->records[row]];
        *entry = (Entry){.record = batch->records[row]};
        sort->classes[entry->record] =
            (uint8_t)make_entry(sort, assay_text_trim(texts[row]), &sort->arenas[worker], entry);
        entry->key ^= sort->flip;
    }
    return true;
}

static void sort_by_insertion(Entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const Entry entry = entries[i];
        size_t place = i;
        for (; place > 0 && entries[place - 1].key > entry.key; place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

/* Stable. It splits by the highest byte in which keys differ, so that the parts soon fit the cache. */
static void sort_by_key(const Sort *sort, Entry *entries, Entry *spare, size_t count) {
    size_t starts[UINT8_MAX + 2] = {0};
    uint64_t differing = 0;

    for (size_t i = 1; i < count; i++)
        differing |= entries[i].key ^ entries[0].key;
    if (differing == 0 || assay_progress_is_cancelled(sort->progress))
        return;
    if (count < FEWEST_FOR_RADIX) {
        sort_by_insertion(entries, count);
        return;
    }

    const int shift = MAX(56 - __builtin_clzll(differing), 0);
    for (size_t i = 0; i < count; i++)
        starts[(uint8_t)(entries[i].key >> shift) + 1]++;
    for (size_t byte = 0; byte <= UINT8_MAX; byte++)
        starts[byte + 1] += starts[byte];
    for (size_t i = 0; i < count; i++)
        spare[starts[(uint8_t)(entries[i].key >> shift)]++] = entries[i];
    memcpy(entries, spare, count * sizeof(Entry));
    for (size_t byte = 0, start = 0; byte <= UINT8_MAX; start = starts[byte++]) {
        if (starts[byte] - start > 1)
            sort_by_key(sort, entries + start, spare, starts[byte] - start);
    }
}

static void sort_texts(const Sort *sort, Entry *entries, Entry *spare, size_t count) {
    sort_by_key(sort, entries, spare, count);
    for (size_t first = 0, end = 0; first < count && !assay_progress_is_cancelled(sort->progress); first = end) {
        while (end < count && entries[end].key == entries[first].key)
            end++;
        if (end - first == 1 || (uint8_t)(entries[first].key ^ sort->flip) == 0)
            continue;
        for (Entry *entry = entries + first; entry < entries + end; entry++) {
            entry->text += sizeof entry->key;
            entry->key = key_of_text(entry->text) ^ sort->flip;
        }
        sort_texts(sort, entries + first, spare, end - first);
    }
}

static void arrange(const Sort *sort, AssayRowOrder *order) {
    g_autofree Entry *sorted = g_new(Entry, (size_t)order->count + 1);
    size_t ends[N_CLASSES] = {0};
    size_t count = 0;

    for (Class class = 0; class < N_CLASSES; ends[class ++] = count) {
        for (uint32_t position = 0; position < order->count; position++) {
            if (sort->classes[assay_row_order_at(order, position)] == class)
                sorted[count++] = sort->entries[assay_row_order_at(order, position)];
        }
    }
    sort_by_key(sort, sorted, sort->entries, ends[SORT_VALUE]);
    sort_texts(sort, sorted + ends[SORT_VALUE], sort->entries, ends[SORT_TEXT] - ends[SORT_VALUE]);
    order->records = g_renew(AssayRecord, order->records, count + 1);
    for (size_t position = 0; position < count; position++)
        order->records[position] = sorted[position].record;
}

AssayRowOrder *assay_row_order_new_sorted(const AssayTableData *data, const AssayRecordMap *wanted,
                                          const AssaySorting *sorting, AssayProgress *progress, GError **error) {
    const AssayField *field = assay_table_data_column(data, sorting->column)->field;
    const unsigned n_workers = assay_default_workers();
    g_autoptr(AssayRowOrder) order = assay_row_order_new(data, wanted);
    g_autofree Entry *entries = g_new0(Entry, (size_t)data->last + 1);
    g_autofree uint8_t *classes = g_new0(uint8_t, (size_t)data->last + 1);
    g_autofree AssayArena *arenas = g_new0(AssayArena, n_workers);
    Sort sort = {data,
                 sorting,
                 field ? assay_field_type_info(field->type)->value_type : ASSAY_TYPE_TEXT,
                 sorting->is_descending ? UINT64_MAX : 0,
                 entries,
                 classes,
                 arenas,
                 progress};

    const bool is_read =
        assay_table_data_scan(data, &(AssayScan){read_batch, &sort, n_workers, .progress = progress}, error) &&
        assay_keep_reading(progress, error);
    if (is_read)
        arrange(&sort, order);
    for (unsigned w = 0; w < n_workers; w++)
        assay_arena_clear(&arenas[w]);
    return is_read && assay_keep_reading(progress, error) ? g_steal_pointer(&order) : NULL;
}
