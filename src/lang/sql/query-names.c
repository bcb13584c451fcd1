/* Finds the column that a name stands for. */
#include "base/error.h"
#include "base/names.h"
#include "lang/sql/query-check.h"

enum { MOST_COLUMNS = 200 * 1000 };

typedef struct {
    const char *qualifier;
    const char *name;
    bool takes_ids; /* Reportnet has a column <field>_id for each field, which stands for the record here */

    bool has_qualifier;
    unsigned count;
    AssayFrom *from;
    size_t column; /* in a join, among those that it merges */
} Search;

static bool find_name(const GPtrArray *names, const char *name, size_t *place) {
    for (*place = 0; *place < names->len; ++*place) {
        if (assay_names_equal(names->pdata[*place], name))
            return true;
    }
    return false;
}

static unsigned find_id_column(const AssayFrom *from, const char *name, size_t *column) {
    const size_t length = strlen(name);
    g_autofree char *field =
        length > 3 && g_ascii_strcasecmp(name + length - 3, "_id") == 0 ? g_strndup(name, length - 3) : NULL;

    return field && assay_from_find_column(from, field, &(size_t){0}) > 0
               ? assay_from_find_column(from, ASSAY_RECORD_COLUMN, column)
               : 0;
}

static void search_in(AssayFrom *from, Search *search) {
    size_t column = 0;
    unsigned count = 0;

    if (from->kind == ASSAY_FROM_JOIN) {
        count = !search->qualifier && from->merged->len > 0 && find_name(from->column_names, search->name, &column);
        if (count == 0) {
            search_in(from->left, search);
            search_in(from->right, search);
        }
    } else if (!from->is_hidden &&
               (!search->qualifier || assay_names_equal(assay_from_label(from), search->qualifier))) {
        search->has_qualifier = search->qualifier != NULL;
        count = (search->takes_ids ? find_id_column : assay_from_find_column)(from, search->name, &column);
    }
    if (count > 0) {
        search->count += count;
        search->from = from;
        search->column = column;
    }
}

static void search_level(const AssayLevelOfQuery *level, Search *search) {
    for (guint i = 0; i < level->visible->len; i++)
        search_in(level->visible->pdata[i], search);
}

bool assay_names_own_column(const AssayQueryChecker *checker, const char *name) {
    Search search = {.name = name};

    search_level(checker->level, &search);
    return search.count > 0;
}

static AssayExpr *expr_of(const Search *found, AssaySpan span) {
    return found->from->kind == ASSAY_FROM_JOIN ? assay_expr_copy(found->from->merged->pdata[found->column])
                                                : assay_from_field(found->from, found->column, span);
}

static void offer_names(const AssayFrom *from, const char *qualifier, bool of_tables, AssayNearest *nearest) {
    if (from->kind == ASSAY_FROM_JOIN) {
        offer_names(from->left, qualifier, of_tables, nearest);
        offer_names(from->right, qualifier, of_tables, nearest);
    } else if (of_tables && !from->is_hidden) {
        assay_nearest_offer(nearest, assay_from_label(from));
    } else if (!from->is_hidden && (!qualifier || assay_names_equal(assay_from_label(from), qualifier))) {
        for (size_t c = 0; c < from->n_columns; c++)
            assay_nearest_offer(nearest, assay_from_column(from, c)->name);
    }
}

static bool report_missing(const AssayQueryChecker *checker, const AssayExpr *field, bool lacks_table) {
    AssayNearest nearest;

    assay_nearest_init(&nearest, assay_text(lacks_table ? field->qualifier : field->text));
    for (const AssayLevelOfQuery *level = checker->level; level; level = level->outer) {
        for (guint i = 0; i < level->visible->len; i++)
            offer_names(level->visible->pdata[i], field->qualifier, lacks_table, &nearest);
    }
    g_autofree char *message =
        lacks_table ? assay_nearest_explain(&nearest, _("No table is called “%s” here."), field->qualifier)
        : field->qualifier
            ? assay_nearest_explain(&nearest, _("Table “%s” has no field “%s”."), field->qualifier, field->text)
            : assay_nearest_explain(&nearest, _("There is no field “%s” here."), field->text);
    return ASSAY_PROBLEM(checker->checker.problem, field->span, "%s", message);
}

static void become(AssayQueryChecker *checker, AssayExpr *field, const Search *found) {
    if (found->from->kind != ASSAY_FROM_JOIN) {
        field->from = found->from;
        field->symbol = found->column;
    } else {
        g_autoptr(AssayExpr) merged = expr_of(found, field->span);
        const AssayExpr written = *field;
        *field = *merged;
        field->span = written.span;
        *merged = written;
    }
    if (field->kind == ASSAY_EXPR_FIELD && !found->takes_ids)
        g_ptr_array_add(checker->statement->fields, field);
}

bool assay_resolve_field(AssayQueryChecker *checker, AssayExpr *field) {
    Search search = {field->qualifier, field->text};

    for (int round = 0; round < 2 && search.count == 0; round++) {
        search.takes_ids = round > 0;
        search.has_qualifier = false;
        for (const AssayLevelOfQuery *level = checker->level; level && search.count == 0 && !search.has_qualifier;
             level = level->outer)
            search_level(level, &search);
    }
    if (search.count > 1)
        return ASSAY_PROBLEM(checker->checker.problem, field->span,
                             _("More than one column is called “%s”. Put its table before it."), field->text);
    if (search.count == 1) {
        become(checker, field, &search);
        return true;
    }
    if (!assay_names_equal(field->text, ASSAY_PROVIDER_COLUMN) ||
        !assay_scope_find_parameter(checker->checker.scope, ASSAY_PROVIDER_PARAMETER, &field->symbol))
        return report_missing(checker, field, field->qualifier && !search.has_qualifier);
    g_free(field->text);
    field->text = g_strdup(ASSAY_PROVIDER_PARAMETER);
    field->kind = ASSAY_EXPR_PARAMETER;
    return true;
}

typedef struct {
    AssayStatement *statement;
    const AssayExpr *star;
    GPtrArray *merged_names; /* by the joins around */
    AssayQuery *query;
    bool has_source;
} Expansion;

static void add_column(const Expansion *expansion, const char *name, const Search *found) {
    if (!find_name(expansion->merged_names, name, &(size_t){0}))
        assay_statement_select(expansion->statement, expansion->query, name,
                               assay_statement_keep(expansion->statement, expr_of(found, expansion->star->span)))
            ->is_starred = true;
}

static void expand(Expansion *expansion, AssayFrom *from) {
    const char *qualifier = expansion->star->qualifier;

    if (from->kind == ASSAY_FROM_JOIN) {
        const guint n_outer = expansion->merged_names->len;
        for (size_t m = 0; !qualifier && m < from->merged->len; m++) {
            add_column(expansion, from->column_names->pdata[m], &(Search){.from = from, .column = m});
            g_ptr_array_add(expansion->merged_names, from->column_names->pdata[m]);
        }
        expand(expansion, from->left);
        expand(expansion, from->right);
        g_ptr_array_set_size(expansion->merged_names, (gint)n_outer);
    } else if (!from->is_hidden && (!qualifier || assay_names_equal(assay_from_label(from), qualifier))) {
        expansion->has_source = true;
        for (size_t c = 0; c < from->n_columns; c++)
            add_column(expansion, assay_from_column(from, c)->name, &(Search){.from = from, .column = c});
    }
}

static bool expand_from(AssayQueryChecker *checker, const AssayExpr *star, AssayFrom *from, AssayQuery *query) {
    g_autoptr(GPtrArray) merged_names = g_ptr_array_new();
    Expansion expansion = {checker->statement, star, merged_names, query, false};
    const guint before = query->outputs->len;

    if (from)
        expand(&expansion, from);
    checker->n_columns += query->outputs->len - before;
    if (checker->n_columns > MOST_COLUMNS)
        return ASSAY_PROBLEM(checker->checker.problem, star->span, _("This is too intricate."));
    return expansion.has_source ||
           (star->qualifier ? report_missing(checker, star, true)
                            : ASSAY_PROBLEM(checker->checker.problem, star->span, _("* needs a table after FROM.")));
}

bool assay_expand_star(AssayQueryChecker *checker, const AssayExpr *star, AssayQuery *query) {
    return expand_from(checker, star, query->from, query);
}

static bool list_common_names(AssayQueryChecker *checker, AssayFrom *join) {
    AssayQuery *left = assay_statement_query(checker->statement, ASSAY_QUERY_SELECT, join->span);

    if (!expand_from(checker, &(AssayExpr){.span = join->span}, join->left, left))
        return false;
    for (size_t c = 0; c < left->outputs->len; c++) {
        Search search = {.name = assay_query_output(left, c)->name};
        search_in(join->right, &search);
        if (search.count > 0)
            g_ptr_array_add(join->column_names, (char *)search.name);
    }
    return true;
}

bool assay_merge_columns(AssayQueryChecker *checker, AssayFrom *join) {
    if (join->is_natural && !list_common_names(checker, join))
        return false;
    for (guint n = 0; n < join->column_names->len; n++) {
        Search left = {.name = join->column_names->pdata[n]};
        Search right = left;
        search_in(join->left, &left);
        search_in(join->right, &right);
        if (left.count != 1 || right.count != 1)
            return ASSAY_PROBLEM(checker->checker.problem, join->span,
                                 _("Each side of the join must have one column “%s”."), left.name);

        AssayExpr *equal =
            assay_expr_new_call_on(ASSAY_OP_EQUAL, expr_of(&left, join->span), expr_of(&right, join->span));
        if (n == 0)
            join->on = assay_statement_keep(checker->statement,
                                            join->column_names->len > 1 ? assay_expr_new_call(ASSAY_OP_AND) : equal);
        if (join->on != equal)
            assay_expr_add(join->on, equal);

        AssayExpr *merged = expr_of(join->join == ASSAY_JOIN_RIGHT ? &right : &left, join->span);
        g_ptr_array_add(join->merged, assay_statement_keep(checker->statement,
                                                           join->join == ASSAY_JOIN_FULL
                                                               ? assay_expr_new_call_on(ASSAY_OP_COALESCE, merged,
                                                                                        expr_of(&right, join->span))
                                                               : merged));
    }
    return true;
}
