/* What the sequel's forecaster sees of a position and of each card. Any change here needs `make train`. */
#ifndef FLIP7_VENGEANCE_FORECAST_INPUTS_H
#define FLIP7_VENGEANCE_FORECAST_INPUTS_H

#include "engine/vengeance/features.h"

/* In place of the champion's inputs, an early row has these. */
enum {
    HAND_IS_ACTIVE,
    HAND_HAS_STAYED,
    HAND_POINTS,
    HAND_HOPE,
    HAND_NUMBERS,
    HAND_HAS_ZERO,
    HAND_REPEAT_CHANCE,
    HAND_DRAWS_NOW,
    HAND_DRAWS_OWED,
    HAND_EDGE,
    HAND_THREAT,
    HAND_PLACE, /* After the seat that draws. */
    HAND_AIMED_CHANCE,
    HAND_ROUND,
    HAND_INPUTS = HAND_ROUND + ROUND_INPUTS,
};

/* What habits suggest will happen. */
enum {
    PLAN_STOPS_BY_POINTS,
    PLAN_STOPS_BY_LOSS,
    PLAN_WAITING_EFFECT, /* On this seat's outlook, of the cards that wait to be played. */
    PLAN_ACTORS_GIVING_IS_KNOWN,
    PLAN_ACTORS_PICKING_IS_KNOWN,
    PLAN_ACTOR_IGNORES_POINTS,
    PLAN_ACTORS_DARING,
    PLAN_INPUTS,
};

/* Those are followed by the seat's habits, and in a late row by its strongest rival's. */
enum { EARLY_INPUTS = HAND_INPUTS + PLAN_INPUTS + HABIT_INPUTS };
enum { LATE_INPUTS = INPUTS + PLAN_INPUTS + 2 * HABIT_INPUTS };

/* What a card is, and what it does to the hand that draws it. */
enum {
    TRAIT_ANY,
    TRAIT_IS_ZERO,
    TRAIT_IS_UNLUCKY_7,
    TRAIT_MINUS,
    TRAIT_IS_HALF, /* One follows for each action. */
    TRAIT_BUSTS = TRAIT_IS_HALF + VENGEANCE_KINDS - CARD_HALF,
    TRAIT_POINTS,
    TRAIT_OUTLOOK,
    TRAIT_LOSS_LEFT, /* The mean loss from one card more, if the seat's habit is to draw it all the same. */
    EARLY_SHARED,
    TRAIT_STOPS_BY_POINTS = EARLY_SHARED, /* From 0 to 1: whether its habit is to stay on the new hand. */
    TRAIT_STOPS_BY_LOSS,
    TRAIT_RISK,
    TRAIT_STOPS_IN_TIME, /* It leads at the target, and stops by points. */
    TRAIT_ENDS_ROUND,
    TRAIT_TARGET_REACHED, /* By anybody. */
    LATE_SHARED,
};

/* What a card does to each seat, if it is played as the drawer's habits suggest. */
enum {
    OWN_AIMED_POINTS,
    OWN_AIMED_OUTLOOK,
    OWN_SPARED, /* The card would have busted it, and the pile now has one fewer. */
    EARLY_OWN,
    OWN_MARGIN = EARLY_OWN, /* Over its best rival. */
    OWN_LIKELY_MARGIN,      /* The same by outlooks. */
    OWN_FINAL_MARGIN,       /* The margin, if anybody is at the target. */
    OWN_REACHES_TARGET,
    OWN_LEADS_AT_TARGET,
    OWN_WINS_NOW,
    OWN_IS_BEATEN,  /* It has stopped drawing, behind a rival that has stopped at the target. */
    OWN_MUST_CHASE, /* The same, but it is still drawing. */
    LATE_OWN,
};

/* As their namesakes in engine/model/analysis.h. */
void vengeance_describe_draw(const Game *game, const Habits *habits, Stage stage, Prior *prior, float *rows,
                             Traits *traits);
void vengeance_note_move(Habits *habits, const Game *before, Move move);

#endif
