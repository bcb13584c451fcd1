/* The bare project that data files imply. */
#include "base/error.h"
#include "base/names.h"
#include "exchange/suggest/suggest.h"
#include "model/edit.h"
#include "read/parts.h"

/* A field with two columns would block the file, so such columns are left out, as are those without a name. */
static void add_fields(AssayTable *table, AssaySource *source) {
    const GPtrArray *columns = source->columns;
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint c = 0; c < columns->len; c++) {
        char *key = assay_name_key(assay_text(columns->pdata[c]));
        g_hash_table_insert(counts, key, GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) + 1));
    }
    for (guint c = 0; c < columns->len; c++) {
        const AssayText name = assay_text_trim(assay_text(columns->pdata[c]));
        g_autofree char *key = assay_name_key(name);
        if (name.length == 0 || GPOINTER_TO_UINT(g_hash_table_lookup(counts, key)) > 1)
            continue;
        AssayField *field = assay_field_new(NULL);
        field->name = assay_text_dup(name);
        g_ptr_array_add(table->fields, field);
    }

    const guint n_left = columns->len - table->fields->len;
    if (n_left > 0)
        g_ptr_array_add(
            source->remarks,
            g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s: %u column without a name of its own got no field.",
                                        "%s: %u columns without a name of their own got no field.", n_left),
                            source->name, n_left));
}

static bool add_table(AssayProject *project, const char *name, AssaySource *source, AssayDelivery *delivery,
                      GError **error) {
    if (assay_project_find_table(project, name, NULL, NULL))
        return ASSAY_FAIL(error, ASSAY_ERROR_DELIVERY, _("%s: there is already a table “%s”. Write TABLE=FILE."),
                          source->name, name);

    AssayTable *table = (AssayTable *)assay_item_new(&assay_table_shape);
    table->name = g_strdup(name);
    add_fields(table, source);
    g_ptr_array_add(project->tables, table);
    if (table->fields->len == 0)
        return ASSAY_FAIL(error, ASSAY_ERROR_READ, _("%s has no header with names for its columns."), source->name);
    return assay_delivery_add(delivery, table, source, error);
}

typedef struct {
    const AssayPart *part;
    AssaySource *source;
} Found;

static void clear_found(void *found) {
    assay_source_unref(((Found *)found)->source);
}

/* A file's only sheet that is still called Sheet1, in whatever language, leaves the naming to the file. */
static const char *name_of(const GArray *found, guint place) {
    const AssayPart *part = g_array_index(found, Found, place).part;

    for (guint other = 0; other < found->len; other++) {
        if (other != place && g_str_equal(g_array_index(found, Found, other).part->file_name, part->file_name))
            return part->title;
    }
    return part->file_title && g_regex_match_simple("^(Sheet|\\pL+ ?1)$", part->title, 0, 0) ? part->file_title
                                                                                             : part->title;
}

static bool add_parts(AssayProject *project, const char *path, const AssayReadOptions *options, AssayDelivery *delivery,
                      GError **error) {
    g_autoptr(GPtrArray) parts = assay_list_parts(path, options, error);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Found));

    g_array_set_clear_func(found, clear_found);
    for (guint p = 0; parts && p < parts->len; p++) {
        const AssayPart *part = parts->pdata[p];
        if (parts->len > 1 && (!part->is_data || part->is_hidden))
            continue;
        g_autoptr(AssaySource) source = assay_part_open(part, NULL, options, error);
        if (!source)
            return false;
        if (parts->len == 1 || source->columns->len > 0)
            g_array_append_vals(found, &(Found){part, g_steal_pointer(&source)}, 1);
    }
    for (guint f = 0; f < found->len; f++) {
        if (!add_table(project, name_of(found, f), g_array_index(found, Found, f).source, delivery, error))
            return false;
    }
    g_autofree char *name = g_filename_display_name(path);
    return parts && (found->len > 0 || ASSAY_FAIL(error, ASSAY_ERROR_READ, _("%s holds no tables."), name));
}

static bool add_file(AssayProject *project, const char *argument, const AssayReadOptions *options,
                     AssayDelivery *delivery, GError **error) {
    const char *equals = g_file_test(argument, G_FILE_TEST_EXISTS) ? NULL : strchr(argument, '=');

    if (!equals)
        return add_parts(project, argument, options, delivery, error);

    g_autofree char *name = g_utf8_make_valid(argument, equals - argument);
    g_autoptr(AssaySource) source = assay_open_first(equals + 1, NULL, NULL, options, error);
    return source && add_table(project, name, source, delivery, error);
}

AssayProject *assay_project_from_files(const char *const *arguments, const AssayReadOptions *options,
                                       AssayDelivery *delivery, GError **error) {
    g_autoptr(AssayProject) project = assay_project_new();

    for (; *arguments; arguments++) {
        if (!add_file(project, *arguments, options, delivery, error))
            return NULL;
    }
    return assay_draft_finish(project, error) ? g_steal_pointer(&project) : NULL;
}
