/* Which versions sit at a league's next table.
 *
 * The first seat goes to the version with the widest margin. The others are drawn: mostly among versions that
 * want games too, and now and then among all, which ties the newcomers to the rest of the table. Nothing here
 * looks at who beat whom, so no bot's rivals depend on its luck.
 *
 * Starting a bot costs as much as dozens of games, and a process for each of 300 entrants would fill the
 * memory. So tables are drawn from a lineup, and versions take turns in it.
 *
 * A game lasts as long as its slowest bot. So a bot has only a second or two of its own thought ordered at a
 * time, and quicker bots neither invite it to their tables nor count on the games that they play at its. */
#ifndef FLIP7_LEAGUE_MATCHMAKER_H
#define FLIP7_LEAGUE_MATCHMAKER_H

#include "engine/game/game.h"
#include "engine/game/rng.h"
#include "referee/league/needs.h"

enum { LARGEST_LINEUP = 48 };

/* One version. Zero it and set the first five. */
typedef struct {
    const char *name;
    bool owes_a_block; /* Even if it is rated: the results must show that its entrant has gone back to it. */
    bool is_regular;   /* It stays in the lineup, as the bot that holds the scale should. */
    bool is_house;     /* It can sit at a very slow table without missing others. */
    double cost_guess; /* Seconds for a game, until it has played one. */

    Evidence rated;  /* As of the last fit, */
    Evidence so_far; /* and with the games since, but for the margin. */
    int64_t wanted;  /* Games in all. */
    double last_cost, recent_cost;

    int64_t open;       /* Games ordered and not yet played, */
    int64_t counted_on; /* and those of them that no slower bot holds up. */
    int64_t turn_games; /* Ordered since it came into the lineup. */
    bool is_in_lineup;
    bool has_joined; /* The workers hold it. */
    int bot;         /* Its number in the current results file, plus one; 0 if it has none. */
} Candidate;

/* Set the first three, and zero the rest. It borrows its candidates. */
typedef struct {
    LeagueGoal goal;
    int workers;
    Rng rng;
    Candidate **all;
    int count;
} Matchmaker;

void matchmaker_add(Matchmaker *matchmaker, Candidate *candidate);
void matchmaker_remove(Matchmaker *matchmaker, Candidate *candidate);

/* Takes what a fit says. A fit may be behind the games that have been told. */
void matchmaker_inform(Matchmaker *matchmaker, Candidate *candidate, const Evidence *evidence);

/* Counts one of its games. False if it has turned so slow that its open games would hold their rivals up for
 * long. */
bool matchmaker_count_game(const Matchmaker *matchmaker, Candidate *candidate, double seconds);

/* Whether a game would be ordered, if none were open. */
bool matchmaker_wants_games(const Matchmaker *matchmaker);

/* Whether the workers can go on without a new fit. A very slow bot keeps them busy, but does not count. */
bool matchmaker_has_games_to_come(const Matchmaker *matchmaker);

/* Fills every seat, repeating bots if there are too few; or false if no table is due now. `is_counted_on`
 * says which of them can expect these games soon. */
bool matchmaker_next_table(Matchmaker *matchmaker, Candidate *table[MAX_SEATS],
                           bool is_counted_on[MAX_SEATS]);

/* Empties the lineup but not the league, so that the next games start with few bots. */
void matchmaker_rest(Matchmaker *matchmaker);

void matchmaker_free(Matchmaker *matchmaker);

#endif
