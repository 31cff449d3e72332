/* Seeded games inside one process, for measuring strength without the referee. */
#ifndef FLIP7_TRAINER_ARENA_H
#define FLIP7_TRAINER_ARENA_H

#include "engine/game/rng.h"
#include "engine/model/analysis.h"

/* Plays by whichever it has of `depth`, `strategy` and `stays_at`, or else at random. */
typedef struct {
    const char *name;
    Move (*strategy)(const Game *game);
    int stays_at;
    int depth;
    const Network *network; /* NULL for the champion's own. */
    bool marks_itself;      /* Whether the network was trained to know its own seat from its rivals'. */
} Contestant;

/* The edition of that name, or NULL. */
const Edition *arena_edition(const char *name);

/* The edition's usual rules, in the rule set of that variant. */
Rules arena_rules(const Edition *edition, int variant);

/* A bundled bot (`stay-at` stays at 25) or the yardstick. The name must be one of those. */
Contestant arena_contestant(const char *name);

Move arena_move(const Contestant *contestant, const Game *game, Rng *rng);

/* How luck is subtracted from the wins, which narrows the error and leaves the mean alone. The champion's own
 * model is the sharper where every seat plays like it, but costs twenty times more. */
typedef enum { LUCK_LEFT_IN, LUCK_BY_FORECAST, LUCK_BY_CHAMPION } LuckSource;

/* One `hero` against copies of `rival`, the hero moving on by a seat each game. */
typedef struct {
    Contestant hero, rival;
    Rules rules;
    int seats, games;
    LuckSource luck;
} Match;

/* The hero's share of the wins, and its standard error. */
typedef struct {
    double share, error;
} Share;

Share arena_play(const Match *match, Rng *rng);

#endif
