/* What the pages show beyond the standings, gathered as a result set's games are read. */
#ifndef FLIP7_STANDINGS_STATISTICS_GAME_STATISTICS_H
#define FLIP7_STANDINGS_STATISTICS_GAME_STATISTICS_H

#include "referee/standings/sources.h"
#include "referee/standings/statistics/kept_games.h"

/* Hands of MOST_POINTS and more count together, as do those of 0 and less. Within LEVEL_MARGIN of the best
 * rival, a bot is level. */
enum { MOST_POINTS = 50, LEVEL_MARGIN = 25 };
typedef enum { POSITION_BEHIND, POSITION_LEVEL, POSITION_AHEAD, POSITION_KINDS } RacePosition;

/* Turns count only where the bot chose for itself and held no shield, so had something to lose. */
typedef struct {
    int64_t turns[MOST_POINTS + 1], hits[MOST_POINTS + 1]; /* By the hand's points. */
    int64_t stays[POSITION_KINDS], stay_points[POSITION_KINDS];
    int64_t flip7s;
} Style;

/* The games that a bot shared with a rival: all of them, those that it won, and those that the rival won. */
typedef struct {
    int rival;
    uint32_t games, won, lost;
} Meeting;

/* A bot's first fault of one kind. The detail may quote the bot, so it is private. */
typedef struct {
    KeptGame *game; /* NULL if there has been none. */
    int index;      /* Among that game's faults. */
    char *detail;
} FaultCase;

typedef struct {
    char *name, *version;
    bool is_shared; /* By all the runs of a league. */
    Style style;
    Meeting *meetings; /* With the bots before it in the statistics, ascending. */
    int meeting_count;
    KeptGame *win, *loss; /* The best example of each, or NULL. */
    FaultCase faults[FAULT_RETIRED];
    KeptGames for_review;
} BotStatistics;

/* For each bot of a run's header, its index in the statistics, or -1 before its first game. */
typedef struct {
    int *at;
    int count;
} RunBots;

/* Zero is empty. */
typedef struct {
    /* A version has an entry for each run that it played in, since a forced resume can change a bot's version
     * in one run alone. In a league nothing can, so there the runs share one. */
    BotStatistics *bots;
    int bot_count;
    RunBots *runs; /* As numbered in the result set, up to the last that has a game. */
    int run_count;
    Sample sample;
} GameStatistics;

/* Takes in the source's latest game, and returns it: the caller is a holder. */
KeptGame *statistics_add(GameStatistics *statistics, const Source *source);

/* Keeps the game for the review of the bot in that seat, unless that bot has `most` already. */
void statistics_keep_for_review(GameStatistics *statistics, KeptGame *game, int seat, int most);

void statistics_free(GameStatistics *statistics);

#endif
