#include "workspace/marks.h"

#include "design/trial.h"
#include "engine/clean/annotator.h"
#include "engine/clean/inputs.h"
#include "report/wording.h"

enum { MOST_TABLE_NOTES = 20, MOST_NOTES_OF_A_RULE = 3, LONGEST_NOTE = 400 };

static void add_column(GArray *columns, const AssayTableData *data, const char *name) {
    size_t column = 0;

    if (assay_table_find_field(data->table, name, &column, NULL))
        g_array_append_val(columns, column);
}

static GStrv name_fields(const AssayProject *project, const AssayRule *rule) {
    switch (rule->kind) {
    case ASSAY_RULE_UNIQUE:
        return g_strdupv(rule->unique);
    case ASSAY_RULE_COMPARE:
        return g_strdupv(rule->compare->fields.keys);
    case ASSAY_RULE_CHECK:
        return assay_rule_inputs(project, rule);
    default:
        return NULL;
    }
}

static GArray *list_columns(const AssayResults *results, const AssayOutcome *outcome, const AssayTableData *data) {
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_auto(GStrv) names = outcome->field ? NULL : name_fields(results->project, outcome->rule);

    if (outcome->field)
        add_column(columns, data, outcome->field);
    for (GStrv name = names; name && *name; name++)
        add_column(columns, data, *name);
    for (size_t f = 0; outcome->rule->kind == ASSAY_RULE_KEY && !outcome->field && f < data->table->fields->len; f++) {
        if (assay_table_field(data->table, f)->pk)
            g_array_append_val(columns, f);
    }
    return columns;
}

static bool are_about(const AssayTable *table, const AssayLoadedData *checked, const AssayTableData *data) {
    const AssayTableData *then = g_hash_table_lookup(checked->tables, GUINT_TO_POINTER(table->item.id));

    if (then)
        return then->feed == data->feed;
    if (data->feed->kind == ASSAY_FEED_BLANK)
        return !assay_table_is_prefilled(table);
    return data->feed->kind == ASSAY_FEED_PREFILLED && g_strcmp0(table->source, data->table->source) == 0 &&
           json_array_size(table->rows) == json_array_size(data->table->rows);
}

static void clear_marker(void *marker) {
    g_array_unref(((AssayMarker *)marker)->columns);
}

AssayMarks *assay_marks_new(AssayResults *results, const AssayLoadedData *checked, const AssayTableData *data) {
    guint table = 0;

    if (!assay_items_find(results->project->tables, data->table->item.id, &table) ||
        !are_about(assay_project_table(results->project, table), checked, data))
        return NULL;

    AssayMarks *marks = g_atomic_rc_box_new(AssayMarks);
    g_autoptr(GArray) places = assay_results_by_gravity(results);
    *marks = (AssayMarks){assay_results_ref(results), table, g_array_new(FALSE, FALSE, sizeof(AssayMarker))};
    g_array_set_clear_func(marks->markers, clear_marker);
    for (guint p = 0; p < places->len; p++) {
        const size_t place = g_array_index(places, guint, p);
        const AssayOutcome *outcome = assay_results_outcome(results, place);
        if (outcome->status == ASSAY_STATUS_FAILED &&
            assay_results_table_of(results, place) == assay_project_table(results->project, table))
            g_array_append_vals(marks->markers, &(AssayMarker){place, outcome, list_columns(results, outcome, data)},
                                1);
    }
    return marks;
}

AssayMarks *assay_marks_ref(const AssayMarks *marks) {
    return g_atomic_rc_box_acquire((AssayMarks *)marks);
}

static void clear(void *box) {
    g_array_unref(((AssayMarks *)box)->markers);
    assay_results_release_soon(((AssayMarks *)box)->results);
}

void assay_marks_unref(AssayMarks *marks) {
    g_atomic_rc_box_release_full(marks, clear);
}

AssayFilter assay_filter_of(const AssayOutcome *outcome) {
    return (AssayFilter){ASSAY_SHOW_RULE,
                         .rule = outcome->rule->kind == ASSAY_RULE_STRUCTURE ? 0 : outcome->rule->item.id};
}

bool assay_filter_equal(AssayFilter a, AssayFilter b) {
    return a.kind == b.kind && a.level == b.level && a.rule == b.rule;
}

static bool passes(AssayFilter filter, const AssayMarker *marker) {
    if (filter.kind == ASSAY_SHOW_RULE)
        return assay_filter_equal(filter, assay_filter_of(marker->outcome));
    return filter.kind != ASSAY_SHOW_LEVEL || marker->outcome->rule->level == filter.level;
}

bool assay_marks_flag(const AssayMarks *marks, const AssayMarker *marker, AssayRecord record) {
    return assay_record_set_list(assay_results_records(marks->results, marker->place), record, record, 0, 1,
                                 &(AssayRecord){0}) > 0;
}

bool assay_marker_covers(const AssayMarker *marker, size_t column) {
    for (guint c = 0; c < marker->columns->len; c++) {
        if (g_array_index(marker->columns, size_t, c) == column)
            return true;
    }
    return marker->columns->len == 0;
}

AssayRecordMap assay_marks_map(const AssayMarks *marks, AssayFilter filter) {
    AssayRecordMap map = {0};

    for (guint m = 0; m < marks->markers->len; m++) {
        if (passes(filter, assay_marks_at(marks, m)))
            assay_record_map_add_set(&map, assay_results_records(marks->results, assay_marks_at(marks, m)->place));
    }
    return map;
}

int assay_marks_weigh(const AssayMarks *marks, AssayRecord record, int8_t *levels, size_t n_columns) {
    int gravest = ASSAY_NO_MARK;

    memset(levels, ASSAY_NO_MARK, n_columns);
    for (guint m = 0; marks && m < marks->markers->len; m++) {
        const AssayMarker *marker = assay_marks_at(marks, m);
        const int level = (int)marker->outcome->rule->level;
        if (!assay_marks_flag(marks, marker, record))
            continue;
        gravest = MAX(gravest, level);
        for (size_t c = 0; c < (marker->columns->len > 0 ? marker->columns->len : n_columns); c++) {
            const size_t column = marker->columns->len > 0 ? g_array_index(marker->columns, size_t, c) : c;
            if (column < n_columns)
                levels[column] = (int8_t)MAX(levels[column], level);
        }
    }
    return gravest;
}

/* A finding's cell is the first that it is about. The nearest of those past `from`, which may be out of range. */
static bool step_in_row(const AssayMarks *marks, AssayFilter filter, AssayRecord record, bool backwards, int64_t from,
                        size_t *column) {
    int64_t nearest = INT64_MAX;

    for (guint m = 0; m < marks->markers->len; m++) {
        const AssayMarker *marker = assay_marks_at(marks, m);
        const size_t own = marker->columns->len > 0 ? g_array_index(marker->columns, size_t, 0) : 0;
        const int64_t distance = backwards ? from - (int64_t)own : (int64_t)own - from;
        if (distance > 0 && distance < nearest && passes(filter, marker) && assay_marks_flag(marks, marker, record)) {
            nearest = distance;
            *column = own;
        }
    }
    return nearest != INT64_MAX;
}

bool assay_marks_step(const AssayMarks *marks, AssayFilter filter, const AssayRowOrder *order, bool backwards,
                      uint32_t *position, size_t *column) {
    if (*position < order->count &&
        step_in_row(marks, filter, assay_row_order_at(order, *position), backwards, (int64_t)*column, column))
        return true;

    g_auto(AssayRecordMap) map = assay_marks_map(marks, filter);
    const uint32_t found = assay_row_order_seek(order, MIN(*position, order->count - 1), backwards, &map);
    if (found == ASSAY_NO_POSITION)
        return false;
    *position = found;
    return step_in_row(marks, filter, assay_row_order_at(order, found), backwards, backwards ? INT32_MAX : -1, column);
}

const AssayMarker *assay_marks_find_value_fault(const AssayMarks *marks, AssayRecord record, size_t column) {
    for (guint m = 0; m < marks->markers->len; m++) {
        const AssayMarker *marker = assay_marks_at(marks, m);
        const AssayRuleKind kind = marker->outcome->rule->kind;
        const AssayReading *reading = assay_results_reading(marks->results, marker->place);
        if (reading &&
            (kind == ASSAY_RULE_TYPE || (kind == ASSAY_RULE_LINK && !reading->field->link->conditions.keys)) &&
            assay_marker_covers(marker, column) && assay_marks_flag(marks, marker, record))
            return marker;
    }
    return NULL;
}

static void clear_note(void *data) {
    AssayNote *note = data;

    g_free(note->message);
    g_free(note->value);
    g_free(note->hint);
    g_array_unref(note->fixes);
}

typedef struct {
    const AssayMarks *marks;
    GArray *notes;
} Description;

static void add_note(const AssayFinding *finding, void *data) {
    const Description *description = data;
    AssayNote note = {assay_marks_at(description->marks, 0), assay_text_excerpt(finding->message, LONGEST_NOTE),
                      assay_text_excerpt(finding->value, LONGEST_NOTE), assay_text_excerpt(finding->hint, LONGEST_NOTE),
                      assay_fixes_new()};

    while (note.marker->place != finding->outcome_place)
        note.marker++;
    g_array_append_val(description->notes, note);
}

static bool describe_batch(const AssayBatch *batch, G_GNUC_UNUSED unsigned worker, void *data) {
    const AssayMarks *marks = ((const Description *)data)->marks;
    g_autoptr(AssayAnnotator) annotator = assay_annotator_new(marks->results, marks->table, ASSAY_LEVEL_INFO);
    size_t count = 0;
    const AssayFinding *findings = assay_annotator_describe(annotator, batch, &count);

    for (size_t f = 0; f < count; f++)
        add_note(&findings[f], data);
    return true;
}

static bool describe_table(Description *description, GError **error) {
    const AssayMarks *marks = description->marks;

    for (guint m = 0; m < marks->markers->len && description->notes->len < MOST_TABLE_NOTES; m++) {
        const AssayMarker *marker = assay_marks_at(marks, m);
        const uint64_t with_record = assay_results_records(marks->results, marker->place)->count;
        if (marker->outcome->failures > with_record &&
            !assay_findings_list(marks->results, marker->place, with_record, MOST_NOTES_OF_A_RULE, add_note,
                                 description, error))
            return false;
    }
    return true;
}

static int by_marker(const void *a, const void *b) {
    return (int)(((const AssayNote *)a)->marker - ((const AssayNote *)b)->marker);
}

GArray *assay_marks_describe(const AssayMarks *marks, const AssayTableData *data, AssayRecord record, AssayLinks *links,
                             AssayProgress *progress, GError **error) {
    g_autoptr(GArray) notes = g_array_new(FALSE, FALSE, sizeof(AssayNote));
    Description description = {marks, notes};

    g_array_set_clear_func(notes, clear_note);
    if (record == 0)
        return describe_table(&description, error) ? g_steal_pointer(&notes) : NULL;
    if (assay_marks_weigh(marks, record, &(int8_t){0}, 0) != ASSAY_NO_MARK &&
        !assay_source_fetch(assay_results_source(marks->results, marks->table), &record, 1, describe_batch,
                            &description, error))
        return NULL;
    g_array_sort(notes, by_marker);
    for (guint n = 0; n < notes->len; n++) {
        const AssayNote *note = &g_array_index(notes, AssayNote, n);
        assay_propose_fixes(&(AssayFixSite){marks->results, note->marker->place, data, record, links}, progress,
                            note->fixes);
    }
    return g_steal_pointer(&notes);
}
