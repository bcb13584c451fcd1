#include "cli/cli.h"

#include <stdio.h>
#include <unistd.h>

#include "base/output.h"

enum { LONGEST_LINE = 2000 };

bool assay_cli_parse(GStrv *arguments, const AssayUsage *usage, const GOptionEntry *options, GError **error) {
    g_autofree char *command = g_strconcat("assay-cli ", (*arguments)[0], NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(usage->operands);

    g_set_prgname(command);
    g_option_context_set_translation_domain(context, GETTEXT_PACKAGE);
    g_option_context_set_summary(context, usage->summary);
    g_option_context_set_description(context, usage->details);
    g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);
    if (!g_option_context_parse_strv(context, arguments, error))
        return false;

    /* GLib leaves the -- in if an operand after it starts with a hyphen. */
    guint count = 0;
    bool has_separator = false;
    for (GStrv argument = *arguments + 1; *argument; argument++) {
        if (!has_separator && strcmp(*argument, "--") == 0) {
            has_separator = true;
            g_free(*argument);
        } else {
            (*arguments)[++count] = *argument;
        }
    }
    (*arguments)[count + 1] = NULL;
    if (count >= usage->fewest_operands && count <= usage->most_operands)
        return true;
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _("Usage: %s %s. See %s --help."), command,
                _(usage->operands), command);
    return false;
}

GOptionEntry assay_cli_encoding_option(char **encoding) {
    return (GOptionEntry){"encoding", 0,
                          0,          G_OPTION_ARG_STRING,
                          encoding,   N_("Read text in this encoding, such as windows-1252, instead of UTF-8"),
                          N_("NAME")};
}

GOptionEntry assay_cli_format_option(char **format) {
    return (GOptionEntry){
        "format",    0, 0, G_OPTION_ARG_STRING, format, N_("Print the report as text (the default) or json"),
        N_("FORMAT")};
}

GOptionEntry assay_cli_set_option(GStrv *settings) {
    return (GOptionEntry){
        "set",           0, 0, G_OPTION_ARG_STRING_ARRAY, settings, N_("Give a parameter a value; may be repeated"),
        N_("NAME=VALUE")};
}

bool assay_cli_wants_json(const char *format, bool *wants_json, GError **error) {
    *wants_json = g_strcmp0(format, "json") == 0;
    if (*wants_json || !format || strcmp(format, "text") == 0)
        return true;
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, _("--format is text or json, not “%s”."), format);
    return false;
}

AssayExit assay_cli_exit_for(AssayVerdict verdict) {
    return verdict == ASSAY_VERDICT_READY     ? ASSAY_EXIT_READY
           : verdict == ASSAY_VERDICT_BLOCKED ? ASSAY_EXIT_BLOCKED
                                              : ASSAY_EXIT_INCOMPLETE;
}

bool assay_cli_has_colour(void) {
    return isatty(STDOUT_FILENO) && assay_text(g_getenv("NO_COLOR")).length == 0 &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool assay_cli_print(const char *text, GError **error) {
    g_autoptr(AssayOutput) output = assay_output_open(NULL, error);
    return output && assay_output_write(output, assay_text(text), error) && assay_output_commit(output, false, error);
}

AssayExit assay_cli_print_report(const AssayReport *report, bool as_json, GError **error) {
    g_autofree char *summary =
        as_json ? assay_report_json(report) : assay_report_text(report, assay_cli_has_colour(), error);

    return summary && assay_cli_print(summary, error) ? assay_cli_exit_for(assay_report_verdict(report))
                                                      : ASSAY_EXIT_ERROR;
}

void assay_cli_add_line(GString *report, int indent, const char *format, ...) {
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *line = assay_text_excerpt(assay_text(valid), LONGEST_LINE);
    g_string_append_printf(report, "%*s%s\n", indent, "", line);
}

void assay_cli_remark(const char *text) {
    g_autoptr(GString) line = g_string_new("assay-cli: ");

    assay_cli_add_line(line, 0, "%s", text);
    (void)fputs(line->str, stderr);
}

void assay_cli_remark_all(const GPtrArray *texts) {
    for (guint t = 0; t < texts->len; t++)
        assay_cli_remark(texts->pdata[t]);
}
