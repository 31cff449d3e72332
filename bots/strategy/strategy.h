/* The rule-of-thumb strategies, apart from their programs so that the trainer's tools can play them too.
 * Each returns a legal answer for game->actor. */
#ifndef FLIP7_STRATEGY_H
#define FLIP7_STRATEGY_H

#include "engine/game/game.h"
#include "engine/original/cards.h"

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

/* A seat's total if the round ended now. */
static inline int standing(const Game *game, int seat) {
    return game->players[seat].total + player_points(&game->players[seat]);
}

/* The legal target for which `worth` is highest, the first among equals. */
static inline Move best_target(const Game *game, double (*worth)(const Game *game, int target)) {
    Move legal[MAX_SEATS];
    int count = game_legal(game, legal);
    Move best = legal[0];
    for (int index = 1; index < count; index++)
        if (worth(game, legal[index]) > worth(game, best))
            best = legal[index];
    return best;
}

#endif
