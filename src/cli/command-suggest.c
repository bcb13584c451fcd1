#include "cli/cli.h"
#include "cli/project-output.h"
#include "exchange/suggest/ask-model.h"
#include "model/edit.h"
#include "model/project-file.h"

typedef struct {
    char *output;
    char *project;
    char *accept;
    char *encoding;
    GStrv parameters;
    int n_threads;
    char *endpoint;
    char *model;
    int timeout;
    gboolean sends;
    gboolean stores_key;
    gboolean forgets_key;
} Options;

static void clear_options(Options *options) {
    g_free(options->output);
    g_free(options->project);
    g_free(options->accept);
    g_free(options->encoding);
    g_strfreev(options->parameters);
    g_free(options->endpoint);
    g_free(options->model);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static bool refuse(const char *message, GError **error) {
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, message);
    return false;
}

static bool parse_options(GStrv *arguments, Options *options, GError **error) {
    static const AssayUsage usage = {
        N_("DATA…"),
        N_("Proposes tables and rules that fit data files, each with its evidence."),
        N_("Without -o, it only lists them. Nothing leaves this machine without --endpoint and --send.\n"),
        0,
        G_MAXUINT,
    };
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         N_("Write the project, with the accepted suggestions, to this file"), N_("PROJECT")},
        {"project", 0, 0, G_OPTION_ARG_FILENAME, &options->project, N_("Add to this project instead of starting one"),
         N_("PROJECT")},
        {"accept", 0, 0, G_OPTION_ARG_STRING, &options->accept,
         N_("Accept only these of the listed suggestions, such as 1-4,7"), N_("NUMBERS")},
        assay_cli_set_option(&options->parameters),
        assay_cli_encoding_option(&options->encoding),
        {"threads", 0, 0, G_OPTION_ARG_INT, &options->n_threads, N_("Use this many threads"), "N"},
        {"endpoint", 0, 0, G_OPTION_ARG_STRING, &options->endpoint,
         N_("Ask a model at this OpenAI-compatible address for rules for --project"), N_("URL")},
        {"model", 0, 0, G_OPTION_ARG_STRING, &options->model, N_("The model to ask"), N_("NAME")},
        {"send", 0, 0, G_OPTION_ARG_NONE, &options->sends, N_("Send the question, instead of only showing it")},
        {"timeout", 0, 0, G_OPTION_ARG_INT, &options->timeout, N_("Wait this long for the answer"), N_("SECONDS")},
        {"store-key", 0, 0, G_OPTION_ARG_NONE, &options->stores_key,
         N_("Put the endpoint’s key, from standard input, in the keyring")},
        {"forget-key", 0, 0, G_OPTION_ARG_NONE, &options->forgets_key,
         N_("Take the endpoint’s key out of the keyring")},
        {0},
    };

    if (!assay_cli_parse(arguments, &usage, entries, error))
        return false;
    const bool is_about_key = options->stores_key || options->forgets_key;
    if (options->n_threads < 0 || options->timeout < 0)
        return refuse(_("--threads and --timeout take a whole number above 0."), error);
    if (!options->endpoint && (options->model || options->sends || is_about_key))
        return refuse(_("Name the model’s address with --endpoint; there is no default."), error);
    if (options->endpoint && !is_about_key && (!options->model || !options->project))
        return refuse(_("--endpoint needs --model NAME and --project PROJECT."), error);
    return is_about_key || (*arguments)[1] || refuse(_("Name the data files. See assay-cli suggest --help."), error);
}

/* NULL without an error if the question was only shown. */
static AssaySuggestions *ask_model(const AssayProject *project, const AssayDelivery *delivery, const Options *options,
                                   AssayRunOptions run, GError **error) {
    g_autoptr(AssayModelQuestion) question =
        assay_model_question_new(project, delivery, options->endpoint, options->model, &run, error);
    g_autoptr(AssayAccessToken) key = NULL;

    if (!question)
        return NULL;
    g_autofree char *preview =
        g_strdup_printf(options->sends ? _("Sending this to %s:\n%s\n")
                                       : _("With --send, this would go to %s:\n%s\nNothing was sent.\n"),
                        question->url, question->body);
    if (!assay_cli_print(preview, error) || !options->sends ||
        !assay_token_find(options->endpoint, ASSAY_MODEL_KEY_SCHEME, g_getenv(ASSAY_MODEL_KEY_VARIABLE), &key, error))
        return NULL;
    if (options->timeout > 0)
        question->timeout_seconds = (unsigned)options->timeout;

    g_autoptr(AssayProgressBar) bar = assay_progress_bar_start(_("Asking"));
    run.progress = assay_progress_bar_progress(bar);
    AssaySuggestions *suggestions = assay_model_question_ask(question, key, delivery, &run, error);
    if (g_error_matches(*error, ASSAY_NET_ERROR, ASSAY_NET_ERROR_DENIED))
        assay_cli_remark(_("Give the key with --store-key, or in ASSAY_MODEL_KEY."));
    return suggestions;
}

static AssaySuggestions *suggest(const AssayProject *project, const AssayDelivery *delivery, const Options *options,
                                 GError **error) {
    AssayRunOptions run = {.parameters = (const char *const *)options->parameters,
                           .fail_on = ASSAY_LEVEL_BLOCKER,
                           .n_workers = (unsigned)options->n_threads};

    if (options->endpoint)
        return ask_model(project, delivery, options, run, error);

    g_autoptr(AssayProgressBar) bar = assay_progress_bar_start(_("Suggesting"));
    run.progress = assay_progress_bar_progress(bar);
    return assay_suggest(project, delivery, &run, error);
}

static bool read_accepted(const char *list, bool *is_accepted, guint count, GError **error) {
    g_auto(GStrv) ranges = g_strsplit(list ? list : "", ",", -1);

    for (guint s = 0; s < count; s++)
        is_accepted[s] = !list;
    for (GStrv range = ranges; *range; range++) {
        g_auto(GStrv) ends = g_strsplit(g_strstrip(*range), "-", 2);
        guint64 first = 0;
        guint64 last = 0;
        if (count == 0 || !ends[0] || !g_ascii_string_to_unsigned(ends[0], 10, 1, count, &first, NULL) ||
            !g_ascii_string_to_unsigned(ends[1] ? ends[1] : ends[0], 10, first, count, &last, NULL))
            return ASSAY_FAIL(error, ASSAY_ERROR_PARAMETER, _("--accept takes numbers from 1 to %u, such as 1-4,7."),
                              count);
        for (guint64 number = first; number <= last; number++)
            is_accepted[number - 1] = true;
    }
    return true;
}

static bool conclude(const AssayProject *project, const AssaySuggestions *suggestions, const Options *options,
                     GError **error) {
    const GPtrArray *items = suggestions->items;
    g_autofree bool *is_accepted = g_new(bool, items->len + 1);
    g_autoptr(AssayProject) draft = assay_project_draft(project);
    g_autoptr(GString) report = g_string_new(items->len > 0 ? NULL : _("There is nothing to suggest.\n"));

    if (!read_accepted(options->accept, is_accepted, items->len, error))
        return false;
    for (guint s = 0; s < items->len; s++) {
        const AssaySuggestion *suggestion = items->pdata[s];
        g_autofree char *evidence = assay_suggestion_evidence(suggestion);
        if (s == 0 || ((const AssaySuggestion *)items->pdata[s - 1])->table != suggestion->table)
            assay_cli_add_line(report, 0, "%s", suggestion->table_label);
        g_string_append_printf(report, "%4u %s", s + 1, !options->output ? " " : is_accepted[s] ? "✓" : "·");
        assay_cli_add_line(report, 1, "%s (%s)", suggestion->title, evidence);
        if (is_accepted[s])
            assay_suggestion_apply(suggestion, draft);
    }
    for (guint n = 0; n < suggestions->notices->len; n++)
        assay_cli_add_line(report, 0, "%s", (const char *)suggestions->notices->pdata[n]);
    if (options->output && !assay_cli_save_project(draft, options->output, error))
        return false;
    if (options->output)
        assay_cli_add_saved_line(report, draft, options->output);
    return assay_cli_print(report->str, error);
}

static AssayProject *open_data(const char *const *files, const Options *options, AssayDelivery *delivery,
                               GError **error) {
    const AssayReadOptions read = {.encoding = options->encoding};

    if (options->output && !assay_cli_check_project_output(options->output, files, error))
        return NULL;
    if (!options->project)
        return assay_project_from_files(files, &read, delivery, error);

    g_autoptr(AssayProject) project = assay_project_load(options->project, error);
    return project && assay_delivery_add_files(delivery, project, files, &read, error) ? g_steal_pointer(&project)
                                                                                       : NULL;
}

AssayExit assay_cli_suggest(GStrv *arguments, GError **error) {
    g_auto(Options) options = {0};
    g_autoptr(AssayDelivery) delivery = assay_delivery_new();

    if (!parse_options(arguments, &options, error))
        return ASSAY_EXIT_ERROR;
    if (options.stores_key || options.forgets_key)
        return assay_cli_keep_key(options.endpoint, ASSAY_MODEL_KEY_SCHEME, options.stores_key, error);

    g_autoptr(AssayProject) project = open_data((const char *const *)*arguments + 1, &options, delivery, error);
    g_autoptr(AssaySuggestions) suggestions = project ? suggest(project, delivery, &options, error) : NULL;
    if (suggestions)
        conclude(project, suggestions, &options, error);
    return *error ? ASSAY_EXIT_ERROR : ASSAY_EXIT_READY;
}
