#include "engine/rule-run.h"

#include "base/error.h"
#include "base/names.h"
#include "engine/expect/catalogue.h"

/* Comparing each of millions of wrong codes with a long list would take longer than the run. */
enum { MOST_SEARCHES = 1000 };

AssayRuleRun *assay_rule_run_new(const AssayRule *rule, AssayTableRun *table, unsigned n_workers) {
    AssayRuleRun *run = g_new0(AssayRuleRun, 1);

    run->outcome = (AssayOutcome){(const AssayRule *)assay_item_ref(&rule->item), table ? table->label : rule->table,
                                  assay_rule_subject(rule), .status = ASSAY_STATUS_NOT_RUN};
    run->table = table;
    run->found = g_new0(AssayRecordSet, n_workers);
    run->n_workers = n_workers;
    atomic_init(&run->first_fault, ASSAY_NO_FAULT);
    if (rule->kind == ASSAY_RULE_KEY)
        run->outcome.field = NULL;
    if (run->outcome.field && table && table->table &&
        assay_table_find_field(table->table, run->outcome.field, &run->place, NULL))
        run->outcome.field = assay_table_field(table->table, run->place)->name;
    else
        run->place = SIZE_MAX;
    return run;
}

static void drop_findings(AssayRuleRun *run) {
    for (unsigned w = 0; w < run->n_workers; w++)
        assay_record_set_clear(&run->found[w]);
    assay_record_set_clear(&run->records);
    assay_record_set_clear(&run->missing);
    g_clear_pointer(&run->whole_value, g_free);
    g_clear_pointer(&run->whole_hint, g_free);
    run->n_loose = 0;
}

void assay_rule_run_free(AssayRuleRun *run) {
    drop_findings(run);
    assay_item_unref((AssayItem *)run->outcome.rule);
    assay_arena_clear(&run->arena);
    g_free(run->outcome.message);
    g_free(run->outcome.reason);
    g_free(run->message);
    g_free(run->found);
    g_free(run);
}

static void add_message_part(AssayRuleRun *run, GArray *parts, GString *text, AssayMessagePart part) {
    part.text = assay_text_copy(assay_text_of_buffer(text), &run->arena);
    g_array_append_val(parts, part);
    g_string_truncate(text, 0);
}

static bool find_column(const char *const *columns, const char *name, size_t *place) {
    for (*place = 0; columns && columns[*place]; ++*place) {
        if (assay_names_equal(columns[*place], name))
            return true;
    }
    return false;
}

/* A placeholder that names nothing stays as it was typed. */
void assay_rule_run_set_message(AssayRuleRun *run, const char *message, const AssayValue *parameters,
                                const char *const *columns) {
    const AssayScope *scope = run->table ? run->table->scope : &(AssayScope){0};
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(AssayMessagePart));
    g_autoptr(GString) text = g_string_new(NULL);
    size_t copied = 0;

    for (size_t start = 0, end = 0, place = 0; assay_find_placeholder(message, &start, &end); copied = start = end) {
        g_autofree char *name = assay_placeholder_name(message, start, end);
        assay_text_append(text, (AssayText){message + copied, start - copied});
        if (find_column(columns, name, &place))
            add_message_part(run, parts, text,
                             (AssayMessagePart){.place = place, .name = columns[place], .is_column = true});
        else if (assay_scope_find_field(scope, name, &place))
            add_message_part(run, parts, text, (AssayMessagePart){.place = place, .name = scope->fields[place].name});
        else if (parameters && assay_scope_find_parameter(scope, name, &place))
            assay_text_append(text, assay_value_format(&parameters[place], &run->arena));
        else
            assay_text_append(text, (AssayText){message + start, end - start});
    }
    add_message_part(run, parts, g_string_append(text, message + copied), (AssayMessagePart){0});
    g_free(run->message);
    run->message = g_array_steal(parts, &run->n_message_parts);

    for (size_t p = 0; p < run->n_message_parts; p++) {
        assay_text_append(text, run->message[p].text);
        if (p + 1 < run->n_message_parts)
            g_string_append_printf(text, "<%s>", run->message[p].name);
    }
    assay_set_string(&run->outcome.message, text->str);
    run->outcome.message_has_fields = run->n_message_parts > 1;
}

void assay_rule_run_stop(AssayRuleRun *run, AssayStatus status, char *reason) {
    drop_findings(run);
    g_free(run->outcome.reason);
    run->outcome.status = status;
    run->outcome.reason = reason;
}

void assay_rule_run_flag(AssayRuleRun *run, const AssayFrame *frame, const AssayMask *rows) {
    if (assay_mask_any(rows))
        assay_record_set_add_rows(&run->found[frame->worker], frame->batch, rows);
}

void assay_rule_run_flag_whole(AssayRuleRun *run, char *value, char *hint) {
    run->whole_value = value;
    run->whole_hint = hint;
    run->n_loose = 1;
}

void assay_rule_run_fault(AssayRuleRun *run, AssayRecord record, AssayFault fault) {
    assay_note_fault(&run->first_fault, record, fault);
}

void assay_rule_run_settle(AssayRuleRun *run) {
    char *fault = assay_table_run_explain_fault(run->table, atomic_load(&run->first_fault));

    if (fault)
        assay_rule_run_stop(run, ASSAY_STATUS_NOT_RUN, fault);
    if (run->outcome.reason)
        return;
    run->records = assay_record_set_merge(run->found, run->n_workers);
    if (run->records.count <= run->n_tolerated)
        assay_record_set_clear(&run->records);
    if (assay_record_set_list(&run->records, 1, UINT32_MAX, MOST_SEARCHES - 1, 1, &run->last_searched) == 0)
        run->last_searched = UINT32_MAX;
    run->outcome.failures = run->records.count + run->missing.count + run->n_loose;
    run->outcome.status = run->outcome.failures > 0 ? ASSAY_STATUS_FAILED : ASSAY_STATUS_PASSED;
}
