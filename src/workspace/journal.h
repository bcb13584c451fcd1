/* Keeps unsaved edits in the user's state folder, so that they outlast a crash. They come back only for the same
 * table of the same project, over the same records. */
#pragma once

#include "workspace/table-data.h"

/* What one window has written. Any thread may use it. */
typedef struct AssayJournal AssayJournal;

AssayJournal *assay_journal_new(void);
AssayJournal *assay_journal_ref(AssayJournal *journal);
void assay_journal_unref(AssayJournal *journal);

/* Takes over the AssayTableData whose edits are to be kept from now on. False if there is nothing to write or remove.
 */
bool assay_journal_set(AssayJournal *journal, GPtrArray *tables);

/* Brings the files up to date with that. Blocks. */
bool assay_journal_write(AssayJournal *journal, GError **error);

/* Removes edits that nobody has asked for in a month. False if no others are left, of any project. */
bool assay_journal_tidy(void);

/* The layers that were left for a table's feed, which may be none. Blocks. */
GPtrArray *assay_journal_recover(const AssayProject *project, const AssayTable *table, AssayFeed *feed,
                                 AssayProgress *progress);
