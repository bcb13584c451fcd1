#include "read/delivery.h"

#include "base/error.h"

enum { MOST_SKIP_NOTICES = 50 };

struct AssayDelivery {
    GHashTable *sources; /* by table id */
};

static void release_source(void *source) {
    if (source)
        assay_source_unref(source);
}

AssayDelivery *assay_delivery_new(void) {
    AssayDelivery *delivery = g_new(AssayDelivery, 1);
    delivery->sources = g_hash_table_new_full(NULL, NULL, NULL, release_source);
    return delivery;
}

void assay_delivery_free(AssayDelivery *delivery) {
    g_hash_table_unref(delivery->sources);
    g_free(delivery);
}

bool assay_delivery_lookup(const AssayDelivery *delivery, const AssayTable *table, AssaySource **source) {
    *source = g_hash_table_lookup(delivery->sources, GUINT_TO_POINTER(table->item.id));
    return g_hash_table_contains(delivery->sources, GUINT_TO_POINTER(table->item.id));
}

static bool fail_twice(const AssayTable *table, const char *earlier, GError **error) {
    return ASSAY_FAIL(error, ASSAY_ERROR_DELIVERY, _("Table “%s” already gets its data from %s."), table->name,
                      earlier);
}

bool assay_delivery_add(AssayDelivery *delivery, const AssayTable *table, AssaySource *source, GError **error) {
    AssaySource *earlier = NULL;

    if (!assay_table_takes_data(table))
        return ASSAY_FAIL(error, ASSAY_ERROR_DELIVERY, _("Table “%s” is read-only and has its own data."), table->name);
    if (assay_delivery_lookup(delivery, table, &earlier) && (earlier || source)) {
        if (earlier && source)
            return fail_twice(table, earlier->name, error);
        return ASSAY_FAIL(error, ASSAY_ERROR_DELIVERY, _("Table “%s” is both given data and declared empty."),
                          table->name);
    }
    g_hash_table_insert(delivery->sources, GUINT_TO_POINTER(table->item.id), source ? assay_source_ref(source) : NULL);
    return true;
}

/* Opens the parts that have a table, and adds them. */
static bool add_routes(AssayDelivery *delivery, const GArray *routes, const AssayReadOptions *options, GError **error) {
    g_autoptr(GPtrArray) skipped = g_ptr_array_new();
    AssaySource *first = NULL;

    for (guint r = 0; r < routes->len; r++) {
        const AssayRoute *route = &g_array_index(routes, AssayRoute, r);
        if (!route->table) {
            g_ptr_array_add(skipped, route->part);
            continue;
        }
        g_autoptr(AssaySource) source = assay_part_open(route->part, route->table, options, error);
        if (!source)
            return false;
        if (!assay_delivery_add(delivery, route->table, source, error)) {
            g_prefix_error(error, "%s: ", source->name);
            return false;
        }
        first = first ? first : source;
    }
    for (guint p = 0; first && p < MIN(skipped->len, MOST_SKIP_NOTICES); p++) {
        const AssayPart *part = skipped->pdata[p];
        g_ptr_array_add(first->remarks,
                        g_strdup_printf(part->is_data || part->file_title ? _("%s was skipped: it goes to no table.")
                                                                          : _("%s was skipped: it is no data file."),
                                        part->name));
    }
    if (first && skipped->len > MOST_SKIP_NOTICES)
        g_ptr_array_add(first->remarks, g_strdup_printf(_("Further files and sheets that were skipped: %u."),
                                                        skipped->len - MOST_SKIP_NOTICES));
    return true;
}

static bool check_routed(const AssayProject *project, const GPtrArray *parts, const GArray *routes, const char *path,
                         GError **error) {
    const AssayPart *part = parts->pdata[0];
    g_autoptr(GError) cause = NULL;

    for (guint r = 0; r < routes->len; r++) {
        if (g_array_index(routes, AssayRoute, r).table)
            return true;
    }
    if (parts->len == 1 && g_str_equal(path, "-") && !part->file_title)
        return ASSAY_FAIL(error, ASSAY_ERROR_DELIVERY, _("%s: Say which table it is for, as TABLE=-."), part->name);
    if (parts->len == 1 && !assay_project_find_table(project, part->title, NULL, &cause))
        return ASSAY_FAIL(error, ASSAY_ERROR_DELIVERY, _("%s: %s Name it after its table, or write TABLE=FILE."),
                          part->name, cause->message);

    g_autofree char *name = g_filename_display_name(path);
    g_autofree char *titles = assay_describe_parts(parts);
    return ASSAY_FAIL(
        error, ASSAY_ERROR_DELIVERY,
        _("%s: Nothing in it goes to a table. It has %s. Name them after their tables, or write TABLE=FILE#NAME."),
        name, titles);
}

/* Takes TABLE= off the front of an argument. */
static bool take_table(const AssayProject *project, const char **argument, const AssayTable **table, GError **error) {
    const char *equals = strchr(*argument, '=');
    g_autoptr(GError) cause = NULL;

    if (!equals || g_file_test(*argument, G_FILE_TEST_EXISTS))
        return true;
    g_autofree char *name = g_utf8_make_valid(*argument, equals - *argument);
    g_autofree char *shown = g_filename_display_name(equals + 1);
    *argument = equals + 1;
    *table = assay_project_find_table(project, name, NULL, &cause);
    return *table || ASSAY_FAIL(error, ASSAY_ERROR_DELIVERY, "%s: %s", shown, cause->message);
}

static GArray *route_path(const AssayProject *project, const char *path, const AssayTable *table, bool is_alone,
                          const AssayReadOptions *options, GError **error) {
    g_autoptr(GPtrArray) parts = assay_list_parts(path, options, error);
    g_autoptr(GArray) routes = parts ? assay_route_parts(project, parts, table, is_alone, options, error) : NULL;

    return routes && check_routed(project, parts, routes, path, error) ? g_steal_pointer(&routes) : NULL;
}

bool assay_delivery_add_files(AssayDelivery *delivery, const AssayProject *project, const char *const *arguments,
                              const AssayReadOptions *options, GError **error) {
    AssayReadOptions own = *options;

    own.project = project;
    for (size_t i = 0; arguments && arguments[i]; i++) {
        const char *path = arguments[i];
        const AssayTable *table = NULL;
        g_autoptr(GArray) routes = take_table(project, &path, &table, error)
                                       ? route_path(project, path, table, !arguments[1], &own, error)
                                       : NULL;
        if (!routes || !add_routes(delivery, routes, &own, error))
            return false;
    }
    return true;
}

AssaySource *assay_prefilled_open(const AssayProject *project, const AssayTable *table, GError **error) {
    if (!table->source)
        return assay_rows_open(table);

    const AssayReadOptions options = {.project = project};
    g_autofree char *resolved = assay_project_resolve_path(project, table->source);
    const char *path = g_str_equal(resolved, "-") ? "./-" : resolved; /* a project cannot name standard input */
    g_autoptr(GArray) routes = route_path(project, path, table, false, &options, error);
    const AssayPart *chosen = NULL;

    for (guint r = 0; routes && r < routes->len; r++) {
        const AssayRoute *route = &g_array_index(routes, AssayRoute, r);
        if (route->table && chosen) {
            fail_twice(table, chosen->name, error);
            g_prefix_error(error, "%s: ", route->part->name);
            return NULL;
        }
        chosen = route->table ? route->part : chosen;
    }
    return chosen ? assay_part_open(chosen, table, &options, error) : NULL;
}
