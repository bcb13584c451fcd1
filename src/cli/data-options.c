#include "cli/data-options.h"

void assay_data_options_clear(AssayDataOptions *options) {
    g_strfreev(options->parameters);
    g_free(options->fail_on);
    g_free(options->sample);
    g_free(options->threads);
    g_free(options->sql_seconds);
    g_free(options->encoding);
    g_strfreev(options->date_formats);
    g_free(options->decimal);
    g_strfreev(options->empty_tables);
}

bool assay_cli_refuse_value(const char *option, const char *value, const char *allowed, GError **error) {
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _("%s takes %s, not “%s”."), option, allowed, value);
    return false;
}

static bool read_count(const char *option, const char *text, guint64 most, unsigned *count, GError **error) {
    guint64 value = 0;

    if (text && !g_ascii_string_to_unsigned(text, 10, 1, G_MAXUINT64, &value, NULL))
        return assay_cli_refuse_value(option, text, _("a whole number above 0"), error);
    *count = (unsigned)MIN(value, most);
    return true;
}

static bool read_run_options(const AssayDataOptions *options, AssayRunOptions *run, GError **error) {
    run->parameters = (const char *const *)options->parameters;
    run->date_spellings = (const char *const *)options->date_formats;
    if (options->fail_on && !assay_level_parse(options->fail_on, &run->fail_on))
        return assay_cli_refuse_value("--fail-on", options->fail_on, _("BLOCKER, ERROR, WARNING or INFO"), error);
    if (options->decimal && strcmp(options->decimal, ".") != 0 && strcmp(options->decimal, ",") != 0)
        return assay_cli_refuse_value("--decimal", options->decimal, _("“.” or “,”"), error);
    run->decimal_mark = *(options->decimal ? options->decimal : "");
    return read_count("--sample", options->sample, ASSAY_MAX_ROWS, &run->sample, error) &&
           read_count("--sql-seconds", options->sql_seconds, G_MAXINT32, &run->sql.seconds, error) &&
           read_count("--threads", options->threads, ASSAY_MAX_WORKERS, &run->n_workers, error);
}

bool assay_cli_parse_with_data(GStrv *arguments, const AssayUsage *usage, const GOptionEntry *own,
                               AssayDataOptions *options, GError **error) {
    const GOptionEntry entries[] = {
        assay_cli_set_option(&options->parameters),
        {"fail-on", 0, 0, G_OPTION_ARG_STRING, &options->fail_on,
         N_("Block from this level up: BLOCKER (the default), ERROR, WARNING or INFO"), N_("LEVEL")},
        {"sample", 0, 0, G_OPTION_ARG_STRING, &options->sample, N_("Read only the first N records of each file"), "N"},
        {"threads", 0, 0, G_OPTION_ARG_STRING, &options->threads, N_("Use N threads instead of one for each processor"),
         "N"},
        {"sql-seconds", 0, 0, G_OPTION_ARG_STRING, &options->sql_seconds,
         N_("Let a SQL rule take N seconds instead of 20, and as many again for each million rows"), "N"},
        assay_cli_encoding_option(&options->encoding),
        {"date-format", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->date_formats,
         N_("Also accept dates spelt like this, such as DD/MM/YYYY"), N_("SPELLING")},
        {"decimal", 0, 0, G_OPTION_ARG_STRING, &options->decimal,
         N_("Read numbers with this decimal mark, a point or a comma"), N_("MARK")},
        {"empty", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->empty_tables,
         N_("Declare a table empty on purpose; may be repeated"), N_("TABLE")},
        {0},
    };
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(GOptionEntry));

    for (; own->long_name; own++)
        g_array_append_vals(all, own, 1);
    g_array_append_vals(all, entries, G_N_ELEMENTS(entries));
    options->run = (AssayRunOptions)ASSAY_RUN_OPTIONS_INIT;
    return assay_cli_parse(arguments, usage, &g_array_index(all, GOptionEntry, 0), error) &&
           read_run_options(options, &options->run, error);
}

AssayDelivery *assay_cli_open_data(const AssayProject *project, GStrv files, const AssayDataOptions *options,
                                   GError **error) {
    g_autoptr(AssayDelivery) delivery = assay_delivery_new();
    g_autoptr(AssayProgressBar) bar = assay_progress_bar_start(_("Reading"));
    const AssayReadOptions read = {.encoding = options->encoding,
                                   .decimal_mark = options->run.decimal_mark,
                                   .sample = options->run.sample,
                                   .n_workers = options->run.n_workers,
                                   .progress = assay_progress_bar_progress(bar)};

    if (!assay_delivery_add_files(delivery, project, (const char *const *)files, &read, error))
        return NULL;
    for (GStrv name = options->empty_tables; name && *name; name++) {
        const AssayTable *table = assay_project_find_table(project, *name, NULL, error);
        if (!table || !assay_delivery_add(delivery, table, NULL, error))
            return NULL;
    }
    return g_steal_pointer(&delivery);
}

AssayResults *assay_cli_check_data(const AssayProject *project, GStrv files, const AssayDataOptions *options,
                                   GError **error) {
    g_autoptr(AssayDelivery) delivery = assay_cli_open_data(project, files, options, error);
    g_autoptr(AssayProgressBar) bar = delivery ? assay_progress_bar_start(_("Checking")) : NULL;
    AssayRunOptions run = options->run;

    run.progress = assay_progress_bar_progress(bar);
    return delivery ? assay_run(project, delivery, &run, error) : NULL;
}
