#include "base/names.h"
#include "base/output.h"
#include "cli/cli.h"
#include "cli/project-output.h"
#include "exchange/copy/copy-rules.h"
#include "model/edit.h"
#include "model/project-file.h"

typedef struct {
    char *output;
    GStrv tables;
    GStrv maps;
    GStrv codes;
} Options;

static void clear_options(Options *options) {
    g_free(options->output);
    g_strfreev(options->tables);
    g_strfreev(options->maps);
    g_strfreev(options->codes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static bool parse_options(GStrv *arguments, Options *options, GError **error) {
    static const AssayUsage usage = {
        N_("SOURCE TARGET"),
        N_("Copies rules from the tables of one project to those of another, or of the same."),
        N_("Without -o, it only shows how the columns match and what would be copied.\n"),
        2,
        2,
    };
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &options->output,
         N_("Write the target with the copied rules to this file, which may be its own"), N_("PROJECT")},
        {"table", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->tables,
         N_("Copy from this table to that, instead of between tables of one name; may be repeated"), N_("FROM[=TO]")},
        {"map", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->maps, N_("Match two fields by hand; may be repeated"),
         N_("FROM=TO")},
        {"rule", 0, 0, G_OPTION_ARG_STRING_ARRAY, &options->codes,
         N_("Copy only the rules with this code; may be repeated"), N_("CODE")},
        {0},
    };
    return assay_cli_parse(arguments, &usage, entries, error);
}

static bool pair_tables(const AssayProject *source, const AssayProject *target, GStrv pairs, GPtrArray *copies,
                        GString *report, GError **error) {
    if (!pairs)
        assay_rule_copy_pair_all(source, target, copies);
    for (guint t = 0; !pairs && t < source->tables->len; t++) {
        const AssayTable *from = assay_project_table(source, t);
        if (!assay_rule_copy_find_target(source, from, target))
            assay_cli_add_line(report, 0, _("%s: left behind, as the target has no such table."), from->name);
    }
    for (; pairs && *pairs; pairs++) {
        g_auto(GStrv) names = g_strsplit(*pairs, "=", 2);
        const char *name = assay_text(names[0]).data;
        const AssayTable *from = assay_project_find_table(source, name, NULL, error);
        const AssayTable *to = from ? assay_project_find_table(target, names[1] ? names[1] : name, NULL, error) : NULL;
        if (!to)
            return false;
        g_ptr_array_add(copies, assay_rule_copy_new(source, from, target, to));
    }
    return copies->len > 0 ||
           ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("No tables have the same name. Pair them with --table FROM=TO."));
}

static bool map_fields(const GPtrArray *copies, const char *pair, GError **error) {
    g_auto(GStrv) names = g_strsplit(pair, "=", 2);
    bool is_used = false;

    for (guint c = 0; names[0] && names[1] && c < copies->len; c++) {
        AssayRuleCopy *copy = copies->pdata[c];
        size_t from = 0;
        size_t to = 0;
        if (!assay_table_find_field(copy->from, names[0], &from, NULL) ||
            !assay_table_find_field(copy->to, names[1], &to, NULL))
            continue;
        assay_rule_copy_map(copy, from, assay_table_field(copy->to, to));
        is_used = true;
    }
    return is_used || ASSAY_FAIL(error, ASSAY_ERROR_PROJECT,
                                 _("--map %s does not name a field of the source and one of the target."), pair);
}

static bool check_code(const GPtrArray *copies, const char *code, GError **error) {
    for (guint c = 0; c < copies->len; c++) {
        const GArray *rules = ((const AssayRuleCopy *)copies->pdata[c])->rules;
        for (guint r = 0; r < rules->len; r++) {
            if (strcmp(g_array_index(rules, AssayCopiedRule, r).original->code, code) == 0)
                return true;
        }
    }
    return ASSAY_FAIL(error, ASSAY_ERROR_PROJECT, _("These tables have no rule %s to copy."), code);
}

static void report_columns(const AssayRuleCopy *copy, GString *report) {
    assay_cli_add_line(report, 0, "%s → %s: %s", copy->from->name, copy->to->name,
                       assay_columns_match_title(assay_rule_copy_match(copy)));
    for (AssayColumnsList list = 0; list < ASSAY_N_COLUMNS_LISTS; list++) {
        g_autofree char *names = assay_rule_copy_list_columns(copy, list);
        if (names)
            assay_cli_add_line(report, 2, _("%s: %s"), assay_columns_list_title(list), names);
    }
}

static void copy_rules(const AssayRuleCopy *copy, const Options *options, AssayProject *draft, GString *report) {
    for (guint r = 0; r < copy->rules->len; r++) {
        const AssayCopiedRule *rule = &g_array_index(copy->rules, AssayCopiedRule, r);
        const char *code = rule->original->code;
        if (options->codes && !g_strv_contains((const char *const *)options->codes, code))
            continue;
        if (!rule->copy) {
            assay_cli_add_line(report, 2, _("Left behind %s: %s"), code, rule->reason);
            continue;
        }
        assay_rule_copy_apply(copy, rule, draft);
        assay_cli_add_line(report, 2, options->output ? _("Copied %s: %s") : _("Would copy %s: %s"), code,
                           rule->copy->check && !rule->copy->name ? rule->copy->check : assay_rule_name(rule->copy));
    }
}

AssayExit assay_cli_copy_rules(GStrv *arguments, GError **error) {
    g_auto(Options) options = {0};
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func((GDestroyNotify)assay_rule_copy_free);
    g_autoptr(GString) report = g_string_new(NULL);

    if (!parse_options(arguments, &options, error))
        return ASSAY_EXIT_ERROR;
    const char *others[] = {assay_same_file((*arguments)[1], (*arguments)[2]) ? NULL : (*arguments)[1], NULL};
    g_autoptr(AssayProject) source = assay_project_load((*arguments)[1], error);
    g_autoptr(AssayProject) target = source ? assay_project_load((*arguments)[2], error) : NULL;
    bool is_sound = target && (!options.output || assay_cli_check_project_output(options.output, others, error)) &&
                    pair_tables(source, target, options.tables, copies, report, error);
    for (GStrv pair = options.maps; is_sound && pair && *pair; pair++)
        is_sound = map_fields(copies, *pair, error);
    for (GStrv code = options.codes; is_sound && code && *code; code++)
        is_sound = check_code(copies, *code, error);
    if (!is_sound)
        return ASSAY_EXIT_ERROR;

    g_autoptr(AssayProject) draft = assay_project_draft(target);
    for (guint c = 0; c < copies->len; c++) {
        report_columns(copies->pdata[c], report);
        copy_rules(copies->pdata[c], &options, draft, report);
    }
    for (guint r = 0; !options.tables && !options.codes && r < source->rules->len; r++) {
        if (!assay_project_rule(source, r)->table)
            assay_cli_add_line(report, 0, _("Left behind %s: %s"), assay_project_rule(source, r)->code,
                               _("It is about no table."));
    }
    if (options.output && !assay_cli_save_project(draft, options.output, error))
        return ASSAY_EXIT_ERROR;
    if (options.output)
        assay_cli_add_saved_line(report, draft, options.output);
    return assay_cli_print(report->str, error) ? ASSAY_EXIT_READY : ASSAY_EXIT_ERROR;
}
