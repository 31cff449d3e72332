#include "referee/league/store/folder.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/quote.h"
#include "referee/base/tree.h"
#include "referee/league/store/names.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <strings.h>
#include <sys/file.h>
#include <unistd.h>

static const struct {
    size_t offset;
    const char *name;
    mode_t mode; /* Of a folder that the league makes; else 0. */
} PLACES[] = {
    {offsetof(LeagueFolder, config), "league.json", 0},
    {offsetof(LeagueFolder, assignment), "assignment.md", 0},
    {offsetof(LeagueFolder, class_list), "entrants.csv", 0},
    {offsetof(LeagueFolder, links), "links.csv", 0},
    {offsetof(LeagueFolder, grades), "grades.csv", 0},
    {offsetof(LeagueFolder, submissions), "submissions", 0777},
    {offsetof(LeagueFolder, site), "site", 0777},
    {offsetof(LeagueFolder, kept), "kept", 0700},
    {offsetof(LeagueFolder, flags), "kept/.flags.json", 0},
    {offsetof(LeagueFolder, receipts), "kept/.receipts", 0700},
    {offsetof(LeagueFolder, results), "results", 0700}, /* A file's seed gives away the cards to come. */
    {offsetof(LeagueFolder, work), "work", 0700},
    {offsetof(LeagueFolder, drafts), "work/drafts", 0700},
    {offsetof(LeagueFolder, pages), "work/pages", 0700},
    {offsetof(LeagueFolder, cache), "work/cache", 0700},
    {offsetof(LeagueFolder, downloads), "work/downloads", 0700},
    {offsetof(LeagueFolder, trials), "work/trials", 0700},
    {offsetof(LeagueFolder, handout), "work/handout", 0700},
    {offsetof(LeagueFolder, owners), "work/owners.json", 0},
};

static char **place(LeagueFolder *folder, int index) {
    return (char **)((char *)folder + PLACES[index].offset);
}

void league_folder_find(LeagueFolder *folder, const char *path) {
    *folder = (LeagueFolder){.top = path_real(path)};
    for (int index = 0; index < COUNT_OF(PLACES); index++)
        *place(folder, index) = path_join(folder->top, PLACES[index].name);
}

bool is_league_folder(const char *path) {
    return path_is_folder(path_in(path, "submissions").text) || path_is_folder(path_in(path, "kept").text);
}

bool league_has_run(const char *path) {
    return path_is_folder(path_in(path, "kept").text) && path_is_folder(path_in(path, "results").text);
}

static int open_lock(const LeagueFolder *folder, const char *name) {
    return open(path_in(folder->kept, name).text, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
}

bool league_folder_make(LeagueFolder *folder, Problem *problem) {
    if (!folder_make(folder->top, problem))
        return false;
    for (int index = 0; index < COUNT_OF(PLACES); index++) {
        const char *path = *place(folder, index);
        if (PLACES[index].mode && mkdir(path, PLACES[index].mode) != 0 && !path_is_folder(path))
            return errno == EEXIST ? BAD_INPUT(problem, "%s must be a folder; move that file away", path)
                                   : FILE_FAILED(problem, "make the folder", path);
    }
    return true;
}

bool league_folder_claim(LeagueFolder *folder, Problem *problem) {
    if (!league_folder_make(folder, problem))
        return false;
    folder->lock = open_lock(folder, ".lock");
    if (folder->lock < 0)
        return FILE_FAILED(problem, "write in", folder->kept);
    /* Some network file systems have no locks, and that is no reason to refuse a league. */
    folder->is_in_use = flock(folder->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (folder->is_in_use)
        return BAD_INPUT(problem,
                         "%s is in use by another league, which is still running; stop that one first. It "
                         "keeps its grade sheet up to date in %s",
                         folder->top, folder->grades);
    int tasks = open_lock(folder, ".tasks");
    if (tasks >= 0) {
        flock(tasks, LOCK_EX);
        close(tasks);
    }
    tree_remove(folder->drafts);
    return league_folder_make(folder, problem);
}

void league_folder_occupy(const LeagueFolder *folder) {
    int tasks = open_lock(folder, ".tasks");
    if (tasks >= 0)
        flock(tasks, LOCK_SH);
}

void league_folder_secrets(const LeagueFolder *folder, Words *secrets) {
    const char *paths[] = {folder->links,       folder->class_list, folder->grades,
                           folder->submissions, folder->results,    folder->work};
    for (int index = 0; index < COUNT_OF(paths); index++)
        words_add(secrets, paths[index]);
}

void league_folder_sweep(const char *path, const Words *spared) {
    SCOPED_WORDS names = {0};
    tree_list(&names, path);
    for (int index = 0; index < names.count; index++) {
        Path inner = path_in(path, names.at[index]);
        bool is_spared = false;
        for (int other = 0; !is_spared && other < spared->count; other++)
            is_spared = strcasecmp(spared->at[other], inner.text) == 0; /* On some disks, Bot.py is bot.py. */
        if (!is_spared)
            tree_remove(inner.text);
    }
}

void league_folder_free(LeagueFolder *folder) {
    for (int index = 0; index < COUNT_OF(PLACES); index++)
        free(*place(folder, index));
    free(folder->top);
    if (folder->lock > 0)
        close(folder->lock);
    *folder = (LeagueFolder){0};
}

Path path_in(const char *folder, const char *name) {
    Path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s", folder, name) < 0)
        path.text[0] = '\0';
    return path;
}

Path own_path(const char *parent, const char *key, const char *part) {
    SCOPED_TEXT name = {0};
    SCOPED char *folded = name_key(key);
    quote_file_name(&name, folded);
    Path own = path_in(parent, text_string(&name));
    return part ? path_in(own.text, part) : own;
}

cJSON *load_if_whole(Path path) {
    Problem ignored;
    return disk_load_json(path.text, &ignored);
}
