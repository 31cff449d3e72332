/* Turns a matchmaker's tables into the orders of one results file: a block for each table, with the seats
 * rotated and every game on a fresh deal. Bots join just before their first game, and leave when they leave
 * the lineup.
 *
 * A league is never replayed from its seed, so outcomes are taken as they come. */
#ifndef FLIP7_LEAGUE_SCHEDULER_H
#define FLIP7_LEAGUE_SCHEDULER_H

#include "referee/league/matchmaker.h"
#include "referee/tournament/schedule/scheduler.h"

/* Only the file that is being written is read game by game when a league starts again, so none may be long.
 */
enum { GAMES_A_LEAGUE_FILE = 50000 };

typedef struct {
    int64_t number;
    Candidate *table[MAX_SEATS];
    bool is_counted_on[MAX_SEATS];
    int unplayed;
} OpenBlock;

typedef struct {
    Scheduler scheduler;
    Matchmaker *matchmaker;
    Candidate **bots; /* By their numbers in the file. */
    int bot_count;
    OpenBlock *open;
    int open_count;
    OpenBlock latest;
    int seating[MAX_SEATS]; /* Places at the latest table, in their order round it. */
    int64_t blocks, ordered;
    bool is_full; /* No further block will be ordered. The caller may set it. */
} LeagueScheduler;

void league_scheduler_open(LeagueScheduler *league, Matchmaker *matchmaker);

/* Forgets the games that were never played, so that the matchmaker can go on in another file. */
void league_scheduler_close(LeagueScheduler *league);

#endif
