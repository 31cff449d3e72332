/* Quick estimates of what will become of a hand in this round, if nobody attacks it. The rules of thumb go by
 * them, and the networks correct them. Any change here needs `make train`. */
#ifndef FLIP7_VENGEANCE_PROSPECTS_H
#define FLIP7_VENGEANCE_PROSPECTS_H

#include "engine/model/squash.h"
#include "engine/vengeance/cards.h"

/* The chances of a draw. They count a few average cards too, since a pile that is nearly out says little
 * about the draws after the next. */
typedef struct {
    float chance[CARD_NONE + 1];
    float risk[CARD_NONE + 1]; /* The chance of a repeat that holding each card brings. */
    float numbers;             /* The chance of a number that simply joins a hand, or busts it. */
    float step;                /* The mean points on offer from those. */
    float twins;               /* The mean risk that one draw adds. */
    float aimed;               /* The chance of a modifier or an action. */
    bool is_brutal;
} Draws;

/* A hand, with what it faces. */
typedef struct {
    Player player;
    float risk;      /* That a draw repeats one of its numbers. */
    float step_lost; /* Those numbers' part of the pile's `step`. */
    int owed;        /* Draws that it must make. */
    bool must_stay;  /* After them. */
} Prospect;

typedef struct {
    Draws draws;
    Prospect seats[MAX_SEATS];
} Prospects;

void prospects_of(Prospects *prospects, const Game *game);

static inline void prospect_lose(Prospect *prospect, const Draws *draws, Card card) {
    hand_change(&prospect->player, card, -1);
    prospect->risk -= draws->risk[card];
    prospect->step_lost -= draws->risk[card] * (float)card_value(card);
}

/* A number, a modifier, or an action that makes it draw. */
static inline void prospect_receive(Prospect *prospect, const Draws *draws, Card card) {
    if (card_forces_draws(card)) {
        prospect->owed += card == CARD_FLIP_FOUR ? FLIP_FOUR_DRAWS : 1;
        prospect->must_stay |= card == CARD_JUST_ONE_MORE;
        return;
    }
    hand_receive(&prospect->player, card);
    if (card == CARD_UNLUCKY_7)
        prospect->risk = prospect->step_lost = 0;
    prospect->risk += draws->risk[card];
    prospect->step_lost += draws->risk[card] * (float)card_value(card);
}

/* Whether it will be asked to hit or stay again. */
static inline bool prospect_plays_on(const Prospect *prospect) {
    return prospect->player.status == STATUS_ACTIVE && !prospect->must_stay &&
           prospect->player.number_count < FLIP7_NUMBERS;
}

/* The mean change in its points from one more card. It must not have busted. */
float prospect_gain(const Prospect *prospect, const Draws *draws);

/* The points that it is likely to score. */
float prospect_outlook(const Prospect *prospect, const Draws *draws);

/* How many points of outlook multiply a seat's odds of winning by e, when the best lacks so much of the
 * target. */
static inline float spread_when_lacking(float points) {
    return 14.5F * sqrtf(0.7F + 0.085F * larger(0, points));
}

#endif
