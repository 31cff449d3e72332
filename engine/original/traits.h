/* Each card that could be drawn next, described by what it would do to the hand that draws it. */
#ifndef FLIP7_ORIGINAL_TRAITS_H
#define FLIP7_ORIGINAL_TRAITS_H

#include "engine/original/forecast_inputs.h"
#include "engine/model/matrix.h"

enum {
    TRAIT_ANY,
    TRAIT_BUSTS,
    TRAIT_IS_SAVED,
    TRAIT_POINTS,
    TRAIT_MODIFIER,
    TRAIT_FREEZE,
    TRAIT_FLIP_THREE,
    TRAIT_SECOND_CHANCE,
    TRAIT_GAIN_LEFT, /* The mean points from one card more, if that is above 0. */
    TRAIT_LOSS_LEFT, /* And the mean loss, if the seat's habit is to draw it all the same. */
    TRAIT_SPARES,    /* Its row is zero, since it differs by seat: see trait_spared_cards. */
    EARLY_TRAITS,
    TRAIT_STOPS_BY_POINTS = EARLY_TRAITS, /* From 0 to 1: whether its habit is to stay on the new hand. */
    TRAIT_STOPS_BY_LOSS,
    TRAIT_RISK, /* That one card more would bust it. */
    TRAIT_REACHES_TARGET,
    TRAIT_LEADS,
    TRAIT_LEADS_AT_TARGET,
    TRAIT_MARGIN,        /* Over the best rival. */
    TRAIT_FINAL_MARGIN,  /* The same, if it reaches the target. */
    TRAIT_STOPS_IN_TIME, /* It leads at the target, and stops by points. */
    TRAIT_FLIPS_7,
    LATE_TRAITS,
};

/* Tables have a column for each kind of card, and padding. Only whole vectors of them are worked out. */
enum { TRAIT_COLUMNS = MATRIX_COLUMN_STEP, COLUMNS_USED = 24 };
typedef float Traits[LATE_TRAITS][TRAIT_COLUMNS];

/* The cards, a bit for each, that would bust a seat other than the actor. Each has TRAIT_SPARES for that
 * seat, at trait_sparing, since drawing it leaves one fewer in the pile. */
static inline unsigned trait_spared_cards(const Game *game, int seat) {
    return seat != game->actor && game_is_active(game, seat) ? player_numbers(&game->players[seat]) : 0;
}

static inline float trait_sparing(const Game *game) {
    return 10 / ((float)game->deck.size + 4);
}

/* Fills that stage's rows. `habits` are the actor's. */
void traits_write(const Game *game, const Habits *habits, Stage stage, Traits traits);

#endif
