/* A game kept for a page. Several lists may hold the same one, so it counts its holders. */
#ifndef FLIP7_PAGES_KEPT_GAME_H
#define FLIP7_PAGES_KEPT_GAME_H

#include "referee/results/outcome.h"

#include <stddef.h>

/* Holds no pointer, so that it can be saved as it is. */
typedef struct {
    int64_t game;
    uint64_t lot; /* Comes from the game itself, so that the order of reading does not change a sample. */
    int run;      /* This and `bots` are indexes into the GameStatistics. */
    int seats, winner, fault_count;
    int bots[MAX_SEATS];
    struct {
        uint8_t seat, kind;
    } faults[MAX_SEATS];
    size_t record_length;
} GameSummary;

typedef struct {
    GameSummary summary;
    int holders;
    char *frames; /* As last packed for a page, or NULL, */
    size_t steps; /* and how many steps that was allowed. */
    char record[];
} KeptGame;

/* With one holder. */
KeptGame *kept_game_new(const GameSummary *summary, const char *record);

/* Makes `place` a holder of `game`, and lets go of what it held. Either may be NULL. */
void kept_game_hold(KeptGame **place, KeptGame *game);

/* Borrows the record. Its faults have no details. */
Outcome kept_game_outcome(const KeptGame *game);

/* Whether `game` is the better example: it has no fault where `other` has one, or else the higher lot. */
bool kept_game_is_better(const GameSummary *game, const KeptGame *other);

bool kept_game_is_same(const KeptGame *left, const KeptGame *right);

/* Zero is empty. */
typedef struct {
    KeptGame **at;
    int count;
} KeptGames;

void kept_games_add(KeptGames *list, KeptGame *game);
void kept_games_free(KeptGames *list);

#endif
