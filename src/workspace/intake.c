#include "workspace/intake.h"

#include "base/error.h"
#include "read/header.h"
#include "workspace/journal.h"
#include "workspace/pairing.h"

/* Each of them is opened to see its header. */
enum { MOST_PARTS_GUESSED = 30 };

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

static bool is_expected(const AssayIntake *intake, AssayId table) {
    for (guint a = 0; a < intake->arrivals->len; a++) {
        if (arrival_at(intake, a)->table == table)
            return true;
    }
    return false;
}

static void expect(AssayIntake *intake, AssayId table, const AssayPart *part, AssayFeed *feed, bool has_same_records) {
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
            expect(intake, table->item.id, NULL, NULL, false);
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
        expect(intake, table->item.id, part, NULL, false);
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
        if (present && !is_expected(intake, table->item.id) &&
            !assay_feed_suits(present, intake->project, table, present->choices.columns, mark))
            expect(intake, table->item.id, present->part, NULL, present->part || table->source);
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
        expect(intake, table->item.id, present->part, is_open ? feed : NULL, is_alike);
        arrival_at(intake, intake->arrivals->len - 1)->has_new_choices = true;
    }
    assay_intake_refresh(intake);
}

static AssayReadOptions options_of(const AssayIntake *intake, AssayProgress *progress) {
    return (AssayReadOptions){.decimal_mark = assay_preferences_get_run(intake->preferences).decimal_mark,
                              .progress = progress};
}

/* A route for each part of the path that is data. */
static void route_path(AssayIntake *intake, const char *path, GArray *all, AssayProgress *progress) {
    const AssayReadOptions options = options_of(intake, progress);
    const AssayTable *meant = assay_project_get_table(intake->project, intake->table);
    g_autofree char *stamp = assay_stamp_file(path);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) parts = assay_list_parts(path, &options, &error);
    g_autoptr(GArray) routes =
        parts ? assay_route_parts(intake->project, parts, meant, intake->paths->len == 1, &options, NULL) : NULL;
    const guint n_before = all->len;

    for (guint p = 0; parts && p < parts->len; p++) {
        AssayRoute route = {parts->pdata[p], routes ? g_array_index(routes, AssayRoute, p).table : NULL};
        const char *chosen = meant ? NULL : assay_preferences_get_route(intake->preferences, route.part);
        const AssayTable *table = chosen ? assay_project_find_table(intake->project, chosen, NULL, NULL) : NULL;
        if (!route.part->is_data)
            continue;
        /* That a part went nowhere once is no reason to pass over a table's data for good. */
        if (table)
            route.table = table;
        if (route.table && !assay_table_takes_data(route.table))
            route.table = NULL;
        g_ptr_array_add(intake->parts, assay_part_ref(route.part));
        g_hash_table_insert(intake->stamps, g_strdup(route.part->path),
                            *stamp ? g_strdup(stamp) : assay_stamp_file(route.part->path));
        g_array_append_val(all, route);
    }

    g_autofree char *name = g_filename_display_basename(path);
    if (all->len == n_before)
        g_ptr_array_add(intake->complaints,
                        error ? g_strdup(error->message) : g_strdup_printf(_("%s holds no data files."), name));
}

static guint count_routes_to(const GArray *routes, const AssayTable *table) {
    guint count = 0;

    for (guint r = 0; r < routes->len; r++)
        count += g_array_index(routes, AssayRoute, r).table == table;
    return count;
}

typedef enum { FIT_NONE, FIT_LOOSE, FIT_CLOSE } Fit;

/* Whether most names are the table's, or were paired with its fields before, or else are nearly its names. */
static Fit measure_fit(const AssayIntake *intake, const AssaySource *source, const AssayTable *table) {
    g_autofree char *label = assay_project_table_label(intake->project, table);
    g_auto(AssayFileChoices) choices = assay_preferences_dup_file(intake->preferences, label);
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    const size_t half = MAX(table->fields->len, source->columns->len) / 2;
    AssayColumnMap map = assay_header_map_source(source, table);

    for (guint f = 0; f < table->fields->len; f++) {
        char *name = assay_table_field(table, f)->name;
        const char *chosen = assay_pairs_get(choices.columns, name);
        guint place = 0;
        if (map.columns[f] != ASSAY_COLUMN_MISSING)
            continue;
        if (chosen && g_ptr_array_find_with_equal_func(map.unmatched, chosen, g_str_equal, &place) && ++map.n_matched)
            g_ptr_array_remove_index(map.unmatched, place);
        else
            g_ptr_array_add(missing, name);
    }

    g_auto(AssayFileChoices) alike = {.columns = assay_pair_names(missing, map.unmatched)};
    assay_column_map_clear(&map);
    return map.n_matched > half                                           ? FIT_CLOSE
           : map.n_matched + assay_strv_length(alike.columns.keys) > half ? FIT_LOOSE
                                                                          : FIT_NONE;
}

/* The table that the part's header fits better than any other. */
static const AssayTable *guess_table(const AssayIntake *intake, const AssayPart *part, AssayProgress *progress) {
    g_autoptr(AssaySource) source =
        assay_part_open(part, NULL, &(AssayReadOptions){.sample = 1, .progress = progress}, NULL);
    const AssayTable *found = NULL;
    Fit best = FIT_NONE;

    for (guint t = 0; source && t < intake->project->tables->len; t++) {
        const AssayTable *table = assay_project_table(intake->project, t);
        const Fit fit = measure_fit(intake, source, table);
        if (fit >= best)
            found = fit > best ? table : NULL;
        best = MAX(best, fit);
    }
    return found && assay_table_takes_data(found) ? found : NULL;
}

/* The same file, or the same sheet of a workbook that was saved under another name. */
static bool succeeds(const AssayPart *part, const AssayPart *former) {
    return g_str_equal(part->path, former->path) ||
           (part->file_title && former->file_title && g_str_equal(part->title, former->title));
}

/* A guess takes the place only of the part's own forerunner. */
static void guess_routes(AssayIntake *intake, GArray *routes, AssayProgress *progress) {
    g_autoptr(GArray) named = g_array_copy(routes);
    guint n_guessed = 0;

    for (guint r = 0; r < routes->len && n_guessed < MOST_PARTS_GUESSED; r++) {
        AssayRoute *route = &g_array_index(routes, AssayRoute, r);
        if (route->table || route->part->is_hidden || assay_preferences_get_route(intake->preferences, route->part))
            continue;
        n_guessed++;
        const AssayTable *table = guess_table(intake, route->part, progress);
        const AssayFeed *present =
            table ? g_hash_table_lookup(intake->present, GUINT_TO_POINTER(table->item.id)) : NULL;
        if (table && count_routes_to(named, table) == 0 && (!present || succeeds(route->part, present->part)))
            route->table = table;
        else
            intake->needs_routing |= table != NULL;
    }
}

static bool has_table_without_data(const AssayIntake *intake) {
    for (guint t = 0; t < intake->project->tables->len; t++) {
        const AssayTable *table = assay_project_table(intake->project, t);
        g_autofree char *label = assay_project_table_label(intake->project, table);
        if (assay_table_takes_data(table) && !is_expected(intake, table->item.id) &&
            !g_hash_table_contains(intake->present, GUINT_TO_POINTER(table->item.id)) &&
            !assay_preferences_is_empty_on_purpose(intake->preferences, label))
            return true;
    }
    return false;
}

/* To take the first of two parts for a table could pass data that nobody has checked, so the user must choose. */
static void expect_routes(AssayIntake *intake, const GArray *routes) {
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint r = 0; r < routes->len; r++) {
        const AssayRoute *route = &g_array_index(routes, AssayRoute, r);
        if (route->table && count_routes_to(routes, route->table) == 1) {
            expect(intake, route->table->item.id, route->part, NULL, false);
            g_hash_table_add(used, route->part->path);
        } else {
            intake->needs_routing |= route->table != NULL;
        }
    }

    /* Likewise for a sheet that is left over while a table goes without. */
    const bool is_wanted = has_table_without_data(intake);
    for (guint r = 0; r < routes->len; r++) {
        const AssayRoute *route = &g_array_index(routes, AssayRoute, r);
        const bool is_new = !route->table && !assay_preferences_get_route(intake->preferences, route->part);
        intake->needs_routing |=
            g_hash_table_size(used) == 0 ||
            (is_new && (!g_hash_table_contains(used, route->part->path) || (is_wanted && !route->part->is_hidden)));
    }
}

/* A file that is read again may have lost a sheet. */
static void expect_losses(AssayIntake *intake) {
    for (guint t = 0; t < intake->project->tables->len; t++) {
        const AssayId id = assay_project_table(intake->project, t)->item.id;
        const AssayFeed *present = g_hash_table_lookup(intake->present, GUINT_TO_POINTER(id));
        if (present && !is_expected(intake, id) &&
            (g_hash_table_contains(intake->stamps, present->part->path) ||
             g_ptr_array_find_with_equal_func(intake->paths, present->part->path, g_str_equal, NULL)))
            expect(intake, id, NULL, NULL, false);
    }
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
    g_autoptr(GArray) routes = g_array_new(FALSE, FALSE, sizeof(AssayRoute));

    for (guint p = 0; p < intake->paths->len; p++)
        route_path(intake, intake->paths->pdata[p], routes, progress);
    if (!intake->table)
        guess_routes(intake, routes, progress);
    expect_routes(intake, routes);
    expect_losses(intake);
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
