/* A table's data as they came in: a part of a file, the project's own, or nothing yet. A feed is a source that
 * learns how many records it has from whichever scan first goes over them all, so a run saves counting them. */
#pragma once

#include "workspace/preferences.h"

typedef enum { ASSAY_FEED_FILE, ASSAY_FEED_PREFILLED, ASSAY_FEED_BLANK } AssayFeedKind;

typedef struct {
    AssaySource source;
    AssayFeedKind kind;
    AssayPart *part; /* of a file */
    AssayFileChoices choices;
    char *purpose; /* the fields and the decimal mark that it was read for */
    AssaySource *base;
    char *stamp;   /* of the file when it was opened; NULL if it is none */
    GError *error; /* why it could not be opened; it then has neither columns nor records */

    AssayRecord n_first; /* the records that can be fetched from the start */
    atomic_uint_least32_t n_records;
    atomic_bool is_counted;
    atomic_bool is_detached;
} AssayFeed;

/* These block, and always give a feed. The mark is the run's (AssayReadOptions). */
AssayFeed *assay_feed_open(const AssayPart *part, const AssayProject *project, const AssayTable *table,
                           const AssayFileChoices *choices, char decimal_mark, AssayProgress *progress);
AssayFeed *assay_feed_open_prefilled(const AssayProject *project, const AssayTable *table);

/* For choices that were made for another file: those that do not suit this one are dropped. */
AssayFeed *assay_feed_open_as_before(const AssayPart *part, const AssayProject *project, const AssayTable *table,
                                     const AssayFileChoices *choices, char decimal_mark, AssayProgress *progress);

/* A workbook's numbers and dates are spelt for their fields as it is read, so it has to be read again for others. */
bool assay_feed_suits(const AssayFeed *feed, const AssayProject *project, const AssayTable *table, AssayPairs columns,
                      char decimal_mark);

/* The table's columns, to add records to. */
AssayFeed *assay_feed_new_blank(const AssayTable *table);

static inline AssayFeed *assay_feed_ref(AssayFeed *feed) {
    return (AssayFeed *)assay_source_ref(&feed->source);
}

static inline void assay_feed_unref(AssayFeed *feed) {
    assay_source_unref(&feed->source);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayFeed, assay_feed_unref)

/* Blocks. Being cancelled is no error, and leaves it uncounted. */
bool assay_feed_count(AssayFeed *feed, AssayProgress *progress, GError **error);

/* Edits need the records as they were, so a feed that has some goes on with a copy of its file. Blocks. */
bool assay_feed_detach(AssayFeed *feed, const AssayProgress *progress, GError **error);

/* A name for each column that no other has: "depth", "depth (2)", "Column 7". */
GPtrArray *assay_feed_label_columns(const AssayFeed *feed);

/* Such as "Semicolons · Header in row 3 · windows-1252"; empty if there is nothing to say. */
char *assay_feed_describe(const AssayFeed *feed);
