/* SQL rules. What a database would reject is refused here, since it would stop the whole script. */
#include "engine/sql/query-run.h"
#include "exchange/script/script-private.h"

static bool has_sub_select(const AssayExpr *expr) {
    return expr && assay_expr_has_sub_select(expr);
}

static bool joins_by_key(const AssayFrom *join) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new();

    assay_expr_split_and(join->on, parts);
    for (guint p = 0; p < parts->len; p++) {
        const AssayExpr *part = parts->pdata[p];
        const AssayFrom *left = part->op == ASSAY_OP_EQUAL ? assay_expr_only_source(part->args[0]) : NULL;
        const AssayFrom *right = left ? assay_expr_only_source(part->args[1]) : NULL;
        if (right && left != right && (left == join->right || right == join->right))
            return true;
    }
    return false;
}

typedef struct {
    const AssayQuery *query;
    bool is_found;
} Search;

static void note_outer_field(const AssayExpr *expr, void *data) {
    Search *search = data;
    search->is_found |= expr->from && expr->from->owner != search->query;
}

static bool groups_outer_fields(const AssayQuery *query) {
    Search search = {query, false};

    for (size_t c = 0; query->is_grouped && c < query->outputs->len; c++)
        assay_expr_walk(assay_query_output(query, c)->expr, note_outer_field, &search);
    if (query->having)
        assay_expr_walk(query->having, note_outer_field, &search);
    return search.is_found;
}

static void refuse_for_spark(AssayScript *script, const AssayQuery *query, GHashTable *outer_fields) {
    if (groups_outer_fields(query))
        assay_script_refuse(script, _("ANY or ALL with a sub-select, or an aggregate of an outer field"));
    for (guint c = 0; c < query->correlations->len; c++) {
        if (!g_hash_table_add(outer_fields, query->correlations->pdata[c]))
            assay_script_refuse(script, _("a sub-select that reaches out through another"));
    }
    for (guint k = 0; k < query->group->len + query->order->len; k++) {
        if (has_sub_select(k < query->group->len
                               ? query->group->pdata[k]
                               : ((const AssaySortKey *)query->order->pdata[k - query->group->len])->expr))
            assay_script_refuse(script, _("a sub-select in GROUP BY or ORDER BY"));
    }
}

static void refuse_what_would_fail(AssayScript *script, const AssayStatement *statement) {
    const bool is_spark = script->target == ASSAY_TARGET_SPARK;
    g_autoptr(GHashTable) outer_fields = g_hash_table_new(NULL, NULL);

    for (guint f = 0; f < statement->froms->len; f++) {
        const AssayFrom *from = statement->froms->pdata[f];
        if (from->cte && from->cte->is_recursive)
            assay_script_refuse(script, "WITH RECURSIVE");
        else if (is_spark && has_sub_select(from->on))
            assay_script_refuse(script, _("a sub-select in ON"));
        else if (!is_spark && from->join == ASSAY_JOIN_FULL && !joins_by_key(from))
            assay_script_refuse(script, _("a FULL JOIN without ="));
    }
    for (guint q = 0; q < statement->used_queries->len; q++) {
        AssayQuery *query = statement->used_queries->pdata[q];
        query->may_recurse = false;
        if (is_spark)
            refuse_for_spark(script, query, outer_fields);
    }
}

/* Like the value of a finding without a record. */
static const char *show_row(AssayScript *script, const char *const *columns, size_t count) {
    GString *shown = g_string_new("concat_ws(', '");

    for (size_t k = 0; k < MAX(MIN(count, ASSAY_MOST_SHOWN_FIELDS), 1); k++)
        g_string_append_printf(shown, ", coalesce(%s, '')", k < count ? columns[k] : "NULL");
    return assay_script_keep(script, g_string_append_c(shown, ')'));
}

static const char *select_findings(AssayScript *script, const AssayRuleRun *rule, const AssayQueryBinding *binding) {
    const AssayQuery *root = binding->statement->root;
    const char **columns = ASSAY_ARENA_NEW0(&script->arena, const char *, binding->kept->len + 1);
    const char *rows = assay_script_format(script, "(%s) AS u", assay_script_query(script, root));
    const char *record = assay_script_format(script, "c%zu", binding->record);

    for (guint k = 0; k < binding->kept->len; k++) {
        const size_t output = g_array_index(binding->kept, size_t, k);
        columns[k] =
            assay_script_as_text(script, assay_script_format(script, "c%zu", output), assay_query_type(root, output));
    }
    if (binding->record != SIZE_MAX)
        rows = assay_script_fill(script,
                                 "(SELECT * FROM (SELECT *, row_number() OVER (PARTITION BY $1 ORDER BY $1) AS place "
                                 "FROM $2) AS u\n  WHERE place = 1 OR $1 IS NULL) AS u",
                                 ASSAY_ARGS(record, rows));
    if (!binding->flags_records)
        return assay_script_format(
            script, "SELECT CAST(NULL AS bigint) AS record_id, %s AS message, %s AS value\n  FROM %s",
            assay_script_message(script, rule, columns, false), show_row(script, columns, binding->kept->len), rows);
    return assay_script_format(
        script, "SELECT r AS record_id, %s AS message, %s AS value\n  FROM %s LEFT JOIN %s ON r = CAST(%s AS bigint)",
        assay_script_message(script, rule, columns, true), assay_script_own_cell(script, rule), rows,
        assay_script_copy_name(script, rule->table), record);
}

const char *assay_script_sql_rule(AssayScript *script, AssayRuleRun *rule) {
    g_auto(AssayQueryBinding) binding = {0};

    if (!assay_query_bind(rule->outcome.rule, script->run->results.project, script->run->catalog, false, &binding,
                          &script->printer.problem))
        return "";
    refuse_what_would_fail(script, binding.statement);
    return select_findings(script, rule, &binding);
}
