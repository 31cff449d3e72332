/* What the pages need beyond the standings, gathered as the games are read. */
#ifndef FLIP7_PAGES_GAME_STATISTICS_H
#define FLIP7_PAGES_GAME_STATISTICS_H

#include "referee/pages/bot_statistics.h"
#include "referee/pages/sample.h"
#include "referee/results/reader.h"

typedef struct {
    char *id, *started;
    int *bots; /* For each bot of the run's header, its index in the statistics, or -1 before its first game.
                */
    int bot_count;
    int64_t games;
} RunStatistics;

/* How much of a results file statistics_follow has taken in. */
typedef struct {
    char *path;
    int64_t bytes;
} FollowedFile;

/* Zero is empty. */
typedef struct {
    /* A version has an entry for each run that it played in, since a forced resume can change a bot's version
     * in one run alone. In a league nothing can, so there the runs share one. */
    BotStatistics *bots;
    int bot_count;
    RunStatistics *runs;
    int run_count, latest_run;
    Sample sample;

    FollowedFile *files;
    int file_count;
    Reader *growing; /* Where it left off in the file that is being written, or NULL. */
    int64_t growing_games;
} GameStatistics;

/* Takes in the reader's latest game, and returns it: the caller is a holder. */
KeptGame *statistics_add(GameStatistics *statistics, const Reader *reader);

/* How many games of that header's run it has taken in. */
int64_t statistics_games_of(GameStatistics *statistics, const Header *header);
void statistics_free(GameStatistics *statistics);

/* Keeps the game for the review of the bot in that seat, unless that bot has `most` already. */
void statistics_keep_for_review(GameStatistics *statistics, KeptGame *game, int seat, int most);

#endif
