/* A steward's own SQL, with its tables and fields named as Reportnet has them. */
#include "base/error.h"
#include "base/names.h"
#include "exchange/reportnet/words.h"
#include "exchange/reportnet/writing.h"

static int by_start_descending(const void *a, const void *b) {
    return (int)(*(const AssayFrom *const *)b)->span.start - (int)(*(const AssayFrom *const *)a)->span.start;
}

static char *respell_tables(const AssayLayout *layout, const char *sql, const AssayStatement *statement) {
    g_autoptr(GPtrArray) froms = g_ptr_array_new();
    GString *out = g_string_new(sql);

    g_ptr_array_extend(froms, statement->froms, NULL, NULL);
    g_ptr_array_sort(froms, by_start_descending);
    for (guint f = 0; f < froms->len; f++) {
        const AssayFrom *from = froms->pdata[f];
        if (from->kind != ASSAY_FROM_TABLE || from->cte || from->query)
            continue;
        const AssayTable *table = assay_project_table(layout->project, from->table);
        g_autofree char *schema = g_strdup_printf(ASSAY_DATASET_PREFIX "%d", assay_layout_number(layout, table));
        g_autofree char *name = assay_layout_name_table(layout, table);
        if (assay_names_equal(from->schema, schema))
            continue;
        g_string_erase(out, (gssize)from->span.start, (gssize)(from->span.end - from->span.start));
        g_string_insert(out, (gssize)from->span.start, name);
    }
    return g_string_free(out, FALSE);
}

AssayRespeltQuery assay_layout_respell_query(const AssayLayout *layout, const AssayRule *rule) {
    const AssayProject *project = layout->project;
    const char *dataset = assay_rule_table(rule, project)->dataset;
    const AssayCatalog *catalog = layout->catalog;
    g_autofree char *sql = project->profile == ASSAY_PROFILE_STANDARD
                               ? assay_sql_rename(rule->sql, catalog, layout->lowered, dataset)
                               : g_strdup(rule->sql);
    g_autofree char *cell = g_strconcat(assay_text(rule->field).data, "_id", NULL);
    g_auto(AssayProblem) problem = {0};
    g_autoptr(AssayStatement) statement = assay_statement_parse(sql, &problem);
    AssayRespeltQuery query = {.is_valid = statement && assay_statement_check(statement, catalog, dataset, &problem)};
    size_t start = 0;
    size_t end = 0;

    for (size_t c = 0; query.is_valid && c < statement->root->outputs->len; c++) {
        query.gives_records |= assay_names_equal(assay_query_output(statement->root, c)->name, ASSAY_RECORD_COLUMN);
        query.gives_cells |= assay_names_equal(assay_query_output(statement->root, c)->name, cell);
    }
    query.sql = query.is_valid ? respell_tables(layout, sql, statement) : g_strdup(sql);
    for (; assay_find_placeholder(sql, &start, &end); start = end) {
        g_autofree char *name = assay_placeholder_name(sql, start, end);
        if (!assay_reportnet_has_parameter(name))
            assay_losses_add(layout->losses, rule->code,
                             _("Reportnet has no parameter %s. Write its value into the SQL there."), name);
    }
    return query;
}
