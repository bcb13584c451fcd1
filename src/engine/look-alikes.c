#include "engine/look-alikes.h"

#include "base/names.h"
#include "engine/frame.h"

enum { MOST_KEYS = 50000 };

struct AssayLookAlikes {
    const AssayTableRun *parent;
    const AssayReading *key;
    GHashTable *keys; /* by outline; NULL for one that several keys have */
};

AssayLookAlikes *assay_look_alikes_new(const AssayTableRun *parent, const AssayReading *key) {
    return g_memdup2(&(AssayLookAlikes){parent, key}, sizeof(AssayLookAlikes));
}

void assay_look_alikes_free(AssayLookAlikes *look_alikes) {
    g_clear_pointer(&look_alikes->keys, g_hash_table_unref);
    g_free(look_alikes);
}

static char *outline(AssayText text) {
    char *key = assay_name_key(text);
    char *out = key;

    for (const char *at = key; *at; at++) {
        if (!strchr(" _-", *at) && (*at != '0' || out > key || !g_ascii_isdigit(at[1])))
            *out++ = *at;
    }
    *out = '\0';
    return key;
}

typedef struct {
    AssayLookAlikes *look_alikes;
    AssayFrame *frame;
} Visit;

static bool add_keys(const AssayBatch *batch, G_GNUC_UNUSED unsigned worker, void *data) {
    const Visit *visit = data;
    GHashTable *keys = visit->look_alikes->keys;

    assay_frame_begin(visit->frame, batch);
    const AssayCells *cells = assay_frame_cells(visit->frame, visit->look_alikes->key);
    ASSAY_FOR_EACH_ROW (row, &cells->present) {
        if (cells->texts[row].length > ASSAY_NEAREST_MAX_CHARACTERS)
            continue;
        char *key = outline(cells->texts[row]);
        g_hash_table_insert(keys, key, g_hash_table_contains(keys, key) ? NULL : assay_text_dup(cells->texts[row]));
    }
    return true;
}

static void read_keys(AssayLookAlikes *look_alikes) {
    const AssayTableRun *parent = look_alikes->parent;

    look_alikes->keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!parent->source || parent->n_records > MOST_KEYS)
        return;

    g_autoptr(AssayFrame) frame = assay_frame_new(parent, 0, NULL);
    assay_source_scan(parent->source, &(AssayScan){add_keys, &(Visit){look_alikes, frame}, 1}, NULL);
}

const char *assay_look_alikes_find(AssayLookAlikes *look_alikes, AssayText text) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    g_autofree char *key = outline(text);

    pthread_mutex_lock(&lock);
    if (!look_alikes->keys)
        read_keys(look_alikes);
    pthread_mutex_unlock(&lock);
    return g_hash_table_lookup(look_alikes->keys, key);
}
