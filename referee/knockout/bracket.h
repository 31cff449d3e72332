/* The matches of a knockout, as its games decide them.
 *
 * The bots are seeded by their numbers, the best first. The first round has a power of two places, and the
 * best seeds get the byes. Match m owns the game numbers from m * best_of on, and uses only as many as it
 * needs. A game that both bots forfeit counts for neither, and a match that ends level goes to the better
 * seed. The two bots hold alternate seats, and swap them for each game. */
#ifndef FLIP7_KNOCKOUT_BRACKET_H
#define FLIP7_KNOCKOUT_BRACKET_H

#include "referee/results/header.h"
#include "referee/results/outcome.h"
#include "referee/tournament/schedule/scheduler.h"

enum { NO_BOT = -1, DEFAULT_BEST_OF = 101, MAX_BEST_OF = 99999 };

typedef struct {
    int round;   /* From 1. */
    int bots[2]; /* From the upper and the lower half of the draw; NO_BOT until known, and for a bye. */
    int wins[2];
    int games;
    int forfeits[2]; /* The games in which each forfeited a seat. */
    int winner;      /* A bot, or NO_BOT. */
    bool is_bye;
} Match;

typedef struct {
    int best_of;
    int rounds;
    Match *matches; /* Round by round, from the top of the draw; the last is the final. */
    int count;
} Bracket;

/* For two or more bots. */
void bracket_init(Bracket *bracket, int bots, int best_of);

/* The same, for the results file of a knockout. Free the bracket even if this fails. */
bool bracket_from_header(Bracket *bracket, const Header *header, Problem *problem);

/* Takes each game once, in the order of the results file. False if the bracket has no such game to come. */
bool bracket_add(Bracket *bracket, const Outcome *outcome);
void bracket_free(Bracket *bracket);

/* The number of one of a match's games. That of its game `match->games - 1` is the one that decided it. */
static inline int64_t bracket_game_number(const Bracket *bracket, const Match *match, int game) {
    return (match - bracket->matches) * (int64_t)bracket->best_of + game;
}

static inline int bracket_winner(const Bracket *bracket) {
    return bracket->matches[bracket->count - 1].winner;
}

/* Appends how a decided match ended, as a sentence. `names` are those of its two sides. */
void match_describe(Text *out, const Match *match, const char *const names[2]);

/* The chance that a bot which wins this share of its duels wins a match. */
double bracket_match_chance(int best_of, double share);

/* The scheduler of `knockout`. It orders only games that a match is certain to need, whatever the outcomes
 * still to come, so the same games are played in whatever order they finish. A beaten bot leaves. */

typedef struct {
    Scheduler scheduler;
    Bracket bracket;
    int seats;
    int *ordered; /* Games, by match. */
    int *beaten;  /* Bots that are yet to be told to leave. */
    int beaten_count;
} Knockout;

void knockout_init(Knockout *knockout, int bots, int best_of, int seats);
void knockout_free(Knockout *knockout);

#endif
