/* What a path holds that could be a table's data: a file, or the sheets of a workbook, the tables of a
 * database, and the files in a folder or an archive. Errors here name the file. */
#pragma once

#include "read/open.h"

/* It never changes, and any thread may open it, any number of times. */
typedef struct {
    char *name;       /* for messages: "data.zip/sites.csv", or "data.xlsx, sheet “sites”" */
    char *title;      /* to match a table: the sheet's name, or the file's without folder and extension */
    char *file_title; /* for a sheet or a database's table, that of its file; else NULL */
    char *file_name;  /* for messages: the same for all the sheets of one file */
    char *path;       /* of the file on disk that it is, or is in */
    bool is_hidden;
    bool is_data; /* false for a view, or a file in a folder or archive whose extension is none that Assay reads */
} AssayPart;

AssayPart *assay_part_ref(const AssayPart *part);
void assay_part_unref(AssayPart *part);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayPart, assay_part_unref)

/* "-" is standard input, and FILE#NAME gives only the parts of that title. This may take a while for
 * workbooks inside archives, and for ODS. */
GPtrArray *assay_list_parts(const char *path, const AssayReadOptions *options, GError **error);

/* `table` may be NULL. For all but CSV and Parquet files this reads the whole part. */
AssaySource *assay_part_open(const AssayPart *part, const AssayTable *table, const AssayReadOptions *options,
                             GError **error);

/* The part of this title or, without one, the first that is data, not hidden and not empty. Its notices
 * name the others. */
AssaySource *assay_open_first(const char *path, const char *title, const AssayTable *table,
                              const AssayReadOptions *options, GError **error);

/* The titles in quotes, or the first few of them. */
char *assay_describe_parts(const GPtrArray *parts);
