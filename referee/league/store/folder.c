#include "referee/league/store/folder.h"

#include "referee/base/disk.h"
#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/tree.h"
#include "referee/league/store/names.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static const struct {
    size_t offset;
    const char *name;
    mode_t mode; /* Of a folder that the league makes; else 0. */
} PLACES[] = {
    {offsetof(LeagueFolder, rules), "league.json", 0},
    {offsetof(LeagueFolder, class_list), "entrants.csv", 0},
    {offsetof(LeagueFolder, links), "links.csv", 0},
    {offsetof(LeagueFolder, grades), "grades.csv", 0},
    {offsetof(LeagueFolder, submissions), "submissions", 0777},
    {offsetof(LeagueFolder, site), "site", 0777},
    {offsetof(LeagueFolder, kept), "kept", 0700},
    {offsetof(LeagueFolder, results), "results", 0700}, /* A file's seed gives away the cards to come. */
    {offsetof(LeagueFolder, work), "work", 0700},
    {offsetof(LeagueFolder, drafts), "work/drafts", 0700},
    {offsetof(LeagueFolder, pages), "work/pages", 0700},
    {offsetof(LeagueFolder, cache), "work/cache", 0700},
    {offsetof(LeagueFolder, finalists), "work/table.json", 0},
};

static char **place(LeagueFolder *folder, int index) {
    return (char **)((char *)folder + PLACES[index].offset);
}

void league_folder_find(LeagueFolder *folder, const char *path) {
    *folder = (LeagueFolder){.top = path_real(path)};
    for (int index = 0; index < COUNT_OF(PLACES); index++)
        *place(folder, index) = path_join(folder->top, PLACES[index].name);
}

static int open_lock(const LeagueFolder *folder, const char *name) {
    char *path = path_join(folder->kept, name);
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    free(path);
    return descriptor;
}

static bool make_folders(LeagueFolder *folder, Problem *problem) {
    for (int index = 0; index < COUNT_OF(PLACES); index++) {
        const char *path = *place(folder, index);
        if (PLACES[index].mode && mkdir(path, PLACES[index].mode) != 0 && !path_is_folder(path))
            return errno == EEXIST ? BAD_INPUT(problem, "%s must be a folder; move that file away", path)
                                   : FILE_FAILED(problem, "make the folder", path);
    }
    return true;
}

bool league_folder_claim(LeagueFolder *folder, Problem *problem) {
    if (!folder_make(folder->top, problem) || !make_folders(folder, problem))
        return false;
    folder->lock = open_lock(folder, ".lock");
    if (folder->lock < 0)
        return FILE_FAILED(problem, "write in", folder->kept);
    /* Some network file systems have no locks, and that is no reason to refuse a league. */
    if (flock(folder->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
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
    return make_folders(folder, problem);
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

void league_folder_free(LeagueFolder *folder) {
    for (int index = 0; index < COUNT_OF(PLACES); index++)
        free(*place(folder, index));
    free(folder->top);
    if (folder->lock > 0)
        close(folder->lock);
    *folder = (LeagueFolder){0};
}

char *league_folder_page(const LeagueFolder *folder, const char *entrant, const char *file) {
    char *own = name_folder(entrant);
    char *path = format_string("%s/%s%s%s", folder->pages, own, file ? "/" : "", file ? file : "");
    free(own);
    return path;
}

bool league_folder_save_page(const LeagueFolder *folder, const char *entrant, const char *file, cJSON *value,
                             Problem *problem) {
    char *path = league_folder_page(folder, entrant, file);
    bool ok = disk_save_json(path, value, SAVE_PRIVATE, problem);
    free(path);
    return ok;
}
