/* The text is cut where a record seems to start, and the pieces are parsed side by side. The first
 * piece does start with a record, so if it ends after a whole one, so does the next, and so on. If
 * any piece fails, the guess or the text was wrong, and one pass over all of it tells which. */
#include "read/json/json.h"

#include "base/error.h"
#include "base/names.h"
#include "read/json/features.h"
#include "read/json/records.h"

enum { FEED_SIZE = 128 << 10, SMALLEST_PIECE = 4 << 20, MOST_PIECES = 256, SEARCH_SIZE = 64 << 10, FIRST_LOOK = 4096 };

#define NO_COLUMN UINT32_MAX
#define SPACE " \t\r\n"

typedef struct {
    uint64_t start;
    uint64_t end;
    AssayStore *store;
    GPtrArray *keys;
    GError *error;
} Piece;

typedef struct {
    const AssayInput *input;
    const AssayOpening *opening;
    AssayInput *spool;
    AssayJsonLayout layout;
    AssayJsonSpan span; /* of the records */
    GArray *pieces;
} Job;

static bool is_array(const Job *job) {
    return job->layout != ASSAY_JSON_OBJECTS;
}

static void clear_piece(void *data) {
    Piece *piece = data;

    g_clear_pointer(&piece->store, assay_store_unref);
    g_clear_pointer(&piece->keys, g_ptr_array_unref);
    g_clear_error(&piece->error);
}

static bool read_string(const AssayInput *input, uint64_t offset, size_t size, GString *text, GError **error) {
    g_string_set_size(text, MIN(size, input->size - offset));
    return assay_input_read(input, text->str, text->len, offset, error);
}

/* Looks after `offset` for what the first record starts with. The piece before ends ahead of any comma. */
static void cut_near(Job *job, uint64_t offset, AssayText opening, GString *text) {
    if (!read_string(job->input, offset, MIN(SEARCH_SIZE, job->span.end - offset), text, NULL))
        return;
    for (const char *at = text->str;
         (at = memmem(at, text->len - (size_t)(at - text->str), opening.data, opening.length)); at++) {
        const char *before = at;
        while (before > text->str && strchr(SPACE, before[-1]))
            before--;
        if (before > text->str && before[-1] == (is_array(job) ? ',' : '}')) {
            g_array_index(job->pieces, Piece, job->pieces->len - 1).end =
                offset + (uint64_t)(before - text->str) - is_array(job);
            g_array_append_vals(job->pieces, &(Piece){offset + (uint64_t)(at - text->str), job->span.end}, 1);
            return;
        }
    }
}

static void cut(Job *job) {
    const size_t wanted = job->opening->options->task_size;
    const uint64_t step = wanted ? wanted : MAX(SMALLEST_PIECE, job->input->size / MOST_PIECES);
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    const char *brace =
        read_string(job->input, job->span.start, FIRST_LOOK, first, NULL) ? strchr(first->str, '{') : NULL;
    const char *colon = brace ? strchr(brace, ':') : NULL;

    for (uint64_t offset = step; colon && offset + step / 2 < job->span.end; offset += step) {
        if (offset > g_array_index(job->pieces, Piece, job->pieces->len - 1).start)
            cut_near(job, offset, (AssayText){brace, (size_t)(colon - brace)}, text);
    }
}

static void locate_error(const Job *job, uint64_t offset, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    uint64_t line = 1;
    uint64_t character = 1;

    for (uint64_t done = 0; done < offset && read_string(job->input, done, MIN(FEED_SIZE, offset - done), text, NULL);
         done += text->len) {
        for (size_t i = 0; i < text->len; i++) {
            line += text->str[i] == '\n';
            character = text->str[i] == '\n' ? 1 : character + ((text->str[i] & 0xC0) != 0x80);
        }
    }
    g_prefix_error(error, _("Line %u, character %u: "), (unsigned)line, (unsigned)character);
}

static bool feed_piece(const Job *job, Piece *piece, AssayJsonRecords *records) {
    AssayProgress *progress = job->opening->options->progress;
    g_autoptr(GString) text = g_string_new(NULL);
    size_t n_taken = 0;
    size_t n_waiting = 0;

    for (uint64_t at = piece->start; at < piece->end && !assay_store_has_enough(piece->store); at += text->len) {
        /* yajl starts a long token over with each feed, so the feeds grow with it. */
        if (!assay_keep_reading(progress, &piece->error) ||
            !read_string(job->input, at, MIN(MAX(FEED_SIZE, n_waiting), piece->end - at), text, &piece->error))
            return false;
        if (!assay_json_records_feed(records, assay_text_of_buffer(text), &n_taken, &piece->error)) {
            if (job->pieces->len == 1)
                locate_error(job, at + n_taken - (n_taken > 0), &piece->error);
            return false;
        }
        n_waiting = n_taken > 0 ? 0 : n_waiting + text->len;
        if (!assay_check_row_size(n_waiting + 1, &piece->error))
            return false;
        assay_progress_advance(progress, text->len);
    }
    return true;
}

static bool parse_piece(size_t task, G_GNUC_UNUSED unsigned worker, void *data) {
    const Job *job = data;
    Piece *piece = &g_array_index(job->pieces, Piece, task);
    const AssayText opener = assay_text(is_array(job) && task > 0 ? "[" : " ");
    const AssayText closer = assay_text(is_array(job) && task + 1 < job->pieces->len ? "]" : "");
    size_t n_taken = 0;

    piece->store = assay_store_new(job->spool, job->opening->options);
    g_autoptr(AssayJsonRecords) records = assay_json_records_new(piece->store, job->opening->table, job->layout);
    piece->keys = g_ptr_array_ref(assay_json_records_keys(records));
    return assay_json_records_feed(records, opener, &n_taken, &piece->error) && feed_piece(job, piece, records) &&
           (assay_store_has_enough(piece->store) ||
            (assay_json_records_feed(records, closer, &n_taken, &piece->error) &&
             assay_json_records_finish(records, &piece->error))) &&
           assay_store_finish(piece->store, &piece->error);
}

static bool parse(Job *job, bool may_cut, GError **error) {
    const AssayReadOptions *options = job->opening->options;

    g_array_set_size(job->pieces, 0);
    g_array_append_vals(job->pieces, &(Piece){job->span.start, job->span.end}, 1);
    g_clear_pointer(&job->spool, assay_input_unref);
    job->spool = assay_input_new_spool(job->input, error);
    if (!job->spool)
        return false;
    if (may_cut)
        cut(job);
    assay_progress_expect(options->progress, job->span.end - job->span.start);
    assay_run_tasks(job->pieces->len, options->n_workers ? options->n_workers : assay_default_workers(), parse_piece,
                    job);

    for (guint p = 0; p < job->pieces->len; p++) {
        Piece *piece = &g_array_index(job->pieces, Piece, p);
        if (piece->error && job->pieces->len > 1)
            return parse(job, false, error);
        if (piece->error) {
            g_propagate_error(error, g_steal_pointer(&piece->error));
            return false;
        }
    }
    return true;
}

/* The keys of all pieces in the order in which they first occur. */
typedef struct {
    GPtrArray *list; /* each is that of its first piece, with the flags of all */
    GHashTable *by_name;
} Keys;

static void merge_keys(const Job *job, Keys keys) {
    for (guint p = 0; p < job->pieces->len; p++) {
        const GPtrArray *own = g_array_index(job->pieces, Piece, p).keys;
        for (guint k = 0; k < own->len; k++) {
            AssayJsonKey *key = own->pdata[k];
            AssayJsonKey *first = g_hash_table_lookup(keys.by_name, key->name);
            if (!first) {
                g_hash_table_insert(keys.by_name, key->name, first = key);
                g_ptr_array_add(keys.list, key);
            }
            first->has_value |= key->has_value;
            first->has_object |= key->has_object;
        }
    }
}

static bool has_key(const GPtrArray *keys, const char *name) {
    for (guint k = 0; k < keys->len; k++) {
        if (assay_names_equal(((const AssayJsonKey *)keys->pdata[k])->name, name))
            return true;
    }
    return false;
}

/* That of the table's one geometry field. */
static const char *name_geometry(const AssayTable *table) {
    const char *name = NULL;
    size_t count = 0;

    for (guint f = 0; table && f < table->fields->len; f++) {
        if (assay_field_type_info(assay_table_field(table, f)->type)->is_geometry && count++ == 0)
            name = assay_table_field(table, f)->name;
    }
    return count == 1 ? name : "geometry";
}

/* NULL if the key is no column. A feature's id and geometry get plain names, unless a property has those. */
static const char *name_column(const Job *job, const GPtrArray *keys, const AssayJsonKey *key) {
    if (!key->has_value && (key->has_object || key->holds_properties))
        return NULL;
    if (!key->is_of_feature)
        return key->name;

    const char *own = key->name + strlen(ASSAY_JSON_FEATURE ".");
    const char *plain = g_str_equal(own, "geometry") ? name_geometry(job->opening->table)
                        : g_str_equal(own, "id")     ? own
                                                     : NULL;
    if (g_str_equal(own, "type") || g_str_equal(own, "bbox"))
        return NULL;
    return plain && !has_key(keys, plain) ? plain : key->name;
}

static void add_objects(AssaySource *source, const GPtrArray *keys) {
    g_autoptr(GHashTable) parts =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);

    for (guint k = 0; k < keys->len; k++) {
        const AssayJsonKey *key = keys->pdata[k];
        if (key->has_object)
            g_hash_table_insert(parts, key->name, g_ptr_array_new());
    }
    for (guint c = 0; c < source->columns->len; c++) {
        g_autofree char *name = g_strdup(source->columns->pdata[c]);
        for (char *dot; (dot = strrchr(name, '.'));) {
            *dot = '\0';
            if (g_hash_table_contains(parts, name))
                g_ptr_array_add(g_hash_table_lookup(parts, name), source->columns->pdata[c]);
        }
    }
    for (guint k = 0; k < keys->len; k++) {
        const AssayJsonKey *key = keys->pdata[k];
        if (key->has_object)
            assay_source_add_object(source, key->name, g_hash_table_lookup(parts, key->name));
    }
}

static AssaySource *join_pieces(const Job *job, GError **error) {
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autoptr(AssayStore) store = assay_store_new(job->spool, job->opening->options);
    const AssayTable *table = job->opening->table;

    merge_keys(job, (Keys){list, by_name});
    if (!assay_check_width(list->len, error) || !assay_store_finish(store, error))
        return NULL;
    for (guint k = 0; k < list->len; k++) {
        AssayJsonKey *key = list->pdata[k];
        const char *name = name_column(job, list, key);
        key->column = name ? names->len : NO_COLUMN;
        if (name)
            g_ptr_array_add(names, (char *)name);
    }
    for (guint p = 0; p < job->pieces->len; p++) {
        const Piece *piece = &g_array_index(job->pieces, Piece, p);
        int *columns = g_new(int, piece->keys->len + 1);
        for (guint k = 0; k < piece->keys->len; k++) {
            const AssayJsonKey *key = g_hash_table_lookup(by_name, ((AssayJsonKey *)piece->keys->pdata[k])->name);
            columns[k] = key->column == NO_COLUMN ? -1 : (int)key->column;
        }
        if (!assay_store_join(store, piece->store, columns, error))
            return NULL;
    }

    /* Without records, nothing could have named the columns, so none is missing. */
    for (guint f = 0; table && assay_store_is_empty(store) && f < table->fields->len; f++)
        g_ptr_array_add(names, assay_table_field(table, f)->name);
    AssaySource *source = assay_store_open_records(store, names, job->opening);
    add_objects(source, list);
    return source;
}

AssaySource *assay_json_open(AssayInput *input, const AssayOpening *opening, GError **error) {
    g_autoptr(GString) first = g_string_new(NULL);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    Job job = {input, opening, .pieces = pieces};

    g_array_set_clear_func(pieces, clear_piece);
    if (!read_string(input, 0, FIRST_LOOK, first, error))
        return NULL;
    const char *text = assay_text_without_bom(assay_text_of_buffer(first)).data;
    const size_t n_spaces = strspn(text, SPACE);
    if (text + n_spaces == first->str + input->size) {
        assay_set_error(error, ASSAY_ERROR_READ, _("The file is empty. For a table without records, write []."));
        return NULL;
    }
    if (memchr(first->str, '\0', MIN(first->len, 4))) {
        assay_json_fail_encoding(error);
        return NULL;
    }

    job.span = (AssayJsonSpan){(uint64_t)(text - first->str), input->size};
    job.layout = text[n_spaces] == '['                                                    ? ASSAY_JSON_ARRAY
                 : assay_json_find_features(input, &job.span, opening->options->progress) ? ASSAY_JSON_FEATURES
                                                                                          : ASSAY_JSON_OBJECTS;
    const bool is_parsed = parse(&job, !opening->options->sample, error);
    AssaySource *source = is_parsed && assay_input_check_unchanged(input, error) ? join_pieces(&job, error) : NULL;
    g_clear_pointer(&job.spool, assay_input_unref);
    return source;
}
