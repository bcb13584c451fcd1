#include "design/rule-list.h"

#include "base/error.h"
#include "base/names.h"
#include "design/rule-words.h"
#include "engine/expect/catalogue.h"
#include "model/rule-text.h"
#include "report/wording.h"

typedef struct {
    AssayQcLine line;
    char *expression;
    char *folded; /* all its texts, made by the first search */
    char *sort_key;
} Line;

struct AssayQcList {
    AssayProject *project;
    AssayResults *checked;
    GPtrArray *labels; /* of the tables */
    Line *lines;
    AssayQcColumn keyed; /* the column that the sort keys are of */
};

static const char *const reaches[] = {N_("Field"), N_("Row"), N_("Table"), NULL};
static const char *const modes[] = {N_("Manual"), N_("Automatic"), NULL};
static const char *const statuses[] = {N_("Disabled"), N_("Enabled"), NULL};
static const char *const validities[] = {N_("Invalid"), N_("Valid"), NULL};

char *assay_rule_describe(const AssayRule *rule, const AssayTable *table) {
    return rule->kind == ASSAY_RULE_EXPECT ? assay_expectation_sentence(rule) : assay_rule_expression(rule, table);
}

static void fill_line(const AssayQcList *list, Line *line, const AssayRule *rule, const AssayOutcome *outcome) {
    const AssayTable *table = assay_rule_table(rule, list->project);
    const AssayField *field = assay_rule_field(rule, table);
    const AssayValidity validity = !outcome          ? ASSAY_VALIDITY_PENDING
                                   : outcome->reason ? ASSAY_VALIDITY_INVALID
                                                     : ASSAY_VALIDITY_VALID;
    guint place = 0;

    line->expression = assay_rule_describe(rule, table);
    line->line = (AssayQcLine){
        rule,
        {g_ptr_array_find(list->project->tables, table, &place) ? list->labels->pdata[place] : rule->table,
         field ? field->name : assay_rule_subject(rule), rule->code, assay_rule_name(rule), rule->description,
         assay_rule_message(rule, field), line->expression, _(reaches[assay_rule_reach(rule)]),
         assay_level_title(rule->level), _(modes[assay_rule_is_automatic(rule)]), _(statuses[rule->enabled]),
         outcome ? _(validities[validity]) : NULL},
        validity,
        outcome && outcome->reason ? assay_reason_gist(outcome->reason) : NULL,
        outcome ? outcome->cost : ASSAY_SQL_COST_NONE};
    for (size_t c = 0; c < ASSAY_N_QC_COLUMNS; c++)
        line->line.texts[c] = line->line.texts[c] ? line->line.texts[c] : "";
}

AssayQcList *assay_qc_list_new(const AssayProject *project, AssayResults *checked) {
    AssayQcList *list = g_new(AssayQcList, 1);
    g_autoptr(GHashTable) outcomes = g_hash_table_new(NULL, NULL);
    const bool can_vouch = checked && assay_project_same_schema(project, checked->project);

    *list =
        (AssayQcList){assay_project_ref(project), checked ? assay_results_ref(checked) : NULL,
                      g_ptr_array_new_with_free_func(g_free), g_new0(Line, project->rules->len), ASSAY_N_QC_COLUMNS};
    for (guint t = 0; t < project->tables->len; t++)
        g_ptr_array_add(list->labels, assay_project_table_label(project, assay_project_table(project, t)));
    for (guint o = 0; can_vouch && o < checked->outcomes->len; o++)
        g_hash_table_insert(outcomes, (void *)assay_results_outcome(checked, o)->rule, checked->outcomes->pdata[o]);
    for (guint r = 0; r < project->rules->len; r++)
        fill_line(list, &list->lines[r], assay_project_rule(project, r),
                  g_hash_table_lookup(outcomes, project->rules->pdata[r]));
    return list;
}

void assay_qc_list_free(AssayQcList *list) {
    for (guint r = 0; r < list->project->rules->len; r++) {
        g_free(list->lines[r].expression);
        g_free(list->lines[r].folded);
        g_free(list->lines[r].sort_key);
    }
    g_free(list->lines);
    g_ptr_array_unref(list->labels);
    g_clear_pointer(&list->checked, assay_results_unref);
    assay_project_unref(list->project);
    g_free(list);
}

const AssayQcLine *assay_qc_list_find(const AssayQcList *list, AssayId rule) {
    guint place = 0;
    return assay_items_find(list->project->rules, rule, &place) ? &list->lines[place].line : NULL;
}

static char *fold(const char *text) {
    return g_str_is_ascii(text) ? g_ascii_strdown(text, -1) : assay_name_key(assay_text(text));
}

static bool is_wanted(Line *line, const AssayQcQuery *query, GStrv words) {
    for (size_t c = 0; c < ASSAY_N_QC_COLUMNS; c++) {
        if (query->wanted[c] && strcmp(query->wanted[c], line->line.texts[c]) != 0)
            return false;
    }
    if (*words && !line->folded) {
        g_autoptr(GString) all = g_string_new(NULL);
        for (size_t c = 0; c <= ASSAY_QC_EXPRESSION; c++) {
            g_autofree char *text = fold(line->line.texts[c]);
            g_string_append_c(g_string_append(all, text), '\n');
        }
        line->folded = g_strdup(all->str);
    }
    while (*words && strstr(line->folded, *words))
        words++;
    return !*words;
}

static void make_sort_keys(AssayQcList *list, AssayQcColumn column) {
    for (guint r = 0; list->keyed != column && r < list->project->rules->len; r++) {
        Line *line = &list->lines[r];
        g_autofree char *folded = fold(line->line.texts[column]);
        g_free(line->sort_key);
        line->sort_key = column == ASSAY_QC_LEVEL ? g_strdup_printf("%u", ASSAY_LEVEL_BLOCKER - line->line.rule->level)
                                                  : g_utf8_collate_key_for_filename(folded, -1);
    }
    list->keyed = column;
}

static int compare_lines(const void *a, const void *b, void *descends) {
    const int order = strcmp((*(const Line *const *)a)->sort_key, (*(const Line *const *)b)->sort_key);
    return descends ? -order : order;
}

GPtrArray *assay_qc_list_query(AssayQcList *list, const AssayQcQuery *query) {
    g_autofree char *search = fold(query->search ? query->search : "");
    g_auto(GStrv) words = g_strsplit(search, " ", -1);
    GPtrArray *lines = g_ptr_array_new();

    for (guint r = 0; r < list->project->rules->len; r++) {
        if (is_wanted(&list->lines[r], query, words))
            g_ptr_array_add(lines, &list->lines[r]);
    }
    if (query->is_sorted) {
        make_sort_keys(list, query->sort_by);
        g_ptr_array_sort_with_data(lines, compare_lines, GINT_TO_POINTER(query->descends));
    }
    return lines;
}

GStrv assay_qc_list_choices(AssayQcList *list, AssayQcColumn column, const char *table) {
    static const char *const *const fixed[ASSAY_N_QC_COLUMNS] = {[ASSAY_QC_TYPE] = reaches,
                                                                 [ASSAY_QC_MODE] = modes,
                                                                 [ASSAY_QC_STATUS] = statuses,
                                                                 [ASSAY_QC_VALID] = validities};
    g_autoptr(GStrvBuilder) choices = g_strv_builder_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    if (fixed[column]) {
        for (const char *const *text = fixed[column]; *text; text++)
            g_strv_builder_add(choices, _(*text));
    } else if (column == ASSAY_QC_LEVEL) {
        for (AssayLevel level = ASSAY_N_LEVELS; level-- > 0;)
            g_strv_builder_add(choices, assay_level_title(level));
    } else {
        for (guint r = 0; r < list->project->rules->len; r++) {
            const char *const *texts = list->lines[r].line.texts;
            if (*texts[column] && (!table || strcmp(table, texts[ASSAY_QC_TABLE]) == 0) &&
                g_hash_table_add(seen, (char *)texts[column]))
                g_strv_builder_add(choices, texts[column]);
        }
    }
    return g_strv_builder_end(choices);
}

GArray *assay_count_field_rules(const AssayProject *project, const AssayTable *table) {
    GArray *counts = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(unsigned)), table->fields->len);

    for (guint r = 0; r < project->rules->len; r++) {
        const AssayRule *rule = assay_project_rule(project, r);
        const char *field = assay_rule_subject(rule);
        size_t place = 0;
        if (field && assay_rule_table(rule, project) == table && assay_table_find_field(table, field, &place, NULL))
            g_array_index(counts, unsigned, place)++;
    }
    return counts;
}
