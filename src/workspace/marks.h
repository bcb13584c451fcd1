/* Where a run's findings lie in one table's data. Records keep their numbers, so marks outlast edits. They never
 * change, and any thread may use them. */
#pragma once

#include "workspace/fixes.h"
#include "workspace/row-order.h"

#define ASSAY_NO_MARK (-1)

/* A rule that has failed in the table. */
typedef struct {
    size_t place; /* among the outcomes */
    const AssayOutcome *outcome;
    GArray *columns; /* size_t: those that it is about; none for the row as a whole */
} AssayMarker;

typedef struct {
    AssayResults *results;
    size_t table; /* its place in the results */
    GArray *markers;
} AssayMarks;

/* Some of the findings: those of one rule, of one level, or all. */
typedef struct {
    enum { ASSAY_SHOW_ALL_ROWS, ASSAY_SHOW_FINDINGS, ASSAY_SHOW_LEVEL, ASSAY_SHOW_RULE } kind;
    AssayLevel level;
    AssayId rule; /* 0 for rows that are not well formed */
} AssayFilter;

/* NULL if the results, which are of `checked`, are about other records than `data` has. */
AssayMarks *assay_marks_new(AssayResults *results, const AssayLoadedData *checked, const AssayTableData *data);
AssayMarks *assay_marks_ref(const AssayMarks *marks);
void assay_marks_unref(AssayMarks *marks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayMarks, assay_marks_unref)

static inline const AssayMarker *assay_marks_at(const AssayMarks *marks, guint place) {
    return &g_array_index(marks->markers, AssayMarker, place);
}

AssayFilter assay_filter_of(const AssayOutcome *outcome);
bool assay_filter_equal(AssayFilter a, AssayFilter b);

bool assay_marks_flag(const AssayMarks *marks, const AssayMarker *marker, AssayRecord record);

/* Whether a rule is about the column, or about the whole row. */
bool assay_marker_covers(const AssayMarker *marker, size_t column);

/* The records with a finding that passes the filter. */
AssayRecordMap assay_marks_map(const AssayMarks *marks, AssayFilter filter);

/* Sets the gravest level, or ASSAY_NO_MARK, for each of the columns, and returns that of the record. */
int assay_marks_weigh(const AssayMarks *marks, AssayRecord record, int8_t *levels, size_t n_columns);

/* Moves to the cell of the next finding that passes the filter, going round at the end. False if there is none.
 * From ASSAY_NO_POSITION, it finds the first. */
bool assay_marks_step(const AssayMarks *marks, AssayFilter filter, const AssayRowOrder *order, bool backwards,
                      uint32_t *position, size_t *column);

/* The rule that finds fault with the cell's text alone, so with that text in any row; NULL if there is none. */
const AssayMarker *assay_marks_find_value_fault(const AssayMarks *marks, AssayRecord record, size_t column);

/* A finding in words, with what could be done about it. */
typedef struct {
    const AssayMarker *marker;
    char *message;
    char *value;
    char *hint;
    GArray *fixes; /* AssayFix */
} AssayNote;

/* A record's AssayNote, the gravest first; with 0, the first few that are about the table as a whole. Blocks. */
GArray *assay_marks_describe(const AssayMarks *marks, const AssayTableData *data, AssayRecord record, AssayLinks *links,
                             AssayProgress *progress, GError **error);
