/* The games: which version of each entrant plays, and one spell of play. */
#ifndef FLIP7_LEAGUE_GAMES_H
#define FLIP7_LEAGUE_GAMES_H

#include "referee/league/state.h"

/* Adds the house bots as entrants, and seats them. */
void games_seat_house(League *league);

/* Makes each entrant's bot the entry that plays now. One that is in doubt keeps its row, but gets no games.
 */
void games_seat_entrants(League *league);

typedef enum { PLAY_ENDED, PLAY_LOST_A_WORKER, PLAY_FAILED } PlayEnd;

/* Plays a tournament with a results file and a seed of its own, until no games are wanted, the file is full,
 * or the league's time is up. `upkeep` is called often meanwhile, and stops it by failing. No bot is left
 * running. */
typedef bool Upkeep(League *league, bool workers_are_busy, Problem *problem);
PlayEnd games_play(League *league, Upkeep *upkeep, Problem *problem);

bool league_is_out_of_time(const League *league);
void games_free(League *league);

#endif
