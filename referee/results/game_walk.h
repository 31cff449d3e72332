/* Every game of some results files in turn. A game that is in two of them comes once. */
#ifndef FLIP7_RESULTS_GAME_WALK_H
#define FLIP7_RESULTS_GAME_WALK_H

#include "referee/results/game_set.h"
#include "referee/results/reader.h"

typedef struct {
    const char *id;
    GameSet seen;
} WalkedRun;

/* Set the first three, and zero the rest. */
typedef struct {
    const Words *paths;
    const char *run;  /* Only the runs whose id starts so; NULL for all. */
    bool skips_games; /* Reads only the headers, with all that later lines add to them. */

    Reader **parts; /* Those begun so far; the last holds the latest game. */
    int part_count;
    int paths_opened;
    WalkedRun *runs; /* Those that `run` lets through. */
    int run_count;
    GameSet *seen; /* Of the latest part's run; NULL once that part is ended or passed over. */
} GameWalk;

/* Gives READ_GAME, READ_END or READ_FAILED. It fails at the end if no run's id starts as `run` does. */
ReadResult game_walk_next(GameWalk *walk, Problem *problem);
void game_walk_free(GameWalk *walk);

static inline Reader *game_walk_reader(const GameWalk *walk) {
    return walk->parts[walk->part_count - 1];
}

/* Whether a game's number may not be enough to find it in its file. */
bool game_walk_shares_file(const GameWalk *walk, int part);

/* Fails unless one of the parts so far has a bot of this name, or NAME@VERSION, and suggests one that it has.
 * `*newest` is set to the header of the last such part to start. */
bool game_walk_require_bot(const GameWalk *walk, const char *name, const Header **newest, Problem *problem);

#endif
