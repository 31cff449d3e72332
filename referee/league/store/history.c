#include "referee/league/store/history.h"

#include "referee/base/files.h"
#include "referee/base/memory.h"
#include "referee/base/notice.h"
#include "referee/base/numbers.h"
#include "referee/base/tree.h"
#include "referee/standings/result_files.h"

#include <fcntl.h>
#include <unistd.h>

#define PREFIX "league-"

/* How much of the file is whole lines, and how many of them up to two. */
static off_t whole_length(int descriptor, off_t size, int *lines) {
    off_t whole = 0;
    char chunk[4096];
    for (off_t end = size; end > 0 && *lines < 2;) {
        off_t start = end > (off_t)sizeof chunk ? end - (off_t)sizeof chunk : 0;
        if (pread(descriptor, chunk, (size_t)(end - start), start) != end - start) {
            *lines = 2;
            return size;
        }
        for (; end > start && *lines < 2; end--)
            if (chunk[end - start - 1] == '\n' && (*lines)++ == 0)
                whole = end;
    }
    return whole;
}

/* Otherwise its owner has packed or converted it since, and a cut would spoil it. */
static bool is_as_written(int descriptor) {
    static const char start[] = "{\"type\":\"header\"";
    char first[sizeof start - 1];
    ssize_t count = pread(descriptor, first, sizeof first, 0);
    /* A power cut can leave a new file as zeros. */
    return count == 0 || (count > 0 && (!first[0] || memcmp(first, start, (size_t)count) == 0));
}

/* A kill can tear the last line, or come before anything but the header was written. */
static bool mend(const char *path, Problem *problem) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return true; /* It has been compressed, or reading it will say what is wrong. */
    int lines = 0;
    off_t size = lseek(descriptor, 0, SEEK_END);
    off_t whole = whole_length(descriptor, size, &lines);
    bool may_cut = is_as_written(descriptor);
    close(descriptor);
    return !may_cut || (lines < 2 ? unlink(path) == 0 : whole == size || truncate(path, whole) == 0) ||
           FILE_FAILED(problem, "mend", path);
}

static char *numbered_path(const LeagueFolder *folder, int number) {
    return format_string("%s/" PREFIX "%06d.jsonl", folder->results, number);
}

static int last_number(const LeagueFolder *folder) {
    Words names = {0};
    int64_t last = 0;
    tree_list(&names, folder->results);
    for (int index = 0; index < names.count; index++)
        if (starts_with(names.at[index], PREFIX))
            last = most_of(last, least_of(strtol(names.at[index] + strlen(PREFIX), NULL, 10), 1 << 30));
    words_free(&names);
    return (int)last;
}

bool history_mend(const LeagueFolder *folder, Problem *problem) {
    char *last = numbered_path(folder, last_number(folder));
    bool ok = mend(last, problem);
    free(last);
    return ok;
}

static bool find_files(History *history, const LeagueFolder *folder, Problem *problem) {
    history->last_number = last_number(folder);
    Text passed = {0};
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
    text_free(&passed);
    return ok;
}

static bool check_rules(const History *history, const Settings *settings, Problem *problem) {
    char *difference =
        history->results.run_count == 0
            ? NULL
            : settings_difference(&result_set_header(&history->results, 0)->settings, settings, SHAPES_GAME);
    bool ok =
        !difference || BAD_INPUT(problem,
                                 "this league's games were played with %s; put that setting in league.json, "
                                 "or move results/ away to begin again",
                                 difference);
    free(difference);
    return ok;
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
