#include "base/error.h"
#include "engine/describer.h"

/* A page is described and written as a whole. Its text should stay in cache, and can never be huge. */
enum { USUAL_PAGE_FINDINGS = 2048, MOST_PAGE_FINDINGS = 1 << 18, FEWEST_PAGE_RECORDS = 16 };

/* Appends entries for part of a set. */
static void add_entries(GArray *entries, const AssayRecordSet *set, AssayRecord first, AssayRecord last, uint64_t skip,
                        size_t most, size_t place) {
    AssayRecord records[ASSAY_BATCH_ROWS];

    for (size_t count = 0;
         most > 0 && (count = assay_record_set_list(set, first, last, skip, MIN(most, ASSAY_BATCH_ROWS), records)) > 0;
         most -= count) {
        const guint known = entries->len;
        g_array_set_size(entries, known + (guint)count);
        for (size_t i = 0; i < count; i++)
            g_array_index(entries, uint64_t, known + i) = assay_record_entry(records[i], (uint32_t)place);
        first = records[count - 1] + 1;
        skip = 0;
        if (count < ASSAY_BATCH_ROWS)
            break;
    }
}

static uint64_t *entries_of(const GArray *entries) {
    return (uint64_t *)(void *)entries->data;
}

bool assay_findings_list(const AssayResults *results, size_t outcome_place, uint64_t skip, size_t most,
                         AssayFindingFunc func, void *data, GError **error) {
    const AssayRun *run = (const AssayRun *)results;
    const AssayRuleRun *rule = assay_run_rule(run, outcome_place);
    g_autoptr(AssayDescriber) describer = assay_describer_new(run, func, data);
    g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GArray) missing = g_array_new(FALSE, FALSE, sizeof(uint64_t));

    add_entries(own, &rule->records, 1, UINT32_MAX, skip, most, outcome_place);
    add_entries(missing, &rule->missing, 1, UINT32_MAX, skip - MIN(skip, rule->records.count), most - own->len,
                outcome_place);
    if (!assay_describe_records(describer, entries_of(own), own->len, error) ||
        !assay_describe_missing(describer, entries_of(missing), missing->len, error))
        return false;
    assay_describe_loose(describer, outcome_place, skip - MIN(skip, rule->records.count + rule->missing.count),
                         most - own->len - missing->len);
    return true;
}

typedef enum { PAGE_LOOSE, PAGE_MISSING, PAGE_RECORDS } PageKind;

/* The findings of some rules within a range of records. */
typedef struct {
    PageKind kind;
    guint first_place; /* in the export's list of places */
    guint n_places;
    AssayRecord first;
    AssayRecord last;
} Page;

typedef struct Export Export;

typedef struct {
    const Export *export;
    AssayDescriber *describer;
    GArray *entries;
    GString *text;
} Writer;

struct Export {
    const AssayRun *run;
    AssayFindingFormat format;
    const void *data;
    AssayOutput *output;
    AssayProgress *progress;
    GArray *places;
    GArray *pages;
    Writer *writers;
    AssayTurnstile turnstile;
    GError *error; /* set in the turnstile */
};

static const AssayRecordSet *set_for(const AssayRuleRun *rule, PageKind kind) {
    return kind == PAGE_MISSING ? &rule->missing : &rule->records;
}

/* Makes the pages for the places from `first_place` on. */
static void add_pages(Export *export, PageKind kind, guint first_place) {
    const guint n_places = export->places->len - first_place;
    uint64_t lowest = UINT32_MAX;
    uint64_t highest = 0;
    uint64_t count = 0;

    for (guint p = first_place; p < export->places->len; p++) {
        const AssayRecordSet *set = set_for(assay_run_rule(export->run, g_array_index(export->places, guint, p)), kind);
        lowest = MIN(lowest, assay_entry_record(set->runs[0]));
        highest = MAX(highest, MIN((uint64_t)assay_entry_record(set->runs[set->n_runs - 1]) + 31, UINT32_MAX));
        count += set->count;
    }
    if (count == 0)
        return;

    const uint64_t usual = (highest - lowest + 1) * USUAL_PAGE_FINDINGS / count;
    const uint64_t span =
        MAX(count <= MOST_PAGE_FINDINGS ? usual : MIN(usual, MOST_PAGE_FINDINGS / n_places), FEWEST_PAGE_RECORDS);
    for (uint64_t first = lowest; first <= highest; first += span) {
        const Page page = {kind, first_place, n_places, (AssayRecord)first,
                           (AssayRecord)MIN(first + span - 1, highest)};
        g_array_append_val(export->pages, page);
    }
}

static void paginate(Export *export) {
    const AssayRun *run = export->run;
    g_autoptr(GArray) flagging = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint place = 0; place < run->results.outcomes->len; place++) {
        if (assay_run_rule(run, place)->records.count > 0)
            g_array_append_val(flagging, place);
        for (uint64_t first = 0; first < assay_run_rule(run, place)->n_loose; first += USUAL_PAGE_FINDINGS) {
            const Page page = {PAGE_LOOSE, export->places->len, 1, (AssayRecord)first, 0};
            g_array_append_val(export->places, place);
            g_array_append_val(export->pages, page);
        }
        if (assay_run_rule(run, place)->missing.count > 0) {
            g_array_append_val(export->places, place);
            add_pages(export, PAGE_MISSING, export->places->len - 1);
        }
    }
    for (guint t = 0; t < run->tables->len; t++) {
        const guint first_place = export->places->len;
        for (guint f = 0; f < flagging->len; f++) {
            const guint place = g_array_index(flagging, guint, f);
            if (assay_run_rule(run, place)->table == run->tables->pdata[t])
                g_array_append_val(export->places, place);
        }
        add_pages(export, PAGE_RECORDS, first_place);
    }
}

static void format_finding(const AssayFinding *finding, void *data) {
    const Writer *writer = data;
    writer->export->format(finding, writer->text, writer->export->data);
}

static bool describe_page(const Export *export, Writer *writer, const Page *page, GError **error) {
    const guint *places = &g_array_index(export->places, guint, page->first_place);
    GArray *entries = g_array_set_size(writer->entries, 0);

    g_string_truncate(writer->text, 0);
    if (page->kind == PAGE_LOOSE) {
        assay_describe_loose(writer->describer, places[0], page->first, USUAL_PAGE_FINDINGS);
        return true;
    }
    for (guint p = 0; p < page->n_places; p++)
        add_entries(entries, set_for(assay_run_rule(export->run, places[p]), page->kind), page->first, page->last, 0,
                    SIZE_MAX, places[p]);
    assay_sort_by_record(entries_of(entries), entries->len);
    return (page->kind == PAGE_MISSING ? assay_describe_missing : assay_describe_records)(
        writer->describer, entries_of(entries), entries->len, error);
}

static bool write_page(size_t task, unsigned worker, void *data) {
    Export *export = data;
    Writer *writer = &export->writers[worker];
    g_autoptr(GError) error = NULL;

    if (!writer->export)
        *writer = (Writer){export, assay_describer_new(export->run, format_finding, writer),
                           g_array_new(FALSE, FALSE, sizeof(uint64_t)), g_string_new(NULL)};
    describe_page(export, writer, &g_array_index(export->pages, Page, task), &error);

    assay_turnstile_enter(&export->turnstile, task);
    if (!export->error && error)
        export->error = g_steal_pointer(&error);
    if (!export->error && assay_progress_is_cancelled(export->progress))
        assay_set_error(&export->error, ASSAY_ERROR_WRITE, _("Writing the findings was cancelled."));
    const bool goes_on =
        !export->error && assay_output_write(export->output, assay_text_of_buffer(writer->text), &export->error);
    assay_turnstile_leave(&export->turnstile);
    assay_progress_advance(export->progress, 1);
    return goes_on;
}

bool assay_findings_write(const AssayResults *results, AssayFindingFormat format, const void *data, AssayOutput *output,
                          AssayProgress *progress, GError **error) {
    const AssayRun *run = (const AssayRun *)results;
    g_autoptr(GArray) places = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) pages = g_array_new(FALSE, FALSE, sizeof(Page));
    g_autofree Writer *writers = g_new0(Writer, run->n_workers);
    Export export = {run, format, data, output, progress, places, pages, writers, ASSAY_TURNSTILE_INIT, NULL};

    paginate(&export);
    assay_progress_expect(progress, pages->len);
    assay_run_tasks(pages->len, run->n_workers, write_page, &export);
    for (unsigned w = 0; w < run->n_workers; w++) {
        if (!writers[w].export)
            continue;
        assay_describer_free(writers[w].describer);
        g_array_unref(writers[w].entries);
        g_string_free(writers[w].text, TRUE);
    }
    if (export.error)
        g_propagate_error(error, export.error);
    return !export.error;
}
