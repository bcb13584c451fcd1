#include "workspace/loaded-data.h"

#include "base/error.h"

AssayLoadedData *assay_loaded_data_new(AssayDelivery *delivery) {
    AssayLoadedData *data = g_atomic_rc_box_new0(AssayLoadedData);

    data->delivery = delivery;
    data->tables = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)assay_table_data_unref);
    data->notices = g_ptr_array_new_with_free_func(g_free);
    return data;
}

AssayLoadedData *assay_loaded_data_ref(AssayLoadedData *data) {
    return g_atomic_rc_box_acquire(data);
}

static void clear(void *box) {
    AssayLoadedData *data = box;

    assay_delivery_free(data->delivery);
    g_strfreev(data->parameters);
    g_strfreev(data->date_spellings);
    g_hash_table_unref(data->tables);
    g_ptr_array_unref(data->notices);
    g_clear_error(&data->error);
}

void assay_loaded_data_unref(AssayLoadedData *data) {
    g_atomic_rc_box_release_full(data, clear);
}

AssayRunOptions assay_loaded_data_options(const AssayLoadedData *data, AssayProgress *progress) {
    AssayRunOptions options = ASSAY_RUN_OPTIONS_INIT;

    options.parameters = (const char *const *)data->parameters;
    options.date_spellings = (const char *const *)data->date_spellings;
    options.decimal_mark = data->decimal_mark;
    options.sample = data->sample;
    options.progress = progress;
    return options;
}

AssayResults *assay_loaded_data_check(const AssayLoadedData *data, const AssayProject *project, AssayProgress *progress,
                                      GError **error) {
    const AssayRunOptions options = assay_loaded_data_options(data, progress);

    if (data->is_stale)
        return NULL;
    if (data->error) {
        g_propagate_error(error, g_error_copy(data->error));
        return NULL;
    }
    AssayResults *results = assay_run(project, data->delivery, &options, error);
    for (guint n = 0; results && n < data->notices->len; n++)
        g_ptr_array_add(results->notices, g_strdup(data->notices->pdata[n]));
    return results;
}

void assay_loaded_data_count(const AssayLoadedData *data, AssayProgress *progress) {
    g_autoptr(GList) tables = g_hash_table_get_values(data->tables);

    for (const GList *each = tables; each; each = each->next)
        assay_feed_count(((const AssayTableData *)each->data)->feed, progress, NULL);
}

bool assay_loaded_data_is_altered(const AssayLoadedData *data) {
    g_autoptr(GList) tables = g_hash_table_get_values(data->tables);

    for (const GList *each = tables; each; each = each->next) {
        const AssayTableData *table = each->data;
        if (table->layers->len > 0 || table->feed->choices.columns.keys)
            return true;
    }
    return false;
}

static void *release(void *results) {
    assay_results_unref(results);
    return NULL;
}

void assay_results_release_soon(AssayResults *results) {
    pthread_t thread;

    if (pthread_create(&thread, NULL, release, results) == 0)
        pthread_detach(thread);
    else
        release(results);
}
