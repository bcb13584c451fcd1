#include "cli/cli.h"
#include "read/parts.h"
#include "report/report.h"

AssayExit assay_cli_read(GStrv *arguments, GError **error) {
    static const AssayUsage usage = {
        N_("FILE"),
        N_("Prints a file’s header and records as Assay reads them, as comma-separated UTF-8."),
        N_("What was skipped or assumed goes to standard error.\n"),
        1,
        1,
    };
    g_autofree char *encoding = NULL;
    g_autofree char *sheet = NULL;
    const GOptionEntry options[] = {
        {"sheet", 0, 0, G_OPTION_ARG_STRING, &sheet,
         N_("Read this sheet, database table or member of an archive, instead of the first"), N_("NAME")},
        assay_cli_encoding_option(&encoding),
        {0},
    };
    uint64_t n_flawed = 0;

    if (!assay_cli_parse(arguments, &usage, options, error))
        return ASSAY_EXIT_ERROR;
    g_autoptr(AssaySource) source =
        assay_open_first((*arguments)[1], sheet, NULL, &(AssayReadOptions){.encoding = encoding}, error);
    g_autoptr(AssayOutput) output = source ? assay_output_open(NULL, error) : NULL;
    if (!output || !assay_write_cells_csv(source, output, &n_flawed, error) ||
        !assay_output_commit(output, false, error))
        return ASSAY_EXIT_ERROR;

    g_autoptr(GPtrArray) notices = g_ptr_array_new_with_free_func(g_free);
    assay_source_add_notices(source, notices);
    if (n_flawed > 0)
        g_ptr_array_add(
            notices,
            g_strdup_printf(g_dngettext(GETTEXT_PACKAGE,
                                        "%s: %u row has too many cells, a stray quote or a formula without a result.",
                                        "%s: %u rows have too many cells, a stray quote or a formula without a result.",
                                        n_flawed),
                            source->name, (unsigned)n_flawed));
    assay_cli_remark_all(notices);
    return ASSAY_EXIT_READY;
}
