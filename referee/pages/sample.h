/* The games kept for everyone to watch: the best of each highlight, and a few drawn by lot. Zero is empty. */
#ifndef FLIP7_PAGES_SAMPLE_H
#define FLIP7_PAGES_SAMPLE_H

#include "referee/pages/kept_game.h"

typedef enum {
    HIGHLIGHT_COMEBACK,
    HIGHLIGHT_CLOSEST,
    HIGHLIGHT_BEST_ROUND,
    HIGHLIGHT_FAULT, /* Plus a FaultKind, other than retirement. */
    HIGHLIGHT_KINDS = HIGHLIGHT_FAULT + FAULT_RETIRED,
} Highlight;

enum { MOST_DRAWN = 20 };

typedef struct {
    KeptGame *highlights[HIGHLIGHT_KINDS]; /* NULL where no game had any merit. */
    int merits[HIGHLIGHT_KINDS];
    KeptGame *drawn[MOST_DRAWN]; /* Highest lot first, then NULLs. */
} Sample;

/* Offers a game with its merit as each highlight: 0 for none, and more is better. */
void sample_offer(Sample *sample, KeptGame *game, const int merits[HIGHLIGHT_KINDS]);
void sample_free(Sample *sample);

#endif
