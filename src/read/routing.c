/* Decides which part of a path goes to which table. */
#include "base/error.h"
#include "base/names.h"
#include "read/delivery.h"
#include "read/header.h"
#include "read/workbook/sheet-name.h"

typedef struct {
    const AssayProject *project;
    const AssayReadOptions *options;
    GArray *routes;
} Routing;

static AssayRoute *route_at(const Routing *routing, guint place) {
    return &g_array_index(routing->routes, AssayRoute, place);
}

static void clear_route(void *route) {
    assay_part_unref(((AssayRoute *)route)->part);
}

static const AssayTable *find_lone_table(const AssayProject *project) {
    const AssayTable *lone = NULL;

    for (guint t = 0; t < project->tables->len; t++) {
        if (!assay_table_takes_data(assay_project_table(project, t)))
            continue;
        if (lone)
            return NULL;
        lone = assay_project_table(project, t);
    }
    return lone;
}

/* Excel cuts and changes a sheet's name, so it may not be its table's. */
static GHashTable *index_sheet_names(const AssayProject *project) {
    g_autoptr(GHashTable) taken = assay_sheet_names_new();
    g_autoptr(GHashTable) names = assay_sheet_names_take_for_tables(taken, project);
    GHashTable *tables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *table = assay_project_table(project, t);
        g_hash_table_insert(tables, assay_name_key(assay_text(g_hash_table_lookup(names, table))), (void *)table);
    }
    return tables;
}

static void route_by_title(const Routing *routing, const AssayTable *only) {
    g_autoptr(GHashTable) sheet_names = index_sheet_names(routing->project);

    for (guint r = 0; r < routing->routes->len; r++) {
        AssayRoute *route = route_at(routing, r);
        g_autofree char *key = assay_name_key(assay_text(route->part->title));
        const AssayTable *table = assay_project_find_table(routing->project, route->part->title, NULL, NULL);
        if (!table && route->part->file_title)
            table = g_hash_table_lookup(sheet_names, key);
        /* A view that has a table's name is surely meant for it, so it must fail rather than be skipped. */
        route->table = (route->part->is_data || route->part->file_title) && (!only || table == only) ? table : NULL;
    }
}

/* A file with a table's name and a strange extension is read or refused, unless that table has other data. */
static void route_strangers(const Routing *routing, const AssayTable *only) {
    g_autoptr(GHashTable) served = g_hash_table_new(NULL, NULL);

    for (guint r = 0; r < routing->routes->len; r++)
        g_hash_table_add(served, (void *)route_at(routing, r)->table);
    for (guint r = 0; r < routing->routes->len; r++) {
        AssayRoute *route = route_at(routing, r);
        const AssayTable *table = route->table || route->part->is_data
                                      ? NULL
                                      : assay_project_find_table(routing->project, route->part->title, NULL, NULL);
        if (table && assay_table_takes_data(table) && (!only || table == only) &&
            g_hash_table_add(served, (void *)table))
            route->table = table;
    }
}

static bool has_table(const Routing *routing, guint first, guint end) {
    while (first < end && !route_at(routing, first)->table)
        first++;
    return first < end;
}

/* How many of the table's fields a part's header names; -1 with an error. */
static int count_named_fields(const Routing *routing, const AssayPart *part, const AssayTable *table, GError **error) {
    AssayReadOptions options = *routing->options;

    options.sample = 1;
    g_autoptr(AssaySource) source = assay_part_open(part, table, &options, error);
    if (source && source->misplaced_header_row > 0) { /* it is still the table's, and must not be passed over */
        options.header_row = source->misplaced_header_row;
        assay_source_unref(source);
        source = assay_part_open(part, table, &options, error);
    }
    if (!source)
        return -1;
    AssayColumnMap map = assay_header_map_source(source, table);
    assay_column_map_clear(&map);
    return (int)map.n_matched;
}

/* Parts whose titles say nothing are all meant for one table. It gets the only one there is, or the only
 * one with its header: to take the first of several could pass data that nobody has checked. */
static bool route_by_header(const Routing *routing, guint first, guint end, const AssayTable *table, GError **error) {
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    g_autofree int *counts = g_new0(int, end);
    guint best = first;

    for (guint r = first; end - first > 1 && r < end; r++) {
        const AssayPart *part = route_at(routing, r)->part;
        if (part->is_data && (counts[r] = count_named_fields(routing, part, table, error)) < 0)
            return false;
        best = counts[r] > counts[best] ? r : best;
    }
    for (guint r = first; r < end; r++) {
        if (counts[r] * 2 > counts[best])
            g_ptr_array_add(rivals, route_at(routing, r)->part);
    }
    if (rivals->len > 1) {
        g_autofree char *name = g_filename_display_name(route_at(routing, first)->part->path);
        g_autofree char *titles = assay_describe_parts(rivals);
        return ASSAY_FAIL(error, ASSAY_ERROR_DELIVERY,
                          _("%s: Any of %s could be table “%s”. Name one after the table, or write FILE#NAME."), name,
                          titles, table->name);
    }
    if (rivals->len == 1 || (end - first == 1 && route_at(routing, best)->part->is_data))
        route_at(routing, best)->table = table;
    return true;
}

/* A workbook that is named after a table need not name a sheet so. */
static bool route_by_file_title(const Routing *routing, GError **error) {
    for (guint first = 0, end = 0; first < routing->routes->len; first = end) {
        const AssayPart *part = route_at(routing, first)->part;
        while (end < routing->routes->len && g_str_equal(route_at(routing, end)->part->file_name, part->file_name))
            end++;
        const AssayTable *table =
            part->file_title ? assay_project_find_table(routing->project, part->file_title, NULL, NULL) : NULL;
        if (table && !has_table(routing, first, end) && !route_by_header(routing, first, end, table, error))
            return false;
    }
    return true;
}

GArray *assay_route_parts(const AssayProject *project, const GPtrArray *parts, const AssayTable *table, bool is_alone,
                          const AssayReadOptions *options, GError **error) {
    g_autoptr(GArray) routes = g_array_new(FALSE, FALSE, sizeof(AssayRoute));
    const Routing routing = {project, options, routes};
    const AssayTable *meant = table || !is_alone ? table : find_lone_table(project);

    g_array_set_clear_func(routes, clear_route);
    for (guint p = 0; p < parts->len; p++)
        g_array_append_vals(routes, &(AssayRoute){assay_part_ref(parts->pdata[p]), NULL}, 1);
    route_by_title(&routing, table);
    if (!table && !route_by_file_title(&routing, error))
        return NULL;
    if (meant && routes->len > 0 && !has_table(&routing, 0, routes->len) &&
        !route_by_header(&routing, 0, routes->len, meant, error))
        return NULL;
    route_strangers(&routing, table);
    return g_steal_pointer(&routes);
}
