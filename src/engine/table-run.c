#include "engine/table-run.h"

#include "base/error.h"
#include "engine/record-set.h"
#include "engine/step.h"

AssayTableRun *assay_table_run_new(const AssayProject *project, const AssayTable *table, AssayReferences *references,
                                   const AssayValue *parameters, int64_t now) {
    AssayTableRun *run = g_new0(AssayTableRun, 1);

    run->project = project;
    run->table = table;
    run->label = table ? assay_project_table_label(project, table) : NULL;
    run->conventions = (AssayConventions){assay_profile(project->profile), table ? table->null_texts : NULL, NULL, '.'};
    run->references = references;
    run->scope = assay_scope_new(project, table, references);
    run->program = assay_program_new(run->scope, parameters, now);
    run->nodes = g_array_new(FALSE, FALSE, sizeof(AssayPreparedNode));
    run->readings = g_ptr_array_new_with_free_func((GDestroyNotify)assay_reading_free);
    run->own_readings = ASSAY_ARENA_NEW0(&run->arena, const AssayReading *, run->scope->n_fields);
    run->steps = g_ptr_array_new_with_free_func((GDestroyNotify)assay_step_free);
    return run;
}

void assay_table_run_free(AssayTableRun *run) {
    g_ptr_array_unref(run->steps);
    g_ptr_array_unref(run->readings);
    g_array_unref(run->nodes);
    assay_program_free(run->program);
    assay_scope_free(run->scope);
    assay_column_map_clear(&run->map);
    g_clear_pointer(&run->source, assay_source_unref);
    assay_arena_clear(&run->arena);
    g_free(run->label);
    g_free(run);
}

void assay_table_run_set_source(AssayTableRun *run, AssaySource *source) {
    run->source = assay_source_ref(source);
    run->map = assay_header_map_source(source, run->table);
    run->conventions.decimal_mark = (char)(source->may_have_decimal_commas ? 0 : '.');
}

char *assay_table_run_why_unreadable(const AssayTableRun *run, size_t place) {
    const AssayField *field = assay_table_field(run->table, place);

    if (!run->source || run->map.columns[place] >= 0)
        return NULL;
    if (assay_table_run_lacks_header(run))
        return g_strdup_printf(_("%s has no header that Assay recognises."), run->source->name);
    if (run->map.columns[place] == ASSAY_COLUMN_DOUBLED)
        return g_strdup_printf(_("%s has more than one column “%s”."), run->source->name, field->name);
    if (run->map.columns[place] == ASSAY_COLUMN_NESTED)
        return g_strdup_printf(_("%s has no single value for “%s”."), run->source->name, field->name);
    if (assay_field_is_required(field))
        return g_strdup_printf(_("%s has no column “%s”."), run->source->name, field->name);
    if (run->map.unmatched->len > 0)
        return g_strdup_printf(_("%s has no column “%s”, but has one that may be a misspelling of it."),
                               run->source->name, field->name);
    return NULL;
}

char *assay_table_run_why_not_run(const AssayTableRun *run, size_t place) {
    if (run->table && run->table->read_only && !run->is_supplied && run->conventions.profile->awaits_reference_data)
        return assay_table_run_explain_absence(run);
    if (assay_table_run_lacks_header(run))
        place = 0;
    return place == SIZE_MAX ? NULL : assay_table_run_why_unreadable(run, place);
}

char *assay_table_run_explain_absence(const AssayTableRun *run) {
    if (run->is_external)
        return g_strdup_printf(_("The other project has no data for table “%s”."), run->label);
    return g_strdup_printf(
        ASSAY_ADVICE(_("Table “%s” was not supplied. Add its file, or declare it empty with --empty."),
                     _("Table “%s” has no data. Open its file, or choose “Empty on Purpose” on the Data page.")),
        run->label);
}

char *assay_table_run_explain_sample(const AssayTableRun *run) {
    return g_strdup_printf(_("It needs all of table “%s”, and only a sample was read."), run->label);
}

void assay_note_fault(AssayFirstFault *first, AssayRecord record, AssayFault fault) {
    const uint64_t entry = assay_record_entry(record, fault);
    uint64_t known = atomic_load(first);

    while (entry < known && !atomic_compare_exchange_weak(first, &known, entry))
        ;
}

char *assay_table_run_explain_fault(const AssayTableRun *run, uint64_t fault) {
    if (fault == ASSAY_NO_FAULT)
        return NULL;

    const char *cause = assay_fault_describe((AssayFault)(uint32_t)fault);
    if (!run->source)
        return g_strdup_printf(_("It cannot be computed: %s."), cause);
    return g_strdup_printf(_("In row %u of %s, %s."), assay_source_row_of(run->source, assay_entry_record(fault)),
                           run->source->name, cause);
}

static AssayReading *add_reading(AssayTableRun *run, size_t place, const AssayField *type_giver) {
    AssayReading *reading = assay_reading_new(assay_table_field(run->table, place), type_giver, &run->conventions);

    reading->id = run->readings->len;
    reading->place = place;
    reading->column = run->source ? run->map.columns[place] : ASSAY_COLUMN_MISSING;
    g_ptr_array_add(run->readings, reading);
    return reading;
}

const AssayReading *assay_table_run_reading(AssayTableRun *run, size_t place) {
    if (!run->own_readings[place])
        run->own_readings[place] = add_reading(
            run, place,
            assay_references_cell_type_giver(run->references, (AssayFieldRef){run->project, run->table, place}));
    return run->own_readings[place];
}

static bool give_the_same_type(const AssayField *a, const AssayField *b) {
    return a == b || (a->type == b->type && !b->items && !b->formats);
}

static const AssayReading *find_reading(AssayTableRun *run, size_t place, const AssayField *type_giver,
                                        bool is_operand) {
    const size_t own = assay_table_run_reading(run, place)->id;
    AssayReading *reading = run->readings->pdata[own];

    while (reading->is_operand != is_operand || !give_the_same_type(reading->type_giver, type_giver)) {
        if (!reading->next) {
            reading->next = add_reading(run, place, type_giver);
            reading->next->is_operand = is_operand;
        }
        reading = reading->next;
    }
    return reading;
}

const AssayReading *assay_table_run_reading_as(AssayTableRun *run, size_t place, const AssayField *type_giver) {
    return find_reading(run, place, type_giver, false);
}

const AssayReading *assay_table_run_text_reading(AssayTableRun *run, size_t place) {
    static const AssayField text = {.type = ASSAY_FIELD_TEXT};

    return find_reading(run, place, &text, false);
}

/* Where the profile has conditions or SQL read a cell in another way than its type rule does. */
static const AssayReading *reading_of_node(AssayTableRun *run, const AssayNode *node) {
    static const AssayField decimal = {.type = ASSAY_FIELD_DECIMAL};
    const AssayReading *own = assay_table_run_reading(run, node->field);
    const bool is_operand = node->kind == ASSAY_NODE_OPERAND;

    if (is_operand && node->type == ASSAY_TYPE_TEXT)
        return assay_table_run_text_reading(run, node->field);
    if (assay_type_is_number(node->type) && (is_operand || node->type != assay_reading_type(own)))
        return find_reading(run, node->field, &decimal, is_operand);
    return is_operand ? find_reading(run, node->field, own->type_giver, true) : own;
}

static const AssayValueSet *prepare_list(AssayTableRun *run, const AssayNode *node) {
    g_autofree AssayDigest *digests = g_new(AssayDigest, node->n_args);

    for (size_t i = 1; i < node->n_args; i++)
        digests[i - 1] =
            assay_digests_get(g_array_index(run->nodes, AssayPreparedNode, node->args[i]->id).constant->digests, 0);
    return assay_value_set_new(&run->arena, digests, node->n_args - 1);
}

static void prepare_nodes(AssayTableRun *run) {
    while (run->nodes->len < assay_program_count_nodes(run->program)) {
        const AssayNode *node = assay_program_node(run->program, run->nodes->len);
        AssayPreparedNode prepared = {0};
        if (node->kind == ASSAY_NODE_CONSTANT)
            prepared.constant = assay_vector_new_constant(&run->arena, &node->constant);
        else if (assay_node_reads_field(node))
            prepared.reading = reading_of_node(run, node);
        else if (node->op == ASSAY_OP_IN)
            prepared.list = prepare_list(run, node);
        g_array_append_val(run->nodes, prepared);
    }
}

const AssayNode *assay_table_run_add_condition(AssayTableRun *run, const AssayExpr *condition, AssayProblem *problem) {
    const AssayNode *root = assay_program_add(run->program, condition, problem);

    prepare_nodes(run);
    return root;
}

void assay_table_run_use(AssayTableRun *run, const AssayNode *node) {
    assay_program_note_use(run->program, node);
    prepare_nodes(run);
}

void assay_table_run_use_all(AssayTableRun *run, const GPtrArray *nodes) {
    for (guint i = 0; i < nodes->len; i++)
        assay_table_run_use(run, nodes->pdata[i]);
}
