#include "design/vocabulary.h"

#include "base/error.h"
#include "base/names.h"
#include "lang/syntax.h"

#define CONDITION_KEYWORDS "AND,OR,NOT,BETWEEN,IN,IS NULL,IS NOT NULL,LIKE,ILIKE,CASE,WHEN,THEN,ELSE,END,CAST,AS"
#define QUERY_KEYWORDS \
    "SELECT,FROM,WHERE,JOIN,LEFT JOIN,ON,GROUP BY,HAVING,ORDER BY,DISTINCT,EXISTS,WITH,UNION,EXCEPT,OVER,PARTITION BY"
#define AGGREGATES "count,sum,min,max,avg,string_agg,row_number,lag,lead"

static void free_word(void *data) {
    AssayWord *word = data;

    g_free(word->title);
    g_free(word->detail);
    g_free(word->spelling);
    g_free(word);
}

/* Takes over the spelling. */
static void add(GPtrArray *words, const char *title, const char *detail, char *spelling) {
    AssayWord *word = g_new(AssayWord, 1);

    word->title = g_strdup(title);
    word->detail = g_strdup(detail);
    word->spelling = spelling;
    g_ptr_array_add(words, word);
}

static void add_function(GPtrArray *words, const char *name) {
    add(words, name, _("function"), g_strconcat(name, "(", NULL));
}

static void add_keyword(GPtrArray *words, const char *keyword) {
    add(words, keyword, "", g_strconcat(keyword, " ", NULL));
}

static void add_each(GPtrArray *words, const char *list, void (*add_one)(GPtrArray *words, const char *name)) {
    g_auto(GStrv) names = g_strsplit(list, ",", -1);

    for (GStrv name = names; *name; name++)
        add_one(words, *name);
}

char *assay_spell_name(const char *name) {
    GString *spelling = g_string_new(NULL);

    assay_append_name(spelling, name);
    return g_string_free(spelling, FALSE);
}

char *assay_spell_placeholder(const char *name) {
    return g_strconcat("{%", name, "%}", NULL);
}

char *assay_spell_table(const AssayProject *project, const AssayTable *table) {
    g_autofree char *label = assay_project_table_label(project, table);
    GString *spelling = g_string_new(NULL);

    if (strcmp(label, table->name) != 0) {
        assay_append_name(spelling, table->dataset);
        g_string_append_c(spelling, '.');
    }
    assay_append_name(spelling, table->name);
    return g_string_free(spelling, FALSE);
}

static void add_language(GPtrArray *words, const AssayScope *scope) {
    for (size_t p = 0; p < scope->n_parameters; p++)
        add(words, scope->parameters[p].name, _("parameter"), assay_spell_placeholder(scope->parameters[p].name));
    add_each(words, CONDITION_KEYWORDS, add_keyword);
    for (AssayOp op = 0; op < ASSAY_N_OPS; op++) {
        const AssayFunction *function = assay_function(op);
        if (function->syntax == ASSAY_SYNTAX_CALL)
            add_function(words, function->name);
        else if (function->syntax == ASSAY_SYNTAX_KEYWORD)
            add_keyword(words, function->name);
    }
}

GPtrArray *assay_condition_words(const AssayScope *scope) {
    GPtrArray *words = g_ptr_array_new_with_free_func(free_word);

    for (size_t f = 0; f < scope->n_fields; f++) {
        const AssaySymbol field = scope->fields[f];
        add(words, field.name, assay_type_describe(field.type), assay_spell_name(field.name));
    }
    add_language(words, scope);
    return words;
}

static void add_fields(GPtrArray *words, const AssayTable *table, GHashTable *seen) {
    for (guint f = 0; f < table->fields->len; f++) {
        char *name = assay_table_field(table, f)->name;
        if (g_hash_table_add(seen, name))
            add(words, name, table->name, assay_spell_name(name));
    }
}

GPtrArray *assay_query_words(const AssayProject *project, const AssayTable *table) {
    g_autoptr(AssayScope) scope = assay_scope_new(project, NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *words = g_ptr_array_new_with_free_func(free_word);

    add_each(words, QUERY_KEYWORDS, add_keyword);
    add(words, "record_id", _("every table"), g_strdup("record_id"));
    for (guint t = 0; t < project->tables->len; t++) {
        const AssayTable *other = assay_project_table(project, t);
        add(words, other->name, _("table"), assay_spell_table(project, other));
    }
    if (table)
        add_fields(words, table, seen);
    add_language(words, scope);
    add_each(words, AGGREGATES, add_function);
    for (guint t = 0; t < project->tables->len; t++)
        add_fields(words, assay_project_table(project, t), seen);
    return words;
}

GPtrArray *assay_words_match(const GPtrArray *words, const char *typed) {
    g_autofree char *wanted = assay_name_key(assay_text(typed));
    GPtrArray *first = g_ptr_array_new();
    GPtrArray *later = g_ptr_array_new();

    for (guint w = 0; w < words->len; w++) {
        g_autofree char *title = assay_name_key(assay_text(((const AssayWord *)words->pdata[w])->title));
        const char *found = strstr(title, wanted);
        if (found)
            g_ptr_array_add(found == title ? first : later, words->pdata[w]);
    }
    g_ptr_array_extend_and_steal(first, later);
    return first;
}

const AssayCommonPattern assay_common_patterns[] = {
    {N_("Digits only"), "[0-9]+"},
    {N_("Exactly 4 digits"), "[0-9]{4}"},
    {N_("Letters only, of any alphabet"), "[\\p{L}\\p{M}]+"},
    {N_("2 or 3 capitals"), "[A-Z]{2,3}"},
    {N_("Capitals and digits"), "[A-Z0-9]+"},
    {N_("2 capitals, then 3 digits"), "[A-Z]{2}[0-9]{3}"},
    {N_("No spaces"), "\\S+"},
    {N_("A time such as 14:30"), "([01][0-9]|2[0-3]):[0-5][0-9]"},
    {0},
};
