/* The rule-of-thumb strategies, apart from their programs so that the trainer's tools can play them too.
 * Each returns a legal answer for game->actor, in any edition. How they aim and pick is the edition's own:
 * see AimRule in engine/model/analysis.h. */
#ifndef FLIP7_STRATEGY_H
#define FLIP7_STRATEGY_H

#include "engine/game/game.h"

enum { USUAL_STAY_AT = 25 };

/* `rand` is the question's, or any random number that is not negative. */
Move random_move(const Game *game, int64_t rand);
Move stay_at_move(const Game *game, long points);
Move counter_move(const Game *game);
Move racer_move(const Game *game);
Move yardstick_move(const Game *game);

/* The numbers behind racer's choice to hit, which the trainer and the studies vary. */
typedef struct {
    double margin;  /* The mean gain in points that a card must offer. */
    double urgency; /* How much of that a deficit makes up for. */
    int safe_lead;  /* Past the target, the lead at which it banks whatever the odds. */
} Temper;

extern const Temper RACER_TEMPER;
bool racer_hits(const Game *game, const Temper *temper);

#endif
