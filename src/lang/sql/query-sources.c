/* Checks a FROM clause: finds its tables, and gives each source its columns. */
#include "base/error.h"
#include "base/names.h"
#include "lang/sql/query-check.h"

#define DATASET_PREFIX "dataset_"

static bool rename_columns(const AssayQueryChecker *checker, const AssayFrom *from, const GPtrArray *names) {
    if (names->len > from->n_columns)
        return ASSAY_PROBLEM(checker->checker.problem, from->span,
                             _("“%s” is given more column names than it has columns."), assay_from_label(from));
    for (guint c = 0; c < names->len; c++) {
        assay_from_column(from, c)->name = names->pdata[c];
        assay_from_column(from, c)->named_after = NULL;
    }
    return true;
}

static void take_outputs(AssayQueryChecker *checker, AssayFrom *from) {
    /* Inside a recursion, only the part before UNION is checked yet. */
    const AssayQuery *checked = from->cte && from->cte->is_open ? from->query->left : from->query;

    for (size_t c = 0; c < from->query->outputs->len; c++) {
        const AssaySelected *output = assay_query_output(from->query, c);
        assay_from_add_column(from, (AssayFromColumn){output->name, assay_query_type(from->query, c),
                                                      assay_query_integer_kind(checked, c),
                                                      .named_after = output->named_after});
    }
    checker->n_columns += from->n_columns;
}

static AssayCte *find_cte(const AssayQueryChecker *checker, const AssayFrom *from) {
    for (const AssayLevelOfQuery *level = checker->level; level && !from->schema; level = level->outer) {
        for (guint c = 0; c < level->n_ctes; c++) {
            AssayCte *cte = level->query->ctes->pdata[c];
            if (assay_names_equal(cte->name, from->name))
                return cte;
        }
    }
    return NULL;
}

static bool use_cte(AssayQueryChecker *checker, AssayFrom *from) {
    AssayCte *cte = from->cte;

    if (cte->is_open && (cte->query->kind != ASSAY_QUERY_UNION || cte->query->outputs->len == 0 || cte->is_recursive ||
                         checker->level->query != cte->query->right))
        return ASSAY_PROBLEM(checker->checker.problem, from->span,
                             _("“%s” can name itself only once, right in the FROM after its UNION."), cte->name);
    cte->is_recursive |= cte->is_open;
    cte->n_references++;
    from->kind = ASSAY_FROM_QUERY;
    from->query = cte->query;
    take_outputs(checker, from);
    return rename_columns(checker, from, cte->column_names);
}

/* How well a table's dataset fits the name before the dot; negative if it cannot be meant. */
static int rank_dataset(const AssayQueryChecker *checker, const char *schema, const AssaySqlTable *table) {
    guint64 id = 0;
    const bool has_id = schema && g_ascii_strncasecmp(schema, DATASET_PREFIX, strlen(DATASET_PREFIX)) == 0 &&
                        g_ascii_string_to_unsigned(schema + strlen(DATASET_PREFIX), 10, 0, G_MAXINT64, &id, NULL);

    if (schema && (assay_names_equal(schema, table->dataset) || (has_id && (gint64)id == table->dataset_id)))
        return 2;
    if (schema && !has_id)
        return -1;
    /* An unknown number does not say which of two datasets it means. */
    return !schema && assay_names_equal(checker->dataset, table->dataset);
}

static bool find_table(AssayQueryChecker *checker, AssayFrom *from) {
    const AssayCatalog *catalog = checker->catalog;
    AssayNearest nearest;
    int best = -1;
    unsigned count = 0;

    for (size_t t = 0; t < catalog->n_tables; t++) {
        const int rank = assay_names_equal(catalog->tables[t].name, from->name)
                             ? rank_dataset(checker, from->schema, &catalog->tables[t])
                             : -1;
        if (rank > best) {
            best = rank;
            count = 0;
            from->table = t;
        }
        count += rank == best && rank >= 0;
    }
    if (count > 0)
        return count == 1 ||
               ASSAY_PROBLEM(checker->checker.problem, from->span,
                             _("Several datasets have a table “%s”. Put its dataset before it."), from->name);

    g_autofree char *name = from->schema ? g_strconcat(from->schema, ".", from->name, NULL) : g_strdup(from->name);
    assay_nearest_init(&nearest, assay_text(from->name));
    for (size_t t = 0; t < catalog->n_tables; t++)
        assay_nearest_offer(&nearest, catalog->tables[t].name);
    g_autofree char *message = assay_nearest_explain(&nearest, _("There is no table “%s”."), name);
    return ASSAY_PROBLEM(checker->checker.problem, from->span, "%s", message);
}

static bool check_table(AssayQueryChecker *checker, AssayFrom *from) {
    if ((from->cte = find_cte(checker, from)))
        return use_cte(checker, from);
    if (!find_table(checker, from))
        return false;

    from->listed = &checker->catalog->tables[from->table];
    assay_from_add_column(from, (AssayFromColumn){ASSAY_RECORD_COLUMN, ASSAY_TYPE_INTEGER, ASSAY_INTEGER_BIGINT});
    from->n_columns += from->listed->n_fields;
    return true;
}

/* Numbers step by a number, and times by an interval. */
static bool check_series(const AssayChecker *checker, AssayExpr *call) {
    const bool of_times = assay_type_is_time(call->type);

    if (of_times && call->n_args < 3)
        return ASSAY_PROBLEM(checker->problem, call->span,
                             _("A series of dates needs a step, such as INTERVAL '1 day'."));
    call->type = call->wanted = of_times ? ASSAY_TYPE_DATETIME : ASSAY_TYPE_INTEGER;
    for (size_t i = 0; i < call->n_args; i++) {
        if (!assay_check_want(checker, call->args[i], of_times && i == 2 ? ASSAY_TYPE_INTERVAL : call->type))
            return false;
    }
    return true;
}

static bool check_function(AssayQueryChecker *checker, AssayFrom *from) {
    AssayLevelOfQuery *level = checker->level;

    g_ptr_array_extend(level->visible, level->before, NULL, NULL);
    if (!assay_check(&checker->checker, from->call) ||
        (from->call->op == ASSAY_OP_GENERATE_SERIES && !check_series(&checker->checker, from->call)))
        return false;
    assay_from_add_column(from, (AssayFromColumn){from->name, from->call->type, from->call->integer_kind});
    if (from->has_ordinality)
        assay_from_add_column(from, (AssayFromColumn){"ordinality", ASSAY_TYPE_INTEGER});
    return true;
}

static bool check_join(AssayQueryChecker *checker, AssayFrom *join) {
    AssayLevelOfQuery *level = checker->level;

    if (!assay_check_from(checker, join->left))
        return false;
    g_ptr_array_add(level->before, join->left);
    if (!assay_check_from(checker, join->right))
        return false;
    g_ptr_array_remove(level->before, join->left);
    g_ptr_array_add(level->visible, join);
    return assay_merge_columns(checker, join) && assay_check_condition(checker, join->on);
}

static bool check_source(AssayQueryChecker *checker, AssayFrom *from) {
    switch (from->kind) {
    case ASSAY_FROM_TABLE:
        return check_table(checker, from);
    case ASSAY_FROM_FUNCTION:
        return check_function(checker, from);
    default:
        if (!assay_check_query(checker, from->query, NULL))
            return false;
        take_outputs(checker, from);
        return !from->is_hidden || from->n_columns == 1 ||
               ASSAY_PROBLEM(checker->checker.problem, from->span, _("This SELECT must have one column."));
    }
}

bool assay_check_from(AssayQueryChecker *checker, AssayFrom *from) {
    from->owner = checker->level->query;

    const bool is_valid = from->kind == ASSAY_FROM_JOIN
                              ? check_join(checker, from)
                              : check_source(checker, from) && rename_columns(checker, from, from->column_names);
    g_ptr_array_set_size(checker->level->visible, 0);
    return is_valid;
}
