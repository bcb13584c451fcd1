/* Decides which table gets each part of an intake's paths: by the user's earlier choice, its name, or its header. */
#include "base/error.h"
#include "read/header.h"
#include "workspace/intake-private.h"
#include "workspace/pairing.h"

/* Each of them is opened to see its header. */
enum { MOST_PARTS_GUESSED = 30 };

/* A route for each part of the path that is data. */
static void route_path(AssayIntake *intake, const char *path, GArray *all, AssayProgress *progress) {
    const AssayReadOptions options = {.decimal_mark = assay_preferences_get_run(intake->preferences).decimal_mark,
                                      .progress = progress};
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
        if (assay_table_takes_data(table) && !assay_intake_expects(intake, table->item.id) &&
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
            assay_intake_expect(intake, route->table->item.id, route->part, NULL, false);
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
        if (present && !assay_intake_expects(intake, id) &&
            (g_hash_table_contains(intake->stamps, present->part->path) ||
             g_ptr_array_find_with_equal_func(intake->paths, present->part->path, g_str_equal, NULL)))
            assay_intake_expect(intake, id, NULL, NULL, false);
    }
}

void assay_intake_route_paths(AssayIntake *intake, AssayProgress *progress) {
    g_autoptr(GArray) routes = g_array_new(FALSE, FALSE, sizeof(AssayRoute));

    for (guint p = 0; p < intake->paths->len; p++)
        route_path(intake, intake->paths->pdata[p], routes, progress);
    if (!intake->table)
        guess_routes(intake, routes, progress);
    expect_routes(intake, routes);
    expect_losses(intake);
}
