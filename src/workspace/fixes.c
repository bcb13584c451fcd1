#include "workspace/fixes.h"

#include "base/calendar.h"
#include "base/error.h"
#include "engine/hints.h"
#include "engine/record-map.h"
#include "read/input.h"
#include "workspace/twins.h"

enum { MOST_ROWS_COMPARED = 20000 };

static void clear_fix(void *fix) {
    g_free(((AssayFix *)fix)->from);
    g_free(((AssayFix *)fix)->to);
}

GArray *assay_fixes_new(void) {
    GArray *fixes = g_array_new(FALSE, FALSE, sizeof(AssayFix));

    g_array_set_clear_func(fixes, clear_fix);
    return fixes;
}

/* Takes over the new text, which may be NULL. Of two ways to one text, the first stays. */
static void offer(GArray *fixes, AssayFix fix, const char *from, char *to) {
    for (guint f = 0; to && f < fixes->len; f++) {
        if (g_str_equal(g_array_index(fixes, AssayFix, f).to, to))
            g_clear_pointer(&to, g_free);
    }
    if (!to)
        return;
    fix.from = g_strdup(from);
    fix.to = to;
    g_array_append_val(fixes, fix);
}

static void offer_for_type(const AssayReading *reading, size_t column, const char *cell, GArray *fixes) {
    for (AssayFix fix = {ASSAY_FIX_SPACES, .column = column}; fix.kind < ASSAY_FIX_ROW; fix.kind++) {
        for (size_t s = 0; fix.kind == ASSAY_FIX_SPELLING && (fix.spelling = assay_common_spelling(s)); s++)
            offer(fixes, fix, cell, assay_fix_mend(reading, &fix, assay_text(cell)));
        if (fix.kind != ASSAY_FIX_SPELLING)
            offer(fixes, fix, cell, assay_fix_mend(reading, &fix, assay_text(cell)));
    }

    const AssayFix nearest = {ASSAY_FIX_VALUE, .column = column};
    if (fixes->len == 0)
        offer(fixes, nearest, cell, assay_fix_mend(reading, &nearest, assay_text(cell)));
}

/* A quote that never closes has swallowed the rows after it, so that row cannot be kept. */
static bool collect_mendable(const AssayBatch *batch, G_GNUC_UNUSED unsigned worker, void *layer) {
    for (const AssayFlaw *flaw = batch->flaws; flaw && flaw < batch->flaws + batch->n_flaws; flaw++) {
        if (flaw->kind != ASSAY_FLAW_OPEN_QUOTE)
            assay_layer_mark(layer, batch->records[flaw->place], ASSAY_EDIT_MEND);
    }
    return true;
}

static void offer_for_row(const AssayFixSite *site, GArray *fixes) {
    g_autoptr(AssayLayer) layer = assay_layer_new(NULL);

    if (!site->data->table->read_only &&
        assay_source_fetch(site->data->source, &site->record, 1, collect_mendable, layer, NULL) &&
        layer->edits->len > 0)
        offer(fixes, (AssayFix){ASSAY_FIX_ROW}, "", g_strdup(""));
}

/* A hint has to come at once, so only the rule's first rows are searched. */
static void offer_for_twin(const AssayFixSite *site, AssayProgress *progress, GArray *fixes) {
    const AssayRecordSet *flagged = assay_results_records(site->results, site->place);
    g_autofree AssayRecord *records = g_new(AssayRecord, MOST_ROWS_COMPARED);
    const size_t count = assay_record_set_list(flagged, 1, site->data->last, 0, MOST_ROWS_COMPARED, records);

    if (!assay_table_data_forbids_rows(site->data) &&
        assay_has_twin(site->data, site->record, records, count, progress))
        offer(fixes, (AssayFix){ASSAY_FIX_TWIN}, "", g_strdup(""));
}

static void offer_for_link(const AssayFixSite *site, size_t column, const char *cell, AssayProgress *progress,
                           GArray *fixes) {
    char *meant = assay_links_find_meant(site->links, site->data, site->record, column, cell, progress);
    g_autofree char *meant_key = meant ? assay_plain_key(assay_text(meant)) : NULL;
    g_autofree char *key = assay_plain_key(assay_text(cell));
    const bool has_conditions = assay_table_data_column(site->data, column)->field->link->conditions.keys != NULL;
    const AssayFixKind kind = !has_conditions && g_strcmp0(key, meant_key) == 0 ? ASSAY_FIX_LINK : ASSAY_FIX_VALUE;

    offer(fixes, (AssayFix){kind, .column = column}, cell, meant);
}

void assay_propose_fixes(const AssayFixSite *site, AssayProgress *progress, GArray *fixes) {
    const AssayOutcome *outcome = assay_results_outcome(site->results, site->place);
    const AssayReading *reading = assay_results_reading(site->results, site->place);
    const AssayRuleKind kind = outcome->rule->kind;
    g_autofree char *cell = NULL;
    size_t column = 0;

    if (kind == ASSAY_RULE_STRUCTURE)
        offer_for_row(site, fixes);
    if (site->record && (kind == ASSAY_RULE_KEY || kind == ASSAY_RULE_UNIQUE))
        offer_for_twin(site, progress, fixes);
    if (!reading || !assay_table_find_field(site->data->table, outcome->field, &column, NULL) ||
        assay_table_data_forbids_cell(site->data, site->record, column) ||
        !assay_table_data_dup_cell(site->data, site->record, column, &cell, NULL) || !cell)
        return;

    const AssayField *field = assay_table_data_column(site->data, column)->field;
    const AssayFix rounding = {ASSAY_FIX_ROUNDING, .column = column};
    if (kind == ASSAY_RULE_TYPE)
        offer_for_type(reading, column, cell, fixes);
    else if (kind == ASSAY_RULE_SIZE)
        offer(fixes, rounding, cell, assay_fix_mend(reading, &rounding, assay_text(cell)));
    else if (kind == ASSAY_RULE_LINK && assay_field_has_choices(field) && !assay_field_takes_several(field))
        offer_for_link(site, column, cell, progress, fixes);
}

static AssayId key_of(const AssayFixSite *site, const AssayFix *fix) {
    return assay_table_data_column(site->data, fix->column)->field->item.id;
}

AssayLayer *assay_fix_one(const AssayFixSite *site, const AssayFix *fix) {
    AssayLayer *layer = assay_layer_new(_("Apply Hint"));

    if (fix->kind == ASSAY_FIX_ROW)
        assay_layer_mark(layer, site->record, ASSAY_EDIT_MEND);
    else if (fix->kind == ASSAY_FIX_TWIN)
        assay_layer_mark(layer, site->record, ASSAY_EDIT_DELETE);
    else
        assay_layer_set(layer, site->record, key_of(site, fix), assay_text(fix->to));
    return assay_layer_seal(layer);
}

typedef struct {
    const AssayFixSite *site;
    const AssayFix *fix;
    AssayLayer *layer;
    AssayProgress *progress;
    GHashTable *values; /* of a link's parent */
} Mending;

static bool mend_cell(AssayRecord record, AssayText text, void *data) {
    const Mending *mending = data;
    const AssayFixSite *site = mending->site;
    g_autofree char *key = mending->values ? assay_plain_key(text) : NULL;
    g_autofree char *mended =
        key ? g_strdup(g_hash_table_lookup(mending->values, key))
            : assay_fix_mend(assay_results_reading(site->results, site->place), mending->fix, text);

    if (mended && !assay_table_data_forbids_cell(site->data, record, mending->fix->column))
        assay_layer_set(mending->layer, record, key_of(site, mending->fix), assay_text(mended));
    assay_progress_advance(mending->progress, 1);
    return !assay_progress_is_cancelled(mending->progress);
}

AssayLayer *assay_fix_all(const AssayFixSite *site, const AssayFix *fix, AssayProgress *progress, GError **error) {
    const AssayRecordSet *flagged = assay_results_records(site->results, site->place);
    g_autofree AssayRecord *records = g_new(AssayRecord, flagged->count);
    const size_t count = assay_record_set_list(flagged, 1, site->data->last, 0, flagged->count, records);
    g_autoptr(AssayLayer) layer = assay_layer_new(_("Apply Hint to All"));
    g_autoptr(GHashTable) values = NULL;

    if (fix->kind == ASSAY_FIX_LINK &&
        !(values = assay_links_index_values(site->links, site->data, fix->column, progress, error)))
        return NULL;
    assay_progress_expect(progress, count);
    const bool is_read = fix->kind == ASSAY_FIX_ROW
                             ? assay_source_fetch(site->data->source, records, count, collect_mendable, layer, error)
                         : fix->kind == ASSAY_FIX_TWIN
                             ? assay_delete_twins(site->data, records, count, layer, progress, error)
                             : assay_table_data_fetch_cells(site->data, records, count, fix->column, mend_cell,
                                                            &(Mending){site, fix, layer, progress, values}, error);
    return is_read && assay_keep_reading(progress, error) ? assay_layer_seal(g_steal_pointer(&layer)) : NULL;
}
