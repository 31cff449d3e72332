/* Where things are in a league's folder. docs/league.md describes each of them.
 *
 * kept/ and results/ are the league's memory. Everything in work/ and site/ can be made again from them. */
#ifndef FLIP7_LEAGUE_STORE_FOLDER_H
#define FLIP7_LEAGUE_STORE_FOLDER_H

#include "referee/base/files.h"
#include "referee/base/json.h"

/* Absolute paths, which it owns. */
typedef struct {
    char *top;
    char *config, *class_list, *assignment, *submissions; /* What the organiser writes. */
    char *links, *grades, *site;                          /* What the organiser reads. */
    char *kept, *flags, *receipts, *results;              /* The league's memory. */
    char *work, *drafts, *downloads, *trials, *pages, *handout, *owners, *cache;
    int lock;       /* A descriptor, while the folder is claimed. */
    bool is_in_use; /* Another league has claimed it. */
} LeagueFolder;

/* Only works out the paths. */
void league_folder_find(LeagueFolder *folder, const char *path);

/* Whether a league has been run in that folder, or is meant to be. */
bool is_league_folder(const char *path);

/* Whether one has been. */
bool league_has_run(const char *path);

/* Makes the folders that are missing. */
bool league_folder_make(LeagueFolder *folder, Problem *problem);

/* The same, and it locks out other leagues, waits for the last tasks of one that was killed, and clears
 * away their drafts. */
bool league_folder_claim(LeagueFolder *folder, Problem *problem);

/* For a forked task that writes in the folder: the next league waits until this process has ended. */
void league_folder_occupy(const LeagueFolder *folder);

/* Adds what no bot may read, but for kept/, which holds each bot's own folder. */
void league_folder_secrets(const LeagueFolder *folder, Words *secrets);

/* Removes all that one of its folders holds, but for these paths. */
void league_folder_sweep(const char *path, const Words *spared);

void league_folder_free(LeagueFolder *folder);

/* A place in the league's folder, which needs no freeing. One that had to be cut short is still too long for
 * any system to take. */
typedef struct {
    char text[4100];
} Path;
Path path_in(const char *folder, const char *name);

/* An entrant's own folder within `parent`, or with a `part` something in it. Its name is part of the
 * stored format. */
Path own_path(const char *parent, const char *key, const char *part);

/* An object that the league can do without, which the caller deletes; NULL if it is missing or damaged. */
cJSON *load_if_whole(Path path);

#endif
