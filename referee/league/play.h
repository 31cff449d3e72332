/* One spell of play: a tournament with a results file and a seed of its own, which is never resumed. */
#ifndef FLIP7_LEAGUE_PLAY_H
#define FLIP7_LEAGUE_PLAY_H

#include "referee/league/state.h"

typedef enum { PLAY_ENDED, PLAY_LOST_A_WORKER, PLAY_FAILED } PlayEnd;

/* Plays until no games are wanted, the file is full, or the league's time is up. No bot is left running. */
PlayEnd play_a_file(League *league, Problem *problem);

#endif
