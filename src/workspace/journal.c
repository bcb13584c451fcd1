/* A table's edits have a folder, named by a hash of all that they rest on, with a file for each layer. */
#include "workspace/journal.h"

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/output.h"
#include "workspace/stamps.h"

enum { DAYS_KEPT = 30 };

/* Its text follows it. */
typedef struct {
    AssayRecord record;
    uint32_t field; /* its place */
    uint32_t kind;
    uint32_t length;
} Entry;

struct AssayJournal {
    pthread_mutex_t wanted_lock;
    GPtrArray *wanted;
    pthread_mutex_t written_lock;
    GHashTable *written; /* from a folder to its layers */
};

AssayJournal *assay_journal_new(void) {
    AssayJournal *journal = g_atomic_rc_box_new(AssayJournal);

    *journal =
        (AssayJournal){PTHREAD_MUTEX_INITIALIZER, g_ptr_array_new(), PTHREAD_MUTEX_INITIALIZER,
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
    return journal;
}

AssayJournal *assay_journal_ref(AssayJournal *journal) {
    return g_atomic_rc_box_acquire(journal);
}

static void clear(void *box) {
    g_ptr_array_unref(((AssayJournal *)box)->wanted);
    g_hash_table_unref(((AssayJournal *)box)->written);
}

void assay_journal_unref(AssayJournal *journal) {
    g_atomic_rc_box_release_full(journal, clear);
}

bool assay_journal_set(AssayJournal *journal, GPtrArray *tables) {
    pthread_mutex_lock(&journal->wanted_lock);
    g_autoptr(GPtrArray) former = journal->wanted;
    journal->wanted = tables;
    pthread_mutex_unlock(&journal->wanted_lock);
    return former->len + tables->len > 0;
}

static char *find_home(void) {
    return g_build_filename(g_get_user_state_dir(), "assay", "edits", NULL);
}

static char *find_folder(const AssayProject *project, const AssayTable *table, const AssayFeed *feed) {
    g_autofree char *home = find_home();
    g_autofree char *owner = project->path ? assay_path_identify(project->path) : NULL;
    g_autofree char *label = assay_project_table_label(project, table);
    g_autofree char *rows = feed->kind == ASSAY_FEED_PREFILLED && owner ? assay_stamp_file(owner) : NULL;
    g_autoptr(GString) facts = g_string_new(NULL);

    g_string_printf(facts, "%s\n%s\n%d %d %u\n%s\n%s\n%s", owner ? owner : "", label, feed->kind,
                    feed->source.separator, feed->source.header_row, feed->part ? feed->part->title : "",
                    feed->stamp ? feed->stamp : "", rows ? rows : "");
    for (guint f = 0; f < table->fields->len; f++)
        g_string_append_printf(facts, "\n%s", assay_table_field(table, f)->name);

    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, facts->str, -1);
    return g_strdup_printf("%s/%.32s", home, hash);
}

static char *name_layer(const char *folder, guint place) {
    return g_strdup_printf("%s/%u", folder, place);
}

static bool has_layer(const char *folder, guint place) {
    g_autofree char *path = name_layer(folder, place);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* The last goes first, so that what is left at any moment is a state that the edits had. */
static void keep_layers(const char *folder, guint count) {
    guint end = count;

    while (has_layer(folder, end))
        end++;
    while (end-- > count) {
        g_autofree char *path = name_layer(folder, end);
        g_remove(path);
    }
    if (count == 0)
        g_rmdir(folder);
}

static bool write_layer(const AssayTable *table, const AssayLayer *layer, const char *path, GError **error) {
    g_autoptr(GString) bytes = g_string_new(NULL);

    for (guint e = 0, field = 0; e < layer->edits->len; e++) {
        const AssayEdit *edit = &g_array_index(layer->edits, AssayEdit, e);
        if (edit->kind == ASSAY_EDIT_SET && !assay_items_find(table->fields, edit->key, &field))
            continue;
        const Entry entry = {edit->record, field, edit->kind, edit->length};
        g_string_append_len(bytes, (const char *)&entry, sizeof entry);
        if (edit->text)
            g_string_append_len(bytes, edit->text, edit->length);
    }
    return g_file_set_contents_full(path, bytes->str, (gssize)bytes->len, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}

static bool write_table(AssayJournal *journal, const AssayTableData *data, const char *folder, GError **error) {
    GPtrArray *written = g_hash_table_lookup(journal->written, folder);
    guint n_same = 0;

    while (written && n_same < MIN(written->len, data->layers->len) &&
           written->pdata[n_same] == data->layers->pdata[n_same])
        n_same++;
    /* Layers that were recovered are replaced one by one. */
    keep_layers(folder, written ? n_same : data->layers->len);
    if (!written) {
        written = g_ptr_array_new_with_free_func((GDestroyNotify)assay_layer_unref);
        g_hash_table_insert(journal->written, g_strdup(folder), written);
    }
    g_ptr_array_set_size(written, (int)n_same);
    g_mkdir_with_parents(folder, 0700);
    while (written->len < data->layers->len) {
        g_autofree char *path = name_layer(folder, written->len);
        if (!write_layer(data->table, data->layers->pdata[written->len], path, error))
            return false;
        g_ptr_array_add(written, assay_layer_ref(data->layers->pdata[written->len]));
    }
    return true;
}

static gboolean remove_unless_wanted(void *folder, G_GNUC_UNUSED void *layers, void *wanted) {
    if (g_hash_table_contains(wanted, folder))
        return FALSE;
    keep_layers(folder, 0);
    return TRUE;
}

bool assay_journal_write(AssayJournal *journal, GError **error) {
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool is_written = true;

    pthread_mutex_lock(&journal->written_lock);
    pthread_mutex_lock(&journal->wanted_lock);
    g_autoptr(GPtrArray) tables = g_ptr_array_ref(journal->wanted);
    pthread_mutex_unlock(&journal->wanted_lock);
    for (guint t = 0; t < tables->len; t++) {
        const AssayTableData *data = tables->pdata[t];
        char *folder = find_folder(data->project, data->table, data->feed);
        is_written = is_written && write_table(journal, data, folder, error);
        g_hash_table_add(folders, folder);
    }
    g_hash_table_foreach_remove(journal->written, remove_unless_wanted, folders);
    pthread_mutex_unlock(&journal->written_lock);
    return is_written;
}

/* NULL if the bytes are damaged. `last` is the last record so far. */
static AssayLayer *read_layer(const AssayTable *table, AssayText bytes, AssayRecord *last) {
    g_autoptr(AssayLayer) layer = assay_layer_new(_("Recovered Edit"));
    Entry entry;

    for (size_t at = 0; at < bytes.length; at += entry.length) {
        if (bytes.length - at < sizeof entry)
            return NULL;
        memcpy(&entry, bytes.data + at, sizeof entry);
        at += sizeof entry;
        if (entry.kind > ASSAY_EDIT_MEND || entry.field >= table->fields->len || entry.length > bytes.length - at ||
            !g_utf8_validate_len(bytes.data + at, entry.length, NULL) ||
            (entry.kind == ASSAY_EDIT_ADD ? entry.record != ++*last : entry.record == 0 || entry.record > *last))
            return NULL;
        if (entry.kind == ASSAY_EDIT_SET)
            assay_layer_set(layer, entry.record, assay_table_field(table, entry.field)->item.id,
                            assay_text_slice(bytes, at, at + entry.length));
        else
            assay_layer_mark(layer, entry.record, entry.kind);
    }
    return assay_layer_seal(g_steal_pointer(&layer));
}

bool assay_journal_tidy(void) {
    g_autofree char *home = find_home();
    g_autoptr(GDir) entries = g_dir_open(home, 0, NULL);
    GStatBuf status;
    bool has_any = false;

    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        g_autofree char *folder = g_build_filename(home, entry, NULL);
        if (g_stat(folder, &status) == 0 &&
            g_get_real_time() - status.st_mtime * G_TIME_SPAN_SECOND > DAYS_KEPT * G_TIME_SPAN_DAY)
            keep_layers(folder, 0);
        else
            has_any = true;
    }
    return has_any;
}

GPtrArray *assay_journal_recover(const AssayProject *project, const AssayTable *table, AssayFeed *feed,
                                 AssayProgress *progress) {
    g_autofree char *folder = find_folder(project, table, feed);
    GPtrArray *layers = g_ptr_array_new_with_free_func((GDestroyNotify)assay_layer_unref);
    const bool has_some = g_file_test(folder, G_FILE_TEST_IS_DIR) && !feed->error &&
                          assay_feed_count(feed, progress, NULL) && feed->is_counted;

    for (AssayRecord last = feed->n_records; has_some;) {
        g_autofree char *path = name_layer(folder, layers->len);
        g_autofree char *bytes = NULL;
        gsize size = 0;
        AssayLayer *layer =
            g_file_get_contents(path, &bytes, &size, NULL) ? read_layer(table, (AssayText){bytes, size}, &last) : NULL;
        if (!layer)
            break;
        g_ptr_array_add(layers, layer);
    }
    return layers;
}
