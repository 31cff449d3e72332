/* Runs on one seed get the same deals, so their games are not independent. Where the same versions sit in the
 * same seats and play alike, it is the very same game, and must count once. Where only some of them do, the
 * winners still tend to repeat; that is measured for each bot, so that its margin can allow for it.
 *
 * This remembers such runs' games by their hashes, at some 30 bytes each. Zero is empty. */
#ifndef FLIP7_STANDINGS_DEALT_GAMES_H
#define FLIP7_STANDINGS_DEALT_GAMES_H

#include "referee/standings/run_tally.h"

typedef struct {
    uint16_t games, wins;
} Sightings;

typedef struct {
    uint64_t *keys; /* Open hashing, with 0 for a free slot. */
    Sightings *sightings;
    size_t count, slot_count;
} DealtGames;

/* Takes the reader's game, of that run; false if it was there already. Else the run's bots' `shared` gain the
 * pairs that it makes with earlier games. */
bool dealt_games_add(DealtGames *dealt, Run *run, const Reader *reader);
void dealt_games_free(DealtGames *dealt);

#endif
