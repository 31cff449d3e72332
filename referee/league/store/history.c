#include "referee/league/store/history.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/numbers.h"
#include "referee/base/tree.h"
#include "referee/standings/result_files.h"

#include <unistd.h>

#define PREFIX "league-"

static char *numbered_path(const LeagueFolder *folder, int number) {
    return format_string("%s/" PREFIX "%06d.jsonl", folder->results, number);
}

static int last_number(const LeagueFolder *folder) {
    SCOPED_WORDS names = {0};
    int64_t last = 0;
    tree_list(&names, folder->results);
    for (int index = 0; index < names.count; index++)
        if (starts_with(names.at[index], PREFIX))
            last = most_of(last, least_of(strtol(names.at[index] + strlen(PREFIX), NULL, 10), 1 << 30));
    return (int)last;
}

/* A kill can tear the last line, or come before anything but the header was written, and a power cut can
 * leave a new file as zeros. One that starts otherwise has been packed or converted since, and a cut would
 * spoil it. */
bool history_mend(const LeagueFolder *folder, Problem *problem) {
    static const char start[] = "{\"type\":\"header\"";
    SCOPED char *path = numbered_path(folder, last_number(folder));
    SCOPED_TEXT bytes = {0};
    bool may_cut = file_read(&bytes, path, SIZE_MAX, problem) && /* Else loading it will say what is wrong. */
                   strncmp(bytes.at, start, strnlen(bytes.at, strlen(start))) == 0;
    size_t whole = bytes.length;
    while (whole > 0 && bytes.at[whole - 1] != '\n')
        whole--;
    bool has_games = whole > 0 && memchr(bytes.at, '\n', whole - 1);
    return !may_cut ||
           (has_games ? whole == bytes.length || truncate(path, (off_t)whole) == 0 : unlink(path) == 0) ||
           FILE_FAILED(problem, "mend", path);
}

static bool find_files(History *history, const LeagueFolder *folder, Problem *problem) {
    history->last_number = last_number(folder);
    SCOPED_TEXT passed = {0};
    bool ok = !path_is_folder(folder->results) ||
              result_files_list(folder->results, &history->paths, &passed, problem);
    if (passed.length > 0) {
        history->warning =
            format_string("passed over %s: only .jsonl and .jsonl.gz files are read, so unpack "
                          "or rename any that holds games, and start the league again",
                          passed.at);
        if (!history->cache.is_read_only)
            notice("warning: %s", history->warning);
    }
    return ok;
}

static bool check_rules(const History *history, const Settings *settings, Problem *problem) {
    SCOPED char *difference =
        history->results.run_count == 0
            ? NULL
            : settings_difference(&result_set_header(&history->results, 0)->settings, settings, SHAPES_GAME);
    return !difference ||
           BAD_INPUT(problem,
                     "this league's games were played with %s; put that setting in league.json, "
                     "or move results/ away to begin again",
                     difference);
}

bool history_load(History *history, const LeagueFolder *folder, const Settings *settings, Problem *problem) {
    history->results = (ResultSet){.subtract_luck = true};
    history->cache = (ResultCache){.folder = folder->cache, .is_read_only = !settings};
    return find_files(history, folder, problem) &&
           result_cache_read(&history->cache, &history->results, &history->paths, problem) &&
           (!settings || check_rules(history, settings, problem));
}

char *history_next_path(const History *history, const LeagueFolder *folder) {
    return numbered_path(folder, history->last_number + 1);
}

void history_open_file(History *history, const char *path) {
    words_add(&history->paths, path);
    history->last_number++;
    history->is_open = true;
}

bool history_catch_up(History *history, Problem *problem) {
    return !history->is_open ||
           result_set_catch_up(&history->results, history->paths.at[history->paths.count - 1], problem);
}

bool history_close_file(History *history, Problem *problem) {
    bool ok = history_catch_up(history, problem);
    if (ok && history->is_open)
        result_cache_save(&history->cache, &history->results);
    history->is_open = false;
    return ok;
}

void history_free(History *history) {
    result_set_free(&history->results);
    result_cache_free(&history->cache);
    words_free(&history->paths);
    free(history->warning);
    *history = (History){0};
}
