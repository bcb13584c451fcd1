#include "design/rule-csv.h"

#include "base/error.h"
#include "base/output.h"
#include "design/rule-list.h"
#include "design/trial.h"
#include "engine/expect/catalogue.h"
#include "model/rule-text.h"
#include "report/csv-writer.h"

char *assay_qc_csv(const AssayProject *project) {
    static const char *const types[ASSAY_N_REACHES] = {"FIELD", "RECORD", "TABLE"};
    static const char *const flags[] = {"false", "true"};
    g_autoptr(AssayResults) checked = assay_check_project(project);
    g_autoptr(AssayQcList) list = assay_qc_list_new(project, checked);
    g_autoptr(GPtrArray) lines = assay_qc_list_query(list, &(AssayQcQuery){0});

    /* Without the byte-order mark, Excel would not take the file for UTF-8. */
    GString *out = g_string_new("\uFEFFTable,Field,Code,QC Name,QC Description,Message,Expression,Type of QC,"
                                "Level Error,Creation Mode,Status,Valid\n");
    for (guint r = 0; r < lines->len; r++) {
        const AssayQcLine *line = lines->pdata[r];
        /* Unlike an expectation's sentence, this can be read back. */
        g_autofree char *expression = assay_rule_expression(line->rule, assay_rule_table(line->rule, project));
        for (size_t c = 0; c <= ASSAY_QC_EXPRESSION; c++)
            assay_csv_append(out, assay_text(c == ASSAY_QC_EXPRESSION ? expression : line->texts[c]), ASSAY_CSV_REPORT,
                             ',');
        g_string_append_printf(out, "%s,%s,%s,%s,%s\n", types[assay_rule_reach(line->rule)],
                               assay_level_name(line->rule->level), flags[assay_rule_is_automatic(line->rule)],
                               flags[line->rule->enabled], flags[line->validity == ASSAY_VALIDITY_VALID]);
    }
    return g_string_free(out, FALSE);
}

bool assay_qc_csv_save(const AssayProject *project, const char *path, GError **error) {
    if (assay_same_file(path, project->path))
        return ASSAY_FAIL(error, ASSAY_ERROR_WRITE, _("The list would replace the project itself."));

    g_autofree char *csv = assay_qc_csv(project);
    g_autoptr(AssayOutput) output = assay_output_open(path, error);
    return output && assay_output_write(output, assay_text(csv), error) && assay_output_commit(output, false, error);
}
