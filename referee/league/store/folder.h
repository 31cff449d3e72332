/* Where things are in a league's folder. docs/league-files.md describes each of them.
 *
 * kept/ and results/ are the league's memory. Everything in work/ and site/ can be made again from them. */
#ifndef FLIP7_LEAGUE_STORE_FOLDER_H
#define FLIP7_LEAGUE_STORE_FOLDER_H

#include "referee/base/json.h"
#include "referee/base/words.h"

/* Absolute paths, which it owns. */
typedef struct {
    char *top;
    char *rules, *class_list, *submissions; /* What the organiser writes. */
    char *links, *grades, *site;            /* What the organiser reads. */
    char *kept, *results;                   /* The league's memory. */
    char *work, *drafts, *pages, *cache;
    char *finalists;
    int lock; /* A descriptor, while the folder is claimed. */
} LeagueFolder;

/* Only works out the paths. */
void league_folder_find(LeagueFolder *folder, const char *path);

/* Makes what is missing, locks out other leagues, waits for the last tasks of one that was killed, and clears
 * away their drafts. */
bool league_folder_claim(LeagueFolder *folder, Problem *problem);

/* For a forked task that writes in the folder: the next league waits until this process has ended. */
void league_folder_occupy(const LeagueFolder *folder);

/* Adds what no bot may read, but for kept/, which holds each bot's own folder. */
void league_folder_secrets(const LeagueFolder *folder, Words *secrets);

void league_folder_free(LeagueFolder *folder);

/* The path of one of an entrant's private files, or with a NULL `file` of their folder. */
char *league_folder_page(const LeagueFolder *folder, const char *entrant, const char *file);

/* Replaces one of those files with a JSON value, which it deletes. */
bool league_folder_save_page(const LeagueFolder *folder, const char *entrant, const char *file, cJSON *value,
                             Problem *problem);

#endif
