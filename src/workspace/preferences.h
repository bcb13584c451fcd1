/* How a user wants a project's data read. They are kept in the user's data folder, by the project's path. */
#pragma once

#include "model/project.h"
#include "read/parts.h"

typedef struct {
    const char *name;
    const char *title; /* to be translated */
} AssayEncoding;

/* Those to offer, ended by one without a title. The first is UTF-8, and has no name. */
extern const AssayEncoding assay_encodings[];

/* For one table's file. A zeroed struct leaves all to the reader. */
typedef struct {
    char *encoding;
    char separator;
    uint32_t header_row;
    AssayPairs columns; /* field -> a column's label (feed.h), or "" for none */
} AssayFileChoices;

AssayFileChoices assay_file_choices_copy(const AssayFileChoices *choices);
void assay_file_choices_clear(AssayFileChoices *choices);

/* Whether both give the same cells, whichever fields those feed. */
bool assay_file_choices_read_alike(const AssayFileChoices *a, const AssayFileChoices *b);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AssayFileChoices, assay_file_choices_clear)

/* For all files, as in AssayRunOptions. */
typedef struct {
    const char *date_spelling;
    char decimal_mark;
    AssayRecord sample;
} AssayRunChoices;

typedef struct AssayPreferences AssayPreferences;

/* A project that is in no file, or has none yet, gets empty ones. */
AssayPreferences *assay_preferences_load(const AssayProject *project);
bool assay_preferences_save(const AssayPreferences *preferences, const AssayProject *project, GError **error);

AssayPreferences *assay_preferences_copy(const AssayPreferences *preferences);
void assay_preferences_free(AssayPreferences *preferences);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayPreferences, assay_preferences_free)

/* Takes the choices for reading files from a copy; parameters and the rest stay. */
void assay_preferences_take_reading(AssayPreferences *preferences, const AssayPreferences *copy);

/* The spelling is borrowed. */
AssayRunChoices assay_preferences_get_run(const AssayPreferences *preferences);
void assay_preferences_set_run(AssayPreferences *preferences, AssayRunChoices choices);

/* Tables are named by their label. The caller clears the choices. */
AssayFileChoices assay_preferences_dup_file(const AssayPreferences *preferences, const char *table);
void assay_preferences_set_file(AssayPreferences *preferences, const char *table, const AssayFileChoices *choices);

bool assay_preferences_is_empty_on_purpose(const AssayPreferences *preferences, const char *table);
void assay_preferences_set_empty_on_purpose(AssayPreferences *preferences, const char *table, bool is_empty);

/* The table that parts of this name were sent to, "" for none; NULL if nothing was chosen. */
const char *assay_preferences_get_route(const AssayPreferences *preferences, const AssayPart *part);
void assay_preferences_set_route(AssayPreferences *preferences, const AssayPart *part, const char *table);

/* Whether Assay saved this file, as a copy with edits. */
bool assay_preferences_is_copy(const AssayPreferences *preferences, const char *path);
void assay_preferences_note_copy(AssayPreferences *preferences, const char *path);

/* NULL stands for the default. */
const char *assay_preferences_get_parameter(const AssayPreferences *preferences, const char *name);
void assay_preferences_set_parameter(AssayPreferences *preferences, const char *name, const char *value);

/* NAME=VALUE for those of the project's parameters that are set. */
GStrv assay_preferences_list_parameters(const AssayPreferences *preferences, const AssayProject *project);

/* Whether the user has let the project read this file outside its folder. */
bool assay_preferences_allows_file(const AssayPreferences *preferences, const char *path);
void assay_preferences_allow_file(AssayPreferences *preferences, const char *path);
