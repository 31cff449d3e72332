/* Exact best play for points, in one round played alone. */
#ifndef FLIP7_ORIGINAL_SOLO_H
#define FLIP7_ORIGINAL_SOLO_H

#include "engine/original/cards.h"

/* No position needs more memory than this, nor visits more states: well under a second's work. */
enum { SOLO_MOST_MEGABYTES = 64, SOLO_MOST_STATES = 4096 * 64 * 14 };

typedef enum {
    SOLO_SOLVED,
    SOLO_IMPOSSIBLE, /* The hand is bust or has seven numbers, or hand and pile hold more than a deck. */
    SOLO_NO_MEMORY,
} SoloStatus;

typedef struct {
    double stay; /* The hand's points. */
    double hit;  /* The mean points from one more card, and best play after it. */
    int states;  /* How many were solved. */
} Solo;

/* Freeze and Flip Three are left out of the pile, a second Second Chance is discarded, and the round ends if
 * the pile runs out. `solo` is set only with SOLO_SOLVED. */
SoloStatus solo_solve(const Player *player, const Pile *pile, Solo *solo);

#endif
