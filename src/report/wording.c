#include "report/wording.h"

#include <locale.h>
#include <pthread.h>

#include "base/error.h"

const char *assay_verdict_title(AssayVerdict verdict) {
    static const char *const titles[] = {N_("Ready"), N_("Blocked"), N_("Incomplete")};
    return _(titles[verdict]);
}

const char *assay_level_title(AssayLevel level) {
    static const char *const titles[] = {N_("Info"), N_("Warning"), N_("Error"), N_("Blocker")};
    return _(titles[level]);
}

const char *assay_level_heading(AssayLevel level) {
    static const char *const headings[] = {N_("Information"), N_("Warnings"), N_("Errors"), N_("Blockers")};
    return _(headings[level]);
}

char *assay_outcome_subject(const AssayOutcome *outcome) {
    if (!outcome->table)
        return g_strdup(_("Parameters"));
    return outcome->field ? g_strdup_printf("%s › %s", outcome->table, outcome->field) : g_strdup(outcome->table);
}

const char *assay_status_title(AssayStatus status) {
    static const char *const titles[] = {N_("Passed"),  N_("Failed"),  N_("Disabled"),
                                         N_("Invalid"), N_("Not Run"), N_("Valid")};
    return _(titles[status]);
}

const char *assay_outcome_title(const AssayOutcome *outcome) {
    return outcome->status == ASSAY_STATUS_FAILED ? outcome->message : assay_rule_name(outcome->rule);
}

AssayText assay_finding_remark(const AssayFinding *finding) {
    return finding->record && finding->outcome->message_has_fields ? finding->message : finding->hint;
}

static int rank_of(const AssayOutcome *outcome) {
    if (outcome->status == ASSAY_STATUS_FAILED)
        return -1 - (int)outcome->rule->level;
    return outcome->reason ? 0 : outcome->status == ASSAY_STATUS_DISABLED ? 2 : 1;
}

static int by_gravity(const void *a, const void *b, void *results) {
    return rank_of(assay_results_outcome(results, *(const guint *)a)) -
           rank_of(assay_results_outcome(results, *(const guint *)b));
}

GArray *assay_results_by_gravity(const AssayResults *results) {
    GArray *places = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint place = 0; place < results->outcomes->len; place++)
        g_array_append_val(places, place);
    g_array_sort_with_data(places, by_gravity, (void *)results);
    return places;
}

/* The process itself prints numbers as C does. NULL if the user's locale is not installed. */
static locale_t users_numbers;

static void load_users_numbers(void) {
    users_numbers = newlocale(LC_NUMERIC_MASK, "", NULL);
}

char *assay_group_digits(uint64_t count) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, load_users_numbers);
    locale_t earlier = uselocale(users_numbers);
    char *digits = __extension__ g_strdup_printf("%'" G_GUINT64_FORMAT, count);
    uselocale(earlier);
    return digits;
}

#define COUNT(one, many, count) count_in(g_dngettext(GETTEXT_PACKAGE, one, many, (gulong)(count)), count)

static char *count_in(const char *sentence, uint64_t count) {
    g_autofree char *digits = assay_group_digits(count);
    GString *text = g_string_new(sentence);

    g_string_replace(text, "%s", digits, 1);
    return g_string_free(text, FALSE);
}

char *assay_count_findings(uint64_t count) {
    return COUNT("%s finding", "%s findings", count);
}

char *assay_count_records(uint64_t count) {
    return COUNT("%s record", "%s records", count);
}

char *assay_count_rules(uint64_t count) {
    return COUNT("%s rule", "%s rules", count);
}

char *assay_count_more(uint64_t count) {
    return COUNT("… and %s more finding", "… and %s more findings", count);
}

AssayTally assay_results_tally(const AssayResults *results) {
    AssayTally tally = {0};

    for (guint place = 0; place < results->outcomes->len; place++) {
        const AssayOutcome *outcome = assay_results_outcome(results, place);
        tally.findings[outcome->rule->level] += outcome->failures;
        tally.rules[outcome->status]++;
    }
    return tally;
}

uint64_t assay_tally_count_findings(const AssayTally *tally) {
    uint64_t count = 0;

    for (AssayLevel level = 0; level < ASSAY_N_LEVELS; level++)
        count += tally->findings[level];
    return count;
}

char *assay_tally_describe_rules(const AssayTally *tally) {
    return g_strdup_printf(_("Rules: %u passed, %u failed, %u not run, %u disabled."),
                           tally->rules[ASSAY_STATUS_PASSED], tally->rules[ASSAY_STATUS_FAILED],
                           tally->rules[ASSAY_STATUS_INVALID] + tally->rules[ASSAY_STATUS_NOT_RUN],
                           tally->rules[ASSAY_STATUS_DISABLED]);
}

static char *explain_readiness(const AssayResults *results, uint64_t n_findings) {
    if (results->needs_clean_export)
        return g_strdup(_("Nothing blocks the data, but Reportnet would not read the files as they are. Upload the "
                          "clean export instead."));
    if (n_findings > 0)
        return COUNT("Nothing blocks the submission, but %s finding deserves a look.",
                     "Nothing blocks the submission, but %s findings deserve a look.", n_findings);
    return g_strdup(results->quality == ASSAY_QUALITY_SKIPPED
                        ? _("Nothing blocks the submission: there was no rule to run.")
                        : _("The data pass every rule."));
}

char *assay_verdict_explain(const AssayResults *results) {
    const AssayTally tally = assay_results_tally(results);
    const unsigned n_left_out = tally.rules[ASSAY_STATUS_INVALID] + tally.rules[ASSAY_STATUS_NOT_RUN];
    uint64_t blocking = 0;
    uint64_t others = 0;

    for (AssayLevel level = 0; level < ASSAY_N_LEVELS; level++)
        *(level >= results->fail_on ? &blocking : &others) += tally.findings[level];
    if (results->verdict == ASSAY_VERDICT_BLOCKED)
        return COUNT("%s finding blocks the submission.", "%s findings block the submission.", blocking);
    if (results->is_cancelled)
        return g_strdup(_("The run was cancelled before all was checked."));
    if (results->lacks_all_data)
        return g_strdup(_("No table was given any data, so nothing was checked."));
    if (results->is_sampled)
        return g_strdup(_("Nothing in the sample blocks the submission, but the rest was not checked."));
    if (results->verdict == ASSAY_VERDICT_INCOMPLETE && n_left_out == 0)
        return g_strdup(_("Only some of the rules were run."));
    if (results->verdict == ASSAY_VERDICT_INCOMPLETE)
        return COUNT("%s rule could not be run, so the data may still be at fault.",
                     "%s rules could not be run, so the data may still be at fault.", n_left_out);
    if (results->n_unsupplied == 0)
        return explain_readiness(results, others);

    g_autofree char *readiness = explain_readiness(results, others);
    g_autofree char *gap = COUNT("%s table was given no data.", "%s tables were given no data.", results->n_unsupplied);
    return g_strjoin(" ", readiness, gap, NULL);
}
