/* A table's cells, from a file of any format or from memory. A source knows nothing of types,
 * nulls or fields: it hands out batches of text. */
#pragma once

#include "base/mask.h"
#include "base/text.h"
#include "base/workers.h"
#include "read/format.h"
#include "read/input.h"
#include "read/limits.h"

/* Counts a table's records from 1, and stays the same under edits. 0 is no record. */
typedef uint32_t AssayRecord;

/* One column of a batch. Texts are valid UTF-8, have no NUL, and are padded (arena.h). */
typedef struct {
    AssayText *texts; /* empty where not present */
    AssayMask present;
    AssayMask untidy; /* other present cells are not empty and have no white space at either end */
} AssayCells;

typedef enum {
    ASSAY_FLAW_EXTRA_CELLS,
    ASSAY_FLAW_TEXT_AFTER_QUOTE,
    ASSAY_FLAW_OPEN_QUOTE,
    ASSAY_FLAW_STRAY_CELL, /* in a sheet, past the header's end */
    ASSAY_FLAW_UNCOMPUTED, /* a formula without a saved result */
} AssayFlawKind;

/* What is wrong with a record's form. */
typedef struct {
    AssayFlawKind kind;
    uint32_t place;  /* in the batch */
    uint32_t column; /* of the cell at fault; it may be past the header's end */
    uint32_t n_cells;
    AssayText cell;
} AssayFlaw;

typedef struct AssayBatch AssayBatch;

/* From 1 to ASSAY_BATCH_ROWS records in ascending order. It lives as long as the call that is given it. */
struct AssayBatch {
    size_t n_rows;
    const AssayRecord *records;
    const uint32_t *rows;   /* as a spreadsheet numbers them */
    const AssayFlaw *flaws; /* at most one for a record, in order */
    size_t n_flaws;

    /* Fills the cells, whose texts must have room for the rows. */
    void (*read_column)(const AssayBatch *batch, size_t column, AssayCells *cells);
};

/* Returning false ends the scan early, though batches under way still arrive. */
typedef bool (*AssayBatchFunc)(const AssayBatch *batch, unsigned worker, void *data);

/* Each worker gets its batches in ascending order. */
typedef struct {
    AssayBatchFunc func;
    void *data;
    unsigned n_workers;
    AssayRecord last;        /* the last record wanted; 0 for all */
    AssayProgress *progress; /* advances by the source's `work` in all; may be NULL */
} AssayScan;

typedef struct AssaySource AssaySource;

typedef struct {
    bool (*scan)(AssaySource *source, const AssayScan *scan, GError **error);
    bool (*fetch)(AssaySource *source, const AssayRecord *records, size_t count, AssayBatchFunc func, void *data,
                  GError **error);
    uint32_t (*row_of)(AssaySource *source, AssayRecord record);
    void (*add_notices)(AssaySource *source, GPtrArray *notices); /* optional */
    void (*finalize)(AssaySource *source);
} AssaySourceClass;

/* Any number of threads may use a source at once. */
struct AssaySource {
    const AssaySourceClass *klass;
    atomic_int references;
    char *name;         /* for messages */
    char *path;         /* NULL if it is no file */
    AssayInput *file;   /* on disk, if a reader goes on reading from it; else NULL */
    GPtrArray *columns; /* the header's names */
    GHashTable *nested; /* from a name that is no column, such as an object's, to a hint that says so */
    GPtrArray *remarks; /* notices that are known once it is open */
    uint64_t work;
    uint64_t estimated_records;
    bool may_have_decimal_commas;

    /* How it was read. */
    AssayFormat format;            /* of the innermost file; unknown if it is no file */
    uint32_t header_row;           /* as a spreadsheet numbers it; 0 if no row is the header */
    uint32_t misplaced_header_row; /* one that is not taken as the header, since records stand above it */
    char separator;                /* 0 unless it is CSV */
    bool has_separator_line;       /* such as sep=; */
    bool is_recoded;               /* from gzip, or from another encoding than UTF-8 */
};

/* For implementations: a zeroed struct of `size` bytes that starts with an AssaySource. */
AssaySource *assay_source_new(const AssaySourceClass *klass, size_t size, const char *name);

/* The same, describing itself as `base` does. */
AssaySource *assay_source_new_like(const AssaySourceClass *klass, size_t size, const AssaySource *base);

AssaySource *assay_source_ref(AssaySource *source);
void assay_source_unref(AssaySource *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssaySource, assay_source_unref)

/* False if the data cannot be read. Cancelling and ending early are no errors. */
static inline bool assay_source_scan(AssaySource *source, const AssayScan *scan, GError **error) {
    return source->klass->scan(source, scan, error);
}

/* Hands out just these records, on the calling thread. They ascend, and a scan has passed them. */
static inline bool assay_source_fetch(AssaySource *source, const AssayRecord *records, size_t count,
                                      AssayBatchFunc func, void *data, GError **error) {
    return source->klass->fetch(source, records, count, func, data, error);
}

static inline uint32_t assay_source_row_of(AssaySource *source, AssayRecord record) {
    return source->klass->row_of(source, record);
}

/* Adds a sentence for each thing that was skipped or assumed so far. */
void assay_source_add_notices(AssaySource *source, GPtrArray *notices);

/* For implementations. */
void assay_source_add_blank_notice(const AssaySource *source, uint32_t n_blank, GPtrArray *notices);

/* Takes over the errors that are set, and passes the first on with the source's name. True if there is none. */
bool assay_source_gather_errors(const AssaySource *source, GError **errors, size_t count, GError **error);

bool assay_source_check_record(AssayRecord record, uint64_t n_records, GError **error);

/* Notes a name that stands for an object, with the full names of some of its parts. */
void assay_source_add_object(AssaySource *source, const char *name, const GPtrArray *parts);

static inline void assay_cells_clear(AssayCells *cells, size_t n_rows) {
    *cells = (AssayCells){.texts = cells->texts};
    for (size_t row = 0; row < n_rows; row++)
        cells->texts[row] = ASSAY_EMPTY_TEXT;
}

/* Sets one cell, for sources that go cell by cell. Text without data is not present. */
static inline void assay_cells_set(AssayCells *cells, size_t row, AssayText text) {
    cells->texts[row] = text.data ? text : ASSAY_EMPTY_TEXT;
    if (!text.data) {
        assay_mask_remove(&cells->present, row);
        return;
    }
    assay_mask_add(&cells->present, row);
    assay_mask_add(&cells->untidy, row);
}
