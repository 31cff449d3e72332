/* What is kept of one run's games, however many files hold them. */
#ifndef FLIP7_STANDINGS_RUN_TALLY_H
#define FLIP7_STANDINGS_RUN_TALLY_H

#include "referee/results/game_set.h"
#include "referee/results/reader.h"
#include "referee/stats/game_counts.h"

/* Pairs of games in which a bot had the same seat on the same deal, as runs on one seed give. */
typedef struct {
    double pairs;
    double wins;     /* Its wins in them, summed over both games of each pair. */
    double both_won; /* The pairs of which it won both. */
} SharedDeals;

typedef struct {
    int64_t games; /* In which it held a seat. */
    int64_t wins;
    int64_t seats, score; /* Summed over the seats that it held. */
    int64_t rounds, busts, decisions;
    double think_us;
    int64_t faults[FAULT_KINDS];
    double luck, luck_squares; /* Over its seats, where luck is known. */
    SharedDeals shared;
} BotTally;

typedef struct {
    char *id;
    uint32_t id_hash, seed_hash; /* For finding it among thousands. */
    int source; /* The file whose header speaks for it: where a bot changed last, else the first begun. */
    int source_count;
    int64_t planned, shards; /* The most that any of its files states. */
    int same_seed_as;        /* The first run on its seed, which may be itself. */
    bool shares_seed, is_unrated;

    int bot_count;
    BotTally *bots; /* In the order of the header. */
    int64_t games, decisions, games_with_luck;
    GameCounts counts; /* Of the games that somebody won. */
    GameSet seen;      /* The games read from files; those played since need no check for repeats. */
    int64_t disagreements;
    int64_t repeats; /* Games that are left out, since another run has them. */
} Run;

/* Gives each bot of the header a tally. */
void run_admit_bots(Run *run, const Header *header);

/* Counts a whole game. Luck that the outcome does not state is worked out by those rules, unless they are
 * NULL. */
void run_count_game(Run *run, const Outcome *outcome, const GameFacts *facts, const Rules *find_luck_by);
void run_free(Run *run);

void tally_add(BotTally *sum, const BotTally *more);

/* The seats that it forfeited, those of its retirement included. */
static inline int64_t tally_forfeits(const BotTally *tally) {
    int64_t forfeits = 0;
    for (FaultKind kind = 0; kind < FAULT_KINDS; kind++)
        forfeits += tally->faults[kind];
    return forfeits;
}

/* A game that was played from a given position, or for one round, says nothing of who wins. */
static inline bool is_whole_game(const Outcome *outcome) {
    return outcome->from == 0 && !outcome->is_round_only;
}

enum { SHORTEST_TAG = 4 };

/* A run that holds several versions of one bot names each NAME@VERSION. This is the length of NAME. */
static inline size_t untagged_length(const Bot *bot) {
    const char *mark = strrchr(bot->name, '@');
    bool is_tagged =
        mark && mark > bot->name && strlen(mark + 1) >= SHORTEST_TAG && starts_with(bot->version, mark + 1);
    return is_tagged ? (size_t)(mark - bot->name) : strlen(bot->name);
}

static inline double ratio(double part, int64_t whole) {
    return whole > 0 ? part / (double)whole : __builtin_nan("");
}

#endif
