#include "workspace/feed.h"

#include "base/error.h"
#include "base/names.h"
#include "model/references.h"
#include "read/delivery.h"
#include "read/header.h"
#include "workspace/stamps.h"

enum { FIRST_RECORDS = 2000 };

typedef struct {
    const AssayScan *request;
    atomic_uint_least32_t n_records;
    atomic_bool is_stopped;
} Tally;

static bool tally_batch(const AssayBatch *batch, unsigned worker, void *data) {
    Tally *tally = data;

    atomic_fetch_add(&tally->n_records, (uint32_t)batch->n_rows);
    if (!tally->request->func || tally->request->func(batch, worker, tally->request->data))
        return true;
    atomic_store(&tally->is_stopped, true);
    return false;
}

static bool scan_and_tally(AssayFeed *feed, const AssayScan *request, AssayRecord *n_records, GError **error) {
    Tally tally = {request};
    AssayScan tallied = *request;

    tallied.func = tally_batch;
    tallied.data = &tally;
    if (!assay_source_scan(feed->base, &tallied, error))
        return false;
    *n_records = tally.n_records;
    if (!tally.is_stopped && !assay_progress_is_cancelled(request->progress) &&
        (request->last == 0 || *n_records < request->last)) {
        atomic_store(&feed->n_records, *n_records);
        atomic_store(&feed->is_counted, true);
    }
    return true;
}

static bool scan(AssaySource *source, const AssayScan *request, GError **error) {
    return scan_and_tally((AssayFeed *)source, request, &(AssayRecord){0}, error);
}

static bool fetch(AssaySource *source, const AssayRecord *records, size_t count, AssayBatchFunc func, void *data,
                  GError **error) {
    return assay_source_fetch(((AssayFeed *)source)->base, records, count, func, data, error);
}

static uint32_t row_of(AssaySource *source, AssayRecord record) {
    return assay_source_row_of(((AssayFeed *)source)->base, record);
}

static void add_notices(AssaySource *source, GPtrArray *notices) {
    assay_source_add_notices(((AssayFeed *)source)->base, notices);
}

static void finalize(AssaySource *source) {
    AssayFeed *feed = (AssayFeed *)source;

    g_clear_pointer(&feed->part, assay_part_unref);
    assay_file_choices_clear(&feed->choices);
    assay_source_unref(feed->base);
    g_clear_error(&feed->error);
    g_free(feed->purpose);
    g_free(feed->stamp);
}

static const AssaySourceClass feed_class = {scan, fetch, row_of, add_notices, finalize};

static AssaySource *open_nothing(const char *name, const GPtrArray *fields) {
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    return assay_rows_open(&(AssayTable){.name = (char *)name, .fields = fields ? (GPtrArray *)fields : none});
}

static bool count_up_to(AssayFeed *feed, AssayRecord last, AssayRecord *n_records, AssayProgress *progress,
                        GError **error) {
    const AssayScan request = {NULL, NULL, last ? 1 : assay_default_workers(), last, progress};

    return scan_and_tally(feed, &request, n_records, error);
}

/* Takes over the base or, without one, the error. */
static AssayFeed *wrap(AssayFeedKind kind, AssaySource *base, const char *name, GError *error) {
    base = base ? base : open_nothing(name, NULL);
    AssayFeed *feed = (AssayFeed *)assay_source_new_like(&feed_class, sizeof(AssayFeed), base);
    GError *late_error = NULL;

    feed->kind = kind;
    feed->base = base;
    feed->error = error;
    feed->stamp = base->path ? assay_stamp_file(base->path) : NULL;
    if (count_up_to(feed, FIRST_RECORDS, &feed->n_first, NULL, &late_error))
        return feed;
    assay_feed_unref(feed);
    return wrap(kind, NULL, name, late_error);
}

static char *describe_purpose(const AssayProject *project, const AssayTable *table, AssayPairs columns,
                              char decimal_mark) {
    g_autoptr(AssayReferences) references = assay_references_new();
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%d", decimal_mark);
    for (guint f = 0; f < table->fields->len; f++) {
        const AssayField *field = assay_table_field(table, f);
        const char *column = assay_pairs_get(columns, field->name);
        const AssayField *giver = assay_references_cell_type_giver(references, (AssayFieldRef){project, table, f});
        g_string_append_printf(text, "\n%s\t%d\t%d", column ? column : field->name, field->type, giver->type);
    }
    return g_string_free(text, FALSE);
}

bool assay_feed_suits(const AssayFeed *feed, const AssayProject *project, const AssayTable *table, AssayPairs columns,
                      char decimal_mark) {
    if (!feed->purpose || feed->source.format == ASSAY_FORMAT_CSV)
        return true;

    g_autofree char *purpose = describe_purpose(project, table, columns, (char)(feed->part ? decimal_mark : 0));
    return g_str_equal(purpose, feed->purpose);
}

/* A reader knows a field's column by its name alone. A field whose column was given to another one is left out. */
static AssayItem *name_fields_as_columns(const AssayTable *table, AssayPairs columns) {
    AssayTable *renamed = (AssayTable *)assay_item_copy(&table->item);

    for (guint f = table->fields->len; f-- > 0;) {
        const char *name = assay_table_field(table, f)->name;
        const char *column = assay_pairs_get(columns, name);
        bool is_taken = false;
        for (size_t c = 0; c < assay_strv_length(columns.values); c++)
            is_taken |= assay_names_equal(columns.values[c], name);
        if (column && *column)
            assay_set_string(&((AssayField *)assay_items_edit_at(renamed->fields, f))->name, column);
        else if (is_taken)
            g_ptr_array_remove_index(renamed->fields, f);
    }
    return &renamed->item;
}

AssayFeed *assay_feed_open(const AssayPart *part, const AssayProject *project, const AssayTable *table,
                           const AssayFileChoices *choices, char decimal_mark, AssayProgress *progress) {
    const AssayReadOptions options = {.encoding = choices->encoding,
                                      .separator = choices->separator,
                                      .header_row = choices->header_row,
                                      .decimal_mark = decimal_mark,
                                      .project = project,
                                      .progress = progress};
    GError *error = NULL;
    g_autoptr(AssayItem) renamed = name_fields_as_columns(table, choices->columns);
    AssaySource *base = assay_part_open(part, (const AssayTable *)renamed, &options, &error);

    AssayFeed *feed = wrap(ASSAY_FEED_FILE, base, part->name, error);

    feed->part = assay_part_ref(part);
    feed->choices = assay_file_choices_copy(choices);
    feed->purpose = describe_purpose(project, table, choices->columns, decimal_mark);
    return feed;
}

static bool has_chosen_columns(const AssayFeed *feed) {
    g_autoptr(GPtrArray) labels = assay_feed_label_columns(feed);

    for (GStrv column = feed->choices.columns.values; column && *column; column++) {
        if (**column && !g_ptr_array_find_with_equal_func(labels, *column, g_str_equal, NULL))
            return false;
    }
    return true;
}

/* Of the choices for another header, those that this one still has a use for. */
static AssayPairs keep_needed_columns(const AssayFeed *feed, const AssayTable *table) {
    AssayColumnMap map = assay_header_map(feed->source.columns, table);
    AssayPairs kept = {0};

    for (guint f = 0; f < table->fields->len; f++) {
        const char *name = assay_table_field(table, f)->name;
        const char *column = assay_pairs_get(feed->choices.columns, name);
        if (column && map.columns[f] == ASSAY_COLUMN_MISSING &&
            g_ptr_array_find_with_equal_func(map.unmatched, column, g_str_equal, NULL))
            assay_pairs_set(&kept, name, column);
    }
    assay_column_map_clear(&map);
    return kept;
}

static bool names_a_field(const AssayFeed *feed, const AssayTable *table) {
    g_autoptr(GPtrArray) labels = assay_feed_label_columns(feed);
    AssayColumnMap map = assay_header_map(feed->source.columns, table);

    assay_column_map_clear(&map);
    for (size_t i = 0; i < assay_strv_length(feed->choices.columns.values); i++)
        map.n_matched +=
            (size_t)g_ptr_array_find_with_equal_func(labels, feed->choices.columns.values[i], g_str_equal, NULL);
    return map.n_matched > 0;
}

/* Text that is valid as UTF-8 is UTF-8, whatever the last file was: another encoding would garble it unnoticed. */
static AssayFeed *open_in_fitting_encoding(const AssayPart *part, const AssayProject *project, const AssayTable *table,
                                           AssayFileChoices choices, char decimal_mark, AssayProgress *progress) {
    char *encoding = g_steal_pointer(&choices.encoding);
    g_autoptr(AssayFeed) plain = assay_feed_open(part, project, table, &choices, decimal_mark, progress);

    if (!encoding || (!plain->error && assay_feed_count(plain, progress, NULL)))
        return g_steal_pointer(&plain);
    choices.encoding = encoding;
    return assay_feed_open(part, project, table, &choices, decimal_mark, progress);
}

AssayFeed *assay_feed_open_as_before(const AssayPart *part, const AssayProject *project, const AssayTable *table,
                                     const AssayFileChoices *choices, char decimal_mark, AssayProgress *progress) {
    g_autoptr(AssayFeed) feed = open_in_fitting_encoding(part, project, table, *choices, decimal_mark, progress);

    if (!feed->error && !has_chosen_columns(feed)) {
        g_auto(AssayFileChoices) fewer = {g_strdup(choices->encoding), choices->separator, choices->header_row,
                                          keep_needed_columns(feed, table)};
        return assay_feed_open_as_before(part, project, table, &fewer, decimal_mark, progress);
    }
    if ((!choices->separator && !choices->header_row) || names_a_field(feed, table))
        return g_steal_pointer(&feed);
    return open_in_fitting_encoding(part, project, table,
                                    (AssayFileChoices){choices->encoding, .columns = choices->columns}, decimal_mark,
                                    progress);
}

AssayFeed *assay_feed_open_prefilled(const AssayProject *project, const AssayTable *table) {
    GError *error = NULL;
    AssaySource *base = assay_prefilled_open(project, table, &error);
    AssayFeed *feed = wrap(ASSAY_FEED_PREFILLED, base, table->name, error);

    if (table->source)
        feed->purpose = describe_purpose(project, table, feed->choices.columns, '\0');
    else
        assay_feed_count(feed, NULL, NULL);
    return feed;
}

AssayFeed *assay_feed_new_blank(const AssayTable *table) {
    return wrap(ASSAY_FEED_BLANK, open_nothing(table->name, table->fields), table->name, NULL);
}

bool assay_feed_count(AssayFeed *feed, AssayProgress *progress, GError **error) {
    if (feed->is_counted)
        return true;
    assay_progress_expect(progress, feed->source.work);
    return count_up_to(feed, 0, &(AssayRecord){0}, progress, error);
}

bool assay_feed_detach(AssayFeed *feed, const AssayProgress *progress, GError **error) {
    return !feed->base->file || atomic_exchange(&feed->is_detached, true) ||
           assay_input_detach(feed->base->file, progress, error);
}

GPtrArray *assay_feed_label_columns(const AssayFeed *feed) {
    GPtrArray *labels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) uses = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint c = 0; c < feed->source.columns->len; c++) {
        char *name = feed->source.columns->pdata[c];
        const guint use = GPOINTER_TO_UINT(g_hash_table_lookup(uses, name)) + 1;
        g_hash_table_insert(uses, name, GUINT_TO_POINTER(use));
        g_ptr_array_add(labels, assay_text_trim(assay_text(name)).length == 0 ? g_strdup_printf(_("Column %u"), c + 1)
                                : use > 1                                     ? g_strdup_printf("%s (%u)", name, use)
                                                                              : g_strdup(name));
    }
    return labels;
}

static char *describe_separator(char separator) {
    switch (separator) {
    case ',':
        return g_strdup(_("Commas"));
    case ';':
        return g_strdup(_("Semicolons"));
    case '\t':
        return g_strdup(_("Tabs"));
    default:
        return g_strdup_printf(_("Separated by “%c”"), separator);
    }
}

char *assay_feed_describe(const AssayFeed *feed) {
    g_autoptr(GPtrArray) facts = g_ptr_array_new_null_terminated(1, g_free, TRUE);

    if (feed->source.separator)
        g_ptr_array_add(facts, describe_separator(feed->source.separator));
    if (feed->source.header_row)
        g_ptr_array_add(facts, g_strdup_printf(_("Header in row %u"), feed->source.header_row));
    if (feed->choices.encoding)
        g_ptr_array_add(facts, g_strdup(feed->choices.encoding));
    return facts->len > 0 ? g_strjoinv(" · ", (GStrv)facts->pdata) : g_strdup("");
}
