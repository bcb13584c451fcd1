#include "workspace/intake-private.h"
#include "workspace/journal.h"

static void clear_arrival(void *data) {
    AssayArrival *arrival = data;

    g_clear_pointer(&arrival->part, assay_part_unref);
    g_clear_pointer(&arrival->feed, assay_feed_unref);
    g_clear_pointer(&arrival->recovered, g_ptr_array_unref);
}

AssayIntake *assay_intake_new(const AssayWorkspace *workspace) {
    AssayIntake *intake = g_new0(AssayIntake, 1);

    intake->project = assay_project_ref(assay_workspace_get_project(workspace));
    intake->preferences = assay_preferences_copy(assay_workspace_get_preferences(workspace));
    intake->paths = g_ptr_array_new_with_free_func(g_free);
    intake->present = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)assay_feed_unref);
    intake->edited = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)assay_feed_unref);
    intake->parts = g_ptr_array_new_with_free_func((GDestroyNotify)assay_part_unref);
    intake->stamps = assay_stamps_new();
    intake->arrivals = g_array_new(FALSE, FALSE, sizeof(AssayArrival));
    intake->complaints = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_array_set_clear_func(intake->arrivals, clear_arrival);
    for (guint t = 0; t < intake->project->tables->len; t++) {
        const AssayId id = assay_project_table(intake->project, t)->item.id;
        AssayFeed *feed = assay_workspace_peek_feed(workspace, id);
        if (assay_workspace_get_file(workspace, id))
            g_hash_table_insert(intake->present, GUINT_TO_POINTER(id), assay_feed_ref(feed));
        if (feed && assay_workspace_peek_undo(workspace, id))
            g_hash_table_insert(intake->edited, GUINT_TO_POINTER(id), assay_feed_ref(feed));
    }
    return intake;
}

void assay_intake_free(AssayIntake *intake) {
    g_ptr_array_unref(intake->complaints);
    g_array_unref(intake->arrivals);
    g_ptr_array_unref(intake->parts);
    g_hash_table_unref(intake->stamps);
    g_hash_table_unref(intake->present);
    g_hash_table_unref(intake->edited);
    g_ptr_array_unref(intake->paths);
    assay_preferences_free(intake->preferences);
    assay_project_unref(intake->project);
    g_free(intake);
}

static AssayArrival *arrival_at(const AssayIntake *intake, guint place) {
    return &g_array_index(intake->arrivals, AssayArrival, place);
}

bool assay_intake_expects(const AssayIntake *intake, AssayId table) {
    for (guint a = 0; a < intake->arrivals->len; a++) {
        if (arrival_at(intake, a)->table == table)
            return true;
    }
    return false;
}

void assay_intake_expect(AssayIntake *intake, AssayId table, const AssayPart *part, AssayFeed *feed,
                         bool has_same_records) {
    const AssayArrival arrival = {table, part ? assay_part_ref(part) : NULL, feed ? assay_feed_ref(feed) : NULL,
                                  has_same_records};
    g_array_append_val(intake->arrivals, arrival);
}

static void remember_route(AssayIntake *intake, const AssayPart *part, const AssayTable *table) {
    g_autofree char *label = table ? assay_project_table_label(intake->project, table) : g_strdup("");
    assay_preferences_set_route(intake->preferences, part, label);
}

void assay_intake_add_path(AssayIntake *intake, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);

    if (!g_ptr_array_find_with_equal_func(intake->paths, absolute, g_str_equal, NULL))
        g_ptr_array_add(intake->paths, g_steal_pointer(&absolute));
}

void assay_intake_reload(AssayIntake *intake, AssayWorkspace *workspace) {
    for (guint t = 0; t < intake->project->tables->len; t++) {
        const AssayTable *table = assay_project_table(intake->project, t);
        const AssayFeed *file = assay_workspace_get_file(workspace, table->item.id);
        const AssayTableData *prefilled =
            table->source && !file ? assay_workspace_get_table(workspace, table->item.id) : NULL;
        const bool is_outdated = assay_workspace_is_outdated(workspace, table->item.id);
        if (file && is_outdated) {
            assay_intake_add_path(intake, file->part->path);
            remember_route(intake, file->part, table);
        } else if (prefilled && (is_outdated || prefilled->feed->error)) {
            assay_intake_expect(intake, table->item.id, NULL, NULL, false);
        }
    }
}

void assay_intake_route(AssayIntake *intake, const AssayWorkspace *workspace, const AssayPart *part,
                        const AssayTable *table) {
    const AssayTable *former = assay_workspace_table_of(workspace, part);

    remember_route(intake, part, table);
    /* First, since another part may be on its way to that table. */
    if (former && former != table)
        g_array_prepend_vals(intake->arrivals, &(AssayArrival){former->item.id}, 1);
    if (table && former != table)
        assay_intake_expect(intake, table->item.id, part, NULL, false);
}

/* Prefilled rows without edits need not be read again, since each check opens them anew. */
static AssayFeed *find_former(const AssayIntake *intake, AssayId table) {
    AssayFeed *file = g_hash_table_lookup(intake->present, GUINT_TO_POINTER(table));
    return file ? file : g_hash_table_lookup(intake->edited, GUINT_TO_POINTER(table));
}

bool assay_intake_refresh(AssayIntake *intake) {
    const char mark = assay_preferences_get_run(intake->preferences).decimal_mark;

    for (guint t = 0; t < intake->project->tables->len; t++) {
        const AssayTable *table = assay_project_table(intake->project, t);
        const AssayFeed *present = find_former(intake, table->item.id);
        if (present && !assay_intake_expects(intake, table->item.id) &&
            !assay_feed_suits(present, intake->project, table, present->choices.columns, mark))
            assay_intake_expect(intake, table->item.id, present->part, NULL, present->part || table->source);
    }
    return intake->arrivals->len > 0;
}

static bool are_equal(AssayPairs a, AssayPairs b) {
    for (size_t p = 0; p < assay_strv_length(a.keys); p++) {
        if (g_strcmp0(a.values[p], assay_pairs_get(b, a.keys[p])) != 0)
            return false;
    }
    return assay_strv_length(a.keys) == assay_strv_length(b.keys);
}

void assay_intake_reread(AssayIntake *intake, const AssayTable *table, const AssayFileChoices *choices,
                         AssayRunChoices run, AssayFeed *feed) {
    g_autofree char *label = assay_project_table_label(intake->project, table);
    const AssayFeed *present = g_hash_table_lookup(intake->present, GUINT_TO_POINTER(table->item.id));

    assay_preferences_set_run(intake->preferences, run);
    assay_preferences_set_file(intake->preferences, label, choices);
    if (present) {
        const bool is_alike = assay_file_choices_read_alike(&present->choices, choices);
        const bool is_open = feed && are_equal(feed->choices.columns, choices->columns) &&
                             assay_feed_suits(feed, intake->project, table, choices->columns, run.decimal_mark);
        assay_intake_expect(intake, table->item.id, present->part, is_open ? feed : NULL, is_alike);
        arrival_at(intake, intake->arrivals->len - 1)->has_new_choices = true;
    }
    assay_intake_refresh(intake);
}

static void open_arrival(const AssayIntake *intake, AssayArrival *arrival, AssayProgress *progress) {
    const AssayTable *table = assay_project_get_table(intake->project, arrival->table);
    const AssayFeed *present = g_hash_table_lookup(intake->present, GUINT_TO_POINTER(arrival->table));
    const char mark = assay_preferences_get_run(intake->preferences).decimal_mark;
    g_autofree char *label = assay_project_table_label(intake->project, table);
    g_auto(AssayFileChoices) choices = assay_preferences_dup_file(intake->preferences, label);

    /* A copy has the choices worked in, and would have swapped columns swapped back. */
    if (!arrival->has_new_choices && assay_preferences_is_copy(intake->preferences, arrival->part->path))
        assay_file_choices_clear(&choices);
    if (!present || present->part != arrival->part)
        arrival->feed = assay_feed_open_as_before(arrival->part, intake->project, table, &choices, mark, progress);
    else
        arrival->feed = assay_feed_open(arrival->part, intake->project, table,
                                        arrival->has_new_choices ? &choices : &present->choices, mark, progress);
}

/* Edits may add records, whose numbers follow the last, so the new feed has to be counted. */
static bool has_same_records(AssayFeed *former, AssayFeed *feed, AssayProgress *progress) {
    return feed == former ||
           (!feed->error && g_strcmp0(feed->stamp, former->stamp) == 0 &&
            feed->source.header_row == former->source.header_row && assay_feed_count(feed, progress, NULL) &&
            (!former->is_counted || former->n_records == feed->n_records));
}

void assay_intake_run(AssayIntake *intake, AssayProgress *progress) {
    assay_intake_route_paths(intake, progress);
    for (guint a = 0; a < intake->arrivals->len && !assay_progress_is_cancelled(progress); a++) {
        AssayArrival *arrival = arrival_at(intake, a);
        if (arrival->part && !arrival->feed)
            open_arrival(intake, arrival, progress);
        else if (!arrival->part && arrival->has_same_records)
            arrival->feed =
                assay_feed_open_prefilled(intake->project, assay_project_get_table(intake->project, arrival->table));
        if (arrival->has_same_records)
            arrival->has_same_records = has_same_records(find_former(intake, arrival->table), arrival->feed, progress);
        if (arrival->feed && !g_hash_table_contains(intake->edited, GUINT_TO_POINTER(arrival->table)))
            arrival->recovered = assay_journal_recover(
                intake->project, assay_project_get_table(intake->project, arrival->table), arrival->feed, progress);
    }
}

bool assay_intake_recovers_edits(const AssayIntake *intake) {
    for (guint a = 0; a < intake->arrivals->len; a++) {
        if (arrival_at(intake, a)->recovered && arrival_at(intake, a)->recovered->len > 0)
            return true;
    }
    return false;
}

bool assay_intake_drops_edits(const AssayIntake *intake, const AssayWorkspace *workspace) {
    for (guint a = 0; a < intake->arrivals->len; a++) {
        if (!arrival_at(intake, a)->has_same_records &&
            assay_workspace_has_unsaved_edits(workspace, arrival_at(intake, a)->table))
            return true;
    }
    return false;
}

bool assay_intake_apply(const AssayIntake *intake, AssayWorkspace *workspace, GError **error) {
    for (guint a = 0; a < intake->arrivals->len; a++) {
        const AssayArrival *arrival = arrival_at(intake, a);
        assay_workspace_set_file(workspace, arrival->table, arrival->feed, arrival->has_same_records);
        for (guint l = 0; arrival->recovered && l < arrival->recovered->len; l++)
            assay_workspace_edit(workspace, arrival->table, arrival->recovered->pdata[l]);
    }
    /* Files that new ones have replaced need no mention. */
    if (intake->paths->len > 0)
        assay_workspace_forget_unused(workspace);
    assay_workspace_add_parts(workspace, intake->parts, intake->stamps);
    assay_preferences_take_reading(assay_workspace_get_preferences(workspace), intake->preferences);
    return assay_workspace_apply_preferences(workspace, error);
}
