/* A knockout's page: its bracket, and the game that decided each match. */
#ifndef FLIP7_PAGES_KNOCKOUT_H
#define FLIP7_PAGES_KNOCKOUT_H

#include "referee/knockout/bracket.h"
#include "referee/pages/publication.h"

/* Zero is empty. */
typedef struct {
    Bracket bracket;
    KeptGames last_games; /* By match: the one with the highest number so far, or NULL. */
    bool is_damaged;
    Problem damage;
} KnockoutGames;

/* Takes the reader's latest game, which the statistics have kept as `game`. */
void knockout_games_add(KnockoutGames *knockout, const Reader *reader, KeptGame *game);
void knockout_games_free(KnockoutGames *knockout);

/* Adds `bracket` and `detail` to a page's data. `reader` is that of the knockout's file, at its end. */
bool knockout_describe(cJSON *data, KnockoutGames *knockout, const Reader *reader,
                       const Publication *publication, Problem *problem);

#endif
