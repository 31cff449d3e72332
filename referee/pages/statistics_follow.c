#include "referee/pages/statistics_store.h"

#include "referee/base/files.h"
#include "referee/base/lines.h"
#include "referee/base/memory.h"
#include "referee/results/game_walk.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Enough to show a habit, and few enough to judge while an entrant waits. */
enum { REVIEWED_GAMES = 100 };

static int64_t size_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : -1;
}

/* Only an entrant's newest version is reviewed. */
static void drop_older_reviews(GameStatistics *statistics, int newcomer) {
    for (int bot = 0; bot < newcomer; bot++)
        if (same_string(statistics->bots[bot].name, statistics->bots[newcomer].name))
            kept_games_free(&statistics->bots[bot].for_review);
}

/* `place` counts the games before it in its file. A league only ever appends to a run, so every copy of one
 * holds its games in the same order, and those that are known already come first. */
static void take_game(GameStatistics *statistics, const Reader *reader, int64_t place) {
    if (reader->header.kind->is_unrated || place < statistics_games_of(statistics, &reader->header))
        return;
    int known = statistics->bot_count;
    KeptGame *game = statistics_add(statistics, reader);
    for (int newcomer = known; newcomer < statistics->bot_count; newcomer++)
        drop_older_reviews(statistics, newcomer);
    for (int seat = 0; seat < game->summary.seats; seat++)
        statistics_keep_for_review(statistics, game, seat, REVIEWED_GAMES);
    kept_game_hold(&game, NULL);
}

static void forget_place(GameStatistics *statistics) {
    if (statistics->growing)
        reader_close(statistics->growing);
    free(statistics->growing);
    statistics->growing = NULL;
    statistics->growing_games = 0;
}

static bool read_whole(GameStatistics *statistics, FollowedFile *file, int64_t size, Problem *problem) {
    GameWalk walk = {.paths = &(Words){&file->path, 1}};
    ReadResult result = READ_GAME;
    int64_t place = 0;
    for (int parts = 0; (result = game_walk_next(&walk, problem)) == READ_GAME; parts = walk.part_count) {
        place = parts == walk.part_count ? place + 1 : 0;
        take_game(statistics, game_walk_reader(&walk), place);
    }
    game_walk_free(&walk);
    file->bytes = size;
    return result == READ_END;
}

/* The file is opened each time, since a forked process would share an open one's place. */
static bool read_on(GameStatistics *statistics, FollowedFile *file, Problem *problem) {
    if (!statistics->growing || statistics->growing->path != file->path) {
        forget_place(statistics);
        statistics->growing = allocate(1, sizeof(Reader));
        statistics->growing->path = file->path;
    }
    Reader *reader = statistics->growing;
    Lines lines = {.descriptor = open(file->path, O_RDONLY | O_CLOEXEC)};
    if (lines.descriptor < 0)
        return FILE_FAILED(problem, "read", file->path);
    lseek(lines.descriptor, reader->whole_bytes, SEEK_SET);
    ReadResult result = READ_OTHER;
    ssize_t count = 0;
    while (result != READ_FAILED && (count = lines_fill(&lines)) > 0) {
        char *line = NULL;
        size_t length = 0;
        while (result != READ_FAILED && lines_take(&lines, &line, &length)) {
            result = reader_accept(reader, line, length, problem);
            if (result == READ_GAME)
                take_game(statistics, reader, statistics->growing_games++);
        }
    }
    file->bytes = reader->whole_bytes;
    bool ok = result != READ_FAILED && (count == 0 || FILE_FAILED(problem, "read", file->path));
    close(lines.descriptor);
    text_free(&lines.buffer);
    if (!ok)
        forget_place(statistics);
    return ok;
}

/* The files mostly come in the order of the last call, so the search starts at `likely`. */
static int find_file(const GameStatistics *statistics, const char *path, int likely) {
    for (int step = 0; step < statistics->file_count; step++) {
        int file = (likely + step) % statistics->file_count;
        if (same_string(statistics->files[file].path, path))
            return file;
    }
    return -1;
}

static bool covers_lost_games(const GameStatistics *statistics, const Words *paths, const int64_t *sizes) {
    int intact = 0;
    for (int index = 0; index < paths->count; index++) {
        int file = find_file(statistics, paths->at[index], index);
        intact += file >= 0 && sizes[index] >= statistics->files[file].bytes;
    }
    return intact < statistics->file_count;
}

bool statistics_follow(GameStatistics *statistics, const Words *paths, bool last_is_growing,
                       Problem *problem) {
    int64_t *sizes = allocate((size_t)paths->count, sizeof *sizes);
    for (int index = 0; index < paths->count; index++)
        sizes[index] = size_of(paths->at[index]);
    if (covers_lost_games(statistics, paths, sizes))
        statistics_free(statistics);
    bool ok = true;
    for (int index = 0; ok && index < paths->count; index++) {
        int file = find_file(statistics, paths->at[index], index);
        if (file < 0) {
            file = statistics->file_count;
            APPEND(statistics->files, statistics->file_count,
                   ((FollowedFile){.path = copy_string(paths->at[index])}));
        }
        FollowedFile *followed = &statistics->files[file];
        if (sizes[index] != followed->bytes)
            ok = last_is_growing && index == paths->count - 1
                     ? read_on(statistics, followed, problem)
                     : read_whole(statistics, followed, sizes[index], problem);
    }
    free(sizes);
    return ok;
}
