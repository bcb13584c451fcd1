/* Takes files into a workspace: it is prepared on the workspace's thread, run on any, and applied on the first. */
#pragma once

#include "workspace/workspace.h"

typedef struct {
    AssayId table;
    AssayPart *part; /* NULL takes the table's file away */
    AssayFeed *feed;
    bool has_same_records; /* as the table's present feed, so its edits stay */
    bool has_new_choices;
    GPtrArray *recovered; /* layers that a crash has left for the feed; may be NULL */
} AssayArrival;

typedef struct {
    AssayProject *project;
    AssayPreferences *preferences;
    GPtrArray *paths;
    AssayId table;         /* that the paths are for; 0 to go by names and headers */
    GHashTable *present;   /* from a table's id to the AssayFeed of its file */
    GHashTable *edited;    /* the same for the feeds of any kind that have edits */
    GPtrArray *parts;      /* found in the paths */
    GHashTable *stamps;    /* of their files, by path */
    GArray *arrivals;      /* AssayArrival */
    GPtrArray *complaints; /* about paths that could not be read */
    bool needs_routing;    /* a part may be meant for a table that it does not go to */
} AssayIntake;

AssayIntake *assay_intake_new(const AssayWorkspace *workspace);
void assay_intake_free(AssayIntake *intake);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AssayIntake, assay_intake_free)

/* A file or a folder. */
void assay_intake_add_path(AssayIntake *intake, const char *path);

/* The files that have changed on disk. Their parts go where they went. */
void assay_intake_reload(AssayIntake *intake, AssayWorkspace *workspace);

/* Sends a part of the workspace to another table or, with NULL, to none. */
void assay_intake_route(AssayIntake *intake, const AssayWorkspace *workspace, const AssayPart *part,
                        const AssayTable *table);

/* Reads a table's file in another way, which may be open as `feed` already, and all files with `run`. */
void assay_intake_reread(AssayIntake *intake, const AssayTable *table, const AssayFileChoices *choices,
                         AssayRunChoices run, AssayFeed *feed);

/* Reads the files again that no longer suit their tables (assay_feed_suits()). False if all do. */
bool assay_intake_refresh(AssayIntake *intake);

/* Blocks. */
void assay_intake_run(AssayIntake *intake, AssayProgress *progress);

/* Whether applying it would drop edits that are in no copy. */
bool assay_intake_drops_edits(const AssayIntake *intake, const AssayWorkspace *workspace);

/* Whether applying it brings back edits from before a crash. */
bool assay_intake_recovers_edits(const AssayIntake *intake);

/* False if the choices could not be saved for next time; they hold all the same. */
bool assay_intake_apply(const AssayIntake *intake, AssayWorkspace *workspace, GError **error);
