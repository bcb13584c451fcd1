#include "workspace/workspace.h"

#include "base/error.h"
#include "base/output.h"
#include "workspace/journal.h"

/* More cells than this are not copied on the caller's thread. */
enum { MOST_CELLS_AT_ONCE = 500000, MOST_SKIP_NOTICES = 50 };

typedef struct {
    AssayFeed *feed; /* NULL until it is needed, unless it is a file */
    bool is_cleared; /* of its prefilled rows */
    GPtrArray *layers;
    GPtrArray *undone;
    AssayLayer *saved;    /* the last layer that a copy holds */
    AssayTableData *data; /* NULL until it is needed */
} Slot;

struct AssayWorkspace {
    AssayProject *project;
    AssayPreferences *preferences;
    GHashTable *slots; /* by table id. A deleted table keeps its own, since that can be undone */
    GPtrArray *parts;
    GHashTable *stamps; /* of the parts' files */
    GHashTable *references;
};

static void drop_edits(Slot *slot) {
    g_ptr_array_set_size(slot->layers, 0);
    g_ptr_array_set_size(slot->undone, 0);
    g_clear_pointer(&slot->saved, assay_layer_unref);
}

static void set_feed(Slot *slot, AssayFeed *feed) {
    AssayFeed *kept = feed ? assay_feed_ref(feed) : NULL;

    g_clear_pointer(&slot->data, assay_table_data_unref);
    g_clear_pointer(&slot->feed, assay_feed_unref);
    slot->feed = kept;
}

static void free_slot(void *data) {
    Slot *slot = data;

    drop_edits(slot);
    set_feed(slot, NULL);
    g_ptr_array_unref(slot->layers);
    g_ptr_array_unref(slot->undone);
    g_free(slot);
}

static Slot *slot_of(const AssayWorkspace *workspace, AssayId table) {
    Slot *slot = g_hash_table_lookup(workspace->slots, GUINT_TO_POINTER(table));

    if (slot)
        return slot;
    slot = g_new0(Slot, 1);
    slot->layers = g_ptr_array_new_with_free_func((GDestroyNotify)assay_layer_unref);
    slot->undone = g_ptr_array_new_with_free_func((GDestroyNotify)assay_layer_unref);
    g_hash_table_insert(workspace->slots, GUINT_TO_POINTER(table), slot);
    return slot;
}

AssayWorkspace *assay_workspace_new(const AssayProject *project) {
    AssayWorkspace *workspace = g_new(AssayWorkspace, 1);

    *workspace = (AssayWorkspace){assay_project_ref(project),
                                  assay_preferences_load(project),
                                  g_hash_table_new_full(NULL, NULL, NULL, free_slot),
                                  g_ptr_array_new_with_free_func((GDestroyNotify)assay_part_unref),
                                  assay_stamps_new(),
                                  assay_stamps_new()};
    return workspace;
}

void assay_workspace_free(AssayWorkspace *workspace) {
    g_hash_table_unref(workspace->slots);
    g_ptr_array_unref(workspace->parts);
    g_hash_table_unref(workspace->stamps);
    g_hash_table_unref(workspace->references);
    assay_preferences_free(workspace->preferences);
    assay_project_unref(workspace->project);
    g_free(workspace);
}

AssayFeed *assay_workspace_peek_feed(const AssayWorkspace *workspace, AssayId table) {
    return slot_of(workspace, table)->feed;
}

AssayFeed *assay_workspace_get_file(const AssayWorkspace *workspace, AssayId table) {
    AssayFeed *feed = assay_workspace_peek_feed(workspace, table);
    return feed && feed->kind == ASSAY_FEED_FILE ? feed : NULL;
}

bool assay_workspace_is_supplied(const AssayWorkspace *workspace, AssayId table) {
    const Slot *slot = slot_of(workspace, table);
    return assay_workspace_get_file(workspace, table) || slot->layers->len > 0 || slot->is_cleared;
}

bool assay_workspace_is_empty_on_purpose(const AssayWorkspace *workspace, const AssayTable *table) {
    g_autofree char *label = assay_project_table_label(workspace->project, table);

    return !assay_table_is_prefilled(table) && !assay_workspace_is_supplied(workspace, table->item.id) &&
           assay_preferences_is_empty_on_purpose(workspace->preferences, label);
}

/* A file stays, and so do the records that edits lie over. */
static void follow_table(AssayWorkspace *workspace, const AssayTable *table) {
    Slot *slot = slot_of(workspace, table->item.id);

    if (!assay_workspace_is_supplied(workspace, table->item.id)) {
        drop_edits(slot);
        set_feed(slot, NULL);
    } else if (slot->feed && slot->feed->kind == ASSAY_FEED_BLANK) {
        g_autoptr(AssayFeed) blank = assay_feed_new_blank(table);
        set_feed(slot, blank);
    }
}

static void forget_data(AssayWorkspace *workspace) {
    for (guint t = 0; t < workspace->project->tables->len; t++)
        g_clear_pointer(&slot_of(workspace, assay_project_table(workspace->project, t)->item.id)->data,
                        assay_table_data_unref);
}

void assay_workspace_set_project(AssayWorkspace *workspace, const AssayProject *project) {
    g_autoptr(AssayProject) former = workspace->project;

    workspace->project = assay_project_ref(project);
    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        if (table != assay_project_get_table(former, table->item.id))
            follow_table(workspace, table);
    }
    forget_data(workspace);
}

const AssayProject *assay_workspace_get_project(const AssayWorkspace *workspace) {
    return workspace->project;
}

AssayPreferences *assay_workspace_get_preferences(const AssayWorkspace *workspace) {
    return workspace->preferences;
}

bool assay_workspace_apply_preferences(AssayWorkspace *workspace, GError **error) {
    forget_data(workspace);
    return assay_preferences_save(workspace->preferences, workspace->project, error);
}

static AssayFeed *open_at_once(const AssayWorkspace *workspace, const AssayTable *table, const Slot *slot) {
    if (slot->is_cleared || !assay_table_is_prefilled(table))
        return assay_feed_new_blank(table);
    if (table->source || json_array_size(table->rows) * table->fields->len > MOST_CELLS_AT_ONCE)
        return NULL;
    return assay_feed_open_prefilled(workspace->project, table);
}

const AssayTableData *assay_workspace_get_table(AssayWorkspace *workspace, AssayId id) {
    const AssayTable *table = assay_project_get_table(workspace->project, id);
    Slot *slot = slot_of(workspace, id);

    if (!table || !(slot->feed = slot->feed ? slot->feed : open_at_once(workspace, table, slot)))
        return NULL;
    if (slot->data && slot->data->is_counted == slot->feed->is_counted)
        return slot->data;

    g_clear_pointer(&slot->data, assay_table_data_unref);
    slot->data = assay_table_data_new(workspace->project, table, slot->feed, slot->layers, slot->feed->choices.columns);
    return slot->data;
}

void assay_workspace_offer_prefilled(AssayWorkspace *workspace, const AssayTable *table, AssayFeed *feed) {
    Slot *slot = slot_of(workspace, table->item.id);

    if (!slot->feed && !slot->is_cleared && table == assay_project_get_table(workspace->project, table->item.id))
        set_feed(slot, feed);
}

const GPtrArray *assay_workspace_get_parts(const AssayWorkspace *workspace) {
    return workspace->parts;
}

const AssayTable *assay_workspace_table_of(const AssayWorkspace *workspace, const AssayPart *part) {
    for (guint t = 0; t < workspace->project->tables->len; t++) {
        const AssayTable *table = assay_project_table(workspace->project, t);
        const AssayFeed *feed = assay_workspace_get_file(workspace, table->item.id);
        if (feed && feed->part == part)
            return table;
    }
    return NULL;
}

static void keep_parts(AssayWorkspace *workspace, GHashTable *paths, bool if_among_them) {
    for (guint p = workspace->parts->len; p-- > 0;) {
        if (g_hash_table_contains(paths, ((const AssayPart *)workspace->parts->pdata[p])->path) != if_among_them)
            g_ptr_array_remove_index(workspace->parts, p);
    }
}

void assay_workspace_add_parts(AssayWorkspace *workspace, const GPtrArray *parts, GHashTable *stamps) {
    keep_parts(workspace, stamps, false);
    for (guint p = 0; p < parts->len; p++) {
        const AssayPart *part = parts->pdata[p];
        g_ptr_array_add(workspace->parts, assay_part_ref(part));
        g_hash_table_insert(workspace->stamps, g_strdup(part->path), g_strdup(g_hash_table_lookup(stamps, part->path)));
    }
}

void assay_workspace_set_references(AssayWorkspace *workspace, GHashTable *stamps) {
    g_hash_table_unref(workspace->references);
    workspace->references = stamps ? g_hash_table_ref(stamps) : assay_stamps_new();
}

bool assay_workspace_is_outdated(const AssayWorkspace *workspace, AssayId table) {
    const AssayFeed *feed = slot_of(workspace, table)->feed;

    if (feed && feed->part)
        return !assay_stamp_holds(g_hash_table_lookup(workspace->stamps, feed->part->path), feed->part->path);
    return feed && feed->stamp && !assay_stamp_holds(feed->stamp, feed->source.path);
}

static void add_once(GPtrArray *paths, char *path) {
    if (path && !g_ptr_array_find_with_equal_func(paths, path, g_str_equal, NULL))
        g_ptr_array_add(paths, path);
}

GPtrArray *assay_workspace_list_files(const AssayWorkspace *workspace, bool if_changed) {
    GPtrArray *paths = g_ptr_array_new();
    GHashTableIter references;
    void *path = NULL;
    void *stamp = NULL;

    for (guint t = 0; t < workspace->project->tables->len; t++) {
        const AssayId id = assay_project_table(workspace->project, t)->item.id;
        const AssayFeed *feed = slot_of(workspace, id)->feed;
        if (feed && (!if_changed || assay_workspace_is_outdated(workspace, id)))
            add_once(paths, feed->part ? feed->part->path : feed->source.path);
    }
    for (g_hash_table_iter_init(&references, workspace->references);
         g_hash_table_iter_next(&references, &path, &stamp);) {
        if (!if_changed || !assay_stamp_holds(stamp, path))
            add_once(paths, path);
    }
    return paths;
}

void assay_workspace_forget_unused(AssayWorkspace *workspace) {
    g_autoptr(GPtrArray) used = assay_workspace_list_files(workspace, false);
    g_autoptr(GHashTable) paths = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint p = 0; p < used->len; p++)
        g_hash_table_add(paths, used->pdata[p]);
    keep_parts(workspace, paths, true);
}

void assay_workspace_set_file(AssayWorkspace *workspace, AssayId table, AssayFeed *feed, bool has_same_records) {
    Slot *slot = slot_of(workspace, table);

    if (!has_same_records)
        drop_edits(slot);
    slot->is_cleared = false;
    set_feed(slot, feed);
}

void assay_workspace_delete(AssayWorkspace *workspace, AssayId id, bool with_prefilled) {
    const AssayTable *table = assay_project_get_table(workspace->project, id);

    assay_workspace_set_file(workspace, id, NULL, false);
    slot_of(workspace, id)->is_cleared =
        with_prefilled && assay_table_is_prefilled(table) && !table->read_only && !table->fixed_rows;
}

static AssayLayer *top_of(const GPtrArray *layers) {
    return layers->len > 0 ? layers->pdata[layers->len - 1] : NULL;
}

void assay_workspace_edit(AssayWorkspace *workspace, AssayId table, const AssayLayer *layer) {
    Slot *slot = slot_of(workspace, table);

    g_ptr_array_add(slot->layers, assay_layer_ref(layer));
    g_ptr_array_set_size(slot->undone, 0);
    g_clear_pointer(&slot->data, assay_table_data_unref);
}

const AssayLayer *assay_workspace_peek_undo(const AssayWorkspace *workspace, AssayId table) {
    return top_of(slot_of(workspace, table)->layers);
}

const AssayLayer *assay_workspace_peek_redo(const AssayWorkspace *workspace, AssayId table) {
    return top_of(slot_of(workspace, table)->undone);
}

static void move_step(Slot *slot, GPtrArray *from, GPtrArray *to) {
    if (from->len > 0)
        g_ptr_array_add(to, g_ptr_array_steal_index(from, from->len - 1));
    g_clear_pointer(&slot->data, assay_table_data_unref);
}

void assay_workspace_undo(AssayWorkspace *workspace, AssayId table) {
    Slot *slot = slot_of(workspace, table);
    move_step(slot, slot->layers, slot->undone);
}

void assay_workspace_redo(AssayWorkspace *workspace, AssayId table) {
    Slot *slot = slot_of(workspace, table);
    move_step(slot, slot->undone, slot->layers);
}

static bool is_unsaved(const Slot *slot) {
    return slot->layers->len > 0 && top_of(slot->layers) != slot->saved;
}

bool assay_workspace_has_unsaved_edits(const AssayWorkspace *workspace, AssayId table) {
    for (guint t = 0; t < workspace->project->tables->len; t++) {
        const AssayId id = assay_project_table(workspace->project, t)->item.id;
        if ((!table || id == table) && is_unsaved(slot_of(workspace, id)))
            return true;
    }
    return false;
}

GPtrArray *assay_workspace_list_unsaved(AssayWorkspace *workspace) {
    GPtrArray *tables = g_ptr_array_new_with_free_func((GDestroyNotify)assay_table_data_unref);

    for (guint t = 0; t < workspace->project->tables->len; t++) {
        const AssayId id = assay_project_table(workspace->project, t)->item.id;
        if (is_unsaved(slot_of(workspace, id)))
            g_ptr_array_add(tables, assay_table_data_ref(assay_workspace_get_table(workspace, id)));
    }
    return tables;
}

bool assay_workspace_recover(AssayWorkspace *workspace) {
    if (!workspace->project->path || !assay_journal_tidy())
        return false;
    for (guint t = 0; t < workspace->project->tables->len; t++) {
        const AssayTable *table = assay_project_table(workspace->project, t);
        const AssayTableData *data = assay_workspace_get_table(workspace, table->item.id);
        if (!data)
            continue;
        g_autoptr(GPtrArray) layers = assay_journal_recover(workspace->project, table, data->feed, NULL);
        for (guint l = 0; l < layers->len; l++)
            assay_workspace_edit(workspace, table->item.id, layers->pdata[l]);
    }
    return assay_workspace_has_unsaved_edits(workspace, 0);
}

void assay_workspace_mark_saved(AssayWorkspace *workspace, const AssayTableData *data) {
    Slot *slot = slot_of(workspace, data->table->item.id);

    g_clear_pointer(&slot->saved, assay_layer_unref);
    slot->saved = data->layers->len > 0 ? assay_layer_ref(top_of(data->layers)) : NULL;
}

bool assay_workspace_check_output_path(const AssayWorkspace *workspace, const char *path, GError **error) {
    const AssayProject *project = workspace->project;
    g_autofree char *name = g_filename_display_basename(path);
    g_autoptr(GHashTable) stamps = assay_stamp_references(project);
    g_autoptr(GList) references = g_hash_table_get_keys(stamps);
    bool is_input = assay_same_file(project->path, path);

    for (guint p = 0; p < workspace->parts->len; p++)
        is_input |= assay_same_file(((const AssayPart *)workspace->parts->pdata[p])->path, path);
    for (const GList *each = references; each; each = each->next)
        is_input |= assay_same_file(each->data, path);
    return !is_input ||
           ASSAY_FAIL(error, ASSAY_ERROR_WRITE,
                      _("%s is one of the files that were opened, and those are never changed. Choose another name."),
                      name);
}

static void deliver_table(AssayWorkspace *workspace, const AssayTable *table, AssayLoadedData *loaded) {
    if (assay_workspace_is_empty_on_purpose(workspace, table))
        assay_delivery_add(loaded->delivery, table, NULL, NULL);
    if (!assay_workspace_is_supplied(workspace, table->item.id))
        return;

    const AssayTableData *data = assay_workspace_get_table(workspace, table->item.id);
    if (data->feed->error && !loaded->error)
        loaded->error = g_error_copy(data->feed->error);
    loaded->is_stale |=
        !assay_feed_suits(data->feed, workspace->project, table, data->feed->choices.columns, loaded->decimal_mark);
    assay_delivery_add(loaded->delivery, table, data->source, loaded->error ? NULL : &loaded->error);
    g_hash_table_insert(loaded->tables, GUINT_TO_POINTER(table->item.id), assay_table_data_ref(data));
}

AssayLoadedData *assay_workspace_take_snapshot(AssayWorkspace *workspace) {
    const AssayRunChoices choices = assay_preferences_get_run(workspace->preferences);
    AssayLoadedData *loaded = assay_loaded_data_new(assay_delivery_new());

    loaded->parameters = assay_preferences_list_parameters(workspace->preferences, workspace->project);
    loaded->date_spellings = g_strdupv((char *[]){(char *)choices.date_spelling, NULL});
    loaded->decimal_mark = choices.decimal_mark;
    loaded->sample = choices.sample;
    for (guint t = 0; t < workspace->project->tables->len; t++)
        deliver_table(workspace, assay_project_table(workspace->project, t), loaded);
    for (guint p = 0; p < workspace->parts->len && loaded->notices->len < MOST_SKIP_NOTICES; p++) {
        const AssayPart *part = workspace->parts->pdata[p];
        if (!assay_workspace_table_of(workspace, part))
            g_ptr_array_add(loaded->notices, g_strdup_printf(_("%s was skipped: it goes to no table."), part->name));
    }
    return loaded;
}
