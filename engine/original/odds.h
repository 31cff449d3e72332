/* Exact odds of the next card, for a seat that is still in the round. */
#ifndef FLIP7_ORIGINAL_ODDS_H
#define FLIP7_ORIGINAL_ODDS_H

#include "engine/model/streak.h"
#include "engine/original/cards.h"

/* The chance that the next card busts `seat`: 0 while it holds a Second Chance. */
double odds_bust(const Game *game, int seat);

/* The mean change in the hand's points if `seat` drew the next card. A bust loses them all, and an action
 * card changes nothing. */
double odds_gain(const Game *game, int seat);

/* How many cards of the pile would add `points` or more to the hand; `points` is at least 1. */
int odds_cards_adding(const Pile *deck, const Player *player, int points);

/* The whole numbers behind the odds, for callers that weigh many hands against one pile. */
typedef struct {
    int numbers;                    /* How many number cards. */
    int number_points, plus_points; /* Their values, summed. */
    int pairs;                      /* The sum of the squares of each number's copies. */
} PileSums;

typedef struct {
    int repeats;                     /* Cards that repeat a number in the hand. */
    int repeat_points, repeat_pairs; /* Their parts of `number_points` and `pairs`. */
    int gain;                        /* The change in points, summed over the pile's cards. */
} HandSums;

PileSums odds_pile_sums(const Pile *deck);
HandSums odds_hand_sums(const Pile *deck, const PileSums *pile, const Player *player);

void odds_streak(const Pile *deck, const PileSums *pile, const Player *player, const HandSums *hand,
                 Streak *streak);

#endif
